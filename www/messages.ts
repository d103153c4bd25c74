// Penchant's own messages are for developers. These say the same to a visitor.
import { type ErrorCode, type ImportReport, PenchantError } from "penchant";

const NOT_SAVED = "What you do now is kept only until you leave.";

const MESSAGES_BY_CODE: Partial<Record<ErrorCode, string>> = {
  "no-wasm": "This browser cannot run Penchant, so both lists stay the same.",
  crashed: "Penchant has stopped. Reload the page to go on: what was saved is safe.",
  "no-storage": `This browser does not let the page save anything. ${NOT_SAVED}`,
  "storage-blocked": "Another tab of this page is busy with your profile. Wait a moment, or close it.",
  "storage-full": `This device is out of space. ${NOT_SAVED}`,
  "storage-lost": `Saving has failed. ${NOT_SAVED}`,
  "storage-deleted": "The saved profile was deleted. If you exported it, you can import it again.",
  "damaged-data": "A part of the saved profile was damaged. The rest is fine.",
  "newer-data": "A newer version of this page saved your profile. Reload the page.",
  "cap-reached": "The profile is full, so its oldest entries have made room.",
  "invalid-meaning": "The meanings of words did not load, so the lists go by exact words. Reload to try again.",
  "not-an-export": "That file is not a Penchant export. Choose one that Export saved.",
  "damaged-export": "That export is incomplete or has been changed, so nothing was imported.",
  "newer-export": "That export is from a newer version of Penchant.",
  "too-large": "That is more than a profile can hold.",
  closed: "That belonged to the profile that you have left.",
};

const FAILED = "That did not work. Please try again.";

export const describeProblem = (code: ErrorCode) => MESSAGES_BY_CODE[code] ?? FAILED;

/** `invalidInputMessage` is the text for an `invalid-option` error. */
export function describeError(error: unknown, invalidInputMessage = FAILED): string {
  if (!(error instanceof PenchantError)) return FAILED;
  return error.code === "invalid-option" ? invalidInputMessage : describeProblem(error.code);
}

export const formatCount = (number: number, one: string, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const formatEntryCount = (number: number) =>
  formatCount(number, "entry of your history", "entries of your history");

const formatChoiceCount = (count: number) => formatCount(count, "rule or interest", "rules and interests");

/** Describes what an import erases or switches, as a predicate. Returns "" if it only adds. */
export function describeRemovals({ erased, rules, interests, personalise }: ImportReport): string {
  const removedCount = rules.removed.length + interests.removed.length;
  const changes = [
    erased > 0 && `erases ${formatEntryCount(erased)}`,
    removedCount > 0 && `removes or changes ${formatChoiceCount(removedCount)}`,
    personalise !== undefined && `turns personalisation ${personalise ? "on" : "off"}`,
  ];
  return new Intl.ListFormat("en").format(changes.filter((change) => change !== false));
}

export function describeImport(report: ImportReport): string {
  const { added, alreadyErased, rules, interests } = report;
  const choiceCount = rules.added.length + interests.added.length;
  const removals = describeRemovals(report);
  const sentences = [
    added + choiceCount > 0 && `Imported ${formatEntryCount(added)} and ${formatChoiceCount(choiceCount)}.`,
    removals && `The import ${removals}.`,
    alreadyErased > 0 &&
      `What you erased stays erased: ${formatCount(alreadyErased, "entry", "entries")} of that export.`,
  ];
  return sentences.filter(Boolean).join(" ") || "That export holds nothing new.";
}

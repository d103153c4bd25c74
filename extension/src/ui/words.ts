import { reasonInWords as wordReason } from "penchant/reasons";
import type { Reason, Rule, RuleTarget } from "penchant/slim";
import type { Refusal } from "../shared/refusal.js";

export const RULE_STATES: Record<Rule["action"], string> = {
  pin: "pinned",
  raise: "raised",
  lower: "lowered",
  block: "blocked",
};

export const REFUSALS: Record<Refusal, string> = {
  denied: "this site is on your deny list",
  "not-allowed": "this site is not on your allow list",
  local: "this is a local address",
  sensitive: "this kind of site is private",
  search: "this page may repeat what you typed",
  "private-page": "this page looks private",
  unproven: "nothing shows that this page is public",
  "not-a-page": "this is an error or a file",
  "unknown-layout": "the layout is unknown",
  "private-results": "this list leads to private or denied sites",
  "no-allowed-results": "no result here is on your allow list",
  paused: "Penchant is paused",
  "before-start": "this tab is from before Penchant started. Reload it to join in",
  "before-resume": "this tab is from before you resumed. Reload it to join in",
  return: "you came back to a page that was not learned. Reload it to join in",
  forgotten: "you forgot this page or search",
};

export const count = (number: number, noun: string, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export function dayOf(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? "Today"
    : date.toLocaleDateString("en", { dateStyle: "full" });
}

const SPANS = { year: 365 * 1440, month: 30 * 1440, day: 1440, hour: 60, minute: 1 };

/** Such as "3 days ago". */
export function ago(time: number): string {
  const minutes = (Date.now() - time) / 60_000;
  const [unit, length] = Object.entries(SPANS).find(([, length]) => minutes >= length) ?? [];
  return unit && length ? `${count(Math.floor(minutes / length), unit)} ago` : "just now";
}

/** Where an address held something that looked secret, the profile keeps only a hash. */
const withoutHashes = <T extends RuleTarget>(target: T): T =>
  target.kind === "path" ? { ...target, value: target.value.replace(/~[\da-f]{12}/g, "…") } : target;

export function reasonInWords(reason: Reason): string {
  return wordReason(reason.kind === "rule" ? { ...reason, rule: withoutHashes(reason.rule) } : reason);
}

/** What a rule is about, as the reasons name it. */
export function ruleName(target: RuleTarget): string {
  return wordReason({ kind: "rule", effect: 0, rule: { ...withoutHashes(target), action: "pin" } }, { pin: "{}" });
}

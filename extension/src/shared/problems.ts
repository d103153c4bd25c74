// The library's error messages are for programmers. These are the user-facing messages for its error codes.
import type { ErrorCode } from "penchant/slim";

const UNEXPECTED = "Something went wrong inside Penchant. Try again, and restart the browser if it keeps happening.";
const REINSTALL = "Export your data under Your data, then install Penchant again.";

const PROBLEMS: Partial<Record<ErrorCode, string>> = {
  "invalid-item": "Penchant cannot make sense of that result.",
  "invalid-option": "Penchant cannot use that. Check what you entered.",
  "invalid-meaning": `The file that tells Penchant what words mean did not load, so it matches only exact words, and topics are off. ${REINSTALL}`,
  "too-large": "That is more than Penchant has room for.",
  "not-an-export": "That file is not an export from Penchant.",
  "damaged-export": "That export is cut short or has been changed, so nothing was imported.",
  "newer-export": "A newer Penchant made that export. Update Penchant, then import it.",
  "no-storage": "The browser gives Penchant no storage, so what it learns is soon lost.",
  "storage-blocked": "Penchant cannot reach its storage just now. Restart the browser if this stays.",
  "storage-full": "The disk is full, so nothing new is saved. Free some space.",
  "storage-lost": "Penchant has lost touch with its storage, so nothing new is saved. Restart the browser.",
  "storage-deleted": "Something erased what Penchant had stored. Import an export to bring it back.",
  "damaged-data": "Part of what Penchant had stored was damaged. The rest is intact.",
  "newer-data": "A newer Penchant stored this data. Update Penchant to use it.",
  "cap-reached": "Penchant’s storage is full, so it has let go of your oldest activity.",
  "no-wasm": "This browser does not let Penchant run WebAssembly, so it leaves every list alone.",
};

export const describeProblem = (code: ErrorCode): string => PROBLEMS[code] ?? UNEXPECTED;

/** A plain `Error` carries a user-facing message. Any other error is the library's or the browser's. */
export function describeError(error: unknown): string {
  const { name, message, code } = Object(error);
  return name === "Error" && code === undefined ? message : describeProblem(code);
}

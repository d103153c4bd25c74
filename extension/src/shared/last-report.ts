// Chrome drops a message if its page closes while the background is starting, as when a user reads for a minute and
// closes the tab. A write to session storage is delivered, and also starts the background. Session storage is only in
// memory, and the report is removed on receipt.
import type { Report } from "./report.js";

const STORAGE_KEY = "lastReport";

/** For a page that may close before its message arrives. Firefox has no session storage there, and drops no message. */
export async function sendLastReport(report: Report): Promise<void> {
  await chrome.storage.session?.set({ [STORAGE_KEY]: report });
}

export function onLastReport(listener: (report: Report) => unknown): void {
  chrome.storage.session.onChanged.addListener((changes) => {
    const report = changes[STORAGE_KEY]?.newValue as Report | undefined;
    if (!report) return;
    chrome.storage.session.remove(STORAGE_KEY);
    listener(report);
  });
  chrome.storage.session.setAccessLevel?.({ accessLevel: "TRUSTED_AND_UNTRUSTED_CONTEXTS" });
}

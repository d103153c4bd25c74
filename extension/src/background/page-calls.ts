import type { Sender } from "../shared/messages.js";
import { createTaskQueue } from "../shared/queue.js";
import type { Report } from "../shared/report.js";
import { getHost } from "../shared/url.js";
import { loadBlocklists } from "./blocklists.js";
import { getProfile } from "./profile.js";
import { learnReport, recordAccountHost, retractVisit } from "./reports.js";
import { resultCalls } from "./result-calls.js";

/** A click must be recorded before the visit that follows it is handled. */
const enqueue = createTaskQueue();

/** The calls of a content script. It runs in a web page's process, so none of them returns history or settings. */
export function pageCalls(sender: Sender) {
  return {
    ...resultCalls(sender),
    wake: async () => void (await Promise.all([getProfile(), loadBlocklists()])),
    learn: (report: Report) => enqueue(() => learnReport(report, sender.tab)),

    /** Handles a private or search page of the sender's. `storedSince` is the time of a visit that it has reported. */
    async rejectPage(url: string, isPrivate: boolean, storedSince?: number | null) {
      if (getHost(url) !== getHost(sender.url)) return;
      if (isPrivate) await recordAccountHost(url);
      if (storedSince) await enqueue(() => retractVisit(url, storedSince));
    },
  };
}

export type PageCalls = ReturnType<typeof pageCalls>;

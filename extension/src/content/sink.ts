import type { Sink } from "penchant/dom";
import type { Item, ListEvent } from "penchant/slim";
import { sendLastReport } from "../shared/last-report.js";
import type { Report } from "../shared/report.js";
import { background } from "./remote.js";
import { createReport, previewReport } from "./reports.js";

/** Reports that the background has not answered yet. */
const pendingReports = new Set<Report>();
let isLeaving = false;
let lastList: ListEvent | undefined;

// After an update of the extension, an open page cannot reach the background. That must not surface as a page error.
const ignore = () => {};

function flushPendingReports(): void {
  for (const report of pendingReports) sendLastReport(report).catch(ignore);
  pendingReports.clear();
}

addEventListener("pagehide", () => {
  isLeaving = true;
  flushPendingReports();
});
addEventListener("pageshow", () => {
  isLeaving = false;
});

export const sink: Sink = {
  async learn(event) {
    if (event.type === "list") lastList = event;
    const report = createReport(event);
    pendingReports.add(report);
    const sent = background.learn(report).catch(ignore);
    if (isLeaving) flushPendingReports();
    await sent;
    pendingReports.delete(report);
  },
};

/** Returns the report for the list on screen, with the clicks so far. */
export function previewListReport(items: Item[], query: string | undefined): Report {
  const isReported = lastList && lastList.query === query;
  return previewReport((isReported && lastList) || { type: "list", items, clicked: [], query });
}

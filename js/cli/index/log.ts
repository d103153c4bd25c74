// `penchant index --log`: passes a site's log to the catalogue writer, and reports what was learned from it.
import { type CatalogueWriter, LoadedLog } from "../../generated/logs.js";
import { createNodeHost, type Progress } from "../host.js";
import { describeReading, formatCount, formatPercent, type Section } from "../report.js";
import { type Flags, getReadOptions } from "../usage.js";

/** `LogMatch` in crates/lab/src/train/sequences.rs. */
interface LogMatch {
  users: number;
  matchedRows: number;
  unmatchedRows: number;
  unmatchedLines: number[];
  badRows: number;
}

/** `TrainingReport` in crates/lab/src/train/mod.rs. */
export interface TrainingReport {
  logUse: "fitted" | "counts" | "none";
  recall: {
    events: number;
    withLog: number;
    withoutLog: number;
    bestSellers: number;
    newestFirst: number | null;
  } | null;
}

const LOG_USES = {
  fitted: "The catalogue holds item vectors, neighbours and popularity, blended for this log.",
  counts:
    "The log is too small or too irregular to fit a blend, so the catalogue holds only its popularity and neighbours.",
  none: "The log made the predictions worse, so the catalogue holds nothing from it.",
};

/** Reads the log at `path` into `writer`. Returns how it matched the items, and paragraphs that say so. */
export function addLog(writer: CatalogueWriter, path: string, flags: Flags, progress: Progress) {
  progress.stage = "Reading the log";
  const options = JSON.stringify({ ...getReadOptions(flags), interactionsOnly: true });
  const log = new LoadedLog(createNodeHost(path, flags, progress), options);
  const about = describeReading(JSON.parse(log.reading()));
  const match: LogMatch = JSON.parse(writer.setLog(log));
  about.push(`Log rows used: ${formatCount(match.matchedRows)}; people: ${formatCount(match.users)}.`);
  if (match.badRows > 0) about.push(`Bad rows left out: ${formatCount(match.badRows)}.`);
  if (match.unmatchedRows > 0) {
    const lines = match.unmatchedLines.map((line) => `line ${line}`).join(", ");
    about.push(`Log rows that match no item: ${formatCount(match.unmatchedRows)}, starting with ${lines}.`);
  }
  return { match, about };
}

export function describeTraining({ logUse, recall }: TrainingReport): Section {
  const title = "What the log adds";
  if (!recall) return { title, note: `${LOG_USES[logUse]} It has too few events to measure recall.` };
  const methods = Object.entries({
    "Penchant with the log": recall.withLog,
    "Penchant without it": recall.withoutLog,
    "Best-sellers": recall.bestSellers,
    "Newest first": recall.newestFirst,
  });
  const rows = methods.flatMap(([method, share]) => (share === null ? [] : [[method, formatPercent(share)]]));
  const measure = `Recall at 10 is the share of ${formatCount(recall.events)} held-out events whose item was among the first ten rows.`;
  return { title, note: `${LOG_USES[logUse]} ${measure}`, table: [["Method", "Recall at 10"], ...rows] };
}

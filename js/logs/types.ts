// The JSON results of crates/lab.
import type { GroupsFile } from "../types.js";

export type LogsWasm = string | URL | Response | BufferSource | WebAssembly.Module;

export interface Bar {
  label: string;
  count: number;
  share: number;
}

export type Chart =
  | "hours"
  | "weekdays"
  | "queryLengths"
  | "reformulation"
  | "clickRanks"
  | "intents"
  | "browsers"
  | "verticals"
  | "sponsored";

/** A chart has no bars when the searches lack what it counts. */
export interface Description extends Record<Chart, Bar[]> {
  searches: number;
  clicks: number;
  /** Clicks over links shown. */
  clickThroughRate: number;
}

export interface LogSummary {
  rows: number;
  people: number;
  lists: number;
  visits: number;
  skipped: { count: number; first: string[] };
}

/** How a file was parsed. */
export interface Reading {
  /** `used` pairs each column that had values with the log's heading for it. */
  columns: { used: [string, string][]; ignored: string[] };
  leftOut: { actions: Record<string, number> } & Record<
    "withoutItem" | "withoutUser" | "refunds" | "unclicked",
    number
  >;
  countsFromZero: boolean;
  unorderedLists: number;
}

export type Order = "penchant" | "source" | "clickCount" | "gain" | "gainOverClickCount";
export type Metric = Record<Order, number> & { intervals: Record<Order, [number, number] | null> };

export interface Scores extends Record<"auc" | "mrr" | "ndcg10", Metric> {
  label: string;
  lists: number;
  people: number;
  better: number;
  worse: number;
}

export interface Replay extends Scores {
  log: LogSummary;
  byHistory: Scores[];
  byItem: Scores[];
}

export interface Estimate {
  mean: number;
  spread: number;
}

export interface Errors extends Record<"mean" | "perceptron" | "radial", Estimate> {
  beatsMean: boolean;
}

export interface Factor extends Record<"gradient" | "radialGradient" | "nineFactorGradient", Estimate | null> {
  name: string;
  verdict: "positive" | "negative" | "cannot-tell" | "missing" | "constant" | "part-of-target";
  perUnit: number | null;
}

export interface Analysis {
  log: LogSummary;
  description: Description;
  target: "ctr" | "index";
  days: number;
  fits: number;
  notFitted: string | null;
  errors: Errors | null;
  independentErrors: Errors | null;
  factors: Factor[];
}

export interface Grouped {
  log: LogSummary;
  file: GroupsFile;
}

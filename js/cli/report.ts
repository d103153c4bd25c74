// The content of a command's report, independent of its rendering.
import type { Bar, LogSummary, Reading } from "../logs/types.js";

export interface Report {
  title: string;
  /** The answer, in plain words. */
  verdict: string;
  /** What to do about it. */
  next?: string;
  /** A description of the input, one paragraph each. */
  about: string[];
  sections: Section[];
}

export interface Section {
  title: string;
  note?: string;
  /** The first row holds the headings. */
  table?: string[][];
  bars?: { bars: Bar[]; ordered: boolean };
  /** Terms, each with what it means. */
  terms?: [string, string][];
  /** Only a page shows this. */
  plot?: Plot;
}

/** Estimates with their ranges, beside a line at `reference`. */
export interface Plot {
  axis: string;
  reference: number;
  points: { label: string; value: number; range: [number, number] | null; strong: boolean }[];
}

export const formatCount = (count: number) => count.toLocaleString("en");
export const formatPercent = (share: number) => `${(100 * share).toFixed(1)}%`;
export const formatSigned = (value: number, digits = 3) => `${value < 0 ? "-" : "+"}${Math.abs(value).toFixed(digits)}`;

export const formatList = (names: string[]) => new Intl.ListFormat("en").format(names);

/** The number of names that a list prints. The rest are only counted. */
const MAX_LISTED_NAMES = 25;

export function joinTruncated(names: string[]): string {
  const rest = names.length - MAX_LISTED_NAMES;
  return names.slice(0, MAX_LISTED_NAMES).join(", ") + (rest > 0 ? `, and ${formatCount(rest)} more` : "");
}

/** Which columns were used and which ignored, and what else was left out. */
export function describeReading({ columns, leftOut, countsFromZero }: Reading): string[] {
  const used = columns.used.map(([name, heading]) => (heading.toLowerCase() === name ? name : `${heading} as ${name}`));
  const rows = [
    ...Object.entries(leftOut.actions).sort((a, b) => b[1] - a[1]),
    ["records without an item", leftOut.withoutItem] as const,
    ["rows without a user", leftOut.withoutUser] as const,
    ["refunds", leftOut.refunds] as const,
    ["unclicked rows", leftOut.unclicked] as const,
  ].flatMap(([name, count]) => (count > 0 ? [`${name} (${formatCount(count)})`] : []));
  return [
    `Columns used: ${used.join(", ")}.${countsFromZero ? " Positions count from 0." : ""}`,
    `Columns ignored: ${joinTruncated(columns.ignored) || "none"}.`,
    ...(rows.length > 0 ? [`Rows not used: ${joinTruncated(rows)}.`] : []),
  ];
}

export function describeLog({ rows, people, lists, visits, skipped }: LogSummary): string {
  const left = skipped.count > 0 ? `; bad rows left out: ${formatCount(skipped.count)}` : "";
  return `Rows: ${formatCount(rows)}; people: ${formatCount(people)}; lists: ${formatCount(lists)}; visits: ${formatCount(visits)}${left}.`;
}

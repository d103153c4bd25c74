// The descriptive part of `penchant analyze`, for one person's own searches.

import type { Description, LogsWasm } from "./logs/types.js";
import { withLog } from "./logs/wasm.js";
import type { HistoryEntry } from "./types.js";

export { CHARTS } from "./logs/charts.js";
export type { Bar, Chart, Description } from "./logs/types.js";

export interface DescribeOptions {
  /** "penchant/logs.wasm": its URL, a response, its bytes or a compiled module. It is loaded once. */
  wasm: LogsWasm;
}

/** Describes, in local time, the lists of `profile.history()` that had a query. Resolves to nothing if none did. */
export async function describeSearches(
  history: readonly HistoryEntry[],
  { wasm }: DescribeOptions,
): Promise<Description | undefined> {
  const searches = history.filter(({ type, query }) => type === "list" && query);
  if (searches.length === 0) return;
  const lines = ({ id: list, time, query, rows }: HistoryEntry) =>
    rows.map(({ position, opened }) => {
      const row = { user: "me", time, list, query, id: position, position: position + 1, clicked: opened };
      return `${JSON.stringify(row)}\n`;
    });
  let next = 0;
  const host = {
    read: () => new TextEncoder().encode(searches.slice(next, ++next).flatMap(lines).join("")),
    progress() {},
    utcOffsetMs: (time: number) => -60_000 * new Date(time).getTimezoneOffset(),
  };
  return withLog(wasm, host, { skipBadRows: true }, (log) => log.describe());
}

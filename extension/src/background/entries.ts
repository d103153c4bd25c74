import type { HistoryEntry, HistoryOptions, Profile } from "penchant/slim";

const PAGE_SIZE = 5000;

/** Resolves to every entry that matches `options`, newest first. */
export async function readAllEntries(profile: Profile, options: HistoryOptions = {}): Promise<HistoryEntry[]> {
  const entries: HistoryEntry[] = [];
  for (;;) {
    const page = await profile.history({ ...options, after: entries.at(-1)?.cursor, limit: PAGE_SIZE });
    entries.push(...page);
    if (page.length < PAGE_SIZE) return entries;
  }
}

/** Like `readAllEntries`, but also with the quarantined entries, which a deletion in the browser must reach too. */
export async function readStoredEntries(profile: Profile, options: HistoryOptions = {}): Promise<HistoryEntry[]> {
  return [
    ...(await readAllEntries(profile, options)),
    ...(await readAllEntries(profile, { ...options, quarantined: true })),
  ];
}

/** Resolves to the stored entries from the earliest to the latest of `times`, both included. */
export function readEntriesBetween(profile: Profile, times: number[]): Promise<HistoryEntry[]> {
  const sorted = times.toSorted((a, b) => a - b);
  return readStoredEntries(profile, { since: sorted[0], until: (sorted.at(-1) ?? 0) + 1 });
}

/** Returns, for each of `urls`, the titles that `entries` have for that page. */
export function findStoredTitles(profile: Profile, entries: HistoryEntry[], urls: string[]): string[][] {
  const rows = entries.flatMap(({ rows }) => rows);
  const rowKeys = profile.pageKeys(rows.map(({ url }) => url ?? ""));
  const rowsByKey = Map.groupBy(rows, (_, index) => rowKeys[index]);
  return profile.pageKeys(urls).map((key) => [...new Set(rowsByKey.get(key)?.map(({ title }) => title ?? ""))]);
}

// Maps each event to its visit in the browser's history. A missing visit means a deletion only if it is in this index:
// an event can also come from another browser, or from a time when the history was not recorded.
import type { HistoryEntry, Profile } from "penchant/slim";
import { getFingerprint } from "../shared/hash.js";
import { DAY_MS } from "../shared/preferences.js";
import { readKeys, readRecord, readRecords, removeRecords, writeRecord } from "./records.js";

/** A stored record. It contains no URL. */
export interface IndexedVisit {
  /** The event's key from `getEventKeys`, and its time. */
  event: string;
  time: number;
  /** The fingerprint of the URL in the browser's history, and the time of the visit there. */
  page: number;
  visitTime: number;
  hasLongAddress: boolean;
}

type KeyedEntry = Pick<HistoryEntry, "type" | "time"> & { rows: readonly { url?: string }[] };

/** An entry's `id` changes when its reports are merged. This key does not, and is known before the event is stored. */
export function getEventKeys(entries: readonly KeyedEntry[], profile: Profile): string[] {
  const pageKeys = profile.pageKeys(entries.map(({ rows }) => rows[0]?.url ?? ""));
  return entries.map(
    ({ type, time }, index) => `${time} ${type === "list" ? type : getFingerprint(pageKeys[index] ?? "")}`,
  );
}

// One record per day, so that adding a visit writes little and reading all of them takes few requests.
const getDay = ({ time }: IndexedVisit) => Math.floor(time / DAY_MS);
const ALL_DAYS = IDBKeyRange.bound(Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY);

export const readVisitIndex = async () => (await readRecords<IndexedVisit[]>(ALL_DAYS)).flat();

/** Resolves to the entries of the latest day that has any, except those whose visit is a day older than their event. */
export async function readLatestDay(): Promise<IndexedVisit[]> {
  const day = (await readKeys(ALL_DAYS)).at(-1);
  const visits = day === undefined ? undefined : await readRecord<IndexedVisit[]>(day);
  return visits?.filter(({ time, visitTime }) => time - visitTime < DAY_MS) ?? [];
}

/** Replaces `previous`, the whole index as it was read, with `next`. Writes only the days that changed. */
export async function writeVisitIndex(previous: IndexedVisit[], next: IndexedVisit[]): Promise<void> {
  const [previousDays, nextDays] = [Map.groupBy(previous, getDay), Map.groupBy(next, getDay)];
  for (const day of previousDays.keys()) if (!nextDays.has(day)) await removeRecords(day);
  for (const [day, visits] of nextDays) {
    const stored = previousDays.get(day);
    const isChanged = stored?.length !== visits.length || visits.some((visit, index) => visit !== stored[index]);
    if (isChanged) await writeRecord(day, visits);
  }
}

/** A later entry replaces an earlier one: the browser may record a visit late, or under a URL that the page rewrote. */
export async function addToVisitIndex(visits: IndexedVisit[]): Promise<void> {
  for (const [day, added] of Map.groupBy(visits, getDay)) {
    const merged = [...((await readRecord<IndexedVisit[]>(day)) ?? []), ...added];
    await writeRecord(day, [...new Map(merged.map((visit) => [visit.event, visit])).values()]);
  }
}

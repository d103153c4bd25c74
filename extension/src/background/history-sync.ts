// Forgets what the user deletes from the browser's history. The browser's events miss some deletions and also fire for
// expiry, so they only trigger a comparison of the visit index with the history.
import type { HistoryEntry, Profile } from "penchant/slim";
import { removeSensitiveParts } from "../privacy/url-features.js";
import { getFingerprint } from "../shared/hash.js";
import { createBatchedTask, createTaskQueue } from "../shared/queue.js";
import type { Report } from "../shared/report.js";
import { parseWebUrl } from "../shared/url.js";
import { getUrlQuery } from "../sites/site.js";
import {
  createExpiryPredicate,
  getOldestVisitTime,
  type HistoryPage,
  IS_FIREFOX,
  LONG_URL_LENGTH,
  readHistoryPages,
  readVisitTimes,
} from "./browser-history.js";
import { readEntriesBetween, readStoredEntries } from "./entries.js";
import { forget } from "./forgetting.js";
import { getContext, getProfile } from "./profile.js";
import {
  addToVisitIndex,
  getEventKeys,
  type IndexedVisit,
  readLatestDay,
  readVisitIndex,
  writeVisitIndex,
} from "./visit-index.js";

/** The largest difference between a page's and the browser's time for the same visit. */
const CLOCK_SKEW_MS = 30_000;
/** One page sends several messages, and they share one check of the latest visits. */
const CHECK_INTERVAL_MS = 3000;

const enqueue = createTaskQueue();
/** Firefox for Android has no history API. */
const hasPermission = async () => !!chrome.history && (await chrome.permissions.contains({ permissions: ["history"] }));
/** Returns the page keys under which the browser's `urls` are stored. */
const getStoredKeys = (urls: string[], profile: Profile) => profile.pageKeys(urls.map(removeSensitiveParts));

/** Returns the index entry that maps an event to the nearest of `visits`, if there is any. */
function matchNearestVisit(
  event: string | undefined,
  time: number,
  visits: { url: string; visitTime: number }[],
): IndexedVisit | undefined {
  const getDistance = ({ visitTime }: { visitTime: number }) => Math.abs(visitTime - time);
  const [nearest] = visits.toSorted((a, b) => getDistance(a) - getDistance(b));
  if (!event || !nearest) return undefined;
  const { url, visitTime } = nearest;
  return { event, time, page: getFingerprint(url), visitTime, hasLongAddress: url.length > LONG_URL_LENGTH };
}

/** Adds the event that was just learned from a report to the visit index. */
export async function indexReportedEvent({ event, url: shownUrl }: Report): Promise<void> {
  if (!(await hasPermission())) return;
  const profile = await getProfile();
  // An application may already show its next page when it reports the previous one.
  const eventUrl = event.type === "list" ? shownUrl : (event.item.url ?? "");
  const url = new Set(profile.pageKeys([eventUrl, shownUrl])).size === 1 ? shownUrl : eventUrl;
  const entry = (await readEntriesBetween(profile, [event.time ?? 0])).find(({ type }) => type === event.type);
  const visits = (await readVisitTimes(url)).map((visitTime) => ({ url, visitTime }));
  const match = entry && matchNearestVisit(getEventKeys([entry], profile)[0], entry.time, visits);
  // Not awaited: a comparison may be running, and tabs wait for this call.
  if (match) enqueue(() => addToVisitIndex([match]));
}

/** The browser's history at one moment. It requests a page's visits only if `lastVisitTime` is not enough. */
class HistorySnapshot {
  readonly #visitTimes = new Map<string, Promise<number[]>>();
  readonly #pagesByFingerprint: Map<number, HistoryPage[]>;

  constructor(readonly pages: HistoryPage[]) {
    this.#pagesByFingerprint = Map.groupBy(pages, ({ url }) => getFingerprint(url));
  }

  /** Resolves to visit times of the page that include the latest one up to `time`. */
  async getVisitTimes({ url, lastVisitTime }: HistoryPage, time: number): Promise<number[]> {
    if (lastVisitTime <= time) return [lastVisitTime];
    if (!this.#visitTimes.has(url)) this.#visitTimes.set(url, readVisitTimes(url));
    return (await this.#visitTimes.get(url)) ?? [];
  }

  async contains({ page, visitTime }: IndexedVisit): Promise<boolean> {
    // In a long history several pages share each fingerprint, so the most visited are tried first.
    const candidates = this.#pagesByFingerprint.get(page) ?? [];
    if (candidates.some(({ lastVisitTime }) => lastVisitTime === visitTime)) return true;
    for (const candidate of candidates.toSorted((a, b) => b.visitCount - a.visitCount)) {
      if ((await this.getVisitTimes(candidate, visitTime)).includes(visitTime)) return true;
    }
    return false;
  }
}

type PageLookup = (entry: HistoryEntry) => HistoryPage[];

/** Creates a function that returns those of `pages` that an entry may correspond to. */
async function createPageLookup(pages: HistoryPage[]): Promise<PageLookup> {
  const { profile, policy } = await getContext();
  const urls = pages.map(({ url }) => url);
  const keys = getStoredKeys(urls, profile);
  const pagesByKey = Map.groupBy(pages, (_, index) => keys[index]);
  const pagesByQuery = Map.groupBy(pages, (page) => {
    const url = parseWebUrl(page.url);
    const site = url && policy.findListSite(url);
    return site && getUrlQuery(site, url);
  });
  return ({ type, query, rows }) => {
    if (type === "list") return (query && pagesByQuery.get(query)) || [];
    return (type === "visit" && pagesByKey.get(getStoredKeys([rows[0]?.url ?? ""], profile)[0])) || [];
  };
}

/** Forgets the events of the `missing` visits. */
async function forgetDeletedVisits(missing: IndexedVisit[], history: HistorySnapshot): Promise<void> {
  const profile = await getProfile();
  const missingByEvent = new Map(missing.map((visit) => [visit.event, visit]));
  const times = missing.map(({ time }) => time);
  const entries = await readEntriesBetween(profile, times);
  const keys = getEventKeys(entries, profile);
  const deleted: HistoryEntry[] = [];
  for (const [index, entry] of entries.entries()) {
    const visit = entry.type === "visit" || entry.type === "list" ? missingByEvent.get(keys[index] ?? "") : undefined;
    const link = entry.type === "visit" && entry.rows[0]?.link;
    // Chrome's search omits a page that redirected by script, but its visit still exists.
    if (visit && !(link && (await readVisitTimes(link)).includes(visit.visitTime))) deleted.push(entry);
  }
  if (deleted.length === 0) return;

  const findPages = await createPageLookup(history.pages);
  // A page that is no longer in the history is removed from every event. Otherwise only the deleted visit is.
  const isPageDeleted = (entry: HistoryEntry) => entry.type === "visit" && findPages(entry).length === 0;
  const url = deleted.filter(isPageDeleted).flatMap(({ rows }) => rows[0]?.url ?? []);
  const event = deleted.filter((entry) => !isPageDeleted(entry)).map(({ id }) => id);
  if (event.length > 0) await forget({ event });
  if (url.length > 0) await forget({ url, keepLikes: true });
}

/** Resolves to an index with an entry for each stored event that has a visit. It reuses the entries of `indexed`. */
async function rebuildIndex(indexed: IndexedVisit[], history: HistorySnapshot): Promise<IndexedVisit[]> {
  const indexedByEvent = new Map(indexed.map((visit) => [visit.event, visit]));
  let findPages: PageLookup | undefined;
  async function findVisit(entry: HistoryEntry, key: string): Promise<IndexedVisit | undefined> {
    findPages ??= await createPageLookup(history.pages);
    const visits = [];
    for (const page of findPages(entry)) {
      for (const visitTime of await history.getVisitTimes(page, entry.time)) {
        if (visitTime <= entry.time + CLOCK_SKEW_MS) visits.push({ url: page.url, visitTime });
      }
    }
    return matchNearestVisit(key, entry.time, visits);
  }
  const profile = await getProfile();
  const entries = await readStoredEntries(profile);
  const keys = getEventKeys(entries, profile);
  const rebuilt: IndexedVisit[] = [];
  for (const [index, entry] of entries.entries()) {
    const key = keys[index] ?? "";
    const visit = indexedByEvent.get(key) ?? (await findVisit(entry, key));
    if (visit) rebuilt.push(visit);
  }
  return rebuilt;
}

/**
 * "deletions" checks the indexed visits. "reindex" also reads the whole profile, for events that the index lacks.
 * "startup" does the same after a period without listeners, in which the history may have been cleared.
 */
type SyncMode = "deletions" | "reindex" | "startup";

async function runSync(modes: SyncMode[]): Promise<void> {
  const indexed = await readVisitIndex();
  const isEmpty = (await getProfile()).status.events === 0;
  if (isEmpty || !(await hasPermission())) return writeVisitIndex(indexed, []);
  const history = new HistorySnapshot(await readHistoryPages());
  const mayHaveExpired = createExpiryPredicate(history.pages);
  const present: IndexedVisit[] = [];
  const missing: IndexedVisit[] = [];
  for (const visit of indexed) {
    if (await history.contains(visit)) present.push(visit);
    else if (!mayHaveExpired(visit)) missing.push(visit);
  }

  if (missing.length > 0) {
    // If no page is as old as any indexed visit, the history was cleared, including visits that the index lacked.
    const until = Math.min(getOldestVisitTime(history.pages), Math.floor(performance.timeOrigin));
    const wasCleared = present.length === 0 && missing.every(({ visitTime }) => visitTime < until);
    if (wasCleared && modes.includes("startup")) await forget({ until, keepLikes: true });
    else await forgetDeletedVisits(missing, history);
  }
  const needsRebuild = modes.some((mode) => mode !== "deletions");
  await writeVisitIndex(indexed, needsRebuild ? await rebuildIndex(present, history) : present);
}

/** Firefox fires one event per deleted page, so the requests that arrive during one run share the next. */
export const syncHistory = createBatchedTask<SyncMode>((modes) => enqueue(() => runSync(modes)));

let lastRemovalTime = 0;

/** Indexes visits that were just imported from the history as it was at `readTime`. `url` is the browser's. */
export async function indexImportedVisits(visits: { url: string; time: number }[], readTime: number): Promise<void> {
  const entries = visits.map(({ url, time }) => ({
    type: "visit" as const,
    time,
    rows: [{ url: removeSensitiveParts(url) }],
  }));
  const keys = getEventKeys(entries, await getProfile());
  const matches = visits.flatMap(
    ({ url, time }, index) => matchNearestVisit(keys[index], time, [{ url, visitTime: time }]) ?? [],
  );
  await enqueue(() => addToVisitIndex(matches));
  if (lastRemovalTime >= readTime) await syncHistory("deletions");
}

let lastCheckTime = Number.NEGATIVE_INFINITY;

/** Firefox fires no event when only some visits of a page are deleted, so every message triggers this check. */
export async function checkLatestVisits(): Promise<void> {
  if (!IS_FIREFOX || !chrome.history || performance.now() - lastCheckTime < CHECK_INTERVAL_MS) return;
  lastCheckTime = performance.now();
  const latest = await readLatestDay();
  if (latest.length === 0) return;
  const startTime = latest.reduce((time, { visitTime }) => Math.min(time, visitTime), Date.now());
  const history = new HistorySnapshot(await readHistoryPages(startTime));
  const arePresent = await Promise.all(latest.map((visit) => history.contains(visit)));
  if (arePresent.includes(false)) await syncHistory("deletions");
}

export async function onHistoryRemoved({ allHistory }: chrome.history.RemovedResult): Promise<void> {
  lastRemovalTime = Date.now();
  if (allHistory) await forget({ until: Date.now(), keepLikes: true });
  await syncHistory("deletions");
}

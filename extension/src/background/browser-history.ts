// Reads the browser's history, and hides the differences between Chrome and Firefox.
import { DAY_MS } from "../shared/preferences.js";

export const IS_FIREFOX = location.protocol === "moz-extension:";
const MAX_RESULTS = 2 ** 31 - 1;

/** Both browsers expire visits after 90 days: Chrome all of them, and Firefox those with long URLs. */
const EXPIRY_MS = 89 * DAY_MS;
export const LONG_URL_LENGTH = 255;
/** Firefox also evicts its oldest visits, but never from a history with fewer pages than this. */
const MIN_PAGES_FOR_EVICTION = 20_000;

export interface HistoryPage {
  url: string;
  title: string;
  lastVisitTime: number;
  visitCount: number;
}

export async function readHistoryPages(startTime = 0): Promise<HistoryPage[]> {
  const rows = await chrome.history.search({ text: "", startTime, maxResults: MAX_RESULTS });
  return rows.map(({ url, title, lastVisitTime, visitCount }) => ({
    url: url ?? "",
    title: title ?? "",
    lastVisitTime: Math.floor(lastVisitTime ?? 0),
    visitCount: visitCount ?? 0,
  }));
}

/** Resolves to the times of the top-level visits to `url`. Firefox also lists visits in frames. */
export async function readVisitTimes(url: string, { withReloads = true } = {}): Promise<number[]> {
  const visits = await chrome.history.getVisits({ url });
  return visits.flatMap(({ transition, visitTime = 0 }) =>
    transition.endsWith("subframe") || (transition === "reload" && !withReloads) ? [] : Math.floor(visitTime),
  );
}

/** Returns the minimum `lastVisitTime` of `pages`. */
export function getOldestVisitTime(pages: HistoryPage[]): number {
  return pages.reduce((time, { lastVisitTime }) => Math.min(time, lastVisitTime), Number.POSITIVE_INFINITY);
}

/** Creates a predicate for whether the browser itself may have removed a visit, given the remaining `pages`. */
export function createExpiryPredicate(pages: HistoryPage[]) {
  const evictedBefore = IS_FIREFOX && pages.length >= MIN_PAGES_FOR_EVICTION ? getOldestVisitTime(pages) : 0;
  return ({ visitTime, hasLongAddress }: { visitTime: number; hasLongAddress: boolean }) =>
    visitTime < evictedBefore || (visitTime < Date.now() - EXPIRY_MS && (hasLongAddress || !IS_FIREFOX));
}

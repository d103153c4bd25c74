// One search may be shown several times: in a new order, as page 2, or loaded again after Back. All of these are
// reported under one key, each result at its first position, so that the profile merges them into one event.

import type { Item, ListEvent } from "penchant/slim";
import type { View } from "../shared/results.js";
import { readEncrypted, writeEncrypted } from "./encrypted-session.js";
import { getResultStates } from "./result-actions.js";

/** A search session. It contains only hashes, and is never written to disk. */
interface Search {
  /** The hash of the site and the query. */
  hash: string;
  key: string;
  lastTime: number;
  lastOffset: number;
  views: string[];
  /** By a result's hash: the position at which it was first shown, and its position in the site's order. */
  positions: Record<string, [position: number, from: number]>;
}

const MAX_SEARCHES = 20;
/** A search ends after this long without a report. */
export const SESSION_TIMEOUT_MS = 30 * 60_000;
/** The placeholder for a position that a report does not cover. The profile stores no row for it. */
const PLACEHOLDER: Item = {};

const readSearches = async () => (await readEncrypted<Search[]>("searches")) ?? [];
const writeSearches = (searches: Search[]) => writeEncrypted("searches", searches.slice(0, MAX_SEARCHES));

export const clearSearches = () => writeSearches([]);

async function computeDigest(text: string): Promise<string> {
  return new BigUint64Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), 0, 1).toString();
}

/** Whether `view` continues `search`. Submitting the same query again starts a new search. */
function isContinuation(search: Search, view: View, rows: string[]): boolean {
  if (Date.now() - search.lastTime > SESSION_TIMEOUT_MS) return false;
  const knownRowCount = rows.filter((row) => row in search.positions).length;
  const isOtherPage = view.offset === undefined ? knownRowCount === 0 : view.offset !== search.lastOffset;
  return isOtherPage || (view.isReturn && knownRowCount * 2 >= rows.length);
}

/** Assigns each new row the first free position from `offset` on, and returns the positions of all `rows`. */
function assignPositions(search: Search, rows: string[], list: ListEvent, offset: number): [number, number][] {
  const taken = new Set(Object.values(search.positions).map(([position]) => position));
  let next = offset;
  return rows.map((row, index) => {
    if (search.positions[row]) return search.positions[row];
    while (taken.has(next)) next++;
    search.positions[row] = [next, Math.max(0, next - index + (list.from?.[index] ?? index))];
    taken.add(next);
    return search.positions[row];
  });
}

/**
 * Resolves to `list` as a report of its whole search, without blocked rows, which the user did not skip.
 * Resolves to undefined if no row remains. Calls must not overlap.
 */
export async function mergeIntoSearch(list: ListEvent, view: View): Promise<ListEvent | undefined> {
  const { host, pathname } = new URL(view.url);
  const [searches, resultStates, hash, rows] = await Promise.all([
    readSearches(),
    getResultStates([...list.items], view),
    computeDigest(`${host} ${list.query ?? pathname} ${view.category}`),
    Promise.all(list.items.map(({ id, url, title }) => computeDigest(`${id ?? url} ${title}`))),
  ]);
  const sameQuery = searches.filter((search) => search.hash === hash);
  const earlier =
    sameQuery.find(({ views }) => views.includes(view.id)) ??
    sameQuery.slice(0, 1).find((latest) => isContinuation(latest, view, rows));
  const search = earlier ?? { hash, key: list.key ?? view.id, lastTime: 0, lastOffset: 0, views: [], positions: {} };
  const positions = assignPositions(search, rows, list, view.offset ?? 0);
  const views = [...new Set([...search.views, view.id])];
  const updated = { ...search, views, lastTime: Date.now(), lastOffset: view.offset ?? 0 };
  await writeSearches([updated, ...searches.filter((other) => other !== search)]);

  const seen = Math.max(list.seen ?? rows.length, ...list.clicked.map((index) => index + 1));
  const isBlocked = (index: number) => resultStates[index]?.listing || resultStates[index]?.rule?.action === "block";
  const kept = [...rows.keys()].filter((index) => list.clicked.includes(index) || (index < seen && !isBlocked(index)));
  if (kept.length === 0) return undefined;

  const getPosition = (index: number) => positions[index]?.[0] ?? index;
  const indexByPosition = new Map(kept.map((index) => [getPosition(index), index]));
  const slots = Array.from(
    { length: Math.max(...indexByPosition.keys()) + 1 },
    (_, position) => indexByPosition.get(position) ?? -1,
  );
  return {
    ...list,
    key: search.key,
    items: slots.map((index) => list.items[index] ?? PLACEHOLDER),
    from: slots.map((index, position) => positions[index]?.[1] ?? position),
    teams: list.teams && slots.map((index) => list.teams?.[index]),
    clicked: list.clicked.map(getPosition),
    seen: undefined,
  };
}

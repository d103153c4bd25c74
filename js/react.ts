import {
  useCallback,
  useEffect,
  useInsertionEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { getRowKey, type ShownRow } from "./dom/impression.js";
import { isInUse, onRelease } from "./dom/interaction.js";
import { type ListWatcher, watchList } from "./dom/list.js";
import type { Catalogue, Item, Profile, Ranked, RankOptions, Recommended, RecommendOptions } from "./types.js";

/** A row to render. It has a `probability` once the profile has ranked it. */
export type Row<T = Item> = Omit<Ranked<T>, "probability"> & { probability?: number };

export interface LearningOptions {
  /** Whether to learn from the rows that are seen and opened in the container. Default: true. */
  learn?: boolean;
  /** A selector for the rows in the container. Default: its children, or a listbox's options. */
  rows?: string;
}

export interface UseRankedOptions extends RankOptions, LearningOptions {}
export interface UseRecommendedOptions<T = Item> extends RecommendOptions<T>, LearningOptions {}

export interface WatchedList<R extends ShownRow<unknown>> {
  rows: R[];
  /** Pass this to the element that contains the rows. */
  ref: (container: Element | null) => void;
  /** Records that a row was opened by something other than a click or Enter. Takes its item, or its index in `rows`. */
  opened: (itemOrIndex: R["item"] | number) => void;
}

export type RankedList<T = Item> = WatchedList<Row<T>>;
export type RecommendedList<T = Item> = WatchedList<Recommended<T>>;

/**
 * Opens a profile in the browser, and closes it on unmount. Pass `open` from "penchant" or "penchant/slim".
 * Returns undefined on the server and until the profile is open. A change of `name` opens another profile; the other
 * options are read when it opens.
 */
export function useProfile<P extends Pick<Profile, "close">, Options extends { name?: string }>(
  open: (options: Options) => Promise<P>,
  options: Options = {} as Options,
): P | undefined {
  const [opened, setOpened] = useState<{ name?: string; profile: P }>();
  const openRef = useLatest(() => open(options));
  const { name } = options;

  useEffect(() => {
    let isCurrent = true;
    const profilePromise = openRef.current();
    profilePromise.then(
      (profile) => isCurrent && setOpened({ name, profile }),
      // An error that a state update throws reaches the nearest error boundary.
      (error) =>
        setOpened(() => {
          throw error;
        }),
    );
    return () => {
      isCurrent = false;
      setOpened(undefined);
      profilePromise.then((profile) => profile.close(), noop);
    };
  }, [name, openRef]);

  return opened?.name === name ? opened?.profile : undefined;
}

/**
 * Ranks `items`, and learns from the rows that are seen and opened. Rows are in the source order on the server and
 * until the profile is open. They follow the profile's changes, except while the pointer or the focus is in the list.
 */
export function useRanked<T = Item, U extends T = T>(
  profile: Profile<T> | undefined,
  items: readonly U[],
  { learn, rows, ...options }: UseRankedOptions = {},
): RankedList<U> {
  const { activeProfile, revision, container, ref } = useListState(profile);
  // `time` is omitted, or passing `Date.now()` would make every render a new list.
  const requestKey = JSON.stringify({ ...options, time: undefined });
  const ranked: Row<U>[] = useMemo(
    () => activeProfile?.rank(items, options) ?? items.map((item, from) => ({ item, from })),
    [activeProfile, items, requestKey, options.time, revision],
  );
  const displayed = useHeldRows(ranked, requestKey, container, holdOrder);
  const { query, ordered } = options;
  const opened = useListLearning<T>(profile, container, displayed, { learn, rows, query, ordered });
  return { rows: displayed, ref, opened };
}

/**
 * Recommends from `catalogue`, and learns from the rows that are seen and opened. There are no rows on the server, or
 * until both the profile and the catalogue are loaded. The rows do not change while the pointer or the focus is in the
 * list, unless an option does.
 */
export function useRecommended<T = Item, U extends T = T>(
  profile: Profile<T> | undefined,
  catalogue: Catalogue<U> | undefined,
  { learn, rows, ...options }: UseRecommendedOptions<NoInfer<U>> = {},
): RecommendedList<U> {
  const { activeProfile, revision, container, ref } = useListState(profile);
  // `filter` is compared by identity in the memo and is absent from the key, so an inline function holds the rows too.
  const requestKey = JSON.stringify([{ ...options, time: undefined }, globalThis.location?.href, catalogue?.size]);
  const recommended = useMemo(
    () => (activeProfile && catalogue ? activeProfile.recommend(catalogue, options) : []),
    [activeProfile, catalogue, requestKey, options.time, options.filter, revision],
  );
  const displayed = useHeldRows(recommended, requestKey, container, (next, held) => (held.length > 0 ? held : next));
  const opened = useListLearning<T>(profile, container, displayed, { learn, rows });
  return { rows: displayed, ref, opened };
}

/** `revision` increases when the profile changes and when the user leaves the container. */
function useListState<T>(profile: Profile<T> | undefined) {
  const [container, ref] = useState<Element | null>(null);
  const [revision, incrementRevision] = useReducer((count: number) => count + 1, 0);
  // The server has no profile, so the hydrating render must not use one.
  const isHydrated = useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
  useEffect(() => profile?.subscribe(incrementRevision), [profile]);
  useEffect(() => {
    const controller = new AbortController();
    if (container) onRelease(container, incrementRevision, controller.signal);
    return () => controller.abort();
  }, [container]);
  return { activeProfile: isHydrated ? profile : undefined, revision, container, ref };
}

/** Returns `rows`, or `merge(rows, displayedRows)` while `container` is in use and `requestKey` is unchanged. */
function useHeldRows<R>(
  rows: R[],
  requestKey: string,
  container: Element | null,
  merge: (rows: R[], displayedRows: R[]) => R[],
): R[] {
  const committed = useRef({ rows, requestKey });
  const isHeld = committed.current.requestKey === requestKey && container !== null && isInUse(container);
  const displayed = isHeld ? merge(rows, committed.current.rows) : rows;
  useInsertionEffect(() => {
    committed.current = { rows: displayed, requestKey };
  });
  return displayed;
}

/** Watches `container`, and returns the `opened` callback. */
function useListLearning<T>(
  profile: Profile<T> | undefined,
  container: Element | null,
  displayed: ShownRow<T>[],
  { learn = true, rows, query, ordered }: LearningOptions & Pick<RankOptions, "query" | "ordered">,
): (itemOrIndex: T | number) => void {
  const latest = useLatest({ profile: learn ? profile : undefined, displayed, query });
  const watcher = useRef<ListWatcher>(undefined);

  useEffect(() => {
    if (!profile || !container || !learn) return;
    const options = { ranked: () => latest.current.displayed, query: () => latest.current.query, rows, ordered };
    watcher.current = watchList<T>(profile, container, options);
    return () => {
      watcher.current?.stop();
      watcher.current = undefined;
    };
  }, [profile, container, learn, rows, ordered, latest]);

  return useCallback(
    (itemOrIndex) => {
      const { profile, displayed, query } = latest.current;
      const key = getRowKey({ item: itemOrIndex });
      const index =
        typeof itemOrIndex === "number" ? itemOrIndex : displayed.findIndex((row) => getRowKey(row) === key);
      if (!displayed[index]) return;
      if (watcher.current) watcher.current.opened(index);
      // Without a container it is unknown which other rows were visible.
      else profile?.learn({ type: "visit", item: displayed[index].item, query });
    },
    [latest],
  );
}

/** Returns `rows` with those in `displayedRows` in their displayed order, followed by the new ones. */
function holdOrder<T>(rows: Row<T>[], displayedRows: Row<T>[]): Row<T>[] {
  const previousByKey = new Map(displayedRows.map((row, position) => [getRowKey(row), { from: row.from, position }]));
  const getPrevious = (row: Row<T>) => previousByKey.get(getRowKey(row));
  const previousFrom = [...rows].sort((a, b) => a.from - b.from).flatMap((row) => getPrevious(row)?.from ?? []);
  // The caller changed the source order, as after a click on a column heading, so the user expects rows to move.
  if (previousFrom.some((from, index) => from < previousFrom[index - 1])) return rows;
  const getPosition = (row: Row<T>) => getPrevious(row)?.position ?? displayedRows.length;
  return [...rows].sort((a, b) => getPosition(a) - getPosition(b));
}

function useLatest<T>(value: T) {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

const noop = () => {};
const subscribeToNothing = () => noop;

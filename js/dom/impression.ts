import type { Item, ListEvent, Team } from "../types.js";
import { createEventIdentity } from "./sink.js";

/** A displayed row. The rows that `rank` returns have this shape. */
export interface ShownRow<T = Item> {
  item: T;
  from?: number;
  team?: Team;
}

/** A list without a click is reported only if it was visible for this long. */
const MIN_VISIBLE_MS = 1000;

/** Returns a key that identifies a row across renders, even if its item is a new object. */
export function getRowKey(row: ShownRow<unknown> | undefined): unknown {
  const item = row?.item as Item | undefined;
  return item?.id ?? item?.url ?? item?.title ?? item;
}

/** One display of one list: how many of its rows were visible, and which were opened. */
export class ListImpression<T> {
  readonly #identity = createEventIdentity();
  readonly #clickedPositions = new Set<number>();
  #seenCount = 0;
  #firstSeenTime = Number.POSITIVE_INFINITY;
  #hasPendingEvent = false;

  constructor(
    public rows: readonly ShownRow<T>[],
    readonly query: string | undefined,
    /** True if the previous impression had these rows in another order. It is then reported only after a click. */
    private readonly isReordering = false,
  ) {}

  /** Whether `rows` is this list, possibly with more rows appended. */
  isContinuedBy(rows: readonly ShownRow<T>[], query: string | undefined): boolean {
    if (query !== this.query || this.rows.length === 0) return false;
    return this.rows.every((row, index) => getRowKey(row) === getRowKey(rows[index]));
  }

  /** Whether `rows` holds only rows that the user has already seen in this list. */
  isReorderedBy(rows: readonly ShownRow<T>[], query: string | undefined): boolean {
    if (query !== this.query || !(this.isReordering || this.#isReportable)) return false;
    const keys = new Set(this.rows.map(getRowKey));
    return rows.every((row) => keys.has(getRowKey(row)));
  }

  /** Whether `query` extends or shortens this list's query before any click, which means that it is still being typed. */
  isSupersededBy(query: string | undefined): boolean {
    if (this.#clickedPositions.size > 0 || !query || query === this.query) return false;
    return query.startsWith(this.query ?? "") || (this.query ?? "").startsWith(query);
  }

  markSeen(position: number): void {
    if (position < this.#seenCount || position >= this.rows.length) return;
    this.#seenCount = position + 1;
    this.#firstSeenTime = Math.min(this.#firstSeenTime, performance.now());
    this.#hasPendingEvent = true;
  }

  markOpened(position: number): void {
    if (!this.rows[position]) return;
    this.markSeen(position);
    this.#clickedPositions.add(position);
    this.#hasPendingEvent = true;
  }

  /** Returns this impression or, if `position` was already opened in it, a new one of the same rows. */
  renewIfOpened(position: number): ListImpression<T> {
    if (!this.#clickedPositions.has(position)) return this;
    const renewed = new ListImpression(this.rows, this.query);
    renewed.markSeen(this.#seenCount - 1);
    return renewed;
  }

  get #isReportable(): boolean {
    if (this.#clickedPositions.size > 0) return true;
    return !this.isReordering && performance.now() - this.#firstSeenTime >= MIN_VISIBLE_MS;
  }

  /** Returns the list as an event, or undefined if nothing reportable has changed since the previous call. */
  takePendingEvent(): ListEvent<T> | undefined {
    if (!this.#hasPendingEvent || !this.#isReportable) return undefined;
    this.#hasPendingEvent = false;
    const { rows } = this;
    const from = rows.flatMap((row) => row.from ?? []);
    return {
      type: "list",
      items: rows.map((row) => row.item),
      clicked: [...this.#clickedPositions],
      seen: this.#seenCount,
      query: this.query,
      from: from.length === rows.length ? from : undefined,
      teams: rows.some((row) => row.team) ? rows.map((row) => row.team) : undefined,
      ...this.#identity,
    };
  }
}

import type { Item } from "../types.js";
import { getRowKey, ListImpression, type ShownRow } from "./impression.js";
import { findActiveOption } from "./interaction.js";
import { type PairedRows, pairByPosition, pairRows } from "./pairing.js";
import { readRow } from "./read.js";
import type { Sink } from "./sink.js";

export interface ListOptions<T = Item> {
  /** Returns what `rank` returned for the displayed list. Default: each row's `data-id`, link and text. */
  ranked?: () => readonly ShownRow<T>[];
  /** Returns the query of the displayed list. */
  query?: () => string | null | undefined;
  /** A selector or a function that finds the rows in display order. Default: the children, or a listbox's options. */
  rows?: string | (() => readonly Element[]);
  /** Whether a click on `target` opens `row`. Default: a click on a link does, or any click in a row without one. */
  opens?: (target: Element, row: Element) => boolean;
  /** Whether the source's order is a ranking. Default: true. */
  ordered?: boolean;
}

export interface ListWatcher {
  /** Records that the row at `position` in `ranked` was opened by something other than a click or Enter. */
  opened(position: number): void;
  /** Reads the rows again. Needed only when `ranked` or `rows` changes and the container's content does not. */
  refresh(): void;
  /** Reports the pending event, and stops watching. */
  stop(): void;
}

/** A row counts as seen once this fraction of it is in the viewport, or `MIN_VISIBLE_PIXELS` of its height. */
const MIN_VISIBLE_RATIO = 0.5;
const MIN_VISIBLE_PIXELS = 150;
const MIDDLE_BUTTON = 1;

function isActivationClick(target: Element, row: Element): boolean {
  return target.closest("a[href]") !== null || row.querySelector("a[href]") === null;
}

/**
 * Records which rows of `container` were visible and which were opened, for every list that it displays.
 * Lists that appear while a query is being typed are not recorded.
 */
export function watchList<T = Item>(sink: Sink<T>, container: Element, options: ListOptions<T> = {}): ListWatcher {
  if (container?.nodeType !== Node.ELEMENT_NODE) {
    const message = `watchList needs the element that holds the rows as its container, got ${container}`;
    throw Object.assign(new TypeError(message), { code: "invalid-option" });
  }
  const { opens = isActivationClick, ordered } = options;
  let positions = new Map<Element, number>();
  let activationEvent: Event | undefined;
  let impression = new ListImpression<T>([], undefined);

  const visibilityObserver = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio, intersectionRect } of entries) {
        const isSeen = intersectionRatio >= MIN_VISIBLE_RATIO || intersectionRect.height >= MIN_VISIBLE_PIXELS;
        if (isSeen && intersectionRect.height > 0) impression.markSeen(positions.get(target) ?? -1);
      }
    },
    { threshold: [0, 0.1, 0.25, MIN_VISIBLE_RATIO] },
  );

  function reportImpression(): void {
    const event = impression.takePendingEvent();
    if (event) sink.learn({ ...event, ordered });
  }

  function readRows(): PairedRows<T> {
    const { rows = container.closest("[role=listbox]") ? "[role=option]" : ":scope > *" } = options;
    const elements = typeof rows === "string" ? [...container.querySelectorAll(rows)] : rows();
    if (options.ranked) return pairRows(elements, options.ranked());
    const unranked = elements.map((element) => ({ item: readRow(element) as T }));
    return pairByPosition(elements, unranked);
  }

  function refresh(): void {
    const paired = readRows();
    const query = options.query?.()?.trim() || undefined;
    if (impression.isContinuedBy(paired.rows, query)) {
      impression.rows = paired.rows;
    } else {
      if (!impression.isSupersededBy(query)) reportImpression();
      impression = new ListImpression(paired.rows, query, impression.isReorderedBy(paired.rows, query));
    }
    positions = paired.positions;
    visibilityObserver.disconnect();
    for (const element of positions.keys()) visibilityObserver.observe(element);
  }

  /** With `isRepeatable`, opening a row again is a new event, as when a command is run twice from one palette. */
  function reportClick(position: number, isRepeatable: boolean): void {
    if (isRepeatable) impression = impression.renewIfOpened(position);
    impression.markOpened(position);
    reportImpression();
  }

  function openMatchingRow(event: Event, isRepeatable: boolean, predicate: (row: Element) => boolean): void {
    refresh();
    const match = [...positions].find(([row]) => predicate(row));
    if (!match) return;
    activationEvent = event;
    reportClick(match[1], isRepeatable);
  }

  // Enter on a link and Ctrl-click dispatch "click". The middle button dispatches "auxclick".
  function onClick(event: Event): void {
    if (!event.isTrusted || (event.type === "auxclick" && (event as MouseEvent).button !== MIDDLE_BUTTON)) return;
    const path = event.composedPath();
    const target = event.target as Element;
    const isRepeatable = (event as MouseEvent).detail <= 1 && !target.closest("a[href]");
    openMatchingRow(event, isRepeatable, (row) => path.includes(row) && opens(target, row));
  }

  // A combobox keeps the focus in its input, which is usually outside `container`, and dispatches no click.
  function onKeyDown(event: KeyboardEvent): void {
    if (!event.isTrusted || event.key !== "Enter" || event.isComposing) return;
    const option = findActiveOption(event.composedPath()[0] as Element);
    if (option) openMatchingRow(event, !event.repeat, (row) => row.contains(option) || option.contains(row));
  }

  const mutationObserver = new MutationObserver(refresh);
  mutationObserver.observe(container, { childList: true, characterData: true, subtree: true });
  const controller = new AbortController();
  const listenerOptions = { capture: true, signal: controller.signal };
  container.addEventListener("click", onClick, listenerOptions);
  container.addEventListener("auxclick", onClick, listenerOptions);
  addEventListener("keydown", onKeyDown, listenerOptions);
  addEventListener("visibilitychange", () => document.hidden && reportImpression(), listenerOptions);
  addEventListener("pagehide", reportImpression, listenerOptions);
  refresh();

  return {
    opened(position) {
      refresh();
      const ranked = options.ranked?.();
      const key = getRowKey(ranked?.[position]);
      const displayedPosition = ranked ? impression.rows.findIndex((row) => getRowKey(row) === key) : position;
      // A handler of the click or the Enter that is being dispatched reports the same opening.
      reportClick(displayedPosition, !activationEvent?.eventPhase);
    },
    refresh,
    stop() {
      controller.abort();
      mutationObserver.disconnect();
      visibilityObserver.disconnect();
      reportImpression();
    },
  };
}

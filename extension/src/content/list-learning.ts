import { type ListWatcher, watchList } from "penchant/dom";
import type { Item, LearnEvent } from "penchant/slim";
import { getListPageRefusal } from "../privacy/page.js";
import type { Refusal } from "../shared/refusal.js";
import type { View } from "../shared/results.js";
import { getSiteName } from "../shared/url.js";
import { getDestination } from "../sites/links.js";
import type { ResultList, ShownRow } from "./result-list.js";
import type { Row } from "./row.js";
import { sink } from "./sink.js";

const MIDDLE_BUTTON = 1;

/** Returns the part of `url` that identifies a page of an application. Endless scrolling changes the parameters. */
export function getRoute(url: string): string {
  const { pathname, hash } = new URL(url);
  return pathname + (/^#[/!]/.test(hash) ? hash : "");
}

/** Whether `link` opens `row`. Its own link and its sitelinks do. Links that vote, save or search again do not. */
function opensRow(link: HTMLAnchorElement, row: Row): boolean {
  const ownLink = row.link as HTMLAnchorElement | undefined;
  if (link.href === ownLink?.href) return true;
  const page = new URL(location.href);
  const destination = getDestination(link.href, page);
  const site = getSiteName(destination?.href);
  if (site === undefined || site !== getSiteName(row.item.url)) return false;
  // A thumbnail's link differs from the title's in a tracking parameter at most.
  return site !== getSiteName(page.href) || (link.pathname === ownLink?.pathname && link.querySelector("img") !== null);
}

/** Reports which rows of the page's current list were seen and opened. */
export class ListLearning {
  #list: ResultList | undefined;
  /** Blocked rows are omitted: nobody saw them, so nobody skipped them. */
  #visibleRows: ShownRow[] = [];
  #watcher: ListWatcher | undefined;
  /** A list may be reported after another has replaced it. */
  readonly #views = new WeakMap<Item, View>();
  /** The views whose page failed the privacy rule at any time. */
  readonly #refusals = new WeakMap<View, Refusal>();

  /** Why `list`, which is on screen, may not be learned. The pages that built-in sites re-order are known to be public. */
  getRefusal({ site, view }: ResultList): Refusal | undefined {
    if (!site.optIn) return undefined;
    const refusal = this.#refusals.get(view) ?? getListPageRefusal();
    if (refusal) this.#refusals.set(view, refusal);
    return refusal;
  }

  /** Records why `view` may not be learned. An application may show another page by the time of its report. */
  refuseView(view: View, refusal: Refusal): void {
    this.#refusals.set(view, refusal);
  }

  /** Call it after each change to the rows of `list`. */
  update(list: ResultList, visibleRows: ShownRow[]): void {
    this.#list = list;
    this.#visibleRows = visibleRows;
    for (const { item } of list.rows) this.#views.set(item, list.view);
    this.#watcher ??= this.#startWatching();
    this.#watcher.refresh();
  }

  #startWatching(): ListWatcher {
    // The container is detached, so that the page's other mutations cost nothing. `update` and `#onClick` replace it.
    const watcher = watchList({ learn: (event) => this.#learn(event) }, document.createElement("div"), {
      rows: () => this.#visibleRows.map(({ row }) => row.element),
      ranked: () => this.#visibleRows.map(({ report }) => report),
      query: () => this.#list?.query,
    });
    for (const type of ["click", "auxclick"] as const) addEventListener(type, (event) => this.#onClick(event), true);
    return watcher;
  }

  // Enter on a link and Ctrl-click arrive as "click", and the middle button as "auxclick".
  #onClick(event: MouseEvent): void {
    if (!event.isTrusted || (event.type === "auxclick" && event.button !== MIDDLE_BUTTON)) return;
    const path = event.composedPath();
    const link = path.find((target) => target instanceof HTMLAnchorElement);
    if (!link || path.some((target) => this.#list?.buttons.isButton(target))) return;
    const position = this.#visibleRows.findIndex(({ row }) => path.includes(row.element) && opensRow(link, row));
    if (position >= 0) this.#watcher?.opened(position);
  }

  #learn(event: LearnEvent): unknown {
    const view = event.type === "list" ? this.#views.get(event.items[0] ?? {}) : undefined;
    if (!view) return;
    const isOnScreen = view === this.#list?.view && getRoute(view.url) === getRoute(location.href);
    const refusal = this.#list && isOnScreen ? this.getRefusal(this.#list) : this.#refusals.get(view);
    return refusal ? undefined : sink.learn(Object.assign(event, { view }));
  }
}

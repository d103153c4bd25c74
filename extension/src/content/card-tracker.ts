import { getListPageRefusal } from "../privacy/page.js";
import { isSwitchedOn } from "../shared/for-you.js";
import { createTaskQueue } from "../shared/queue.js";
import type { PageResults } from "../sites/page-reader.js";
import { readQuery } from "../sites/reader.js";
import { CardScanner, yieldToPage } from "./card-scanner.js";
import { getRoute } from "./list-learning.js";
import { isReplaced, type PageState } from "./page-state.js";
import { background } from "./remote.js";
import type { ResultList } from "./result-list.js";

/** Keeps the list of a page of cards in step with the page. The page is changed only while "For you" is on. */
export class CardTracker {
  /** Whether the site has re-sorted cards that had been moved. */
  #isResorted = false;
  readonly #recyclingParents = new WeakSet<Node>();
  readonly #enqueue = createTaskQueue();
  readonly #scanner = new CardScanner({
    getSites: () => this.state.sites,
    isEnabled: () => isSwitchedOn(this.state.forYouSetting),
    onScanDue: () => this.scanIfDirty(),
  });

  constructor(private readonly state: PageState) {}

  start(): void {
    this.#scanner.start();
  }

  scanIfDirty(): Promise<void> {
    return this.#enqueue(async () => {
      if (this.#scanner.isDirty) await this.#scan(false);
    });
  }

  /** Restores the page and reads it again, after the person has changed a setting. */
  restart(): Promise<void> {
    return this.#enqueue(() => {
      this.state.list?.restore();
      this.#isResorted = false;
      return this.#scan(true);
    });
  }

  async #scan(isRequested: boolean): Promise<void> {
    const page = new URL(location.href);
    const found = await this.#scanner.scan();
    if (!found.site.optIn || this.state.isResultPage) return;
    const query = readQuery(document, found.site, page);
    const connected = found.results.filter(({ element }) => element.isConnected);
    const current = new Map(connected.map((result) => [result.element, result]));
    const { list } = this.state;
    const isSamePage = !!list && getRoute(list.view.url) === getRoute(page.href) && list.query === query;
    const replaced = new Set(list?.rows.filter((row) => isReplaced(row, current.get(row.matched))));
    if (list?.view.url === page.href) {
      for (const { element } of replaced) if (element.parentNode) this.#recyclingParents.add(element.parentNode);
    }

    if (list?.hasMovedRows && (!isSamePage || this.#isResorted || replaced.size > 0)) {
      // Undoing the moves lets the cards be read in the site's order.
      list.restore();
      return this.#scan(isRequested);
    }
    list?.retainRows((row) => isSamePage && current.has(row.matched) && !replaced.has(row));
    for (const { matched } of list?.rows ?? []) current.delete(matched);
    if (current.size === 0) return this.state.publishChange();

    const target = list?.rows.length ? list : await this.#createList(found, page, query);
    const adding = target?.addResults([...current.values()], isRequested);
    if (isRequested) await adding;
  }

  /** Resolves to undefined if an application has left `page` since its cards were read. */
  async #createList(found: PageResults, page: URL, query: string | undefined): Promise<ResultList | undefined> {
    const { state } = this;
    state.list?.restore();
    await yieldToPage();
    const refusal = getListPageRefusal() ?? (query ? "search" : undefined);
    state.isPrivate = refusal === "private-page";
    const [isEnabled] = await Promise.all([this.#isForYouOn(), yieldToPage()]);
    if (getRoute(location.href) !== getRoute(page.href)) return void this.#scanner.requestScan();

    const list = state.createList(found, {
      query,
      isEnabled,
      // An order that the person chose with the site's own controls stands.
      showsOriginal: this.#isResorted,
      recyclingParents: this.#recyclingParents,
      onResort: () => {
        this.#isResorted = true;
        this.#scanner.requestScan();
      },
    });
    this.#isResorted = false;
    if (refusal) state.learning.refuseView(list.view, refusal);
    return list;
  }

  async #isForYouOn(): Promise<boolean> {
    const { forYouSetting, isPrivate } = this.state;
    if (!isSwitchedOn(forYouSetting) || isPrivate) return false;
    return forYouSetting === "on" || background.isOrdinarySite().catch(() => false);
  }
}

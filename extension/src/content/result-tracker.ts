import { runToCompletion } from "../sites/page-reader.js";
import { readQuery, readResults } from "../sites/reader.js";
import { findListSite } from "../sites/site.js";
import { isReplaced, type PageState } from "./page-state.js";

/** Whether the parser has passed `element`, so that no more results will be added to it. */
function isParsed(element: Element | null): boolean {
  if (document.readyState !== "loading") return true;
  return !!element && element !== document.body && (!!element.nextSibling || isParsed(element.parentElement));
}

/** Reads a site that is re-ordered by default after every mutation, so that its results are ranked before the next paint. */
export class ResultTracker {
  /** Whether the person asked for the site's order. It carries over to later lists on the page. */
  showsOriginal = false;

  constructor(private readonly state: PageState) {}

  start(): void {
    const scan = () => {
      this.scan();
      observer.takeRecords();
    };
    const observer = new MutationObserver((records) => {
      const container = this.state.resultContainer;
      // One URL may serve either of two designs, as on Reddit. The other one has been read as cards.
      if (this.state.list?.site.optIn && this.state.list.site.layouts.length > 0) observer.disconnect();
      else if (!container?.isConnected || records.some(({ target }) => container.contains(target))) scan();
    });
    observer.observe(document, { childList: true, characterData: true, subtree: true });
    document.addEventListener("DOMContentLoaded", () => this.state.resultContainer ?? scan());
    scan();
  }

  scan(): void {
    const { state } = this;
    const page = new URL(location.href);
    const site = findListSite(state.sites, page);
    if (!site || site.optIn || !site.layouts.some(({ list = "body" }) => isParsed(document.querySelector(list))))
      return;
    const found = runToCompletion(readResults([document], site, page));
    const list = state.list?.site.optIn ? undefined : state.list;
    if (list?.rows.some(({ matched }) => !matched.isConnected)) list.retainRows(({ matched }) => matched.isConnected);
    const container = found?.container ?? document.body;
    if (!found || !isParsed(container)) return;
    state.resultContainer = container;

    const current = new Map(found.results.map((result) => [result.element, result]));
    const known = list?.rows ?? [];
    const isStale = known.some((row) => isReplaced(row, current.get(row.matched)));
    for (const { matched } of known) current.delete(matched);
    if (current.size === 0 && !isStale) return;

    const query = readQuery(document, site, page);
    if (known.length > 0 && (isStale || query !== list?.query)) {
      this.#restart();
      return;
    }
    const options = { query, isEnabled: true, showsOriginal: this.showsOriginal, onResort: () => this.#restart() };
    (list && known.length > 0 ? list : state.createList(found, options)).addResults([...current.values()]);
  }

  /** Undoes the moves, so that the list that replaced the current one is read in the site's order. */
  #restart(): void {
    this.state.list?.restore();
    this.scan();
  }
}

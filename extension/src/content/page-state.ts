import { type ForYouSetting, getForYouSetting } from "../shared/for-you.js";
import type { Preferences } from "../shared/preferences.js";
import type { View } from "../shared/results.js";
import { getAllSites } from "../sites/index.js";
import type { PageResults } from "../sites/page-reader.js";
import type { Result } from "../sites/reader.js";
import { getCategory, getUrlOffset, isHostOf, type Site } from "../sites/site.js";
import { ListLearning } from "./list-learning.js";
import { waitForActivation } from "./prerender.js";
import { background } from "./remote.js";
import { ResultList, type ResultListOptions } from "./result-list.js";
import { isBlocked, type Row } from "./row.js";

/** Frameworks show new results in old elements. A translated title or a rewritten link alone is the same result. */
export function isReplaced(row: Row, current: Result | undefined): boolean {
  return !!current && current.item.title !== row.item.title && current.url !== row.url;
}

function isReturnNavigation(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "back_forward" || navigation?.type === "reload";
}

/** The page's settings and its current list, which `ResultTracker` and `CardTracker` keep up to date. */
export class PageState {
  list: ResultList | undefined;
  /** The site data for this host. */
  sites: Site[] = [];
  forYouSetting: ForYouSetting = "undecided";
  /** Whether the current cards are on an inbox, an account page or the like. */
  isPrivate = false;
  /** The element that contains the results of a site that is re-ordered by default. */
  resultContainer: Element | undefined;
  readonly learning = new ListLearning();
  #badgeState: number | "offer" = 0;

  constructor(preferences: Preferences) {
    this.setPreferences(preferences);
    addEventListener("pageshow", (event) => {
      if (!event.persisted) return;
      this.#badgeState = 0; // The navigation cleared the badge.
      this.publishChange();
    });
  }

  get isSearchEngine(): boolean {
    return this.sites.some(({ engine }) => engine);
  }

  /** Whether the page is one that is re-ordered by default, and so is not searched for cards. */
  get isResultPage(): boolean {
    return this.isSearchEngine || !!this.resultContainer?.isConnected;
  }

  /** Returns whether the change requires reading the page again. */
  setPreferences(preferences: Preferences): boolean {
    const serialize = () => JSON.stringify([this.sites, this.isResultPage || this.forYouSetting]);
    const previous = serialize();
    this.sites = getAllSites(preferences).filter((site) => isHostOf(site, location.hostname));
    this.forYouSetting = getForYouSetting(preferences, location.href);
    return serialize() !== previous;
  }

  /** Replaces the current list with an empty one. */
  createList(
    { site, layout }: Pick<PageResults, "site" | "layout">,
    options: Omit<ResultListOptions, "site" | "view" | "onChange">,
  ): ResultList {
    const page = new URL(location.href);
    const view: View = {
      id: `${performance.timeOrigin} ${performance.now()}`,
      url: page.href,
      site: site.blocklistName ?? site.name.toLowerCase(),
      category: layout?.category ?? getCategory(site, page),
      hasCards: site.optIn,
      offset: getUrlOffset(site, page),
      isReturn: !this.list && isReturnNavigation(),
    };
    this.list = new ResultList({ ...options, site, view, onChange: () => this.publishChange() });
    return this.list;
  }

  /** Passes the list's state on to learning and to the badge. */
  publishChange(): void {
    const { list } = this;
    if (!list) return;
    const visible = list.getShownRows().filter(({ row }) => !isBlocked(row));
    this.learning.update(list, visible);
    const count = visible.filter(({ report }) => (list.site.optIn ? report.fits : report.rise !== 0)).length;
    const isOffered = !list.isEnabled && visible.length > 0 && this.forYouSetting === "undecided" && !this.isPrivate;
    const badgeState = isOffered ? "offer" : count;
    if (badgeState === this.#badgeState) return;
    this.#badgeState = badgeState;
    // Until a prerendered page is shown, its tab's badge belongs to the page in front.
    waitForActivation()
      .then(() => background.updateBadge(badgeState))
      .catch(() => {});
  }
}

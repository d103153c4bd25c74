import type { Preferences } from "../shared/preferences.js";
import { createTaskQueue } from "../shared/queue.js";
import type { Refusal } from "../shared/refusal.js";
import type { ListPage, ReportedRow } from "../shared/results.js";
import { isListPageOf } from "../sites/site.js";
import { CardTracker } from "./card-tracker.js";
import { PageState } from "./page-state.js";
import { background } from "./remote.js";
import { ResultTracker } from "./result-tracker.js";

/** What the popup shows of a list. */
export interface ListReport {
  site: string;
  /** In the order shown, and then the blocked ones. Empty on an unknown layout. */
  rows: ReportedRow[];
  page: ListPage | undefined;
  query: string | undefined;
  /** Some rows are in the site's order although their ranking differs: by request, or because it came late. */
  withheld: boolean;
  /** Undefined on a site that is re-ordered by default. */
  forYou?: "on" | "off";
}

/** The lists of the page, as the popup, the panel and the background see and control them. */
export class ResultPage {
  readonly #state: PageState;
  readonly #results: ResultTracker;
  readonly #cards: CardTracker;
  readonly #enqueue = createTaskQueue();
  /** The `steeredAt` of the preferences that were last applied. */
  #appliedAt: number;

  constructor(preferences: Preferences) {
    this.#state = new PageState(preferences);
    this.#results = new ResultTracker(this.#state);
    this.#cards = new CardTracker(this.#state);
    this.#appliedAt = preferences.steeredAt;
  }

  get isSearchEngine(): boolean {
    return this.#state.isSearchEngine;
  }

  start(): void {
    const isReorderedByDefault = this.#state.sites.some(({ optIn }) => !optIn);
    // The background opens the profile while the page is still loading.
    const willRank = isReorderedByDefault || this.#state.forYouSetting === "on";
    if (willRank && !document.hidden) background.wake().catch(() => {});
    if (isReorderedByDefault) this.#results.start();
    if (!this.isSearchEngine) this.#cards.start();
  }

  /** Waits for rows that may still move. Returns undefined if the page has no list and is not expected to have one. */
  async getReport(): Promise<ListReport | undefined> {
    if (!this.#state.isResultPage && document.readyState !== "loading") await this.#cards.scanIfDirty();
    const { list, sites, isPrivate } = this.#state;
    await list?.waitUntilSettled();
    const rows = list?.getShownRows().map(({ report }) => report) ?? [];
    const pageSites = sites.filter((site) => isListPageOf(site, new URL(location.href)));
    const site = rows.length > 0 ? list?.site : pageSites.some(({ optIn }) => optIn) ? undefined : pageSites[0];
    if (!site || (site.optIn && isPrivate)) return undefined;
    const forYou = site.optIn ? (list?.isEnabled ? "on" : "off") : undefined;
    return { site: site.name, rows, page: list?.view, query: list?.query, withheld: !!list?.isWithheld, forYou };
  }

  getListRefusal(): Refusal | undefined {
    const { list, learning } = this.#state;
    return list && learning.getRefusal(list);
  }

  /** Returns the result whose panel is open. */
  getSelectedResult(): { row: ReportedRow; page: ListPage } | undefined {
    const { list } = this.#state;
    const row = list?.getShownRows().find(({ row }) => row === list.buttons.selectedRow)?.report;
    return list && row && { row, page: list.view };
  }

  closePanel(): void {
    this.#state.list?.buttons.closePanel();
  }

  async showOriginal(showsOriginal: boolean): Promise<void> {
    this.#results.showsOriginal = showsOriginal;
    await this.#state.list?.showOriginal(showsOriginal);
  }

  async rerank(): Promise<void> {
    await this.#state.list?.rerank();
  }

  /** Applies changes to the rules, to the site data and to "For you". */
  applyPreferences(preferences: Preferences): Promise<void> {
    return this.#enqueue(async () => {
      if (preferences.steeredAt === this.#appliedAt) return;
      if (!this.#state.setPreferences(preferences)) {
        await this.#state.list?.applyRuleChanges();
      } else if (this.#state.isResultPage) {
        this.#state.list?.restore();
        this.#results.scan();
      } else {
        await this.#cards.restart();
        this.#results.scan();
      }
      this.#appliedAt = preferences.steeredAt;
    });
  }
}

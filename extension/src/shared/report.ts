import type { LearnEvent, VisitEvent } from "penchant/slim";
import type { PageFeatures } from "../privacy/page-features.js";

/** A visit with the features that the publication rule needs. `page` is never stored. */
export type PageVisit = VisitEvent & { page: PageFeatures };

export const isPageVisit = (event: LearnEvent): event is PageVisit => event.type === "visit" && "page" in event;

/** An event in a tab, with what the background needs to tell when the user acted. */
export interface Report {
  event: LearnEvent | PageVisit;
  /** The tab's current URL. */
  url: string;
  /** When the tab created the report. A background that was stopped receives it later. */
  madeAt: number;
  /** When the tab first showed this page or this search, which can be long before `event.time`. */
  openedAt: number;
  /** The page was loaded by Back, Forward or a restored session, so its first opening time is unknown. */
  isReturn: boolean;
  /** The tab has reported this page or this search before. */
  isRepeat: boolean;
}

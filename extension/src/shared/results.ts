// The types that describe a list of results in messages between the content script, the background and the popup.
import type { Explained, Item, Reason } from "penchant/slim";
import type { Listing, Source } from "../blocklists/matcher.js";

/** The page that a result is listed on. */
export interface ListPage extends Source {
  url: string;
  /** The results are the cards of a site that is changed only while "For you" is on. */
  hasCards?: boolean;
}

/** A channel, an author or a community that a result comes from. A path rule for `url` applies to the result. */
export interface Author {
  name: string;
  url: string;
}

/** An item as a reader returns it. The profile ignores `authors`. */
export type ResultItem = Item & { authors?: Author[] };

/** One list on one page load. */
export interface View extends ListPage {
  id: string;
  /** The number of results on the preceding pages. Undefined if the site's URLs have no offset. */
  offset: number | undefined;
  /** The page was loaded by Back, Forward or a reload. */
  isReturn: boolean;
}

/** The ranking's output for one result. `blocked` is set by a rule or by a block list. */
export type RowRanking = Omit<Explained, "item" | "from"> & { listing?: Listing };

/** A result as the popup and the panel show it. Positions count only the rows that are not blocked. */
export interface ReportedRow extends Partial<RowRanking> {
  item: ResultItem;
  from: number;
  /** The number of positions that it moved up. */
  rise: number;
}

/** Returns the reasons for a mark: those about the item's content, which excludes its site. */
export function getFitReasons(reasons: Reason[]): Reason[] {
  return reasons.filter(({ kind, effect }) => kind !== "site" && effect > 0);
}

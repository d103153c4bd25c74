import type { Item, RankOptions } from "penchant/slim";
import type { Source } from "../blocklists/matcher.js";
import type { Sender } from "../shared/messages.js";
import { getFitReasons, type ListPage, type ResultItem, type RowRanking } from "../shared/results.js";
import { applyAuthorUrls } from "./author-rules.js";
import { findListings } from "./blocklists.js";
import { createForYouCalls } from "./for-you.js";
import { showBadge } from "./icon.js";
import { getContext, getProfile } from "./profile.js";

const MAX_FITTING_LINKS = 8;

/** Returns the profile's ranking of `items`, in which the rows that a block list matches are blocked. */
async function rankItems(
  items: ResultItem[],
  source: Source,
  options: RankOptions,
): Promise<(RowRanking & { from: number })[]> {
  const profile = await getProfile();
  const ruledItems = applyAuthorUrls(items, profile);
  const rules = profile.decisions(ruledItems).map(({ rule }) => rule);
  const listings = profile.settings.personalise ? await findListings(items, rules, source) : [];
  const blocked = [...listings.keys()].filter((index) => listings[index]);
  return profile
    .explain(ruledItems, { ...options, blocked })
    .map(({ item: _, ...row }) => ({ ...row, listing: listings[row.from] }));
}

/** Returns the best of a page's links that fit the person's interests and that they have not opened, each with a reason. */
export async function getFittingLinks(links: ResultItem[]) {
  const { policy } = await getContext();
  const items = links.filter(({ url }) => policy.isContentLink(url ?? ""));
  const ranking = await rankItems(items, { site: "", category: "" }, { ordered: false });
  return ranking
    .filter(({ fits, blocked, reasons }) => fits && !blocked && !reasons.some(({ kind }) => kind === "opened"))
    .flatMap(({ from, reasons }) =>
      getFitReasons(reasons)
        .slice(0, 1)
        .map((reason) => ({ item: items[from] as Item, reason })),
    )
    .slice(0, MAX_FITTING_LINKS);
}

/** The calls that a content script may make about the results on its page. */
export function resultCalls(sender: Sender) {
  return {
    ...createForYouCalls(sender),

    async rank(items: ResultItem[], page: ListPage, query: string | undefined) {
      const { profile, preferences, isLearning } = await getContext();
      const { personalise } = profile.settings;
      // Cards come from several lists, so their positions are no ranking unless they answer a query.
      const options = page.hasCards
        ? { query, ordered: query !== undefined }
        : { query, interleave: preferences.trial && isLearning };
      return {
        ranking: await rankItems(items, page, options),
        isOn: personalise,
        hasButtons: preferences.pageControls && personalise,
      };
    },

    /** Returns the items' indices in the order that the rules alone give them. */
    applyRules: async (items: ResultItem[], source: Source) =>
      (await rankItems(items, source, { strength: 0 })).map(({ from }) => from),

    /** `state` is the number of results that were moved or marked, or "offer" if "For you" is available. */
    async updateBadge(state: number | "offer") {
      await showBadge(sender.tab?.id, (await getContext()).isLearning ? state : 0);
    },
  };
}

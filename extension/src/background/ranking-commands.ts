import type { Rule, RuleTarget } from "penchant/slim";
import { getSiteName } from "../shared/url.js";
import { blocklistCommands } from "./blocklists.js";
import { forYouCommands } from "./for-you.js";
import { notifyOpenTabs } from "./open-tabs.js";
import { getProfile } from "./profile.js";
import { resultActionCommands } from "./result-actions.js";
import { getFittingLinks } from "./result-calls.js";

const MAX_COUNTED_EVENTS = 10_000;

const RULE_HINTS: Record<Rule["kind"], string> = {
  site: "That is not a site. Write it like example.com.",
  path: "That is not a path. Write it like example.com/docs.",
  word: "That is not a word. Write a word or a short phrase.",
  topic: "Penchant does not know that topic.",
};

let lastRemoval: { id: string; undo(): Promise<unknown> } | undefined;

/** Replaces the library's "invalid-option" error from `change` with `message`. */
async function withErrorMessage<T>(message: string, change: Promise<T>): Promise<T> {
  return change.catch((error) => Promise.reject(error?.code === "invalid-option" ? new Error(message) : error));
}

/** The commands that read and change likes, rules, block lists and interests. */
export const rankingCommands = {
  ...blocklistCommands,
  ...resultActionCommands,
  ...forYouCommands,
  getFittingLinks,

  /** Resolves to the sites of the latest visits, without those in `except`, by descending visit count. */
  async getVisitedSites(except: string[]) {
    const profile = await getProfile();
    const entries = await profile.history({ limit: MAX_COUNTED_EVENTS });
    const visitedRows = entries.flatMap(({ type, rows }) => (type === "visit" ? rows : []));
    const isExcluded = profile.onSites(
      except,
      visitedRows.map(({ url }) => url ?? ""),
    );
    return [...Map.groupBy(visitedRows, ({ url }, index) => !isExcluded[index] && getSiteName(url))]
      .flatMap(([site, rows]) => (site ? { site, pages: rows.length } : []))
      .sort((a, b) => b.pages - a.pages);
  },

  /** Resolves to the rule for `site`, or for its nearest parent domain that has one. */
  async getSiteRule(site: string) {
    const [{ rule } = {}] = (await getProfile()).decisions([{ url: `https://${site}/` }]);
    return rule?.kind === "site" ? rule : null;
  },

  summary: async () => (await getProfile()).summary(),
  trial: async () => (await getProfile()).trial(),

  async removeRules(targets: RuleTarget[]) {
    await (await getProfile()).removeRules(targets);
    await notifyOpenTabs();
  },

  async setRules(rules: Rule[]) {
    await withErrorMessage(RULE_HINTS[rules[0]?.kind ?? "site"], (await getProfile()).setRules(rules));
    await notifyOpenTabs();
  },

  addInterest: async (text: string) =>
    withErrorMessage(
      "Name the interest in a word or two, such as sea kayaking.",
      (await getProfile()).addInterest(text),
    ),

  async removeInterest(id: string) {
    try {
      lastRemoval = { id, ...(await (await getProfile()).removeInterest(id)) };
    } catch (error) {
      if (Object(error).code !== "invalid-option") throw error;
      // After a double click the interest is already removed, and the first undo is still valid.
      if (lastRemoval?.id !== id)
        throw new Error("That interest has changed meanwhile. Here is the list as it is now.");
    }
  },

  async undoRemoveInterest() {
    if (!lastRemoval) throw new Error("It is too late to undo that.");
    await lastRemoval.undo();
    lastRemoval = undefined;
  },
};

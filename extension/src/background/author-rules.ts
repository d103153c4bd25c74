// A rule for a channel, an author or a community is a path rule for its page. A result's own URL is rarely under that
// path, so the result is given its author's URL wherever the profile applies rules.
import type { Profile, Rule } from "penchant/slim";
import type { ResultItem } from "../shared/results.js";

/** Returns, for each item, the path rule of each of its authors. */
export function getAuthorRules(items: ResultItem[], profile: Profile): (Rule | undefined)[][] {
  const hasPathRules = profile.rules.some(({ kind }) => kind === "path");
  const urls = [...new Set(hasPathRules ? items.flatMap(({ authors = [] }) => authors.map(({ url }) => url)) : [])];
  const decisions = urls.length > 0 ? profile.decisions(urls.map((url) => ({ url }))) : [];
  const rules = new Map(decisions.map(({ rule }, index) => [urls[index], rule?.kind === "path" ? rule : undefined]));
  return items.map(({ authors = [] }) => authors.map(({ url }) => rules.get(url)));
}

/** Returns `items`, each with the URL of its author if that has a rule. A blocked author takes precedence. */
export function applyAuthorUrls(items: ResultItem[], profile: Profile): ResultItem[] {
  const authorRules = getAuthorRules(items, profile);
  return items.map((item, index) => {
    const rules = authorRules[index] ?? [];
    const decisive = rules.find((rule) => rule?.action === "block") ?? rules.find(Boolean);
    return decisive ? { ...item, url: item.authors?.[rules.indexOf(decisive)]?.url } : item;
  });
}

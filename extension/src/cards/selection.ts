// Chooses the series whose links are the titles of cards.
import { LONG_SLUG } from "./patterns.js";
import { type Link, MIN_LIST_LENGTH, type Series, scoreSeries } from "./series.js";
import type { TreeNode } from "./tree.js";

const MIN_LIST_SCORE = 3.5;
/** A series that scores this much less than the page's best is a banner or a list of categories. */
const MAX_SCORE_GAP = 3;
/** For a series whose URLs have the same pattern as those of an accepted list. */
const MIN_RELATED_SCORE = 2.5;

export interface TitleLink extends Link {
  series: Series;
}

/** Returns a URL's depth with its first directory and, if it ends in a long slug, its depth alone. */
function getUrlPatterns(href: string): string[] {
  const [path = ""] = href.replace(/^(https?:)?\/\/[^/]*/, "").split("?");
  const segments = path.split("/").filter(Boolean);
  const directory = `${segments.length > 1 ? segments[0]?.replace(/\d+/g, "0") : ""}/${segments.length}`;
  return LONG_SLUG.test(path) ? [directory, `slug ${segments.length}`] : [directory];
}

function findAncestor<T>(node: TreeNode, values: Map<TreeNode, T>): T | undefined {
  for (let ancestor: TreeNode | undefined = node; ancestor; ancestor = ancestor.parent) {
    const value = values.get(ancestor);
    if (value) return value;
  }
  return undefined;
}

/** Accepts series in descending order of score. Each card keeps the link of the best series that occurs in it. */
class Selection {
  readonly links: TitleLink[] = [];
  readonly #urlPatterns = new Set<string>();
  readonly #linkByCard = new Map<TreeNode, Link>();
  /** The accepted links by each of their ancestors. */
  readonly #linkByAncestor = new Map<TreeNode, Link>();

  hasKnownUrls(links: Link[]): boolean {
    const isKnown = ({ href }: Link) => getUrlPatterns(href).some((pattern) => this.#urlPatterns.has(pattern));
    return links.filter(isKnown).length * 2 > links.length;
  }

  add(series: Series): void {
    // Further headlines in a card, such as those under a lead story, are cards of their own.
    const mayShareCard = series.hasHeadlines && this.hasKnownUrls(series.links);
    const isList = series.links.length >= MIN_LIST_LENGTH;
    const accepted = series.links.flatMap((link, index) => {
      const card = series.cards[index] as TreeNode;
      const rival = findAncestor(link.node, this.#linkByCard) ?? (isList ? this.#linkByAncestor.get(card) : undefined);
      return !rival || (mayShareCard && !hasSameTarget(rival, link)) ? { link, card } : [];
    });
    if (accepted.length * 2 < series.links.length) return;
    for (const { link, card } of accepted) {
      this.links.push({ ...link, series });
      for (const pattern of getUrlPatterns(link.href)) this.#urlPatterns.add(pattern);
      this.#linkByCard.set(isList ? card : link.node, link);
      for (let node: TreeNode | undefined = link.node; node && !this.#linkByAncestor.has(node); node = node.parent) {
        this.#linkByAncestor.set(node, link);
      }
    }
  }
}

/** Links in one card often differ only in a tracking parameter. */
function hasSameTarget(a: Link, b: Link): boolean {
  return a.href.split("?")[0] === b.href.split("?")[0];
}

/** Returns the title links among `groups`, each of which holds the links of one series. Yields after each series. */
export function* selectTitleLinks(groups: Link[][]): Generator<void, TitleLink[]> {
  const selection = new Selection();
  const scored: Series[] = [];
  for (const links of groups.filter(({ length }) => length >= MIN_LIST_LENGTH)) {
    const series = scoreSeries(links);
    if (series) scored.push(series);
    yield;
  }
  scored.sort((a, b) => b.score - a.score);
  const minScore = Math.max(MIN_LIST_SCORE, (scored[0]?.score ?? 0) - MAX_SCORE_GAP);
  for (const series of scored) {
    const isRelated = () =>
      series.score >= MIN_RELATED_SCORE && series.hasHeadlines && selection.hasKnownUrls(series.links);
    if (series.score >= minScore || isRelated()) selection.add(series);
  }
  if (selection.links.length === 0) return [];

  // Lead stories have templates of their own.
  for (const links of groups.filter(({ length }) => length < MIN_LIST_LENGTH)) {
    const series = selection.hasKnownUrls(links) ? scoreSeries(links) : undefined;
    if (series?.hasHeadlines && series.score >= MIN_LIST_SCORE) selection.add(series);
    yield;
  }
  return selection.links;
}

// Derives a layout from one element that the person clicked.
import { HEADING, TITLE_ELEMENT } from "../cards/patterns.js";
import { readLinkTitle } from "../cards/text.js";
import { getComposedParent } from "../cards/tree.js";
import type { Layout } from "./site.js";

const MAX_CLASSES = 2;
/** The share of a list's cards that must have a class for it to be part of the selector. */
const MIN_CLASS_SHARE = 0.9;
const AUTHOR = 'a:is([rel~=author], [href*="/author/"], [href*="/user/"], [href^="/@"])';
const AD_LABELS = ["Ad", "Advertisement", "Promoted", "Sponsored"];

/** Omits the classes that identify one element or one build, which have digits, and those that CSS would need to escape. */
function getStableClasses(element: Element): string[] {
  return [...element.classList].filter((name) => /^[a-z][a-z_-]*$/i.test(name));
}

function describeElement(element: Element, classes: string[]): string {
  return [CSS.escape(element.localName), ...classes.slice(0, MAX_CLASSES)].join(".");
}

/** Returns a selector relative to `ancestor`, such as "> h3 > a", whose first match is `element`. */
function describePath(ancestor: Element, element: Element): string {
  if (element === ancestor || !element.parentElement) return "";
  const path = `${describePath(ancestor, element.parentElement)} > ${CSS.escape(element.localName)}`.trim();
  const firstMatch = ancestor.querySelector(`:scope ${path}`);
  if (firstMatch === element || firstMatch?.parentElement !== element.parentElement) return path;
  const sameTag = [...element.parentElement.children].filter(({ localName }) => localName === element.localName);
  return `${path}:nth-of-type(${sameTag.indexOf(element) + 1})`;
}

/** Returns the link that titles the card around `target`: the clicked one, or the most title-like one nearby. */
function findTitleLink(target: Element): Element | undefined {
  const clicked = target.closest("a[href]");
  if (clicked && readLinkTitle(clicked)) return clicked;
  const getScore = (link: Element) =>
    readLinkTitle(link).length * (link.closest(HEADING) || link.querySelector(HEADING) ? 10 : 1);
  for (let scope: Element | undefined = target; scope && scope !== document.body; scope = getComposedParent(scope)) {
    const links = [...scope.querySelectorAll("a[href]")].filter(
      (link) => !clicked || link.getAttribute("href") === clicked.getAttribute("href"),
    );
    const [best] = links.filter(getScore).sort((a, b) => getScore(b) - getScore(a));
    if (best) return best;
  }
  return clicked ?? undefined;
}

/** Returns `card` and those of its siblings that have a link to another page at `linkPath`. */
function findSimilarCards(card: Element, linkPath: string): Element[] {
  const getHref = (element: Element) =>
    (linkPath ? element.querySelector(`:scope ${linkPath}`) : element)?.getAttribute("href");
  const siblings = [...(card.parentNode?.children ?? [])].filter(({ localName }) => localName === card.localName);
  return siblings.filter((sibling) => sibling === card || (getHref(sibling) && getHref(sibling) !== getHref(card)));
}

function createLayout(card: Element, link: Element, cards: Element[]): Layout {
  const isShared = (name: string) =>
    cards.filter(({ classList }) => classList.contains(name)).length >= MIN_CLASS_SHARE * cards.length;
  const parent = card.parentElement;
  const parentSelector = parent ? `${describeElement(parent, getStableClasses(parent).slice(0, 1))} > ` : "";
  const linkPath = describePath(card, link);
  const cardSelector = describeElement(card, getStableClasses(card).filter(isShared));
  const titleScope = readLinkTitle(link) ? link : card;
  const title = titleScope.querySelector(HEADING) ?? titleScope.querySelector(TITLE_ELEMENT);
  return {
    result: `${parentSelector}${cardSelector}${linkPath ? `:has(${linkPath})` : "[href]"}`,
    link: linkPath ? `:scope ${linkPath}` : "a",
    title: title ? `:scope ${describePath(card, title)}` : undefined,
    text: "p",
    author: AUTHOR,
    tail: card.localName === "dt" ? "dd" : undefined,
    adLabels: AD_LABELS,
  };
}

/** Returns a layout for the list that contains `target`, or undefined if no ancestor of it repeats. */
export function inferLayout(target: Element): Layout | undefined {
  const link = findTitleLink(target);
  if (!link) return undefined;
  // Two similar elements may be parts of one card, so a higher ancestor with more of them is preferred.
  let pair: Layout | undefined;
  for (let card: Element | null = link; card && card !== document.body; card = card.parentElement) {
    const cards = findSimilarCards(card, describePath(card, link));
    if (cards.length > 2) return createLayout(card, link, cards);
    if (cards.length === 2) pair ??= createLayout(card, link, cards);
  }
  return pair;
}

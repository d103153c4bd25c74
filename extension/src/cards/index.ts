// Finds the cards of a page's lists without selectors: it groups the links into series, selects the series that are
// titles, and expands each title to the largest element that contains no other.
import { getDestination } from "../sites/links.js";
import { type Result, readAuthors } from "../sites/reader.js";
import { ADVERTISEMENT_LABEL, AUTHOR_LINK, AUTHOR_URL, EXCLUDED_URL, MAIN } from "./patterns.js";
import { selectTitleLinks, type TitleLink } from "./selection.js";
import { type Link, MIN_LIST_LENGTH } from "./series.js";
import { countWords, readFallbackTitle, readLinkTitle, readTextSegments } from "./text.js";
import { ContentTree, expandToCards, isHeadingTag, shrinkSingleCard, type TreeNode } from "./tree.js";

/** Links after this many are not read. */
const MAX_LINKS = 20_000;
const LINKS_PER_STEP = 50;
const MAX_TEXT_LENGTH = 300;
const MAX_TAIL_LENGTH = 3;
/** On an article, a thread or a manual, the cards hold less than this share of the text. */
const MIN_TEXT_SHARE = 0.25;
/** On a page that declares itself an article. Many list pages do so by mistake. */
const MIN_TEXT_SHARE_ON_ARTICLE = 0.6;
/** This many cards with `STRONG_SCORE` are a list page, however much other text it has. */
const LONG_LIST_LENGTH = 24;
const STRONG_SCORE = 5;
const MIN_UNLABELLED_SHARE = 0.1;

/** The selector rejects the largest excluded regions faster than `ContentTree` does. */
const LINK = "a[href]:not([href^='#'], [href^='javascript:'], [rel~=sponsored], nav *, footer *, aside *)";
const ARTICLE_METADATA = 'meta[property="og:type"][content=article]';
const PROSE = ":is(p, pre):not(nav *, footer *, aside *, dialog *)";

interface Card {
  link: TitleLink;
  element: Element;
  tail: Element[];
}

/** Whether the link is the first part of a heading such as "owner / repository". */
function isOwnerLink({ element, parent }: TreeNode, href: string): boolean {
  return isHeadingTag(parent) && !!element.nextElementSibling?.getAttribute("href")?.startsWith(`${href}/`);
}

/** Links of one series agree in their ancestors' tags, their table column, their classes and their kind of content. */
function getSeriesKey({ element, pathId, className, parent }: TreeNode): string {
  const getFirstClass = (names = "") => names.trim().replace(/\s.*|\d{3,}/gs, "");
  const startsWithImage = /^(img|picture)$/.test(element.firstElementChild?.localName ?? "");
  const column = parent?.tag === "td" ? (parent.element as HTMLTableCellElement).cellIndex : "";
  return `${pathId} ${column} ${startsWithImage} ${getFirstClass(className) || getFirstClass(parent?.className)}`;
}

function* groupLinks(document: Document, roots: ParentNode[]): Generator<void, Link[][]> {
  const tree = new ContentTree(document);
  const groups = new Map<string, Link[]>();
  const elements = roots.flatMap((root) => [...root.querySelectorAll(LINK)]).slice(0, MAX_LINKS);
  for (const [index, element] of elements.entries()) {
    if (index % LINKS_PER_STEP === 0) yield;
    const node = tree.getNode(element);
    if (!node) continue;
    const href = element.getAttribute("href")?.replace(/#[^/!].*|#$/, "") ?? "";
    if (isOwnerLink(node, href)) continue;
    const key = getSeriesKey(node);
    const link = { node, href, index };
    if (!groups.get(key)?.push(link)) groups.set(key, [link]);
  }
  return [...groups.values()];
}

/** Assigns each card the siblings that follow it, if all of `cards` are followed by the same sequence of elements. */
function assignTails(cards: Card[]): void {
  const elements = new Set(cards.map(({ element }) => element));
  const gaps = cards.map(({ element }) => {
    const gap: Element[] = [];
    for (let next = element.nextElementSibling; next && !elements.has(next); next = next.nextElementSibling) {
      if (gap.push(next) > MAX_TAIL_LENGTH) break;
    }
    return gap;
  });
  const shortest = gaps.reduce((a, b) => (b.length < a.length ? b : a));
  const length = shortest.findLastIndex((part, index) => gaps.every((gap) => gap[index]?.tagName === part.tagName)) + 1;
  if (length > MAX_TAIL_LENGTH) return;
  for (const [index, card] of cards.entries()) card.tail = gaps[index]?.slice(0, length) ?? [];
}

function delimitCards(links: TitleLink[]): Card[] {
  const linkByCard = new Map<TreeNode, TitleLink>();
  for (const [index, node] of expandToCards(links).entries()) {
    if (!linkByCard.has(node)) linkByCard.set(node, links[index] as TitleLink);
  }
  const delimited = [...Map.groupBy(linkByCard, ([node]) => node.parent).values()].flatMap((siblings) => {
    const seriesCounts = Map.groupBy(siblings, ([, link]) => link.series);
    const cards = siblings.map(([node, link]): Card => {
      const isSingle = seriesCounts.get(link.series)?.length === 1 && node.tag !== "li";
      return { link, element: (isSingle ? shrinkSingleCard(link.node, node) : node).element, tail: [] };
    });
    if (cards.length >= MIN_LIST_LENGTH) assignTails(cards);
    return cards;
  });
  return delimited.sort((a, b) => a.link.index - b.link.index);
}

function findAuthorLinks({ element, link }: Card): Element[] {
  const isAuthorLink = (anchor: Element) =>
    AUTHOR_URL.test(anchor.getAttribute("href") ?? "") || anchor.matches(AUTHOR_LINK);
  return [...element.querySelectorAll("a[href]")].filter(
    (anchor) => anchor !== link.node.element && isAuthorLink(anchor),
  );
}

/** A card, with the text segments from which its `text` is chosen. Undefined if it has no title or no valid URL. */
function readCard(card: Card, page: URL, base: URL) {
  const { link, element, tail } = card;
  const anchor = link.node.element;
  const url = getDestination(link.href, base)?.href;
  if (!url || url === page.href || EXCLUDED_URL.test(url)) return undefined;
  const title = (link.series.hasOwnTitles && readLinkTitle(anchor)) || readFallbackTitle(anchor, element);
  const segments = [element, ...tail].flatMap(readTextSegments).filter((segment) => !title.includes(segment));
  if (!title) return undefined;
  const hasAdLabel = segments.some((segment) => ADVERTISEMENT_LABEL.test(segment));
  const authors = readAuthors(findAuthorLinks(card), base);
  const result: Result = { element, tail, link: anchor, url, item: { url, title, authors } };
  return { result, segments: new Set(segments), score: link.series.score, hasAdLabel };
}

type CardContent = NonNullable<ReturnType<typeof readCard>>;

/** Sets each item's text, without dates, counts and the labels that most cards repeat, such as "Add to cart". */
function assignTexts(cards: CardContent[]): void {
  const cardCounts = new Map<string, number>();
  for (const { segments } of cards) {
    for (const segment of segments) cardCounts.set(segment, (cardCounts.get(segment) ?? 0) + 1);
  }
  const isInformative = (segment: string) =>
    (cardCounts.get(segment) ?? 0) * 2 <= cards.length && (!/\d/.test(segment) || countWords(segment) > 4);
  for (const { result, segments } of cards) {
    result.item.text = [...segments].filter(isInformative).join(" ").slice(0, MAX_TEXT_LENGTH);
  }
}

/** Whether the cards are the page's main content. Those under an article or beside a thread are not. */
function isListPage(document: Document, cards: CardContent[]): boolean {
  if (cards.length < MIN_LIST_LENGTH) return false;
  const strongCards = cards.filter(({ score }) => score >= STRONG_SCORE);
  if (strongCards.length >= LONG_LIST_LENGTH) return true;

  // Shops append long descriptions to a list, so the text after the strong cards does not count.
  const end = strongCards.length >= MIN_LIST_LENGTH ? strongCards.at(-1)?.result.element : undefined;
  const parts = new Set(cards.flatMap(({ result }) => [result.element, ...result.tail]));
  const isInCard = (element: Element | null): boolean =>
    !!element && (parts.has(element) || isInCard(element.parentElement));
  let proseLength = 0;
  for (const block of (document.querySelector(MAIN) ?? document).querySelectorAll(PROSE)) {
    if (isInCard(block)) continue;
    if (end && end.compareDocumentPosition(block) === Node.DOCUMENT_POSITION_FOLLOWING) break;
    proseLength += block.textContent.trim().length;
  }
  const cardLength = cards.flatMap(({ result, segments }) => [result.item.title, ...segments]).join("").length;
  const isArticle = document.querySelector(ARTICLE_METADATA) !== null;
  return cardLength >= (isArticle ? MIN_TEXT_SHARE_ON_ARTICLE : MIN_TEXT_SHARE) * (cardLength + proseLength);
}

/**
 * Returns the cards of the lists under `roots`, which are `document` and its shadow roots. `page` is the document's URL.
 * It yields often, so that the caller can spread the work over several tasks.
 */
export function* findCards(document: Document, roots: ParentNode[], page: URL): Generator<void, Result[]> {
  const links = yield* selectTitleLinks(yield* groupLinks(document, roots));
  const base = URL.parse(document.querySelector("base[href]")?.getAttribute("href") ?? "", page) ?? page;
  const candidates: CardContent[] = [];
  for (const card of delimitCards(links)) {
    const content = readCard(card, page, base);
    if (content) candidates.push(content);
    yield;
  }
  // Some shops put an invisible label into every card, so that the real ones cannot be filtered out.
  const unlabelled = candidates.filter(({ hasAdLabel }) => !hasAdLabel);
  const cards = unlabelled.length < candidates.length * MIN_UNLABELLED_SHARE ? candidates : unlabelled;
  if (!isListPage(document, cards)) return [];
  assignTexts(cards);
  return cards.map(({ result }) => result);
}

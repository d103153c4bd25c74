// A series is a set of links that one template produced: the titles of a list, or its authors, or its dates.
// Each series is scored on a sample, by how much its links resemble the titles of cards.
import {
  AUTHOR_URL,
  HEADING,
  IMAGE,
  INDEX_URL,
  INLINE_TAGS,
  ITEM_URL,
  LONG_SLUG,
  TITLE_CLASS,
  TITLE_ELEMENT,
} from "./patterns.js";
import { countWords, readFallbackTitle, readLinkTitle } from "./text.js";
import { expandToCards, isCardSized, isHeadingTag, shrinkSingleCard, type TreeNode } from "./tree.js";

export interface Link {
  node: TreeNode;
  /** The `href` attribute without its fragment. */
  href: string;
  /** The position among the page's links. */
  index: number;
}

export interface Series {
  links: Link[];
  /** The card of each link, if the page had no other series. */
  cards: TreeNode[];
  score: number;
  /** False if the links have no text or repeat one text, so that titles come from `readFallbackTitle`. */
  hasOwnTitles: boolean;
  /** Most titles are headings or have `HEADLINE_WORDS` words. */
  hasHeadlines: boolean;
}

/** The fewest links that establish a list. A smaller series is accepted only if it resembles a list. */
export const MIN_LIST_LENGTH = 3;
const SAMPLE_SIZE = 4;
/** Sampling stops when the mean score so far falls below this. */
const MIN_RUNNING_SCORE = 1.5;
/** A series that repeats its targets more often consists of controls. */
const MAX_LINKS_PER_TARGET = 3;
const HEADLINE_WORDS = 5;
const SHORT_TITLE_WORDS = 3;
const LONG_SERIES_LENGTH = 10;
/** A link that follows this many words in its block is part of a sentence. */
const SENTENCE_WORDS = 3;

/** What each feature adds to a link's score. A series has the mean score of its sample. */
const WEIGHTS = {
  heading: 2,
  titleClass: 1.5,
  headline: 2,
  shortTitle: 1,
  image: 1,
  /** The link wraps the image, or a second link has the same target. */
  linkedImage: 1,
  /** The card has a date, a price or a count beside the title. */
  metadata: 1,
  itemUrl: 1,
  longSeries: 0.5,
  indexUrl: -3,
  fallbackTitle: -1.5,
  inSentence: -4,
  /** The link has neither a title's markup nor its length, and is in a table row or a long text, such as a post. */
  incidental: -3,
};

function isHeading({ element, parent }: TreeNode): boolean {
  return isHeadingTag(parent) || isHeadingTag(parent?.parent) || element.querySelector(HEADING) !== null;
}

function hasTitleClass({ element, className, parent }: TreeNode): boolean {
  return TITLE_CLASS.test(`${className} ${parent?.className}`) || element.querySelector(TITLE_ELEMENT) !== null;
}

function isInSentence(link: TreeNode): boolean {
  for (
    let node: TreeNode | undefined = link;
    node && (node === link || INLINE_TAGS.has(node.tag));
    node = node.parent
  ) {
    const previous = node.element.previousSibling;
    if (previous?.nodeType === Node.TEXT_NODE && countWords((previous as Text).data) >= SENTENCE_WORDS) return true;
  }
  return false;
}

function hasLinkedImage({ node, href }: Link, card: Element): boolean {
  const path = href.split("?")[0] ?? "";
  const isSameTarget = (other: Element) => other !== node.element && other.getAttribute("href")?.startsWith(path);
  return node.element.querySelector(IMAGE) !== null || [...card.getElementsByTagName("a")].some(isSameTarget);
}

function isIndexLink({ href }: Link): boolean {
  return (INDEX_URL.test(href) || AUTHOR_URL.test(href)) && !LONG_SLUG.test(href.split("?")[0] ?? "");
}

function scoreLink(link: Link, card: TreeNode, title: string, hasOwnTitle: boolean) {
  const wordCount = countWords(title);
  // Without a title link, a long text is a post or a section, and its link is a control.
  if (wordCount === 0 || (!hasOwnTitle && !isCardSized(card.element))) return { score: 0, isHeadline: false };
  const isMarkedHeading = hasOwnTitle ? isHeading(link.node) : card.element.querySelector(HEADING) !== null;
  const markup = isMarkedHeading ? WEIGHTS.heading : hasTitleClass(link.node) ? WEIGHTS.titleClass : 0;
  const isLong = wordCount >= HEADLINE_WORDS;
  let score = markup + (isLong ? WEIGHTS.headline : wordCount >= SHORT_TITLE_WORDS ? WEIGHTS.shortTitle : 0);

  if (card.element.querySelector(IMAGE)) {
    score += WEIGHTS.image + (hasLinkedImage(link, card.element) ? WEIGHTS.linkedImage : 0);
  }
  const countDigits = (text: string) => text.replace(/\D+/g, "").length;
  if (countDigits(card.element.textContent) > countDigits(title)) score += WEIGHTS.metadata;
  if (isIndexLink(link)) score += WEIGHTS.indexUrl;
  else if (ITEM_URL.test(link.href)) score += WEIGHTS.itemUrl;
  if (!hasOwnTitle) score += WEIGHTS.fallbackTitle;
  if (!isMarkedHeading && isInSentence(link.node)) score += WEIGHTS.inSentence;
  if (!markup && !isLong && (/^t[rd]$/.test(card.tag) || !isCardSized(card.element))) score += WEIGHTS.incidental;
  return { score, isHeadline: isLong || isMarkedHeading };
}

/** Returns up to `SAMPLE_SIZE` evenly spaced indices below `length`. */
function sampleIndices(length: number): number[] {
  const size = Math.min(SAMPLE_SIZE, length);
  return Array.from({ length: size }, (_, index) => Math.floor(((index + 0.5) * length) / size));
}

/** One template puts all its cards at one depth. A link that is alone in its section would otherwise claim all of it. */
function findSeriesCards(links: Link[], targetCount: number): TreeNode[] {
  const cards = expandToCards(links);
  const medianDepth = cards.map(({ depth }) => depth).sort((a, b) => a - b)[cards.length >> 1] ?? 0;
  return links.map(({ node }, index) => {
    const limit = cards[index] as TreeNode;
    if (targetCount < MIN_LIST_LENGTH) return shrinkSingleCard(node, limit);
    let card = node;
    while (card !== limit && card.depth > medianDepth && card.parent) card = card.parent;
    return card;
  });
}

/** Returns undefined as soon as it is clear that `links` are not titles. */
export function scoreSeries(links: Link[]): Series | undefined {
  const targetCount = new Set(links.map(({ href }) => href)).size;
  const sampled = sampleIndices(links.length);
  const sample = sampled.map((index) => links[index] as Link);
  const hasMarkup = () => sample.every(({ node }) => isHeading(node) || hasTitleClass(node));
  if (targetCount * MAX_LINKS_PER_TARGET < links.length || (sample.every(isIndexLink) && !hasMarkup()))
    return undefined;

  const ownTitles = sample.map(({ node }) => readLinkTitle(node.element));
  const areDistinct = (texts: string[]) => new Set(texts.filter(Boolean)).size >= Math.min(2, texts.length);
  // Prices, dates and counts differ only in their digits. So may titles, such as "Episode 12", which have markup.
  const hasOwnTitles =
    areDistinct(ownTitles.map((title) => title.replace(/[\d\s.,:]+/g, ""))) || (areDistinct(ownTitles) && hasMarkup());
  const cards = findSeriesCards(links, targetCount);
  const titles: string[] = [];
  let scoreSum = 0;
  let headlineCount = 0;
  for (const [position, link] of sample.entries()) {
    const card = cards[sampled[position] as number] as TreeNode;
    const title = hasOwnTitles ? (ownTitles[position] as string) : readFallbackTitle(link.node.element, card.element);
    const { score, isHeadline } = scoreLink(link, card, title, hasOwnTitles);
    scoreSum += score;
    if (position > 0 && scoreSum < (position + 1) * MIN_RUNNING_SCORE) return undefined;
    if (isHeadline) headlineCount++;
    titles.push(title);
  }
  if (sample.length >= MIN_LIST_LENGTH && !areDistinct(titles)) return undefined;
  const score = scoreSum / sample.length + (targetCount >= LONG_SERIES_LENGTH ? WEIGHTS.longSeries : 0);
  return { links, cards, score, hasOwnTitles, hasHeadlines: hasOwnTitles && headlineCount * 2 > sample.length };
}

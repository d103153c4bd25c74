// Measures how much of a page is its own text, and how much presents other pages of the site.
import type { Block } from "../markup.js";
import type { LinkResolver } from "./links.js";
import { getDescriptions, getTitles, type Page } from "./page.js";
import { findRepeatedValues } from "./repetition.js";

/** Lengths are in UTF-8 bytes, which are comparable across scripts. A shorter block is a label, a date or a byline. */
export const MIN_PROSE_BYTES = 50;
const MIN_SENTENCE_BYTES = 15;
const SENTENCE_END = /[\p{L}\d)][.!?。]$|\p{L} \p{L}+:$/u;
/** As in "A | B". */
const LINK_SEPARATOR_BYTES = 3;
/** The longest text after a link that can be a summary of the linked page. */
const MAX_SUMMARY_BYTES = 500;
/** The number of characters of a block that must occur in a linked page for the block to be an excerpt of it. */
const EXCERPT_PROBE_LENGTH = 40;
/** A block on more than this share of all pages belongs to the site's template. */
const TEMPLATE_PAGE_SHARE = 0.6;

/** A teaser is a link that presents a page, as opposed to a link in a sentence, or to a tag or a parent. */
export interface Composition {
  /** The main content without the site's template. */
  blocks: Block[];
  /** The prose and code that belong to the page. */
  ownBlocks: Block[];
  /** Bytes of links to other pages, outside prose. */
  linkBytes: number;
  /** Bytes that follow a teaser and are copied from its target. */
  excerptBytes: number;
  /** Bytes of other short prose that follows a teaser. */
  summaryBytes: number;
  teaserTargets: Set<Page>;
  hasHeadingTeaser: boolean;
}

export const sumBytes = (texts: { text: string }[]) =>
  texts.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
export const isHeading = ({ kind }: Block) => kind === "title" || kind === "heading";
export const normalizeText = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Whether `text` has a sentence, or `MIN_PROSE_BYTES`, besides `links` and the separators between them. */
function containsProse(text: string, links: { text: string }[]): boolean {
  const bytes = Buffer.byteLength(text) - sumBytes(links) - LINK_SEPARATOR_BYTES * links.length;
  return bytes >= MIN_PROSE_BYTES || (bytes >= MIN_SENTENCE_BYTES && SENTENCE_END.test(text.slice(-30)));
}

export function measureCompositions(pages: Page[], resolver: LinkResolver): Map<Page, Composition> {
  const getKey = ({ selector, kind, text }: Block) => (text.length > 300 ? text : `${selector} ${kind} ${text}`);
  const isTemplate = findRepeatedValues(
    pages,
    (page) => page.blocks.map(getKey),
    Math.max(2, TEMPLATE_PAGE_SHARE * pages.length),
  );
  const contents = new Map(pages.map((page) => [page, page.blocks.filter((block) => !isTemplate(getKey(block)))]));

  const getOutgoingLinks = (page: Page, { links, kind }: Block) =>
    links.flatMap(({ href, text }) => {
      const target = kind === "code" ? undefined : resolver.resolve(page, href);
      return target && target !== page ? { target, text } : [];
    });

  // An article and its tag page link to each other, but the tag page's link is longer, or is a heading.
  const prominences = new Map<Page, Map<Page, number>>();
  for (const [page, blocks] of contents) {
    const prominence = prominences.getOrInsert(page, new Map());
    for (const block of blocks.filter(({ links }) => links.length > 0)) {
      for (const { target, text } of getOutgoingLinks(page, block))
        prominence.set(target, Math.max(text.length + (isHeading(block) ? 1000 : 0), prominence.get(target) ?? 0));
    }
  }
  const getProminence = (from: Page, to: Page) => prominences.get(from)?.get(to) ?? 0;

  const [normalizedTexts, normalizedTitles] = [new Map<Page, string>(), new Map<Page, string[]>()];
  function isExcerpt(text: string, source: Page): boolean {
    const sourceText = normalizedTexts.getOrInsertComputed(source, () => {
      const texts = [...getDescriptions(source), ...source.blocks.map((block) => block.text)];
      return normalizeText(texts.join("").slice(0, 20_000));
    });
    return sourceText.includes(normalizeText(text.slice(0, 2 * EXCERPT_PROBE_LENGTH)).slice(0, EXCERPT_PROBE_LENGTH));
  }
  const isTitleOf = (text: string, target: Page) =>
    normalizedTitles
      .getOrInsertComputed(target, () => getTitles(target).map(normalizeText))
      .includes(normalizeText(text));

  function measure(page: Page, blocks: Block[]): Composition {
    const result: Composition = {
      blocks,
      ownBlocks: [],
      linkBytes: 0,
      excerptBytes: 0,
      summaryBytes: 0,
      teaserTargets: new Set(),
      hasHeadingTeaser: false,
    };
    // The target of the latest teaser that has the form of a headline, and the bytes of prose since then.
    let source: Page | undefined;
    let bytesSinceHeadline = 0;
    for (const block of blocks) {
      const links = getOutgoingLinks(page, block);
      const bytes = Buffer.byteLength(block.text);
      // A summary may share its headline's block, or be inside the link.
      const [first] = links;
      const startsWithTitle =
        first && bytes < MAX_SUMMARY_BYTES && block.text.startsWith(first.text) && isTitleOf(first.text, first.target);
      const navigationLinks = [...links, ...block.links.filter(({ href }) => href.startsWith("#"))];
      const isProse = !isHeading(block) && containsProse(block.text, navigationLinks);
      if (first && (!isProse || startsWithTitle)) {
        result.linkBytes += sumBytes(links);
        const teasers = links.filter(({ target }) => getProminence(page, target) > getProminence(target, page));
        for (const { target } of teasers) result.teaserTargets.add(target);
        const isHeadingTeaser = teasers.length > 0 && isHeading(block) && 2 * sumBytes(teasers) > bytes;
        const headline = isHeadingTeaser ? teasers[0] : teasers.find(({ text, target }) => isTitleOf(text, target));
        if (headline) [source, bytesSinceHeadline] = [headline.target, 0];
        result.hasHeadingTeaser ||= isHeadingTeaser;
      }
      if (!isProse) continue;
      bytesSinceHeadline += bytes;
      if (source && isExcerpt(block.text.slice(startsWithTitle ? first.text.length : 0), source))
        result.excerptBytes += bytes;
      else if (source && bytesSinceHeadline <= MAX_SUMMARY_BYTES) result.summaryBytes += bytes;
      else result.ownBlocks.push(block);
    }
    return result;
  }
  return new Map([...contents].map(([page, blocks]) => [page, measure(page, blocks)]));
}

// Finds the blocks that are an article's own text.
import type { Block, Region } from "../markup.js";
import { type Page, readHtml } from "./page.js";

/** The number of pages on which Readability must choose the same container before other pages reuse its selector. */
const AGREEING_PAGE_COUNT = 5;
/** The share of the extracted text that a container must hold. */
const MIN_COVERAGE = 0.85;

const sumLengths = (blocks: Block[]) => blocks.reduce((sum, { text }) => sum + text.length, 0);
const removeWhitespace = (text: string) => text.replace(/\s+/g, "");

/**
 * Uses the `<main>` and `<article>` elements that a page declares, and Mozilla's Readability on other pages. Readability
 * needs a DOM and is slow, so the container that it finds is reused for the other pages of the same template.
 */
export class ContentExtractor {
  readonly #defaultEncoding: string | undefined;
  /** The number of pages on which each selector was Readability's container, or an ancestor of it. */
  readonly #votes = new Map<string, number>();

  constructor(defaultEncoding?: string) {
    this.#defaultEncoding = defaultEncoding;
  }

  async extract(page: Page): Promise<Block[]> {
    const { blocks, regions } = page.html;
    const getBlocks = ({ start, end }: Region) => blocks.slice(start, end);
    const length = sumLengths(page.blocks);
    const article = regions.find(
      (region) => region.selector === "article" && sumLengths(getBlocks(region)) > length / 2,
    );
    if (article || page.main) return article ? getBlocks(article) : page.blocks;

    // Regions are in document order, so the last of several nested ones is the innermost.
    const unique = [...Map.groupBy(regions, ({ selector }) => selector).values()]
      .filter((group) => group.length === 1)
      .flat();
    const known = unique.findLast(({ selector }) => (this.#votes.get(selector) ?? 0) >= AGREEING_PAGE_COUNT);
    if (known || unique.length === 0) return known ? getBlocks(known) : blocks;

    const extracted = removeWhitespace(await this.#runReadability(page));
    const kept = new Set(blocks.filter(({ text }) => text.length > 40 && extracted.includes(removeWhitespace(text))));
    const keptLength = sumLengths([...kept]);
    if (keptLength === 0) return blocks;
    const containers = unique.filter(
      (region) => sumLengths(getBlocks(region).filter((block) => kept.has(block))) >= MIN_COVERAGE * keptLength,
    );
    for (const { selector } of containers) this.#votes.set(selector, (this.#votes.get(selector) ?? 0) + 1);
    const container = containers.at(-1);
    return container ? getBlocks(container) : blocks;
  }

  /** Returns the article's text, or "" if Readability finds none. */
  async #runReadability(page: Page): Promise<string> {
    const [{ Readability }, { parseHTML }] = await Promise.all([import("@mozilla/readability"), import("linkedom")]);
    try {
      const { document } = parseHTML(readHtml(page, this.#defaultEncoding));
      return new Readability(document, { maxElemsToParse: 5000, serializer: () => "" }).parse()?.textContent ?? "";
    } catch {
      // It throws on a page with too many elements or without a body.
      return "";
    }
  }
}

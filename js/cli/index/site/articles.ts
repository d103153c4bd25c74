// Converts the pages that are indexed to items.
import type { Block } from "../markup.js";
import { MAX_TEXT_LENGTH, type SourceItem } from "../types.js";
import type { PageClass } from "./classify.js";
import { normalizeText } from "./composition.js";
import { encodePath, type LinkResolver } from "./links.js";
import {
  getDeclaredDates,
  getDescriptions,
  getMetas,
  getPathDate,
  getRelations,
  getSchemaTexts,
  getTitles,
  isInMain,
  type Page,
} from "./page.js";
import { findRepeatedValues } from "./repetition.js";

/** A description or an image that more pages share is the site's own. */
const MAX_SHARING_PAGES = 2;
/** A block is boilerplate if it is on more than `MAX_SHARING_PAGES` pages and on more than this share of them. */
const BOILERPLATE_PAGE_SHARE = 0.05;
/** A shorter paragraph is skipped in the excerpt, since it is usually a byline or a label. */
const MIN_LEAD_LENGTH = 60;
/** The length of prose that precedes the headings in an item's text. */
const EXCERPT_LENGTH = 200;

export interface Site {
  /** The URL of the site's directory, with a final slash. */
  base: string;
  resolver: LinkResolver;
  /** The indexed pages, each with its main content. */
  articles: Map<Page, Block[]>;
  /** The indexed page that stands for each duplicate. */
  originals: Map<Page, Page>;
  classes: Map<Page, PageClass>;
}

const joinTexts = (blocks: Block[], separator = " ") => blocks.map(({ text }) => text).join(separator);
const getImages = (page: Page) => [...getMetas(page, "og:image", "twitter:image"), ...getSchemaTexts(page, "image")];

/** The description, the first paragraphs, the headings and then the other paragraphs. */
function buildText(blocks: Block[], title: string, description = ""): string {
  const paragraphs = blocks.filter(
    ({ kind, text, links }) => kind === "text" && links.map((link) => link.text).join("").length < 0.8 * text.length,
  );
  const prose = paragraphs.filter(({ text }) => text.length >= MIN_LEAD_LENGTH || /[.!?。]$/.test(text));
  const body = (prose.length > 0 ? prose : paragraphs).slice(0, 30);
  let leadCount = 1;
  while (leadCount < body.length && joinTexts(body.slice(0, leadCount)).length < EXCERPT_LENGTH) leadCount++;
  const headings = blocks.filter(({ kind, text }) => (kind === "title" || kind === "heading") && !title.includes(text));
  const text = joinTexts([...body.slice(0, leadCount), ...headings, ...body.slice(leadCount)]);
  // Generators often derive the description from the first paragraph.
  return `${text.includes(description.slice(0, 40)) ? "" : description} ${text}`.trim().slice(0, MAX_TEXT_LENGTH);
}

/** Declared dates come first, then a `<time>` in the main content or the page's only one, then the path. */
function findDates(page: Page): string[] {
  const { times } = page.html;
  const time =
    times.find(({ isPublished, blockIndex }) => isPublished && isInMain(page, blockIndex)) ??
    times.find(({ blockIndex }) => times.length === 1 || isInMain(page, blockIndex));
  return [...getDeclaredDates(page), time?.value, getPathDate(page)].filter((date) => date !== undefined);
}

/** Declared tags, or else the texts of links to listings that are named after them, such as /tags/rust/. */
function findTags(page: Page, blocks: Block[], { resolver, classes }: Site): string[] {
  const declared = [
    getMetas(page, "article:tag"),
    getSchemaTexts(page, "keywords").flatMap((keywords) => keywords.split(",")),
    getRelations(page, "tag").map(({ text }) => text),
  ].find((tags) => tags.length > 0);
  const isTagLink = ({ href, text }: Block["links"][number]) => {
    const target = resolver.resolve(page, href);
    const [, name] =
      (target &&
        classes.get(target) === "listings" &&
        /(?:tags?|categor\w+|topics?)\/([^/]+?)(?:\/index)?\.html?$/.exec(target.path)) ||
      [];
    return name !== undefined && normalizeText(name) === normalizeText(text);
  };
  const tags = declared ?? blocks.flatMap(({ links }) => links.filter(isTagLink).map(({ text }) => text));
  return [...new Set(tags.map((tag) => tag.trim().replace(/^#/, "")))];
}

export function buildItems(site: Site): SourceItem[] {
  const { articles, resolver, originals, base } = site;
  const pages = [...articles.keys()];
  const indices = new Map(pages.map((page, index) => [page, index]));
  const isSiteTitle = findRepeatedValues(pages, getTitles, Math.max(MAX_SHARING_PAGES, pages.length / 2));
  const isSiteWide = findRepeatedValues(
    pages,
    (page) => [...getDescriptions(page), ...getImages(page)],
    Math.min(MAX_SHARING_PAGES, Math.max(1, pages.length - 1)),
  );
  const isBoilerplate = findRepeatedValues(
    pages,
    (page) => articles.get(page)?.map(({ text }) => text) ?? [],
    Math.max(MAX_SHARING_PAGES, BOILERPLATE_PAGE_SHARE * pages.length),
  );

  return [...articles].map(([page, content]) => {
    const getIndex = ({ href }: { href: string }) => {
      const target = resolver.resolve(page, href);
      return (target && target !== page ? indices.get(originals.get(target) ?? target) : undefined) ?? [];
    };
    const url = base + encodePath(page.path).replace(/(^|\/)index\.html?$/, "$1");
    const titles = getTitles(page);
    const title = titles.find((candidate) => !isSiteTitle(candidate)) ?? titles[0];
    const unrepeated = content.filter(({ text }) => !isBoilerplate(text));
    const blocks = unrepeated.some(({ kind }) => kind === "text") ? unrepeated : content;
    const isHeadingOrTerm = ({ kind }: Block) => kind !== "text" && kind !== "code";
    const image = getImages(page).find((candidate) => !isSiteWide(candidate));
    const bodyLinks = blocks.flatMap(({ links }) => links).filter(({ rel }) => !/\b(next|prev)/.test(rel));
    return {
      location: page.path,
      url,
      title,
      text: buildText(
        blocks,
        title,
        getDescriptions(page).find((candidate) => !isSiteWide(candidate)),
      ),
      lang: page.html.lang,
      tags: findTags(page, page.blocks, site),
      image: image && resolver.resolveAsset(url, image),
      dates: findDates(page),
      content: {
        headings: joinTexts(blocks.filter(isHeadingOrTerm), "\n"),
        body: joinTexts(
          blocks.filter((block) => !isHeadingOrTerm(block)),
          "\n",
        ),
        links: bodyLinks.flatMap(getIndex),
        next: getRelations(page, "next").flatMap(getIndex)[0],
      },
    };
  });
}

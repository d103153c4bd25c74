// Decides from a page's declarations and content whether it is an article.
import { type Composition, isHeading, MIN_PROSE_BYTES, measureCompositions, sumBytes } from "./composition.js";
import type { LinkResolver } from "./links.js";
import { getDeclaredDates, getDescriptions, getMetas, getPathDate, isInMain, type Page } from "./page.js";
import { findRepeatedValues } from "./repetition.js";

/** A page with more bytes of its own is an article, unless it is nearly all links. */
const LONG_ARTICLE_BYTES = 2000;
/** A search page has fewer bytes of its own. */
const MAX_SEARCH_HELP_BYTES = 400;
/** The share of a page's text above which links, excerpts and summaries make it a listing. */
const MIN_LISTED_SHARE = { parentOfTargets: 0.5, short: 0.65, long: 0.85 };
/** A generated index has at least this many teasers, and no more bytes of its own for each than a one-line description. */
const MIN_INDEX_TEASERS = 20;
const MAX_INDEX_ENTRY_BYTES = 100;
const ERROR_PAGE_PATH = /^(?<directory>.*\/|)(?:40[0-4]|410|50[0-3x])(?:\/index)?\.html?$/;

/** The values are also the reasons in the report. */
export type PageClass = "home page" | "listings" | "search pages" | "source code" | "without text";

const hasDirective = (page: Page, name: string, directive: RegExp) =>
  getMetas(page, name).some((content) => content.split(/[\s,]+/).some((word) => directive.test(word)));

export const hasOptedIn = (page: Page) => hasDirective(page, "penchant", /^include$/i);

/** Servers look for error pages at the top of a site or of a language. Elsewhere 404 may be the number of a post. */
function isErrorPage(page: Page): boolean {
  const directory = ERROR_PAGE_PATH.exec(page.path)?.groups?.directory.toLowerCase();
  if (directory === undefined) return false;
  const isAtTop = ["", `${page.html.lang?.toLowerCase().split("-")[0]}/`].includes(directory);
  const saysNotFound = /^\W*(404\W*)?(page )?not found/i.test(page.html.title);
  return isAtTop ? saysNotFound || !page.schemaItem : saysNotFound && !isDeclaredItem(page);
}

/** Returns why `page` is never indexed, judged from the page alone. */
export function getDeclaredOmissionReason(page: Page): string | undefined {
  if (hasDirective(page, "penchant", /^(exclude|noindex)$/i)) return "opted out";
  if (hasDirective(page, "robots", /^(noindex|none)$/i)) return "marked noindex";
  if (getMetas(page, "refresh").some((target) => /url\s*=/i.test(target))) return "redirects";
  return isErrorPage(page) ? "error pages" : undefined;
}

/** Whether the page's metadata or path describes one article or product. */
function isDeclaredItem(page: Page): boolean {
  const isProduct = getMetas(page, "og:type").includes("product");
  return (
    isProduct || page.schemaItem !== undefined || getDeclaredDates(page).length > 0 || getPathDate(page) !== undefined
  );
}

/** Also true for a page with one visible date, which is an article or a listing of one article. */
const mayBeItem = (page: Page) =>
  isDeclaredItem(page) || page.html.times.filter(({ blockIndex }) => isInMain(page, blockIndex)).length === 1;

/** Whether a date, and then a paragraph of the page's own, precede its first heading with a link. */
function hasDatedLead(page: Page, { ownBlocks }: Composition): boolean {
  const { blocks, times } = page.html;
  const leadIndex = blocks.indexOf(ownBlocks[0]);
  const headlineIndex = blocks.findIndex(
    (block, index) => isInMain(page, index) && isHeading(block) && block.links.length > 0,
  );
  const hasByline = times.some(({ blockIndex }) => isInMain(page, blockIndex) && blockIndex <= leadIndex);
  return hasByline && leadIndex < headlineIndex && sumBytes(ownBlocks) >= 2 * MIN_PROSE_BYTES;
}

function isListing(page: Page, composition: Composition): boolean {
  const { linkBytes, excerptBytes, summaryBytes, teaserTargets, hasHeadingTeaser } = composition;
  const ownBytes = sumBytes(composition.ownBlocks);
  if (page.schemaTypes.includes("CollectionPage") && !page.schemaItem) return true;
  if (teaserTargets.size === 0) return false;
  // An article may end in links to its tags, and in teasers of related articles.
  if (isDeclaredItem(page) && ownBytes >= excerptBytes / 10) return false;
  if (ownBytes > excerptBytes / 10 && (mayBeItem(page) || hasDatedLead(page, composition))) return false;
  const presentsItems = hasHeadingTeaser || excerptBytes > 0 || [...teaserTargets].some(mayBeItem);
  if (mayBeItem(page) && !presentsItems) return false;
  // The page of a rare tag has one or two teasers and nothing else.
  if (teaserTargets.size < 3)
    return hasHeadingTeaser || excerptBytes > 0 ? ownBytes < MIN_PROSE_BYTES : ownBytes + summaryBytes === 0;
  if (teaserTargets.size >= MIN_INDEX_TEASERS && ownBytes < MAX_INDEX_ENTRY_BYTES * teaserTargets.size) return true;

  const listedShare = 1 - ownBytes / (ownBytes + linkBytes + excerptBytes + summaryBytes);
  const directory = page.path.replace(/index\.html?$|\.html?$/, "");
  const childCount = [...teaserTargets].filter(({ path }) => path.startsWith(directory)).length;
  const threshold =
    childCount > teaserTargets.size / 2 ? "parentOfTargets" : ownBytes > LONG_ARTICLE_BYTES ? "long" : "short";
  return listedShare > MIN_LISTED_SHARE[threshold];
}

/** Returns the class of each of `pages` that is no article. */
export function classifyPages(pages: Page[], resolver: LinkResolver): Map<Page, PageClass> {
  const compositions = measureCompositions(pages, resolver);
  const isHomePage = ({ path }: Page) => /^index\.html?$/.test(path) && pages.length > 1;
  // The later pages of a paginated listing repeat its introduction, and the last may have a single teaser.
  const introductions = new Set(
    [...compositions].flatMap(([page, composition]) =>
      composition.teaserTargets.size >= 3 && isListing(page, composition)
        ? composition.ownBlocks.map(({ text }) => text)
        : [],
    ),
  );
  const isSharedDescription = findRepeatedValues(pages, getDescriptions, 1);
  const countSearchFields = (page: Page) => page.html.searchFields.filter((index) => isInMain(page, index)).length;
  const usualSearchFieldCount = pages.map(countSearchFields).sort((a, b) => a - b)[(pages.length - 1) >> 1];

  function classify(page: Page, composition: Composition): PageClass | undefined {
    if (isHomePage(page)) return "home page";
    if (page.schemaTypes.includes("SearchResultsPage")) return "search pages";
    const ownBlocks = composition.ownBlocks.filter(
      ({ text }) => !composition.hasHeadingTeaser || !introductions.has(text),
    );
    if (isListing(page, { ...composition, ownBlocks })) return "listings";
    const hasOnlyTemplate = !page.main && composition.blocks.length === 0 && !isDeclaredItem(page);
    if (mayBeItem(page) && !hasOnlyTemplate) return undefined;

    const hasSearchTitle = page.blocks.some((block) => isHeading(block) && /^search( results)?$/i.test(block.text));
    const offersSearch = hasSearchTitle || countSearchFields(page) > usualSearchFieldCount;
    if (offersSearch && sumBytes(ownBlocks) < MAX_SEARCH_HELP_BYTES) return "search pages";
    const codeBytes = sumBytes(composition.blocks.filter(({ kind }) => kind === "code"));
    const hasProse = ownBlocks.some(({ kind }) => kind !== "code");
    if (!hasProse && codeBytes > sumBytes(composition.blocks) / 2) return "source code";
    const hasMedia = page.html.media.some((index) => isInMain(page, index));
    const isEmpty = hasOnlyTemplate || (page.blocks.every(isHeading) && !hasMedia);
    // A page that scripts render has no text, but describes itself.
    return isEmpty && getDescriptions(page).every(isSharedDescription) ? "without text" : undefined;
  }

  const classes = new Map<Page, PageClass>();
  for (const [page, composition] of compositions) {
    const pageClass = classify(page, composition);
    if (pageClass) classes.set(page, pageClass);
  }
  // Where most pages have only a title, that is the form of the site's items.
  const pagesWithoutText = [...classes.keys()].filter((page) => classes.get(page) === "without text");
  if (2 * pagesWithoutText.length > pages.length) for (const page of pagesWithoutText) classes.delete(page);
  return classes;
}

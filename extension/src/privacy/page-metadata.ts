// Checks whether a page's metadata describes that page. Applications repeat one site-wide description on every page.
import { parseWebUrl } from "../shared/url.js";
import { getText, type PageContent } from "./page-content.js";
import { getTerms, isSameHeadline, normalizePhrase } from "./phrases.js";

/** The schema.org types of published works. */
const WORK_TYPE = /(Article|Posting|QAPage|Recipe|Product|ProductGroup|VideoObject|Book|Movie|Episode|Dataset)$/;
/** A page's own work comes first. Later ones are the items of a list. */
const MAX_MICRODATA_WORKS = 3;
const MEDIA_TYPE = /^(video|music|book|(og:)?product)/;

interface SchemaNode {
  "@type"?: unknown;
  "@graph"?: unknown;
  mainEntity?: { name?: unknown };
  headline?: unknown;
  name?: unknown;
  datePublished?: unknown;
}

/** Returns the top-level JSON-LD nodes that are works. Nested ones are the items of a list or an order. */
function readSchemaWorks(page: PageContent): SchemaNode[] {
  const nodes = page.queryAll('script[type="application/ld+json"]').flatMap((script): SchemaNode[] => {
    try {
      return [JSON.parse(script.textContent)].flat().flatMap((node) => [node, node["@graph"] ?? []].flat());
    } catch {
      return []; // Malformed JSON-LD is common, and proves nothing.
    }
  });
  return nodes.filter((node) => [node?.["@type"]].flat().some((type) => WORK_TYPE.test(String(type))));
}

function readMicrodataHeadlines(page: PageContent): string[] {
  const scopes = page.queryAll("[itemtype]").filter((scope) => WORK_TYPE.test(scope.getAttribute("itemtype") ?? ""));
  return scopes.slice(0, MAX_MICRODATA_WORKS).flatMap((scope) => {
    const name = scope.querySelector("[itemprop~=headline]") ?? scope.querySelector("[itemprop~=name]");
    return name ? (name.getAttribute("content") ?? getText(name)) : [];
  });
}

/** Whether the canonical link or `og:url` is this page, or the original of a syndicated copy on another host. */
function hasOwnCanonicalUrl(page: PageContent): boolean {
  const { url } = page;
  const normalizePath = ({ pathname }: URL) => pathname.replace(/(\/index)?\.html?$|\/$/, "");
  const link = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  return [link, page.getMeta("og:url")].some((href) => {
    const canonical = parseWebUrl(href, url);
    if (!canonical) return false;
    const [path, ownPath] = [normalizePath(canonical), normalizePath(url)];
    // A product is also served under its collection's path, and a post also without its slug.
    if (path === ownPath || (path !== "" && (ownPath.endsWith(path) || (ownPath && path.startsWith(`${ownPath}/`)))))
      return true;
    return canonical.hostname !== url.hostname && /\d|\/.+\/|\w-\w+-\w/.test(path);
  });
}

/** Whether `headline` matches both the title and the main heading, and is more than the site's name. */
function isOwnHeadline(headline: string, page: PageContent): boolean {
  const siteTerms = getTerms(page.getMeta("og:site_name"));
  const host = normalizePhrase(page.url.hostname);
  const ownWords = [...getTerms(headline)].filter((term) => !siteTerms.has(term) && !host.includes(term));
  if (ownWords.length === 0 || getTerms(document.title).isDisjointFrom(new Set(ownWords))) return false;
  const matchesHeading = page.headings.some((heading) => isSameHeadline(headline, heading));
  return isSameHeadline(headline, document.title) && (matchesHeading || page.headings.length === 0);
}

export function readMetadata(page: PageContent) {
  const isOwn = (headline: unknown) => typeof headline === "string" && isOwnHeadline(headline, page);
  const [graphTitle, graphType] = [page.getMeta("og:title"), page.getMeta("og:type")];
  const hasCanonicalUrl = hasOwnCanonicalUrl(page);
  const hasOwnGraphTitle = isOwn(graphTitle);
  const works = readSchemaWorks(page);
  // An article type is the default of many templates, and microdata also arrives inside mail. Both need a canonical URL.
  const hasWorkMarkup =
    works.some((work) => isOwn(work.headline ?? work.name ?? work.mainEntity?.name ?? page.headings[0])) ||
    isOwn(page.getMeta("citation_title")) ||
    (hasOwnGraphTitle && MEDIA_TYPE.test(graphType)) ||
    (hasCanonicalUrl && ((hasOwnGraphTitle && graphType === "article") || readMicrodataHeadlines(page).some(isOwn)));
  const hasGraphTitleInTitle = isSameHeadline(graphTitle, document.title);

  return {
    /** Markup for an article, product, video or question has this page's headline. */
    hasWorkMarkup,
    isProduct: graphType.includes("product") || works.some((work) => /Product/.test(String(work["@type"]))),
    hasPublicationDate: !!page.getMeta("article:published_time") || works.some((work) => work.datePublished),
    /** The canonical URL is this page, and no `og:title` contradicts its title. */
    isSelfDescribing: hasCanonicalUrl && (hasOwnGraphTitle || !graphTitle),
    hasCanonicalUrl,
    hasOwnGraphTitle,
    hasGraphTitleInTitle,
    hasSiteWideTitle: !!graphTitle && !hasOwnGraphTitle,
    hasAuthor: !!page.getMeta("author"),
    hasGenerator: !!page.getMeta("generator"),
    /** A private feed has a token in its URL. */
    hasFeed: page.has("link[rel=alternate]:is([type*=rss], [type*=atom]):not([href*=token i], [href*=key i])"),
    /** GitHub serves public and private repositories under the same paths, and marks the public ones. */
    isPublicRepository: page.getMeta("octolytics-dimension-repository_public") === "true",
  };
}

// The features of a page's URL and title. For imported history and bookmarks, no others exist.
import * as phrases from "./phrases.js";

/** Parameters by which one script serves many pages, as in `index.php?route=account/order`. */
const ROUTE_PARAMETER =
  /^_?(action|act|do|task|mode|mod|module|route|r|controller|view|page|screen|section|tab|op|cmd)$/i;
const QUERY_PARAMETER = /^(q|k|s|kw|wd|_nkw|text|terms?|words?)$|search|query|keyword|such|busca|recherche|zoek/i;
/** Parameters that name a page or its referrer. A title may repeat their values although nobody typed them. */
const NAME_PARAMETER = /^(title|id|p|slug|article|post|topic|tag|cat|category|brand|model|lang)$/i;
const TRACKING_PARAMETER = /^(ref|from|via|src|si)$|^(utm|pk|mtm|mc)_|clid$|source|channel/i;
const PREVIEW_PARAMETER = /preview|^draft$/i;
const CREDENTIAL_PARAMETER = /(^|[-_])(key|auth|sig|signature|code|session|sid)$|token|secret|passw|sess(ion)?_?id/i;
const SECRET_PARAMETER = /key|token|auth|sig|code|secret|access|share|invite/i;
/** A fragment that is an application's route, not an anchor. */
const HASH_ROUTE = /^#(!|\/|[a-z]+[/?=])/i;
const SCRIPT_EXTENSION = /\.(php|aspx?|jsp|cgi|do|action)$/i;
const TITLE_SEPARATOR = /\s[-–—/]\s|[|｜·•›»>_：]|:+\s|(?<=\P{ASCII})[-–—]|[-–—](?=\P{ASCII})/u;
const MAIL_ADDRESS = /[\w.+-]@[\w-]+\.[a-z]{2}/i;
/** Matches "•••• 4821", "(...4821)", "ending in 4821" and an IBAN. */
export const ACCOUNT_NUMBER =
  /(?:[*•·]{2}|[xX]{3}|\(\.{3})[\s-]?\d{4}\b|\bending in \d{4}\b|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,}/;
/** Matches "Order #1042" and "Ticket № 88121", and captures the noun. */
const NUMBERED_RECORD = /^(\D{2,30}?)\s*(?:[#№]|n[°º]|nr?o?\.)\s*[\w-]*\d{3}/i;
/** Matches a year and a month, and captures the path before them. */
const DATED_PATH = /^(.*?)\/(19|20)\d\d([-/](0?[1-9]|1[0-2]|[a-z]{3})[-/]|[01]\d[0-3]\d\b)/;
const LOCALE = /^[a-z]{2}([-_][a-z]{2})?$/i;
/** The last two labels of a host such as `example.co.uk`. */
const SECOND_LEVEL_SUFFIX = /\.(com?|org?|net|ne|ac|edu|gov?)\.[a-z]{2}$/;
const PUBLIC_SUBDOMAIN = /^(www\d?|m|[a-z]{2}|shop|store|videos?)$/;
/** The routes of an application are shorter: `/care-plan`, `/direct-debits`. */
const MIN_TOP_LEVEL_SLUG_WORDS = 3;

function decodeSegment(segment: string): string {
  if (!segment.includes("%")) return segment;
  return new URLSearchParams(`_=${segment.replaceAll("&", "%26")}`).get("_") ?? "";
}

/** Returns the path segments, without file extensions, and the parameters. Both include those of a hash route. */
function splitUrl(url: URL) {
  const [route = "", routeQuery] = HASH_ROUTE.test(url.hash) ? url.hash.slice(1).split("?") : [];
  const parameters = [url.search, routeQuery ?? (route.includes("=") ? route : "")].flatMap((query) =>
    query ? [...new URLSearchParams(query)] : [],
  );
  const routeValues = parameters.flatMap(([name, value]) => (ROUTE_PARAMETER.test(name) ? value : []));
  const segments = [url.pathname, route, ...routeValues]
    .flatMap((path) => path.split("/"))
    .map((segment) => decodeSegment(segment).replace(/;.*|\.[a-z]{2,6}$|^Special:/gi, ""))
    .filter((segment) => segment && segment !== "index");
  return { segments, parameters };
}

/** Returns the labels before the registrable domain. Hosting suffixes count as domains, so a tenant is a subdomain. */
function getSubdomains(hostname: string): string[] {
  return hostname.split(".").slice(0, SECOND_LEVEL_SUFFIX.test(hostname) ? -3 : -2);
}

/** Whether `text` contains a random identifier: long hexadecimal, or many short runs of letters and digits. */
function containsToken(text: string): boolean {
  const isRandom = (part: string) => {
    const runCount = part.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
    return runCount >= (part.length < 8 ? 5 : 4) && part.length < 3.5 * runCount;
  };
  return /[\da-f]{8}-[\da-f]{4}-|[\da-f]{24}|\[\*{3}\]/i.test(text) || !!text.match(/[a-z\d]{6,}/gi)?.some(isRandom);
}

/** Returns the number of words in the segment that best spells `title`, or 0 if none does. */
function countSlugWords(segments: string[], title: string): number {
  const titleTerms = phrases.getTerms(title);
  const wordCounts = segments.slice(-2).map((segment) => {
    const slugTerms = phrases.getTerms(segment.replace(/([a-z])([A-Z])/g, "$1 $2"));
    return slugTerms.intersection(titleTerms).size >= 2 ? phrases.splitWords(segment).length : 0;
  });
  return Math.max(0, ...wordCounts);
}

/** Returns the index of the segment from which on the path names a subject, as in `/wiki/Password`, or -1. */
function findReferenceStart(url: URL, title: string, segments: string[]): number {
  // A wiki's own sign-in page is a script or a "Special:" page.
  const isTool = SCRIPT_EXTENSION.test(url.pathname) && phrases.isPrivateSection(segments.at(-1) ?? "");
  if (isTool || /[/=]Special(:|%3A)/i.test(url.href)) return -1;
  const isReferenceSite = url.hostname.split(".").some(phrases.isReferenceSection) || hasDocumentationTitle(title);
  return isReferenceSite ? 0 : segments.findIndex(phrases.isReferenceSection);
}

function hasDocumentationTitle(title: string): boolean {
  return title.split(TITLE_SEPARATOR).slice(1).some(phrases.containsDocumentationWord);
}

/** Returns the parts of `title` without the words of the host: "The Register" is not a registration form. */
function splitTitle(title: string, url: URL): string[] {
  const labels = url.hostname.split(".").slice(0, -1);
  const host = phrases.normalizePhrase(url.hostname);
  const isBrand = (word: string) => labels.includes(phrases.normalizePhrase(word)) && !phrases.isPrivateSection(word);
  return title
    .split(TITLE_SEPARATOR)
    .filter((part, index) => index === 0 || !host.includes(phrases.normalizePhrase(part)))
    .map((part) => part.replace(/\S+/g, (word) => (isBrand(word) ? "" : word)).trim());
}

function isPrivateTitle(title: string, url: URL): boolean {
  const isPrivatePart = (part: string) => {
    const noun = NUMBERED_RECORD.exec(part)?.[1];
    if (noun && phrases.isPrivateSection(`my ${noun}`)) return true;
    return phrases.isPrivateSection(part) || phrases.hasPrivatePrefix(part);
  };
  return MAIL_ADDRESS.test(title) || ACCOUNT_NUMBER.test(title) || splitTitle(title, url).some(isPrivatePart);
}

const isQueryParameter = ([name, value]: [string, string]) =>
  QUERY_PARAMETER.test(name) && /\p{L}.*\p{L}|\P{ASCII}/u.test(value);

/** Whether a parameter's value is repeated in one of `titles`, which suggests that the user typed it. */
function isRepeatedParameter([name, value]: [string, string], titles: string[]): boolean {
  const isExempt = [NAME_PARAMETER, TRACKING_PARAMETER, ROUTE_PARAMETER].some((pattern) => pattern.test(name));
  return !isExempt && titles.some((title) => phrases.containsPhrase(title, value));
}

/**
 * Returns `href` without what a published page does not need to open: an anchor, credentials in parameters, and a search
 * query such as a product's `?keywords=`.
 */
export function removeSensitiveParts(href: string): string {
  const url = /[?#]/.test(href) ? URL.parse(href) : null;
  if (!url) return href;
  for (const parameter of [...url.searchParams]) {
    if (isQueryParameter(parameter) || CREDENTIAL_PARAMETER.test(parameter[0])) url.searchParams.delete(parameter[0]);
  }
  if (!HASH_ROUTE.test(url.hash)) url.hash = "";
  return url.href;
}

/** Extracts the features of `url` and `title`. `headings` are checked like the title. */
export function getUrlFeatures(url: URL, title: string, headings: string[] = []) {
  const { segments, parameters } = splitUrl(url);
  const subdomains = getSubdomains(url.hostname);
  const titles = [title, ...headings];
  const referenceStart = findReferenceStart(url, title, segments);
  const isReference = referenceStart >= 0;
  const routeSegments = isReference ? segments.slice(0, referenceStart) : segments;
  const contentSegments = segments.filter((segment, index) => index > 1 || !LOCALE.test(segment));
  const sections = [...subdomains, ...contentSegments.slice(0, -1)];
  const datePrefix = DATED_PATH.exec(url.pathname)?.[1];
  const lastSegment = segments.at(-1) ?? "";
  const slugWordCount = countSlugWords(segments, title);
  const isPublicSubdomain = (label: string) =>
    PUBLIC_SUBDOMAIN.test(label) || phrases.isContentSection(label) || phrases.isForumSection(label);
  const isSearchTitle = (part: string) =>
    phrases.hasSearchPrefix(part) || (!isReference && phrases.isSearchSection(part));
  const isApplicationHost = subdomains.some(phrases.isApplicationSubdomain);

  return {
    isReference,
    hasPrivatePath:
      url.password !== "" ||
      routeSegments.some(phrases.isPrivateSection) ||
      parameters.some(([name]) => PREVIEW_PARAMETER.test(name)),
    hasPrivateTitle: !isReference && titles.some((text) => isPrivateTitle(text, url)),

    hasRestrictedTitle: splitTitle(title, url).slice(0, -1).some(phrases.isRestrictionLabel),

    hasSearchPath: routeSegments.some(phrases.isSearchSection),
    hasSearchTitle: headings.some(phrases.hasSearchPrefix) || splitTitle(title, url).some(isSearchTitle),
    hasQueryParameter: parameters.some(isQueryParameter),
    hasRepeatedParameter: parameters.some((parameter) => isRepeatedParameter(parameter, titles)),

    hasPathToken: segments.some(containsToken),
    hasParameterToken: parameters.some(([name, value]) => !TRACKING_PARAMETER.test(name) && containsToken(value)),
    isSharingUrl:
      segments.some(phrases.isSharingSection) ||
      parameters.some(([name, value]) => SECRET_PARAMETER.test(name) && containsToken(value)),
    hasHashRoute: HASH_ROUTE.test(url.hash),
    /** The path has a serial number, as `/labs/4471` does, or a word from the routes of portals. */
    isRecordPath: segments.some((name) => /^(?!(19|20)\d\d$)\d{3,}$/.test(name) || phrases.containsRecordWord(name)),
    hasRecordTitle: titles.some(phrases.containsRecordWord),
    isStaticPath: /\.(s?html?|txt)$|^\/~/.test(url.pathname),

    isApplicationHost,
    /** The host is a site's main one, not an application's or a tenant's. */
    isMainHost: !isApplicationHost && subdomains.every(isPublicSubdomain),
    isFrontPage: contentSegments.length === 0,
    /** The path is a permalink: a date at its start, or under a content section. */
    isDated: datePrefix === "" || !!datePrefix?.split("/").slice(0, 3).some(phrases.isContentSection),
    isInNewsSection: sections.some(phrases.isNewsSection),
    isInContentSection: sections.some(phrases.isContentSection),
    hasContentPath: segments.some((name) => phrases.isContentSection(name) || /^(watch|videos?)$/.test(name)),
    isInCatalogueSection: segments.some((name) => phrases.isCatalogueSection(name) || phrases.isContentSection(name)),
    isInDocumentation: sections.some(phrases.isDocumentationSection),
    hasDocumentationTitle: hasDocumentationTitle(title),
    isInForum: [...subdomains, ...segments].some(phrases.isForumSection),
    isInThread: segments.some(phrases.isThreadSection),
    /** One of the last two segments shares at least two words with the title. */
    hasSlug: slugWordCount > 0,
    /** The last segment has several words, whether or not the title repeats them. */
    hasWordSlug: phrases.splitWords(lastSegment).length >= 2,
    hasTitleWordInPath: !phrases.getTerms(lastSegment).isDisjointFrom(phrases.getTerms(title)),
    hasTopLevelSlug: contentSegments.length === 1 && slugWordCount >= MIN_TOP_LEVEL_SLUG_WORDS,
  };
}

export type UrlFeatures = ReturnType<typeof getUrlFeatures>;

// The publication rule, for live pages, lists, imported history and bookmarks alike. A page is stored only if nothing
// excludes it and one proof of publication holds. The absence of private features is not a proof.
import type { PageFeatures } from "./page-features.js";
import { getTerms, normalizePhrase } from "./phrases.js";
import { isKnownPublicFeed, isKnownPublicUrl } from "./publishers.js";
import { getUrlFeatures, type UrlFeatures } from "./url-features.js";

/** What is known about a page. */
export interface Evidence {
  url: URL;
  title: string;
  /** Absent for imported history and bookmarks. */
  page?: PageFeatures;
  /** The titles under which a search engine, a public list or an earlier proved visit has this page. */
  listedTitles?: string[];
  /** An import has several proved pages in the same directory. */
  hasPublishedSiblings?: boolean;
  /** The user put this exact host on the allow list. */
  isAllowedByName?: boolean;
  /** The host has shown a sign-in form or a private page before. */
  hostHasAccounts?: boolean;
  /** The page is classified as the container of a list. Its own title is not stored. */
  isList?: boolean;
}

export type Classification = "published" | "unproven" | "search" | "private-page";

type Features = UrlFeatures & Partial<PageFeatures> & Evidence;
type Proof = (features: Features) => boolean | undefined;

const hasToken = (features: Features) => features.hasPathToken || features.hasParameterToken;
const isRecord = (page: Features) => page.isRecordPath && !page.hasContentPath && !page.isInForum;
const isAnonymous = ({ offersSignIn, hasSession }: Features) => offersSignIn && !hasSession;

/** Whether `listedTitle` has most terms of the page's title and, in a session, of its main heading too. */
function isListedAs(listedTitle: string, { url, title, headings = [], hasSession }: Features): boolean {
  const listedTerms = getTerms(listedTitle);
  const host = normalizePhrase(url.hostname);
  const isCovered = (text: string) => {
    const terms = [...getTerms(text)].filter((term) => listedTerms.has(term) || !host.includes(term));
    return terms.length > 0 && terms.filter((term) => listedTerms.has(term)).length >= 0.6 * terms.length;
  };
  return isCovered(title) && (!hasSession || headings.some(isCovered));
}

/** Proofs that hold for a signed-in user too. */
const STRONG_PROOFS: Record<string, Proof> = {
  knownPublisher: ({ url, isList, isPublicRepository }) =>
    isKnownPublicUrl(url) || isPublicRepository || (isList && isKnownPublicFeed(url)),

  // A crawler saw this title. A link that leads to the user's own dashboard gives another one.
  listedPublicly: (page) => page.listedTitles?.some((listedTitle) => isListedAs(listedTitle, page)),

  // Shared links and previews have the same markup, so a token in the path needs a sign of publication beside it.
  describedWork: (page) =>
    page.hasWorkMarkup &&
    !page.isApplicationHost &&
    (page.isMainHost || page.isInDocumentation || !page.hasSession) &&
    !page.isSharingUrl &&
    (!page.hasPathToken || page.hasContentPath || page.isDated || page.hasPublicationDate || page.isProduct),

  newsArticle: (page) =>
    page.isMainHost &&
    page.isInNewsSection &&
    !page.isSharingUrl &&
    (page.hasSlug || page.isDated || (page.hasTitleHeading && page.hasLongProse && !page.hasPathToken)),

  forumThread: (page) =>
    page.isMainHost &&
    !page.hasPathToken &&
    !page.hasApplicationLayout &&
    (page.hasForumPosts
      ? page.isInForum || page.isInThread
      : page.isInForum && page.hasTitleHeading && !page.hasSiteWideTitle),

  // The server sent it to a visitor without a session, at a URL that is no secret.
  anonymousCanonical: (page) =>
    isAnonymous(page) && page.isSelfDescribing && !hasToken(page) && !page.isSharingUrl && !page.isApplicationHost,

  catalogueList: (page) =>
    page.isList && page.isMainHost && page.hasCanonicalUrl && (page.isInCatalogueSection || page.hasFeed),
};

/** Proofs that a private page can imitate. They hold only where `mayBePrivate` is false. */
const WEAK_PROOFS: Record<string, Proof> = {
  datedSlug: (page) => page.isDated && page.hasSlug,
  newsPermalink: (page) =>
    page.isMainHost && (page.isInNewsSection || page.isDated) && page.hasWordSlug && !page.isRecordPath,
  publishedSiblings: (page) => page.hasPublishedSiblings && page.hasTitleWordInPath && !page.isRecordPath,
  sectionSlug: (page) => page.isMainHost && page.isInContentSection && page.hasSlug,
  topLevelSlug: (page) => page.isMainHost && page.hasTopLevelSlug && !page.isRecordPath,
  anonymous: (page) => isAnonymous(page) && (page.hasProse || page.isList) && !isRecord(page),
  selfDescribing: (page) =>
    page.isSelfDescribing && (page.hasGenerator || (page.isMainHost && page.hasOwnGraphTitle)) && !isRecord(page),
  frontPage: (page) =>
    page.isFrontPage && page.hasGraphTitleInTitle && !page.hasHashRoute && (page.hasTitleHeading || page.isList),
  syndicated: (page) => page.hasFeed,
  bylined: (page) => page.hasAuthor && page.hasTitleHeading && page.hasArticleLinks,
  documentation: (page) =>
    (page.isInDocumentation || page.hasDocumentationTitle) &&
    !page.hasSiteWideTitle &&
    (page.hasCode || page.hasGenerator),
  allowedSite: (page) => page.isAllowedByName && (page.hasProse || page.hasSlug),
  staticPage: (page) =>
    page.isStatic &&
    page.hasText &&
    !page.hasSiteWideTitle &&
    !page.hasHashRoute &&
    (page.accountLinkCount === 0 || page.offersSignIn) &&
    (page.isStaticPath || (page.isMainHost && !page.isRecordPath && !page.hasRecordTitle)),
};

/** Whether the page or its host shows any sign of accounts or of secret links. */
function mayBePrivate(page: Features): boolean | undefined {
  // Documentation links to pages such as "Settings", and its generators add menus for versions and languages.
  const hasAccountLinks = (page.accountLinkCount ?? 0) >= 2 && !page.isReference;
  const hasAccountMenu = (hasAccountLinks || (page.hasMenuButton && !page.hasGenerator)) && !page.offersSignIn;
  const hasPersonalContent =
    (page.hasPersonalRecord || page.hasApplicationLayout || page.hasCredentialForm) && !page.isReference;
  return (
    page.hostHasAccounts ||
    page.hasSession ||
    (page.isApplicationHost && !page.isAllowedByName) ||
    hasToken(page) ||
    page.isSharingUrl ||
    hasAccountMenu ||
    hasPersonalContent
  );
}

/** Whether the title would reveal what the user typed. An article or a product may be reached with a query. */
function isSearch(page: Features): boolean | undefined {
  const repeatsQuery = page.hasRepeatedParameter || page.hasFilledSearchBox;
  if (page.hasSearchPath || (repeatsQuery && page.hasSearchTitle)) return true;
  if (page.hasWorkMarkup || page.hasSlug || (page.isInContentSection && !repeatsQuery)) return false;
  return repeatsQuery || page.hasSearchTitle || (page.hasQueryParameter && !page.isSelfDescribing);
}

/** Whether the page identifies itself as private. No proof overrides this. */
function isPrivate(page: Features): boolean | undefined {
  const hasOwnContent = page.hasLongProse || page.hasForumPosts || page.hasWorkMarkup;
  return (
    page.hasPrivatePath ||
    page.hasRestrictedTitle ||
    (page.hasPrivateTitle && !page.hasWorkMarkup) ||
    (page.isRestricted && !(page.isReference && isAnonymous(page))) ||
    (page.hasCredentialForm && !hasOwnContent) ||
    (page.hasApplicationLayout && page.hasSession && !page.hasWorkMarkup && !page.isReference)
  );
}

export function classifyPage(evidence: Evidence): Classification {
  const { url, title, page } = evidence;
  const features = { ...getUrlFeatures(url, title, page?.headings), ...page, ...evidence };
  if (isPrivate(features)) return "private-page";
  if (isSearch(features)) return "search";
  if (page?.isNoIndex) return "unproven";
  const holds = (proofs: Record<string, Proof>) => Object.values(proofs).some((proof) => proof(features));
  return holds(STRONG_PROOFS) || (!mayBePrivate(features) && holds(WEAK_PROOFS)) ? "published" : "unproven";
}

/** A site whose lists Penchant re-ranks. It is plain data: docs/extension.md has an example. */
export interface Site {
  name: string;
  /** "example.com" also covers "www." and "m."; "*.example.com" every subdomain; "example.*" the country domains. */
  hosts: string[];
  /** A regular expression for the path and parameters of its list pages. Default: every page. */
  pages?: string;
  /** The parameters that may hold the query. */
  query?: string[];
  /** The search box, for pages whose URL lacks the query. Only the text that the server put there is read. */
  queryField?: string;
  /** The parameter that says where a page starts, and its value on the first. With `perPage` it counts pages. */
  paging?: { parameter: string; first: number; perPage?: number };
  /** The value of a block list's `$site`. Default: `name` in lower case. */
  blocklistName?: string;
  /** Values of a block list's `$category`, each with a regular expression for the path and parameters. Default: "web". */
  categories?: Record<string, string>;
  /** The page is not changed until "For you" is on for it, and its cards need not share a parent. */
  optIn?: boolean;
  /** A search engine has no content of its own, so its host is never learned. */
  engine?: boolean;
  /** For pages that a framework hydrates: nothing moves until this long after the page has loaded. */
  hydrationMs?: number;
  /** Results may move between parent elements. That crashes frameworks, so it is for plain pages only. */
  crossParents?: boolean;
  /** Tried in order. The first that finds results is used. */
  layouts: Layout[];
}

/** CSS selectors. Those after `skip` are looked up inside one result. */
export interface Layout {
  /** The element that contains all the results. Default: the document and its open shadow roots. */
  list?: string;
  /** One result, inside `list`. */
  result: string;
  /** Following siblings that belong to the result, such as a table's second row. */
  tail?: string;
  /** Ads and widgets: a result whose link lies inside a match stays where it is. */
  skip?: string;
  link: string;
  /** Default: the link. */
  title?: string;
  text?: string;
  tags?: string;
  /** The channel, author or community. A match that is not a link is identified by its text. */
  author?: string;
  /** Not a selector: a regular expression for the start of a result's path that is its author's page. */
  authorPath?: string;
  /** Left out of the title and the text. */
  omit?: string;
  /** The displayed URL or site name, for links that hide their destination. */
  shownSite?: string;
  /** A displayed position, which stays with the slot. */
  number?: string;
  /** Not a selector: an attribute of the result that holds its destination URL. */
  urlAttribute?: string;
  /** Not selectors: words that mark an ad when they are the whole text of a `span`. */
  adLabels?: string[];
  /** Not a selector: the value of a block list's `$category`, which overrides `Site.categories`. */
  category?: string;
}

const MAX_OFFSET = 10_000;
const COUNTRY = String.raw`(com|cat|[a-z]{2}|com?\.[a-z]{2})`;

/** A history import tests every site for every row, so each site's expression is compiled once. */
const hostExpressions = new WeakMap<Site, RegExp>();

function toHostExpression(pattern: string): string {
  const name = pattern
    .replace(/^\*\.|^www\./, "")
    .replaceAll(".", "\\.")
    .replace(/\*$/, COUNTRY);
  return (pattern.startsWith("*.") ? String.raw`(.+\.)?` : String.raw`(www\.|m\.)?`) + name;
}

export function isHostOf(site: Site, host: string): boolean {
  // Every page load tests every site, and this skips the compilation for most of them.
  if (!site.hosts.some((pattern) => host.includes(pattern.replace(/^\*\.|^www\.|\*$/g, "")))) return false;
  const expression = hostExpressions.get(site) ?? new RegExp(`^(${site.hosts.map(toHostExpression).join("|")})$`);
  hostExpressions.set(site, expression);
  return expression.test(host);
}

export function isListPageOf(site: Site, url: URL): boolean {
  return isHostOf(site, url.hostname) && new RegExp(site.pages ?? "").test(url.pathname + url.search);
}

/** Returns the first of `sites` that has a list page at `url`. */
export function findListSite(sites: readonly Site[], url: URL): Site | undefined {
  return sites.find((site) => isListPageOf(site, url));
}

export function getCategory({ categories = {} }: Site, url: URL): string {
  const isMatch = ([, pattern]: [string, string]) => new RegExp(pattern).test(url.pathname + url.search);
  return Object.entries(categories).find(isMatch)?.[0] ?? "web";
}

/** Returns the number of results before this page, or undefined if the site's URLs have no offset. */
export function getUrlOffset({ paging }: Site, url: URL): number | undefined {
  if (!paging) return undefined;
  const count = Number.parseInt(url.searchParams.get(paging.parameter) ?? "", 10) - paging.first;
  return count > 0 ? Math.min(count * (paging.perPage ?? 1), MAX_OFFSET) : 0;
}

export function getUrlQuery(site: Site, url: URL): string | undefined {
  return site.query?.map((name) => url.searchParams.get(name)?.trim()).find(Boolean);
}

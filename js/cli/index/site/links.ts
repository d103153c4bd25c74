// Resolves a site's links to its pages.
import { getMetas, getRelations, type Page } from "./page.js";

const LOCAL_ORIGIN = "https://site.invalid";
const MIN_ROOT_PAGE_SHARE = 0.2;

/** Gives /a/, /a, /a.html and /a/index.html the key "a". */
function toPageKey(path: string): string {
  return path.replace(/(^|\/)index\.html?$|\.html?$/i, "").replace(/^\/+|\/+$/g, "");
}

function decodePath({ pathname }: URL): string {
  try {
    return decodeURIComponent(pathname);
  } catch {
    return pathname;
  }
}

export const encodePath = (path: string) => path.split("/").map(encodeURIComponent).join("/");

export class LinkResolver {
  readonly #pagesByKey = new Map<string, Page>();
  /** The URLs by which links refer to the site's directory, each with a final slash. The first is the most reliable. */
  readonly #roots: URL[];
  readonly #cache = new Map<string, Page | undefined>();

  constructor(pages: Page[], base: string) {
    for (const page of pages) this.#pagesByKey.getOrInsert(toPageKey(page.path), page);
    const [inferred, baseUrl] = [this.#inferRoots(pages), new URL(base, LOCAL_ORIGIN)];
    // Root-relative links take the host of the first root, and may start with the path of any.
    const roots = [...inferred, baseUrl];
    this.#roots = [...roots, ...roots.map(({ pathname }) => new URL(pathname, roots[0]))];
  }

  /** The URL path of the site's directory according to its links, or else to --base. */
  get rootPath(): string | undefined {
    return this.#roots.find(({ protocol }) => protocol.startsWith("http"))?.pathname;
  }

  /** Returns the page that `href` on `page` leads to. */
  resolve(page: Page, href: string): Page | undefined {
    const target = href.split(/[#?]/, 1)[0];
    if (target === "") return page;
    const directory = page.html.baseHref ? page.path : page.path.slice(0, page.path.lastIndexOf("/") + 1);
    return this.#cache.getOrInsertComputed(`${directory}\0${target}`, () => {
      const url = this.#toUrl(page, target);
      if (!url) return undefined;
      const path = decodePath(url);
      const prefixes = this.#roots.filter(({ host }) => host === url.host).map(decodePath);
      const keys = prefixes
        .filter((prefix) => `${path}/`.startsWith(prefix))
        .map((prefix) => toPageKey(path.slice(prefix.length)));
      return keys.map((key) => this.#pagesByKey.get(key)).find(Boolean);
    });
  }

  /** Makes `href` absolute, or root-relative to `pageUrl` if that has no origin. */
  resolveAsset(pageUrl: string, href: string): string | undefined {
    const url = URL.parse(href, new URL(pageUrl, LOCAL_ORIGIN));
    return url?.protocol.startsWith("http") ? url.href.replace(LOCAL_ORIGIN, "") : undefined;
  }

  #toUrl(page: Page, href: string): URL | null {
    const pageUrl = this.#roots[0].href + encodePath(page.path);
    return URL.parse(href, URL.parse(page.html.baseHref ?? "", pageUrl) ?? pageUrl);
  }

  /**
   * The URL prefixes that precede page paths in the pages' canonical links, and in their other links. A prefix in other
   * links must lead to more than `MIN_ROOT_PAGE_SHARE` of the pages, or it may be another site with similar paths.
   */
  #inferRoots(pages: Page[]): URL[] {
    const [declared, linked] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
    const addVote = (votes: typeof declared, href: string, isPageKey: (key: string) => boolean) => {
      const url = /^(\/|\w+:\/\/)/.test(href) ? URL.parse(href, LOCAL_ORIGIN) : null;
      const segments = url ? toPageKey(decodePath(url)).split("/") : [];
      const depth = segments.findIndex((_, index) => isPageKey(segments.slice(index).join("/")));
      const root = url && depth >= 0 && URL.parse(encodePath(["", ...segments.slice(0, depth), ""].join("/")), url);
      if (root) votes.getOrInsert(root.href, new Set()).add(segments.slice(depth).join("/"));
    };
    const hrefs = new Set<string>();
    for (const page of pages) {
      const ownUrl = getRelations(page, "canonical")[0]?.href ?? getMetas(page, "og:url")[0];
      if (ownUrl) addVote(declared, ownUrl, (key) => key === toPageKey(page.path));
      for (const { links } of page.blocks)
        for (const { href } of links) if (href[0] === "/" || href[0] === "h") hrefs.add(href);
    }
    for (const href of hrefs) addVote(linked, href, (key) => this.#pagesByKey.has(key));
    const rank = (votes: typeof declared) => [...votes].sort((a, b) => b[1].size - a[1].size);
    const frequent = rank(linked).filter(([, keys]) => keys.size > Math.max(2, MIN_ROOT_PAGE_SHARE * pages.length));
    return [...rank(declared).slice(0, 1), ...frequent].map(([root]) => new URL(root));
  }
}

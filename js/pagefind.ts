// The entry "penchant/pagefind". Pagefind's default UI has no hook for the order of results, but it imports
// `${bundlePath}pagefind.js`. So this module, whose file has that name, also exports the functions that the UI calls.
import { resolveUrl } from "./dom/read.js";
import { logFailure, SearchBox, type SearchBoxOptions, stripHighlights, toAbsoluteUrl } from "./search-box.js";
import type { Item } from "./types.js";

export interface PagefindOptions extends SearchBoxOptions {
  /** How many of the top results are re-ranked. Each costs one request to the site. Default: 20. */
  rerankCount?: number;
}

export interface DefaultUIOptions extends PagefindOptions {
  /** The directory of Pagefind's own bundle. Default: "/pagefind/". */
  bundlePath?: string;
}

interface Fragment {
  url: string;
  raw_url?: string;
  excerpt: string;
  meta: Record<string, string | undefined>;
  filters?: Record<string, string[]>;
}

interface SearchResult {
  score: number;
  data(): Promise<Fragment>;
}

interface PagefindApi {
  search(term: string | null, options?: { sort?: object }): Promise<{ results: SearchResult[] }>;
  preload(term: string, options?: object): Promise<void>;
  options(options: object): Promise<void>;
  mergeIndex(path: string, options?: object): Promise<void>;
  filters(): Promise<unknown>;
  destroy(): Promise<void>;
}

/** An instance of the component UI, as `getInstanceManager().getInstance(name)` returns it. */
export interface ComponentInstance {
  on(event: "search" | "filters", listener: (term: never) => void): void;
}

const DEFAULT_RERANK_COUNT = 20;

function convertFragment({ url, raw_url, excerpt, meta, filters = {} }: Fragment, score?: number): Item {
  // Pagefind's `highlightParam` appends the query to `url`.
  const pageUrl = raw_url?.includes("?") ? url : url.replace(/\?[^#]*/, "");
  const tags = Object.entries(filters).flatMap(([name, values]) => values.map((value) => `${name}:${value}`));
  return { url: toAbsoluteUrl(meta.url ?? pageUrl), title: meta.title, text: stripHighlights(excerpt), tags, score };
}

/** Returns `api` with a `search` that ranks its top `rerankCount` results. */
function wrapApi(api: PagefindApi, searchBox: SearchBox, rerankCount = DEFAULT_RERANK_COUNT): PagefindApi {
  const profileReady = searchBox.ensureProfile();
  let latestSearchId = 0;

  async function rankResults(results: SearchResult[], query: string, searchId: number): Promise<SearchResult[]> {
    const fragments = await Promise.all(results.slice(0, rerankCount).map((result) => result.data()));
    await profileReady;
    const items = fragments.map((fragment, index) => convertFragment(fragment, results[index].score));
    const ranked = searchBox.rankItems(items, query);
    const rows = [...ranked];
    if (searchId === latestSearchId) Object.assign(searchBox, { query, rows });
    // A result past `rerankCount` gets its row when the UI loads it, so that a click on it is learned too.
    const remaining = results.slice(rerankCount).map((result, index) => ({
      ...result,
      async data() {
        const fragment = await result.data();
        rows.push({ item: convertFragment(fragment), from: rerankCount + index });
        return fragment;
      },
    }));
    return [...ranked.map(({ from }) => results[from]), ...remaining];
  }

  return {
    ...api,
    async search(term, options) {
      const searchId = ++latestSearchId;
      const response = await api.search(term, options);
      if (searchId !== latestSearchId) return response;
      searchBox.rows = [];
      // Without a term the UI lists pages by filter, and with `sort` the site has chosen the order.
      if (!term || Object.keys(options?.sort ?? {}).length > 0) return response;
      const results = await rankResults(response.results, term, searchId).catch(logFailure);
      return results ? { ...response, results } : response;
    },
  };
}

/** Personalises an instance of Pagefind's component UI. Default: the instance named "default". */
export function personaliseComponentUI({
  instance = getDefaultInstance(),
  rerankCount,
  ...options
}: PagefindOptions & { instance?: ComponentInstance } = {}): void {
  const searchBox = new SearchBox(":is(pagefind-results, pagefind-searchbox) a[href]", options);
  const internals = instance as { __pagefind__?: PagefindApi | null };
  let wrappedApi: PagefindApi | undefined;
  function wrapLoadedApi(): void {
    if (!internals.__pagefind__ || internals.__pagefind__ === wrappedApi) return;
    wrappedApi = wrapApi(internals.__pagefind__, searchBox, rerankCount);
    internals.__pagefind__ = wrappedApi;
  }
  // The instance dispatches "filters" as soon as it has loaded Pagefind, before its first search.
  instance.on("filters", wrapLoadedApi);
  instance.on("search", (term: string) => {
    searchBox.query = term;
    wrapLoadedApi();
  });
}

function getDefaultInstance(): ComponentInstance {
  type Components = { getInstanceManager(): { getInstance(name: string): ComponentInstance } };
  const components = (globalThis as { PagefindComponents?: Components }).PagefindComponents;
  if (!components) throw new Error("personaliseComponentUI needs pagefind-component-ui.js loaded first, or `instance`");
  return components.getInstanceManager().getInstance("default");
}

let defaultUIOptions: DefaultUIOptions = {};
let defaultUI: Promise<{ api: PagefindApi; searchBox: SearchBox }> | undefined;

/** Returns the options that make `new PagefindUI()` search through this module. Serve it as a file named pagefind.js. */
export function personaliseDefaultUI(options: DefaultUIOptions = {}): { bundlePath: string } {
  defaultUIOptions = options;
  const moduleUrl = import.meta.url;
  if (moduleUrl.endsWith("/pagefind.js")) return { bundlePath: moduleUrl.slice(0, -"pagefind.js".length) };
  logFailure(new Error("personaliseDefaultUI must be imported from a file named pagefind.js, not from a bundle"));
  return { bundlePath: options.bundlePath ?? "/pagefind/" };
}

async function loadDefaultUI() {
  const { bundlePath = "/pagefind/", rerankCount, ...options } = defaultUIOptions;
  const searchBox = new SearchBox(".pagefind-ui__results a[href]", options);
  const api = await import(/* @vite-ignore */ /* webpackIgnore: true */ `${resolveUrl(bundlePath)}pagefind.js`);
  return { api: wrapApi(api, searchBox, rerankCount), searchBox };
}

const ensureDefaultUI = () => (defaultUI ??= loadDefaultUI());

export const options: PagefindApi["options"] = async (...args) => (await ensureDefaultUI()).api.options(...args);
export const search: PagefindApi["search"] = async (...args) => (await ensureDefaultUI()).api.search(...args);
export const mergeIndex: PagefindApi["mergeIndex"] = async (...args) =>
  (await ensureDefaultUI()).api.mergeIndex(...args);
export const filters: PagefindApi["filters"] = async () => (await ensureDefaultUI()).api.filters();
export const destroy: PagefindApi["destroy"] = async () => (await ensureDefaultUI()).api.destroy();

/** The UI calls this on each keystroke. */
export const preload: PagefindApi["preload"] = async (term, options) => {
  const { api, searchBox } = await ensureDefaultUI();
  searchBox.query = term;
  return api.preload(term, options);
};

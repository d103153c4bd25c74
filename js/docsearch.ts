// The entry "penchant/docsearch".
import { SearchBox, type SearchBoxOptions, stripHighlights, toAbsoluteUrl } from "./search-box.js";
import type { Item } from "./types.js";

export type { SearchBoxOptions };

interface Hit {
  url: string;
  content?: string | null;
  hierarchy?: Record<string, string | null>;
}

interface SearchRequest {
  query?: string;
  params?: { query?: string };
}

interface SearchClient {
  search(requests: SearchRequest[] | { requests: SearchRequest[] }, ...rest: unknown[]): Promise<unknown>;
}

interface DocSearchHooks {
  transformItems?(hits: Hit[]): Hit[];
  transformSearchClient?(client: SearchClient): SearchClient;
}

/** Search hits. The "recent" and "favourite" rows have other ids. */
const RESULT_LINKS = '.DocSearch-Hit[id*="-hits"] a[href]';
const HEADING_LEVELS = ["lvl0", "lvl1", "lvl2", "lvl3", "lvl4", "lvl5", "lvl6"];

/** The deepest heading is the title. The headings above it and the content are the text. */
function convertHit({ url, content, hierarchy }: Hit): Item {
  const headings = HEADING_LEVELS.map((level) => hierarchy?.[level]).filter(Boolean);
  return {
    url: toAbsoluteUrl(url),
    title: stripHighlights(headings.pop()),
    text: stripHighlights([...headings, content].join(" ")),
  };
}

/**
 * Returns DocSearch's `props` with hooks that rank the hits for this visitor and learn from the opened ones.
 * The `transformItems` and `transformSearchClient` in `props` still run, before Penchant's.
 */
export function personaliseDocSearch<Props extends object>(props: Props, options: SearchBoxOptions = {}): Props {
  const hooks: DocSearchHooks = props;
  const searchBox = new SearchBox(RESULT_LINKS, options);
  let latestSearchId = 0;
  /** False while DocSearch handles a response that a later search has superseded. */
  let isLatestResponse = false;

  // DocSearch calls this when its dialog opens.
  function transformSearchClient(defaultClient: SearchClient): SearchClient {
    const client = hooks.transformSearchClient?.(defaultClient) ?? defaultClient;
    const profileReady = searchBox.ensureProfile();
    return {
      ...client,
      async search(requests, ...rest) {
        const [request] = Array.isArray(requests) ? requests : requests.requests;
        const query = request?.query ?? request?.params?.query;
        // A request without a query fetches facet values.
        if (!query) return client.search(requests, ...rest);
        const searchId = ++latestSearchId;
        const [response] = await Promise.all([client.search(requests, ...rest), profileReady]);
        isLatestResponse = searchId === latestSearchId;
        if (isLatestResponse) Object.assign(searchBox, { query, rows: [] });
        return response;
      },
    };
  }

  // DocSearch calls this once for each index of a response.
  function transformItems(sourceHits: Hit[]): Hit[] {
    const hits = hooks.transformItems?.(sourceHits) ?? sourceHits;
    if (!isLatestResponse) return hits;
    const rows = searchBox.rankItems(hits.map(convertHit), searchBox.query);
    const offset = searchBox.rows.length;
    for (const { item, from, team } of rows) searchBox.rows.push({ item, from: offset + from, team });
    return rows.map(({ from }) => hits[from]);
  }

  return { ...props, transformSearchClient, transformItems };
}

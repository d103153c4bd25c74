import type { Preferences } from "../shared/preferences.js";
import { searchEngines, searxng } from "./engines.js";
import { feeds } from "./feeds.js";
import type { Site } from "./site.js";

export const bundledSites: Site[] = [...searchEngines, ...feeds];

/** Custom sites come first, so that they override bundled ones. */
export function getAllSites({ customSites, searxngHosts }: Pick<Preferences, "customSites" | "searxngHosts">): Site[] {
  return [...customSites, { ...searxng, hosts: searxngHosts }, ...bundledSites];
}

/** The parameters in which most sites put a query. */
const COMMON_QUERY_PARAMETERS = ["q", "query", "search", "search_query", "k", "s", "keyword", "keywords", "_nkw"];

/** Returns the site data for a page that has none. */
export function createDefaultSite({ hostname }: URL): Site {
  const name = hostname.replace(/^www\./, "");
  return { name, hosts: [name], query: COMMON_QUERY_PARAMETERS, optIn: true, layouts: [] };
}

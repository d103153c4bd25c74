import { parseSite } from "./custom.js";
import { searxng } from "./engines.js";
import { bundledSites } from "./index.js";
import { readPageResults, runToCompletion } from "./page-reader.js";
import { readQuery } from "./reader.js";
import type { Site } from "./site.js";

/** Returns what `npm run read-page` prints. The markup is only parsed: it runs no script and loads nothing. */
export function readSavedPage(html: string, url: string, siteJson?: string) {
  let customSites: Site[];
  try {
    customSites = siteJson ? [parseSite(siteJson)] : [];
  } catch (error) {
    return { problem: (error as Error).message };
  }
  const page = new URL(url);
  // Unlike DOMParser, this attaches declarative shadow roots.
  const document = Document.parseHTMLUnsafe(html);
  const isSearxng = document.querySelector("#urls > article.result, meta[name=generator][content^=searx i]");
  const sites = [...customSites, ...bundledSites, { ...searxng, hosts: isSearxng ? [page.hostname] : [] }];
  const { site, results } = runToCompletion(readPageResults(document, sites, page));
  // A front page may show one story in several lists.
  const distinct = site.optIn
    ? [...Map.groupBy(results, ({ url }) => url).values()].flatMap(([first]) => first ?? [])
    : results;
  return {
    site: site.name,
    query: (results.length > 0 && readQuery(document, site, page)) || null,
    results: distinct.map(({ url, item }) => ({ url: url ?? null, title: item.title, item })),
  };
}

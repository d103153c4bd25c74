// Reads a directory of built HTML, and selects the pages to index.
import type { Progress } from "../../host.js";
import type { PathFilter } from "../filter.js";
import type { Block } from "../markup.js";
import type { Omission, Source } from "../types.js";
import { buildItems } from "./articles.js";
import { classifyPages, getDeclaredOmissionReason, hasOptedIn } from "./classify.js";
import { ContentExtractor } from "./content.js";
import { findDuplicates } from "./duplicates.js";
import { listHtmlFiles } from "./files.js";
import { LinkResolver } from "./links.js";
import { getMetas, getTitles, type Page, readPage } from "./page.js";

export interface SiteOptions {
  /** The URL or URL path at which the directory is served. */
  base?: string;
  /** The encoding of the pages that declare none. */
  encoding?: string;
  /** Keeps listings and other pages that are no articles. */
  all?: boolean;
}

export async function readSite(
  directory: string,
  options: SiteOptions,
  filter: PathFilter,
  progress: Progress,
): Promise<Source> {
  const base = (options.base ?? "/").replace(/^(?!\/|https?:)/, "/").replace(/\/?$/, "/");
  const omissions: Omission[] = [];
  const files = listHtmlFiles(directory, omissions);
  const allPages = files.flatMap((file, index) => {
    progress.show(() => `${index} of ${files.length} pages`);
    try {
      return readPage(file, options.encoding);
    } catch (error) {
      omissions.push({ location: file.path, reason: "unreadable", detail: (error as Error).message });
      return [];
    }
  });

  /** Returns the pages for which `getReason` returns undefined, and records the others. */
  const omitPages = (
    pages: Page[],
    getReason: (page: Page) => string | undefined,
    getDetail?: (page: Page) => string,
  ) =>
    pages.filter((page) => {
      const reason = getReason(page);
      if (reason) omissions.push({ location: page.path, reason, detail: getDetail?.(page) });
      return !reason;
    });
  const resolver = new LinkResolver(allPages, base);
  const published = omitPages(
    allPages,
    (page) => getDeclaredOmissionReason(page) ?? (getTitles(page)[0] ? undefined : "without a title"),
  );
  // Excluded pages still take part in classification, so that a glob does not change the class of another page.
  const classes = classifyPages(published, resolver);
  const basePath = new URL(base, "https://site.invalid").pathname;
  const selected = omitPages(published, ({ path }) => filter.getOmissionReason(path, basePath + path));
  const isForced = (page: Page) => options.all || hasOptedIn(page) || filter.isIncludedByName(page.path);
  const candidates = omitPages(selected, (page) => (isForced(page) ? undefined : classes.get(page)));
  const originals = findDuplicates(candidates, resolver);
  const pages = omitPages(
    candidates,
    (page) => originals.get(page) && "duplicates",
    (page) => `same as ${originals.get(page)?.path}`,
  );

  const extractor = new ContentExtractor(options.encoding);
  const articles = new Map<Page, Block[]>();
  for (const page of pages) articles.set(page, await extractor.extract(page));
  const { rootPath } = resolver;
  const needsBase = options.base === undefined && rootPath !== "/";
  return {
    items: buildItems({ base, resolver, articles, originals, classes }),
    siteNames: [...new Set(pages.flatMap((page) => getMetas(page, "og:site_name")))],
    omissions,
    warnings: needsBase
      ? [`The site's links start with ${rootPath}. If the site is served there, pass --base ${rootPath}.`]
      : [],
  };
}

// Chooses how a page is read: by the first site data that finds results, or else without selectors.
import { findCards } from "../cards/index.js";
import { findRoots } from "../cards/tree.js";
import { createDefaultSite } from "./index.js";
import { type Result, readResults } from "./reader.js";
import { isListPageOf, type Layout, type Site } from "./site.js";

export interface PageResults {
  site: Site;
  /** Undefined if the results were found without selectors. */
  layout?: Layout;
  /** The element that contains all the results, if the layout names one. */
  container?: Element;
  results: Result[];
  /** The document and the open shadow roots that were searched. */
  roots: Node[];
}

/** Reads the results of `document`, whose URL is `page`. Yields often, so that the caller can split the work into tasks. */
export function* readPageResults(document: Document, sites: readonly Site[], page: URL): Generator<void, PageResults> {
  const matching = sites.filter((site) => isListPageOf(site, page));
  const needsShadowRoots = matching.length === 0 || matching.some(({ optIn }) => optIn);
  const roots = needsShadowRoots ? findRoots(document) : [document];
  for (const site of matching) {
    const found = yield* readResults(roots, site, page);
    if (found) return { ...found, roots };
  }
  // An unknown layout of a site that is re-ordered by default is left alone.
  const site = matching.find(({ optIn }) => optIn) ?? matching[0] ?? createDefaultSite(page);
  return { site, roots, results: site.optIn ? yield* findCards(document, roots, page) : [] };
}

/** Runs `steps` to completion in the current task. */
export function runToCompletion<T>(steps: Generator<void, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

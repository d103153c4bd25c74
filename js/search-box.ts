// What the search box adapters share: loading the profile on demand, ranking results, and learning from them.
import type { ShownRow } from "./dom/impression.js";
import { watchList } from "./dom/list.js";
import { matchRows } from "./dom/pairing.js";
import { resolveUrl } from "./dom/read.js";
import type { Item, Profile, RankOptions } from "./types.js";

export interface SearchBoxOptions extends Omit<RankOptions, "query"> {
  /** The profile to use. Default: the one that `open()` gives, which is loaded when the search box is first used. */
  profile?: Profile | Promise<Profile>;
}

/** How long after the search box is first used a search may wait for the profile. Then it returns the source order. */
const PROFILE_TIMEOUT_MS = 1000;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'" };

/** Converts a search engine's highlighted HTML to plain text. */
export function stripHighlights(html: string | null | undefined): string {
  return html?.replace(/<\/?mark>|&(lt|gt|amp|quot|#39);/g, (_, entity) => ENTITIES[entity] ?? "") ?? "";
}

/** An absolute URL lets `forget({ site })` and rules cover an item. Parsing one costs as much as ranking its item. */
export function toAbsoluteUrl(url: string): string | undefined {
  if (/^https?:\/\//.test(url)) return url;
  return /^\/[^/\\]/.test(url) ? location.origin + url : resolveUrl(url)?.href;
}

export function logFailure(error: unknown): void {
  console.error(`Penchant left the search results in their source order: ${(error as Error)?.message}`);
}

export class SearchBox {
  /** The query that is being typed or whose results are displayed. */
  query = "";
  /** The results that may be displayed. */
  rows: ShownRow[] = [];
  readonly #linkSelector: string;
  readonly #options: SearchBoxOptions;
  #profile: Profile | undefined;
  #ready: Promise<unknown> | undefined;

  /** `linkSelector` matches the links of the displayed results. */
  constructor(linkSelector: string, options: SearchBoxOptions) {
    this.#linkSelector = linkSelector;
    this.#options = options;
  }

  /** Starts loading the profile. Resolves when it has loaded, failed or timed out, and never rejects. */
  ensureProfile(): Promise<unknown> {
    this.#ready ??= Promise.race([
      this.#loadProfile().catch(logFailure),
      new Promise((resolve) => setTimeout(resolve, PROFILE_TIMEOUT_MS)),
    ]);
    return this.#ready;
  }

  /** Returns a row for each of `items`, best first. Without a profile, or on an error, they keep the source order. */
  rankItems(items: Item[], query: string): (ShownRow & { from: number })[] {
    const { profile: _, ...rankOptions } = this.#options;
    try {
      if (this.#profile) return this.#profile.rank(items, { ...rankOptions, query });
    } catch (error) {
      logFailure(error);
    }
    return items.map((item, from) => ({ item, from }));
  }

  async #loadProfile(): Promise<void> {
    const profile = await (this.#options.profile ?? import("./index.js").then(({ open }) => open()));
    this.#profile = profile;
    watchList({ learn: (event) => profile.learn(event).catch(logFailure) }, document.documentElement, {
      rows: () => this.#findResultLinks(),
      ranked: () => this.rows,
      query: () => this.query,
      ordered: this.#options.ordered,
    });
  }

  #findResultLinks(): Element[] {
    const links = [...document.querySelectorAll(this.#linkSelector)];
    const indices = matchRows(links, this.rows);
    return links.filter((_, position) => indices[position] !== undefined);
  }
}

import { getLoadedCatalogue, type LoadedCatalogue } from "../catalogue.js";
import { inOption } from "../check.js";
import { Packer } from "../packer.js";
import type { Catalogue, Profile, Recommended, RecommendOptions } from "../types.js";
import { toExplainedRows } from "./ranking.js";
import type { Session } from "./session.js";

const OPTION_NAMES = ["limit", "offset", "time", "like", "current", "filter", "tags", "exclude", "includeOpened"];

/** Applies a caller's predicate for the core. An exception must not unwind through the wasm, so it is kept for later. */
class CatalogueFilter<T> {
  readonly #catalogue: LoadedCatalogue<T>;
  readonly #predicate: (item: T) => unknown;
  #failure: { error: unknown } | undefined;

  constructor(catalogue: LoadedCatalogue<T>, predicate: (item: T) => unknown) {
    this.#catalogue = catalogue;
    this.#predicate = predicate;
  }

  /** Returns those of `indexes`, or else of all items, that pass. */
  apply(indexes?: Uint32Array): number[] {
    try {
      if (!this.#failure) return this.#catalogue.filterIndexes(this.#predicate, indexes);
    } catch (error) {
      this.#failure = { error };
    }
    return [];
  }

  rethrow(): void {
    if (this.#failure) throw this.#failure.error;
  }
}

export function createRecommendMethods<T>(session: Session): Pick<Profile<T>, "recommend"> {
  return {
    recommend<U>(catalogue: Catalogue<U>, rawOptions?: RecommendOptions<U | T, U>): Recommended<U>[] {
      const loaded = getLoadedCatalogue(catalogue);
      const fields = inOption.checkFields(rawOptions ?? {}, "the options", OPTION_NAMES) as RecommendOptions<U>;
      const { like, exclude, filter: predicate, ...options } = fields;
      if (predicate != null && typeof predicate !== "function") inOption.fail("filter", "a function");
      const filter = predicate ? new CatalogueFilter(loaded, predicate) : undefined;
      options.current ??= globalThis.location?.href;
      const createPacker = () =>
        loaded.toItem ? new Packer(session.runtime.limits, loaded.toItem) : session.createPacker();
      const rows = session.callSync(
        (core) => {
          const index = loaded.getIndex(session.runtime);
          const packedLike = createPacker()
            .writeItems([like ?? []].flat(), "like")
            .copy();
          const packedExclude = createPacker()
            .writeItems(exclude ?? [], "exclude")
            .view();
          return toExplainedRows<unknown>([], core.recommend(index, packedLike, packedExclude, filter, options));
        },
        () => {
          // Without the core, the rows are the first of the caller's own items.
          const start = options.offset ?? 0;
          const indexes = loaded.hasOwnItems ? (filter?.apply() ?? [...Array(loaded.size).keys()]) : [];
          const page = indexes.slice(start, start + (options.limit ?? 10));
          return page.map((from) => ({ from, item: undefined, probability: 1 / (page.length + 1), reasons: [] }));
        },
      );
      filter?.rethrow();
      return rows.map(({ from, probability, reasons }) => ({ item: loaded.getItem(from), probability, reasons }));
    },
  };
}

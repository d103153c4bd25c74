// The default entry. It carries the wasm inside, so it needs nothing of a bundler.

import { readCatalogue } from "./catalogue.js";
import { startInlineRuntime } from "./inline-runtime.js";
import type { Source } from "./load.js";
import { readMeaning } from "./meaning.js";
import { openProfile } from "./open.js";
import type { Catalogue, CatalogueOptions, Item, Meaning, OpenOptions, Profile } from "./types.js";

export { type ErrorCode, PenchantError } from "./error.js";
export type * from "./types.js";

/** Opens a profile. It resolves even without storage or WebAssembly; `status` then says what is wrong. */
export function open<T = Item>(options?: OpenOptions<T>): Promise<Profile<T>> {
  return openProfile(options, startInlineRuntime);
}

/** Loads a meaning pack, such as "penchant/meaning/en.bin", from its URL or its bytes. */
export function loadMeaning(source: Source): Promise<Meaning> {
  return readMeaning(source, startInlineRuntime());
}

/** Indexes items to `recommend` from, or loads a file of `penchant index` from its URL or its bytes. */
export function loadCatalogue<T = Item>(
  source: readonly T[] | Source,
  options?: CatalogueOptions<T>,
): Promise<Catalogue<T>> {
  return readCatalogue(source, options, startInlineRuntime());
}

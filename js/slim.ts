// The entry for sites that count bytes: they serve "penchant/core.wasm" themselves.

import { readCatalogue } from "./catalogue.js";
import { inOption } from "./check.js";
import { type Source, startRuntime, type WasmSource } from "./load.js";
import { readMeaning } from "./meaning.js";
import { openProfile } from "./open.js";
import type { Runtime } from "./runtime.js";
import type { Catalogue, CatalogueOptions, Item, Meaning, OpenOptions, Profile } from "./types.js";

export { type ErrorCode, PenchantError } from "./error.js";
export type * from "./types.js";

export interface WasmOption {
  /** "penchant/core.wasm" or "penchant/core.wasm.gz": its URL, a response, its bytes or a compiled module. It is loaded once. */
  wasm: WasmSource;
}

function createRuntimeStarter(options: WasmOption): () => Promise<Runtime> {
  const wasm = options?.wasm ?? inOption.fail("wasm", "the URL or the bytes of penchant/core.wasm");
  return () => startRuntime(() => wasm);
}

/** Opens a profile. It resolves even without storage or WebAssembly; `status` then says what is wrong. */
export async function open<T = Item>(options: OpenOptions<T> & WasmOption): Promise<Profile<T>> {
  return openProfile({ ...options, wasm: undefined }, createRuntimeStarter(options));
}

/** Loads a meaning pack, such as "penchant/meaning/en.bin", from its URL or its bytes. */
export async function loadMeaning(source: Source, options: WasmOption): Promise<Meaning> {
  return readMeaning(source, createRuntimeStarter(options)());
}

/** Indexes items to `recommend` from, or loads a file of `penchant index` from its URL or its bytes. */
export async function loadCatalogue<T = Item>(
  source: readonly T[] | Source,
  options: CatalogueOptions<T> & WasmOption,
): Promise<Catalogue<T>> {
  const starting = createRuntimeStarter(options)();
  const { wasm, ...rest } = options;
  return readCatalogue(source, rest, starting);
}

// Loads a catalogue in short steps, and yields to the page between them.
import { inItem, inOption } from "./check.js";
import { PenchantError } from "./error.js";
import type * as Core from "./generated/core.js";
import { readBytes, type Source } from "./load.js";
import { getPackHandle } from "./meaning.js";
import { Packer, type ToItem } from "./packer.js";
import type { Runtime } from "./runtime.js";
import type { Catalogue, CatalogueOptions, Item } from "./types.js";
import { addSlices, SLICE_BYTES, yieldNow } from "./yield.js";

/** The state behind a `Catalogue`. */
export class LoadedCatalogue<T = unknown> {
  readonly size: number;
  readonly toItem: ToItem | undefined;
  /** Whether it was made from an array, and not from a file. */
  readonly hasOwnItems: boolean;
  readonly #runtime: Runtime;
  /** Absent if the core did not run. */
  #index: Core.CatalogueIndex | undefined;
  /** The caller's own objects, or those of a file's items that have been requested. Absent once closed. */
  #items: (T | undefined)[] | undefined;

  constructor(runtime: Runtime, index?: Core.CatalogueIndex, items?: T[], toItem?: ToItem) {
    this.size = items?.length ?? index?.size() ?? 0;
    this.toItem = toItem;
    this.hasOwnItems = items !== undefined;
    this.#runtime = runtime;
    this.#index = index;
    this.#items = items ?? new Array(this.size).fill(undefined);
  }

  /** Returns the index in the wasm, which only a profile on the same `runtime` can use. */
  getIndex(runtime: Runtime): Core.CatalogueIndex {
    this.#getItems();
    if (this.#index && runtime === this.#runtime) return this.#index;
    throw new PenchantError("crashed", "the core was restarted, so load the catalogue again");
  }

  /** Returns the same object on every call. */
  getItem(index: number): T {
    const items = this.#getItems();
    items[index] ??= parseRecord(this.#runtime.call(() => this.getIndex(this.#runtime).getRecord(index))) as T;
    return items[index];
  }

  /** Returns those of `indexes`, or else of all items, whose item passes `predicate`. */
  filterIndexes(predicate: (item: T) => unknown, indexes?: Uint32Array): number[] {
    if (indexes) return [...indexes].filter((index) => predicate(this.getItem(index)));
    const items = this.#getItems();
    const passing = [];
    for (let index = 0; index < items.length; index++) {
      if (predicate(items[index] ?? this.getItem(index))) passing.push(index);
    }
    return passing;
  }

  find(url: string): T | undefined {
    const text = inOption.checkString(url, "url") ?? "";
    const index = this.#runtime.problem ? undefined : this.#runtime.call(() => this.getIndex(this.#runtime).find(text));
    return index === undefined ? undefined : this.getItem(index);
  }

  close(): void {
    const index = this.#index;
    this.#index = this.#items = undefined;
    // A `filter` may call this while the core is reading the index.
    queueMicrotask(() => index?.free());
  }

  #getItems(): (T | undefined)[] {
    return this.#items ?? inOption.fail("catalogue", "open, but it has been closed");
  }
}

function parseRecord({ item, popularity, group, fields }: Core.CatalogueRecord): Item {
  return {
    ...(fields && JSON.parse(fields)),
    ...item,
    ...(popularity != null && { popularity }),
    ...(group && { group }),
  };
}

const loadedCatalogues = /* @__PURE__ */ new WeakMap<Catalogue<unknown>, LoadedCatalogue>();

export function getLoadedCatalogue<T>(catalogue: Catalogue<T>): LoadedCatalogue<T> {
  const loaded = loadedCatalogues.get(catalogue) as LoadedCatalogue<T> | undefined;
  return loaded ?? inOption.fail("catalogue", "what loadCatalogue resolved to");
}

export async function readCatalogue<T>(
  source: readonly T[] | Source,
  options: CatalogueOptions<T> | undefined,
  starting: Promise<Runtime>,
): Promise<Catalogue<T>> {
  const fields = inOption.checkFields(options ?? {}, "the options", ["meaning", "toItem"]);
  const { meaning, toItem } = fields as CatalogueOptions<T>;
  if (toItem != null && typeof toItem !== "function") inOption.fail("toItem", "a function");
  const items = Array.isArray(source) ? (source.slice() as T[]) : undefined;
  const chunks = items ? [] : await readChunks(source as Source).catch(throwUnreadable);
  const runtime = await starting;
  let index: Core.CatalogueIndex | undefined;
  if (!runtime.problem) {
    const pack = getPackHandle(meaning, runtime);
    index = await buildIndex(
      runtime,
      await (items ? addItems(runtime, items, pack, toItem) : addFile(runtime, chunks, pack)),
    );
  }
  const loaded = new LoadedCatalogue(runtime, index, items, toItem);
  const catalogue: Catalogue<T> = { size: loaded.size, find: (url) => loaded.find(url), close: () => loaded.close() };
  loadedCatalogues.set(catalogue, loaded);
  return catalogue;
}

async function readStream(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<Uint8Array<ArrayBuffer>[]> {
  const reader = stream.getReader();
  const chunks = [];
  for (let result = await reader.read(); !result.done; result = await reader.read()) chunks.push(result.value);
  return chunks;
}

/** Returns a file's bytes, gunzipped if they need it. Joining the chunks would block the page for longer than any step. */
async function readChunks(source: Source): Promise<Uint8Array[]> {
  const input = typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  const body = input instanceof Response && input.ok && input.body;
  const chunks = (body ? await readStream(body) : [await readBytes(input)]).filter((chunk) => chunk.length > 0);
  // An object of any other type reads as no bytes.
  if (chunks.length === 0) throw new Error();
  // A catalogue does not start with the first byte of gzip's magic number.
  if (chunks[0][0] !== 0x1f) return chunks;
  return readStream(new Blob(chunks).stream().pipeThrough(new DecompressionStream("gzip"))).catch(() => {
    throw new Error("the gzipped file is truncated or corrupted");
  });
}

function throwUnreadable({ message }: Error): never {
  // The messages of `fetch` may quote the URL.
  const cause = /^the (server|gzipped)/.test(message) ? message : "pass its items, its URL or its bytes";
  throw new PenchantError("invalid-catalogue", `the catalogue could not be read: ${cause}`);
}

function* sliceChunks(chunks: Uint8Array[]): Generator<Uint8Array> {
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) yield chunk.subarray(start, start + SLICE_BYTES);
  }
}

async function addFile(runtime: Runtime, chunks: Uint8Array[], pack?: Core.Pack): Promise<Core.CatalogueIndexer> {
  const input = runtime.call((wasm) => new wasm.CatalogueFileInput(pack));
  await addSlices(input, sliceChunks(chunks), (slice) => runtime.call(() => input.read(slice)));
  return runtime.call(() => input.finish());
}

async function addItems<T>(runtime: Runtime, sourceItems: T[], pack?: Core.Pack, toItem?: (sourceItem: T) => Item) {
  const { blockItems } = runtime.limits;
  const convert = (some: T[]) => (toItem ? some.map((sourceItem) => toItem(sourceItem)) : (some as Item[]));
  let vectorLength: number | undefined;
  function packItems(items: Item[], start: number, stride = 1): Core.Packed {
    const packed = new Packer(runtime.limits).writeItems(items, "items", (index) => start + index * stride).view();
    vectorLength ??= packed.vectors[0]?.length;
    if (packed.vectors.some(({ length }) => length !== vectorLength)) inItem.fail("all vectors", "of one length");
    return packed;
  }

  const stride = Math.floor(sourceItems.length / blockItems) + 1;
  const sample = Array.from(
    { length: Math.ceil(sourceItems.length / stride) },
    (_, index) => sourceItems[index * stride],
  );
  const input = runtime.call(
    (wasm) => new wasm.CatalogueItemInput(pack, packItems(convert(sample), 0, stride), sourceItems.length),
  );
  const starts = Array.from({ length: Math.ceil(sourceItems.length / blockItems) }, (_, block) => block * blockItems);
  await addSlices(input, starts, (start) =>
    runtime.call(() => {
      const items = convert(sourceItems.slice(start, start + blockItems));
      const packed = packItems(items, start);
      const popularities = Float32Array.from(items, ({ popularity }) =>
        typeof popularity === "number" ? popularity : Number.NaN,
      );
      const groups = items.map(({ group }) =>
        typeof group === "string" || typeof group === "number" ? String(group) : "",
      );
      input.add(packed, popularities, groups);
    }),
  );
  return runtime.call(() => input.finish());
}

async function buildIndex(runtime: Runtime, indexer: Core.CatalogueIndexer): Promise<Core.CatalogueIndex> {
  try {
    while (runtime.call(() => indexer.step())) await yieldNow();
  } catch (thrown) {
    indexer.free();
    throw thrown;
  }
  return runtime.call(() => indexer.finish());
}

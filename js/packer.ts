// Checks the items and events that callers pass, and writes them for crates/wasm/src/packed.rs, field for field.
import { type Fields, inEvent, inItem, MAX_TIME } from "./check.js";
import { PenchantError } from "./error.js";
import type { Packed, PackingLimits } from "./generated/core.js";
import type { Item, LearnEvent } from "./types.js";

export type ToItem = (source: never) => Item;

const EVENT_FIELDS: Record<LearnEvent["type"], string[]> = {
  visit: ["type", "item", "time", "key", "dwellMs", "query", "weight"],
  list: ["type", "items", "clicked", "time", "key", "dwellMs", "query", "site", "ordered", "seen", "from", "teams"],
  like: ["type", "item", "time", "key", "query"],
  dislike: ["type", "item", "time", "key", "query"],
};
const EVENT_TYPES = /* @__PURE__ */ Object.keys(EVENT_FIELDS) as LearnEvent["type"][];
/** `Date.parse` reads other spellings too, but not alike in every browser. */
const ISO_DATE = /^\d{4}(-\d\d|$)/;

let encoder: TextEncoder | undefined;
let scratch: Uint8Array | undefined;

/** Valid until the next call. Lone surrogates become U+FFFD. */
export function encode(text: string): Uint8Array {
  encoder ??= new TextEncoder();
  scratch ??= new Uint8Array(1 << 18);
  if (3 * text.length > scratch.length) return encoder.encode(text);
  return scratch.subarray(0, encoder.encodeInto(text, scratch).written);
}

export class Packer {
  readonly #limits: PackingLimits;
  readonly #toItem: ToItem | undefined;
  #texts = "";
  readonly #numbers: number[] = [];
  readonly #vectors: ArrayLike<number>[] = [];
  #vectorBytes = 0;

  constructor(limits: PackingLimits, toItem?: ToItem) {
    this.#limits = limits;
    this.#toItem = toItem;
  }

  /** Approximate size in bytes. */
  get size(): number {
    return this.#texts.length + 8 * this.#numbers.length + this.#vectorBytes;
  }

  /** Borrows the caller's vectors and a scratch buffer that the next packer overwrites. Use it synchronously. */
  view(): Packed {
    return { texts: encode(this.#texts), numbers: this.#numbers, vectors: this.#vectors };
  }

  /** Returns an owned copy, which stays valid. */
  copy(): Packed {
    const vectors = this.#vectors.map((vector) => new Float32Array(vector));
    return { texts: encode(this.#texts).slice(), numbers: new Float64Array(this.#numbers), vectors };
  }

  /** If `sources` is a slice of the caller's array, `getSourceIndex` maps its indexes for error messages. */
  writeItems(sources: unknown, field = "items", getSourceIndex?: (index: number) => number): this {
    this.#writeArray(inItem.checkArray(sources, field, this.#limits.items), (source, index) => {
      const item = this.#toItem ? this.#toItem(source as never) : source;
      const sourceIndex = field === "items" ? (getSourceIndex?.(index) ?? index) : undefined;
      if (typeof item !== "object" || item === null) inItem.fail(formatFieldName(sourceIndex, ""), "an object");
      this.#writeItem(item as Fields, sourceIndex);
      if (this.#texts.length > this.#limits.listBytes) throw createTooLargeError(field, this.#limits.listBytes);
    });
    return this;
  }

  writeEvent(value: unknown, now: number): void {
    if (typeof value !== "object" || value === null) inEvent.fail("an event", "an object");
    const type = inEvent.checkChoice((value as Fields).type, "type", EVENT_TYPES);
    const event = inEvent.checkFields(value, "this type of event", EVENT_FIELDS[type]);
    const writeDwell = (ms: unknown) =>
      this.#writeNumber(inEvent.checkNumber(ms, "dwellMs", 0, Number.MAX_SAFE_INTEGER));
    this.#writeText(type);
    this.#writeNumber(inEvent.checkTime(event.time, "time") ?? now);
    this.#writeText(inEvent.checkString(typeof event.key === "number" ? String(event.key) : event.key, "key"));
    this.#writeText(inEvent.checkString(event.query, "query"));
    this.#writeNumber(inEvent.checkNumber(event.weight, "weight"));
    if (type !== "list") {
      this.writeItems([event.item], "item");
      // As a list whose one row was clicked.
      this.#numbers.push(1, 0, 1);
      writeDwell(event.dwellMs);
      return;
    }
    this.writeItems(event.items);
    this.#writePositions(event.clicked, "clicked");
    this.#writeColumn(event.dwellMs ?? [], "dwellMs", writeDwell);
    this.#writeText(inEvent.checkString(event.site, "site"));
    this.#writeNumber(inEvent.checkBoolean(event.ordered, "ordered") ?? true);
    this.#writeNumber(event.seen == null ? undefined : inEvent.checkPosition(event.seen, "seen"));
    this.#writePositions(event.from ?? [], "from");
    this.#writeColumn(event.teams ?? [], "teams", (team) =>
      this.#writeText(inEvent.checkString(team, "each of teams")),
    );
  }

  #writeItem(
    { id, url, title, text, tags, vector, score, published, isPublic }: Fields,
    index: number | undefined,
  ): void {
    this.#writeItemText(typeof id === "number" || typeof id === "bigint" ? String(id) : id, index, ".id");
    this.#writeItemText(url, index, ".url");
    this.#writeItemText(title, index, ".title");
    this.#writeItemText(text, index, ".text");
    if (tags == null) this.#numbers.push(0);
    else if (!Array.isArray(tags)) inItem.fail(formatFieldName(index, ".tags"), "an array of strings");
    else this.#writeArray(tags.slice(0, this.#limits.tags), (tag) => this.#writeItemText(tag, index, ".tags[]"));
    this.#numbers.push(
      typeof score === "number" ? score : Number.NaN,
      published == null ? Number.NaN : parseTime(published),
      isPublic === true ? 1 : 0,
      vector == null ? Number.NaN : this.#writeVector(vector as number[], index),
    );
  }

  /** Returns the index of `values` in `#vectors`, or NaN if it is empty. */
  #writeVector(values: ArrayLike<number>, index: number | undefined): number {
    const maxLength = this.#limits.vectorLength;
    let isValid = typeof values === "object" && Number.isInteger(values.length) && values.length <= maxLength;
    for (let n = 0; isValid && n < values.length; n++) isValid = Number.isFinite(values[n]);
    if (!isValid) inItem.fail(formatFieldName(index, ".vector"), `an array of at most ${maxLength} finite numbers`);
    if (values.length <= 0) return Number.NaN;
    this.#vectorBytes += 4 * values.length;
    return this.#vectors.push(values) - 1;
  }

  #writeItemText(value: unknown, index: number | undefined, field: string): void {
    if (value == null) this.#texts += "\0";
    else this.#writeText(typeof value === "string" ? value : inItem.fail(formatFieldName(index, field), "a string"));
  }

  #writeText(text = ""): void {
    const truncated = text.length > this.#limits.textLength ? text.slice(0, this.#limits.textLength) : text;
    this.#texts += truncated.includes("\0") ? truncated.replaceAll("\0", " ") : truncated;
    this.#texts += "\0";
  }

  #writeNumber(number: number | boolean | undefined): void {
    this.#numbers.push(Number(number));
  }

  #writeArray(values: ArrayLike<unknown>, write: (value: unknown, index: number) => void): void {
    this.#numbers.push(values.length);
    for (let index = 0; index < values.length; index++) write(values[index], index);
  }

  /** A field of a list event that has up to one value for each row. */
  #writeColumn(values: unknown, field: string, write: (value: unknown) => void): void {
    this.#writeArray(inEvent.checkArray(values, field, this.#limits.items), write);
  }

  #writePositions(positions: unknown, field: string): void {
    const each = `each of ${field}`;
    this.#writeColumn(positions, field, (value) => this.#writeNumber(inEvent.checkPosition(value, each)));
  }
}

export function createTooLargeError(what: string, bytes: number): PenchantError {
  return new PenchantError("too-large", `${what} must come to at most ${bytes / 2 ** 20} MiB in one call`);
}

/** NaN for anything but a time, since callers' objects may have a `published` that means something else. */
function parseTime(value: unknown): number {
  if (value instanceof Date) return value.getTime();
  if (typeof value === "number") return Math.abs(value) <= MAX_TIME ? value : Number.NaN;
  return typeof value === "string" && ISO_DATE.test(value) ? Date.parse(value) : Number.NaN;
}

function formatFieldName(index: number | undefined, field: string): string {
  return (index === undefined ? "item" : `items[${index}]`) + field;
}

// Reads items from JSON, a JSON Feed or JSON Lines.
import { convertHtmlToText, stripMarkup } from "./markup.js";
import { MAX_TEXT_LENGTH, type Source, type SourceItem } from "./types.js";

/** The accepted names of each field, in lower case and without punctuation. The first that has a value is used. */
const FIELD_NAMES = {
  id: ["id", "sku", "productid", "itemid"],
  url: ["url", "link", "href", "permalink", "externalurl"],
  title: ["title", "name", "headline"],
  text: ["text", "description", "summary", "excerpt", "contenttext", "content", "body", "contenthtml", "bodyhtml"],
  tags: ["tags", "categories", "keywords"],
  vector: ["vector", "embedding"],
  lang: ["lang", "language"],
  published: ["published", "datepublished", "publishedat", "pubdate", "dategmt", "date", "datemodified"],
  popularity: ["popularity"],
  group: ["group", "groupid", "itemgroupid"],
  image: ["image", "imageurl", "imagelink", "thumbnail", "bannerimage"],
};
type FieldName = keyof typeof FIELD_NAMES;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Unwraps values such as WordPress's `{ rendered }`, a tag's `{ name }` and an image's `{ src }`. */
const unwrapValue = (value: unknown) =>
  isObject(value) ? (value.rendered ?? value.name ?? value.title ?? value.url ?? value.src ?? value) : value;

/** `keptNames` are the lowercase names of --keep, which stay in `fields` even if they also fill a standard field. */
function readItem(value: unknown, location: string, keptNames: string[]): SourceItem {
  if (!isObject(value)) throw new Error(`${location} must be an object`);
  const fields = { ...value };
  const keys = new Map(Object.keys(value).map((key) => [key.toLowerCase().replace(/[^a-z]/g, ""), key]));
  /** Moves a field out of `fields`, and returns its value and its original name. */
  const takeField = (name: FieldName): [unknown, string] => {
    const key = FIELD_NAMES[name].map((alias) => keys.get(alias) ?? "").find((key) => (value[key] ?? "") !== "") ?? "";
    if (key.toLowerCase() === name || !keptNames.includes(key.toLowerCase())) delete fields[key];
    return [value[key], key];
  };
  const fail = (name: string, expected: string): never => {
    throw new Error(`${location}: ${name} must be ${expected}`);
  };
  const toText = (field: unknown, name: string) => {
    const text = unwrapValue(field) ?? "";
    return typeof text === "string" || typeof text === "number" ? String(text).trim() : fail(name, "text");
  };
  const takeText = (name: FieldName) => toText(takeField(name)[0], name);
  const takeProse = (name: FieldName) => {
    const [field, key] = takeField(name);
    // A title such as "The <img> element" is plain text, unless it is wrapped as in `{ rendered }`.
    const isPlainText = /_text$/.test(key) || (name === "title" && typeof field === "string");
    const convert = /html/i.test(key) ? convertHtmlToText : isPlainText ? String : stripMarkup;
    return convert(toText(field, name)).slice(0, MAX_TEXT_LENGTH);
  };

  const [tags = [], vector = [], popularity, image, date] = (
    ["tags", "vector", "popularity", "image", "published"] as const
  )
    .map(takeField)
    .map(([field]) => field);
  if (!Array.isArray(vector) || !vector.every(Number.isFinite)) return fail("vector", "an array of numbers");
  if (popularity !== undefined && !(Number(popularity) >= 0)) fail("popularity", "a count, from 0 up");
  const imageUrl = [image].flat().map((one) => (isObject(one) ? (one.url ?? one.src) : one))[0];
  const item = {
    location,
    id: takeText("id"),
    url: takeText("url"),
    title: takeProse("title"),
    text: takeProse("text"),
    tags: (Array.isArray(tags) ? tags : toText(tags, "tags").split(",")).map((tag) => toText(tag, "each of tags")),
    vector,
    lang: takeText("lang"),
    dates: date === undefined ? [] : [typeof date === "string" ? date.trim() : JSON.stringify(date)],
    popularity: popularity === undefined ? undefined : Number(popularity),
    group: takeText("group"),
    image: typeof imageUrl === "string" ? imageUrl : undefined,
    fields,
  };
  return item.id || item.url || item.title ? item : fail("one of id, url and title", "given");
}

/** A reviver that keeps an integer as its digits if a double would round it. */
function preserveLongIntegers(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value;
}

/** Returns the value, or the `SyntaxError`. */
function tryParse(text: string): unknown {
  try {
    // A reviver makes parsing several times slower, so it is used only if the text has a long integer.
    return JSON.parse(text, /[:,[]\s*-?\d{16}/.test(text) ? preserveLongIntegers : undefined);
  } catch (error) {
    return error;
  }
}

/** Accepts an array of items, an object with one such array, or one item on each line. */
export function readJson(text: string, keep = ""): Source {
  const keptNames = keep.split(",").map((name) => name.trim().toLowerCase());
  const source: Source = { items: [], siteNames: [], omissions: [], warnings: [] };
  const document = tryParse(text);
  if (!(document instanceof SyntaxError)) {
    const wrapper = isObject(document) ? document : {};
    const arrays = Object.values(wrapper).filter((field) => Array.isArray(field) && isObject(field[0]));
    const items = [wrapper.items ?? (arrays.length === 1 ? arrays[0] : document)].flat();
    if (items[0] !== document && typeof wrapper.title === "string") source.siteNames.push(wrapper.title);
    return { ...source, items: items.map((item, index) => readItem(item, `item ${index + 1}`, keptNames)) };
  }
  if (/^\s*(\[|\{\s*\n)/.test(text)) throw new Error(`the JSON is truncated or not valid: ${document.message}`);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const item = tryParse(line.trim());
    if (item instanceof SyntaxError)
      throw new Error(`line ${index + 1} is not JSON; pass a directory of HTML, JSON, JSON Lines, RSS or Atom`);
    source.items.push(readItem(item, `line ${index + 1}`, keptNames));
  }
  return source;
}

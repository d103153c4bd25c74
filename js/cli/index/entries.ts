// Turns the items of any source into catalogue entries: unique, titled, dated and with their related pages.
import { parsePublicationDates, RelatedPageFinder, stripSiteNames } from "../../generated/logs.js";
import type { Host } from "../../logs/wasm.js";
import type { Entry, Omission, Source, SourceItem } from "./types.js";

const MAX_DERIVED_TITLE_LENGTH = 80;
/** The writer's limit, `Item::NAME_BYTES`. */
const MAX_URL_BYTES = 2048;

/** Rust refuses the escape of a lone surrogate. */
const toJson = (value: unknown) =>
  JSON.stringify(value, (_, field) => (typeof field === "string" ? field.toWellFormed() : field));

/** Removes the items of a feed or a JSON file that cannot be stored, or that repeat an earlier item. */
export function removeUnusableItems(source: Source): void {
  const firstItems = new Map<string, SourceItem>();
  source.items = source.items.filter((item) => {
    const { id, url, title, location } = item;
    const omit = (reason: string, detail?: string) => void source.omissions.push({ location, reason, detail });
    if (!id && !url && !title) return omit("without a link or title");
    if (Buffer.byteLength(url ?? "") > MAX_URL_BYTES) return omit("unreadable", "its URL is longer than 2,048 bytes");
    const first = id || url ? firstItems.getOrInsert(id ? `id ${id}` : `url ${url}`, item) : item;
    if (first === item) return true;
    if (id && (first.url !== url || first.title !== title))
      throw new Error(
        `${location} has the same id as ${first.location}; give each item its own id, and variants one group`,
      );
    return omit("duplicates", `same as ${first.location}`);
  });
}

/** The first sentence of `text`, or as many of its words as fit in a title. */
function deriveTitle(text: string): string {
  const [first] = new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text.slice(0, 300));
  const sentence = first.segment.trim();
  if (sentence.length <= MAX_DERIVED_TITLE_LENGTH) return sentence;
  return `${sentence.slice(0, MAX_DERIVED_TITLE_LENGTH).replace(/\s+\S*$/, "")}…`;
}

/** Returns each item's first valid date, and an omission for each item that has only invalid ones. */
function parseDates(items: SourceItem[], order: string | undefined, host: Host) {
  const texts = [...new Set(items.flatMap(({ dates }) => dates))];
  const parsed: { Ok?: number; Err?: string }[] = JSON.parse(
    parsePublicationDates(toJson([texts, order ?? null]), host),
  );
  const results = new Map(texts.map((text, index) => [text, parsed[index]]));
  const skippedDates: Omission[] = [];
  const times = items.map(({ dates, location }) => {
    const time = dates.map((date) => results.get(date)?.Ok).find((candidate) => candidate !== undefined);
    if (time === undefined && dates.length > 0) {
      const detail = `"${dates[0].slice(0, 60)}": ${results.get(dates[0])?.Err}`;
      skippedDates.push({ location, reason: "unreadable dates", detail });
    }
    return time;
  });
  return { times, skippedDates };
}

function findRelated(entries: Entry[], items: SourceItem[], host: Host): Entry["related"][] {
  const finder = new RelatedPageFinder();
  for (const [index, { url, lang, title, tags = [], published }] of entries.entries()) {
    const isDated = published !== undefined;
    finder.addPage(toJson({ ...items[index].content, url, lang, title: [title, ...tags].join("\n"), isDated }));
  }
  return JSON.parse(finder.findRelated(host));
}

/** logs.wasm must be initialized. `dateOrder` is the value of --dates. */
export function buildEntries({ items, siteNames }: Source, dateOrder: string | undefined, host: Host) {
  const { times, skippedDates } = parseDates(items, dateOrder, host);
  const titles: string[] = JSON.parse(
    stripSiteNames(toJson([items.map(({ url = "", title = "" }) => [url, title]), siteNames])),
  );
  const entries = items.map(({ location, dates, content, ...entry }, index): Entry => {
    const title = titles[index] || (entry.url && entry.text ? deriveTitle(entry.text) : "");
    return { ...entry, title, published: times[index] };
  });
  if (items[0].content) {
    for (const [index, related] of findRelated(entries, items, host).entries()) entries[index].related = related;
  }
  return { entries, skippedDates };
}

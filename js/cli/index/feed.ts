// Reads an RSS or Atom feed.
import { type AtomFeed, DetectError, type MediaNs, parseFeed, type RssFeed } from "feedsmith";
import { convertHtmlToText, stripMarkup } from "./markup.js";
import { MAX_TEXT_LENGTH, type Source, type SourceItem } from "./types.js";

/** The fields of an RSS item or an Atom entry. RSS items may embed Atom elements, so one reader serves both. */
type FeedItem = RssFeed.Item<string>;

/** Resolves `url` against the nested `xml:base` values in `bases`, from the outermost to the innermost. */
function resolveUrl(url: string | undefined, bases: (string | undefined)[]): string | undefined {
  if (!url) return undefined;
  const placeholder = "https://relative.invalid";
  const resolved = [...bases, url].reduce<string>(
    (base, part) => URL.parse(part ?? "", base)?.href ?? base,
    placeholder,
  );
  return URL.canParse(url) ? url : resolved.replace(placeholder, "");
}

/** Converts a text construct of RFC 4287, section 3.1. */
function readAtomText({ value = "", type = "text" }: AtomFeed.Content = {}): string {
  return /html/.test(type) ? convertHtmlToText(value) : value;
}

function findAtomLink(links: AtomFeed.Link<string>[] = [], expectedRel = "alternate"): string | undefined {
  const candidates = links.filter(({ rel = "alternate" }) => rel === expectedRel);
  return (candidates.find(({ type = "text/html" }) => /html/.test(type)) ?? candidates[0])?.href;
}

function readItem(item: FeedItem, location: string, feedBases: (string | undefined)[]): SourceItem {
  const { atom = {}, dc, guid } = item;
  const bases = [...feedBases, item.xml?.base];
  const permalink = [guid?.isPermaLink === false ? undefined : guid?.value, atom.id].find((id) =>
    /^https?:/.test(id ?? ""),
  );
  const url = resolveUrl(item.link ?? findAtomLink(atom.links) ?? permalink, bases);
  const media: MediaNs.Content[] = [item.media ?? {}, ...(item.media?.groups ?? []), ...(item.media?.contents ?? [])];
  const texts = [
    stripMarkup(item.description ?? ""),
    readAtomText(atom.summary),
    convertHtmlToText(item.content?.encoded ?? ""),
    readAtomText(atom.content),
    ...[...media.map((part) => part.description?.value), item.itunes?.summary].map((text) => stripMarkup(text ?? "")),
  ];
  const attachments = [...media, ...(item.enclosures ?? [])] as MediaNs.Content[];
  const image =
    media.flatMap((part) => part.thumbnails ?? [])[0]?.url ??
    attachments.find(({ type, medium }) => (medium ?? type)?.startsWith("image"))?.url ??
    atom.links?.find(({ rel, type }) => rel === "enclosure" && type?.startsWith("image"))?.href ??
    item.itunes?.image;
  const categories = [
    ...(item.categories ?? []).map(({ name }) => name),
    ...(atom.categories ?? []).map(({ label, term }) => label ?? term),
    ...(dc?.subjects ?? []),
  ];
  return {
    location: url ?? location,
    id: url ? undefined : (guid?.value ?? atom.id),
    url,
    title: stripMarkup(item.title ?? "") || readAtomText(atom.title),
    text: texts.find(Boolean)?.slice(0, MAX_TEXT_LENGTH),
    tags: categories.flatMap((category) => (category ? stripMarkup(category) : [])),
    image: resolveUrl(image, bases),
    lang: item.xml?.lang,
    dates: [item.pubDate, atom.published, dc?.dates?.[0], atom.updated].filter((date) => date !== undefined),
  };
}

function parse(xml: string): ReturnType<typeof parseFeed<string>> {
  try {
    return parseFeed(xml);
  } catch (error) {
    if (error instanceof DetectError)
      throw new Error("this is no RSS or Atom feed; for HTML pages, pass their directory");
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Error(`the feed is truncated or is not valid XML: ${message}`);
  }
}

export function readFeed(xml: string): Source {
  const { format, feed } = parse(xml);
  // The parser closes open elements, so it accepts a truncated download.
  if (!/<\/([\w.-]+:)?(rss|feed|RDF)\s*>/i.test(xml)) throw new Error("the feed is truncated");
  // Both formats take the shape of RSS, with the Atom elements under `atom`.
  const channel = (
    format === "atom"
      ? {
          atom: feed,
          xml: feed.xml,
          items: feed.entries?.map((atom) => ({
            atom,
            dc: atom.dc,
            media: atom.media,
            itunes: atom.itunes,
            xml: atom.xml,
          })),
        }
      : feed
  ) as RssFeed.Feed<string>;
  const bases = [
    findAtomLink(channel.atom?.links, "self") ?? channel.link ?? findAtomLink(channel.atom?.links),
    channel.xml?.base,
  ];
  const items = (channel.items ?? []).map((item, index) => readItem(item, `item ${index + 1}`, bases));
  for (const item of items) item.lang ??= channel.language ?? channel.xml?.lang;
  return { items, siteNames: [channel.title ?? readAtomText(channel.atom?.title)], omissions: [], warnings: [] };
}

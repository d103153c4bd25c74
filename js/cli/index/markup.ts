// Parses HTML in one streaming pass into text blocks and metadata. It builds no tree, so nesting depth is unlimited.
import { Parser } from "htmlparser2";

type Attributes = Record<string, string | undefined>;

export interface Link {
  href: string;
  text: string;
  rel: string;
}

/** The text between two block-level tags. */
export interface Block {
  text: string;
  kind: "title" | "heading" | "term" | "code" | "text";
  /** A link that spans several blocks is in each of them, with that block's part of its text. */
  links: Link[];
  /** The selector of the innermost enclosing region. */
  selector: string;
}

/** A container element that holds the blocks from `start` up to `end`. */
export interface Region {
  /** "main", "article", or the tag name with its class or id. */
  selector: string;
  start: number;
  end: number;
}

export interface ParsedHtml {
  title: string;
  lang?: string;
  baseHref?: string;
  /** The contents of `<meta>` elements, by lowercase name. */
  metas: Map<string, string[]>;
  /** Every `<link>` and `<a>` with a `rel`, in or outside the content. */
  relations: Link[];
  jsonLd: string[];
  blocks: Block[];
  regions: Region[];
  /** `<time>` elements and microformat dates, except those marked as modification dates. */
  times: { value: string; blockIndex: number; isPublished: boolean }[];
  /** The block indices at which search fields occur. */
  searchFields: number[];
  /** The block indices at which images, videos and embedded frames occur. */
  media: number[];
}

const toSet = (names: string) => new Set(names.split(" "));
const NON_TEXT_TAGS = toSet(
  "script style template noscript svg title button select textarea label dialog iframe rt rp",
);
const NAVIGATION_TAGS = toSet("nav aside footer");
const NAVIGATION_ROLES = toSet("navigation banner contentinfo complementary search dialog");
/** Class names and ids that stand for those roles, and those of permalink markers and screen-reader text. */
const NAVIGATION_NAMES =
  /(^|\s)(nav|navbar|menu|sidebar|breadcrumbs?|footer|pagination|comments|headerlink|header-anchor|sr-only|visually-hidden)(\s|$)/;
const INLINE_TAGS = toSet(
  "a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark q rb ruby s samp small span strong sub sup time tt u var wbr",
);
const CONTAINER_TAGS = toSet("main article section div td");
const MEDIA_TAGS = toSet("img video audio iframe");
const BLOCK_KINDS = new Map<string, Block["kind"]>([
  ["h1", "title"],
  ...["h2", "h3", "h4", "h5", "h6"].map((name) => [name, "heading"] as const),
  ["dt", "term"],
  ["pre", "code"],
]);
const MODIFICATION_WORDS = /updated|modified|edited|revis/i;

const collapseWhitespace = (text: string) => text.replace(/[\s¶\u200b]{2,}|[^\S ]|[¶\u200b]/g, " ").trim();

function isIgnored(name: string, attributes: Attributes): boolean {
  if (NON_TEXT_TAGS.has(name) || NAVIGATION_TAGS.has(name)) return true;
  if (name === "html" || name === "body" || name === "main") return false;
  return (
    NAVIGATION_ROLES.has(attributes.role ?? "") ||
    attributes.hidden !== undefined ||
    attributes["aria-hidden"] === "true" ||
    attributes["data-penchant-ignore"] !== undefined ||
    NAVIGATION_NAMES.test(attributes.class ?? "") ||
    // The id of a section or a heading is the slug of its title, which may be "Pagination".
    (name === "div" && !attributes.class?.includes("section") && NAVIGATION_NAMES.test(attributes.id ?? ""))
  );
}

function getSelector(name: string, { role, id, class: className }: Attributes): string | undefined {
  if (name === "main" || role === "main") return "main";
  if (name === "article") return name;
  if (!CONTAINER_TAGS.has(name)) return undefined;
  // A class is more likely than an id to be the same on every page of a template.
  return className ? `${name}.${className}` : id && `${name}#${id}`;
}

/** What an element's descendants inherit. An element that changes nothing shares its parent's context. */
interface Context {
  isIgnored: boolean;
  kind: Block["kind"];
  region?: Region;
  link?: Link;
  /** Receives the element's text instead of, or besides, the current block. */
  capture?: { text: string; onEnd(text: string): void };
}

class HtmlHandler {
  readonly result: ParsedHtml = {
    title: "",
    metas: new Map(),
    relations: [],
    jsonLd: [],
    blocks: [],
    regions: [],
    times: [],
    searchFields: [],
    media: [],
  };
  #context: Context = { isIgnored: false, kind: "text" };
  readonly #ancestors: Context[] = [];
  #text = "";
  #links: Link[] = [];
  #currentLink?: Link;
  /** The latest text node that was not blank, ignored or not. */
  #previousText = "";

  onopentag(name: string, attributes: Attributes): void {
    const parent = this.#context;
    this.#ancestors.push(parent);
    const selector = getSelector(name, attributes);
    // The main content is read even if an ancestor has a class name such as "sidebar".
    const isHidden =
      selector === "main" && attributes.hidden === undefined ? false : parent.isIgnored || isIgnored(name, attributes);
    if (name === "br") this.#text += " ";
    else if (!INLINE_TAGS.has(name) && (!isHidden || NAVIGATION_TAGS.has(name))) this.#endBlock();

    const blockIndex = this.result.blocks.length;
    const kind = parent.kind === "code" ? undefined : BLOCK_KINDS.get(name);
    const link =
      name === "a" && attributes.href ? { href: attributes.href, text: "", rel: attributes.rel ?? "" } : undefined;
    const region = selector ? { selector, start: blockIndex, end: blockIndex } : undefined;
    const onEnd = this.#readMetadata(name, attributes);
    if (region) this.result.regions.push(region);
    if (isHidden === parent.isIgnored && !kind && !link && !region && !onEnd) return;
    this.#context = {
      isIgnored: isHidden,
      kind: kind ?? parent.kind,
      region: region ?? parent.region,
      link: link ?? parent.link,
      capture: onEnd ? { text: "", onEnd } : parent.capture,
    };
  }

  ontext(text: string): void {
    const { capture, isIgnored, link } = this.#context;
    if (capture) capture.text += text;
    if (text.length < 40 && /\S/.test(text)) this.#previousText = text;
    if (isIgnored) return;
    this.#text += text;
    if (!link) return;
    if (link !== this.#currentLink) this.#links.push({ ...link });
    this.#currentLink = link;
    this.#links[this.#links.length - 1].text += text;
  }

  onclosetag(name: string): void {
    const [context, parent] = [this.#context, this.#ancestors.pop() ?? this.#context];
    if (!context.isIgnored && name !== "br" && !INLINE_TAGS.has(name)) this.#endBlock();
    if (context.region && context.region !== parent.region) context.region.end = this.result.blocks.length;
    if (context.capture !== parent.capture) context.capture?.onEnd(context.capture.text);
    this.#context = parent;
  }

  onend(): void {
    this.#endBlock();
  }

  #endBlock(): void {
    if (this.#text === "") return;
    const text = collapseWhitespace(this.#text);
    for (const link of this.#links) link.text = collapseWhitespace(link.text);
    const { kind, region } = this.#context;
    if (text) this.result.blocks.push({ text, kind, links: this.#links, selector: region?.selector ?? "" });
    [this.#text, this.#links, this.#currentLink] = ["", [], undefined];
  }

  /** Records the element's metadata. Returns a callback if that needs the element's text. */
  #readMetadata(name: string, attributes: Attributes): ((text: string) => void) | undefined {
    const { result } = this;
    const blockIndex = result.blocks.length;
    if (name === "meta") {
      const key = attributes.name ?? attributes.property ?? attributes.itemprop ?? attributes["http-equiv"];
      if (key && attributes.content) result.metas.getOrInsert(key.toLowerCase(), []).push(attributes.content.trim());
    } else if (name === "html") {
      result.lang ??= attributes.lang ?? attributes["xml:lang"];
    } else if (name === "base") {
      result.baseHref ??= attributes.href;
    } else if (name === "title" && !this.#context.isIgnored) {
      return (text) => {
        result.title ||= collapseWhitespace(text);
      };
    } else if (name === "script" && attributes.type === "application/ld+json") {
      return (text) => result.jsonLd.push(text);
    } else if ((name === "a" || name === "link") && attributes.rel && attributes.href) {
      const { href, rel } = attributes;
      return (text) => result.relations.push({ href, rel: rel.toLowerCase(), text: collapseWhitespace(text) });
    } else if (name === "input" && (attributes.type === "search" || /^(q|s|query)$/.test(attributes.name ?? ""))) {
      result.searchFields.push(blockIndex);
    } else if (MEDIA_TAGS.has(name) && !this.#context.isIgnored) {
      result.media.push(blockIndex);
    } else if (name === "time" || name === "abbr" || attributes.itemprop === "datePublished") {
      const labels = `${attributes.itemprop} ${attributes.class}`;
      const isPublished = /published/i.test(labels) || attributes.pubdate !== undefined;
      if (!isPublished && (name === "abbr" || MODIFICATION_WORDS.test(labels + this.#previousText))) return undefined;
      const value = attributes.datetime ?? attributes.content ?? (name === "abbr" ? attributes.title : undefined);
      return (text) => {
        // A duration or a time of day has no year, and Hugo gives undated pages the year 1.
        const date = value ?? collapseWhitespace(text);
        if (/[12]\d{3}/.test(date)) result.times.push({ value: date, blockIndex, isPublished });
      };
    }
    return undefined;
  }
}

export function parseHtml(html: string): ParsedHtml {
  const handler = new HtmlHandler();
  new Parser(handler).end(html);
  return handler.result;
}

/** Removes tags and decodes entities. Code blocks and ruby annotations are dropped. */
export function convertHtmlToText(html: string): string {
  const blocks = parseHtml(html).blocks.filter(({ kind }) => kind !== "code");
  return blocks.map(({ text }) => text).join(" ");
}

const HTML_SYNTAX = /<\/[a-z][a-z\d]*>|<(br|p|hr)\s*\/?>|<img\s[^>]*>|&(#\d+|#x[\da-f]+|[a-z]{2,8});/i;

/** For fields that may be plain text or HTML. Text such as "Vec<T>" or "<template>" has no end tag, and is kept. */
export function stripMarkup(text: string): string {
  if (!HTML_SYNTAX.test(text)) return text;
  return convertHtmlToText(/<\/|<(br|p|hr|img)\b/i.test(text) ? text : text.replaceAll("<", "&lt;"));
}

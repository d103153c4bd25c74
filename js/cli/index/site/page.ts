// Reads one page, and what it declares about itself in meta elements, JSON-LD and link relations.
import { readFileSync, statSync } from "node:fs";
import { decodeDocument } from "../decode.js";
import { type Block, type ParsedHtml, parseHtml, type Region, stripMarkup } from "../markup.js";
import type { HtmlFile } from "./files.js";

const MAX_PAGE_BYTES = 50_000_000;
const PUBLICATION_METAS = ["article:published_time", "datepublished", "dcterms.date", "dc.date", "date", "pubdate"];
/** The schema.org types of a page's main subject, as opposed to those of its site, author or breadcrumbs. */
const ITEM_TYPES = /(Article|Posting|Product|ProductGroup|Recipe|HowTo|Event|Review|Course|Episode|Book|Movie)$/;
const DATE_IN_PATH =
  /(?:^|\/)((?:19|20)\d\d)[/-](0[1-9]|1[0-2])(?:[/-](0[1-9]|[12]\d|3[01]))?[/-](?!index\.|page\/)(?=.*[^\d/].*\/index\.|[^/]*$)/;

type JsonLdNode = Record<string, unknown>;

export interface Page extends HtmlFile {
  html: ParsedHtml;
  /** The `<main>` element. */
  main?: Region;
  /** The blocks of `main`, or else of the whole page. */
  blocks: Block[];
  /** The types of the top-level JSON-LD nodes. */
  schemaTypes: string[];
  /** The JSON-LD node of the page's article or product. */
  schemaItem?: JsonLdNode;
}

export const getMetas = ({ html }: Page, ...names: string[]) => names.flatMap((name) => html.metas.get(name) ?? []);

export const getRelations = ({ html }: Page, expectedRel: string) =>
  html.relations.filter(({ rel }) => rel.split(/\s+/).includes(expectedRel));

/** The strings of a property of `schemaItem`, which may be a string, an object with a URL, or an array of those. */
export function getSchemaTexts({ schemaItem }: Page, property: string): string[] {
  const values = [schemaItem?.[property]].flat().map((value) => (value as JsonLdNode | undefined)?.url ?? value);
  return values.filter((value) => typeof value === "string").map(stripMarkup);
}

export function getTitles(page: Page): string[] {
  const headings = page.blocks.filter(({ kind }) => kind === "title").map(({ text }) => text);
  return [page.html.title, ...getMetas(page, "og:title"), ...getSchemaTexts(page, "headline"), ...headings].filter(
    Boolean,
  );
}

export const getDescriptions = (page: Page) => [
  ...getMetas(page, "description", "og:description"),
  ...getSchemaTexts(page, "description"),
];

export const isInMain = ({ main }: Page, blockIndex: number) =>
  !main || (blockIndex >= main.start && blockIndex <= main.end);

/** The publication dates in the page's metadata, the most reliable first. */
export function getDeclaredDates(page: Page): string[] {
  const [firstMeta, ...otherMetas] = PUBLICATION_METAS;
  return [
    ...getMetas(page, firstMeta),
    ...getSchemaTexts(page, "datePublished"),
    ...getMetas(page, ...otherMetas),
  ].filter((date) => !date.startsWith("0001-"));
}

/** The date in a path such as 2019/11/07/title/, but not in that of an archive such as 2019/11/. */
export const getPathDate = ({ path }: Page) => DATE_IN_PATH.exec(path)?.slice(1).filter(Boolean).join("-");

function parseJsonLd(text: string): JsonLdNode[] {
  try {
    return [JSON.parse(text)]
      .flat()
      .flatMap((node) => node["@graph"] ?? node)
      .filter(Boolean);
  } catch {
    // Invalid JSON-LD is common, and the page is still usable.
    return [];
  }
}

export function readHtml({ realPath }: HtmlFile, defaultEncoding?: string): string {
  if (statSync(realPath).size > MAX_PAGE_BYTES) throw new Error("it is larger than 50 MB");
  return decodeDocument(readFileSync(realPath), defaultEncoding, false);
}

export function readPage(file: HtmlFile, defaultEncoding?: string): Page {
  const html = parseHtml(readHtml(file, defaultEncoding));
  const nodes = html.jsonLd.flatMap(parseJsonLd);
  const getTypes = (node: JsonLdNode) => [node["@type"]].flat().filter((type) => typeof type === "string");
  const items = nodes.filter((node) => getTypes(node).some((type) => ITEM_TYPES.test(type)));
  const mains = html.regions.filter(({ selector }) => selector === "main");
  const main = mains.find(({ start, end }) => end > start) ?? mains[0];
  return {
    ...file,
    html,
    main,
    blocks: html.blocks.slice(main?.start, main?.end),
    schemaTypes: nodes.flatMap(getTypes),
    // Nodes with several different names describe the entries of a listing.
    schemaItem: new Set(items.map((node) => node.headline ?? node.name)).size <= 2 ? items[0] : undefined,
  };
}

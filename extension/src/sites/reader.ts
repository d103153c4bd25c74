// Reads a page's results with the selectors of its site's data.
import { tidy } from "penchant/dom";
import type { Author, ResultItem } from "../shared/results.js";
import { parseWebUrl } from "../shared/url.js";
import { getDestination, parseDisplayedHost } from "./links.js";
import { getUrlQuery, isHostOf, type Layout, type Site } from "./site.js";

/** One organic result or card on a page. */
export interface Result {
  element: Element;
  /** The siblings that move with it. */
  tail: Element[];
  link: Element | undefined;
  /** The element that displays its position. */
  number?: Element;
  /** Undefined when the page does not contain the destination. */
  url: string | undefined;
  item: ResultItem & { title: string };
}

/** More than any supported site shows. Further results are not read. */
const MAX_RESULTS = 2000;
const MAX_TITLE_LENGTH = 300;
const MAX_SNIPPET_LENGTH = 400;
const MAX_TAGS = 10;
const MAX_AUTHORS = 2;

function readRawText(node: Node, omit: string): string {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? "";
  if (node.nodeType !== Node.ELEMENT_NODE || (node as Element).matches(omit)) return "";
  if (!(node as Element).querySelector(omit)) return node.textContent ?? "";
  return [...node.childNodes].map((child) => readRawText(child, omit)).join("");
}

function findTail(element: Element, selector: string | undefined): Element[] {
  const next = selector ? element.nextElementSibling : null;
  return selector && next?.matches(selector) ? [next, ...findTail(next, selector)] : [];
}

function isAdvertisement(element: Element, link: Element | undefined, { skip, adLabels }: Layout): boolean {
  if (skip && (link ?? element).closest(skip)) return true;
  return !!adLabels && [...element.querySelectorAll("span")].some((span) => adLabels.includes(span.textContent.trim()));
}

/** Returns the distinct authors that `elements` name. One that is not a link gets the URL "/@name" on the page's host. */
export function readAuthors(elements: Element[], page: URL): Author[] {
  const authors = new Map<string, Author>();
  for (const element of elements) {
    const name = tidy(element.textContent, MAX_TITLE_LENGTH);
    const href = element.getAttribute("href") ?? `/@${encodeURIComponent(name.toLowerCase().replaceAll(" ", ""))}`;
    const url = name ? parseWebUrl(href, page) : undefined;
    if (!url || url.pathname === "/") continue;
    // A path of one segment, such as "/user?id=ada", needs its parameters. Elsewhere they only track the click.
    const path = /^\/[\w.]+$/.test(url.pathname) ? url.pathname + url.search : url.pathname.replace(/\/$/, "");
    if (!authors.has(path)) authors.set(path, { name, url: url.origin + path });
  }
  return [...authors.values()].slice(0, MAX_AUTHORS);
}

function readResult(element: Element, layout: Layout, site: Site, page: URL): Result | undefined {
  const tail = findTail(element, layout.tail);
  const findAll = (selector?: string) =>
    selector ? [element, ...tail].flatMap((part) => [...part.querySelectorAll(selector)]) : [];
  const omit = ["style, script", layout.omit].filter(Boolean).join();
  const readText = (part: Element | undefined, limit = MAX_TITLE_LENGTH) =>
    part ? tidy(readRawText(part, omit), limit) : "";

  const link = element.matches(layout.link) ? element : findAll(layout.link)[0];
  const title = readText(layout.title ? findAll(layout.title)[0] : link);
  if (!title || isAdvertisement(element, link, layout)) return undefined;

  const statedUrl = layout.urlAttribute && element.getAttribute(layout.urlAttribute);
  const url = getDestination(statedUrl, page) ?? getDestination(link?.getAttribute("href"), page);
  const item: Result["item"] = {
    title,
    text: readText(findAll(layout.text)[0], MAX_SNIPPET_LENGTH),
    tags: findAll(layout.tags)
      .slice(0, MAX_TAGS)
      .map((tag) => readText(tag)),
  };
  if (url && !(site.engine && isHostOf(site, url.hostname))) {
    item.url = url.href;
  } else {
    const hosts = findAll(layout.shownSite).map((shown) => parseDisplayedHost(readText(shown)));
    item.url = hosts.find((host) => host && !isHostOf(site, host));
    // A host alone would make all of one site's results the same item.
    item.id = `${item.url ?? ""} ${title}`;
  }
  const authors = readAuthors(
    findAll(layout.author).filter((author) => author !== link),
    page,
  );
  const authorPath =
    layout.authorPath && url?.host === page.host && new RegExp(layout.authorPath).exec(url.pathname)?.[0];
  if (authorPath) authors.unshift({ name: authorPath.slice(1), url: page.origin + authorPath });
  return {
    element,
    tail,
    link,
    number: findAll(layout.number)[0],
    url: url?.href,
    item: authors.length > 0 ? { ...item, authors } : item,
  };
}

/** Of nested matches, keeps the inner one if both have the same link, and otherwise the outer one. */
function removeNested(results: Result[]): Result[] {
  const kept: Result[] = [];
  for (const result of results) {
    const outer = kept.at(-1);
    if (!outer?.element.contains(result.element)) kept.push(result);
    else if (outer.link === result.link) kept[kept.length - 1] = result;
  }
  return kept;
}

export interface SiteResults {
  site: Site;
  layout: Layout;
  /** The match of `layout.list`. */
  container: Element | undefined;
  /** In document order. */
  results: Result[];
}

/** Returns the results of the first layout of `site` that has any under `roots`. Yields after each result. */
export function* readResults(roots: ParentNode[], site: Site, page: URL): Generator<void, SiteResults | undefined> {
  for (const layout of site.layouts) {
    const container = layout.list ? (roots[0]?.querySelector(layout.list) ?? undefined) : undefined;
    if (layout.list && !container) continue;
    const elements = (container ? [container] : roots).flatMap((root) => [...root.querySelectorAll(layout.result)]);
    const results: Result[] = [];
    for (const element of elements.slice(0, MAX_RESULTS)) {
      const result = readResult(element, layout, site, page);
      if (result) results.push(result);
      yield;
    }
    if (results.length > 0) return { site, layout, container, results: removeNested(results) };
  }
  return undefined;
}

/** Returns the query that the page answers. Text that is being typed in its search box is never read. */
export function readQuery(root: ParentNode, site: Site, page: URL): string | undefined {
  const served = site.queryField && root.querySelector(site.queryField)?.getAttribute("value");
  return getUrlQuery(site, page) ?? (served?.trim() || undefined);
}

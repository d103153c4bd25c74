import type { Item } from "../types.js";

const MAX_TITLE_LENGTH = 300;
const MAX_TEXT_LENGTH = 1000;
const MAX_HEADINGS = 12;
/** Headings inside these elements describe the site, or are user input. */
const NOT_CONTENT = "nav, footer, aside, dialog, [hidden], [contenteditable]:not([contenteditable=false])";

/** Collapses white space and truncates to `limit` characters. */
export function tidy(text: string | null | undefined, limit = MAX_TEXT_LENGTH): string {
  return (text ?? "").replace(/\s+/g, " ").trim().slice(0, limit);
}

/** Resolves `url` against the document's base URL. Returns undefined unless the result is an http(s) URL. */
export function resolveUrl(url: unknown): URL | undefined {
  if (typeof url !== "string" || url === "") return undefined;
  try {
    const resolved = new URL(url, document.baseURI);
    return /^https?:$/.test(resolved.protocol) ? resolved : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the current page as an item: URL, title, description and headings. Never reads body text or fields. */
export function readPage(): Item {
  const readMeta = (selector: string) => document.querySelector<HTMLMetaElement>(selector)?.content;
  const title = tidy(document.title || readMeta('meta[property="og:title"]'), MAX_TITLE_LENGTH);
  const description = readMeta('meta[name="description" i]') || readMeta('meta[property="og:description"]');
  const content = document.querySelector("main, [role=main]") ?? document;
  const headings = [...content.querySelectorAll("h1, h2, h3")]
    .filter((heading) => !heading.closest(NOT_CONTENT) && !heading.querySelector("[contenteditable], textarea"))
    .map((heading) => tidy(heading.textContent, MAX_TITLE_LENGTH))
    .filter((heading) => !title.includes(heading))
    .slice(0, MAX_HEADINGS);
  return {
    url: location.href,
    title,
    text: tidy([description, ...new Set(headings)].join(" ")),
  };
}

/** Returns a row element as an item: its `data-id`, its first link and its text. */
export function readRow(row: Element): Item {
  const link = row.closest<HTMLAnchorElement>("a[href]") ?? row.querySelector<HTMLAnchorElement>("a[href]");
  const title = tidy((row.querySelector("h1, h2, h3, h4") ?? link ?? row).textContent, MAX_TITLE_LENGTH);
  return {
    id: row.getAttribute("data-id"),
    url: link?.href,
    title,
    text: tidy(tidy(row.textContent).replace(title, " ")),
  };
}

// Collects the parts of the current document that page-features.ts inspects. It reads no value that the user typed.

import { findRoots } from "../cards/tree.js";

/** These limits bound the work on very long pages. */
const MAX_TEXTS = 1000;
const MAX_CONTROLS = 2000;
/** The shortest text node that counts as prose. In bytes, because a Chinese or Japanese character carries more. */
const MIN_PROSE_BYTES = 50;

export const EDITABLE = "textarea, [contenteditable]:not([contenteditable=false])";
/** The parts that a site repeats on every page. */
export const BOILERPLATE = `nav, aside, footer, dialog, [role=navigation], [role=dialog], [role=banner],
  [role=contentinfo], header:not(main *, article *)`;
export const HEADER =
  "header:not(main *, article *), nav, [role=banner], [role=navigation], #header, .header, .topbar, .navbar";
export const BUTTON = "button, summary, [role=button]";
const NON_CONTENT = `${BOILERPLATE}, ${EDITABLE}, script, style, noscript, select, svg, [hidden]`;
const CONTROLS =
  "a, button, form, [role=button], [role=menuitem], [role=treeitem], [role=tab], input[type=submit], nav li";

export const getText = (node: Node) => (node.textContent ?? "").replace(/\s+/g, " ").trim();

/** Returns the first `MAX_TEXTS` text nodes under `root` that are content. */
function collectTexts(root: ParentNode): string[] {
  // One query is several times faster than a call of `matches` for each element.
  const skipped = new Set<Node>(root.querySelectorAll(NON_CONTENT));
  const texts: string[] = [];
  const pending: Node[] = root.firstChild ? [root.firstChild] : [];
  for (let node = pending.pop(); node && texts.length < MAX_TEXTS; node = pending.pop()) {
    if (node.nextSibling) pending.push(node.nextSibling);
    if (node.firstChild && !skipped.has(node)) pending.push(node.firstChild);
    const text = node.nodeType === Node.TEXT_NODE && getText(node);
    if (text) texts.push(text);
  }
  return texts;
}

const encoder = new TextEncoder();
const countUtf8Bytes = (text: string) => (/^[ -~]*$/.test(text) ? text.length : encoder.encode(text).length);

export class PageContent {
  readonly url = new URL(location.href);
  readonly #roots = findRoots(document);
  /** The text nodes outside the boilerplate. */
  readonly texts = this.#roots.flatMap((root) => collectTexts(root === document ? (document.body ?? root) : root));
  /** The `texts` that are too short to be prose: labels, names and figures. */
  readonly labels: string[] = [];
  readonly proseBytes: number = 0;
  /** Links, buttons and forms, each with its label and its target URL. */
  readonly controls = this.queryAll(CONTROLS)
    .slice(0, MAX_CONTROLS)
    .map((element) => ({
      element,
      label: (element.ariaLabel || element.textContent || element.getAttribute("value") || "").trim(),
      target: element.getAttribute("href") ?? element.getAttribute("action") ?? "",
    }));
  readonly buttons = this.queryAll(BUTTON).slice(0, MAX_CONTROLS);
  readonly passwordFields = this.queryAll("input[type=password]");
  /** The elements inside the site's header and navigation. */
  readonly headerElements = [...new Set(this.queryAll(HEADER).flatMap((header) => [...header.querySelectorAll("*")]))];
  /** The first `<meta>` value by lower-case name or property. */
  readonly #metaValues = new Map(
    this.queryAll<HTMLMetaElement>("meta")
      .reverse()
      .flatMap((meta) =>
        [meta.name, meta.getAttribute("property") ?? ""].map(
          (name) => [name.toLowerCase(), meta.content.trim()] as const,
        ),
      ),
  );
  /** The first two `h1` headings outside the boilerplate or, if the page has no `h1`, the first `h2` or `h3`. */
  readonly headings = this.queryAll(this.has("h1") ? "h1" : "h2, h3")
    .filter((heading) => !heading.closest(NON_CONTENT))
    .map(getText)
    .filter(Boolean)
    .slice(0, this.has("h1") ? 2 : 1);

  constructor() {
    for (const text of this.texts) {
      const byteCount = countUtf8Bytes(text);
      if (byteCount >= MIN_PROSE_BYTES) this.proseBytes += byteCount;
      else this.labels.push(text);
    }
  }

  getMeta(name: string): string {
    return this.#metaValues.get(name) ?? "";
  }

  queryAll<T extends Element = Element>(selector: string): T[] {
    return this.#roots.flatMap((root) => [...root.querySelectorAll<T>(selector)]);
  }

  has(selector: string): boolean {
    return this.#roots.some((root) => root.querySelector(selector));
  }
}

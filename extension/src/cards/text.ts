import { HEADING, TITLE_ELEMENT } from "./patterns.js";

const MAX_TITLE_LENGTH = 300;
const MAX_TEXT_NODES = 40;
/** Thai, Chinese and Japanese, which do not separate words with spaces. */
const UNSPACED_SCRIPT = /[\u0e00-\u0e7f\u3040-\u9fff]/g;
const UNSPACED_CHARACTERS_PER_WORD = 2.5;
const WORD = /[a-z\u00c0-\u1fff\uac00-\ud7af]\S*/gi;

export function normalizeText(text: string | null | undefined): string {
  return text
    ? text
        .trim()
        .replace(/\s{2,}|[^\S ]/g, " ")
        .slice(0, MAX_TITLE_LENGTH)
    : "";
}

/** Estimates the number of words in any script. Numbers do not count. */
export function countWords(text: string): number {
  return (text.match(WORD)?.length ?? 0) + (text.match(UNSPACED_SCRIPT)?.length ?? 0) / UNSPACED_CHARACTERS_PER_WORD;
}

/** Returns the first non-blank text nodes of `element`, without scripts and styles. */
export function readTextSegments(element: Element): string[] {
  const segments: string[] = [];
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && segments.length < MAX_TEXT_NODES; node = walker.nextNode()) {
    const text = (node as Text).data.trim();
    if (!text) continue;
    const isCode = /[{<]/.test(text) && node.parentElement?.matches("script, style, noscript");
    if (!isCode) segments.push(normalizeText(text));
  }
  return element.shadowRoot ? [...[...element.shadowRoot.children].flatMap(readTextSegments), ...segments] : segments;
}

/** Returns the link's text. For a link that wraps a whole card, returns only the title in it. */
export function readLinkTitle(link: Element): string {
  if (!link.firstElementChild) return normalizeText(link.textContent);
  const title = link.querySelector(HEADING) ?? link.querySelector(TITLE_ELEMENT);
  const text = title && readTextSegments(title).join(" ");
  if (text) return normalizeText(text);
  const segments = readTextSegments(link);
  const hasBlocks = segments.length > 1 && link.querySelector("div, p");
  return hasBlocks ? (segments.find((segment) => countWords(segment) >= 3) ?? "") : normalizeText(segments.join(" "));
}

/** Returns a title for a card whose link has none: an image link, an empty overlay or "Read more". */
export function readFallbackTitle(link: Element, card: Element): string {
  return (
    normalizeText(card.querySelector(HEADING)?.textContent) ||
    normalizeText(link.ariaLabel ?? link.getAttribute("title")) ||
    normalizeText(card.querySelector(TITLE_ELEMENT)?.textContent) ||
    normalizeText(link.querySelector("img")?.alt)
  );
}

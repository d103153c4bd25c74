// Pairs row elements with ranked rows, so that a UI that regroups or omits rows still reports the right items.
import type { Item } from "../types.js";
import type { ShownRow } from "./impression.js";
import { resolveUrl, tidy } from "./read.js";

/** Returns the keys that can identify `element`'s item, the most specific first. */
function getElementKeys(element: Element): string[] {
  const id = element.getAttribute("data-id");
  const links = element.matches("a[href]") ? [element] : [...element.querySelectorAll("a[href]")];
  const urls = links.map((link) => String((link as HTMLAnchorElement).href));
  // A link may add a fragment or parameters to its item's URL.
  const urlKeys = [/$/, /#.*/, /[?#].*/].flatMap((suffix) => urls.map((url) => `url ${url.replace(suffix, "")}`));
  const keys = links.length > 0 ? urlKeys : [`title ${tidy(element.textContent)}`];
  return id === null ? keys : [`id ${id}`, ...keys];
}

function getItemKeys({ item }: ShownRow<unknown>): string[] {
  const { id, url, title } = Object(item) as Item;
  const href = resolveUrl(url)?.href;
  return [id != null && `id ${id}`, href && `url ${href}`, title && `title ${title}`].filter(Boolean) as string[];
}

function indexRows(rows: readonly ShownRow<unknown>[]): Map<string, number[]> {
  const indicesByKey = new Map<string, number[]>();
  for (const [index, row] of rows.entries()) {
    for (const key of getItemKeys(row)) indicesByKey.get(key)?.push(index) ?? indicesByKey.set(key, [index]);
  }
  return indicesByKey;
}

/**
 * For each of `elements`, returns the index in `rows` of the item that it names by `data-id`, by link or, if it has no
 * link, by its text. The index is undefined for an element that names none.
 */
export function matchRows(elements: readonly Element[], rows: readonly ShownRow<unknown>[]): (number | undefined)[] {
  let indicesByKey: Map<string, number[]> | undefined;
  return elements.map((element, position) => {
    // Most UIs render each item's URL verbatim at its own position, which needs no URL parsing and no index.
    const url = (rows[position]?.item as Item | undefined)?.url;
    if (url && !element.hasAttribute("data-id") && element.querySelector("a")?.getAttribute("href") === url)
      return position;
    indicesByKey ??= indexRows(rows);
    const candidates = getElementKeys(element).flatMap((key) => indicesByKey?.get(key) ?? []);
    return candidates.includes(position) ? position : candidates[0];
  });
}

/** Displayed rows in display order, and each element's position among them. Several elements may share a position. */
export interface PairedRows<T> {
  rows: readonly ShownRow<T>[];
  positions: Map<Element, number>;
}

export function pairByPosition<T>(elements: readonly Element[], rows: readonly ShownRow<T>[]): PairedRows<T> {
  const positions = new Map(elements.slice(0, rows.length).map((element, position) => [element, position]));
  return { rows: rows.slice(0, elements.length), positions };
}

/** Pairs by position, unless an element names an item at another position. Elements that name no item are then omitted. */
export function pairRows<T>(elements: readonly Element[], rows: readonly ShownRow<T>[]): PairedRows<T> {
  const indices = matchRows(elements, rows);
  if (indices.every((index, position) => (index ?? position) === position)) return pairByPosition(elements, rows);
  const displayedIndices = [...new Set(indices)].filter((index) => index !== undefined);
  const positionByIndex = new Map(displayedIndices.map((index, position) => [index, position]));
  const positions = new Map<Element, number>();
  for (const [elementIndex, index] of indices.entries()) {
    if (index !== undefined) positions.set(elements[elementIndex], positionByIndex.get(index) as number);
  }
  return { rows: displayedIndices.map((index) => rows[index]), positions };
}

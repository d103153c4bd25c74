// Moves results among the positions that they occupy, and decides which of them can move safely.
import type { Result } from "../sites/reader.js";
import type { Row } from "./row.js";

export function precedes(a: Node, b: Node): boolean {
  return (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

export function sortByDocumentOrder<T extends { element: Element }>(rows: readonly T[]): T[] {
  // Comparing two siblings takes time in proportion to their number, so they are compared by index.
  const indices = new Map<Element, number>();
  for (const parent of new Set(rows.map(({ element }) => element.parentNode))) {
    for (let child = parent?.firstElementChild; child; child = child.nextElementSibling)
      indices.set(child, indices.size);
  }
  return rows.toSorted(({ element: a }, { element: b }) =>
    a.parentNode === b.parentNode ? (indices.get(a) ?? 0) - (indices.get(b) ?? 0) : precedes(a, b) ? -1 : 1,
  );
}

/**
 * Replaces each result's element with its wrapper, if each has one to itself and those are all siblings.
 * Moving siblings is safe in a framework's list, which only needs its nodes to keep their parent.
 */
export function expandToSiblings(results: readonly Result[]): readonly Result[] {
  let parent = results[0]?.element.parentElement;
  while (parent && !parent.contains(results.at(-1)?.element ?? null)) parent = parent.parentElement;
  const wrapped = results.map((result) => {
    let { element } = result;
    while (element.parentElement !== parent && element.parentElement?.childElementCount === 1) {
      element = element.parentElement;
    }
    return { ...result, element };
  });
  return wrapped.every(({ element }) => element.parentElement === parent) ? wrapped : results;
}

/**
 * Puts results into the positions that they occupy, in the given order. Nodes between those positions stay.
 * The nodes move in the DOM, so the keyboard and screen readers follow the same order.
 */
export function arrangeResults(order: readonly Result[]): void {
  const moves = sortByDocumentOrder(order).flatMap((occupant, index) => {
    const result = order[index];
    if (!result || result === occupant) return [];
    const marker = document.createTextNode("");
    occupant.element.before(marker);
    return { result, marker, number: occupant.number?.textContent };
  });
  for (const { result, marker, number } of moves) {
    marker.replaceWith(result.element, ...result.tail);
    if (result.number && number !== undefined) result.number.textContent = number;
  }
}

/** Returns a card's `Row.shape`. A virtual list positions its cards itself, and a lead story differs in width. */
export function measureShape({ element }: Result): string | null {
  const { position, order } = getComputedStyle(element);
  if (/absolute|fixed|sticky/.test(position) || (element as HTMLElement).style.transform) return null;
  return `${element.tagName} ${element.slot} ${order} ${Math.round(element.getBoundingClientRect().width / 10)}`;
}

/**
 * Whether `node`, which lies between two cards, belongs to one of them. Text describes a card. Lit, Vue and Svelte
 * delimit an item with empty text nodes or comments, and later remove whatever lies between those.
 */
function isBoundToCard(node: Node): boolean {
  if (node instanceof Comment) return !/^\s/.test(node.data);
  return node instanceof Text && !/^\s+$/.test(node.data);
}

/** Whether `rows`, which are all the cards of one parent, can swap positions without breaking or confusing the page. */
export function canSwapCards(rows: readonly Row[]): boolean {
  const parts = new Set<Node>(rows.flatMap(({ element, tail }) => [element, ...tail]));
  const siblings = [...(rows[0]?.element.parentNode?.childNodes ?? [])] as Node[];
  const isPart = (node: Node) => parts.has(node);
  const between = siblings
    .slice(siblings.findIndex(isPart), siblings.findLastIndex(isPart))
    .filter((node) => !isPart(node));
  // An element before nearly every card is its date or its heading. A few are advertisements.
  const visibleElements = between.filter(
    (node) => node instanceof Element && !node.matches("script, style, template, span:empty"),
  );
  return !between.some(isBoundToCard) && visibleElements.length <= (rows.length - 1) / 2;
}

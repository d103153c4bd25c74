import { createButton, createElement, createShadowHost, GREY } from "./elements.js";
import { findHoveredIndex, getParts, isBlocked, type Row, waitForPointerMove } from "./row.js";
import { type Declarations, InlineStyles } from "./styles.js";

/** Invisible, but still occupying its space. */
const BLANK = { visibility: "hidden", opacity: "0" };
// Not `display: none`: sites observe their last result to load more, and an element without a box never intersects.
const FOLDED = {
  ...{ ...BLANK, display: "block", overflow: "hidden" },
  ...{ height: "0", "min-height": "0", margin: "0", padding: "0", "border-width": "0" },
};
/** In a grid or a row, an element of no height would still occupy a cell. */
const OUT_OF_FLOW = { ...FOLDED, position: "absolute", width: "0" };
/** A table row has no height of its own. */
const COLLAPSED = { visibility: "collapse", opacity: "0" };
const REVEALED = { opacity: "0.6" };

const LINE_CSS = `
  :host { all: initial !important; display: block !important; grid-column: 1 / -1 !important; clear: both !important;
    flex: none !important; }
  p { margin: 10px 0 18px; color: ${GREY}; font: 13px / 24px system-ui, sans-serif; }
  button { padding: 3px 4px; border: 0; background: none; color: inherit; font: inherit; cursor: pointer;
    text-decoration: underline; }`;
const FULL_WIDTH_CSS = ":host { width: 100% !important; }";

const waitForFrame = () => new Promise(requestAnimationFrame);

/** The line that counts one list's blocked rows, with the button that reveals them. */
class CountLine {
  readonly element: Element;
  readonly button: HTMLButtonElement;
  readonly #text = createElement("span");

  constructor(sibling: Element, onToggle: () => void) {
    this.button = createButton("", onToggle);
    const wraps = sibling.parentElement && getComputedStyle(sibling.parentElement).flexWrap === "wrap";
    const host = createShadowHost(
      LINE_CSS + (wraps ? FULL_WIDTH_CSS : ""),
      createElement("p", {}, this.#text, this.button),
    );
    // In a table the line must be a row, or it would widen the first column.
    this.element = sibling.matches("tr") ? createElement("tr", {}, createElement("td", { colSpan: 100 }, host)) : host;
  }

  /** Counts the blocked ones of `rows`, and moves the line behind the last row that is shown. */
  update(rows: Row[], isRevealed: boolean): void {
    const blockedCount = rows.filter(isBlocked).length;
    const results = `${blockedCount} blocked ${blockedCount === 1 ? "result" : "results"}`;
    this.#text.textContent = `Penchant ${isRevealed ? "is showing" : "hid"} ${results}.`;
    this.button.textContent = isRevealed ? "Hide" : "Show";

    const lastShown = rows.findLast((row) => !isBlocked(row));
    const end = lastShown && getParts(lastShown).at(-1);
    if (end && end.nextElementSibling !== this.element) end.after(this.element);
    else if (!end && this.element.nextElementSibling !== rows[0]?.element) rows[0]?.element.before(this.element);
  }
}

/** Hides blocked rows. Each list gets a line that counts them and shows them on request. */
export class Hiding {
  #rows: readonly Row[] = [];
  #isRevealed = false;
  /** Incremented by each update, so that an earlier one stops waiting. */
  #generation = 0;
  readonly #styles = new InlineStyles();
  readonly #lines = new Map<unknown, CountLine>();

  /** Rows with equal results of `getListKey` share a line. */
  constructor(private readonly getListKey: (row: Row) => unknown) {}

  /** `rows` are in the order shown. Unless `mayShift` is true, the row under the pointer keeps its position. */
  update(rows: readonly Row[], mayShift = true): void {
    this.#rows = rows;
    this.#generation++;
    const parts = new Set(rows.filter(isBlocked).flatMap(getParts));
    for (const part of this.#styles.elements) if (!parts.has(part)) this.#styles.delete(part);
    for (const part of parts) {
      if (this.#isRevealed) this.#styles.set(part, REVEALED);
      else if ((this.#styles.get(part) ?? REVEALED) === REVEALED) this.#styles.set(part, BLANK);
    }
    if (parts.size === 0 || this.#isRevealed) this.#updateLines(-1);
    else this.#foldRows(mayShift);
  }

  focusLine(row: Row): void {
    this.#lines.get(this.getListKey(row))?.button.focus({ preventScroll: true });
  }

  async #foldRows(mayShift: boolean): Promise<void> {
    const generation = this.#generation;
    // A site that loads more when the list's end comes into view must first see that end leave.
    await waitForFrame().then(waitForFrame);
    while (generation === this.#generation) {
      // Rows up to the hovered one keep their space until the pointer leaves.
      const hoveredIndex = mayShift ? -1 : findHoveredIndex(this.#rows);
      const folds = this.#chooseFolds(this.#rows.slice(hoveredIndex + 1));
      const changes = folds.filter(([part, fold]) => this.#styles.get(part) !== fold);
      for (const [part, fold] of changes) this.#styles.set(part, fold);
      this.#updateLines(hoveredIndex);
      // A site that listens for scrolling would wait for ever on a page that is now too short to scroll.
      if (changes.length > 0) document.dispatchEvent(new Event("scroll", { bubbles: true }));
      if (!this.#styles.elements.some((part) => this.#styles.get(part) === BLANK)) return;
      await waitForPointerMove();
    }
  }

  /** The rows after a parent's last shown row stay in the flow, where the site's scroll observer expects them. */
  #chooseFolds(rows: Row[]): [HTMLElement, Declarations][] {
    return [...Map.groupBy(rows, ({ element }) => element.parentNode).values()].flatMap((siblings) => {
      const lastShownIndex = siblings.findLastIndex((row) => !isBlocked(row));
      const shown = siblings[lastShownIndex]?.element;
      const hasCells = !!shown && siblings.some(isBlocked) && isLaidOutInCells(shown);
      return siblings.flatMap((row, index) => {
        const fold = row.element.matches("tr") ? COLLAPSED : hasCells && index < lastShownIndex ? OUT_OF_FLOW : FOLDED;
        return isBlocked(row) ? getParts(row).map((part): [HTMLElement, Declarations] => [part, fold]) : [];
      });
    });
  }

  /** Leaves the line of a list that ends before `hoveredIndex` as it is, because inserting it would shift that row. */
  #updateLines(hoveredIndex: number): void {
    const lists = Map.groupBy(this.#rows, this.getListKey);
    for (const [key, line] of this.#lines) {
      if (lists.get(key)?.some(isBlocked)) continue;
      line.element.remove();
      this.#lines.delete(key);
    }
    const updatableKeys = new Set(this.#rows.slice(Math.max(0, hoveredIndex)).map(this.getListKey));
    for (const [key, rows] of lists) {
      const blocked = rows.find(isBlocked);
      if (!blocked || !updatableKeys.has(key)) continue;
      const line = this.#lines.get(key) ?? new CountLine(blocked.element, () => this.#toggle());
      this.#lines.set(key, line);
      line.update(rows, this.#isRevealed);
    }
  }

  #toggle(): void {
    this.#isRevealed = !this.#isRevealed;
    this.update(this.#rows);
  }
}

function isLaidOutInCells(element: Element): boolean {
  const { display, float } = getComputedStyle(element);
  const parentDisplay = element.parentElement ? getComputedStyle(element.parentElement).display : "";
  return float !== "none" || display.startsWith("inline") || /grid|flex/.test(parentDisplay);
}

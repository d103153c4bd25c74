// The element's list of rows in the DOM.
import { getRowKey } from "../dom/impression.js";
import { reasonInWords } from "../reasons.js";
import type { Item, Recommended } from "../types.js";
import { createPart, getTitle, renderDefaultCard, renderTemplate } from "./card.js";
import { type ImageLoader, loadNoImage } from "./images.js";
import { getLabel } from "./labels.js";

interface RenderedRow {
  element: HTMLElement;
  reason: HTMLElement;
  /** The filled template. It is a child of the host, so that the site's style sheets apply to it. */
  slotted?: HTMLElement;
}

export const findTemplate = (host: HTMLElement) => host.querySelector<HTMLTemplateElement>(":scope > template");

export class RowList {
  readonly element = createPart("ol", "list", { role: "list" });
  rows: Recommended[] = [];
  #rendered = new Map<unknown, RenderedRow>();
  #loadImage = loadNoImage;
  #slotCount = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly onDismiss: (item: Item) => void,
  ) {}

  /** Removes all rows. Later rows display their images through `loadImage`. */
  reset(loadImage: ImageLoader = loadNoImage): void {
    this.update([]);
    this.#loadImage = loadImage;
  }

  /** Displays `rows`. An item that is already displayed keeps its elements, and with them the focus. */
  update(rows: Recommended[]): void {
    const previous = this.#rendered;
    this.rows = rows;
    this.#rendered = new Map();
    this.element.style.setProperty("--row-count", String(rows.length));
    for (const row of rows) {
      const rendered = previous.get(getRowKey(row)) ?? this.#renderRow(row.item);
      previous.delete(getRowKey(row));
      this.#rendered.set(getRowKey(row), rendered);
      const [reason] = row.reasons;
      rendered.reason.textContent = reason && reason.effect >= 0 ? reasonInWords(reason, this.host.dataset) : "";
    }
    for (const { element, slotted } of previous.values()) {
      element.remove();
      slotted?.remove();
    }
    for (const [position, { element }] of [...this.#rendered.values()].entries()) {
      const occupant = this.element.children[position] ?? null;
      if (occupant !== element) this.element.insertBefore(element, occupant);
    }
  }

  /** Returns the link of the row at `position`. */
  findLink(position: number): HTMLElement | null | undefined {
    const rendered = this.#rendered.get(getRowKey(this.rows[position]));
    return (rendered?.slotted ?? rendered?.element)?.querySelector("a");
  }

  #renderRow(item: Item): RenderedRow {
    const label = getLabel(this.host, "dismiss");
    const dismiss = createPart(
      "button",
      "dismiss",
      { type: "button", "aria-label": `${label}: ${getTitle(item)}` },
      label,
    );
    dismiss.onclick = () => this.onDismiss(item);
    const reason = createPart("span", "reason");
    const details = createPart("small", "details", {}, reason, dismiss);

    const template = findTemplate(this.host);
    if (!template) {
      return { element: createPart("li", "row", {}, ...renderDefaultCard(item, details, this.#loadImage)), reason };
    }
    const slotted = Object.assign(document.createElement("div"), { slot: `row-${this.#slotCount++}` });
    slotted.append(renderTemplate(item, template, this.#loadImage));
    this.host.append(slotted);
    const slot = Object.assign(document.createElement("slot"), { name: slotted.slot });
    return { element: createPart("li", "row", {}, slot, details), reason, slotted };
  }
}

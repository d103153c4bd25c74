// The button on each result, and the panel that it opens. To the site, every button is the same empty element.
// The panel is a page of the extension in a frame of one size, so the site can neither read it nor see where it is clicked.
import { ACCENT, createButton, createElement, createShadowHost, GREY } from "./elements.js";
import type { Row } from "./row.js";
import { AnimatedStyles } from "./styles.js";

const SIZE = 24;
const PANEL = { width: 340, height: 248, margin: 8 };

const BUTTON_CSS = `
  :host { all: initial !important; display: block !important; position: relative !important; z-index: 1 !important;
    width: ${SIZE}px !important; height: ${SIZE}px !important; visibility: inherit !important; }
  button { display: block; width: 100%; height: 100%; padding: 0; border: 0; border-radius: 50%; cursor: pointer;
    color: ${GREY}; opacity: 0.7;
    background: radial-gradient(circle, currentcolor 2px, transparent 2.8px 5.7px, currentcolor 6.5px 7.3px, transparent 8.1px); }
  button:hover, button:focus-visible, button.fits { color: ${ACCENT}; opacity: 1; }
  @media (forced-colors: active) { button { border: 1px solid; } }
  @media print { button { display: none; } }`;

/** No placement adds to the height of the result. */
const PLACEMENT_CSS = {
  corner: `:host { margin-top: -${SIZE}px !important; margin-inline-start: auto !important; flex: none !important;
    align-self: end !important; }`,
  // Otherwise the preceding block's bottom margin would not collapse with the result's own.
  float: `:host { margin-top: -${SIZE}px !important; float: inline-end !important; }`,
  // A line of text in a table cell may be as wide as the cell, so the button follows it.
  inline: `:host { display: inline-block !important; margin-block: -${SIZE / 2}px !important; vertical-align: middle !important; }`,
  // A card's layout is unknown, so the button stays out of its flow.
  overlay: ":host { position: absolute !important; inset-block-end: 0 !important; inset-inline-end: 0 !important; }",
};
const BLOCKS = "p, div, ul, ol, table, article";
const CONTAINING_BLOCK = { position: "relative" };

const PANEL_CSS = `
  :host { all: initial !important; }
  dialog { position: fixed; margin: 0; padding: 0; max-width: none; max-height: none; overflow: hidden;
    border: 1px solid ${GREY}66; border-radius: 14px; box-shadow: 0 8px 28px #0004; color-scheme: light dark; }
  dialog::backdrop { background: none; }
  iframe { display: block; width: min(${PANEL.width}px, 100vw - ${2 * PANEL.margin}px); height: ${PANEL.height}px; border: 0; }`;

interface RowButton {
  host: HTMLElement;
  button: HTMLButtonElement;
  /** The element that contains the button. */
  container: Element;
  /** Whether `container` is not positioned, and so needs `CONTAINING_BLOCK`. */
  isStatic: boolean;
}

export class Buttons {
  readonly #buttons = new Map<Row, RowButton>();
  readonly #styles = new AnimatedStyles();
  #rows = new Map<Element, Row>();
  /** A page may have thousands of cards, so each gets its button when it comes near the viewport. */
  readonly #viewportObserver = new IntersectionObserver(
    (entries) =>
      this.#addButtons(
        entries.flatMap(({ target, isIntersecting }) => (isIntersecting && this.#rows.get(target)) || []),
      ),
    { rootMargin: "25%" },
  );
  #panel: { row: Row; dialog: HTMLDialogElement } | undefined;

  /** `onClose` may move the focus, where the result's own button cannot take it back. */
  constructor(
    private readonly isCardList: boolean,
    private readonly onClose: (row: Row) => void,
  ) {}

  /** The result whose panel is open. */
  get selectedRow(): Row | undefined {
    return this.#panel?.row;
  }

  /** Gives `rows` a button, and removes it from all other rows. */
  update(rows: readonly Row[]): void {
    this.#rows = new Map(rows.map((row) => [row.element, row]));
    for (const [row, { host }] of this.#buttons) {
      if (this.#rows.get(row.element) === row) continue;
      host.remove();
      this.#buttons.delete(row);
      if (row === this.selectedRow) this.closePanel();
    }
    this.#viewportObserver.disconnect();
    const missing = rows.filter((row) => !this.#buttons.has(row));
    if (this.isCardList) for (const { element } of missing) this.#viewportObserver.observe(element);
    this.#addButtons(this.isCardList ? [] : missing);
  }

  /** Creates the buttons of `rows`, and brings all buttons up to date. */
  #addButtons(rows: Row[]): void {
    // Creating a button reads styles, so all are created before any is inserted.
    for (const row of rows) {
      this.#viewportObserver.unobserve(row.element);
      if (!this.#buttons.has(row)) this.#buttons.set(row, this.#createButton(row));
    }
    for (const [row, { host, button, container }] of this.#buttons) {
      if (!host.isConnected) (container.shadowRoot ?? container).append(host);
      button.classList.toggle("fits", this.isCardList && row.ranking?.fits === true);
    }
    const unpositioned = [...this.#buttons.values()].filter(({ isStatic }) => isStatic);
    this.#styles.update(new Map(unpositioned.map(({ container }) => [container, CONTAINING_BLOCK])));
  }

  isButton(target: EventTarget): boolean {
    return [...this.#buttons.values()].some(({ host }) => host === target);
  }

  closePanel(): void {
    this.#panel?.dialog.close();
  }

  #createButton(row: Row): RowButton {
    const { matched, link } = row;
    // A table row can contain only cells.
    const cell = matched.matches("tr") ? (link?.closest("td") ?? matched.lastElementChild) : null;
    const container = cell ?? matched;
    const endsWithBlock = container.lastElementChild?.matches(BLOCKS);
    const blockPlacement = this.isCardList ? "overlay" : endsWithBlock ? "float" : "corner";
    const placement = cell && !endsWithBlock ? "inline" : blockPlacement;

    const label = "Penchant: more, less, pin or block";
    const button = createButton("", () => this.#openPanel(row, button.getBoundingClientRect()));
    Object.assign(button, { title: label, ariaLabel: label, ariaHasPopup: "dialog" });
    const isStatic = placement === "overlay" && getComputedStyle(container).position === "static";
    return { host: createShadowHost(BUTTON_CSS + PLACEMENT_CSS[placement], button), button, container, isStatic };
  }

  /** A modal dialog traps the focus and restores it. It keeps its position while its result moves. */
  #openPanel(row: Row, anchor: DOMRect): void {
    const frame = createElement("iframe", { src: chrome.runtime.getURL("panel.html"), title: "Penchant" });
    const dialog = createElement("dialog", { ariaLabel: "Penchant" }, frame);
    const { width, height, margin } = PANEL;
    const top = anchor.bottom + height + margin < innerHeight ? anchor.bottom : anchor.top - height;
    const left = Math.min(anchor.right, innerWidth - margin) - width;
    dialog.style.inset = `${Math.max(margin, top)}px auto auto ${Math.max(margin, left)}px`;

    const host = createShadowHost(PANEL_CSS, dialog);
    frame.addEventListener("load", () => frame.focus());
    // Only the backdrop receives clicks. The second click of a double click lands there too.
    dialog.addEventListener("click", ({ detail }) => detail < 2 && dialog.close());
    dialog.addEventListener("close", () => {
      host.remove();
      this.#panel = undefined;
      this.onClose(row);
    });
    this.#panel = { row, dialog };
    document.documentElement.append(host);
    dialog.showModal();
  }
}

// Lets the person click one card, previews the list that the click implies, and saves its layout.
import { findRoots } from "../cards/tree.js";
import { createDefaultSite } from "../sites/index.js";
import { runToCompletion } from "../sites/page-reader.js";
import { readResults } from "../sites/reader.js";
import type { Layout } from "../sites/site.js";
import { inferLayout } from "../sites/teaching.js";
import { ACCENT, createButton, createElement, createShadowHost } from "./elements.js";
import { background } from "./remote.js";
import { AnimatedStyles } from "./styles.js";

const PREVIEW_TITLE_COUNT = 3;
const PREVIEWED = { outlineStyle: "dashed", outlineWidth: "2px", outlineColor: ACCENT, outlineOffset: "1px" };
/** A site may act on any of these. */
const INTERCEPTED_EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup", "auxclick", "click"];

const BAR_CSS = `
  :host { all: initial !important; }
  section { position: fixed; inset: auto 8px 16px; box-sizing: border-box; width: min(440px, 100vw - 16px); margin: 0 auto;
    padding: 14px 16px; border: 1px solid #84807b66; border-radius: 14px; box-shadow: 0 8px 28px #0004;
    color-scheme: light dark; background: light-dark(#fff, #231f1c); color: light-dark(#241d18, #f3ede6);
    font: 14px / 1.45 system-ui, sans-serif; }
  p, ol { margin: 0 0 10px; }
  ol { padding: 0; opacity: 0.75; }
  ol:empty { display: none; }
  li { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
  button { margin-right: 8px; padding: 7px 12px; border: 1px solid #84807b99; border-radius: 9px; background: none;
    color: inherit; font: inherit; cursor: pointer; }
  button:first-of-type { border-color: transparent; background: #b93c0a; color: #fff; }`;

let activeSession: TeachingSession | undefined;

class TeachingSession {
  #layout: Layout | undefined;
  readonly #controller = new AbortController();
  readonly #preview = new AnimatedStyles();
  readonly #message = createElement("p", { role: "status" }, "Click the title of one card in the list.");
  readonly #titles = createElement("ol");
  readonly #saveButton = createButton("Save and turn on For you", () => this.#save());
  readonly #host: HTMLElement;

  constructor() {
    const cancelButton = createButton("Cancel", () => this.stop());
    const bar = createElement("section", { popover: "manual", ariaLabel: "Penchant" });
    bar.append(this.#message, this.#titles, this.#saveButton, cancelButton);
    this.#saveButton.hidden = true;
    this.#host = createShadowHost(BAR_CSS, bar);
    document.documentElement.append(this.#host);
    bar.showPopover();

    const options = { capture: true, signal: this.#controller.signal };
    for (const type of INTERCEPTED_EVENTS) addEventListener(type, (event) => this.#intercept(event), options);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.stop(), options);
  }

  stop(): void {
    this.#controller.abort();
    this.#preview.update(new Map());
    this.#host.remove();
  }

  #intercept(event: Event): void {
    const [target] = event.composedPath();
    if (target === this.#host || !event.isTrusted || !(target instanceof Element)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "click") this.#showPreview(inferLayout(target));
  }

  #showPreview(layout: Layout | undefined): void {
    const page = new URL(location.href);
    const site = { ...createDefaultSite(page), layouts: layout ? [layout] : [] };
    const results = runToCompletion(readResults(findRoots(document), site, page))?.results ?? [];
    const isList = results.length > 1;
    this.#layout = isList ? layout : undefined;
    this.#preview.update(new Map(isList ? results.map(({ element }) => [element, PREVIEWED]) : []));
    this.#message.textContent = isList
      ? `Found ${results.length} cards. If they are wrong, click another. Once For you is on, this site can see which cards are marked, moved or hidden.`
      : "That is not in a list of links. Click the title of one card.";
    const titles = isList ? results.slice(0, PREVIEW_TITLE_COUNT).map(({ item }) => item.title) : [];
    this.#titles.replaceChildren(...titles.map((title) => createElement("li", {}, title)));
    this.#saveButton.hidden = !isList;
    this.#saveButton.focus();
  }

  async #save(): Promise<void> {
    if (!this.#layout) return;
    try {
      await background.saveTaughtLayout(location.href, this.#layout);
      this.stop();
    } catch (error) {
      this.#message.textContent = (error as Error).message;
    }
  }
}

export function startTeaching(): void {
  activeSession?.stop();
  activeSession = new TeachingSession();
}

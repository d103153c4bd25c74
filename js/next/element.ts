// <penchant-next>: links from a catalogue, recommended for the visitor and rendered in a shadow root.
import { getRowKey } from "../dom/impression.js";
import { isInUse, onRelease } from "../dom/interaction.js";
import { watchList } from "../dom/list.js";
import { shouldSkipPage } from "../dom/page-kind.js";
import { readPage } from "../dom/read.js";
import type { Catalogue, Item, Recommended } from "../types.js";
import { type ElementOptions, hasFlag, readLimit, readOptions } from "./attributes.js";
import { createPart, getImageUrls, getTitle } from "./card.js";
import type { VisitorProfile } from "./core.js";
import { createSharedImageLoader, loadAnyImage, loadNoImage, SHARED_ROWS_PER_ROW } from "./images.js";
import { getLabel, type LabelName, RELATED_HEADING } from "./labels.js";
import { findTemplate, RowList } from "./rows.js";
import { copyLinkStyle, createSizeSheet, ensureStyleSheet, onThemeChange } from "./style.js";
import {
  dislikeItem,
  ensureCatalogue,
  ensureEmptyProfile,
  ensureProfile,
  forgetVisitor,
  getDisplayedItems,
  getProfile,
  registerView,
  renderViews,
  sink,
} from "./visitor.js";

/** A click this soon after a click on "Not this", and this near to it, is the second half of a double click. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 10;

/** What a started element recommends with. */
interface Context {
  options: ElementOptions;
  catalogue: Catalogue;
  emptyProfile: VisitorProfile;
}

export class NextElement extends HTMLElement {
  static observedAttributes = "catalogue limit related within exclude tags images wait-for-consent".split(" ");

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #frame = createPart("section", "frame");
  readonly #list = new RowList(this, (item) => this.#runAction(() => this.#dismiss(item)));
  readonly #status = createPart("small", "note", { role: "status" });
  readonly #footer = createPart("footer", "footer");
  #context: Context | undefined;
  /** Identifies the page that the list's images were chosen for. */
  #imageSetKey = "";
  #dismissClick: MouseEvent | undefined;
  /** Aborts the latest start. */
  #controller = new AbortController();

  constructor() {
    super();
    this.#root.append(this.#frame);
    this.#frame.addEventListener("click", (event) => this.#suppressDoubleClick(event), { capture: true });
  }

  connectedCallback(): void {
    this.#restart();
  }

  attributeChangedCallback(_: string, oldValue: string | null, newValue: string | null): void {
    if (oldValue !== newValue) this.#restart();
  }

  disconnectedCallback(): void {
    this.#controller.abort();
  }

  #restart(): void {
    const previous = this.#controller;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    previous.abort();
    this.#root.adoptedStyleSheets = [ensureStyleSheet(), createSizeSheet(readLimit(this))];
    // By the next microtask a framework has set every attribute.
    queueMicrotask(() => {
      if (!this.isConnected || signal.aborted) return;
      this.#start(signal).catch((error) => {
        if (signal.aborted) return;
        this.#controller.abort();
        this.#list.reset();
        this.#frame.replaceChildren(document.createElement("slot"));
        console.error(`<penchant-next>: ${error.message}`);
        this.dispatchEvent(new ErrorEvent("error", { error }));
      });
    });
  }

  async #start(signal: AbortSignal): Promise<void> {
    const options = readOptions(this);
    const elements = [this, ...document.querySelectorAll(this.localName)];
    const hasConsent = !elements.some((element) => hasFlag(element, "wait-for-consent"));
    const [catalogue, profile, emptyProfile] = await Promise.all([
      ensureCatalogue(options.catalogueUrl),
      ensureProfile(hasConsent),
      ensureEmptyProfile(),
    ]);
    if (signal.aborted) return;
    const { problem } = profile.status;
    if (problem?.code === "no-wasm") throw new Error(problem.message);

    this.#context = { options, catalogue, emptyProfile };
    this.#imageSetKey = "";
    this.#list.reset();
    const restyle = () => copyLinkStyle(this, this.#frame);
    restyle();
    onThemeChange(restyle, signal);
    onRelease(this, renderViews, signal);
    this.#renderFrame(options);

    const watcher = watchList(sink, this.#list.element, {
      ranked: () => this.#list.rows,
      opens: (target) => target.closest("a[href]") !== null,
    });
    signal.addEventListener("abort", watcher.stop);
    const unregisterView = registerView({
      host: this,
      catalogue,
      isRelated: options.isRelated,
      limit: options.limit,
      isInUse: () => isInUse(this),
      getItems: () => this.#list.rows.map((row) => row.item),
      render: (...args) => this.#render(...args),
      refreshReasons: (current) => this.#refreshReasons(current),
    });
    signal.addEventListener("abort", unregisterView);
  }

  #recommend(profile: VisitorProfile, limit: number, exclude: Item[] = []): Recommended[] {
    const { options, catalogue } = this.#context as Context;
    const { isRelated, tags, filter } = options;
    const like = isRelated ? (catalogue.find(location.href) ?? (shouldSkipPage() ? undefined : readPage())) : undefined;
    return profile.recommend(catalogue, { limit, like, tags, filter, exclude });
  }

  #render(profile: VisitorProfile, exclude: Item[], precedingLimit: number): void {
    const { options } = this.#context as Context;
    const imageSetKey = `${precedingLimit} ${location.href.replace(/#(?![/!]).*/, "")}`;
    if (imageSetKey !== this.#imageSetKey) {
      this.#imageSetKey = imageSetKey;
      this.#list.reset(this.#createImageLoader(precedingLimit));
      this.#showStatus("note");
    }
    this.#list.update(this.#recommend(profile, options.limit, exclude));
  }

  #createImageLoader(precedingLimit: number) {
    const { options, emptyProfile } = this.#context as Context;
    if (options.imagePolicy !== "shared") return options.imagePolicy === "all" ? loadAnyImage : loadNoImage;
    const sharedRows = this.#recommend(emptyProfile, precedingLimit + SHARED_ROWS_PER_ROW * options.limit);
    const urls = sharedRows.flatMap(({ item }) => getImageUrls(item, findTemplate(this)));
    return createSharedImageLoader(this, urls);
  }

  /** A displayed row that is no longer among the best keeps its position and loses its reason. */
  #refreshReasons(profile: VisitorProfile): void {
    const { options } = this.#context as Context;
    const latest = this.#recommend(profile, options.limit + getDisplayedItems().length);
    const latestByKey = new Map(latest.map((row) => [getRowKey(row), row]));
    this.#list.update(this.#list.rows.map((row) => latestByKey.get(getRowKey(row)) ?? { ...row, reasons: [] }));
  }

  #renderFrame({ isRelated }: ElementOptions): void {
    const heading = isRelated ? (this.dataset.heading ?? RELATED_HEADING) : getLabel(this, "heading");
    const forget = this.#createButton("forget", async () => {
      await forgetVisitor();
      this.#showStatus("forgotten");
    });
    this.#footer.replaceChildren(forget, this.#status);
    this.#frame.setAttribute("aria-labelledby", "heading");
    this.#frame.replaceChildren(
      createPart("div", "heading", { id: "heading", role: "heading", "aria-level": "2" }, heading),
      this.#list.element,
      this.#footer,
    );
  }

  /** Replaces the row of `item`, and leaves the other rows in place. */
  async #dismiss(item: Item): Promise<void> {
    const rows = this.#list.rows;
    const position = rows.findIndex((row) => getRowKey(row) === getRowKey({ item }));
    const undo = await dislikeItem(item);
    const replacement = this.#recommend(await getProfile(), 1, [item, ...getDisplayedItems()]);
    const isStillDisplayed = getRowKey(this.#list.rows[position]) === getRowKey({ item });
    if (isStillDisplayed) this.#list.update(this.#list.rows.toSpliced(position, 1, ...replacement));

    const undoButton = this.#createButton("undo", async () => {
      await undo();
      this.#showStatus("note");
      this.#list.findLink(position)?.focus({ preventScroll: true });
    });
    this.#showStatus("dismissed", getTitle(item));
    this.#footer.append(undoButton);
    (this.#list.findLink(position) ?? undoButton).focus({ preventScroll: true });
  }

  /** The second click of a double click on "Not this" would hit the row that replaced the dismissed one. */
  #suppressDoubleClick(event: MouseEvent): void {
    // A click by keyboard has `detail` 0.
    if (event.detail === 0) return;
    const first = this.#dismissClick;
    const isNear = first && Math.hypot(event.x - first.x, event.y - first.y) <= DOUBLE_CLICK_PIXELS;
    if (isNear && (event.detail > 1 || event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      this.#dismissClick = (event.target as Element).part.contains("dismiss") ? event : undefined;
    }
  }

  /** Replaces the status text, and removes the undo button that belonged to it. */
  #showStatus(name: LabelName, title?: string): void {
    this.#status.textContent = getLabel(this, name, title);
    this.#status.nextElementSibling?.remove();
  }

  #createButton(name: LabelName, action: () => Promise<void>): HTMLElement {
    const button = createPart("button", name, { type: "button" }, getLabel(this, name));
    button.onclick = () => this.#runAction(action);
    return button;
  }

  #runAction(action: () => Promise<void>): void {
    action().catch(() => this.#showStatus("failed"));
  }
}

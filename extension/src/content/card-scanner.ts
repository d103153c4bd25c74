import { findRoots } from "../cards/tree.js";
import { type PageResults, readPageResults } from "../sites/page-reader.js";
import type { Site } from "../sites/site.js";

/** A scan yields to the page after this long. */
const SLICE_MS = 10;
/** The delay before the next scan: at least `minMs`, and `costFactor` times the duration of the last one. */
const DELAYS = { enabled: { minMs: 50, costFactor: 10 }, disabled: { minMs: 1000, costFactor: 50 } };
const OBSERVER_OPTIONS = { childList: true, subtree: true, attributeFilter: ["href"] };

export interface CardScannerOptions {
  getSites(): readonly Site[];
  /** Whether the page is being changed, so that new cards are urgent. */
  isEnabled(): boolean;
  /** Called when a scan is due. It is expected to call `scan`. */
  onScanDue(): Promise<void>;
}

/** Ends the current task. Unlike a timer, a message is not throttled in a hidden tab. */
export function yieldToPage(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

/** A custom element may have links in its shadow root. */
function mayContainLink(node: Node): boolean {
  if (!(node instanceof Element)) return false;
  return (
    node.localName === "a" || node.localName.includes("-") || !!node.shadowRoot || node.querySelector("a") !== null
  );
}

function isRelevant({ type, addedNodes, removedNodes }: MutationRecord): boolean {
  return type === "attributes" || [...addedNodes, ...removedNodes].some(mayContainLink);
}

/** Reads the page's cards once it is parsed, and again after its links change. It sets no timer while they do not. */
export class CardScanner {
  readonly #observer = new MutationObserver(
    (records) => !this.isDirty && records.some(isRelevant) && this.requestScan(),
  );
  /** Whether the page has changed since the last scan began. */
  isDirty = true;
  #rootCount = 1;
  /** Whether a scan is scheduled or running. */
  #isBusy = false;
  #lastDurationMs: number | undefined;

  constructor(private readonly options: CardScannerOptions) {}

  start(): void {
    addEventListener("visibilitychange", () => this.#scheduleScan(), true);
    // Attaching a shadow root causes no mutation record.
    const hasNewRoots = () => !this.isDirty && findRoots(document).length > this.#rootCount;
    addEventListener("load", () => hasNewRoots() && this.requestScan(), { once: true });
    if (document.readyState !== "loading") this.requestScan();
    else document.addEventListener("DOMContentLoaded", () => this.requestScan());
  }

  requestScan(): void {
    this.isDirty = true;
    this.#scheduleScan();
  }

  /** Reads the page without delay, in tasks of `SLICE_MS`. */
  async scan(): Promise<PageResults> {
    this.isDirty = false;
    this.#observer.observe(document, OBSERVER_OPTIONS);
    const steps = readPageResults(document, this.options.getSites(), new URL(location.href));
    for (let durationMs = 0; ; await yieldToPage()) {
      const start = performance.now();
      let step = steps.next();
      while (!step.done && performance.now() - start < SLICE_MS) step = steps.next();
      durationMs += performance.now() - start;
      if (!step.done) continue;
      this.#lastDurationMs = durationMs;
      this.#rootCount = step.value.roots.length;
      for (const root of step.value.roots) this.#observer.observe(root, OBSERVER_OPTIONS);
      return step.value;
    }
  }

  #scheduleScan(): void {
    const isEnabled = this.options.isEnabled();
    if (!this.isDirty || this.#isBusy || document.readyState === "loading" || (document.hidden && !isEnabled)) return;
    this.#isBusy = true;
    const { minMs, costFactor } = DELAYS[isEnabled ? "enabled" : "disabled"];
    const delayMs = this.#lastDurationMs === undefined ? 0 : Math.max(minMs, costFactor * this.#lastDurationMs);
    setTimeout(async () => {
      try {
        await this.options.onScanDue();
      } finally {
        this.#isBusy = false;
        this.#scheduleScan();
      }
    }, delayMs);
  }
}

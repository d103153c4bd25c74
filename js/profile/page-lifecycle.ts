// Connects a stored profile to other tabs, and releases its resources while the page is in the back/forward cache.
import { reclaimSpace } from "./reclaim-space.js";

/** How long after `pageshow` a transaction has to dispatch its `complete` or `abort` event. */
const END_EVENT_TIMEOUT_MS = 500;

export class PageLifecycle {
  /** While the page is in the back/forward cache: resolves when the person comes back. */
  whenShown: Promise<void> | undefined;
  readonly #name: string;
  readonly #refresh: (onStart: () => void) => void;
  /** Its messages are empty: the other tabs and workers read the store. */
  #channel: BroadcastChannel | undefined;
  #subscription: AbortController | undefined;
  #connection: IDBDatabase | undefined;
  /** Each active transaction, with the event that is expected to end it. */
  readonly #transactions = new Map<IDBTransaction, "complete" | "abort">();
  #isRefreshPending = false;

  /** `refresh` calls `onStart` as it starts to read. Changes until then are covered by that read. */
  constructor(profile: string, refresh: (onStart: () => void) => void) {
    this.#name = `penchant:${profile}`;
    this.#refresh = refresh;
  }

  connect(): void {
    // In Node there is nothing to share, and a channel would keep the process alive.
    if (this.#subscription || !("indexedDB" in globalThis)) return;
    this.#subscription = new AbortController();
    globalThis.addEventListener?.("pagehide", () => this.#onHide(), { signal: this.#subscription.signal });
    this.#openChannel();
  }

  trackTransaction(transaction: IDBTransaction): void {
    this.#connection = transaction.db;
    this.#transactions.set(transaction, "complete");
    for (const end of ["complete", "abort"])
      transaction.addEventListener(end, () => this.#transactions.delete(transaction));
  }

  reclaimSpace(): Promise<void> {
    return reclaimSpace(() => {
      const transaction = this.whenShown ? undefined : this.#connection?.transaction("pages");
      if (transaction) this.trackTransaction(transaction);
      return transaction;
    });
  }

  broadcastChange(): void {
    this.#channel?.postMessage(0);
  }

  /** After a trap this must run synchronously, or the browser would commit a partial transaction. */
  disconnect(): void {
    this.#release();
    this.#subscription?.abort();
    this.#connection?.close();
  }

  /**
   * A message would evict the page from the cache (https://github.com/whatwg/html/issues/7253), and an open
   * transaction would block the next page. The connection stays, for the events that are reported as the page goes.
   */
  #onHide(): void {
    this.#release();
    this.whenShown ??= new Promise<void>((resolve) => {
      addEventListener("pageshow", () => resolve(this.#onShow()), { once: true });
    });
  }

  #onShow(): void {
    this.whenShown = undefined;
    // Firefox drops the events of a cached page, so the core would wait for ever.
    for (const [transaction, end] of this.#transactions)
      setTimeout(
        () => this.#transactions.has(transaction) && transaction.dispatchEvent(new Event(end)),
        END_EVENT_TIMEOUT_MS,
      );
    if (this.#subscription?.signal.aborted) return;
    this.#openChannel();
    this.#scheduleRefresh();
  }

  #release(): void {
    this.#channel?.close();
    this.#channel = undefined;
    for (const transaction of this.#transactions.keys()) {
      try {
        transaction.abort();
        this.#transactions.set(transaction, "abort");
      } catch {
        // It is committing, which does not depend on this page.
      }
    }
  }

  #openChannel(): void {
    try {
      this.#channel = new BroadcastChannel(this.#name);
      this.#channel.onmessage = () => this.#scheduleRefresh();
    } catch {
      // Storage is forbidden here, which `status` reports.
    }
  }

  #scheduleRefresh(): void {
    if (this.#isRefreshPending) return;
    this.#isRefreshPending = true;
    this.#refresh(() => {
      this.#isRefreshPending = false;
    });
  }
}

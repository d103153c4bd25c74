/**
 * Replaces `FinalizationRegistry` in the generated bindings. Chromium runs that class's callbacks in a page that is in
 * the back/forward cache, which evicts the page. This one looks for collected targets only after a registration.
 */
class PollingRegistry<HeldValue> {
  readonly #cleanup: (heldValue: HeldValue) => void;
  readonly #entries = new Map<WeakRef<object>, HeldValue>();
  readonly #referencesByToken = new WeakMap<object, WeakRef<object>>();
  /** A sweep runs when the number of entries has doubled, so a registration takes amortized constant time. */
  #sweepThreshold = 2;

  constructor(cleanup: (heldValue: HeldValue) => void) {
    this.#cleanup = cleanup;
  }

  register(target: object, heldValue: HeldValue, token: object): void {
    const reference = new WeakRef(target);
    this.#entries.set(reference, heldValue);
    this.#referencesByToken.set(token, reference);
    if (this.#entries.size < this.#sweepThreshold) return;
    this.#sweepThreshold = Number.POSITIVE_INFINITY;
    // The wasm may be on the stack now, and `cleanup` calls into it.
    queueMicrotask(() => this.#sweep());
  }

  unregister(token: object): void {
    const reference = this.#referencesByToken.get(token);
    if (reference) this.#entries.delete(reference);
  }

  #sweep(): void {
    for (const [reference, heldValue] of this.#entries) {
      if (reference.deref()) continue;
      this.#entries.delete(reference);
      this.#cleanup(heldValue);
    }
    this.#sweepThreshold = 2 * this.#entries.size + 1;
  }
}

export { PollingRegistry as FinalizationRegistry };

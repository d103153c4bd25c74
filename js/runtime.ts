// One instance of the wasm, which all profiles share, and what happens when it traps.
import { PenchantError, toPenchantError } from "./error.js";
import createBindings from "./generated/bindings.js";
import type { PackingLimits } from "./generated/core.js";

/** The classes and functions that crates/wasm exports. */
export type Wasm = typeof import("./generated/core.js");

const CRASHED = "Penchant stopped, most likely for want of memory, so lists stay as they came; open the profile again";

export class Runtime {
  /** Why it does not run: it never started, or it trapped. That is final; the next `open` starts another. */
  problem: PenchantError | undefined;
  limits!: PackingLimits;
  #wasm: Wasm | undefined;
  /** The number of wasm calls on the stack. */
  #depth = 0;
  readonly #stopListeners = new Set<() => void>();

  constructor(problem?: PenchantError) {
    this.problem = problem;
  }

  static async start(module: WebAssembly.Module): Promise<Runtime> {
    const runtime = new Runtime();
    const bindings = createBindings();
    // The wasm of another version might link, and then misread its arguments.
    if (WebAssembly.Module.customSections(module, bindings.version).length === 0) throw new WebAssembly.LinkError();
    const { exports } = await WebAssembly.instantiate(module, bindings.imports);
    const guarded = Object.entries(exports).map(([name, exported]) => [
      name,
      typeof exported === "function" ? runtime.#guard(exported as () => unknown) : exported,
    ]);
    runtime.#wasm = bindings.start(Object.fromEntries(guarded));
    runtime.limits = runtime.#wasm.packingLimits();
    return runtime;
  }

  /** Runs `work`, which calls the wasm. What the core refuses, and a trap, come out as a `PenchantError`. */
  call<R>(work: (wasm: Wasm) => R): R {
    if (this.problem) throw this.problem;
    this.#depth++;
    try {
      return work(this.#wasm as Wasm);
    } catch (thrown) {
      throw this.problem ?? toPenchantError(thrown);
    } finally {
      this.#depth--;
    }
  }

  /** Asynchronous `call`. Rejects on a trap, because the promise of `work` would never settle. */
  run<R>(work: (wasm: Wasm) => Promise<R>): Promise<R> {
    return new Promise((resolve, reject) => {
      const pending = this.call(work);
      const unsubscribe = this.onStop(() => reject(this.problem));
      pending.finally(unsubscribe).then(resolve, (thrown) => reject(this.problem ?? toPenchantError(thrown)));
      if (this.problem) reject(this.problem);
    });
  }

  /** Calls `listener` at the moment of a trap. Returns a function that unsubscribes it. */
  onStop(listener: () => void): () => void {
    this.#stopListeners.add(listener);
    return () => this.#stopListeners.delete(listener);
  }

  /**
   * A trap leaves the wasm's memory half changed, so nothing may enter it afterwards. The browser calls in too, with
   * events and finished promises. Nobody could catch an error there, so those calls return an empty array.
   */
  #guard(exported: (...args: unknown[]) => unknown) {
    return (...args: unknown[]) => {
      if (!this.problem) {
        this.#depth++;
        try {
          return exported(...args);
        } catch (cause) {
          this.#stop(cause);
        } finally {
          this.#depth--;
        }
      }
      if (this.#depth > 0) throw this.problem;
      return [];
    };
  }

  #stop(cause: unknown): void {
    if (this.problem) return;
    this.problem = new PenchantError("crashed", CRASHED, { cause });
    this.#wasm = undefined;
    for (const listener of this.#stopListeners) listener();
    this.#stopListeners.clear();
  }
}

/** Memoizes `create` per runtime, so that a wasm object, such as a meaning pack, is recreated after a trap. */
export function memoizePerRuntime<T>(create: (wasm: Wasm, runtime: Runtime) => T): (runtime: Runtime) => T {
  const instances = new WeakMap<Runtime, T>();
  return (runtime) => {
    if (!instances.has(runtime))
      instances.set(
        runtime,
        runtime.call((wasm) => create(wasm, runtime)),
      );
    return instances.get(runtime) as T;
  };
}

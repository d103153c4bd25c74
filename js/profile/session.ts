// Every call to the core goes through a session, which queues tasks and notifies listeners and other tabs of changes.
import { inOption } from "../check.js";
import { PenchantError } from "../error.js";
import type { Core, Host, Task } from "../generated/core.js";
import { getPackHandle } from "../meaning.js";
import { Packer, type ToItem } from "../packer.js";
import type { Runtime, Wasm } from "../runtime.js";
import type { Meaning, OpenOptions, Status, Stored } from "../types.js";
import { yieldNow } from "../yield.js";
import { PageLifecycle } from "./page-lifecycle.js";
import { TaskQueue } from "./task-queue.js";

/** A call to the core. It runs at once, so the caller's objects are read before they can change. */
export type CoreCall<R> = (core: Core, wasm: Wasm) => R;

type QueueMethod = "enqueue" | "enqueueBarrier";

type CoreStatus = Pick<Status, "events" | "bytes"> & { durable: boolean; problem?: object };

export class Session {
  readonly runtime: Runtime;
  /** Runs after each change of meaning pack. */
  onMeaning: (() => void) | undefined;
  #core: Core | undefined;
  readonly #lifecycle: PageLifecycle;
  readonly #toItem: ToItem | undefined;
  readonly #tasks = new TaskQueue();
  readonly #listeners = new Set<() => void>();
  readonly #unsubscribeRuntime: () => void;
  #closed: Promise<void> | undefined;
  #evictable = true;
  #staleCheckTime = 0;

  constructor(runtime: Runtime, { name, meaning, toItem, ...options }: OpenOptions<never> & { name: string }) {
    this.runtime = runtime;
    this.#toItem = toItem ?? undefined;
    this.#lifecycle = new PageLifecycle(name, (onStart) =>
      this.#runInBackground("enqueue", (core) => {
        onStart();
        return core.refresh();
      }),
    );
    const host: Host = {
      yieldNow,
      onConnectionChange: () => this.#runInBackground("enqueueBarrier", (core) => core.store()),
      waitUntilShown: () => this.#lifecycle.whenShown,
      reclaimSpace: () => this.#lifecycle.reclaimSpace(),
      onTransaction: (transaction) => this.#lifecycle.trackTransaction(transaction as IDBTransaction),
    };
    this.callSync(
      (_, wasm) => {
        this.#core = new wasm.Core(name, options, getPackHandle(meaning, runtime), host);
      },
      () => {},
    );
    this.#unsubscribeRuntime = runtime.onStop(() => {
      this.#lifecycle.disconnect();
      this.notifyListeners();
    });
  }

  async open(durable: boolean): Promise<void> {
    if (this.runtime.problem) return;
    // Listening starts first, so that no other tab's change falls between.
    const opened = this.read((core) => core.open(durable)).catch((error) => {
      if (!this.runtime.problem) throw error;
    });
    await Promise.all([opened, durable && this.#connectTabs()]);
  }

  get status(): Status {
    const { durable, events, bytes, problem } = this.callSync<CoreStatus>(
      (core) => core.status(),
      ({ code, message }) => ({ durable: false, events: 0, bytes: 0, problem: { code, message } }),
    );
    const storage = durable ? "indexeddb" : "memory";
    return { storage, events, bytes, evictable: this.#evictable || !durable, ...(problem && { problem }) } as Status;
  }

  /** A packer for the caller's own items and events. Use it within a call. */
  createPacker(): Packer {
    return new Packer(this.runtime.limits, this.#toItem);
  }

  /**
   * For a synchronous call. `fallback` gives the result when the core does not run, because there is no
   * WebAssembly or after a trap. Without it the call throws then.
   */
  callSync<R>(call: CoreCall<R>, fallback?: (problem: PenchantError) => NoInfer<R>): R {
    if (this.#closed) throw new PenchantError("closed", "the profile is closed; open it again");
    try {
      const result = this.runtime.call((wasm) => call(this.#core as Core, wasm));
      this.#refreshIfStale();
      return result;
    } catch (error) {
      if (this.runtime.problem && fallback) return fallback(this.runtime.problem);
      throw error;
    }
  }

  /** For a task that changes nothing. Listeners are notified only of a new problem, because they may read too. */
  read<R>(call: CoreCall<Task<R>>, fallback?: () => NoInfer<R>): Promise<R> {
    const getProblem = () => this.#core?.status().problem?.code;
    return this.#startTask(call, fallback, (task) =>
      this.#enqueue("enqueue", () => {
        const before = getProblem();
        return task().finally(() => getProblem() === before || this.notifyListeners());
      }),
    );
  }

  /** For a task that changes the profile. */
  write<R>(call: CoreCall<Task<R>>, fallback?: () => NoInfer<R>): Promise<R> {
    return this.#startTask(call, fallback, (task) => this.#publishChange(this.#enqueue("enqueueBarrier", task)));
  }

  /** `write`, for a task that resolves to whether the change is on disk. */
  async store(call: CoreCall<Task<boolean>>): Promise<Stored> {
    return { stored: await this.write(call, () => false) };
  }

  /** Whether an append may start now, before the queued tasks finish. */
  get mayAppend(): boolean {
    return !this.#tasks.hasBarrier;
  }

  /** `store`, for an append that `call` has started. */
  async append(call: CoreCall<Task<boolean>>): Promise<Stored> {
    const unstored = () => false;
    return {
      stored: await this.#startTask(call, unstored, (task) => this.#publishChange(this.#enqueue("enqueue", task))),
    };
  }

  async setMeaning(meaning: Meaning | undefined): Promise<void> {
    await this.write(
      (core) => core.setMeaning(getPackHandle(meaning, this.runtime)),
      () => {},
    );
    if (!this.#closed) this.onMeaning?.();
  }

  startStoring(): Promise<Stored> {
    return this.store((core) => async () => (await Promise.all([core.store()(), this.#connectTabs()]))[0]);
  }

  async preventEviction(): Promise<boolean> {
    const granted = await globalThis.navigator?.storage?.persist?.().catch(() => false);
    if (granted) this.#evictable = false;
    return !this.#evictable;
  }

  subscribe(listener: () => void): () => void {
    if (typeof listener !== "function") inOption.fail("listener", "a function");
    const wrapper = () => listener();
    this.#listeners.add(wrapper);
    return () => void this.#listeners.delete(wrapper);
  }

  /** Each listener runs in its own microtask, so that an exception affects neither the change nor the others. */
  notifyListeners(): void {
    for (const listener of this.#listeners) queueMicrotask(() => this.#closed || listener());
  }

  close(): Promise<void> {
    this.#closed ??= this.#tasks.enqueueBarrier(async () => {
      this.#unsubscribeRuntime();
      this.#lifecycle.disconnect();
      this.#listeners.clear();
      this.#core?.close();
      this.#core?.free();
      this.#core = undefined;
    });
    return this.#closed;
  }

  /** Subscribes to other tabs' changes. */
  async #connectTabs(): Promise<void> {
    this.#lifecycle.connect();
    this.#evictable = !(await globalThis.navigator?.storage?.persisted().catch(() => false));
  }

  /** A call that traps rejects. Only later calls get the result of `fallback`. */
  async #startTask<R>(call: CoreCall<Task<R>>, fallback: (() => R) | undefined, run: (task: Task<R>) => Promise<R>) {
    if (this.runtime.problem && fallback && !this.#closed) return fallback();
    return run(this.callSync(call));
  }

  #enqueue<R>(method: QueueMethod, task: Task<R>): Promise<R> {
    return this.#tasks[method](() => this.runtime.run(task));
  }

  /** A page that only ranks never waits for the store, and its activity must expire all the same. */
  #refreshIfStale(): void {
    if (Math.abs(Date.now() - this.#staleCheckTime) < 1000) return;
    this.#staleCheckTime = Date.now();
    if (this.runtime.call(() => this.#core?.isStale())) this.#runInBackground("enqueue", (core) => core.refresh());
  }

  /** Runs a task that no caller awaits. `status` reports a trap. */
  #runInBackground(method: QueueMethod, call: (core: Core) => Task<unknown>): void {
    if (this.#closed) return;
    const notify = () => this.notifyListeners();
    this.#enqueue(method, () => call(this.#core as Core)()).then(notify, notify);
  }

  /** Notifies after `change`, also if the store rejected it, because `status` then has a new problem. */
  async #publishChange<R>(change: Promise<R>): Promise<R> {
    let shouldNotify = true;
    try {
      return await change;
    } catch (error) {
      shouldNotify = /^(storage-|newer-data)/.test((error as PenchantError)?.code);
      throw error;
    } finally {
      if (shouldNotify) {
        this.#lifecycle.broadcastChange();
        this.notifyListeners();
      }
    }
  }
}

/** Runs a profile's asynchronous tasks one at a time, in the order in which they were enqueued. */
export class TaskQueue {
  #tail: Promise<unknown> = Promise.resolve();
  #barrierCount = 0;

  /** While this is false, an append may start before the queued tasks finish. */
  get hasBarrier(): boolean {
    return this.#barrierCount > 0;
  }

  /** For a read, or an append that has started already. */
  enqueue<R>(task: () => Promise<R>): Promise<R> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {});
    return result;
  }

  /** For a task that later appends must not overtake. */
  enqueueBarrier<R>(task: () => Promise<R>): Promise<R> {
    this.#barrierCount++;
    return this.enqueue(() => task().finally(() => this.#barrierCount--));
  }
}

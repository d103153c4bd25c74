/** Creates a function that runs jobs serially, whether or not earlier ones failed. */
export function createTaskQueue(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job, job);
    last = result;
    return result;
  };
}

/** Creates a function that passes its requests to `run` in batches. Those that arrive during a run form the next. */
export function createBatchedTask<T>(run: (batch: T[]) => Promise<void>): (request: T) => Promise<void> {
  const enqueue = createTaskQueue();
  const waiting: T[] = [];
  return (request) => {
    waiting.push(request);
    return enqueue(async () => {
      if (waiting.length > 0) await run(waiting.splice(0));
    });
  };
}

/** Long loops yield this often, so that they do not block the background's other messages. */
const SLICE_MS = 25;

/** Calls `callback` for each of `values`, and yields to the event loop every `SLICE_MS`. */
export async function forEachYielding<T>(values: Iterable<T>, callback: (value: T) => void): Promise<void> {
  let sliceStart = Date.now();
  for (const value of values) {
    callback(value);
    if (Date.now() - sliceStart < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = Date.now();
  }
}

/** Interval between yields to the event loop, well below the 50 ms of a long task. */
const SLICE_MS = 12;

/** Bytes of input passed to the core between two checks of the clock. */
export const SLICE_BYTES = 80_000;

let lastYieldTime = 0;

/** Yields to the event loop if `SLICE_MS` has elapsed since the last yield. Otherwise returns `undefined`. */
export function yieldNow(): Promise<void> | undefined {
  if (performance.now() - lastYieldTime < SLICE_MS) return;
  // Unlike a timer, a message is neither delayed by 4 ms nor throttled in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      lastYieldTime = performance.now();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** Calls `add` for each of `slices`, yielding in between. Frees `target` on failure, as it may be large. */
export async function addSlices<S>(
  target: { free(): void },
  slices: Iterable<S>,
  add: (slice: S) => void,
): Promise<void> {
  try {
    for (const slice of slices) {
      add(slice);
      await yieldNow();
    }
  } catch (thrown) {
    target.free();
    throw thrown;
  }
}

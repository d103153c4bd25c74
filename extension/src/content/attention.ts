/** Rows that have been visible this long count as being read, even without any input. */
const READING_TIMEOUT_MS = 1000;
/** The shortest human reaction time. Earlier input is not a response to the new rows. */
const REACTION_MS = 100;

/** Resolves when the user starts to read or point at `rows`, which have just appeared. `signal` removes the listeners. */
export function waitForAttention(rows: readonly Element[], signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const startTime = performance.now();
    const addTrigger = (type: string, predicate: (event: Event) => boolean) =>
      addEventListener(type, (event) => event.isTrusted && predicate(event) && resolve(), {
        capture: true,
        passive: true,
        signal,
      });
    const isOnScreen = () => !document.hidden && rows.some((row) => row.getBoundingClientRect().top < innerHeight);

    for (const type of ["pointermove", "pointerdown", "focusin"]) {
      addTrigger(type, (event) => rows.some((row) => row.contains(event.target as Node)));
    }
    for (const type of ["scroll", "keydown", "visibilitychange"]) {
      addTrigger(type, () => performance.now() - startTime > REACTION_MS && isOnScreen());
    }
    const timer = setTimeout(() => isOnScreen() && resolve(), READING_TIMEOUT_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
  });
}

/** Resolves when a framework has hydrated the server's markup. Moving rows sooner would pair them with the wrong data. */
export async function waitForHydration(delayMs: number | undefined): Promise<void> {
  if (delayMs === undefined || document.readyState === "complete") return;
  await new Promise((resolve) => addEventListener("load", resolve, { once: true }));
  await new Promise((resolve) => setTimeout(resolve, delayMs));
}

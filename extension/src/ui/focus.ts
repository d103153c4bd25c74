const FOCUSABLE = "button, a[href], input:not([hidden]), select, textarea";

/** Where the focus goes if `element` leaves the page: to the same control of the row in its place, or else nearby. */
function successorOf(element: HTMLElement): () => HTMLElement | null | undefined {
  const controlsOf = (part: Element | null | undefined) => [...(part?.querySelectorAll<HTMLElement>(FOCUSABLE) ?? [])];
  const row = element.closest("li");
  const column = controlsOf(row).indexOf(element);
  const neighbours = [row?.nextElementSibling, row?.previousElementSibling];
  const surroundings = [element.closest(".card"), document.querySelector("main")];
  return () => {
    const controls = controlsOf(neighbours.find((neighbour) => neighbour?.isConnected));
    return controls[column] ?? controls.at(-1) ?? controlsOf(surroundings.find((part) => part?.isConnected))[0];
  };
}

/** Browsers drop the focus to the top of the page when its row is moved or removed. This keeps it at hand. */
export function keepFocus(): void {
  let last: { element: HTMLElement; successor: ReturnType<typeof successorOf> } | undefined;
  const note = (element: EventTarget | null) => {
    last = element instanceof HTMLElement ? { element, successor: successorOf(element) } : undefined;
  };
  addEventListener("keydown", ({ target }) => note(target === document.body ? null : target), true);
  addEventListener("pointerdown", () => note(null), true);
  new MutationObserver(() => {
    if (!last || document.activeElement !== document.body) return;
    (last.element.isConnected ? last.element : last.successor())?.focus();
    last = undefined;
  }).observe(document.body, { childList: true, subtree: true });
}

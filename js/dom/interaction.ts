// Reads the state of the user's pointer and keyboard with respect to a list.

/** `:hover` and the focus change after their events, and `:active` outlasts a tap by up to this many frames. */
const MAX_RELEASE_FRAMES = 30;

/** Whether the pointer or the keyboard focus is in `container`. After a tap, `:hover` lasts until a tap elsewhere. */
export function isInUse(container: Element): boolean {
  // In quirks mode, a bare ":hover" matches only links.
  const tag = container.localName;
  if (container.matches(`${tag}:hover, ${tag}:active`)) return true;
  return [container, container.shadowRoot].some((root) => root?.querySelector(":focus-visible"));
}

/** Calls `listener` each time that the pointer or the focus may have left `container`, until `signal` aborts. */
export function onRelease(container: Element, listener: () => void, signal: AbortSignal): void {
  function waitForRelease(frameCount: number): void {
    requestAnimationFrame(() => (frameCount > 0 && isInUse(container) ? waitForRelease(frameCount - 1) : listener()));
  }
  for (const type of ["mouseleave", "focusout"]) {
    container.addEventListener(type, () => waitForRelease(MAX_RELEASE_FRAMES), { signal });
  }
}

/** Returns the option that Enter in `control` activates, if `control` is an expanded ARIA combobox or a listbox. */
export function findActiveOption(control: Element): Element | undefined {
  if (control.getAttribute("aria-expanded") === "false") return undefined;
  const root = control.getRootNode() as Document | ShadowRoot;
  const findReferenced = (attribute: string) => root.getElementById(control.getAttribute(attribute) ?? "");
  // cmdk omits aria-activedescendant until the selection first moves.
  const selected = findReferenced("aria-controls")?.querySelector("[role=option][aria-selected=true]");
  return findReferenced("aria-activedescendant") ?? selected ?? undefined;
}

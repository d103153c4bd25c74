import { useLayoutEffect } from "preact/hooks";

const CONTROLS = "button, input, select, summary";
const findControls = (element: Element) => [...element.querySelectorAll<HTMLElement>(CONTROLS)];

/** When a render removes the focused control, focuses the control that has its index, or else the last one. */
export function useFocusRecovery(): void {
  const focused = document.activeElement as HTMLElement;
  const ancestors = ["ol, ul", "aside, .browse"].flatMap((selector) => focused?.closest(selector) ?? []);
  const indices = ancestors.map((element) => findControls(element).indexOf(focused));

  useLayoutEffect(() => {
    if (document.activeElement !== document.body) return;
    const nearby = ancestors.map((element, index) => {
      const controls = findControls(element);
      return controls[indices[index]] ?? controls.at(-1);
    });
    [focused, ...nearby]
      .find((control) => control?.isConnected && control !== document.body)
      ?.focus({ preventScroll: true });
  });
}

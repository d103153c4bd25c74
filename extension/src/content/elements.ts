// Creates the elements that the extension inserts into a page.

/** Events that a site would take for the use of a result, if they bubbled to it. */
const STOPPED_EVENTS = ["click", "auxclick", "mousedown", "mouseup", "pointerdown", "pointerup", "keydown", "keyup"];

/** Both are legible on light and dark pages, because a page's colours need not follow the browser's. */
export const GREY = "#84807b";
export const ACCENT = "#e0662a";

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Returns an element with a closed shadow root, which the site's scripts and styles cannot reach.
 * It is a plain `span`, because a site can define a custom element first and so obtain its shadow root.
 */
export function createShadowHost(css: string, ...content: Node[]): HTMLElement {
  const host = createElement("span");
  // Firefox exempts a style from the site's content security policy only if it is set through `textContent`.
  host.attachShadow({ mode: "closed" }).append(createElement("style", { textContent: css }), ...content);
  for (const type of STOPPED_EVENTS) host.addEventListener(type, (event) => event.stopPropagation());
  return host;
}

/** Returns a button that ignores synthetic clicks. */
export function createButton(label: string, onClick: () => void): HTMLButtonElement {
  const element = createElement("button", { type: "button" }, label);
  element.addEventListener("click", (event) => {
    event.preventDefault(); // The button may be inside a link.
    if (event.isTrusted) onClick();
  });
  return element;
}

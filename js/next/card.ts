// Renders an item, as the default card or from the site's <template>. Values become text nodes or http(s) URLs.
import { resolveUrl, tidy } from "../dom/read.js";
import type { Item } from "../types.js";
import type { ImageLoader } from "./images.js";

const MAX_EXCERPT_LENGTH = 240;

/** Creates an element that the site can style with `::part(part)`. */
export function createPart<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  part: string,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries({ part, ...attributes })) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const getTitle = (item: Item) => item.title || item.url || "";

/** Returns a standard or a kept field. */
function getField(item: Item, name = ""): unknown {
  return Object.hasOwn(item, name) ? item[name as keyof Item] : undefined;
}

const getUrlField = (item: Item, name?: string) => resolveUrl(getField(item, name))?.href;

/** Returns the URLs of the images that `item`'s card would display. */
export function getImageUrls(item: Item, template: HTMLTemplateElement | null): string[] {
  const images = template?.content.querySelectorAll<HTMLElement>("img[data-src]");
  const fieldNames = images ? [...images].map((image) => image.dataset.src) : ["image"];
  return fieldNames.flatMap((name) => getUrlField(item, name) ?? []);
}

/** Writes `value` into `element` as a date in the page's language. Returns false if it is no date. */
function fillDate(element: HTMLTimeElement, value: unknown): boolean {
  const date = new Date(typeof value === "string" || typeof value === "number" ? value : Number.NaN);
  if (Number.isNaN(date.getTime())) return false;
  // Intl throws on a malformed language tag.
  const locale = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?\b/i.exec(document.documentElement.lang.replace("_", "-"))?.[0];
  element.dateTime = date.toISOString();
  element.textContent = date.toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });
  return true;
}

/** Writes `value` into `element` as text. Returns false if it has none. */
function fillText(element: HTMLElement, value: unknown): boolean {
  if (element instanceof HTMLTimeElement) return fillDate(element, value);
  const scalars = [value].flat().filter((entry) => typeof entry !== "object" && entry !== undefined);
  element.textContent = scalars.join(", ");
  return element.textContent !== "";
}

/** Returns the default card's children. `details` holds the reason and the dismiss button, and gains the date. */
export function renderDefaultCard(item: Item, details: HTMLElement, loadImage: ImageLoader): HTMLElement[] {
  const link = createPart("a", "link", { href: getUrlField(item, "url") ?? "", dir: "auto" }, getTitle(item));
  const date = createPart("time", "date");
  if (fillDate(date, item.published)) details.prepend(date);
  const children: HTMLElement[] = [link, details];

  const text = tidy(item.text, MAX_EXCERPT_LENGTH + 1);
  const excerpt = text.length > MAX_EXCERPT_LENGTH ? `${text.replace(/\s\S{0,30}$/, "")}…` : text;
  if (excerpt)
    children.push(createPart("div", "excerpt-box", {}, createPart("p", "excerpt", { dir: "auto" }, excerpt)));

  const image = createPart("img", "image", { alt: "" });
  const [imageUrl] = getImageUrls(item, null);
  // The image comes first, so that CSS can select the link that follows it.
  return imageUrl && loadImage(image, imageUrl) ? [image, ...children] : children;
}

/** Returns a copy of `template` with its `data-text`, `data-href` and `data-src` bindings filled from `item`. */
export function renderTemplate(item: Item, template: HTMLTemplateElement, loadImage: ImageLoader): DocumentFragment {
  const content = document.importNode(template.content, true);
  for (const element of content.querySelectorAll<HTMLElement>("[data-text]:not(script, style)")) {
    if (!fillText(element, getField(item, element.dataset.text))) element.remove();
  }
  for (const link of content.querySelectorAll<HTMLAnchorElement>("a[data-href]")) {
    const url = getUrlField(item, link.dataset.href);
    if (url) link.href = url;
  }
  for (const image of content.querySelectorAll<HTMLImageElement>("img[data-src]")) {
    const url = getUrlField(item, image.dataset.src);
    // Lazy-loading libraries would read this attribute as a URL.
    image.removeAttribute("data-src");
    if (!(url && loadImage(image, url)) && !image.hasAttribute("src")) image.remove();
  }
  return content;
}

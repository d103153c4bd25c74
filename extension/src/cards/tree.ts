import { EXCLUDED_NAME, EXCLUDED_ROLE, EXCLUDED_TAGS, MAIN, MODIFIER_CLASS } from "./patterns.js";

/** A link or one of its ancestors. The reader traverses these objects, which is faster than traversing the DOM. */
export interface TreeNode {
  element: Element;
  tag: string;
  className: string;
  /** The parent element, or the host at the top of a shadow tree. */
  parent: TreeNode | undefined;
  /** Equal for two nodes if the tags on their paths from the root are equal. */
  pathId: number;
  depth: number;
}

/** A `header` with more links than this belongs to the page, not to a card. */
const MAX_CARD_HEADER_LINKS = 6;
/** The most characters in a card that only its size delimits. */
const MAX_CARD_LENGTH = 600;

/** Excludes the most common elements that cannot host a shadow tree, or that rarely do. Each match costs a wrapper. */
const POSSIBLE_SHADOW_HOST = `:not(div, span, a, li, p, img, svg, path, td, button, ul, tr, br, i, b, em, strong, code, h2, h3,
  input, option, label, source, picture, figure, time, meta, link, script, style, use, g), div:not(:has(> *))`;

/** Returns `root` and every open shadow root under it. */
export function findRoots(root: Document | ShadowRoot): (Document | ShadowRoot)[] {
  const roots = [root];
  const hosts = root.querySelectorAll(POSSIBLE_SHADOW_HOST);
  for (let index = 0; index < hosts.length; index++) {
    const shadowRoot = hosts[index]?.shadowRoot;
    if (shadowRoot) roots.push(...findRoots(shadowRoot));
  }
  return roots;
}

export function getComposedParent(element: Element): Element | undefined {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** The part of a document that leads to links outside of navigation, advertisements and comments. */
export class ContentTree {
  /** Null for an element in an excluded region. */
  readonly #nodes = new Map<Element, TreeNode | null>();
  readonly #pathIds = new Map<string, number>();
  readonly #excludedNames = new Map<string, boolean>();
  readonly #main: Element | null;

  constructor(private readonly document: Document) {
    this.#main = document.querySelector(MAIN);
  }

  /** Returns null if `element` is in an excluded region. */
  getNode(element: Element): TreeNode | null {
    let node = this.#nodes.get(element);
    if (node === undefined) {
      node = this.#createNode(element);
      this.#nodes.set(element, node);
    }
    return node;
  }

  #createNode(element: Element): TreeNode | null {
    const parentElement = element === this.document.body ? undefined : getComposedParent(element);
    const parent = parentElement && this.getNode(parentElement);
    if (parent === null) return null;
    const tag = element.localName;
    const className = element.getAttribute("class") ?? "";
    if (parent && this.#isExcluded(element, tag, className)) return null;

    const path = `${parent?.pathId}${tag}`;
    const pathId = this.#pathIds.get(path) ?? this.#pathIds.size;
    this.#pathIds.set(path, pathId);
    return { element, tag, className, parent, pathId, depth: parent ? parent.depth + 1 : 0 };
  }

  #isExcluded(element: Element, tag: string, className: string): boolean {
    if (EXCLUDED_TAGS.has(tag)) return true;
    if (tag === "header" && countTags(element, "a") > MAX_CARD_HEADER_LINKS && !element.closest("article")) return true;
    const { id, role } = element;
    // React streams a page's content in hidden elements with such ids, and a script then moves it.
    if ((element as HTMLElement).hidden && !id.startsWith("S:")) return true;
    const isLabelled =
      (!!role && EXCLUDED_ROLE.test(role)) ||
      this.#isExcludedName(className) ||
      this.#isExcludedName(id) ||
      this.#isExcludedName(tag);
    return isLabelled && !this.#wrapsContent(element);
  }

  #isExcludedName(name: string): boolean {
    if (name.length < 2) return false;
    let isExcluded = this.#excludedNames.get(name);
    if (isExcluded === undefined) {
      const words = name.replace(/([a-z])(?=[A-Z][a-z])/g, "$1-").toLowerCase();
      isExcluded = EXCLUDED_NAME.test(words.replace(MODIFIER_CLASS, ""));
      this.#excludedNames.set(name, isExcluded);
    }
    return isExcluded;
  }

  /** The wrapper of a whole page may be named after one of its parts, as "sidebar-layout" is. */
  #wrapsContent(element: Element): boolean {
    if (this.#main && !this.#main.contains(element)) return element.contains(this.#main);
    const content = this.#main ?? this.document.body;
    if (countTags(element, "a") > countTags(content, "a") / 2) return true;
    // Without a `main` element, the menus may have most of the links.
    return !this.#main && countTags(element, "h1") > 0;
  }
}

export function isHeadingTag(node: TreeNode | undefined): boolean {
  return !!node && /^h\d$/.test(node.tag);
}

function countTags(element: Element, tag: string): number {
  return element.getElementsByTagName(tag).length;
}

/**
 * Returns the card of each link: its highest ancestor that contains no link with another `href`.
 * Links with equal `href`s share a card when no other link separates them.
 */
export function expandToCards(links: readonly { node: TreeNode; href: string }[]): TreeNode[] {
  /** Null for a node that contains several `href`s. */
  const owners = new Map<TreeNode, string | null>();
  for (const { node, href } of links) {
    for (let ancestor: TreeNode | undefined = node; ancestor; ancestor = ancestor.parent) {
      const owner = owners.get(ancestor);
      if (owner === null || owner === href) break;
      owners.set(ancestor, owner === undefined ? href : null);
    }
  }
  return links.map(({ node, href }) => {
    let card = node;
    while (card.parent?.parent && owners.get(card.parent) === href) card = card.parent;
    return card;
  });
}

/** Whether `element` has so little text that it can be one card, where no neighbouring card delimits it. */
export function isCardSized(element: Element): boolean {
  const { textContent } = element;
  return textContent.length <= MAX_CARD_LENGTH || textContent.replace(/\s+/g, " ").length <= MAX_CARD_LENGTH;
}

/** Returns the highest ancestor of `link`, up to `limit`, that can be one card. */
export function shrinkSingleCard(link: TreeNode, limit: TreeNode): TreeNode {
  let card = link;
  while (card !== limit && card.tag !== "article" && card.parent && isCardSized(card.parent.element))
    card = card.parent;
  return card;
}

// Parses the element's attributes.
import { resolveUrl } from "../dom/read.js";
import type { Item } from "../types.js";

const DEFAULT_LIMIT = 4;
const MAX_LIMIT = 20;
const IMAGE_POLICIES = ["shared", "all", "none"] as const;

export type ImagePolicy = (typeof IMAGE_POLICIES)[number];

export interface ElementOptions {
  catalogueUrl: string;
  limit: number;
  isRelated: boolean;
  tags: string[];
  imagePolicy: ImagePolicy;
  /** Accepts the items that have an http(s) URL and satisfy `within` and `exclude`. */
  filter(item: Item): boolean;
}

/** Some frameworks render a boolean attribute that is off as "false". */
export const hasFlag = (element: Element, name: string) => (element.getAttribute(name) ?? "false") !== "false";

export function readLimit(element: Element): number {
  const limit = Number.parseInt(element.getAttribute("limit") ?? "", 10) || DEFAULT_LIMIT;
  return Math.min(Math.max(limit, 1), MAX_LIMIT);
}

function splitAttribute(element: Element, name: string, separator: RegExp): string[] {
  return (element.getAttribute(name) ?? "").trim().split(separator).filter(Boolean);
}

/** Matches a path and everything under it. `*` matches within one segment, and `**` across segments. */
function compilePathPattern(pattern: string): RegExp {
  const path = new URL(pattern, location.origin).pathname.replace(/(\/\*\*)?\/?$/, "");
  const source = path.replace(/\*\*\/|\*\*|\*|[^\w/]/g, (token) => {
    return { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" }[token] ?? `\\${token}`;
  });
  return new RegExp(`^${source}(?:/|\\.html?$|$)`);
}

export function readOptions(element: Element): ElementOptions {
  const catalogueUrl = element.getAttribute("catalogue");
  if (!catalogueUrl) throw new Error("its catalogue attribute must be the URL of a file from `penchant index`");
  const imagePolicy = IMAGE_POLICIES.find((policy) => policy === (element.getAttribute("images") ?? "shared"));
  if (!imagePolicy) throw new Error(`its images attribute must be one of: ${IMAGE_POLICIES.join(", ")}`);
  const included = splitAttribute(element, "within", /[\s,]+/).map(compilePathPattern);
  const excluded = splitAttribute(element, "exclude", /[\s,]+/).map(compilePathPattern);
  return {
    catalogueUrl,
    limit: readLimit(element),
    isRelated: hasFlag(element, "related"),
    tags: splitAttribute(element, "tags", /\s*,\s*/),
    imagePolicy,
    filter({ url }) {
      const path = resolveUrl(url)?.pathname;
      if (path === undefined || excluded.some((pattern) => pattern.test(path))) return false;
      return included.length === 0 || included.some((pattern) => pattern.test(path));
    },
  };
}

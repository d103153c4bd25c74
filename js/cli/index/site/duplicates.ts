// Finds pages that are copies of another page.
import { hash } from "node:crypto";
import type { LinkResolver } from "./links.js";
import { getRelations, type Page } from "./page.js";

const CURRENT_VERSION_DIRECTORY = /(^|\/)(latest|stable|current)\//;
const VERSION_DIRECTORY = /(?<=^|\/)(v\d+|v?\d+(\.(\d+|x))+|latest|stable|current|next|dev)\//;
const versionCollator = new Intl.Collator("en", { numeric: true });

const getHeading = (page: Page) => page.blocks.findLast(({ kind }) => kind === "title")?.text ?? page.html.title;

/** Returns a map from each copy among `pages` to the page that is indexed in its place. */
export function findDuplicates(pages: Page[], resolver: LinkResolver): Map<Page, Page> {
  const getCanonicalHref = (page: Page): string | undefined => getRelations(page, "canonical")[0]?.href;
  const canonicalPages = new Map(pages.map((page) => [page, resolver.resolve(page, getCanonicalHref(page) ?? "")]));
  const targets = new Set(pages.filter(getCanonicalHref).map((page) => canonicalPages.get(page)));
  const comparePreference = (a: Page, b: Page) =>
    +targets.has(b) - +targets.has(a) ||
    +CURRENT_VERSION_DIRECTORY.test(b.path) - +CURRENT_VERSION_DIRECTORY.test(a.path) ||
    +a.isSymlinked - +b.isSymlinked ||
    a.path.split("/").length - b.path.split("/").length ||
    (VERSION_DIRECTORY.test(a.path) ? versionCollator.compare(b.path, a.path) : a.path.length - b.path.length);

  const originals = new Map<Page, Page>();
  function mergeGroups(getKey: (page: Page) => unknown, isValid = (_group: Page[]) => true): void {
    for (const group of Map.groupBy(
      pages.filter((page) => !originals.has(page)),
      getKey,
    ).values()) {
      if (group.length === 1 || !isValid(group)) continue;
      const [original, ...copies] = group.sort(comparePreference);
      for (const copy of copies) originals.set(copy, original);
    }
  }
  mergeGroups(
    (page) => canonicalPages.get(page) ?? getCanonicalHref(page),
    // A template that gives every page the same canonical link is misconfigured.
    (group) => new Set(group.map(getHeading)).size <= Math.max(2, group.length / 2),
  );
  mergeGroups((page) => hash("sha1", [page.html.title, ...page.blocks.map(({ text }) => text)].join("\n")));
  mergeGroups(
    (page) => `${page.path.replace(VERSION_DIRECTORY, "*/")} ${getHeading(page)}`,
    // Pages that each declare themselves canonical are distinct.
    (group) => group.filter((page) => targets.has(page)).length < 2,
  );

  for (const [copy, original] of originals) {
    let root = original;
    for (let next = originals.get(root); next; next = originals.get(root)) root = next;
    originals.set(copy, root);
  }
  return originals;
}

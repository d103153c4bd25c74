// Finds values that many pages share, such as a banner, a site-wide description or a logo.
import type { Page } from "./page.js";

/** Returns a predicate for the values that `getValues` yields for more than `maxPageCount` of `pages`. */
export function findRepeatedValues(
  pages: Page[],
  getValues: (page: Page) => string[],
  maxPageCount: number,
): (value: string) => boolean {
  const counts = new Map<string, number>();
  for (const page of pages)
    for (const value of new Set(getValues(page))) counts.set(value, (counts.get(value) ?? 0) + 1);
  return (value) => (counts.get(value) ?? 0) > maxPageCount;
}

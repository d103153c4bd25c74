import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/index.js";

/** Real third-party pages. They are not part of the project, so tests that need them skip when they are absent. */
export const SAVED = join(root, "..", "shared", "pages");
export const hasSaved = existsSync(SAVED);
if (!hasSaved) console.warn(`Skipping the tests on saved pages: ${SAVED} is absent.`);

/** The pages under `directory` in SAVED, each as `{ name, html, expected }`. */
export function readSavedPages(directory) {
  const files = hasSaved ? readdirSync(join(SAVED, directory), { recursive: true }) : [];
  const read = (file) => readFileSync(join(SAVED, directory, file), "utf8");
  return files
    .filter((file) => file.endsWith(".html"))
    .sort()
    .map((name) => ({ name, html: read(name), expected: JSON.parse(read(name.replace(/html$/, "expected.json"))) }));
}

/** The labels were made by a parser that drops the spaces between elements. */
export const squeeze = (text) => text.replace(/\s/g, "");

// Helpers that run the code blocks of docs/guides against the built package.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./index.js";

/** Returns the first code block of docs/guides/`guideName`.md that contains `text`. */
export function findCodeBlock(guideName, text) {
  const guide = readFileSync(join(root, "docs", "guides", `${guideName}.md`), "utf8");
  return [...guide.matchAll(/^```\w+\n(.*?)^```/gms)].find(([, code]) => code.includes(text))[1];
}

/** Bundles JavaScript or JSX as a module. "penchant" resolves through the package's exports. */
export async function bundleModule(contents, options = {}) {
  const stdin = { contents, resolveDir: root, loader: "jsx" };
  const defaults = { stdin, bundle: true, format: "esm", write: false, jsx: "automatic", tsconfigRaw: "{}" };
  return (await build({ ...defaults, ...options })).outputFiles[0].text;
}

/** Resolves to the default profile's history, read in a page whose server has dist/index.js at `moduleUrl`. */
export function readHistory(page, moduleUrl) {
  // A string, because Vitest would rewrite `import()` in a function.
  return page.evaluate(`import("${moduleUrl}").then(async ({ open }) => {
    const profile = await open();
    return profile.history().finally(() => profile.close());
  })`);
}

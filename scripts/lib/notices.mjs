// The licence comments and notices that go with each bundle.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

const read = (...path) => readFileSync(join(root, ...path), "utf8");

/** For esbuild. Minifiers keep a comment of this form, so it stays in a site's own bundle. */
export const banner = {
  js: `/*! @license Penchant ${JSON.parse(read("package.json")).version}: MIT OR Apache-2.0. Its WebAssembly holds Rust crates and the Public Suffix List (MPL-2.0, publicsuffix.org). See NOTICE and LICENSE-THIRD-PARTY in the npm package penchant. */`,
};

/** The licences of the npm packages in a bundle, from esbuild's `metafile`, and of `others` that ship beside it. */
export function packageNotices(metafile, others = []) {
  const bundled = Object.keys(metafile.inputs).map(
    (path) => /node_modules\/((?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+)/.exec(path)?.[1],
  );
  const notice = (directory) => {
    // These packages declare the MIT licence and an author, but their tarballs lack the licence's text.
    const packageName = directory.split("node_modules/").at(-1);
    const supplied = ["scripts", "notices", "packages", `${packageName}.txt`];
    if (existsSync(join(root, ...supplied)))
      return `${"=".repeat(80)}\n${packageName}\n\n${read(...supplied).trim()}\n`;
    const { name, version } = JSON.parse(read("node_modules", directory, "package.json"));
    const file = readdirSync(join(root, "node_modules", directory)).find((file) => /^licen[cs]e/i.test(file));
    if (!file) throw new Error(`${name} has no licence file, so it cannot be shipped.`);
    return `${"=".repeat(80)}\n${name} ${version}\n\n${read("node_modules", directory, file).trim()}\n`;
  };
  return [...new Set([...bundled, ...others])].filter(Boolean).sort().map(notice).join("\n");
}

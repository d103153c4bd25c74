// The demo, the extension and the examples are users like any other, so what they need must be public.
import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { output, root } from "../../scripts/lib/run.mjs";

const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const IMPORT = /(?:\bfrom|\bimport\(?)\s*["']([^"']+)["']/g;

function isAllowed(specifier, file, directory) {
  if (specifier.startsWith(".")) return relative(directory, join(dirname(file), specifier)).split(sep)[0] !== "..";
  if (!/^penchant(\/|$)/.test(specifier)) return true;
  const entry = specifier.replace("penchant", ".").replace(/^\.\/meaning\/.+/, "./meaning/*");
  return Object.hasOwn(exports, entry);
}

test.each(["www", "extension", "examples"])("%s uses the package by its public entries alone", (directory) => {
  const listed = output("git", ["ls-files", "--cached", "--others", "--exclude-standard", directory]).split("\n");
  const imports = listed
    .filter((file) => /\.[jt]sx?$/.test(file))
    .flatMap((file) => [...readFileSync(join(root, file), "utf8").matchAll(IMPORT)].map(([, name]) => [name, file]));
  expect(imports.some(([name]) => name.startsWith("penchant"))).toBe(true);
  expect(imports.filter(([name, file]) => !isAllowed(name, file, directory))).toEqual([]);
});

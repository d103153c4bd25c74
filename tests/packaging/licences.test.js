import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { expect, test } from "vitest";
import { output } from "../../scripts/lib/run.mjs";
import { WASM_TARGET } from "../../scripts/lib/tools.mjs";
import { root } from "../support/index.js";

const read = (...path) => readFileSync(join(root, ...path), "utf8");

test("every crate in the wasm has its notice (if not: npm run notices)", () => {
  const flags = [
    "--workspace",
    "--locked",
    "--target",
    WASM_TARGET,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  ];
  const crates = [...output("cargo", ["tree", ...flags]).matchAll(/^(?!penchant)(\S+) v(\S+)/gm)];
  const notices = read("LICENSE-THIRD-PARTY");
  expect(crates.length).toBeGreaterThan(10);
  expect(crates.map(([, name, version]) => `- ${name} ${version}\n`).filter((line) => !notices.includes(line))).toEqual(
    [],
  );
});

test.each(readdirSync(join(root, "dist")).filter((file) => file.endsWith(".js")))(
  "%s keeps its licence comment through a minifier",
  async (file) => {
    const { code } = await transform(read("dist", file), { minify: true });
    expect(code.match(/@license \w+/)?.[0]).toBe("@license Penchant");
  },
);

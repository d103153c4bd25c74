import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exec, pack } from "../support/app.js";
import { createTemporaryDirectory, root } from "../support/index.js";

const ENTRIES = ["index", "slim", "dom", "react", "reasons", "logs"];
/** These import the default entry on demand. */
const ADAPTERS = ["pagefind", "docsearch"];
const directory = createTemporaryDirectory();
const packed = (path) => readFileSync(join(directory.path, "package", path));
const bin = (name) => join(root, "node_modules", ".bin", name);
let tarball;

beforeAll(async () => {
  tarball = await pack(directory.path);
  await exec(directory.path, "tar", ["-xzf", tarball]);
});
afterAll(directory.remove);

test("publint has nothing to say", async () => {
  const { messages } = await publint({ pkgDir: join(directory.path, "package"), pack: false });
  expect(messages).toEqual([]);
});

test("are-the-types-wrong finds every entry's types right", async () => {
  const entrypoints = ["--entrypoints", ".", "slim", "dom", "react", "reasons", "logs", ...ADAPTERS];
  const report = await exec(directory.path, bin("attw"), [
    tarball,
    "--profile",
    "esm-only",
    "--no-definitely-typed",
    "--no-color",
    ...["--format", "ascii"],
    ...entrypoints,
  ]);
  expect(report.match(/^(node16 \(from ESM\)|bundler): 🟢/gm)).toHaveLength(2 * (ENTRIES.length + ADAPTERS.length));
});

test("the declarations compile by themselves in a strict project", async () => {
  const files = [...ENTRIES, ...ADAPTERS].map((entry) => `package/dist/types/${entry}.d.ts`);
  expect(
    await exec(directory.path, bin("tsc"), [
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      ...files,
    ]),
  ).toBe("");
});

test.each(ENTRIES)("%s.js holds nothing that a bundler or a content security policy trips on", (entry) => {
  // wasm-bindgen prints a function as the string `Function(${name})`, which is no call.
  const trouble = /\beval\(|\bFunction\((?!\$\{)|import\.meta|\bimport\(["'`]|["']node:/;
  expect(packed(`dist/${entry}.js`).toString().match(trouble)?.[0]).toBeUndefined();
});

test("the wasm holds no path of the machine that built it", () => {
  const text = packed("dist/core.wasm").toString("latin1");
  expect([`${homedir()}/.`, root].filter((path) => text.includes(path))).toEqual([]);
});

test("the packed command replays a log", async () => {
  const { penchant } = JSON.parse(packed("package.json")).bin;
  writeFileSync(join(directory.path, "log.csv"), "user,time,list,position,id,clicked\na,1,x,1,p,1\na,1,x,2,q,0\n");
  expect(await exec(directory.path, join(directory.path, "package", penchant), ["replay", "log.csv"])).toContain(
    "1.000",
  );
});

test("the wasm uses SIMD", async () => {
  const report = await exec(directory.path, bin("wasm-opt"), ["--all-features", "--metrics", "package/dist/core.wasm"]);
  expect(report).toMatch(/SIMD/);
});

test.each(["meaning/en.bin", "meaning/multi.bin", "LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY", "NOTICE"])(
  "%s is shipped",
  (path) => {
    expect(packed(path).equals(readFileSync(join(root, path)))).toBe(true);
  },
);

test("an error that nobody catches prints its message, and not the whole bundle", () => {
  const script = `await (await import("./dist/index.js")).open({ name: "" })`;
  const { stderr } = spawnSync("node", ["--input-type=module", "--eval", script], { cwd: root, encoding: "utf8" });
  expect(stderr).toContain("name must be");
  expect(stderr.length).toBeLessThan(5000);
});

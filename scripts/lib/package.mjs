import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { buildBindings } from "./bindings.mjs";
import { banner, packageNotices } from "./notices.mjs";
import { root, run } from "./run.mjs";
import { gzippedSize } from "./sizes.mjs";
import { buildWasm, generated } from "./wasm.mjs";

const elementDirectory = join(generated, "element");

/** Builds crates/wasm, its bindings, and a module that embeds it as text, which every bundler takes unconfigured. */
async function buildEmbeddedCore(directory, options) {
  const bindgenFlags = ["--target", "bundler"];
  const path = buildWasm({
    name: "core",
    crate: "penchant-wasm",
    bindgenFlags,
    bindingsDirectory: directory,
    ...options,
  });
  await buildBindings(directory);
  const gzipped = gzipSync(readFileSync(path), { level: 9 });
  writeFileSync(`${path}.gz`, gzipped);
  writeFileSync(join(directory, "inline.js"), `export default "${gzipped.toString("base64")}";\n`);
  writeFileSync(join(directory, "inline.d.ts"), "declare const base64: string;\nexport default base64;\n");
}

export function buildCore() {
  return buildEmbeddedCore(generated);
}

/** Builds the smaller wasm of penchant.js. */
export function buildElementCore() {
  const options = {
    cargoFlags: ["--no-default-features"],
    optimiseFor: "size",
    wasm: join(elementDirectory, "core.wasm"),
  };
  return buildEmbeddedCore(elementDirectory, options);
}

const useElementCore = {
  name: "element-core",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/generated\// }, ({ path }) => ({ path: join(elementDirectory, basename(path)) })),
};

/** Builds the wasm that reads logs, which only the command and penchant/logs load. */
export function buildLogs() {
  buildWasm({ name: "logs", crate: "penchant-lab", bindgenFlags: ["--target", "web", "--omit-default-module-path"] });
}

/** Bundles each entry of js/ to one file in dist/, with declarations. */
export async function buildEntries() {
  const shared = { absWorkingDir: root, outdir: "dist", bundle: true, format: "esm", target: "es2022", banner };
  const entryPoints = ["index", "slim", "dom", "react", "reasons", "logs"].map((name) => `js/${name}.ts`);
  // Node prints the whole line that an uncaught error came from.
  await build({ ...shared, entryPoints, minify: true, lineLimit: 1000, external: ["react"] });
  // The adapters import the default entry on demand, so that a search box works without it.
  await build({ ...shared, entryPoints: ["js/pagefind.ts", "js/docsearch.ts"], external: ["./index.js"] });
  await build({
    ...shared,
    entryPoints: { penchant: "js/next.ts" },
    minify: true,
    format: "iife",
    plugins: [useElementCore],
  });
  const command = { entryPoints: { cli: "js/cli/main.ts" }, platform: "node", loader: { ".css": "text" } };
  const { metafile } = await build({ ...shared, ...command, metafile: true });
  appendFileSync(join(root, "dist", "cli.js"), `/*!\n${packageNotices(metafile).replaceAll("*/", "* /")}*/\n`);
  rmSync(join(root, "dist", "types"), { recursive: true, force: true });
  run("tsc", ["--project", "tsconfig.package.json"]);
  cpSync(join(generated, "core.d.ts"), join(root, "dist", "types", "generated", "core.d.ts"));

  for (const files of [["index.js"], ["penchant.js"], ["slim.js", "core.wasm.gz"], ["slim.js", "core.wasm"]]) {
    console.error(
      `${files.join(" + ").padEnd(24)} ${(gzippedSize(...files) / 1000).toFixed(1).padStart(6)} kB gzipped`,
    );
  }
}

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./run.mjs";

const DECLARATION = `export default function createBindings(): {
  /** Names the custom section that the matching wasm has. */
  version: string;
  imports: WebAssembly.Imports;
  start(exports: object): typeof import("./core.js");
};
`;

/**
 * Bundles wasm-bindgen's bindings for js/runtime.ts. They serve one instance of the wasm for good, so they go in a
 * function, which makes a new set after a trap.
 */
export async function buildBindings(directory) {
  const [, version] = readFileSync(join(root, "Cargo.toml"), "utf8").match(/^version = "(.+)"/m);
  const contents = `import * as glue from "./core_bg.js";
    bindings = {
      version: "penchant ${version}",
      imports: { "./core_bg.js": glue },
      start(exports) {
        glue.__wbg_set_wasm(exports);
        exports.__wbindgen_start();
        return glue;
      },
    };`;

  await build({
    stdin: { contents, resolveDir: directory },
    outfile: join(directory, "bindings.js"),
    bundle: true,
    format: "iife",
    // The classes never reach a caller, and js/ frees them by name.
    define: { "Symbol.dispose": "undefined" },
    inject: [join(root, "js/polling-registry.ts")],
    banner: { js: "export default function createBindings() {\nlet bindings;" },
    footer: { js: "return bindings;\n}" },
  });
  writeFileSync(join(directory, "bindings.d.ts"), DECLARATION);
}

import { run } from "./lib/run.mjs";
import { ensureLinters, WASM_TARGET } from "./lib/tools.mjs";

// The TypeScript imports the generated bindings.
run("node", ["scripts/build.mjs", "wasm", "logs"]);
ensureLinters();

run("cargo", ["fmt", "--all", "--check"]);
for (const target of [
  ["--workspace", "--all-targets"],
  ["--package", "penchant-wasm", "--all-targets", "--target", WASM_TARGET],
  ["--package", "penchant-lab", "--target", WASM_TARGET],
]) {
  run("cargo", ["clippy", ...target, "--", "--deny", "warnings"]);
}
run("biome", ["check", "--error-on-warnings"]);
run("tsc");
run("ruff", ["check", "--no-cache"]);
run("ruff", ["format", "--check", "--no-cache"]);

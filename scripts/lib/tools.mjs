// Each function installs one tool unless it is already there. Only Node's own modules may be imported here, since
// this runs before node_modules exists.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cache, fail, output, root, run, which } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const RUFF_VERSION = "0.17.9";

const read = (path) => readFileSync(join(root, path), "utf8");

export function ensureNodeModules() {
  const { packages } = JSON.parse(read("package-lock.json"));
  const isCurrent = (directory) =>
    existsSync(join(root, directory, "package.json")) &&
    JSON.parse(read(`${directory}/package.json`)).version === packages[directory].version;
  const directories = Object.keys(packages[""].devDependencies).map((name) => `node_modules/${name}`);
  if (!directories.every(isCurrent)) run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
}

export function ensureWasmTarget() {
  if (!which("rustc")) fail("Rust is not installed. Get it from https://rustup.rs and run this again.");
  const library = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (!existsSync(library)) run("rustup", ["target", "add", WASM_TARGET]);
}

export function ensureLinters() {
  if (!output("cargo", ["clippy", "--version"])) run("rustup", ["component", "add", "clippy"]);
  if (!output("cargo", ["fmt", "--version"])) run("rustup", ["component", "add", "rustfmt"]);
  if (hasVersion("ruff", RUFF_VERSION)) return;
  const python = join(cache, "python");
  run("python3", ["-m", "pip", "install", "--quiet", "--upgrade", "--target", python, `ruff==${RUFF_VERSION}`]);
  cpSync(join(python, "bin"), join(cache, "bin"), { recursive: true });
}

/** The command line tool reads only what the very same version of the crate wrote. */
export function ensureWasmBindgen() {
  const [, version] = read("Cargo.lock").match(/name = "wasm-bindgen"\s+version = "(.+?)"/);
  if (hasVersion("wasm-bindgen", version)) return;
  console.error(`Installing wasm-bindgen-cli ${version} in ${cache}. This takes a few minutes, once.`);
  run("cargo", ["install", "wasm-bindgen-cli", "--version", version, "--locked", "--force", "--root", cache]);
}

function hasVersion(program, version) {
  return output(program, ["--version"]).split(" ")[1] === version;
}

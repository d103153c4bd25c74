import { hash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fail, root, run } from "./run.mjs";
import { ensureWasmBindgen, ensureWasmTarget, WASM_TARGET } from "./tools.mjs";

const BUILD_KINDS = ["release", "fast", "debug"];
const buildKind = process.env.PENCHANT_BUILD ?? "release";
if (!BUILD_KINDS.includes(buildKind)) fail(`PENCHANT_BUILD must be one of: ${BUILD_KINDS.join(", ")}`);

/** The Cargo profile and the wasm-opt level of a release build, by what it is optimised for. */
const RELEASE_SETTINGS = { speed: { profile: "release", level: "-O3" }, size: { profile: "small", level: "-Os" } };

/** Keeps the build machine's directories out of the panic locations in the wasm. */
const REMAP_FLAGS = [homedir(), process.env.CARGO_HOME, process.env.RUSTUP_HOME]
  .filter(Boolean)
  .map((directory) => `--remap-path-prefix=${directory}=~`);

export const generated = join(root, "js", "generated");

/**
 * Compiles `crate` to the file `wasm`, and returns that path. The bindings go to NAME.js in `bindingsDirectory`, in the
 * form that `bindgenFlags` select.
 */
export function buildWasm({
  name,
  crate,
  bindgenFlags,
  cargoFlags = [],
  optimiseFor = "speed",
  bindingsDirectory = generated,
  wasm = join(root, "dist", `${name}.wasm`),
}) {
  ensureWasmTarget();
  ensureWasmBindgen();
  const { profile, level } = RELEASE_SETTINGS[optimiseFor];
  const compiled = compileCrate(crate, buildKind === "release" ? profile : buildKind, cargoFlags);

  const digestPath = join(bindingsDirectory, `${name}.sha256`);
  const inputs = [compiled, import.meta.filename, join(root, "package-lock.json")];
  const digest = hash(
    "sha256",
    Buffer.concat([...inputs.map((path) => readFileSync(path)), Buffer.from(`${bindgenFlags}`)]),
  );
  if (existsSync(wasm) && existsSync(digestPath) && readFileSync(digestPath, "utf8") === digest) return wasm;

  run("wasm-bindgen", [...bindgenFlags, "--out-dir", bindingsDirectory, "--out-name", name, compiled]);
  mkdirSync(dirname(wasm), { recursive: true });
  const bound = join(bindingsDirectory, `${name}_bg.wasm`);
  if (buildKind === "release") run("wasm-opt", [level, "--strip-debug", "--strip-producers", bound, "--output", wasm]);
  else copyFileSync(bound, wasm);
  writeFileSync(digestPath, digest);
  return wasm;
}

/** `directory` is the profile's directory under target/, which has the profile's name except for `dev`. */
function compileCrate(crate, directory, cargoFlags) {
  const profile = directory === "debug" ? "dev" : directory;
  const targetDirectory = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  run("cargo", [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--package", crate, "--profile", profile, ...cargoFlags],
    ...["--target", WASM_TARGET, "--target-dir", targetDirectory],
    // Unlike RUSTFLAGS, this adds to the flags in .cargo/config.toml.
    ...["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(REMAP_FLAGS)}`],
    // The linker drops a codegen unit that nothing calls into, and with it the TypeScript types that it declares.
    ...(buildKind === "release" ? [] : ["--config", `profile.${profile}.package.penchant.codegen-units=1`]),
  ]);
  return join(targetDirectory, WASM_TARGET, directory, `${crate.replace("-", "_")}.wasm`);
}

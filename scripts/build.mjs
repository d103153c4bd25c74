// Usage: node scripts/build.mjs [part...]. With no part it builds everything.
import { fail, run } from "./lib/run.mjs";
import { ensureNodeModules } from "./lib/tools.mjs";

ensureNodeModules();
const { buildCore, buildElementCore, buildEntries, buildLogs } = await import("./lib/package.mjs");

const parts = {
  wasm: buildCore,
  element: buildElementCore,
  logs: buildLogs,
  js: buildEntries,
  package: () => buildAll(["wasm", "element", "logs", "js"]),
  demo: () => run("node", ["scripts/build-demo.mjs"]),
  extension: () => run("node", ["scripts/build-extension.mjs"]),
};

async function buildAll(names) {
  for (const name of names) {
    if (!Object.hasOwn(parts, name)) fail(`There is no part "${name}". Choose from: ${Object.keys(parts).join(", ")}.`);
    await parts[name]();
  }
}

const requested = process.argv.slice(2);
await buildAll(requested.length > 0 ? requested : ["package", "demo", "extension"]);

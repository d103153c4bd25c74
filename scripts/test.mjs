// Usage: node scripts/test.mjs [rust] [wasm] [js]. With no suite it runs all three.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM_FLAGS, findBrowser, HAS_WEBKIT } from "./lib/browsers.mjs";
import { fail, root, run } from "./lib/run.mjs";
import { ensureWasmBindgen, ensureWasmTarget, WASM_TARGET } from "./lib/tools.mjs";

const suites = {
  rust: { needs: [], start: () => run("cargo", ["test", "--workspace"]) },
  wasm: { needs: ["chromium", "chromedriver"], start: testWasm },
  js: { needs: ["chromium", "firefox", ...(HAS_WEBKIT ? ["webkit", "xvfb"] : [])], start: testJavaScript },
};

function testWasm() {
  ensureWasmTarget();
  ensureWasmBindgen();
  const capabilities = join(root, "target", "webdriver.json");
  mkdirSync(join(root, "target"), { recursive: true });
  const options = { binary: findBrowser("chromium"), args: CHROMIUM_FLAGS };
  writeFileSync(capabilities, JSON.stringify({ "goog:chromeOptions": options }));
  run("cargo", ["test", "--target", WASM_TARGET, "--package", "penchant-wasm", "--test", "stores"], {
    env: {
      CHROMEDRIVER: findBrowser("chromedriver"),
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
      WASM_BINDGEN_TEST_TIMEOUT: "300",
    },
  });
}

function testJavaScript() {
  run("node", ["scripts/build.mjs"]);
  run("vitest", ["run", "--project", "!bundlers"]);
}

const requested = process.argv.slice(2);
const chosen = (requested.length > 0 ? requested : Object.keys(suites)).map(
  (name) => suites[name] ?? fail(`There is no suite "${name}". Choose from: ${Object.keys(suites).join(", ")}.`),
);

// A missing browser is reported now, not after minutes of compiling.
try {
  for (const browser of chosen.flatMap((suite) => suite.needs)) findBrowser(browser);
} catch (error) {
  fail(error.message);
}
for (const suite of chosen) suite.start();

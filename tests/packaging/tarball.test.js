import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createApp, exec } from "../support/app.js";
import { createTemporaryDirectory, launchPersistentChromium, serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";
import { unseen, visits } from "./apps/page/scenario.js";
import { closeAfterTest, expectPersonal, PAGE_APP, readPageResult } from "./outcome.js";

const DIST = "/node_modules/penchant/dist";
const newPage = setUpChromium();
let app;

beforeAll(async () => {
  app = await createApp([PAGE_APP]);
});
afterAll(() => app?.remove());

/** Serves a page whose only script is `script`, with no bundler. */
function servePage(script, { routes, headers } = {}) {
  const page = {
    "/": '<link rel="icon" href="data:,"><script type="module" src="/run.js"></script>',
    "/run.js": script,
  };
  return closeAfterTest(serve(app.path, { routes: { ...page, ...routes }, headers }));
}

const scenarioScript = (entry, options = "") => `
  import { open } from "${DIST}/${entry}.js";
  import { scenario } from "/scenario.js";
  globalThis.result = await scenario(await open(${options}));`;

test("four visits outlast a browser restart and lift an unseen page, with no request made", async () => {
  const url = await servePage(
    `import * as penchant from "${DIST}/index.js"; globalThis.result = { loaded: true }; globalThis.penchant = penchant;`,
  );
  const storage = createTemporaryDirectory();
  onTestFinished(storage.remove);
  const requests = [];

  async function inNewBrowser(action, argument) {
    const context = await launchPersistentChromium(storage.path);
    try {
      context.on("request", (request) => requests.push(request.url()));
      const page = await context.newPage();
      await readPageResult(page, url);
      return await page.evaluate(action, argument);
    } finally {
      await context.close();
    }
  }
  const rank = async (items) => (await penchant.open()).rank(items).map((row) => row.item);

  expect(await inNewBrowser(async (events) => (await penchant.open()).learn(events), visits)).toEqual({ stored: true });
  expect((await inNewBrowser(rank, unseen))[0]).toEqual(unseen.at(-1));
  const ownFiles = ["/", "/run.js", `${DIST}/index.js`].map((path) => url + path);
  expect(requests).toEqual([...ownFiles, ...ownFiles]);
});

describe("works unconfigured", () => {
  test("in Node", async () => {
    expectPersonal(JSON.parse(await exec(app.path, "node", ["node.js"])), { stored: false });
  });

  test("in a plain module script", async () => {
    expectPersonal(await readPageResult(await newPage(), await servePage(scenarioScript("index"))));
  });

  test("in a Web Worker", async () => {
    const routes = { "/worker.js": `${scenarioScript("index")} postMessage(result);` };
    const script = `new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => (globalThis.result = data);`;
    expectPersonal(await readPageResult(await newPage(), await servePage(script, { routes })));
  });

  test.each(["esm", "iife"])("in esbuild's %s output", async (format) => {
    const bundle = await build({
      absWorkingDir: app.path,
      entryPoints: ["main.js"],
      bundle: true,
      format,
      write: false,
    });
    expect(bundle.warnings).toEqual([]);
    expectPersonal(await readPageResult(await newPage(), await servePage(bundle.outputFiles[0].text)));
  });
});

test("importing does nothing", async () => {
  writeFileSync(
    join(app.path, "import.js"),
    `const touched = [];
    for (const name of ["WebAssembly", "fetch", "indexedDB", "window", "document"]) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    const before = Reflect.ownKeys(globalThis);
    for (const entry of ["penchant", "penchant/slim", "penchant/dom"]) await import(entry);
    console.log(JSON.stringify([...touched, ...Reflect.ownKeys(globalThis).filter((key) => !before.includes(key))]));`,
  );
  expect(JSON.parse(await exec(app.path, "node", ["import.js"]))).toEqual([]);
});

function expectUnchanged({ order, stored, problem }, advice) {
  expect(order).toEqual([0, 1, 2, 3]);
  expect(stored).toBe(false);
  expect(problem).toEqual({ code: "no-wasm", message: expect.stringMatching(advice) });
}

describe("the slim entry", () => {
  const WASM = `"${DIST}/core.wasm"`;
  const slim = async (wasm, routes) =>
    readPageResult(await newPage(), await servePage(scenarioScript("slim", `{ wasm: ${wasm} }`), { routes }));

  test.each([
    ["a string", WASM],
    ["a URL", `new URL(${WASM}, location)`],
    ["a Response", `await fetch(${WASM})`],
    ["bytes", `await (await fetch(${WASM})).arrayBuffer()`],
    ["a Module", `await WebAssembly.compileStreaming(fetch(${WASM}))`],
  ])("takes the wasm as %s", async (_, wasm) => {
    expectPersonal(await slim(wasm));
  });

  test("loads wasm that is served under the wrong MIME type", async () => {
    expectPersonal(await slim('"/core.txt"', { "/core.txt": readFileSync(join(app.path, DIST, "core.wasm")) }));
  });

  test.each([
    ["a 404", undefined],
    ["an HTML page", "<!doctype html><title>Home</title>"],
    ["a dropped connection", (request) => request.destroy()],
  ])("keeps the order and says why when the wasm's address gives %s", async (_, answer) => {
    expectUnchanged(await slim('"/wrong"', { "/wrong": answer }), /core\.wasm: check its address/);
  });
});

describe.each([
  ["index", ""],
  ["slim", `{ wasm: "${DIST}/core.wasm" }`],
])("%s.js", (entry, options) => {
  async function underPolicy(scriptSources) {
    const connect = entry === "slim" ? "'self'" : "'none'";
    const policy = `default-src 'none'; connect-src ${connect}; script-src ${scriptSources}`;
    const url = await servePage(scenarioScript(entry, options), { headers: { "Content-Security-Policy": policy } });
    return readPageResult(await newPage(), url);
  }

  test("works under a strict policy that allows wasm", async () => {
    expectPersonal(await underPolicy("'self' 'wasm-unsafe-eval'"));
  });

  test("keeps the order and names the fix under a policy that forbids wasm", async () => {
    expectUnchanged(await underPolicy("'self'"), /wasm-unsafe-eval/);
  });

  test("keeps the order and says why in a browser without WebAssembly", async () => {
    const page = await newPage();
    await page.addInitScript(() => delete globalThis.WebAssembly);
    expectUnchanged(await readPageResult(page, await servePage(scenarioScript(entry, options))), /WebAssembly/);
  });
});

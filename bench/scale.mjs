// Times a large profile in Chromium. Usage: node bench/scale.mjs [EVENTS...]. Default: 100000 1000000.
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { createTemporaryDirectory, launchPersistentChromium, root, serve } from "../tests/support/index.js";

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];

/** Runs in the page. */
async function measure(count) {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memory = Object.values(instance.exports).find((part) => part instanceof WebAssembly.Memory);
    return instance;
  };
  const { open } = await import("/index.js");
  const sleep = () => new Promise((resolve) => setTimeout(resolve, 100));
  let longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({
    type: "longtask",
  });

  async function step(name, work) {
    await sleep();
    // The garbage of making the input is not the step's.
    gc();
    await sleep();
    longTasks = [];
    const start = performance.now();
    const result = await work();
    const ms = performance.now() - start;
    await sleep();
    await report({
      step: name,
      ms: Math.round(ms),
      "µs an event": Number(((1000 * ms) / count).toFixed(1)),
      "tasks over 50 ms": longTasks.length,
      which: longTasks.map((task) => `${task.duration} ms at ${Math.round(task.startTime - start)}`).join(", "),
      "wasm MB": Math.round(memory.buffer.byteLength / 1e6),
    });
    return result;
  }

  let seed = 1;
  /** Roughly Zipf's law. */
  function rank(limit) {
    seed = (seed * 48271) % 2147483647;
    return Math.floor(limit ** (seed / 2147483647));
  }
  const vocabulary = Array.from({ length: 50_000 }, (_, n) =>
    (n * 7919 + 1e6).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]),
  );
  const start = Date.now() - count * 60_000;
  function visit(n) {
    const words = Array.from({ length: 8 }, () => vocabulary[rank(vocabulary.length)]);
    const url = ["https://site", rank(3000), ".example/", words[0], "/", n].join("");
    return { type: "visit", time: start + n * 60_000, dwellMs: 30_000, item: { url, title: words.join(" ") } };
  }

  let profile = await open();
  let events = Array.from({ length: count }, (_, n) => visit(n));
  await step("learn, in one call", () => profile.learn(events));
  events = undefined;
  await step("learn one more", () => profile.learn(visit(count)));
  await profile.close();
  profile = await step("open", () => open());
  await profile.close();
  await new Promise((resolve) => {
    indexedDB.open("penchant:default").onsuccess = ({ target: { result } }) => {
      result.transaction("state", "readwrite").objectStore("state").delete(IDBKeyRange.lowerBound(4));
      resolve(result.close());
    };
  });
  profile = await step("open without a snapshot", () => open());
  const { forgotten } = await step("forget a site", () => profile.forget({ site: "site9.example" }));
  const text = await step("export", () => profile.export());
  const { status } = profile;
  await step("forget everything", () => profile.forget({ everything: true }));
  // Makes the string flat, as one read from a file is.
  text.indexOf("\n");
  const { added } = await step("import", () => profile.import(text));
  if (status.problem || added !== count + 1 - forgotten)
    throw new Error(`Events went missing: ${JSON.stringify(status)}`);
  return `${(status.bytes / 1e6).toFixed(0)} MB stored, ${(text.length / 1e6).toFixed(0)} MB exported, ${forgotten} forgotten`;
}

const server = await serve(join(root, "dist"), { routes: { "/": "<!doctype html>" } });
for (const count of SIZES) {
  const directory = createTemporaryDirectory();
  const browser = await launchPersistentChromium(directory.path, { args: ["--js-flags=--expose-gc"] });
  const rows = {};
  try {
    const page = await browser.newPage();
    await page.exposeFunction("report", ({ step, ...figures }) => {
      rows[step] = figures;
    });
    await page.goto(server.url);
    console.log(`${count} visits: ${await page.evaluate(measure, count)}`);
  } finally {
    console.table(rows);
    await browser.close();
    directory.remove();
  }
}
await server.close();
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);

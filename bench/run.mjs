// Usage: npm run bench -- [PART ...] [--yardstick FILE] [--pages JSON] [--replay FOLDER]
// FOLDER has the replay tasks, whose real search results `rank` and `chinese` then time too.
// JSON is a file of real pages for `recall`, as [{ title, url }].
// FILE exports another TfIdfRanker. With no PART, all run but `minilm`, which downloads a model, and `scale`.
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { root, run } from "../scripts/lib/run.mjs";
import { installMiniLm, openBench } from "./browser.mjs";
import { startUp } from "./start.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { yardstick: { type: "string" }, pages: { type: "string" }, replay: { type: "string" } },
});
const yardstick = resolve(values.yardstick ?? join(root, "bench", "page", "tfidf.js"));
const EVERY_SIZE = { histories: [100, 10_000, 100_000], lengths: [10, 100, 1000], rounds: 200 };

const targets = [];
const short = (value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
const rounded = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, short(value)]));

function show(title, rows) {
  console.log(`\n${title}`);
  console.table(Array.isArray(rows) ? rows.map(rounded) : rounded(rows));
}

function target(work, measured, bound, limit) {
  const met = bound === "at least" ? measured >= limit : measured <= limit;
  targets.push({ work, measured, target: `${bound} ${limit}`, met });
}

async function inBrowser(name, work) {
  const bench = await openBench(name, yardstick);
  try {
    await work(bench);
  } finally {
    await bench.close();
  }
}

async function rankTable(bench, script, sizes) {
  const rows = await bench.call("ranking", "rank", { script, ...sizes });
  const ratios = rows.map((row) => ({
    ...row,
    "tfidf/words": row.tfidf / row.words,
    "tfidf/pack": row.tfidf / row.pack,
  }));
  show(`rank in ${bench.version}, ms`, ratios);
  return (items, events) => rows.find((row) => row.items === items && row.events === events);
}

/** The row for 100 real results of this replay task, if the tasks were given. */
async function realResults(bench, script, task) {
  if (!values.replay) return;
  const { items: real } = JSON.parse(gunzipSync(readFileSync(join(values.replay, `${task}.json.gz`))));
  return (await rankTable(bench, script, { real, histories: [10_000], lengths: [10, 100], rounds: 400 }))(100, 10_000);
}

/** The bytes of wasm memory and of the JavaScript heap that opening and using a stored profile takes. */
async function memory(bench) {
  const page = await bench.newPage("storing");
  const session = await page.context().newCDPSession(page);
  async function heap() {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize;
  }
  await page.evaluate(async () => {
    window.storing = await import("/storing.js");
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => (window.wasm = await instantiate(...given));
  });
  const before = await heap();
  const wasm = await page.evaluate(async () => {
    window.kept = await window.storing.reopen({ pack: true });
    return Object.values(window.wasm.exports).find((part) => part instanceof WebAssembly.Memory).buffer.byteLength;
  });
  return wasm + (await heap()) - before;
}

const PARTS = {
  rank: () =>
    inBrowser("chromium", async (bench) => {
      const at = await rankTable(bench, "latin", EVERY_SIZE);
      const usual = at(100, 10_000);
      const ms = (await realResults(bench, "latin", "search-en")) ?? usual;
      target("rank, times faster than TF-IDF", ms.tfidf / ms.words, "at least", 2.5);
      target("the same with a query", ms.tfidf / ms.query, "at least", 2.5);
      target("the same with the pack", ms.tfidf / ms.pack, "at least", 2);
      target("the same with the pack and a query", ms.tfidf / ms["pack, query"], "at least", 2);
      target("rank with a query, 100,000 events over 10,000", at(100, 100_000).query / usual.query, "at most", 1.3);
      target("rank, 100,000 events over 10,000", at(100, 100_000).words / usual.words, "at most", 1.3);
      target("rank, 1,000 items over 100", at(1000, 10_000).words / usual.words, "at most", 11);
    }),
  chinese: () =>
    inBrowser("chromium", async (bench) => {
      const usual = (await rankTable(bench, "chinese", EVERY_SIZE))(100, 10_000);
      const { tfidf, words } = (await realResults(bench, "chinese", "search-zh")) ?? usual;
      target("rank of Chinese, times faster than TF-IDF", tfidf / words, "at least", 2);
    }),
  features: () =>
    inBrowser("chromium", async (bench) => {
      for (const pack of [false, true]) {
        const which = pack ? "with the pack" : "without a pack";
        const ms = await bench.call("ranking", "features", { count: 10_000, pack });
        const later = await bench.call("ranking", "features", { count: 100_000, pack });
        const rows = Object.keys(ms).map((call) => ({ call, "10,000 visits": ms[call], "100,000": later[call] }));
        show(`100 items ${which}, ms`, rows);
        target(`explain ${which}, over rank`, ms.explain / ms.rank, "at most", 2);
        target("the same of a feed", ms["explain of a feed"] / ms["rank of a feed"], "at most", 2);
        target("its summary, over rank", ms.summary / ms.rank, "at most", 10);
        target("the same with 100,000 events", later.summary / later.rank, "at most", 10);
      }
      show("drawing a new list, ms", await bench.call("interfaces", "interfaces", EVERY_SIZE));
    }),
  start: () =>
    inBrowser("chromium", async (bench) => show("a later visit with 10,000 events, ms", await startUp(bench))),
  storage: () =>
    inBrowser("chromium", async (bench) => {
      const ms = await bench.call("storing", "storing", { count: 100_000, pack: false });
      const withPack = await bench.call("storing", "storing", { count: 100_000, pack: true });
      show(`100,000 visits in ${bench.version}, without and with the pack, ms`, [ms, withPack]);
      target("learn one visit, over a bare put", ms["learn one"] / ms["bare put"], "at most", 2);
      target("learn 100,000, times faster than rows", ms["put rows"] / ms["learn many"], "at least", 2);
      target("open, times faster than reading rows", ms["read rows"] / ms.open, "at least", 10);
      target("forget a site, over reading rows", ms.forget / ms["read rows"], "at most", 2);
      target("memory with the pack, MB", (await memory(bench)) / 1e6, "at most", 32);
    }),
  recall: () =>
    inBrowser("chromium", async (bench) => {
      const pages = values.pages && JSON.parse(readFileSync(values.pages, "utf8"));
      for (const pack of [false, true]) {
        const rows = await bench.call("recall", "recall", { count: 100_000, pages, pack, tries: 400 });
        const which = pack ? "with the pack" : "without a pack";
        show(`recall among 100,000 visits, ${which}, in ${bench.version}`, rows);
        const [first, keystroke, words, , typo] = rows;
        target(`recall ${which}, first answer, times sooner`, first.minisearch / first.penchant, "at least", 4);
        target("its keystroke, times faster", keystroke.minisearch / keystroke.penchant, "at least", 2);
        // Made-up titles are runs of one text, so many share any two words.
        if (!pages) continue;
        target("its top five, from two words", words.penchant, "at least", 0.9);
        target("its top five, with a typo", typo.penchant, "at least", 0.85);
      }
    }),
  firefox: () =>
    inBrowser("firefox", async (bench) => {
      for (const script of ["latin", "chinese"]) await rankTable(bench, script, { ...EVERY_SIZE, rounds: 100 });
      show(
        `100,000 visits in ${bench.version}, ms`,
        await bench.call("storing", "storing", { count: 100_000, pack: false }),
      );
    }),
  extension: () => run("node", ["bench/extension.mjs"]),
  lists: () => run("node", ["bench/lists.mjs"]),
  command: () => run("node", ["bench/cli.mjs"]),
  scale: () => run("node", ["bench/scale.mjs"]),
  async minilm() {
    await installMiniLm();
    await inBrowser("chromium", async (bench) => {
      const ms = await bench.call("minilm", "minilm");
      show("100 items, ms", ms);
      target("rank with the pack, times faster than MiniLM", ms.minilm / ms.rank, "at least", 1000);
    });
  },
};

const parts = positionals.length > 0 ? positionals : Object.keys(PARTS).slice(0, -2);
const unknown = parts.find((part) => !(part in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(", ")}.`);
console.log(`${cpus().length} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
for (const part of parts) await PARTS[part]();
if (targets.length > 0) show("Targets", targets);

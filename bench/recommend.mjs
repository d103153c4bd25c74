// Usage: node bench/recommend.mjs [chromium] [firefox]
// Times loadCatalogue and recommend on files that `penchant index` makes of made-up items.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../tests/support/index.js";
import { openBench } from "./browser.mjs";

const COUNTS = [1000, 10_000, 100_000];
const round = (row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, +value.toPrecision(3)]));

/** Returns a log in which each of 20,000 users chooses ten items near one point of the catalogue. */
function createLog(itemCount) {
  const rows = Array.from({ length: 200_000 }, (_, row) => {
    const user = Math.floor(row / 10);
    const item = ((user % 2000) * 7919 + Math.floor(100 * Math.random() ** 3)) % itemCount;
    return `u${user},${Date.now() - Math.floor(3e9 * Math.random())},${item}`;
  });
  return ["user,time,id", ...rows].join("\n");
}

function buildCatalogue(lines, log) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "penchant-"));
  const [output, logPath] = ["catalogue.bin", "log.csv"].map((name) => join(directory.path, name));
  if (log) writeFileSync(logPath, log);
  const flags = ["-q", "--keep", "stock", "-o", output, ...(log ? ["--log", logPath] : [])];
  execFileSync(process.execPath, [join(root, "dist", "cli.js"), "index", "-", ...flags], { input: lines });
  return readFileSync(output);
}

/** The megabytes that the wasm's memory grows by. The page keeps nothing else of a file. */
async function measureMemory(bench, url) {
  const page = await bench.newPage("recommending");
  const growthBytes = await page.evaluate(async (url) => {
    const { instantiate } = WebAssembly;
    let memory;
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      memory = Object.values((result.instance ?? result).exports).find((value) => value instanceof WebAssembly.Memory);
      return result;
    };
    const { timeLoading } = await import("/recommending.js");
    await timeLoading("/1000.bin");
    const before = memory.buffer.byteLength;
    await timeLoading(url);
    return memory.buffer.byteLength - before;
  }, url);
  await page.close();
  return growthBytes / 1e6;
}

const files = {};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["chromium", "firefox"]) {
  const bench = await openBench(name);
  try {
    for (const count of COUNTS)
      files[`/${count}.bin`] ??= buildCatalogue(await bench.call("recommending", "createLines", count));
    files["/log.bin"] ??= buildCatalogue(await bench.call("recommending", "createLines", 100_000), createLog(100_000));
    Object.assign(bench.routes, files);
    const loading = {
      ...(await bench.call("recommending", "timeLoading", "/100000.bin")),
      MB: await measureMemory(bench, "/100000.bin"),
    };
    const sizes = { "10,000": "/10000.bin", "100,000": "/100000.bin", log: "/log.bin" };
    const ms = await bench.call("recommending", "timeRecommending", { files: sizes, count: 100_000, rounds: 60 });
    console.log(`\n${bench.version}: loading 100,000 items, and ten rows after 500 visits, in ms`);
    console.table([round(loading)]);
    console.table([round(ms)]);
    console.table(
      round({
        "100,000 over the scan (at most 0.25)": ms["100,000"] / ms.scan,
        "the same with the pack": ms["100,000, pack"] / ms.scan,
        "with a log": ms.log / ms.scan,
        "with a log, and a filter that passes half": ms["log, filter"] / ms.scan,
        "with a log, and a filter that passes 20": ms["log, selective filter"] / ms.scan,
        "100,000 over 10,000 (at most 3)": ms["100,000"] / ms["10,000"],
        "1,000 items, kB gzipped (at most 120)": gzipSync(files["/1000.bin"]).length / 1000,
      }),
    );
  } finally {
    await bench.close();
  }
}

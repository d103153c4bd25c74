// Usage: node bench/integrations.mjs [chromium|firefox]
// Times <penchant-next>, the search box adapters and the React hooks beside hand-written equivalents.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/lib/run.mjs";
import { openBench } from "./browser.mjs";
import { median } from "./page/timing.js";

const CASES = {
  timeDocSearch: [20, 200],
  timePagefind: [20, 200],
  timeUseRanked: [20, 1000],
  timeUseRecommended: [200, 10_000],
};
const SITE_SIZES = [200, 10_000];
const PAGE_LOAD_COUNT = 7;

function buildCatalogue(json) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "penchant-"));
  const path = join(directory.path, "catalogue.bin");
  execFileSync(process.execPath, [join(root, "dist", "cli.js"), "index", "-", "-q", "-o", path], { input: json });
  return readFileSync(path);
}

const bench = await openBench(process.argv[2] ?? "chromium");
const table = [];
function addRow(name, items, { baseline, penchant }) {
  const round = (value) => Number(value.toPrecision(3));
  table.push({
    name,
    items,
    "baseline ms": round(baseline),
    "Penchant ms": round(penchant),
    speedup: round(baseline / penchant),
  });
}

try {
  for (const [name, counts] of Object.entries(CASES)) {
    for (const count of counts) addRow(name.slice("time".length), count, await bench.call("integrations", name, count));
  }
  bench.routes["/penchant.js"] = readFileSync(join(root, "dist", "penchant.js"));
  for (const count of SITE_SIZES) {
    const json = await bench.call("integrations", "prepareSite", count);
    Object.assign(bench.routes, { "/items.json": json, "/catalogue.bin": buildCatalogue(json) });
    const [baselineTimes, elementTimes] = [[], []];
    for (let load = 0; load < PAGE_LOAD_COUNT; load++) {
      baselineTimes.push(await bench.call("integrations", "timeElementBaseline"));
      elementTimes.push(await bench.call("integrations", "timeElement"));
    }
    addRow("<penchant-next>, first rows", count, { baseline: median(baselineTimes), penchant: median(elementTimes) });
  }
  console.log(bench.version);
  console.table(table);
} finally {
  await bench.close();
}

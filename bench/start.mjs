// Times a later visit to a site: from `import` to the first `rank`, each time in a new page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/lib/run.mjs";
import { median } from "./page/timing.js";

const ROUNDS = 15;
const VARIANTS = {
  penchant: { entry: "/index.js" },
  "penchant/slim": { entry: "/slim.js", wasm: "/core.wasm" },
  "penchant, with the pack": { entry: "/index.js", pack: "/meaning/en.bin" },
};

/** Runs in the page. */
async function timeVisit({ entry, wasm, pack, items }) {
  const start = performance.now();
  const { loadMeaning, open } = await import(entry);
  const imported = performance.now();
  const meaning = pack && (await loadMeaning(pack));
  const profile = await open({ name: `bench-${Boolean(pack)}`, meaning, ...(wasm && { wasm }) });
  const opened = performance.now();
  profile.rank(items);
  const ranked = performance.now();
  if (profile.status.events !== 10_000) throw new Error("The stored profile did not open.");
  await profile.close();
  return { import: imported - start, open: opened - imported, rank: ranked - opened, all: ranked - start };
}

/** A row of median milliseconds for each way to load Penchant. */
export async function startUp(bench) {
  for (const file of ["index.js", "slim.js", "core.wasm"]) {
    bench.routes[`/${file}`] = readFileSync(join(root, "dist", file));
  }
  await bench.call("storing", "storeProfile", { count: 10_000, pack: true });
  const items = await bench.call("storing", "storeProfile", { count: 10_000, pack: false });
  const times = Object.keys(VARIANTS).map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, way] of Object.values(VARIANTS).entries()) {
      const page = await bench.newPage();
      times[index].push(await page.evaluate(timeVisit, { ...way, items }));
      await page.close();
    }
  }
  const medians = (all) => Object.keys(all[0]).map((step) => [step, median(all.map((one) => one[step]))]);
  return Object.keys(VARIANTS).map((way, index) => ({ way, ...Object.fromEntries(medians(times[index])) }));
}

// Compares the CPU time of finding the lists on each saved page with Chromium's main-thread time to load, parse and lay
// out that page. The first scan in a new tab includes compiling the reader, and the second does not.
// Usage: node bench/lists.mjs [RUN_COUNT]
import { build } from "esbuild";
import { hasSaved, readSavedPages } from "../tests/extension/support/saved.js";
import { root } from "../tests/support/index.js";
import { openBrowser } from "../tests/support/web.js";

const RUN_COUNT = Number(process.argv[2] ?? 5);
if (!hasSaved) process.exit();

const READER = `
  import { bundledSites } from "./extension/src/sites/index.js";
  import { readPageResults } from "./extension/src/sites/page-reader.js";
  import { isHostOf } from "./extension/src/sites/site.js";
  const sites = bundledSites.filter((site) => isHostOf(site, location.hostname));
  globalThis.findLists = () => {
    const steps = readPageResults(document, sites, new URL(location.href));
    let longestStepMs = 0;
    for (let previous = performance.now(); ; ) {
      const { done, value } = steps.next();
      const now = performance.now();
      longestStepMs = Math.max(longestStepMs, now - previous);
      previous = now;
      if (done) return { cardCount: value.results.length, longestStepMs };
    }
  };`;
const { outputFiles } = await build({ stdin: { contents: READER, resolveDir: root }, bundle: true, write: false });
const getMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const { browser, web } = await openBrowser("chrome");

async function measurePage(url) {
  const page = await browser.newPage();
  const session = await page.createCDPSession();
  // The first navigation starts the site's renderer process, which is not part of parsing.
  web.pages.set(new URL("/blank", url).href, "<p>Blank");
  await page.goto(new URL("/blank", url).href);
  await session.send("Performance.disable");
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const getThreadMs = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  const measure = async (run) => {
    const start = await getThreadMs();
    const result = await run();
    return [(await getThreadMs()) - start, result];
  };
  const evaluate = (expression) => session.send("Runtime.evaluate", { expression, returnByValue: true });

  const [loadMs] = await measure(() => page.goto(url).then(() => evaluate("document.body.offsetHeight")));
  await evaluate(`new Promise(requestAnimationFrame); ${outputFiles[0].text}`);
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  const [findMs, { result }] = await measure(() => evaluate("findLists()"));
  const [rescanMs] = await measure(() => evaluate("findLists()"));
  await page.close();
  return { loadMs, findMs, rescanMs, ...result.value };
}

const rows = [];
for (const { name, html, expected } of readSavedPages("lists")) {
  web.pages.set(expected.url, html);
  const runs = [];
  for (let run = 0; run < RUN_COUNT; run++) runs.push(await measurePage(expected.url));
  const [loadMs, findMs, rescanMs, stepMs] = ["loadMs", "findMs", "rescanMs", "longestStepMs"].map((key) =>
    getMedian(runs.map((run) => run[key])),
  );
  rows.push({ first: findMs / loadMs, second: rescanMs / loadMs, stepMs });
  const times = `load ${loadMs.toFixed(0)} ms, first scan ${findMs.toFixed(1)} ms, second ${rescanMs.toFixed(1)} ms`;
  console.log(`${name}: ${runs[0].cardCount} cards, ${times}`);
}
await browser.close();

for (const scan of ["first", "second"]) {
  const ratios = rows.map((row) => row[scan]);
  const summary = `median ${getMedian(ratios).toFixed(3)}, worst ${Math.max(...ratios).toFixed(3)}`;
  console.log(
    `Ratio of the ${scan} scan: ${summary}, at most 0.1 on ${ratios.filter((ratio) => ratio <= 0.1).length} of ${rows.length} pages`,
  );
}
console.log(`Longest step without a yield: ${Math.max(...rows.map(({ stepMs }) => stepMs)).toFixed(1)} ms`);

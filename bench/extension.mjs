// Times the built extension in Chromium with a large past. Usage: node bench/extension.mjs [ROWS]. Needs python3.
import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { install, press } from "../tests/extension/support/extension.js";
import { BAKING, googleRow, googleUrl, html, WEEKEND } from "../tests/extension/support/pages.js";
import { createTemporaryDirectory } from "../tests/support/index.js";
import { openBrowser, sleep } from "../tests/support/web.js";

const ROWS = Number(process.argv[2] ?? 100_000);
const RUNS = 15;

/** One rule in `every` is a regular expression. Public lists have about one in a hundred. */
const createBlockList = (every, length = 15_000) =>
  Array.from({ length }, (_, index) =>
    index % every === 0
      ? `/spam${index}\\.(com|net)\\/.+/`
      : `*://*.spam${index}.example/${index % 10 === 1 ? "blog/" : ""}*`,
  );
const BLOCK_LISTS = {
  "No block list": [],
  "15,000 rules, 1% regular expressions": createBlockList(100),
  "15,000 regular expressions": createBlockList(1),
  "412,000 rules, 100 regular expressions": createBlockList(4120, 412_000),
};

/** Chromium's history API cannot add a title or a date, so the rows go straight into its database. */
const FILL_HISTORY = `
import random, sqlite3, sys, time
database, count = sqlite3.connect(sys.argv[1]), int(sys.argv[2])
random.seed(1)
made_up = ["".join(random.choice("bdfgklmnprstv") + random.choice("aeiou") for _ in range(3)) for _ in range(20000)]
vocabulary = sys.argv[3].split() + made_up
word = lambda limit: vocabulary[int(limit ** random.random()) - 1]
now = (time.time() + 11644473600) * 1e6
for row in range(1, count + 1):
    title, when = [word(len(vocabulary)) for _ in range(8)], int(now - row / count * 85 * 86400e6)
    url = f"https://{made_up[int(3000 ** random.random())]}.example/{title[0]}-{title[1]}-{title[2]}-{row}"
    database.execute("INSERT INTO urls (id, url, title, visit_count, last_visit_time) VALUES (?, ?, ?, 1, ?)",
                     (row, url, " ".join(title), when))
    database.execute("INSERT INTO visits (url, visit_time, transition) VALUES (?, ?, 805306368)", (row, when))
database.commit()`;

async function launchWithHistory() {
  const directory = createTemporaryDirectory();
  const userDataDir = join(directory.path, "profile");
  const { browser, open } = await openBrowser("chrome", { userDataDir });
  await open("about:blank");
  await browser.close();
  const words = [...BAKING, ...WEEKEND].flatMap(({ text }) => text.toLowerCase().match(/[a-z]+/g)).join(" ");
  execFileSync("python3", ["-c", FILL_HISTORY, join(userDataDir, "Default", "History"), String(ROWS), words]);
  return install("chrome", { permitted: true, directory });
}

/** `show()` puts the results in, and resolves to the milliseconds until the pinned one is first. */
const SHOW = `const show = () => new Promise((resolve) => {
  rso.innerHTML = ${JSON.stringify(WEEKEND.map(googleRow).join(""))};
  const appeared = performance.now();
  new MutationObserver(() => resolve(performance.now() - appeared)).observe(rso, { childList: true });
  setTimeout(resolve, 5000, Infinity);
});`;
const resultPage = (script) => html("Results", `<div id="rso"></div><script>${SHOW}${script}</script>`);

const extension = await launchWithHistory();
const { own, callBackground, open, web, stopBackground } = extension;
try {
  const start = performance.now();
  await press(own, "Learn from history");
  await own.waitForFunction(() => /Learned from|Stopped/.test(document.body.textContent), {
    timeout: 600_000,
    polling: 100,
  });
  const seconds = (performance.now() - start) / 1000;
  const { status } = await callBackground("state");
  console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  console.log(`History import: ${ROWS} rows in ${seconds.toFixed(1)} s; ${status.events} events stored`);

  await callBackground("setRules", [{ kind: "site", value: "attic.example", action: "pin" }]);
  web.pages.set(googleUrl("served"), resultPage("window.shown = show()"));
  web.pages.set(googleUrl("late"), resultPage(""));
  const tab = await open("about:blank");

  async function timeServedResults(prepare) {
    await prepare?.();
    await sleep(300);
    await tab.goto(googleUrl("served"));
    return tab.evaluate("shown");
  }
  async function timeLateResults() {
    await tab.goto(googleUrl("late"));
    await sleep(300);
    await stopBackground();
    await sleep(300);
    return tab.evaluate("show()");
  }

  const cases = {
    "Awake (target 50 ms)": timeServedResults,
    "Asleep (target 200 ms)": () => timeServedResults(stopBackground),
    "Asleep, results added to an open page (target 200 ms)": timeLateResults,
  };
  for (const [lists, rules] of Object.entries(BLOCK_LISTS)) {
    if (rules.length > 0) await callBackground("saveBlocklist", rules.join("\n"), { name: "Bench" });
    console.log(lists);
    for (const [name, measure] of Object.entries(cases)) {
      const times = [];
      for (let run = 0; run < RUNS; run++) times.push((await measure()) ?? Number.POSITIVE_INFINITY);
      times.sort((a, b) => a - b);
      console.log(`  ${name}: median ${times[RUNS >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms`);
    }
  }
} finally {
  await extension.close();
}

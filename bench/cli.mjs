// Times each command on logs of a million rows. The budget is a minute and 1 GB. Build the package first.
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "../tests/support/index.js";
import { command, createSeededRng, csv, node } from "../tests/support/logs.js";

const ROWS = 1_000_000;
const BUDGET = { seconds: 60, MB: 1000 };
const PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** `items` is how many different items there are, and `length` that of a list; 0 makes visits. */
const LOGS = {
  "searches.csv": { people: 10_000, items: 100_000, length: 10 },
  "unique-items.jsonl": { people: 100, items: 1e12, length: 10 },
  "visits.csv": { people: 200_000, items: 1e12, length: 0 },
};

/** Words by Zipf's law, from a vocabulary of 50,000. */
const generateWords = (count, random) =>
  Array.from({ length: count }, () => (1e5 + Math.floor(50_000 ** random()) * 7919).toString(36)).join(" ");

function writeLog(path, { people, items, length }) {
  const random = createSeededRng(0);
  const search = (list) => {
    const shared = { user: Math.floor(people * random()), time: new Date(1.7e12 + list * 30_000).toISOString() };
    const listed = { list, query: generateWords(2, random), browser: random() < 0.7 ? "Chrome" : "Firefox" };
    return Array.from({ length: length || 10 }, (_, index) => {
      const id = Math.floor(items * random() ** 2);
      const own = createSeededRng(id);
      const item = {
        url: `https://site${id % 997}.example/page/${id}`,
        title: generateWords(8, own),
        text: generateWords(30, own),
      };
      // One list in a hundred among the visits, so that every command has work to do.
      if (length === 0 && list % 100)
        return { ...shared, ...item, list: "", query: "", browser: "", position: "", clicked: "" };
      return { ...shared, ...item, ...listed, position: index + 1, clicked: +(random() < 0.4 / (index + 1)) };
    });
  };
  writeFileSync(path, "");
  for (let first = 0; first < ROWS / 10; first += 1000) {
    const rows = Array.from({ length: 1000 }, (_, n) => search(first + n)).flat();
    const text = path.endsWith(".csv") ? csv(rows) : rows.map((row) => `${JSON.stringify(row)}\n`).join("");
    appendFileSync(path, first > 0 && path.endsWith(".csv") ? text.slice(text.indexOf("\n") + 1) : text);
  }
}

const directory = createTemporaryDirectory();
const table = [];
try {
  for (const [name, shape] of Object.entries(LOGS)) {
    const path = join(directory.path, name);
    writeLog(path, shape);
    for (const args of [
      ["replay"],
      ["replay", "--meaning"],
      ["analyze"],
      ["groups", "-o", join(directory.path, "out")],
    ]) {
      const start = performance.now();
      const { code, stderr } = await node(["--import", PEAK, command, ...args, path, "--quiet"]);
      if (code !== 0) throw new Error(stderr);
      const cost = {
        seconds: Math.round((performance.now() - start) / 1000),
        MB: Math.round(Number(stderr) * 0.001024),
      };
      const log = `${name}, ${Math.round(statSync(path).size / 1e6)} MB`;
      const within = cost.seconds < BUDGET.seconds && cost.MB < BUDGET.MB;
      table.push({ log, command: args.join(" ").replace(/ -o.*/, ""), ...cost, within });
    }
  }
} finally {
  directory.remove();
}
console.table(table);
if (table.some(({ within }) => !within)) process.exitCode = 1;

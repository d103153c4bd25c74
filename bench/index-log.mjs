// Usage: node bench/index-log.mjs [PYTHON]
// Times `penchant index --log` on the beauty task beside implicit's ALS. PYTHON is an interpreter that has `implicit`.
// With --scale in its place, times made-up logs of up to 10,000,000 rows and prints the peak memory.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../scripts/lib/run.mjs";

const ROW_COUNTS = [100_000, 1_000_000, 10_000_000];
const SCALE_ITEM_COUNT = 50_000;
const ROWS_PER_USER = 10;
const PRINT_USAGE = "process.on('exit', () => console.log(JSON.stringify(process.resourceUsage())))";

using directory = mkdtempDisposableSync(join(tmpdir(), "penchant-"));
const [itemsPath, logPath, outputPath] = ["items.json", "log.csv", "out.bin"].map((name) => join(directory.path, name));

/** Returns the CPU time and the peak memory of the command. */
function measureIndexing() {
  const command = [join(root, "dist", "cli.js"), "index", itemsPath, "--log", logPath, "-q", "-o", outputPath];
  const stdout = execFileSync(process.execPath, ["--import", `data:text/javascript,${PRINT_USAGE}`, ...command], {
    encoding: "utf8",
  });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stdout.trim().split("\n").at(-1));
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, peakMegabytes: Math.round(maxRSS / 1000) };
}

function compareWithAls(python) {
  const { items, people } = JSON.parse(
    gunzipSync(readFileSync(join(root, "..", "shared", "recommend", "beauty.json.gz"))),
  );
  const rows = people.flatMap(({ events, logged }, user) =>
    events.slice(0, logged).map(([item, time]) => `u${user},${time},${items[item].id}`),
  );
  writeFileSync(itemsPath, JSON.stringify(items));
  writeFileSync(logPath, ["user,time,id", ...rows].join("\n"));
  const alsSeconds = Number(execFileSync(python, [join(root, "bench", "als.py"), logPath], { encoding: "utf8" }));
  const { seconds } = measureIndexing();
  console.table({ "CPU seconds": seconds, "ALS CPU seconds": alsSeconds, "ratio (at most 5)": seconds / alsSeconds });
}

/** Each user chooses items near one point of the catalogue. */
function writeSyntheticLog(rowCount) {
  writeFileSync(logPath, "user,time,id\n");
  for (let start = 0; start < rowCount; start += ROW_COUNTS[0]) {
    const rows = Array.from({ length: ROW_COUNTS[0] }, (_, offset) => {
      const user = Math.floor((start + offset) / ROWS_PER_USER);
      const item = (user * 7919 + Math.floor(200 * Math.random() ** 3)) % SCALE_ITEM_COUNT;
      return `u${user},${1.7e12 + Math.floor(3e10 * Math.random())},i${item}\n`;
    });
    appendFileSync(logPath, rows.join(""));
  }
}

function measureScaling() {
  const createItem = (_, n) => ({ id: `i${n}`, title: `w${n % 977} w${n % 313} w${Math.floor(n / 50)}` });
  writeFileSync(itemsPath, JSON.stringify(Array.from({ length: SCALE_ITEM_COUNT }, createItem)));
  for (const rowCount of ROW_COUNTS) {
    writeSyntheticLog(rowCount);
    console.log({ rowCount, ...measureIndexing() });
  }
}

if (process.argv[2] === "--scale") measureScaling();
else compareWithAls(process.argv[2] ?? "python3");

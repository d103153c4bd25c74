// Makes logs, and runs the built command on them.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../../scripts/lib/run.mjs";

export const command = join(root, "dist", "cli.js");
export const replayDirectory = join(root, "..", "shared", "replay");
export const hasTasks = existsSync(replayDirectory);
export const readTask = (name) => JSON.parse(gunzipSync(readFileSync(join(replayDirectory, `${name}.json.gz`))));

/** Runs `node` with `input` on its standard input, and resolves to `{ code, stdout, stderr }`. */
export function node(args, input = "") {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ code: error ? error.code : 0, stdout, stderr });
    const { stdin } = execFile(process.execPath, args, { cwd: root }, done);
    // A refusal may come before all the input is read.
    stdin.on("error", () => {}).end(input);
  });
}

export const penchant = (args, input) => node([command, ...args], input);

/** The JSON that `penchant NAME - ...flags` prints for a log, given as rows or as a file's contents. */
export async function result(name, log, ...flags) {
  const { code, stdout, stderr } = await penchant([name, "-", "--json", ...flags], Array.isArray(log) ? csv(log) : log);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

export function csv(rows, delimiter = ",") {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value) => {
    const text = Array.isArray(value) ? value.join("|") : String(value ?? "");
    return /["\n\r]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  return lines.map((line) => `${line.map(cell).join(delimiter)}\n`).join("");
}

/** Numbers from 0 up to 1 that are the same in every run. */
export function createSeededRng(seed) {
  let state = seed + 1;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}

export function shuffled(rows) {
  const random = createSeededRng(1);
  return rows
    .map((row) => [random(), row])
    .sort((a, b) => a[0] - b[0])
    .map(([, row]) => row);
}

/** The rows of a replay task's people. A list that was never shown becomes a visit to its opened item. */
export function convertTaskToRows({ items, people }) {
  const rows = (user, { type, time, query, item, items: listed, clicked, dwellMs, ordered, shown }, list) => {
    if (type === "visit" || !shown) return [{ user, time, ...items[item ?? listed[clicked[0]]] }];
    return listed.map((n, index) => {
      const [position, dwell_ms] = [ordered ? index + 1 : "", dwellMs?.[clicked.indexOf(index)]];
      return { user, time, list, query, position, ...items[n], clicked: +clicked.includes(index), dwell_ms };
    });
  };
  return people.flatMap((events, user) => events.flatMap((event, list) => rows(user, event, list)));
}

const WORDS = "sourdough kayak telescope violin chess bonsai pottery glacier origami falcon marathon opera".split(" ");

/** Yields searches of ten links, each clicked with the chance that `rate({ words, hour, browser, liked })` gives. */
export function* generateSearchRows({ people, days, rate, seed = 0 }) {
  const random = createSeededRng(seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  for (let user = 0; user < people; user++) {
    const [browser, favourite] = [pick(["Chrome", "Chrome", "Chrome", "Chrome", "Safari", "Firefox"]), pick(WORDS)];
    for (let day = 0; day < days; day++) {
      const [words, hour] = [pick([1, 2, 3, 4, 5, 6]), 6 + 16 * random()];
      for (let search = pick([1, 2, 3]); search > 0; search--) {
        const time = new Date(Date.UTC(2024, 4, 13 + day, 0, 60 * hour + 10 * search)).toISOString();
        const query = Array.from({ length: words }, () => pick([...WORDS, "buy"])).join(" ");
        const shared = { user: `u${user}`, time, list: `s${day}-${search}`, query, browser };
        const vertical = pick(["web", "web", "images"]);
        for (let position = 1; position <= 10; position++) {
          const [subject, page] = [pick(WORDS), Math.floor(30 * random())];
          const item = { url: `https://${subject}.example/${page}`, title: `All about ${subject}, part ${page}` };
          const clicked = +(random() < rate({ words, hour, browser, position, liked: subject === favourite }));
          yield { ...shared, vertical, position, ...item, clicked, sponsored: +(random() < 0.1) };
        }
      }
    }
  }
}

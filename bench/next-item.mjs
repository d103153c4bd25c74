// Usage: node bench/next-item.mjs [--no-log] [--groups] [--targets N] [TASK ...]
// Builds a catalogue for each next-item task in ../shared/recommend, and measures recall at 10 beside the best peer.
// With --groups, each profile also gets the groups file of the same log.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { loadCatalogue, open } from "../dist/index.js";
import { root } from "../scripts/lib/run.mjs";

const TASK_DIRECTORY = join(root, "..", "shared", "recommend");
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-log": { type: "boolean" }, groups: { type: "boolean" }, targets: { type: "string" } },
});

/** Returns the catalogue's bytes and, with --groups, the text of the groups file. */
function buildFiles({ items, people }) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "penchant-"));
  const [logPath, outputPath] = [join(directory.path, "log.csv"), join(directory.path, "output")];
  const toRows = ({ events, logged }, user) =>
    events.slice(0, logged).map(([item, time]) => `${user},${time},${items[item].id}\n`);
  writeFileSync(logPath, `user,time,id\n${people.flatMap(toRows).join("")}`);
  function runCommand(args, input) {
    execFileSync(process.execPath, [join(root, "dist", "cli.js"), ...args, "-q", "-o", outputPath], { input });
    return readFileSync(outputPath);
  }
  const itemsJson = JSON.stringify(items.map((item) => ({ ...item, category: undefined })));
  return {
    bytes: runCommand(["index", "-", ...(flags["no-log"] ? [] : ["--log", logPath])], itemsJson),
    groups: flags.groups ? JSON.parse(runCommand(["groups", logPath])) : undefined,
  };
}

async function measureTask(name, peers) {
  const task = JSON.parse(gunzipSync(readFileSync(join(TASK_DIRECTORY, `${name}.json.gz`))));
  const { bytes, groups } = buildFiles(task);
  const catalogue = await loadCatalogue(bytes);
  let [targetCount, hitCount] = [0, 0];
  for (const { events, tested } of task.people.filter(({ events, tested }) => tested < events.length)) {
    if (targetCount >= Number(flags.targets)) break;
    const profile = await open({ storage: "memory", groups });
    const visits = events.map(([item, time]) => ({ type: "visit", item: task.items[item], time }));
    await profile.learn(visits.slice(0, tested));
    for (const visit of visits.slice(tested)) {
      targetCount++;
      hitCount += profile.recommend(catalogue, { time: visit.time }).some(({ item }) => item.id === visit.item.id);
      await profile.learn(visit);
    }
    await profile.close();
  }
  const { trial, ...others } = peers;
  const peerRecall = flags["no-log"] ? peers.tfidf : Math.max(...Object.values(others));
  const recall = hitCount / targetCount;
  return {
    targetCount,
    recall,
    peerRecall,
    ratio: recall / peerRecall,
    bytesPerItem: gzipSync(bytes).length / catalogue.size,
  };
}

const peersByTask = JSON.parse(readFileSync(join(TASK_DIRECTORY, "peers.json"), "utf8"));
const table = {};
for (const name of positionals.length > 0 ? positionals : Object.keys(peersByTask)) {
  table[name] = await measureTask(name, peersByTask[name]);
}
console.table(table);

// Replays logged histories through the built package: ranks each list, scores the order, and then learns the list.
// Usage: node bench/replay.mjs DIRECTORY [--meaning] [--json] [TASK...]. docs/development.md describes the file format.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { loadMeaning, open } from "penchant";
import { fail, root } from "../scripts/lib/run.mjs";

export const FEED_TASKS = ["news", "articles", "links", "films", "papers"];
/** A task name with this suffix replays the task with the text removed from all visited items. */
const TITLES_SUFFIX = ":titles";
const BIN_COUNT = 10;

const computeSum = (values) => values.reduce((sum, value) => sum + value, 0);
export const computeMean = (values) => computeSum(values) / values.length;
export const loadEnglishPack = () => loadMeaning(readFileSync(join(root, "meaning", "en.bin")));

/** Returns each person's steps. A step has the `event` to learn and, if it is a list, the `list` to rank first. */
export function readTask(directory, name) {
  const { items, people } = JSON.parse(gunzipSync(readFileSync(join(directory, `${name.split(":")[0]}.json.gz`))));
  const createVisit = (item, time) => ({
    type: "visit",
    item: name.endsWith(TITLES_SUFFIX) ? { ...item, text: undefined } : item,
    time,
  });
  const convertEvent = ({ shown, ...event }) => {
    if (event.type === "visit") return { event: { ...event, ...createVisit(items[event.item], event.time) } };
    const list = { ...event, items: event.items.map((index) => items[index]) };
    // A list that was not shown is only evaluated. Its opened item is then learned as a visit.
    return { list, event: shown ? list : createVisit(list.items[list.clicked[0]], list.time) };
  };
  return people.map((events) => events.map(convertEvent));
}

export function rankList(profile, { items, query, ordered, time }, options = {}) {
  return profile.rank(items, { query, ordered, time, ...options });
}

/** Returns the fraction of pairs of a clicked and an unclicked position in which `order` has the clicked one first. */
export function computeAuc(order, clicked) {
  const ranks = order.flatMap((position, rank) => (clicked.includes(position) ? [rank] : []));
  const inversionCount = computeSum(ranks.map((rank, clicksAbove) => rank - clicksAbove));
  return 1 - inversionCount / (ranks.length * (order.length - ranks.length));
}

/** Returns `{ rows, clicked }` for each list of the task. */
export async function replayTask(directory, name, meaning) {
  const results = [];
  for (const steps of readTask(directory, name)) {
    const profile = await open({ storage: "memory", meaning });
    let pendingEvents = [];
    for (const { list, event } of steps) {
      if (list) {
        await profile.learn(pendingEvents);
        pendingEvents = [];
        const rows = rankList(profile, list, name === "returns" ? { opened: "rise" } : {});
        results.push({ rows, clicked: list.clicked });
      }
      pendingEvents.push(event);
    }
    await profile.close();
  }
  return results;
}

const listPredictions = (results) =>
  results.flatMap(({ rows, clicked }) => rows.map((row) => [row.probability, Number(clicked.includes(row.from))]));

/** Returns the predicted and the observed click rate of each of ten bins of equal size. */
export function computeCalibrationBins(results) {
  const predictions = listPredictions(results).sort(([a], [b]) => a - b);
  const bins = Map.groupBy(predictions, (_, index) => Math.floor((BIN_COUNT * index) / predictions.length));
  return [...bins.values()].map((bin) => [0, 1].map((column) => computeMean(bin.map((pair) => pair[column]))));
}

export function computeMetrics(results) {
  const lists = results
    .filter(({ rows, clicked }) => clicked.length > 0 && clicked.length < rows.length)
    .map(({ rows, clicked }) => ({
      auc: computeAuc(
        rows.map((row) => row.from),
        clicked,
      ),
      source: computeAuc([...rows.keys()], clicked),
      isNewTop: rows[0].from !== 0,
    }));
  const averageLists = (getValue) => computeMean(lists.map((list) => Number(getValue(list))));
  const predictions = listPredictions(results);
  const baseRate = computeMean(predictions.map(([, label]) => label));
  const computeLogLoss = (predict) =>
    computeMean(
      predictions.map(([probability, label]) => -Math.log(label ? predict(probability) : 1 - predict(probability))),
    );
  return {
    auc: averageLists((list) => list.auc),
    source: averageLists((list) => list.source),
    better: averageLists((list) => list.auc > list.source),
    worse: averageLists((list) => list.auc < list.source),
    newTop: averageLists((list) => list.isNewTop),
    calibrationError: computeMean(
      computeCalibrationBins(results).map(([predicted, observed]) => Math.abs(predicted - observed)),
    ),
    logLossSaved: 1 - computeLogLoss((probability) => probability) / computeLogLoss(() => baseRate),
  };
}

if (import.meta.main) {
  const options = { meaning: { type: "boolean" }, json: { type: "boolean" } };
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const [directory = fail("Usage: node bench/replay.mjs DIRECTORY [--meaning] [--json] [TASK...]"), ...names] =
    positionals;
  if (names.length === 0) {
    names.push(...readdirSync(directory).flatMap((file) => file.match(/^(.*)\.json\.gz$/)?.[1] ?? []));
    if (names.includes("search-senses")) names.push(`search-senses${TITLES_SUFFIX}`);
  }
  const [meaning, table] = [values.meaning ? await loadEnglishPack() : undefined, {}];
  for (const name of names) table[name] = computeMetrics(await replayTask(directory, name, meaning));
  if (FEED_TASKS.every((name) => name in table)) {
    table["feed mean"] = { auc: computeMean(FEED_TASKS.map((name) => table[name].auc)) };
  }
  const json = JSON.stringify(table, (_, value) => (typeof value === "number" ? Number(value.toFixed(3)) : value));
  if (values.json) console.log(json);
  else console.table(JSON.parse(json));
}

// Usage: node bench/quality.mjs DIRECTORY. Prints the AUC of the feed tasks by history length, and draws
// docs/images/calibration.svg.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "penchant";
import { fail, root } from "../scripts/lib/run.mjs";
import {
  computeAuc,
  computeCalibrationBins,
  computeMean,
  FEED_TASKS,
  loadEnglishPack,
  rankList,
  readTask,
  replayTask,
} from "./replay.mjs";

const HISTORY_LENGTHS = [1, 3, 10, 50];

const directory = process.argv[2] ?? fail("Usage: node bench/quality.mjs DIRECTORY");
const pack = await loadEnglishPack();

/** Returns the AUC of a person's last list, ranked after learning only the `length` events before it. */
async function scoreLastList(steps, length, meaning) {
  const [profile, { list }] = [await open({ storage: "memory", meaning }), steps.at(-1)];
  await profile.learn(steps.slice(-1 - length, -1).map((step) => step.event));
  const order = rankList(profile, list).map((row) => row.from);
  await profile.close();
  return computeAuc(order, list.clicked);
}

async function measureCalibration(names) {
  const results = [];
  for (const name of names) results.push(...(await replayTask(directory, name, pack)));
  return computeCalibrationBins(results);
}

function drawCalibration(series) {
  const x = (rate) => (60 + 900 * rate).toFixed(1);
  const y = (rate) => (375 - 900 * rate).toFixed(1);
  const ticks = [0, 0.1, 0.2, 0.3, 0.4].map(
    (rate) => `<path d="M${x(rate)} ${y(0)}V${y(0.4)}M${x(0)} ${y(rate)}H${x(0.4)}" stroke="#e4e4e4"/>
<text x="${x(rate)}" y="393" text-anchor="middle">${rate}</text><text x="52" y="${+y(rate) + 4}" text-anchor="end">${rate}</text>`,
  );
  const lines = series.map(
    ({ name, colour, bins }, n) => `<g fill="${colour}"><text x="75" y="${38 + 18 * n}">● ${name}</text>
<polyline points="${bins.map(([p, rate]) => `${x(p)},${y(rate)}`).join(" ")}" fill="none" stroke="${colour}"/>
${bins.map(([p, rate]) => `<circle cx="${x(p)}" cy="${y(rate)}" r="3"/>`).join("")}</g>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="440" height="420" font-family="sans-serif" font-size="13">
<title>Observed against predicted click rates</title><rect width="440" height="420" fill="#fff"/>
${ticks.join("\n")}
<path d="M${x(0)} ${y(0)}L${x(0.4)} ${y(0.4)}" stroke="#888" stroke-dasharray="4"/>
${lines.join("\n")}
<text x="240" y="413" text-anchor="middle">probability</text>
<text transform="translate(18 195) rotate(-90)" text-anchor="middle">share opened</text></svg>\n`;
}

const people = FEED_TASKS.flatMap((name) => readTask(directory, name)).filter(
  (steps) => steps.length > HISTORY_LENGTHS.at(-1) && steps.at(-1).list,
);
const table = {};
for (const [name, meaning] of Object.entries({ "without a pack": undefined, "with the pack": pack })) {
  table[name] = { people: people.length };
  for (const length of HISTORY_LENGTHS) {
    const scores = [];
    for (const steps of people) scores.push(await scoreLastList(steps, length, meaning));
    table[name][length] = Number(computeMean(scores).toFixed(3));
  }
}
console.table(table);

const series = [
  { name: "the five feeds", colour: "#b4451f", bins: await measureCalibration(FEED_TASKS) },
  { name: "search-en and search-zh", colour: "#1f6fb4", bins: await measureCalibration(["search-en", "search-zh"]) },
  { name: "search-long", colour: "#2c8a4b", bins: await measureCalibration(["search-long"]) },
];
writeFileSync(join(root, "docs", "images", "calibration.svg"), drawCalibration(series));

// Plants three stories on a reader's subjects in each saved news list, and counts the cards that "For you" would mark.
// The history is reading.json without the planted stories. Usage: node bench/planted-stories.mjs [ROUND_COUNT]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadMeaning, open } from "../dist/index.js";
import { openReader } from "../scripts/lib/page-reader.mjs";
import { hasSaved, readSavedPages, SAVED } from "../tests/extension/support/saved.js";
import { root } from "../tests/support/index.js";

const ROUND_COUNT = Number(process.argv[2] ?? 10);
const PLANTED_COUNT = 3;
const HOUR_MS = 3_600_000;
/** Selects stories on the five subjects of reading.json. */
const SUBJECTS =
  /\b(Rust|bicycles?|e-bikes?|cyclists?|telescopes?|galax(y|ies)|exoplanets?|encryption|surveillance|recipes?|baking)\b/;
if (!hasSaved) process.exit();

let seed = 1;
function getRandomIndex(length) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % length;
}

const reading = JSON.parse(readFileSync(join(SAVED, "reading.json")));
const readTitles = new Set(reading.map(({ title }) => title));
const stories = JSON.parse(gunzipSync(readFileSync(join(SAVED, "stories.json.gz"))));
const SOURCES = {
  "held out of reading.json": reading.filter(({ subject }) => subject !== "noise"),
  "other stories, by keyword": stories.filter(({ title }) => SUBJECTS.test(title) && !readTitles.has(title)),
};

const reader = await openReader();
const lists = [];
for (const { name, html, expected } of readSavedPages("lists").filter(({ name }) => name.startsWith("news-"))) {
  lists.push({
    name,
    url: expected.url,
    items: (await reader.read(html, expected.url)).results.map(({ item }) => item),
  });
}
await reader.close();
const meaning = await loadMeaning(readFileSync(join(root, "meaning", "multi.bin")));

for (const [source, candidates] of Object.entries(SOURCES)) {
  const outcomes = [];
  for (let round = 0; round < ROUND_COUNT; round++) {
    const plans = lists.map(() =>
      Array.from({ length: PLANTED_COUNT }, () => candidates[getRandomIndex(candidates.length)]),
    );
    const history = reading.filter((page) => !plans.flat().includes(page));
    const profile = await open({ storage: "memory", meaning });
    await profile.learn(
      history.map(({ url, title }, index) => ({
        type: "visit",
        item: { url, title },
        time: Date.now() - index * HOUR_MS,
      })),
    );
    for (const [listIndex, list] of lists.entries()) {
      const items = [...list.items];
      for (const [index, { title }] of plans[listIndex].entries()) {
        items.splice(getRandomIndex(items.length + 1), 0, {
          url: new URL(`/story/${index}`, list.url).href,
          title,
          isPlanted: true,
        });
      }
      outcomes.push(
        ...profile.rank(items, { ordered: false }).map(({ item, fits }) => ({ list: list.name, ...item, fits })),
      );
    }
    await profile.close();
  }
  const formatShare = (rows) =>
    `${((100 * rows.filter(({ fits }) => fits).length) / rows.length).toFixed(1)}% of ${rows.length}`;
  const others = outcomes.filter(({ isPlanted }) => !isPlanted);
  console.log(`Planted stories ${source}`);
  console.log(`  marked: ${formatShare(outcomes.filter(({ isPlanted }) => isPlanted))} (target: at least 85%)`);
  console.log(`  other cards marked: ${formatShare(others)} (target: under 5%)`);
  for (const [name, rows] of Map.groupBy(others, ({ list }) => list)) console.log(`    ${name}: ${formatShare(rows)}`);
}

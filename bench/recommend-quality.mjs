// Usage: node bench/recommend-quality.mjs [TASK ...] [stories]
// Holds recommend against rank over a whole catalogue on the replay tasks, and plays eight weeks of news.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadCatalogue, loadMeaning, open } from "../dist/index.js";
import { root } from "../scripts/lib/run.mjs";
import { readTask, replayDirectory } from "../tests/support/logs.js";

const TOP = 50;
const DAY = 86_400_000;
const meaning = await loadMeaning(readFileSync(join(root, "meaning", "en.bin")));

/** The catalogue and the profile's pack: by words, with vectors in the catalogue alone, and with the pack in both. */
async function loadVariants(items) {
  const [byWords, byMeaning] = [await loadCatalogue(items), await loadCatalogue(items, { meaning })];
  return Object.entries({ words: [byWords], vectors: [byMeaning], pack: [byMeaning, meaning] });
}

/** Each person's last third of interactions, but at most ten, is to be found from the rest. */
function splitHistories({ items, people }) {
  const visits = ({ type, item, items: listed, clicked, time }) =>
    (type === "visit" ? [item] : clicked.map((index) => listed[index])).map((n) => ({
      type: "visit",
      item: items[n],
      time,
    }));
  return people.flatMap((events) => {
    const all = events.flatMap(visits);
    const splitIndex = Math.max(Math.floor((2 * all.length) / 3), all.length - 10);
    const opened = new Set(all.slice(0, splitIndex).map(({ item }) => item));
    const next = all.slice(splitIndex).filter(({ item }) => !opened.has(item));
    return all.length < 4 ? [] : { past: all.slice(0, splitIndex), opened, next, time: all[splitIndex].time };
  });
}

/** Ranks `items` by their cosine to the TF-IDF sum of some of them, with the whole catalogue's frequencies. */
function buildTfIdfRanker(items) {
  const words = ({ url = "", title = "", text = "", tags = [] }) =>
    `${url} ${title} ${text} ${tags}`.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const postings = new Map();
  for (const [index, item] of items.entries()) {
    for (const word of words(item)) {
      const counts = postings.get(word) ?? postings.set(word, new Map()).get(word);
      counts.set(index, (counts.get(index) ?? 0) + 1);
    }
  }
  const idf = (counts) => 1 + Math.log((1 + items.length) / (1 + counts.size));
  const squares = new Float64Array(items.length).fill(1e-9);
  for (const counts of postings.values())
    for (const [index, count] of counts) squares[index] += (count * idf(counts)) ** 2;
  return (opened) => {
    const [query, scores] = [new Map(), new Float64Array(items.length)];
    for (const item of opened) {
      const length = Math.sqrt(squares[items.indexOf(item)]);
      for (const counts of words(item).map((word) => postings.get(word)))
        query.set(counts, (query.get(counts) ?? 0) + idf(counts) ** 2 / length);
    }
    for (const [counts, weight] of query) for (const [index, count] of counts) scores[index] += weight * count;
    return items
      .map((item, index) => ({ item, score: scores[index] / Math.sqrt(squares[index]) }))
      .sort((a, b) => b.score - a.score);
  };
}

async function replayTask(name) {
  const task = readTask(name);
  const [people, modes, peer, found] = [
    splitHistories(task),
    await loadVariants(task.items),
    buildTfIdfRanker(task.items),
    {},
  ];
  for (const { past, opened, next, time } of people) {
    const count = (column, rows) => {
      const top = rows.filter(({ item }) => !opened.has(item)).slice(0, TOP);
      found[column] = (found[column] ?? 0) + next.filter(({ item }) => top.some((row) => row.item === item)).length;
    };
    count("tfidf", peer(opened));
    for (const [mode, [catalogue, pack]] of modes) {
      const profile = await open({ storage: "memory", meaning: pack });
      await profile.learn(past);
      count(mode, profile.recommend(catalogue, { limit: TOP, time }));
      if (mode !== "vectors") count(`rank, ${mode}`, profile.rank(task.items, { ordered: false, time }));
      await profile.close();
    }
  }
  const total = people.reduce((sum, { next }) => sum + next.length, 0);
  return Object.fromEntries(Object.entries(found).map(([column, hits]) => [column, +(hits / total).toFixed(4)]));
}

/** One large interest and two small ones: their words, how many stories were read at the start, and how many a week. */
const INTERESTS = [
  [/\b(ai|llms?|gpt|openai|claude|agents)\b/i, 40, 28],
  [/\brust\b/i, 5, 2],
  [/\b(nasa|moon|mars|telescope|spacex|orbit|asteroid|galaxy)\b/i, 5, 2],
];

async function playStories(stories, catalogue, pack) {
  const start = (Math.floor(stories.at(-1).published / DAY) - 56) * DAY;
  const findInterest = ({ title }) => INTERESTS.findLastIndex(([words]) => words.test(title));
  const profile = await open({ storage: "memory", meaning: pack });
  for (const [interest, [, count]] of INTERESTS.entries()) {
    const read = stories.filter((story) => story.published < start && findInterest(story) === interest).slice(-count);
    await profile.learn(read.map((item) => ({ type: "visit", item, time: item.published })));
  }
  const weeks = Array.from({ length: 8 }, () => INTERESTS.map(() => 0));
  let [before, repeats] = [[], 0];
  for (let day = 0; day < 56; day++) {
    const time = start + (day + 0.9) * DAY;
    const items = profile.recommend(catalogue, { limit: 20, time }).map((row) => row.item);
    const week = weeks[Math.floor(day / 7)];
    const clicked = [...items.keys()].filter((index) => {
      const interest = findInterest(items[index]);
      return interest >= 0 && ++week[interest] <= INTERESTS[interest][2];
    });
    repeats = Math.max(repeats, items.filter((item) => before.includes(item)).length);
    before = items;
    await profile.learn({ type: "list", items, clicked, time });
  }
  const fewest = INTERESTS.map((_, interest) => Math.min(...weeks.map((week) => week[interest])));
  return { "fewest rows of each interest in a week": fewest.join(", "), "most repeats in a day's 20": repeats };
}

const names =
  process.argv.length > 2 ? process.argv.slice(2) : ["news", "articles", "links", "films", "papers", "stories"];
const table = {};
for (const name of names.filter((name) => name !== "stories")) table[name] = await replayTask(name);
if (names.some((name) => name in table)) console.table(table);
if (names.includes("stories")) {
  const stories = JSON.parse(gunzipSync(readFileSync(join(replayDirectory, "..", "pages", "stories.json.gz"))));
  const played = {};
  for (const [mode, [catalogue, pack]] of await loadVariants(stories))
    played[mode] = await playStories(stories, catalogue, pack);
  console.table(played);
}

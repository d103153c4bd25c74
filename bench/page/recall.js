// `profile.recall` beside MiniSearch, on the same titles and addresses.
import MiniSearch from "minisearch";
import { loadMeaning, open } from "penchant";
import { createItems, random } from "./items.js";
import { measureMs, median } from "./timing.js";

const OPTIONS = { fields: ["title", "url"], searchOptions: { prefix: true, fuzzy: 0.2 } };
const pick = (values) => values[Math.floor(random() * values.length)];

/** One letter is wrong, added or missing, or two are swapped. */
function addTypo(word) {
  const index = Math.floor(random() * (word.length - 1));
  const [before, one, next, after] = [word.slice(0, index), word[index], word[index + 1], word.slice(index + 2)];
  const other = pick([..."abcdefghijklmnopqrstuvwxyz"].filter((letter) => letter !== one));
  return before + pick([other + next, other + one + next, next, next + one]) + after;
}

/** Two of a title's words, of four letters or more, in any order. */
function sampleQuery(pages) {
  const page = pick(pages);
  const words = [...new Set(page.title.toLowerCase().match(/\p{L}{4,}/gu))];
  if (words.length < 2) return sampleQuery(pages);
  const first = pick(words);
  return { title: page.title, words: [first, pick(words.filter((word) => word !== first))] };
}

const QUERIES = {
  "two words": (words) => words,
  "two words, cut to five letters": (words) => words.map((word) => word.slice(0, 5)),
  "two words, one with a typo": ([one, other]) =>
    pick([
      [addTypo(one), other],
      [one, addTypo(other)],
    ]),
};

/** Each of `pages` is visited in turn, until there are `count` visits. Without them, every page is made up and new. */
export async function recall({ count, pages: realPages, pack, tries }) {
  const pages = (realPages ?? createItems(count)).slice(0, count).map(({ title, url }, id) => ({ id, title, url }));
  const options = { name: `recall-${pack}`, meaning: pack ? await loadMeaning("/meaning/en.bin") : undefined };
  const start = Date.now() - count * 120_000;
  const visit = (_, n) => {
    const { title, url } = pages[n % pages.length];
    return { type: "visit", item: { title, url }, time: start + n * 120_000 };
  };
  let profile = await open(options);
  await profile.learn(Array.from({ length: count }, visit));
  let mini = new MiniSearch(OPTIONS);
  mini.addAll(pages);
  const saved = JSON.stringify(mini);

  const [first, load] = [[], []];
  for (let round = 0; round < 5; round++) {
    await profile.close();
    profile = await open(options);
    first.push(await measureMs(() => profile.recall(sampleQuery(pages).words.join(" "))));
    load.push(await measureMs(() => (mini = MiniSearch.loadJSON(saved, OPTIONS))));
  }

  const [ours, theirs] = [[], []];
  for (let round = 0; round < 40; round++) {
    const text = pick(Object.values(QUERIES))(sampleQuery(pages).words).join(" ");
    for (let typed = 1; typed <= text.length; typed++) {
      ours.push(await measureMs(() => profile.recall(text.slice(0, typed))));
      theirs.push(await measureMs(() => mini.search(text.slice(0, typed)).slice(0, 10)));
    }
  }

  const rows = [
    { work: "first answer, or loading the index, ms", penchant: median(first), minisearch: median(load) },
    { work: "a keystroke, median ms", penchant: median(ours), minisearch: median(theirs) },
  ];
  for (const [kind, spell] of Object.entries(QUERIES)) {
    const row = { work: `in the top five: ${kind}`, penchant: 0, minisearch: 0 };
    for (let round = 0; round < tries; round++) {
      const { title, words } = sampleQuery(pages);
      const query = spell(words).join(" ");
      row.penchant += (await profile.recall(query, { limit: 5 })).some(({ item }) => item.title === title) / tries;
      row.minisearch +=
        mini
          .search(query)
          .slice(0, 5)
          .some(({ id }) => pages[id].title === title) / tries;
    }
    rows.push(row);
  }
  await profile.close();
  return rows;
}

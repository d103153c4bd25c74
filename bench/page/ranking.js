// Times the synchronous calls.
import { loadMeaning, open } from "penchant";
import { TfIdfRanker } from "yardstick";
import { createItems, createVisits, random } from "./items.js";
import { TfIdfRanker as OwnRanker, wordsAndPairs } from "./tfidf.js";
import { compareTimes } from "./timing.js";

const meaning = await loadMeaning("/meaning/en.bin");

const RANKER_NAMES = ["tfidf", "words", "query", "pack", "pack, query"];

/** The first two words of the first result's title. */
const getQuery = (list) => (list[0].title ?? "").split(" ", 2).join(" ");

export async function createTrainedProfile(events, pack) {
  const profile = await open({ storage: "memory", meaning: pack ? meaning : undefined });
  await profile.learn(events);
  return profile;
}

/**
 * One row for each size of history and of list, in milliseconds. All of one script run in the same rounds. Given `real`
 * results, the first half of them ends each history, and the lists are runs of the second half.
 */
export async function rank({ script, real = [], histories, lengths, rounds }) {
  const [read, unread] = [real.slice(0, real.length / 2), real.slice(real.length / 2)];
  function sampleRealItems(length) {
    const start = Math.floor(random() * (unread.length - length));
    return JSON.parse(JSON.stringify(unread.slice(start, start + length)));
  }
  const contenders = {};
  const profiles = [];
  for (const history of histories) {
    const events = createVisits(history, script);
    for (const [index, event] of events.slice(Math.max(history - read.length, 0)).entries()) event.item = read[index];
    const yardstick = script === "chinese" ? new OwnRanker(wordsAndPairs) : new TfIdfRanker();
    for (const { item } of events) yardstick.learn(item);
    const [words, pack] = [await createTrainedProfile(events), await createTrainedProfile(events, true)];
    profiles.push(words, pack);
    const rankers = {
      tfidf: (list) => yardstick.rank(list),
      words: (list) => words.rank(list),
      query: (list) => words.rank(list, { query: getQuery(list) }),
      pack: (list) => pack.rank(list),
      "pack, query": (list) => pack.rank(list, { query: getQuery(list) }),
    };
    for (const length of lengths) {
      for (const name of RANKER_NAMES) contenders[`${length} ${history} ${name}`] = rankers[name];
    }
  }
  const rows = [];
  for (const length of lengths) {
    const own = Object.entries(contenders).filter(([name]) => name.startsWith(`${length} `));
    const times = await compareTimes(
      Object.fromEntries(own),
      () => (real.length > 0 ? sampleRealItems(length) : createItems(length, script)),
      Math.ceil(rounds * Math.min(1, 100 / length)),
    );
    for (const events of histories) {
      const columns = RANKER_NAMES.map((name) => [name, times[`${length} ${events} ${name}`]]);
      rows.push({ script, items: length, events, ...Object.fromEntries(columns) });
    }
  }
  await Promise.all(profiles.map((profile) => profile.close()));
  return rows;
}

/** The other calls, on 100 items after `count` visits. */
export async function features({ count, pack }) {
  const events = createVisits(count);
  const [profile, profileWithRules] = [
    await createTrainedProfile(events, pack),
    await createTrainedProfile(events, pack),
  ];
  const sites = Array.from({ length: 5000 }, (_, n) => ({ kind: "site", value: `s${n}.example`, action: "block" }));
  await profileWithRules.setRules([...sites, { kind: "word", value: "small tree", action: "lower" }]);
  const syncTimes = await compareTimes(
    {
      rank: (list) => profile.rank(list),
      "rank with a query": (list) => profile.rank(list, { query: "small tree" }),
      "rank with variety, maxMove and interleave": (list) =>
        profile.rank(list, { variety: 0.5, maxMove: 9, interleave: true }),
      "rank with 5,000 site rules and a word rule": (list) => profileWithRules.rank(list),
      explain: (list) => profile.explain(list),
      "rank of a feed": (list) => profile.rank(list, { ordered: false }),
      "explain of a feed": (list) => profile.explain(list, { ordered: false }),
      "interest, one item": (list) => profile.interest(list[0]),
    },
    () => createItems(100),
    60,
  );
  const asyncTimes = await compareTimes(
    {
      "learn a list of 10, in memory": (list) => profile.learn({ type: "list", items: list, clicked: [2] }),
      summary: () => profile.summary(),
      "history, searched": () => profile.history({ search: "telesc" }),
    },
    () => createItems(10),
    6,
  );
  await Promise.all([profile.close(), profileWithRules.close()]);
  return { ...syncTimes, ...asyncTimes };
}

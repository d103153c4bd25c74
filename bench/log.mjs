// Times the log's work in memory, in Node. Usage: node bench/log.mjs [OTHER/dist/index.js ...], to compare builds.
// EVENTS sets the size of the log.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const EVENTS = Number(process.env.EVENTS ?? 20_000);
const ROUNDS = 3;
const YEAR = 365 * 86_400_000;
const WORDS = "telescope mirror sourdough starter canoe paddle snare drum nebula portage rye cymbal orbit".split(" ");

const pickWords = (n, count) => Array.from({ length: count }, (_, k) => WORDS[(n * (k + 3) + k) % WORDS.length]);
const item = (n) => ({
  url: `https://www.site${n % 200}.example/news/${n}/${pickWords(n, 4).join("-")}`,
  title: `${pickWords(n, 7).join(" ")} ${n}`,
});
const createVisits = (count, getFields) =>
  Array.from({ length: count }, (_, n) => ({ type: "visit", item: item(n), ...getFields(n) }));

async function runRound({ open }, record) {
  const time = async (name, work) => {
    const start = performance.now();
    await work();
    record(name, performance.now() - start);
  };
  const [{ now }, profile] = [Date, await open({ storage: "memory" })];
  const events = createVisits(EVENTS, (n) => ({ time: now() - 60_000 * (EVENTS - n) }));
  const list = createVisits(100, () => ({})).map((event) => event.item);
  const learnOne = () => profile.learn({ type: "visit", item: item(1) });

  await time("learn all", () => profile.learn(events));
  for (let n = 0; n < 200; n++) await time("rank 100", () => profile.rank(list));
  for (let n = 0; n < 20; n++) await time("learn one", learnOne);
  await time("search the history with no match", () => profile.history({ search: "zebra" }));
  await time("page through the history", async () => {
    let page = await profile.history();
    while (page.length > 0) page = await profile.history({ after: page.at(-1).cursor });
  });
  await time("forget a site", () => profile.forget({ site: "site7.example" }));
  await time("forget a term", () => profile.forget({ term: "1234" }));

  Date.now = () => now() + YEAR;
  for (let n = 0; n < 200; n++) await learnOne();
  Date.now = now;
  for (let n = 0; n < 5; n++) await time("learn one, after the clock was a year ahead", learnOne);

  await profile.setRules(WORDS.map((word) => ({ kind: "word", value: `old ${word}`, action: "lower" })));
  for (let n = 0; n < 200; n++) await time("rank 100 with word rules", () => profile.rank(list));
  for (const count of [1000, 10_000]) {
    const reports = createVisits(count, () => ({ key: `${count}` }));
    await time(`learn ${count} reports under one key`, () => profile.learn(reports));
  }
  await profile.close();
}

const builds = [
  new URL("../dist/index.js", import.meta.url),
  ...process.argv.slice(2).map((path) => pathToFileURL(resolve(path))),
];
const minTimes = {};
for (let n = 0; n < ROUNDS; n++)
  for (const [index, build] of builds.entries())
    await runRound(await import(build), (name, ms) => {
      const column = index ? `other ${index}, ms` : "ms";
      minTimes[name] = {
        ...minTimes[name],
        [column]: Math.min(minTimes[name]?.[column] ?? Number.POSITIVE_INFINITY, Number(ms.toPrecision(3))),
      };
    });
console.log(`The least of ${ROUNDS} rounds, with ${EVENTS} events`);
console.table(minTimes);

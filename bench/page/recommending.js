// Loading a catalogue and recommending from it, beside two ways of finding the nearest vectors.
import { create, insertMultiple, search } from "@orama/orama";
import { loadCatalogue, loadMeaning, open } from "penchant";
import { createItems, random } from "./items.js";
import { compareTimes, measureMs } from "./timing.js";

const DIMENSIONS = 128;
const randomVector = () => Array.from({ length: DIMENSIONS }, () => random() - 0.5);

/** Dated items as JSON Lines, for `penchant index`. */
export function createLines(count) {
  return createItems(count)
    .map((item, id) =>
      JSON.stringify({ ...item, id, stock: id % 5000, published: Date.now() - Math.floor(random() * 3e10) }),
    )
    .join("\n");
}

/** Returns the time to load the catalogue at `url`, and the longest task during the load. */
export async function timeLoading(url) {
  await loadCatalogue([]);
  const { port1, port2 } = new MessageChannel();
  let [last, longest] = [performance.now(), 0];
  port1.onmessage = () => {
    [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
    port2.postMessage(0);
  };
  port2.postMessage(0);
  const load = await measureMs(async () => {
    window.kept = await loadCatalogue(url);
  });
  port1.close();
  return { load, "longest task": Math.max(longest, performance.now() - last) };
}

function findNearestTen(vectors, query) {
  const best = [];
  for (let offset = 0; offset < vectors.length; offset += DIMENSIONS) {
    let dot = 0;
    for (let n = 0; n < DIMENSIONS; n++) dot += vectors[offset + n] * query[n];
    if (best.length === 10 && dot <= best[9].dot) continue;
    best.push({ offset, dot });
    best.sort((a, b) => b.dot - a.dot).length = Math.min(best.length, 10);
  }
  return best;
}

function createVariants(name, meaning) {
  if (name !== "log") return { [name]: {}, [`${name}, pack`]: { meaning } };
  return {
    log: {},
    "log, filter": { filter: (item) => item.stock % 2 },
    "log, selective filter": { filter: (item) => item.stock === 0 },
  };
}

/** `files` maps a name to the URL of a catalogue. The peers search `count` vectors. */
export async function timeRecommending({ files, count, rounds }) {
  const vectors = Float32Array.from({ length: count * DIMENSIONS }, () => random() - 0.5);
  const orama = create({ schema: { embedding: `vector[${DIMENSIONS}]` } });
  await insertMultiple(
    orama,
    Array.from({ length: count }, () => ({ embedding: randomVector() })),
    count,
  );
  const contenders = {
    scan: () => findNearestTen(vectors, Float32Array.from(randomVector())),
    orama: () =>
      search(orama, { mode: "vector", vector: { value: randomVector(), property: "embedding" }, similarity: 0.2 }),
  };

  const learners = {};
  const pack = await loadMeaning("/meaning/en.bin");
  for (const [name, url] of Object.entries(files)) {
    const catalogue = await loadCatalogue(url);
    for (const [label, { meaning, filter }] of Object.entries(createVariants(name, pack))) {
      const profile = await open({ storage: "memory", meaning });
      const visit = ({ item }) => ({ type: "visit", item });
      await profile.learn(profile.recommend(catalogue, { limit: 500 }).map(visit));
      let rows = profile.recommend(catalogue, { filter });
      // The few items that pass a selective filter must stay unopened.
      learners[label] = () => profile.learn(visit(filter ? profile.recommend(catalogue)[0] : rows[0]));
      contenders[label] = () => {
        rows = profile.recommend(catalogue, { filter });
      };
    }
  }
  // Each recommendation comes straight after a `learn`, which is the previous step.
  const steps = Object.entries(contenders).flatMap(([name, work]) => [
    [`learn ${name}`, learners[name] ?? (() => {})],
    [name, work],
  ]);
  const ms = await compareTimes(Object.fromEntries(steps), () => {}, rounds);
  return Object.fromEntries(Object.keys(contenders).map((name) => [name, ms[name]]));
}

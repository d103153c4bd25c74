import { readFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "../../dist/index.js";
import { createTemporaryDirectory } from "./index.js";
import { convertTaskToRows, readTask, result } from "./logs.js";

/** Popularity is given the best of these weights, which flatters it. */
const POPULARITY = [0.1, 0.25, 0.5, 0.75, 1];

/** The file that `penchant groups` writes for `rows`, as text. */
export async function buildGroupsFile(rows) {
  const directory = createTemporaryDirectory();
  const path = join(directory.path, "groups.json");
  try {
    await result("groups", rows, "-o", path);
    return readFileSync(path, "utf8");
  } finally {
    directory.remove();
  }
}

/** For a list with one click. */
const auc = (scores, click) =>
  (scores.reduce((sum, score) => sum + Math.sign(scores[click] - score), 0) / (scores.length - 1) + 1) / 2;

/** Builds groups from one half of a task's people, and gives the other half's mean AUC. */
export async function measureGroupsGain(name, half) {
  const { items, people } = readTask(name);
  const rows = convertTaskToRows({ items, people: people.filter((_, n) => n % 2 === half) });
  const groups = await buildGroupsFile(rows);
  const readers = new Map(items.map(({ id }) => [id, new Set()]));
  for (const { id, user, clicked } of rows) if (clicked !== 0) readers.get(id).add(user);

  const lists = [];
  for (const events of people.filter((_, n) => n % 2 !== half)) {
    const profiles = [await open({ storage: "memory" }), await open({ storage: "memory", groups })];
    for (const { shown, ...event } of events) {
      const listed = event.items?.map((n) => items[n]);
      if (listed) {
        const [alone, grouped] = profiles.map((profile) => {
          const ranked = profile.rank(listed, { ordered: false, time: event.time });
          return ranked.sort((a, b) => a.from - b.from).map((row) => Math.log(row.probability));
        });
        const popular = (weight) =>
          alone.map((odds, index) => odds + weight * Math.log1p(readers.get(listed[index].id).size));
        lists.push([alone, grouped, ...POPULARITY.map(popular)].map((scores) => auc(scores, event.clicked[0])));
      }
      const visit = { type: "visit", time: event.time, item: listed?.[event.clicked[0]] ?? items[event.item] };
      for (const profile of profiles) await profile.learn(shown ? { ...event, items: listed } : visit);
    }
    for (const profile of profiles) await profile.close();
  }
  const mean = (_, index) => +(lists.reduce((sum, list) => sum + list[index], 0) / lists.length).toFixed(3);
  const [without, withGroups, ...popular] = lists[0].map(mean);
  const size = { groups: JSON.parse(groups).groups.length, kB: Math.round(Buffer.byteLength(groups) / 1000) };
  return { without, withPopularity: Math.max(...popular), withGroups, ...size };
}

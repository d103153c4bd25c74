import { expect, test } from "vitest";
import { open } from "../../dist/index.js";
import { buildGroupsFile, measureGroupsGain } from "../support/groups.js";
import { createSeededRng, hasTasks, shuffled } from "../support/logs.js";

const page = (subject, n) => ({ url: `https://${subject}.example/${n}`, title: `${subject} ${n}`, tags: [subject] });

/** Crowds of these sizes, each reading its own subject. */
function crowds(sizes) {
  const random = createSeededRng(0);
  return Object.entries(sizes).flatMap(([subject, size]) =>
    Array.from({ length: 8 * size }, (_, n) => {
      return { user: `${subject}-reader-${n % size}`, time: n, ...page(subject, Math.floor(20 * random())) };
    }),
  );
}

const sizes = (text) => JSON.parse(text).groups.map(({ people }) => people);

test("crowds become groups whatever the order of the rows, and a newcomer gets their crowd's favourites", async () => {
  const rows = crowds({ sourdough: 45, kayak: 30, telescope: 22 });
  const groups = await buildGroupsFile(rows);
  const getGroupSize = (site) =>
    JSON.parse(groups).groups.reduce(
      (sum, { sites, people }) => sum + (`${Object.keys(sites)}` === site ? people : 0),
      0,
    );
  expect(["sourdough", "kayak", "telescope"].map((subject) => getGroupSize(`${subject}.example`))).toEqual([
    45, 30, 22,
  ]);
  expect(await buildGroupsFile(shuffled(rows))).toBe(groups);

  const profile = await open({ storage: "memory", groups });
  await profile.learn({ type: "visit", item: page("kayak", 3) });
  expect(profile.resembles()[0].name).toContain("kayak");
  const unread = profile.unread().map(({ title }) => title);
  expect(unread.filter((title) => title.startsWith("kayak") && title !== "kayak 3")).toHaveLength(10);
});

test("no group has fewer than 20 people, however small a crowd is", async () => {
  expect(sizes(await buildGroupsFile(crowds({ sourdough: 34, kayak: 7 })))).toEqual([21, 20]);
  expect(sizes(await buildGroupsFile(crowds({ sourdough: 20, kayak: 19 })))).toEqual([39]);
});

test("the file holds nothing that fewer than five people did", async () => {
  const by = (people, item) =>
    Array.from({ length: 10 * people }, (_, n) => ({
      user: `kayak-reader-${n % people}`,
      time: n,
      ...item(n % people),
    }));
  const text = await buildGroupsFile([
    ...crowds({ sourdough: 25, kayak: 25 }),
    ...by(4, () => ({ ...page("secret", 1), query: "secret" })),
    ...by(5, () => ({ ...page("quokka", 1), query: "secret" })),
    ...by(9, (n) => ({
      id: "greeting",
      url: `https://a.example/?secret=${n}`,
      title: `Hello secret${"abcdefghi"[n]}`,
    })),
    ...by(9, () => ({ ...page("bounced", 1), dwell_ms: 500 })),
    ...by(9, () => ({ ...page("passed", 1), list: "x", clicked: 0 })),
  ]);
  expect(text).not.toMatch(/secret|reader|bounced|passed/);
  expect(JSON.parse(text).items).toContainEqual({ id: "greeting", people: 9 });
  expect(JSON.parse(text).items).toContainEqual({ ...page("quokka", 1), people: 5 });
});

test.skipIf(!hasTasks).each(["films", "articles"])("groups help strangers on %s (needs ../shared)", async (name) => {
  const { without, withPopularity, withGroups } = await measureGroupsGain(name, 0);
  expect(withGroups - without).toBeGreaterThanOrEqual(0.02);
  if (name === "films") expect(withGroups).toBeGreaterThan(withPopularity);
});

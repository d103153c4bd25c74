import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadMeaning, open } from "../../dist/index.js";

const item = (id, people) => ({ id, title: `Untitled ${id}`, people });
const file = {
  penchant: "groups",
  version: 1,
  openings: 400,
  items: ["a1", "a2", "a3", "b1", "b2", "b3"].map((id) => item(id, 20)),
  groups: [
    { name: "bakers", people: 20, words: { sourdough: 1 }, favourites: [0, 1, 2].map((index) => [index, 1]) },
    { name: "paddlers", people: 25, words: { kayak: 1 }, favourites: [3, 4, 5].map((index) => [index, 1]) },
  ],
};
const fresh = (options) => open({ storage: "memory", ...options });
const visits = (items) => items.map((item) => ({ type: "visit", item }));
const pages = (word, count) => Array.from({ length: count }, (_, n) => ({ id: `${word}${n}`, title: `${word} ${n}` }));
const top = (profile, items) => profile.rank(items, { ordered: false })[0].item;

async function summaryOf(name, items) {
  const profile = await fresh();
  await profile.learn(visits(items));
  return profile.share({ name });
}

test("an item that only similar people connect to the person's own rises, and says why", async () => {
  const [profile, alone] = [await fresh({ groups: file }), await fresh()];
  const list = [{ id: "a2" }, { id: "b2" }];
  expect(top(profile, list).id).toBe("a2");
  expect(profile.interest(list[1])).toBe(0.5);
  for (const one of [profile, alone]) await one.learn(visits([{ id: "b1" }]));

  expect(top(alone, list).id).toBe("a2");
  expect(profile.explain(list, { ordered: false })[0]).toMatchObject({ from: 1, reasons: [{ kind: "group" }] });
  expect(profile.resembles().map(({ name }) => name)).toEqual(["paddlers", "bakers"]);
  await profile.forget({ everything: true });
  expect(top(profile, list).id).toBe("a2");
});

test("unread favourites leave out what was opened, disliked or blocked", async () => {
  const profile = await fresh({ groups: JSON.stringify(file) });
  await profile.learn(visits([{ title: "A kayak for rough water" }, { id: "b1" }]));
  const unread = (options) => profile.unread(options).map(({ id }) => id);
  expect(unread().slice(0, 2).sort()).toEqual(["b2", "b3"]);
  expect(unread({ limit: 1 })).toHaveLength(1);
  await profile.learn({ type: "dislike", item: { id: "b2" } });
  await profile.setRules({ kind: "word", value: "b3", action: "block" });
  expect(unread().filter((id) => id.startsWith("b"))).toEqual([]);
});

test("a summary holds recurring words and tags, and nothing that points to a page or a search", async () => {
  const profile = await fresh();
  const page = (n) => ({
    url: `https://secretsite.example/secretpath/${n}`,
    title: `Sourdough ${["zanzibar", "zanzibarian", "quokka"][n]} secretname@mail.example https://secretlink.example/x`,
    tags: ["Baking"],
  });
  await profile.learn([0, 1, 2, 2, 2].map((n) => ({ type: "visit", item: page(n), query: "secretquery" })));
  const summary = await profile.share();
  expect(JSON.parse(summary).groups).toEqual([
    { name: "Sourdough", people: 1, words: { Sourdough: 0.5 }, tags: { Baking: 0.5 } },
  ]);
});

test("a starting point leads at first, and the person's own history outweighs it", async () => {
  const list = [{ title: "Tides" }, { title: "Sourdough at home" }, { title: "Telescopes at home" }];
  for (const start of [[await summaryOf("bakers", pages("sourdough", 9))], [file, "bakers"]]) {
    const profile = await fresh();
    profile.startFrom(...start);
    const [first] = profile.explain(list, { ordered: false });
    expect(first).toMatchObject({ from: 1, reasons: [{ kind: "interest", label: "bakers" }] });
    await profile.learn(visits(pages("telescopes", 12)));
    expect(top(profile, list)).toBe(list[2]);
    await profile.forget({ everything: true });
    profile.startFrom(undefined);
    expect(top(profile, list)).toBe(list[0]);
  }
});

test("whoKnows puts the deepest interest first, by words or by meaning", async () => {
  const summaries = [
    await summaryOf("Paddler", pages("kayak", 30)),
    await summaryOf("Dabbler", pages("sourdough", 3)),
    await summaryOf("Baker", pages("sourdough", 30)),
  ];
  const found = (await fresh()).whoKnows("sourdough starters", summaries);
  expect(found.map(({ name }) => name)).toEqual(["Baker", "Dabbler", "Paddler"]);
  expect(found[2]).toEqual({ name: "Paddler", from: 0, score: 0 });
  const meaning = await loadMeaning(readFileSync(new URL("../../meaning/en.bin", import.meta.url)));
  expect((await fresh({ meaning })).whoKnows("bread", summaries)[0].name).toBe("Baker");
});

test("a file that is not a sound groups file is refused with its cause", async () => {
  const withGroup = (change) => ({ ...file, groups: [{ ...file.groups[0], ...change }] });
  for (const [groups, cause] of [
    [JSON.stringify(file).slice(0, 90), /complete JSON/],
    [new TextEncoder().encode("<!doctype html>"), /complete JSON/],
    [{ groups: [] }, /penchant groups/],
    [{ ...file, version: 2 }, /newer Penchant/],
    [{ ...file, groups: [null] }, /name/],
    [{ ...file, items: [null] }, /people/],
    [withGroup({ words: { a: "1" } }), /weight/],
    [withGroup({ words: ["a"] }), /words/],
    [withGroup({ favourites: [[99, 1]] }), /position in items/],
  ]) {
    await expect(fresh({ groups })).rejects.toMatchObject({ code: "invalid-groups" });
    await expect(fresh({ groups })).rejects.toThrow(cause);
  }
  const profile = await fresh();
  expect(() => profile.startFrom(file)).toThrow(/name must be/);
});

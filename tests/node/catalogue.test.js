import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadCatalogue, loadMeaning, open } from "../../dist/index.js";

const file = readFileSync(new URL("../fixtures/catalogue-1.bin", import.meta.url));
const openInMemory = (options) => open({ storage: "memory", ...options });
const TITLES = ["Choosing a telescope", "Mortgage rates fall", "Astronomers spot a comet", "Cheap flights to Lisbon"];

test("rows hold the caller's own objects, and profiles share a catalogue", async () => {
  const meaning = await loadMeaning(readFileSync(new URL("../../meaning/en.bin", import.meta.url)));
  const sources = TITLES.map((name, sku) => ({ name, sku }));
  const toItem = ({ name, sku }) => ({ id: sku, title: name });
  const catalogue = await loadCatalogue(sources, { meaning, toItem });
  const [reader, other] = [await openInMemory({ toItem }), await openInMemory()];
  await reader.learn({ type: "visit", item: sources[0] });

  const [first, ...rest] = reader.recommend(catalogue);
  expect(first.item).toBe(sources[2]);
  expect(Object.keys(first)).toEqual(["item", "probability", "reasons"]);
  expect(first.reasons[0]).toMatchObject({ kind: "similar", title: TITLES[0] });
  expect([rest.length, other.recommend(catalogue).length, catalogue.size]).toEqual([2, 4, 4]);
  expect(other.recommend(catalogue, { like: sources[2], limit: 1 })[0].item).toBe(sources[0]);
});

test("a file loads from its bytes, a response or a File, gzipped or not, and gives plain items", async () => {
  for (const source of [
    file,
    new Uint8Array(file).buffer,
    new Response(file),
    new File([file], "a.bin"),
    gzipSync(file),
  ]) {
    const catalogue = await loadCatalogue(source);
    const comet = { url: "/comet.html", title: TITLES[2], tags: ["news"], published: Date.UTC(2024, 4, 17) };
    expect([catalogue.find("https://a.example/comet"), catalogue.find("/nothing")]).toEqual([comet, undefined]);
    expect((await openInMemory()).recommend(catalogue, { current: "/telescope", limit: 1 })[0].item).toEqual(comet);
  }
});

test("bad input is refused with its cause", async () => {
  const createItems = (last) => [...Array.from({ length: 700 }, (_, id) => ({ id, vector: [1, id] })), last];
  for (const [source, code, message] of [
    [file.subarray(0, -1), "invalid-catalogue", /truncated/],
    [new Response("", { status: 404 }), "invalid-catalogue", /answered 404/],
    [{ items: [] }, "invalid-catalogue", /pass its items/],
    [undefined, "invalid-catalogue", /could not be read/],
    [gzipSync(file).subarray(0, -20), "invalid-catalogue", /gzipped file is truncated/],
    [createItems({ id: 3 }), "invalid-item", /3 and 700 have the same id/],
    [createItems({ title: 5 }), "invalid-item", /items\[700\].title/],
    [createItems({ vector: [1, 2, 3] }), "invalid-item", /one length/],
    [new Array(1_000_001).fill({}), "too-large", /1,000,000/],
  ]) {
    await expect(loadCatalogue(source)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  }
  await expect(loadCatalogue([], { pack: 1 })).rejects.toThrow("pack is unknown");

  const [profile, catalogue] = [await openInMemory(), await loadCatalogue(file)];
  expect(() => profile.recommend([])).toThrow("what loadCatalogue resolved to");
  for (const options of [
    { limit: -1 },
    { limit: 501 },
    { top: 3 },
    { like: "text" },
    { time: "now" },
    { offset: 1001 },
    { filter: 1 },
  ]) {
    expect(() => profile.recommend(catalogue, options)).toThrow(/limit|top|item|time|offset|filter/);
  }
});

test("a newcomer is offered what their group reads, though it shares no word with their history", async () => {
  const items = Array.from({ length: 3000 }, (_, id) => ({ id: `item-${id}`, people: 30 }));
  const group = (name, first) => ({ name, people: 30, words: {}, favourites: [0, 1, 2, 3].map((n) => [first + n, 2]) });
  const groups = { penchant: "groups", version: 1, items: items.slice(0, 8), groups: [group("a", 0), group("b", 4)] };
  const profile = await openInMemory({ groups });
  await profile.learn([4, 5].map((index) => ({ type: "visit", item: items[index] })));
  const rows = profile.recommend(await loadCatalogue(items), { limit: 2 });
  expect(rows.map(({ item, reasons }) => `${item.id} ${reasons[0].kind}`).sort()).toEqual([
    "item-6 group",
    "item-7 group",
  ]);
});

test("a new visitor gets the best-sellers of a groups file", async () => {
  const items = Array.from({ length: 3000 }, (_, id) => ({ id: `item-${id}`, people: 5 + id }));
  const groups = {
    penchant: "groups",
    version: 1,
    items: items.slice(0, 50),
    groups: [{ name: "a", people: 30, words: {} }],
  };
  const rows = (await openInMemory({ groups })).recommend(await loadCatalogue(items), { limit: 2 });
  expect(rows.map(({ item }) => item.id)).toEqual(["item-49", "item-48"]);
});

test("an array's items may have a Date, a popularity and a group", async () => {
  const profile = await openInMemory();
  const recommendIds = async (items) => profile.recommend(await loadCatalogue(items)).map(({ item }) => item.id);
  expect(await recommendIds([2001, 2021, 2011].map((id) => ({ id, published: new Date(id, 0) })))).toEqual([
    2021, 2011, 2001,
  ]);
  expect(await recommendIds([1, 2, 3, 4].map((id) => ({ id, popularity: id, group: id % 2 })))).toEqual([4, 3]);
});

test("a filter's exception reaches the caller, and a closed catalogue is refused", async () => {
  const [profile, catalogue] = [await openInMemory(), await loadCatalogue(file)];
  expect(() => profile.recommend(catalogue, { filter: (item) => item.stock.count })).toThrow(TypeError);
  expect(profile.recommend(catalogue, { filter: (item) => profile.interest(item) > 0 })).toHaveLength(catalogue.size);
  expect(() => profile.recommend(catalogue, { filter: () => catalogue.close() })).toThrow("closed");
  catalogue.close();
  expect(() => catalogue.find("/comet")).toThrow("closed");
  expect(() => profile.rank([], { catalogue })).toThrow("closed");
  expect(profile.status.problem?.code).not.toBe("crashed");
});

test("opened items stay excluded after 80,000 other rows have been shown", async () => {
  const items = Array.from({ length: 105 }, (_, id) => ({ id: `item-${id}` }));
  const profile = await openInMemory();
  await profile.learn(items.slice(5).map((item) => ({ type: "visit", item, time: Date.now() - 90 * 86_400_000 })));
  const createList = (_, list) => ({
    type: "list",
    items: Array.from({ length: 100 }, (_, row) => ({ id: `${list}-${row}` })),
    clicked: [],
  });
  await profile.learn(Array.from({ length: 800 }, createList));
  expect(profile.recommend(await loadCatalogue(items), { limit: 50 })).toHaveLength(5);
});

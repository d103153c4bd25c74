import { afterEach, expect, test, vi } from "vitest";
import { open } from "../../dist/index.js";

const DAY = 86_400_000;
const inMemory = (options) => open({ storage: "memory", ...options });
const sky = { url: "https://sky.example/watch?v=abc&session=hunter2", title: "Telescope eyepieces" };
const rye = { url: "https://oven.example/rye", title: "A dense rye loaf" };

afterEach(() => vi.restoreAllMocks());

test("a search is counted, then forgotten by its engine, along with its words in the visit that followed", async () => {
  const profile = await inMemory();
  await profile.learn([
    { type: "list", site: "www.engine.example", query: "secret", items: [sky, rye], clicked: [0], time: 1 },
    { type: "visit", item: sky, query: "secret", time: 2 },
  ]);
  expect(await profile.history({ site: "engine.example" })).toMatchObject([{ site: "www.engine.example" }]);
  expect(await profile.countForget({ everything: true })).toBe(2);
  expect(await profile.countForget({ site: "engine.example" })).toBe(2);
  expect(await profile.forget({ site: "engine.example" })).toEqual({ forgotten: 2 });
  expect(await profile.history()).toMatchObject([{ rows: [{ link: "https://sky.example/watch?v=abc" }] }]);
  expect(await profile.export()).not.toMatch(/secret|engine|hunter2/);
});

test("history pages through events of one moment", async () => {
  const profile = await inMemory();
  await profile.learn(Array.from({ length: 150 }, (_, id) => ({ type: "visit", item: { id }, time: 7 })));
  const first = await profile.history();
  const second = await profile.history({ after: first.at(-1).cursor });
  expect(new Set([...first, ...second].map(({ rows }) => rows[0].id)).size).toBe(150);
  await expect(profile.history({ after: first[0].id })).rejects.toMatchObject({ code: "invalid-option" });
});

test("a caller can match sites and pages as the profile does", async () => {
  const profile = await inMemory();
  const urls = ["https://www.gov.uk/tax", "https://tfl.gov.uk/", "https://a.sky.example/"];
  expect(profile.onSites(["www.gov.uk", "sky.example"], urls)).toEqual([true, false, true]);
  await profile.learn({ type: "visit", item: sky });
  const [given, stored, other] = profile.pageKeys([sky.url, (await profile.history())[0].rows[0].url, rye.url]);
  expect([given === stored, given === other]).toEqual([true, false]);
});

test("an export carries a note that spans several lines", async () => {
  const [profile, note] = [await inMemory(), JSON.stringify({ sites: "é\t%\n ".repeat(300_000) })];
  expect((await profile.import(await profile.export({ note }))).note === note).toBe(true);
});

test("history and forget select an item through toItem", async () => {
  const profile = await inMemory({ toItem: (source) => ({ id: source.sku, title: "A product" }) });
  const [item, other] = [{ sku: "https://shop.example/?token=hunter2" }, { sku: 2 }];
  await profile.learn([
    { type: "list", items: [other, item], clicked: [0] },
    { type: "like", item: other },
  ]);
  expect(await profile.history({ item })).toMatchObject([{ rows: [{ position: 1 }] }]);
  expect(await profile.forget({ item: other })).toEqual({ forgotten: 2 });
});

test("a quarantined page is unused until it is released or erased", async () => {
  const profile = await inMemory();
  await profile.learn([sky, rye].map((item) => ({ type: "visit", item })));
  const countHits = async () => (await profile.recall("telescope")).length;
  await profile.quarantine({ url: sky.url });
  expect([await countHits(), await profile.countForget({ quarantined: true })]).toEqual([0, 1]);
  await profile.quarantine(null);
  expect([await countHits(), await profile.history({ quarantined: true })]).toEqual([1, []]);
  await profile.quarantine({ url: sky.url });
  await profile.forget({ quarantined: true });
  expect([await countHits(), profile.status.events]).toEqual([0, 1]);
});

test("removed rules and values travel in an export of rules, and a preview says so first", async () => {
  const [a, b] = [await inMemory(), await inMemory()];
  const rule = { kind: "site", value: "spam.example", action: "block" };
  await a.setRules(rule);
  await a.setValues({ "rules/list": "1", "rules/kept": "", theme: "dark" });
  await b.import(await a.export());
  await a.removeRules(rule);
  await a.setValues({ "rules/list": null, theme: "light" });
  const rules = await a.export({ only: "rules" });
  const preview = await b.previewImport(rules);
  expect([preview.rules, preview.values, b.rules]).toEqual([
    { added: [], removed: [rule] },
    { "rules/list": null },
    [rule],
  ]);
  expect(await b.import(rules)).toEqual(preview);
  expect([b.rules, b.values]).toEqual([[], { "rules/kept": "", theme: "dark" }]);
  await b.forget({ everything: true });
  expect(b.values).toEqual({ theme: "dark" });
});

test.each([
  ["invalid-option", { key: 1 }],
  ["invalid-option", { "": "text" }],
  ["invalid-option", ["text"]],
  ["too-large", { key: "x".repeat(64_001) }],
])("setValues rejects bad input with %s, and changes nothing", async (code, values) => {
  const profile = await inMemory();
  await expect(profile.setValues(values)).rejects.toMatchObject({ code });
  expect(profile.values).toEqual({});
});

test("activity expires on a page that does nothing but rank", async () => {
  const profile = await inMemory({ retentionDays: 30 });
  await profile.learn({ type: "visit", item: sky });
  expect(profile.interest(sky)).toBeGreaterThan(0.5);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 31 * DAY);
  await expect.poll(() => profile.interest(sky)).toBe(0.5);
});

import { beforeEach, expect, test } from "vitest";
import { open } from "../../dist/index.js";

const item = { url: "https://sky.example/eyepieces", title: "Choosing telescope eyepieces" };
const other = { url: "https://oven.example/rye", title: "A dense rye loaf" };
const visit = { type: "visit", item };
const list = { type: "list", items: [item, other], clicked: [0] };
const many = (count, value) => Array(count).fill(value);

let profile;
beforeEach(async () => {
  profile = await open({ storage: "memory" });
  return () => profile.close();
});

async function expectRefusal(call, code, field) {
  const before = await profile.export();
  const error = await (async () => call())().catch((error) => error);
  expect(error).toMatchObject({ name: "PenchantError", code, message: expect.stringContaining(field) });
  expect(error.message).not.toMatch(/sky\.example|telescope/);
  expect(await profile.export()).toBe(before);
  await profile.learn(visit);
  expect(profile.rank([other, item], { ordered: false })[0].item).toBe(item);
}

test.each([
  ["event", "invalid-event", null],
  ["type", "invalid-event", { type: "click", item }],
  ["dwell", "invalid-event", { ...visit, dwell: 5 }],
  ["time", "invalid-event", { ...visit, time: Number.NaN }],
  ["time", "invalid-event", { ...visit, time: "today" }],
  ["time", "invalid-event", { ...visit, time: 1e18 }],
  ["dwellMs", "invalid-event", { ...visit, dwellMs: -1 }],
  ["weight", "invalid-event", { ...visit, weight: 0 }],
  ["query", "invalid-event", { ...visit, query: 5 }],
  ["item", "invalid-item", { type: "like" }],
  ["item.title", "invalid-item", { type: "visit", item: { title: {} } }],
  ["item.tags", "invalid-item", { type: "visit", item: { tags: "sky" } }],
  ["vector", "invalid-item", { type: "visit", item: { vector: [Number.NaN] } }],
  ["items[1]", "invalid-item", { ...list, items: [item, null] }],
  ["clicked", "invalid-event", { ...list, clicked: [2] }],
  ["clicked", "invalid-event", { ...list, clicked: [-1] }],
  ["clicked", "invalid-event", { ...list, clicked: [0.5] }],
  ["clicked", "invalid-event", { ...list, clicked: undefined }],
  ["dwellMs", "invalid-event", { ...list, dwellMs: [1, 2] }],
  ["from", "invalid-event", { ...list, from: [0] }],
  ["teams", "invalid-event", { ...list, teams: ["source"] }],
  ["items", "too-large", { ...list, items: many(20_001, item) }],
])("an event with a bad %s is refused as %s, with all that came with it (%#)", async (field, code, event) => {
  await expectRefusal(() => profile.learn(event), code, field);
  await expectRefusal(() => profile.learn([...many(1500, visit), event]), code, field);
});

test.each([
  ["storage", "invalid-option", () => open({ storage: "disk" })],
  ["retention", "invalid-option", () => open({ retention: 30 })],
  ["retentionDays", "invalid-option", () => open({ retentionDays: Number.NaN })],
  ["items", "invalid-item", () => profile.rank("telescope")],
  ["items", "too-large", () => profile.rank(many(20_001, item))],
  ["strenght", "invalid-option", () => profile.rank([item], { strenght: 1 })],
  ["strength", "invalid-option", () => profile.rank([item], { strength: 2 })],
  ["time", "invalid-option", () => profile.interest(item, { time: Number.NaN })],
  ["events", "too-large", () => profile.learn(Array(2_000_001))],
  ["forget", "invalid-option", () => profile.forget()],
  ["forget", "invalid-option", () => profile.forget({ site: undefined, keepLikes: true })],
  ["site", "invalid-option", () => profile.forget({ site: "" })],
  ["site", "invalid-option", () => profile.forget({ everything: true, site: "sky.example" })],
  ["term", "invalid-option", () => profile.forget({ term: " " })],
  ["action", "invalid-option", () => profile.setRules({ kind: "site", value: "sky.example" })],
  ["value", "invalid-option", () => profile.setRules({ kind: "word", value: " ", action: "pin" })],
  ["paused", "invalid-option", () => profile.configure({ paused: "yes" })],
  ["excludedSites", "invalid-option", () => profile.configure({ paused: true, excludedSites: ["not a host"] })],
  ["text", "invalid-option", () => profile.addInterest("")],
  ["id", "invalid-option", () => profile.removeInterest("1")],
  ["limit", "invalid-option", () => profile.history({ limit: -1 })],
  ["export", "invalid-option", () => profile.import(new Uint8Array())],
  ["first line", "not-an-export", () => profile.import("telescope")],
  ["newer", "newer-export", () => profile.import("penchant\tversion=99\n")],
  ["cut short", "damaged-export", () => profile.import("penchant\tversion=1\n")],
  ["line 2", "damaged-export", () => profile.import(`penchant\tversion=1\n${"x".repeat(40e6)}`)],
])("a call is refused with a word on %s, as %s (%#)", (field, code, call) => expectRefusal(call, code, field));

test("lone surrogates and control characters are cleaned, and long text is cut", async () => {
  const odd = "a\ud800b\0c\n\t%";
  await profile.learn({ type: "visit", query: odd, item: { id: odd, title: "é".repeat(1e6), text: "x ".repeat(1e6) } });
  const [{ query, rows }] = await profile.history();
  expect([query, rows[0].title]).toEqual(["a\ufffdb c\n\t%", "é".repeat(150)]);
  const text = await profile.export();
  expect(text.length).toBeLessThan(1500);
  await profile.forget({ everything: true });
  await profile.import(`\ufeff${text.replaceAll("\n", "\r\n")}`);
  expect(await profile.export()).toBe(text);
});

test("a list at the limit is ranked and learned", async () => {
  const items = Array.from({ length: 20_000 }, (_, id) => ({ id, title: `number ${id}` }));
  await profile.learn({ type: "list", items, clicked: [19_999] });
  expect(new Set(profile.rank(items).map((row) => row.item)).size).toBe(20_000);
  expect((await profile.history())[0].rows.at(-1)).toMatchObject({ position: 19_999, opened: true });
});

test("a closed profile finishes what it had begun, then refuses calls", async () => {
  const [learned, exported] = [profile.learn(many(3000, visit)), profile.export()];
  await profile.close();
  expect([await learned, (await exported).match(/^visit/gm).length]).toEqual([{ stored: false }, 3000]);
  expect(() => profile.rank([item])).toThrow(expect.objectContaining({ code: "closed" }));
  for (const call of [profile.learn(visit), profile.startStoring(), profile.export()])
    await expect(call).rejects.toMatchObject({ code: "closed" });
});

test("the caller may change its objects as soon as a call returns", async () => {
  const events = Array.from({ length: 3000 }, (_, id) => ({
    type: "visit",
    item: { id, title: "kept", vector: [1, 0] },
  }));
  const rule = { kind: "word", value: "kept", action: "pin" };
  const what = { site: "sky.example" };
  const calls = [profile.learn(events), profile.setRules(rule), profile.forget(what)];
  for (const { item } of events) Object.assign(item, { title: "changed" }).vector.fill(Number.NaN);
  Object.assign(rule, { value: "changed" });
  Object.assign(what, { site: undefined, everything: true });
  await Promise.all(calls);
  const text = await profile.export();
  expect([text.match(/kept/g).length, text.includes("changed")]).toEqual([3001, false]);
});

test("vectors of mixed lengths in one list are refused", async () => {
  const items = [{ vector: Array(384).fill(1) }, { title: "none" }, { vector: Array(768).fill(1) }];
  await expectRefusal(() => profile.rank(items), "invalid-item", "same length");
  await expectRefusal(() => profile.learn({ ...list, items }), "invalid-item", "same length");
});

test("a score or a date is never stored, and one that makes no sense is passed over", async () => {
  const odd = [true, "A+", "soon", "2024-99-99", {}, [], Number.NaN, Number.POSITIVE_INFINITY, 1e300, 5n, null];
  const items = odd.map((value, id) => ({ id, score: value, published: value }));
  const plain = odd.map((_, id) => ({ id }));
  const chances = (rows) => rows.map((row) => [row.from, row.probability]);
  await profile.learn({ type: "visit", item: { ...item, score: 12345.5, published: "1999-12-31" } });
  expect(chances(profile.rank(items, { time: 2e12 }))).toEqual(chances(profile.rank(plain, { time: 2e12 })));
  expect(await profile.export()).not.toMatch(/12345\.5|1999-12/);
});

test("an option of the wrong type is refused without its value", async () => {
  await expectRefusal(() => profile.rank([item], { opened: "telescope" }), "invalid-option", "auto, rise, sink");
  await expectRefusal(() => profile.rank([item], { ordered: "telescope" }), "invalid-option", "ordered");
  await expectRefusal(() => profile.history({ "sky.example": 1 }), "invalid-option", "unknown");
  await expectRefusal(() => profile.forget({ url: [item.url, null] }), "invalid-option", "url");
});

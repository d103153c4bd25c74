import { expect, test } from "vitest";
import { open } from "../../dist/index.js";

const inMemory = (options) => open({ storage: "memory", ...options });
const page = (url, title = "") => ({ url, title });
const visit = (item, more) => ({ type: "visit", item, ...more });
const sky = page("https://sky.example/eyepieces", "Choosing telescope eyepieces");
const rye = page("https://oven.example/rye", "A dense rye loaf");
const urls = async (profile) => (await profile.history()).flatMap(({ rows }) => rows.map((row) => row.url)).sort();

test("memory profiles share nothing and never claim to have stored", async () => {
  const [one, other] = [await inMemory(), await inMemory()];
  expect(await one.learn(visit(sky))).toEqual({ stored: false });
  expect([one.status.events, other.status]).toEqual([1, { storage: "memory", events: 0, bytes: 0, evictable: true }]);
});

test("without IndexedDB a profile works in memory and says why", async () => {
  const profile = await open();
  await profile.learn(visit(sky));
  expect(await profile.startStoring()).toEqual({ stored: false });
  expect(profile.status).toMatchObject({ storage: "memory", events: 1, problem: { code: "no-storage" } });
  expect(await profile.forget({ everything: true })).toEqual({ forgotten: 1 });
});

test("calls take effect in the order in which they were made, with the events as they were then", async () => {
  const profile = await inMemory();
  const reused = { ...rye };
  profile.learn(visit(sky));
  profile.forget({ everything: true });
  profile.configure({ paused: true });
  profile.learn(visit(sky));
  profile.configure({ paused: false });
  profile.learn(visit(reused));
  reused.url = sky.url;
  expect(await urls(profile)).toEqual([rye.url]);
});

test("a change of mind within one millisecond stands", async () => {
  const profile = await inMemory();
  for (let id = 0; id < 20; id++) {
    const types = id % 2 ? ["dislike", "like"] : ["like", "dislike"];
    await profile.learn(types.map((type) => ({ type, item: { id } })));
    expect((await profile.history({ limit: 1 }))[0].type).toBe(types[1]);
  }
});

test("clicks that come late, twice or out of order count once", async () => {
  const [tidy, messy] = [await inMemory(), await inMemory()];
  const list = (clicked, dwellMs) => ({ type: "list", key: "k", time: 1, items: [rye, sky], clicked, dwellMs });
  await tidy.learn(list([1], [40_000]));
  for (const event of [list([1], [40_000]), list([]), list([1, 1]), list([1], [500])]) await messy.learn(event);
  expect([messy.status.events, messy.interest(sky, { time: 2 })]).toEqual([1, tidy.interest(sky, { time: 2 })]);
});

test("after a wipe a late dwell is refused, but a like under the same key is new", async () => {
  const profile = await inMemory();
  const report = async () => {
    await profile.learn(visit(sky, { key: "sky" }));
    await profile.learn({ type: "like", item: rye, key: "rye" });
  };
  await report();
  await profile.forget({ everything: true });
  await report();
  expect(await urls(profile)).toEqual([rye.url]);
});

test("a listener may call back in, and ranking goes on during a rebuild", async () => {
  const profile = await inMemory();
  const seen = [];
  const stop = profile.subscribe(() => {
    seen.push(profile.rank([rye, sky], { ordered: false })[0].from);
    profile.summary();
    stop();
    profile.learn(visit(rye));
  });
  await profile.learn(Array.from({ length: 20_000 }, (_, time) => visit(sky, { time })));
  const forgetting = profile.forget({ site: "sky.example" });
  await new Promise(setImmediate);
  seen.push(profile.rank([rye, sky]).length);
  await forgetting;
  expect([seen, await urls(profile)]).toEqual([[1, 2], [rye.url]]);
});

test("toItem reads items of another shape, may call back in, and may throw", async () => {
  const mistake = new Error("no link");
  const profile = await inMemory({
    toItem(source) {
      profile.rank([]);
      if (!source.link) throw mistake;
      return page(source.link, source.name);
    },
  });
  const sources = [rye, sky].map(({ url, title }) => ({ link: url, name: title }));
  await expect(profile.learn([visit(sources[0]), visit({})])).rejects.toBe(mistake);
  await profile.learn(visit(sources[1]));
  expect(profile.rank(sources, { ordered: false })[0].item).toBe(sources[1]);
  expect(await urls(profile)).toEqual([sky.url]);
});

test.each([
  "https://me:hunter2@a.example/",
  "https://a.example/x?token=hunter2",
  "https://a.example/x?~hunter2hunte",
  "https://a.example/#access_token=hunter2",
  "https://a.example/#/reset/hunter2",
  "https://a.example/x;jsessionid=hunter2",
  "https://a.example/reset/hunter2x9Qz7Lk3Pw8Rt",
  "https://a.example/u/hunter2%40mail.example",
  "/x#hunter2",
  "page.html#hunter2",
  "from/to:https://me:hunter2@localhost/",
])("the secret in %s is stored nowhere", async (url) => {
  const profile = await inMemory();
  const text = `see (${url}) now`.replace(/\((\/|page)/, "$1");
  await profile.learn(visit({ id: url, url, title: url, text, tags: [url] }, { key: url, query: url }));
  await profile.addInterest(`more ${url}`);
  await profile.setRules({ kind: "word", value: `less ${url}`, action: "lower" });
  expect(await profile.export()).not.toContain("hunter2");
  expect(await profile.forget({ url })).toEqual({ forgotten: 1 });
});

test("pages that differ only in their query, and ids that differ only in their fragment, stay apart", async () => {
  const profile = await inMemory();
  const [a, b] = ["a", "b"].map((v) => page(`https://tube.example/watch?v=${v}`));
  await profile.learn([visit(a), visit(b), { type: "like", item: { id: "/api#open" } }]);
  expect(await profile.forget({ url: a.url })).toEqual({ forgotten: 1 });
  expect(profile.interest({ id: "/api#open" })).toBeGreaterThan(profile.interest({ id: "/api#close" }));
});

test.each([
  ["望遠鏡", "天体望遠鏡の選び方"],
  ["癌", "乳癌の検査について"],
  ["STRASSE", "Die lange Straße"],
  ["c++", "Templates in C++"],
])("forgetting the term %s finds %s", async (term, title) => {
  const profile = await inMemory();
  await profile.learn([visit({ title }), visit({ title: "Templates in C" })]);
  expect(await profile.forget({ term })).toEqual({ forgotten: 1 });
});

test("an excluded site is not learned, however the item names it", async () => {
  const profile = await inMemory();
  await profile.configure({ excludedSites: ["https://SKY.example/"] });
  const list = { type: "list", query: "telescopes", items: [page("https://shop.sky.example/"), rye], clicked: [0] };
  await profile.learn([visit(sky), visit({ id: sky.url }), list]);
  expect(await urls(profile)).toEqual([rye.url]);
  const events = (await profile.export()).replace(/^exclude\t.*\tsite=sky\.example$/m, "");
  expect(events).not.toMatch(/sky|telescope/);
});

test("removing a learned interest equals never having had it, and can be undone", async () => {
  const [profile, innocent] = [await inMemory(), await inMemory()];
  const visits = ({ url, title }, start) => [1, 2, 3, 4].map((n) => visit(page(url + n, title), { time: start + n }));
  const scores = (of) => [sky, rye].map((item) => of.interest(item, { time: 100 }));
  await innocent.learn(visits(rye, 0));
  await profile.learn([...visits(rye, 0), ...visits(sky, 10)]);
  const before = scores(profile);
  const { interests } = await profile.summary();
  const { undo } = await profile.removeInterest(interests.find(({ label }) => /telescope|eyepieces/.test(label)).id);
  expect(scores(profile)).toEqual(scores(innocent));
  await undo();
  expect(scores(profile)).toEqual(before);
});

test("rules beat learning, are one whatever their case, and export by themselves", async () => {
  const [profile, fresh] = [await inMemory(), await inMemory()];
  await profile.learn({ type: "like", item: sky });
  await profile.setRules({ kind: "word", value: "TELESCOPE", action: "pin" });
  await profile.setRules({ kind: "word", value: "telescope", action: "block" });
  expect(profile.rank([sky, rye]).at(-1)).toMatchObject({ item: sky, blocked: true });
  const rules = await profile.export({ only: "rules" });
  expect(rules).not.toContain("sky.example");
  expect(await fresh.import(rules)).toMatchObject({ added: 0, choices: 1 });
  expect(fresh.rules).toEqual([{ kind: "word", value: "telescope", action: "block" }]);
});

test.each(["MÜNCHEN.de", " *.münchen.de ", "https://münchen.de/", "xn--mnchen-3ya.de"])(
  "%j names a site in both its spellings",
  async (site) => {
    const local = ["https://www.münchen.de/a", "https://xn--mnchen-3ya.de/b", "münchen.de"].map((url) => page(url));
    const others = ["/münchen.de", "https://munchen.de/ü", "münchen.html"].map((url) => page(url));
    const events = [...local, ...others].map((item) => visit(item));
    const profile = await inMemory();
    await profile.learn(events);
    expect(await profile.forget({ site })).toEqual({ forgotten: 3 });
    await profile.setRules({ kind: "site", value: site, action: "block" });
    expect(
      profile
        .rank([...local, ...others])
        .filter((row) => row.blocked)
        .map((row) => row.from)
        .sort(),
    ).toEqual([0, 1, 2]);
    await profile.forget({ everything: true });
    await profile.configure({ excludedSites: [site] });
    await profile.learn(events);
    expect(await urls(profile)).toEqual(others.map(({ url }) => url));
  },
);

test("an international host counts in an id or a title too, and is stored in Punycode", async () => {
  const profile = await inMemory();
  const kept = ["https://köln.de/a", "résumé.pdf"];
  const items = [{ id: "https://münchen.de/a" }, { title: "https://münchen.de/b" }, ...kept.map((url) => page(url))];
  await profile.learn(items.map((item) => visit(item)));
  expect(await profile.forget({ site: "münchen.de" })).toEqual({ forgotten: 2 });
  expect(await urls(profile)).toEqual(["https://xn--kln-sna.de/a", "résumé.pdf"]);
});

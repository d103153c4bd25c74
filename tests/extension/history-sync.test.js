import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, waitUntil } from "../support/web.js";
import { install, press, textOf } from "./support/extension.js";
import * as pages from "./support/pages.js";

const DAY_MS = 86_400_000;
const { article, google, googleUrl, withPermalink } = pages;
const [BAKING, WEEKEND] = [pages.BAKING.map(withPermalink), pages.WEEKEND.map(withPermalink)];

const readVisitIndex = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("penchant-extension"));
    const days = await done(database.transaction("records").objectStore("records").getAll(IDBKeyRange.bound(0, 1e9)));
    database.close();
    return days.flat();
  });

describe.each(BROWSERS)("history and bookmarks in %s", (name) => {
  let extension;
  let tab;
  const call = (api, method, ...args) =>
    extension.own.evaluate((api, method, args) => chrome[api][method](...args), api, method, args);
  const readUrls = async () =>
    (await extension.history())
      .filter(({ type }) => type !== "list")
      .map(({ rows }) => rows[0].url)
      .sort();

  const read = (page) => extension.go(tab, page.url, article(page));

  /** Waits until an entry is learned and, just after that, matched with its visit in the browser's history. */
  async function waitUntilIndexed(test) {
    const { time } = await extension.waitUntilLearned(test);
    await waitUntil(async () =>
      (await readVisitIndex(extension.own)).some((match) => match.time === time && match.visitTime > time - 60_000),
    );
  }

  async function importAgain(source) {
    await extension.callBackground("startImport", source);
    const progress = () =>
      extension.own.evaluate(async (source) => (await chrome.storage.local.get(source))[source], source);
    await expect.poll(progress).toMatchObject({ state: "done" });
  }

  beforeAll(async () => {
    extension = await install(name, { start: false, permitted: true });
    tab = await extension.open("about:blank");
  });
  afterAll(() => extension.close());

  test("the welcome page imports them, without the private ones", async () => {
    for (const page of [BAKING[0], BAKING[1], { url: "https://mail.example/", title: "Inbox" }]) await read(page);
    await tab.goto("about:blank");
    await press(extension.own, "Start");
    await press(extension.own, "Learn from history");
    await expect
      .poll(() => textOf(extension.own))
      .toMatch(/Learned from 2 pages, and left out \d that could be private/);
    expect(await readUrls()).toEqual([BAKING[0].url, BAKING[1].url]);

    await press(extension.own, "Learn from bookmarks");
    await expect.poll(async () => (await textOf(extension.own)).match(/Learned from/g)).toHaveLength(2);
    await call("bookmarks", "create", { url: "https://mybank.example/", title: "Bank" });
    await call("bookmarks", "create", { url: BAKING[2].url, title: BAKING[2].title });
    await extension.waitUntilLearned(({ type }, row) => type === "like" && row.url === BAKING[2].url);
    expect(await readUrls()).not.toContain("https://mybank.example/");
  });

  test("an import that was cut short goes on where it stopped, and adds nothing twice", async () => {
    const before = await readUrls();
    const progress = () => extension.own.evaluate(async () => (await chrome.storage.local.get("history")).history);
    await extension.own.evaluate((history) => chrome.storage.local.set({ history }), {
      ...(await progress()),
      state: "running",
    });
    if (name === "chrome") await extension.stopBackground().then(readUrls);
    else await press(extension.own, "Learn from history");
    await expect.poll(async () => (await progress()).state).toBe("done");
    expect(await readUrls()).toEqual(before);
  });

  test.runIf(name === "chrome")("Chrome's own expiry forgets nothing", async () => {
    const worker = await (await extension.background()).worker();
    const old = { url: "https://old.example/page", title: "Old" };
    // An old visit, to a page that a recent search also showed, and an old spelling of a page that is still read.
    const { open } = await import("../../dist/index.js");
    const past = await open({ storage: "memory" });
    await past.learn([
      { type: "visit", item: old, time: Date.now() - 91 * DAY_MS },
      { type: "list", items: [old, WEEKEND[0]], clicked: [], query: "recent" },
    ]);
    await extension.callBackground("importPart", 0, await past.export());
    await extension.callBackground("finishImport");
    const entries = async () => (await extension.history()).map(({ type, time, rows }) => ({ type, time, rows }));
    const before = await entries();

    const expired = [old.url, `${BAKING[0].url}?utm_source=news`];
    // Chrome names no page when it drops only the old visits of pages that have newer ones.
    for (const urls of [[], expired]) {
      await worker.evaluate((urls) => chrome.history.onVisitRemoved.dispatch({ allHistory: false, urls }), urls);
    }
    // An import ends after the comparisons that were asked for before it.
    await importAgain("history");
    expect(await entries()).toEqual(before);
    expect(await readUrls()).toContain(old.url);
  });

  test("deleting a page or a search from the history forgets it", async () => {
    await call("history", "deleteUrl", { url: BAKING[0].url });
    await expect.poll(readUrls).not.toContain(BAKING[0].url);
    expect(await readUrls()).toContain(BAKING[1].url);

    extension.web.pages.set(WEEKEND[0].url, article(WEEKEND[0]));
    await extension.go(tab, googleUrl("regret"), google(WEEKEND));
    await waitUntil(async () => (await call("history", "getVisits", { url: googleUrl("regret") })).length);
    await tab.click(`a[href="${WEEKEND[0].url}"]`);
    await extension.waitUntilLearned(({ type, query }) => type === "visit" && query === "regret");
    await waitUntilIndexed(({ type, query }) => type === "list" && query === "regret");
    await call("history", "deleteUrl", { url: googleUrl("regret") });
    await expect.poll(() => extension.history("regret")).toEqual([]);
  });

  test("what was forgotten is not imported again", async () => {
    const forgotten = [BAKING[1].url, BAKING[2].url];
    expect(await readUrls()).toEqual(expect.arrayContaining(forgotten));
    const { time } = (await extension.callBackground("history", { url: forgotten[0] })).at(-1);
    const isIndexed = async () => (await readVisitIndex(extension.own)).some((match) => match.time === time);
    expect(await isIndexed()).toBe(true);
    await extension.callBackground("forget", { url: forgotten });
    const before = await readUrls();
    for (const source of ["history", "bookmarks"]) await importAgain(source);
    expect([await readUrls(), await isIndexed()]).toEqual([before, false]);
  });

  // Only Firefox lets a test add a visit in the past.
  test.runIf(name === "firefox")(
    "clearing the last hour also forgets a page that was visited earlier too",
    async () => {
      await call("history", "addUrl", { url: WEEKEND[1].url, visitTime: Date.now() - DAY_MS });
      await read(WEEKEND[1]);
      await extension.waitUntilLearned((_, row) => row.url === WEEKEND[1].url);
      await tab.goto("about:blank");
      await waitUntilIndexed((_, row) => row.url === WEEKEND[1].url && row.dwellMs);
      await call("history", "deleteRange", { startTime: Date.now() - DAY_MS / 24, endTime: Date.now() });
      await expect.poll(readUrls).not.toContain(WEEKEND[1].url);
    },
  );

  test("deleting a bookmarked page forgets its visit, and deleting one visit spares the others", async () => {
    const visits = async () =>
      (await extension.callBackground("history", { url: WEEKEND[3].url })).filter(({ type }) => type === "visit");
    await call("bookmarks", "create", { url: WEEKEND[3].url, title: WEEKEND[3].title });
    for (const count of [1, 2, 3]) {
      await read(WEEKEND[3]);
      await expect.poll(visits).toHaveLength(count);
      const [{ time }] = await visits();
      await extension.flushEvents(tab);
      await waitUntilIndexed((entry) => entry.time === time);
    }
    const [last, , first] = await visits();
    const [, middle] = (await call("history", "getVisits", { url: WEEKEND[3].url })).map(({ visitTime }) => visitTime);
    await call("history", "deleteRange", { startTime: Math.floor(middle) - 1, endTime: Math.ceil(middle) + 1 });
    await expect.poll(async () => (await visits()).map(({ time }) => time)).toEqual([last.time, first.time]);
    await call("history", "deleteUrl", { url: WEEKEND[3].url });
    await expect.poll(visits).toEqual([]);
    expect(await readUrls()).toContain(WEEKEND[3].url);
  });

  test("a page that rewrites its URL, and one reached by Back, outlive the deletion of another", async () => {
    const rewriting = { url: "https://spy.example/long-read?session=a81f", title: "Long read" };
    await read(rewriting);
    await extension.waitUntilLearned((_, row) => row.title === rewriting.title);
    await tab.evaluate(() => history.replaceState(null, "", "#part-two"));
    await read(WEEKEND[4]);
    await extension.waitUntilLearned((_, row) => row.url === WEEKEND[4].url);
    await tab.evaluate(() => history.back());
    await expect.poll(() => extension.history("Long read")).toHaveLength(2);
    await waitUntilIndexed((_, row) => row.url === WEEKEND[4].url);
    await call("history", "deleteUrl", { url: WEEKEND[4].url });
    await expect.poll(readUrls).not.toContain(WEEKEND[4].url);
    expect(await extension.history("Long read")).toHaveLength(2);
    // Puppeteer loses track of a Firefox tab that has gone back.
    await tab.close();
    tab = await extension.open("about:blank");
  });

  test("600 bookmarks become likes at once, and go with their folder", async () => {
    const likes = async () => (await extension.history("Shelved")).length;
    const folder = await extension.own.evaluate(async () => {
      const { id } = await chrome.bookmarks.create({ title: "Shelf" });
      const add = (_, index) =>
        chrome.bookmarks.create({
          parentId: id,
          url: `https://shelf.example/blog/shelved-post-${index}`,
          title: "Shelved",
        });
      await Promise.all(Array.from({ length: 600 }, add));
      return id;
    });
    await expect.poll(likes).toBe(600);
    await call("bookmarks", "remove", (await call("bookmarks", "getChildren", folder))[0].id);
    await expect.poll(likes).toBe(599);
    await call("bookmarks", "removeTree", folder);
    await expect.poll(likes).toBe(0);
  });

  test.runIf(name === "firefox")("frames and redirects are not imported, and expiry forgets nothing", async () => {
    const add = (url, days, details) =>
      call("history", "addUrl", { url, visitTime: Date.now() - days * DAY_MS, ...details });
    const [long, short] = [
      `https://aged.example/blog/${"long-path/".repeat(30)}`,
      "https://aged.example/blog/short-path",
    ];
    await add("https://aged.example/blog/aged-frame", 1, { title: "Aged frame", transition: "manual_subframe" });
    await add("https://aged.example/blog/aged-redirect", 1);
    for (const url of [long, short]) await add(url, 100, { title: "Aged" });
    await importAgain("history");
    const aged = async () => (await readUrls()).filter((url) => url.includes("aged.example"));
    expect(await aged()).toEqual([long, short]);
    for (const url of [long, short]) await call("history", "deleteUrl", { url });
    await expect.poll(aged).toEqual([long]);
  });

  test("clearing the history forgets all activity, but not likes or rules", async () => {
    const rules = [{ kind: "site", value: "spam.example", action: "block" }];
    await extension.callBackground("setRules", rules);
    await read(WEEKEND[2]);
    await extension.waitUntilLearned((_, row) => row.url === WEEKEND[2].url);
    await call("history", "deleteAll");
    await expect.poll(async () => [...new Set((await extension.history()).map(({ type }) => type))]).toEqual(["like"]);
    expect((await extension.callBackground("state")).rules).toEqual(rules);
  });
});

// The publication rule in the installed extension: live, by import, and for bookmarks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { install } from "./support/extension.js";
import { article, google, googleUrl, html, WEEKEND } from "./support/pages.js";
import { HELD_OUT_PRIVATE_PAGES } from "./support/private-pages-held-out.js";
import { hasSaved, SAVED } from "./support/saved.js";

const READING = hasSaved ? JSON.parse(readFileSync(join(SAVED, "reading.json"), "utf8")) : [];
const AVATAR = '<header><button aria-haspopup="true">JD</button></header>';
/** Chromium counts microseconds from the year 1601. */
const CHROMIUM_EPOCH_MS = 11_644_473_600_000;
const LINK_TRANSITION = 0x30000000;

/** Chromium's history API cannot set a title or a time, so this writes to its database. */
function insertHistory(userDataDirectory, pages) {
  using database = new DatabaseSync(join(userDataDirectory, "Default", "History"));
  const insertUrl = database.prepare("INSERT INTO urls (url, title, visit_count, last_visit_time) VALUES (?, ?, 1, ?)");
  const insertVisit = database.prepare("INSERT INTO visits (url, visit_time, transition) VALUES (?, ?, ?)");
  database.exec("BEGIN");
  for (const [index, { url, title }] of [...new Map(pages.map((page) => [page.url, page])).values()].entries()) {
    const time = BigInt(Date.now() + CHROMIUM_EPOCH_MS - (index + 1) * 3_600_000) * 1000n;
    insertVisit.run(insertUrl.run(url, title, time).lastInsertRowid, time, LINK_TRANSITION);
  }
  database.exec("COMMIT");
}

let extension;
let tab;
beforeAll(async () => {
  extension = await install("chrome", { permitted: true });
  extension = await extension.restart((directory) => insertHistory(directory, [...HELD_OUT_PRIVATE_PAGES, ...READING]));
  tab = await extension.open("about:blank");
});
beforeEach(() => extension.callBackground("wipe"));
afterAll(() => extension.close());

/** Resolves to the rows of the stored visits and likes, without the marker pages of `flushEvents`. */
async function readStoredPages() {
  const entries = (await extension.history()).filter(({ type }) => type !== "list");
  return entries.flatMap(({ rows }) => rows).filter(({ title }) => title !== "Marker");
}

async function runImport(source) {
  await extension.callBackground("startImport", source);
  const readProgress = () => extension.own.evaluate(async (key) => (await chrome.storage.local.get(key))[key], source);
  await expect.poll(readProgress).toMatchObject({ state: "done" });
  return readProgress();
}

const createBookmark = ({ url, title }) =>
  extension.own.evaluate((bookmark) => chrome.bookmarks.create(bookmark), { url, title });

test.skipIf(!hasSaved)(
  "an import takes 70% of a reading history with its five interests, and no private page",
  async () => {
    const { total, skipped } = await runImport("history");
    const storedTitles = new Set((await readStoredPages()).map(({ title }) => title));
    expect(HELD_OUT_PRIVATE_PAGES.filter(({ title }) => storedTitles.has(title))).toEqual([]);
    expect(total - skipped).toBe((await extension.history()).length);
    expect((total - skipped) / READING.length).toBeGreaterThanOrEqual(0.7);

    const { interests } = await extension.callBackground("summary");
    const subjects = new Map(READING.map(({ title, subject }) => [title, subject]));
    const mainSubjects = new Set();
    for (const { id } of interests) {
      const rows = (await extension.callBackground("history", { interest: id })).flatMap(({ rows }) => rows);
      const groups = Map.groupBy(rows, ({ title }) => subjects.get(title));
      for (const [subject, group] of groups) if (group.length > rows.length / 2) mainSubjects.add(subject);
    }
    expect([...mainSubjects]).toEqual(expect.arrayContaining(["astro", "bikes", "cooking", "privacy", "rust"]));
  },
);

test("no private page is stored live, or as a bookmark", async () => {
  for (const page of HELD_OUT_PRIVATE_PAGES) await extension.go(tab, page.url, page.html);
  await extension.flushEvents(tab);
  const post = { url: "https://tides.example/blog/tidal-power", title: "Tidal power" };
  for (const page of [...HELD_OUT_PRIVATE_PAGES, post]) await createBookmark(page);
  await runImport("bookmarks");
  expect(await readStoredPages()).toMatchObject([post]);
});

test("a host that has shown a sign-in form needs a strong proof, also after the background restarts", async () => {
  await extension.go(tab, "https://portal-x.example/start", html("Acme", "<form><input type=password></form>"));
  await extension.flushEvents(tab);
  await extension.stopBackground();
  for (const host of ["portal-x", "other"])
    await extension.go(tab, `https://${host}.example/knots`, article({ title: host }));
  await extension.flushEvents(tab);
  expect(await readStoredPages()).toMatchObject([{ title: "other" }]);
});

test("a page is retracted when its avatar renders late", async () => {
  await extension.go(tab, "https://late.example/plan", article({ title: "Layoff plan" }));
  await extension.waitUntilLearned((_, row) => row.title === "Layoff plan");
  await tab.evaluate((avatar) => document.body.insertAdjacentHTML("afterbegin", avatar), AVATAR);
  await extension.flushEvents(tab);
  await expect.poll(readStoredPages).toEqual([]);
});

test("a search result proves a page that is read while signed in, but not its description", async () => {
  const [result] = WEEKEND;
  extension.web.pages.set(result.url, article({ ...result, text: "Zqpersonal" }, AVATAR));
  await extension.go(tab, result.url);
  await extension.go(tab, googleUrl("cars"), google(WEEKEND));
  expect(await readStoredPages()).toEqual([]);
  await tab.click(`a[href="${result.url}"]`);
  await extension.waitUntilLearned(({ type, query }) => type === "visit" && query === "cars");
  expect(await extension.callBackground("exportPart", 0, {})).not.toMatch(/zqpersonal/i);
});

test("a proved page can be opened again whatever its URL, and loses the query that led to it", async () => {
  const url = "https://kettle.example/content/7c1e0a52-93bc-4d04-b1de-52c7a90e3f14?sku=AB123";
  const markup = '<script type="application/ld+json">{"@type":"Product","name":"Copper kettle"}</script>';
  await extension.go(tab, `${url}&keywords=zqtyped`, article({ title: "Copper kettle" }, AVATAR, markup));
  await extension.flushEvents(tab);
  expect(await readStoredPages()).toMatchObject([{ link: url }]);
  expect(await extension.callBackground("exportPart", 0, {})).not.toMatch(/zqtyped/);
});

test("a bookmark made while no normal window has the focus is no like, even after an import", async () => {
  const [hidden, visible] = ["hidden", "visible"].map((name) => ({
    url: `https://a.example/blog/${name}-post`,
    title: `${name} post`,
  }));
  const worker = await (await extension.background()).worker();
  // This is what the extension sees while a private window, which it cannot access, has the focus.
  await worker.evaluate(() => {
    const getAll = chrome.windows.getAll;
    chrome.windows.getAll = async () => {
      chrome.windows.getAll = getAll;
      return [{ focused: false, incognito: false }];
    };
  });
  await createBookmark(hidden);
  await createBookmark(visible);
  await extension.waitUntilLearned((_, row) => row.url === visible.url);
  await runImport("bookmarks");
  const urls = (await readStoredPages()).map(({ url }) => url);
  expect(urls).not.toContain(hidden.url);
  await worker.client.detach();
});

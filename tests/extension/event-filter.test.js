import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { install, press, sleepInPage, textOf } from "./support/extension.js";
import { article, BAKING, google, googleUrl, html, UNCACHEABLE, WEEKEND } from "./support/pages.js";

let extension;
beforeAll(async () => {
  extension = await install("chrome", { start: false, permitted: true });
  for (const page of [...WEEKEND, ...BAKING]) extension.web.pages.set(page.url, article(page));
});
afterAll(() => extension.close());

const linkTo = ({ url }) => `a[href="${url}"]`;
const pause = (paused) => extension.callBackground("configure", { paused });
const exported = () => extension.callBackground("exportPart", 0, {});
const read = (page) => extension.waitUntilLearned(({ type }, row) => type === "visit" && row.url === page.url);

const search = (query, results = WEEKEND) => extension.open(googleUrl(query), google(results));

async function follow(tab, page) {
  await tab.bringToFront();
  await Promise.all([tab.waitForNavigation(), tab.click(linkTo(page))]);
}

async function readFooter(tab) {
  const popup = await extension.popup(tab);
  const line = await textOf(popup, "footer .label");
  await popup.close();
  return line;
}

test("a tab from before Start says so", async () => {
  const tabs = [await extension.open(BAKING[0].url), await extension.open(googleUrl("early"), google(WEEKEND))];
  await press(extension.own, "Start");
  await extension.own.waitForSelector(".started");
  for (const tab of tabs)
    expect(await readFooter(tab)).toMatch(/^Not learning: this tab is from before Penchant started/);
  await tabs[0].reload();
  await extension.ready(tabs[0]);
  expect(await readFooter(tabs[0])).toBe("Learning from crumb.example");
});

describe("once started", () => {
  beforeEach(async () => {
    for (const page of await extension.browser.pages()) if (page !== extension.own) await page.close();
    await extension.callBackground("prefer", { allowOnly: false, allowedSites: [] });
    await extension.callBackground("configure", { paused: false, excludedSites: [] });
    await extension.callBackground("wipe");
  });

  test("a search from a pause stays out, although it is re-ordered and clicked afterwards", async () => {
    await pause(true);
    const tab = await search("zqpaused");
    await pause(false);
    expect(await readFooter(tab)).toMatch(/from before you resumed/);
    const popup = await extension.popup(tab);
    await press(popup, "Pin paddle.example");
    await expect.poll(() => textOf(popup)).toMatch(/results moved/);
    await popup.close();
    await follow(tab, WEEKEND[0]);
    await read(WEEKEND[0]);
    expect(await exported()).not.toMatch(/zqpaused|^list/m);
  });

  test.each([
    ["is restored", ""],
    ["is loaded again", UNCACHEABLE],
  ])("a page from a pause stays out when Back %s", async (_, script) => {
    await pause(true);
    const tab = await extension.open("https://paused.example/", article({ title: "Zqpaused" }, script));
    extension.web.pages.set("https://paused.example/next", article({ title: "Next" }));
    await tab.goto("https://paused.example/next");
    await pause(false);
    await tab.bringToFront();
    await Promise.all([tab.waitForNavigation(), tab.evaluate(() => history.back())]);
    await extension.ready(tab);
    expect(await readFooter(tab)).toMatch(script ? /you came back/ : /before you resumed/);
    await extension.flushEvents(tab);
    expect(await exported()).not.toMatch(/zqpaused/i);
  });

  test("an application that was opened in a pause teaches its later pages", async () => {
    await pause(true);
    const tab = await extension.open("https://app.example/one", article({ title: "Zqpaused" }));
    await pause(false);
    const show = (path, title) =>
      tab.evaluate(
        (path, title) => {
          history.pushState(null, "", path);
          document.title = document.querySelector("h1").textContent = title;
        },
        path,
        title,
      );
    await tab.bringToFront();
    await show("/two", "Later");
    await read({ url: "https://app.example/two" });
    await show("/one", "Zqpaused");
    await extension.flushEvents(tab);
    expect(await exported()).not.toMatch(/zqpaused/i);
  });

  test("history and bookmarks from a pause are not imported, even after a wipe", async () => {
    await pause(true);
    const tab = await extension.open("https://paused.example/blog/zqimported-post", article({ title: "Zqimported" }));
    await extension.own.evaluate((url) => chrome.bookmarks.create({ url, title: "Zqimported" }), tab.url());
    await pause(false);
    await extension.go(tab, "https://paused.example/blog/later-post", article({ title: "Later" }));
    await extension.flushEvents(tab);
    await extension.callBackground("wipe");
    for (const [index, source] of ["history", "bookmarks"].entries()) {
      await press(extension.own, `Learn from ${source}`);
      await expect.poll(async () => (await textOf(extension.own)).match(/Learned from/g)).toHaveLength(index + 1);
    }
    expect(await exported()).toMatch(/later-post/);
    expect(await exported()).not.toMatch(/zqimported/i);
  });

  test("allow-only keeps a search, but no result or like from another site", async () => {
    await extension.callBackground("prefer", {
      allowOnly: true,
      allowedSites: ["google.com", "links.example", "harmless.example"],
    });
    const tab = await search("allowed");
    await follow(tab, WEEKEND[0]);
    await extension.flushEvents(tab);
    await expect(extension.like([WEEKEND[2]])).rejects.toThrow();
    const { rows } = await extension.waitUntilLearned(({ query }) => query === "allowed");
    expect(rows.map(({ url }) => url)).toEqual([WEEKEND[1].url]);
    expect(await exported()).not.toMatch(/motors|stage/);
  });

  test.each([
    ["denied", "https://denied.example/a"],
    ["private", "https://clinic.example/a"],
  ])("a search is taken back once it leads to a %s site", async (_, url) => {
    await extension.callBackground("configure", { excludedSites: ["denied.example"] });
    const results = WEEKEND.with(1, { url, title: "Zqsecret" });
    const tab = await search("zqsecret", results);
    await tab.click(linkTo(results[0]), { button: "middle" });
    await extension.waitUntilLearned(({ query }) => query === "zqsecret");
    await tab.click(linkTo(results[1]), { button: "middle" });
    await expect.poll(exported).not.toMatch(/zqsecret/i);
    expect(await readFooter(tab)).toMatch(/^Not learning: this list leads to private/);
  });

  test("a page that draws itself late is judged by what it comes to show", async () => {
    const tab = await extension.open("https://late.example/a", html("Loading", "<div></div>"));
    await sleepInPage(tab, 700);
    await tab.evaluate(() => {
      document.title = "Knots";
      document.body.append("How to tie a bowline.");
    });
    await extension.flushEvents(tab);
    expect((await read({ url: "https://late.example/a" })).rows[0].title).toBe("Knots");
  });

  test("a click is learned after another entry is forgotten, and not after its own search is", async () => {
    await extension.open(BAKING[0].url);
    const other = await read(BAKING[0]);
    const tab = await search("still open");
    await extension.callBackground("forget", { event: other.id });
    await tab.bringToFront();
    await tab.click(linkTo(WEEKEND[1]), { button: "middle" });
    const list = await extension.waitUntilLearned(
      ({ query, rows }) => query === "still open" && rows.some((row) => row.opened),
    );

    await extension.callBackground("forget", { event: list.id });
    expect(await readFooter(tab)).toMatch(/you forgot/);
    await follow(tab, WEEKEND[2]);
    await read(WEEKEND[2]);
    expect(await exported()).not.toMatch(/still open|starter/);
  });

  test("a double click on Never here erases nothing, and erasing an engine takes its searches", async () => {
    const tab = await search("zqengine");
    await tab.click(linkTo(WEEKEND[1]), { button: "middle" });
    await extension.waitUntilLearned(({ query }) => query === "zqengine");
    const popup = await extension.popup(tab);
    const questions = [];
    let agrees = false;
    popup.on("dialog", (dialog) => questions.push(dialog.message()) && (agrees ? dialog.accept() : dialog.dismiss()));
    await popup.click("footer button", { count: 2, delay: 150 });
    await expect.poll(() => textOf(popup, "footer")).toMatch(/deny list/);
    expect(await exported()).toMatch(/zqengine/);

    agrees = true;
    await press(popup, "Erase its past");
    await expect.poll(exported).not.toMatch(/zqengine/);
    expect(questions.at(-1)).toMatch(/everything from google.com\? That erases or cuts 1 event,/);
    await press(popup, "Close");
    await press(popup, "Undo");
    await expect.poll(async () => (await extension.callBackground("state")).settings.excludedSites).toEqual([]);
  });

  test("session storage, which content scripts can read, holds no query and no page", async () => {
    await follow(await search("zqsession"), WEEKEND[0]);
    await extension.waitUntilLearned(({ type, query }) => type === "visit" && query === "zqsession");
    const open = () => extension.own.evaluate(async () => JSON.stringify(await chrome.storage.session.get()));
    await expect.poll(open).not.toMatch(/zqsession|motors|Track days/);
  });
});

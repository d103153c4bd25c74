import { beforeEach, describe, expect, test } from "vitest";
import { waitUntil } from "../support/web.js";
import {
  APP_NAMES,
  BAKING_INDEX,
  getTitles,
  NEWS_URL,
  readCards,
  readMarkedTitles,
  readTitles,
  renderApp,
  renderCard,
  renderFrontPage,
  renderPage,
  STORIES,
} from "./support/cards.js";
import { press, sleepInPage, textOf } from "./support/extension.js";
import { setUpExtension, shows } from "./support/fresh.js";
import { article, BAKING, html } from "./support/pages.js";

const ORIGINAL = getTitles(...STORIES.keys());
const readMarkup = (tab) => tab.evaluate(() => document.documentElement.outerHTML);
const expectTitles = (tab, ...indices) => expect.poll(() => readTitles(tab)).toEqual(getTitles(...indices));

/** Returns the extension, whose settings for "For you" are reset before each test, with functions to change it. */
function useExtension(browser) {
  const extension = setUpExtension(browser);
  beforeEach(() => extension.callBackground("prefer", { forYouSites: {}, forYouEverywhere: false, customSites: [] }));
  return {
    extension,
    setRule: (action, kind, value) => extension.callBackground("setRules", [{ action, kind, value }]),
    setForYou: (isOn) => extension.callBackground("setForYou", NEWS_URL, isOn),
  };
}

describe.each(["chrome", "firefox"])("in %s", (browser) => {
  const { extension, setRule, setForYou } = useExtension(browser);

  test("nothing changes until For you is on, and turning it off restores the page exactly", async () => {
    await extension.like(BAKING);
    await setRule("block", "word", "golf");
    await setRule("lower", "word", "opera");
    const tab = await extension.open(NEWS_URL, renderFrontPage());
    await expect.poll(() => extension.badge(tab)).toBe("+");
    const served = await tab.evaluate(
      (page) => new DOMParser().parseFromString(page, "text/html").documentElement.outerHTML,
      renderFrontPage(),
    );
    const countAnimations = () => tab.evaluate(() => document.getAnimations().length);
    expect([await readMarkup(tab), await countAnimations()]).toEqual([served, 0]);

    for (let round = 0; round < 2; round++) {
      await extension.callContentScript(tab, "toggleForYou");
      await expect.poll(() => readTitles(tab)).toHaveLength(9);
      const cards = await readCards(tab);
      expect(cards[0]).toEqual({ title: STORIES[BAKING_INDEX].title, isMarked: true, isDimmed: false });
      expect(cards.filter(({ isMarked }) => isMarked)).toHaveLength(1);
      expect(cards.filter(({ isDimmed }) => isDimmed).map(({ title }) => title)).toEqual(getTitles(2));
      await expect.poll(() => extension.badge(tab)).toBe("1");

      await setForYou(false);
      await expect.poll(() => readMarkup(tab)).toBe(served);
      expect(await countAnimations()).toBe(0);
    }
    await expect.poll(() => extension.badge(tab)).toBe("");
  });
});

describe("For you", () => {
  const { extension, setRule, setForYou } = useExtension("chrome");
  const pinStory = (index) => setRule("pin", "path", STORIES[index].url.replace("https://", ""));
  const readSpokenText = async (tab) => JSON.stringify(await tab.accessibility.snapshot());

  test("is one press in the popup, is remembered for that site only, and gives the reason in the panel", async () => {
    await extension.like(BAKING);
    const tab = await extension.open(NEWS_URL, renderFrontPage());
    const popup = await extension.popup(tab);
    await shows(popup, /10 cards found[\s\S]*gazette\.example can see those changes[\s\S]*Bake your first/);
    await press(popup, "For you");
    await shows(popup, "1 card marked");
    await popup.close();

    await tab.reload();
    await expect.poll(() => readMarkedTitles(tab)).toEqual(getTitles(BAKING_INDEX));
    await shows(
      await extension.panel(tab, STORIES[BAKING_INDEX].url),
      /For you\n[\s\S]*(sourdough|bread).*\n[\s\S]*(interest|liked|mention)/i,
    );
    const other = await extension.open("https://other.example/", renderFrontPage());
    await expect.poll(() => extension.badge(other)).toBe("+");
    expect(await readTitles(other)).toEqual(ORIGINAL);
  });

  test("for all sites, from the welcome page, spares an inbox, a bank and a site where it is off", async () => {
    await setRule("block", "word", "golf");
    await extension.own.bringToFront();
    await extension.own.locator("label::-p-text(For you on all sites)").click();
    await waitUntil(async () => (await extension.callBackground("state")).preferences.forYouEverywhere);
    await extension.callBackground("setForYou", "https://off.example/", false);
    const inbox = html("Inbox (3)", `<a href="/logout">Sign out</a><main>${STORIES.map(renderCard).join("")}</main>`);
    const spared = {
      "https://post.example/inbox": inbox,
      "https://www.chase.com/": renderFrontPage(),
      "https://off.example/": renderFrontPage(),
    };
    for (const [url, page] of Object.entries(spared)) {
      const tab = await extension.open(url, page);
      await sleepInPage(tab, 300);
      expect([url, await readTitles(tab), await tab.$$("span")]).toEqual([url, ORIGINAL, []]);
    }
    await expectTitles(await extension.open(NEWS_URL, renderFrontPage()), 0, 2, 3, 4, 5, 6, 7, 8, 9);
  });

  test("blocks an author from the panel, counts the hidden cards, and undoes that", async () => {
    await setForYou(true);
    const tab = await extension.open(NEWS_URL, renderFrontPage());
    const panel = await extension.panel(tab, STORIES[1].url);
    await panel.locator("::-p-text(Block Bo)").click();
    await expectTitles(tab, 0, 2, 3, 5, 6, 8, 9);
    expect((await extension.callBackground("state")).rules).toMatchObject([
      { action: "block", kind: "path", value: "gazette.example/author/bo" },
    ]);
    await panel.locator("footer button").click();
    await expectTitles(tab, ...STORIES.keys());
    await panel.locator("::-p-text(Block Bo)").click();
    await expectTitles(tab, 0, 2, 3, 5, 6, 8, 9);
    await tab.reload();
    await expect.poll(() => readSpokenText(tab)).toContain("Penchant hid 3 blocked results.");
  });

  test("leaves no hole in a grid, also after more cards have loaded", async () => {
    await setForYou(true);
    await setRule("block", "word", "golf");
    const tab = await extension.open(
      NEWS_URL,
      renderFrontPage(STORIES.slice(0, 5), "display: grid; grid-template-columns: repeat(3, 200px)"),
    );
    await expectTitles(tab, 0, 2, 3, 4);
    await tab.evaluate(
      (cards) => list.insertAdjacentHTML("beforeend", cards),
      STORIES.slice(5).map(renderCard).join(""),
    );
    const readColumns = () =>
      tab.$$eval(".card", (cards) =>
        cards.filter((card) => card.offsetHeight > 0).map((card) => (card.offsetLeft - 100) / 200),
      );
    await expect.poll(readColumns).toEqual([0, 1, 2, 0, 1, 2, 0, 1, 2]);
  });

  test("orders each batch of an endless list among itself, and each list of a page on its own", async () => {
    await setForYou(true);
    for (const index of [2, 5, 9]) await pinStory(index);
    const renderList = (id, from, to) => `<div id=${id}>${STORIES.slice(from, to).map(renderCard).join("")}</div>`;
    const tab = await extension.open(NEWS_URL, renderPage(renderList("top", 0, 3) + renderList("list", 3, 6)));
    await expectTitles(tab, 2, 0, 1, 5, 3, 4);
    await tab.evaluate(
      (cards) => list.insertAdjacentHTML("beforeend", cards),
      STORIES.slice(6).map(renderCard).join(""),
    );
    await expectTitles(tab, 2, 0, 1, 5, 3, 4, 9, 6, 7, 8);
  });

  test("moves no card under the pointer, and completes the order when the pointer leaves", async () => {
    await pinStory(9);
    await setRule("block", "word", "golf");
    const tab = await extension.open(NEWS_URL, renderFrontPage());
    const hovered = await tab.$(`a[href="${STORIES[3].url}"]`);
    await hovered.hover();
    const box = await hovered.boundingBox();
    await setForYou(true);
    await expectTitles(tab, 0, 2, 3, 9, 4, 5, 6, 7, 8);
    await sleepInPage(tab, 200);
    expect(await hovered.boundingBox()).toEqual(box);
    await tab.mouse.move(5, 5);
    await expectTitles(tab, 9, 0, 2, 3, 4, 5, 6, 7, 8);
  });

  test("hides the item, not the element, in a virtual list that recycles its rows", async () => {
    await setForYou(true);
    await pinStory(3);
    await setRule("block", "word", "golf");
    const rows = STORIES.slice(0, 4).map((story, index) =>
      renderCard(story).replace("color:#333", `position:absolute;top:${100 + 60 * index}px`),
    );
    const tab = await extension.open(NEWS_URL, renderPage(`<div>${rows.join("")}</div>`));
    await expectTitles(tab, 0, 2, 3);
    const scrollTo = (first) =>
      tab.$$eval(
        "h3 a",
        (links, stories) => {
          for (const [index, link] of links.entries())
            Object.assign(link, { href: stories[index].url, text: stories[index].title });
        },
        STORIES.slice(first),
      );
    await scrollTo(4);
    await expectTitles(tab, 4, 5, 6, 7);
    await scrollTo(1);
    await expectTitles(tab, 2, 3, 4);
  });

  test.each(APP_NAMES)("a %s list survives more cards, a removal, a re-sort and turning it off", async (name) => {
    await setForYou(true);
    await pinStory(4);
    await setRule("block", "word", "golf");
    const tab = await extension.open(NEWS_URL, await renderApp(name, STORIES.slice(0, 5)));
    const errors = [];
    tab.on("pageerror", (error) => errors.push(error));
    const render = (...indices) =>
      tab.evaluate(
        (stories) => setStories(stories),
        indices.map((index) => STORIES[index]),
      );
    const expectUnordered = (...indices) =>
      expect.poll(async () => (await readTitles(tab)).sort()).toEqual(getTitles(...indices).sort());

    // Lit delimits each card with comments, so its cards stay in place.
    const firstCards = name === "Lit" ? [0, 2, 3, 4] : [4, 0, 2, 3];
    await expectTitles(tab, ...firstCards);
    await render(0, 1, 2, 3, 4, 5, 6);
    await expectTitles(tab, ...firstCards, 5, 6);
    await render(0, 1, 3, 4, 5, 6);
    await expectUnordered(0, 3, 4, 5, 6);
    await render(6, 5, 3, 0, 4, 1);
    await expectTitles(tab, 6, 5, 3, 0, 4);
    await render(6, 8, 5, 3, 0, 4, 1);
    await expectUnordered(6, 8, 5, 3, 0, 4);
    await setForYou(false);
    await expectTitles(tab, 6, 8, 5, 3, 0, 4, 1);
    expect(errors).toEqual([]);
  });

  test("an idle page runs no script of the extension", async () => {
    await setForYou(true);
    await setRule("block", "word", "golf");
    const tab = await extension.open(NEWS_URL, renderFrontPage());
    await expect.poll(() => readSpokenText(tab)).toContain("hid 1 blocked result");
    await sleepInPage(tab, 3000);
    const session = await tab.createCDPSession();
    await session.send("Profiler.enable");
    await session.send("Profiler.startPreciseCoverage", { callCount: true });
    const takeCalls = async () =>
      (await session.send("Profiler.takePreciseCoverage")).result
        .filter(({ url }) => url.endsWith("content.js"))
        .flatMap(({ functions }) =>
          functions.filter(({ ranges }) => ranges[0].count > 0).map(({ functionName }) => functionName),
        );
    await sleepInPage(tab, 2000);
    expect(await takeCalls()).toEqual([]);
    await tab.evaluate((card) => list.insertAdjacentHTML("beforeend", card), renderCard(STORIES[0]));
    expect(await takeCalls()).not.toEqual([]);
  });

  test("learns what is shown and opened on a public list, but nothing from an inbox or an account page", async () => {
    const openThirdCard = async (url, page) => {
      const tab = await extension.open(url, page);
      extension.web.pages.set(STORIES[2].url, "<p>");
      await tab.click(`a[href="${STORIES[2].url}"]`);
      await tab.waitForFunction((url) => location.href === url, {}, STORIES[2].url);
      return tab;
    };
    const content = `<a href="/logout">Sign out</a><main>${STORIES.map(renderCard).join("")}</main>`;
    await openThirdCard(`${NEWS_URL}inbox`, html("Inbox (3)", content));
    await extension.flushEvents(await openThirdCard(`${NEWS_URL}account/orders`, html("Your orders", content)));
    expect((await extension.history()).filter(({ type }) => type === "list")).toEqual([]);

    await openThirdCard(NEWS_URL, renderFrontPage());
    const { rows } = await extension.waitUntilLearned(({ type }) => type === "list");
    expect(rows.slice(0, 4).map(({ title, opened }) => [title, !!opened])).toEqual(
      ORIGINAL.slice(0, 4).map((title, index) => [title, index === 2]),
    );
  });

  test("a click on one card teaches a site, after a preview that changes nothing", async () => {
    await setRule("block", "word", "golf");
    const links = STORIES.map(
      ({ url, title }, index) => `<div class="entry n${index}"><h3><a href="${url}">${title}</a></h3></div>`,
    );
    const tab = await extension.open(
      NEWS_URL,
      renderPage(`<p>Welcome</p><aside class="picks">${links.join("")}</aside>`),
    );
    const popup = await extension.popup(tab);
    await press(popup, "Teach Penchant a list on this page").catch(() => {}); // The popup closes itself.
    await expect.poll(() => readSpokenText(tab)).toContain("Click the title of one card");
    await tab.click("p");
    await tab.click(`a[href="${STORIES[4].url}"]`);
    await expect.poll(() => readSpokenText(tab)).toContain("Found 10 cards");
    expect([
      tab.url(),
      await readTitles(tab),
      (await extension.callBackground("state")).preferences.customSites,
    ]).toEqual([NEWS_URL, ORIGINAL, []]);

    await tab.mouse.move(5, 5);
    await tab.keyboard.press("Enter");
    await expectTitles(tab, 0, 2, 3, 4, 5, 6, 7, 8, 9);
    await tab.reload();
    await expectTitles(tab, 0, 2, 3, 4, 5, 6, 7, 8, 9);
  });

  test("the popup lists only unread cards, and names today's Reddit", async () => {
    await extension.like(BAKING);
    const read = {
      ...STORIES[0],
      url: `${NEWS_URL}news/2000-sourdough-bread-with-a-rye-starter`,
      title: "Sourdough bread with a rye starter",
    };
    const tab = await extension.open(read.url, article(read));
    await extension.waitUntilLearned(({ type }) => type === "visit");
    await extension.go(tab, NEWS_URL, renderFrontPage([read, ...STORIES]));
    const popup = await extension.popup(tab);
    await shows(popup, STORIES[BAKING_INDEX].title, ".results");
    expect(await textOf(popup, ".results .title")).toBe(STORIES[BAKING_INDEX].title);
    expect(await popup.$$(".results li")).toHaveLength(1);

    const posts = STORIES.map(
      ({ title }, index) =>
        `<article><shreddit-post><a slot=title href="/r/a/comments/${index}/">${title}</a></shreddit-post></article>`,
    );
    await extension.go(tab, "https://www.reddit.com/r/a/", html("r/a", posts.join("")));
    await shows(await extension.popup(tab), /10 cards found\s+on Reddit/);
  });
});

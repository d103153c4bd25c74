import { describe, expect, test } from "vitest";
import { waitUntil } from "../support/web.js";
import { press } from "./support/extension.js";
import { openView, setUpExtension, shows } from "./support/fresh.js";
import { article, BAKING, google, googleUrl, hackerNews, html, titles, WEEKEND } from "./support/pages.js";

const ORIGINAL = WEEKEND.map(({ title }) => title);

describe("the button on each result", () => {
  const extension = setUpExtension();
  const rules = async () => (await extension.callBackground("state")).rules;
  const click = (panel, name, pressed) => panel.locator(`[aria-label^="${name}"][aria-pressed=${pressed}]`).click();

  test("says why the result moved and when it was read, and tells the site nothing", async () => {
    await extension.like(BAKING);
    const read = await extension.open(WEEKEND[7].url, article(WEEKEND[7]));
    await extension.waitUntilLearned(({ type }) => type === "visit");
    await read.close();
    const tab = await extension.open(googleUrl("why"), google(WEEKEND));
    await waitUntil(() => extension.badge(tab));
    const panel = await extension.panel(tab, WEEKEND[7].url);
    await shows(panel, /Moved up \d+ places?\n[\s\S]*Last read (just now|\d+ minutes? ago)/);

    const seen = await tab.evaluate(() => {
      const spans = [...document.querySelectorAll("span")];
      const sizes = spans
        .filter((span) => span.closest("#rso"))
        .map((span) => `${span.offsetWidth} ${span.offsetHeight}`);
      return {
        markup: [...new Set(spans.map((span) => span.outerHTML + span.shadowRoot))],
        sizes: [sizes.length, ...new Set(sizes)],
        frames: window.length,
        found: window.find("Moved up", false, false, true, false, true),
        requests: performance.getEntries().filter(({ name }) => name.includes("extension")),
      };
    });
    await click(panel, "More", false);
    await click(panel, "More", true);
    await shows(panel, "Taken back.");
    expect(await extension.history("first sourdough")).toContainEqual(expect.objectContaining({ type: "visit" }));
    expect(seen).toEqual({
      markup: ["<span></span>null"],
      sizes: [10, "24 24"],
      frames: 0,
      found: false,
      requests: [],
    });
  });

  test("works by keyboard alone, undoes a block, and gives the focus back", async () => {
    const tab = await extension.open(googleUrl("keys"), google(WEEKEND));
    const keys = async (...keys) => {
      for (const key of keys) await tab.keyboard.press(key);
    };
    await tab.waitForSelector("#rso span");
    await tab.focus(`a[href="${WEEKEND[4].url}"]`);
    await keys("Tab", "Enter");
    const panel = await tab.waitForFrame((frame) => frame.url().endsWith("/panel.html"));
    await panel.waitForSelector("main:focus");
    await keys("Tab", "Tab", "Tab", "Tab", "Enter");
    await shows(panel, "Blocked rails.example.");
    await expect.poll(() => titles(tab)).toEqual(ORIGINAL.toSpliced(4, 1));
    await keys("Tab", "Enter");
    await shows(panel, "Undone.");
    expect([await titles(tab), await rules()]).toEqual([ORIGINAL, []]);
    await keys("Escape");
    await expect
      .poll(() => tab.evaluate(() => document.activeElement.closest(".Ww4FFb")?.textContent))
      .toContain(ORIGINAL[4]);
  });

  test("shows the stored state, a parent site's rule included, and undo brings back what a press replaced", async () => {
    const results = WEEKEND.with(4, { ...WEEKEND[4], url: "https://night.rails.example/trips" });
    await extension.like([results[4]]);
    await extension.callBackground("setRules", [{ kind: "site", value: "rails.example", action: "pin" }]);
    const tab = await extension.open(googleUrl("stored"), google(results));
    const panel = await extension.panel(tab, results[4].url);
    const pressed = () => panel.$$eval("[aria-pressed=true]", (all) => all.map((button) => button.ariaLabel));
    expect(await pressed()).toEqual(["More like this", "Pin rails.example"]);

    await click(panel, "Less", false);
    await expect.poll(pressed).toEqual(["Less like this", "Pin rails.example"]);
    await panel.locator("footer button").click();
    await expect.poll(pressed).toEqual(["More like this", "Pin rails.example"]);
    await click(panel, "Pin", true);
    await expect.poll(rules).toEqual([]);
    expect((await extension.history()).filter(({ type }) => type !== "list").map(({ type }) => type)).toEqual(["like"]);
  });

  test("blocks one post of a forum, and unpins an encoded address", async () => {
    const posts = [1, 2].map((id) => ({ url: `item?id=${id}`, title: `Ask HN: question ${id}` }));
    const forum = await extension.open("https://news.ycombinator.com/ask", hackerNews(posts));
    await click(await extension.panel(forum, posts[0].url), "Block this page", false);
    await expect.poll(() => titles(forum, "a")).toEqual([posts[1].title]);
    await extension.callBackground("wipe");

    const rows = ["Digimon", "Pok%C3%A9mon"].map(
      (name) => `<li><div class=mw-search-result-heading><a href="/wiki/${name}">${name}</a></div>`,
    );
    const wiki = await extension.open(
      "https://en.wikipedia.org/w/index.php?search=mon",
      html("Search", `<ul class=mw-search-results>${rows.join("")}</ul>`),
    );
    const panel = await extension.panel(wiki, "/wiki/Pok%C3%A9mon");
    await click(panel, "Pin", false);
    await shows(panel, "You pinned en.wikipedia.org/wiki/Pokémon");
    await click(panel, "Pin", true);
    await expect.poll(rules).toEqual([]);
  });

  test("takes back a like of a result whose link hides its address, and whose title is stored scrubbed", async () => {
    const hidden = { ...WEEKEND[0], title: "Write to bob@mail.example today", href: "/goto?url=opaque" };
    const tab = await extension.open(googleUrl("goto"), google(WEEKEND.with(0, hidden)));
    const panel = await extension.panel(tab, hidden.href);
    await click(panel, "More", false);
    await click(panel, "More", true);
    await shows(panel, "Taken back.");
    expect((await extension.history()).filter(({ type }) => type === "like")).toEqual([]);
  });

  test("lets one site back in that a list blocks", async () => {
    await extension.callBackground("saveBlocklist", "*://*.example/*", { name: "All" });
    const tab = await extension.open(googleUrl("all"), google(WEEKEND));
    await expect.poll(() => titles(tab)).toEqual([]);
    const popup = await extension.popup(tab);
    await press(popup, "Block rails.example");
    await expect.poll(() => titles(tab)).toEqual([ORIGINAL[4]]);
    expect(await extension.callBackground("blocklistText", "My exceptions")).toBe("@*://*.rails.example/*");
  });

  test("a block on a www host covers its domain, unless that is a public suffix", async () => {
    const hosts = ["www.pinterest.com", "uk.pinterest.com", "www.gov.uk", "tfl.gov.uk"];
    const results = hosts.map((host, index) => ({ ...WEEKEND[index], url: `https://${host}/page` }));
    const tab = await extension.open(googleUrl("www"), google(results));
    const popup = await extension.popup(tab);
    await press(popup, "Block pinterest.com");
    await press(popup, "Block www.gov.uk");
    await expect.poll(() => titles(tab)).toEqual([ORIGINAL[3]]);
  });

  test("Pin, Block, Block in the popup keeps the pin, and each press can be undone", async () => {
    const popup = await extension.popup(await extension.open(googleUrl("twice"), google(WEEKEND)));
    const expectActions = (...actions) =>
      expect.poll(async () => (await rules()).map(({ action }) => action)).toEqual(actions);
    for (const [name, text] of [
      ["Pin", "Pinned"],
      ["Block", "Blocked"],
      ["Block", "Unblocked"],
    ]) {
      await popup.$eval(`[aria-label="${name} rails.example"]`, (button) => button.click());
      await shows(popup, `${text} rails.example.`, ".notices");
      await popup.waitForSelector(`[aria-label="${name} rails.example"][aria-pressed=${text !== "Unblocked"}]`);
    }
    await expectActions("pin");
    await press(popup, "Undo");
    await expectActions("block");
  });

  test("offers neither More nor Less for a site that is never learned from", async () => {
    const health = { ...WEEKEND[0], url: "https://www.webmd.com/rash" };
    const panel = await extension.panel(
      await extension.open(googleUrl("rash"), google(WEEKEND.with(0, health))),
      health.url,
    );
    expect(await panel.$$eval(".actions button", (buttons) => buttons.map(({ textContent }) => textContent))).toEqual([
      "Pin",
      "Block",
    ]);
  });

  test("covers no text in a table cell", async () => {
    const tab = await extension.open("https://news.ycombinator.com/", hackerNews(WEEKEND));
    await tab.waitForSelector(".titleline + span");
    const gaps = await tab.$$eval(".titleline", (lines) =>
      lines.map((line) => line.nextElementSibling.getBoundingClientRect().left - line.getBoundingClientRect().right),
    );
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
  });

  test("can be turned off", async () => {
    await extension.callBackground("setRules", [{ kind: "site", value: "attic.example", action: "pin" }]);
    const page = await openView(extension, "search-sites");
    await page.locator("label::-p-text(Show a button on each result)").click();
    await waitUntil(async () => !(await extension.callBackground("state")).preferences.pageControls);
    const tab = await extension.open(googleUrl("off"), google(WEEKEND));
    await waitUntil(() => extension.badge(tab));
    expect(await tab.$$("span")).toEqual([]);
  });
});

describe("in Firefox", () => {
  const extension = setUpExtension("firefox");

  test("the button and its panel work on a site with the strictest content security policy", async () => {
    const policy = `<head><meta http-equiv="content-security-policy" content="default-src 'none'">`;
    const tab = await extension.open(googleUrl("strict"), google(WEEKEND).replace("<head>", policy));
    await tab.bringToFront();
    const button = await tab.waitForSelector("#rso span");
    expect(await button.boundingBox()).toMatchObject({ width: 24, height: 24 });
    // Firefox shows Puppeteer nothing of the frame. But the panel asks this once it is drawn, and other pages hear it.
    await extension.own.evaluate(() =>
      chrome.runtime.onMessage.addListener(({ name }) => {
        window.isPanelDrawn ||= name === "getLastReadTime";
      }),
    );
    await button.click();
    await waitUntil(() => extension.own.evaluate(() => window.isPanelDrawn));
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await tab.keyboard.press(key);
    await expect.poll(() => titles(tab)).toEqual(ORIGINAL.slice(1));
  });
});

import { build } from "esbuild";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/index.js";
import { waitUntil } from "../support/web.js";
import { install, press, sleepInPage, textOf } from "./support/extension.js";
import { google, googleRow, googleUrl, hackerNews, html, titles, WEEKEND } from "./support/pages.js";
import { hasSaved, readSavedPages, squeeze } from "./support/saved.js";

let extension;
let tab;
beforeAll(async () => {
  extension = await install("chrome");
});
afterEach(async () => {
  await tab?.close();
  tab = undefined;
  await extension.callBackground("wipe");
});
afterAll(() => extension.close());

const rule = (action, kind, ...values) =>
  extension.callBackground(
    "setRules",
    values.map((value) => ({ action, kind, value })),
  );
const pinSites = (...pages) => rule("pin", "site", ...pages.map(({ url }) => new URL(url).hostname));
const inOrder = (pages) => pages.map(({ title }) => title);
const firstTitle = async (selector) => (await titles(tab, selector))[0];

/** The tab's own account of its list, as the popup gets it. */
const report = async () => (await extension.callContentScript(tab, "describe")).list;

async function expectNothingLearned() {
  await extension.flushEvents(tab);
  expect((await extension.history()).map(({ rows }) => rows[0].title)).toEqual(["Marker"]);
}

describe.skipIf(!hasSaved)("saved pages", () => {
  const pages = readSavedPages("results");

  test.each(pages.filter(({ expected }) => expected.results.length))("$name re-ranks", async ({ html, expected }) => {
    tab = await extension.open(expected.page_url, html);
    const rows = async () => (await report())?.rows ?? [];
    const count = expected.results.length;
    await expect.poll(rows).toHaveLength(count);
    const text = () => tab.evaluate(() => [...document.body.textContent].sort().join(""));
    const original = await text();
    // By words alone, because scrubbed pages give all their results one address.
    const { title, text: snippet } = (await rows()).at(-1).item;
    // One like is not enough evidence in a search whose results are all on one subject.
    await extension.like(["a", "b", "c"].map((name) => ({ url: `https://${name}.example/`, title, text: snippet })));

    await tab.reload();
    await expect.poll(async () => (await rows()).slice(0, -1).map(({ from }) => from)).toContain(count - 1);
    expect(await rows()).toHaveLength(count);
    expect(await text()).toBe(original);
  });

  test.each(pages.filter(({ expected }) => !expected.results.length))("$name teaches nothing", async (page) => {
    await extension.callBackground("prefer", { searxngHosts: ["searx.be"] });
    tab = await extension.open(page.expected.page_url, page.html);
    expect((await report()).rows).toEqual([]);
    await expectNothingLearned();
  });
});

test("results trade slots, while ads and widgets stay and the page learns no reason", async () => {
  await pinSites(WEEKEND[9]);
  tab = await extension.open(googleUrl("slots"), google(WEEKEND));
  await expect.poll(() => firstTitle()).toBe(WEEKEND[9].title);
  const all = await tab.$$eval("h3", (all) => all.map((title) => title.textContent));
  expect([all.indexOf("AD"), all.indexOf("WIDGET"), all.length]).toEqual([0, 3, 12]);
  const letters = (markup) => [...markup].sort().join("");
  const served = await tab.evaluate(
    (page) => new DOMParser().parseFromString(page, "text/html").documentElement.outerHTML,
    google(WEEKEND),
  );
  const buttons = "<span></span>".repeat(WEEKEND.length);
  expect(letters(await tab.evaluate(() => document.documentElement.outerHTML))).toBe(letters(served + buttons));

  for (let stop = 0; stop < 3; stop++) await tab.keyboard.press("Tab");
  expect(await tab.evaluate(() => document.activeElement.href)).toBe(WEEKEND[9].url);
});

test("a story's three table rows move together, and the printed numbers stay", async () => {
  await pinSites(WEEKEND[2]);
  tab = await extension.open("https://news.ycombinator.com/", hackerNews(WEEKEND.slice(0, 3)));
  await expect
    .poll(async () => squeeze(await textOf(tab)))
    .toBe(squeeze(`1.${WEEKEND[2].title}2 points 2.${WEEKEND[0].title}0 points 3.${WEEKEND[1].title}1 points More`));
});

test("a rule holds over results that load later, and the site's order comes back on request", async () => {
  await pinSites(WEEKEND[8]);
  await rule("lower", "site", "motors.example");
  tab = await extension.open(googleUrl("later"), google(WEEKEND.slice(0, 5)));
  const shows = (...order) => expect.poll(() => titles(tab)).toEqual(order.map((index) => WEEKEND[index].title));
  await shows(1, 2, 3, 4, 0);
  await tab.evaluate((rows) => rso.insertAdjacentHTML("beforeend", rows), WEEKEND.slice(5).map(googleRow).join(""));
  await shows(8, 1, 2, 3, 4, 5, 6, 7, 9, 0);
  const popup = await extension.popup(tab);
  await press(popup, "Original order");
  await shows(...WEEKEND.keys());
  await press(popup, "My order");
  await shows(8, 1, 2, 3, 4, 5, 6, 7, 9, 0);
  await popup.close();
});

test("results trade places across a widget that splits the list", async () => {
  const list = (pages) =>
    `<ul class=results-standard>${pages.map(({ url, title }) => `<li><h2><a href="${url}">${title}</a></h2>`).join("")}</ul>`;
  await pinSites(WEEKEND[9]);
  const body = `<div class=results>${list(WEEKEND.slice(0, 3))}<h2>WIDGET</h2>${list(WEEKEND.slice(3))}</div>`;
  tab = await extension.open("https://www.mojeek.com/search?q=split", html("Mojeek", body));
  await expect.poll(() => firstTitle("h2")).toBe(WEEKEND[9].title);
  expect(await tab.$$eval("ul", (lists) => lists.map((list) => list.children.length))).toEqual([3, 7]);
});

test("nothing jumps under a pointer that got there first, and the popup then offers the order", async (context) => {
  // Without the timeout, only the pointer can be what stops the list from moving.
  const untimed = await install("chrome", { useProductionTimeout: false });
  context.onTestFinished(untimed.close);
  await untimed.callBackground("setRules", [{ action: "pin", kind: "site", value: "attic.example" }]);
  const late = await untimed.openUnanswered(googleUrl("aim"), google(WEEKEND));
  await late.tab.hover(`a[href="${WEEKEND[1].url}"]`);
  await late.answer();
  await waitUntil(async () => (await untimed.callContentScript(late.tab, "describe")).list.withheld);
  expect(await titles(late.tab)).toEqual(inOrder(WEEKEND));

  await press(await untimed.popup(late.tab), "My order");
  await expect.poll(async () => (await titles(late.tab))[0]).toBe(WEEKEND[9].title);
});

test("nor does anything move once the list has been on screen for a second", async () => {
  await pinSites(WEEKEND[9]);
  const late = await extension.openUnanswered(googleUrl("slow"), google(WEEKEND));
  tab = late.tab;
  await sleepInPage(tab, 1000);
  await late.answer();
  await waitUntil(async () => (await report()).withheld);
  expect(await titles(tab)).toEqual(inOrder(WEEKEND));
});

describe.each(["url", "index"])("a React list keyed by %s", (keyedBy) => {
  const app = `
    import { createElement as h, useState } from "react";
    import { createRoot } from "react-dom/client";
    function List() {
      const [rows, setRows] = useState(${JSON.stringify(WEEKEND.slice(0, 5))});
      window.setRows = setRows;
      const row = ({ url, title }, index) => h("li", { key: ${keyedBy}, "data-layout": "organic" }, h("h2", null, h("a", { href: url }, title)));
      return h("ol", { className: "react-results--main" }, h("li", { "data-layout": "ad" }, h("h2", null, "AD")), rows.map(row));
    }
    createRoot(document.body.firstChild).render(h(List));`;

  test("survives more results, a removal and a new search", async () => {
    const { outputFiles } = await build({
      stdin: { contents: app, resolveDir: root },
      bundle: true,
      minify: true,
      write: false,
    });
    const script = outputFiles[0].text.replaceAll("</script", "<\\/script");
    await pinSites(WEEKEND[4], WEEKEND[9]);
    await rule("block", "site", "threads.example");
    tab = await extension.open(
      "https://duckduckgo.com/?q=react",
      html("React", `<div></div><script>${script}</script>`),
    );
    const errors = [];
    tab.on("pageerror", (error) => errors.push(error));
    const shows = (...order) =>
      expect.poll(() => titles(tab, "h2")).toEqual(order.map((index) => WEEKEND[index].title));
    const render = (...order) =>
      tab.evaluate(
        (rows) => setRows(rows),
        order.map((index) => WEEKEND[index]),
      );

    await shows(4, 0, 1, 2, 3);
    await render(0, 1, 2, 3, 4, 5, 6, 9);
    await shows(4, 9, 0, 1, 2, 3, 6);
    await render(0, 1, 2, 3, 4, 5, 6);
    await shows(4, 0, 1, 2, 3, 6);
    await tab.evaluate(() => history.pushState(null, "", "?q=other"));
    await render(8, 7, 9);
    await shows(9, 8, 7);
    await expect
      .poll(() => tab.$$eval("ol span", (all) => all.map((span) => span.parentNode.tagName)))
      .toEqual(["LI", "LI", "LI"]);
    expect(errors).toEqual([]);
  });
});

test("an unknown layout is left alone, teaches nothing and is named in the popup", async () => {
  await pinSites(WEEKEND[9]);
  const rows = WEEKEND.map(({ url, title }) => `<section><h3><a href="${url}">${title}</a></h3></section>`);
  tab = await extension.open(googleUrl("unknown"), html("unknown - Google", rows.join("")));
  const popup = await extension.popup(tab);
  expect(await textOf(popup)).toMatch(/this Google page\. The layout is unknown/);
  await popup.close();
  expect(await titles(tab)).toEqual(inOrder(WEEKEND));
  await tab.click("a", { button: "middle" });
  await expectNothingLearned();
});

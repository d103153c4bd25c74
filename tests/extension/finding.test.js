import { afterAll, beforeAll, expect, test } from "vitest";
import { install, press, textOf } from "./support/extension.js";
import { article, BAKING, google, googleUrl, WEEKEND } from "./support/pages.js";

const VIDEO = { url: "https://tube.example/watch?v=dQw4w9WgXcQ", title: "Turning a bowl <b>& more" };
/** The token in the video's URL could be a secret, so only its markup proves it published. */
const VIDEO_MARKUP = `<script type="application/ld+json">${JSON.stringify({ "@type": "VideoObject", name: VIDEO.title })}</script>`;
const THREAD = { url: "https://news.example/item?id=8863", title: "Ask: collimating a telescope" };

let extension;
let tab;
const read = ({ title }) => extension.waitUntilLearned(({ type }, row) => type === "visit" && row.title === title);
const exported = () => extension.callBackground("exportPart", 0, {});
const opened = (url) => extension.browser.waitForTarget((target) => target.url() === url);

beforeAll(async () => {
  extension = await install("chrome");
  extension.web.pages.set(VIDEO.url, article(VIDEO, "", VIDEO_MARKUP));
  for (const page of [THREAD, ...BAKING, ...WEEKEND]) extension.web.pages.set(page.url, article(page));
  tab = await extension.open("about:blank");
  for (const page of [VIDEO, THREAD, ...BAKING]) await tab.goto(page.url).then(() => read(page));
});
afterAll(() => extension.close());

async function historyView(search = "") {
  const page = await extension.dashboard("history");
  page.on("dialog", (dialog) => dialog.accept());
  await page.waitForSelector(".remembered");
  await page.type("[type=search]", search);
  return page;
}

test("the popup finds a page through a typo, and Enter opens it", async () => {
  const popup = await extension.popup(tab);
  await popup.waitForSelector("input:focus");
  await popup.keyboard.type("bowl turnnig");
  await expect.poll(() => textOf(popup, "main")).toMatch(VIDEO.title);
  await popup.keyboard.press("ArrowDown");
  expect(await popup.evaluate(() => document.activeElement.href)).toBe(VIDEO.url);
  await popup.keyboard.press("ArrowUp");
  await Promise.all([opened(VIDEO.url), popup.keyboard.down("Enter").catch(() => {})]);
});

test("the address bar's keyword suggests pages as text, and opens the best", async () => {
  const worker = await (await extension.background()).worker();
  const suggested = await worker.evaluate(
    () =>
      new Promise((resolve) => {
        const { setDefaultSuggestion } = chrome.omnibox;
        chrome.omnibox.setDefaultSuggestion = (best) => setDefaultSuggestion(best).then(() => resolve(best));
        chrome.omnibox.onInputChanged.dispatch("bowl", () => {});
      }),
  );
  expect(suggested.description).toBe("Turning a bowl &#60;b&#62;&#38; more – tube.example");
  await worker.evaluate(() => chrome.omnibox.onInputEntered.dispatch("telescope colli", "newBackgroundTab"));
  await opened(THREAD.url);
  await worker.client.detach();
});

test("History finds a page by its subject, and links to it", async () => {
  const page = await historyView("astronomy");
  const first = () => page.$eval(".remembered a", ({ href, parentNode }) => `${href} ${parentNode.textContent}`);
  await expect.poll(first).toSatisfy((line) => line.startsWith(THREAD.url) && line.includes("related"));
});

test("forgetting a row by keyboard leaves the focus on the next", async () => {
  const page = await historyView();
  const labels = () => page.$$eval(".remembered button", (all) => all.map(({ ariaLabel }) => ariaLabel));
  const before = await labels();
  await (await page.$$(".remembered button"))[1].press("Enter");
  await expect.poll(labels).toEqual(before.toSpliced(1, 1));
  await expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe(before[2]);
});

test("forgetting a page takes it from its search, and forgetting a search takes it from its pages", async () => {
  for (const [query, page] of [
    ["zqfirst", WEEKEND[0]],
    ["zqsecond", WEEKEND[1]],
  ]) {
    const results = WEEKEND.filter((other) => other === page || WEEKEND.indexOf(other) > 1);
    await extension.go(tab, googleUrl(query), google(results));
    await Promise.all([tab.waitForNavigation(), tab.click(`a[href="${page.url}"]`)]);
    await extension.waitUntilLearned((entry) => entry.type === "visit" && entry.query === query);
  }
  // An entry's id changes with its last report.
  await extension.flushEvents(tab);
  const page = await historyView();
  await press(page, `Forget ${WEEKEND[0].title}`);
  await expect.poll(exported).not.toMatch(/motors|Track days/);
  await press(page, "Forget Searched for “zqsecond”");
  await expect.poll(exported).not.toMatch("zqsecond");
  expect(await exported()).toMatch(WEEKEND[1].url);
});

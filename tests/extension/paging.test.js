import { expect, test } from "vitest";
import { setUpExtension } from "./support/fresh.js";
import { article, google, googleUrl, UNCACHEABLE, WEEKEND } from "./support/pages.js";

const extension = setUpExtension();
const SECOND = WEEKEND.map((page) => ({ ...page, url: `${page.url}/two`, title: `More: ${page.title}` }));

/** Each search, newest first, as the positions of the results that were opened. */
const searches = async () =>
  (await extension.history())
    .filter(({ type }) => type === "list")
    .map(({ rows }) => rows.flatMap(({ opened, position }) => (opened ? position : [])));

async function follow(tab, page) {
  extension.web.pages.set(page.url, article(page));
  await extension.ready(tab);
  await Promise.all([tab.waitForNavigation(), tab.click(`a[href="${page.url}"]`)]);
}

test("page 2 and a page loaded again by Back are one search with true ranks; asking again is another", async () => {
  extension.web.pages.set(`${googleUrl("paged")}&start=10`, google(SECOND));
  const tab = await extension.open(googleUrl("paged"), google(WEEKEND, { extra: UNCACHEABLE }));
  await follow(tab, WEEKEND[6]);
  await expect.poll(searches).toEqual([[6]]);
  await tab.goBack();
  expect(await tab.evaluate(() => performance.getEntriesByType("navigation")[0].type)).toBe("back_forward");
  await follow(tab, WEEKEND[2]);
  await expect.poll(searches).toEqual([[2, 6]]);

  await tab.goto(`${googleUrl("paged")}&start=10`);
  await follow(tab, SECOND[0]);
  await expect.poll(searches).toEqual([[2, 6, expect.toSatisfy((position) => position >= 10)]]);
  const { rows } = (await extension.history()).find(({ type }) => type === "list");
  expect(rows.map(({ title }) => title).sort()).toEqual([...WEEKEND, ...SECOND].map(({ title }) => title).sort());

  extension.web.pages.set(`${googleUrl("paged")}&again`, google(WEEKEND));
  for (const count of [1, 2]) {
    await tab.goto(`${googleUrl("paged")}&again`);
    await follow(tab, WEEKEND[8]);
    await expect.poll(searches).toHaveLength(count);
  }
});

test("a later page that is opened directly counts from its own rank", async () => {
  const tab = await extension.open(`${googleUrl("deep")}&start=40`, google(WEEKEND));
  await follow(tab, WEEKEND[1]);
  await expect.poll(searches).toEqual([[41]]);
});

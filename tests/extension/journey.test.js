import { describe, test } from "vitest";
import { BROWSERS, sleep } from "../support/web.js";
import { install } from "./support/extension.js";
import { article, BAKING, google, googleUrl, titles, WEEKEND } from "./support/pages.js";

const MORE_THAN_A_GLANCE = 11_000;
const HALF_A_MINUTE = 30_000;

// Side by side, because both spend most of their time reading.
describe.concurrent.each(BROWSERS)("in %s", (name) => {
  test("reading lifts an unseen result, and one read three times rises from ninth", { timeout: 360_000 }, async (t) => {
    const { expect, onTestFinished } = t;
    const { open, go, web, waitUntilLearned, badge, close } = await install(name);
    onTestFinished(close);
    for (const page of [...BAKING, ...WEEKEND]) web.pages.set(page.url, article(page));
    const search = googleUrl("weekend ideas");
    const tab = await open(search, google(WEEKEND));
    const getPosition = async ({ title }) => (await titles(tab)).indexOf(title) + 1;
    expect(await titles(tab)).toEqual(WEEKEND.map(({ title }) => title));

    /** Stays on the page that has just been opened, and leaves it. Resolves to its visit, with the time spent. */
    async function read({ title }, ms) {
      const { time } = await waitUntilLearned(
        ({ type }, row) => type === "visit" && row.title === title && !row.dwellMs,
      );
      await sleep(ms);
      await tab.goto("about:blank");
      return waitUntilLearned((entry, row) => entry.time === time && row.dwellMs > ms - 5000);
    }

    for (const page of BAKING.slice(0, 2)) {
      await go(tab, page.url);
      await read(page, MORE_THAN_A_GLANCE);
    }
    await go(tab, search);
    expect(await getPosition(WEEKEND[7])).toBeLessThan(8);
    await expect.poll(async () => Number(await badge(tab))).toBeGreaterThan(1);

    const ninth = WEEKEND[8];
    expect(await getPosition(ninth)).toBeGreaterThan(3);
    for (let reading = 0; reading < 3; reading++) {
      await Promise.all([tab.waitForNavigation(), tab.click(`a[href="${ninth.url}"]`)]);
      await tab.mouse.move(0, 0);
      expect((await read(ninth, HALF_A_MINUTE)).query).toBe("weekend ideas");
      await go(tab, search);
    }
    expect(await getPosition(ninth)).toBeLessThanOrEqual(3);
    expect(web.requests.filter((url) => !web.pages.has(url) && !/favicon\.ico$/.test(url))).toEqual([]);
  });
});

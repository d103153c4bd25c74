import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { sleep } from "../support/web.js";
import { install } from "./support/extension.js";
import { article, BAKING, google, googleUrl, WEEKEND } from "./support/pages.js";

let extension;
beforeAll(async () => {
  extension = await install("chrome");
  for (const page of [...WEEKEND, ...BAKING]) extension.web.pages.set(page.url, article(page));
});
beforeEach(async () => {
  for (const page of await extension.browser.pages()) if (page !== extension.own) await page.close();
  await extension.callBackground("wipe");
});
afterAll(() => extension.close());

const linkTo = ({ url }) => `a[href="${url}"]`;
const openedIn = ({ rows }) => rows.filter(({ opened }) => opened).map(({ position }) => position);

test("a list holds its query, the rows that were on screen, and only real clicks", async () => {
  const tab = await extension.open(googleUrl("clicks"), google(WEEKEND, { rowHeight: 80 }));
  await tab.$eval(linkTo(WEEKEND[0]), (link) => {
    link.addEventListener("click", (event) => event.preventDefault());
    link.click();
  });
  await tab.click(linkTo(WEEKEND[1]), { button: "middle" });
  await tab.keyboard.down("Control");
  await tab.click(linkTo(WEEKEND[2]));
  await tab.keyboard.up("Control");
  await tab.focus(linkTo(WEEKEND[3]));
  await tab.keyboard.press("Enter");

  const list = await extension.waitUntilLearned((entry) => entry.type === "list" && openedIn(entry).includes(3));
  expect([list.query, openedIn(list), list.rows.length]).toEqual(["clicks", [1, 2, 3], 5]);
  await extension.waitUntilLearned(({ type }) => type === "visit");
  // The two tabs that opened in the background were never looked at.
  expect((await extension.history()).map(({ type }) => type)).toEqual(["visit", "list"]);
});

test("a link that hides its destination learns it from the page that follows", async () => {
  const hidden = WEEKEND.map((page, index) => ({ ...page, href: `/goto?url=CAES${index}` }));
  extension.web.pages.set("https://www.google.com/goto?url=CAES4", { redirect: WEEKEND[4].url });
  const tab = await extension.open(googleUrl("hidden"), google(hidden));
  await tab.click('a[href$="CAES4"]');

  const visit = await extension.waitUntilLearned(({ type }) => type === "visit");
  expect([visit.query, visit.rows[0].url]).toEqual(["hidden", WEEKEND[4].url]);
  const { rows } = await extension.waitUntilLearned(({ type }) => type === "list");
  expect(rows.slice(3, 5).map(({ url }) => url)).toEqual(["pixels.example", WEEKEND[4].url]);
});

test("a click and its dwell are stored once, although the background stops before, between and after", async () => {
  const tab = await extension.open(googleUrl("asleep"), google(WEEKEND));
  await extension.stopBackground();
  await tab.click(linkTo(WEEKEND[5]));
  await extension.waitUntilLearned(({ type }) => type === "visit");
  await extension.stopBackground();
  await sleep(1000);
  await tab.close();
  await extension.waitUntilLearned((_, row) => row.dwellMs > 1000);
  await extension.stopBackground();

  const [visit, list, ...others] = await extension.history();
  expect([visit.query, openedIn(list), others]).toEqual(["asleep", [5], []]);
});

test("a forgotten page stays forgotten when its tab is closed later", async () => {
  const tab = await extension.open(BAKING[0].url);
  await extension.callBackground("forget", {
    event: (await extension.waitUntilLearned(({ type }) => type === "visit")).id,
  });
  await extension.stopBackground();
  await tab.close();
  await extension.open(BAKING[1].url);
  await extension.waitUntilLearned((_, row) => row.url === BAKING[1].url);
  expect(await extension.history()).toHaveLength(1);
});

test("tabs that are restored but never shown leave the background asleep", async () => {
  // The welcome page asks for the state whenever it is shown.
  await extension.own.bringToFront();
  await extension.own.waitForFunction(() => !document.hidden);
  await extension.callBackground("state");
  await extension.stopBackground();
  const workers = () => extension.browser.targets().filter((target) => target.type() === "service_worker");
  await expect.poll(workers).toEqual([]);
  for (const { url } of WEEKEND) await extension.openInBackground(url);
  await sleep(800);
  expect(workers()).toEqual([]);
  expect(await extension.history()).toEqual([]);
});

test("it runs no timers while idle", async () => {
  const { own, open, waitUntilLearned } = extension;
  async function timersDuring(activity) {
    await own.tracing.start({ categories: ["devtools.timeline"] });
    await activity();
    const { traceEvents } = JSON.parse(Buffer.from(await own.tracing.stop()));
    return traceEvents.filter(({ name }) => /^(TimerFire|FireAnimationFrame|FireIdleCallback)$/.test(name)).length;
  }
  const busy = await timersDuring(async () => {
    await open(googleUrl("idle"), google(WEEKEND));
    await open(BAKING[0].url);
    await waitUntilLearned(({ type }) => type === "visit");
    await sleep(1500);
  });
  expect(busy).toBeGreaterThan(0);
  expect(await timersDuring(() => sleep(3000))).toBe(0);
});

test("the trial counts whose pick was opened", async () => {
  await extension.like(BAKING);
  await extension.callBackground("prefer", { trial: true });
  const tab = await extension.open(googleUrl("trial"), google(WEEKEND));
  await tab.click(linkTo(WEEKEND[7]));
  await expect.poll(() => extension.callBackground("trial")).toMatchObject({ wins: 1, losses: 0 });
});

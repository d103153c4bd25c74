import { build } from "esbuild";
import { renderToString } from "react-dom/server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { unseen, visits } from "../packaging/apps/page/scenario.js";
import { root, serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";
import { app as element } from "./react-app.js";

const CLIENT = `
  import { hydrateRoot } from "react-dom/client";
  import { open } from "./dist/index.js";
  import { app } from "./tests/browser/react-app.js";
  hydrateRoot(document.querySelector("main"), app(location.search === "?early" ? await open() : undefined));`;
const SOURCE = unseen.map((item) => item.title);
const FAVOURITE = SOURCE.at(-1);

const newPage = setUpChromium();
let server;

beforeAll(async () => {
  const bundle = await build({
    stdin: { contents: CLIENT, resolveDir: root },
    bundle: true,
    format: "esm",
    write: false,
  });
  const html = `<main>${renderToString(element())}</main><script type="module" src="/client.js"></script>`;
  server = await serve(root, { routes: { "/": html, "/client.js": bundle.outputFiles[0].text } });
});
afterAll(() => server?.close());

async function openApp(options) {
  const page = await newPage(options);
  await page.goto(server.url);
  await page.waitForFunction(() => globalThis.app?.profile);
  const titles = () => page.getByRole("listitem").allTextContents();
  return {
    page,
    titles,
    expectFirst: (title) => expect.poll(async () => (await titles())[0]).toBe(title),
    /** Teaches the profile, and waits until the list has been drawn with what it learned. */
    async learn() {
      await page.evaluate((events) => app.profile.learn(events), visits);
      await page.waitForFunction(() => new Set(app.rows.map((row) => row.probability)).size > 1);
    },
    change: (changes) => page.evaluate((changes) => app.change(changes), changes),
  };
}

test("the server renders the incoming order", () => {
  expect([...renderToString(element()).matchAll(/"button">(.*?)</g)].map((match) => match[1])).toEqual(SOURCE);
});

test.each(["", "?early"])(
  "hydration is clean with a stored profile that disagrees with the server %s",
  async (mode) => {
    const { page, learn, expectFirst } = await openApp();
    await learn();
    await page.goto(`${server.url}/${mode}`);
    await expectFirst(FAVOURITE);
    expect(page.errors).toEqual([]);
  },
);

test("rows stay put under the pointer and move once it leaves", async () => {
  const { page, titles, learn, expectFirst } = await openApp();
  await page.getByRole("listitem").nth(1).hover();
  await learn();
  expect(await titles()).toEqual(SOURCE);
  await page.getByRole("textbox").hover();
  await expectFirst(FAVOURITE);
});

test("rows stay put while the keyboard moves through them", async () => {
  const { page, titles, learn, expectFirst } = await openApp();
  await page.keyboard.press("Tab");
  await learn();
  for (const _ of SOURCE) {
    expect(await titles()).toEqual(SOURCE);
    await page.keyboard.press("Tab");
  }
  await expectFirst(FAVOURITE);
});

test("rows stay put after a tap, until a tap elsewhere", async () => {
  const { page, titles, learn, expectFirst, change } = await openApp({ hasTouch: true, isMobile: true });
  await change({ learn: false });
  await page.getByRole("button").first().tap();
  await learn();
  expect(await titles()).toEqual(SOURCE);
  await page.getByRole("textbox").tap();
  await expectFirst(FAVOURITE);
});

test("under the pointer, added rows go last and removed ones go", async () => {
  const { page, titles, learn, change } = await openApp();
  await page.getByRole("listitem").first().hover();
  await learn();
  const added = { url: "https://new.example", title: "A telescope for Saturn" };
  await change({ items: [...unseen.slice(1), added] });
  await expect.poll(titles).toEqual([...SOURCE.slice(1), added.title]);
});

test("a new search, or a new order from the caller, is shown at once under the pointer", async () => {
  const { page, titles, learn, expectFirst, change } = await openApp();
  await page.getByRole("listitem").first().hover();
  await change({ items: unseen.toReversed() });
  await expect.poll(titles).toEqual(SOURCE.toReversed());
  await change({ items: unseen });
  await learn();
  await change({ query: "best" });
  await expectFirst(FAVOURITE);
});

test("a click on a row is learned once, with its list", async () => {
  const { page } = await openApp();
  await page.getByRole("button", { name: SOURCE[2] }).click();
  const opened = async () =>
    (await page.evaluate(() => app.profile.history())).flatMap(({ rows }) => rows.filter((row) => row.opened));
  await expect.poll(opened).toMatchObject([{ title: SOURCE[2], position: 2 }]);
});

test("another name opens another profile", async () => {
  const { page, titles, learn, expectFirst, change } = await openApp();
  await learn();
  await expectFirst(FAVOURITE);
  await change({ name: "guest" });
  await page.waitForFunction(() => app.profile?.status.events === 0);
  expect(await titles()).toEqual(SOURCE);
});

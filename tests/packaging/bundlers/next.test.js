import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createApp } from "../../support/app.js";
import { setUpChromium } from "../../support/page.js";
import { unseen } from "../apps/page/scenario.js";
import { closeAfterTest, PAGE_APP } from "../outcome.js";

const LISTEN = ["--hostname", "127.0.0.1", "--port", "0"];
const titles = unseen.map((item) => item.title);
const newPage = setUpChromium();
let app;
let offline;

beforeAll(async () => {
  app = await createApp([PAGE_APP, "tests/packaging/apps/next"], { packages: ["next@16", "react@19", "react-dom@19"] });
  offline = { NODE_OPTIONS: `--require ${app.path}/offline.cjs` };
});
afterAll(() => app?.remove());

async function expectRenderedThenPersonal(url) {
  const page = await newPage();
  page.setDefaultTimeout(180_000);
  const html = await (await page.goto(url)).text();
  expect([...html.matchAll(/<li>(.*?)<\/li>/g)].map((match) => match[1])).toEqual(titles);

  const first = () => page.locator("ol > li").first().textContent();
  await page.getByRole("button", { name: "Learn" }).click();
  await expect.poll(first).toBe(titles.at(-1));
  // Now the page hydrates with a stored profile that disagrees with the server.
  await page.reload();
  await expect.poll(first).toBe(titles.at(-1));
  expect(page.errors).toEqual([]);
}

describe.each(["--turbopack", "--webpack"])("Next.js %s renders on the server and hydrates", (bundler) => {
  test("dev", async () => {
    await expectRenderedThenPersonal(await closeAfterTest(app.start("next", ["dev", bundler, ...LISTEN], offline)));
  });

  test("build", async () => {
    await app.run("next", ["build", bundler], offline);
    await expectRenderedThenPersonal(await closeAfterTest(app.start("next", ["start", ...LISTEN], offline)));
  });
});

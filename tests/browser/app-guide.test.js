// Runs the components of docs/guides/app.md.
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundleModule, findCodeBlock } from "../support/guides.js";
import { root, serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";

const TITLES = ["Mortgage rates", "Cheap flights", "Baking rye", "Tax returns", "Telescope mounts", "Telescope lenses"];
const APP = `${findCodeBlock("app", "function Results")}${findCodeBlock("app", "function ForYou")}
  import { loadCatalogue } from "penchant";
  import { createRoot } from "react-dom/client";
  const items = ${JSON.stringify(TITLES)}.map((title, index) => ({ title, url: "/page" + index }));
  const catalogue = await loadCatalogue(items);
  function App() {
    const profile = useProfile(open);
    Object.assign(globalThis, { profile, items, opened: useRanked(profile, items, { query: "unwatched" }).opened });
    return <><Results results={items} query="news" /><ForYou profile={profile} catalogue={catalogue} /><p>Outside</p></>;
  }
  addEventListener("click", (event) => event.preventDefault());
  createRoot(document.querySelector("main")).render(<App />);`;

const newPage = setUpChromium();
let server;
beforeAll(async () => {
  const html = '<!doctype html><main></main><script type="module" src="/app.js"></script>';
  server = await serve(root, { routes: { "/": html, "/app.js": await bundleModule(APP) } });
});
afterAll(() => server?.close());

async function openApp() {
  const page = await newPage();
  await page.goto(server.url);
  await page.locator("ul a").first().waitFor();
  const readOpenedTitles = async () => {
    const history = await page.evaluate("profile.history()");
    return history.flatMap(({ type, rows }) =>
      rows.flatMap((row) => (row.opened || type === "visit" ? row.title : [])),
    );
  };
  return { page, readOpenedTitles, readRecommended: () => page.locator("ul a").allTextContents() };
}

test("a click in the ranked list changes the recommendations", async () => {
  const { page, readRecommended } = await openApp();
  await page.locator("ol").getByText("Telescope mounts").click();
  await expect.poll(async () => (await readRecommended())[0]).toBe("Telescope lenses");
  expect(await readRecommended()).not.toContain("Telescope mounts");
});

test("an opened recommendation is learned, and stays in place until the pointer leaves", async () => {
  const { page, readRecommended, readOpenedTitles } = await openApp();
  const titles = await readRecommended();
  await page.locator("ul a").nth(1).click();
  await expect.poll(readOpenedTitles).toEqual([titles[1]]);
  expect(await readRecommended()).toEqual(titles);
  await page.getByText("Outside").hover();
  await expect.poll(readRecommended).not.toContain(titles[1]);
});

test("`opened` records an item or an index without a container", async () => {
  const { page, readOpenedTitles } = await openApp();
  await page.evaluate("opened(2); opened({ ...items[3] }); opened(99); opened({ title: 'Absent' })");
  await expect.poll(async () => (await readOpenedTitles()).sort()).toEqual(["Baking rye", "Tax returns"]);
});

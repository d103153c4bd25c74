import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createApp, exec } from "../support/app.js";
import { serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";

const newPage = setUpChromium();

/** Installs and builds an example outside the checkout, and opens what it built. */
async function openExample(name, site, rowSelector = "li") {
  const app = await createApp([`examples/${name}`]);
  onTestFinished(app.remove);
  await exec(app.path, "npm", ["run", "build"]);
  const server = await serve(join(app.path, site));
  onTestFinished(server.close);
  const page = await newPage();
  await page.goto(server.url);

  /** Searches afresh until the rows are as expected: the page opens its profile after it has loaded. */
  const rowsFor = (query) =>
    expect.poll(
      async () => {
        await page.locator("input").first().fill("");
        await page.locator("input").first().fill(query);
        await page.locator(rowSelector).first().waitFor({ timeout: 2000 });
        return page.locator(rowSelector).allTextContents();
      },
      { interval: 500 },
    );

  async function follow(query, title) {
    await rowsFor(query).toContain(title);
    await page.getByRole("link", { name: title, exact: true }).click();
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    await page.goBack();
  }
  return { page, rowsFor, follow };
}

const startsWith = (text) => (rows) => rows[0].includes(text);

test("MiniSearch: someone who opens snakes for “python” gets wildlife first for “java”", async () => {
  const { rowsFor, follow } = await openExample("minisearch", "dist");
  await rowsFor("java").toEqual(["Java basics", "Java streams", "Wildlife of Java"]);
  await follow("python", "Ball python");
  await follow("python", "Green tree python");
  await follow("snake", "Ball python");
  await rowsFor("java").toSatisfy(startsWith("Wildlife of Java"));
});

test("Pagefind: someone who opens the vegan soup gets the vegan pie first", async () => {
  const { rowsFor, follow } = await openExample("pagefind", ".", ".pf-result-link");
  await rowsFor("pie").toEqual(["Beef pie", "Vegan lentil pie"]);
  await follow("soup", "Vegan lentil soup");
  await follow("soup", "Vegan lentil soup");
  await follow("coconut", "Vegan lentil soup");
  await rowsFor("pie").toEqual(["Vegan lentil pie", "Beef pie"]);
});

test("cmdk: a command that is run with Enter rises", async () => {
  const { page } = await openExample("cmdk", "dist");
  const options = page.getByRole("option");
  const command = await options.nth(2).textContent();
  await page.waitForFunction(async () => (await indexedDB.databases()).length > 0);
  for (let round = 0; round < 5; round++) {
    await page.getByRole("combobox").press("Home");
    // The rows may be re-ranked between two key presses.
    await expect
      .poll(async () => {
        const selected = await page.getByRole("option", { selected: true }).textContent();
        const isLast = selected === (await options.last().textContent());
        if (selected !== command) await page.keyboard.press(isLast ? "Home" : "ArrowDown");
        return selected;
      })
      .toBe(command);
    await page.keyboard.press("Enter");
    await page.getByText(`Last command: ${command}`).waitFor();
  }
  await expect.poll(() => options.first().textContent()).toBe(command);
});

test("React shop: best-sellers, bought together, a stock filter, and a favourite brand that rises in a search", async () => {
  const { page, rowsFor } = await openExample("react-shop", "dist");
  const getRows = (name) => page.getByRole("region", { name }).getByRole("listitem");
  const pollRows = (name) => expect.poll(() => getRows(name).allTextContents());
  const addToCart = (name) => getRows("Products").filter({ hasText: name }).getByRole("button").click();
  await rowsFor("jacket").toSatisfy(startsWith("Metro Rain jacket"));
  await page.getByRole("searchbox").fill("");
  await pollRows("Best-sellers").toSatisfy((rows) => rows.length === 4 && rows.every((row) => row.includes("Popular")));
  await pollRows("For you").toHaveLength(4);

  await addToCart("Hiking boots");
  await pollRows("Bought together").toSatisfy(startsWith("Often bought with “Summit Hiking boots”"));
  await pollRows("Bought together").toSatisfy((rows) => rows.some((row) => row.includes("Walking socks")));
  expect(await page.getByText("Sold out").count()).toBe(0);
  await page.getByRole("checkbox").uncheck();
  await pollRows("Products").toSatisfy((rows) => rows.some((row) => row.includes("Sold out")));

  await addToCart("Trail backpack");
  await addToCart("Wool beanie");
  await rowsFor("jacket").toSatisfy(startsWith("Summit Fleece jacket"));
  await rowsFor("J-10").toSatisfy((rows) => rows[0].includes("Metro Rain jacket") && rows[1].includes("Summit"));
});

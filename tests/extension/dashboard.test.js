import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { open } from "../../dist/index.js";
import { press } from "./support/extension.js";
import { enter, openView, setUpExtension, shows, upload } from "./support/fresh.js";
import { BAKING, WEEKEND } from "./support/pages.js";

const extension = setUpExtension();
const rules = async () => (await extension.callBackground("state")).rules;
const addRule = async (page, text) => {
  await (await page.waitForSelector("[name=text]")).evaluate((field) => field.form.reset());
  await enter(page, "Site, path or word", text);
};

test("a rule is about what was typed, or the person is told what is missing", async () => {
  const page = await openView(extension, "rules");
  await addRule(page, "https://motors.example/cars/");
  await expect.poll(rules).toEqual([{ kind: "path", value: "motors.example/cars", action: "raise" }]);
  await shows(page, "motors.example/cars", ".rows li");
  await addRule(page, "reddit");
  await shows(page, "Write all of it, like reddit.com.", ".notices");
  await page.select("[name=kind]", "word");
  await page.$eval("[name=text]", (field) => Object.assign(field, { value: " " }).form.requestSubmit());
  await shows(page, "That is not a word.", ".notices");

  const privacy = await openView(extension, "privacy");
  await enter(privacy, "Site to deny", "reddit");
  await shows(privacy, "like reddit.com.", ".notices");
  expect(await rules()).toHaveLength(1);
});

test("a new rule is in sight after many others, and after a filter", async () => {
  const many = Array.from({ length: 120 }, (_, index) => ({
    kind: "site",
    value: `s${index}.example`,
    action: "block",
  }));
  await extension.callBackground("setRules", many);
  const page = await openView(extension, "rules");
  await addRule(page, "newest.example");
  await shows(page, "newest.example", ".rows li");
  await press(page, "Show older rules (71 more)");
  await expect.poll(() => page.$$(".tag")).toHaveLength(121);

  await page.type("[type=search]", "example");
  await press(page, "Remove 121 rules");
  await shows(page, "No rules yet.");
  await addRule(page, "after.test");
  await shows(page, "after.test", ".rows li");
});

test("removing a rule by keyboard leaves the focus on the next one, and then in the form", async () => {
  await extension.callBackground(
    "setRules",
    ["a.example", "b.example"].map((value) => ({ kind: "site", value, action: "pin" })),
  );
  const page = await openView(extension, "rules");
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await (await page.waitForSelector("[aria-label='Remove the rule for b.example']")).press("Enter");
  await expect.poll(focused).toBe("Remove the rule for a.example");
  await page.keyboard.press("Enter");
  await expect.poll(focused).toBe("Action");
});

test("two own sites under one name are both kept, and a slip in one is explained", async () => {
  const page = await openView(extension, "search-sites");
  const hosts = async () =>
    (await extension.callBackground("state")).preferences.customSites.flatMap(({ hosts }) => hosts);
  async function save(old, text) {
    await page.$eval(
      "textarea",
      (editor, old, text) => {
        editor.value = editor.value.replace(old, text);
        editor.dispatchEvent(new Event("input"));
      },
      old,
      text,
    );
    await page.$eval(".card:last-child .line button", (button) => button.click());
  }
  await save("example.com", "one.example");
  await expect.poll(hosts).toEqual(["one.example"]);
  await save("one.example", "two.example");
  await expect.poll(hosts).toEqual(["one.example", "two.example"]);
  await save("h3 a", "h2 a");
  await expect
    .poll(async () => JSON.stringify((await extension.callBackground("state")).preferences))
    .toContain("h2 a");
  await shows(page, "Saved.", ".notices");
  await save('"Example",', '"Example"');
  await shows(page, /^That cannot be read\. Check the quotes, commas and brackets near line 3\./, ".notices");
  expect(await hosts()).toEqual(["one.example", "two.example"]);
});

test("an added interest has no share, and a double click on its × removes it alone, without a complaint", async () => {
  for (const text of ["sea kayaking", "astronomy"]) await extension.callBackground("addInterest", text);
  const page = await openView(extension, "interests");
  await shows(page, /^astronomy\s+Added by you\s+sea kayaking\s+Added by you$/, ".chart");
  await page.locator("[aria-label='Remove astronomy']").click({ count: 2, delay: 150 });
  await shows(page, "Removed “astronomy”.", ".notices");
  await shows(page, /^sea kayaking/, ".chart");
  await press(page, "Undo");
  await shows(page, "astronomy", ".chart");
});

test("an interest opens to the pages behind it", async () => {
  const others = WEEKEND.slice(0, 2);
  await extension.like([...BAKING, ...others]);
  const page = await openView(extension, "interests");
  await page.locator("[aria-expanded=false]").click();
  const links = () => page.$$eval(".behind a", (all) => all.map(({ href }) => href).sort());
  await expect.poll(links).toEqual(BAKING.map(({ url }) => url).sort());
  await page.locator("[aria-expanded=true]").click();
  await expect.poll(links).toEqual([]);
});

test("the bin of a page in History forgets the page, with all its events", async () => {
  const other = await open({ storage: "memory" });
  await other.learn(
    [BAKING[0], BAKING[0], BAKING[1]].map((item, index) => ({
      type: "visit",
      item,
      time: Date.now() - index * 3_600_000,
    })),
  );
  const path = join(extension.directory.path, "other.txt");
  writeFileSync(path, await other.export());
  await upload(await openView(extension, "data"), path);
  await expect.poll(() => extension.history()).toHaveLength(3);
  await press(await openView(extension, "history"), `Forget ${BAKING[0].title}`);
  await expect.poll(() => extension.history()).toMatchObject([{ rows: [{ url: BAKING[1].url }] }]);
});

test("on a phone no view scrolls sideways, and no name is broken inside a word", async () => {
  await extension.like(BAKING);
  await extension.callBackground("setRules", [{ kind: "site", value: "millers.example", action: "pin" }]);
  await extension.callBackground("saveBlocklist", "spam.example", { name: "Spam" });
  const loaded = {
    interests: /sourdough/i,
    sites: "millers",
    rules: "Spam",
    history: "millers",
    searches: "No searches",
  };
  for (const view of [...Object.keys(loaded), "search-sites", "privacy", "data"]) {
    const page = await openView(extension, view);
    await shows(page, loaded[view] ?? "");
    await page.setViewport({ width: 390, height: 800 });
    const widths = await page.$$eval(".label", (labels) => labels.map((label) => label.offsetWidth));
    expect(Math.min(...widths), view).toBeGreaterThan(130);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(390);
  }
});

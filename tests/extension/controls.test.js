import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { waitUntil } from "../support/web.js";
import { press, textOf } from "./support/extension.js";
import { enter, openView, setUpExtension, shows, upload } from "./support/fresh.js";
import { article, BAKING, google, googleUrl, html, titles, WEEKEND } from "./support/pages.js";

const extension = setUpExtension();
const dashboard = (view) => openView(extension, view);
const ORIGINAL = WEEKEND.map(({ title }) => title);

test("the popup explains each move, and restores the original order", async () => {
  await extension.like(BAKING);
  const tab = await extension.open(googleUrl("popup"), google(WEEKEND));
  const badge = await waitUntil(() => extension.badge(tab));
  const personal = await titles(tab);
  expect(Number(badge)).toBe(personal.filter((title, index) => title !== ORIGINAL[index]).length);

  const popup = await extension.popup(tab);
  await shows(popup, `${badge} results moved`);
  expect(await textOf(popup, ".results li:has(.move.up)")).toMatch(/sourdough[\s\S]*(You chose|Like “|Fits your)/);
  // The screen of a headless browser is as short as a small laptop's.
  const isInSight = () => popup.$eval("footer", (footer) => footer.getBoundingClientRect().bottom <= innerHeight);
  await expect.poll(isInSight).toBe(true);
  await press(popup, "Original order");
  await expect.poll(() => titles(tab)).toEqual(ORIGINAL);
  await press(popup, "My order");
  await expect.poll(() => titles(tab)).toEqual(personal);
});

test("pin, block, more and less act at once, stay pressed when the popup is opened again, and are undone", async () => {
  const tab = await extension.open(googleUrl("buttons"), google(WEEKEND));
  const { title } = WEEKEND[4];
  const getPosition = async () => (await titles(tab)).indexOf(title);
  const outcomes = {
    Pin: (index) => index === 0,
    Block: (index) => index === -1,
    More: (index) => index < 4,
    Less: (index) => index > 4,
  };
  for (const [name, isRight] of Object.entries(outcomes)) {
    for (const pressed of [false, true]) {
      const popup = await extension.popup(tab);
      const button = `[aria-label="${title}"] [aria-label^=${name}][aria-pressed=${pressed}]`;
      await popup.locator(button).click({ count: pressed ? 1 : 2 });
      await expect.poll(getPosition).toSatisfy(pressed ? (index) => index === 4 : isRight);
      await popup.close();
    }
    expect(await titles(tab)).toEqual(ORIGINAL);
  }
  expect((await extension.history()).filter(({ type }) => type !== "list")).toEqual([]);
  expect((await extension.callBackground("state")).rules).toEqual([]);
});

test("a button in the popup keeps the focus when its row moves", async () => {
  const tab = await extension.open(googleUrl("focus"), google(WEEKEND));
  const popup = await extension.popup(tab);
  for (const label of ["Pin attic.example", "Block motors.example"]) {
    await (await popup.waitForSelector(`[aria-label="${label}"]`)).press("Enter");
    await popup.waitForSelector(`[aria-label="${label}"][aria-pressed=true]:focus`);
  }
});

test("for you on this page offers only content that fits, or says that there is none", async () => {
  await extension.like(BAKING);
  const link = (href, text, more = "") => `<p><a href="${href}" ${more}>${text}</a>`;
  const junk = [
    `<div class="side-ads">${link("https://flour.example/", "Sourdough bread flour, half price")}</div>`,
    link("https://ad.doubleclick.net/1", "Sourdough bread starter kits"),
    link("https://shop.example/", "The best sourdough bread oven", "rel=sponsored"),
    link("/logout", "Sign out of Sourdough Bread Club"),
    link("/story#comments", "View sourdough bread comments 941"),
    `<header>${link("/sourdough", "All about sourdough bread")}</header>`,
    link("https://crumb.example/jobs", "Work with us: open positions"),
    link("/terms-of-use", "Sourdough bread club terms"),
  ].join("");
  const popupOver = async (path, body) =>
    extension.popup(await extension.open(`https://paper.example/${path}`, html("Paper", body)));
  const empty = await popupOver("none", junk);
  await shows(empty, "Nothing here fits");
  await empty.close();
  const popup = await popupOver("one", junk + link(WEEKEND[7].url, WEEKEND[7].title));
  await expect.poll(() => titles(popup, ".title")).toEqual([WEEKEND[7].title]);
});

test("on any other page the popup lists the best links, and can deny the site and erase it", async () => {
  await extension.like(BAKING);
  const links = WEEKEND.map(({ url, title }) => `<p><a href="${url}">${title}</a>`).join("");
  const tab = await extension.open("https://digest.example/", article({ title: "Digest" }, links));
  await extension.waitUntilLearned((_, row) => row.title === "Digest");
  const popup = await extension.popup(tab);
  await popup.waitForSelector(".title");
  expect(await textOf(popup, ".title")).toBe(WEEKEND[7].title);
  popup.on("dialog", (dialog) => dialog.accept());
  await press(popup, "Never here");
  await press(popup, "Erase its past");
  await expect.poll(() => extension.history("Digest")).toEqual([]);
  expect((await extension.callBackground("state")).settings.excludedSites).toEqual(["digest.example"]);
});

test("an interest can be added, removed and brought back, and a topic muted", async () => {
  await extension.like(BAKING);
  const page = await dashboard("interests");
  await enter(page, "Add an interest", "sea kayaking");
  await press(page, "Remove sea kayaking");
  await expect.poll(() => textOf(page, ".chart")).not.toMatch("sea kayaking");
  await press(page, "Undo");
  await shows(page, "sea kayaking", ".chart");
  await page.locator("[aria-label^=Mute]").click();
  await expect
    .poll(async () => (await extension.callBackground("state")).rules)
    .toMatchObject([{ kind: "topic", action: "lower" }]);
});

test("the history shows titles as text, and searches and forgets them", async () => {
  const title = "<img src=x><b>Bold</b> claims";
  await extension.like([...BAKING, { url: "https://markup.example/", title }]);
  const page = await dashboard("history");
  await page.locator("[type=search]").fill("claims");
  await expect
    .poll(() => page.$$eval(".rows .label", (rows) => rows.map((row) => row.firstChild.textContent)))
    .toEqual([title]);
  await press(page, "Forget all that match");
  await shows(page, "Forgot 1 event.");
  expect(await extension.history()).toHaveLength(BAKING.length);
});

test("a person can name a SearXNG host and add a site, and is told what is wrong with one", async () => {
  await extension.callBackground("setRules", [{ kind: "site", value: "attic.example", action: "pin" }]);
  const page = await dashboard("search-sites");
  await enter(page, "SearXNG host", "https://searx.example/search");
  await shows(page, "searx.example");
  await press(page, "Save site");
  await shows(page, "Saved.", ".notices");
  await press(page, "Close");
  await page.$eval("textarea", (editor) => {
    editor.value = editor.value.replace("h3 a", "h3 >>");
    editor.dispatchEvent(new Event("input"));
  });
  await press(page, "Save site");
  await shows(page, '"link" must be a CSS selector.');

  const rows = WEEKEND.map(
    ({ url, title }) => `<article class=result><h3><a href="${url}">${title}</a></h3></article>`,
  );
  for (const [host, id] of [
    ["searx.example", "urls"],
    ["example.com", "results"],
  ]) {
    const tab = await extension.open(`https://${host}/search?q=x`, html(host, `<div id=${id}>${rows.join("")}</div>`));
    await expect.poll(async () => (await titles(tab))[0]).toBe(WEEKEND[9].title);
  }
});

test("an export survives a wipe, a damaged one is refused, and retention can change", async () => {
  await extension.like(BAKING);
  const downloadPath = extension.directory.path;
  const page = await dashboard("data");
  await (await page.createCDPSession()).send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
  await press(page, "Export everything");
  const isExport = (name) => /^penchant-everything-\d{4}-\d\d-\d\d\.txt$/.test(name);
  const file = join(downloadPath, await waitUntil(() => readdirSync(downloadPath).find(isExport)));
  await press(page, "Wipe everything");
  await shows(page, "Everything is erased.");
  expect(await extension.history()).toEqual([]);

  writeFileSync(`${file}.cut`, readFileSync(file, "utf8").slice(0, -40));
  await upload(page, `${file}.cut`);
  await page.waitForSelector(".notice.error");
  await upload(page, file);
  await shows(page, "Added 4 events");

  await page.select("select", "30");
  await shows(page, "Saved.");
  expect((await extension.callBackground("state")).preferences.retentionDays).toBe(30);
  expect(await extension.history()).toHaveLength(4);
});

test("every view opens by keyboard, and every control in it has a name", async () => {
  await extension.like(BAKING);
  const page = await dashboard("interests");
  const nameless = ({ role, name, children = [] }) => [
    ...(/button|link|box|switch/.test(role) && !name ? [role] : []),
    ...children.flatMap(nameless),
  ];
  for (const link of (await page.$$("nav a")).reverse()) {
    await link.press("Enter");
    const title = await link.evaluate((link) => link.textContent);
    await expect.poll(() => page.evaluate(() => document.activeElement.closest("h1")?.textContent)).toBe(title);
    await page.waitForSelector(".card");
    expect(nameless(await page.accessibility.snapshot()), title).toEqual([]);
  }
});

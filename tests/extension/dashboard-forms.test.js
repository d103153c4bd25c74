import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { press, textOf } from "./support/extension.js";
import { enter, openView, setUpExtension, shows, upload } from "./support/fresh.js";
import { BAKING, google, googleUrl, WEEKEND } from "./support/pages.js";

const extension = setUpExtension();
const getListNames = async () => (await extension.callBackground("blocklists")).map(({ name }) => name).sort();

test("comma-separated words give one rule each, and the deny list refuses a path", async () => {
  const page = await openView(extension, "rules");
  await page.waitForSelector("[name=kind]");
  await page.select("[name=kind]", "word");
  await enter(page, "Site, path or word", "crypto, scams,spam,");
  const getRuleValues = async () => (await extension.callBackground("state")).rules.map(({ value }) => value).sort();
  await expect.poll(getRuleValues).toEqual(["crypto", "scams", "spam"]);

  const privacy = await openView(extension, "privacy");
  await enter(privacy, "Site to deny", "https://big.example/r/private");
  await shows(privacy, "whole sites, not paths", ".notices");
  expect((await extension.callBackground("state")).settings.excludedSites).toEqual([]);
});

test("a list that gets another name in the editor is renamed, and Undo restores the name", async () => {
  await extension.callBackground("saveBlocklist", "a.example", { name: "Spam" });
  await extension.callBackground("saveBlocklist", "b.example", { name: "Spam 23" });
  const page = await openView(extension, "rules");
  await press(page, "Edit Spam");
  await shows(page, "Save changes");
  const nameField = await page.$(`[aria-label="The list's name"]`);
  await nameField.press("End");
  await nameField.type(" 23");
  await press(page, "Save changes");
  await shows(page, "already named “Spam 23”", ".notices");
  await nameField.press("Backspace");
  await press(page, "Save changes");
  await expect.poll(getListNames).toEqual(["Spam 2", "Spam 23"]);
  await press(page, "Undo");
  await expect.poll(getListNames).toEqual(["Spam", "Spam 23"]);
});

test("a list of 412,000 lines and over 10 MB is imported, and blocks after the background restarts", async () => {
  const lines = Array.from({ length: 412_000 }, (_, index) => `*://*.${(index * 7919).toString(36)}-spam.example/*`);
  lines[300_000] = `*://*.${new URL(WEEKEND[0].url).hostname}/*`;
  const path = join(extension.directory.path, "large.txt");
  writeFileSync(path, lines.join("\n"));
  const page = await openView(extension, "rules");
  await page.waitForSelector("textarea");
  await upload(page, path, ".line [type=file]");
  await shows(page, "412,000 rules");

  await extension.stopBackground();
  const tab = await extension.open(googleUrl("weekend"), google(WEEKEND));
  await expect.poll(() => textOf(tab)).not.toContain(WEEKEND[0].title);
  expect(await textOf(tab)).toContain(WEEKEND[1].title);
});

test("Find a site also searches the sites in the chart", async () => {
  await extension.like([BAKING[0], WEEKEND[0]]);
  const host = new URL(WEEKEND[0].url).hostname.replace("www.", "");
  const page = await openView(extension, "sites");
  await (await page.waitForSelector('[aria-label="Find a site"]')).type(`https://${host}/`);
  const getLabels = () => page.$$eval(".chart .label", (labels) => labels.map((label) => label.textContent));
  await expect.poll(getLabels).toEqual([host]);
});

test("at a width of 390 pixels, no two labels of a search chart touch", async () => {
  const tab = await extension.open(googleUrl("weekend"), google(WEEKEND));
  await tab.click(`a[href="${WEEKEND[1].url}"]`);
  await extension.waitUntilLearned((entry) => entry.type === "list");
  const page = await openView(extension, "searches");
  await page.setViewport({ width: 390, height: 800 });
  const chart = await page.waitForSelector(".columns");
  const boxes = await chart.$$eval("span", (labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
  expect(boxes).toHaveLength(24);
  expect(boxes.slice(1).every((box, index) => box.top > boxes[index].bottom)).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

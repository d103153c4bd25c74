// Export, import, retention and wipe, between two browsers.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { open } from "../../dist/index.js";
import { root } from "../support/index.js";
import { install, press } from "./support/extension.js";
import { openView, shows, upload } from "./support/fresh.js";
import { BAKING } from "./support/pages.js";

const DAY_MS = 86_400_000;
const DEFAULT_SETTINGS = {
  retentionDays: 180,
  allowOnly: false,
  pageControls: true,
  allowedSites: [],
  searxngHosts: [],
  customSites: [],
  forYouSites: {},
};
const createSite = (host) => ({ name: "Own", hosts: [host], layouts: [{ list: "ol", result: "li", link: "a" }] });
const createRule = (value, action) => ({ kind: "site", value, action });

let a;
let b;
beforeAll(async () => {
  a = await install("chrome");
  b = await install("chrome");
});
beforeEach(async () => {
  for (const browser of [a, b]) {
    await browser.callBackground("wipe");
    await browser.callBackground("configure", { excludedSites: [] });
    await browser.callBackground("prefer", DEFAULT_SETTINGS);
  }
});
afterAll(() => Promise.all([a.close(), b.close()]));

async function exportFrom(browser, options = {}) {
  let text = "";
  for (let part; part !== ""; text += part) part = await browser.callBackground("exportPart", text.length, options);
  return text;
}

const importInto = (browser, text) =>
  browser.callBackground("importPart", 0, text).then(() => browser.callBackground("finishImport"));
const transfer = async (source, target, options) => importInto(target, await exportFrom(source, options));

async function createVisitExport(ageDays, options) {
  const profile = await open({ storage: "memory" });
  await profile.learn({ type: "visit", item: BAKING[0], time: Date.now() - ageDays * DAY_MS });
  return profile.export(options);
}

/** Resolves to everything that an export carries, except the events. */
async function readSettings(browser) {
  const { preferences, settings, rules } = await browser.callBackground("state");
  const lists = (await browser.callBackground("blocklists")).map(async ({ name }) => [
    name,
    await browser.callBackground("blocklistText", name),
  ]);
  return {
    ...Object.fromEntries(Object.keys(DEFAULT_SETTINGS).map((name) => [name, preferences[name]])),
    deniedSites: settings.excludedSites.toSorted(),
    rules,
    blocklists: Object.fromEntries(await Promise.all(lists)),
  };
}

/** Opens a view of the dashboard, and answers its dialogs with `answers` in turn. */
async function openWithDialogs(browser, view, ...answers) {
  const page = await browser.dashboard(view);
  const questions = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    return answers.shift() ? dialog.accept() : dialog.dismiss();
  });
  return { page, questions };
}

test("the later change wins, removals propagate, and transferring back changes nothing", async () => {
  const settings = {
    retentionDays: 365,
    allowOnly: true,
    allowedSites: ["a.example"],
    customSites: [createSite("a.example")],
    forYouSites: { "a.example": true },
  };
  await a.callBackground("prefer", settings);
  await a.callBackground("configure", { excludedSites: ["denied.example"] });
  await a.callBackground("setRules", [createRule("spam.example", "block"), createRule("attic.example", "pin")]);
  for (const name of ["Edited", "Removed"]) await a.callBackground("saveBlocklist", `${name}.example`, { name });
  await importInto(a, await createVisitExport(200));
  const first = await exportFrom(a);
  expect(await importInto(b, first)).toMatchObject({ added: 1, tooOld: 0 });
  expect(await readSettings(b)).toEqual(await readSettings(a));
  const stale = await exportFrom(b);

  await a.callBackground("removeRules", [{ kind: "site", value: "spam.example" }]);
  await a.callBackground("setRules", [createRule("attic.example", "lower")]);
  await a.callBackground("saveBlocklist", "other.example", { name: "Edited" });
  await a.callBackground("removeBlocklist", "Removed");
  await a.callBackground("prefer", { allowOnly: false, allowedSites: [], customSites: [] });
  await a.callBackground("configure", { excludedSites: [] });
  const expected = await readSettings(a);
  expect(expected.blocklists).toEqual({ Edited: "other.example" });

  await importInto(a, stale);
  await transfer(a, b);
  await transfer(b, a);
  await importInto(b, first);
  expect([await readSettings(a), await readSettings(b)]).toEqual([expected, expected]);
});

test("an export of rules carries block lists and their removal, and no setting or event", async () => {
  await a.callBackground("prefer", { allowedSites: ["zqallowed.example"] });
  await a.callBackground("configure", { excludedSites: ["zqdenied.example"] });
  await a.like([BAKING[1]]);
  await a.callBackground("saveBlocklist", "spam.example", { name: "Spam" });
  expect(await exportFrom(a, { only: "rules" })).not.toMatch(/zqallowed|zqdenied|loaves/);
  await transfer(a, b, { only: "rules" });
  expect((await readSettings(b)).blocklists).toEqual({ Spam: "spam.example" });
  await a.callBackground("removeBlocklist", "Spam");
  await transfer(a, b, { only: "rules" });
  expect((await readSettings(b)).blocklists).toEqual({});
});

test("a block list of 10 MB is transferred", async () => {
  const text = Array.from({ length: 400_000 }, (_, index) => `*://*.spam${index}.example/*`).join("\n");
  await a.callBackground("saveBlocklist", text, { name: "Large" });
  await transfer(a, b);
  expect(await b.callBackground("blocklists")).toMatchObject([{ name: "Large", rules: 400_000 }]);
});

test("an import lists what it will add, erase and switch, and changes nothing until that is confirmed", async () => {
  await a.like(BAKING.slice(2));
  await transfer(a, b);
  await importInto(b, await createVisitExport(40));
  await a.callBackground("forget", { url: BAKING[2].url });
  await a.callBackground("prefer", { allowOnly: true, retentionDays: 30 });
  await a.callBackground("setRules", [createRule("new.example", "block")]);
  const path = join(b.directory.path, "export.txt");
  writeFileSync(path, await exportFrom(a));

  const { page, questions } = await openWithDialogs(b, "data", false, true);
  const previous = await readSettings(b);
  await upload(page, path);
  await shows(page, "Nothing was imported.", ".notices");
  expect(questions[0].split("\n• ").slice(1)).toEqual([
    "Erase or cut 1 event forgotten on the other device",
    "Erase 1 event older than 30 days",
    "Add rules: block new.example",
    "Keep activity for 30 days",
    "Turn on “Learn only from allowed sites”",
  ]);
  expect([await readSettings(b), (await b.history()).length]).toEqual([previous, 3]);

  await upload(page, path);
  await shows(page, "erased or cut 2", ".notices");
  expect([await readSettings(b), (await b.history()).length]).toEqual([await readSettings(a), 1]);
  await upload(page, path);
  await shows(page, "changes nothing here", ".notices");
  await page.close();
});

test("a backup restores lists after a wipe, and a wipe of all devices reaches the other one", async () => {
  await a.like([BAKING[0]]);
  await a.callBackground("saveBlocklist", "spam.example", { name: "Backup" });
  const backup = await exportFrom(a);
  await a.callBackground("wipe");
  for (const browser of [a, b]) {
    await importInto(browser, backup);
    expect([(await browser.history()).length, (await readSettings(browser)).blocklists]).toEqual([
      1,
      { Backup: "spam.example" },
    ]);
  }
  await a.callBackground("wipe", { everywhere: true });
  await transfer(a, b);
  expect([await b.history(), (await readSettings(b)).blocklists]).toEqual([[], {}]);
});

test("an export of format 2 adds its settings, and its unproven pages are quarantined", async () => {
  const text = gunzipSync(readFileSync(join(root, "tests/fixtures/extension-format-2/export.txt.gz"))).toString();
  const fresh = await install("chrome");
  try {
    await fresh.callBackground("prefer", { allowedSites: ["local.example"] });
    expect(await importInto(fresh, text)).toMatchObject({ added: 6, tooOld: 0 });
    const settings = await readSettings(fresh);
    expect(settings).toMatchObject({
      retentionDays: null,
      pageControls: false,
      searxngHosts: ["searx.example"],
      customSites: [createSite("own.example")],
      deniedSites: ["denied.example"],
      rules: [createRule("attic.example", "pin")],
      blocklists: { Spam: "motors.example\n/golf|opera/" },
    });
    expect(settings.allowedSites.toSorted()).toEqual(["local.example", "wiki.example"]);
    expect(await fresh.callBackground("getQuarantinedPages", 0)).toMatchObject({ pageCount: 3 });
  } finally {
    await fresh.close();
  }
});

test("an export with corrupted settings is rejected whole, and a site's own note is ignored", async () => {
  const note = JSON.stringify({ blocklists: [], settings: { deniedSites: "all" } });
  await expect(importInto(a, await createVisitExport(1, { note }))).rejects.toThrow("settings are damaged");
  expect(await a.history()).toEqual([]);
  expect(await importInto(a, await createVisitExport(2, { note: "From the shop" }))).toMatchObject({ added: 1 });
});

test("events that a shorter retention erased stay erased under a longer one", async () => {
  await importInto(a, await createVisitExport(20));
  const { page, questions } = await openWithDialogs(a, "data", true);
  await (await page.waitForSelector("select")).select("7");
  await shows(page, "Saved.", ".notices");
  expect(questions).toEqual(["Erase 1 event older than 7 days?"]);
  await page.close();
  await a.stopBackground();
  await a.callBackground("prefer", { retentionDays: 180 });
  expect(await a.history()).toEqual([]);
  expect(await exportFrom(a)).not.toMatch(/crumb/);
});

test("erasing a site's past reaches events that retention only hides", async () => {
  await importInto(a, await createVisitExport(20));
  // As an earlier release stored it: a shorter period, and no erasure.
  await a.own.evaluate(() => chrome.storage.local.set({ retentionDays: 7 }));
  await a.stopBackground();
  await a.callBackground("configure", { excludedSites: ["crumb.example"] });
  expect(await a.history()).toEqual([]);
  const page = await openView(a, "privacy");
  await press(page, "Erase the past");
  await shows(page, "Forgot 1 event.", ".notices");
  await page.close();
  await a.callBackground("prefer", { retentionDays: 180 });
  expect(await a.history()).toEqual([]);
});

test("erasing a search engine's past asks separately about searches that have no site", async () => {
  await a.callBackground("configure", { excludedSites: ["google.com"] });
  const profile = await open({ storage: "memory" });
  await profile.learn({ type: "list", items: BAKING, clicked: [], query: "from somewhere" });
  await importInto(a, await profile.export());
  const { page, questions } = await openWithDialogs(a, "privacy", true);
  await press(page, "Erase the past");
  await expect.poll(() => a.history()).toEqual([]);
  expect(questions).toEqual([expect.stringMatching(/whose site was not recorded.* 1 event/)]);
});

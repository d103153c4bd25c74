// What earlier releases stored after reading a few fictional pages. A failure needs a migration, never a new fixture.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createTemporaryDirectory, root } from "../support/index.js";
import { openBrowser, waitUntil } from "../support/web.js";
import { copyExtension, install, press, textOf } from "./support/extension.js";
import { openView, shows } from "./support/fresh.js";
import { BAKING, google, googleUrl, titles, WEEKEND } from "./support/pages.js";

const readFixture = (name) =>
  JSON.parse(gunzipSync(readFileSync(join(root, "tests/fixtures", name, "stored.json.gz"))));
const stored = readFixture("extension-0.1.0");

async function restore({ local, databases }) {
  await chrome.storage.local.set(local);
  for (const { name, version, stores } of databases) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const { name, autoIncrement, records } of stores) {
        const store = request.result.createObjectStore(name, { autoIncrement });
        const toBytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
        for (const [key, text] of records) store.put(toBytes(text), key);
      }
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.close();
  }
}

/** Runs an extension with no code instead of the real one, fills its storage, and resolves to its origin. */
async function installOldVersion(directory, stored) {
  const path = copyExtension(directory);
  const manifest = { manifest_version: 3, name: "Old", version: "0.0.1", permissions: ["storage", "unlimitedStorage"] };
  mkdirSync(path);
  writeFileSync(join(path, "manifest.json"), JSON.stringify(manifest));
  const { browser, open } = await openBrowser("chrome", {
    enableExtensions: true,
    args: [`--load-extension=${path}`],
    userDataDir: join(directory.path, "profile"),
  });
  try {
    const origin = `chrome-extension://${await waitUntil(async () => [...(await browser.extensions()).keys()][0])}`;
    await (await open(`${origin}/manifest.json`)).evaluate(restore, stored);
    return origin;
  } finally {
    await browser.close();
  }
}

async function upgradeFrom(stored) {
  const directory = createTemporaryDirectory();
  return install("chrome", { start: false, directory, knownOrigin: await installOldVersion(directory, stored) });
}

let extension;
beforeAll(async () => {
  extension = await upgradeFrom(stored);
});
afterAll(() => extension.close());

async function expectWhole() {
  const { history: _, ...preferences } = stored.local;
  const state = await extension.callBackground("state");
  expect(state.status.problem).toBeUndefined();
  expect(state).toMatchObject({
    status: { storage: "indexeddb", events: 6 },
    preferences: { ...preferences, retentionDays: null, searxngHosts: ["searx.example"], pageControls: true },
    settings: { paused: true, excludedSites: ["denied.example"] },
    rules: [
      { action: "block", kind: "site", value: "motors.example" },
      { action: "pin", kind: "site", value: "attic.example" },
      { action: "raise", kind: "path", value: "stars.example/sky" },
      { action: "lower", kind: "word", value: "opera" },
    ],
  });
  const row = ({ url, title }, more) => ({ url, title, ...more });
  expect(await extension.history()).toMatchObject([
    { type: "dislike", rows: [row(WEEKEND[1])] },
    { type: "like", rows: [row(BAKING[2])] },
    { type: "visit", query: "weekend ideas", rows: [row(WEEKEND[8], { dwellMs: 3169 })] },
    {
      type: "list",
      query: "weekend ideas",
      rows: [0, 1, 2, 3, 4, 5, 7, 6, 8, 9].map((index) => row(WEEKEND[index], { opened: index === 8 })),
    },
    { type: "visit", rows: [row(BAKING[1], { dwellMs: 2610 })] },
    { type: "visit", time: 1_799_086_677_527, rows: [row(BAKING[0])] },
  ]);
  expect((await extension.callBackground("summary")).interests).toContainEqual(
    expect.objectContaining({ label: "telescopes" }),
  );
}

test("settings, rules, verdicts and history open whole, and are put to use", async () => {
  // The URLs of the fixture's pages prove nothing, so three of them start in quarantine.
  const dashboard = await openView(extension, "interests");
  await shows(dashboard, "3 pages may be private");
  await press(dashboard, "Use them again");
  await shows(dashboard, "Using 3 pages again.", ".notices");
  await expectWhole();
  await expect.poll(() => textOf(extension.own)).toMatch("Learned from 1 page");
  const [{ item }] = await extension.callBackground("recall", "crisp crust", 1);
  expect(item.url).toBe(BAKING[1].url);

  const tab = await extension.open(googleUrl("upgraded"), google(WEEKEND));
  const shown = await titles(tab);
  expect([shown.length, shown[0], shown.at(-1)]).toEqual([9, WEEKEND[9].title, WEEKEND[2].title]);
  await (await extension.panel(tab, WEEKEND[1].url)).waitForSelector("[aria-label^=Less][aria-pressed=true]");
});

test("they are still whole after a restart, and learning goes on from them", async () => {
  extension = await extension.restart();
  await expectWhole();
  await extension.callBackground("configure", { paused: false });
  await extension.flushEvents(await extension.open("about:blank"));
  expect(await extension.history()).toHaveLength(7);
});

test("format 2 keeps its settings, and its private pages are unused, counted, and erased in one step", async (context) => {
  const fixture = readFixture("extension-format-2");
  const upgraded = await upgradeFrom(fixture);
  context.onTestFinished(upgraded.close);
  const { blocklists: _, history: __, bookmarks: ___, ...preferences } = fixture.local;
  expect(await upgraded.callBackground("state")).toMatchObject({
    preferences,
    settings: { excludedSites: ["denied.example"] },
  });
  const shown = await titles(await upgraded.open(googleUrl("upgraded"), google(WEEKEND)));
  expect([shown.length, shown[0]]).toEqual([7, WEEKEND[9].title]);

  const privateWords = /hepatitis|divorce|arrears/i;
  const exported = await upgraded.callBackground("exportPart", 0, {});
  expect(exported).toMatch(/Rent a kayak.*Feeding a sourdough starter/s);
  expect(exported).toMatch(/allowedSites\/wiki.example/);
  expect(exported + JSON.stringify(await upgraded.callBackground("summary"))).not.toMatch(privateWords);
  expect(await upgraded.callBackground("recall", "hepatitis", 5)).toEqual([]);

  const dashboard = await openView(upgraded, "interests");
  await shows(dashboard, "3 pages may be private");
  await press(dashboard, "Erase them");
  await shows(dashboard, "Erased 3 pages.", ".notices");
  await upgraded.callBackground("releaseQuarantine");
  expect(await upgraded.callBackground("exportPart", 0, {})).not.toMatch(privateWords);
});

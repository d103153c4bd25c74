import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { waitUntil } from "../support/web.js";
import { install, press, textOf } from "./support/extension.js";
import { article, BAKING } from "./support/pages.js";

let extension;
afterEach(() => extension.close());

const visited = async () => (await extension.history()).flatMap(({ rows }) => rows[0].url).sort();
/** The background has compared with the history since the browser started. */
const caughtUp = () =>
  waitUntil(() => extension.own.evaluate(async () => (await chrome.storage.session.get()).isListening));

async function read(page) {
  const tab = await extension.open(page.url, article(page));
  await extension.waitUntilLearned((_, row) => row.url === page.url);
  await tab.close();
}

async function startFollowing(name, prefs) {
  extension = await install(name, { permitted: true, lasting: true, prefs });
  await read(BAKING[0]);
  await press(extension.own, "Learn from history");
  await expect.poll(() => textOf(extension.own)).toMatch("Learned from");
}

test("Chrome: a restart forgets nothing, unless the history went meanwhile", async () => {
  await startFollowing("chrome");
  extension = await extension.restart();
  await caughtUp();
  expect(await visited()).toEqual([BAKING[0].url]);
  extension = await extension.restart((profile) => rmSync(join(profile, "Default", "History")));
  await expect.poll(visited).toEqual([]);
});

test("Firefox: clearing the history when it closes forgets by the next start", async () => {
  await startFollowing("firefox", {
    "privacy.sanitize.sanitizeOnShutdown": true,
    "privacy.clearOnShutdown.history": true,
    "privacy.clearOnShutdown_v2.browsingHistoryAndDownloads": true,
  });
  await extension.callBackground("setFeedback", "like", BAKING[2]);
  await read(BAKING[1]);
  extension = await extension.restart();
  await expect.poll(visited).toEqual([BAKING[2].url]);
});

test("Firefox: clearing it while the background sleeps, just after the grant, forgets", async () => {
  await startFollowing("firefox", { "extensions.background.idle.timeout": 1000 });
  const isAsleep = async () => (await chrome.runtime.getContexts({ contextTypes: ["BACKGROUND"] })).length === 0;
  await waitUntil(() => extension.own.evaluate(isAsleep));
  await extension.own.evaluate(() => chrome.history.deleteAll());
  await expect.poll(visited).toEqual([]);
});

test("Firefox: with the history turned off, nothing is forgotten", async () => {
  await startFollowing("firefox", { "places.history.enabled": false });
  await read(BAKING[1]);
  extension = await extension.restart();
  await caughtUp();
  expect(await visited()).toEqual([BAKING[0].url, BAKING[1].url]);
});

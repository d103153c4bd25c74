// The browsers' own permission prompts, answered with real key presses on a virtual screen.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { which } from "../../scripts/lib/run.mjs";
import { BROWSERS, sleep, waitUntil } from "../support/web.js";
import { install, press, textOf } from "./support/extension.js";
import { article, BAKING, withPermalink } from "./support/pages.js";

const PAGES = BAKING.slice(0, 2).map(withPermalink);

const hasScreen = Boolean(which("Xvfb") && which("xdotool"));
if (!hasScreen) console.warn("Skipping the permission prompts: they need Xvfb and xdotool.");

/** Each is repeated until it works, since a new prompt ignores keys at first. Before it shows, they do no harm. */
const KEYS = {
  chrome: { deny: ["Escape"], allow: ["Right", "space"] },
  firefox: { deny: ["alt+d"], allow: ["alt+a"] },
};

describe.skipIf(!hasScreen).each(BROWSERS)("on a screen, in %s", (name) => {
  const keys = KEYS[name];
  let server;
  let display;
  let extension;
  const xdotool = (...args) => execFileSync("xdotool", args, { env: { ...process.env, DISPLAY: display } });
  const shows = async (text) => (await textOf(extension.own)).includes(text);

  beforeAll(async () => {
    server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
    display = `:${String((await once(server.stdout, "data"))[0]).trim()}`;
    extension = await install(name, { display, start: false });
    // There is no window manager to do this.
    xdotool("search", "--sync", "--onlyvisible", "--name", "Penchant", "windowfocus");
  });
  afterAll(async () => {
    await extension?.close();
    server.kill();
  });

  async function answer(presses, outcome) {
    await press(extension.own, "Learn from history");
    await waitUntil(async () => {
      await sleep(1500);
      if (await shows(outcome)) return true;
      xdotool("key", ...presses);
    }, 60_000);
  }

  test("denying the history says so, and allowing it imports it and follows it", async () => {
    for (const page of PAGES) await (await extension.open(page.url, article(page))).close();
    await press(extension.own, "Start");
    await answer(keys.deny, "Without permission");
    expect(await extension.history()).toEqual([]);
    await answer(keys.allow, "Learned from 2 pages");
    await extension.own.evaluate((url) => chrome.history.deleteUrl({ url }), PAGES[0].url);
    await expect.poll(async () => (await extension.history()).map(({ rows }) => rows[0].url)).toEqual([PAGES[1].url]);
  });
});

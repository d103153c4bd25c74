import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createTemporaryDirectory } from "../support/index.js";
import { launchBrowser, openTab, serveTabs } from "../support/tabs.js";
import { BROWSERS, waitUntil } from "../support/web.js";

let server;
beforeAll(async () => {
  server = await serveTabs();
});
afterAll(() => server.close());

/** Returns a function that starts the browser on the same storage each time, and opens a tab. */
function restartable(name) {
  const directory = createTemporaryDirectory();
  let browser;
  onTestFinished(async () => {
    await browser?.close();
    directory.remove();
  });
  return async () => {
    // Once Firefox has ended, Puppeteer restores prefs.js and deletes user.js. A launch during that fails.
    await waitUntil(
      () => !readdirSync(directory.path).some((file) => file.endsWith(".puppeteer") || file === "user.js"),
    );
    browser = await launchBrowser(name, { userDataDir: directory.path });
    return openTab(browser, server, "default");
  };
}

/** Puppeteer starts the browser as the leader of a process group, which this ends without warning. */
async function kill(browser) {
  const child = browser.process();
  process.kill(-child.pid, "SIGKILL");
  await once(child, "exit");
}

test.each(BROWSERS)("the ranking, a pause and the off switch last across a restart of %s", async (name) => {
  const restart = restartable(name);
  let page = await restart();
  const before = await page.run(async () => {
    await start();
    await profile.learn([...visits(400), visit(400, 2, { weight: 100 })]);
    const learned = getScores();
    await profile.configure({ paused: true, personalise: false });
    return learned;
  });
  await page.browser().close();
  page = await restart();
  const outcome = await page.run(async () => {
    await start();
    const stored = JSON.stringify(await dumpStores());
    const paused = [await profile.learn(visit(401)), getTopSubject(), stored === JSON.stringify(await dumpStores())];
    await profile.configure({ personalise: true });
    return [...paused, getScores()];
  });
  expect(outcome).toEqual([{ stored: false }, 0, true, before]);
});

test("a wipe leaves no title in Chromium's files", async () => {
  // It has no repeats, so compression leaves it readable.
  const title = "ZQXWVUTSRKJHGFDB";
  const directory = createTemporaryDirectory();
  onTestFinished(() => directory.remove());
  const browser = await launchBrowser("chrome", { userDataDir: directory.path });
  const listMatches = () =>
    readdirSync(join(directory.path, "Default/IndexedDB"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(title))
      .map((entry) => entry.name);
  try {
    const page = await openTab(browser, server, "default");
    await page.run((title) => start().then(() => profile.learn({ type: "visit", item: { title } })), title);
    expect(listMatches()).toHaveLength(1);
    await page.run(() => profile.forget({ everything: true }));
  } finally {
    await browser.close();
  }
  expect(listMatches()).toEqual([]);
});

test.each([
  ["chrome", 50],
  ["firefox", 3],
])(
  "%s killed mid-write %i times always opens, with every acknowledged event",
  { timeout: 900_000 },
  async (name, kills) => {
    const restart = restartable(name);
    const acknowledged = [];
    for (let round = 0; ; round++) {
      const page = await restart();
      const [[storage, , problem], found] = await page.run(async () => [await start(), await listItemIds()]);
      const stored = new Set(found);
      expect([storage, problem, stored.size]).toEqual(["indexeddb", "fine", found.length]);
      expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
      if (round === kills) break;

      // Appends, batches that move into pages, and forgetting, which rewrites them all. The writing never stops.
      const written = await page.run(
        (round) =>
          new Promise((report) => {
            const done = [];
            const write = async (step) => {
              if (step === 3 + (round % 7)) report([...done]);
              const events = visits(step % 7 === 4 ? 70 : 1, round * 1e6 + step * 100);
              if (step % 7 === 6) await profile.forget({ site: "elsewhere.example" });
              else if ((await profile.learn(events)).stored) done.push(...events.map(({ item }) => String(item.id)));
              write(step + 1);
            };
            write(0);
          }),
        round,
      );
      await kill(page.browser());
      expect(written.length).toBeGreaterThan(0);
      acknowledged.push(...written);
    }
  },
);

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { CHROMIUM_FLAGS, findBrowser } from "../../scripts/lib/browsers.mjs";
import { launchFirefox, root, serve } from "./index.js";
import { waitUntil } from "./web.js";
import { launchWebKit } from "./webkit.js";

/** Serves a page whose globals are those of tab-page.js. */
export function serveTabs() {
  const page = '<!doctype html><script type="module" src="/tab-page.js"></script>';
  const routes = {
    "/": page,
    "/next": page,
    "/en.bin": readFileSync(join(root, "meaning/en.bin")),
    "/tab-page.js": readFileSync(join(root, "tests/support/tab-page.js")),
  };
  return serve(join(root, "dist"), { routes });
}

/** A Puppeteer browser, "chrome" or "firefox", or the like of one for "webkit". Pass `userDataDir` to keep its storage. */
export function launchBrowser(name, options = {}) {
  if (name === "webkit") return launchWebKit();
  if (name === "firefox") return launchFirefox(options);
  return launch({ executablePath: findBrowser("chromium"), args: [...CHROMIUM_FLAGS, "--no-sandbox"], ...options });
}

/** A new tab. `tab.run(fn, ...args)` runs in it, where `start(options)` opens the profile `name` as `profile`. */
export async function openTab(browser, server, name) {
  const page = await browser.newPage();
  await page.goto(`${server.url}/?${name}`);
  // WebKit's driver may answer before the page's module has run.
  await waitUntil(() => page.evaluate(() => "start" in window));
  return Object.assign(page, { run: page.evaluate });
}

/**
 * Keeps one browser for a group of tests. Returns a function that opens a tab on the current test's own profile,
 * started with these options unless they are `false`. The test fails if the page throws.
 */
export function setUpTabs(name) {
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser(name), serveTabs()]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async function tab(options = {}) {
    const page = await openTab(browser, server, expect.getState().currentTestName.replace(/\W/g, "").slice(-150));
    const thrown = [];
    page.on?.("pageerror", (error) => thrown.push(error.message));
    onTestFinished(async () => {
      if (!page.isClosed()) await page.close();
      expect(thrown).toEqual([]);
    });
    if (options) await page.run((options) => start(options), options);
    return page;
  };
}

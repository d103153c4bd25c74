import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, findBrowser } from "../../scripts/lib/browsers.mjs";

export { root } from "../../scripts/lib/run.mjs";
export { serve } from "../../scripts/lib/serve.mjs";

function chromiumOptions({ args = [], ...options }) {
  return { executablePath: findBrowser("chromium"), args: [...CHROMIUM_FLAGS, ...args], ...options };
}

/** A headless Playwright browser that can reach only this machine. Its contexts keep nothing on disk. */
export function launchChromium(options = {}) {
  return chromium.launch(chromiumOptions(options));
}

/**
 * A Playwright context whose storage lives in `directory`: close it and launch it again to restart the browser.
 * `extension` is the directory of an unpacked extension to load.
 */
export function launchPersistentChromium(directory, { extension, args = [], ...options } = {}) {
  const withExtension = extension && {
    args: [...args, `--load-extension=${extension}`],
    ignoreDefaultArgs: ["--disable-extensions"],
  };
  return chromium.launchPersistentContext(directory, chromiumOptions({ args, ...withExtension, ...options }));
}

/** A headless Puppeteer browser that can reach only this machine. Pass `userDataDir` to keep its storage. */
export async function launchFirefox({ extraPrefsFirefox, ...options } = {}) {
  const { launch } = await import("puppeteer-core");
  return launch({
    browser: "firefox",
    executablePath: findBrowser("firefox"),
    // With name look-ups off, only 127.0.0.1 and localhost can be reached.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0, ...extraPrefsFirefox },
    ...options,
  });
}

/** Creates an empty directory outside the checkout, as `{ path, remove }`. */
export function createTemporaryDirectory() {
  const path = mkdtempSync(join(tmpdir(), "penchant-"));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}

import { build } from "esbuild";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, findBrowser } from "./browsers.mjs";
import { root } from "./run.mjs";

/** Runs the extension's reader of saved pages in Chromium, whose parser and selectors are the ones that count. */
export async function openReader() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["extension/src/sites/saved-page.ts"],
    bundle: true,
    globalName: "reader",
    write: false,
  });
  const browser = await chromium.launch({ executablePath: findBrowser("chromium"), args: CHROMIUM_FLAGS });
  const page = await browser.newPage();
  await page.route("**", (route) => route.abort());
  await page.addScriptTag({ content: outputFiles[0].text });
  return {
    read: (...args) => page.evaluate((args) => reader.readSavedPage(...args), args),
    close: () => browser.close(),
  };
}

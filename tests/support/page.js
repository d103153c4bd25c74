import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./index.js";

/**
 * Keeps one Chromium for a test file. Returns a function that opens a page with empty storage for the current test,
 * which fails if the page throws. `page.errors` lists what it logged as errors.
 */
export function setUpChromium() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function newPage(options) {
    const context = await browser.newContext(options);
    const page = Object.assign(await context.newPage(), { errors: [] });
    const thrown = [];
    page.on("pageerror", (error) => thrown.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.location().url.endsWith("favicon.ico"))
        page.errors.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(thrown).toEqual([]);
    });
    return page;
  };
}

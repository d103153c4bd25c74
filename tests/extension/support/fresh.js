import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { install, textOf } from "./extension.js";

/** One installed extension for a file's tests, each of which starts with no tab and an empty profile. */
export function setUpExtension(browser = "chrome") {
  const extension = {};
  beforeAll(async () => void Object.assign(extension, await install(browser)));
  beforeEach(async () => {
    for (const page of await extension.browser.pages()) if (page !== extension.own) await page.close();
    await extension.callBackground("wipe");
  });
  afterAll(() => extension.close());
  return extension;
}

export const shows = (page, text, selector) => expect.poll(() => textOf(page, selector)).toMatch(text);
export const enter = async (page, label, text) =>
  (await page.waitForSelector(`[aria-label="${label}"]`)).type(`${text}\n`);
export const upload = async (page, path, selector = "[type=file]") =>
  (await page.waitForSelector(selector)).uploadFile(path);

/** A view of the dashboard, once it is drawn. Its questions are answered with yes. */
export async function openView(extension, view) {
  const page = await extension.dashboard(view);
  page.on("dialog", (dialog) => dialog.accept());
  await page.waitForSelector(".card");
  return page;
}

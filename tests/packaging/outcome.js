import { expect, onTestFinished } from "vitest";
import { unseen } from "./apps/page/scenario.js";

export const PAGE_APP = "tests/packaging/apps/page";

/** Resolves to the address of a server that is starting, and closes it after the current test. */
export async function closeAfterTest(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server.url;
}

/** Opens a page that runs the scenario, and resolves to its result. */
export async function readPageResult(page, url) {
  await page.goto(url);
  return (await page.waitForFunction(() => globalThis.result)).jsonValue();
}

export function expectPersonal(result, { stored = true } = {}) {
  expect(result.problem).toBeUndefined();
  expect(result.stored).toBe(stored);
  expect(result.order[0]).toBe(unseen.length - 1);
}

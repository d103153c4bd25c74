import { expect, test } from "vitest";
import { install, textOf } from "./support/extension.js";
import { BAKING, google, googleUrl, WEEKEND } from "./support/pages.js";

test("the dashboard describes one's own searches", async ({ onTestFinished }) => {
  const extension = await install("chrome");
  onTestFinished(() => extension.close());
  const empty = await extension.dashboard("searches");
  await expect.poll(() => textOf(empty)).toContain("No searches yet");

  await extension.like(BAKING);
  for (const query of ["weekend", "buy weekend tickets"]) {
    const tab = await extension.open(googleUrl(query), google(WEEKEND));
    await tab.click(`a[href="${WEEKEND[1].url}"]`);
    await extension.waitUntilLearned((entry) => entry.query === query && entry.type === "list");
  }
  const page = await extension.dashboard("searches");
  await expect.poll(() => textOf(page)).toMatch(/Searches\s+2\s+Results opened\s+2/);
  expect(await textOf(page)).toMatch(/reformulated\s+50%[\s\S]*transactional\s+50%/);
});

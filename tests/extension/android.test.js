// Firefox for Android has no history, bookmarks, omnibox or commands API. A desktop browser without them stands in.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BROWSERS } from "../support/web.js";
import { built, install } from "./support/extension.js";
import { shows } from "./support/fresh.js";
import { article, BAKING, google, googleUrl, titles, WEEKEND } from "./support/pages.js";

function removeDesktopApis(text) {
  const { optional_permissions: _, omnibox: __, commands: ___, ...manifest } = JSON.parse(text);
  return JSON.stringify(manifest);
}

test("the Firefox manifest declares Android", () => {
  const manifest = JSON.parse(readFileSync(join(built("firefox"), "manifest.json"), "utf8"));
  const { gecko, gecko_android: android } = manifest.browser_specific_settings;
  expect(android).toEqual({ strict_min_version: gecko.strict_min_version });
});

test.for(BROWSERS)("without the desktop APIs, %s learns, ranks, searches and forgets", async (name, context) => {
  const extension = await install(name, { editManifest: removeDesktopApis });
  context.onTestFinished(extension.close);
  const listApis = () => ["history", "bookmarks", "omnibox", "commands"].filter((api) => chrome[api]);
  expect(await extension.own.evaluate(listApis)).toEqual([]);
  await shows(extension.own, "does not let extensions read its history");

  const tab = await extension.open(BAKING[0].url, article(BAKING[0]));
  await extension.waitUntilLearned(({ type }) => type === "visit");
  expect(await extension.callBackground("recall", "sourdough", 1)).toHaveLength(1);
  await extension.callBackground("setRules", [{ kind: "site", value: "attic.example", action: "pin" }]);
  await extension.go(tab, googleUrl("weekend"), google(WEEKEND));
  expect((await titles(tab))[0]).toBe(WEEKEND[9].title);
  await extension.callBackground("forget", { site: "crumb.example" });
  expect(await extension.callBackground("recall", "starter", 1)).toEqual([]);
});

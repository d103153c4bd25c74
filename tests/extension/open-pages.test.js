import { describe, expect, test } from "vitest";
import { BROWSERS } from "../support/web.js";
import { press } from "./support/extension.js";
import { enter, openView, setUpExtension, shows } from "./support/fresh.js";
import { article, BAKING, google, googleUrl, titles, WEEKEND } from "./support/pages.js";

const ORIGINAL = WEEKEND.map(({ title }) => title);
const rule = (action, value) => [{ action, kind: "site", value }];
const inOrder = (tab, order) => expect.poll(() => titles(tab)).toEqual(order);

describe.each(BROWSERS)("a result page that is open in %s", (name) => {
  const extension = setUpExtension(name);
  const search = (query) => extension.open(googleUrl(query), google(WEEKEND));

  test("follows rules, lists and switches at once while it is in front", async () => {
    const tab = await search("front");
    const pinned = [ORIGINAL[9], ...ORIGINAL.slice(0, 9)];
    await extension.callBackground("setRules", rule("pin", "attic.example"));
    await inOrder(tab, pinned);
    await extension.callBackground("saveBlocklist", "motors.example", { name: "Cars" });
    await inOrder(tab, pinned.toSpliced(1, 1));
    for (const isOn of [false, true]) {
      await extension.callBackground("configure", { personalise: isOn });
      await inOrder(tab, isOn ? pinned.toSpliced(1, 1) : ORIGINAL);
    }
    await extension.callBackground("removeBlocklist", "Cars");
    await inOrder(tab, pinned);
    await extension.callBackground("removeRules", [{ kind: "site", value: "attic.example" }]);
    await inOrder(tab, ORIGINAL);
    for (const isOn of [false, true]) {
      await extension.callBackground("prefer", { pageControls: isOn });
      await expect.poll(() => tab.$$("span")).toHaveLength(isOn ? 10 : 0);
    }
  });

  test("keeps its order after a rule that is about none of its results, although the taste has changed", async () => {
    const tab = await search("untouched");
    await extension.like(BAKING);
    await extension.callBackground("setRules", rule("block", "elsewhere.example"));
    await extension.callContentScript(tab, "applyPreferences");
    expect(await titles(tab)).toEqual(ORIGINAL);
  });

  // Puppeteer cannot drive Firefox's popup, and loses track of a tab of its that has gone back.
  describe.runIf(name === "chrome")("and hidden", () => {
    test("follows the dashboard and another tab's popup when it is next shown", async () => {
      const tab = await search("behind");
      const page = await openView(extension, "rules");
      await page.select("[name=action]", "block");
      await enter(page, "Site, path or word", "motors.example");
      await shows(page, "motors.example", ".rows li");
      await tab.bringToFront();
      await inOrder(tab, ORIGINAL.slice(1));

      const other = await search("other");
      await press(await extension.popup(other), "Block links.example");
      await inOrder(other, ORIGINAL.slice(2));
      await tab.bringToFront();
      await inOrder(tab, ORIGINAL.slice(2));
    });

    test("stays in the back/forward cache, and follows on its return", async () => {
      const tab = await search("cached");
      await tab.evaluate(() => Object.assign(window, { isKept: true }).length);
      // The visit is learned, so its page must share no subject with a result.
      await extension.go(tab, "https://unrelated.example/", article({ title: "Marker" }));
      await extension.callBackground("setRules", rule("block", "motors.example"));
      await tab.goBack();
      await inOrder(tab, ORIGINAL.slice(1));
      expect(await tab.evaluate(() => window.isKept)).toBe(true);
    });
  });
});

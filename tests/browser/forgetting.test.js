import { describe, expect, test } from "vitest";
import { setUpTabs } from "../support/tabs.js";
import { BROWSERS } from "../support/web.js";

describe.each(BROWSERS)("forgetting in %s", (name) => {
  const tab = setUpTabs(name);

  test.each([
    ["url", { url: "http://www.shop.clinic.example/rash/" }],
    ["site", { site: "clinic.example" }],
    ["term", { term: "Eczéma" }],
    ["time", { since: 1000, until: 1001 }],
  ])("by %s leaves no trace, and an older export does not bring it back", async (_, what) => {
    const page = await tab();
    const outcome = await page.run(async (what) => {
      const secret = { url: "https://shop.clinic.example/rash", title: "eczema" };
      const rest = visits(400).map((event, n) => ({ ...event, time: 3 * n }));
      await start({ storage: "memory" });
      await profile.learn(rest);
      const control = getScores();
      await start();
      await profile.learn([
        ...rest,
        { type: "visit", item: secret, time: 1000 },
        { type: "like", item: secret, time: 1000 },
      ]);
      const [backup, held] = [await profile.export(), await storeContains("eczema")];
      const { forgotten } = await profile.forget(what);
      const traces = async () => /eczema|clinic/.test((await dumpStores()) + (await profile.export()));
      const after = [await traces(), getScores()];
      await start();
      return { held, forgotten, after, control, added: (await profile.import(backup)).added, later: await traces() };
    }, what);
    expect(outcome).toMatchObject({
      held: true,
      forgotten: 2,
      after: [false, outcome.control],
      added: 0,
      later: false,
    });
  });

  test("a row that was passed over leaves its list, whose other rows keep their places", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      await profile.learn({ type: "list", items: [item(1), item(2), item(3)], clicked: [2] });
      const backup = await profile.export();
      await profile.forget({ site: "canoe.example" });
      await profile.import(backup);
      return [await storeContains("canoe"), (await profile.history())[0].rows.map((row) => [row.position, row.opened])];
    });
    expect(outcome).toEqual([
      false,
      [
        [0, false],
        [2, true],
      ],
    ]);
  });

  test("everything keeps the settings and earlier deletions, and a backup restores the rest", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      await profile.learn(visits(400));
      await profile.addInterest("beekeeping");
      const backup = await profile.export();
      await profile.forget({ site: "canoe.example" });
      const before = getScores();
      await profile.configure({ paused: true, excludedSites: ["bank.example"] });
      await profile.forget({ everything: true });
      const bytes = (await dumpStores()).reduce((sum, [, , value]) => sum + value.length, 0);
      await start();
      const wiped = [profile.settings, getScores()];
      return { bytes, wiped, before, report: await profile.import(backup), after: getScores() };
    });
    // 8 bytes for each of the 100 forgotten events, and the settings.
    expect(outcome.bytes).toBeLessThan(800 + 250);
    expect(outcome).toMatchObject({
      wiped: [{ paused: true, excludedSites: ["bank.example"] }, [0.5, 0.5, 0.5, 0.5]],
      report: { added: 300, alreadyErased: 100, choices: 1, stored: true },
      after: outcome.before,
    });
  });

  test("activity expires at once and is erased a week later, and a wrong clock erases nothing", async () => {
    const page = await tab({ retentionDays: 30 });
    const outcome = await page.run(async () => {
      const now = Date.now();
      const eventsOn = async (day) => {
        Date.now = () => now + day * DAY;
        return (await start({ retentionDays: 30 }))[1];
      };
      await profile.learn([...visits(400), { type: "like", item: item(0, 1) }]);
      await profile.setRules({ kind: "word", value: "snare", action: "pin" });
      const counts = [];
      for (const day of [3650, 3655, 1, -9000, 200, 2, 29, 32]) counts.push(await eventsOn(day));
      await eventsOn(40);
      return [counts, profile.rules.length, await storeContains("canoe")];
    });
    expect(outcome).toEqual([[1, 1, 401, 401, 1, 401, 401, 1], 1, false]);
  });

  test("storage stays capped: the oldest goes first, and status says so", async () => {
    const page = await tab({ maxBytes: 200_000 });
    const { status, oldest, bytes } = await page.run(async () => {
      for (let first = 0; first < 3000; first += 50)
        await profile.learn(visits(50, first).map((event) => ({ ...event, time: event.item.id })));
      const bytes = (await dumpStores()).reduce(
        (sum, [storeName, , value]) => sum + (storeName === "state" ? 0 : value.length),
        0,
      );
      return { status: profile.status, oldest: Math.min(...(await listItemIds())), bytes };
    });
    expect([status.problem.code, oldest]).toEqual(["cap-reached", 3000 - status.events]);
    expect(bytes).toBeGreaterThan(170_000);
    expect(bytes).toBeLessThan(200_100);
  });

  test("the secrets in an address never reach the disk", async () => {
    const page = await tab();
    const found = await page.run(async () => {
      const url = "https://me:hunter2@a.example/reset/hunter2x9Qz7Lk3Pw8Rt?token=hunter2#hunter2";
      await profile.learn({
        type: "visit",
        key: url,
        query: url,
        item: { id: url, url, title: url, text: url, tags: [url] },
      });
      return [await storeContains("a.example/reset"), await storeContains("hunter2")];
    });
    expect(found).toEqual([true, false]);
  });
});

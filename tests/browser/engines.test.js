// The main job, storage and the back/forward cache, in all three browser engines.
import { describe, expect, test } from "vitest";
import { HAS_WEBKIT } from "../../scripts/lib/browsers.mjs";
import { setUpTabs } from "../support/tabs.js";
import { waitUntil } from "../support/web.js";

/** Runs `go`, which navigates, and waits until `isThere` holds on the page that follows. */
async function navigate(page, go, isThere) {
  await page.run(go);
  await waitUntil(() => page.run(isThere).catch(() => false));
}

const followLink = (page) =>
  navigate(
    page,
    () => void setTimeout(() => location.assign(`/next${location.search}`), 60),
    () => location.pathname === "/next" && "start" in window,
  );

const goBack = (page) =>
  navigate(
    page,
    () => void setTimeout(() => history.back()),
    () => location.pathname === "/" && "start" in window,
  );

describe.each(["chrome", "firefox", ...(HAS_WEBKIT ? ["webkit"] : [])])("in %s", (name) => {
  const tab = setUpTabs(name);

  test("a profile learns, ranks with a meaning pack, and is the same on the next page", async () => {
    const page = await tab();
    const before = await page.run(async () => {
      await profile.setMeaning(await loadPack());
      await profile.learn([...visits(300), ...[1, 2, 3, 4, 5].map((n) => ({ type: "like", item: item(1000 + n, 2) }))]);
      const state = [getHealth(), getTopSubject(), getScores()];
      await profile.close();
      return state;
    });
    expect(before.slice(0, 2)).toEqual([["indexeddb", 305, "fine"], 2]);
    await followLink(page);
    expect(
      await page.run(async () => [await start({ meaning: await loadPack() }), getTopSubject(), getScores()]),
    ).toEqual(before);
  });

  test("another tab hears of events, what it forgets leaves the disk, and an export moves the rest", async () => {
    const [one, other] = [await tab(), await tab()];
    await one.run(() => profile.learn(visits(8)));
    await expect.poll(() => other.run(() => getHealth())).toEqual(["indexeddb", 8, "fine"]);
    expect(await other.run(() => profile.forget({ site: "canoe.example" }))).toEqual({ forgotten: 2 });
    expect(await one.run(async () => [await storeContains("canoe"), await storeContains("snare")])).toEqual([
      false,
      true,
    ]);
    const moved = await one.run(async () => {
      const text = await profile.export();
      await start({ name: `${databaseName} copy` });
      return [(await profile.import(text)).added, getHealth()];
    });
    expect(moved).toEqual([6, ["indexeddb", 6, "fine"]]);
  });

  test("Back restores a page after the next one has learned, and it catches up", async () => {
    const page = await tab();
    await page.run(async () => {
      await profile.learn(visit(1));
      addEventListener("pagehide", () => profile.learn(visit(2)), { once: true });
    });
    await followLink(page);
    await page.run(() => start().then(() => profile.learn(visit(3))));
    await goBack(page);
    expect(await page.run(() => "profile" in window)).toBe(true);
    await expect.poll(() => page.run(() => getHealth())).toEqual(["indexeddb", 3, "fine"]);

    const other = await tab();
    await other.run(() => profile.learn(visit(4)));
    await expect.poll(() => page.run(() => getHealth())).toEqual(["indexeddb", 4, "fine"]);
  });

  test.runIf(name === "chrome")("garbage collection does not evict a page from the back/forward cache", async () => {
    const page = await tab();
    await page.run(async () => {
      await profile.learn(visits(100));
      // Nothing refers to these packs, so the bindings may free them.
      for (let count = 0; count < 3; count++) await loadPack();
    });
    await followLink(page);
    await page.run(() => start().then(() => profile.learn(visit(-1, 0))));
    await (await page.createCDPSession()).send("HeapProfiler.collectGarbage");
    await page.run(() => profile.learn(visit(-2, 0)));
    await goBack(page);
    expect(await page.run(() => "profile" in window)).toBe(true);
  });

  test.each([
    ["relearning", async () => void getErrorCode(profile.setMeaning(await loadPack()))],
    ["reading", () => void getErrorCode(profile.export())],
  ])("a page left while it is %s blocks no one, and works again after Back", async (_, work) => {
    const page = await tab();
    await page.run(() => profile.learn(visits(3000)));
    await page.run(() => holdTransactions());
    await page.run(work);
    await waitUntil(() => page.run(() => window.isHolding));
    await followLink(page);
    expect(await page.run(async () => [await start(), await profile.forget({ url: item(0).url })])).toEqual([
      ["indexeddb", 3000, "fine"],
      { forgotten: 1 },
    ]);
    await goBack(page);
    // A browser may prefer to load such a page afresh.
    await page.run(async () => (window.profile ? undefined : void (await start())));
    await page.run(() => profile.learn(visit(-1, 0)));
    await expect.poll(() => page.run(() => getHealth())).toEqual(["indexeddb", 3000, "fine"]);
  });
});

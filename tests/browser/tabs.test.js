import { describe, expect, test } from "vitest";
import { setUpTabs } from "../support/tabs.js";
import { BROWSERS } from "../support/web.js";

describe.each(BROWSERS)("several tabs in %s", (name) => {
  const tab = setUpTabs(name);

  test("three write 300 events each while one is closed: every acknowledged event is there once", async () => {
    const tabs = [await tab(), await tab(), await tab()];
    const write = (first) => {
      window.acknowledged = [];
      window.written = (async () => {
        for (const event of visits(300, first))
          if ((await profile.learn(event)).stored) acknowledged.push(String(event.item.id));
        return acknowledged;
      })();
    };
    await Promise.all(tabs.map((page, n) => page.run(write, 1000 * n)));
    const early = await tabs[2].run(
      () => new Promise((resolve) => profile.subscribe(() => acknowledged.length >= 100 && resolve([...acknowledged]))),
    );
    await tabs.pop().close();
    const full = (await Promise.all(tabs.map((page) => page.run(() => written)))).flat();
    expect(full).toHaveLength(600);

    const fresh = await tab();
    const stored = await fresh.run(() => listItemIds());
    expect(new Set(stored).size).toBe(stored.length);
    expect(stored).toEqual(expect.arrayContaining([...full, ...early]));
    const scoresNow = () => profile.history({ limit: 0 }).then(getScores);
    for (const page of tabs) expect(await page.run(scoresNow)).toEqual(await fresh.run(scoresNow));
  });

  test("events, rules and settings reach the others, whose listeners hear of it", async () => {
    const [one, other] = [await tab(), await tab()];
    await one.run(() => profile.learn([visit(1, 2), visit(2, 2)]));
    await expect.poll(() => other.run(() => [getTopSubject(), changes > 0])).toEqual([2, true]);
    await one.run(() => profile.setRules({ kind: "word", value: "snare", action: "pin" }));
    await other.run(() => profile.setRules({ kind: "word", value: "mirror", action: "block" }));
    for (const page of [one, other])
      await expect.poll(() => page.run(() => [getTopSubject(), profile.rules.length])).toEqual([3, 2]);
    await one.run(() => profile.configure({ paused: true, personalise: false }));
    expect(await other.run(() => profile.learn(visit(3)))).toEqual({ stored: false });
    expect(await other.run(() => [getTopSubject(), profile.status.events])).toEqual([0, 2]);
  });

  test.each([
    ["a wipe", { everything: true }, 0],
    ["a forget", { site: "canoe.example" }, 1],
  ])("%s is not undone by a tab that has not heard of it", async (_, what, rulesLeft) => {
    const [stale, other] = [await tab(false), await tab()];
    await stale.run(async () => {
      Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
      await start();
      await profile.learn(visit(1, 2, { key: "page" }));
      fillDisk();
      await profile.learn(visit(2, 2));
      await profile.setRules({ kind: "word", value: "snare", action: "pin" });
      fillDisk(false);
    });
    await other.run((what) => profile.forget(what), what);
    expect(await stale.run(() => profile.learn(visit(1, 2, { key: "page", dwellMs: 9000 })))).toEqual({
      stored: false,
    });
    expect(await stale.run(() => profile.learn(visit(3, 1)))).toEqual({ stored: true });
    const left = await stale.run(async () => [await listItemIds(), await storeContains("canoe"), profile.rules.length]);
    expect(left).toEqual([["3"], false, rulesLeft]);
  });

  test("a click that leaves the page is stored, even while a listener reads", async () => {
    const page = await tab();
    const leave = () => {
      profile.summary();
      profile.learn(visit(1));
      location.reload();
    };
    await Promise.all([page.waitForNavigation(), page.run(leave)]);
    expect(await page.run(() => start())).toEqual(["indexeddb", 1, "fine"]);
  });

  test("closing a page in the middle of a batch stores all of it or none", async () => {
    const page = await tab();
    await page.run(async () => {
      await profile.learn(visits(10));
      const { put } = IDBObjectStore.prototype;
      await new Promise((resolve) => {
        IDBObjectStore.prototype.put = function (value, key) {
          if (this.name === "pages" && key === 3) resolve();
          return put.call(this, value, key);
        };
        profile.learn(visits(20_000, 10));
      });
    });
    await page.close();
    const next = await tab();
    const [stored, [, events, problem]] = await next.run(async () => [await profile.startStoring(), getHealth()]);
    expect([stored, problem]).toEqual([{ stored: true }, "fine"]);
    expect([10, 20_010]).toContain(events);
  });

  test("pages that a closing tab left half written are not part of the log", async () => {
    const page = await tab();
    const after = await page.run(async () => {
      await profile.learn(visits(5000));
      const { put } = IDBObjectStore.prototype;
      let pages = 0;
      // As Firefox does when a tab closes: what has been sent is committed, and no more is.
      IDBObjectStore.prototype.put = function (value, key) {
        const request = put.call(this, value, key);
        if (this.name === "pages" && ++pages === 3) this.transaction.commit();
        return request;
      };
      await profile.forget({ site: "canoe.example" }).catch(() => {});
      IDBObjectStore.prototype.put = put;
      await profile.startStoring();
      return [pages, ...getHealth().slice(1), (await profile.history({ limit: 10_000 })).length];
    });
    expect(after).toEqual([3, 5000, "fine", 5000]);
  });

  test("a worker shares the page's profile", async () => {
    const page = await tab();
    await page.run(() => {
      const source = `import { open } from "${location.origin}/index.js";
        open({ name: "${location.search.slice(1)}" }).then((profile) => profile.learn(${JSON.stringify(visit(1, 3))}));`;
      window.worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), {
        type: "module",
      });
    });
    await expect.poll(() => page.run(() => getTopSubject())).toBe(3);
  });

  test("named profiles share nothing", async () => {
    const page = await tab();
    const counts = await page.run(async () => {
      const other = await openProfile({ name: "someone else" });
      await Promise.all([profile.learn(visits(3)), other.learn(visits(5))]);
      await other.forget({ everything: true });
      return [other.status.events, await start()];
    });
    expect(counts).toEqual([0, ["indexeddb", 3, "fine"]]);
  });

  test("nothing is stored before consent, and then it merges with what is there", async () => {
    const page = await tab({ storage: "memory" });
    expect(await page.run(() => profile.learn(visit(1)))).toEqual({ stored: false });
    expect(await page.run(async () => (await indexedDB.databases()).some(({ name }) => name === databaseName))).toBe(
      false,
    );
    const other = await tab();
    await other.run(() => profile.learn(visit(2)));
    await page.run(() => profile.setRules({ kind: "word", value: "snare", action: "pin" }));
    const stored = await page.run(() => Promise.all([profile.startStoring(), profile.learn(visit(3))]));
    expect(stored).toEqual([{ stored: true }, { stored: true }]);
    await expect.poll(() => other.run(() => [profile.status.events, profile.rules.length])).toEqual([3, 1]);
    await other.run(() => profile.learn(visit(4)));
    await expect.poll(() => page.run(() => getHealth())).toEqual(["indexeddb", 4, "fine"]);
  });
});

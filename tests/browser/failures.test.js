import { describe, expect, test } from "vitest";
import { setUpTabs } from "../support/tabs.js";
import { BROWSERS } from "../support/web.js";

describe.each(BROWSERS)("failing storage in %s", (name) => {
  const tab = setUpTabs(name);

  test("a full disk: learning goes on in memory, and is saved once there is room", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      await profile.learn(visits(400));
      fillDisk();
      const answers = [await profile.learn(visit(400)), await profile.learn(visits(600, 401))];
      answers.push(await profile.configure({ paused: true }));
      const full = [
        getHealth(),
        (await listItemIds()).length,
        await getErrorCode(profile.forget({ site: "canoe.example" })),
      ];
      const before = getScores();
      fillDisk(false);
      answers.push(await profile.configure({ paused: false }));
      return {
        answers: answers.map(({ stored }) => stored),
        full,
        notices,
        before,
        reopened: [await start(), getScores()],
      };
    });
    expect(outcome).toMatchObject({
      answers: [false, false, false, true],
      full: [["memory", 1001, "storage-full"], 1001, "storage-full"],
      notices: ["storage-full", "fine"],
      reopened: [["indexeddb", 1001, "fine"], outcome.before],
    });
  });

  test("a disk that is full from the start loses nothing once there is room", async () => {
    const page = await tab(false);
    const outcome = await page.run(async () => {
      fillDisk();
      const full = [await start(), await profile.learn(visit(1))];
      fillDisk(false);
      return [...full, await profile.learn(visit(2)), getHealth()];
    });
    expect(outcome).toEqual([
      ["memory", 0, "storage-full"],
      { stored: false },
      { stored: true },
      ["indexeddb", 2, "fine"],
    ]);
  });

  test("a wipe on a full disk removes everything but the pause", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      await profile.learn(visits(400));
      await profile.addInterest("canoes");
      await profile.configure({ paused: true });
      fillDisk();
      const wiped = [await profile.forget({ everything: true }), await storeContains("canoe"), getScores()];
      fillDisk(false);
      return [...wiped, await start(), profile.settings.paused];
    });
    expect(outcome).toEqual([{ forgotten: 400 }, false, [0.5, 0.5, 0.5, 0.5], ["indexeddb", 0, "fine"], true]);
  });

  test.runIf(name === "chrome")("the browser's own quota: good data survives, and a wipe still works", async () => {
    const page = await tab(false);
    const [origin, session] = [new URL(page.url()).origin, await page.createCDPSession()];
    await page.goto(page.url().replace("127.0.0.1", "localhost"));
    await session.send("Storage.overrideQuotaForOrigin", {
      origin: origin.replace("127.0.0.1", "localhost"),
      quotaSize: 2e6,
    });
    const outcome = await page.run(async () => {
      await start();
      let stored = 0;
      while (stored < 100_000 && (await profile.learn(visits(500, stored))).stored) stored += 500;
      const full = [profile.status.problem?.code, (await start())[1]];
      return {
        stored,
        full,
        wiped: [await getErrorCode(profile.forget({ everything: true })), await storeContains("canoe")],
      };
    });
    expect(outcome.stored).toBeGreaterThan(0);
    expect(outcome).toMatchObject({ full: ["storage-full", outcome.stored], wiped: ["resolved", false] });
  });

  test.runIf(name === "chrome")("a little, then nearly all, can be forgotten once the quota is used up", async () => {
    const page = await tab(false);
    await page.goto(page.url().replace("127.0.0.1", "localhost"));
    const [origin, session] = [new URL(page.url()).origin, await page.createCDPSession()];
    await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 2e6 });
    const [stored, ...outcomes] = await page.run(async () => {
      await start();
      const timed = (count, first) => visits(count, first).map((event) => ({ ...event, time: event.item.id }));
      let stored = 0;
      for (const count of [500, 20]) while ((await profile.learn(timed(count, stored))).stored) stored += count;
      const forget = async (what) => {
        await start();
        return [(await profile.forget(what)).forgotten, (await start())[1], await storeContains("canoe.example")];
      };
      return [stored, await forget({ site: "canoe.example" }), await forget({ since: 20 })];
    });
    expect(outcomes).toEqual([
      [stored / 4, stored * 0.75, false],
      [stored * 0.75 - 15, 15, false],
    ]);
  });

  test.runIf(name === "chrome")("sites can be forgotten on a quota that is full of incompressible titles", async () => {
    const page = await tab(false);
    await page.goto(page.url().replace("127.0.0.1", "localhost"));
    const [origin, session] = [new URL(page.url()).origin, await page.createCDPSession()];
    await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1.5e6 });
    const outcomes = await page.run(async () => {
      await start();
      const createVisit = (_, n) => ({
        type: "visit",
        item: { url: `https://site${n % 10}.example/`, title: `${crypto.randomUUID()} ${n}`.replaceAll("-", " ") },
      });
      const outcomes = [];
      for (const site of ["site1.example", "site2.example", "site3.example"]) {
        for (const length of [200, 20]) while ((await profile.learn(Array.from({ length }, createVisit))).stored);
        const problem = profile.status.problem.code;
        const { forgotten } = await profile.forget({ site });
        outcomes.push([problem, forgotten > 100, await storeContains(site), await profile.countForget({ site })]);
      }
      return outcomes;
    });
    expect(outcomes).toEqual(Array(3).fill(["storage-full", true, false, 0]));
  });

  test.each([
    ["missing", "delete window.indexedDB", "no-storage"],
    ["forbidden", "Object.defineProperty(window, 'indexedDB', { get() { throw new Error() } })", "no-storage"],
    ["throwing", "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }", "no-storage"],
    ["never answering", "indexedDB.open = () => ({})", "storage-blocked"],
  ])("IndexedDB %s: the profile works in memory", async (_, setup, code) => {
    const page = await tab(false);
    await page.run(`${setup}; 0`);
    const outcome = await page.run(async () => [
      await start(),
      await profile.learn(visit(1, 2)),
      getTopSubject(),
      await listItemIds(),
    ]);
    expect(outcome).toEqual([["memory", 0, code], { stored: false }, 2, ["1"]]);
  });

  test("a tab stuck in a transaction holds up no other, which merges once it is over", async () => {
    const [stuck, page] = [await tab(), await tab(false)];
    await stuck.run(async () => {
      await profile.learn(visit(1));
      await new Promise((begun) =>
        withStores(async ({ state }) => {
          while (!window.released) begun(await awaitRequest(state.count()));
        }),
      );
    });
    const blocked = await page.run(async () => [
      await start(),
      await getErrorCode(profile.forget({ everything: true })),
    ]);
    expect(blocked).toEqual([["memory", 0, "storage-blocked"], "storage-blocked"]);
    await page.run(() => profile.learn(visit(2)));
    await stuck.run("window.released = true");
    await expect.poll(() => page.run(() => getHealth())).toEqual(["indexeddb", 2, "fine"]);
  });

  test("a lost connection: one try for each call, one notice, and nothing is lost", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      const { transaction } = IDBDatabase.prototype;
      const { open } = IDBFactory.prototype;
      let tries = 0;
      IDBFactory.prototype.open = function (...args) {
        tries++;
        return open.apply(this, args);
      };
      IDBDatabase.prototype.transaction = function (...args) {
        this.close();
        return transaction.apply(this, args);
      };
      for (let id = 0; id < 10; id++) await profile.learn(visit(id, 2));
      await new Promise((resolve) => setTimeout(resolve, 200));
      const lost = [tries, getTopSubject(), getHealth()];
      IDBDatabase.prototype.transaction = transaction;
      return [lost, await profile.learn(visit(10)), notices, await start()];
    });
    const lost = [10, 2, ["memory", 10, "storage-lost"]];
    expect(outcome).toEqual([lost, { stored: true }, ["storage-lost", "fine"], ["indexeddb", 11, "fine"]]);
  });

  test("the database deleted underneath: a clean start, a notice, and an export restores it", async () => {
    const page = await tab();
    await page.run(async () => {
      await profile.learn(visits(400));
      await profile.configure({ excludedSites: ["bank.example"] });
      window.backup = await profile.export();
      await awaitRequest(indexedDB.deleteDatabase(databaseName));
    });
    await expect.poll(() => page.run(() => getHealth())).toEqual(["indexeddb", 0, "storage-deleted"]);
    const outcome = await page.run(async () => {
      await profile.import(backup);
      const restored = [notices, await start(), profile.settings.excludedSites];
      await profile.close();
      await awaitRequest(indexedDB.deleteDatabase(databaseName));
      return [...restored, await start()];
    });
    expect(outcome).toEqual([
      ["storage-deleted", "fine"],
      ["indexeddb", 400, "fine"],
      ["bank.example"],
      ["indexeddb", 0, "fine"],
    ]);
  });

  test("a newer version's upgrade is not blocked, and its data is left untouched", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      await profile.learn(visit(1, 2));
      (await awaitRequest(indexedDB.open(databaseName, 99))).close();
      const before = JSON.stringify(await dumpStores());
      const tryChanges = async () => [
        await profile.learn(visit(2, 2)),
        getTopSubject(),
        await getErrorCode(profile.forget({ everything: true })),
      ];
      const [old, earlierNotices] = [await tryChanges(), notices];
      return [old, earlierNotices, await start(), await tryChanges(), before === JSON.stringify(await dumpStores())];
    });
    const refused = [{ stored: false }, 2, "newer-data"];
    expect(outcome).toEqual([refused, ["newer-data"], ["memory", 0, "newer-data"], refused, true]);
  });

  test("another script's blocked upgrade does not hang open", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      window.blockingConnection = await awaitRequest(indexedDB.open(databaseName));
      await profile.close();
      indexedDB.open(databaseName, 99);
      return start();
    });
    expect(outcome).toEqual(["memory", 0, "storage-blocked"]);
  });

  test.each([
    ["snapshot", "state", 0],
    ["record in the journal", "journal", 1],
    ["record in a page", "pages", 1],
  ])("a damaged %s is reported once, and the rest survives", async (_, storeName, lost) => {
    const page = await tab();
    const outcome = await page.run(async (storeName) => {
      await profile.learn(visits(400));
      await withStores(async ({ [storeName]: store }) => {
        const key = (await awaitRequest(store.getAllKeys())).at(-1);
        const value = await awaitRequest(store.get(key));
        value[200] ^= 1;
        store.put(value, key);
      });
      await start();
      return [(await listItemIds()).length, getHealth(), await start()];
    }, storeName);
    expect(outcome).toEqual([400 - lost, ["indexeddb", 400 - lost, "damaged-data"], ["indexeddb", 400 - lost, "fine"]]);
  });

  test("a missing page is reported once, and the rest survives", async () => {
    const page = await tab();
    const [kept, ...outcome] = await page.run(async () => {
      await profile.learn(visits(2000));
      await withStores(async ({ pages }) => pages.delete((await awaitRequest(pages.getAllKeys()))[1]));
      await start();
      return [(await listItemIds()).length, getHealth(), await start()];
    });
    expect(kept).toBeGreaterThan(1000);
    expect(kept).toBeLessThan(2000);
    expect(outcome).toEqual([
      ["indexeddb", kept, "damaged-data"],
      ["indexeddb", kept, "fine"],
    ]);
  });

  test("status says whether the browser may evict the profile, and one call asks it not to", async () => {
    const page = await tab();
    const outcome = await page.run(async () => {
      const requestPersistence = async (granted) => {
        navigator.storage.persist = async () => granted;
        return [await profile.preventEviction(), profile.status.evictable];
      };
      return [profile.status.evictable, await requestPersistence(false), await requestPersistence(true)];
    });
    expect(outcome).toEqual([true, [false, true], [true, false]]);
  });
});

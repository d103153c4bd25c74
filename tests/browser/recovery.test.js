import { expect, test } from "vitest";
import { setUpTabs } from "../support/tabs.js";

const tab = setUpTabs("chrome");

test("a trap in the middle of a rewrite changes nothing on disk, blocks no one, and the profile opens again", async () => {
  const page = await tab();
  const outcome = await page.run(async () => {
    await profile.learn(visits(2000));
    const before = JSON.stringify(await dumpStores());
    // The wasm cannot catch this, and it comes once the first new page has been written.
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      IDBObjectStore.prototype.put = put;
      const request = put.apply(this, args);
      return Object.defineProperty(request, "onsuccess", {
        set() {
          throw new WebAssembly.RuntimeError("unreachable");
        },
      });
    };
    const codes = await Promise.all([profile.forget({ site: "canoe.example" }), profile.summary()].map(getErrorCode));
    const stopped = [codes, notices, getTopSubject(), JSON.stringify(await dumpStores()) === before];
    const database = await awaitRequest(indexedDB.open(databaseName));
    const { version } = database;
    database.close();
    const reopened = [await start(), await profile.forget({ site: "canoe.example" })];
    await profile.close();
    (await awaitRequest(indexedDB.open(databaseName, version + 1))).close();
    return [stopped, reopened];
  });
  expect(outcome).toEqual([
    [["crashed", "crashed"], ["crashed"], 0, true],
    [["indexeddb", 2000, "fine"], { forgotten: 500 }],
  ]);
});

test("closed profiles are freed", async () => {
  const page = await tab();
  await page.run(async () => {
    window.held = [];
    for (let n = 0; n < 200; n++) {
      const toItem = (source) => source;
      const opened = await openProfile({ name: `${databaseName} ${n % 20}`, toItem });
      await opened.learn(visit(n));
      await opened.close();
      held.push(new WeakRef(toItem));
    }
  });
  const client = await page.createCDPSession();
  const alive = async () => {
    await client.send("HeapProfiler.collectGarbage");
    return page.run(() => held.filter((reference) => reference.deref()).length);
  };
  await expect.poll(alive).toBeLessThanOrEqual(1);
});

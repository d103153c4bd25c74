// Every released format keeps its fixtures here for good. A failure calls for a migration, never for new fixtures.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { root } from "../support/index.js";
import { setUpTabs } from "../support/tabs.js";

const tab = setUpTabs("chrome");
const readGzip = (path) => gunzipSync(readFileSync(path)).toString();

/** An export of format 3 masks the hash in the URL of an event from an earlier format. */
async function expectContents(page, eventCount, videoUrl = "tube.example/watch?v=a") {
  const found = await page.run(async () => ({
    health: getHealth(),
    latest: await profile.history({ limit: 4, until: 1_750_000_000_300 }),
    rules: profile.rules.map(({ action, kind, value }) => `${action} ${kind} ${value}`),
    interests: (await profile.summary()).interests.map(({ label }) => label).join(),
  }));
  const clicked = { position: 2, id: "302", title: "canoe paddle 302", opened: true, dwellMs: 40_000 };
  expect(found).toMatchObject({
    health: ["indexeddb", eventCount, "fine"],
    latest: [
      { type: "visit", time: 1_750_000_000_203, rows: [{ dwellMs: 9000 }] },
      { type: "dislike" },
      { type: "like", rows: [{ id: "é 望遠鏡\t%" }] },
      { type: "list", query: "mirror", rows: [{ position: 0, opened: false }, clicked] },
    ],
    rules: ["pin site canoe.example", "raise path a.example/docs", "block word football", "lower topic sport"],
  });
  expect(found.interests).toMatch(/beekeeping.*sourdough/i);
  expect(found.interests, "the removed interest").not.toMatch(/snare|drum/i);

  // Keys and addresses are stored as hashes, which must still be the same.
  const later = await page.run(async (url) => {
    await profile.learn({ type: "list", key: "list", items: [item(300), { url: "gone.example" }], clicked: [] });
    return [profile.status.events, await storeContains("gone"), await profile.forget({ url })];
  }, videoUrl);
  expect(later).toEqual([eventCount, false, { forgotten: 1 }]);
}

/** Creates the database as a release with this `version` left it, and opens the profile. `values` are `[store, key, text]`. */
function openStored(page, version, values) {
  return page.run(
    async (version, values) => {
      const request = indexedDB.open(databaseName, version);
      request.onupgradeneeded = () => {
        for (const name of ["journal", "pages", "state"]) {
          const store = request.result.createObjectStore(name, { autoIncrement: name === "journal" });
          for (const [, key, text] of values.filter(([storeName]) => storeName === name))
            store.put(
              Uint8Array.from(text, (c) => c.charCodeAt(0)),
              key,
            );
        }
      };
      (await awaitRequest(request)).close();
      await start();
    },
    version,
    values,
  );
}

const importText = (page, text) => page.run((text) => profile.import(text), text);

describe.each([
  [1, 203],
  [2, 207],
  [3, 207],
])("format %i", (version, eventCount) => {
  const readFixture = (name) => readGzip(join(root, `tests/fixtures/format-${version}`, name));

  test("a stored profile opens", async () => {
    const page = await tab(false);
    await openStored(page, version, JSON.parse(readFixture("stored.json.gz")));
    expect(await page.run(() => profile.settings.excludedSites)).toEqual(["bank.example"]);
    expect(await importText(page, readFixture("export.txt.gz"))).toMatchObject({ added: 0, choices: 0 });
    await expectContents(page, eventCount);
  });

  test("an export imports", async () => {
    const page = await tab();
    expect(await importText(page, readFixture("export.txt.gz"))).toMatchObject({ added: eventCount, choices: 6 });
    await expectContents(page, eventCount, version === 3 ? "tube.example/watch?[***]" : undefined);
  });
});

// These samples hold third-party titles, so they are not in the repository. Without them the tests are skipped.
describe.each([1, 2])("the sample from the release with format %i", (version) => {
  const path = join(root, `../shared/released/format-${version}.json.gz`);

  test.runIf(existsSync(path)).each(["stores", "exported"])("%s yields its events and rules", async (source) => {
    const { stores, exported, expected, settings } = JSON.parse(readGzip(path));
    const page = await tab(source === "stores" ? false : {});
    if (source === "stores") {
      const values = stores.flatMap(({ name, keys, values }) =>
        keys.map((key, index) => [name, key, atob(values[index])]),
      );
      await openStored(page, version, values);
      expect(await page.run(() => profile.settings)).toEqual(settings);
    } else {
      await importText(page, exported);
    }
    // The samples' `expected` titles end at their first quotation mark, with a backslash.
    const contents = await page.run(async () => ({
      events: (await profile.history({ limit: 10_000 }))
        .reverse()
        .map(({ type, time, query = "", rows }) => [
          type,
          time,
          query,
          rows.map((row) => row.title.replace(/".*/, "\\")),
        ]),
      rules: profile.rules.map(({ kind, value, action }) => [kind, value, action]),
      added: (await profile.summary()).interests.filter(({ added }) => added).map(({ label }) => label),
    }));
    expect(contents).toEqual(expected);
  });
});

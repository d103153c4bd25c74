import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../support/index.js";
import { built, install, press, textOf } from "./support/extension.js";
import { article, BAKING, google, googleUrl, WEEKEND } from "./support/pages.js";
import { hasSaved, readSavedPages, squeeze } from "./support/saved.js";

let extension;
let tab;
beforeAll(async () => {
  extension = await install("chrome", { start: false });
  tab = await extension.open("about:blank");
});
afterAll(() => extension.close());

/** Shows a page, does something on it, and leaves it, which reports the visit at once. */
async function visit(url, html, activity) {
  await extension.go(tab, url, html);
  await activity?.();
  await tab.goto("about:blank");
}

const flushEvents = () => extension.flushEvents(tab);

/** All that the extension holds, as text: its databases byte for byte, its other storage, and an export. */
async function everythingStored() {
  const raw = await extension.own.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const values = [await chrome.storage.local.get(), await chrome.storage.session.get()];
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        values.push(await done(database.transaction(store).objectStore(store).getAll()));
      database.close();
    }
    const isBytes = (value) => ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
    return JSON.stringify(values, (_, value) => (isBytes(value) ? new TextDecoder().decode(value) : value));
  });
  return { raw, exported: await extension.callBackground("exportPart", 0, {}) };
}

test("the welcome page says what is kept, and nothing is learned before Start", async () => {
  expect(await textOf(extension.own)).toMatch(/Activity is kept for 180 days/);
  await visit(BAKING[0].url, article(BAKING[0]));
  await visit(googleUrl("early"), google(WEEKEND), () => tab.click(".MjjYud a", { button: "middle" }));
  await press(extension.own, "Start");
  await extension.own.waitForSelector(".started");
  await flushEvents();
  expect(await extension.history()).toHaveLength(1);
});

test("marker secrets are found nowhere in storage", async () => {
  const secret = { title: "ZQSECRET title", text: "ZQSECRET text" };
  const plain = { title: "Kept title", text: "Kept description" };
  for (const host of [
    "mail.google.com",
    "app.slack.com",
    "online.mybank.example",
    "www.webmd.com",
    "wiki",
    "10.0.0.7",
  ]) {
    await visit(`https://${host}/`, article(secret));
  }
  const fields = [
    "<input type=password>",
    "<input autocomplete=cc-number>",
    "<div><template shadowrootmode=open><input type=password></template></div>",
  ];
  for (const [index, field] of fields.entries()) await visit(`https://shop.example/${index}`, article(secret, field));
  await visit("https://shop.example/draft", article(secret, "", '<meta name="ROBOTS" content="NoIndex, follow">'));
  await visit("https://shop.example/find?q=ZQSECRET", article(secret));
  await visit("https://late.example/page", article(secret), async () => {
    await extension.waitUntilLearned((_, row) => row.title === secret.title);
    await tab.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<input type=password>"));
  });

  const form =
    "<p>ZQSECRET body</p><input value=ZQSECRET><textarea></textarea><div contenteditable><h2>ZQSECRET</h2></div>";
  await visit(
    "https://blog.example/post?token=ZQSECRET#ZQSECRET",
    article(plain, form, '<script type="application/ld+json">{"@type":"Article","headline":"Kept title"}</script>'),
    () => tab.type("textarea", "ZQSECRET"),
  );
  const tokens = WEEKEND.map((page) => ({ ...page, url: `${page.url}?session=ZQSECRET` }));
  await visit(`${googleUrl("kept query")}&sid=ZQSECRET`, google(tokens), async () => {
    await tab.type("input", "ZQSECRET");
    await tab.click(".MjjYud a", { button: "middle" });
  });
  const clinics = WEEKEND.map((page, index) =>
    index < 3 ? page : { ...secret, url: `https://clinic${index}.example/` },
  );
  extension.web.pages.set(WEEKEND[1].url, article(WEEKEND[1]));
  await visit(googleUrl("ZQSECRET symptoms"), google(clinics), async () => {
    await tab.click(`a[href="${WEEKEND[1].url}"]`);
    await extension.waitUntilLearned((entry, row) => entry.type === "visit" && row.title === WEEKEND[1].title);
  });
  await flushEvents();

  for (const stored of Object.values(await everythingStored())) {
    for (const kept of ["Kept title", "Kept description", "kept query"]) expect(stored).toContain(kept);
    expect(stored.match(/.{0,60}zqsecret.{0,20}/gi)).toBeNull();
  }
});

describe.skipIf(!hasSaved)("saved articles", () => {
  test("each outside the health sites is learned by its title", async () => {
    const articles = readSavedPages("articles").filter(({ name }) => !/webmd|medical/.test(name));
    for (const [index, { html }] of articles.entries()) await visit(`https://paper.example/${index}`, html);
    await flushEvents();
    const rows = (await extension.history()).flatMap(({ rows }) => rows);
    for (const [index, { expected, name }] of articles.entries()) {
      const title = rows.find(({ url }) => url === `https://paper.example/${index}`)?.title;
      expect(squeeze(title ?? ""), name).toContain(squeeze(expected.title).slice(0, 15));
    }
  });
});

test("the manifest keeps it out of private windows, and its policy stops any request", async () => {
  const manifest = JSON.parse(readFileSync(join(built("chrome"), "manifest.json"), "utf8"));
  expect(manifest).toMatchObject({ incognito: "not_allowed", permissions: ["storage", "unlimitedStorage"] });
  const server = await serve(built("chrome"));
  const url = `${server.url}/manifest.json`;
  const attempt = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "sent",
      () => "refused",
    );
  extension.web.requests.length = 0;
  const worker = await (await extension.background()).worker();
  expect([await extension.own.evaluate(attempt, url), await worker.evaluate(attempt, url)]).toEqual([
    "refused",
    "refused",
  ]);
  await Promise.all([server.close(), worker.client.detach()]);
  expect(extension.web.requests).not.toContain(url);
});

test("no script builds code from text or ticks, and the content script has no way to make a request", () => {
  const script = (name) => readFileSync(join(built("chrome"), `${name}.js`), "utf8");
  for (const name of ["background", "content", "popup", "dashboard", "welcome"]) {
    // The expression engine has a method of its own called `eval(input, position)`.
    expect(script(name).match(/\beval\((?!input)|new Function\b|setInterval|\.alarms\b/g), name).toBeNull();
  }
  expect(script("content").match(/fetch\(|XMLHttpRequest|sendBeacon|WebSocket|WebAssembly\.\w|indexedDB/g)).toBeNull();
});

test("one click pauses, shows on the icon, and holds after the background restarts", async () => {
  await tab.goto("about:blank");
  const popup = await extension.popup(tab);
  await press(popup, "Pause");
  await expect.poll(() => extension.badge(tab)).toBe("off");
  await extension.stopBackground();
  const times = async () => (await extension.history()).map(({ time }) => time);
  const before = await times();
  await visit(BAKING[1].url, article(BAKING[1]));
  await visit(BAKING[2].url, article(BAKING[2]), async () => {
    expect(await extension.badge(tab)).toBe("off");
    await extension.callBackground("configure", { paused: false });
  });
  await flushEvents();
  expect((await times()).slice(1)).toEqual(before);
  expect(await extension.badge(tab)).toBe("");
});

import { build } from "esbuild";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/index.js";
import { BROWSERS, openBrowser, sleep } from "../support/web.js";

async function bundle(contents) {
  const options = { stdin: { contents, resolveDir: root }, bundle: true, write: false, tsconfigRaw: "{}" };
  return (await build(options)).outputFiles[0].text;
}

/** A sink that keeps each event's last report where the next page can read it. */
const RECORDER = `
  import * as dom from "./dist/dom.js";
  const events = () => JSON.parse(sessionStorage.events ?? "{}");
  const sink = { learn: (event) => (sessionStorage.events = JSON.stringify({ ...events(), [event.key]: event })) };
  const draw = (names) => (list.innerHTML = names.map((name) =>
    '<li style="height: 100px"><a href="#' + name + '">' + name + "</a> about it <button>Save</button>").join(""));
  Object.assign(window, dom, { sink, draw, learned: () => Object.values(events()) });`;

describe.each(BROWSERS)("penchant/dom in %s", (name) => {
  let web;
  let page;
  let recorder;
  beforeAll(async () => {
    [web, recorder] = await Promise.all([openBrowser(name), bundle(RECORDER)]);
  });
  afterEach(() => page.close());
  afterAll(() => web.browser.close());

  const markup = (script, library = recorder) => `<!doctype html><title>Home</title><body style="margin: 0">
    <ul id="list" style="margin: 0"></ul><input id="box"><script>${library}</script><script>${script}</script>`;
  async function show(script) {
    page = await web.open("https://site.example/", markup(script));
  }
  const learned = () => page.evaluate(() => learned());

  test("a list records the rows that were seen and the ones really opened", async () => {
    await show(`draw([..."abcdefghijkl"]); watchList(sink, list, { query: () => "letters" })`);
    await sleep(200);
    await page.$eval("a", (link) => link.click());
    await page.click("button");
    expect(await learned()).toEqual([]);
    await page.click('a[href="#c"]');
    const [list] = await learned();
    expect(list).toMatchObject({ type: "list", query: "letters", clicked: [2], seen: 6 });
    expect(list.items[1]).toMatchObject({ url: "https://site.example/#b", title: "b", text: "about it Save" });

    await page.evaluate(() => list.insertAdjacentHTML("beforeend", '<li><a href="#more">more</a>'));
    await page.focus('a[href="#more"]');
    await page.keyboard.press("Enter");
    expect(await learned()).toMatchObject([{ clicked: [2, 12], seen: 13 }]);
  });

  test("typing a, ab, abc is one search, however slowly it is typed", async () => {
    await show(`box.oninput = () => draw([box.value + 1, box.value + 2]);
      window.watcher = watchList(sink, list, { query: () => box.value })`);
    await page.type("#box", "abc", { delay: 1200 });
    await page.evaluate(() => watcher.stop());
    expect(await learned()).toMatchObject([{ query: "abc", clicked: [], seen: 2 }]);
  });

  test("ranked rows keep their items and incoming positions, and can be opened from a search box", async () => {
    await show(`const ranked = [{ item: { sku: 7 }, from: 1, team: "personal" }, { item: { sku: 3 }, from: 0 }];
      draw(["x", "y"]); watchList(sink, list, { ranked: () => ranked }).opened(1)`);
    expect(await learned()).toMatchObject([
      { items: [{ sku: 7 }, { sku: 3 }], from: [1, 0], teams: ["personal", null], clicked: [1] },
    ]);
  });

  test("regrouped rows are paired with their items by link or id, and rows of no item are omitted", async () => {
    await show(`const items = [{ url: "/a" }, { url: "/b" }, { id: 7 }, { url: "/unshown" }];
      list.innerHTML = '<li>Heading<li data-id="7">Seven<li><a href="/b?mark=x#part">B</a><li><a href="/a">A</a>';
      list.onclick = (event) => event.preventDefault();
      window.watcher = watchList(sink, list, { ranked: () => items.map((item, from) => ({ item, from })) })`);
    await page.click("li");
    expect(await learned()).toEqual([]);
    await page.click("a");
    await page.evaluate(() => watcher.opened(0));
    expect(await learned()).toMatchObject([
      { items: [{ id: 7 }, { url: "/b" }, { url: "/a" }], from: [2, 1, 0], clicked: [1, 2] },
    ]);
  });

  test("Enter in an expanded combobox opens its active option", async () => {
    await show(`list.role = "listbox";
      list.innerHTML = '<div><p role="option">One</p><p role="option" id="two">Two</p></div>';
      box.setAttribute("aria-activedescendant", "two");
      box.ariaExpanded = "false";
      window.watcher = watchList(sink, list)`);
    await page.focus("#box");
    await page.keyboard.press("Enter");
    expect(await learned()).toEqual([]);
    await page.evaluate(() => box.setAttribute("aria-expanded", "true"));
    await page.keyboard.press("Enter");
    expect(await learned()).toMatchObject([{ items: [{ title: "One" }, { title: "Two" }], clicked: [1] }]);

    // Each further Enter is one more event, also if the page's own handler reports it too.
    await page.evaluate(() => box.addEventListener("keydown", () => watcher.opened(1)));
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    expect((await learned()).map(({ clicked }) => clicked)).toEqual([[1], [1], [1]]);
  });

  test("watchPage skips account, sign-in, search, error and noindex pages, and learns their lookalikes", async () => {
    const article = '<meta property="og:type" content="article">';
    const skipped = [
      ["/account/orders", "Order 1042"],
      ["/en-gb/my-account/", "Jo Bloggs"],
      ["/settings", "Acme"],
      ["/#/account", "Acme"],
      ["/members", "Welcome back", '<form><input type="password"></form>'],
      ["/x", "Sign in | Acme"],
      ["/search.html", "Acme"],
      ["/find?q=rash", "Acme"],
      ["/?s=rash+cream", "Results for rash cream"],
      ["/gone", "Page not found – Acme"],
      ["/gone", "404"],
      ["/draft", "A draft", '<meta name="robots" content="none">'],
      ["/draft", "A draft", '<meta name="ROBOTS" content="follow, NOINDEX">'],
    ];
    const kept = [
      ["/docs/login", "Login"],
      ["/en/5.0/ref/settings/", "Settings"],
      ["/posts/404/", "Why 404 pages matter"],
      ["/rally?s=twitter", "Results for the 2027 rally"],
      ["/kettle?keywords=kettle", "Steel kettle", '<div itemtype="https://schema.org/Product"></div>'],
      ["/search-engines", "Search engines compared"],
      ["/essay", "Checkout", article],
      ["/essay", "An essay", '<header><input type="password"></header>'],
    ];
    await show("");
    const pages = [...skipped, ...kept];
    const learnedFlags = await page.evaluate((pages) => {
      return pages.map(([url, title, html = ""]) => {
        history.replaceState(null, "", url);
        document.title = title;
        list.innerHTML = html;
        const events = [];
        const stop = watchPage({ learn: (event) => events.push(event) });
        // A visit without dwell time is not reported.
        for (const start = performance.now(); performance.now() - start < 5;);
        stop();
        return events.length > 0;
      });
    }, pages);
    expect(pages.filter((_, index) => learnedFlags[index])).toEqual(kept);
  });

  test("a missing container is an error that says so", async () => {
    await show("");
    await expect(page.evaluate(() => watchList(sink, null))).rejects.toThrow(/needs the element that holds the rows/);
  });

  test("a single-page app gives one visit for each real page, under its own title", async () => {
    await show("window.stop = watchPage(sink)");
    const visits = (count) => expect.poll(async () => (await learned()).length).toBe(count);
    await visits(1);
    await page.evaluate(() => {
      history.replaceState(null, "", "?sort=new");
      location.hash = "section";
      draw(["sorted"]);
    });
    await page.evaluate(() => {
      history.pushState(null, "", "/second");
      draw(["loading"]);
      setTimeout(() => (document.title = "Second"), 700);
    });
    await visits(2);
    await page.evaluate(() => {
      window.onpopstate = () => (document.title = "Home again");
      history.back();
    });
    await visits(3);
    await page.evaluate(() => stop());
    const events = await learned();
    expect(events.map(({ item }) => item.title)).toEqual(["Home", "Second", "Home again"]);
    expect(events.every(({ dwellMs }) => dwellMs > 0)).toBe(true);
  });

  test("time counts only while the page is shown and someone is there", async () => {
    await show(
      "let now = 0; performance.now = () => now; window.pass = (ms) => (now += ms); window.stop = watchPage(sink)",
    );
    const pass = (ms) => page.evaluate((ms) => pass(ms), ms);
    await pass(5000);
    const other = await web.open("about:blank");
    await expect.poll(() => page.evaluate(() => document.hidden)).toBe(true);
    await pass(40_000);
    await other.close();
    await page.bringToFront();
    await expect.poll(() => page.evaluate(() => document.hidden)).toBe(false);
    await pass(3_600_000);
    await page.evaluate(() => stop());
    expect(await learned()).toMatchObject([{ type: "visit", dwellMs: 65_000 }]);
  });

  test("the back button starts a new visit", async () => {
    web.web.pages.set("https://site.example/away", markup(""));
    await show(`watchPage(sink); list.innerHTML = '<a href="/away">away</a>'`);
    await Promise.all([page.waitForNavigation(), page.click("a")]);
    await page.evaluate(() => history.back());
    await expect.poll(async () => (await learned()).map(({ item }) => item.title)).toEqual(["Home", "Home"]);
  });

  test("a click that leaves the page reaches a real profile, as does the time spent", async () => {
    const library = await bundle(`import { open } from "./dist/index.js"; import * as dom from "./dist/dom.js";
      Object.assign(window, dom, { opening: open() });`);
    const watching = `opening.then((profile) => {
      list.innerHTML = '<li><a href="/one">One</a><li><a href="/two">Two</a>';
      watchList(profile, list);
      watchPage(profile);
    })`;
    web.web.pages.set("https://shop.example/two", markup("", library));
    page = await web.open("https://shop.example/", markup(watching, library));
    const link = await page.waitForSelector('a[href="/two"]');
    await Promise.all([page.waitForNavigation(), link.click()]);
    const history = async () =>
      (await page.evaluate(async () => (await opening).history())).map(({ type, rows }) => [type, rows.at(-1)]);
    await expect
      .poll(async () => Object.fromEntries(await history()))
      .toMatchObject({
        list: { title: "Two", opened: true },
        visit: { title: "Home", dwellMs: expect.any(Number) },
      });
  });
});

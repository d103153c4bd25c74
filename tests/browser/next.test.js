import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { exec } from "../support/app.js";
import { findCodeBlock, readHistory } from "../support/guides.js";
import { createTemporaryDirectory, launchFirefox, root, serve } from "../support/index.js";
import { penchant } from "../support/logs.js";
import { setUpChromium } from "../support/page.js";
import { launchBrowser } from "../support/tabs.js";

const SUBJECTS = {
  sky: "telescope galaxy nebula comet planet eclipse asteroid meteor astronomer moon",
  bread: "sourdough flour oven dough yeast loaf rye crust bakery pastry",
  money: "mortgage pension budget savings taxes loan dividend invoice banking credit",
};
const PAGES = Object.entries(SUBJECTS).flatMap(([subject, words]) =>
  words
    .split(" ")
    .map((title, n) => ({ url: `/${subject}${n}.html`, title, subject, tags: [subject, n % 2 ? "odd" : "even"] })),
);
const ODD = [
  { url: "/markup.html", title: '<img src="/stolen" onerror="alert(1)"> $&' },
  { url: "javascript:alert(1)", title: "A script" },
];
const CARDS = PAGES.map((page, index) => ({
  ...page,
  title: `The ${page.title}, and what there is to be said about a ${page.title}`,
  text: `All about the ${page.title}. `.repeat(6) + page.subject,
  published: `2026-03-${10 + (index % 10)}`,
  image: `/images/${index}.svg`,
  price: index === 1 ? "<b>free</b>" : undefined,
}));
const getSnippet = (text) => findCodeBlock("read-next", text);
const ELEMENT = '<penchant-next catalogue="/catalogue.bin"></penchant-next>';
const createElement = (attributes) => ELEMENT.replace("></", ` ${attributes}></`);
const STYLES = `${getSnippet("min-height")} body { font-family: monospace } .price { color: rgb(4, 5, 6) }
  a { color: rgb(1, 2, 3) } .dark a { color: rgb(200, 200, 200) }`;
const markup = (title, element = ELEMENT) => `<!doctype html><html lang="en"><title>${title} | Acme</title>
  <link rel="stylesheet" href="/site.css">
  <script src="/penchant.js" defer></script><main><h1>${title}</h1>${element}<p id="below">Below</p></main>`;

function serveImage(_, response) {
  response.writeHead(200, { "Content-Type": "image/svg+xml", "Cache-Control": "no-store" });
  response.end('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>');
}

const newPage = setUpChromium();
let server;
beforeAll(async () => {
  const directory = createTemporaryDirectory();
  for (const [name, items] of Object.entries({ catalogue: PAGES, odd: ODD, cards: CARDS })) {
    const flags = name === "cards" ? ["--keep", "image,price"] : [];
    await penchant(["index", "-", ...flags, "-o", join(directory.path, `${name}.bin`)], JSON.stringify(items));
  }
  writeFileSync(join(directory.path, "penchant.js"), readFileSync(join(root, "dist", "penchant.js")));
  const routes = {
    ...Object.fromEntries(PAGES.map(({ url, title }) => [url, markup(title)])),
    "/": markup("Home"),
    "/site.css": STYLES,
    ...Object.fromEntries(CARDS.map(({ image }) => [image, serveImage])),
    "/empty": markup("Empty", ""),
    "/odd": markup("Odd", ELEMENT.replace("catalogue.bin", "odd.bin")),
    "/asking": markup("Asking", ELEMENT.replace(" ", " wait-for-consent ")),
    "/lost": markup("Lost", '<penchant-next catalogue="/lost.bin"><a href="/">Start here</a></penchant-next>'),
    "/index.js": readFileSync(join(root, "dist", "index.js")),
  };
  const headers = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  server = { ...(await serve(directory.path, { routes, headers })), directory, routes };
});
afterAll(async () => {
  await server.close();
  server.directory.remove();
});

const getLinks = (page) => page.getByRole("region", { name: /Read next|Related pages/ }).getByRole("link");
const getSubject = (title) => PAGES.find((page) => page.title === title).subject;

async function visit(page, path) {
  await page.goto(server.url + path);
  await getLinks(page).first().waitFor();
  return getLinks(page).allTextContents();
}

/** What is stored, as "type title" for each row that was opened or judged. */
const readStored = async (page) =>
  (await readHistory(page, "/index.js")).flatMap(({ type, rows }) =>
    rows.filter((row) => row.opened || type !== "list").map((row) => `${type} ${row.title}`),
  );

/** Serves `html` as the body of the page at `path` until the current test ends. */
function overridePage(path, html) {
  const original = server.routes[path];
  server.routes[path] = markup("Page", html);
  onTestFinished(() => {
    server.routes[path] = original;
  });
}

const readReasons = (page) => page.locator("[part=reason]").allTextContents();
const CARD_ELEMENT = ELEMENT.replace("catalogue.bin", "cards.bin");

/** Stores long visits to `items`. */
async function learnVisits(page, items) {
  await page.goto(`${server.url}/empty`);
  const events = items.map((item) => ({ type: "visit", item, dwellMs: 60_000 }));
  await page.evaluate(`import("/index.js").then(({ open }) => open()).then((p) => p.learn(${JSON.stringify(events)}))`);
}

test("it follows the reader from page to page, and fetches the same two files for everyone", async () => {
  const page = await newPage();
  server.requests.length = 0;
  await page.clock.install();
  const first = await visit(page, "/sky0.html");
  expect(first.map(getSubject)).toEqual(["sky", "sky", "sky", "sky"]);
  await expect.poll(() => readStored(page)).toEqual(["visit telescope"]);

  await page.clock.fastForward(20_000);
  await getLinks(page).first().focus();
  await page.keyboard.press("Enter");
  await page.waitForURL((url) => url.pathname !== "/sky0.html");
  await expect.poll(() => readStored(page)).toContain(`list ${first[0]}`);

  const home = await visit(page, "/");
  expect(home.filter((title) => getSubject(title) === "sky").length).toBeGreaterThanOrEqual(2);
  expect(home.filter((title) => ["telescope", first[0]].includes(title))).toEqual([]);
  await page.getByText("which you opened").first().waitFor();
  const files = server.requests.filter((path) => !/html$|^\/$|favicon|index.js|css$/.test(path));
  expect([...new Set(files)].sort()).toEqual(["/catalogue.bin", "/penchant.js"]);
});

test("it takes the site's font and link colour, and moves nothing on a phone", async () => {
  const page = await newPage({ viewport: { width: 320, height: 700 } });
  const below = () => page.locator("#below").boundingBox();
  await page.route("**/penchant.js", (route) => route.abort(), { times: 1 });
  await page.goto(server.url);
  const before = await below();
  await visit(page, "/");
  expect(await below()).toEqual(before);

  const style = () =>
    getLinks(page)
      .first()
      .evaluate((link) => `${getComputedStyle(link).color} ${getComputedStyle(link).fontFamily}`);
  expect(await style()).toBe("rgb(1, 2, 3) monospace");
  await page.evaluate(() => document.body.classList.add("dark"));
  expect(await style()).toBe("rgb(200, 200, 200) monospace");
});

test("not this replaces one row for good, and forget me leaves nothing", async () => {
  const page = await newPage();
  const [dismissed, ...others] = await visit(page, "/bread0.html");
  await page.getByRole("button", { name: `Not this: ${dismissed}` }).press("Enter");
  await page.getByRole("status").getByText(`less like “${dismissed}”`).waitFor();
  expect((await getLinks(page).allTextContents()).slice(1)).toEqual(others);
  expect(
    await getLinks(page)
      .first()
      .evaluate((link) => link.matches(":focus")),
  ).toBe(true);
  expect(await visit(page, "/bread0.html")).not.toContain(dismissed);

  await page.getByRole("button", { name: "Forget me" }).click();
  await page.getByRole("status").getByText("Forgotten.").waitFor();
  expect(await getLinks(page).allTextContents()).toContain(dismissed);
  // Long enough for the list and the visit to count as read.
  await page.waitForTimeout(1200);
  await page.goto(`${server.url}/empty`);
  expect(await readHistory(page, "/index.js")).toEqual([]);
});

test("it stores nothing until consent, and then keeps what it learned meanwhile", async () => {
  const page = await newPage();
  const [dismissed] = await visit(page, "/asking");
  await page.getByRole("button", { name: `Not this: ${dismissed}` }).click();
  await page.getByText("less like").waitFor();
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);

  await page.locator("penchant-next").evaluate((element) => element.removeAttribute("wait-for-consent"));
  await expect.poll(() => readStored(page)).toContain(`dislike ${dismissed}`);

  await visit(page, "/asking");
  await page.getByRole("button", { name: "Forget me" }).click();
  await page.getByText("Forgotten.").waitFor();
  expect(await readStored(page)).toEqual([]);
});

test("titles stay text, and only http(s) is linked to", async () => {
  expect(await visit(await newPage(), "/odd")).toEqual([ODD[0].title]);
  expect(server.requests).not.toContain("/stolen");
});

test("without its catalogue it shows the site's own fallback and names the cause", async () => {
  const page = await newPage();
  await page.goto(`${server.url}/lost`);
  await page.getByRole("link", { name: "Start here" }).waitFor();
  await expect.poll(() => page.errors.join()).toContain("the server answered 404");
});

test("in a single-page app it can be made, moved and left in place across routes", async () => {
  const page = await newPage();
  await page.goto(`${server.url}/empty`);
  await page.evaluate(() => {
    const element = document.body.appendChild(document.createElement("penchant-next"));
    for (const [name, value] of Object.entries({ catalogue: "/catalogue.bin", limit: "2", related: "" }))
      element.setAttribute(name, value);
    document.body.prepend(element);
  });
  for (const subject of ["money", "bread"]) {
    await page.evaluate((subject) => {
      history.pushState(null, "", `/${subject}0`);
      document.title = subject;
    }, subject);
    await expect.poll(async () => (await getLinks(page).allTextContents()).map(getSubject)).toEqual([subject, subject]);
  }
});

test("only pages of the catalogue are learned, under their absolute URLs", async () => {
  const page = await newPage();
  overridePage("/account/orders", ELEMENT);
  overridePage("/sky1.html", `<meta name="robots" content="none">${ELEMENT}`);
  for (const path of ["/account/orders", "/?s=rash", "/sky1.html", "/sky0.html?ref=rss"]) await visit(page, path);
  await expect.poll(() => readStored(page)).toEqual(["visit telescope"]);
  const history = await readHistory(page, "/index.js");
  expect(history.find(({ type }) => type === "visit").rows[0].link).toBe(`${server.url}/sky0.html`);
  expect(history.flatMap(({ rows }) => rows).filter(({ url }) => url.startsWith("/"))).toEqual([]);
});

test("a double click on Not this dismisses one row, and Undo brings it back", async () => {
  const page = await newPage();
  const titles = await visit(page, "/bread0.html");
  const { x, y } = await page.getByRole("button", { name: `Not this: ${titles[1]}` }).boundingBox();
  await page.mouse.click(x + 10, y + 10);
  await page.getByRole("button", { name: "Undo" }).waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect((await getLinks(page).allTextContents()).toSpliced(1, 1)).toEqual(titles.toSpliced(1, 1));
  const readDislikes = async () => (await readStored(page)).filter((entry) => entry.startsWith("dislike"));
  expect(await readDislikes()).toEqual([`dislike ${titles[1]}`]);

  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => getLinks(page).allTextContents()).toContain(titles[1]);
  expect(await readDislikes()).toEqual([]);
  expect(await page.getByRole("button", { name: "Undo" }).count()).toBe(0);
});

test("two elements have different headings and share no row, also after Not this", async () => {
  const page = await newPage();
  overridePage("/sky0.html", ELEMENT + createElement("related"));
  await visit(page, "/sky0.html");
  const countDistinct = async () => new Set(await getLinks(page).allTextContents()).size;
  await expect.poll(countDistinct).toBe(8);
  expect(await page.getByRole("heading", { level: 2 }).allTextContents()).toEqual(["Read next", "Related pages"]);
  await page
    .getByRole("button", { name: /^Not this/ })
    .last()
    .click();
  await page.getByRole("button", { name: "Undo" }).waitFor();
  expect(await countDistinct()).toBe(8);
});

test.each([
  ['within="/bread* /money1"', [...PAGES.slice(10, 20), PAGES[21]]],
  ['exclude="/sky*, /**/bread* /money0.html"', PAGES.slice(21)],
  ['tags="Money, odd"', PAGES.filter(({ tags }) => `${tags}` === "money,odd")],
])("%s restricts the rows", async (attributes, expected) => {
  overridePage("/", createElement(`limit="20" ${attributes}`));
  expect((await visit(await newPage(), "/")).sort()).toEqual(expected.map(({ title }) => title).sort());
});

test("a card has an image, a date and an excerpt, and on a phone whole reasons without a layout shift", async () => {
  const page = await newPage({ viewport: { width: 390, height: 800 } });
  overridePage("/sky0.html", CARD_ELEMENT);
  await page.route("**/penchant.js", (route) => route.abort(), { times: 1 });
  await page.goto(`${server.url}/sky0.html`);
  const reserved = await page.locator("#below").boundingBox();
  page.errors.length = 0;
  await visit(page, "/sky0.html");
  const row = page.locator("[part=row]").first();
  await expect.poll(() => row.locator("img").evaluate((image) => image.naturalWidth)).toBe(40);
  expect(await row.locator("time").textContent()).toMatch(/^Mar 1\d, 2026$/);
  expect(await row.locator("[part=excerpt]").textContent()).toMatch(/^All about/);
  expect(await page.locator("#below").boundingBox()).toEqual(reserved);

  await learnVisits(page, CARDS.slice(10, 12));
  overridePage("/", CARD_ELEMENT);
  await visit(page, "/");
  expect((await readReasons(page)).join()).toContain("which you opened");
  const isContained = (rows) =>
    rows.every((row) => row.scrollWidth <= row.clientWidth && row.scrollHeight <= row.clientHeight);
  expect(await page.locator("[part=row]").evaluateAll(isContained)).toBe(true);
  expect(page.errors).toEqual([]);
});

test.each(["shared", "all", "none"])(
  "with images=%s, requests depend on the visitor only as documented",
  async (policy) => {
    overridePage("/", CARD_ELEMENT.replace("></", ` images="${policy}"></`));
    async function listImageRequests(history) {
      const page = await newPage();
      await learnVisits(page, history);
      server.requests.length = 0;
      const titles = await visit(page, "/");
      await page.waitForLoadState("networkidle");
      const displayed = CARDS.filter(({ title }) => titles.includes(title)).map(({ image }) => image);
      return {
        requested: server.requests.filter((path) => path.startsWith("/images/")).sort(),
        displayed: displayed.sort(),
      };
    }
    const [baker, banker] = [
      await listImageRequests(CARDS.slice(10, 13)),
      await listImageRequests(CARDS.slice(20, 23)),
    ];
    expect(baker.displayed).not.toEqual(banker.displayed);
    if (policy === "all") return expect(baker.requested).toEqual(baker.displayed);
    expect(baker.requested).toHaveLength(policy === "shared" ? 12 : 0);
    expect(baker.requested).toEqual(banker.requested);
  },
);

test("the guide's template displays kept fields as text, takes the site's styles, and learns clicks", async () => {
  const page = await newPage();
  overridePage("/", getSnippet("<template>").replace('/catalogue.bin"', '/cards.bin" within="/sky1 /sky2"'));
  await page.goto(server.url);
  const price = page.locator(".price");
  expect(await price.textContent()).toBe("<b>free</b>");
  expect(await price.evaluate((element) => getComputedStyle(element).color)).toBe("rgb(4, 5, 6)");
  await page.locator(`.card:has(img[src$="${CARDS[2].image}"])`).click();
  await page.waitForURL("**/sky2.html");
  await expect.poll(() => readStored(page)).toContain(`list ${CARDS[2].title}`);
});

test("after Forget me, neither a second tab nor a page restored by Back names what was read", async () => {
  // Playwright disables the back/forward cache.
  const browser = await launchBrowser("chrome");
  onTestFinished(() => browser.close());
  const readText = (page) => page.$eval("penchant-next", (next) => next.shadowRoot.textContent);
  const [first, second] = [await browser.newPage(), await browser.newPage()];
  await learnVisits(first, PAGES.slice(10, 12));
  for (const [page, path] of [
    [second, "/bread5.html"],
    [first, "/"],
  ]) {
    await page.bringToFront();
    await page.goto(server.url + path);
    await expect.poll(() => readText(page)).toContain("Not this");
  }
  expect(await readText(first)).toContain("which you opened");
  await first.evaluate("globalThis.isCached = true");
  await Promise.all([first.waitForNavigation(), first.click("penchant-next >>> a")]);
  await (await first.waitForSelector("penchant-next >>> [part=forget]")).click();
  await expect.poll(() => readText(first)).toContain("Forgotten.");
  await first.goBack();
  expect(await first.evaluate("globalThis.isCached")).toBe(true);
  for (const page of [first, second]) await expect.poll(() => readText(page)).not.toMatch(/you opened|your interest/);

  await second.bringToFront();
  await second.goto(`${server.url}/empty`);
  expect(await readStored(second)).toEqual([]);
});

test("the guide's commands and tags recommend related pages", async () => {
  const project = createTemporaryDirectory();
  onTestFinished(project.remove);
  for (const path of ["site/posts", "node_modules"]) mkdirSync(join(project.path, path), { recursive: true });
  symlinkSync(root, join(project.path, "node_modules", "penchant"));
  const titles = ["Collimating a telescope", "Baking bread", "Fixing a puncture", "Saturn through a telescope"];
  for (const [index, title] of titles.entries()) {
    const html = `<!doctype html><title>${title}</title><h1>${title}</h1><p>Notes on ${title}.</p>
      ${getSnippet("<script")}${index === 3 ? getSnippet("within=") : ""}`;
    writeFileSync(join(project.path, "site", "posts", `${index}.html`), html);
  }
  const commands = getSnippet("penchant index").replace("npx penchant", "node node_modules/penchant/dist/cli.js");
  await exec(project.path, "sh", ["-ec", commands]);
  const site = await serve(join(project.path, "site"));
  onTestFinished(site.close);
  const page = await newPage();
  await page.goto(`${site.url}/posts/0.html`);
  expect(await getLinks(page).first().textContent()).toBe(titles[3]);
  const otherPage = await newPage();
  await otherPage.goto(`${site.url}/posts/3.html`);
  expect(await otherPage.getByRole("region", { name: "Related pages" }).getByRole("link").first().textContent()).toBe(
    titles[0],
  );
});

test("it works in Firefox", async () => {
  const browser = await launchFirefox();
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}/money0.html`);
    const titles = () =>
      page.$eval("penchant-next", (next) => [...next.shadowRoot.querySelectorAll("a")].map((a) => a.text));
    await expect.poll(async () => (await titles()).map(getSubject)).toEqual(["money", "money", "money", "money"]);
  } finally {
    await browser.close();
  }
});

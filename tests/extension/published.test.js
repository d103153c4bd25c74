// The publication rule: features are read in Chromium, and the policy decides on them as the background does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/index.js";
import { openBrowser } from "../support/web.js";
import { html } from "./support/pages.js";
import { createPolicy } from "./support/policy.js";
import { ADVERSARIAL } from "./support/private-pages-adversarial.js";
import { HELD_OUT_PRIVATE_PAGES } from "./support/private-pages-held-out.js";
import { hasSaved, readSavedPages, SAVED } from "./support/saved.js";
import { AMBIGUOUS, PRIVATE, PUBLISHED, SEARCHES } from "./support/specimens.js";

/** One renderer process for each of 200 hosts takes several times as long. */
const SINGLE_PROCESS_FLAGS = ["--disable-site-isolation-trials", "--disable-features=BackForwardCache,RenderDocument"];

let session;
let tab;
beforeAll(async () => {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["extension/src/privacy/page.ts"],
    alias: { "penchant/dom": join(root, "dist", "dom.js") },
    bundle: true,
    write: false,
    globalName: "rule",
    footer: { js: "globalThis.rule = rule" },
  });
  session = await openBrowser("chrome", { args: SINGLE_PROCESS_FLAGS });
  tab = await session.open("about:blank");
  await tab.evaluateOnNewDocument(outputFiles[0].text);
});
afterAll(() => session.browser.close());

async function load(page) {
  const { href } = new URL(page.url);
  session.web.pages.set(href.split("#")[0], page.html);
  if (href.includes("#")) await tab.goto("about:blank");
  await tab.goto(href, { waitUntil: "domcontentloaded" });
}

/** Resolves to the refusal of `page` when it is read live. */
async function getLiveRefusal(page, { policy = createPolicy(), listedTitles } = {}) {
  await load(page);
  const evidence = await tab.evaluate(() => ({ title: document.title, page: rule.classifyCurrentPage().page }));
  return policy.getPageRefusal(page.url, { ...evidence, listedTitles });
}

const toPages = (specimens) =>
  Object.entries(specimens).map(([name, [url, title, ...content]]) => ({
    name,
    url: `https://${url}`,
    title,
    html: html(title, ...content),
  }));

describe.each([
  ["held-out", HELD_OUT_PRIVATE_PAGES],
  ["adversarial", toPages(ADVERSARIAL)],
  ["minimal", toPages(PRIVATE)],
])("%s private pages", (_, pages) => {
  test.each(pages)("$name is not stored live, or as a list", async (page) => {
    expect(await getLiveRefusal(page)).toBeDefined();
    const listRefusal =
      createPolicy().getSiteRefusal(page.url) ?? (await tab.evaluate(() => rule.getListPageRefusal()));
    expect(listRefusal).toBeDefined();
  });

  test("none is stored by an import", () => {
    const stored = pages.filter(({ url, title }) => !createPolicy().getPageRefusal(url, { title }));
    expect(stored.map(({ name }) => name)).toEqual([]);
  });
});

test.each(toPages(SEARCHES))("the search $name is refused", async (page) => {
  expect(await getLiveRefusal(page)).toBe("search");
});

test.each(toPages(PUBLISHED))("$name is published", async (page) => {
  expect(await getLiveRefusal(page)).toBeUndefined();
});

test.each(toPages(AMBIGUOUS))("$name has no proof", async (page) => {
  expect(await getLiveRefusal(page)).toBeDefined();
});

test("a host that has accounts needs a strong proof", async () => {
  const pages = toPages(PUBLISHED);
  const [weak, strong] = ["a poem", "a product, signed in"].map((name) => pages.find((page) => page.name === name));
  const policy = createPolicy({ accountHosts: [weak.url, strong.url] });
  expect(await getLiveRefusal(weak, { policy })).toBe("unproven");
  expect(await getLiveRefusal(strong, { policy })).toBeUndefined();
});

test("a search result proves the page that has its title, and not the dashboard at its URL", async () => {
  const createPage = (title, heading) => ({
    url: "https://stlukes.example/p/7731",
    html: html(title, `<header><button>RM</button></header><h1>${heading}</h1>`),
  });
  const listedTitles = ["Parking and directions - St Luke's Patient Centre"];
  const article = createPage(listedTitles[0], "Parking and directions");
  expect(await getLiveRefusal(article)).toBe("unproven");
  expect(await getLiveRefusal(article, { listedTitles })).toBeUndefined();
  const dashboard = createPage("Biopsy - St Luke's Patient Centre", "Biopsy");
  expect(await getLiveRefusal(dashboard, { listedTitles })).toBe("unproven");
});

describe.skipIf(!hasSaved)("saved pages", () => {
  const articles = readSavedPages("articles").filter(({ name }) => !/webmd|medical/.test(name));

  test.each(articles)("$name is published at any URL, and to a reader who is signed in", async ({ html }) => {
    const canonicalUrl = html.match(/<link[^>]*rel="canonical"[^>]*>/)?.[0].match(/href="([^"]+)"/)[1];
    for (const url of ["https://paper.example/1", canonicalUrl].filter(Boolean)) {
      expect(await getLiveRefusal({ url, html }), url).toBeUndefined();
    }
    const signedIn = { url: "https://paper.example/news/1", html: `${html}<a href="/logout">Sign out</a>` };
    expect(await getLiveRefusal(signedIn)).toBeUndefined();
  });

  test.each(readSavedPages("lists"))(
    "a list on $name may be learned, unless it is a search",
    async ({ html, expected }) => {
      await load({ url: expected.url, html });
      const isSearch = expected.url.includes("search_query");
      expect(await tab.evaluate(() => rule.getListPageRefusal() ?? "none")).toBe(isSearch ? "search" : "none");
    },
  );

  test("an import takes at least 70% of a reading history", () => {
    const pages = JSON.parse(readFileSync(join(SAVED, "reading.json"), "utf8"));
    const stored = createPolicy()
      .getPageRefusals(pages)
      .filter((refusal) => !refusal);
    expect(stored.length / pages.length).toBeGreaterThanOrEqual(0.7);
  });
});

import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openReader } from "../../scripts/lib/page-reader.mjs";
import { createTemporaryDirectory, root } from "../support/index.js";
import { google, googleUrl, WEEKEND } from "./support/pages.js";
import { hasSaved, readSavedPages, squeeze } from "./support/saved.js";

let reader;
beforeAll(async () => {
  reader = await openReader();
});
afterAll(() => reader.close());

const read = async (html, url) => (await reader.read(html, url)).results.map(({ url, title }) => [url, title]);

describe.skipIf(!hasSaved)("saved pages", () => {
  test.each(readSavedPages("results"))("$name gives its results and no ads", async ({ html, expected }) => {
    const comparable = ({ url, title }) => [expected.links_scrubbed || (url && new URL(url).href), squeeze(title)];
    const { query, results } = await reader.read(html, expected.page_url);
    expect(query).toBe(expected.query);
    expect(results.map(comparable)).toEqual(expected.results.map(comparable));
  });

  test.each(readSavedPages("results/google"))("$name is read by structure once its classes change", async (page) => {
    const renamed = page.html.replace(/\b(Ww4FFb|vt6azd|MjjYud|yuRUbf|tF2Cxc)\b/g, "renamed");
    expect(await read(renamed, page.expected.page_url)).toEqual(await read(page.html, page.expected.page_url));
  });
});

const A = "https://a.example/x";
test.each([
  [
    "Google on a country domain",
    "https://www.google.co.uk/search?q=x",
    `<div id=rso><div class=Ww4FFb><a href="${A}"><h3>T</h3></a></div></div>`,
  ],
  [
    "Google on a phone",
    "https://www.google.de/search?q=x",
    `<div id=rso><div class=vt6azd><a role=presentation href="${A}"><div role=heading aria-level=3>T</div></a></div></div>`,
  ],
  [
    "Google without scripts",
    googleUrl("x"),
    `<div id=main><div><a href="/url?q=${encodeURIComponent(A)}&sa=U"><h3>T</h3></a></div></div>`,
  ],
  [
    "Google's News tab",
    `${googleUrl("x")}&tbm=nws`,
    `<div id=rso><div data-news-cluster-id=1><a href="${A}"><span>Paper</span><div role=heading aria-level=3>T</div></a></div></div>`,
  ],
  [
    "Startpage on a phone",
    "https://www.startpage.com/sp/search",
    `<div class=w-bg><div class=result><a class=result-link href="${A}"><h2>T</h2></a></div></div>`,
  ],
  [
    "Bing's wrapped link",
    "https://cn.bing.com/search?q=x",
    `<ol id=b_results><li class=b_algo><h2><a href="/ck/a?!&&p=1&u=a1${Buffer.from(A).toString("base64url")}">T</a></h2></ol>`,
  ],
  [
    "DuckDuckGo's wrapped link",
    "https://html.duckduckgo.com/html/",
    `<div id=links><div class=result><a class=result__a href="//duckduckgo.com/l/?uddg=${encodeURIComponent(A)}&rut=1">T</a></div></div>`,
  ],
  [
    "DuckDuckGo Lite",
    "https://lite.duckduckgo.com/lite/",
    `<table><tr><td>1.<td><a class=result-link href="${A}">T</a><tr><td><td class=result-snippet>S</table>`,
  ],
  [
    "Yahoo's wrapped link",
    "https://uk.search.yahoo.com/search;_ylt=1?p=x",
    `<div id=web><ol><li><div class=algo><h3><a href="https://r.search.yahoo.com/_ylt=1/RU=${encodeURIComponent(A)}/RK=2/RS=3"><span>a.example › x</span>T</a></h3></div></ol></div>`,
  ],
  [
    "Baidu's real address",
    "https://www.baidu.com/s?wd=x",
    `<div id=content_left><div class="result c-container" mu="${A}"><h3><a href="/link?url=opaque">T</a></h3></div></div>`,
  ],
  [
    "SearXNG",
    "https://searx.example/search",
    `<div id=urls><article class=result><h3><a href="${A}">T</a></h3></article></div>`,
  ],
  [
    "an arXiv listing",
    "https://arxiv.org/list/cs.IR/new",
    `<dl id=articles><dt><a href="https://a.example/abs/../x">1</a><dd><div class=list-title><span class=descriptor>Title:</span> T</div></dl>`,
  ],
])("reads %s", async (_, url, html) => {
  expect(await read(html, url)).toEqual([[A, "T"]]);
});

test("a link that cannot be decoded falls back to the printed host, never to the engine's", async () => {
  const row = (u, cite) => `<li class=b_algo><h2><a href="/ck/a?u=${u}">T${u}</a></h2><cite>${cite}</cite>`;
  const html = `<ol id=b_results>${row("a1%%%", "https://a.example › x")}${row(`a1${btoa("/videos")}`, "www.bing.com")}</ol>`;
  const { results } = await reader.read(html, "https://www.bing.com/search?q=x");
  expect(results.map(({ item }) => item.url)).toEqual(["a.example", undefined]);
});

test("a host that only looks like an engine's is not one", async () => {
  const { site } = await reader.read(google(WEEKEND), "https://google.com.evil.example/search?q=x");
  expect(site).toBe("google.com.evil.example");
});

test("npm run read-page prints the query and results, and explains a mistake", () => {
  const directory = createTemporaryDirectory();
  writeFileSync(join(directory.path, "page.html"), google(WEEKEND));
  const command = ["--prefix", root, "run", "-s", "read-page", "--"];
  const printed = execFileSync("npm", [...command, "page.html", googleUrl("weekend")], { cwd: directory.path });
  const mistake = spawnSync("npm", [...command, "absent.html", googleUrl("weekend")], { encoding: "utf8" });
  directory.remove();
  expect(JSON.parse(printed)).toEqual({ query: "weekend", results: WEEKEND.map(({ url, title }) => ({ url, title })) });
  expect([mistake.status, mistake.stderr]).toEqual([1, "Cannot read absent.html: ENOENT\n"]);
});

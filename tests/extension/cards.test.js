import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openReader } from "../../scripts/lib/page-reader.mjs";
import { NEWS_URL, renderCard, renderPage, STORIES } from "./support/cards.js";
import { hasSaved, readSavedPages } from "./support/saved.js";

let reader;
beforeAll(async () => {
  reader = await openReader();
});
afterAll(() => reader.close());

const readItems = async (content, url = NEWS_URL) =>
  (await reader.read(renderPage(content), url)).results.map(({ item }) => item);
const readUrls = async (content) => (await readItems(content)).map(({ url }) => url);
const ALL_URLS = STORIES.map(({ url }) => url);
const CARDS = STORIES.map(renderCard).join("");

describe.skipIf(!hasSaved)("saved pages", () => {
  const pages = readSavedPages("lists");

  /** With `withoutSiteData`, the page is read under a host that has none. */
  async function getF1({ html, expected }, withoutSiteData) {
    const { host } = new URL(expected.url);
    const { results } = await reader.read(
      html,
      withoutSiteData ? expected.url.replace(host, "unknown.example") : expected.url,
    );
    const normalize = ({ url }) => new URL(url).href.replace("unknown.example", host).split("#")[0];
    const [found, labelled] = [results, expected.items].map((items) => new Set(items.map(normalize)));
    return (2 * found.intersection(labelled).size) / (found.size + labelled.size);
  }

  test.each([false, true])(
    "the mean F1 over item URLs is at least 0.9 (without site data: %s)",
    async (withoutSiteData) => {
      const scores = [];
      for (const page of pages.filter(({ expected }) => expected.items.length > 0))
        scores.push(await getF1(page, withoutSiteData));
      const mean = scores.reduce((sum, score) => sum + score) / scores.length;
      console.log(`Mean F1 ${mean.toFixed(3)}, lowest ${Math.min(...scores).toFixed(3)}`);
      expect(mean).toBeGreaterThanOrEqual(0.9);
    },
  );

  test.each(pages.filter(({ expected }) => expected.items.length === 0))(
    "$name has no cards",
    async ({ html, expected }) => {
      expect((await reader.read(html, expected.url)).results).toEqual([]);
    },
  );
});

test("reads a card's link, title, text and author, without its date", async () => {
  const { url, title, text } = STORIES[1];
  const authors = [{ name: "Bo", url: `${NEWS_URL}author/bo` }];
  expect((await readItems(CARDS))[1]).toEqual({ url, title, text: `${text} Bo`, authors });
});

test.each(
  Object.entries({
    "a link around the whole card": ({ url, title, text }) =>
      `<a href="${url}"><img><div class=title>${title}</div><p>${text}</p></a>`,
    "an empty link over the card": ({ url, title }) => `<div><img><h3>${title}</h3><a href="${url}"></a>3 min</div>`,
    "a Read more link": ({ url, title, text }) =>
      `<div><img><h2>${title}</h2><p>${text}</p><a href="${url}">Read more</a></div>`,
    "an image link and a title link": ({ url, title }) =>
      `<div><a href="${url}?from=image"><img alt=Photo></a><a href="${url}">${title}</a> $12</div>`,
    "headings and paragraphs without a wrapper": ({ url, title, text }) =>
      `<h2><a href="${url}">${title}</a></h2><p>${text}</p>`,
    "dated links": ({ url, title }) => `<li>2027-01-08 <a href="${url}">${title}</a></li>`,
    "open shadow roots": (story) =>
      `<story-card><template shadowrootmode=open>${renderCard(story)}</template></story-card>`,
  }),
)("reads cards with %s", async (_, render) => {
  const items = await readItems(`<div>${STORIES.map(render).join("")}</div>`);
  expect(items.map(({ url, title }) => [url, title])).toEqual(STORIES.map(({ url, title }) => [url, title]));
});

test("reads a lead story and several lists", async () => {
  const [lead, ...others] = STORIES;
  const headlines = others.slice(4).map(({ url, title }) => `<li><a href="${url}">${title}</a></li>`);
  const content = `<section><h2><a href="${lead.url}">${lead.title}</a></h2><img></section>
    <div>${others.slice(0, 4).map(renderCard).join("")}</div><ul>${headlines.join("")}</ul>`;
  expect(await readUrls(content)).toEqual(ALL_URLS);
});

test.each(
  Object.entries({
    "a label": (card) => card.replace("<p>", "<span>Sponsored</span><p>"),
    "a class": (card) => card.replace('"card"', '"card nativeAd"'),
    "a link type": (card) => card.replace("<a ", '<a rel="sponsored" '),
  }),
)("omits an advertisement with %s", async (_, markAsAd) => {
  const ad = markAsAd(
    renderCard({ ...STORIES[0], url: "https://brand.example/buy-our-car-123", title: "Buy our new car this very day" }),
  );
  expect(await readUrls(`<div>${ad}${CARDS}</div>`)).toEqual(ALL_URLS);
});

const PARAGRAPHS = `<p>${"A sentence of the article, which goes on for some time. ".repeat(10)}</p>`.repeat(10);
test.each(
  Object.entries({
    comments: `<h1>A post</h1>${PARAGRAPHS}<div id=comments>${CARDS}</div>`,
    "related cards under an article": `<h1>A post</h1>${PARAGRAPHS}<div>${CARDS}</div>`,
    steps: `<ol>${STORIES.map(({ url, title }) => `<li>Next, open the page <a href="${url}">${title}</a> and wait 5 minutes.`).join("")}</ol>`,
    "a table of figures": `<table>${STORIES.map(({ url, author }, index) => `<tr><td><a href="${url}"><img>${author} ${"IVX"[index % 3]}</a><td>12<td>7`).join("")}</table>`,
    "a menu": `<div class="mega-menu">${CARDS}</div>${"<a href=/x>x</a>".repeat(30)}`,
  }),
)("finds no cards in %s", async (_, content) => {
  expect(await readUrls(content)).toEqual([]);
});

test.each([
  [
    "https://www.youtube.com/",
    `<ytd-rich-item-renderer><yt-lockup-view-model><h3><a href="/watch?v=1">T</a></h3><yt-content-metadata-view-model>
      <div><span><a href="/@chan">A Channel</a></span></div><div><span>9 views</span></div></yt-content-metadata-view-model>
    </yt-lockup-view-model></ytd-rich-item-renderer>`,
    ["https://www.youtube.com/@achannel"],
  ],
  [
    "https://www.reddit.com/r/popular/",
    '<article><shreddit-post><a href="/user/ada/">u/ada</a><a slot=title href="/r/rust/comments/1/t/">T</a></shreddit-post></article>',
    ["https://www.reddit.com/r/rust", "https://www.reddit.com/user/ada"],
  ],
  ["https://github.com/trending", '<article><h2><a href="/ada/tool">T</a></h2></article>', ["https://github.com/ada"]],
])("reads the title and the authors on %s", async (url, content, authorUrls) => {
  const items = await readItems(content, url);
  expect(items.map(({ title, authors }) => [title, authors.map(({ url }) => url)])).toEqual([["T", authorUrls]]);
});

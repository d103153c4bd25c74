// `penchant index` on a directory of HTML.
import { expect, test } from "vitest";
import { runIndex } from "../support/indexing.js";

const TOPICS = {
  sourdough:
    "Feed the sourdough starter with rye flour, let the dough ferment overnight, and bake the loaf under steam.",
  kayak: "Launch the kayak at slack tide, keep the paddle low against the wind, and land before the current turns.",
  telescope: "Collimate the telescope mirror at dusk, pick a wide eyepiece, and sweep slowly toward the Orion nebula.",
  violin: "Rosin the violin bow lightly, tune each string in fifths, and practise scales with a steady metronome.",
  bonsai: "Repot the bonsai in early spring, prune its thickest roots, and wire young branches before they harden.",
  chess: "Castle early in chess, contest open files with both rooks, and trade pieces when you are a pawn ahead.",
};
const NAMES = Object.keys(TOPICS);

const renderPage = (title, body = "", head = "") =>
  `<!doctype html><title>${title} | Acme</title><meta name="description" content="All about Acme">${head}
  <nav><h2>Menu</h2><a href="/">Home</a></nav><main>${body}</main><footer><p>Copyright</p></footer>`;
const renderPost = (name, body = "", head = "") =>
  renderPage(`Notes on ${name}`, `<h1>Notes on ${name}</h1><p>${TOPICS[name]}</p>${body}`, head);
const renderLink = (name) => `<a href="/posts/${name}/">Notes on ${name}</a>`;
const renderTeaser = (name) =>
  `<h2>${renderLink(name)}</h2><time>2024-05-17</time><p>${TOPICS[name].slice(0, 70)}…</p>`;
const createPosts = (render = renderPost) =>
  Object.fromEntries(NAMES.map((name) => [`posts/${name}/index.html`, render(name)]));
const POST_URLS = NAMES.map((name) => `/posts/${name}/`).sort();

const getUrls = ({ items }) => items.map(({ url }) => url);
const getReasons = ({ stdout }) =>
  Object.fromEntries(JSON.parse(stdout).leftOut.map(({ location, reason }) => [location, reason]));

test("each page has its URL, its title without the site's name, and its own text", async () => {
  const published = '<meta property="article:published_time" content="2024-05-17T09:30:00Z">';
  const { items, stdout } = await runIndex(
    {
      "index.html": renderPage("Home", "<p>Welcome.</p>"),
      "guide/index.html": renderPage(
        "Fish &amp; chips - a guide",
        "<h2>Batter<a>¶</a></h2><p>Fry <b>hot</b>.<script>x</script>",
      ),
      "a b#.htm": renderPage("Rye", "", published),
      "private.html": renderPage("Account", "", '<meta name="ROBOTS" content="nofollow,NOINDEX">'),
      "node_modules/x/index.html": renderPage("Not ours"),
    },
    "--base",
    "docs",
  );
  expect(items).toEqual([
    { url: "/docs/a%20b%23.htm", title: "Rye", published: Date.UTC(2024, 4, 17, 9, 30) },
    { url: "/docs/guide/", title: "Fish & chips - a guide", text: "Fry hot. Batter" },
  ]);
  expect(stdout).toContain("marked noindex (1): private.html");
});

test("pages that are no articles are left out by their content, whatever their paths are", async () => {
  const introduction = "<p>Everything that we have written over the years, from the newest to the oldest.</p>";
  const result = await runIndex(
    {
      ...createPosts((name) => renderPost(name, '<a href="/b/">Hobbies</a>')),
      "index.html": renderPage("Home", "<p>Welcome.</p>"),
      "a/index.html": renderPage("Page 1", introduction + NAMES.slice(1).map(renderTeaser).join("")),
      "a/2/index.html": renderPage("Page 2", introduction + renderTeaser(NAMES[0])),
      "b/index.html": renderPage("Hobbies", NAMES.map((name) => `<li>${renderLink(name)}`).join("")),
      "c.html": renderPage("Boats", `<h1>Boats</h1>${renderTeaser("kayak")}`),
      "d.html": renderPage(
        "Picks",
        NAMES.map(
          (name) => `<p>${renderLink(name)}<p>A summary about ${name} that was written for this page alone.`,
        ).join(""),
      ),
      "e.html": renderPage("Find", '<p>Type some words.</p><form><input name="q"></form>'),
      "f.html": renderPage("acme.core", `<h1>acme.core</h1><pre>${"import os\n".repeat(30)}</pre>`),
      "g.html": renderPage("Unused tag", "<h1>Unused tag</h1>"),
      "h.html": renderPage("Moved", "", '<meta http-equiv="refresh" content="0; URL=/a/">'),
      "i.html": renderPage("Terms", "<p>You agree.</p>", '<meta name="penchant" content="exclude">'),
      "404.html": renderPage("Lost", "<p>Try again.</p>"),
    },
    "--json",
  );
  expect(getUrls(result)).toEqual(POST_URLS);
  expect(getReasons(result)).toEqual({
    "index.html": "home page",
    "a/index.html": "listings",
    "a/2/index.html": "listings",
    "b/index.html": "listings",
    "c.html": "listings",
    "d.html": "listings",
    "e.html": "search pages",
    "f.html": "source code",
    "g.html": "without text",
    "h.html": "redirects",
    "i.html": "opted out",
    "404.html": "error pages",
  });
});

test("articles are kept although they are short, end in teasers, or have the paths of other pages", async () => {
  const date = '<time datetime="2024-05-17">May 17</time>';
  const articles = {
    "posts/404/index.html": renderPage("Episode 404", "<p>We interview a beekeeper.</p>"),
    "posts/500/index.html": renderPage("Episode 500", "<p>A party with old guests.</p>"),
    "tags/index.html": renderPage("Price tags", "<p>How shops label their goods.</p>"),
    "paging.html": renderPage("Pagination", '<section id="pagination"><p>Split long lists into pages.</p></section>'),
    "app.html": renderPage(
      "Tide calculator",
      '<div id="app"></div>',
      '<meta property="og:description" content="Finds high water">',
    ),
    "photo.html": renderPage("Harbour", `${date}<img src="harbour.jpg">`),
    "teasers.html": renderPage(
      "Winter plans",
      `${date}<p>${"Indoor pastimes suit dark evenings. ".repeat(3)}</p>${NAMES.slice(0, 3).map(renderTeaser).join("")}`,
    ),
    "roundup.html": renderPage(
      "Elsewhere",
      NAMES.map((name) => `<li><a href="https://other.example/${name}">A fine essay on ${name}</a>`).join(""),
    ),
  };
  expect(getReasons(await runIndex({ ...createPosts(), ...articles }, "--json"))).toEqual({});
});

test("listings are recognised if links are absolute, or start with a path that --base does not give", async () => {
  for (const prefix of ["https://acme.example", "/blog"]) {
    const listing = renderPage("Archive", NAMES.map(renderTeaser).join("").replaceAll('href="', `href="${prefix}`));
    const result = await runIndex({ ...createPosts(), "archive.html": listing });
    expect(getUrls(result)).toEqual(POST_URLS);
    expect(result.stdout.includes("--base /blog/")).toBe(prefix === "/blog");
  }
});

test("--include, --exclude, --all and a meta element override the selection", async () => {
  const listing = NAMES.map(renderTeaser).join("");
  const site = {
    ...createPosts(),
    "posts/index.html": renderPage("Posts", listing),
    "about.html": renderPage("About", "<p>We are Acme.</p>"),
  };
  expect(getUrls(await runIndex(site, "--include", "posts/**"))).toEqual(POST_URLS);
  expect(getUrls(await runIndex(site, "--exclude", "/posts/", "--exclude", "*.pdf"))).toEqual(["/about.html"]);
  expect(getUrls(await runIndex(site, "--include", "posts/index.html", "--include", "/about"))).toEqual([
    "/about.html",
    "/posts/",
  ]);
  expect(getUrls(await runIndex(site, "--all"))).toContain("/posts/");
  expect((await runIndex(site, "--exclude", "post/**")).stdout).toContain("The glob post/** matches no page");
  site["posts/index.html"] = renderPage("Posts", listing, '<meta name="penchant" content="include">');
  expect(getUrls(await runIndex(site))).toContain("/posts/");
});

test("of several versions and an AMP copy, only the canonical page is indexed", async () => {
  const canonical = '<link rel="canonical" href="https://acme.example/latest/kayak">';
  const result = await runIndex({
    "1.0/kayak.html": renderPost("kayak", "<p>Old advice.</p>", canonical),
    "amp/kayak.html": renderPost("kayak", "<p>Fast advice.</p>", canonical),
    "latest/kayak.html": renderPost("kayak", "", canonical),
    "1.9/chess.html": renderPost("chess", "<p>Old advice.</p>"),
    "1.10/chess.html": renderPost("chess"),
  });
  expect(getUrls(result)).toEqual(["/1.10/chess.html", "/latest/kayak.html"]);
  expect(result.stdout).toContain("1.0/kayak.html (same as latest/kayak.html)");
});

test("a canonical link that every page shares is ignored", async () => {
  const site = createPosts((name) => renderPost(name, "", '<link rel="canonical" href="https://acme.example/">'));
  expect(getUrls(await runIndex(site))).toEqual(POST_URLS);
});

test("symbolic links are followed, and each page is indexed once", async () => {
  const result = await runIndex(
    {
      "2.0/kayak.html": renderPost("kayak"),
      latest: { symlink: "2.0" },
      ".store/chess.html": renderPost("chess"),
      posts: { symlink: ".store" },
      "2.0/loop": { symlink: ".." },
      broken: { symlink: "absent" },
    },
    "--json",
  );
  expect(getUrls(result)).toEqual(["/latest/kayak.html", "/posts/chess.html"]);
  expect(getReasons(result)).toEqual({ "2.0/kayak.html": "duplicates", broken: "unreadable" });
});

test("dates and images are read from JSON-LD, Open Graph, <time> and the path", async () => {
  const logo = '<meta property="og:image" content="/logo.png">';
  const jsonLd = {
    "@graph": [{ "@type": "BlogPosting", datePublished: "2019-11-07", image: [{ url: "https://cdn.example/a.jpg" }] }],
  };
  const { items, stdout } = await runIndex({
    "2019/11/07/kayak/index.html": renderPost("kayak", "", logo),
    "a.html": renderPost("chess", "", `${logo}<script type="application/ld+json">${JSON.stringify(jsonLd)}</script>`),
    "b/c.html": renderPost(
      "violin",
      '<time datetime="2019-11-07">Thursday</time>',
      '<meta property="og:image" content="v.jpg">',
    ),
    "d.html": renderPost(
      "bonsai",
      "<p><time>November 7, 2019</time></p>",
      `${logo}<script type="application/ld+json">{</script>`,
    ),
    "e.html": renderPost("telescope", '<p>Last updated: <time datetime="2024-01-01">today</time></p>'),
    "f.html": renderPost("sourdough", "", '<meta property="article:published_time" content="soon">'),
  });
  const day = Date.UTC(2019, 10, 7);
  expect(items.map(({ published }) => published)).toEqual([day, day, day, day, undefined, undefined]);
  expect(items.map(({ image }) => image)).toEqual([
    undefined,
    "https://cdn.example/a.jpg",
    "/b/v.jpg",
    undefined,
    undefined,
    undefined,
  ]);
  expect(stdout).toContain('unreadable dates (1): f.html ("soon"');
});

test("a declared encoding is used, deep nesting is read, and an undecodable page is named and skipped", async () => {
  const { items, stdout } = await runIndex({
    "a.html": Buffer.from(renderPage("Café", "<p>Crème brûlée.</p>", '<meta charset="ISO-8859-1">'), "latin1"),
    "b.html": renderPage("Deep", `${"<div><span>".repeat(6000)}<p><ruby>漢字<rt>かんじ</rt></ruby>を読む。`),
    "c.html": Buffer.from(renderPage("Thé", "<p>Thé vert.</p>"), "latin1"),
  });
  expect(items.map(({ title, text }) => [title, text])).toEqual([
    ["Café", "Crème brûlée."],
    ["Deep", "漢字を読む。"],
  ]);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/unreadable \(1\): c\.html .*--encoding windows-1252/);
});

test("the main content is found on pages without a <main> element", async () => {
  const render = (name) => `<!doctype html><html><head><title>Notes on ${name}</title></head><body>
    <div class="rail"><p>Advertisement number ${NAMES.indexOf(name)}, which is different on every page of the site.</p></div>
    <div class="story">${[1, 2, 3, 4, 5, 6].map((step) => `<p>Step ${step}. ${TOPICS[name]}</p>`).join("")}</div></body></html>`;
  const { items } = await runIndex(createPosts(render));
  expect(items.map(({ text }) => text.startsWith("Step 1.") && !text.includes("Advertisement"))).toEqual(
    NAMES.map(() => true),
  );
});

test("a banner on half of the pages is not their text, and does not relate them", async () => {
  const banner = "<p>Our autumn conference in Lisbon has discounted tickets for subscribers until Friday.</p>";
  const result = await runIndex({
    ...createPosts((name) => renderPost(name, NAMES.indexOf(name) % 2 ? banner : "")),
    "canoe.html": renderPage(
      "Canoes",
      "<p>A canoe, unlike a kayak, takes a single paddle and dislikes wind and tide.</p>",
    ),
  });
  expect(result.items.filter(({ text }) => text.includes("Lisbon"))).toEqual([]);
  expect(result.getRelatedUrls("/posts/kayak/")[0]).toBe("/canoe.html");
});

test('the first related row is the rel="next" page, and then a page that the body links to', async () => {
  const renderPart = (part) =>
    renderPage(
      `Tutorial, part ${part}`,
      `<p>Lesson ${part} of the pottery tutorial covers wheel exercise ${part}.</p>`,
      `<link rel="next" href="${part + 1}.html">`,
    );
  const parts = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((part) => [`${part}.html`, renderPart(part)]));
  const kayak = renderPost(
    "kayak",
    `<p>Pack a snack for the trip, such as <a href="../sourdough/">this one</a>, in a dry bag.</p>`,
  );
  const { getRelatedUrls } = await runIndex({ ...createPosts(), ...parts, "posts/kayak/index.html": kayak });
  expect(getRelatedUrls("/2.html")[0]).toBe("/3.html");
  expect(getRelatedUrls("/posts/kayak/")[0]).toBe("/posts/sourdough/");
});

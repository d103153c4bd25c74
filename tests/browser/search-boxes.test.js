// Runs the code of docs/guides/search-box.md against the real Pagefind and DocSearch.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exec } from "../support/app.js";
import { bundleModule, findCodeBlock, readHistory } from "../support/guides.js";
import { createTemporaryDirectory, root, serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";

const PAGES = [
  ["Python lists", "Language", "python python python python lists and slices"],
  ["Ball python", "Wildlife", "python python python snake of the savanna"],
  ["Python packages", "Language", "python python wheels and the package index"],
  ["Tree snakes", "Wildlife", "a green python that hunts in the rain forest at night"],
].map(([title, section, content], index) => ({ title, section, content, url: `/page${index}.html` }));

const HITS = PAGES.map(({ title, section, content, url }) => ({
  objectID: url,
  url,
  content,
  type: "lvl1",
  hierarchy: { lvl0: section, lvl1: title },
}));
const MOCK_CLIENT = `const createMockClient = (client) => ({
  ...client,
  search: async ({ requests }) => ({ results: requests.map(() => ({ index: "docs", hits: ${JSON.stringify(HITS)} })) }),
});`;

const getSnippet = (text) => findCodeBlock("search-box", text);
const COMPONENT_SCRIPTS = `<script type="module" src="/pagefind/pagefind-component-ui.js"></script>
  <link rel="stylesheet" href="/pagefind/pagefind-component-ui.css">${getSnippet("personaliseComponentUI")}`;

/** With `hasCombobox`, the focus stays in the input and the arrow keys move the active option. */
const SEARCH_BOXES = [
  {
    name: "Pagefind's default UI",
    html: `<script src="/pagefind/pagefind-ui.js"></script><div id="search"></div>${getSnippet("personaliseDefaultUI")}`,
    links: ".pagefind-ui__result-link",
  },
  {
    name: "Pagefind's results component",
    html: `${COMPONENT_SCRIPTS}<pagefind-config highlight-param="mark"></pagefind-config>
      <pagefind-input></pagefind-input><pagefind-results></pagefind-results>`,
    links: ".pf-result-link",
  },
  {
    name: "Pagefind's searchbox component",
    html: `${COMPONENT_SCRIPTS}<pagefind-searchbox></pagefind-searchbox>`,
    links: "a[role=option]",
    hasCombobox: true,
  },
  {
    name: "DocSearch",
    html: '<div id="search"></div><script type="module" src="/penchant/app.js"></script>',
    links: '.DocSearch-Hit[id*="-hits"] a',
    hasCombobox: true,
    trigger: ".DocSearch-Button",
  },
];

const newPage = setUpChromium();
const directory = createTemporaryDirectory();
let server;

beforeAll(async () => {
  const site = join(directory.path, "site");
  mkdirSync(site);
  mkdirSync(join(directory.path, "node_modules"));
  symlinkSync(root, join(directory.path, "node_modules", "penchant"));
  for (const { title, content, url } of PAGES) {
    writeFileSync(join(site, url), `<!doctype html><html lang="en"><h1>${title}</h1><p>${content}</p></html>`);
  }
  await exec(directory.path, join(root, "node_modules", ".bin", "pagefind"), ["--site", "site"]);
  await exec(directory.path, "sh", ["-ec", getSnippet("mkdir")]);

  const docSearchApp = getSnippet("docsearch(").replace(
    "indices:",
    "transformSearchClient: createMockClient, indices:",
  );
  const customApp = `const [input, list] = document.querySelectorAll("input, ol");
    const search = () => ${JSON.stringify(PAGES)};
    const renderRow = ({ title }) => Object.assign(document.createElement("li"), { textContent: title });
    ${getSnippet("watchList(")}; globalThis.isReady = true;`;
  const routes = {
    ...Object.fromEntries(
      SEARCH_BOXES.map(({ html }, index) => [`/box${index}`, `<!doctype html><html lang="en">${html}`]),
    ),
    "/penchant/app.js": await bundleModule(MOCK_CLIENT + docSearchApp, { external: ["./index.js"] }),
    "/custom": '<!doctype html><input><ol></ol><script type="module" src="/custom.js"></script>',
    "/custom.js": await bundleModule(customApp),
  };
  server = await serve(site, { routes });
});
afterAll(async () => {
  await server?.close();
  directory.remove();
});

/** Resolves to the query and the URL of each opened row, oldest first. */
async function readClicks(page) {
  const history = (await readHistory(page, "/penchant/index.js")).toReversed();
  return history.flatMap(({ query, rows }) => rows.filter((row) => row.opened).map((row) => [query, row.link]));
}

describe.each(SEARCH_BOXES.map((box, index) => ({ ...box, index })))(
  "$name",
  ({ index, links, hasCombobox, trigger }) => {
    const readPaths = (page) => page.locator(links).evaluateAll((all) => all.map((link) => link.pathname));

    /** Loads the page, searches for "python", and resolves to the results' paths. */
    async function search(page, { waitsForProfile = true } = {}) {
      await page.goto(`${server.url}/box${index}`);
      if (trigger) await page.locator(trigger).click();
      const input = page.locator("input").first();
      await input.fill("snake");
      // The first search may time out waiting for the profile, which is open once it can be read from a second connection.
      await page.locator(links).first().waitFor();
      if (waitsForProfile) await readClicks(page);
      await input.fill("");
      await input.fill("python");
      await expect.poll(() => readPaths(page)).toHaveLength(PAGES.length);
      return readPaths(page);
    }

    test("learns the row that is opened by click or by Enter, and ranks it first", async () => {
      const page = await newPage();
      const paths = await search(page);
      const path = paths[2];
      await page.locator(links).nth(2).click();
      await page.waitForURL(`**${path}*`);
      await expect.poll(() => readClicks(page)).toEqual([["python", server.url + path]]);

      for (let count = 2; count <= 3; count++) {
        const position = (await search(page)).indexOf(path);
        if (hasCombobox) for (let step = 0; step < position; step++) await page.keyboard.press("ArrowDown");
        else await page.locator(links).nth(position).focus();
        await page.keyboard.press("Enter");
        await page.waitForURL(`**${path}*`);
        await expect.poll(() => readClicks(page)).toEqual(Array(count).fill(["python", server.url + path]));
      }
      expect((await search(page))[0]).toBe(path);
      expect(page.errors).toEqual([]);
    });

    test("keeps the engine's order when a file of Penchant is missing or never arrives", async () => {
      const expected = await search(await newPage());
      const failures = [
        ["**/penchant/index.js", (route) => route.abort()],
        ["**/penchant/index.js", () => {}],
        // The DocSearch adapter is part of the site's own bundle.
        ...(trigger ? [] : [["**/penchant/pagefind.js", (route) => route.abort()]]),
      ];
      for (const [pattern, handleRoute] of failures) {
        const page = await newPage();
        await page.route(pattern, handleRoute);
        expect(await search(page, { waitsForProfile: false })).toEqual(expected);
        await page.locator(links).first().click();
        await page.waitForURL(`**${expected[0]}*`);
      }
    });
  },
);

test("the snippet for any search engine learns the opened row", async () => {
  const page = await newPage();
  await page.goto(`${server.url}/custom`);
  await page.waitForFunction("globalThis.isReady");
  await page.getByRole("textbox").fill("python");
  await page.getByText("Ball python").click();
  await expect
    .poll(() => readHistory(page, "/penchant/index.js"))
    .toMatchObject([{ query: "python", rows: [{ opened: false }, { title: "Ball python", opened: true }, {}, {}] }]);
});

// Runs the README's own code blocks against the tarball.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createApp, exec } from "../support/app.js";
import { root, serve } from "../support/index.js";
import { setUpChromium } from "../support/page.js";
import { closeAfterTest, readPageResult } from "./outcome.js";

const blocks = [...readFileSync(join(root, "README.md"), "utf8").matchAll(/^```\w+\n(.*?)^```/gms)];
const blockWith = (text) => blocks.find(([, code]) => code.includes(text))[1];

const newPage = setUpChromium();
let app;

beforeAll(async () => {
  app = await createApp([]);
});
afterAll(() => app?.remove());

/** Bundles `script`, and serves a page with `body` that runs it. */
async function serveBundle(script, body = "") {
  const stdin = { contents: script, resolveDir: app.path };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const routes = { "/": `${body}<script type="module" src="/main.js"></script>`, "/main.js": outputFiles[0].text };
  return closeAfterTest(serve(app.path, { routes }));
}

test("the first example prints what its comments say", async () => {
  const code = blockWith("console.log");
  const promised = [...code.matchAll(/^console\.log.* \/\/ "(.*)"$/gm)].map(([, line]) => `${line}\n`);
  expect(await exec(app.path, "node", ["--input-type=module", "--eval", code])).toBe(promised.join(""));
});

test("the meaning pack lifts the comet", async () => {
  cpSync(join(app.path, "node_modules/penchant/meaning/en.bin"), join(app.path, "en.bin"));
  const url = await serveBundle(`${blockWith("console.log")}
    const place = () => profile
      .rank([...results.slice(0, 2), { title: "Astronomers spot a comet" }])
      .findIndex((row) => row.from === 2);
    const before = place();
    ${blockWith("loadMeaning")}
    globalThis.result = [before, place()];`);
  expect(await readPageResult(await newPage(), url)).toEqual([2, 0]);
});

test("the watched list learns which result is opened", async () => {
  const script = `const [input, list] = document.querySelectorAll("input, ol");
    const search = (query) => ["Tree", "Ball"].map((kind) => ({ title: kind + " " + query }));
    const drawRow = ({ title }) => Object.assign(document.createElement("li"), { textContent: title });
    ${blockWith("watchList")}
    globalThis.result = true;
    globalThis.latest = async () => (await profile.history())[0];`;
  const page = await newPage();
  await readPageResult(page, await serveBundle(script, "<input><ol></ol>"));
  await page.getByRole("textbox").fill("python");
  await page.getByText("Ball python").click();
  await expect
    .poll(() => page.evaluate("latest()"))
    .toMatchObject({ query: "python", rows: [{ opened: false }, { title: "Ball python", opened: true }] });
});

test("the commands and tags for “Read next” recommend a related page", async () => {
  const site = join(app.path, "site");
  mkdirSync(site);
  const titles = ["Collimating a telescope", "Baking bread", "Fixing a puncture", "Saturn through a telescope"];
  for (const [number, title] of titles.entries()) {
    const html = `<!doctype html><title>${title}</title><h1>${title}</h1>${blockWith("<penchant-next")}`;
    writeFileSync(join(site, `${number}.html`), html);
  }
  await exec(app.path, "sh", ["-ec", blockWith("penchant index")]);
  const page = await newPage();
  await page.goto(`${await closeAfterTest(serve(site))}/0.html`);
  expect(await page.getByRole("link").first().textContent()).toBe("Saturn through a telescope");
});

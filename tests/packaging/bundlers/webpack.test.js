import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, test } from "vitest";
import { createApp } from "../../support/app.js";
import { serve } from "../../support/index.js";
import { setUpChromium } from "../../support/page.js";
import { closeAfterTest, expectPersonal, PAGE_APP, readPageResult } from "../outcome.js";

const newPage = setUpChromium();
let app;

beforeAll(async () => {
  app = await createApp([PAGE_APP], { packages: ["webpack@5", "webpack-cli@8"] });
});
afterAll(() => app?.remove());

test.each([
  ["the default entry", "development", "./main.js"],
  ["the default entry", "production", "./main.js"],
  ["the slim entry and a pack", "production", "./webpack-assets.js"],
])("webpack 5: %s in %s", async (_, mode, entry) => {
  await app.run("webpack", [entry, "--mode", mode]);
  const routes = { "/": readFileSync(join(app.path, "index.html")) };
  expectPersonal(
    await readPageResult(await newPage(), await closeAfterTest(serve(join(app.path, "dist"), { routes }))),
  );
});

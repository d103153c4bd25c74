import { join } from "node:path";
import { afterAll, beforeAll, describe, test } from "vitest";
import { createApp } from "../../support/app.js";
import { serve } from "../../support/index.js";
import { setUpChromium } from "../../support/page.js";
import { closeAfterTest, expectPersonal, PAGE_APP, readPageResult } from "../outcome.js";

const newPage = setUpChromium();

describe.each(["vite@7", "vite@8"])("%s", (vite) => {
  describe.each([
    ["the default entry", [PAGE_APP]],
    ["the slim entry and a pack", [PAGE_APP, "tests/packaging/apps/vite-assets"]],
  ])("%s", (_, directories) => {
    let app;
    beforeAll(async () => {
      app = await createApp(directories, { packages: [vite] });
    });
    afterAll(() => app?.remove());

    test("dev", async () => {
      const url = await closeAfterTest(app.start("vite", ["--host", "127.0.0.1"]));
      expectPersonal(await readPageResult(await newPage(), url));
    });

    test("build", async () => {
      await app.run("vite", ["build"]);
      expectPersonal(await readPageResult(await newPage(), await closeAfterTest(serve(join(app.path, "dist")))));
    });
  });
});

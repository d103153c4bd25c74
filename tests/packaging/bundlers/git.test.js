import { pathToFileURL } from "node:url";
import { onTestFinished, test } from "vitest";
import { createApp, exec } from "../../support/app.js";
import { root } from "../../support/index.js";
import { expectPersonal, PAGE_APP } from "../outcome.js";

test("an install from a git URL builds the last commit, and it works", async () => {
  const app = await createApp([PAGE_APP], { source: `git+${pathToFileURL(root)}` });
  onTestFinished(app.remove);
  expectPersonal(JSON.parse(await exec(app.path, "node", ["node.js"])), { stored: false });
});

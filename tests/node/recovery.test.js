// What happens at the ends of memory. Each case needs a Node of its own, with its own flags.
import { expect, test } from "vitest";
import { exec } from "../support/app.js";
import { root } from "../support/index.js";

/** Resolves to what `main` returns. An uncaught error or a promise that never settles fails the process. */
async function inNode(flags, main) {
  const script = `import * as penchant from "penchant"; import * as slim from "penchant/slim";
    import { readFileSync } from "node:fs";
    const file = (name) => readFileSync(new URL(import.meta.resolve("penchant/" + name)));
    console.log(JSON.stringify(await (${main})({ ...penchant, slim, file })));`;
  return JSON.parse(await exec(root, process.execPath, [...flags, "--input-type=module", "--eval", script]));
}

test("out of memory: waiting calls reject, lists come back, status says so, and a new profile works", async () => {
  const outcome = await inNode(["--wasm-max-mem-pages=1024"], async ({ open, loadMeaning, PenchantError, file }) => {
    const meaning = await loadMeaning(file("meaning/en.bin"));
    const [profile, bystander] = [await open({ storage: "memory", meaning }), await open({ storage: "memory" })];
    const items = [{ title: "Mortgage rates" }, { title: "Telescope mounts" }];
    await profile.learn({ type: "like", item: items[1] });
    let notices = 0;
    bystander.subscribe(() => notices++);

    const visit = (_, id) => ({ type: "visit", item: { id, title: "t".repeat(300), text: "word ".repeat(200) } });
    const calls = [profile.learn(Array.from({ length: 60_000 }, visit)), profile.forget({ site: "a.example" })];
    const settled = await Promise.allSettled([...calls, profile.export(), bystander.status]);
    const after = {
      codes: settled.slice(0, 3).map(({ reason }) => reason instanceof PenchantError && reason.code),
      order: profile.rank(items, { ordered: false }).map((row) => row.from),
      problems: [profile, bystander].map(({ status }) => status.problem.code),
      learned: await profile.learn(visit(0, 0)),
      notices,
    };
    await profile.close();

    const again = await open({ storage: "memory", meaning });
    await again.learn({ type: "like", item: items[1] });
    return {
      ...after,
      again: again.rank(items, { ordered: false })[0].from,
      hasTopics: (await again.summary()).topics.length > 0,
    };
  });
  expect(outcome).toEqual({
    codes: ["crashed", "crashed", "crashed"],
    order: [0, 1],
    problems: ["crashed", "crashed"],
    learned: { stored: false },
    notices: 1,
    again: 1,
    hasTopics: true,
  });
});

test("a rank that runs out of memory returns the list as it came", async () => {
  const outcome = await inNode(["--wasm-max-mem-pages=512"], async ({ open }) => {
    const profile = await open({ storage: "memory" });
    const rows = profile.rank(Array(20_000).fill({ text: "word ".repeat(400) }));
    return [rows.every((row, index) => row.from === index), rows.length, profile.status.problem.code];
  });
  expect(outcome).toEqual([true, 20_000, "crashed"]);
});

test("the longest list with the longest vectors is ranked in little memory", async () => {
  const outcome = await inNode(["--wasm-max-mem-pages=2048", "--max-old-space-size=128"], async ({ open }) => {
    const profile = await open({ storage: "memory" });
    const vector = Float32Array.from({ length: 8192 }, (_, index) => Math.sin(index));
    const items = Array.from({ length: 20_000 }, (_, id) => ({ id, vector }));
    const refusal = await profile.learn(Array(2).fill({ type: "list", items, clicked: [] })).catch(({ code }) => code);
    return [profile.rank(items).length, refusal, profile.status.problem ?? "fine"];
  });
  expect(outcome).toEqual([20_000, "too-large", "fine"]);
});

test("the slim entry refuses another version's wasm, and then takes its own, gzipped", async () => {
  const outcome = await inNode([], async ({ slim: { open }, file }) => {
    const stale = await open({ storage: "memory", wasm: file("logs.wasm") });
    const own = await open({ storage: "memory", wasm: file("core.wasm.gz") });
    return [stale.status.problem.message, own.status.problem ?? "fine"];
  });
  expect(outcome).toEqual([expect.stringContaining("this version"), "fine"]);
});

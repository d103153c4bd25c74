import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { open } from "../../dist/index.js";
import { describeSearches } from "../../dist/logs.js";
import { createTemporaryDirectory, root } from "../support/index.js";
import { convertTaskToRows, csv, generateSearchRows, hasTasks, penchant, readTask, result } from "../support/logs.js";

const directory = createTemporaryDirectory();
afterAll(directory.remove);

const generateRows = (rate, seed) => [...generateSearchRows({ people: 150, days: 7, rate, seed })];
const getVerdicts = ({ factors }) => Object.fromEntries(factors.map(({ name, verdict }) => [name, verdict]));
const getCounts = (bars) =>
  Object.fromEntries(bars.filter((bar) => bar.count).map(({ label, count }) => [label, count]));

test("planted effects are found with their signs and sizes, and nothing else is", async () => {
  const rate = ({ words, hour, browser }) => 0.2 + 0.04 * words - 0.01 * (hour - 14) - (browser === "Chrome" ? 0.1 : 0);
  const analysis = await result("analyze", generateRows(rate));
  expect(getVerdicts(analysis)).toEqual({
    records: "part-of-target",
    rankSum: "part-of-target",
    organicShare: "cannot-tell",
    queryLength: "positive",
    browserShare: "negative",
    verticalShare: "cannot-tell",
    intentShare: "cannot-tell",
    firstSearchHour: "negative",
    minutesSpent: "cannot-tell",
  });
  const [words, hour] = [analysis.factors[3], analysis.factors[7]];
  expect(Math.abs(words.perUnit / 0.04 - 1)).toBeLessThan(0.25);
  expect(Math.abs(hour.perUnit / -0.01 - 1)).toBeLessThan(0.25);
  expect([words, hour].map((factor) => Math.sign(factor.radialGradient.mean))).toEqual([1, -1]);
  const { mean, perceptron, radial } = analysis.independentErrors;
  expect(Math.max(perceptron.mean, radial.mean)).toBeLessThan(0.8 * mean.mean);
});

test.each([1, 2, 3])("in noise (seed %i) no factor gets a sign", async (seed) => {
  const rows = generateRows(() => 0.2, seed).map(({ vertical, ...row }) => ({ ...row, browser: "Chrome" }));
  const actual = getVerdicts(await result("analyze", rows));
  expect(actual).toMatchObject({ verticalShare: "missing", browserShare: "constant" });
  expect(Object.values(actual).filter((verdict) => ["positive", "negative"].includes(verdict))).toEqual([]);
});

test("the study's index is another target: it falls where clicks rise", async () => {
  const rows = generateRows(({ hour }) => 0.002 * (hour - 6) ** 2);
  expect(getVerdicts(await result("analyze", rows)).firstSearchHour).toBe("positive");
  expect(getVerdicts(await result("analyze", rows, "--target", "index")).firstSearchHour).toBe("negative");
});

const QUERIES = ["red kayak", "buy red kayaks", "Buy red kayaks", "example.com", "破冰游戏"];
const START = Date.parse("2024-07-07T23:00Z");
const small = QUERIES.flatMap((query, list) =>
  [1, 2].map((position) => {
    const marks = { clicked: +(position === 2 && list < 4), sponsored: +(list === 0), browser: list ? "Fox" : "Owl" };
    return { user: "a", time: START + 60_000 * list, list, query, position, id: position, ...marks };
  }),
);

test("the description counts by the stated rules, in the chosen time zone", async () => {
  const { description, notFitted } = await result("analyze", small, "--time-zone", "Europe/Paris");
  const { searches, clicks, clickThroughRate, ...charts } = description;
  expect([searches, clicks, clickThroughRate]).toEqual([5, 4, 0.4]);
  expect(Object.fromEntries(Object.entries(charts).map(([name, bars]) => [name, getCounts(bars)]))).toEqual({
    hours: { 1: 5 },
    weekdays: { Mon: 5 },
    queryLengths: { 1: 1, 2: 2, 3: 2 },
    reformulation: { new: 3, reformulated: 1, repeated: 1 },
    clickRanks: { 2: 4 },
    intents: { informational: 2, navigational: 1, transactional: 2 },
    browsers: { Fox: 4, Owl: 1 },
    verticals: {},
    sponsored: { organic: 3, sponsored: 1 },
  });
  expect(notFitted).toMatch(/fewer than 55/);
});

test("a log of clicked rows alone is answered with a request for the unclicked rows", async () => {
  const { stdout } = await penchant(["analyze", "-"], csv(generateRows(() => 0.2).filter((row) => row.clicked)));
  expect(stdout).toContain("Next: Add the unclicked rows");
  expect(stdout).not.toMatch(/more people and days|100.0% of links/);
});

test("penchant/logs gives the same description of a profile's own searches", async () => {
  const options = { wasm: readFileSync(join(root, "dist", "logs.wasm")) };
  const profile = await open({ storage: "memory" });
  await profile.learn({ type: "list", items: [{ id: 1 }], clicked: [0] });
  expect(await describeSearches(await profile.history(), options)).toBeUndefined();
  for (const [index, query] of QUERIES.entries()) {
    const items = [{ id: 1 }, { id: 2 }];
    await profile.learn({ type: "list", query, time: START + 60_000 * index, items, clicked: index < 4 ? [1] : [] });
  }
  const { description } = await result(
    "analyze",
    small,
    "--time-zone",
    Intl.DateTimeFormat().resolvedOptions().timeZone,
  );
  expect(await describeSearches(await profile.history(), options)).toEqual({
    ...description,
    browsers: [],
    sponsored: [],
  });
});

test("reports need no other file, and a log's text stays text in them and in the terminal", async () => {
  const browser = '"><script>alert(1)</script>\x1b[2J';
  const log = csv(
    [...generateSearchRows({ people: 20, days: 3, rate: () => 0.2 })].map((row) => ({ ...row, browser })),
  );
  for (const name of ["replay", "analyze"]) {
    const path = join(directory.path, `${name}.html`);
    const { stdout } = await penchant([name, "-", "--report", path], log);
    const page = readFileSync(path, "utf8");
    expect(page).toContain("<circle");
    expect(page).not.toMatch(/<script|src=|href=|url\(|NaN|undefined/);
    expect(page.includes("alert(1)")).toBe(name === "analyze");
    expect(stdout).not.toContain("\x1b");
  }
});

test.skipIf(!hasTasks).each(["search-en", "search-zh"])("%s lacks three factors (needs ../shared)", async (name) => {
  const task = readTask(name);
  const analysis = await result("analyze", convertTaskToRows(task));
  expect(analysis.description.clicks).toBe(task.people.flat().flatMap((event) => event.clicked).length);
  expect(getVerdicts(analysis)).toMatchObject({
    organicShare: "missing",
    browserShare: "missing",
    verticalShare: "missing",
  });
});

import { join } from "node:path";
import { expect, test } from "vitest";
import {
  convertTaskToRows,
  csv,
  generateSearchRows,
  hasTasks,
  node,
  penchant,
  readTask,
  replayDirectory,
  result,
} from "../support/logs.js";

const list = (user, time, titles, click, ordered = true) =>
  titles.map((title, index) => ({
    user,
    time,
    list: time,
    title,
    position: ordered ? index + 1 : "",
    clicked: +(index === click),
  }));

test("a list is scored before it is learned, and a visit at the same instant cannot give its click away", async () => {
  const rows = ["a", "b"].flatMap((user) => [
    { user, time: 1, title: "gamma" },
    ...list(user, 1, ["alpha", "beta", "gamma"], 2),
  ]);
  const { auc, mrr, ndcg10, byHistory } = await result("replay", rows);
  expect([auc.penchant, auc.source, mrr.penchant, ndcg10.penchant]).toEqual([0, 0, 1 / 3, 0.5]);
  expect(byHistory).toMatchObject([{ label: "0", lists: 2, people: 2 }]);
});

test("without an order or a history every ranker is at chance, even if the log puts clicked rows first", async () => {
  const rows = ["a", "b", "c"].flatMap((user) => list(user, 1, ["alpha", "beta", "gamma", "delta"], 0, false));
  expect(await result("replay", rows)).toMatchObject({
    auc: { penchant: 0.5, source: 0.5, clickCount: 0.5 },
    better: 0,
    worse: 0,
  });
});

test("the click count helps only with repeated items, and one person gives no interval", async () => {
  const rows = [1, 2].flatMap((time) => list("a", time, ["alpha", "beta", "gamma"], 2));
  const { byItem, auc } = await result("replay", rows);
  expect(byItem.map(({ label, auc }) => [label, auc.clickCount])).toEqual([
    ["new", 0],
    ["repeated", 1],
  ]);
  expect(auc.intervals.gain).toBeNull();
});

test("the verdict says so when click counts beat Penchant", async () => {
  // Each person always clicks the last of 30 results. Click counts put it first from the second list on.
  const titles = Array.from({ length: 30 }, (_, index) => `Invoice ${index}`);
  const rows = ["a", "b", "c"].flatMap((user) => [1, 2, 3].flatMap((time) => list(user, time, titles, 29)));
  const { auc } = await result("replay", rows);
  expect(auc.intervals.gainOverClickCount[1]).toBeLessThan(0);
  const { stdout } = await penchant(["replay", "-"], csv(rows));
  expect(stdout.replaceAll("\n", " ")).toContain("Plain click counts beat Penchant, with 66.7%.");
  expect(stdout).not.toContain("Yes:");
});

test("a planted taste shows as a gain, and clicks by position alone do not", async () => {
  const gain = async (rate) => (await result("replay", [...generateSearchRows({ people: 60, days: 10, rate })])).auc;
  expect((await gain(({ liked }) => (liked ? 0.8 : 0.03))).intervals.gain[0]).toBeGreaterThan(0.05);
  expect((await gain(({ position }) => 0.6 / position)).intervals.gain[0]).toBeLessThan(0);
});

test.skipIf(!hasTasks).each([["search-en"], ["search-en", "--meaning"], ["search-zh"], ["search-long"], ["links"]])(
  "AUC agrees with a replay through the package on %s (needs ../shared)",
  async (name, ...flags) => {
    const task = readTask(name);
    const expected = JSON.parse((await node([join(replayDirectory, "run.mjs"), "--json", name, ...flags])).stdout)[
      name
    ];
    const { auc } = await result("replay", convertTaskToRows(task), ...flags);
    // That script rounds to three places, and takes the file's order for a list that had none.
    const isOrdered = task.people.flat().some((event) => event.ordered);
    expect(Math.abs(auc.penchant - expected.penchant)).toBeLessThan(isOrdered ? 0.001 : 0.003);
    expect(auc.source).toBeCloseTo(isOrdered ? expected.source : 0.5, 3);
  },
);

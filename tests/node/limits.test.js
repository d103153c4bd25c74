import { expect, test } from "vitest";
import { open } from "../../dist/index.js";
import { ExportBuilder } from "../../js/profile/transfer.ts";

test("a profile stays under its cap through 100,000 visits, and keeps its likes", async () => {
  const profile = await open({ storage: "memory", maxBytes: 1e6 });
  await profile.learn({ type: "like", time: 0, item: { id: "first" } });
  for (let first = 1; first < 100_000; first += 5000) {
    const visit = (_, n) => ({ type: "visit", time: first + n, item: { title: `page ${first + n}` } });
    await profile.learn(Array.from({ length: 5000 }, visit));
    expect(profile.status.bytes).toBeLessThanOrEqual(1e6);
  }
  expect(profile.status.problem.code).toBe("cap-reached");
  expect(await profile.history({ until: 50_000 })).toMatchObject([{ type: "like" }]);
});

test("the rule past the limit is refused, and the profile goes on working", async () => {
  const profile = await open({ storage: "memory" });
  const block = (_, n) => ({ kind: "site", value: `site${n}.example`, action: "block" });
  await profile.setRules(Array.from({ length: 50_000 }, block));
  await expect(profile.setRules(block(0, 50_000))).rejects.toMatchObject({ code: "too-large" });
  await profile.removeRules(block(0, 0));
  expect([profile.rules.length, profile.status.problem]).toEqual([49_999, undefined]);
});

test("an export too long for a string is refused, never cut", () => {
  const [line, lines] = ["x".repeat(1e6), new ExportBuilder()];
  for (let n = 0; n < 600; n++) lines.addLine(line);
  expect(() => lines.build()).toThrow(expect.objectContaining({ code: "too-large" }));
});

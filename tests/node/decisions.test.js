import { expect, test } from "vitest";
import { open } from "../../dist/index.js";

test("decisions give each item's rule and its own verdict, even with personalisation off", async () => {
  const profile = await open({ storage: "memory" });
  const page = (address) => ({ url: `https://${address}`, title: "Sourdough starter" });
  const items = ["docs.crumb.example/a", "loaves.example/b", "loaves.example/c"].map(page);
  const rule = { kind: "site", value: "crumb.example", action: "pin" };
  await profile.setRules(rule);
  await profile.learn({ type: "like", item: items[1], time: Date.now() - 1000 });
  expect(profile.decisions(items)).toEqual([{ rule }, { verdict: "like" }, {}]);

  await profile.learn({ type: "dislike", item: items[1] });
  await profile.configure({ personalise: false });
  expect(profile.decisions(items)).toEqual([{ rule }, { verdict: "dislike" }, {}]);
  await profile.close();
});

test("registrableDomains follows the Public Suffix List", async () => {
  const profile = await open({ storage: "memory" });
  const urls = ["https://uk.pinterest.com/a", "https://www.bbc.co.uk/", "https://ada.github.io/b", "/relative"];
  expect(profile.registrableDomains(urls)).toEqual(["pinterest.com", "bbc.co.uk", "ada.github.io", ""]);
  await profile.close();
});

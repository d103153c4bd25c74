import { describe, expect, test } from "vitest";
import { setUpTabs } from "../support/tabs.js";
import { BROWSERS } from "../support/web.js";

const PAGES = [
  { url: "https://bread.example/hydration", title: "Sourdough hydration", tags: ["baking"] },
  { url: "https://video.example/watch?v=k2Lq9xTzA0c&token=hunter2", title: "Shaping a sourdough loaf" },
];
const learn = (items) => profile.learn(items.map((item) => ({ type: "visit", item, time: Date.now() - 1000 })));
const titles = async (query) => (await profile.recall(query)).map(({ item }) => item.title);

describe.each(BROWSERS)("recall in %s", (name) => {
  const tab = setUpTabs(name);

  test("a later visit finds a page, with a link that opens it and holds no secret", async () => {
    await (await tab()).run(learn, PAGES);
    const page = await tab();
    const [item, time] = [PAGES[0], expect.any(Number)];
    expect(await page.run(() => profile.recall("sourd hydra"))).toEqual([{ item, time, visits: 1, link: item.url }]);
    const [video, ...others] = await page.run(() => profile.recall("laof sourdough", { limit: 5 }));
    expect([video.link, others]).toEqual(["https://video.example/watch?v=k2Lq9xTzA0c", []]);
    expect(JSON.stringify(video)).not.toContain("hunter2");
    expect(await page.run(() => profile.recall("", { limit: -1 }).catch((error) => error.code))).toBe("invalid-option");
  });

  test("URLs are normalised by the browser's parser, and relative ones are on the page's own site", async () => {
    const page = await tab();
    const urls = ["https://ＢÜcher.example:443\\x/../a", "/posts/3/"];
    await page.run(
      learn,
      urls.map((url) => ({ url, title: "Kilns" })),
    );
    const links = async () => (await profile.recall("kilns")).map(({ link }) => link).sort();
    expect(await page.run(links)).toEqual(["/posts/3/", "https://xn--bcher-kva.example/a"]);
    expect(await page.run(() => profile.forget({ site: "other.example" }))).toEqual({ forgotten: 0 });
    expect(await page.run(() => profile.forget({ site: location.hostname }))).toEqual({ forgotten: 1 });
    expect(await page.run(links)).toEqual(["https://xn--bcher-kva.example/a"]);
  });

  test("a public page has a link after a reload", async () => {
    const item = { url: "https://shop.example/view?sku=AB123#/reviews", title: "Kilns", isPublic: true };
    await (await tab()).run(learn, [item]);
    expect(await (await tab()).run(() => profile.recall("kilns"))).toMatchObject([{ item, link: item.url }]);
  });

  test("a tab that hears no messages still finds what another learned, and not what it forgot", async () => {
    const [one, deaf] = [await tab(), await tab(false)];
    await deaf.run(() => {
      window.BroadcastChannel = class extends EventTarget {
        postMessage() {}
        close() {}
      };
      return start({});
    });
    expect(await deaf.run(titles, "sourdough")).toEqual([]);
    await one.run(learn, PAGES);
    expect(await deaf.run(titles, "sourdough")).toHaveLength(2);
    await one.run(() => profile.forget({ site: "bread.example" }));
    expect(await deaf.run(titles, "sourdough")).toEqual([PAGES[1].title]);
    await one.run(() => profile.forget({ everything: true }));
    expect(await deaf.run(titles, "")).toEqual([]);
  });
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { press, sleepInPage, textOf } from "./support/extension.js";
import { openView, setUpExtension, shows, upload } from "./support/fresh.js";
import { google, googleRow, googleUrl, hackerNews, titles, WEEKEND } from "./support/pages.js";

const extension = setUpExtension();
const titlesOf = (...indexes) => indexes.map((index) => WEEKEND[index].title);
const importList = (text, name = "Spam") => extension.callBackground("saveBlocklist", text, { name });
const setRule = (action, kind, value) => extension.callBackground("setRules", [{ action, kind, value }]);

/** What a screen reader is told, which includes what the page's scripts cannot see. */
async function spoken(tab) {
  const names = ({ name, children = [] }) => [name, ...children.flatMap(names)];
  return names(await tab.accessibility.snapshot()).join("\n");
}

test("blocked results are hidden behind one line, which shows them on request", async () => {
  await importList("motors.example\ntitle *= 'opera'");
  await setRule("block", "site", "rails.example");
  const tab = await extension.open(googleUrl("hidden"), google(WEEKEND));
  await expect.poll(() => spoken(tab)).toContain("Penchant hid 3 blocked results.");
  expect(await spoken(tab)).not.toContain(WEEKEND[0].title);
  expect(await titles(tab)).toEqual(titlesOf(1, 3, 5, 6, 7, 8, 9));
  expect(await extension.badge(tab)).toBe("");

  const toggle = async () => {
    await tab.focus(`a[href="${WEEKEND[9].url}"]`);
    for (const key of ["Tab", "Tab", "Enter"]) await tab.keyboard.press(key);
  };
  await toggle();
  await expect.poll(async () => (await titles(tab)).slice(7).sort()).toEqual(titlesOf(0, 2, 4).sort());
  await toggle();
  await expect.poll(() => titles(tab)).toHaveLength(7);
  await shows(await extension.popup(tab), /with 3 blocked[\s\S]*Blocked by line 2 of “Spam”/);
});

test.each(["search.brave.com", "safe.search.brave.com"])(
  "hides a blocked site behind an opaque link on %s",
  async (host) => {
    await setRule("block", "site", "links.example");
    const rows = WEEKEND.slice(0, 3).map(
      (
        { url, title },
        index,
      ) => `<div class=snippet data-type=web><a href="https://search.brave.com/go/v1#token${index}">
      <cite class=snippet-url>${new URL(url).host} <span>› page</span></cite><h3 class=title>${title}</h3></a></div>`,
    );
    const tab = await extension.open(
      `https://${host}/search?q=opaque`,
      `<meta charset=utf-8><div id=results>${rows.join("")}</div>`,
    );
    await expect.poll(() => titles(tab)).toEqual(titlesOf(0, 2));
  },
);

const LINK = '<a class=_ext_ub_t href="https://a.example/"><h3>T</h3></a>';
test.each([
  ['$category = "videos"', `${googleUrl("x")}&udm=7`, `<div id=rso><div class=Ww4FFb>${LINK}</div></div>`],
  ['$category = "all"', "https://kagi.com/search?q=x", `<main><div class=search-result>${LINK}</div></main>`],
  [
    '$site = "yahooJapan"',
    "https://search.yahoo.co.jp/search?p=x",
    `<div id=contents><div class=sw-CardBase><div class=Algo>${LINK}</div></div></div>`,
  ],
  [
    '$site = "searx"',
    "https://searx.example/search?q=x",
    `<div id=urls><article class=result><h3>${LINK.replace(/<.?h3>/g, "")}</h3></article></div>`,
  ],
])("a list's %s matches as it does in uBlacklist", async (rule, url, page) => {
  await extension.callBackground("prefer", { searxngHosts: ["searx.example"] });
  await importList(rule);
  const tab = await extension.open(url, page);
  await expect.poll(() => spoken(tab)).toContain("hid 1 blocked result");
});

test("a hidden story takes its table rows with it, and widens no column", async () => {
  const left = (tab) => tab.$eval(".titleline", (title) => title.getBoundingClientRect().left);
  const tab = await extension.open("https://news.ycombinator.com/", hackerNews(WEEKEND.slice(0, 3)));
  const before = [await left(tab), await tab.$eval("table", (table) => table.offsetHeight)];
  await importList("motors.example\nlinks.example");
  await tab.reload();
  await expect.poll(() => spoken(tab)).toContain("hid 2 blocked results");
  expect((await textOf(tab)).replace(/\s+/g, " ").trim()).toBe(`1. ${WEEKEND[2].title} 2 points More`);
  expect(await left(tab)).toBe(before[0]);
  expect(await tab.$eval("table", (table) => table.offsetHeight)).toBeLessThan(before[1]);
});

test.each(
  Object.entries({
    "the list's end comes into view": "new IntersectionObserver((all) => isIn(all) && more()).observe(end)",
    "its last result comes into view": `(function watch() {
    const seen = new IntersectionObserver((all) => isIn(all) && (seen.disconnect(), more(), watch()));
    seen.observe([...rso.querySelectorAll(".MjjYud")].at(-1));
  })()`,
    "the page is scrolled to its end": "onscroll = () => end.getBoundingClientRect().top < innerHeight && more()",
  }),
)("with nearly all blocked, a site that loads more when %s still does", async (_, watch) => {
  const batch = (n) =>
    WEEKEND.map((page, index) => ({
      ...page,
      url: `https://${index === 3 ? "fine" : "spam"}.example/${n}/${index}`,
      title: `${n}-${index}`,
    }));
  const batches = JSON.stringify([1, 2, 3].map((n) => batch(n).map(googleRow).join("")));
  const extra = `<div id=end></div><script>const batches = ${batches};
    const isIn = (sightings) => sightings.at(-1).isIntersecting; // A busy page gets several at once.
    const more = () => batches.length && rso.insertAdjacentHTML("beforeend", batches.shift()); ${watch}</script>`;
  await importList("spam.example");
  const tab = await extension.open(googleUrl("scroll"), google(batch(0), { rowHeight: 70, extra }));
  await expect.poll(() => titles(tab)).toEqual(["0-3", "1-3", "2-3", "3-3"]);
  await expect.poll(() => spoken(tab)).toContain("hid 36 blocked results");
});

test("when the answer comes late, blocked rows go at once, but nothing slides under the pointer", async () => {
  await importList("motors.example\nrails.example");
  const { tab, answer } = await extension.openUnanswered(googleUrl("late"), google(WEEKEND));
  const top = (index) => tab.$eval(`a[href="${WEEKEND[index].url}"]`, (link) => link.getBoundingClientRect().top);
  const before = [await top(1), await top(4)];
  await tab.hover(`a[href="${WEEKEND[1].url}"]`);
  await answer();
  await expect.poll(() => spoken(tab)).toContain("hid 2 blocked results");
  expect(await titles(tab)).toEqual(titlesOf(1, 2, 3, 5, 6, 7, 8, 9));
  expect([await top(1), await top(5)]).toEqual(before);
  await tab.mouse.move(5, 5);
  await expect.poll(() => top(1)).toBeLessThan(before[0]);
});

test("blocked rows are not learned as passed over, even one that is blocked after it was seen", async () => {
  await importList("motors.example");
  const tab = await extension.open(googleUrl("passed"), google(WEEKEND));
  await expect.poll(() => titles(tab)).toHaveLength(9);
  await sleepInPage(tab, 1200);
  await setRule("block", "site", "links.example");
  await expect.poll(() => spoken(tab)).toContain("hid 2 blocked results");
  await tab.click(`a[href="${WEEKEND[3].url}"]`);
  const { rows } = await extension.waitUntilLearned(({ query }) => query === "passed");
  expect(rows.map(({ title }) => title)).toEqual(titlesOf(2, 3, 4, 5, 6, 7, 8, 9));
});

test("the person's own rules beat a list, and with re-ordering off nothing is hidden", async () => {
  await setRule("pin", "site", "attic.example");
  await setRule("lower", "word", "golf");
  await importList("attic.example\nlinks.example");
  const tab = await extension.open(googleUrl("own"), google(WEEKEND));
  await expect.poll(() => titles(tab)).toEqual(titlesOf(9, 0, 2, 3, 4, 5, 6, 7, 8));

  await extension.callBackground("configure", { personalise: false });
  await tab.reload();
  await extension.ready(tab);
  await shows(await extension.popup(tab), "re-ordering is off");
  expect(await titles(tab)).toEqual(titlesOf(...WEEKEND.keys()));
  expect(await tab.$$("span")).toEqual([]);
  await extension.callBackground("configure", { personalise: true });
});

test("a list is imported, replaced and removed whole, and what cannot be read is explained", async () => {
  const page = await openView(extension, "rules");
  const lists = async () => (await extension.callBackground("blocklists")).map(({ name, rules }) => [name, rules]);
  async function importFile(name, bytes) {
    writeFileSync(join(extension.directory.path, name), bytes);
    await upload(page, join(extension.directory.path, name), ".line [type=file]");
  }

  await page.type("textarea", "*://*.motors.example/*\n/regex(/");
  await press(page, "Import this text");
  await shows(page, "Imported “Pasted list”: 1 rule. 1 line was left out.");
  await page.locator("summary").click();
  await shows(page, /Line 2: its regular expression is not valid\.\s+\/regex\(\//);

  await importFile("hosts.txt", Buffer.from("\uFEFF0.0.0.0 a.example\r\n0.0.0.0 b.example\r\n", "utf16le"));
  await shows(page, "Imported “hosts”: 2 rules.");
  await importFile("hosts.csv", "c.example");
  await shows(page, "Replaced “hosts”: 1 rule.");
  await press(page, "Undo");
  await shows(page, "Undone.");
  await importFile("saved.html", "<!DOCTYPE html><p>a.example");
  await shows(page, "That is a web page.");
  await press(page, "Remove Pasted list");
  await expect.poll(lists).toEqual([["hosts", 2]]);
});

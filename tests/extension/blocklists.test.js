import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkList, Matcher } from "../../extension/src/blocklists/matcher.ts";
import { splitList } from "../../extension/src/blocklists/parse.ts";
import { Regex, toText } from "../../extension/src/blocklists/regex.ts";
import { hasSaved, SAVED } from "./support/saved.js";

/** An address, or an address and a title with a space between. */
function toItem(text) {
  const [url, ...title] = text.split(" ");
  return { url: url.includes("://") ? url : `https://${url}`, title: title.join(" ") };
}

async function blocks(text, items) {
  const matcher = await Matcher.load([
    { name: "list", text, requiredLiterals: (await checkList(text)).requiredLiterals },
  ]);
  return (await matcher.blocking(items, { site: "google", category: "web" })).map(Boolean);
}

test.each([
  ["*://www.tumblr.com/*", ["www.tumblr.com/a"], ["tumblr.com/", "art.tumblr.com/"]],
  [
    "*://*.example.com/blog/*",
    ["example.com/blog/", "a.b.example.com/blog/x?y"],
    ["example.com/blog", "example.com/Blog/"],
  ],
  ["*://*.fandom.com/*\n@*://www.fandom.com/*", ["zelda.fandom.com/", "fandom.com/"], ["www.fandom.com/x"]],
  ["@1*://b.example/*\n*://*/*", ["a.example/"], ["b.example/"]],
  ["*://*.top/*", ["a.top/", "a.b.top/c"], ["top.example/", "laptop/"]],
  ["HTTPS://*.Example.com/one", ["example.com/one#part"], ["http://example.com/one", "example.com/one?two"]],
  ["*://a.example/*/b/*/", ["a.example/a/b/c/", "a.example/a/b/c?d=/"], ["a.example/a/b/", "a.example/b/c/"]],
  ["*://a.example/item?id=1 # one post", ["a.example/item?id=1"], ["a.example/item?id=12"]],
  ["*://münchen.example/é*", ["xn--mnchen-3ya.example/%C3%A9t"], ["xn--mnchen-3ya.example/e"]],
  ["/example\\.(net|org)/ # a/b", ["example.net/", "a.com/?example.org"], ["example.com/"]],
  ["/[/#]ad\\d/", ["a.example/ad1", "a.example/x#ad2"], ["a.example/bad1"]],
  ["/spam|^http:/\n@/a\\.(b|c)/\nt/x\\ty/", ["a.d/spam", "http://x.d/", "x.d/ x\ty"], ["a.b/spam", "x.d/ spam"]],
  ["/q|zz|long-word/", ["a.b/q", "a.b/zz", "a.b/long-word"], ["a.b/z", "a.b/long"]],
  ["/spam/ | host = 'a.com'\n!/\\.com/", ["a.com/", "b.com/spam", "b.org/"], ["b.com/"]],
  ["title/^無題$/\nt/buy NOW/i", ["a.example/ 無題", "a.example/ Buy now"], ["a.example/ 無題 2", "buy.now/ x"]],
  ['title *= "best" i & !host $= ".org"', ["a.com/ The BEST"], ["a.org/ The best", "a.com/ Good"]],
  ["path ^= '/a' | path $= 'z' & scheme = 'http'", ["a.com/a", "http://a.com/z"], ["a.com/z"]],
  [String.raw`title = "\"\u{1F35E}\x41\" #1"`, ['a.com/ "🍞A" #1'], ["a.com/ 🍞A"]],
  ['*://*.shop.com/* @if($site = "google" & title =~ /sale/)', ["shop.com/ On sale"], ["shop.com/ x", "b.com/ sale"]],
  ['$category = "images"\n!unknown = "x"', [], ["a.com/ x"]],
  [
    "example.com\n*.b.org\n||c.net^\nD.io/docs/",
    ["w.example.com/", "b.org/", "c.net/", "d.io/docs", "d.io/docs/a"],
    ["d.io/docs2", "myexample.com/"],
  ],
  ["127.0.0.1 localhost\n::1 ip6-localhost\n0.0.0.0\ta.com  b.com # ads", ["a.com/", "www.b.com/"], ["localhost/"]],
  ['\uFEFF# Mine\r"a.com",,\r  b.com;\r', ["a.com/", "b.com/"], ["c.com/"]],
])("%j", async (list, blocked, spared) => {
  expect((await checkList(list)).unread).toEqual([]);
  expect(await blocks(list, [...blocked, ...spared].map(toItem))).toEqual([
    ...blocked.map(() => true),
    ...spared.map(() => false),
  ]);
});

test("a result that shows only its host is blocked by its site, and an exception holds across lists", async () => {
  const lists = [
    { name: "first", text: "# note\n*://*.a.com/*\nb.com" },
    { name: "second", text: "@*://b.com/*" },
  ];
  const listings = await (await Matcher.load(lists)).blocking([{ url: "a.com" }, { url: "b.com" }, {}], {});
  expect(listings).toEqual([{ list: "first", line: 2 }, undefined, undefined]);
});

test("the line index finds every host of an unsorted list, with its line number", async () => {
  const hosts = Array.from({ length: 500 }, (_, index) => `${(index * 7919).toString(36)}${"-.x"[index % 3]}a.example`);
  const forms = ["*://*.H/*", "  H ", "0.0.0.0\tH # note", "||H^", "*://H/*"];
  const text = hosts.map((host, index) => forms[index % forms.length].replace("H", host)).join("\r\n\r\n");
  const { index } = await checkList(text);
  expect(index.otherLines).toBe("");
  const matcher = await Matcher.load([{ name: "list", text, index }]);
  const listings = await matcher.blocking([...hosts, "a.example", "zzzzzz.example", "0.example"].map(toItem), {});
  expect(listings.map((listing) => listing?.line)).toEqual([...hosts.map((_, index) => 2 * index + 1), ...Array(3)]);
});

test("each line that is no rule is reported with its number and a cause, and spoils no other", async () => {
  const causes = {
    "*://www.pinterest.*/": "not a site",
    "https://a.com": "not a site",
    "192.168.1.5 nas.example": "not a site",
    "/(/": "not valid",
    "/(a)\\1/": "refers back",
    "/(?<=a)b(?=c)/": "ahead and behind",
    "/(a{900}){900}/": "too large",
    [`${"(".repeat(5000)}/a/`]: "nests too deeply",
    [`a.com${" ".repeat(4_000_000)}x`]: "longer than",
  };
  const list = ["---", "name: Mine", "---", ...Object.keys(causes), "a.example"].join("\r\n");
  const { rules, unread } = await checkList(list);
  expect(unread.map(({ number, why }) => [number, why])).toEqual(
    Object.values(causes).map((cause, index) => [index + 4, expect.stringContaining(cause)]),
  );
  expect([rules, splitList(list).name]).toEqual([1, "Mine"]);
  expect(await blocks(list, ["a.example/", "a.com/aa"].map(toItem))).toEqual([true, false]);
});

test("regular expressions match what JavaScript's do", () => {
  const expressions = [
    ...[/^a.c$/u, /ab*c?d{2,3}/, /a|^b|c$/, /(ab|cd)+e/i, /[^a-c\d]\s\w/u, /\bab\B/, /a(?:)b{0}c/, /(|a)bc/, /Aa/],
    ...[/^(?!.*b).*c/, /a(?=b(?!c))/, /(?<!a)b/, /(?<=a|cd)b$/, /🍞(?!a)/, /^.$/u, /\p{Script=Greek}/u, /σ/i, /[\]-]/],
  ];
  const letters = [..."abcdeA 1-ς🍞", ""];
  const texts = letters.flatMap((a) =>
    letters.flatMap((b) => letters.flatMap((c) => ["", "dd", "e"].map((d) => a + b + c + d))),
  );
  for (const native of expressions) {
    const regex = new Regex(native.source, native.flags);
    const matching = texts.filter((text) => native.test(text));
    expect(matching.length, `${native}`).toBeGreaterThan(0);
    expect(
      texts.filter((text) => regex.test(toText(text))),
      `${native}`,
    ).toEqual(matching);
  }
});

test("expressions that take JavaScript's engine years give their answers", async () => {
  const list = ["title/^(a+)+$/", "title/(a|aa)*b|!$/", `*://*/${"*a".repeat(40)}*b`].join("\n");
  const many = "a".repeat(200);
  expect(await blocks(list, [`x.com/${many} ${many}?`, `x.com/ ${many}!`].map(toItem))).toEqual([false, true]);
});

describe.skipIf(!hasSaved)("public lists", () => {
  /** uBlacklist's documented meaning of the forms of line that these lists use, by the shortest route. */
  function documented(line) {
    const [, title, source] = /^(title)?\/(.*)\/i?$/.exec(line) ?? [];
    if (source) {
      const regex = new RegExp(source, line.endsWith("i") ? "i" : "");
      const sample = source.replace(/\\(.)|\.[+*]|[$^]/g, (part, escaped) => escaped ?? (part[1] ? "x" : ""));
      return {
        sample: title ? `a.example/ ${sample}` : sample,
        test: (item) => regex.test(title ? item.title : item.url),
      };
    }
    const bare = line.replace(/^0\.0\.0\.0 |\s*#.*/g, "");
    const pattern = bare.startsWith("*:") ? bare : `*://*.${bare}/*`;
    const [, wildcard, host, path] = /^\*:\/\/(\*\.)?([^/]+)(.*)$/.exec(pattern);
    const paths = new RegExp(`^${path.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`);
    const [name, ending] = [host.toLowerCase(), `.${host.toLowerCase()}`];
    const test = (item) => (item.host === name || (wildcard && item.host.endsWith(ending))) && paths.test(item.path);
    return { sample: host + path.replaceAll("*", "x"), test };
  }

  test.each(hasSaved ? readdirSync(join(SAVED, "rules")) : [])(
    "%s is read whole, and blocks as documented",
    async (name) => {
      const text = readFileSync(join(SAVED, "rules", name), "utf8");
      const rules = splitList(text).lines.map((line) => documented(line.text));
      expect(await checkList(text)).toMatchObject({ rules: rules.length, unread: [] });

      // Each rule's own example, and its near misses. Long lists are sampled, as the reference tries every rule.
      const step = Math.ceil(rules.length / 400);
      const items = rules
        .filter((_, index) => index % step === 0)
        .flatMap(({ sample }) => [sample, `sub.${sample}`, `x${sample}`, sample.replace("/", "/other/")])
        .map(toItem)
        .filter(({ url }) => URL.canParse(url))
        .map(({ url, title }) => {
          const { href, hostname, pathname, search } = new URL(url);
          return { url: href, title, host: hostname, path: pathname + search };
        });
      const expected = items.map((item) => rules.some(({ test }) => test(item)));
      expect(new Set(expected)).toEqual(new Set([true, false]));
      expect(await blocks(text, items)).toEqual(expected);
    },
  );
});

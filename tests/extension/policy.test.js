import { describe, expect, test } from "vitest";
import { filterListRows } from "../../extension/src/privacy/lists.ts";
import { removeSensitiveParts } from "../../extension/src/privacy/url-features.ts";
import { createPolicy } from "./support/policy.js";

const getRefusal = (url, title = "", policy = createPolicy()) => policy.getPageRefusal(`https://${url}`, { title });
const testEach = (text) => test.each(text.trim().split(/\s+/));

describe("by default", () => {
  testEach(`mail.google.com/mail/u/0 outlook.office.com webmail.uni.example app.slack.com web.whatsapp.com
    docs.google.com/document/d/1 acme.sharepoint.com secure.chase.com www.deutsche-bank.de firstbank.example
    www.webmd.com/a www.mayoclinic.org www.medicalnewstoday.com/articles/1 www.nhs.uk pornhub.com a.xxx MAIL.Example.com.`)(
    "%s is sensitive",
    (url) => expect(getRefusal(url)).toBe("sensitive"),
  );

  testEach("localhost:3000 127.0.0.1 0x7f.1 192.168.1.1 [::1] wiki nas.local db.internal intranet.acme.com")(
    "%s is local",
    (host) => expect(getRefusal(host)).toBe("local"),
  );

  testEach(`shop.example/checkout/1 a.example/login me:pw@a.example/ shop.example/s?k=gift www.google.com/maps/x
    en.wikipedia.org/w/index.php?search=x a.example/login.php a.example/Login.aspx a.example/#/login a.example/#inbox/1
    a.example/checkout.php a.example/onlinebanking/overview a.example/roundcube/?_task=mail a.example/fr/mon-compte
    a.example/l?searchTerm=gift a.example/wiki/Special:UserLogin`)("%s is refused for its URL", (url) =>
    expect(getRefusal(url)).toMatch(/private-page|search/),
  );

  testEach("www.sussex.ac.uk www.burbankca.gov a.example/cartel git-scm.com/docs/git-checkout a.example/p/letter?s=r")(
    "%s is neither private nor proved by its URL",
    (url) => expect(getRefusal(url)).toBe("unproven"),
  );

  testEach(`www.dailymail.co.uk/news en.wikipedia.org/wiki/Bank www.youtube.com/watch?v=abc arxiv.org/abs/1
    news.ycombinator.com/item?id=1 stackoverflow.com/questions/1/x old.reddit.com/r/rust/comments/1/x/
    en.wikipedia.org/wiki/Password`)("%s is on a known public path", (url) => expect(getRefusal(url)).toBeUndefined());
});

test.each([
  ["a.example/l?st=pregnancy+test", "Pregnancy test | Shop", "search"],
  ["a.example/l", "Results for pregnancy test", "search"],
  ["a.example/u/0", "Lunch? - jane@a.example", "private-page"],
  ["a.example/u/0", "Posteingang (3)", "private-page"],
  ["a.example/o/1", "Order #10442 | Shop", "private-page"],
  ["www.theregister.com/2026/01/01/chips/", "Chips are dear • The Register", undefined],
  ["a.example/l?st=x8f2k", "Account abstraction explained", "unproven"],
  ["a.example/account-abstraction-explained", "Account abstraction explained", undefined],
  ["a.example/blog/tidal-power", "Tidal power in Wales", undefined],
  ["a.example/labs/4471", "HIV antibody test", "unproven"],
  ["github.com/acme/payroll", "acme/payroll: Salaries", "unproven"],
  ["acme.tool.example/layoff-plan-for-march", "Layoff plan for March", "unproven"],
])("in imported history, %s with the title %s is %s", (url, title, refusal) =>
  expect(getRefusal(url, title)).toBe(refusal),
);

test("allow-only mode ignores other sites, and deny beats allow", () => {
  const strict = createPolicy({ allowOnly: true, allowedSites: ["a.example"], excludedSites: ["private.a.example"] });
  const hosts = ["docs.a.example", "b.example", "x.private.a.example"];
  expect(hosts.map((host) => strict.getSiteRefusal(`https://${host}/`))).toEqual([undefined, "not-allowed", "denied"]);
});

test("allowing a site by name lifts the bundled list from it, but not from its subdomains", () => {
  const lenient = createPolicy({ allowedSites: ["webmd.com", "google.com"] });
  expect(lenient.getSiteRefusal("https://www.webmd.com/a")).toBeUndefined();
  expect(lenient.getSiteRefusal("https://mail.google.com/")).toBe("sensitive");
});

test("a list loses its sensitive rows, and is dropped whole when they are most of it or one was opened", () => {
  const list = (clicked, ...urls) => ({ type: "list", items: urls.map((url) => ({ url })), clicked });
  const mixed = list([2], "webmd.com", "a.example", "b.example", "c.example");
  expect(filterListRows(mixed, createPolicy())).toEqual({ ...mixed, items: mixed.items.with(0, {}) });
  expect(filterListRows({ ...mixed, clicked: [0, 2] }, createPolicy())).toBe("private-results");
  expect(filterListRows(list([], "webmd.com", "nhs.uk", "b.example", null), createPolicy())).toBe("private-results");
});

test("imported pages are evidence for the others on their host", () => {
  const createPages = (...titles) =>
    titles.map((title) => ({ url: `https://a.example/${title.toLowerCase().replaceAll(" ", "-")}`, title }));
  const [bread, login] = createPages("Bread", "Login");
  const recipes = createPages("Slow cooked lamb", "Quick lentil soup", "Baked apple pie");
  const getRefusals = (pages) => createPolicy().getPageRefusals(pages);
  expect(getRefusals([bread, recipes[0]])).toEqual(["unproven", undefined]);
  expect(getRefusals([bread, ...recipes])).toEqual([undefined, undefined, undefined, undefined]);
  expect(getRefusals([login, bread, ...recipes])).toEqual(["private-page", ...Array(4).fill("unproven")]);
});

test("a stored URL loses its search query, credentials and anchor, and keeps its other parts", () => {
  expect(removeSensitiveParts("https://a.example/p?token=x&author=kim#y")).toBe("https://a.example/p?author=kim");
  expect(removeSensitiveParts("https://a.example/#/guide")).toBe("https://a.example/#/guide");
  expect(removeSensitiveParts("https://a.example/p?sku=AB1&keywords=hair+loss")).toBe("https://a.example/p?sku=AB1");
  expect(removeSensitiveParts("https://a.example/p?b=a%20b")).toBe("https://a.example/p?b=a%20b");
});

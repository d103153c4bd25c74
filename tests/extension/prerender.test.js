import { once } from "node:events";
import { createServer } from "node:http";
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { CHROMIUM_FLAGS, findBrowser } from "../../scripts/lib/browsers.mjs";
import { waitUntil } from "../support/web.js";
import { built, waitForWelcomePage } from "./support/extension.js";
import { html, WEEKEND } from "./support/pages.js";

const rows = WEEKEND.map(({ url, title }) => `<li><a href="${url}">${title}</a>`).join("");
const PAGES = {
  "/": '<a href="/search">Go</a><script type=speculationrules>{ "prerender": [{ "urls": ["/search"] }] }</script>',
  "/search": `<ol>${rows}</ol><script>
    new MutationObserver(() => fetch("/moved")).observe(document.querySelector("ol"), { childList: true })</script>`,
};

// Chromium prerenders nothing whose requests a test answers, so this has a real server and a browser of its own.
test("a prerendered result page is ranked ahead, and leaves the badge alone until it is shown", async () => {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(200, { "content-type": "text/html" }).end(html("Page", PAGES[url] ?? ""));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const browser = await launch({
    executablePath: findBrowser("chromium"),
    enableExtensions: true,
    args: [...CHROMIUM_FLAGS, "--no-sandbox", `--load-extension=${built("chrome")}`],
  });
  onTestFinished(() => browser.close());

  const own = await waitForWelcomePage(browser);
  const callBackground = (name, ...args) =>
    own.evaluate((message) => chrome.runtime.sendMessage(message), { name, args });
  const badge = () =>
    own.evaluate(async () => chrome.action.getBadgeText({ tabId: (await chrome.tabs.query({ active: true }))[0].id }));
  await callBackground("start");
  await callBackground("setRules", [{ kind: "site", value: "attic.example", action: "pin" }]);
  const layouts = [{ list: "ol", result: "li", link: "a" }];
  await callBackground("prefer", { customSites: [{ name: "Own", hosts: ["127.0.0.1"], pages: "^/search", layouts }] });

  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  await waitUntil(() => requests.includes("/moved"));
  await callBackground("state");
  expect(await badge()).toBe("");
  await tab.click("a");
  await expect.poll(badge).toBe("10");
});

import { launch } from "puppeteer-core";
import { CHROMIUM_FLAGS, findBrowser } from "../../scripts/lib/browsers.mjs";
import { launchFirefox } from "./index.js";

export const BROWSERS = ["chrome", "firefox"];
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves to the first truthy value of `poll`. */
export async function waitUntil(poll, timeoutMs = 20_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const found = await poll();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for: ${poll}`);
}

/** A mock web. `pages` maps a URL to its HTML, or to a redirect; any other request is aborted. */
class Web {
  pages = new Map();
  /** Every URL that the browser requested. */
  requests = [];

  getResponse(url) {
    this.requests.push(url);
    const page = this.pages.get(url.split("#")[0]);
    if (page === undefined) return undefined;
    if (page.redirect) return { status: 302, headers: { location: page.redirect }, body: "" };
    return { status: 200, headers: { "content-type": "text/html; charset=utf-8" }, body: page };
  }
}

// Puppeteer for Chromium too: Playwright reports every tab as visible and turns the back-forward cache off.
async function openChrome(web, { args = [], ...options }) {
  const browser = await launch({
    executablePath: findBrowser("chromium"),
    args: [...CHROMIUM_FLAGS, "--no-sandbox", ...args],
    ...options,
  });
  const session = await browser.target().createCDPSession();
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const response = web.getResponse(request.url);
    const sent = response
      ? session.send("Fetch.fulfillRequest", {
          requestId,
          responseCode: response.status,
          responseHeaders: Object.entries(response.headers).map(([name, value]) => ({ name, value })),
          body: Buffer.from(response.body).toString("base64"),
        })
      : session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    sent.catch(() => {}); // Its tab has closed.
  });
  await session.send("Fetch.enable", { patterns: [{ urlPattern: "http*" }] });
  return { browser, newPage: (options) => browser.newPage(options) };
}

async function openFirefox(web, options) {
  const browser = await launchFirefox(options);
  async function newPage(options) {
    const page = await browser.newPage(options);
    await page.setRequestInterception(true);
    page.on("request", (request) => {
      const response = web.getResponse(request.url());
      (response ? request.respond(response) : request.abort()).catch(() => {});
    });
    return page;
  }
  return { browser, newPage };
}

/** A browser on a mock web, as `{ browser, web, open }`. `open(url, html)` shows a page in a new tab. */
export async function openBrowser(name, options = {}) {
  const web = new Web();
  const { browser, newPage } = await (name === "chrome" ? openChrome : openFirefox)(web, options);
  async function open(url, html, tabOptions) {
    if (html !== undefined) web.pages.set(url, html);
    const page = await newPage(tabOptions);
    await page.goto(url);
    return page;
  }
  return { browser, web, open };
}

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory, root } from "../../support/index.js";
import { openBrowser, waitUntil } from "../../support/web.js";
import { article } from "./pages.js";

export const built = (name) => join(root, "extension", "dist", name);

/** Where `install` keeps its copy of the extension. Chromium derives the extension's id from this path. */
export const copyExtension = (directory) => join(directory.path, "extension");

function edit(path, change) {
  const text = readFileSync(path, "utf8");
  const changed = change(text);
  if (changed === text) throw new Error(`Found nothing to change in ${path}.`);
  writeFileSync(path, changed);
}

/** Headless Chromium cannot answer a permission prompt, so the optional permissions are given from the start. */
function permit(text) {
  const { optional_permissions: optional, ...manifest } = JSON.parse(text);
  return JSON.stringify({ ...manifest, permissions: [...manifest.permissions, ...optional] });
}

/** Disables the timeout after which a list keeps its order, for a test of what else stops it from moving. */
const disableReadingTimeout = (script) => script.replace("READING_TIMEOUT_MS = 1e3", "READING_TIMEOUT_MS = 6e5");

function unwrapReply({ value, error }) {
  if (error) throw new Error(error);
  return value;
}

/** Clicks the button that has this text or label, as a person would, once it is there and holds still. */
export async function press(page, name) {
  await page.bringToFront();
  await page.locator(`::-p-xpath(//button[.="${name}" or @aria-label="${name}"])`).click();
}

/** Waits by the page's own timers, so that all of theirs that are due sooner have run. */
export const sleepInPage = (page, ms) => page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), ms);

// biome-ignore lint/performance/useDomNodeTextContent: the tests want what a person sees.
export const textOf = (page, selector = "body") => page.$eval(selector, (element) => element.innerText);

/** Firefox keeps an extension over a restart only from a file in its profile, and an ESR takes one unsigned. */
function installForGood(profile) {
  const { version } = JSON.parse(readFileSync(join(built("firefox"), "manifest.json"), "utf8"));
  cpSync(built(`penchant-firefox-${version}.zip`), join(profile, "extensions", "penchant@extension.xpi"));
  return { "xpinstall.signatures.required": false, "extensions.autoDisableScopes": 0, "extensions.enabledScopes": 5 };
}

/**
 * Navigates `page` to the extension page `url` once the browser serves it: Firefox accepts commands before it has started
 * its extensions. It also never reports that such a page has loaded, so the caller must wait for the content.
 */
function startNavigation(page, url) {
  const navigate = () =>
    page.goto(url).then(
      () => true,
      (error) => !error.message.includes("NS_ERROR_NOT_AVAILABLE"),
    );
  waitUntil(navigate).catch(() => {});
}

/**
 * Installs the built extension in a fresh browser and, unless told not to, presses Start on its welcome page.
 * That page stays open as `own`, and `callBackground` calls the background through it. `display` shows the browser on that
 * X display, `prefs` are Firefox's, and only a `lasting` one can `restart`. With `useProductionTimeout: false` a list
 * waits for its order indefinitely. `editManifest` changes the manifest's text.
 */
export async function install(name, settings = {}) {
  const {
    start = true,
    permitted = false,
    directory = createTemporaryDirectory(),
    lasting,
    useProductionTimeout = true,
    editManifest,
    display,
    prefs,
    knownOrigin,
  } = settings;
  const extension = copyExtension(directory);
  cpSync(built(name), extension, { recursive: true });
  if (name === "chrome" && permitted) edit(join(extension, "manifest.json"), permit);
  if (!useProductionTimeout) edit(join(extension, "content.js"), disableReadingTimeout);
  if (editManifest) edit(join(extension, "manifest.json"), editManifest);
  const userDataDir = join(directory.path, "profile");
  const options = {
    chrome: () => ({ enableExtensions: true, args: [`--load-extension=${extension}`], userDataDir }),
    firefox: () => ({
      args: ["--remote-allow-system-access"],
      extraPrefsFirefox: {
        "extensions.webextOptionalPermissionPrompts": Boolean(display),
        ...(lasting && installForGood(userDataDir)),
        ...prefs,
      },
      ...(lasting && { userDataDir }),
    }),
  };
  const headed = display && { headless: false, defaultViewport: null, env: { ...process.env, DISPLAY: display } };
  const { browser, web, open } = await openBrowser(name, { ...options[name](), ...headed });
  if (name === "firefox" && !lasting) await browser.installExtension(extension);

  if (knownOrigin) startNavigation(await browser.newPage(), `${knownOrigin}/welcome.html`);
  const own = await waitForWelcomePage(browser);
  if (start) {
    await press(own, "Start");
    await own.waitForSelector(".started");
  }
  const origin = await own.evaluate(() => location.origin);

  async function callBackground(name, ...args) {
    return unwrapReply(await own.evaluate((message) => chrome.runtime.sendMessage(message), { name, args }));
  }

  /** Calls the content script of `page`, as soon as it has started. */
  async function callContentScript(page, name) {
    await page.bringToFront();
    const call = async (name) => {
      const [{ id }] = await chrome.tabs.query({ active: true });
      return chrome.tabs.sendMessage(id, { name, args: [] }).catch(() => undefined);
    };
    return unwrapReply(await waitUntil(() => own.evaluate(call, name)));
  }

  /** Waits until Penchant watches `page`, its list is in order, and the rows on screen count as seen. */
  async function ready(page) {
    if (!page.url().startsWith("http")) return page;
    await callContentScript(page, "describe");
    await page.evaluate(
      () => new Promise((resolve) => new IntersectionObserver(() => setTimeout(resolve)).observe(document.body)),
    );
    return page;
  }

  async function go(page, url, html) {
    if (html !== undefined) web.pages.set(url.split("#")[0], html);
    await page.bringToFront();
    await page.goto(url);
    return ready(page);
  }

  /** Waits until the history holds an entry that passes `test`, and returns it. */
  const waitUntilLearned = (test) =>
    waitUntil(async () =>
      (await callBackground("history", { limit: 10_000 })).find((entry) => test(entry, entry.rows[0])),
    );

  async function background() {
    await callBackground("state");
    return browser.waitForTarget((target) => target.type() === "service_worker");
  }

  let markers = 0;
  let popup;

  return {
    browser,
    web,
    open: async (url, html) => ready(await open(url, html)),
    openInBackground: (url) => open(url, undefined, { background: true }),
    go,
    ready,
    callContentScript,
    waitUntilLearned,
    own,
    callBackground,
    directory,
    background,
    history: (search) => callBackground("history", { search, limit: 10_000 }),
    dashboard: (view) => open(`${origin}/dashboard.html#${view}`),
    like: (items) => Promise.all(items.map((item) => callBackground("setFeedback", "like", item))),

    /** Leaves `page` for a harmless one and waits for that, so that all that came before has been dealt with. */
    async flushEvents(page) {
      const url = `https://harmless.example/marker-${++markers}`;
      await go(page, url, article({ title: "Marker" }));
      await waitUntilLearned((_, row) => row.url === url);
    },

    /** Opens a result page whose order does not arrive until `answer` is called. */
    async openUnanswered(url, html) {
      const worker = await (await background()).createCDPSession();
      await worker.send("Debugger.enable");
      await worker.send("Debugger.pause");
      const tab = await open(url, html);
      await callContentScript(tab, "getSelectedResult");
      return { tab, answer: () => worker.detach() };
    },

    /** The real popup, over `page`. */
    async popup(page) {
      if (popup && !popup.isClosed()) await popup.close().catch(() => {});
      const earlier = new Set(browser.targets());
      await page.bringToFront();
      // It refuses while the last one is still closing.
      await waitUntil(() =>
        own.evaluate(() =>
          chrome.action.openPopup().then(
            () => true,
            () => false,
          ),
        ),
      );
      const isPopup = (target) => !earlier.has(target) && target.url().endsWith("popup.html");
      popup = await (await browser.waitForTarget(isPopup)).asPage();
      await popup.waitForSelector("footer, body > .empty");
      return popup;
    },

    /** Presses the button of the result that has this link, and returns the frame of the panel that opens. */
    async panel(page, url) {
      await page.bringToFront();
      await page.locator(`:has(a[href="${url}"]) > span:empty:last-child`).click();
      const frame = await page.waitForFrame((frame) => frame.url().endsWith("/panel.html"));
      await frame.waitForSelector(".actions");
      return frame;
    },

    /** The text on the icon while `page` is in front. */
    async badge(page) {
      await page.bringToFront();
      return own.evaluate(async () => {
        const [tab] = await chrome.tabs.query({ active: true });
        return chrome.action.getBadgeText({ tabId: tab.id });
      });
    },

    /** Stops Chromium's service worker, as the browser does after 30 idle seconds. */
    async stopBackground() {
      const session = await own.createCDPSession();
      const stopped = new Promise((resolve) =>
        session.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
          if (versions.every(({ runningStatus }) => runningStatus === "stopped")) resolve();
        }),
      );
      await session.send("ServiceWorker.enable");
      await session.send("ServiceWorker.stopAllWorkers");
      await stopped;
      await session.detach();
    },

    /** Closes the browser, runs `meanwhile` on its profile directory, and resolves to the browser started again. */
    async restart(meanwhile) {
      await browser.close();
      await meanwhile?.(userDataDir);
      return install(name, { ...settings, start: false, directory, knownOrigin: origin });
    },

    async close() {
      await browser.close();
      directory.remove();
    },
  };
}

/** Waits for the page that opens on install. A tab has that address before it has left its blank page, so ask the page. */
export const waitForWelcomePage = (browser) =>
  waitUntil(async () => {
    for (const page of await browser.pages()) {
      const isDrawn = () => location.pathname === "/welcome.html" && document.querySelector("h1") !== null;
      if (await page.evaluate(isDrawn).catch(() => false)) return page;
    }
  });

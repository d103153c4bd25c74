// WebKitGTK's MiniBrowser, driven by plain WebDriver on a virtual display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { findBrowser } from "../../scripts/lib/browsers.mjs";
import { createTemporaryDirectory } from "./index.js";
import { waitUntil } from "./web.js";

async function findFreePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** As much of a Puppeteer browser as the tests need: `newPage`, with `goto`, `evaluate` and `close`, and `close`. */
export async function launchWebKit() {
  const [port, home] = [await findFreePort(), createTemporaryDirectory()];
  const driver = spawn(findBrowser("xvfb"), ["--auto-servernum", findBrowser("webkit"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, XDG_DATA_HOME: home.path, XDG_CACHE_HOME: home.path },
  });
  async function stop() {
    const stopped = once(driver, "exit");
    process.kill(-driver.pid);
    await stopped;
    home.remove();
  }

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  try {
    await waitUntil(() => send("GET", "/status").catch(() => false));
    const alwaysMatch = { timeouts: { script: 100_000 } };
    session = `/session/${(await send("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    await stop();
    throw error;
  }

  async function newPage() {
    const { handle } = await send("POST", `${session}/window/new`, { type: "tab" });
    async function inPage(method, path, body) {
      await send("POST", `${session}/window`, { handle });
      return send(method, session + path, body);
    }
    let isClosed = false;
    return {
      goto: (url) => inPage("POST", "/url", { url }),
      evaluate: (run, ...args) => inPage("POST", "/execute/sync", { script: `return (${run})(...arguments)`, args }),
      isClosed: () => isClosed,
      async close() {
        const [handle] = await inPage("DELETE", "/window");
        isClosed = true;
        await send("POST", `${session}/window`, { handle });
      },
    };
  }

  return { newPage, close: () => send("DELETE", session).finally(stop) };
}

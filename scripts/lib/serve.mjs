import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/**
 * Serves a directory on this machine only. Resolves to `{ url, requests, close }`: `url` has no trailing slash, and
 * `requests` lists the paths requested for so far.
 *
 * `routes` maps a path to a body, or to a Node request handler, and comes before the directory. `headers` go on every
 * response.
 */
export async function serve(directory, { port = 0, routes = {}, headers = {} } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(request.url.split("?")[0]);
      requests.push(path);
      for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
      if (typeof routes[path] === "function") return routes[path](request, response);
      const file = normalize(`/${path}`).replace(/\/$/, "/index.html");
      const body = routes[path] ?? (await readFile(join(directory, file)));
      response.setHeader("Content-Type", TYPES[extname(file) || ".html"] ?? "application/octet-stream");
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

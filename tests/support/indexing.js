// Runs `penchant index` on a temporary site or file.
import { mkdirSync, mkdtempDisposableSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { loadCatalogue, open } from "../../dist/index.js";
import { penchant } from "./logs.js";

/**
 * Indexes a file's contents, or a site given as an object from paths to contents or to `{ symlink: target }`.
 * Resolves to the process's result, and on success also to the catalogue's bytes and its items, sorted by URL.
 */
export async function runIndex(source, ...flags) {
  const { path, remove } = mkdtempDisposableSync(join(tmpdir(), "penchant-"));
  onTestFinished(remove);
  const isSite = source.constructor === Object;
  for (const [name, content] of isSite ? Object.entries(source) : []) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    if (content.symlink) symlinkSync(content.symlink, join(path, name));
    else writeFileSync(join(path, name), content);
  }
  const output = join(path, "catalogue.bin");
  const result = await penchant(["index", isSite ? path : "-", "-o", output, ...flags], isSite ? "" : source);
  if (result.code !== 0) return result;
  const bytes = readFileSync(output);
  const [catalogue, profile] = [await loadCatalogue(bytes), await open({ storage: "memory" })];
  const getItems = (options) => profile.recommend(catalogue, options).map((row) => row.item);
  return {
    ...result,
    bytes,
    items: getItems({ limit: 100 }).sort((a, b) => ((a.url ?? a.id) < (b.url ?? b.id) ? -1 : 1)),
    getRelatedUrls: (url) => getItems({ like: catalogue.find(url), limit: 4 }).map((item) => item.url),
  };
}

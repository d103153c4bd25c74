import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "./run.mjs";

/** The bytes that a visitor downloads for these files of dist/, gzipped. */
export function gzippedSize(...files) {
  const sizes = files.map((file) => gzipSync(readFileSync(join(root, "dist", file)), { level: 9 }).length);
  return sizes.reduce((sum, size) => sum + size);
}

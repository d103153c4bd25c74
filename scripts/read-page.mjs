// Usage: npm run -s read-page -- FILE URL [SITE.json]. Prints what the extension reads from a saved page.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { openReader } from "./lib/page-reader.mjs";
import { fail } from "./lib/run.mjs";

const [file, url, siteFile] = process.argv.slice(2);
if (!file || !URL.canParse(url)) {
  fail("Usage: npm run -s read-page -- FILE URL [SITE.json]\nURL is the full address that FILE was saved from.");
}

function read(path) {
  try {
    // npm runs scripts in the project root, wherever it was called from.
    return readFileSync(resolve(process.env.INIT_CWD ?? ".", path), "utf8");
  } catch (error) {
    return fail(`Cannot read ${path}: ${error.code}`);
  }
}

const [html, site] = [read(file), siteFile && read(siteFile)];
const reader = await openReader().catch((error) => fail(error.message));
const { query, results, problem } = await reader.read(html, url, site).finally(reader.close);
if (problem) fail(`${siteFile}: ${problem}`);
console.log(JSON.stringify({ query, results: results.map(({ url, title }) => ({ url, title })) }, null, 2));

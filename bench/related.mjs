// Hides the links in the body of each page of a built site, and counts how many of them the related rows find.
// Usage: node bench/related.mjs DIRECTORY [--body-id ID] [--remove-text] [--print N]. Build the package first.
// The body is the <main> element, or the element with ID. --remove-text also removes the text of each link.
// --print shows the rows of N pages, with the links in place.
import { cpSync, globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DomUtils, parseDocument } from "htmlparser2";
import { loadCatalogue, open } from "../dist/index.js";
import { penchant } from "../tests/support/logs.js";

const ROW_COUNTS = [4, 10];
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { "body-id": { type: "string" }, "remove-text": { type: "boolean" }, print: { type: "string" } },
});
const [siteDirectory] = positionals;
const scratch = mkdtempDisposableSync(join(tmpdir(), "penchant-related-"));
process.on("exit", scratch.remove);
const profile = await open({ storage: "memory" });

const toFilePath = (url) => decodeURIComponent(url).replace(/\/$/, "/index.html").slice(1);

/** Returns the paths that were left out, and a function from a file's path to its related items. */
async function indexSite(directory) {
  const output = join(scratch.path, "catalogue.bin");
  const { code, stdout, stderr } = await penchant(["index", directory, "-o", output, "--json", "--quiet"]);
  if (code !== 0) throw new Error(stderr);
  const catalogue = await loadCatalogue(readFileSync(output));
  const getRelated = (path, limit) => {
    const like = catalogue.find(`/${path}`);
    return like ? profile.recommend(catalogue, { like, limit }).map(({ item }) => item) : [];
  };
  return { leftOut: new Set(JSON.parse(stdout).leftOut.map(({ location }) => location)), getRelated };
}

/** Returns the page without its body's links, the targets of those links, and the body's text. */
function hideLinks(path) {
  const html = readFileSync(join(siteDirectory, path), "utf8");
  const document = parseDocument(html, { withStartIndices: true, withEndIndices: true });
  const isBody = ({ name, attribs }) =>
    flags["body-id"] ? attribs.id === flags["body-id"] : name === "main" || attribs.role === "main";
  const body = DomUtils.findOne(isBody, document.children);
  if (!body) throw new Error(`${path} has no <main> element; pass --body-id`);
  const targets = new Set();
  let [hidden, offset] = ["", 0];
  for (const link of DomUtils.findAll(({ name, attribs }) => name === "a" && attribs.href, body.children)) {
    const url = URL.parse(link.attribs.href, `https://site.invalid/${path}`);
    const target = url?.host === "site.invalid" ? toFilePath(url.pathname) : path;
    if (target === path || link.startIndex < offset) continue;
    targets.add(target);
    const content = html.slice(link.startIndex, link.endIndex + 1).replace(/^<a[^>]*>|<\/a>$/g, "");
    hidden += html.slice(offset, link.startIndex) + (flags["remove-text"] ? "" : content);
    offset = link.endIndex + 1;
    if (flags["remove-text"]) DomUtils.removeElement(link);
  }
  return { path, html: hidden + html.slice(offset), targets, text: DomUtils.textContent(body) };
}

/** Returns a function from a page's index to the most similar paths, by cosine with sublinear term frequency. */
function buildTfIdfRanker(pages) {
  const counts = pages.map(({ text }) =>
    Map.groupBy(text.toLowerCase().match(/[\p{L}\p{N}_]{2,}/gu) ?? [], (term) => term),
  );
  const postings = new Map();
  for (const [index, terms] of counts.entries())
    for (const term of terms.keys()) postings.getOrInsert(term, []).push({ index });
  const vectors = counts.map((terms) => {
    const weights = [...terms].map(([term, { length }]) => [
      term,
      (1 + Math.log(length)) * Math.log(pages.length / postings.get(term).length),
    ]);
    const norm = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0)) || 1;
    return new Map(weights.map(([term, weight]) => [term, weight / norm]));
  });
  for (const [term, list] of postings) for (const posting of list) posting.weight = vectors[posting.index].get(term);
  return (source) => {
    const scores = new Float64Array(pages.length);
    for (const [term, weight] of vectors[source])
      for (const posting of postings.get(term)) scores[posting.index] += weight * posting.weight;
    const order = [...scores.keys()].filter((index) => index !== source).sort((a, b) => scores[b] - scores[a]);
    return order.map((index) => pages[index].path);
  };
}

const original = await indexSite(siteDirectory);
const paths = globSync("**/*.html", { cwd: siteDirectory })
  .filter((path) => !original.leftOut.has(path))
  .sort();
if (flags.print) {
  for (const path of paths.filter((_, index) => index % Math.ceil(paths.length / Number(flags.print)) === 0))
    console.log([path, ...original.getRelated(path, 4).map(({ title }) => title)].join("\n    "));
  process.exit();
}

const pages = paths.map(hideLinks);
const hiddenDirectory = join(scratch.path, "site");
cpSync(siteDirectory, hiddenDirectory, {
  recursive: true,
  dereference: true,
  filter: (path) => !/\.(?!html$)[a-z]+$/.test(path) || path === siteDirectory,
});
for (const { path, html } of pages) writeFileSync(join(hiddenDirectory, path), html);
const { getRelated } = await indexSite(hiddenDirectory);
const rankByTfIdf = buildTfIdfRanker(pages);

const indexedPaths = new Set(paths);
const table = ROW_COUNTS.map((rows) => ({ rows, findable: 0, penchant: 0, tfidf: 0 }));
for (const [index, { path, targets }] of pages.entries()) {
  const expected = targets.intersection(indexedPaths);
  const baseline = rankByTfIdf(index);
  for (const result of table) {
    result.findable += Math.min(expected.size, result.rows);
    result.penchant += getRelated(path, result.rows).filter(({ url }) => expected.has(toFilePath(url))).length;
    result.tfidf += baseline.slice(0, result.rows).filter((target) => expected.has(target)).length;
  }
}
console.log(`Hidden links found on ${pages.length} pages`);
console.table(table.map((result) => ({ ...result, ratio: Number((result.penchant / result.tfidf).toFixed(2)) })));

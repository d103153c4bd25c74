// Usage: node scripts/renew-suffixes.mjs [FILE]. Rewrites src/url/public-suffixes.txt from the Public Suffix List, which it
// downloads unless given a copy.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { domainToASCII } from "node:url";
import { fail, root } from "./lib/run.mjs";

const SOURCE = "https://publicsuffix.org/list/public_suffix_list.dat";

const [file] = process.argv.slice(2);
const list = file ? readFileSync(file, "utf8") : await (await fetch(SOURCE)).text();
if (!list.includes("===END PRIVATE DOMAINS===")) fail("That is not the whole Public Suffix List.");

const lines = list.split("\n").map((line) => line.trim());
// Every top-level domain is a suffix anyway.
const rules = lines.filter((line) => !line.startsWith("//") && line.includes("."));
const header = [
  `// From ${SOURCE}, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).`,
  "// Written by `node scripts/renew-suffixes.mjs`.",
  ...lines.filter((line) => line.startsWith("// VERSION")),
];
const inPunycode = (rule) =>
  rule.replace(/[^!*]+$/, (name) => (name[0] === "." ? "." : "") + domainToASCII(name.replace(/^\./, "")));
writeFileSync(
  join(root, "src/url/public-suffixes.txt"),
  `${[...header, ...rules.map(inPunycode).sort()].join("\n")}\n`,
);

// Writes LICENSE-THIRD-PARTY from the licence files that the crates ship. Run it after a change of crates: a test says when.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, root, run } from "../lib/run.mjs";
import { WASM_TARGET } from "../lib/tools.mjs";

const ACCEPTED_LICENCE = /\b(MIT|Apache-2\.0|Zlib|BSL-1\.0|BSD-3-Clause|Unicode-3\.0)\b/;
const DATA_LICENCES = { "MPL-2.0": "the Public Suffix List", "CC-BY-SA-4.0": "the meaning packs" };

const runCargo = (...args) =>
  run("cargo", [...args, "--locked"], { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1e8 });

/** Where a crate offers a choice that includes MIT, that is taken. Otherwise every licence file is kept. */
function readLicence({ name, license, manifest_path }) {
  if (!ACCEPTED_LICENCE.test(license)) fail(`${name} has the licence "${license}", which is not accepted.`);
  const directory = dirname(manifest_path);
  const files = readdirSync(directory).filter((file) => /^licen[cs]e/i.test(file));
  const mitFiles = license.includes(" AND ") ? [] : files.filter((file) => /mit/i.test(file));
  if (files.length === 0) fail(`${name} has no licence file, so it cannot be shipped.`);
  const readText = (file) => readFileSync(join(directory, file), "utf8").replaceAll("\r", "").trim();
  return (mitFiles.length > 0 ? mitFiles : files.sort()).map(readText).join("\n\n");
}

const tree = runCargo(
  "tree",
  "--workspace",
  "--target",
  WASM_TARGET,
  "--edges",
  "normal,no-proc-macro",
  "--prefix",
  "none",
);
const linked = new Set(tree.match(/^(?!penchant)\S+ v\S+/gm));
const { packages } = JSON.parse(runCargo("metadata", "--format-version", "1", "--filter-platform", WASM_TARGET));
const crates = packages.filter(({ name, version }) => linked.has(`${name} v${version}`));

const formatSection = (subjects, text) =>
  `${"=".repeat(80)}\nFor:\n${subjects.map((subject) => `- ${subject}\n`).join("")}\n${text}\n`;
const sections = [
  "The licences of the Rust crates that Penchant's WebAssembly is built from, and those that NOTICE names for its\ndata. Written by `npm run notices`.\n",
  ...Array.from(Map.groupBy(crates, readLicence), ([text, group]) =>
    formatSection(
      group.map(({ name, version }) => `${name} ${version}`),
      text,
    ),
  ),
  ...Object.entries(DATA_LICENCES).map(([id, subject]) =>
    formatSection([subject], readFileSync(join(import.meta.dirname, `${id}.txt`), "utf8").trim()),
  ),
];
writeFileSync(join(root, "LICENSE-THIRD-PARTY"), sections.join("\n"));

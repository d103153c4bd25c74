// Builds extension/dist/chrome and extension/dist/firefox, a zip of each, and the source archive for the stores'
// reviewers. Build the package first.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { banner, packageNotices } from "./lib/notices.mjs";
import { fail, root } from "./lib/run.mjs";

const source = join(root, "extension");
const dist = join(source, "dist");
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { version } = readJson(join(root, "package.json"));

/** The panel is shown in a frame on result pages. In Chrome its URL changes, so that no site can probe for it. */
const panel = { resources: ["panel.html"], matches: ["http://*/*", "https://*/*"] };

const BROWSERS = {
  chrome: {
    background: { service_worker: "background.js" },
    minimum_chrome_version: "126",
    web_accessible_resources: [{ ...panel, use_dynamic_url: true }],
  },
  firefox: {
    background: { scripts: ["background.js"] },
    web_accessible_resources: [panel],
    browser_specific_settings: {
      gecko: {
        id: "penchant@extension",
        strict_min_version: "142.0",
        data_collection_permissions: { required: ["none"] },
      },
      gecko_android: { strict_min_version: "142.0" },
    },
  },
};

const COPIED_FILES = {
  "core.wasm": "dist/core.wasm",
  "logs.wasm": "dist/logs.wasm",
  "meaning.bin": "meaning/multi.bin",
  // Byte for byte as published, so that a reviewer can tell that it is unmodified.
  "preact.js": "node_modules/preact/dist/preact.mjs",
  "licenses/penchant-NOTICE": "NOTICE",
  "licenses/penchant-MIT": "LICENSE-MIT",
  "licenses/penchant-APACHE": "LICENSE-APACHE",
  "licenses/penchant-THIRD-PARTY": "LICENSE-THIRD-PARTY",
};

/** All that the extension is built from. */
const SOURCES = [
  ...[".cargo", "Cargo.toml", "Cargo.lock", "build.rs", "src", "crates", "meaning"],
  ...["package.json", "package-lock.json", "tsconfig.json", "tsconfig.package.json", "js", "extension", "scripts"],
  ...["README.md", "NOTICE", "LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY"],
];
const GENERATED = /^(js\/generated|extension\/dist)$|(^|\/)(node_modules|target|__pycache__)$/;

const externalPreact = {
  name: "external-preact",
  setup: (bundler) => bundler.onResolve({ filter: /^preact$/ }, () => ({ path: "./preact.js", external: true })),
};

/** Returns `[name, contents]` for each file at or under `path`. */
function readZipEntries(directory, path) {
  if (GENERATED.test(path)) return [];
  if (statSync(join(directory, path)).isFile()) return [[path, readFileSync(join(directory, path))]];
  return readdirSync(join(directory, path)).flatMap((name) =>
    readZipEntries(directory, join(path, name).replaceAll(sep, "/")),
  );
}

function writeZip(name, files) {
  writeFileSync(join(dist, `penchant-${name}-${version}.zip`), zipSync(Object.fromEntries(files)));
}

if (!existsSync(join(root, "dist", "slim.js"))) fail("The package is not built. Run: npm run build");
rmSync(dist, { recursive: true, force: true });

for (const [browser, manifestOverrides] of Object.entries(BROWSERS)) {
  const directory = join(dist, browser);
  // Not minified, so that anyone can read what they have installed.
  const shared = {
    absWorkingDir: source,
    alias: Object.fromEntries(
      ["slim", "dom", "logs", "reasons"].map((entry) => [`penchant/${entry}`, join(root, "dist", `${entry}.js`)]),
    ),
    preserveSymlinks: true,
    outdir: directory,
    bundle: true,
    target: "es2022",
    banner,
    metafile: true,
  };
  const scripts = await build({
    ...shared,
    entryPoints: { background: "src/background/index.ts", content: "src/content/index.ts" },
  });
  const pages = await build({
    ...shared,
    entryPoints: {
      popup: "src/ui/popup/index.tsx",
      panel: "src/ui/panel.tsx",
      dashboard: "src/ui/dashboard/index.tsx",
      welcome: "src/ui/welcome.tsx",
      style: "src/ui/style/index.css",
    },
    format: "esm",
    loader: { ".woff2": "file" },
    plugins: [externalPreact],
  });
  cpSync(join(source, "static"), directory, { recursive: true });
  for (const [name, path] of Object.entries(COPIED_FILES)) cpSync(join(root, path), join(directory, name));
  const inputs = { ...scripts.metafile.inputs, ...pages.metafile.inputs };
  writeFileSync(join(directory, "licenses", "npm-packages"), packageNotices({ inputs }, ["preact"]));
  const manifest = { ...readJson(join(source, "manifest.json")), version, ...manifestOverrides };
  writeFileSync(join(directory, "manifest.json"), JSON.stringify(manifest, null, 2));
  writeZip(browser, readZipEntries(directory, "."));
}

writeZip("source", [
  ["BUILD.md", readFileSync(join(source, "BUILD.md"))],
  ...SOURCES.flatMap((path) => readZipEntries(root, path)),
]);

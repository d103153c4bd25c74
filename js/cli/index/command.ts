// `penchant index`: reads a site, a feed or a JSON file, and writes its catalogue.
import { readFileSync, statSync } from "node:fs";
import init from "../../generated/logs.js";
import { withFile } from "../files.js";
import { createNodeHost, type Progress } from "../host.js";
import { formatCount, type Report, type Section } from "../report.js";
import type { Flags } from "../usage.js";
import { decodeDocument } from "./decode.js";
import { buildEntries, removeUnusableItems } from "./entries.js";
import { PathFilter } from "./filter.js";
import { readJson } from "./json.js";
import { readSite } from "./site/read.js";
import type { Omission, Source } from "./types.js";
import { writeCatalogue } from "./write.js";

/** The number of pages that the text report names for each reason. */
const MAX_EXAMPLES = 5;

async function readSource(path: string, flags: Flags, filter: PathFilter, progress: Progress): Promise<Source> {
  if (path !== "-" && withFile("read", path, () => statSync(path).isDirectory()))
    return readSite(path, flags, filter, progress);

  const text = withFile("read", path, () =>
    decodeDocument(readFileSync(path === "-" ? 0 : path), flags.encoding, true),
  );
  // The feed parser is slow to initialize, so it is loaded on demand.
  const source = /^\s*</.test(text) ? (await import("./feed.js")).readFeed(text) : readJson(text, flags.keep);
  source.items = source.items.filter(({ url = "", location }) => {
    const reason = filter.getOmissionReason(url.replace(/^\w+:\/\/[^/]*/, ""));
    if (reason) source.omissions.push({ location, reason });
    return !reason;
  });
  removeUnusableItems(source);
  return source;
}

/** One paragraph for each reason, with its count and its first locations. */
function describeOmissions(title: string, omissions: Omission[], note?: string): Section[] {
  const terms = [...Map.groupBy(omissions, ({ reason }) => reason)].map(([reason, group]): [string, string] => {
    const examples = group
      .slice(0, MAX_EXAMPLES)
      .map(({ location, detail }) => (detail ? `${location} (${detail})` : location));
    return [
      `${reason} (${formatCount(group.length)})`,
      examples.join(", ") + (group.length > MAX_EXAMPLES ? ", …" : ""),
    ];
  });
  return terms.length > 0 ? [{ title, terms, note }] : [];
}

/** Resolves to the catalogue's bytes, the result that --json prints, and the report. */
export async function runIndexCommand(
  path: string,
  flags: Flags,
  wasm: Uint8Array,
  pack: Uint8Array | undefined,
  progress: Progress,
) {
  // Creating the host validates --encoding and --time-zone before the long work.
  const host = createNodeHost("-", flags, progress);
  const filter = new PathFilter(flags.include, flags.exclude);
  const source = await readSource(path, flags, filter, progress);
  const { omissions } = source;
  const warnings = [...source.warnings, ...filter.getWarnings()];
  const skipped = Object.fromEntries(
    [...Map.groupBy(omissions, ({ reason }) => reason)].map(([reason, group]) => [reason, group.length]),
  );
  if (source.items.length === 0) {
    const lines = describeOmissions("", omissions).flatMap(({ terms = [] }) =>
      terms.map((term) => `Left out: ${term.join(": ")}`),
    );
    throw new Error([`${path} holds no pages or items to index.`, ...lines, ...warnings].join("\n"));
  }

  await init({ module_or_path: wasm });
  progress.stage = "Finding related pages";
  const { entries, skippedDates } = buildEntries(source, flags.dates, host);
  const { bytes, size, figures, about, sections } = writeCatalogue(entries, flags, pack, progress);
  const result = { items: entries.length, skipped, ...figures, leftOut: omissions, skippedDates, warnings };
  const report: Report = {
    title: "A catalogue to recommend from",
    verdict: `Wrote ${flags.output} (${size}). Items: ${formatCount(entries.length)}.`,
    next: "serve it with your site, and pass its URL to <penchant-next catalogue> or to loadCatalogue.",
    about: [...warnings, ...about],
    sections: [
      ...sections,
      {
        title: "The first items",
        table: entries.slice(0, 3).map(({ id, url, title }) => [url || id || "", title ?? ""]),
      },
      ...describeOmissions(
        "Left out",
        omissions,
        "--json lists every one. See --include, --exclude and --all in penchant --help.",
      ),
      ...describeOmissions("Indexed without a date", skippedDates),
    ],
  };
  return { bytes, result, report };
}

// Has crates/lab write the catalogue of some entries, and describes the result.
import { gzipSync } from "node:zlib";
import { inOption } from "../../check.js";
import { toPenchantError } from "../../error.js";
import { CatalogueWriter } from "../../generated/logs.js";
import { createNodeHost, type Progress } from "../host.js";
import { formatCount, joinTruncated, type Section } from "../report.js";
import type { Flags } from "../usage.js";
import { addLog, describeTraining, type TrainingReport } from "./log.js";
import type { Entry } from "./types.js";

const MAX_LANGUAGES = 63;
const ENTRIES_PER_CALL = 1000;
/** Fields that are stored without `--keep`, so naming them is no mistake. */
const STORED_FIELDS = ["id", "url", "title", "text", "tags", "published", "popularity", "group", "image"];

const normalizeText = (text = "") =>
  text
    .toWellFormed()
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

const getLanguage = ({ lang = "" }: Entry) => lang.trim().toLowerCase().split(/[-_]/)[0];

/** Returns the entries' languages, the most common first. */
function rankLanguages(entries: Entry[]): string[] {
  const groups = [...Map.groupBy(entries, getLanguage)].filter(([language]) => language);
  return groups
    .sort((a, b) => b[1].length - a[1].length)
    .map(([language]) => language)
    .slice(0, MAX_LANGUAGES);
}

/** Returns the names of the entries' extra fields that `--keep` selects, in any letter case, and of the others. */
function partitionFields(entries: Entry[], keep = ""): { kept: string[]; dropped: string[] } {
  const names = new Set<string>();
  for (const { fields = {} } of entries) for (const name in fields) names.add(name);
  const requested = keep.split(",").flatMap((name) => name.trim().toLowerCase() || []);
  const kept = [...names].filter((name) => requested.includes(name.toLowerCase()));
  const missing = requested.find(
    (name) => !STORED_FIELDS.includes(name) && !kept.some((own) => own.toLowerCase() === name),
  );
  if (missing)
    inOption.fail(
      "--keep",
      `fields of the items, but none has ${missing}; they have: ${joinTruncated([...names]) || "no others"}`,
    );
  return { kept, dropped: [...names].filter((name) => !kept.includes(name)) };
}

/** Returns an entry as crates/lab/src/catalogue reads it. */
function toWriterEntry(entry: Entry, keptFields: string[], languages: string[]) {
  const { id, url, vector, published, popularity, group, related, image } = entry;
  const fields = JSON.stringify({
    image: image || undefined,
    ...Object.fromEntries(keptFields.map((name) => [name, entry.fields?.[name]])),
  });
  return {
    id: id?.toWellFormed(),
    url: url?.toWellFormed(),
    title: normalizeText(entry.title),
    text: normalizeText(entry.text),
    tags: entry.tags?.map((tag) => normalizeText(tag)),
    group: group?.toWellFormed(),
    language: languages.indexOf(getLanguage(entry)) + 1,
    fields: fields === "{}" ? undefined : fields,
    ...{ vector, published, popularity, related },
  };
}

/** Returns the file's bytes, its figures, and paragraphs and sections for the report. logs.wasm must be running. */
export function writeCatalogue(entries: Entry[], flags: Flags, pack: Uint8Array | undefined, progress: Progress) {
  const { kept, dropped } = partitionFields(entries, flags.keep);
  const languages = rankLanguages(entries);
  const about = dropped.length > 0 ? [`Fields not stored (--keep stores them): ${joinTruncated(dropped)}.`] : [];
  try {
    const writer = new CatalogueWriter();
    for (let start = 0; start < entries.length; start += ENTRIES_PER_CALL) {
      const batch = entries.slice(start, start + ENTRIES_PER_CALL);
      writer.add(JSON.stringify(batch.map((entry) => toWriterEntry(entry, kept, languages))));
    }
    const log = flags.log === undefined ? undefined : addLog(writer, flags.log, flags, progress);
    progress.stage = log ? "Learning from the log" : "Indexing";
    const { bytes, report } = writer.write(pack, flags.full ?? false, createNodeHost("-", flags, progress));
    const training: TrainingReport | null = JSON.parse(report);
    const sections: Section[] = training ? [describeTraining(training)] : [];
    const figures = {
      bytes: bytes.length,
      gzippedBytes: gzipSync(bytes).length,
      ...(log && { log: { ...log.match, ...training } }),
    };
    const formatKilobytes = (count: number) => `${formatCount(Math.ceil(count / 1000))} kB`;
    const size = `${formatKilobytes(figures.bytes)}, ${formatKilobytes(figures.gzippedBytes)} gzipped`;
    return { bytes, figures, size, about: [...about, ...(log?.about ?? [])], sections };
  } catch (thrown) {
    throw toPenchantError(thrown);
  }
}

#!/usr/bin/env node
// The `penchant` command. It handles flags and files; crates/lab does the work.
import { readFileSync, writeFileSync } from "node:fs";
import type { LoadedLog } from "../generated/logs.js";
import type { Analysis, Grouped, LogSummary, Reading, Replay } from "../logs/types.js";
import { withLog } from "../logs/wasm.js";
import { buildAnalysisReport } from "./analyze.js";
import { checkOutput, withFile } from "./files.js";
import { buildGroupsReport } from "./groups.js";
import { createNodeHost, Progress } from "./host.js";
import { renderHtml } from "./html.js";
import { runIndexCommand } from "./index/command.js";
import { buildReplayReport } from "./replay.js";
import type { Report } from "./report.js";
import { escapeControlCharacters, renderText } from "./text.js";
import { type Command, type Flags, getReadOptions, HELP, parseArguments, validateArguments } from "./usage.js";

type ReadLog = <R>(stage: string, work: (log: LoadedLog) => string) => Promise<[R, Reading]>;

const readPackageFile = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url));
const writeOutput = (path: string, content: string | Uint8Array) =>
  withFile("write", path, () => writeFileSync(path, content));

function readPack({ meaning, pack }: Flags): Uint8Array | undefined {
  if (pack) return withFile("read", pack, (path) => readFileSync(path));
  return meaning ? readPackageFile("meaning/en.bin") : undefined;
}

const COMMANDS: Record<
  Exclude<Command, "index">,
  (read: ReadLog, flags: Flags) => Promise<[{ log: LogSummary }, Report]>
> = {
  async replay(read, flags) {
    const bytes = readPack(flags);
    const [result, reading] = await read<Replay>("Replaying", (log) => log.replay(bytes));
    return [result, buildReplayReport(result, reading, bytes !== undefined)];
  },
  async analyze(read, flags) {
    const [result, reading] = await read<Analysis>("Fitting", (log) => log.analyze(flags.target === "index"));
    return [result, buildAnalysisReport(result, reading, flags["time-zone"] ?? "UTC")];
  },
  async groups(read, { output = "" }) {
    const [grouped, reading] = await read<Grouped>("Grouping", (log) => log.groups());
    const { log, file } = grouped;
    const text = `${JSON.stringify(file)}\n`;
    writeOutput(output, text);
    const groups = file.groups.map(({ name, people }) => ({ name, people }));
    const result = { log, groups, items: file.items?.length, bytes: Buffer.byteLength(text) };
    return [result, buildGroupsReport(grouped, reading, output, result.bytes)];
  },
};

async function main(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseArguments(args);
  if (flags.help || positionals[0] === "help") return console.log(HELP);
  if (flags.version) return console.log(JSON.parse(readPackageFile("package.json").toString()).version);
  const [command, path] = validateArguments(positionals, flags);
  for (const output of [flags.report, flags.output]) {
    for (const input of [path, flags.log]) if (output && input) checkOutput(output, input);
  }

  const progress = new Progress(flags.quiet);
  if (command === "index") {
    const pack = readPack({ ...flags, meaning: !flags["no-meaning"] });
    const indexing = runIndexCommand(path, flags, readPackageFile("dist/logs.wasm"), pack, progress);
    const { bytes, result, report } = await indexing.finally(() => progress.clear());
    writeOutput(flags.output ?? "", bytes);
    return console.log(flags.json ? JSON.stringify(result, null, 2) : renderText(report));
  }
  const options = getReadOptions(flags);
  const read: ReadLog = <R>(stage: string, work: (log: LoadedLog) => string) =>
    withLog<[R, Reading]>(readPackageFile("dist/logs.wasm"), createNodeHost(path, flags, progress), options, (log) => {
      progress.stage = stage;
      return `[${work(log)},${log.reading()}]`;
    }).finally(() => progress.clear());

  const [result, report] = await COMMANDS[command](read, flags);
  const { count, first } = result.log.skipped;
  if (count > 0) console.error([`penchant: bad rows left out: ${count}`, ...first].join("\n"));
  // Standard output does not depend on the file's format, so the parsing details go to standard error.
  if (flags.json) console.error(report.about.map(escapeControlCharacters).join("\n"));
  if (flags.report) writeOutput(flags.report, renderHtml(report));
  console.log(flags.json ? JSON.stringify(result, null, 2) : renderText(report));
}

await main(process.argv.slice(2)).catch((error: Error & { code?: string }) => {
  const isUsageError = error.code === "invalid-option";
  const isTrap = error instanceof WebAssembly.RuntimeError;
  const message = isTrap ? `the work stopped (${error.message}); the log may not fit in 4 GB` : error.message;
  console.error(
    `penchant: ${message.split("\n").map(escapeControlCharacters).join("\n")}${isUsageError ? "\nSee penchant --help." : ""}`,
  );
  process.exitCode = isUsageError ? 2 : 1;
});

// The command's flags, and the help that explains them.
import { parseArgs } from "node:util";
import { inOption } from "../check.js";
import { PenchantError } from "../error.js";
import type { ReadOptions } from "../logs/wasm.js";

export const HELP = `Usage:
  penchant replay LOG            Would Penchant have helped? Ranks, scores, then learns, in time order.
  penchant analyze LOG           What goes with clicking? Describes searches, and weighs nine factors.
  penchant groups LOG -o FILE    Writes groups of people with similar tastes, for open({ groups }).
  penchant index SOURCE -o FILE  Writes a catalogue, for <penchant-next> or loadCatalogue.

SOURCE is a directory of built HTML, a JSON or JSON Lines file of items, or an RSS or Atom feed.
LOG is CSV, TSV or JSON Lines, or - for standard input, with one row for each item shown, visited or bought.
  It needs     user, time (ISO 8601 or Unix time), and one of id, url and title.
  It may have  list, query, position, text, tags, clicked or action, dwell_ms or dwell_s, browser, vertical, sponsored,
               order_id, quantity.
  position is empty when the list had no order. A row without list is a visit.

Options:
  --column NAME=HEADING   The log's own heading for a column, as in --column user=visitor, or a dotted path in JSON.
                          --column NAME= says that the log has no such column. Repeatable.
  --action NAME=KIND      What an action of the log is: impression, click, visit, cart, purchase or ignore. Repeatable.
  --dates dmy|mdy         How to read 01/02/2024, when no other row settles it.
  --time-zone ZONE        For hours, days, and times without an offset, as in Europe/Paris. Default: UTC.
  --encoding NAME         As in windows-1252. Default: UTF-8, or UTF-16 by its byte order mark.
  --skip-bad-rows         Leave out rows that cannot be read, instead of stopping.
  --json                  Print the result as JSON.
  -q, --quiet             Show no progress.
  -h, --help              Show this.
  -v, --version           Show the version.
replay and analyze:
  --report FILE           Also write an HTML report with plots.
replay:
  --meaning               Rank with the English meaning pack.
  --pack FILE             Rank with this meaning pack.
analyze:
  --target ctr|index      Click-through rate (the default), or the study's own index.
groups:
  -o, --output FILE       Where to write the groups.
index:
  -o, --output FILE       Where to write the catalogue.
  --base PATH             The URL path at which the directory is served, as in /docs/. Default: /.
  --include GLOB          Index only the pages that match, as in 'blog/**'. A file's exact path is indexed even if it
                          is no article. Repeatable.
  --exclude GLOB          Leave out the pages that match, as in 'releases/**'. Repeatable.
  --all                   Also index the home page, listings and other pages that are no articles.
  --log LOG               Learn from the site's order or reading log. The options for logs apply to it.
  --keep FIELD,...        Fields of JSON items to carry into the catalogue, as in price,stock.
  --pack FILE             Make vectors with this meaning pack. Default: the English one.
  --no-meaning            Make no vectors, and recommend by words alone.
  --full                  Keep 1,000 bytes of each text and the finest vectors, however large the file gets.

Exit codes: 0 done; 1 a file could not be read or written, or the log is bad or too small; 2 wrong usage.`;

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const OPTIONS = {
  column: { ...text, multiple: true },
  action: { ...text, multiple: true },
  dates: text,
  "time-zone": text,
  encoding: text,
  "skip-bad-rows": flag,
  json: flag,
  quiet: { ...flag, short: "q" },
  help: { ...flag, short: "h" },
  version: { ...flag, short: "v" },
  report: text,
  meaning: flag,
  pack: text,
  base: text,
  include: { ...text, multiple: true },
  exclude: { ...text, multiple: true },
  all: flag,
  log: text,
  keep: text,
  "no-meaning": flag,
  full: flag,
  target: text,
  output: { ...text, short: "o" },
} as const;
const COMMAND_OPTIONS = {
  replay: ["report", "meaning", "pack"],
  analyze: ["report", "target"],
  groups: ["output"],
  index: ["output", "base", "include", "exclude", "all", "log", "keep", "pack", "no-meaning", "full"],
};

export type Flags = ReturnType<typeof parseArguments>["values"];
export type Command = keyof typeof COMMAND_OPTIONS;

/** Calls `work`, and rethrows its failure as a usage error. */
export function withUsageError<R>(work: () => R, message?: string): R {
  try {
    return work();
  } catch (error) {
    throw new PenchantError("invalid-option", message ?? (error as Error).message);
  }
}

export function parseArguments(args: string[]) {
  return withUsageError(() => parseArgs({ args, options: OPTIONS, allowPositionals: true }));
}

export function getReadOptions(flags: Flags): ReadOptions {
  const [columns, actions] = [flags.column, flags.action].map((pairs) => pairs?.map((pair) => pair.split(/=(.*)/s, 2)));
  return { columns, actions, dates: flags.dates, skipBadRows: flags["skip-bad-rows"] };
}

/** Returns the command and the path of its input. Throws a usage error if an argument or flag is invalid. */
export function validateArguments([name, log, ...extra]: string[], flags: Flags): [Command, string] {
  inOption.checkChoice(name, "the command", Object.keys(COMMAND_OPTIONS));
  const command = name as Command;
  if (log === undefined || extra.length > 0)
    inOption.fail(`what follows ${command}`, command === "index" ? "one directory or file" : "one log");
  for (const option of Object.values(COMMAND_OPTIONS).flat()) {
    if (option in flags && !COMMAND_OPTIONS[command].includes(option))
      inOption.fail(`--${option}`, `left out of ${name}`);
  }
  if (command === "groups" && !flags.output) inOption.fail("-o FILE", "given, to say where the groups go");
  if (command === "index" && !flags.output) inOption.fail("-o FILE", "given, to say where the catalogue goes");
  if (flags.column?.some((pair) => !/^[^=]+=/.test(pair))) inOption.fail("--column", "NAME=HEADING");
  if (flags.action?.some((pair) => !pair.includes("="))) inOption.fail("--action", "NAME=KIND");
  inOption.checkChoice(flags.dates ?? "dmy", "--dates", ["dmy", "mdy"]);
  inOption.checkChoice(flags.target ?? "ctr", "--target", ["ctr", "index"]);
  return [command, log];
}

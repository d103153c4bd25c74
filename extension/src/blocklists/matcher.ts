import type { Item } from "penchant/slim";
import { forEachYielding } from "../shared/queue.js";
import { parseWebUrl } from "../shared/url.js";
import { getRequiredLiterals, type MatchContext } from "./expression.js";
import { buildLineIndex, findHostLines, type LineIndex, readOtherLines } from "./line-index.js";
import { type Line, type ListRule, parseLine, splitList } from "./parse.js";
import { InvalidRuleError, toText } from "./regex.js";

/** The page that results are on, as `$site` and `$category` name it. */
export interface Source {
  site: string;
  category: string;
}

/** The line that blocks a result. */
export interface Listing {
  list: string;
  line: number;
}

export interface UnreadLine extends Line {
  /** Words that follow "Line 7: ". */
  why: string;
}

/** `checkList` returns `index` and `requiredLiterals`. With them, a line is parsed only when a result could match it. */
export interface List {
  name: string;
  text: string;
  /** Absent from lists that version 0.1.0 stored. */
  index?: LineIndex;
  /** By line number, `getRequiredLiterals` with tabs between, or nothing. One string, which storage reads faster. */
  requiredLiterals?: string;
}

type Entry = ListRule & Listing;

const BATCH_COST = 1000;
const LITERAL_PREFIX_LENGTH = 4;

/** Reading the clock takes longer than most rules do, so cheap ones are evaluated in batches. */
function* splitIntoBatches(entries: Entry[]): Generator<Entry[]> {
  for (let from = 0, to = 0; from < entries.length; from = to) {
    for (let cost = 0; cost < BATCH_COST && to < entries.length;) cost += entries[to++]?.cost ?? 0;
    yield entries.slice(from, to);
  }
}

function append<T>(map: Map<string, T[]>, key: string, value: T): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/** Parses every line of a list. Returns the number of rules, the invalid lines, and the indexes for `Matcher`. */
export async function checkList(
  text: string,
): Promise<{ rules: number; unread: UnreadLine[]; requiredLiterals: string; index: LineIndex }> {
  let rules = 0;
  const unread: UnreadLine[] = [];
  const requiredLiterals: string[] = [];
  const { lines } = splitList(text);
  await forEachYielding(lines, (line) => {
    try {
      const read = parseLine(line.text);
      for (const regex of read.flatMap(({ regexes }) => regexes)) regex.compile();
      rules += read.length;
      const texts = getRequiredLiterals(line.text);
      if (texts?.every((text) => /^[^\t\n]+$/.test(text))) requiredLiterals[line.number] = texts.join("\t");
    } catch (error) {
      unread.push({ ...line, why: error instanceof InvalidRuleError ? error.message : "it nests too deeply" });
    }
  });
  return { rules, unread, requiredLiterals: requiredLiterals.join("\n"), index: buildLineIndex(lines) };
}

/** A result that shows only its host counts as that host's front page, as it does in uBlacklist. */
function createMatchContext({ url, title }: Item, { site, category }: Source): MatchContext {
  const parsedUrl = parseWebUrl(url) ?? parseWebUrl(url && `https://${url}`);
  const context = {
    title,
    url: parsedUrl?.href,
    scheme: parsedUrl?.protocol.slice(0, -1),
    host: parsedUrl?.hostname,
    path: parsedUrl && parsedUrl.pathname + parsedUrl.search,
    $site: site,
    $category: category,
  };
  return new Map(Object.entries(context).flatMap(([name, value]) => (value ? [[name, toText(value)]] : [])));
}

/** Matches against all lists. An exception in any of them beats a block in any of them. */
export class Matcher {
  readonly #byHost = new Map<string, Entry[]>();
  readonly #indexedLists: { name: string; text: string; index: LineIndex }[] = [];
  /** The hosts whose lines have been looked up in the indexes and parsed. */
  readonly #loadedHosts = new Set<string>();
  /** Regular expressions, keyed by a required literal's prefix. Each is parsed when a result first contains the literal. */
  readonly #linesByLiteral = new Map<string, { list: string; line: Line; literal: string }[]>();
  readonly #parsedLines = new Set<Line>();

  static async load(lists: readonly List[]): Promise<Matcher> {
    const matcher = new Matcher();
    for (const { name, text, requiredLiterals = "", index = buildLineIndex(splitList(text).lines) } of lists) {
      matcher.#indexedLists.push({ name, text, index });
      const literalsByLine = requiredLiterals.split("\n");
      await forEachYielding(readOtherLines(text, index), (line) => {
        const literals = literalsByLine[line.number];
        if (!literals) matcher.#addLine(name, line);
        else {
          for (const literal of literals.split("\t")) {
            append(matcher.#linesByLiteral, literal.slice(0, LITERAL_PREFIX_LENGTH), { list: name, line, literal });
          }
        }
      });
    }
    return matcher;
  }

  #loadHost(host: string): void {
    if (this.#loadedHosts.has(host)) return;
    this.#loadedHosts.add(host);
    for (const { name, text, index } of this.#indexedLists) {
      for (const line of findHostLines(text, index, host)) this.#addLine(name, line);
    }
  }

  #addLine(list: string, { number, text }: Line): void {
    try {
      for (const rule of parseLine(text)) append(this.#byHost, rule.host, { ...rule, list, line: number });
    } catch {
      // The import reported this line as invalid.
    }
  }

  /** For each item, the line that blocks it, if one does. */
  async blocking(items: readonly Item[], source: Source): Promise<(Listing | undefined)[]> {
    const rows = items.map((item) => ({
      context: createMatchContext(item, source),
      decisive: undefined as Entry | undefined,
    }));
    await forEachYielding(this.#findLinesWithLiteralIn(rows), ({ list, line }) => this.#addLine(list, line));
    await forEachYielding(this.#pairWithCandidates(rows), ([row, entries]) => {
      for (const entry of entries) {
        const couldDecide = !row.decisive || (entry.isException && !row.decisive.isException);
        if (couldDecide && matches(entry, row.context)) row.decisive = entry;
      }
    });
    return rows.map(({ decisive }) =>
      decisive && !decisive.isException ? { list: decisive.list, line: decisive.line } : undefined,
    );
  }

  /** The lines that these rows are the first to contain a required literal of. */
  *#findLinesWithLiteralIn(rows: { context: MatchContext }[]): Generator<{ list: string; line: Line }> {
    if (this.#linesByLiteral.size === 0) return;
    const text = rows.flatMap(({ context }) => [context.get("url")?.folded, context.get("title")?.folded]).join("\n");
    const starts = new Set<string>();
    for (let offset = 0; offset < text.length; offset++) {
      for (let length = 1; length <= LITERAL_PREFIX_LENGTH; length++) starts.add(text.slice(offset, offset + length));
    }
    for (const candidate of [...starts].flatMap((start) => this.#linesByLiteral.get(start) ?? [])) {
      if (this.#parsedLines.has(candidate.line) || !text.includes(candidate.literal)) continue;
      this.#parsedLines.add(candidate.line);
      yield candidate;
    }
  }

  /** Each row with the rules that could match its host, one batch at a time. */
  *#pairWithCandidates<Row extends { context: MatchContext }>(rows: Row[]): Generator<[Row, Entry[]]> {
    for (const row of rows) {
      const host = row.context.get("host")?.plain.replace(/\.$/, "") ?? "";
      const parents = host.split(".").map((_, index, labels) => labels.slice(index).join("."));
      for (const parent of parents) this.#loadHost(parent);
      for (const key of [host, ...parents.map((parent) => `*.${parent}`), "*"]) {
        for (const entries of splitIntoBatches(this.#byHost.get(key) ?? [])) yield [row, entries];
      }
    }
  }
}

function matches(entry: Entry, context: MatchContext): boolean | undefined {
  try {
    return entry.test(context);
  } catch {
    entry.test = () => false; // RE2 rejects the expression, which the import reported.
    return false;
  }
}

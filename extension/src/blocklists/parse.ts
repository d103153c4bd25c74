// Reads a block list: uBlacklist's rules, plain domains and hosts files, in any mix.
import { getHost } from "../shared/url.js";
import { LineReader, type Test } from "./expression.js";
import { InvalidRuleError, type Regex } from "./regex.js";

export interface ListRule {
  /** An "@" line: what it matches is not blocked. */
  isException: boolean;
  /** The only host that it can match, "*.example.com" for that one and its subdomains, or "*" for any. */
  host: string;
  test: Test;
  regexes: Regex[];
  cost: number;
}

export interface Line {
  /** Counts from 1. */
  number: number;
  /** The index in the list's text at which the line starts. */
  offset: number;
  text: string;
}

const MAX_LINE_LENGTH = 20_000;

const PATTERN = /(\*|https?):\/\/(\*|(?:\*\.)?[^\s/*:#]+)(\/[^\s#]*)/iy;
const DOMAIN = /^(?:\|\||\*?\.)?([\p{L}\p{M}\d_-]+(?:\.[\p{L}\p{M}\d_-]+)+)\.?(?:\^|(\/[^\s*]*))?$/u;
const HOSTS_ENTRY = /^(?:0\.0\.0\.0|0|127\.0\.\d\.\d|255\.255\.255\.255|::1?|f[ef]\w\w::[\w%]*)\s+(?=\S)/;
const PLAIN_HOST_LINE =
  /^(?:\*:\/\/(?:\*\.)?|(?:0\.0\.0\.0|127\.0\.0\.1)[ \t]+|\|\||\*?\.)?([a-z\d_-]+(?:\.[a-z\d_-]+)+)(?:\/|\^?\s*(?:#|$))/;
/** The names that a hosts file gives to the local machine. */
const LOCAL_NAME = /^(?:[^.]+|localhost\..*|[\d.]+)$/;

const matchAlways: Test = () => true;
const toAsciiHost = (host: string) => (/^[\w.*-]+$/.test(host) ? host.toLowerCase() : (getHost(host) ?? host));
const toAsciiPath = (path: string) => path.toWellFormed().replace(/\P{ASCII}+/gu, encodeURIComponent);

/** Whether `text` is these parts with anything between them. Matching each part at its first index is sufficient. */
function matchesGlob(text: string, [first = "", ...others]: string[]): boolean {
  const last = others.pop();
  if (last === undefined) return text === first;
  let end = first.length;
  for (const part of others) {
    const index = text.indexOf(part, end);
    if (index < 0) return false;
    end = index + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && end <= text.length - last.length;
}

function createPathTest(...patterns: string[]): Test {
  const split = patterns.map((pattern) => toAsciiPath(pattern).split("*"));
  return (context) => split.some((parts) => matchesGlob(context.get("path")?.plain ?? "", parts));
}

/** A domain covers its subdomains, and "example.com/docs" every path under it. */
function parseDomainRule(text: string): ListRule | undefined {
  const [, host, path = ""] = DOMAIN.exec(text) ?? [];
  if (!host) return undefined;
  const prefix = path.replace(/\/$/, "");
  const test = prefix ? createPathTest(prefix, `${prefix}/*`, `${prefix}?*`) : matchAlways;
  return { isException: false, host: `*.${toAsciiHost(host)}`, test, regexes: [], cost: 1 };
}

function parseDomainRules(line: string): ListRule[] | undefined {
  const [text = ""] = line.split("#", 1);
  const entry = HOSTS_ENTRY.exec(text)?.[0] ?? "";
  // Spreadsheets add quotes, and separators for their empty columns.
  const names = text
    .slice(entry.length)
    .split(/[\s",;]+/)
    .filter((name) => name && !(entry && LOCAL_NAME.test(name)));
  const rules = names.map(parseDomainRule);
  return (entry || names.length <= 1) && rules.every((rule) => rule !== undefined) ? rules : undefined;
}

function parseUBlacklistRule(line: string): ListRule {
  const reader = new LineReader(line);
  // "@1" highlights a result in uBlacklist, which also keeps it from being blocked.
  const isException = reader.take(/@\d*/y) !== null;
  const pattern = reader.take(/<all_urls>/y) ?? reader.take(PATTERN);
  const [, scheme = "*", host = "*", path = "/*"] = pattern ?? [];
  const tests = pattern ? [] : [reader.parseExpression()];
  if (scheme !== "*") tests.push((context) => context.get("scheme")?.plain === scheme.toLowerCase());
  if (path !== "/*") tests.push(createPathTest(path));
  if (pattern && reader.take(/@if[ \t]*\(/y)) {
    tests.push(reader.parseExpression());
    reader.expect(/\)/y);
  }
  reader.expect(/#|$/y);
  const test: Test = tests.length > 1 ? (context) => tests.every((test) => test(context)) : (tests[0] ?? matchAlways);
  const [, wildcard = "", name = ""] = /^(\*\.)?(.*)/.exec(host) ?? [];
  return { isException, host: wildcard + toAsciiHost(name), test, regexes: reader.regexes, cost: reader.cost };
}

/** Returns the only host that a line of a common form can match, without parsing the line. */
export function getPlainHost(text: string): string | undefined {
  return PLAIN_HOST_LINE.exec(text.slice(0, 300))?.[1];
}

/** The rules on one line. Throws `InvalidRuleError` if it is not a valid rule. */
export function parseLine(text: string): ListRule[] {
  if (text.length > MAX_LINE_LENGTH)
    throw new InvalidRuleError("it is longer than 20,000 characters; split it into lines");
  return parseDomainRules(text) ?? [parseUBlacklistRule(text)];
}

/** Returns a list's lines without front matter, comments and empty lines, and the name that the list declares. */
export function splitList(list: string): { name: string | undefined; lines: Line[] } {
  const nonEmpty: Line[] = [];
  let number = 1;
  for (const match of list.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const text = match[1].trim();
    if (text !== "") nonEmpty.push({ number, offset: match.index, text });
    number++;
  }
  const hasFrontMatter = nonEmpty[0]?.text === "---";
  const frontMatterEnd = hasFrontMatter ? nonEmpty.findIndex(({ text }, index) => index > 0 && text === "---") : -1;
  const header = nonEmpty.slice(0, frontMatterEnd > 0 ? frontMatterEnd : 10);
  const name = header.map(({ text }) => /^(?:name|[#!] ?Title):(.{1,200})/.exec(text)?.[1]).find(Boolean);
  return {
    name: name?.trim().replace(/^(["'])(.*)\1$/, "$2"),
    lines: nonEmpty.slice(frontMatterEnd + 1).filter(({ text }) => !text.startsWith("#")),
  };
}

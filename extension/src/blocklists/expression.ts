// uBlacklist's expressions, such as `title *= "recipe" i & !host $= ".org"`.
import { InvalidRuleError, Regex, type Text, toText } from "./regex.js";

/** What is known of one result, by the names that expressions use. */
export type MatchContext = ReadonlyMap<string, Text>;

/** Undefined when the result rests on a missing variable. Such a rule does not match, even under "!". */
export type Test = (context: MatchContext) => boolean | undefined;

const MAX_DEPTH = 50;
/** Room for some 300 hosts in one expression. A line is matched without a break. */
const MAX_COST = 5000;
const SHORT_NAMES: Record<string, string> = { u: "url", t: "title" };

const NAME = /\$?[a-z_]\w*/iy;
const REGEX = /\/((?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\[])+)\/([imsu]*)/y;
const STRING = /"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{0*(10[\da-fA-F]{4}|[\da-fA-F]{1,5})\}|(.))/g;
const CONTROLS: Record<string, string> = { 0: "\0", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

const COMPARISONS = {
  "=": (text: string, part: string) => text === part,
  "^=": (text: string, part: string) => text.startsWith(part),
  "$=": (text: string, part: string) => text.endsWith(part),
  "*=": (text: string, part: string) => text.includes(part),
};

function unescapeString(string: string): string {
  return string.replace(ESCAPE, (_, byte, unit, point, letter) =>
    letter ? (CONTROLS[letter] ?? letter) : String.fromCodePoint(Number.parseInt(byte ?? unit ?? point, 16)),
  );
}

/** Short-circuits at the first result other than `identity`, which is true for AND and false for OR. */
function combineTests(tests: Test[], identity: boolean): Test {
  if (tests.length === 1) return tests[0] as Test;
  return (context) => {
    for (const test of tests) {
      const result = test(context);
      if (result !== identity) return result;
    }
    return identity;
  };
}

/** If a line is one regular expression for addresses or titles, the folded texts of which a match must hold one. */
export function getRequiredLiterals(line: string): string[] | undefined {
  const reader = new LineReader(line);
  const [, source, flags = ""] = (reader.take(/@?(?:title|t|url|u)?/y) && reader.take(REGEX)) ?? [];
  return source && reader.take(/#|$/y) ? new Regex(source, flags).required : undefined;
}

/** Reads one line from left to right, and never goes back. */
export class LineReader {
  /** The regular expressions read so far. */
  readonly regexes: Regex[] = [];
  #offset = 0;
  /** How long the line can take to match: its comparisons, with each regular expression at its size. */
  cost = 1;

  constructor(private readonly line: string) {}

  /** Consumes the next token if it matches `token`, which must be sticky. */
  take(token: RegExp): RegExpExecArray | null {
    while (this.line[this.#offset] === " " || this.line[this.#offset] === "\t") this.#offset++;
    token.lastIndex = this.#offset;
    const match = token.exec(this.line);
    if (match) this.#offset = token.lastIndex;
    return match;
  }

  expect(token: RegExp): RegExpExecArray {
    const match = this.take(token);
    if (!match) throw new InvalidRuleError("it is not a site, a match pattern or an expression");
    return match;
  }

  /** "!" binds tightest, then "&", then "|". */
  parseExpression(depth = 0): Test {
    const parseSequence = (separator: RegExp, read: () => Test) => {
      const tests = [read()];
      while (this.take(separator)) tests.push(read());
      return tests;
    };
    const parseConjunction = () =>
      combineTests(
        parseSequence(/&/y, () => this.#parseOperand(depth)),
        true,
      );
    return combineTests(parseSequence(/\|/y, parseConjunction), false);
  }

  #parseOperand(depth: number): Test {
    if (depth > MAX_DEPTH) throw new InvalidRuleError("it nests too deeply");
    if (this.take(/!/y)) {
      const test = this.#parseOperand(depth + 1);
      return (context) => {
        const result = test(context);
        return result === undefined ? undefined : !result;
      };
    }
    if (!this.take(/\(/y)) return this.#parseComparison();
    const test = this.parseExpression(depth + 1);
    this.expect(/\)/y);
    return test;
  }

  #parseComparison(): Test {
    const token = this.take(NAME)?.[0];
    const name = token && Object.hasOwn(SHORT_NAMES, token) ? SHORT_NAMES[token] : token;
    const operator = name && this.take(/=~|[\^$*]?=/y)?.[0];
    const matches = operator && operator !== "=~" ? this.#parseString(operator as "=") : this.#parseRegex();
    if (++this.cost > MAX_COST) throw new InvalidRuleError("it is too large; split it into lines");
    return (context) => {
      const text = context.get(name ?? "url");
      return text && matches(text);
    };
  }

  #parseString(operator: keyof typeof COMPARISONS): (text: Text) => boolean {
    const [, double, single] = this.expect(STRING);
    const part = toText(unescapeString(double ?? single ?? ""));
    const form = this.take(/i/iy) ? "folded" : "plain";
    const compare = COMPARISONS[operator];
    return (text) => compare(text[form], part[form]);
  }

  #parseRegex(): (text: Text) => boolean {
    const [, source = "", flags = ""] = this.expect(REGEX);
    const regex = new Regex(source, flags);
    this.regexes.push(regex);
    this.cost += regex.size;
    return (text) => regex.test(text);
  }
}

// JavaScript's engine can backtrack exponentially, and cannot be interrupted. So a list's regular
// expressions are rewritten for RE2, whose time is bounded by the size of the expression times that of the text.
import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { RE2JS } from "re2js";

/** Only this much of a text is searched. Search engines list no longer URL. */
const MAX_TEXT_LENGTH = 2048;
const FLAGS = { i: RE2JS.CASE_INSENSITIVE, m: RE2JS.MULTILINE, s: RE2JS.DOTALL, u: 0 };

/** A line that is not a valid rule. The message follows "Line 7: ". */
export class InvalidRuleError extends Error {}

const parser = new RegExpParser();
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

function measureSize(node: AST.Node): number {
  if ("alternatives" in node) return 1 + sum(node.alternatives.map(measureSize));
  if (node.type === "Alternative") return sum(node.elements.map(measureSize));
  if (node.type !== "Quantifier") return 1;
  return measureSize(node.element) * Math.max(1, Number.isFinite(node.max) ? node.max : node.min);
}

function hasLookahead(node: AST.Node): boolean {
  if (node.type === "Assertion" && node.kind === "lookahead") return true;
  if (node.type === "Alternative") return node.elements.some(hasLookahead);
  return "alternatives" in node
    ? node.alternatives.some(hasLookahead)
    : "element" in node && hasLookahead(node.element);
}

/** RE2 can look behind but not ahead. `isReversed` writes the expression for a reversed text, where the two swap. */
function rewrite(node: AST.Node, isReversed: boolean): string {
  const each = (nodes: AST.Node[]) => nodes.map((inner) => rewrite(inner, isReversed));
  switch (node.type) {
    case "Pattern":
    case "CapturingGroup":
    case "Group":
      return `(?${("modifiers" in node && node.modifiers?.raw) || ""}:${each(node.alternatives).join("|")})`;
    case "Alternative":
      return each(isReversed ? node.elements.toReversed() : node.elements).join("");
    case "Quantifier":
      return `(?:${rewrite(node.element, isReversed)}){${node.min},${Number.isFinite(node.max) ? node.max : ""}}`;
    case "Character":
      return `\\u{${node.value.toString(16)}}`;
    case "CharacterClass":
      return `[${node.negate ? "^" : ""}${each(node.elements).join("")}]`;
    case "CharacterClassRange":
      return each([node.min, node.max]).join("-");
    case "CharacterSet":
      return node.kind === "property" ? `\\${node.negate ? "P" : "p"}{${node.value ?? node.key}}` : node.raw;
    case "Assertion":
      if (node.kind === "word") return node.raw;
      if (!("alternatives" in node)) return (node.kind === "start") === isReversed ? "$" : "^";
      if ((node.kind === "lookahead") !== isReversed)
        throw new InvalidRuleError("its regular expression looks both ahead and behind; use only one of the two");
      return `(?<${node.negate ? "!" : "="}${each(node.alternatives).join("|")})`;
    default:
      throw new InvalidRuleError("its regular expression refers back to a group, which can take too long");
  }
}

/** Texts of which every match holds one. "" stands for an alternative that requires no text. */
function findRequiredLiterals(alternatives: AST.Alternative[]): string[] {
  const shortest = (texts: string[]) => Math.min(...texts.map(({ length }) => length));
  return alternatives.flatMap(({ elements }) => {
    let best = [""];
    let run = "";
    for (const element of elements) {
      run = element.type === "Character" ? run + String.fromCodePoint(element.value) : "";
      const isGroup = element.type === "Group" || element.type === "CapturingGroup";
      const texts = isGroup ? findRequiredLiterals(element.alternatives) : [run];
      if (shortest(texts) > shortest(best)) best = texts;
    }
    return best;
  });
}

/** A text to search. `folded` is kept beside it, as thousands of rules look at the same few texts. */
export interface Text {
  plain: string;
  folded: string;
}

/** Upper case, because lower case spells a Greek sigma by its position in the word. */
export const toText = (plain: string): Text => ({ plain, folded: plain.toUpperCase() });

/** A JavaScript regular expression. It is compiled only once a text holds what it requires, which most never meet. */
export class Regex {
  /** Its characters and classes, with counted repeats written out. The time of a search grows with this. */
  readonly size: number;
  /** Every text that it matches holds one of these, once folded. */
  readonly required: string[];
  readonly #isReversed: boolean;
  readonly #source: string;
  readonly #flags: number;
  #compiled: RE2JS | undefined;

  constructor(source: string, flags: string) {
    let pattern: AST.Pattern;
    try {
      // RE2 reads whole code points, so an emoji must not be parsed as two halves.
      const unicode = flags.includes("u") || /[\ud800-\udbff]/.test(source);
      pattern = parser.parsePattern(source, 0, source.length, { unicode });
    } catch {
      throw new InvalidRuleError("its regular expression is not valid");
    }
    this.size = measureSize(pattern);
    this.required = findRequiredLiterals(pattern.alternatives).map((text) => toText(text).folded);
    this.#isReversed = hasLookahead(pattern);
    this.#source = rewrite(pattern, this.#isReversed);
    this.#flags = [...flags].reduce((all, flag) => all | FLAGS[flag as keyof typeof FLAGS], RE2JS.LOOKBEHINDS);
  }

  compile(): RE2JS {
    try {
      this.#compiled ??= RE2JS.compile(RE2JS.translateRegExp(this.#source), this.#flags);
      return this.#compiled;
    } catch {
      throw new InvalidRuleError(
        "its regular expression repeats or nests too much, or names an unknown kind of letter",
      );
    }
  }

  test({ plain, folded }: Text): boolean {
    if (!this.required.some((text) => folded.includes(text))) return false;
    const text = plain.slice(0, MAX_TEXT_LENGTH);
    return this.compile().test(this.#isReversed ? [...text].reverse().join("") : text);
  }
}

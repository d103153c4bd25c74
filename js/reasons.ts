// Phrases reasons as sentences. It does not load the wasm module, so any page can import it.
import type { RecommendReason, Rule } from "./types.js";

/** Sentence templates. `{}` is replaced by a title, a site, a label or a list of words. */
export const REASON_WORDS = {
  site: "You chose other pages from {}",
  siteForQuery: "You often choose {} for such searches",
  tags: "You chose others tagged {}",
  words: "You chose others that mention {}",
  similar: "Like “{}”, which you opened",
  similarToLiked: "Like “{}”, which you liked",
  interest: "Fits your interest in {}",
  query: "This search led you here before",
  opened: "You opened this before",
  passed: "You passed over this before",
  liked: "You liked this",
  disliked: "You disliked this",
  similarToDisliked: "Like “{}”, which you disliked",
  similarToUntitled: "Like something that you disliked",
  siteDisliked: "You disliked other pages from {}",
  group: "People with your tastes read this",
  groupPasses: "People with your tastes pass this by",
  others: "The ones that it passed suit you less",
  related: "Related to this page",
  together: "Often chosen with “{}”",
  boughtTogether: "Often bought with “{}”",
  popular: "Popular",
  popularThisWeek: "Popular this week",
  new: "New",
  explore: "Something different",
  pin: "You pinned {}",
  raise: "You asked for more of {}",
  lower: "You asked for less of {}",
  block: "You blocked {}",
};

export type ReasonWords = typeof REASON_WORDS;

/** Returns one sentence for a visitor. `words` overrides any of the English templates. */
export function reasonInWords(reason: RecommendReason, words: Partial<ReasonWords> = {}): string {
  const [name, argument = ""] = selectTemplate(reason);
  return (words[name] ?? REASON_WORDS[name]).replace("{}", () => argument);
}

function selectTemplate(reason: RecommendReason): [keyof ReasonWords, string?] {
  switch (reason.kind) {
    case "site":
      return ["query" in reason ? "siteForQuery" : "site", reason.site];
    case "tags":
      return ["tags", reason.tags.join(", ")];
    case "words":
      return ["words", reason.words.join(", ")];
    case "similar":
      return ["liked" in reason ? "similarToLiked" : "similar", reason.title];
    case "interest":
      return ["interest", reason.label];
    case "disliked":
      if ("title" in reason) return [reason.title ? "similarToDisliked" : "similarToUntitled", `${reason.title}`];
      return "site" in reason ? ["siteDisliked", `${reason.site}`] : ["disliked"];
    case "together":
      return [reason.bought ? "boughtTogether" : "together", reason.title];
    case "popular":
      return [reason.thisWeek ? "popularThisWeek" : "popular"];
    case "group":
      return [reason.effect > 0 ? "group" : "groupPasses"];
    case "rule":
      return [reason.rule.action, "label" in reason ? `“${reason.label}”` : formatRuleTarget(reason.rule)];
    default:
      return [reason.kind];
  }
}

/** Without a `label`, a topic is named by the last segment of its id, as in "technology/web-development". */
function formatRuleTarget({ kind, value }: Rule): string {
  if (kind === "topic") return value.replace(/.*\//, "").replaceAll("-", " ");
  return kind === "word" ? `“${value}”` : value;
}

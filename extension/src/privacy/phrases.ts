// Matches short texts, such as a heading, a link's label or a path segment, against the lexicon.
import * as lexicon from "./lexicon.js";

/** Longer texts are never the name of a section. It also bounds the work of the regular expressions. */
const MAX_NAME_LENGTH = 60;
const ASCII = /^[ -~]*$/;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** Returns the words of `text` in lower case, without accents, digits or punctuation. */
export function splitWords(text: string): string[] {
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z]+/g) ?? []; // Skips the cost of normalisation.
  const unaccented = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return unaccented.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
}

const stopWords = new Set(lexicon.STOP_WORDS.flatMap(splitWords));
const splitContentWords = (text: string) => splitWords(text).filter((word) => !stopWords.has(word));

/** A cache, because a dozen matchers test each path segment, and an import repeats most segments. */
const normalizedPhrases = new Map<string, string>();
const MAX_CACHED_PHRASES = 1000;

/** Returns one spelling for "Sign in", "sign_in" and "SignIn". */
export function normalizePhrase(text: string): string {
  let phrase = normalizedPhrases.get(text);
  if (phrase === undefined) {
    if (normalizedPhrases.size >= MAX_CACHED_PHRASES) normalizedPhrases.clear();
    phrase = splitContentWords(text).join("");
    normalizedPhrases.set(text, phrase);
  }
  return phrase;
}

/** Returns the distinct words of `text`, with character bigrams for scripts that have no spaces. */
export function getTerms(text: string): Set<string> {
  const toBigrams = (word: string) =>
    Array.from({ length: word.length - 1 }, (_, index) => word.slice(index, index + 2));
  return new Set(splitContentWords(text).flatMap((word) => (UNSPACED_SCRIPT.test(word) ? toBigrams(word) : word)));
}

/** Whether two texts share at least 60% of the terms of the shorter one. */
export function isSameHeadline(first: string, second: string): boolean {
  const [firstTerms, secondTerms] = [getTerms(first), getTerms(second)];
  const sharedCount = firstTerms.intersection(secondTerms).size;
  return sharedCount > 0 && sharedCount >= 0.6 * Math.min(firstTerms.size, secondTerms.size);
}

/** Whether `text` contains the words of `phrase`, in order. */
export function containsPhrase(text: string, phrase: string): boolean {
  const [haystack, needle] = [splitWords(text).join(" "), splitWords(phrase).join(" ")];
  return ASCII.test(needle) ? needle.length > 2 && ` ${haystack} `.includes(` ${needle} `) : haystack.includes(needle);
}

const toAlternation = (...lists: string[][]) => `(?:${[...new Set(lists.flat().map(normalizePhrase))].join("|")})`;

/** Creates a predicate for a whole text. The expression is compiled on first use, as this module loads on every page. */
function createExactMatcher(getPattern: () => string): (text: string) => boolean {
  let expression: RegExp | undefined;
  return (text) => {
    expression ??= new RegExp(`^(?:${getPattern()})$`);
    const phrase = text.length <= MAX_NAME_LENGTH ? normalizePhrase(text) : "";
    return phrase !== "" && expression.test(phrase);
  };
}

const createListMatcher = (...lists: string[][]) => createExactMatcher(() => toAlternation(...lists));

/** Creates a predicate for a phrase inside a text. In scripts without spaces `position` is always "anywhere". */
function createPhraseMatcher(phrases: string[], position: "start" | "anywhere"): (text: string) => boolean {
  const padWords = (text: string) => ` ${splitWords(text).join(" ")} `;
  const toPattern = (phrase: string) =>
    UNSPACED_SCRIPT.test(phrase) ? padWords(phrase).trim() : (position === "start" ? "^" : "") + padWords(phrase);
  let expression: RegExp | undefined;
  return (text) => {
    expression ??= new RegExp(phrases.map(toPattern).join("|"));
    return expression.test(padWords(text));
  };
}

/** Matches "Log in", "Kontoübersicht", "Mes rendez-vous" and "订单详情". */
export const isPrivateSection = createExactMatcher(() => {
  const section = toAlternation(lexicon.SIGN_IN, lexicon.SIGN_OUT, lexicon.ACCOUNT_SECTIONS);
  const [qualifier, possessive] = [toAlternation(lexicon.QUALIFIERS), toAlternation(lexicon.POSSESSIVES)];
  const personal = `${possessive}${qualifier}*${toAlternation(lexicon.PERSONAL_NOUNS)}`;
  return `(?:${qualifier}|${possessive})*(?:${section}|${personal})(?:${qualifier}|${possessive}|${section})*`;
});

export const isSearchSection = createExactMatcher(() => {
  const qualifiers = `${toAlternation(lexicon.QUALIFIERS, ["site", "catalog", "product", "result", "results"])}*`;
  return qualifiers + toAlternation(lexicon.SEARCH) + qualifiers;
});

export const isReferenceSection = createListMatcher(lexicon.REFERENCE_SECTIONS, lexicon.DOCUMENTATION_SECTIONS);
export const isDocumentationSection = createListMatcher(lexicon.DOCUMENTATION_SECTIONS);
export const isForumSection = createListMatcher(lexicon.FORUM_SECTIONS);
export const isThreadSection = createListMatcher(lexicon.THREAD_SECTIONS);
export const isNewsSection = createListMatcher(lexicon.NEWS_SECTIONS);
export const isContentSection = createListMatcher(lexicon.NEWS_SECTIONS, lexicon.CONTENT_SECTIONS);
export const isCatalogueSection = createListMatcher(lexicon.CATALOGUE_SECTIONS);
export const isSharingSection = createListMatcher(lexicon.SHARING_SECTIONS);
export const isApplicationSubdomain = createListMatcher(lexicon.APPLICATION_SUBDOMAINS);
export const isSignInLabel = createListMatcher(lexicon.SIGN_IN_LINKS);
export const isPostAction = createListMatcher(lexicon.POST_ACTIONS);
export const isPrivateMenuItem = createListMatcher(lexicon.PRIVATE_MENU);
export const isRecordLabel = createListMatcher(lexicon.RECORD_LABELS);
export const isRestrictionLabel = createListMatcher(lexicon.RESTRICTION_LABELS);

const isBareSessionLabel = createListMatcher(lexicon.SIGN_OUT, lexicon.ACCOUNT_MENU);
/** Matches a sign-out link or an account menu. Forums append the user name: "Logout [ alice ]". */
export const isSessionLabel = (text: string) => isBareSessionLabel(text.replace(/[[(（].*/s, ""));

export const containsRecordLabel = createPhraseMatcher(lexicon.RECORD_LABELS, "anywhere");
export const containsRecordWord = createPhraseMatcher(lexicon.RECORD_WORDS, "anywhere");
export const containsDocumentationWord = createPhraseMatcher(lexicon.DOCUMENTATION_TITLES, "anywhere");
export const hasPrivatePrefix = createPhraseMatcher(lexicon.PRIVATE_TITLE_PREFIXES, "start");
export const hasSearchPrefix = createPhraseMatcher(lexicon.SEARCH_PHRASES, "start");

const hasGreetingPrefix = createPhraseMatcher(lexicon.GREETINGS, "start");
const MAX_GREETING_WORDS = 5;
/** Words of greetings that address no one: "Welcome to my site", "Hi, I'm Kim", "Hello, world". */
const IMPERSONAL_WORD =
  /^(to|for|i|beim?|auf|im|in|ich|a|al|ao|sur|chez|je|soy|su|sul|nel|op|bij|ik|в|на|я|world|everyone)$/;

/** Matches "Good morning, Jane" and "山田 太郎 様". */
export function isPersonalGreeting(text: string): boolean {
  const words = splitWords(text);
  if (words.length < 2 || words.length > MAX_GREETING_WORDS) return false;
  if (words.some((word) => IMPERSONAL_WORD.test(word))) return false;
  return hasGreetingPrefix(text) || /((?<![皆客仕模同多])様|さま|先生|女士)$/.test(text);
}

import type { Layout, Site } from "./site.js";

const MAX_LENGTH = 20_000;
const HOST_PATTERN = /^(\*\.)?[a-z\d-]+(\.[a-z\d-]+)*(\.\*)?$/;

/** `check` throws or returns a falsy value if the value is invalid. */
type Field = [expected: string, check: (value: never) => unknown];

const isStringArray = (value: unknown) => Array.isArray(value) && value.every((word) => typeof word === "string");
const text: Field = ["a text", (value: string) => value.trim() !== ""];
const words: Field = ["a list of texts", isStringArray];
const regularExpression: Field = ["a regular expression", (value: string) => new RegExp(value.trim())];
const flag: Field = ["true or false", (value: unknown) => typeof value === "boolean"];
const selector: Field = [
  "a CSS selector",
  // Chrome's background, which checks the sites of an export, has no document to parse a selector with.
  (value: string) => value.trim() && (globalThis.document?.createElement("p").matches(value) || true),
];

const SITE_FIELDS: Record<keyof Site, Field> = {
  name: text,
  hosts: [
    'a list such as ["example.com"]',
    (hosts: string[]) => hosts.length && hosts.every((host) => HOST_PATTERN.test(host)),
  ],
  pages: regularExpression,
  query: words,
  queryField: selector,
  paging: [
    'like { "parameter": "start", "first": 0 }',
    ({ parameter, first, perPage = 1 }: NonNullable<Site["paging"]>) =>
      parameter.trim() && Number.isInteger(first) && Number.isInteger(perPage) && perPage > 0,
  ],
  blocklistName: text,
  categories: [
    'like { "videos": "[?&]type=video" }',
    (value: Record<string, string>) =>
      value.constructor === Object && Object.values(value).every((pattern) => new RegExp(pattern.trim())),
  ],
  optIn: flag,
  engine: flag,
  hydrationMs: ["a number from 0 to 1000", (ms: number) => Number.isFinite(ms) && ms >= 0 && ms <= 1000],
  crossParents: flag,
  layouts: ["a list of at least one layout", (value: unknown) => Array.isArray(value) && value.length],
};

const LAYOUT_FIELDS: Record<keyof Layout, Field> = {
  list: selector,
  result: selector,
  tail: selector,
  skip: selector,
  link: selector,
  title: selector,
  text: selector,
  tags: selector,
  author: selector,
  authorPath: regularExpression,
  omit: selector,
  shownSite: selector,
  number: selector,
  urlAttribute: text,
  adLabels: words,
  category: text,
};

function isValid([, check]: Field, value: unknown): boolean {
  try {
    return Boolean(check(value as never));
  } catch {
    return false;
  }
}

function checkFields(object: object, fields: Record<string, Field>, required: string[]): void {
  const valuesByName = new Map(Object.entries(object ?? {}));
  for (const name of new Set([...valuesByName.keys(), ...required])) {
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
    if (!field) throw new Error(`"${name}" is not a field. The fields are ${Object.keys(fields).join(", ")}.`);
    if (!valuesByName.has(name)) throw new Error(`Add "${name}": ${field[0]}.`);
    if (!isValid(field, valuesByName.get(name))) throw new Error(`"${name}" must be ${field[0]}.`);
  }
}

/** Replaces the parser's error message, and keeps its line number. */
function parseJson(json: string): Site {
  let site: unknown;
  try {
    site = JSON.parse(json);
  } catch (error) {
    const line = /\bline (\d+) column/.exec((error as Error).message)?.[1];
    throw new Error(`That cannot be read. Check the quotes, commas and brackets${line ? ` near line ${line}` : ""}.`);
  }
  if (site?.constructor !== Object) throw new Error("Describe one site, between { and }.");
  return site as Site;
}

/** Parses a site from JSON, or throws an error that names the invalid field. */
export function parseSite(json: string): Site {
  if (json.length > MAX_LENGTH) throw new Error(`A site may be at most ${MAX_LENGTH} characters long.`);
  const site: Site = parseJson(json);
  checkFields(site, SITE_FIELDS, ["name", "hosts", "layouts"]);
  for (const layout of site.layouts) checkFields(layout, LAYOUT_FIELDS, ["result", "link"]);
  return site;
}

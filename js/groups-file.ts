// Reads and writes groups files. The core decides what they mean.
import { Check, type Fields, inOption } from "./check.js";
import { PenchantError } from "./error.js";
import { readBytes, type Source } from "./load.js";
import type { Group, GroupsFile, Item, Weighted } from "./types.js";

const MAX_GROUPS = 32;
const MAX_ITEMS = 5000;
const MAX_TERMS = 1000;
const MAX_WEIGHT = 10;
const MAX_BYTES = 2e7;

const inGroups = /* @__PURE__ */ new Check("invalid-groups");
const isText = (source: unknown) => typeof source === "string" && /^\s*\{/.test(source);
const isParsed = (source: object) => source.constructor?.name === "Object" || Array.isArray(source);

export async function loadGroups(source: unknown): Promise<GroupsFile | undefined> {
  if (source == null) return;
  if (isText(source) || isParsed(source)) return readGroups(source);
  const bytes = await readBytes(source as Source).catch(() => inGroups.fail("groups", "a groups file or its URL"));
  return readGroups(new TextDecoder().decode(bytes));
}

/** Checks all of a file but its groups' contents, which `findGroupPreferences` does. */
export function readGroups(source: unknown): GroupsFile {
  let file = source as Fields | undefined;
  if (typeof source === "string") {
    if (source.length > MAX_BYTES) throw new PenchantError("too-large", "a groups file must be at most 20 MB");
    try {
      file = JSON.parse(source.trim());
    } catch {
      inGroups.fail("a groups file or summary", "complete JSON");
    }
  }
  if (file?.penchant !== "groups") inGroups.fail("a groups file", "written by `penchant groups` or by share()");
  if (file?.version !== 1) inGroups.fail("a groups file's version", "1: a later one needs a newer Penchant");
  inGroups.checkNumber(file?.openings, "openings", 0, 1e15);
  inGroups.checkArray(file?.groups, "groups", MAX_GROUPS);
  inGroups.checkArray(file?.items ?? [], "items", MAX_ITEMS);
  return file as unknown as GroupsFile;
}

/** What a group likes: its favourite items, then its terms as items, each with a weight. */
export interface GroupPreferences {
  name: string;
  items: Item[];
  favourites: number;
  weights: number[];
}

function readPreferences(group: Group, all: readonly Item[] = []): GroupPreferences {
  const name = inGroups.checkString(group?.name ?? 0, "a group's name") as string;
  const items: Item[] = [];
  const weights: number[] = [];
  const add = (item: Item, weight: unknown) => {
    items.push(item);
    weights.push(inGroups.checkNumber(weight ?? -1, "each weight", 0, MAX_WEIGHT) as number);
  };
  for (const pair of inGroups.checkArray(group.favourites ?? [], "favourites", MAX_ITEMS) as number[][]) {
    add(all[pair?.[0] as number] ?? inGroups.fail("each of favourites", "a position in items and a weight"), pair[1]);
  }
  const favourites = items.length;
  for (const kind of ["words", "tags", "sites"] as const) {
    const terms = group[kind] ?? {};
    if (typeof terms !== "object" || Array.isArray(terms)) inGroups.fail(kind, "an object of weights");
    for (const [term, weight] of inGroups.checkArray(Object.entries(terms), kind, MAX_TERMS) as [string, unknown][]) {
      add(kind === "words" ? { title: term } : kind === "tags" ? { tags: [term] } : { url: `//${term}` }, weight);
    }
  }
  return { name, items, favourites, weights };
}

/** The group called `name`, or the only one. */
export function findGroupPreferences({ groups, items }: GroupsFile, name?: string): GroupPreferences {
  const found = name == null && groups.length === 1 ? groups[0] : groups.find((group) => group?.name === name);
  return readPreferences(found ?? inOption.fail("name", "that of a group in the file, unless it is a summary"), items);
}

export function readAllPreferences({ groups, items = [] }: GroupsFile): {
  everyone: GroupPreferences;
  groups: GroupPreferences[];
} {
  const weights = items.map(
    (item) => inGroups.checkNumber(item?.people ?? -1, "each item's people", 0, 1e15) as number,
  );
  const everyone = { name: "", items, favourites: items.length, weights };
  return { everyone, groups: groups.map((group) => readPreferences(group, items)) };
}

export function formatSummary(name: string | undefined, [words, tags]: Weighted[][]): string {
  const weights = (terms: Weighted[]) => Object.fromEntries(terms.map((term) => [term.label, +term.weight.toFixed(1)]));
  const leading = words.slice(0, 3).map((term) => term.label);
  const group = { name: name ?? leading.join(", "), people: 1, words: weights(words), tags: weights(tags) };
  return JSON.stringify({ penchant: "groups", version: 1, groups: [group] }, null, 2);
}

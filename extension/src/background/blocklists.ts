// Imported block lists. They live beside the profile, whose own rules beat them.
import type { Item, Rule } from "penchant/slim";
import type { LineIndex } from "../blocklists/line-index.js";
import { checkList, type Listing, Matcher, type Source, type UnreadLine } from "../blocklists/matcher.js";
import { splitList } from "../blocklists/parse.js";
import { MAX_LIST_LENGTH } from "../shared/blocklists.js";
import { createTaskQueue } from "../shared/queue.js";
import { notifyOpenTabs } from "./open-tabs.js";
import { getProfile } from "./profile.js";
import { encodeBlocklists, recordChanges } from "./synced-settings.js";

export interface Blocklist {
  name: string;
  text: string;
  /** When it was imported. */
  time: number;
}

interface CheckedList extends Blocklist {
  rules: number;
  /** The `requiredLiterals` of `checkList`, under their stored key. */
  clues: string;
  index?: LineIndex;
  /** How many lines hold no rule, and the first of them. */
  unread: number;
  unreadLines: UnreadLine[];
}

const MAX_LISTS = 100;
const MAX_TOTAL_LENGTH = 2 * MAX_LIST_LENGTH;
const MAX_NAME_LENGTH = 80;
const MAX_REPORTED_LINES = 100;
const MAX_REPORTED_LINE_LENGTH = 200;

const enqueue = createTaskQueue();
let loading: Promise<Matcher> | undefined;

const read = async () => (await chrome.storage.local.get<{ blocklists: CheckedList[] }>({ blocklists: [] })).blocklists;

function checkLimits(lists: Blocklist[]): void {
  if (lists.length > MAX_LISTS || lists.reduce((total, { text }) => total + text.length, 0) > MAX_TOTAL_LENGTH) {
    throw new Error(`There is room for ${MAX_LISTS} lists and ${MAX_TOTAL_LENGTH / 1e6} MB in all. Remove one first.`);
  }
}

async function store(blocklists: CheckedList[]): Promise<void> {
  await chrome.storage.local.set({ blocklists });
  loading = undefined;
  await notifyOpenTabs();
}

/** Stores `blocklists`, and records what changed for later merges with other devices. */
async function write(blocklists: CheckedList[]): Promise<void> {
  checkLimits(blocklists);
  const previous = await read();
  await store(blocklists);
  await recordChanges(getProfile, encodeBlocklists(previous), encodeBlocklists(blocklists));
}

async function checked({ name, text, time }: Blocklist): Promise<CheckedList> {
  if (text.length > MAX_LIST_LENGTH) throw new Error(`A list may be at most ${MAX_LIST_LENGTH / 1e6} MB long.`);
  const { rules, unread, requiredLiterals, index } = await checkList(text);
  const truncateLine = (line: UnreadLine) => ({ ...line, text: line.text.slice(0, MAX_REPORTED_LINE_LENGTH) });
  return {
    name,
    text,
    time,
    rules,
    clues: requiredLiterals,
    index,
    unread: unread.length,
    unreadLines: unread.slice(0, MAX_REPORTED_LINES).map(truncateLine),
  };
}

function explainEmptyList({ text, unreadLines: [first] }: CheckedList): string {
  if (/^\s*<(!doctype|html)/i.test(text)) return "That is a web page. Save the list itself, as plain text.";
  if (text.includes("\0")) return "That is not plain text. Save the list as UTF-8 text.";
  if (first) return `That list holds no rule. Line ${first.number}: ${first.why}.`;
  return "That list holds no rule: it is empty, or all comments.";
}

/** A list without a name of its own never replaces another. */
function findUnusedName(lists: Blocklist[], text: string): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? "Pasted list" : `Pasted list ${number}`;
    if (!lists.some((list) => list.name === name && list.text !== text)) return name;
  }
}

export function loadBlocklists(): Promise<Matcher> {
  loading ??= read().then((lists) => Matcher.load(lists.map((list) => ({ ...list, requiredLiterals: list.clues }))));
  return loading;
}

/** A rule that names a site or a path beats the lists, and so does asking for a word. Muting a subject unblocks nothing. */
function overridesLists(rule: Rule | undefined): boolean {
  return !!rule && rule.kind !== "topic" && !(rule.kind === "word" && rule.action === "lower");
}

/** For each item, the line of a list that blocks it, given the person's own rule for each. */
export async function findListings(
  items: readonly Item[],
  ownRules: readonly (Rule | undefined)[],
  source: Source,
): Promise<(Listing | undefined)[]> {
  const found = await (await loadBlocklists()).blocking(items, source);
  return found.map((listing, index) => (overridesLists(ownRules[index]) ? undefined : listing));
}

export const blocklistCommands = {
  blocklists: async () => (await read()).map(({ text: _, clues: __, index: ___, ...list }) => list),
  blocklistText: async (name: string) => (await read()).find((list) => list.name === name)?.text,

  /**
   * Replaces the list of the same name, and resolves to the replaced text too. `name` overrides the name that the list
   * declares. With `previousName`, it replaces that list instead, which renames it.
   */
  saveBlocklist: (text: string, names: { name?: string; fileName?: string; previousName?: string }) =>
    enqueue(async () => {
      const lists = await read();
      const name = (names.name || splitList(text).name || names.fileName || findUnusedName(lists, text)).slice(
        0,
        MAX_NAME_LENGTH,
      );
      const { previousName = name } = names;
      if (name !== previousName && lists.some((other) => other.name === name)) {
        throw new Error(`Another list is already named “${name}”. Choose a different name.`);
      }
      const list = await checked({ name, text, time: Date.now() });
      if (list.rules === 0) throw new Error(explainEmptyList(list));
      await write([list, ...lists.filter((other) => other.name !== previousName)]);
      const replaced = lists.find((other) => other.name === previousName)?.text;
      return { name, rules: list.rules, unread: list.unread, replaced };
    }),

  /** Resolves to the list's text, for an undo. */
  removeBlocklist: (name: string) =>
    enqueue(async () => {
      const lists = await read();
      await write(lists.filter((list) => list.name !== name));
      return lists.find((list) => list.name === name)?.text;
    }),
};

export async function exportBlocklists(): Promise<Blocklist[]> {
  return (await read()).map(({ name, text, time }) => ({ name, text, time }));
}

/** Parses the lists of an import and checks the limits. Resolves to a function that applies the change. */
export async function prepareBlocklistMerge(
  written: Blocklist[],
  removedNames: string[],
): Promise<() => Promise<void>> {
  const droppedNames = new Set([...removedNames, ...written.map(({ name }) => name)]);
  const readKeptLists = async () => (await read()).filter(({ name }) => !droppedNames.has(name));
  checkLimits([...written, ...(await readKeptLists())]);
  const added: CheckedList[] = [];
  for (const list of written) added.push(await checked({ ...list, name: list.name.slice(0, MAX_NAME_LENGTH) }));
  return () => enqueue(async () => (droppedNames.size > 0 ? write([...added, ...(await readKeptLists())]) : undefined));
}

/** Records no removals, so that importing a backup restores the lists. */
export const wipeBlocklists = () => enqueue(() => store([]));

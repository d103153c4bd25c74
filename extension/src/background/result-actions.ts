// More, less, pin and block for one result: the state of each, the change that a press makes, and its undo.

import type { Decision, HistoryEntry, Item, Rule, RuleTarget } from "penchant/slim";
import type { Listing } from "../blocklists/matcher.js";
import { createTaskQueue } from "../shared/queue.js";
import type { Author, ListPage, ResultItem } from "../shared/results.js";
import { getHost, getSiteName, parseWebUrl } from "../shared/url.js";
import { getAuthorRules } from "./author-rules.js";
import { blocklistCommands, findListings } from "./blocklists.js";
import { filterEvent, learnEvents } from "./event-filter.js";
import { notifyOpenTabs } from "./open-tabs.js";
import { getContext, getProfile } from "./profile.js";

/** `blockAuthor` is an index into the result's `authors`. */
export type ResultAction = "like" | "dislike" | "pin" | "block" | { blockAuthor: number };

/** What is stored about one result. */
export interface ResultState {
  verdict?: "like" | "dislike";
  /** The rule that decides it, which may name a parent site or a word. */
  rule?: Rule;
  listing?: Listing;
  /** The target of a new pin or block. */
  target?: RuleTarget;
  /** False if its site is never learned from, so that a like or a dislike would be refused. */
  isLearnable?: boolean;
  authors?: (Author & { rule?: Rule })[];
}

/** A change, as data, so that its undo outlives the background. */
export type Change =
  { verdict: "like" | "dislike" | null } | { remove: RuleTarget[]; set: Rule[] } | { exception: string; isOn: boolean };

/** The name of the block list that holds the person's exceptions to the other lists. */
const EXCEPTIONS = "My exceptions";
const MAX_ENTRIES = 10_000;

/** A second press must see the first one's change. */
const enqueue = createTaskQueue();
/** The undo of the latest press. */
let latestUndo: Change | undefined;

function toPathTarget(url: URL | undefined): RuleTarget | undefined {
  const path = url && url.pathname.replace(/\/$/, "") + url.search;
  return path ? { kind: "path", value: url.hostname + path } : undefined;
}

/** Returns the result's site, or only its page if the result is on the list's own site. */
function getTarget(item: Item, page: ListPage, { rule }: Decision, domain?: string): RuleTarget | undefined {
  const host = getHost(item.url);
  if (!host) return undefined;
  const pageTarget = getSiteName(host) === getSiteName(page.url) ? toPathTarget(parseWebUrl(item.url)) : undefined;
  if (pageTarget) return pageTarget;
  // A path rule is more specific than a site rule, and would still decide.
  if (rule?.kind === "path") return { kind: "path", value: rule.value };
  // www.pinterest.com stands for pinterest.com with its subdomains, but www.gov.uk does not stand for gov.uk.
  return { kind: "site", value: host === `www.${domain}` && domain ? domain : host };
}

export async function getResultStates(items: ResultItem[], page: ListPage): Promise<ResultState[]> {
  const { profile, policy } = await getContext();
  const decisions = profile.decisions(items);
  const domains = profile.registrableDomains(items.map(({ url }) => url ?? ""));
  const authorRules = getAuthorRules(items, profile);
  const listings = await findListings(
    items,
    decisions.map(({ rule }) => rule),
    page,
  );
  return decisions.map((decision, index) => {
    const item = items[index] ?? {};
    return {
      ...decision,
      listing: listings[index],
      target: getTarget(item, page, decision, domains[index]),
      isLearnable: !policy.getResultRefusal(item.url),
      authors: item.authors?.map((author, authorIndex) => ({ ...author, rule: authorRules[index]?.[authorIndex] })),
    };
  });
}

/** Returns the stored events about a result, newest first. */
async function findEntries(item: Item): Promise<HistoryEntry[]> {
  return (await getProfile()).history({ item, limit: MAX_ENTRIES });
}

const isFeedback = ({ type }: HistoryEntry) => type === "like" || type === "dislike";

export async function getLastReadTime(item: Item): Promise<number | undefined> {
  return (await findEntries(item)).find((entry) => !isFeedback(entry) && entry.rows.some(({ opened }) => opened))?.time;
}

async function setFeedback(item: Item, verdict: "like" | "dislike" | null): Promise<void> {
  const current = await getContext();
  const { profile } = current;
  const outcome = verdict && filterEvent({ type: verdict, item }, current);
  if (outcome === "paused") throw new Error("Penchant is paused, so it learns nothing.");
  if (typeof outcome === "string") throw new Error("Penchant never learns from that site.");
  const earlier = profile.decisions([item])[0]?.verdict ? (await findEntries(item)).filter(isFeedback) : [];
  if (earlier.length > 0) await profile.forget({ event: earlier.map(({ id }) => id) });
  if (verdict) await learnEvents([{ type: verdict, item }]);
}

async function setException(line: string, isOn: boolean): Promise<void> {
  const text = (await blocklistCommands.blocklistText(EXCEPTIONS)) ?? "";
  const lines = [...text.split("\n").filter((other) => other && other !== line), ...(isOn ? [line] : [])];
  if (lines.length === 0) await blocklistCommands.removeBlocklist(EXCEPTIONS);
  else await blocklistCommands.saveBlocklist(lines.join("\n"), { name: EXCEPTIONS });
}

/** Those of `rules` that `others` lacks, or has with another action. */
function rulesNotIn(others: Rule[], rules: Rule[]): Rule[] {
  const serializeRule = ({ kind, value, action }: Rule) => `${kind} ${action} ${value}`;
  const known = new Set(others.map(serializeRule));
  return rules.filter((rule) => !known.has(serializeRule(rule)));
}

/** Applies `change`, and resolves to the change that undoes it. */
async function applyChange(item: Item, change: Change): Promise<Change> {
  const profile = await getProfile();
  if ("verdict" in change) {
    const [{ verdict = null } = {}] = profile.decisions([item]);
    await setFeedback(item, change.verdict);
    return { verdict };
  }
  if ("exception" in change) {
    await setException(change.exception, change.isOn);
    return { ...change, isOn: !change.isOn };
  }
  const before = profile.rules;
  if (change.remove.length > 0) await profile.removeRules(change.remove.map(({ kind, value }) => ({ kind, value })));
  if (change.set.length > 0) await profile.setRules(change.set);
  const after = profile.rules;
  await notifyOpenTabs();
  return { remove: rulesNotIn(before, after), set: rulesNotIn(after, before) };
}

function createException(item: Item, target: RuleTarget | undefined): string {
  const url = parseWebUrl(item.url);
  if (target?.kind === "site") return `@*://*.${target.value}/*`;
  return url ? `@url = ${JSON.stringify(url.href)}` : `@title = ${JSON.stringify(item.title)}`;
}

/** If the latest press added `rule` in place of another, such as a block in place of a pin, that one comes back. */
function createRemoval(rule: Rule): Change {
  const isSameTarget = ({ kind, value }: RuleTarget) => kind === rule.kind && value === rule.value;
  const wasJustAdded = latestUndo && "remove" in latestUndo && latestUndo.remove.some(isSameTarget);
  return (wasJustAdded && latestUndo) || { remove: [rule], set: [] };
}

function createChange(
  action: ResultAction,
  item: Item,
  { verdict, rule, listing, target, authors }: ResultState,
): Change {
  if (typeof action === "object") {
    const author = authors?.[action.blockAuthor];
    if (author?.rule?.action === "block") return createRemoval(author.rule);
    const authorTarget = toPathTarget(parseWebUrl(author?.url));
    if (!authorTarget) throw new Error("This result does not name that author.");
    return { remove: [], set: [{ ...authorTarget, action: "block" }] };
  }
  if (action === "like" || action === "dislike") return { verdict: verdict === action ? null : action };
  if (rule?.action === action) return createRemoval(rule);
  if (action === "block" && listing) return { exception: createException(item, target), isOn: true };
  if (!target) throw new Error("This result does not say which site it is on.");
  return { remove: [], set: [{ ...target, action }] };
}

export const resultActionCommands = {
  getResultStates,
  setFeedback: (verdict: "like" | "dislike", item: Item) => enqueue(() => setFeedback(item, verdict)),

  /** Toggles one of a result's buttons, and resolves to the change that undoes that. */
  toggleAction: (action: ResultAction, item: ResultItem, page: ListPage) =>
    enqueue(async () => {
      const [resultState = {}] = await getResultStates([item], page);
      latestUndo = await applyChange(item, createChange(action, item, resultState));
      return latestUndo;
    }),

  undoAction: (item: Item, undo: Change) =>
    enqueue(() => {
      latestUndo = undefined;
      return applyChange(item, undo);
    }),
};

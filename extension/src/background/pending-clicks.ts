// Clicks on results, kept until the visit that each leads to is reported.
import type { Item, ListEvent, Profile, VisitEvent } from "penchant/slim";
import { getHost, getSiteName } from "../shared/url.js";
import { readEncrypted, writeEncrypted } from "./encrypted-session.js";
import { getProfile } from "./profile.js";

type Tab = chrome.tabs.Tab | undefined;

interface PendingClick {
  list: ListEvent;
  position: number;
  time: number;
  tabId: number | undefined;
  /** The `key` of the visit that it led to, once that is reported. */
  visit?: string;
}

/** The longest time from a click to the start of its visit. */
const LOAD_TIMEOUT_MS = 20_000;
/** The browser reduces the precision of clocks, so two tabs can differ by this much. */
const CLOCK_SKEW_MS = 200;
const MAX_CLICKS = 20;
const STORAGE_KEY = "openings";

// In session storage, because the background may stop between a click and its visit.
const readClicks = async () => (await readEncrypted<PendingClick[]>(STORAGE_KEY)) ?? [];
const writeClicks = (clicks: PendingClick[]) => writeEncrypted(STORAGE_KEY, clicks.slice(0, MAX_CLICKS));

export const clearPendingClicks = () => chrome.storage.session.remove(STORAGE_KEY);

function createClick(list: ListEvent, position: number, time: number, tabId: number | undefined): PendingClick {
  // Titles and hosts identify the other rows. The stored list keeps their full form.
  const abbreviate = ({ id, url, title }: Item) => ({ id, url: getHost(url), title });
  const items = list.items.map((item, index) => ({ ...(index === position && item), ...abbreviate(item) }));
  return { list: { ...list, items }, position, time, tabId };
}

export async function recordPendingClicks(list: ListEvent, time: number, tabId: number | undefined): Promise<void> {
  const clicks = await readClicks();
  const isRecorded = (position: number) =>
    clicks.some((click) => click.list.key === list.key && click.position === position);
  const added = list.clicked.filter((position) => !isRecorded(position));
  if (added.length === 0) return;
  await writeClicks([...added.map((position) => createClick(list, position, time, tabId)), ...clicks]);
}

function mayHaveLedTo(click: PendingClick, visit: VisitEvent, tab: Tab, profile: Profile): boolean {
  const delayMs = (visit.time ?? 0) - click.time;
  if (click.visit || delayMs < -CLOCK_SKEW_MS || delayMs > LOAD_TIMEOUT_MS) return false;
  const site = getSiteName(click.list.items[click.position]?.url);
  if (site) return profile.onSites([site], [visit.item.url ?? ""]).some(Boolean);
  return click.tabId !== undefined && [tab?.id, tab?.openerTabId].includes(click.tabId);
}

async function selectClick(clicks: PendingClick[], visit: VisitEvent, tab: Tab): Promise<PendingClick | undefined> {
  const profile = await getProfile();
  const candidates = clicks.filter((click) => mayHaveLedTo(click, visit, tab, profile));
  return (
    clicks.find((click) => click.visit !== undefined && click.visit === visit.key) ??
    candidates.find(({ time }) => time <= (visit.time ?? 0)) ??
    candidates.at(-1)
  );
}

export async function findPendingClick(visit: VisitEvent, tab: Tab): Promise<PendingClick | undefined> {
  return selectClick(await readClicks(), visit, tab);
}

/**
 * Resolves to the events to learn for `visit`. If a result led to it, the visit gets that list's query. If the result's
 * link hid its destination, the list is reported again with the real URL.
 */
export async function linkVisitToClick(visit: VisitEvent, tab: Tab): Promise<(VisitEvent | ListEvent)[]> {
  const clicks = await readClicks();
  const click = await selectClick(clicks, visit, tab);
  if (!click) return [visit];
  click.visit = visit.key;
  await writeClicks(clicks);

  const { list, position } = click;
  const row = list.items[position];
  const visitWithQuery = { ...visit, query: list.query };
  if (!row?.id) return [visitWithQuery];
  // With the row's id, the click and the visit count as one interaction, and the row is recognised in later lists.
  return [
    { ...list, items: list.items.with(position, { ...row, url: visit.item.url }) },
    { ...visitWithQuery, item: { ...visit.item, id: row.id } },
  ];
}

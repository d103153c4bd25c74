// Learns from the reports of tabs. A report can arrive long after the user acted, so each is checked by that time.
import type { HistoryEntry, Item, LearnEvent, ListEvent, Profile } from "penchant/slim";
import type { Refusal } from "../shared/refusal.js";
import { isPageVisit, type PageVisit, type Report } from "../shared/report.js";
import type { View } from "../shared/results.js";
import { addAccountHosts } from "./account-hosts.js";
import { filterEvent, learnEvents, markPublished } from "./event-filter.js";
import { forget } from "./forgetting.js";
import { indexReportedEvent } from "./history-sync.js";
import { findPendingClick, linkVisitToClick, recordPendingClicks } from "./pending-clicks.js";
import { getContext, type ProfileContext } from "./profile.js";
import { mergeIntoSearch, SESSION_TIMEOUT_MS } from "./searches.js";

type Tab = chrome.tabs.Tab | undefined;

/** Resolves to the entries since `since` for the same page, or the same search, as `event`. */
async function findStoredEntries(event: LearnEvent, since: number, profile: Profile): Promise<HistoryEntry[]> {
  const query = (event.type === "list" && event.query) || undefined;
  const filter =
    event.type === "list" ? (query ? { search: query } : { site: event.site ?? "" }) : { url: event.item.url ?? "" };
  const entries = await profile.history({ ...filter, since });
  return entries.filter((entry) => entry.type === event.type && (entry.type !== "list" || entry.query === query));
}

/** Returns why a report is stale. A pause and a deletion leave no record, so this checks what is still stored. */
async function getTimeRefusal(report: Report, { profile, preferences }: ProfileContext): Promise<Refusal | undefined> {
  const { event, openedAt, isReturn, isRepeat } = report;
  const { startedAt, learningSince, forgottenAt } = preferences;
  if (openedAt < learningSince) return openedAt < (startedAt ?? 0) ? "before-start" : "before-resume";
  const isMissing = async (since: number) => (await findStoredEntries(event, since, profile)).length === 0;
  if (isReturn && (await isMissing(0))) return "return";
  // The first report of a page or of a click is new. A list that was only shown may be the one that was forgotten.
  const isNew = !isRepeat && (event.type !== "list" || event.clicked.length > 0 || event.key === undefined);
  if (openedAt < forgottenAt && !isNew && (await isMissing(openedAt - SESSION_TIMEOUT_MS))) return "forgotten";
  return undefined;
}

/** Applies the publication rule to a page on screen. Resolves to the item to store, or to why there is none. */
export async function proveVisit(visit: PageVisit, tab?: Tab): Promise<Item | Refusal> {
  const { profile, policy } = await getContext();
  const { item, page } = visit;
  const [url, title] = [item.url ?? "", item.title ?? ""];
  const refusal = policy.getPageRefusal(url, { title, page });
  if (refusal !== "unproven") return refusal ?? markPublished(item);

  // Earlier reports of this same visit are no evidence.
  const [entries, click] = await Promise.all([
    profile.history({ url, until: visit.time }),
    findPendingClick(visit, tab),
  ]);
  const rows = [...entries.flatMap(({ rows }) => rows), click?.list.items[click.position]];
  const listedTitles = rows.flatMap((row) => row?.title ?? []);
  // The list proves only the title. In a session, the description and the headings may be personal.
  const listedItem = page.hasSession ? { url, title } : item;
  return policy.getPageRefusal(url, { title, page, listedTitles }) ?? markPublished(listedItem);
}

/** Resolves to the part of a report's event that may be learned, or to why none may. */
async function filterReport(report: Report, pageRefusal?: Refusal, tab?: Tab): Promise<LearnEvent | Refusal> {
  const context = await getContext();
  if (!context.isLearning) return "paused";
  const siteRefusal = context.policy.getSiteRefusal(report.url);
  if (siteRefusal) return siteRefusal;

  const { event } = report;
  if (event.type === "list") {
    const list = filterEvent(event, context);
    return list === "private-results" ? list : ((await getTimeRefusal(report, context)) ?? pageRefusal ?? list);
  }
  if (!isPageVisit(event)) return "unproven";
  const { page: _, ...visit } = event;
  const item = pageRefusal ?? (await proveVisit(event, tab));
  if (typeof item === "string") return (await getTimeRefusal(report, context)) ?? item;
  return (
    (await getTimeRefusal({ ...report, event: { ...event, item } }, context)) ??
    filterEvent({ ...visit, item }, context)
  );
}

/** Resolves to why `report` would not be learned. `pageRefusal` is what the tab itself found. */
export async function getReportRefusal(report: Report, pageRefusal?: Refusal): Promise<Refusal | undefined> {
  const outcome = await filterReport(report, pageRefusal);
  return typeof outcome === "string" ? outcome : undefined;
}

/** Forgets a search that was stored before it led to a private site. */
async function retractSearch(list: ListEvent): Promise<void> {
  if (!list.query) return;
  const entries = await findStoredEntries(list, (list.time ?? 0) - SESSION_TIMEOUT_MS, (await getContext()).profile);
  if (entries.length > 0) await forget({ event: entries.map(({ id }) => id) });
}

/** Forgets the visit to `url` that began at `since`, if it was stored before the page turned out to be private. */
export async function retractVisit(url: string, since: number): Promise<void> {
  const selection = { url: markPublished({ url }).url, since, keepLikes: true };
  if ((await (await getContext()).profile.countForget(selection)) > 0) await forget(selection);
}

/** Remembers that the host of `url` has accounts, unless learning is paused or the site is never stored. */
export async function recordAccountHost(url: string): Promise<void> {
  const { isLearning, policy } = await getContext();
  if (isLearning && !policy.getSiteRefusal(url)) await addAccountHosts([url]);
}

async function learnList(report: Report, shown: ListEvent, tab: Tab): Promise<void> {
  const outcome = await filterReport(report);
  if (outcome === "private-results") await retractSearch(shown);
  if (typeof outcome === "string" || outcome.type !== "list") return;
  const { view, ...filtered }: ListEvent & { view?: View } = outcome;
  const list = view ? await mergeIntoSearch(filtered, view) : filtered;
  if (!list) return;
  await learnEvents([list]);
  await Promise.all([recordPendingClicks(list, report.madeAt, tab?.id), indexReportedEvent(report)]);
}

async function learnVisit(report: Report, visit: PageVisit, tab: Tab): Promise<void> {
  const url = visit.item.url ?? "";
  const outcome = await filterReport(report, undefined, tab);
  // A published page does not count: many have the hidden markup of an account menu for every visitor.
  if (outcome === "unproven" && (visit.page.hasSession || visit.page.hasCredentialForm)) await recordAccountHost(url);
  if (typeof outcome !== "string") {
    if (outcome.type === "visit") await learnEvents(await linkVisitToClick(outcome, tab));
    await indexReportedEvent(report);
  } else if (outcome === "denied" || outcome === "sensitive") {
    // If the result's link hid its destination, this is the first sight of it.
    const click = await findPendingClick(visit, tab);
    if (click) await retractSearch(click.list);
  } else if (outcome === "unproven" && report.isRepeat && visit.time !== undefined) {
    await retractVisit(url, visit.time);
  }
}

export async function learnReport(report: Report, tab: Tab): Promise<void> {
  const { event } = report;
  if (event.type === "list") await learnList(report, event, tab);
  else if (isPageVisit(event)) await learnVisit(report, event, tab);
}

// A bookmark of a published page is a like for as long as the bookmark exists.
import type { Item, Profile, VerdictEvent } from "penchant/slim";
import { removeSensitiveParts } from "../privacy/url-features.js";
import { hash } from "../shared/hash.js";
import { connectToTab } from "../shared/messages.js";
import { createBatchedTask } from "../shared/queue.js";
import { isPageVisit } from "../shared/report.js";
import type { BackgroundToTabCalls } from "../shared/tab-calls.js";
import { selectPublishedPages } from "./account-hosts.js";
import { findStoredTitles, readAllEntries, readEntriesBetween } from "./entries.js";
import { learnEvents, markPublished } from "./event-filter.js";
import { forget } from "./forgetting.js";
import { getContext } from "./profile.js";
import { readRecord, writeRecord } from "./records.js";
import { proveVisit } from "./reports.js";

type Bookmark = chrome.bookmarks.BookmarkTreeNode;
export type BookmarkLike = VerdictEvent & { time: number; item: { url: string; title: string } };
/** A bookmark that may be stored as a like. Firefox does not report the contents of a deleted folder. */
type IndexEntry = [pageHash: number, time: number];

/** A bookmark import fires one event per bookmark, and each batch of old events retrains the profile. */
const DEBOUNCE_MS = 300;
/** The longest time from the creation of a bookmark to its event, including a start of the background. */
const RECENT_MS = 10_000;
const INDEX_KEY = "bookmarks";
/** The creation times of the bookmarks that may have been made in a private window. */
const IGNORED_KEY = "ignored bookmarks";

function toLike({ url = "", title, dateAdded }: Bookmark): BookmarkLike {
  return { type: "like", item: { url, title }, time: Math.floor(dateAdded ?? Date.now()), key: `bookmark ${url}` };
}

const readIgnoredTimes = async () => (await readRecord<number[]>(IGNORED_KEY)) ?? [];

/** Resolves to one like for each URL, from its first bookmark, oldest first. */
export async function readBookmarks(): Promise<BookmarkLike[]> {
  const ignoredTimes = new Set(await readIgnoredTimes());
  const likes = (await chrome.bookmarks.search({}))
    .filter(({ url }) => url)
    .map(toLike)
    .filter(({ time }) => !ignoredTimes.has(time))
    .sort((a, b) => a.time - b.time);
  return [...Map.groupBy(likes, ({ item }) => item.url).values()].flatMap((duplicates) => duplicates.slice(0, 1));
}

/** Resolves to those of `likes` that their URL and title, or a stored event of the same page, prove published. */
export async function proveBookmarks(likes: BookmarkLike[]): Promise<BookmarkLike[]> {
  const { profile, policy } = await getContext();
  const urls = likes.map(({ item }) => item.url);
  const titles = findStoredTitles(profile, urls.length > 0 ? await readAllEntries(profile) : [], urls);
  const pages = likes.map((like, index) => ({ ...like.item, listedTitles: titles[index], like }));
  return (await selectPublishedPages(pages, policy)).map(({ like }) => ({ ...like, item: markPublished(like.item) }));
}

async function describeActiveTab() {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  return connectToTab<BackgroundToTabCalls>(tab?.id ?? chrome.tabs.TAB_ID_NONE)
    .describe()
    .catch(() => undefined);
}

/** The page in the active tab is classified by its content, and every other by its URL and title. */
async function learnNewBookmarks(likes: BookmarkLike[]): Promise<void> {
  const active = await describeActiveTab();
  const visit = active && isPageVisit(active.report.event) ? active.report.event : undefined;
  const { profile } = await getContext();
  const [activeKey, ...keys] = profile.pageKeys([visit?.item.url ?? "", ...likes.map(({ item }) => item.url)]);
  const activeLikes = likes.filter((_, index) => visit && keys[index] === activeKey);
  const [activeLike] = activeLikes;
  if (activeLike && visit) {
    const item = active?.refusal ?? (await proveVisit(visit));
    if (typeof item !== "string") await learnEvents([{ ...activeLike, item }]);
  }
  await learnEvents(await proveBookmarks(likes.filter((like) => !activeLikes.includes(like))));
}

function toIndexEntries(events: { item?: Item; time: number }[], profile: Profile): IndexEntry[] {
  const keys = profile.pageKeys(events.map(({ item }) => removeSensitiveParts(item?.url ?? "")));
  return events.map(({ time }, index) => [hash(keys[index] ?? ""), time]);
}

/** Forgets the likes whose bookmarks are gone. Those of `newLikes` may have been deleted before they were indexed. */
async function forgetDeletedBookmarks(newLikes: BookmarkLike[]): Promise<void> {
  const { profile, policy, preferences } = await getContext();
  if (preferences.startedAt === null || !chrome.bookmarks) return;
  if (!(await chrome.permissions.contains({ permissions: ["bookmarks"] }))) return;
  const mayBeStored = ({ item }: BookmarkLike) => !policy.getSiteRefusal(item.url);
  const likes = await readBookmarks();
  const remainingPages = new Set(toIndexEntries(likes, profile).map(([pageHash]) => pageHash));
  const indexed = [
    ...((await readRecord<IndexEntry[]>(INDEX_KEY)) ?? []),
    ...toIndexEntries(newLikes.filter(mayBeStored), profile),
  ];

  const deleted = indexed.filter(([pageHash]) => !remainingPages.has(pageHash));
  if (deleted.length > 0) {
    const deletedKeys = new Set(deleted.map(String));
    const times = deleted.map(([, time]) => time);
    const entries = (await readEntriesBetween(profile, times)).filter(({ type }) => type === "like");
    const storedLikes = entries.map(({ rows, time }) => ({ item: rows[0], time }));
    const keys = toIndexEntries(storedLikes, profile).map(String);
    const event = entries.filter((_, index) => deletedKeys.has(keys[index] ?? "")).map(({ id }) => id);
    if (event.length > 0) await forget({ event });
  }

  const kept = indexed.filter(([pageHash]) => remainingPages.has(pageHash));
  const current = [...kept, ...toIndexEntries(likes.filter(mayBeStored), profile)];
  await writeRecord(INDEX_KEY, [...new Map(current.map((entry) => [String(entry), entry])).values()]);
}

/**
 * Bookmark events also fire for private windows, which are invisible to the extension. A bookmark is known to come from
 * a normal window only if such a window has the focus. One with an earlier date came from sync or an import.
 */
async function mayBeFromPrivateWindow({ dateAdded = Date.now() }: Bookmark): Promise<boolean> {
  const isRecent = Date.now() - dateAdded < RECENT_MS;
  return isRecent && !(await chrome.windows.getAll()).some(({ focused, incognito }) => focused && !incognito);
}

const added: { like: BookmarkLike; isIgnored: Promise<boolean> }[] = [];

/** Learns the new bookmarks, and forgets the deleted ones. */
export const syncBookmarks = createBatchedTask<void>(async () => {
  for (let count = 0; count < added.length; await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS))) {
    count = added.length;
  }
  const batch = added.splice(0);
  const ignored = await Promise.all(batch.map(({ isIgnored }) => isIgnored));
  const ignoredTimes = batch.filter((_, index) => ignored[index]).map(({ like }) => like.time);
  if (ignoredTimes.length > 0) await writeRecord(IGNORED_KEY, [...(await readIgnoredTimes()), ...ignoredTimes]);

  const existingUrls = new Set(batch.length > 0 ? (await readBookmarks()).map(({ item }) => item.url) : []);
  const likes = batch
    .filter(({ like }, index) => !ignored[index] && existingUrls.has(like.item.url))
    .map(({ like }) => like);
  if (likes.length > 0) await learnNewBookmarks(likes);
  await forgetDeletedBookmarks(likes);
});

export function onBookmarkCreated(_id: string, bookmark: Bookmark): Promise<void> {
  added.push({ like: toLike(bookmark), isIgnored: mayBeFromPrivateWindow(bookmark) });
  return syncBookmarks();
}

export const onBookmarkChanged = () => syncBookmarks();

// Imports the browser's history and bookmarks, in batches that survive a restart of the background.
import type { VisitEvent } from "penchant/slim";
import { type ImportProgress, type ImportSource, readImports, saveImport } from "../shared/imports.js";
import { DAY_MS } from "../shared/preferences.js";
import { createTaskQueue } from "../shared/queue.js";
import { selectPublishedPages } from "./account-hosts.js";
import { proveBookmarks, readBookmarks, syncBookmarks } from "./bookmarks.js";
import { IS_FIREFOX, readHistoryPages, readVisitTimes } from "./browser-history.js";
import { learnEvents, markPublished } from "./event-filter.js";
import { indexImportedVisits, syncHistory } from "./history-sync.js";
import { getContext } from "./profile.js";

/** Each batch of old events retrains the profile, so batches are large. */
const BATCH_SIZE = 20_000;

/** The published pages of one source. `learnBatch` resolves to the number of pages that it stored. */
interface PageSource<Page extends { time: number }> {
  pages: Page[];
  /** The number of pages that are not proved published. */
  refusedCount: number;
  learnBatch(batch: Page[]): Promise<number>;
}

async function openHistory() {
  const { policy, preferences } = await getContext();
  const { startedAt, retentionDays } = preferences;
  const readTime = Date.now();
  const since = retentionDays === null ? 0 : Math.max(0, readTime - retentionDays * DAY_MS);
  // Later pages were classified live. Firefox also lists redirects, which have no title.
  const candidates = (await readHistoryPages(since))
    .filter(({ title, lastVisitTime }) => lastVisitTime < (startedAt ?? 0) && (title || !IS_FIREFOX))
    .map((page) => ({ ...page, time: page.lastVisitTime }));
  const pages = await selectPublishedPages(candidates, policy);

  async function readVisits({ url, title, time, visitCount }: (typeof pages)[number]) {
    const times = visitCount === 1 ? [time] : await readVisitTimes(url, { withReloads: false });
    const item = markPublished({ url, title });
    // The key prevents a forgotten visit from being imported again.
    const toEvent = (time: number): VisitEvent => ({ type: "visit", item, time, key: `history ${time} ${url}` });
    return times.filter((time) => time >= since).map((time) => ({ url, time, event: toEvent(time) }));
  }

  async function learnBatch(batch: typeof pages): Promise<number> {
    const visits = (await Promise.all(batch.map(readVisits))).flat();
    const accepted = new Set(await learnEvents(visits.map(({ event }) => event)));
    const stored = visits.filter(({ event }) => accepted.has(event));
    await indexImportedVisits(stored, readTime);
    return new Set(stored.map(({ url }) => url)).size;
  }
  return { pages, refusedCount: candidates.length - pages.length, learnBatch };
}

async function openBookmarks() {
  const candidates = await readBookmarks();
  const pages = await proveBookmarks(candidates);
  async function learnBatch(batch: typeof pages): Promise<number> {
    const stored = await learnEvents(batch);
    await syncBookmarks();
    return stored.length;
  }
  return { pages, refusedCount: candidates.length - pages.length, learnBatch };
}

/** Imports from the oldest page on. Events have stable keys, so an interrupted batch can be repeated. */
async function runImport(source: ImportSource): Promise<void> {
  const progress = (await readImports())[source];
  if (progress?.state !== "running") return;
  const { startedAt } = (await getContext()).preferences;
  const { pages, refusedCount, learnBatch }: PageSource<{ time: number }> = await (source === "history"
    ? openHistory()
    : openBookmarks());
  const remaining = pages.filter(({ time }) => time >= progress.reached).sort((a, b) => a.time - b.time);
  const total = pages.length + refusedCount;
  let done = total - remaining.length;
  const saveProgress = (changes: Partial<ImportProgress>) =>
    saveImport(source, Object.assign(progress, { done, total }, changes));
  const stop = (problem: string) => saveProgress({ state: "stopped", problem });

  // A resumed import has already counted the refused pages.
  await saveProgress(progress.reached === 0 ? { skipped: refusedCount } : {});
  while (remaining.length > 0) {
    const batch = remaining.splice(0, BATCH_SIZE);
    const wasWiped = (await getContext()).preferences.startedAt !== startedAt;
    if (wasWiped) return saveImport(source, undefined);
    const storedCount = await learnBatch(batch);
    const { profile, isLearning } = await getContext();
    if (!isLearning) return stop("Penchant is paused. Resume it, then go on.");
    if (profile.status.storage === "memory") return stop("Nothing can be stored just now.");
    done += batch.length;
    await saveProgress({ reached: batch.at(-1)?.time, skipped: progress.skipped + batch.length - storedCount });
  }
  // The profile rejects visits that it has forgotten, and the visit index must not keep them either.
  if (source === "history" && (await getContext()).preferences.forgottenAt > 0) await syncHistory("reindex");
  await saveProgress({ state: "done" });
}

async function recordFailure(source: ImportSource): Promise<void> {
  const progress = (await readImports())[source];
  const problem = `Your ${source} could not be read. Go on to try again.`;
  await saveImport(source, progress && { ...progress, state: "stopped", problem });
}

const enqueue = createTaskQueue();

/** Continues every unfinished import, as after a restart of the background or the browser. */
export function resumeImports(): void {
  for (const source of ["history", "bookmarks"] as const) {
    enqueue(() => runImport(source).catch(() => recordFailure(source)));
  }
}

export async function startImport(source: ImportSource): Promise<void> {
  const previous = (await readImports())[source];
  const progress = previous && previous.state !== "done" ? previous : { done: 0, total: 0, skipped: 0, reached: 0 };
  await saveImport(source, { ...progress, state: "running", problem: undefined });
  resumeImports();
}

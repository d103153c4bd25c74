import type { Forget, HistoryOptions, Settings } from "penchant/slim";
import { saveImport } from "../shared/imports.js";
import type { Preferences } from "../shared/preferences.js";
import { getHost } from "../shared/url.js";
import { isHostOf } from "../sites/site.js";
import { clearAccountHosts } from "./account-hosts.js";
import { wipeBlocklists } from "./blocklists.js";
import { readAllEntries } from "./entries.js";
import { forget } from "./forgetting.js";
import { syncHistory } from "./history-sync.js";
import { updateIcon } from "./icon.js";
import { startImport } from "./importing.js";
import { notifyOpenTabs } from "./open-tabs.js";
import { getContext, getProfile, getStatus, savePreferences } from "./profile.js";
import { rankingCommands } from "./ranking-commands.js";
import { getReportRefusal } from "./reports.js";
import { applyRetention, countExpiredEvents } from "./retention.js";
import { transferCommands } from "./transfers.js";

async function resetStartTime(): Promise<void> {
  await savePreferences({ startedAt: Date.now(), learningSince: Date.now() });
  await updateIcon();
}

/** Returns the changes to the preferences that record the start or the end of a pause. */
function getPauseChanges(isPaused: boolean, { pauses, learningSince }: Preferences): Partial<Preferences> {
  const now = Date.now();
  const finished = pauses.filter(({ to }) => to !== undefined);
  if (isPaused) return { pauses: [...finished, { from: now }] };
  const from = pauses.find(({ to }) => to === undefined)?.from ?? learningSince;
  return { pauses: [...finished, { from, to: now }], learningSince: now };
}

/** The calls of the popup, the dashboard and the welcome page. */
export const commands = {
  ...rankingCommands,
  ...transferCommands,
  startImport,
  countExpiredEvents,

  async state() {
    const { profile, preferences } = await getContext();
    return { preferences, settings: profile.settings, status: await getStatus(), rules: profile.rules };
  },

  async start() {
    if ((await getContext()).preferences.startedAt === null) await resetStartTime();
  },

  async prefer(changes: Partial<Preferences>) {
    await savePreferences(changes);
    if (changes.retentionDays !== undefined) await applyRetention(changes.retentionDays);
    if ("pageControls" in changes) await notifyOpenTabs();
  },

  async configure(settings: Partial<Settings>) {
    const { profile, preferences } = await getContext();
    if (settings.paused === !profile.settings.paused)
      await savePreferences(getPauseChanges(settings.paused, preferences));
    await profile.configure(settings);
    if ("personalise" in settings) await notifyOpenTabs();
    await updateIcon();
  },

  refusal: getReportRefusal,
  history: async (options: HistoryOptions) => (await getProfile()).history(options),
  recall: async (query: string, limit: number) => (await getProfile()).recall(query, { limit }),
  countForget: async (selection: Forget) => (await getProfile()).countForget(selection),

  /** Resolves to the selection of all that `history` finds for `search`, which falls back to word prefixes. */
  async selectMatches(search: string): Promise<Forget> {
    const profile = await getProfile();
    if ((await profile.countForget({ term: search })) > 0) return { term: search };
    return { event: (await readAllEntries(profile, { search })).map(({ id }) => id) };
  },

  /** Resolves to the ids of the searches that have no recorded site, if `site` is a search site. */
  async findSearchesWithoutSite(site: string) {
    const { profile, policy } = await getContext();
    if (!policy.sites.some((known) => known.query && isHostOf(known, getHost(site) ?? ""))) return [];
    const entries = await readAllEntries(profile);
    return entries.flatMap((entry) => (entry.type === "list" && entry.query && !entry.site ? entry.id : []));
  },

  /** Resolves to the number of quarantined pages, and to the `limit` most recent of them. */
  async getQuarantinedPages(limit: number) {
    const rows = (await readAllEntries(await getProfile(), { quarantined: true })).flatMap(({ rows }) => rows);
    const pages = [...new Map(rows.map((row) => [row.url, row])).values()];
    return { pageCount: pages.length, pages: pages.slice(0, limit) };
  },

  releaseQuarantine: async () => (await getProfile()).quarantine(null),

  async forget(selection: Forget) {
    const outcome = await forget(selection);
    syncHistory("reindex"); // Removes those events from the visit index.
    return outcome;
  },

  /** With `everywhere`, importing a later export erases the same data on another device. */
  async wipe({ everywhere = false } = {}) {
    if ((await getContext()).preferences.startedAt !== null) await resetStartTime();
    await Promise.all([saveImport("history", undefined), saveImport("bookmarks", undefined)]);
    await Promise.all([wipeBlocklists(), clearAccountHosts()]);
    await commands.forget({ everything: true, everywhere });
    await notifyOpenTabs();
  },
};

export type Commands = typeof commands;

// Upgrades what earlier releases of the extension stored.
import type { HistoryEntry, Profile } from "penchant/slim";
import { Policy } from "../privacy/policy.js";
import { defaultPreferences, type Preferences } from "../shared/preferences.js";
import { loadAccountHosts, selectPublishedPages } from "./account-hosts.js";
import { findStoredTitles, readAllEntries } from "./entries.js";
import { encodeBlocklists, encodeSettings } from "./synced-settings.js";

/** Version 3 has the publication rule, and its settings in `profile.values`. Earlier versions stored no number. */
export const SCHEMA_VERSION = 3;

/**
 * Applies the publication rule to `entries`, which were stored without it, and quarantines the visits and likes that
 * fail. Only their URLs and titles, and the lists that showed them, are left as evidence.
 */
export async function quarantineUnprovenPages(
  profile: Profile,
  preferences: Preferences,
  entries: HistoryEntry[],
): Promise<void> {
  // A deny list and allow-only mode apply to future visits only.
  const unrestricted = { settings: { ...profile.settings, excludedSites: [] }, onSites: profile.onSites };
  const policy = new Policy({ ...preferences, allowOnly: false }, unrestricted, await loadAccountHosts());
  const pageEntries = entries.filter(
    ({ type, rows }) => (type === "visit" || type === "like") && /^https?:/.test(rows[0]?.url ?? ""),
  );
  const urls = pageEntries.map(({ rows }) => rows[0]?.link ?? rows[0]?.url ?? "");
  const lists = entries.filter(({ type }) => type === "list");
  const titles = findStoredTitles(
    profile,
    lists,
    pageEntries.map(({ rows }) => rows[0]?.url ?? ""),
  );
  const pages = pageEntries.map(({ id, rows }, index) => ({
    id,
    url: urls[index] ?? "",
    title: rows[0]?.title ?? "",
    listedTitles: titles[index],
  }));
  const published = new Set(await selectPublishedPages(pages, policy));
  const event = pages.filter((page) => !published.has(page)).map(({ id }) => id);
  if (event.length > 0) await profile.quarantine({ event });
}

/** Runs once, before the profile is first used. It is idempotent, so an interrupted run is repeated. */
export async function migrateStoredData(profile: Profile, preferences: Preferences): Promise<void> {
  const { schemaVersion } = await chrome.storage.local.get({ schemaVersion: 0 });
  if (schemaVersion === SCHEMA_VERSION || profile.status.storage === "memory") return;
  const { blocklists } = await chrome.storage.local.get<{ blocklists: { name: string; text: string }[] }>({
    blocklists: [],
  });
  const { stored } = await profile.setValues({ ...encodeSettings(preferences), ...encodeBlocklists(blocklists) });
  await quarantineUnprovenPages(profile, preferences, await readAllEntries(profile));
  if (stored) await chrome.storage.local.set({ schemaVersion: SCHEMA_VERSION });
}

/** The `settings` in the note of a format 2 export. */
export type LegacySettings = Partial<Preferences> & { deniedSites: string[] };

/** Encodes `settings`, which have no change times. They can add to the local ones, but not shorten the retention. */
export function encodeLegacySettings(settings: LegacySettings, localRetentionDays: number | null) {
  const imported = { ...defaultPreferences, ...settings };
  const isLonger =
    (imported.retentionDays ?? Number.POSITIVE_INFINITY) > (localRetentionDays ?? Number.POSITIVE_INFINITY);
  return encodeSettings(isLonger ? imported : { ...imported, retentionDays: defaultPreferences.retentionDays });
}

// Computes what importing an export would change, without changing anything.
import { getHost } from "../shared/url.js";
import { type Blocklist, exportBlocklists } from "./blocklists.js";
import { encodeLegacySettings, type LegacySettings } from "./migrations.js";
import { getContext } from "./profile.js";
import { countExpiredEvents } from "./retention.js";
import { BLOCKLIST_PREFIX, decodeSettings, encodeBlocklists, encodeSettings, type Values } from "./synced-settings.js";

/** The JSON in the note of the extension's exports. Only format 2 has `settings`, and it has no `version`. */
export interface ExportNote {
  blocklists: Blocklist[];
  version?: number;
  settings?: LegacySettings;
}

const isBlocklist = (list: Partial<Blocklist> | null) =>
  typeof list?.name === "string" && typeof list.text === "string" && Number.isFinite(list.time);

/** Returns undefined for the note of a site's export, which is not the extension's. Throws if it is corrupted. */
function parseNote(text = ""): ExportNote | undefined {
  if (!text.startsWith('{"blocklists":')) return undefined;
  const note: ExportNote = JSON.parse(text);
  const isValid = note.blocklists.every(isBlocklist) && (!note.settings || note.settings.deniedSites.every(getHost));
  if (!isValid) throw new TypeError("the note has an invalid block list or host");
  return note;
}

/** Returns the lists to write and the names to remove, so that the local lists match the merged `values`. */
function planBlocklists(local: Blocklist[], note: ExportNote | undefined, values: Values, removedKeys: string[]) {
  const findLocal = (name: string) => local.find((list) => list.name === name);
  const isMergedVersion = (list: Blocklist) => {
    const key = BLOCKLIST_PREFIX + list.name;
    if (note?.version) return encodeBlocklists([list])[key] === values[key];
    return list.time > (findLocal(list.name)?.time ?? Number.NEGATIVE_INFINITY);
  };
  return {
    written: (note?.blocklists ?? []).filter(
      (list) => findLocal(list.name)?.text !== list.text && isMergedVersion(list),
    ),
    removed: local.map(({ name }) => name).filter((name) => removedKeys.includes(BLOCKLIST_PREFIX + name)),
  };
}

export async function planImport(text: string) {
  const { profile, preferences } = await getContext();
  const { note: noteText, values: changes, ...report } = await profile.previewImport(text);
  const localLists = await exportBlocklists();
  const removedKeys = Object.keys(changes).filter((key) => changes[key] === null);
  const merged = Object.entries({ ...profile.values, ...encodeSettings(preferences), ...changes }).filter(
    ([, value]) => value !== null,
  );
  const values = Object.fromEntries(merged) as Values;

  function readExtensionData() {
    try {
      const note = parseNote(noteText);
      const legacyValues = note?.settings && encodeLegacySettings(note.settings, preferences.retentionDays);
      return { note, settings: decodeSettings({ ...legacyValues, ...values }) };
    } catch {
      throw new Error("That export's settings are damaged, so nothing was imported.");
    }
  }
  const { note, settings } = readExtensionData();
  const previousSettings = decodeSettings(encodeSettings(preferences));
  const { excludedSites } = profile.settings;
  const legacyDeniedSites = note?.settings?.deniedSites.filter((site) => !excludedSites.includes(site)) ?? [];
  const changesRetention = settings.retentionDays !== preferences.retentionDays;
  return {
    report,
    previousSettings,
    settings,
    legacyDeniedSites,
    /** The export was made before the publication rule existed. */
    isLegacy: note !== undefined && !note.version,
    blocklists: planBlocklists(localLists, note, values, removedKeys),
    localBlocklistNames: localLists.map(({ name }) => name),
    /** The number of local events that the imported retention period erases. */
    expiredCount: changesRetention ? await countExpiredEvents(settings.retentionDays) : 0,
  };
}

export type ImportPlan = Awaited<ReturnType<typeof planImport>>;

/** Returns `plan` without the texts of its block lists, which are too large for a message. */
export function summarizePlan({ report, blocklists, localBlocklistNames, legacyDeniedSites, ...plan }: ImportPlan) {
  const writtenNames = blocklists.written.map(({ name }) => name);
  return {
    ...plan,
    ...report,
    excludedSites: { ...report.excludedSites, added: [...report.excludedSites.added, ...legacyDeniedSites] },
    blocklists: {
      added: writtenNames.filter((name) => !localBlocklistNames.includes(name)),
      replaced: writtenNames.filter((name) => localBlocklistNames.includes(name)),
      removed: blocklists.removed,
    },
  };
}

export type ImportSummary = ReturnType<typeof summarizePlan>;

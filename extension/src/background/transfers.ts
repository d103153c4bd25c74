// Export and import. An export can be larger than a message, so it is transferred in parts, in order.
import { PART_LENGTH } from "../shared/messages.js";
import { exportBlocklists, prepareBlocklistMerge } from "./blocklists.js";
import { readAllEntries } from "./entries.js";
import { syncHistory } from "./history-sync.js";
import { type ExportNote, type ImportSummary, planImport, summarizePlan } from "./import-plan.js";
import { quarantineUnprovenPages, SCHEMA_VERSION } from "./migrations.js";
import { notifyOpenTabs } from "./open-tabs.js";
import { getContext, getProfile, savePreferences } from "./profile.js";
import { applyRetention } from "./retention.js";

let outgoingText = "";
let incomingText = "";

async function createExport({ only }: { only?: "rules" }): Promise<string> {
  const note: ExportNote = { blocklists: await exportBlocklists(), version: SCHEMA_VERSION };
  return (await getProfile()).export({ only, note: JSON.stringify(note) });
}

async function importExport(text: string): Promise<ImportSummary> {
  const plan = await planImport(text);
  const { settings, previousSettings, legacyDeniedSites } = plan;
  // First, because it rejects lists that are over the size limits, and then nothing must have changed.
  const mergeBlocklists = await prepareBlocklistMerge(plan.blocklists.written, plan.blocklists.removed);
  const previousIds = new Set((plan.isLegacy ? await readAllEntries(await getProfile()) : []).map(({ id }) => id));

  const summary = summarizePlan(plan);
  await (await getProfile()).import(text);
  await savePreferences(settings);
  await mergeBlocklists();
  if (settings.retentionDays !== previousSettings.retentionDays) {
    await applyRetention(settings.retentionDays);
    // Events that were too old for the local period may be within the imported one.
    const { added = 0, tooOld = 0 } = summary.tooOld > 0 ? await (await getProfile()).import(text) : {};
    Object.assign(summary, { added: summary.added + added, tooOld });
  }

  const { profile, preferences } = await getContext();
  if (legacyDeniedSites.length > 0) {
    await profile.configure({ excludedSites: [...profile.settings.excludedSites, ...legacyDeniedSites] });
  }
  if (plan.isLegacy) {
    const importedEntries = (await readAllEntries(profile)).filter(({ id }) => !previousIds.has(id));
    await quarantineUnprovenPages(profile, preferences, importedEntries);
  }
  await notifyOpenTabs();
  syncHistory("reindex");
  return summary;
}

function takeIncomingText(): string {
  const text = incomingText;
  incomingText = "";
  return text;
}

export const transferCommands = {
  /** Resolves to the part of the export that begins at `offset`. An empty part ends the export. */
  async exportPart(offset: number, options: { only?: "rules" }) {
    if (offset === 0) outgoingText = await createExport(options);
    const part = outgoingText.slice(offset, offset + PART_LENGTH);
    if (part === "") outgoingText = "";
    return part;
  },

  importPart(offset: number, part: string) {
    incomingText = incomingText.slice(0, offset) + part;
  },

  /** Each of these consumes the parts that `importPart` received. */
  previewImport: async () => summarizePlan(await planImport(takeIncomingText())),
  finishImport: () => importExport(takeIncomingText()),
};

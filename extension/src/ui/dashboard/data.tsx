import { Download, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { useApp } from "../app.js";
import { Importer } from "../importer.js";
import { Button, Card, Switch } from "../parts.js";
import { background } from "../remote.js";
import { exportProfile, importProfile, previewImport } from "../transfers.js";
import { count } from "../words.js";
import { FileButton } from "./controls.js";
import { describeChanges, describeOmissions } from "./import-summary.js";

const RETENTION_DAYS = [7, 30, 90, 180, 365, 730];
/** About the longest string that a browser can hold. */
const MAX_IMPORT_BYTES = 500_000_000;

/** An export is plain text, one line for each event or rule. */
async function downloadExport(content: "everything" | "rules") {
  const text = await exportProfile(content === "rules" ? { only: "rules" } : {});
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const name = `penchant-${content}-${new Date().toLocaleDateString("sv")}.txt`; // Swedish dates are ISO 8601.
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function Retention() {
  const { preferences, act, notify } = useApp();
  const current = preferences.retentionDays;
  async function changeRetention(select: HTMLSelectElement) {
    const retentionDays = Number(select.value) || null;
    const events = await background.countExpiredEvents(retentionDays);
    if (events > 0 && !confirm(`Erase ${count(events, "event")} older than ${retentionDays} days?`)) {
      select.value = String(current ?? "");
      return;
    }
    await background.prefer({ retentionDays });
    notify({ text: "Saved." });
  }
  return (
    <label class="setting">
      <span>
        Keep activity for
        <small>Likes, rules and added interests do not expire.</small>
      </span>
      <select value={current ?? ""} onChange={(event) => act(changeRetention(event.currentTarget))}>
        {RETENTION_DAYS.map((days) => (
          <option key={days} value={days}>
            {days} days
          </option>
        ))}
        <option value="">As long as it fits</option>
      </select>
    </label>
  );
}

/** Imports an export, after the user has confirmed the list of its changes. Resolves to the text of a notice. */
async function importAfterConfirmation(text: string): Promise<string> {
  const preview = await previewImport(text);
  const changes = describeChanges(preview);
  const question = ["Import this export? It will:", ...changes.map((line) => `• ${line}`)].join("\n");
  if (changes.length > 0 && !confirm(question)) return "Nothing was imported.";
  // An import without visible changes still merges removals, which later imports must respect.
  const summary = await importProfile(text);
  const erasedCount = summary.erased + summary.expiredCount;
  const outcome = `Imported. Added ${count(summary.added, "event")}${erasedCount > 0 ? `, and erased or cut ${erasedCount.toLocaleString("en")}` : ""}.`;
  return [changes.length > 0 ? outcome : "That export changes nothing here.", ...describeOmissions(summary)].join(" ");
}

export function YourDataView() {
  const { status, preferences, act, notify } = useApp();
  const [everywhere, setEverywhere] = useState(false);
  const importExport = async (text: string) => notify({ text: await importAfterConfirmation(text) });
  function wipe() {
    const scope = everywhere ? ", here and wherever you import a later export" : "";
    const question = `Erase ${count(status.events, "event")}, and all rules, lists and interests${scope}? This cannot be undone.`;
    if (confirm(question)) act(background.wipe({ everywhere }), "Everything is erased.");
  }
  return (
    <>
      <Card title="In this browser">
        <dl class="figures">
          <div>
            <dt>Events</dt>
            <dd>{status.events.toLocaleString("en")}</dd>
          </div>
          <div>
            <dt>Size</dt>
            <dd>
              {status.bytes < 1e6 ? `${Math.ceil(status.bytes / 1e3)} kB` : `${(status.bytes / 1e6).toFixed(1)} MB`}
            </dd>
          </div>
        </dl>
        <Retention />
      </Card>
      {preferences.startedAt !== null && (
        <Card title="Learn from the past" hint="Your browser will ask for permission.">
          <Importer />
        </Card>
      )}
      <Card
        title="Export and import"
        hint="A full export holds your history and settings, so keep it private. Importing merges it with what is here: the later change wins. You see the changes first."
      >
        <div class="line">
          <Button icon={Download} onClick={() => act(downloadExport("everything"))}>
            Export everything
          </Button>
          <Button icon={Download} onClick={() => act(downloadExport("rules"))}>
            Export only rules
          </Button>
          <FileButton maxBytes={MAX_IMPORT_BYTES} onText={importExport}>
            Import an export
          </FileButton>
        </div>
      </Card>
      <Card
        title="Wipe"
        hint="Erases all activity, likes, interests, rules and block lists. Your settings and deny list stay."
      >
        <Switch
          label="Wipe my other devices too"
          hint="Export afterwards, and import that there. Earlier exports can then no longer restore anything."
          checked={everywhere}
          onChange={setEverywhere}
        />
        <div class="line">
          <Button kind="danger" icon={Trash2} onClick={wipe}>
            Wipe everything
          </Button>
        </div>
      </Card>
    </>
  );
}

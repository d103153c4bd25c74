import { Bookmark, History, type IconNode } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { type ImportProgress, type ImportSource, type Imports, readImports } from "../shared/imports.js";
import { useApp, useLoaded } from "./app.js";
import { Button, Empty } from "./parts.js";
import { background } from "./remote.js";
import { count } from "./words.js";

const SOURCES: { source: ImportSource; icon: IconNode; offer: string }[] = [
  {
    source: "history",
    icon: History,
    offer: "Titles, addresses and times. From then on, what you delete there is forgotten here.",
  },
  { source: "bookmarks", icon: Bookmark, offer: "Each bookmark, old or new, counts as a like until you delete it." },
];

/** Firefox for Android has neither API. Elsewhere each appears only once its permission is granted. */
async function readAvailableSources() {
  const permissions: string[] = chrome.runtime.getManifest().optional_permissions ?? [];
  const { os } = await chrome.runtime.getPlatformInfo();
  return SOURCES.filter(({ source }) => chrome[source] || (os !== "android" && permissions.includes(source)));
}

function describeProgress({ state, done, total, skipped, problem }: ImportProgress): string {
  if (state === "stopped") return `Stopped: ${problem}`;
  if (state === "running") return total > 0 ? `${done.toLocaleString("en")} of ${count(total, "page")}…` : "Reading…";
  return `Learned from ${count(done - skipped, "page")}, and left out ${skipped.toLocaleString("en")} that could be private.`;
}

/** Offers to learn from the browser's history and bookmarks, and shows the progress. */
export function Importer() {
  const { act } = useApp();
  const sources = useLoaded(readAvailableSources);
  const [imports, setImports] = useState<Imports>({});
  useEffect(() => {
    const load = () => readImports().then(setImports);
    load();
    chrome.storage.local.onChanged.addListener(load);
    return () => chrome.storage.local.onChanged.removeListener(load);
  }, []);

  async function startImport(source: ImportSource) {
    const isGranted = await chrome.permissions.request({ permissions: [source] });
    if (!isGranted) throw new Error(`Without permission, Penchant cannot read your ${source}.`);
    await background.startImport(source);
  }

  if (sources?.length === 0) return <Empty>This browser does not let extensions read its history or bookmarks.</Empty>;
  return (
    <ul class="rows">
      {sources?.map(({ source, icon, offer }) => {
        const progress = imports[source];
        return (
          <li key={source} class="setting">
            <span>
              Your {source}
              <small aria-live="polite">{progress ? describeProgress(progress) : offer}</small>
              {progress?.state === "running" && (
                <progress aria-label={`Learning from ${source}`} value={progress.done} max={progress.total || 1} />
              )}
            </span>
            <Button icon={icon} onClick={() => act(startImport(source))}>
              {progress?.state === "stopped" ? `Go on with ${source}` : `Learn from ${source}`}
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

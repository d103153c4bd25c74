import {
  type Catalogue,
  type HistoryEntry,
  loadCatalogue,
  loadMeaning,
  type Meaning,
  open,
  type Profile,
  type Summary,
} from "penchant";
import { useEffect, useState } from "preact/hooks";
import type { Entry } from "./library.js";
import { clearNotice, reportFailure } from "./notice.js";
import { applyPreset } from "./presets.js";
import { addStoredName, deleteDatabase, listStoredNames } from "./profiles.js";

/** The open profile. A new object after each change, so that components render again. */
export interface Session {
  name: string;
  profile: Profile;
  summary: Summary;
  /** The latest events. */
  history: HistoryEntry[];
}

const HISTORY_LIMIT = 10;

let meaning: Promise<Meaning> | undefined;

/** The pack is fetched once. Call this after the first paint. */
const ensurePack = () => (meaning ??= loadMeaning("en.bin"));

/** The entries, indexed to recommend from: by meaning or, if the pack fails to load, by words. */
export function useCatalogue(entries: Entry[]): Catalogue<Entry> | undefined {
  const [catalogue, setCatalogue] = useState<Catalogue<Entry>>();
  useEffect(() => {
    const pack = ensurePack().catch(() => undefined);
    reportFailure(pack.then((meaning) => loadCatalogue(entries, { meaning })).then(setCatalogue));
  }, [entries]);
  return catalogue;
}

/**
 * Opens the named profile. One that is new stays in memory until its owner consents to storing it. One that has been
 * taken off the list of stored profiles is deleted as it closes.
 */
export function useSession(name: string): Session | undefined {
  const [session, setSession] = useState<Session>();

  useEffect(() => {
    const profilePromise = open({ name, storage: listStoredNames().includes(name) ? "indexeddb" : "memory" });
    let isCurrent = true;
    let isStored = false;

    async function subscribeTo(profile: Profile): Promise<void> {
      async function refresh(): Promise<void> {
        if (!isCurrent) return;
        if (!isStored && profile.status.storage === "indexeddb") {
          isStored = true;
          addStoredName(name);
        }
        applyPreset(profile);
        const [summary, history] = await Promise.all([profile.summary(), profile.history({ limit: HISTORY_LIMIT })]);
        if (isCurrent) setSession({ name, profile, summary, history });
      }
      profile.subscribe(() => reportFailure(refresh()));
      await refresh();
      if (profile.status.problem?.code === "no-wasm") return;

      // Effects run after paint, so the lists are up and ranked by words while the pack downloads.
      const pack = await ensurePack();
      if (isCurrent) await profile.setMeaning(pack);
    }

    async function closeProfile(profile: Profile): Promise<void> {
      await profile.close();
      if (isStored && !listStoredNames().includes(name)) await deleteDatabase(name);
    }

    reportFailure(profilePromise.then(subscribeTo));
    return () => {
      isCurrent = false;
      setSession(undefined);
      clearNotice();
      reportFailure(profilePromise.then(closeProfile));
    };
  }, [name]);

  return session?.name === name ? session : undefined;
}

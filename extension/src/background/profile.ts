import { type ErrorCode, loadMeaning, open, type Profile, type Status } from "penchant/slim";
import { Policy } from "../privacy/policy.js";
import { type Preferences, readPreferences } from "../shared/preferences.js";
import { loadAccountHosts } from "./account-hosts.js";
import { migrateStoredData } from "./migrations.js";
import { encodeSettings, recordChanges } from "./synced-settings.js";

let profilePromise: Promise<Profile> | undefined;
/** Cached, because ranking waits for them. Only `savePreferences` writes them. */
let preferencesPromise = readPreferences();
let hasMeaning = true;

async function openProfile(): Promise<Profile> {
  const wasm = chrome.runtime.getURL("core.wasm");
  const [preferences, meaning] = await Promise.all([
    preferencesPromise,
    loadMeaning(chrome.runtime.getURL("meaning.bin"), { wasm }).catch(() => undefined),
  ]);
  hasMeaning = meaning !== undefined;
  const profile = await open({ wasm, meaning, retentionDays: preferences.retentionDays ?? undefined });
  // If storage fails, `profile.status` reports it, and the next start repeats the migration.
  await migrateStoredData(profile, preferences).catch(() => {});
  return profile;
}

/** Resolves to the only profile. It is opened on first use after each start of the background, and after a crash. */
export async function getProfile(): Promise<Profile> {
  profilePromise ??= openProfile();
  const requested = profilePromise;
  if ((await requested).status.problem?.code === "crashed" && profilePromise === requested) reopenProfile();
  return profilePromise;
}

/** Closes and opens the profile. That applies `retentionDays`, which is an option of `open`. */
export function reopenProfile(): Promise<Profile> {
  profilePromise = Promise.resolve(profilePromise)
    .then((previous) => previous?.close())
    .then(openProfile);
  return profilePromise;
}

/** Resolves to the profile's status, in which a missing meaning pack counts as a problem. */
export async function getStatus(): Promise<Omit<Status, "problem"> & { problem?: { code: ErrorCode } }> {
  const { status } = await getProfile();
  return hasMeaning ? status : { ...status, problem: status.problem ?? { code: "invalid-meaning" } };
}

export async function savePreferences(changes: Partial<Preferences>): Promise<void> {
  const previous = await preferencesPromise;
  await chrome.storage.local.set(changes);
  preferencesPromise = readPreferences();
  await recordChanges(getProfile, encodeSettings(previous), encodeSettings({ ...previous, ...changes }));
}

/** Resolves to the profile and everything that decides what it may learn. */
export async function getContext() {
  const [profile, preferences, accountHosts] = await Promise.all([
    getProfile(),
    preferencesPromise,
    loadAccountHosts(),
  ]);
  const isLearning = preferences.startedAt !== null && !profile.settings.paused;
  return { profile, preferences, isLearning, policy: new Policy(preferences, profile, accountHosts) };
}

export type ProfileContext = Awaited<ReturnType<typeof getContext>>;

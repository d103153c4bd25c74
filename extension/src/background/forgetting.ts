import type { Forget } from "penchant/slim";
import { clearPendingClicks } from "./pending-clicks.js";
import { getProfile, savePreferences } from "./profile.js";
import { clearSearches } from "./searches.js";

/** Forgets `selection` in the profile, and clears the state from which a late report could restore it. */
export async function forget(selection: Forget): Promise<{ forgotten: number }> {
  await Promise.all([clearPendingClicks(), clearSearches(), savePreferences({ forgottenAt: Date.now() })]);
  return (await getProfile()).forget(selection);
}

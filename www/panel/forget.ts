import type { Forget, Profile } from "penchant";
import { formatEntryCount } from "../messages.js";
import { notify } from "../notice.js";

/** Asks the user to confirm the number of affected events, and then erases them. */
export async function confirmAndForget(profile: Profile, what: Forget): Promise<void> {
  const matches = await profile.countForget(what);
  if (matches === 0) return notify("Nothing in your history matches that.");
  if (confirm(`This erases ${formatEntryCount(matches)}, for good. Go on?`)) await forget(profile, what);
}

export async function forget(profile: Profile, what: Forget): Promise<void> {
  notify(`Forgot ${formatEntryCount((await profile.forget(what)).forgotten)}.`);
}

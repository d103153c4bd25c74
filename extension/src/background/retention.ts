import type { Forget } from "penchant/slim";
import { DAY_MS } from "../shared/preferences.js";
import { forget } from "./forgetting.js";
import { getProfile, reopenProfile } from "./profile.js";

const selectExpired = (retentionDays: number): Forget => ({
  until: Math.max(0, Date.now() - retentionDays * DAY_MS),
  keepLikes: true,
});

/** Resolves to the number of stored events that a retention period of `retentionDays` would erase. */
export async function countExpiredEvents(retentionDays: number | null): Promise<number> {
  return retentionDays === null ? 0 : (await getProfile()).countForget(selectExpired(retentionDays));
}

/** Applies a period that was just saved. The profile alone would only hide expired events at first, so this erases them. */
export async function applyRetention(retentionDays: number | null): Promise<void> {
  if (retentionDays !== null && (await countExpiredEvents(retentionDays)) > 0)
    await forget(selectExpired(retentionDays));
  await reopenProfile();
}

import { connectToTab } from "../shared/messages.js";
import type { BackgroundToTabCalls } from "../shared/tab-calls.js";
import { savePreferences } from "./profile.js";

/**
 * Notifies the active tabs that a rule, a block list or a setting changed. The others check when they are next shown.
 * Tabs cannot listen to storage, whose events evict a page from the back/forward cache.
 */
export async function notifyOpenTabs(): Promise<void> {
  await savePreferences({ steeredAt: Date.now() });
  for (const { id = chrome.tabs.TAB_ID_NONE } of await chrome.tabs.query({ active: true })) {
    // Not awaited: a tab may be frozen, or have no content script.
    connectToTab<BackgroundToTabCalls>(id)
      .applyPreferences()
      .catch(() => {});
  }
}

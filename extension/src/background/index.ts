// The browser may stop this script at any time. It restarts it only for listeners that were added before the first
// await, so all of them are added here.
import { onLastReport } from "../shared/last-report.js";
import { serve } from "../shared/messages.js";
import { onBookmarkChanged, onBookmarkCreated, syncBookmarks } from "./bookmarks.js";
import { commands } from "./commands.js";
import { onShortcut } from "./for-you.js";
import { checkLatestVisits, onHistoryRemoved, syncHistory } from "./history-sync.js";
import { updateIcon } from "./icon.js";
import { resumeImports } from "./importing.js";
import { onKeywordChanged, onKeywordEntered } from "./omnibox.js";
import { pageCalls } from "./page-calls.js";
import { panelCalls } from "./panel-calls.js";

serve((sender) => {
  checkLatestVisits();
  const { protocol, pathname } = URL.parse(sender.url ?? "") ?? {};
  if (protocol !== location.protocol) return pageCalls(sender);
  return pathname === "/panel.html" ? panelCalls(sender) : commands;
});
onLastReport((report) => pageCalls({}).learn(report));
// Firefox for Android has no omnibox API.
chrome.omnibox?.onInputChanged.addListener(onKeywordChanged);
chrome.omnibox?.onInputEntered.addListener(onKeywordEntered);
// It has no keyboard shortcuts either.
chrome.commands?.onCommand.addListener(onShortcut);

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  if (reason === "install") await chrome.tabs.create({ url: "welcome.html" });
  // The dashboard shows the pages that the update quarantined.
  else if (reason === "update" && (await commands.countForget({ quarantined: true })) > 0)
    await chrome.runtime.openOptionsPage();
});
// Having a listener is what makes the browser start this script when it starts itself.
chrome.runtime.onStartup.addListener(() => {});

/** These APIs exist only once their optional permission is granted. Adding a listener twice does nothing. */
function addOptionalListeners(): void {
  chrome.history?.onVisitRemoved.addListener(onHistoryRemoved);
  chrome.bookmarks?.onCreated.addListener(onBookmarkCreated);
  chrome.bookmarks?.onRemoved.addListener(onBookmarkChanged);
  chrome.bookmarks?.onChanged.addListener(onBookmarkChanged);
}
addOptionalListeners();

/**
 * Syncs the changes that no listener saw: those before the browser started and, in Firefox, those after a permission
 * was granted, since a listener added then does not restart the background. Session storage marks that this has run.
 */
async function syncMissedChanges(): Promise<void> {
  if ((await chrome.storage.session.get("isListening")).isListening) return;
  await Promise.all([syncHistory("startup"), syncBookmarks()]);
  await chrome.storage.session.set({ isListening: true });
}
const initialSync = syncMissedChanges();

chrome.permissions.onAdded.addListener(async () => {
  addOptionalListeners();
  await initialSync.finally(() => chrome.storage.session.remove("isListening"));
  await Promise.all([syncHistory("reindex"), syncBookmarks()]);
});

updateIcon();
resumeImports();

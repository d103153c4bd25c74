import { getContext } from "./profile.js";

const COLOUR = "#c2410c";
const INACTIVE_COLOUR = "#6f645b";

/** Shows on the icon, in every tab, whether Penchant is learning. */
export async function updateIcon(): Promise<void> {
  const { isLearning, preferences } = await getContext();
  const icon = isLearning ? "icon" : "paused";
  const state = preferences.startedAt === null ? "not started" : "paused";
  const tabs = isLearning ? [] : await chrome.tabs.query({});
  await Promise.all([
    chrome.action.setIcon({ path: { 16: `/icons/${icon}-16.png`, 32: `/icons/${icon}-32.png` } }),
    chrome.action.setTitle({ title: isLearning ? "Penchant" : `Penchant: ${state}` }),
    chrome.action.setBadgeText({ text: isLearning ? "" : "off" }),
    chrome.action.setBadgeBackgroundColor({ color: isLearning ? COLOUR : INACTIVE_COLOUR }),
    chrome.action.setBadgeTextColor({ color: "#ffffff" }),
    ...tabs.map(({ id }) => showBadge(id, 0)),
  ]);
}

/** Shows a count or the offer of "For you" on one tab. Null, unlike "", uncovers the values for all tabs, such as "off". */
export async function showBadge(tabId: number | undefined, state: number | "offer"): Promise<void> {
  const text = (state === "offer" ? "+" : state > 0 ? String(state) : null) as string;
  const title = state === "offer" ? "Penchant: For you is available on this page" : "";
  // Both reject if the tab has closed.
  await Promise.allSettled([chrome.action.setBadgeText({ tabId, text }), chrome.action.setTitle({ tabId, title })]);
}

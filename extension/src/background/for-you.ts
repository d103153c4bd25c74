// The settings of "For you": the sites where it is on, and the layouts that the person taught.
import { connectToTab, type Sender } from "../shared/messages.js";
import { createTaskQueue } from "../shared/queue.js";
import type { BackgroundToTabCalls } from "../shared/tab-calls.js";
import { getSiteName, parseWebUrl } from "../shared/url.js";
import { parseSite } from "../sites/custom.js";
import { createDefaultSite, getAllSites } from "../sites/index.js";
import { findListSite, isHostOf, type Layout, type Site } from "../sites/site.js";
import { notifyOpenTabs } from "./open-tabs.js";
import { getContext, savePreferences } from "./profile.js";

const MAX_LAYOUTS = 12;

/** Each change reads the preferences that the previous one wrote. */
const enqueue = createTaskQueue();

/** Turns "For you" on or off for the site of `url`. Null removes the choice, so that the setting for all sites applies. */
export function setForYou(url: string, isOn: boolean | null): Promise<void> {
  return enqueue(async () => {
    const site = getSiteName(url);
    if (!site) throw new Error("For you works only on web pages.");
    const others = Object.entries((await getContext()).preferences.forYouSites).filter(([other]) => other !== site);
    await savePreferences({ forYouSites: Object.fromEntries(isOn === null ? others : [...others, [site, isOn]]) });
    await notifyOpenTabs();
  });
}

export const forYouCommands = {
  setForYou,

  async setForYouEverywhere(forYouEverywhere: boolean) {
    await savePreferences({ forYouEverywhere });
    await notifyOpenTabs();
  },
};

/** Stores `layout` as the first layout of the custom site for `page`, which starts as a copy of the bundled one. */
async function saveLayout(page: URL, layout: Layout): Promise<Site> {
  const { preferences } = await getContext();
  const sites = getAllSites(preferences);
  // Of several sites for one page, a card belongs to the one that is read as cards.
  const base =
    findListSite(
      sites.filter(({ optIn }) => optIn),
      page,
    ) ??
    findListSite(sites, page) ??
    createDefaultSite(page);
  const otherLayouts = base.layouts.filter(({ result }) => result !== layout.result);
  const site = parseSite(JSON.stringify({ ...base, layouts: [layout, ...otherLayouts].slice(0, MAX_LAYOUTS) }));
  const isReplaced = (other: Site) => other.pages === site.pages && isHostOf(other, page.hostname);
  await savePreferences({ customSites: [site, ...preferences.customSites.filter((other) => !isReplaced(other))] });
  return site;
}

/** The calls of a content script. Each affects only the sender's own site. */
export function createForYouCalls(sender: Sender) {
  const senderUrl = sender.url ?? "";
  return {
    /** Whether the setting for all sites covers the sender's. It omits local, sensitive and denied sites. */
    async isOrdinarySite() {
      const refusal = (await getContext()).policy.getSiteRefusal(senderUrl);
      return refusal === undefined || refusal === "not-allowed";
    },

    setForYou: (isOn: boolean) => setForYou(senderUrl, isOn),

    /** `url` is the tab's current URL. An application changes it without changing `sender.url`. */
    async saveTaughtLayout(url: string, layout: Layout) {
      const page = parseWebUrl(url);
      if (!page || page.origin !== parseWebUrl(senderUrl)?.origin) throw new Error("That page is not in this tab.");
      const site = await enqueue(() => saveLayout(page, layout));
      await (site.optIn ? setForYou(url, true) : notifyOpenTabs());
    },
  };
}

/** Handles the keyboard shortcut, which is the extension's only command. */
export function onShortcut(_command: string, tab?: chrome.tabs.Tab): void {
  connectToTab<BackgroundToTabCalls>(tab?.id ?? chrome.tabs.TAB_ID_NONE)
    .toggleForYou()
    .catch(() => {}); // The tab has no content script.
}

import type { Preferences } from "./preferences.js";
import { getSiteName } from "./url.js";

/** "on" and "off" were chosen for the site. The other two follow from the setting for all sites. */
export type ForYouSetting = "on" | "off" | "everywhere" | "undecided";

export function getForYouSetting({ forYouSites, forYouEverywhere }: Preferences, url: string): ForYouSetting {
  const site = getSiteName(url) ?? "";
  if (Object.hasOwn(forYouSites, site)) return forYouSites[site] ? "on" : "off";
  return forYouEverywhere ? "everywhere" : "undecided";
}

export const isSwitchedOn = (setting: ForYouSetting) => setting === "on" || setting === "everywhere";

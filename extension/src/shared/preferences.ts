import type { Site } from "../sites/site.js";

/** The extension's own settings. Pause, the deny list and the rules belong to the profile. */
export interface Preferences {
  /** When Start was pressed, or the profile last wiped. Null until then. History is imported up to here. */
  startedAt: number | null;
  /** When learning last began: at Start, a wipe or the end of a pause. Pages opened earlier are not learned. */
  learningSince: number;
  /** Every pause, so that history and bookmarks from it stay out. One that is under way has no end. */
  pauses: { from: number; to?: number }[];
  /** When anything was last forgotten. Tabs that were open then must not bring it back. */
  forgottenAt: number;
  /** When a rule, a block list or a switch for result pages last changed. */
  steeredAt: number;
  /** Null keeps activity until the profile is full. */
  retentionDays: number | null;
  allowOnly: boolean;
  allowedSites: string[];
  searxngHosts: string[];
  customSites: Site[];
  /** Interleave the site's order with the personal one, for "Is it helping?". */
  trial: boolean;
  /** Show a button on each result. */
  pageControls: boolean;
  /** Whether "For you" is on for the sites that `forYouSites` does not name. */
  forYouEverywhere: boolean;
  /** Whether "For you" is on, by host without "www.". */
  forYouSites: Record<string, boolean>;
}

export const defaultPreferences: Preferences = {
  startedAt: null,
  learningSince: 0,
  pauses: [],
  forgottenAt: 0,
  steeredAt: 0,
  retentionDays: 180,
  allowOnly: false,
  allowedSites: [],
  searxngHosts: [],
  customSites: [],
  trial: false,
  pageControls: true,
  forYouEverywhere: false,
  forYouSites: {},
};

export const DAY_MS = 86_400_000;

/** Any part of the extension may read them, without waking the background. Only the background writes them. */
export function readPreferences(): Promise<Preferences> {
  return chrome.storage.local.get<Preferences>(defaultPreferences);
}

// The extension's settings and block lists, encoded as entries of `profile.values`. The profile merges those between
// devices key by key: the later change wins, and removals propagate. A default is encoded as an absent key.
import type { Profile } from "penchant/slim";
import { hash } from "../shared/hash.js";
import { defaultPreferences, type Preferences } from "../shared/preferences.js";
import { getHost } from "../shared/url.js";
import { parseSite } from "../sites/custom.js";
import type { Site } from "../sites/site.js";

export type Values = Record<string, string>;

const SWITCHES = ["allowOnly", "pageControls", "forYouEverywhere"] as const;
const HOST_LISTS = ["allowedSites", "searxngHosts"] as const;
const SCALARS = [...SWITCHES, "retentionDays"] as const;
const PREFIX = "extension/";
/** The profile includes keys under "rules/" in an export of rules, and removes them in a wipe. */
export const BLOCKLIST_PREFIX = "rules/blocklist/";

/** The preferences that exports carry. Pause and this browser's timestamps stay on the device. */
export type SyncedSettings = Pick<
  Preferences,
  (typeof SCALARS)[number] | (typeof HOST_LISTS)[number] | "forYouSites" | "customSites"
>;

const getSiteKey = ({ hosts, pages }: Site) => hash(`${hosts.toSorted()} ${pages}`);

export function encodeSettings(settings: SyncedSettings): Values {
  const entries = [
    ...SCALARS.filter((name) => settings[name] !== defaultPreferences[name]).map((name) => [name, settings[name]]),
    ...HOST_LISTS.flatMap((name) => settings[name].map((host) => [`${name}/${host}`, true])),
    ...Object.entries(settings.forYouSites).map(([host, isOn]) => [`forYouSites/${host}`, isOn]),
    ...settings.customSites.map((site) => [`customSites/${getSiteKey(site)}`, site]),
  ];
  // Sorted keys, because extension storage does not keep the order of an object's properties.
  const sortKeys = (_: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return Object.fromEntries(entries.map(([key, value]) => [PREFIX + key, JSON.stringify(value, sortKeys)]));
}

/** The inverse of `encodeSettings`. Throws if a value is invalid. */
export function decodeSettings(values: Values): SyncedSettings {
  const readMembers = (name: string) => {
    const prefix = `${PREFIX}${name}/`;
    const entries = Object.entries(values).filter(([key]) => key.startsWith(prefix));
    return entries.map(([key, value]) => [key.slice(prefix.length), value] as const);
  };
  const readHosts = (name: string) => {
    const members = readMembers(name);
    if (!members.every(([host]) => getHost(host))) throw new TypeError(`${name} has an invalid host`);
    return members;
  };
  const readScalar = <Name extends (typeof SCALARS)[number]>(name: Name): Preferences[Name] => {
    const text = values[PREFIX + name];
    const value = text === undefined ? defaultPreferences[name] : JSON.parse(text);
    const isValid =
      name === "retentionDays" ? value === null || (Number.isFinite(value) && value > 0) : typeof value === "boolean";
    if (!isValid) throw new TypeError(`${name} has an invalid value`);
    return value;
  };
  return {
    allowOnly: readScalar("allowOnly"),
    pageControls: readScalar("pageControls"),
    forYouEverywhere: readScalar("forYouEverywhere"),
    retentionDays: readScalar("retentionDays"),
    allowedSites: readHosts("allowedSites").map(([host]) => host),
    searxngHosts: readHosts("searxngHosts").map(([host]) => host),
    forYouSites: Object.fromEntries(readHosts("forYouSites").map(([host, value]) => [host, value === "true"])),
    customSites: readMembers("customSites").map(([, json]) => parseSite(json)),
  };
}

/** A list's text is too large for a value. Its checksum is merged, and the text is in the export's note. */
export function encodeBlocklists(lists: { name: string; text: string }[]): Values {
  return Object.fromEntries(lists.map(({ name, text }) => [BLOCKLIST_PREFIX + name, `${text.length} ${hash(text)}`]));
}

/** Returns the keys whose values differ, each with its value in `next`, or with null if it was removed. */
function diffValues(previous: Values, next: Values): Record<string, string | null> {
  const changedKeys = Object.keys({ ...previous, ...next }).filter((key) => previous[key] !== next[key]);
  return Object.fromEntries(changedKeys.map((key) => [key, next[key] ?? null]));
}

/** Records a local change in the profile, which gives it the time that later merges compare. */
export async function recordChanges(getProfile: () => Promise<Profile>, previous: Values, next: Values): Promise<void> {
  const changes = diffValues(previous, next);
  if (Object.keys(changes).length > 0) await (await getProfile()).setValues(changes);
}

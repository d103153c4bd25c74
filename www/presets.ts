// Presets for a new profile: summaries in the format of `share()`, written for the demo.
import type { GroupsFile, Profile, Rule } from "penchant";

const WORDS = {
  Cooking: "sauce soup bread cheese cake baked dessert stew",
  Space: "constellation star planet galaxy astronomer telescope orbit spacecraft",
  Music: "music composer instrument guitar jazz opera piano stringed",
  Nature: "bird songbird flowers whale shark plumage wildlife perennial",
};

export const PRESET_NAMES = Object.keys(WORDS);

const PRESETS: GroupsFile = {
  penchant: "groups",
  version: 1,
  groups: Object.entries(WORDS).map(([name, words]) => {
    return { name, people: 1, words: Object.fromEntries(words.split(" ").map((word) => [word, 2])) };
  }),
};

/**
 * `startFrom` stores nothing, so the choice is kept as a rule about a URL that no entry has. That way it is
 * exported, imported and reset with the rest of the profile, and reaches other tabs.
 */
const createPresetRule = (name: string): Rule => ({
  kind: "path",
  value: `start.invalid/${name.toLowerCase()}`,
  action: "raise",
});

/** Returns the name of the preset that `rule` encodes, if any. */
export const findPresetOfRule = (rule: Rule) =>
  PRESET_NAMES.find((name) => createPresetRule(name).value === rule.value);

export const getActivePreset = (profile: Profile) => profile.rules.map(findPresetOfRule).findLast(Boolean);

/** Without a name it clears the preset. */
export function selectPreset(profile: Profile, name?: string): Promise<unknown> {
  return Promise.all([
    profile.removeRules(PRESET_NAMES.map(createPresetRule)),
    name && profile.setRules(createPresetRule(name)),
  ]);
}

const appliedPresets = new WeakMap<Profile, string | undefined>();

/** Calls `startFrom` if the stored preset has changed. */
export function applyPreset(profile: Profile): void {
  const name = getActivePreset(profile);
  if (appliedPresets.get(profile) === name) return;
  appliedPresets.set(profile, name);
  profile.startFrom(name && PRESETS, name);
}

import { inOption } from "../check.js";
import {
  findGroupPreferences,
  formatSummary,
  type GroupPreferences,
  readAllPreferences,
  readGroups,
} from "../groups-file.js";
import { Packer } from "../packer.js";
import type { GroupsFile, Item, Profile } from "../types.js";
import type { Session } from "./session.js";

type Methods = "resembles" | "unread" | "share" | "startFrom" | "whoKnows";

export function createGroupMethods(session: Session, file: GroupsFile | undefined): Pick<Profile, Methods> {
  // A file's items are plain ones, whatever `toItem` reads.
  const pack = (items: readonly Item[]) => new Packer(session.runtime.limits).writeItems(items).copy();
  const packPreferences = (preferences: GroupPreferences) => ({ ...preferences, items: pack(preferences.items) });
  const noop = () => {};
  const returnEmpty = () => [];

  if (file) {
    const { everyone, groups } = readAllPreferences(file);
    session.callSync(
      (core) => core.setGroups(packPreferences(everyone), file.openings ?? 0, groups.map(packPreferences)),
      noop,
    );
  }

  function startFrom(preferences: GroupPreferences | undefined): void {
    session.callSync(
      (core) => core.startFrom(preferences?.name ?? "", preferences && packPreferences(preferences)),
      noop,
    );
    session.onMeaning = preferences && (() => startFrom(preferences));
    session.notifyListeners();
  }

  return {
    resembles: () =>
      session.callSync((core) => {
        const resemblances = core.resembles();
        return (file?.groups ?? [])
          .map(({ name, people }, index) => ({ name, people, resemblance: resemblances[index] }))
          .sort((a, b) => b.resemblance - a.resemblance);
      }, returnEmpty),

    unread(options) {
      const items = file?.items ?? [];
      return session.callSync(
        (core) => Array.from(core.unread(pack(items), options ?? {}), (index) => items[index]),
        returnEmpty,
      );
    },

    async share(options = {}) {
      const name = inOption.checkString(inOption.checkFields(options, "the options", ["name"]).name, "name");
      return formatSummary(name, await session.read((core) => core.share()));
    },

    startFrom: (from, name) => startFrom(from == null ? undefined : findGroupPreferences(readGroups(from), name)),

    whoKnows: (subject, summaries) =>
      session.callSync((core) => {
        const scoreSummary = (summary: unknown, from: number) => {
          const preferences = findGroupPreferences(readGroups(summary));
          return { name: preferences.name, from, score: core.knowledge(packPreferences(preferences), subject) };
        };
        return inOption
          .checkArray(summaries, "summaries", 10_000)
          .map(scoreSummary)
          .sort((a, b) => b.score - a.score);
      }, returnEmpty),
  };
}

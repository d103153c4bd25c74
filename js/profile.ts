// Puts a profile together. Each part in js/profile has its other half in crates/wasm/src/methods.
import { createGroupMethods } from "./profile/groups.js";
import { createHistoryMethods } from "./profile/history.js";
import { createLearningMethods } from "./profile/learning.js";
import { createPreferenceMethods } from "./profile/preferences.js";
import { createRankingMethods } from "./profile/ranking.js";
import { createRecallMethods } from "./profile/recall.js";
import { createRecommendMethods } from "./profile/recommending.js";
import type { Session } from "./profile/session.js";
import { createTransferMethods } from "./profile/transfer.js";
import type { GroupsFile, Profile } from "./types.js";

export function createProfile<T>(session: Session, groupsFile: GroupsFile | undefined): Profile<T> {
  return {
    get status() {
      return session.status;
    },
    get settings() {
      return session.callSync(
        (core) => core.settings(),
        () => ({ paused: false, personalise: true, excludedSites: [] }),
      );
    },
    get rules() {
      return session.callSync(
        (core) => core.rules(),
        () => [],
      );
    },
    get values() {
      return session.callSync(
        (core) => Object.fromEntries(core.values()),
        () => ({}),
      );
    },
    ...createLearningMethods<T>(session),
    ...createRankingMethods<T>(session),
    ...createRecommendMethods<T>(session),
    ...createHistoryMethods<T>(session),
    ...createRecallMethods(session),
    ...createPreferenceMethods(session),
    ...createTransferMethods(session),
    ...createGroupMethods(session, groupsFile),
    setMeaning: (meaning) => session.setMeaning(meaning),
    startStoring: () => session.startStoring(),
    preventEviction: () => session.preventEviction(),
    subscribe: (listener) => session.subscribe(listener),
    close: () => session.close(),
  };
}

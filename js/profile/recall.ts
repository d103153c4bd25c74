import type { Profile } from "../types.js";
import type { Session } from "./session.js";

export function createRecallMethods(session: Session): Pick<Profile, "recall"> {
  return {
    recall: (query, options) =>
      session.read(
        (core) => core.recall(query ?? "", options ?? {}),
        () => [],
      ),
  };
}

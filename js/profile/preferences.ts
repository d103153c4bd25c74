import type { Task } from "../generated/core.js";
import type { Profile, Stored, Summary } from "../types.js";
import type { Session } from "./session.js";

type PreferenceMethods =
  "summary" | "addInterest" | "removeInterest" | "setRules" | "removeRules" | "configure" | "setValues";

export function createPreferenceMethods(session: Session): Pick<Profile, PreferenceMethods> {
  return {
    summary: () =>
      session.read(
        (core) => core.summary() as Task<Summary>,
        () => ({ interests: [], sites: [], words: [], topics: [] }),
      ),

    addInterest: (text) => session.store((core) => core.addInterest(text)),

    async removeInterest(id) {
      const { stored, undo } = await session.write((core) => core.removeInterest(id));
      let undone: Promise<Stored> | undefined;
      return { stored, undo: () => (undone ??= session.store(() => undo)) };
    },

    setRules: (rules) => session.store((core) => core.setRules(rules)),
    removeRules: (targets) => session.store((core) => core.removeRules(targets)),
    configure: (settings) => session.store((core) => core.configure(settings)),
    setValues: (values) => session.store((core) => core.setValues(values)),
  };
}

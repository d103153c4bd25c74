import type { Packed } from "../generated/core.js";
import type { Profile } from "../types.js";
import { splitOption } from "./options.js";
import type { Session } from "./session.js";

type HistoryMethods =
  "history" | "forget" | "countForget" | "quarantine" | "onSites" | "pageKeys" | "registrableDomains";

export function createHistoryMethods<T>(session: Session): Pick<Profile<T>, HistoryMethods> {
  /** Returns the core's two arguments: the other conditions, and the packed `item`. */
  function packConditions<C extends { item?: T }>(conditions: C): [Omit<C, "item">, Packed] {
    const [item, others] = splitOption(conditions, "item");
    const items = item == null ? [] : [item];
    return [others, session.createPacker().writeItems(items, "item").view()];
  }

  return {
    history: (options) =>
      session.read(
        (core) => core.history(...packConditions(options ?? {})),
        () => [],
      ),

    // There is no fallback: without a core it must reject, not report success.
    forget: async (what) => ({ forgotten: await session.write((core) => core.forget(...packConditions(what))) }),
    countForget: (what) => session.read((core) => core.countForget(...packConditions(what))),
    quarantine: (what) =>
      session.store((core) => (what === null ? core.releaseQuarantine() : core.quarantine(...packConditions(what)))),

    onSites: (sites, urls) => session.callSync((core) => Array.from(core.onSites(sites, urls), Boolean)),
    pageKeys: (urls) => session.callSync((core) => core.pageKeys(urls)),
    registrableDomains: (urls) => session.callSync((core) => core.registrableDomains(urls)),
  };
}

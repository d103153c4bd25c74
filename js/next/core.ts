// The part of the API that <penchant-next> calls. Its wasm has no other methods: see the features of crates/wasm.
import { readCatalogue } from "../catalogue.js";
import { startInlineRuntime } from "../inline-runtime.js";
import { createHistoryMethods } from "../profile/history.js";
import { createLearningMethods } from "../profile/learning.js";
import { createRecommendMethods } from "../profile/recommending.js";
import { Session } from "../profile/session.js";
import type { Catalogue, Item, OpenOptions, Profile } from "../types.js";

export type VisitorProfile = Pick<
  Profile,
  "status" | "learn" | "recommend" | "history" | "forget" | "subscribe" | "startStoring" | "close"
>;

export async function open({
  name = "default",
  storage,
}: Pick<OpenOptions, "name" | "storage"> = {}): Promise<VisitorProfile> {
  const session = new Session(await startInlineRuntime(), { name });
  await session.open(storage !== "memory");
  return {
    get status() {
      return session.status;
    },
    ...createLearningMethods<Item>(session),
    ...createRecommendMethods<Item>(session),
    ...createHistoryMethods<Item>(session),
    subscribe: (listener) => session.subscribe(listener),
    startStoring: () => session.startStoring(),
    close: () => session.close(),
  };
}

export function loadCatalogue(url: string): Promise<Catalogue> {
  return readCatalogue(url, undefined, startInlineRuntime());
}

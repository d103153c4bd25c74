import type { Profile } from "penchant";
import type { Entry } from "./library.js";
import { notify, reportFailure } from "./notice.js";
import type { Session } from "./session.js";

type FeedbackType = "like" | "dislike";

/** Toggles run in sequence, so that the second click of a double click undoes the first. */
let pendingToggle: Promise<unknown> = Promise.resolve();

const getFeedback = (profile: Profile, item: Entry) => profile.decisions([item])[0].verdict;

async function toggle(profile: Profile, item: Entry, type: FeedbackType): Promise<void> {
  const isActive = getFeedback(profile, item) === type;
  if (!isActive && profile.settings.paused) return notify("Learning is paused, so that was not kept.");
  const earlier = (await profile.history({ url: item.url, limit: 10_000 })).filter(({ type }) => type.endsWith("like"));
  if (earlier.length > 0) await profile.forget({ event: earlier.map(({ id }) => id) });
  if (!isActive) await profile.learn({ type, item });
}

/** Returns whether the user's latest feedback on `item` is `type`, and a function that toggles it. */
export function getFeedbackControl(session: Session | undefined, item: Entry, type: FeedbackType) {
  return {
    isActive: session !== undefined && getFeedback(session.profile, item) === type,
    toggle() {
      if (session) pendingToggle = reportFailure(pendingToggle.then(() => toggle(session.profile, item, type)));
    },
  };
}

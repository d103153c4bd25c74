// Every event passes this filter before it reaches the profile: from a tab, a button, the history or a bookmark.
import type { Item, LearnEvent } from "penchant/slim";
import { filterListRows } from "../privacy/lists.js";
import { removeSensitiveParts } from "../privacy/url-features.js";
import type { Refusal } from "../shared/refusal.js";
import { getContext, type ProfileContext } from "./profile.js";

/** Marks a page that passed `Policy.getPageRefusal`. The profile stores its URL in a form that can be opened. */
export function markPublished<T extends Item>(item: T): T & { url: string } {
  return { ...item, url: removeSensitiveParts(item.url ?? ""), isPublic: true };
}

/** Returns the part of `event` that may be learned, or why none may. `event.time` is when the user acted. */
export function filterEvent(event: LearnEvent, context: ProfileContext): LearnEvent | Refusal {
  const { policy, preferences, isLearning } = context;
  const { time = Date.now() } = event;
  if (!isLearning || preferences.pauses.some(({ from, to }) => from <= time && to && time < to)) return "paused";
  if (event.type === "list") return policy.getSiteRefusal(event.site ?? "") ?? filterListRows(event, policy);
  const isUnproven = event.type === "visit" && !event.item.isPublic;
  return policy.getResultRefusal(event.item.url) ?? (isUnproven ? "unproven" : event);
}

/** Learns the events that pass `filterEvent`, and resolves to them. */
export async function learnEvents(events: LearnEvent[]): Promise<LearnEvent[]> {
  const context = await getContext();
  const accepted = events.map((event) => filterEvent(event, context)).filter((event) => typeof event !== "string");
  if (accepted.length > 0) await context.profile.learn(accepted);
  return accepted;
}

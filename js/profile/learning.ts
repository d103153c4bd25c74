import { inOption } from "../check.js";
import { PenchantError } from "../error.js";
import type { Packed } from "../generated/core.js";
import { createTooLargeError } from "../packer.js";
import type { Profile } from "../types.js";
import { addSlices, SLICE_BYTES } from "../yield.js";
import type { Session } from "./session.js";

/** How far ahead of the clock a sequence of likes and dislikes may be dated. */
const MAX_LEAD_MS = 1000;

export function createLearningMethods<T>(session: Session): Pick<Profile<T>, "learn"> {
  const clock = new EventClock();
  return {
    async learn(events) {
      const slices = session.callSync(
        () => packEvents(session, events, clock),
        () => [],
      );
      if (slices.length === 1 && session.mayAppend) {
        // The write starts before this call returns, so that it outlives a click that leaves the page.
        return session.append((core, wasm) => {
          const batch = new wasm.Batch();
          core.stage(batch, slices[0]);
          core.startAppend(batch);
          return core.learn(batch);
        });
      }
      return session.store((core, wasm) => async () => {
        const batch = new wasm.Batch();
        await addSlices(batch, slices.splice(0), (slice) => core.stage(batch, slice));
        return core.learn(batch)();
      });
    },
  };
}

/** Reads every event now, so that the caller may change its objects as soon as `learn` returns. */
function packEvents(session: Session, rawEvents: unknown, clock: EventClock): Packed[] {
  const { limits } = session.runtime;
  const events = inOption.checkArray(Array.isArray(rawEvents) ? rawEvents : [rawEvents], "events", limits.events);
  const now = Date.now();
  const slices: Packed[] = [];
  let next = 0;
  let bytes = 0;
  do {
    const packer = session.createPacker();
    try {
      while (next < events.length && packer.size < SLICE_BYTES) {
        const event = events[next++];
        packer.writeEvent(event, clock.getTime(Object(event).type, now));
      }
    } catch (error) {
      if (events.length > 1 && error instanceof PenchantError) error.message = `events[${next - 1}]: ${error.message}`;
      throw error;
    }
    bytes += packer.size;
    if (bytes > limits.callBytes) throw createTooLargeError("events", limits.callBytes);
    slices.push(packer.copy());
  } while (next < events.length);
  return slices;
}

/** Dates events that have no `time`. The log breaks ties by content, but a like or dislike must follow what it revises. */
class EventClock {
  #time = 0;
  #type: unknown;

  getTime(type: unknown, now: number): number {
    const isRevision = (type === "like" || type === "dislike") && type !== this.#type;
    const minTime = this.#time + Number(isRevision);
    this.#time = minTime > now && minTime - now < MAX_LEAD_MS ? minTime : now;
    this.#type = type;
    return this.#time;
  }
}

import type { Item, LearnEvent } from "../types.js";

/** The receiver of observed events: a `Profile`, or any other object with a `learn` method. */
export interface Sink<T = Item> {
  learn(event: LearnEvent<T>): unknown;
}

/** Returns the `key` and `time` that every report of one list or visit carries, so that a profile merges them. */
export function createEventIdentity(): { key: string; time: number } {
  // crypto.randomUUID is unavailable on pages served over plain HTTP.
  return { key: crypto.getRandomValues(new Uint32Array(2)).join("-"), time: Date.now() };
}

/** Time after the last input event that still counts as reading. */
const IDLE_TIMEOUT_MS = 60_000;

/** Accumulates the time for which the page is visible and the user is active. It schedules no timeout. */
export class DwellTimer {
  #accumulatedMs = 0;
  #lastActivityTime: number | undefined;

  /** Starts the timer, or restarts its idle timeout. */
  recordActivity(): void {
    this.pause();
    if (!document.hidden) this.#lastActivityTime = performance.now();
  }

  pause(): void {
    this.#accumulatedMs = this.elapsedMs;
    this.#lastActivityTime = undefined;
  }

  get isRunning(): boolean {
    return this.#lastActivityTime !== undefined;
  }

  get elapsedMs(): number {
    if (this.#lastActivityTime === undefined) return this.#accumulatedMs;
    return this.#accumulatedMs + Math.min(performance.now() - this.#lastActivityTime, IDLE_TIMEOUT_MS);
  }
}

import type { Item } from "../types.js";
import { DwellTimer } from "./dwell-timer.js";
import { shouldSkipPage } from "./page-kind.js";
import { readPage } from "./read.js";
import { createEventIdentity, type Sink } from "./sink.js";

export interface PageOptions<T = Item> {
  /**
   * Returns the current page's item, or nothing to skip the page. It is called once per visit.
   * Default: `readPage()`, unless `shouldSkipPage()`.
   */
  item?: () => T | null | undefined;
}

/** Delay before a page is read, so that it can finish rendering. */
const READ_DELAY_MS = 500;
/** Timeout for a single-page app to replace the previous page's title. */
const TITLE_TIMEOUT_MS = 3000;
const ACTIVITY_EVENTS = ["pointerdown", "pointermove", "keydown", "wheel", "touchmove", "focus"];

/** Returns the location without its fragment, unless the fragment is a route such as "#/inbox". */
function getRoute(): { path: string; search: string } {
  const route = /^#[/!]/.test(location.hash) ? location.hash : "";
  return { path: location.pathname + route, search: location.search };
}

/** One visit to one page. */
class Visit<T> {
  readonly dwellTimer = new DwellTimer();
  readonly identity = createEventIdentity();
  readonly route = getRoute();
  title = document.title;
  /** Undefined until the page is read; null when it is skipped. */
  item: T | null | undefined;

  /** Apps rewrite the query string on filtering and scrolling, so it ends a visit only together with the title. */
  get hasEnded(): boolean {
    const { path, search } = getRoute();
    return path !== this.route.path || (search !== this.route.search && document.title !== this.title);
  }
}

/**
 * Records a visit to the current page and its dwell time, and likewise for
 * each later page of a single-page app. A tab that is never shown records nothing.
 * Returns a function that stops watching.
 */
export function watchPage<T = Item>(sink: Sink<T>, options: PageOptions<T> = {}): () => void {
  const getItem = options.item ?? (() => (shouldSkipPage() ? undefined : (readPage() as T)));
  let visit = new Visit<T>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function reportVisit(dwellMs?: number): void {
    clearTimeout(timer);
    if (visit.dwellTimer.elapsedMs === 0) return;
    if (visit.item === undefined && !visit.hasEnded) visit.item = getItem() ?? null;
    if (visit.item != null) sink.learn({ type: "visit", item: visit.item, dwellMs, ...visit.identity });
  }

  function scheduleRead(delayMs: number): void {
    clearTimeout(timer);
    if (visit.item === undefined && !document.hidden) timer = setTimeout(reportVisit, delayMs);
  }

  function resumeVisit(delayMs = READ_DELAY_MS): void {
    visit.dwellTimer.recordActivity();
    scheduleRead(delayMs);
  }

  function pauseVisit(): void {
    if (!visit.dwellTimer.isRunning) return;
    visit.dwellTimer.pause();
    reportVisit(Math.round(visit.dwellTimer.elapsedMs));
  }

  // Not every browser has an event for pushState, but a new route always mutates the document.
  function detectNavigation(): void {
    const hasNewTitle = document.title !== visit.title;
    if (visit.hasEnded) {
      pauseVisit();
      visit = new Visit();
      resumeVisit(hasNewTitle ? READ_DELAY_MS : TITLE_TIMEOUT_MS);
    } else if (hasNewTitle) {
      visit.title = document.title;
      scheduleRead(READ_DELAY_MS);
    }
  }

  const observer = new MutationObserver(detectNavigation);
  observer.observe(document, {
    childList: true,
    characterData: true,
    subtree: true,
  });
  const controller = new AbortController();
  const listen = (type: string, listener: (event: Event) => void) =>
    addEventListener(type, listener, {
      capture: true,
      passive: true,
      signal: controller.signal,
    });

  for (const type of ACTIVITY_EVENTS) listen(type, (event) => event.isTrusted && visit.dwellTimer.recordActivity());
  listen("visibilitychange", () => (document.hidden ? pauseVisit() : resumeVisit()));
  listen("blur", (event) => event.target === window && !document.hasFocus() && pauseVisit());
  listen("pagehide", pauseVisit);
  listen("pageshow", (event) => {
    if (!(event as PageTransitionEvent).persisted) return;
    visit = new Visit();
    resumeVisit();
  });
  resumeVisit();

  return () => {
    if (controller.signal.aborted) return;
    controller.abort();
    observer.disconnect();
    pauseVisit();
  };
}

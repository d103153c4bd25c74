import type { LearnEvent } from "penchant/slim";
import type { Report } from "../shared/report.js";

const loadedAt = Date.now();
const initialUrl = location.href;
/** The time at which each URL was first shown. A single-page application shows many in one document. */
const shownAt = new Map([[initialUrl, loadedAt]]);
const reportedSubjects = new Set<string>();

const getSubject = (event: LearnEvent) => (event.type === "list" ? `list ${event.query}` : `page ${event.item.url}`);

/** Fills `shownAt`. Not every browser has an event for `pushState`, but a new page always mutates the document. */
export function trackUrls(): void {
  const recordUrl = () => shownAt.has(location.href) || shownAt.set(location.href, Date.now());
  new MutationObserver(recordUrl).observe(document, { childList: true, characterData: true, subtree: true });
}

/** Returns the first URL at which this document showed the subject of `event`. */
function findFirstUrl(event: LearnEvent): string {
  const shown = [...shownAt.keys()].map((url) => new URL(url));
  const isSearch = (url: URL) =>
    event.type === "list" && [...url.searchParams].some(([, value]) => value.trim() === event.query);
  const page = new URL((event.type !== "list" && event.item.url) || location.href);
  const removeAnchor = ({ href }: URL) => href.replace(/#[^/!].*/, "");
  const isPage = (url: URL) =>
    event.type === "list" ? url.pathname === page.pathname : removeAnchor(url) === removeAnchor(page);
  return (shown.find(isSearch) ?? shown.find(isPage))?.href ?? initialUrl;
}

/** Returns the report for `event` without recording that it was sent. */
export function previewReport(event: LearnEvent): Report {
  const firstUrl = findFirstUrl(event);
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    event: event.type === "list" ? { ...event, site: location.hostname } : event,
    url: location.href,
    madeAt: Date.now(),
    openedAt: shownAt.get(firstUrl) ?? loadedAt,
    isReturn: firstUrl === initialUrl && navigation?.type === "back_forward",
    isRepeat: reportedSubjects.has(getSubject(event)),
  };
}

export function createReport(event: LearnEvent): Report {
  const report = previewReport(event);
  reportedSubjects.add(getSubject(event));
  return report;
}

import { isErrorPage, readPage, watchPage } from "penchant/dom";
import type { Item, LearnEvent } from "penchant/slim";
import { classifyCurrentPage } from "../privacy/page.js";
import type { Refusal } from "../shared/refusal.js";
import type { PageVisit } from "../shared/report.js";
import { background } from "./remote.js";
import { sink } from "./sink.js";

interface Snapshot {
  visit: PageVisit;
  /** Set if the page itself rules out storing it. An unproven page has none, as the background may hold a proof. */
  refusal: Refusal | undefined;
  isPublished: boolean;
}

/** Reads and classifies the current page. */
export function describeVisit(): Snapshot {
  const { page, classification } = classifyCurrentPage();
  const isExcluded = classification === "search" || classification === "private-page";
  return {
    visit: { type: "visit", item: readPage(), page },
    refusal: isErrorPage() ? "not-a-page" : isExcluded ? classification : undefined,
    isPublished: classification === "published",
  };
}

/** The visit in progress, and the snapshot that its reports carry. */
let current: { key: string | undefined; snapshot?: Snapshot } | undefined;

/** An application can rewrite its anchor and its parameters without showing another page. */
function isStillShown({ url, title }: Item): boolean {
  const [visited, shown] = [new URL(url ?? ""), new URL(location.href)];
  const getRoute = ({ pathname, hash }: URL) => pathname + (/^#[/!]/.test(hash) ? hash : "");
  return getRoute(visited) === getRoute(shown) && (visited.search === shown.search || title === readPage().title);
}

/** A published page keeps its first snapshot, since titles change with notifications, until it shows a sign of privacy. */
function isSupersededBy(previous: Snapshot, { refusal, visit: { page } }: Snapshot): boolean {
  return !previous.isPublished || !!refusal || page.isNoIndex || (page.hasSession && !previous.visit.page.hasSession);
}

/** The page is classified again for each report, because its content, an avatar or a password field can render late. */
function learn(event: LearnEvent): unknown {
  if (event.type !== "visit") return;
  if (!current || current.key !== event.key) current = { key: event.key };
  const previous = current.snapshot;
  if (isStillShown(event.item)) {
    const latest = describeVisit();
    if (!previous || isSupersededBy(previous, latest)) current.snapshot = latest;
    // The title of a refused page stays in the tab.
    if (latest.refusal && latest.refusal !== previous?.refusal) {
      const url = previous?.visit.item.url ?? location.href;
      return background.rejectPage(url, latest.refusal === "private-page", previous && event.time).catch(() => {});
    }
  }
  const { snapshot } = current;
  return snapshot && !snapshot.refusal && sink.learn({ ...event, ...snapshot.visit });
}

export function watchVisits(): void {
  watchPage({ learn }, { item: readPage });
}

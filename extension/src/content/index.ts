import { serve } from "../shared/messages.js";
import { type Preferences, readPreferences } from "../shared/preferences.js";
import type { BackgroundToTabCalls } from "../shared/tab-calls.js";
import { readLinks } from "./links.js";
import { waitForActivation } from "./prerender.js";
import { background } from "./remote.js";
import { previewReport, trackUrls } from "./reports.js";
import { ResultPage } from "./result-page.js";
import { previewListReport } from "./sink.js";
import { startTeaching } from "./teaching.js";
import { describeVisit, watchVisits } from "./visits.js";

let resultPage: ResultPage | undefined;

/** Applies the rules and settings that have changed since the last call. Checking does not wake the background. */
async function applyPreferences(): Promise<void> {
  await resultPage?.applyPreferences(await readPreferences());
}

/** Returns the list on screen, and the report that the page would send. */
async function describe() {
  const list = await resultPage?.getReport();
  const url = location.href;
  const items = list?.rows.map(({ item }) => item) ?? [];
  const isResultPage = !!list && !list.forYou;
  const page = isResultPage && items.length > 0 ? undefined : describeVisit();
  // A page of cards is learned as a visit, as a list, or as both.
  if (!page || (items.length > 0 && !page.isPublished && !resultPage?.getListRefusal())) {
    return { url, list, report: previewListReport(items, list?.query) };
  }
  return {
    url,
    list,
    report: previewReport(page.visit),
    refusal: isResultPage ? ("unknown-layout" as const) : page.refusal,
  };
}

/** On a site that is re-ordered by default, switches between the two orders instead. */
async function toggleForYou(): Promise<void> {
  const list = await resultPage?.getReport();
  if (list?.forYou) await background.setForYou(list.forYou !== "on");
  else await resultPage?.showOriginal(!list?.withheld);
}

const calls = {
  describe,
  readLinks,
  toggleForYou,
  startTeaching,
  applyPreferences,
  showOriginal: (showsOriginal: boolean) => resultPage?.showOriginal(showsOriginal),
  rerank: () => resultPage?.rerank(),
  getSelectedResult: () => resultPage?.getSelectedResult(),
  closePanel: () => resultPage?.closePanel(),
} satisfies BackgroundToTabCalls & Record<string, unknown>;

/** The calls that the popup and the background may make to a tab. The page cannot see the responses. */
export type TabCalls = typeof calls;

function start(preferences: Preferences): void {
  if (preferences.startedAt === null) return;
  trackUrls();
  if (document.contentType.includes("html")) {
    resultPage = new ResultPage(preferences);
    resultPage.start();
    addEventListener("visibilitychange", () => document.hidden || applyPreferences().catch(() => {}), true);
  }
  if (resultPage?.isSearchEngine) return;
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watchVisits);
  else watchVisits();
}

// A message to a tab also reaches the pages that are prerendered in it, and they must not respond for it.
Promise.all([waitForActivation(), readPreferences().then(start)]).then(() => serve(() => calls));

import type { Refusal } from "./refusal.js";
import type { Report } from "./report.js";
import type { ListPage, ReportedRow } from "./results.js";

/** The calls that the background makes to a tab. The content script implements them. */
export interface BackgroundToTabCalls {
  /** Returns the report that the current page would send, and the reason why the page itself is refused. */
  describe(): Promise<{ report: Report; refusal?: Refusal }>;
  /** Returns the result whose panel is open. */
  getSelectedResult(): { row: ReportedRow; page: ListPage } | undefined;
  closePanel(): void;
  rerank(): Promise<void> | undefined;
  applyPreferences(): Promise<void>;
  toggleForYou(): Promise<void>;
}

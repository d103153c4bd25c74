/** Why a page or a list is not learned: because of its site, its content, or the time when it was opened. */
export type Refusal =
  | "denied"
  | "not-allowed"
  | "local"
  | "sensitive"
  | "search"
  | "private-page"
  | "unproven"
  | "not-a-page"
  | "unknown-layout"
  | "private-results"
  | "no-allowed-results"
  | "paused"
  | "before-start"
  | "before-resume"
  | "return"
  | "forgotten";

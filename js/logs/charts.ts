import type { Chart } from "./types.js";

/** What each chart of a description shows. The bars of an `ordered` one lie along a scale. */
export const CHARTS: readonly { chart: Chart; title: string; note?: string; ordered: boolean }[] = [
  { chart: "hours", title: "Searches by hour", ordered: true },
  { chart: "weekdays", title: "Searches by weekday", ordered: true },
  { chart: "queryLengths", title: "Words in a query", ordered: true },
  { chart: "clickRanks", title: "Rank of clicked links", ordered: true },
  {
    chart: "reformulation",
    title: "Reformulation",
    note: "A reformulated query shares a word with the one before, within 30 minutes.",
    ordered: false,
  },
  {
    chart: "intents",
    title: "Intent",
    note: "Navigational: an address, or a word such as login. Transactional: a word such as buy or download.",
    ordered: false,
  },
  { chart: "browsers", title: "Browser", ordered: false },
  { chart: "verticals", title: "Vertical", ordered: false },
  { chart: "sponsored", title: "Sponsored clicks", ordered: false },
];

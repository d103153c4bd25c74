import type { Rule } from "penchant/slim";
import type { RowRanking } from "../shared/results.js";
import type { Result } from "../sites/reader.js";

/** A result on the page, with the ranking's output for it. */
export interface Row extends Result {
  /** The element that the reader matched, which `element` may wrap. */
  matched: Element;
  ranking?: RowRanking;
  /** Cards with one parent and equal `shape`s may swap positions. Null for a card that must not move. */
  shape?: string | null;
}

export const isBlocked = (row: Row) => row.ranking?.blocked === true;
export const isConnected = ({ element }: Row) => element.isConnected;
export const getParts = ({ element, tail }: Result) => [element, ...tail] as HTMLElement[];

/** Returns the rule that decides a result's rank, if there is one. */
export function getRule(ranking: RowRanking | undefined): Rule | undefined {
  return ranking?.reasons.find((reason) => reason.kind === "rule")?.rule;
}

export function findHoveredIndex(rows: readonly Row[]): number {
  return rows.findLastIndex((row) => getParts(row).some((part) => part.matches(":hover")));
}

export function waitForPointerMove(): Promise<unknown> {
  return new Promise((resolve) => addEventListener("pointermove", resolve, { once: true, capture: true }));
}

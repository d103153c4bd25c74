// Renders a report for a terminal.
import { formatPercent, type Report, type Section } from "./report.js";

/** Up to 100 characters that end at a space, but not before a bracket; or else one long word. */
const LINES = /\S.{0,99}(?= [^(]|$)|\S+/g;

/** Replaces control and bidirectional characters, so that a log's text cannot alter the terminal's state. */
export const escapeControlCharacters = (text: string) => text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, " ");
const wrapLines = (text = "") => escapeControlCharacters(text).match(LINES) ?? [];

function renderTable(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => escapeControlCharacters(cell).slice(0, 60)));
  const getWidth = (index: number) => Math.max(...cells.map((row) => row[index]?.length ?? 0));
  return cells.map((row) => `  ${row.map((cell, index) => cell.padEnd(getWidth(index))).join("  ")}`.trimEnd());
}

function renderSection({ title, note, table, bars, terms = [] }: Section): string[] {
  const shares = bars?.bars.map(({ label, share }) => `${label} (${formatPercent(share)})`).join(", ");
  const meanings = terms.flatMap(([term, meaning]) => wrapLines(`${term}: ${meaning}`));
  return [
    "",
    title,
    ...renderTable(table ?? []),
    ...[...wrapLines(shares), ...wrapLines(note), ...meanings].map((line) => `  ${line}`),
  ];
}

export function renderText({ title, verdict, next, about, sections }: Report): string {
  return [
    title,
    ...wrapLines(verdict),
    ...wrapLines(next && `Next: ${next}`),
    "",
    ...about.flatMap((text) => wrapLines(text)),
    ...sections.flatMap(renderSection),
  ].join("\n");
}

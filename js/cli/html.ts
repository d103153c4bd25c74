// Renders a report as a self-contained page, without scripts, fonts or images.
import type { Bar } from "../logs/types.js";
import style from "./report.css";
import { formatCount, formatPercent, type Plot, type Report, type Section } from "./report.js";

class Markup {
  constructor(readonly source: string) {}
}
type Part = Markup | string | number | false | undefined | null | Part[];

function serialize(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(serialize).join("");
  return part == null || part === false
    ? ""
    : String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Escapes every value that is not itself made by this tag, so a log's text stays text. */
const html = (fixed: TemplateStringsArray, ...parts: Part[]) =>
  new Markup(fixed.map((text, index) => text + serialize(parts[index])).join(""));

/** Renders text between backticks as code. */
const renderCodeSpans = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

function renderTable([headings = [], ...rows]: string[][]): Markup {
  const renderRow = ([name, ...cells]: string[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell, index) => html`<td data-heading="${headings[index + 1]}">${cell}</td>`)}</tr>`;
  const head = headings.map((heading) => html`<th scope="col">${heading}</th>`);
  return html`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${rows.map(renderRow)}</tbody></table></div>`;
}

function renderChart({ bars, ordered }: { bars: Bar[]; ordered: boolean }): Markup {
  const max = Math.max(...bars.map((bar) => bar.share));
  const renderBar = ({ label, count, share }: Bar) =>
    html`<li title="${label}: ${formatCount(count)} (${formatPercent(share)})" style="--size:${(share / max).toFixed(3)}"><bdi>${label}</bdi><i></i><small>${ordered ? count > 0 && Math.round(100 * share) : formatPercent(share)}</small></li>`;
  return html`<ol class="${ordered ? "columns" : "bars"}">${bars.map(renderBar)}</ol>${ordered && html`<p>In per cent.</p>`}`;
}

function renderPlot({ axis, reference, points }: Plot): Markup {
  const values = [reference, ...points.flatMap(({ value, range }) => range ?? [value])];
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const span = max - min || 0.1;
  // Positions are in per cent and labels are HTML, so that the plot keeps its text's size on a narrow screen.
  const x = (value: number) => `${(6 + (88 * (value - min)) / span).toFixed(1)}%`;
  const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(span / 5))).find((n) => span / n <= 5) ?? span;
  const ticks = Array.from({ length: 6 }, (_, n) => (Math.ceil(min / step) + n) * step).filter((tick) => tick <= max);
  const renderRule = (value: number, kind: string) =>
    html`<line class="${kind}" x1="${x(value)}" x2="${x(value)}" y2="100%"/>`;
  const rules = [ticks.map((tick) => renderRule(tick, "grid")), renderRule(reference, "reference")];
  const renderPoint = ({ label, value, range, strong }: Plot["points"][number]) => {
    const whisker = range && html`<line x1="${x(range[0])}" x2="${x(range[1])}" y1="50%" y2="50%"/>`;
    return html`<span>${label}</span><svg>${rules}<g class="${strong ? "strong" : "faint"}">${whisker}<circle cx="${x(value)}" cy="50%" r="4"/></g></svg>`;
  };
  const numbers = ticks.map((tick) => html`<text x="${x(tick)}" y="15">${+tick.toFixed(6)}</text>`);
  return html`<div class="plot" role="img" aria-label="${axis}">${points.map(renderPoint)}<svg>${numbers}</svg><small>${axis}</small></div>`;
}

function renderSection(part: Section): Markup {
  const terms =
    part.terms && html`<dl>${part.terms.map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>`;
  const figures = [
    part.plot && renderPlot(part.plot),
    part.table && renderTable(part.table),
    part.bars && renderChart(part.bars),
    terms,
  ];
  return html`<section class="${part.table || terms ? "wide" : ""}"><h2>${part.title}</h2>${figures}${part.note && html`<p>${part.note}</p>`}</section>\n`;
}

export function renderHtml({ title, verdict, next, about, sections }: Report): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(style)}</style>
<header><h1>${title}</h1><p class="verdict">${verdict}</p>${next && html`<p class="next"><b>Next:</b> ${renderCodeSpans(next)}</p>`}${about.map((text) => html`<p>${text}</p>`)}</header>
<main>${sections.map(renderSection)}</main>
</html>
`.source;
}

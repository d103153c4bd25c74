import { CHARTS } from "../logs/charts.js";
import type { Analysis, Errors, Estimate, Factor, Reading } from "../logs/types.js";
import {
  describeLog,
  describeReading,
  formatCount,
  formatList,
  formatPercent,
  formatSigned,
  type Report,
  type Section,
} from "./report.js";

const TARGETS = { ctr: "click-through rate", index: "the study's index" };
const FACTORS: Record<string, string> = {
  records: "number of records",
  rankSum: "sum of clicked ranks",
  organicShare: "share of organic clicks",
  queryLength: "mean query length",
  browserShare: "how common the browser is",
  verticalShare: "how common the vertical is",
  intentShare: "how common the intent is",
  firstSearchHour: "hour of first search",
  minutesSpent: "minutes spent",
};
const VERDICTS: Record<Factor["verdict"], string> = {
  positive: "rises with it",
  negative: "falls with it",
  "cannot-tell": "the data cannot tell",
  missing: "missing from the log",
  constant: "never varies",
  "part-of-target": "counts clicks itself",
};
const TERMS: [string, string][] = [
  ["Click-through rate", "Clicks divided by links shown."],
  ["Person-day", "All of one person's searches on one day. Days are what is compared."],
  ["Records", "A day's clicks, plus its searches without one."],
  ["Organic, vertical, intent", "Not sponsored; the kind of search, such as images; and its aim, such as to buy."],
  [
    "Effect",
    "How much the result moves as a factor goes from its least to its most, as a share of the result's range. After ± is how much that varied between fits.",
  ],
  ["Per unit", "The change in the result for one more word, hour or minute, or for a share going from none to all."],
  ["Perceptron", "A small neural network that learns to predict the result from the factors. The verdicts are its."],
  ["Radial basis", "A network of another kind, which predicts from similar days. It is a second opinion."],
  [
    "Among all nine",
    "The perceptron's effect when records and ranks are let in too, as in the study that this follows.",
  ],
];
const INDEX: [string, string] = [
  "The study's index",
  "Higher when people reword queries, click nothing, or click far down.",
];

const getLabel = ({ name }: Factor) => FACTORS[name] ?? name;
const formatEstimate = (estimate: Estimate | null) =>
  estimate ? `${formatSigned(estimate.mean)} ± ${estimate.spread.toFixed(3)}` : "";

function formatVerdict({ factors, target, notFitted }: Analysis): string {
  if (notFitted) return `The data cannot tell: ${notFitted}.`;
  const formatClause = (sign: Factor["verdict"], verb: string) => {
    const names = factors.filter((factor) => factor.verdict === sign).map(getLabel);
    return names.length > 0 ? [`${verb} with ${formatList(names)}`] : [];
  };
  const clauses = [...formatClause("positive", "rises"), ...formatClause("negative", "falls")];
  return clauses.length > 0
    ? `In this log, ${TARGETS[target]} ${clauses.join(", and ")}.`
    : `The data cannot tell: no factor clearly goes with ${TARGETS[target]}.`;
}

function suggestNextStep({ factors, notFitted, description, target }: Analysis): string {
  if (description.clickThroughRate === 1 && target === "ctr")
    return "Add the unclicked rows: log every item that a list showed, with clicked set to 0. Without them only --target index can be fitted.";
  if (description.clicks === 0) return "Add the clicks: no row of this log is clicked.";
  const filterByVerdict = (...verdicts: Factor["verdict"][]) =>
    factors.filter(({ verdict }) => verdicts.includes(verdict));
  const [strongest] = filterByVerdict("positive", "negative").sort(
    (a, b) => Math.abs(b.gradient?.mean ?? 0) - Math.abs(a.gradient?.mean ?? 0),
  );
  if (strongest)
    return `Start with the largest effect, ${getLabel(strongest)}: read some searches from each end of it, and test any change that they suggest. What goes with clicking need not cause it.`;
  const missing = filterByVerdict("missing").map(getLabel);
  const more = missing.length > 0 && !notFitted ? `, with the columns for ${formatList(missing)} if you have them` : "";
  return `Run this again on more people and days${more}. The charts of searches and clicks hold as they are.`;
}

function buildFactorsSection({ factors, target, days, fits }: Analysis): Section {
  const title = `Factors of ${TARGETS[target]}`;
  if (fits === 0) {
    const rows = factors.map((factor) => [getLabel(factor), VERDICTS[factor.verdict]]);
    return { title, note: `Person-days: ${formatCount(days)}.`, table: [["Factor", "Verdict"], ...rows] };
  }
  const buildRow = (factor: Factor) => [
    getLabel(factor),
    VERDICTS[factor.verdict],
    formatEstimate(factor.gradient),
    factor.perUnit === null ? "" : formatSigned(factor.perUnit, 4),
    formatEstimate(factor.radialGradient),
    formatEstimate(factor.nineFactorGradient),
  ];
  const points = factors.flatMap((factor) => {
    if (!factor.gradient || factor.verdict === "part-of-target") return [];
    const { mean, spread } = factor.gradient;
    const range: [number, number] = [mean - spread, mean + spread];
    return [{ label: getLabel(factor), value: mean, range, strong: factor.verdict !== "cannot-tell" }];
  });
  return {
    title,
    note: `Each factor's effect, from ${fits} fits to ${formatCount(days)} person-days. Records and ranks count clicks, so the other factors are judged without them.`,
    table: [
      ["Factor", "Verdict", "Perceptron", "Per unit", "Radial basis", "Among all nine"],
      ...factors.map(buildRow),
    ],
    plot: points.length > 0 ? { axis: "Effect; right of 0 is a rise", reference: 0, points } : undefined,
  };
}

function buildErrorsSection(all: Errors, independent: Errors): Section {
  const buildRow = (name: string, { mean, perceptron, radial }: Errors) => {
    const formatError = (error: Estimate) =>
      `${error.mean.toFixed(5)} (${formatSigned(100 * (error.mean / mean.mean - 1), 0)}%)`;
    return [name, mean.mean.toFixed(5), formatError(perceptron), formatError(radial)];
  };
  return {
    title: "How well the networks predict",
    note: "The error (mean squared) on days that the networks had not seen, beside that of always guessing the average. Lower is better.",
    table: [
      ["Factors", "Guessing", "Perceptron", "Radial basis"],
      buildRow("all nine", all),
      buildRow("without records and ranks", independent),
    ],
  };
}

export function buildAnalysisReport(analysis: Analysis, reading: Reading, zone: string): Report {
  const { description, errors, independentErrors } = analysis;
  const charts = CHARTS.map(({ chart, title, note, ordered }): Section => {
    const bars = description[chart];
    return bars.length > 0 ? { title, note, bars: { bars, ordered } } : { title, note: "Missing from the log." };
  });
  const rate =
    description.clickThroughRate < 1 ? `, or ${formatPercent(description.clickThroughRate)} of links shown` : "";
  const clicks = `Clicks: ${formatCount(description.clicks)}${rate}.`;
  return {
    title: "What goes with clicking?",
    verdict: formatVerdict(analysis),
    next: suggestNextStep(analysis),
    about: [`${describeLog(analysis.log)} ${clicks} Times are in ${zone}.`, ...describeReading(reading)],
    sections: [
      buildFactorsSection(analysis),
      ...(errors && independentErrors ? [buildErrorsSection(errors, independentErrors)] : []),
      ...charts,
      { title: "What the terms mean", terms: analysis.target === "index" ? [INDEX, ...TERMS] : TERMS },
    ],
  };
}

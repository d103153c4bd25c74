import type { Metric, Order, Reading, Replay, Scores } from "../logs/types.js";
import {
  describeLog,
  describeReading,
  formatCount,
  formatPercent,
  formatSigned,
  type Report,
  type Section,
} from "./report.js";

const ORDERS = [
  ["penchant", "Penchant"],
  ["source", "Your order"],
  ["clickCount", "Click count"],
  ["gain", "Gain over yours"],
] as const;

function formatMetric(metric: Metric, order: Order): string {
  const formatValue = (value: number) => (order === "gain" ? formatSigned(value) : value.toFixed(3));
  const interval = metric.intervals[order];
  return formatValue(metric[order]) + (interval ? ` (${interval.map(formatValue).join(" to ")})` : "");
}

const TERMS: [string, string][] = [
  ["AUC", "How often a clicked item stands above an unclicked one. 0.5 is a coin toss, and 1 is perfect."],
  ["MRR", "How high the first clicked item stands: 1 for first place, 0.5 for second, 0.33 for third."],
  ["nDCG@10", "How near the top of the first ten all the clicked items stand, from 0 to 1."],
  ["Your order", "The order in which the site showed each list. The clicks were made on it, which favours it."],
  ["Click count", "A simple baseline, which puts first what the person has opened most often."],
  ["Ranges", "The true figure very likely lies within the range (a 95% interval, counted over people)."],
];
const TRIAL = "on the site itself: rank with `interleave: true`, and read `profile.trial()`";

/** 1 if the 95% interval of the AUC gain is above 0, -1 if it is below 0, and 0 otherwise. */
function getGainSign({ auc }: Scores, gain: Order = "gain"): number {
  const [low, high] = auc.intervals[gain] ?? [-1, 1];
  return low > 0 ? 1 : high < 0 ? -1 : 0;
}

/** Whether ranking by the person's own click counts scores above both Penchant and the source order. */
const isClickCountBest = ({ auc }: Scores) => auc.clickCount > Math.max(auc.penchant, auc.source);

const isUnordered = ({ log }: Replay, { unorderedLists }: Reading) => 2 * unorderedLists > log.lists;

function formatVerdict(replay: Replay, reading: Reading): string {
  const { auc, better, worse } = replay;
  const sourceName = isUnordered(replay, reading) ? "a random order" : "your order";
  const answer = [
    `No: Penchant would have put clicked items lower than ${sourceName} did.`,
    `This log cannot tell: the difference between Penchant and ${sourceName} may be chance.`,
    isUnordered(replay, reading)
      ? "Better than a random order. Most lists have no positions, so Penchant could not be compared with your order."
      : `${isClickCountBest(replay) ? "Partly" : "Yes"}: Penchant would have put clicked items higher than your order did.`,
  ][getGainSign(replay) + 1];
  const rate = `It puts a clicked item above an unclicked one ${formatPercent(auc.penchant)} of the time, against ${formatPercent(auc.source)}`;
  const certainty = getGainSign(replay, "gainOverClickCount") < 0 ? "" : ", though that lead may be chance";
  const baseline = isClickCountBest(replay)
    ? ` Plain click counts beat Penchant, with ${formatPercent(auc.clickCount)}${certainty}.`
    : "";
  return `${answer} ${rate}.${baseline} ${formatPercent(better)} of lists get better, and ${formatPercent(worse)} worse.`;
}

function suggestNextStep(replay: Replay, reading: Reading, hasPack: boolean): string {
  const has = (column: string) => reading.columns.used.some(([name]) => name === column);
  if (isClickCountBest(replay) && getGainSign(replay, "gainOverClickCount") < 0)
    return "These people mostly reopen the same items. First try ordering each person's lists by their own click counts.";
  if (isUnordered(replay, reading))
    return `If your lists have an order, log each position and run this again. If not, confirm the result ${TRIAL}.`;
  if (getGainSign(replay) > 0) return `Confirm it ${TRIAL}.`;
  if (!has("title") && !has("text"))
    return "Add each item's title to the log and run this again: Penchant learns mostly from words.";
  const helped = replay.byHistory.filter((band) => getGainSign(band) > 0).map(({ label }) => label);
  if (helped.length > 0) return `It did help people with ${helped.join(" or ")} earlier openings. Test that ${TRIAL}.`;
  if (getGainSign(replay) === 0) return `Run this again on more people and a longer time, or test it ${TRIAL}.`;
  const retry = hasPack ? "" : "For English titles, try again with --meaning. Otherwise ";
  return `${retry}${hasPack ? "Keep" : "keep"} your order, or test without this log's bias toward it ${TRIAL}.`;
}

function buildSegmentSection(title: string, heading: string, unit: string, parts: Scores[], note: string): Section {
  const buildRow = ({ label, lists, auc, worse }: Scores) => [
    `${label} ${unit}`,
    formatCount(lists),
    ...[auc.penchant, auc.source, auc.clickCount].map((value) => value.toFixed(3)),
    formatMetric(auc, "gain"),
    formatPercent(worse),
  ];
  const points = parts.map(({ label, auc }) => {
    const range = auc.intervals.gain;
    return { label: `${label} ${unit}`, value: auc.gain, range, strong: range !== null && range[0] * range[1] > 0 };
  });
  return {
    title,
    note,
    table: [[heading, "Lists", ...ORDERS.map(([, name]) => name), "Worse"], ...parts.map(buildRow)],
    plot: { axis: "AUC gained over your order", reference: 0, points },
  };
}

export function buildReplayReport(replay: Replay, reading: Reading, hasPack: boolean): Report {
  const { auc, mrr, ndcg10, lists, people } = replay;
  const points = ORDERS.slice(0, 3).map(([order, label]) => {
    return { label, value: auc[order], range: auc.intervals[order], strong: order === "penchant" };
  });
  const rows = ORDERS.map(([order, name]) => [
    name,
    ...[auc, mrr, ndcg10].map((metric) => formatMetric(metric, order)),
  ]);
  return {
    title: "Would Penchant have helped?",
    verdict: formatVerdict(replay, reading),
    next: suggestNextStep(replay, reading, hasPack),
    about: [describeLog(replay.log), ...describeReading(reading)],
    sections: [
      {
        title: "All lists",
        note: `Means over the lists with both a click and a non-click (${formatCount(lists)}), and their people (${formatCount(people)}). Higher is better.`,
        table: [["Order", "AUC", "MRR", "nDCG@10"], ...rows],
        plot: { axis: "AUC; 0.5 is chance", reference: 0.5, points },
      },
      buildSegmentSection(
        "AUC by length of history",
        "History",
        "openings",
        replay.byHistory,
        "How much the person had opened before.",
      ),
      buildSegmentSection(
        "AUC by new or repeated item",
        "Clicks on",
        "items",
        replay.byItem,
        "Whether the person had opened a clicked item before.",
      ),
      { title: "What the terms mean", terms: TERMS },
    ],
  };
}

//! Prequential evaluation on a log: each list is ranked, then scored, and only then learned.

use super::{
    Host, Log,
    log::{LogRow, LogSummary, identity, split_events},
    metrics::{ClusteredMean, ConfidenceInterval, compute_metrics},
};
use penchant::{
    Error, ErrorCode, Event, Meaning, RankOptions,
    internal::{Groups, Model, Ranker, RuleIndex},
};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// The minimum number of earlier interactions in each history bucket, and its label.
const HISTORY_BUCKETS: [(usize, &str); 5] = [(0, "0"), (1, "1-2"), (3, "3-9"), (10, "10-49"), (50, "50+")];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReplayResult {
    log: LogSummary,
    #[serde(flatten)]
    all: SegmentScores,
    by_history: Vec<SegmentScores>,
    by_item: Vec<SegmentScores>,
}

#[derive(Serialize)]
struct SegmentScores {
    label: &'static str,
    /// The number of lists with both a click and a non-click, and of users with such a list.
    lists: usize,
    people: usize,
    auc: MetricSummary,
    mrr: MetricSummary,
    ndcg10: MetricSummary,
    /// The shares of lists whose AUC Penchant raised and lowered.
    better: f64,
    worse: f64,
}

#[derive(Serialize)]
struct MetricSummary {
    #[serde(flatten)]
    means: PerRanker<f64>,
    intervals: PerRanker<ConfidenceInterval>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PerRanker<T> {
    penchant: T,
    source: T,
    click_count: T,
    /// `penchant` minus `source`.
    gain: T,
    /// `penchant` minus `click_count`.
    gain_over_click_count: T,
}

/// For each metric, one mean for each field of `PerRanker`.
#[derive(Clone, Default)]
struct MetricAccumulator {
    metrics: [[ClusteredMean; 5]; 3],
    better: usize,
    worse: usize,
}

impl MetricAccumulator {
    fn add(&mut self, [penchant, source, click_count]: [[f64; 3]; 3]) {
        for (index, means) in self.metrics.iter_mut().enumerate() {
            let [penchant, source, click_count] = [penchant[index], source[index], click_count[index]];
            let values = [penchant, source, click_count, penchant - source, penchant - click_count];
            means.iter_mut().zip(values).for_each(|(mean, value)| mean.add(value));
        }
        self.better += usize::from(penchant[0] > source[0]);
        self.worse += usize::from(penchant[0] < source[0]);
    }

    fn summarize(&self, label: &'static str) -> Option<SegmentScores> {
        let [auc, mrr, ndcg10] =
            self.metrics.each_ref().map(|[penchant, source, count, gain, count_gain]| MetricSummary {
                means: PerRanker {
                    penchant: penchant.value(),
                    source: source.value(),
                    click_count: count.value(),
                    gain: gain.value(),
                    gain_over_click_count: count_gain.value(),
                },
                intervals: PerRanker {
                    penchant: penchant.interval(0.0),
                    source: source.interval(0.0),
                    click_count: count.interval(0.0),
                    gain: gain.interval(-1.0),
                    gain_over_click_count: count_gain.interval(-1.0),
                },
            });
        let (lists, people) = (self.metrics[0][0].count(), self.metrics[0][0].people());
        let [better, worse] = [self.better, self.worse].map(|count| count as f64 / lists as f64);
        (lists > 0).then_some(SegmentScores { label, lists, people, auc, mrr, ndcg10, better, worse })
    }
}

/// Replays each person's events through a model of their own, as their device would have.
pub fn replay(log: &Log, meaning: Option<&Meaning>, host: &dyn Host) -> Result<ReplayResult, Error> {
    // All lists, new items, repeated items, and then the history buckets.
    let mut accumulators = vec![MetricAccumulator::default(); 3 + HISTORY_BUCKETS.len()];
    let mut done = 0;
    for history in log.people() {
        let mut remaining_count = split_events(history).filter(|rows| is_scorable(rows)).count();
        let mut person = None;
        for rows in split_events(history) {
            done += rows.len();
            if remaining_count == 0 {
                continue;
            }
            host.progress(done, log.rows.len());
            let (person, event) = (person.get_or_insert_with(|| ReplayedUser::new(meaning)), log.build_event(rows));
            let identities: Vec<_> = event.items.iter().map(identity).collect();
            if is_scorable(rows) {
                remaining_count -= 1;
                let counts: Vec<_> =
                    identities.iter().map(|item| person.clicks.get(item).copied().unwrap_or(0)).collect();
                let repeated = event.clicked.iter().any(|&index| counts[index] > 0);
                let bucket =
                    HISTORY_BUCKETS.iter().rposition(|&(minimum, _)| person.interaction_count >= minimum).unwrap_or(0);
                let metrics = person.score_list(&event, rows, &counts)?;
                [0, 1 + usize::from(repeated), 3 + bucket]
                    .into_iter()
                    .for_each(|index| accumulators[index].add(metrics));
            }
            if remaining_count > 0 {
                person.learn(event, &identities)?;
            }
        }
        accumulators
            .iter_mut()
            .flat_map(|accumulator| accumulator.metrics.as_flattened_mut())
            .for_each(ClusteredMean::end_person);
    }
    let message = "no list has both a clicked and an unclicked row; check the list and clicked columns";
    Ok(ReplayResult {
        log: log.summary(),
        all: accumulators[0].summarize("all").ok_or(Error::new(ErrorCode::TooLittleData, message))?,
        by_item: accumulators[1..]
            .iter()
            .zip(["new", "repeated"])
            .filter_map(|(accumulator, label)| accumulator.summarize(label))
            .collect(),
        by_history: accumulators[3..]
            .iter()
            .zip(HISTORY_BUCKETS)
            .filter_map(|(accumulator, (_, label))| accumulator.summarize(label))
            .collect(),
    })
}

/// Only a list with a click and a non-click can distinguish two orders.
fn is_scorable(rows: &[LogRow]) -> bool {
    rows.iter().any(|row| row.clicked != rows[0].clicked)
}

/// The state of one user's device at the current position in the log.
struct ReplayedUser<'a> {
    model: Model,
    meaning: Option<&'a Meaning>,
    /// How often each item was opened.
    clicks: FxHashMap<u64, usize>,
    interaction_count: usize,
}

impl<'a> ReplayedUser<'a> {
    fn new(meaning: Option<&'a Meaning>) -> Self {
        Self { model: Model::default(), meaning, clicks: FxHashMap::default(), interaction_count: 0 }
    }

    /// The metrics of Penchant's order, the source's, and that of the person's own click `counts`.
    fn score_list(&self, list: &Event, rows: &[LogRow], counts: &[usize]) -> Result<[[f64; 3]; 3], Error> {
        let (rule_index, groups) = (&RuleIndex::default(), &Groups::default());
        let ranker = Ranker {
            model: &self.model,
            rule_index,
            groups,
            meaning: self.meaning,
            active: true,
            held_out: false,
            seed: 0,
        };
        let options = RankOptions { query: list.query.clone(), ordered: list.ordered, ..RankOptions::at(list.time) };
        let ranked = ranker.rank(&list.items, &options)?;
        let mut penchant = vec![0.0; rows.len()];
        for pair in ranked.windows(2) {
            // In an unordered list, rows of equal probability keep their input order, so they count as tied.
            let tied = !list.ordered && pair[0].probability == pair[1].probability && pair[0].from < pair[1].from;
            penchant[pair[1].from] = penchant[pair[0].from] - f64::from(!tied);
        }
        let source: Vec<f64> = rows.iter().map(|row| -f64::from(row.position)).collect();
        let by_count = counts.iter().zip(&source).map(|(&count, source)| count as f64 + source / 1e9).collect();
        let clicked: Vec<bool> = rows.iter().map(|row| row.clicked).collect();
        Ok([penchant, source, by_count].map(|scores| compute_metrics(&scores, &clicked)))
    }

    fn learn(&mut self, event: Event, identities: &[u64]) -> Result<(), Error> {
        event.clicked.iter().for_each(|&index| *self.clicks.entry(identities[index]).or_default() += 1);
        self.interaction_count += event.clicked.len();
        self.model.learn(&event.into_record(0)?, self.meaning);
        Ok(())
    }
}

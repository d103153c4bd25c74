//! Counts of searches and clicks, each as the bars of one chart.

use super::search::{QueryFeatures, Search};
use crate::Log;
use penchant::internal::DAY;
use serde::Serialize;
use std::collections::BTreeMap;

/// The number of browsers or verticals with a bar of their own. The rest are summed as "(other)".
const MAX_CATEGORIES: usize = 8;

#[derive(Serialize)]
struct Bar {
    label: String,
    count: usize,
    share: f64,
}

/// A chart has no bars when the log lacks what it counts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    searches: usize,
    clicks: usize,
    /// Clicks over links shown.
    click_through_rate: f64,
    hours: Vec<Bar>,
    weekdays: Vec<Bar>,
    query_lengths: Vec<Bar>,
    reformulation: Vec<Bar>,
    click_ranks: Vec<Bar>,
    intents: Vec<Bar>,
    browsers: Vec<Bar>,
    verticals: Vec<Bar>,
    sponsored: Vec<Bar>,
}

impl Description {
    pub fn new(log: &Log, searches: &[Search]) -> Self {
        let clicks = || searches.iter().flat_map(Search::clicks);
        let queries =
            |select: fn(QueryFeatures) -> usize| searches.iter().filter_map(move |search| search.query.map(select));
        let times = |select: fn(i64) -> i64| searches.iter().map(move |search| select(search.local_time) as usize);
        let labels_up_to = |last: usize| (1..last).map(|n| n.to_string()).chain([format!("{last}+")]);
        let shown: usize = searches.iter().map(|search| search.rows.len()).sum();
        let has_sponsored_column = log.rows.iter().any(|row| row.sponsored.is_some());
        Self {
            searches: searches.len(),
            clicks: clicks().count(),
            click_through_rate: clicks().count() as f64 / shown.max(1) as f64,
            hours: build_histogram(0..24, times(|time| time.rem_euclid(DAY) / 3_600_000)),
            // 1970 began on a Thursday.
            weekdays: build_histogram(
                "Mon Tue Wed Thu Fri Sat Sun".split(' '),
                times(|time| (time.div_euclid(DAY) + 3).rem_euclid(7)),
            ),
            query_lengths: build_histogram(labels_up_to(8), queries(|query| query.word_count as usize - 1)),
            reformulation: build_histogram(
                ["new", "reformulated", "repeated"],
                queries(|query| query.transition as usize),
            ),
            click_ranks: build_histogram(
                labels_up_to(11),
                clicks().filter_map(|row| (row.position as usize).checked_sub(1)),
            ),
            intents: build_histogram(
                ["informational", "navigational", "transactional"],
                queries(|query| query.intent as usize),
            ),
            browsers: count_categories(searches.iter().map(|search| log.texts.get(search.rows[0].browser))),
            verticals: count_categories(searches.iter().map(|search| log.texts.get(search.rows[0].vertical))),
            sponsored: build_histogram(
                ["organic", "sponsored"],
                clicks().filter(|_| has_sponsored_column).map(|row| usize::from(row.sponsored == Some(true))),
            ),
        }
    }
}

fn to_bars(counts: Vec<(String, usize)>) -> Vec<Bar> {
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let bar = |(label, count)| Bar { label, count, share: count as f64 / total as f64 };
    counts.into_iter().filter(|_| total > 0).map(bar).collect()
}

/// `bins` are indices into `labels`. The last label also counts every larger index.
fn build_histogram(labels: impl IntoIterator<Item = impl ToString>, bins: impl Iterator<Item = usize>) -> Vec<Bar> {
    let mut counts: Vec<_> = labels.into_iter().map(|label| (label.to_string(), 0)).collect();
    let last = counts.len() - 1;
    bins.for_each(|bin| counts[bin.min(last)].1 += 1);
    to_bars(counts)
}

fn count_categories<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Bar> {
    let mut counts = BTreeMap::<&str, usize>::new();
    names.filter(|name| !name.is_empty()).for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if counts.len() > MAX_CATEGORIES + 1 {
        let rest = counts.drain(MAX_CATEGORIES..).map(|(_, count)| count).sum();
        counts.push(("(other)".into(), rest));
    }
    to_bars(counts)
}

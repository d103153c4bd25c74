//! One example for each person and day: nine factors and a target.

use super::search::{QueryTransition, Search};
use penchant::internal::DAY;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub const FACTOR_COUNT: usize = 9;
pub const FACTOR_NAMES: [&str; FACTOR_COUNT] = [
    "records",
    "rankSum",
    "organicShare",
    "queryLength",
    "browserShare",
    "verticalShare",
    "intentShare",
    "firstSearchHour",
    "minutesSpent",
];
/// The first this many factors count clicks, and so are part of either target by definition.
pub const TARGET_FACTOR_COUNT: usize = 2;

/// The dependent variable.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AnalysisTarget {
    /// Clicks over links shown.
    #[default]
    Ctr,
    /// The index of the original study: reformulations/records + 0.5 × unclicked/records + 0.01 × mean rank.
    Index,
}

pub struct UserDay {
    pub user: u32,
    /// `None` if the day has no data for a factor.
    pub factors: [Option<f32>; FACTOR_COUNT],
    pub target: f32,
}

fn compute_mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (count > 0.0).then(|| (sum / count) as f32)
}

/// Returns a function that gives the mean, over a day's searches, of the relative frequency of their `kind` in `all`.
/// Kind 0 is unknown.
fn create_frequency_scorer(all: &[Search], kind: fn(&Search) -> u32) -> impl Fn(&[Search]) -> Option<f32> {
    let mut counts = FxHashMap::<u64, usize>::default();
    all.iter().map(kind).filter(|&kind| kind != 0).for_each(|kind| *counts.entry(kind.into()).or_default() += 1);
    let total = counts.values().sum::<usize>() as f32;
    move |day| compute_mean(day.iter().filter_map(|search| Some(*counts.get(&kind(search).into())? as f32 / total)))
}

pub fn aggregate_days(searches: &[Search], target: AnalysisTarget) -> Vec<UserDay> {
    let browser = create_frequency_scorer(searches, |search| search.rows[0].browser);
    let vertical = create_frequency_scorer(searches, |search| search.rows[0].vertical);
    let intent = create_frequency_scorer(searches, |search| search.query.map_or(0, |query| query.intent as u32 + 1));
    let has_sponsored_column = searches.iter().flat_map(|search| search.rows).any(|row| row.sponsored.is_some());
    let aggregate_day = |day: &[Search]| {
        let count = |predicate: fn(&&Search) -> bool| day.iter().filter(predicate).count() as f32;
        let clicks = || day.iter().flat_map(Search::clicks);
        let ranks = || clicks().filter(|row| row.position > 0).map(|row| row.position as f32);
        // As in an engine's own log, each click is a record, and so is each search without one.
        let unclicked = count(|search| search.clicks().next().is_none());
        let records = clicks().count() as f32 + unclicked;
        let (first, last) = (day[0].local_time, day[day.len() - 1].local_time);
        UserDay {
            user: day[0].rows[0].user,
            factors: [
                Some(records),
                day.iter().any(|search| search.rows[0].position > 0).then(|| ranks().sum()),
                compute_mean(
                    clicks().filter(|_| has_sponsored_column).map(|row| f32::from(row.sponsored != Some(true))),
                ),
                compute_mean(day.iter().filter_map(|search| Some(search.query?.word_count as f32))),
                browser(day),
                vertical(day),
                intent(day),
                Some(first.rem_euclid(DAY) as f32 / 3.6e6),
                Some((last - first).max(0) as f32 / 6e4),
            ],
            target: match target {
                AnalysisTarget::Ctr => {
                    clicks().count() as f32 / day.iter().map(|search| search.rows.len()).sum::<usize>() as f32
                }
                AnalysisTarget::Index => {
                    let reformulations = count(|search| {
                        search.query.is_some_and(|query| query.transition == QueryTransition::Reformulated)
                    });
                    (reformulations + 0.5 * unclicked) / records + 0.01 * compute_mean(ranks()).unwrap_or(0.0)
                }
            },
        }
    };
    let date = |search: &Search| (search.rows[0].user, search.local_time.div_euclid(DAY));
    searches.chunk_by(|a, b| date(a) == date(b)).map(aggregate_day).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Log, ReadOptions, analyze::search::extract_searches};

    #[test]
    fn a_day_has_the_factors_and_targets_that_its_rows_give() {
        let text = "user,time,list,query,position,id,clicked,browser,sponsored
            a,2024-05-17T06:00Z,1,red kayak,1,x,0,Fox,0
            a,2024-05-17T06:00Z,1,red kayak,2,y,0,Fox,0
            a,2024-05-17T06:10Z,2,buy a red kayak,1,x,1,Fox,1
            a,2024-05-17T06:10Z,2,buy a red kayak,3,z,1,Fox,0
            a,2024-05-18T06:00Z,3,tides,1,x,0,Owl,0";
        let log = Log::read(text.as_bytes(), &ReadOptions::default(), &()).unwrap();
        let [rate, index] = [AnalysisTarget::Ctr, AnalysisTarget::Index]
            .map(|target| aggregate_days(&extract_searches(&log, &()), target));
        let expected = [3.0, 4.0, 0.5, 3.0, 2.0 / 3.0, f32::NAN, 0.5, 6.0, 10.0];
        assert_eq!(rate[0].factors, expected.map(|value| Some(value).filter(|value| !value.is_nan())));
        assert_eq!((rate.len(), rate[0].target, index[0].target, index[1].target), (2, 0.5, 0.52, 0.5));
    }
}

//! Held-out events, and how well a catalogue or a baseline predicts them.

use super::sequences::{ItemChoice, SequenceView};
use crate::Random;
use penchant::{
    Catalogue, CatalogueEntry,
    internal::{DAY, FEATURE_COUNT, HistoryItem, Intent, Scorer, argsort_descending},
};
use rustc_hash::FxHashSet;

/// Recall counts the targets among this many rows.
const RECALL_ROWS: usize = 10;
const MAX_EXAMPLES: usize = 8000;
/// This caps the influence of one user on the blend.
const MAX_EXAMPLES_PER_USER: usize = 24;
/// The maximum share of the examples that are from before the end of the training events, if there are enough others.
const EARLIER_EXAMPLE_SHARE: f32 = 0.3;
/// One user in this many is kept out of fitting, for validation.
const VALIDATION_PERIOD: usize = 5;
/// The number of recent items that a profile keeps.
const HISTORY_ITEMS: usize = 64;

/// One held-out event.
#[derive(Clone, Copy)]
pub struct HeldOutEvent<'a> {
    /// The user's earlier choices, in time order.
    pub history: &'a [ItemChoice],
    pub target: ItemChoice,
}

/// The scored candidates for one event.
pub struct CandidateList {
    pub features: Vec<[f32; FEATURE_COUNT]>,
    pub scores: Vec<f32>,
    pub target: usize,
}

/// Returns a sample of the events that are in `all` and not in `training`: those to fit on, and those to validate on.
/// No user is in both.
pub fn sample_events<'a>(all: &SequenceView<'a>, training: &SequenceView) -> [Vec<HeldOutEvent<'a>>; 2] {
    let (mut random, mut later, mut earlier) = (Random::new(2), Vec::new(), Vec::new());
    for (user, (choices, training_choices)) in all.users.iter().zip(&training.users).enumerate() {
        let mut positions: Vec<usize> = (training_choices.len()..choices.len()).collect();
        random.shuffle(&mut positions);
        for position in positions.into_iter().take(MAX_EXAMPLES_PER_USER) {
            let event = HeldOutEvent { history: &choices[..position], target: choices[position] };
            if event.target.time > training.end_time - DAY { &mut later } else { &mut earlier }.push((user, event));
        }
    }
    random.shuffle(&mut later);
    random.shuffle(&mut earlier);
    earlier.truncate(
        ((EARLIER_EXAMPLE_SHARE * MAX_EXAMPLES as f32) as usize).max(MAX_EXAMPLES.saturating_sub(later.len())),
    );
    later.truncate(MAX_EXAMPLES - earlier.len());
    later.extend(earlier);
    random.shuffle(&mut later);
    [false, true].map(|is_validation| {
        later
            .iter()
            .filter(|(user, _)| user.is_multiple_of(VALIDATION_PERIOD) == is_validation)
            .map(|&(_, event)| event)
            .collect()
    })
}

impl HeldOutEvent<'_> {
    fn get_chosen_items(&self) -> FxHashSet<u32> {
        self.history.iter().map(|choice| choice.item).collect()
    }

    /// Retrieves and scores candidates as a device would, for this user or, unless `uses_history`, for a new visitor.
    /// Returns `None` if the target is not among them.
    pub fn score_candidates(&self, catalogue: &Catalogue, uses_history: bool) -> Option<CandidateList> {
        let to_history_item = |choice: &ItemChoice| HistoryItem {
            index: Some(choice.item),
            vector: None,
            weight: choice.kind.weight(),
            time: choice.time,
        };
        let history: Vec<_> =
            self.history.iter().rev().take(if uses_history { HISTORY_ITEMS } else { 0 }).map(to_history_item).collect();
        let (scorer, chosen) =
            (Scorer::new(catalogue, &history, self.target.time, Intent::Next), self.get_chosen_items());
        let candidates = scorer.retrieve(1.0, |item| (!chosen.contains(&item)).then_some(0.0));
        let target = candidates.iter().position(|&(item, _)| item == self.target.item)?;
        let score = |&(item, _): &(u32, f32)| {
            let features = scorer.extract_features(item);
            (*features.as_array(), scorer.score(item, &features))
        };
        let (features, scores) = candidates.iter().map(score).unzip();
        Some(CandidateList { features, scores, target })
    }
}

impl CandidateList {
    /// Returns the zero-based rank of the target. Half of the candidates that tie with it count as ahead of it.
    pub fn get_target_rank(&self) -> usize {
        let target_score = self.scores[self.target];
        let count = |is_counted: fn(&f32, &f32) -> bool| {
            self.scores.iter().filter(|score| is_counted(score, &target_score)).count()
        };
        count(f32::gt) + count(f32::eq) / 2
    }
}

/// Returns whether `catalogue` recommends the target of each of `events`.
pub fn find_hits(catalogue: &Catalogue, events: &[HeldOutEvent]) -> Vec<bool> {
    let is_hit = |event: &HeldOutEvent| {
        event.score_candidates(catalogue, true).is_some_and(|list| list.get_target_rank() < RECALL_ROWS)
    };
    events.iter().map(is_hit).collect()
}

/// Returns the hits of the best-sellers in `training`, and of the newest items if any item has a date.
pub fn find_baseline_hits(
    entries: &[CatalogueEntry],
    training: &SequenceView,
    events: &[HeldOutEvent],
) -> (Vec<bool>, Option<Vec<bool>>) {
    let get_date = |item: usize| entries[item].item.published;
    let is_hit = |ranking: &[usize], event: &HeldOutEvent| {
        let chosen = event.get_chosen_items();
        ranking
            .iter()
            .map(|&item| item as u32)
            .filter(|item| !chosen.contains(item))
            .take(RECALL_ROWS)
            .any(|item| item == event.target.item)
    };
    let best_sellers =
        argsort_descending(&training.count_users().into_iter().map(|count| count as f32).collect::<Vec<_>>());
    let mut newest: Vec<usize> = (0..entries.len()).filter(|&item| get_date(item).is_some()).collect();
    newest.sort_by_key(|&item| std::cmp::Reverse(get_date(item)));
    let is_newest_hit = |event: &HeldOutEvent| {
        is_hit(&newest[newest.partition_point(|&item| get_date(item) > Some(event.target.time))..], event)
    };
    (
        events.iter().map(|event| is_hit(&best_sellers, event)).collect(),
        (!newest.is_empty()).then(|| events.iter().map(is_newest_hit).collect()),
    )
}

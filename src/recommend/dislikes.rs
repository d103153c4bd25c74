//! Weighs an item's similarity to the user's dislikes against its similarity to their history.

use super::{
    blend::{CHANCE_SIMILARITY, score_similarity},
    features::Features,
    history::HistoryItem,
    scorer::{Intent, Scorer},
    user::UserContext,
};
use crate::index::Catalogue;

/// The log-odds that an item loses if it is similar to disliked items and to nothing that was opened.
const MAX_PENALTY: f32 = 8.0;
/// Dislikes sink an item below unrelated ones only if they outweigh the history by this factor.
const SINKING_RATIO: f32 = 2.0;

pub struct DislikeScorer<'a> {
    scorer: Scorer<'a>,
    dislike_count: usize,
    history_length: usize,
}

/// Estimates the total similarity to `count` items from `features`, which compare with their centroid. The similarity
/// to the centroid is capped at `max_similarity`.
fn estimate_total_similarity(features: &Features, count: usize, max_similarity: f32) -> f32 {
    (score_similarity(features) - CHANCE_SIMILARITY / 2.0).clamp(0.0, max_similarity) * (count as f32).sqrt()
}

impl<'a> DislikeScorer<'a> {
    /// Returns `None` if the user has no recent dislikes.
    pub fn new(catalogue: &'a Catalogue, user: &UserContext, history_length: usize) -> Option<Self> {
        let dislikes: Vec<_> =
            user.disliked.iter().map(|disliked| HistoryItem { time: 0, ..disliked.item.clone() }).collect();
        let scorer = (!dislikes.is_empty()).then(|| Scorer::new(catalogue, &dislikes, user.time, Intent::Related))?;
        Some(Self { scorer, dislike_count: dislikes.len(), history_length })
    }

    /// Returns the log-odds that `item` loses. `history_features` compare it with the history.
    pub fn get_penalty(&self, item: u32, history_features: &Features) -> f32 {
        let features = self.scorer.extract_features(item);
        let estimate_totals = |max_similarity| {
            let against = estimate_total_similarity(&features, self.dislike_count, max_similarity);
            (against, estimate_total_similarity(history_features, self.history_length, max_similarity))
        };
        // Dislikes cancel their share of what the item gains from the history.
        let (against, in_favour) = estimate_totals(f32::MAX);
        let cancelled_gain =
            score_similarity(history_features).max(0.0) * against / (against + in_favour + CHANCE_SIMILARITY);
        // With capped similarities the totals count items, so one dislike cannot outweigh three visits.
        let (against, in_favour) = estimate_totals(CHANCE_SIMILARITY / 2.0);
        cancelled_gain + MAX_PENALTY * (against - SINKING_RATIO * in_favour).max(0.0) / (against + CHANCE_SIMILARITY)
    }
}

//! The log-odds that the source's own order gives each row.

use crate::{
    Item,
    math::vector::{ln, max},
    model::{networks::compute_position_log_odds, tuning::SCORE_SLOPE},
};

const MIN_LOG_ODDS: f32 = -20.0;

/// Uses the items' scores if they are relevance scores, and otherwise their positions.
pub fn compute_log_odds(items: &[Item]) -> Vec<f32> {
    match get_relevance_scores(items).as_deref() {
        // Scores that go below 0 are already log-odds, as those of a cross-encoder are.
        Some(scores @ &[first, .., last]) if last < 0.0 => {
            scores.iter().map(|score| max(score - first, MIN_LOG_ODDS)).collect()
        }
        Some(scores @ &[first, .., last]) if first > last => {
            scores.iter().map(|score| max(SCORE_SLOPE * ln(max(score / first, 1e-6)), MIN_LOG_ODDS)).collect()
        }
        _ => (0..items.len()).map(compute_position_log_odds).collect(),
    }
}

/// Returns the scores if every item has one and they descend. Scores that are all integers are counts, such as votes,
/// whose ratios say nothing about relevance.
fn get_relevance_scores(items: &[Item]) -> Option<Vec<f32>> {
    let scores: Vec<f32> =
        items.iter().map(|item| item.score.filter(|score| score.is_finite())).collect::<Option<_>>()?;
    (scores.is_sorted_by(|a, b| a >= b) && scores.iter().any(|score| score.fract() != 0.0)).then_some(scores)
}

//! Graded term features for unordered lists: naive Bayes with a Dirichlet prior, and overlap with recent interactions.
//!
//! The numerator and the denominator of each log-likelihood ratio are separate features, so the network weighs them.

use super::{
    context::ListContext,
    recent::{RECENT_SLOTS, iter_slots},
    statistics::TermEntry,
    tuning::*,
};
use crate::{
    analysis::document::{Term, TermKind, TermOccurrence},
    math::vector::{ln, max, splat},
};
use wide::f32x4;

/// One term's contribution to a document's sums, for an occurrence of weight 1.
#[derive(Clone, Copy)]
pub struct TermScore {
    /// The fields of `TermSums`.
    values: f32x4,
    /// A damped inverse document frequency.
    importance: f32,
}

/// Sums over a document's words, or over its URL prefixes.
pub struct TermSums {
    /// How much more often the person opened the terms than the background contains them.
    pub opened: f32,
    /// The expected value of `opened` for a person without a preference.
    pub expected: f32,
    /// The overlap with the recent interactions.
    pub recent: f32,
    /// The overlap with the last few interactions.
    pub latest: f32,
}

/// Returns one score for each term of the list. `shares` holds each recent slot's weight in `recent` and in `latest`.
pub fn score_terms(context: &ListContext, shares: &[[f32; RECENT_SLOTS]; 2]) -> Vec<TermScore> {
    let ListContext { statistics, documents, inverse_scale, history_weight, .. } = *context;
    let background_weight = context.get_background_weight();
    let slot_weights: [f32x4; RECENT_SLOTS] = std::array::from_fn(|slot| {
        f32x4::from_array([0.0, 0.0, shares[0][slot], shares[1][slot]])
            / splat(max(statistics.recent.interactions[slot].norm, 1.0))
    });
    // A separate loop for the lookups lets their cache misses overlap.
    let entries: Vec<TermEntry> = documents.terms.iter().map(|term| statistics.terms.get(term.key)).collect();
    let score_term = |(term, entry): (&Term, &TermEntry)| {
        let is_url = term.kind == TermKind::UrlPrefix;
        let word_prior =
            TermPrior { rate: WORD_PRIOR.rate + COMMON_WORD_RATE * (1.0 - term.idf).powi(3), ..WORD_PRIOR };
        let prior = if is_url { URL_PRIOR } else { word_prior };
        let to_count = inverse_scale / prior.frequency;
        let background_count = entry.skipped_frequency * to_count + term.doc_freq.saturating_sub(1) as f32;
        let rate = prior.estimate_rate(background_count, background_weight);
        let [base, slope, min_rate] = WORD_IMPORTANCE;
        let importance = if is_url { 1.0 } else { base - slope * ln(max(rate, min_rate)) };
        let pseudo_count = prior.history_pseudo_count * rate;
        let expected = ln(1.0 + history_weight * rate / max(pseudo_count, 1.0));
        let (mut opened, mut recent) = (0.0, f32x4::ZERO);
        if entry.opened_frequency > 0.0 {
            opened = ln(1.0 + entry.opened_frequency * to_count / pseudo_count);
            recent = iter_slots(entry.recent_mask).fold(recent, |sum, slot| sum + slot_weights[slot]);
        }
        let values = f32x4::from_array([opened, expected, 0.0, 0.0]) + recent * splat(importance);
        TermScore { values: values * splat(importance), importance }
    };
    let mut scores: Vec<TermScore> = documents.terms.iter().zip(&entries).map(score_term).collect();
    // Every result contains the query's words, whatever the person's interests.
    context.iter_query_terms().for_each(|term| scores[term].values = f32x4::ZERO);
    scores
}

/// Sums `scores` over `occurrences`, and divides by their norm. `padding` is added to the squared norm.
pub fn sum_term_scores(occurrences: &[TermOccurrence], scores: &[TermScore], padding: f32) -> TermSums {
    let (mut values, mut squared_norm) = (f32x4::ZERO, padding);
    for occurrence in occurrences {
        let score = &scores[occurrence.term as usize];
        values += score.values * splat(occurrence.weight);
        squared_norm += (score.importance * occurrence.weight).powi(2);
    }
    let [opened, expected, recent, latest] = (values * splat(squared_norm.sqrt().recip())).to_array();
    TermSums { opened, expected, recent, latest }
}

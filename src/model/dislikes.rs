//! Generalises dislikes to similar documents and to their sites.
//!
//! The available logs contain no dislikes, so the thresholds in `tuning` are set by hand and not fitted.

use super::{context::ListContext, pairwise::PairwiseSimilarity, tuning::*};
use crate::{
    analysis::document::TermOccurrence,
    math::vector::{max, ramp},
};

/// Both fields are in [0, 1].
#[derive(Clone, Copy, Default)]
pub struct DislikePenalty {
    /// The document is on the subject of disliked items.
    pub content: f32,
    /// Several pages of its site were disliked, and few were opened.
    pub site: f32,
}

/// Returns one penalty for each document.
pub fn compute_dislike_penalties(context: &ListContext) -> Vec<DislikePenalty> {
    let ListContext { statistics, documents, inverse_scale, .. } = *context;
    if statistics.dislikes.total_count == 0 {
        return vec![DislikePenalty::default(); documents.docs.len()];
    }
    let (dislikes, slot_count) = (PairwiseSimilarity::to_disliked(context), statistics.dislikes.count_used_slots());
    // With more dislikes, more are similar to any document by chance.
    let noise_scale = max(statistics.dislikes.total_count.min(slot_count) as f32 / REFERENCE_DISLIKE_COUNT, 1.0).sqrt();
    let compute_penalty = |index: usize| {
        let (document, similarities) = (&documents.docs[index], &dislikes.compute_similarities(index)[..slot_count]);
        let get_excess = |similarity: f32| max(similarity - CHANCE_DISLIKE_SIMILARITY, 0.0);
        let nearest = similarities.iter().copied().fold(0.0, max);
        // One close dislike has its own, higher threshold, so it counts half in the sum.
        let excess = similarities.iter().copied().map(get_excess).sum::<f32>() - 0.5 * get_excess(nearest);
        let score_word = |occurrence: &TermOccurrence| {
            let other_dislikes = dislikes.count_slots(occurrence.term) as f32 - 1.0;
            other_dislikes * occurrence.weight.min(1.0) * documents.term(occurrence).idf
        };
        let word = documents.content(document).0.iter().map(score_word).fold(0.0, max);
        let content = ramp(nearest, NEAREST_DISLIKE_RAMP)
            .max(ramp(excess / noise_scale, DISLIKE_SUM_RAMP))
            .max(ramp(word / noise_scale, DISLIKED_WORD_RAMP));

        let site = documents.url_terms(document).first().filter(|_| document.domain_key != 0).map_or(0.0, |site| {
            let opened = statistics.terms.get(document.domain_key).opened_weight * inverse_scale;
            let other_sites_share = 1.0 - (documents.term(site).doc_freq - 1) as f32 / documents.collection_size as f32;
            ramp((dislikes.count_slots(site.term) as f32 - opened) * other_sites_share, DISLIKED_SITE_RAMP)
        });
        DislikePenalty { content, site }
    };
    (0..documents.docs.len()).map(compute_penalty).collect()
}

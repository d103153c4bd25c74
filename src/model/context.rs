//! The inputs that all features of one list share.

use super::{
    baseline::BaselineCosine,
    query::Query,
    recent::{RECENT_SLOTS, iter_slots},
    statistics::UserStatistics,
    tuning::{AMBIGUOUS_COHERENCE_RAMP, AMBIGUOUS_OVERLAP_RAMP, OVERLAP_CONFIDENCE_RAMP},
};
use crate::{
    Meaning,
    analysis::document::{Documents, TermKind},
    math::vector::{self, FixedPointVector, Vector, ramp},
};

/// Weights are in visits at `time`.
///
/// During a search, every result resembles the results just clicked, which says nothing about the person. So the
/// features exclude the interactions of the current session from the long-term history.
pub struct ListContext<'a> {
    pub statistics: &'a UserStatistics,
    pub documents: &'a Documents,
    pub query: &'a Query,
    pub meaning: Option<&'a Meaning>,
    pub time: i64,
    /// The factor that converts a stored weight to visits.
    pub inverse_scale: f32,
    /// The recent slots of the current search session.
    pub session_mask: u64,
    pub recent_weights: [f32; RECENT_SLOTS],
    /// The total opened weight outside the session.
    pub history_weight: f32,
    /// The mean of the documents' content embeddings.
    pub mean_embedding: Vector,
    pub baseline: BaselineCosine,
    /// The probability that a word of one document occurs in another, ignoring the query's words.
    pub word_overlap: f32,
    /// The mean pairwise cosine of the documents, if most of them have an embedding.
    pub coherence: Option<f32>,
    /// In [0, 1]. It is 0 for a search whose results are all on one subject, where the source's order is better
    /// informed than the history. It is 1 for diverse results, and without a query.
    pub ambiguity: f32,
    /// Each document's content embedding in fixed point.
    pub embeddings: Vec<Option<FixedPointVector>>,
}

impl<'a> ListContext<'a> {
    pub fn new(
        statistics: &'a UserStatistics,
        documents: &'a Documents,
        query: &'a Query,
        meaning: Option<&'a Meaning>,
        time: i64,
    ) -> Self {
        let inverse_scale = statistics.decay.get_scale(time).recip();
        let session_mask = statistics.recent.find_session(query, time);
        let recent_weights = std::array::from_fn(|slot| statistics.recent.interactions[slot].weight * inverse_scale);
        let session_weight: f32 = iter_slots(session_mask).map(|slot| recent_weights[slot]).sum();
        let mean_embedding = documents.mean_embedding(true);
        let embeddings = documents.docs.iter().map(|document| documents.content(document).1.map(vector::compact));
        let baseline = statistics.caller_vectors.estimate_baseline(Some(&mean_embedding));
        let word_overlap = compute_word_overlap(documents, query);
        let coherence = (2 * documents.embeddings.len() > documents.docs.len()).then(|| {
            let squared_norm = baseline.remove_from(vector::dot(&mean_embedding, &mean_embedding), 1.0);
            squared_norm - (documents.collection_size as f32).recip()
        });
        let ambiguity = match coherence {
            _ if query.is_empty() => 1.0,
            Some(coherence) => ramp(coherence, AMBIGUOUS_COHERENCE_RAMP),
            None => {
                let confidence = ramp(documents.collection_size as f32, OVERLAP_CONFIDENCE_RAMP);
                1.0 - confidence * (1.0 - ramp(word_overlap, AMBIGUOUS_OVERLAP_RAMP))
            }
        };
        Self {
            statistics,
            documents,
            query,
            meaning,
            time,
            inverse_scale,
            session_mask,
            recent_weights,
            history_weight: (statistics.opened.weight * inverse_scale - session_weight).max(0.0),
            baseline,
            word_overlap,
            coherence,
            ambiguity,
            mean_embedding,
            embeddings: embeddings.collect(),
        }
    }

    /// Returns the weight of the session's interactions among the recent slots in `mask`.
    pub fn get_session_weight(&self, mask: u64) -> f32 {
        iter_slots(mask & self.session_mask).map(|slot| self.recent_weights[slot]).sum()
    }

    /// Returns the weight of the background: the skipped documents, and the other documents of the list.
    pub fn get_background_weight(&self) -> f32 {
        self.statistics.skipped.weight * self.inverse_scale + self.documents.collection_size as f32 - 1.0
    }

    /// Returns the weight, in [0, 1], of the session's clicks. Among results that share many words, every result resembles
    /// the clicked ones.
    pub fn get_session_relevance(&self) -> f32 {
        ramp(self.word_overlap, AMBIGUOUS_OVERLAP_RAMP)
    }

    /// Whether both the history and the list have embeddings.
    pub fn has_embeddings(&self) -> bool {
        self.statistics.opened.embedded_weight > 0.0 && !self.documents.embeddings.is_empty()
    }

    /// Returns the cosine of the list's mean embedding to each of `rows`, without the baseline. A short list is a poor
    /// estimate of the background, so its cosines are shrunk toward 0.
    pub fn compute_list_cosines<const N: usize>(&self, rows: &[FixedPointVector]) -> [f32; N] {
        let (mut cosines, other_count) = ([0.0; N], self.documents.collection_size.saturating_sub(1) as f32);
        vector::cosines(&vector::compact(&self.mean_embedding), rows, &mut cosines);
        cosines.map(|cosine| self.baseline.remove_from(cosine, 1.0).max(0.0) * other_count / (other_count + 2.0))
    }

    /// Returns the indexes of the query's words in `documents.terms`.
    pub fn iter_query_terms(&self) -> impl Iterator<Item = usize> {
        self.query.excluded_terms.iter().filter_map(|&word| self.documents.find_term(word))
    }
}

fn compute_word_overlap(documents: &Documents, query: &Query) -> f32 {
    let (mut pair_count, mut occurrence_count) = (0, 1);
    for term in documents.terms.iter().filter(|term| term.kind == TermKind::Word) {
        let is_query_word = term.doc_freq > 1 && query.excluded_terms.contains(&term.key);
        let doc_freq = if is_query_word { 0 } else { u64::from(term.doc_freq) };
        pair_count += doc_freq * doc_freq.saturating_sub(1);
        occurrence_count += doc_freq;
    }
    pair_count as f32 / (occurrence_count as f32 * documents.collection_size.max(1) as f32)
}

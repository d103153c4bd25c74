//! The networks' inputs for one list.

use super::{
    context::ListContext,
    dislikes::compute_dislike_penalties,
    embedding_similarity::EmbeddingSimilarity,
    evidence::{Evidence, collect_evidence},
    item_history::ItemStatistics,
    item_scores::ItemScores,
    query_history::QueryHistory,
    recent::RECENT_SLOTS,
    term_scores::{score_terms, sum_term_scores},
    tuning::*,
};
use crate::{
    analysis::document::Document,
    math::{
        network::row_mut,
        vector::{self, exp_of},
    },
};
use ndarray::Array2;

/// The features of a document in an ordered list, from its `Evidence`.
const EVIDENCE_FEATURES: [&str; 5] =
    ["site_lift", "words_and_interest", "meaning_affinity", "query_words", "query_embedding"];

/// The features of a document in an unordered list, each with its typical difference between two documents. That
/// scale is negative where a higher value must lower the score.
const GRADED_FEATURES: [(&str, f32); 12] = [
    ("words_opened", 1.0),
    ("words_expected", -0.6),
    ("words_recent", 0.04),
    ("words_latest", 0.04),
    ("words_lift", 1.0),
    ("site_opened", 1.0),
    ("site_expected", -0.6),
    ("site_lift", 1.0),
    ("meaning_mean", 0.1),
    ("meaning_soft_maximum", 0.1),
    ("meaning_sharp_maximum", 0.1),
    ("meaning_interest", 1.0),
];

/// The features of the whole list.
pub const CONTEXT_FEATURES: [&str; 4] =
    ["context_history", "context_overlap", "context_coherence", "context_embeddings"];

/// Returns the names of the inputs of the network for ordered or unordered lists. An unordered list has each graded
/// feature twice: as it is, and standardised within the list.
pub fn get_input_names(is_ordered: bool) -> Vec<&'static str> {
    let graded = GRADED_FEATURES.map(|(name, _)| name).repeat(2);
    [if is_ordered { &EVIDENCE_FEATURES[..] } else { &graded }, &CONTEXT_FEATURES].concat()
}

pub const fn count_inputs(is_ordered: bool) -> usize {
    CONTEXT_FEATURES.len() + if is_ordered { EVIDENCE_FEATURES.len() } else { 2 * GRADED_FEATURES.len() }
}

/// Everything that the model computes for one list before the network runs.
pub struct FeatureMatrix {
    /// One row for each input and one column for each document. The last column is a document without any features.
    pub values: Array2<f32>,
    /// Whether the incoming order is meaningful.
    pub is_ordered: bool,
    /// Gate in [0, 1] that multiplies the network's output in a search. It is low after only one or two opens.
    pub gate_value: f32,
    pub has_embeddings: bool,
    pub query_history: QueryHistory,
    /// These are parallel to the documents.
    pub evidence: Vec<Evidence>,
    pub items: Vec<ItemStatistics>,
    pub item_scores: Vec<ItemScores>,
}

impl FeatureMatrix {
    pub fn new(context: &ListContext, is_ordered: bool) -> Self {
        let ListContext { statistics, documents, query, time, .. } = *context;
        let query_history = QueryHistory::retrieve(context);
        let evidence = collect_evidence(context, &query_history);
        let mut values = Array2::zeros((count_inputs(is_ordered), documents.docs.len() + 1));
        if is_ordered {
            for (index, evidence) in evidence.iter().enumerate() {
                let Evidence { site, affinity, query_words, query_embedding, query_neighbors, .. } = *evidence;
                set_column(
                    &mut values,
                    index,
                    [site, evidence.sum_content(), affinity, query_words, query_embedding + query_neighbors],
                );
            }
        } else {
            set_graded_features(context, &evidence, &mut values);
            standardize_features(&mut values, &documents.sample_weights);
        }
        let first_context_row = values.nrows() - CONTEXT_FEATURES.len();
        for (row, value) in (first_context_row..).zip(compute_context_features(context)) {
            row_mut(values.view_mut(), row).fill(value);
        }

        let get_item = |document: &Document| statistics.items.get_for_query(document.key, document.domain_key, query);
        let items: Vec<_> = documents.docs.iter().map(get_item).collect();
        let penalties = items.iter().zip(compute_dislike_penalties(context));
        let item_scores = penalties.map(|(item, penalty)| ItemScores::new(item, penalty, time)).collect();
        let gate_value = if query.is_empty() { 1.0 } else { compute_search_gate(context) };
        Self {
            values,
            is_ordered,
            gate_value,
            has_embeddings: context.has_embeddings(),
            query_history,
            evidence,
            items,
            item_scores,
        }
    }
}

fn set_column<const N: usize>(values: &mut Array2<f32>, column: usize, features: [f32; N]) {
    values.column_mut(column).iter_mut().zip(features).for_each(|(value, feature)| *value = feature);
}

fn set_graded_features(context: &ListContext, evidence: &[Evidence], values: &mut Array2<f32>) {
    let (documents, recent_shares) = (context.documents, compute_recent_shares(context));
    let term_scores = score_terms(context, &recent_shares);
    let similarity = context.has_embeddings().then(|| EmbeddingSimilarity::new(context, &recent_shares[0]));
    for (index, (document, evidence)) in documents.docs.iter().zip(evidence).enumerate() {
        let words = sum_term_scores(documents.word_terms(document), &term_scores, WORD_NORM_PADDING);
        let site = sum_term_scores(documents.url_terms(document), &term_scores, URL_NORM_PADDING);
        let embedding = similarity.as_ref().zip(documents.embedding(document));
        let meaning = embedding.map_or_default(|(similarity, embedding)| similarity.compute_features(embedding));
        let features = [
            words.opened,
            words.expected,
            words.recent,
            words.latest,
            (evidence.words + evidence.tags) + evidence.sum_query(),
            site.opened,
            site.expected,
            evidence.site,
            meaning.mean,
            meaning.soft_maximum,
            meaning.sharp_maximum,
            evidence.interest,
        ];
        let scaled: [f32; GRADED_FEATURES.len()] = std::array::from_fn(|row| features[row] / GRADED_FEATURES[row].1);
        set_column(values, index, scaled);
    }
}

/// Returns two weights for each recent slot: one that is higher for the last few interactions, and one that counts
/// only those. Each set sums to just under 1.
fn compute_recent_shares(context: &ListContext) -> [[f32; RECENT_SLOTS]; 2] {
    let (recent, [mut all, mut latest]) = (&context.statistics.recent, [[0.0; RECENT_SLOTS]; 2]);
    for (slot, interaction) in recent.interactions[..recent.count_used_slots()].iter().enumerate() {
        let hours = context.time.saturating_sub(interaction.time).max(0) as f32 / 3.6e6;
        let weight = context.recent_weights[slot].min(MAX_INTERACTION_WEIGHT);
        latest[slot] = weight * exp_of(recent.get_age(slot) as f32 / -RECENCY_DECAY_COUNT) / (1.0 + hours);
        all[slot] = weight + RECENCY_BOOST * latest[slot];
    }
    [all, latest].map(|shares| {
        let total = shares.iter().sum::<f32>() + 1.0;
        shares.map(|share| share / total)
    })
}

/// Appends the z-score of each graded feature within the list. `sample_weights` may be empty.
fn standardize_features(values: &mut Array2<f32>, sample_weights: &[f32]) {
    let (mut deviations, mut weights) = (Vec::new(), vec![1.0; values.ncols()]);
    weights[..sample_weights.len()].copy_from_slice(sample_weights);
    let count: f32 = weights.iter().sum();
    for row in 0..GRADED_FEATURES.len() {
        row_mut(values.view_mut(), row).clone_into(&mut deviations);
        let (mean, mut sum_of_squares) = (vector::dot(&deviations, &weights) / count, VARIANCE_PRIOR / count);
        for (deviation, weight) in deviations.iter_mut().zip(&weights) {
            *deviation -= mean;
            sum_of_squares += weight * *deviation * *deviation;
        }
        let scale = ((sum_of_squares / count).sqrt() + MIN_STANDARD_DEVIATION).recip();
        vector::add_scaled(row_mut(values.view_mut(), GRADED_FEATURES.len() + row), scale, &deviations);
    }
}

/// Returns the values of `CONTEXT_FEATURES`, clipped to the range of the training logs and scaled to about [-1, 1].
fn compute_context_features(context: &ListContext) -> [f32; CONTEXT_FEATURES.len()] {
    [
        vector::ln(1.0 + context.history_weight.min(60.0)) - 2.5,
        20.0 * context.word_overlap.min(0.15),
        context.coherence.map_or(0.0, |coherence| 4.0 * coherence.min(1.0) - 1.0),
        f32::from(context.coherence.is_some()),
    ]
}

fn compute_search_gate(context: &ListContext) -> f32 {
    let statistics = context.statistics;
    // One click counts as one open whatever its dwell time. A like is deliberate, and keeps its full weight.
    let max_weight =
        if statistics.items.has_ratings() { 1000.0 } else { statistics.recent.total_count.min(1000) as f32 };
    let odds = ((context.history_weight + context.get_session_relevance() * context.get_session_weight(u64::MAX))
        .min(max_weight)
        / SEARCH_GATE_HALF_WEIGHT)
        .powi(4);
    odds / (odds + 1.0)
}

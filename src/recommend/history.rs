//! A user's history, summarised at four time scales so that a candidate is compared with all of it at once.

use crate::{
    event::DAY,
    index::{Catalogue, ItemVector, LogEdge, decode_related_weight},
    math::vector::{self, DIMENSIONS, FixedPointVector, Vector, exp_of, ln},
};
use rustc_hash::FxHashMap;
use wide::f32x4;

/// A longer pause between two events starts a new session.
const SESSION_GAP_MS: i64 = 30 * 60_000;
/// In the session lane, the weight falls by a factor of e over this many events.
const SESSION_DECAY_EVENTS: f32 = 6.0;
/// In the session lane, the weight of events from earlier sessions relative to those of the latest one.
const EARLIER_SESSION_WEIGHT: f32 = 0.3;
/// In the long-term lane, an event this many days before the latest one counts half.
const LONG_TERM_HALF_WEIGHT_DAYS: f32 = 120.0;
/// The number of latest items whose learned embeddings are also compared one by one.
const NEAREST_ITEM_COUNT: usize = 8;

/// One item of a history.
#[derive(Clone)]
pub struct HistoryItem {
    /// Its index in the catalogue, if it is there.
    pub index: Option<u32>,
    /// Its content, if it is not in the catalogue.
    pub vector: Option<Box<ItemVector>>,
    /// In plain visits.
    pub weight: f32,
    /// Unix milliseconds.
    pub time: i64,
}

impl HistoryItem {
    pub(super) fn get_vector(&self, catalogue: &Catalogue) -> ItemVector {
        self.index
            .map_or_else(|| self.vector.as_deref().cloned().unwrap_or_default(), |index| catalogue.get_vector(index))
    }
}

/// Returns the power-law weight of the item that has `position` later items.
pub fn get_position_weight(position: usize, recency_decay: f32) -> f32 {
    exp_of(-recency_decay * ln(position as f32 + 1.0))
}

/// Returns each item's weight in four lanes: the latest event, power-law recency, the session, and the long term.
/// Each lane sums to 1. `history` is ordered from the latest item to the earliest.
///
/// A profile does not store the order of simultaneous events, such as the lines of one order. They share the mean
/// weight of their positions.
fn compute_lane_weights(history: &[HistoryItem], recency_decay: f32) -> Vec<f32x4> {
    let (mut weights, mut session_weight) = (Vec::<f32x4>::with_capacity(history.len()), 1.0);
    for simultaneous in history.chunk_by(|a, b| a.time == b.time) {
        let (start, time) = (weights.len(), simultaneous[0].time);
        if start > 0 && history[start - 1].time.saturating_sub(time) > SESSION_GAP_MS {
            session_weight = EARLIER_SESSION_WEIGHT;
        }
        let days_before_latest = history[0].time.saturating_sub(time).max(0) as f32 / DAY as f32;
        let weigh_position = |position: usize| {
            f32x4::from_array([
                f32::from(position == 0),
                get_position_weight(position, recency_decay),
                session_weight * exp_of(position as f32 / -SESSION_DECAY_EVENTS),
                (1.0 + days_before_latest / LONG_TERM_HALF_WEIGHT_DAYS).recip(),
            ])
        };
        let mean = (start..start + simultaneous.len()).map(weigh_position).sum::<f32x4>() / simultaneous.len() as f32;
        weights.extend(simultaneous.iter().map(|item| mean * item.weight));
    }
    let totals = weights.iter().sum::<f32x4>() + 1e-12;
    weights.iter().map(|&weight| weight / totals).collect()
}

/// The weighted sum of some embeddings in each lane.
struct EmbeddingSums(Option<Box<[Vector; 4]>>);

impl EmbeddingSums {
    fn add(&mut self, embedding: &FixedPointVector, weights: f32x4) {
        let (sums, embedding) =
            (self.0.get_or_insert_with(|| Box::new([[0.0; DIMENSIONS]; 4])), vector::expand(embedding));
        sums.iter_mut().zip(weights.to_array()).for_each(|(sum, weight)| vector::add_scaled(sum, weight, &embedding));
    }

    fn normalise(self) -> Option<[FixedPointVector; 4]> {
        Some(self.0?.map(|mut sum| {
            vector::normalise(&mut sum);
            vector::compact(&sum)
        }))
    }
}

/// The weighted strengths of the edges from a history to one item, in each lane.
#[derive(Clone, Copy, Default)]
pub struct EdgeSums {
    pub sequence: f32x4,
    pub cooccurrence: f32x4,
    pub related: f32x4,
}

/// The centroids of a history in each lane.
#[derive(Default)]
pub struct HistoryProfile {
    /// By term id. Each lane has unit length.
    pub terms: FxHashMap<u32, f32x4>,
    pub content_embeddings: Option<[FixedPointVector; 4]>,
    pub log_embeddings: Option<[FixedPointVector; 4]>,
    pub latest_log_embeddings: Vec<FixedPointVector>,
    /// By target item.
    pub edges: FxHashMap<u32, EdgeSums>,
    /// The recency-weighted mean of the items' `log_popularity`.
    pub mean_log_popularity: f32,
    /// The time of the latest item, in Unix milliseconds.
    pub latest_time: i64,
}

impl HistoryProfile {
    /// `history` is ordered from the latest item to the earliest.
    pub fn new(catalogue: &Catalogue, history: &[HistoryItem], recency_decay: f32) -> Self {
        let (mut profile, mut content, mut learned) = (Self::default(), EmbeddingSums(None), EmbeddingSums(None));
        profile.latest_time = history.first().map_or(0, |item| item.time);
        profile.terms.reserve(16 * history.len());
        for (item, weights) in history.iter().zip(compute_lane_weights(history, recency_decay)) {
            let mut add_term = |(term, weight): (u32, f32)| *profile.terms.entry(term).or_default() += weights * weight;
            if let Some(vector) = &item.vector {
                vector.terms.entries().iter().copied().for_each(&mut add_term);
                vector.embedding.as_ref().inspect(|embedding| content.add(embedding, weights));
            }
            let Some(index) = item.index else { continue };
            catalogue.terms.get_weights(index).for_each(add_term);
            catalogue.content_embeddings.get(index).inspect(|embedding| content.add(embedding, weights));
            if let Some(embedding) = catalogue.log_embeddings.get(index) {
                learned.add(&embedding, weights);
                if profile.latest_log_embeddings.len() < NEAREST_ITEM_COUNT {
                    profile.latest_log_embeddings.push(embedding);
                }
            }
            profile.add_edges(catalogue, index, weights);
            profile.mean_log_popularity += weights.to_array()[1] * catalogue.attributes[index as usize].log_popularity;
        }
        let norms = (profile.terms.values().map(|&weights| weights * weights).sum::<f32x4>() + 1e-12).sqrt();
        profile.terms.values_mut().for_each(|weights| *weights /= norms);
        if content.0.is_none() {
            profile.infer_embedding(catalogue, &mut content);
        }
        Self { content_embeddings: content.normalise(), log_embeddings: learned.normalise(), ..profile }
    }

    fn add_edges(&mut self, catalogue: &Catalogue, source: u32, weights: f32x4) {
        for edge in catalogue.log_neighbours.get_edges(source) {
            let (sums, strengths) = (self.edges.entry(edge.target).or_default(), LogEdge::decode(edge.value));
            sums.sequence += weights * strengths.sequence_strength;
            sums.cooccurrence += weights * strengths.cooccurrence_strength;
        }
        for edge in catalogue.related.get_edges(source) {
            self.edges.entry(edge.target).or_default().related += weights * decode_related_weight(edge.value);
        }
    }

    /// Pseudo-relevance feedback: a history without embeddings takes those of the items that best match its terms.
    fn infer_embedding(&self, catalogue: &Catalogue, content: &mut EmbeddingSums) {
        const POSTING_LIMIT: usize = 500;
        const MIN_SHARE_OF_BEST: f32 = 0.7;
        if catalogue.content_embeddings.is_empty() {
            return;
        }
        let hits = catalogue.terms.search(self.mix_terms(f32x4::splat(0.25)), POSTING_LIMIT);
        let best = hits.iter().fold(0.0, |best, hit| hit.1.max(best));
        for &(item, score) in hits.iter().filter(|hit| hit.1 > MIN_SHARE_OF_BEST * best) {
            catalogue.content_embeddings.get(item).inspect(|embedding| content.add(embedding, f32x4::splat(score)));
        }
    }

    /// Returns a term query: the sum of the lanes, weighted by `lane_mix`.
    pub fn mix_terms(&self, lane_mix: f32x4) -> Vec<(u32, f32)> {
        let terms = self.terms.iter().map(|(&term, &weights)| (term, (weights * lane_mix).reduce_add()));
        terms.filter(|&(_, weight)| weight > 0.0).collect()
    }
}

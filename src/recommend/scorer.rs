//! Retrieves and scores a catalogue's items for one history on one day.

use super::{
    blend::{self, Blend, CONTENT_WEIGHT, EDGE_WEIGHT, LANE_MIX, RELATED_WEIGHT, TERM_WEIGHT},
    features::{AgeFeatures, ContextFeatures, Features},
    history::{HistoryItem, HistoryProfile},
    prior::ItemPrior,
    retrieval::{Retrieval, RetrievedItem},
};
use crate::{
    index::{Catalogue, IvfIndex},
    math::vector::FixedPointVector,
};
use wide::f32x4;

/// The exponent of the recency weights, where no log gives the value.
const DEFAULT_RECENCY_DECAY: f32 = 1.0;
/// The weight of `ln(1 + count)` in the default score: with a history, and for a new visitor.
const POPULARITY_WEIGHT: f32 = 0.25;
const COLD_START_POPULARITY_WEIGHT: f32 = 1.0;
/// The age weight for related items, which should be much the same from day to day.
const RELATED_AGE_WEIGHT: f32 = 0.1;
/// When a log is this many days old, the fitted correction has lost half of the share that it can lose, which is half.
const STALE_LOG_DAYS: f32 = 365.0;

/// The log-odds per unit of learned cosine and of `ln(1 + count)` that order the hits of a search by learned embedding.
const LOG_SEARCH_WEIGHTS: (f32, f32) = (12.0, 0.7);
/// The number of postings, or vectors, that a search reads for each candidate that it returns.
const POSTINGS_PER_CANDIDATE: usize = 40;
const VECTORS_PER_CANDIDATE: usize = 24;
/// The number of newest items that every search by embedding reads, in whichever list they are.
const NEWEST_VECTORS: usize = 200;

/// The number of candidates from each source, at a scale of 1.
struct CandidateCounts {
    terms: usize,
    content: usize,
    log_embeddings: usize,
    edges: usize,
    popular: usize,
    newest: usize,
}

const DEFAULT_COUNTS: CandidateCounts =
    CandidateCounts { terms: 80, content: 30, log_embeddings: 0, edges: 30, popular: 15, newest: 20 };
const FITTED_COUNTS: CandidateCounts =
    CandidateCounts { terms: 40, content: 0, log_embeddings: 80, edges: 80, popular: 15, newest: 40 };

/// What to retrieve for a history.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    /// The items that the user is most likely to choose next.
    Next,
    /// The items that are related to the history's, whatever their age.
    Related,
}

pub struct Scorer<'a> {
    catalogue: &'a Catalogue,
    pub(super) prior: ItemPrior<'a>,
    pub(super) profile: HistoryProfile,
    context: ContextFeatures,
    intent: Intent,
    pub(super) popularity_weight: f32,
    /// The fitted correction and its weight, if the catalogue has one and the history is not empty.
    blend: Option<(&'a Blend, f32)>,
}

impl<'a> Scorer<'a> {
    /// `history` is ordered from the latest item to the earliest. `time` is in Unix milliseconds.
    pub fn new(catalogue: &'a Catalogue, history: &[HistoryItem], time: i64, intent: Intent) -> Self {
        let mut prior = ItemPrior::new(catalogue, time);
        if intent == Intent::Related {
            prior.age_weight = prior.age_weight.min(RELATED_AGE_WEIGHT);
        }
        let recency_decay = catalogue.log.as_ref().map_or(DEFAULT_RECENCY_DECAY, |log| log.recency_decay);
        let profile = HistoryProfile::new(catalogue, history, recency_decay);
        let blend =
            catalogue.log.as_ref().and_then(|log| Blend::from_weights(&log.blend)).filter(|_| !history.is_empty());
        let blend_weight = 1.0f32.midpoint(STALE_LOG_DAYS / (STALE_LOG_DAYS + prior.days_since_log.max(0.0)));
        Self {
            catalogue,
            context: ContextFeatures::new(history, &profile, &prior),
            prior,
            profile,
            intent,
            popularity_weight: if history.is_empty() { COLD_START_POPULARITY_WEIGHT } else { POPULARITY_WEIGHT },
            blend: blend.map(|blend| (blend, blend_weight)),
        }
    }

    /// Whether the score includes a correction that was fitted to a log.
    pub(super) fn is_fitted(&self) -> bool {
        self.blend.is_some()
    }

    pub fn extract_features(&self, item: u32) -> Features {
        let features = Features::new(self.catalogue, &self.profile, &self.prior, self.context, item);
        match self.intent {
            Intent::Next => {
                Features { age: AgeFeatures::new(self.catalogue, &self.profile, &self.prior, item), ..features }
            }
            Intent::Related => features,
        }
    }

    /// Returns the log-odds of `item`, up to a constant.
    pub fn score(&self, item: u32, features: &Features) -> f32 {
        let correction = self.blend.map_or(0.0, |(blend, weight)| weight * blend.score(features));
        self.prior.score(item, self.popularity_weight) + blend::score_similarity(features) + correction
    }

    /// Returns candidates that are published. Their number, and the work, are proportional to `scale`.
    /// `get_user_prior` returns the user's own log-odds for an item, or `None` if it must not be recommended.
    pub fn retrieve(&self, scale: f32, get_user_prior: impl Fn(u32) -> Option<f32>) -> Vec<RetrievedItem> {
        let (Self { catalogue, prior, profile, popularity_weight, .. }, lane_mix) = (self, f32x4::from_array(LANE_MIX));
        let counts = if profile.log_embeddings.is_some() { FITTED_COUNTS } else { DEFAULT_COUNTS };
        let scale = |count: usize| (count as f32 * scale).ceil() as usize;
        let mut retrieval = Retrieval::new(prior, |item| prior.is_published(item).then(|| get_user_prior(item))?);

        let hits = catalogue.terms.search(profile.mix_terms(lane_mix), POSTINGS_PER_CANDIDATE * scale(counts.terms));
        retrieval.add_best(hits, (TERM_WEIGHT, *popularity_weight), scale(counts.terms));

        let hits = profile.edges.iter().map(|(&item, sums)| {
            let strengths =
                EDGE_WEIGHT * (sums.sequence.sqrt() + sums.cooccurrence.sqrt()) + RELATED_WEIGHT * sums.related;
            (item, (strengths * lane_mix).reduce_add())
        });
        retrieval.add_best(
            hits.collect(),
            (LOG_SEARCH_WEIGHTS.0 / EDGE_WEIGHT, *popularity_weight),
            scale(counts.edges),
        );

        let mut search = |index: &IvfIndex, query: &FixedPointVector, weights: (f32, f32), count: usize| {
            let newest = &prior.newest[..prior.newest.len().min(scale(NEWEST_VECTORS))];
            retrieval.add_best(index.search(query, VECTORS_PER_CANDIDATE * count, newest), weights, count);
        };
        if let Some([_, recent, ..]) = profile.content_embeddings.as_ref().filter(|_| counts.content > 0) {
            let weights = (TERM_WEIGHT.midpoint(CONTENT_WEIGHT), *popularity_weight);
            search(&catalogue.content_embeddings, recent, weights, scale(counts.content));
        }
        if let Some([latest, recent, ..]) = &profile.log_embeddings {
            search(&catalogue.log_embeddings, recent, LOG_SEARCH_WEIGHTS, scale(counts.log_embeddings));
            search(&catalogue.log_embeddings, latest, LOG_SEARCH_WEIGHTS, scale(counts.log_embeddings / 4));
        }

        if self.intent == Intent::Next {
            // A new visitor's rows come from these lists alone.
            let boost = if profile.terms.is_empty() { 3 } else { 1 };
            retrieval.add_first(catalogue.most_popular.iter().copied(), scale(boost * counts.popular));
            retrieval.add_first(catalogue.trending.iter().copied(), scale(boost * counts.popular));
            retrieval.add_first(prior.newest.iter().copied(), scale(counts.newest));
        }
        retrieval.candidates
    }
}

//! The comparison of one candidate with a history. A catalogue's fitted blend depends on the meaning and the order of
//! these features, so they are part of the file format.

use super::{
    history::{HistoryItem, HistoryProfile},
    prior::ItemPrior,
};
use crate::{
    event::DAY,
    index::Catalogue,
    math::vector::{FixedPointVector, ln},
};
use bytemuck::{Pod, Zeroable};
use wide::f32x4;

pub const FEATURE_COUNT: usize = size_of::<Features>() / size_of::<f32>();

/// An array of four has one value for each lane of the history.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Features {
    pub term_cosines: [f32; 4],
    pub content_cosines: [f32; 4],
    /// Between embeddings that were learned from the log.
    pub log_cosines: [f32; 4],
    /// The square roots of the weighted mean strengths of the log's edges.
    pub sequence_strengths: [f32; 4],
    pub cooccurrence_strengths: [f32; 4],
    /// The highest cosine of learned embeddings with any of the latest items.
    pub nearest_log_cosine: f32,
    /// The recency-weighted mean weight of the edges from the history's related items.
    pub related_weight: f32,
    /// See [`ItemPrior::get_log_counts`].
    pub log_counts: [f32; 3],
    pub age: AgeFeatures,
    pub context: ContextFeatures,
}

/// All 0 in a catalogue without dates.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct AgeFeatures {
    log_age: f32,
    /// `ln(1 + count)` of the items that are newer. Unlike the age, this does not grow on days without new items.
    log_newer_count: f32,
    /// 1 if the item was published after the user's latest event, and 0 otherwise.
    is_newer_than_history: f32,
}

impl AgeFeatures {
    pub fn new(catalogue: &Catalogue, profile: &HistoryProfile, prior: &ItemPrior, item: u32) -> Self {
        let published = catalogue.attributes[item as usize].published;
        Self {
            log_age: prior.get_log_age(item),
            log_newer_count: ln(1.0 + prior.count_newer_items(item) as f32),
            is_newer_than_history: f32::from(published > Some(profile.latest_time)),
        }
    }
}

/// The features that are the same for every candidate.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ContextFeatures {
    log_history_length: f32,
    /// The logarithm of the number of events that are simultaneous with the latest.
    log_basket_size: f32,
    /// `ln(1 + days)` since the latest event.
    log_idle_days: f32,
    /// `ln(1 + days)` since the end of the log, or -1 before it.
    log_staleness: f32,
    mean_log_popularity: f32,
}

impl ContextFeatures {
    pub fn new(history: &[HistoryItem], profile: &HistoryProfile, prior: &ItemPrior) -> Self {
        let latest_time = profile.latest_time;
        Self {
            log_history_length: ln(1.0 + history.len() as f32),
            log_basket_size: ln(1.0 + history.iter().take_while(|item| item.time == latest_time).count() as f32),
            log_idle_days: ln(1.0 + (prior.day - latest_time.div_euclid(DAY)).max(0) as f32),
            log_staleness: if prior.days_since_log < 0.0 { -1.0 } else { ln(1.0 + prior.days_since_log) },
            mean_log_popularity: profile.mean_log_popularity,
        }
    }
}

impl Features {
    /// Leaves `age` at its default.
    pub fn new(
        catalogue: &Catalogue,
        profile: &HistoryProfile,
        prior: &ItemPrior,
        context: ContextFeatures,
        item: u32,
    ) -> Self {
        let weigh_term = |(term, weight): (u32, f32)| Some(*profile.terms.get(&term)? * weight);
        let edges = profile.edges.get(&item).copied().unwrap_or_default();
        let content_cosine = |query: &FixedPointVector| catalogue.content_embeddings.cosine(item, query);
        let log_cosine = |query: &FixedPointVector| catalogue.log_embeddings.cosine(item, query);
        Self {
            term_cosines: catalogue.terms.get_weights(item).filter_map(weigh_term).sum::<f32x4>().to_array(),
            content_cosines: profile
                .content_embeddings
                .as_ref()
                .map_or_default(|lanes| lanes.each_ref().map(content_cosine)),
            log_cosines: profile.log_embeddings.as_ref().map_or_default(|lanes| lanes.each_ref().map(log_cosine)),
            sequence_strengths: edges.sequence.sqrt().to_array(),
            cooccurrence_strengths: edges.cooccurrence.sqrt().to_array(),
            nearest_log_cosine: profile.latest_log_embeddings.iter().map(log_cosine).fold(0.0, f32::max),
            related_weight: edges.related.to_array()[1],
            log_counts: prior.get_log_counts(item),
            age: AgeFeatures::default(),
            context,
        }
    }

    pub fn as_array(&self) -> &[f32; FEATURE_COUNT] {
        bytemuck::cast_ref(self)
    }
}

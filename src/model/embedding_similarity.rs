//! Graded embedding features for unordered lists: a document's similarity to the opened items.
//!
//! The texts of one list share a component that says nothing about the person. So all vectors are centered on the
//! background: the mean of the list and of the skipped documents.

use super::{baseline::BaselineCosine, context::ListContext, interests::MAX_CLUSTERS, recent::RECENT_SLOTS, tuning::*};
use crate::math::vector::{self, DIMENSIONS, FixedPointVector, Vector, load, splat};
use wide::f32x4;

/// The recent interactions, followed by the interests' centroids, which represent the older interactions.
const MAX_ROWS: usize = RECENT_SLOTS + MAX_CLUSTERS;

#[derive(Default)]
pub struct SimilarityFeatures {
    /// The similarity to the mean of the opened items.
    pub mean: f32,
    /// The log-mean-exp of the similarities to the opened items.
    pub soft_maximum: f32,
    /// The same at half the temperature, where only the nearest few items count.
    pub sharp_maximum: f32,
}

pub struct EmbeddingSimilarity {
    baseline: BaselineCosine,
    /// The background mean, shrunk toward 0, and the sum of its weights.
    center: Vector,
    center_weight: f32,
    center_squared_norm: f32,
    /// The opened mean minus `center`, the sum of its weights, and its dot product with `center`.
    preference: Vector,
    preference_weight: f32,
    preference_offset: f32,
    rows: Vec<FixedPointVector>,
    row_shares: [f32; MAX_ROWS],
    /// Each row's dot product with `center`.
    row_offsets: [f32; MAX_ROWS],
    /// The inverse of each row's distance from `center`, or 0 for a row without an embedding.
    row_scales: [f32; MAX_ROWS],
}

impl EmbeddingSimilarity {
    /// `recent_shares` holds the weight of each recent slot.
    pub fn new(context: &ListContext, recent_shares: &[f32; RECENT_SLOTS]) -> Self {
        let ListContext { statistics, documents, inverse_scale, baseline, .. } = *context;
        // A document is not part of its own background.
        let other_count = (documents.embeddings.len() + documents.collection_size - documents.docs.len()) as f32 - 1.0;
        let background_weight = other_count + statistics.skipped.embedded_weight * inverse_scale;
        let (mut center, divisor) = ([0.0; DIMENSIONS], background_weight + BACKGROUND_PSEUDO_COUNT);
        vector::add_scaled(&mut center, other_count / divisor, &documents.mean_embedding(false));
        vector::add_scaled(&mut center, inverse_scale / divisor, &statistics.skipped.embedding);
        let center_weight = background_weight / divisor;
        let center_squared_norm = baseline.remove_from(vector::dot(&center, &center), center_weight * center_weight);

        let opened_weight = statistics.opened.embedded_weight * inverse_scale;
        let (mut preference, divisor) = ([0.0; DIMENSIONS], opened_weight + OPENED_PSEUDO_COUNT);
        vector::add_scaled(&mut preference, inverse_scale / divisor, &statistics.opened.embedding);
        vector::add_scaled(&mut preference, -opened_weight / divisor, &center);
        let preference_weight = opened_weight * (1.0 - center_weight) / divisor;

        let (rows, row_shares) = collect_rows(context, recent_shares);
        let [mut row_offsets, mut row_scales] = [[0.0; MAX_ROWS]; 2];
        vector::cosines(&vector::compact(&center), &rows, &mut row_offsets);
        for ((row, offset), scale) in rows.iter().zip(&mut row_offsets).zip(&mut row_scales) {
            *offset = baseline.remove_from(*offset, center_weight);
            if *row != [0; DIMENSIONS] {
                *scale = (1.0 + center_squared_norm - 2.0 * *offset).max(0.01).sqrt().recip();
            }
        }
        Self {
            preference_offset: baseline
                .remove_from(vector::dot(&center, &preference), center_weight * preference_weight),
            baseline,
            center,
            center_weight,
            center_squared_norm,
            preference,
            preference_weight,
            rows,
            row_shares,
            row_offsets,
            row_scales,
        }
    }

    pub fn compute_features(&self, embedding: &Vector) -> SimilarityFeatures {
        let mut cosines = [0.0; MAX_ROWS];
        vector::cosines(&vector::compact(embedding), &self.rows, &mut cosines);
        let center_dot = self.baseline.remove_from(vector::dot(embedding, &self.center), self.center_weight);
        let offset = splat(center_dot - self.center_squared_norm);
        let (baseline, gain) = (splat(self.baseline.0), splat(self.baseline.get_gain()));
        let [mut kernel_sum, mut squared_kernel_sum] = [f32x4::ZERO; 2];
        for chunk in 0..self.rows.len() / 4 {
            let load_chunk = |values: &[f32; MAX_ROWS]| load(&values.as_chunks().0[chunk]);
            let cosine = (load_chunk(&cosines) - baseline) * gain;
            let similarity = (cosine - load_chunk(&self.row_offsets) - offset) * load_chunk(&self.row_scales);
            let kernel = vector::exp(similarity * splat(INVERSE_TEMPERATURE));
            kernel_sum += (kernel - splat(1.0)) * load_chunk(&self.row_shares);
            squared_kernel_sum += (kernel * kernel - splat(1.0)) * load_chunk(&self.row_shares);
        }
        let preference_dot =
            self.baseline.remove_from(vector::dot(embedding, &self.preference), self.preference_weight);
        let compute_log = |sum: f32x4| vector::ln(vector::max(1.0 + sum.reduce_add(), 1e-3));
        SimilarityFeatures {
            mean: preference_dot - self.preference_offset,
            soft_maximum: compute_log(kernel_sum) / INVERSE_TEMPERATURE,
            sharp_maximum: compute_log(squared_kernel_sum) / (2.0 * INVERSE_TEMPERATURE),
        }
    }
}

/// Returns the embeddings that represent the history, and their weights.
fn collect_rows(
    context: &ListContext,
    recent_shares: &[f32; RECENT_SLOTS],
) -> (Vec<FixedPointVector>, [f32; MAX_ROWS]) {
    let ListContext { statistics, inverse_scale, .. } = *context;
    let (recent, interests, mut shares) = (&statistics.recent, &statistics.interests, [0.0; MAX_ROWS]);
    let mut rows = recent.embeddings[..recent.count_used_slots()].to_vec();
    shares[..RECENT_SLOTS].copy_from_slice(recent_shares);
    let older_weight = statistics.opened.weight * inverse_scale - context.recent_weights.iter().sum::<f32>();
    if recent.total_count > RECENT_SLOTS && older_weight > 0.0 {
        let older_share = MAX_OLDER_SHARE * older_weight / (older_weight + RECENT_SLOTS as f32);
        vector::scale(&mut shares, 1.0 - older_share);
        for cluster in interests.iter_established(statistics.opened.weight) {
            if let Some(embedding) = interests.get_embedding(cluster) {
                shares[rows.len()] = older_share * interests.centroids.weights[cluster] / statistics.opened.weight;
                rows.push(vector::compact(&embedding));
            }
        }
        rows.resize(rows.len().next_multiple_of(4), [0; DIMENSIONS]);
    }
    (rows, shares)
}

//! Compares embeddings with the centroids of all clusters, including those too small to be listed as interests.

use super::{
    context::ListContext, interests::MAX_CLUSTERS, query_history::remove_projection, recent::iter_slots, tuning::*,
};
use crate::math::vector::{self, DIMENSIONS, FixedPointVector, Vector, exp_of, ln, max};

/// The arrays are parallel to `rows`.
#[derive(Default)]
pub struct ClusterSimilarity {
    rows: Vec<FixedPointVector>,
    /// The cosine that an average document of this list has.
    list_cosines: [f32; MAX_CLUSTERS],
    /// A factor in [0, 1] that grows with the cluster's weight.
    confidences: [f32; MAX_CLUSTERS],
    /// The fraction of the history's weight.
    shares: [f32; MAX_CLUSTERS],
    gain: f32,
}

/// One document's similarities, relative to the list's.
#[derive(Default)]
pub struct ClusterMatch<'a> {
    /// The highest similarity times confidence, and that cluster's centroid.
    pub maximum: f32,
    pub nearest: Option<&'a FixedPointVector>,
    /// The log-mean-exp over the clusters, weighted by their shares.
    pub soft_mean: f32,
}

impl ClusterSimilarity {
    /// The direction of `query_embedding`, which every result shares, is removed from the centroids.
    pub fn new(context: &ListContext, query_embedding: Option<&Vector>) -> Self {
        let ListContext { statistics, inverse_scale, history_weight, baseline, .. } = *context;
        let (interests, mut similarity) =
            (&statistics.interests, Self { gain: baseline.get_gain(), ..Self::default() });
        // In a longer history, small clusters are more often accidental.
        let pseudo_count = 0.5 * ln(1.0 + history_weight);
        for cluster in (0..MAX_CLUSTERS).filter(|_| context.has_embeddings()) {
            let is_member =
                |&slot: &usize| statistics.recent.interactions[slot].interest_id == interests.members[cluster].id;
            let session_weight: f32 =
                iter_slots(context.session_mask).filter(is_member).map(|slot| context.recent_weights[slot]).sum();
            let weight = interests.centroids.weights[cluster] * inverse_scale - session_weight;
            if let Some(embedding) = (weight > 0.01).then(|| interests.get_embedding(cluster)).flatten() {
                let row = similarity.rows.len();
                similarity.confidences[row] = weight / (weight + pseudo_count);
                similarity.shares[row] = weight / (history_weight + OPENED_PSEUDO_COUNT);
                let residual = query_embedding.map_or(embedding, |query| remove_projection(embedding, query));
                similarity.rows.push(vector::compact(&residual));
            }
        }
        similarity.rows.resize(similarity.rows.len().next_multiple_of(4), [0; DIMENSIONS]);
        similarity.list_cosines =
            context.compute_list_cosines(&similarity.rows).map(|cosine| baseline.0 + cosine / similarity.gain);
        similarity
    }

    pub fn compare(&self, embedding: &FixedPointVector) -> ClusterMatch<'_> {
        let (mut cosines, mut result, mut kernel_sum) = ([0.0; MAX_CLUSTERS], ClusterMatch::default(), 1.0);
        vector::cosines(embedding, &self.rows, &mut cosines);
        for (index, row) in self.rows.iter().enumerate() {
            let similarity = (cosines[index] - self.list_cosines[index]) * self.gain;
            kernel_sum += (exp_of(INVERSE_TEMPERATURE * similarity) - 1.0) * self.shares[index];
            if similarity * self.confidences[index] > result.maximum {
                (result.maximum, result.nearest) = (similarity * self.confidences[index], Some(row));
            }
        }
        ClusterMatch { soft_mean: ln(max(kernel_sum, 1e-3)) / INVERSE_TEMPERATURE, ..result }
    }
}

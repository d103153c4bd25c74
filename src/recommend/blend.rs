//! Combines a candidate's features into log-odds: fixed default weights, plus a correction fitted to a site's log.

use super::features::{FEATURE_COUNT, Features};
use crate::math::vector::dot;
use bytemuck::{Pod, Zeroable};
use wide::f32x8;

pub const HIDDEN_UNITS: usize = 32;

/// The share of each lane of the history in the default score, and in the queries of retrieval.
pub const LANE_MIX: [f32; 4] = [0.15, 0.45, 0.15, 0.25];
/// The default log-odds per unit of each kind of feature.
pub const TERM_WEIGHT: f32 = 14.0;
pub const CONTENT_WEIGHT: f32 = 3.0;
pub const EDGE_WEIGHT: f32 = 3.0;
pub const RELATED_WEIGHT: f32 = 4.0;
/// The result of [`score_similarity`] that unrelated items reach by chance.
pub const CHANCE_SIMILARITY: f32 = 1.0;

/// Returns the default log-odds of a candidate's similarity to the history.
pub fn score_similarity(features: &Features) -> f32 {
    TERM_WEIGHT * dot(&features.term_cosines, &LANE_MIX)
        + CONTENT_WEIGHT * dot(&features.content_cosines, &LANE_MIX)
        + EDGE_WEIGHT
            * (dot(&features.sequence_strengths, &LANE_MIX) + dot(&features.cooccurrence_strengths, &LANE_MIX))
        + RELATED_WEIGHT * features.related_weight
}

/// A perceptron with one ReLU layer and a linear path. Its output is added to the default score. A catalogue file
/// stores it as these floats in this order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Blend {
    /// Each feature is clamped to the range that it had in fitting, so that the network does not extrapolate.
    pub feature_ranges: [[f32; 2]; FEATURE_COUNT],
    pub linear_weights: [f32; FEATURE_COUNT],
    pub hidden_weights: [[f32; HIDDEN_UNITS]; FEATURE_COUNT],
    pub hidden_biases: [f32; HIDDEN_UNITS],
    pub output_weights: [f32; HIDDEN_UNITS],
}

impl Blend {
    /// Returns `None` unless `weights` has the length of a blend.
    pub fn from_weights(weights: &[f32]) -> Option<&Self> {
        bytemuck::try_from_bytes(bytemuck::cast_slice(weights)).ok()
    }

    /// Returns the output and the hidden activations for `inputs`, which are not clamped.
    pub fn forward(&self, inputs: &[f32; FEATURE_COUNT]) -> (f32, [f32; HIDDEN_UNITS]) {
        let mut sums: [f32x8; HIDDEN_UNITS / 8] = bytemuck::cast(self.hidden_biases);
        for (&input, weights) in inputs.iter().zip(&self.hidden_weights) {
            let input = f32x8::splat(input);
            sums.iter_mut()
                .zip(weights.as_chunks().0)
                .for_each(|(sum, &weights)| *sum += input * f32x8::from_array(weights));
        }
        let hidden: [f32; HIDDEN_UNITS] = bytemuck::cast(sums.map(|sum| sum.fast_max(f32x8::ZERO)));
        (dot(&hidden, &self.output_weights) + dot(inputs, &self.linear_weights), hidden)
    }

    pub fn score(&self, features: &Features) -> f32 {
        let clamp = |index: usize| {
            let ([low, high], value) = (self.feature_ranges[index], features.as_array()[index]);
            if value < low {
                low
            } else if value > high {
                high
            } else {
                value
            }
        };
        self.forward(&std::array::from_fn(clamp)).0
    }
}

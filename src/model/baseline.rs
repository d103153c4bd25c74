//! The baseline cosine: the cosine between unrelated texts in a caller's own embeddings.
//!
//! It is about 0 in a meaning pack, but 0.75 in models such as E5, whose embeddings share a large common component.

use super::tuning::BASELINE_CURVE;
use crate::{
    analysis::document::Documents,
    math::vector::{self, DIMENSIONS, Vector, ramp},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct BaselineCosine(pub f32);

impl BaselineCosine {
    /// Removes the common component from `dot`, the dot product of two weighted sums of unit vectors. `weight` is the
    /// product of their total weights.
    pub fn remove_from(self, dot: f32, weight: f32) -> f32 {
        (dot - self.0 * weight) * self.get_gain()
    }

    /// Returns the factor that maps the range from the baseline to 1 onto [0, 1].
    pub fn get_gain(self) -> f32 {
        (1.0 - self.0).recip()
    }
}

/// The sum of all caller-supplied embeddings in the learned records.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CallerVectors {
    count: f32,
    /// Empty while `count` is 0.
    #[serde(with = "crate::bytes::plain")]
    sum: Vec<f32>,
}

impl CallerVectors {
    pub fn is_valid(&self) -> bool {
        self.sum.len() == if self.count > 0.0 { DIMENSIONS } else { 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.sum.is_empty()
    }

    pub fn add(&mut self, documents: &Documents) {
        for embedding in documents.embeddings.iter().filter(|_| documents.has_caller_embeddings) {
            self.sum.resize(DIMENSIONS, 0.0);
            vector::add_scaled(&mut self.sum, 1.0, embedding);
            self.count += 1.0;
        }
    }

    /// Estimates the baseline from the mean pairwise cosine of the learned embeddings. The estimate is at most their
    /// mean dot product with `list_mean`.
    pub fn estimate_baseline(&self, list_mean: Option<&Vector>) -> BaselineCosine {
        let (count, sum) = (self.count, &self.sum);
        let within = (count > 1.0).then(|| (vector::dot(sum, sum) - count) / (count * (count - 1.0)));
        let across = list_mean.filter(|_| count > 0.0).map(|mean| vector::dot(sum, mean) / count);
        let cosine = within.or(across).unwrap_or(0.0);
        let segment = BASELINE_CURVE.array_windows().rfind(|[(start, _), _]| cosine > *start);
        let estimate = segment.map_or(0.0, |&[(x0, y0), (x1, y1)]| y0 + (y1 - y0) * ramp(cosine, (x0, x1)));
        BaselineCosine(estimate.min(across.unwrap_or(1.0)).max(0.0))
    }
}

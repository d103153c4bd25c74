//! Sequential k-means (MacQueen, 1967) over sparse or dense points.

use crate::math::vector::{add_scaled, exp_of, load, scale, splat};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// `(dimension, value)` pairs. Omitted dimensions are zero.
pub type SparsePoint = [(usize, f32)];

/// Each centroid is the weighted mean of the points added to it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Centroids {
    /// Weighted sums of points, dimension-major, so that one pass over a point yields its dot product with every sum.
    #[serde(with = "crate::bytes::plain")]
    sums: Vec<f32>,
    /// One bit for each element of `sums` that may be nonzero, in blocks of 64 dimensions. Most new points replace a
    /// small centroid, and the mask makes clearing it proportional to its size.
    #[serde(with = "crate::bytes::plain")]
    nonzero_masks: Vec<u64>,
    /// Gram matrix of the sums.
    #[serde(with = "crate::bytes::plain")]
    products: Vec<f32>,
    /// Zero for a centroid that is not in use.
    #[serde(with = "crate::bytes::plain")]
    pub weights: Vec<f32>,
}

/// A Gaussian kernel's value at a squared distance from its centroid.
pub fn gaussian_kernel(squared_distance: f32, width: f32) -> f32 {
    exp_of(-squared_distance / (2.0 * width * width))
}

impl Centroids {
    pub fn has_shape(&self, count: usize, dimensions: usize) -> bool {
        [self.sums.len(), self.nonzero_masks.len(), self.products.len(), self.count()]
            == [count * dimensions, count * dimensions.div_ceil(64), count * count, count]
    }

    pub fn new(count: usize, dimensions: usize) -> Self {
        let (sums, nonzero_masks) = (vec![0.0; count * dimensions], vec![0; count * dimensions.div_ceil(64)]);
        Self { sums, nonzero_masks, products: vec![0.0; count * count], weights: vec![0.0; count] }
    }

    pub fn count(&self) -> usize {
        self.weights.len()
    }

    /// Returns every centroid's sum in `dimension`.
    pub fn get_sums(&self, dimension: usize) -> &[f32] {
        &self.sums[dimension * self.count()..][..self.count()]
    }

    /// Returns the dot product of the sums of centroids `a` and `b`.
    pub fn get_dot_product(&self, a: usize, b: usize) -> f32 {
        self.products[a * self.count() + b]
    }

    /// Writes the dot product of `point` with each centroid's sum.
    pub fn compute_dot_products(&self, point: &SparsePoint, dots: &mut [f32]) {
        // Sixteen sums fit the registers.
        let (blocks, rest) = dots.as_chunks_mut::<16>();
        for (block, out) in blocks.iter_mut().enumerate() {
            let (mut a, mut b, mut c, mut d) = (f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ZERO);
            for &(dimension, value) in point {
                let sums = self.sums.split_at(dimension * self.count() + 16 * block).1;
                let ([e, f, g, h, ..], value) = (sums.as_chunks().0, splat(value)) else { break };
                (a, b, c, d) = (a + load(e) * value, b + load(f) * value, c + load(g) * value, d + load(h) * value);
            }
            *out = bytemuck::cast([a, b, c, d]);
        }
        rest.fill(0.0);
        for &(dimension, value) in if rest.is_empty() { &[] } else { point } {
            add_scaled(rest, value, &self.get_sums(dimension)[16 * blocks.len()..]);
        }
    }

    /// Adds `weight` times `point` to `centroid`. `dots` is the output of `compute_dot_products` for `point`.
    pub fn add_point(&mut self, centroid: usize, point: &SparsePoint, dots: &[f32], weight: f32) {
        let count = self.count();
        let mut squared_norm = self.get_dot_product(centroid, centroid);
        for &(dimension, value) in point {
            let sum = &mut self.sums[dimension * count + centroid];
            squared_norm += weight * value * (2.0 * *sum + weight * value);
            *sum += weight * value;
            self.nonzero_masks.as_mut_slice()[dimension / 64 * count + centroid] |= 1 << (dimension % 64);
        }
        for (other, dot) in dots.iter().enumerate() {
            self.set_dot_product(centroid, other, self.get_dot_product(centroid, other) + weight * dot);
        }
        self.set_dot_product(centroid, centroid, squared_norm);
        self.weights[centroid] += weight;
    }

    /// Adds the points of `from` to `into`, and clears `from`.
    pub fn merge(&mut self, into: usize, from: usize) {
        let count = self.count();
        let squared_norm = self.get_dot_product(into, into)
            + 2.0 * self.get_dot_product(into, from)
            + self.get_dot_product(from, from);
        self.move_sums(from, into);
        (0..count).for_each(|other| {
            self.set_dot_product(into, other, self.get_dot_product(into, other) + self.get_dot_product(from, other))
        });
        self.set_dot_product(into, into, squared_norm);
        self.weights[into] += self.weights[from];
        self.clear(from);
    }

    pub fn clear(&mut self, centroid: usize) {
        let count = self.count();
        self.move_sums(centroid, centroid);
        (0..count).for_each(|other| self.set_dot_product(centroid, other, 0.0));
        self.weights[centroid] = 0.0;
    }

    /// Multiplies the weight of every point by `factor`. The means do not change.
    pub fn apply_decay(&mut self, factor: f32) {
        scale(&mut self.sums, factor);
        scale(&mut self.products, factor * factor);
        scale(&mut self.weights, factor);
    }

    /// Adds the sums of `from` to those of `into`, and then zeroes them.
    fn move_sums(&mut self, from: usize, into: usize) {
        let (count, sums, nonzero_masks) = (self.count(), self.sums.as_mut_slice(), self.nonzero_masks.as_mut_slice());
        for block in 0..nonzero_masks.len() / count {
            let mut bits = nonzero_masks[block * count + from];
            nonzero_masks[block * count + into] |= bits;
            nonzero_masks[block * count + from] = 0;
            while bits != 0 {
                let row = (64 * block + bits.trailing_zeros() as usize) * count;
                sums[row + into] += sums[row + from];
                sums[row + from] = 0.0;
                bits &= bits - 1;
            }
        }
    }

    fn set_dot_product(&mut self, a: usize, b: usize, value: f32) {
        let count = self.count();
        self.products[a * count + b] = value;
        self.products[b * count + a] = value;
    }
}

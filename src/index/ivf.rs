//! Approximate nearest-neighbour search with an inverted file (Sivic and Zisserman, 2003): k-means partitions the
//! vectors into lists, and a search scans only the lists whose centroids are nearest to the query.

use super::quantized::{PackedVector, QuantizedVector};
use crate::{
    analysis::text::combine_hashes,
    math::{
        sort::argsort_descending,
        vector::{self, DIMENSIONS, FixedPointVector, Vector},
    },
};
use std::ops::Range;

const MAX_LISTS: usize = 512;
const TRAINING_SAMPLES_PER_LIST: usize = 24;

/// One vector per item, or none at all. Built with `extend`, then `train`, then `assign`.
#[derive(Default)]
pub struct IvfIndex {
    vectors: Vec<QuantizedVector>,
    centroids: Vec<FixedPointVector>,
    /// The sum of each centroid's training samples.
    sums: Vec<Vector>,
    lists: Vec<Vec<u32>>,
}

impl IvfIndex {
    pub fn len(&self) -> usize {
        self.vectors.len()
    }

    pub fn is_empty(&self) -> bool {
        self.vectors.is_empty()
    }

    pub(super) fn extend(&mut self, vectors: &[PackedVector]) {
        self.vectors.extend(vectors.iter().copied().map(QuantizedVector::new));
    }

    /// A multiple of four, as `vector::cosines` requires.
    fn list_count(&self) -> usize {
        self.len().isqrt().min(MAX_LISTS).next_multiple_of(4)
    }

    pub(super) fn training_sample_count(&self) -> usize {
        TRAINING_SAMPLES_PER_LIST * self.list_count()
    }

    /// Runs sequential k-means on a range of the pseudo-random samples. The first samples initialise the centroids.
    pub(super) fn train(&mut self, samples: Range<usize>) {
        self.centroids.resize(self.list_count(), [0; DIMENSIONS]);
        self.lists.resize(self.list_count(), Vec::new());
        for sample in samples {
            let Some(sample) = self.get(combine_hashes(sample as u32, 1) % self.len() as u32) else { continue };
            let list = if self.sums.len() < self.centroids.len() {
                self.sums.push([0.0; DIMENSIONS]);
                self.sums.len() - 1
            } else {
                self.find_nearest_list(&sample)
            };
            vector::add_scaled(&mut self.sums[list], 1.0, &vector::expand(&sample));
            let mut centroid = self.sums[list];
            vector::normalise(&mut centroid);
            self.centroids[list] = vector::compact(&centroid);
        }
    }

    pub(super) fn assign(&mut self, items: Range<usize>) {
        for item in items.map(|item| item as u32) {
            if let Some(list) = self.get(item).map(|unit| self.find_nearest_list(&unit)) {
                self.lists[list].push(item);
            }
        }
    }

    fn score_centroids(&self, query: &FixedPointVector) -> Vec<f32> {
        let mut cosines = vec![0.0; self.centroids.len()];
        vector::cosines(query, &self.centroids, &mut cosines);
        cosines
    }

    fn find_nearest_list(&self, query: &FixedPointVector) -> usize {
        let cosines = self.score_centroids(query).into_iter().enumerate();
        cosines.fold((0, f32::MIN), |best, entry| if entry.1 > best.1 { entry } else { best }).0
    }

    /// Returns the unit vector of `item`, if it has one.
    pub fn get(&self, item: u32) -> Option<FixedPointVector> {
        self.vectors.get(item as usize)?.decode()
    }

    /// Returns the cosine between `item` and `query`, or 0 if `item` has no vector.
    pub fn cosine(&self, item: u32, query: &FixedPointVector) -> f32 {
        self.vectors.get(item as usize).map_or(0.0, |vector| vector.cosine(query))
    }

    /// Returns `(item, cosine)` for at most `scan_limit` items from the lists nearest to `query`, and for `extra_items`.
    pub fn search(&self, query: &FixedPointVector, scan_limit: usize, extra_items: &[u32]) -> Vec<(u32, f32)> {
        let nearest_lists = argsort_descending(&self.score_centroids(query));
        let items = nearest_lists.iter().flat_map(|&list| &self.lists[list]).take(scan_limit);
        items.chain(extra_items).map(|&item| (item, self.cosine(item, query))).collect()
    }
}

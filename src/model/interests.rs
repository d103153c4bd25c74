//! Interests: online k-means clusters of the opened items, with a variable number of clusters.

use super::{baseline::BaselineCosine, tuning::*};
use crate::{
    analysis::document::{Document, Documents},
    math::{
        kmeans::Centroids,
        vector::{self, DIMENSIONS, Vector, max},
    },
};
use serde::{Deserialize, Serialize};

pub const MAX_CLUSTERS: usize = 16;
/// The number of dimensions that terms are hashed into. They follow the embedding's dimensions.
const TERM_BUCKETS: usize = 2048;

/// A document's content embedding and hashed terms, as a sparse vector with a norm of about 1.
pub struct ClusterPoint {
    coordinates: Vec<(usize, f32)>,
    has_embedding: bool,
}

/// Returns the dimension and sign of a term. Random signs make collisions cancel in expectation.
fn hash_term(key: u32) -> (usize, f32) {
    (DIMENSIONS + (key >> 8) as usize % TERM_BUCKETS, if key >> 31 == 0 { 1.0 } else { -1.0 })
}

impl ClusterPoint {
    pub fn new(documents: &Documents, document: &Document) -> Self {
        let (occurrences, embedding) = documents.content(document);
        let embedding_share = if embedding.is_some() { CLUSTER_EMBEDDING_SHARE } else { 0.0 };
        let (mut coordinates, mut squared_norm) = (Vec::with_capacity(occurrences.len() + DIMENSIONS), 1e-9);
        for occurrence in occurrences.iter().filter(|occurrence| documents.term(occurrence).is_explainable) {
            let term = documents.term(occurrence);
            let ((dimension, sign), value) = (hash_term(term.key), occurrence.weight * term.idf);
            squared_norm += value * value;
            coordinates.push((dimension, sign * value));
        }
        let (term_scale, embedding_scale) = (((1.0 - embedding_share) / squared_norm).sqrt(), embedding_share.sqrt());
        coordinates.iter_mut().for_each(|(_, value)| *value *= term_scale);
        if let Some(embedding) = embedding {
            coordinates.extend(embedding.iter().map(|value| value * embedding_scale).enumerate());
        }
        Self { coordinates, has_embedding: embedding.is_some() }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ClusterMembers {
    /// A hash of the interaction that started the cluster. It is stable while the cluster exists.
    pub id: u64,
    /// The number of distinct pages.
    pub page_count: usize,
    /// One bit for each of the last 64 distinct pages, set if the page is a member.
    pub recent_mask: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct InterestClusters {
    pub centroids: Centroids,
    pub members: Vec<ClusterMembers>,
    pub baseline: BaselineCosine,
}

impl Default for InterestClusters {
    fn default() -> Self {
        Self {
            centroids: Centroids::new(MAX_CLUSTERS, DIMENSIONS + TERM_BUCKETS),
            members: vec![ClusterMembers::default(); MAX_CLUSTERS],
            baseline: BaselineCosine::default(),
        }
    }
}

/// The cluster that a point joined, and the id of a cluster that was merged into it as a result.
pub struct ClusterAssignment {
    pub id: u64,
    pub merged_id: Option<u64>,
}

impl InterestClusters {
    pub fn is_valid(&self) -> bool {
        self.members.len() == MAX_CLUSTERS && self.centroids.has_shape(MAX_CLUSTERS, DIMENSIONS + TERM_BUCKETS)
    }

    fn compute_dot_products(&self, point: &ClusterPoint) -> [f32; MAX_CLUSTERS] {
        let mut dots = [0.0; MAX_CLUSTERS];
        self.centroids.compute_dot_products(&point.coordinates, &mut dots);
        dots
    }

    /// Returns the cluster with the highest cosine to a weighted sum of points, if that exceeds `min_cosine`. `dots`
    /// holds the dot products of that sum with the clusters' sums.
    fn find_nearest(&self, dots: &[f32], squared_norm: f32, weight: f32, mut min_cosine: f32) -> Option<usize> {
        let common = CLUSTER_EMBEDDING_SHARE * self.baseline.0;
        let center = |squared_norm: f32, weight: f32| max(squared_norm - common * weight * weight, 1e-3 * squared_norm);
        let (squared_norm, mut nearest) = (center(squared_norm, weight), None);
        for (cluster, (&cluster_weight, &dot)) in self.centroids.weights.iter().zip(dots).enumerate() {
            let dot = dot - common * cluster_weight * weight;
            if cluster_weight <= 0.0 || dot <= 0.0 {
                continue;
            }
            let norms = squared_norm * center(self.centroids.get_dot_product(cluster, cluster), cluster_weight);
            let page_count = self.members[cluster].page_count as f32;
            let cosine = dot * (page_count / ((page_count + CLUSTER_PSEUDO_COUNT) * norms)).sqrt();
            if cosine > min_cosine {
                (nearest, min_cosine) = (Some(cluster), cosine);
            }
        }
        nearest
    }

    fn find_nearest_to_point(&self, point: &ClusterPoint, dots: &[f32], margin: f32) -> Option<usize> {
        let squared_norm = point.coordinates.iter().map(|(_, value)| value * value).sum();
        self.find_nearest(dots, squared_norm, 1.0, margin + MIN_JOIN_COSINE[usize::from(point.has_embedding)])
    }

    /// Returns the cluster that `point` would join, if its cosine exceeds the threshold for joining by `margin`.
    pub fn find_cluster(&self, point: &ClusterPoint, margin: f32) -> Option<usize> {
        self.find_nearest_to_point(point, &self.compute_dot_products(point), margin)
    }

    /// Iterates over the clusters that count as interests: those with a sufficient share of `total_weight` or of the
    /// recent pages. The minimum page count grows from 1 to 3 with the history.
    pub fn iter_established(&self, total_weight: f32) -> impl Iterator<Item = usize> {
        let page_counts = || self.members.iter().map(|members| members.page_count);
        let is_long_history = page_counts().sum::<usize>() > LONG_HISTORY_PAGES;
        let min_page_count = page_counts().max().unwrap_or(0).clamp(1, 2) + usize::from(is_long_history);
        (0..MAX_CLUSTERS).filter(move |&cluster| {
            let ClusterMembers { page_count, recent_mask, .. } = self.members[cluster];
            let share = self.centroids.weights[cluster] / total_weight;
            let is_large = share >= MIN_INTEREST_SHARE || recent_mask.count_ones() >= MIN_INTEREST_RECENT_PAGES;
            share >= DOMINANT_INTEREST_SHARE || (page_count >= min_page_count && is_large)
        })
    }

    /// Returns the unit-length mean of the members' embeddings, if any member has one.
    pub fn get_embedding(&self, cluster: usize) -> Option<Vector> {
        let mut mean: Vector = std::array::from_fn(|dimension| self.centroids.get_sums(dimension)[cluster]);
        vector::normalise(&mut mean).then_some(mean)
    }

    /// Returns the mean weight of the term with `key` among the members.
    pub fn get_term_weight(&self, cluster: usize, key: u32) -> f32 {
        let (dimension, sign) = hash_term(key);
        sign * self.centroids.get_sums(dimension)[cluster] / self.centroids.weights[cluster]
    }

    /// Subtracts `weight` times `point` from its cluster.
    pub fn remove_point(&mut self, point: &ClusterPoint, weight: f32) {
        let dots = self.compute_dot_products(point);
        let Some(cluster) = self.find_nearest_to_point(point, &dots, 0.0) else { return };
        if weight < 0.99 * self.centroids.weights[cluster] {
            self.centroids.add_point(cluster, &point.coordinates, &dots, -weight);
        } else {
            self.centroids.clear(cluster);
            self.members[cluster] = ClusterMembers::default();
        }
    }

    /// Adds `point` to the nearest cluster, or replaces the lightest cluster with a new one called `new_id`. Then
    /// merges that cluster with another if they have converged.
    pub fn add_point(
        &mut self,
        point: &ClusterPoint,
        weight: f32,
        new_id: u64,
        is_new_page: bool,
    ) -> Option<ClusterAssignment> {
        if weight <= 0.0 || point.coordinates.is_empty() {
            return None;
        }
        let mut dots = self.compute_dot_products(point);
        let cluster = self.find_nearest_to_point(point, &dots, 0.0).unwrap_or_else(|| {
            let weights = &self.centroids.weights;
            let lightest = (0..MAX_CLUSTERS).min_by_key(|&cluster| weights[cluster].to_bits()).unwrap_or(0);
            self.centroids.clear(lightest);
            dots[lightest] = 0.0;
            self.members[lightest] = ClusterMembers { id: new_id, ..ClusterMembers::default() };
            lightest
        });
        self.centroids.add_point(cluster, &point.coordinates, &dots, weight);
        if is_new_page || self.members[cluster].page_count == 0 {
            self.members.iter_mut().for_each(|members| members.recent_mask <<= 1);
            self.members[cluster].recent_mask |= 1;
            self.members[cluster].page_count += 1;
        }
        Some(self.merge_converged(cluster, MIN_MERGE_COSINE[usize::from(point.has_embedding)]))
    }

    fn merge_converged(&mut self, cluster: usize, min_cosine: f32) -> ClusterAssignment {
        let mut dots: [f32; MAX_CLUSTERS] = std::array::from_fn(|other| self.centroids.get_dot_product(cluster, other));
        let (squared_norm, weight) = (std::mem::replace(&mut dots[cluster], f32::MIN), self.centroids.weights[cluster]);
        let Some(other) = self.find_nearest(&dots, squared_norm, weight, min_cosine) else {
            return ClusterAssignment { id: self.members[cluster].id, merged_id: None };
        };
        let (into, from) = if weight >= self.centroids.weights[other] { (cluster, other) } else { (other, cluster) };
        self.centroids.merge(into, from);
        let ClusterMembers { id, page_count, recent_mask } = std::mem::take(&mut self.members[from]);
        self.members[into].page_count += page_count;
        self.members[into].recent_mask |= recent_mask;
        ClusterAssignment { id: self.members[into].id, merged_id: Some(id) }
    }
}

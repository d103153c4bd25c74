//! Collects candidates from the hits of several searches.

use super::prior::ItemPrior;
use rustc_hash::FxHashSet;
use std::collections::BinaryHeap;

/// An item and the log-odds that the user's past behaviour adds to it.
pub type RetrievedItem = (u32, f32);

pub struct Retrieval<'a, F> {
    prior: &'a ItemPrior<'a>,
    /// Returns the user's own log-odds for an item, which are at most 0, or `None` if it must not be recommended.
    get_user_prior: F,
    visited: FxHashSet<u32>,
    pub candidates: Vec<RetrievedItem>,
}

/// Maps a float to an integer with the same order.
fn to_sort_key(score: f32) -> i32 {
    let bits = score.to_bits() as i32;
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}

impl<'a, F: Fn(u32) -> Option<f32>> Retrieval<'a, F> {
    pub fn new(prior: &'a ItemPrior<'a>, get_user_prior: F) -> Self {
        Self { prior, get_user_prior, visited: FxHashSet::default(), candidates: Vec::new() }
    }

    /// Adds the best `count` of `hits` that are eligible. Those that are candidates already count toward `count`.
    /// A hit's score is `weight` times its similarity, plus its prior with `popularity_weight`, plus the user's prior.
    pub fn add_best(&mut self, hits: Vec<(u32, f32)>, (weight, popularity_weight): (f32, f32), count: usize) {
        let score = |item: u32, similarity: f32| weight * similarity + self.prior.score(item, popularity_weight);
        let scores: Vec<f32> = hits.iter().map(|&(item, similarity)| score(item, similarity)).collect();
        // The user's prior is expensive, so a hit is re-queued with it only when it reaches the top.
        let mut queue: BinaryHeap<_> =
            scores.iter().zip(0u32..).map(|(&score, hit)| (to_sort_key(score), hit, false)).collect();
        let mut remaining = count;
        while remaining > 0
            && let Some((_, hit, has_user_prior)) = queue.pop()
        {
            let item = hits[hit as usize].0;
            match (self.get_user_prior)(item) {
                Some(user_prior) if user_prior < 0.0 && !has_user_prior => {
                    queue.push((to_sort_key(scores[hit as usize] + user_prior), hit, true));
                }
                Some(user_prior) => {
                    self.add(item, user_prior);
                    remaining -= 1;
                }
                None => {}
            }
        }
    }

    /// Adds the first `count` of `items` that are eligible.
    pub fn add_first(&mut self, items: impl IntoIterator<Item = u32>, count: usize) {
        let eligible = items.into_iter().filter_map(|item| Some((item, (self.get_user_prior)(item)?)));
        for (item, user_prior) in eligible.take(count).collect::<Vec<_>>() {
            self.add(item, user_prior);
        }
    }

    pub fn extend(&mut self, candidates: Vec<RetrievedItem>) {
        candidates.into_iter().for_each(|(item, user_prior)| self.add(item, user_prior));
    }

    fn add(&mut self, item: u32, user_prior: f32) {
        if self.visited.insert(item) {
            self.candidates.push((item, user_prior));
        }
    }
}

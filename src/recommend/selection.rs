//! Picks rows from a shortlist by maximal marginal relevance (Carbonell and Goldstein, 1998).

use super::duplicates::ItemContent;
use crate::math::sort::to_descending_key;
use std::cmp::Reverse;

/// The diversity penalty applies in full to this many rows, and then decays, because a long list is varied anyway.
const FULL_PENALTY_ROWS: f32 = 8.0;

/// The reason why a candidate is on the shortlist regardless of its score.
#[derive(Clone, Copy, PartialEq)]
pub enum Reservation {
    /// It is among the best for the secondary query with this index.
    Query(usize),
    /// It was drawn at random.
    Exploration,
}

pub struct ShortlistEntry {
    pub item: u32,
    pub content: ItemContent,
    /// Rules sort entries into tiers, and no score moves an entry out of its tier. Higher is better.
    pub tier: i8,
    /// In log-odds.
    pub score: f32,
    pub reservation: Option<Reservation>,
}

/// One shortlist, compared lazily with the rows that have been selected.
pub struct MmrSelector<'a> {
    entries: &'a [ShortlistEntry],
    /// The log-odds that an exact copy of a selected row would lose. At 0, near-duplicates are not removed either.
    diversity: f32,
    /// Entry indexes, the best first.
    order: Vec<usize>,
    /// Per entry: the number of rows that it has been compared with, and its highest squared similarity to one. That
    /// is infinite for an entry that is selected, removed or a near-duplicate.
    redundancy: Vec<(usize, f32)>,
}

impl<'a> MmrSelector<'a> {
    pub fn new(entries: &'a [ShortlistEntry], diversity: f32) -> Self {
        let mut order: Vec<usize> = (0..entries.len()).collect();
        order.sort_by_cached_key(|&index| (Reverse(entries[index].tier), to_descending_key(entries[index].score)));
        Self { entries, diversity, order, redundancy: vec![(0, 0.0); entries.len()] }
    }

    /// Returns the best entry for which `is_candidate` holds, in the highest tier that has one, given `selected` rows.
    pub fn find_best(
        &mut self,
        selected: &[ItemContent],
        is_candidate: impl Fn(&ShortlistEntry) -> bool,
    ) -> Option<usize> {
        let penalty = self.diversity * FULL_PENALTY_ROWS / FULL_PENALTY_ROWS.max(selected.len() as f32);
        let (mut best, mut best_score) = (None::<usize>, f32::MIN);
        for &index in &self.order {
            let (entry, (compared, redundancy)) = (&self.entries[index], &mut self.redundancy[index]);
            if entry.score <= best_score || best.is_some_and(|best| self.entries[best].tier > entry.tier) {
                break;
            } else if redundancy.is_infinite() || !is_candidate(entry) {
                continue;
            }
            while penalty > 0.0 && *compared < selected.len() && entry.score - penalty * *redundancy > best_score {
                let (content, row) = (&entry.content, &selected[*compared]);
                let similarity =
                    if content.is_duplicate_of(row) { f32::INFINITY } else { content.vector.similarity(&row.vector) };
                (*compared, *redundancy) = (*compared + 1, redundancy.max(similarity.max(0.0).powi(2)));
            }
            if entry.score - penalty * *redundancy > best_score {
                (best, best_score) = (Some(index), entry.score - penalty * *redundancy);
            }
        }
        best
    }

    /// Returns the items that were found to be near-duplicates of a selected row.
    pub fn iter_duplicates(&self) -> impl Iterator<Item = u32> {
        self.entries
            .iter()
            .zip(&self.redundancy)
            .filter(|(_, state)| state.1.is_infinite())
            .map(|(entry, _)| entry.item)
    }
}

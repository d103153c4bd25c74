//! A TF-IDF index: a forward index from items to terms, and impact-ordered postings from terms to items.

use super::sparse::SparseVector;
use crate::{
    analysis::document::{Documents, TermOccurrence},
    math::sort::to_descending_key,
    math::vector::ln,
};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, ops::Range};

/// A posting holds the term's normalised weight in its high bits and the item in its low `ITEM_BITS`.
const ITEM_BITS: u32 = 20;
const ITEM_MASK: u32 = (1 << ITEM_BITS) - 1;
const MAX_POSTING_WEIGHT: f32 = (u32::MAX >> ITEM_BITS) as f32;
/// A forward entry holds the term id in its high 24 bits and the term frequency, in fixed point, in its low 8.
const MAX_TERMS: usize = 1 << 24;
const FREQUENCY_SCALE: f32 = 64.0;
/// Squared norm added to every item, in units of a unique term, so that a one-word title does not lead every search.
const NORM_PADDING: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct TermInfo {
    doc_freq: u32,
    idf: f32,
    postings_start: u32,
}

/// Built with `add_documents`, then `allocate_postings`, `write_postings` and `sort_postings`.
#[derive(Default)]
pub struct InvertedIndex {
    term_ids: FxHashMap<u32, u32>,
    terms: Vec<TermInfo>,
    forward_entries: Vec<u32>,
    /// Per item: the end of its forward entries, and the inverse of its padded norm.
    items: Vec<(u32, f32)>,
    postings: Vec<u32>,
}

/// The term frequency of an occurrence, damped for words that are common in the language.
fn get_frequency(documents: &Documents, occurrence: &TermOccurrence) -> f32 {
    occurrence.weight * documents.term(occurrence).idf.sqrt()
}

impl InvertedIndex {
    pub(super) fn add_documents(&mut self, documents: &Documents) {
        let mut term_ids = Vec::with_capacity(documents.terms.len());
        for term in &documents.terms {
            let is_indexed = term.doc_freq > 0 && self.terms.len() < MAX_TERMS;
            term_ids.push(is_indexed.then(|| *self.term_ids.entry(term.key).or_insert(self.terms.len() as u32)));
            self.terms.resize(self.term_ids.len(), TermInfo::default());
        }
        for document in &documents.docs {
            for occurrence in documents.occurrences(document) {
                let Some(term) = term_ids[occurrence.term as usize] else { continue };
                let frequency = (FREQUENCY_SCALE * get_frequency(documents, occurrence)).ceil() as u8;
                self.forward_entries.push(term << 8 | u32::from(frequency));
                self.terms[term as usize].doc_freq += 1;
            }
            self.items.push((self.forward_entries.len() as u32, 1.0));
        }
    }

    pub(super) fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// Points each term at the end of its postings, which `write_postings` fills backwards.
    pub(super) fn allocate_postings(&mut self) {
        let mut end = 0;
        for term in &mut self.terms {
            end += term.doc_freq;
            (term.postings_start, term.idf) = (end, compute_idf(term.doc_freq, self.items.len()));
        }
        self.forward_entries.shrink_to_fit();
        self.postings = vec![0; end as usize];
    }

    pub(super) fn write_postings(&mut self, items: Range<usize>) {
        let padding = NORM_PADDING * (FREQUENCY_SCALE * compute_idf(1, self.items.len())).powi(2);
        let mut weights = Vec::new();
        for item in items {
            weights.clear();
            weights.extend(self.get_weights(item as u32));
            let inverse_norm = weights.iter().fold(padding, |sum, (_, weight)| sum + weight * weight).sqrt().recip();
            self.items[item].1 = inverse_norm;
            for &(term, weight) in &weights {
                let start = &mut self.terms[term as usize].postings_start;
                *start -= 1;
                let weight = (weight * inverse_norm * MAX_POSTING_WEIGHT).ceil() as u32;
                self.postings[*start as usize] = weight << ITEM_BITS | item as u32;
            }
        }
    }

    pub(super) fn sort_postings(&mut self, terms: Range<usize>) {
        for term in &self.terms[terms] {
            let postings = &mut self.postings[term.postings_start as usize..][..term.doc_freq as usize];
            postings.sort_unstable_by_key(|&posting| Reverse(posting));
        }
    }

    /// Returns `(term id, TF-IDF weight)` for each term of `item`, divided by the item's padded norm.
    pub fn get_weights(&self, item: u32) -> impl Iterator<Item = (u32, f32)> {
        let start = item.checked_sub(1).map_or(0, |previous| self.items[previous as usize].0);
        let (end, inverse_norm) = self.items[item as usize];
        self.forward_entries[start as usize..end as usize].iter().map(move |entry| {
            let term = entry >> 8;
            (term, (entry & 0xFF) as f32 * self.terms[term as usize].idf * inverse_norm)
        })
    }

    /// Returns the term id and the IDF of the term with `key`, if any item has it.
    pub fn find_term(&self, key: u32) -> Option<(u32, f32)> {
        self.term_ids.get(&key).map(|&term| (term, self.terms[term as usize].idf))
    }

    /// Returns the number of items that have the term with `key`.
    pub fn get_doc_freq(&self, key: u32) -> u32 {
        self.find_term(key).map_or(0, |(term, _)| self.terms[term as usize].doc_freq)
    }

    /// Returns the items that have the term with `key`.
    pub fn find_items(&self, key: u32) -> impl Iterator<Item = u32> {
        self.find_term(key).into_iter().flat_map(|(term, _)| self.get_postings(term)).map(|posting| posting & ITEM_MASK)
    }

    /// Returns the TF-IDF vector of `occurrences`, without the terms that no item has.
    pub fn vectorize(&self, documents: &Documents, occurrences: &[TermOccurrence]) -> SparseVector {
        let weigh = |occurrence| {
            let (term, idf) = self.find_term(documents.term(occurrence).key)?;
            Some((term, idf * get_frequency(documents, occurrence)))
        };
        occurrences.iter().filter_map(weigh).collect()
    }

    fn get_postings(&self, term: u32) -> &[u32] {
        let TermInfo { postings_start, doc_freq, .. } = self.terms[term as usize];
        &self.postings[postings_start as usize..][..doc_freq as usize]
    }

    /// Returns `(item, dot product)` for items that share terms with `query`. Reads at most `posting_limit` postings,
    /// starting with the heaviest query terms, so a score may be an underestimate.
    pub fn search(&self, mut query: Vec<(u32, f32)>, posting_limit: usize) -> Vec<(u32, f32)> {
        query.sort_by_cached_key(|&(term, weight)| to_descending_key(weight) << 32 | term as u64);
        let mut scores = FxHashMap::with_capacity_and_hasher(posting_limit.min(self.items.len()), Default::default());
        let (mut remaining, limit_per_term) = (posting_limit, posting_limit / query.len().clamp(1, 6));
        for (term, weight) in query {
            let postings = self.get_postings(term);
            let postings = &postings[..postings.len().min(limit_per_term).min(remaining)];
            for posting in postings {
                *scores.entry(posting & ITEM_MASK).or_insert(0.0) +=
                    weight / MAX_POSTING_WEIGHT * (posting >> ITEM_BITS) as f32;
            }
            remaining -= postings.len();
            if remaining == 0 {
                break;
            }
        }
        scores.into_iter().collect()
    }
}

fn compute_idf(doc_freq: u32, item_count: usize) -> f32 {
    ln(1.1 + (item_count as f32 - doc_freq as f32).abs() / doc_freq.max(1) as f32)
}

//! One shard of the inverted index: some terms, each with its postings.

use crate::analysis::text::{GOLDEN_RATIO_MULTIPLIER, stem_word};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The field that a term occurs in, by descending weight.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchField {
    Title,
    /// A tag, or the host.
    Label,
    Path,
    /// The item's text, or a query that led to the page.
    Text,
}

/// A page index in the high bits, and a [`SearchField`] in the low two.
#[derive(Clone, Copy)]
pub struct PackedPosting(u32);

impl PackedPosting {
    pub fn new(page: u32, field: SearchField) -> Self {
        Self(page << 2 | field as u32)
    }

    pub fn page(self) -> usize {
        (self.0 >> 2) as usize
    }

    pub fn field_weight(self) -> f32 {
        const FIELD_WEIGHTS: &[f32; 4] = &[1.0, 0.85, 0.75, 0.65];
        FIELD_WEIGHTS[self.0 as usize & 3]
    }
}

/// A fixed-size summary of a term, so that a scan of all terms stays in the processor's cache.
#[derive(Clone, Copy)]
pub struct TermSignature {
    /// Its first four bytes, padded with spaces.
    pub head: [u8; 4],
    /// A Bloom filter of its letters: the union of their [`letter_bit`].
    pub letter_bits: u32,
    pub stem_hash: u32,
}

/// The result is the same for a code point and for the last byte of its UTF-8.
pub fn letter_bit(letter: u32) -> u32 {
    1 << (letter % 32)
}

pub fn hash_stem(term: &[u8]) -> u32 {
    (stem_word(term).hash() >> 32) as u32
}

/// Terms are numbered by first appearance.
#[derive(Default)]
pub struct TermShard {
    pub signatures: Vec<TermSignature>,
    /// All terms concatenated, and the end offset of each.
    term_bytes: Vec<u8>,
    term_ends: Vec<u32>,
    /// All posting lists concatenated, and the end offset of each.
    postings: Vec<PackedPosting>,
    posting_ends: Vec<u32>,
    index_by_hash: FxHashMap<u64, u32>,
}

fn get_range(ends: &[u32], index: usize) -> Range<usize> {
    (if index == 0 { 0 } else { ends[index - 1] as usize })..ends[index] as usize
}

impl TermShard {
    /// The index of the term that starts `text`. A space must follow it.
    pub fn intern_term(&mut self, text: &[u8]) -> u32 {
        let (mut hash, mut length) = (0, 0);
        while text[length] != b' ' {
            hash = (hash ^ u64::from(text[length])).wrapping_mul(GOLDEN_RATIO_MULTIPLIER);
            length += 1;
        }
        *self.index_by_hash.entry(hash).or_insert_with(|| {
            let term = &text[..length];
            self.signatures.push(TermSignature {
                head: [text[0], text[1], text[2.min(length)], text[3.min(length)]],
                letter_bits: term.iter().fold(0, |bits, &byte| bits | letter_bit(byte.into())),
                stem_hash: hash_stem(term),
            });
            self.term_bytes.extend_from_slice(term);
            self.term_ends.push(self.term_bytes.len() as u32);
            self.term_ends.len() as u32 - 1
        })
    }

    /// Adds (term index, posting) pairs. One counting sort is much faster than a growing list for each term.
    pub fn add_postings(&mut self, added: &[(u32, PackedPosting)]) {
        let mut postings = vec![PackedPosting(0); self.postings.len() + added.len()];
        // Each entry is first the term's count of added postings, then the offset at which to write the next.
        let (mut cursors, mut end) = (vec![0; self.signatures.len()], 0);
        for &(term, _) in added {
            cursors[term as usize] += 1;
        }
        for (term, cursor) in cursors.iter_mut().enumerate() {
            let existing = if term < self.posting_ends.len() { self.get_postings(term) } else { &[] };
            postings[end as usize..][..existing.len()].copy_from_slice(existing);
            end += existing.len() as u32;
            end += std::mem::replace(cursor, end);
        }
        for &(term, posting) in added {
            postings[cursors[term as usize] as usize] = posting;
            cursors[term as usize] += 1;
        }
        (self.postings, self.posting_ends) = (postings, cursors);
    }

    pub fn get_postings(&self, term: usize) -> &[PackedPosting] {
        &self.postings[get_range(&self.posting_ends, term)]
    }

    pub fn get_term(&self, term: usize) -> &[u8] {
        &self.term_bytes[get_range(&self.term_ends, term)]
    }
}

//! Meaning packs: static token embeddings, in which words with related meanings have similar vectors.
//!
//! docs/meaning.md describes the file format and how packs are fitted.

mod file;
mod lexicon;
mod rows;
mod topics;

use crate::{
    analysis::text::{self, Token},
    math::vector::{DIMENSIONS, Vector},
};
use lexicon::Lexicon;
pub(crate) use lexicon::LexiconEntry;
use rows::{EmbeddingMatrix, RowPair};
pub use topics::Topic;
use topics::TopicTree;

/// The range of lengths, in bytes, of the subwords that an unknown word is split into. Shorter ones match by chance.
const MIN_SUBWORD_BYTES: usize = 4;
const MAX_SUBWORD_BYTES: usize = 14;
/// An unknown word that is longer than this, or starts with a digit, is treated as an identifier and has no vector.
const MAX_WORD_BYTES: usize = 48;
/// The weight of a word that its subwords cover completely, relative to a known word.
const SUBWORD_WEIGHT: f32 = 0.7;

/// The weighted rows of one text, collected so that they are summed in one pass.
#[derive(Default)]
pub struct EmbeddingAccumulator {
    rows: Vec<(u16, f32)>,
    pairs: Vec<RowPair>,
}

impl EmbeddingAccumulator {
    /// [`Meaning::add`] for a token whose `entry` has been looked up.
    #[inline]
    pub(crate) fn add_entry(&mut self, entry: LexiconEntry, weight: f32) -> f32 {
        if entry.norm > 0 {
            self.rows.push((entry.row, weight * f32::from(entry.norm) * (1.0 / 255.0)));
        }
        if entry.idf().is_some() { 1.0 } else { SUBWORD_WEIGHT }
    }
}

/// A loaded meaning pack. It takes about three times as much memory as its file.
pub struct Meaning {
    fingerprint: u64,
    lexicon: Lexicon,
    matrix: EmbeddingMatrix,
    topic_tree: TopicTree,
}

#[doc(hidden)]
impl Meaning {
    /// The length of every vector.
    pub fn dimensions(&self) -> usize {
        DIMENSIONS
    }

    /// Differs between any two packs.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Adds `weight` times the token's vector to `accumulator`. A vector's norm carries the word's importance, so 1 is
    /// the right weight for ordinary text.
    ///
    /// Returns the coverage: 1 for a known word, less if only subwords are known, else 0.
    pub fn add(&self, token: Token, weight: f32, accumulator: &mut EmbeddingAccumulator) -> f32 {
        match self.find_entry(token) {
            Some(entry) => accumulator.add_entry(entry, weight),
            None => self.add_subwords(token.text, weight, accumulator),
        }
    }

    /// Writes the accumulated sum to `vector`, and clears `accumulator`.
    pub fn finish(&self, accumulator: &mut EmbeddingAccumulator, vector: &mut Vector) {
        self.matrix.sum_rows(&accumulator.rows, &mut accumulator.pairs, vector);
        accumulator.rows.clear();
    }

    /// The token's IDF in its language, from 0 ("the") to 1, if the pack knows it as a word.
    pub fn idf(&self, token: Token) -> Option<f32> {
        self.find_entry(token)?.idf()
    }

    /// The named topics. Each broad topic comes before its narrow ones.
    pub fn topics(&self) -> &[Topic] {
        &self.topic_tree.topics
    }

    /// The index of the narrow topic that a text is about, given its embedding at unit length.
    /// `None` if no topic is near, or if the text may be about a sensitive subject.
    pub fn topic_of(&self, unit: &[f32]) -> Option<usize> {
        self.topic_tree.classify(unit)
    }
}

impl Meaning {
    pub(crate) fn find_entry(&self, token: Token) -> Option<LexiconEntry> {
        self.lexicon.find(token.key)
    }

    /// Brings the rows of `entries` into the processor's cache.
    pub(crate) fn prefetch_rows(&self, entries: &[Option<LexiconEntry>]) {
        self.matrix.prefetch(entries.iter().map(|entry| entry.map_or(0, |entry| entry.row)));
    }

    /// [`Self::add`] for a `word` that has no entry.
    pub(crate) fn add_subwords(&self, word: &[u8], weight: f32, accumulator: &mut EmbeddingAccumulator) -> f32 {
        if word.len() > MAX_WORD_BYTES || word.first().is_some_and(u8::is_ascii_digit) {
            return 0.0;
        }
        // Greedy longest-match segmentation from the start of the word, until no subword matches.
        let (mut rest, mut coverage) = (word, 0.0);
        while let Some((length, entry)) = self.find_longest_subword(rest, word.len().saturating_sub(1)) {
            let share = SUBWORD_WEIGHT * length as f32 / word.len() as f32;
            accumulator.add_entry(entry, weight * share);
            coverage += share;
            rest = &rest[length..];
        }
        coverage
    }

    fn find_longest_subword(&self, text: &[u8], max_length: usize) -> Option<(usize, LexiconEntry)> {
        let lengths = MIN_SUBWORD_BYTES..text.len().min(max_length).min(MAX_SUBWORD_BYTES) + 1;
        let prefix_key = (!lengths.is_empty()).then(|| text::hash_prefixes(text))?;
        let is_char_boundary = |&length: &usize| text.get(length).is_none_or(|byte| byte & 0xC0 != 0x80);
        lengths.rev().filter(is_char_boundary).find_map(|length| Some((length, self.lexicon.find(prefix_key(length))?)))
    }
}

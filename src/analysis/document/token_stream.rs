//! Tokenises the text of a whole list at once, and analyses each distinct token once.
//!
//! Each step is a short loop of its own with few unpredictable branches, so the processor overlaps its cache misses.

use super::{Documents, MIN_IDF, TermKind};
use crate::{
    Meaning,
    analysis::text::{self, Folded, Token},
    meaning::LexiconEntry,
};
use std::hint::select_unpredictable;

/// The size of the table that detects repeated tokens, at which it still fits the processor's first-level cache.
const MAX_SLOTS: usize = 4096;

/// What is known about a distinct token.
pub struct AnalyzedToken<'a> {
    pub token: Token<'a>,
    /// An index into `Documents::terms`.
    pub term: u32,
    pub suffix_bit: u32,
    pub entry: Option<LexiconEntry>,
    is_stop_word: bool,
}

/// One token in the folded text.
#[derive(Clone, Copy)]
struct TokenPosition {
    offset: u32,
    /// An index into `TokenStream::distinct`.
    index: u32,
}

pub struct TokenStream<'a> {
    distinct: Vec<AnalyzedToken<'a>>,
    /// In text order, without stop words.
    positions: Vec<TokenPosition>,
    cursor: usize,
}

impl<'a> TokenStream<'a> {
    /// Adds the term of every token in `text` to `documents`, without occurrences.
    pub fn new(text: &'a mut Folded, documents: &mut Documents, meaning: Option<&Meaning>) -> Self {
        let (tokens, mut positions) = deduplicate_tokens(text.finish());
        let entries: Vec<_> = tokens.iter().map(|&token| meaning?.find_entry(token)).collect();
        meaning.inspect(|meaning| meaning.prefetch_rows(&entries));
        let analyze_token = |(token, entry): (Token<'a>, Option<LexiconEntry>)| {
            let (key, suffix_bit) = token.stem_with_suffix_bit();
            let term = documents.intern_term(key, || {
                let idf = entry.and_then(LexiconEntry::idf).unwrap_or_else(|| text::default_idf(token));
                (TermKind::Word, idf, suffix_bit != 0)
            });
            AnalyzedToken { token, term, suffix_bit, entry, is_stop_word: documents.terms[term as usize].idf < MIN_IDF }
        };
        let distinct: Vec<_> = tokens.into_iter().zip(entries).map(analyze_token).collect();
        // `retain` without a branch.
        let mut kept_count = 0;
        for index in 0..positions.len() {
            let position = positions[index];
            positions[kept_count] = position;
            kept_count += usize::from(!distinct[position.index as usize].is_stop_word);
        }
        positions.truncate(kept_count);
        Self { distinct, positions, cursor: 0 }
    }

    /// Returns the next token if it starts before the offset `end` of the folded text.
    #[inline]
    pub fn next_before(&mut self, end: usize) -> Option<&AnalyzedToken<'a>> {
        let position = self.positions.get(self.cursor).filter(|position| (position.offset as usize) < end)?;
        self.cursor += 1;
        Some(&self.distinct[position.index as usize])
    }
}

/// Returns the distinct tokens, and the position of every token. The table is direct-mapped, so a token that another
/// has displaced is listed again, which costs time and changes no result.
fn deduplicate_tokens(folded: (&[u8], usize)) -> (Vec<Token<'_>>, Vec<TokenPosition>) {
    let (_, byte_count) = folded;
    let (mut tokens, mut positions) = (Vec::with_capacity(byte_count / 8), Vec::with_capacity(byte_count / 4));
    // Each slot holds a key with its lowest bit set, and that token's index.
    let mut slots = vec![(0, 0); (byte_count / 4).next_power_of_two().min(MAX_SLOTS)];
    let mask = slots.len() - 1;
    text::split_folded(folded, |token| {
        let (slot, token_count) = (&mut slots[token.key as usize & mask], tokens.len());
        let is_new = slot.0 != token.key | 1;
        let index = select_unpredictable(is_new, token_count as u32, slot.1);
        *slot = (token.key | 1, index);
        positions.push(TokenPosition { offset: token.start as u32, index });
        tokens.push(token);
        tokens.truncate(token_count + usize::from(is_new));
    });
    (tokens, positions)
}

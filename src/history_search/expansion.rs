//! Expands a query term to the indexed terms that it may stand for: completions, inflected forms and corrections.

use super::{
    shard::{PackedPosting, hash_stem, letter_bit},
    term_index::{SHARD_COUNT, TermIndex},
};
use crate::analysis::text::{PREFIXED_SCRIPT_BYTES, is_same_word};

// The weight of each kind of match. The query term itself has weight 1.
const INFLECTION_WEIGHT: f32 = 0.9;
/// For one typo, and for two.
const TYPO_WEIGHTS: [f32; 2] = [0.7, 0.5];
/// A completion's weight rises from this to `INFLECTION_WEIGHT` with the fraction that was typed.
const MIN_PREFIX_WEIGHT: f32 = 0.7;
/// The shortest term in which one typo is tolerated. In a query of several terms it is one letter shorter.
const MIN_LETTERS_FOR_ONE_TYPO: usize = 4;
const MIN_LETTERS_FOR_TWO_TYPOS: usize = 8;
/// A longer term is an identifier, which is pasted and has no typos.
const MAX_LETTERS_FOR_TYPOS: usize = 40;

fn weigh_prefix(typed_length: usize, remaining_length: usize) -> f32 {
    let typed_fraction = typed_length as f32 / (typed_length + remaining_length) as f32;
    if remaining_length == 0 {
        1.0
    } else {
        MIN_PREFIX_WEIGHT + (INFLECTION_WEIGHT - MIN_PREFIX_WEIGHT) * typed_fraction
    }
}

/// Calls `each` with the postings and the weight of every term that starts with `query_term` or has its stem.
pub fn expand_exact(query_term: &[u8], index: &mut TermIndex, mut each: impl FnMut(&[PackedPosting], f32)) {
    let head = &query_term[..query_term.len().min(4)];
    let head_bits = head.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let (head_mask, stem_hash) = (u32::MAX >> (32 - 8 * head.len()), hash_stem(query_term));
    let first_byte = query_term[0];
    let first_bytes =
        if PREFIXED_SCRIPT_BYTES.contains(&first_byte) { PREFIXED_SCRIPT_BYTES } else { first_byte..=first_byte };
    for first_byte in first_bytes {
        let shard = index.get_shard(first_byte);
        for (term_index, signature) in shard.signatures.iter().enumerate() {
            if u32::from_le_bytes(signature.head) & head_mask != head_bits && signature.stem_hash != stem_hash {
                continue;
            }
            let term = shard.get_term(term_index);
            let prefix_weight =
                term.strip_prefix(query_term).map_or(0.0, |rest| weigh_prefix(query_term.len(), rest.len()));
            let is_inflection = signature.stem_hash == stem_hash && is_same_word(term, query_term);
            let weight = prefix_weight.max(if is_inflection { INFLECTION_WEIGHT } else { 0.0 });
            if weight > 0.0 {
                each(shard.get_postings(term_index), weight);
            }
        }
    }
}

/// [`expand_exact`] for the terms that `query_term` equals or starts after correcting typos. A number has no typos.
pub fn expand_fuzzy(
    query_term: &[u8],
    is_only_term: bool,
    index: &mut TermIndex,
    mut each: impl FnMut(&[PackedPosting], f32),
) {
    let (typed, mut candidate): (Vec<char>, Vec<char>) = (decode_letters(query_term).collect(), Vec::new());
    let typed_bits = typed.iter().fold(0, |bits, &letter| bits | letter_bit(letter.into()));
    let max_typos = u32::from(typed.len() + usize::from(!is_only_term) >= MIN_LETTERS_FOR_ONE_TYPO)
        + u32::from(typed.len() >= MIN_LETTERS_FOR_TWO_TYPOS);
    if max_typos == 0 || typed.len() > MAX_LETTERS_FOR_TYPOS || typed.iter().all(|&c| c.is_ascii_digit() || c == '.') {
        return;
    }
    let (first, second, filters_by_head) = (query_term[0], query_term[1], max_typos == 1 && query_term.is_ascii());
    for first_byte in 0..SHARD_COUNT {
        let shard = index.get_shard(first_byte);
        for (term_index, signature) in shard.signatures.iter().enumerate() {
            // Each letter that the term lacks costs a typo, and one typo leaves one of the first two letters there.
            let [a, b, ..] = signature.head;
            let has_similar_head = (a == first) | (b == second) | (a == second) | (b == first);
            if ((typed_bits & !signature.letter_bits).count_ones() > max_typos) | (filters_by_head & !has_similar_head)
            {
                continue;
            }
            candidate.clear();
            candidate.extend(decode_letters(shard.get_term(term_index)));
            let try_typos = |(typos, weight)| Some((count_remaining_letters(&typed, &candidate, typos)?, weight));
            // A short prefix with a typo would match far too many terms.
            if let Some((remaining, weight)) = (1..=max_typos).zip(TYPO_WEIGHTS).find_map(try_typos)
                && (remaining == 0 || typed.len() > MIN_LETTERS_FOR_ONE_TYPO)
            {
                each(shard.get_postings(term_index), weight * weigh_prefix(typed.len(), remaining));
            }
        }
    }
}

fn decode_letters(term: &[u8]) -> impl Iterator<Item = char> {
    str::from_utf8(term).unwrap_or_default().chars()
}

/// The fewest letters of `term` that follow a prefix within Damerau-Levenshtein distance `max_typos` of `typed`.
fn count_remaining_letters(typed: &[char], term: &[char], max_typos: u32) -> Option<usize> {
    let common_length = typed.iter().zip(term).take_while(|(a, b)| a == b).count();
    let (typed, term) = (&typed[common_length..], &term[common_length..]);
    if typed.is_empty() {
        // The omitted letter may be the last.
        return Some(term.len().saturating_sub(max_typos as usize));
    }
    let max_typos = max_typos.checked_sub(1)?;
    let is_transposed = matches!((typed, term), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    // How many letters of each a substitution, an insertion, an omission and a transposition skip.
    let edits = [(1, 1), (1, 0), (0, 1), (2, 2)].into_iter().take(3 + usize::from(is_transposed));
    edits.filter_map(|(a, b)| count_remaining_letters(&typed[a..], term.get(b..)?, max_typos)).min()
}

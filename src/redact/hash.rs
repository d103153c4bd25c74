//! The stored form of a hash: "~", then its low 48 bits in hexadecimal, least significant digit first.

use super::MARKER;
use std::borrow::Cow;
use xxhash_rust::xxh64::xxh64;

const HASH_DIGITS: usize = 12;

pub fn write_hash(hash: u64, output: &mut String) {
    output.push('~');
    output.extend((0..HASH_DIGITS).filter_map(|digit| char::from_digit((hash >> (4 * digit) & 15) as u32, 16)));
}

/// The value of `text`, if all of it is a stored hash.
pub fn parse_hash(text: &str) -> Option<u64> {
    let digits = text.strip_prefix('~').filter(|digits| digits.len() == HASH_DIGITS)?;
    digits.chars().rev().try_fold(0, |hash, digit| Some(hash << 4 | u64::from(digit.to_digit(16)?)))
}

/// The hash of `text`, or its value if it is a stored hash already.
pub fn hash_once(text: &str) -> u64 {
    parse_hash(text).unwrap_or_else(|| xxh64(text.as_bytes(), 0))
}

/// Whether `text` is a stored hash or the marker.
pub fn is_redacted(text: &str) -> bool {
    text == MARKER || parse_hash(text).is_some()
}

fn find_hash(text: &str) -> Option<usize> {
    let mut tildes = memchr::memchr_iter(b'~', text.as_bytes());
    tildes.find(|&start| text.get(start..start + 1 + HASH_DIGITS).and_then(parse_hash).is_some())
}

pub fn has_hash(text: &str) -> bool {
    find_hash(text).is_some()
}

/// Replaces each stored hash in `text` with the marker, which is shorter.
pub fn mask_hashes<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let mut text = text.into();
    while let Some(start) = find_hash(&text) {
        text.to_mut().replace_range(start..start + 1 + HASH_DIGITS, MARKER);
    }
    text
}

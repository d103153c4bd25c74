//! Approximate IDF values, for words whose frequency no meaning pack has.

use super::{Token, key};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// The IDF of the words on each line of `common-words.txt`.
const BAND_IDFS: [f32; 4] = [0.0, 0.4, 0.6, 0.75];

static COMMON_WORD_IDFS: LazyLock<FxHashMap<u32, f32>> = LazyLock::new(|| {
    let bands = include_str!("common-words.txt").lines().zip(BAND_IDFS);
    bands.flat_map(|(words, idf)| words.split(' ').map(move |word| (key(word.as_bytes()), idf))).collect()
});

/// In [0, 1]. It is 0 for a stop word such as "the".
pub fn default_idf(token: Token) -> f32 {
    COMMON_WORD_IDFS.get(&token.key).copied().unwrap_or(match token.text {
        [_] | [b'0'..=b'9', b'0'..=b'9'] => 0.3,
        // One Chinese character.
        [0xE3..=0xE9, _, _] => 0.4,
        _ => 1.0,
    })
}

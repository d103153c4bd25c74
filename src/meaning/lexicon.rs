//! A cuckoo hash table from token keys to their entries. A token is in one of two buckets.

use bytemuck::{Pod, Zeroable};
use wide::i16x8;

/// What a pack stores for one token.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LexiconEntry {
    /// The row of its direction in the embedding matrix. Tokens with nearly the same meaning share a row.
    pub row: u16,
    /// The norm of its vector, in 255ths.
    pub norm: u8,
    idf: u8,
}

impl LexiconEntry {
    /// In [0, 1]. `None` for a subword, which is only a prefix of some words.
    pub fn idf(self) -> Option<f32> {
        (self.idf < u8::MAX).then(|| f32::from(self.idf) / 254.0)
    }
}

/// Eight tokens as the file stores them, the most frequent first. A fingerprint is the low 16 bits of a key.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    fingerprints: [i16; 8],
    entries: [LexiconEntry; 8],
}

pub struct Lexicon(pub Vec<Bucket>);

impl Lexicon {
    /// About one unknown key in 4,000 is mistaken for a known one.
    pub fn find(&self, key: u32) -> Option<LexiconEntry> {
        self.search_bucket(key, key).or_else(|| self.search_bucket(key.wrapping_mul(0x9E37_79B1), key))
    }

    fn search_bucket(&self, hash: u32, key: u32) -> Option<LexiconEntry> {
        let bucket = self.0.get(((u64::from(hash) * self.0.len() as u64) >> 32) as usize)?;
        let matches = i16x8::from_array(bucket.fingerprints).simd_eq(i16x8::splat(key as i16)).to_bitmask();
        bucket.entries.get(matches.trailing_zeros() as usize).copied()
    }
}

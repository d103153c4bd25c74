//! Stores each distinct text once, since a log repeats its identifiers and titles in many rows.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

/// Numbers texts in order of first occurrence. Index 0 is the empty text.
pub struct TextInterner {
    texts: Vec<(u64, Box<str>)>,
    indices_by_hash: FxHashMap<u64, u32>,
}

impl Default for TextInterner {
    fn default() -> Self {
        Self { texts: vec![(0, "".into())], indices_by_hash: FxHashMap::default() }
    }
}

impl TextInterner {
    pub fn add(&mut self, text: &str) -> u32 {
        if text.is_empty() {
            return 0;
        }
        let hash = xxh64(text.as_bytes(), 0);
        *self.indices_by_hash.entry(hash).or_insert_with(|| {
            self.texts.push((hash, text.into()));
            self.texts.len() as u32 - 1
        })
    }

    pub fn get(&self, index: u32) -> &str {
        &self.texts[index as usize].1
    }

    /// Unlike `index`, the hash does not depend on the order of the rows.
    pub fn hash(&self, index: u32) -> u64 {
        self.texts[index as usize].0
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }
}

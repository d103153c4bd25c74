//! A lazily built inverted index.
//!
//! Adding a text only folds it. Terms are sharded by their first byte, and a shard is built when a query first needs
//! it. So the first result waits only for the terms that start as the query's do.

use super::{
    analyzer::analyze_text,
    shard::{PackedPosting, SearchField, TermShard},
};
use crate::analysis::text::Tokenizer;
use bytemuck::cast;
use wide::i8x16;

/// A power of two that gives each Latin letter its own shard.
pub const SHARD_COUNT: u8 = 32;

#[derive(Default)]
pub struct TermIndex {
    /// The folded texts. Each starts a block and ends in a space.
    blocks: Vec<[u8; 16]>,
    /// Parallel to `blocks`: the posting for each term that starts in the block.
    block_postings: Vec<PackedPosting>,
    /// Each shard, with the number of blocks that it has indexed.
    shards: [(TermShard, usize); SHARD_COUNT as usize],
    tokenizer: Tokenizer,
}

impl TermIndex {
    pub fn add_text(&mut self, text: &str, page: u32, field: SearchField) {
        if text.is_empty() {
            return;
        }
        let analyzed = analyze_text(text, field != SearchField::Path);
        self.add_words(&analyzed.text, page, field);
        self.add_words(&analyzed.variants, page, field);
        self.add_raw_terms(&analyzed.raw_terms, page, field);
    }

    /// Adds the tokens of `text` without variants.
    pub fn add_words(&mut self, text: &str, page: u32, field: SearchField) {
        if !text.is_empty() {
            for &block in self.tokenizer.fold(text) {
                self.blocks.push(block);
                self.block_postings.push(PackedPosting::new(page, field));
            }
        }
    }

    /// Each term in `terms` is folded, and followed by a space.
    pub fn add_raw_terms(&mut self, terms: &str, page: u32, field: SearchField) {
        for chunk in terms.as_bytes().chunks(16) {
            self.blocks.push_mut([b' '; 16])[..chunk.len()].copy_from_slice(chunk);
            self.block_postings.push(PackedPosting::new(page, field));
        }
    }

    /// The shard that has all terms starting with `first_byte`, brought up to date.
    pub fn get_shard(&mut self, first_byte: u8) -> &TermShard {
        let (shard, indexed_count) = &mut self.shards[usize::from(first_byte % SHARD_COUNT)];
        let (blocks, postings) = (&self.blocks[*indexed_count..], &self.block_postings[*indexed_count..]);
        let shard_bytes: i8x16 = cast([first_byte % SHARD_COUNT; 16]);
        let (mut follows_space, mut added) = (1, Vec::new());
        for (index, &block) in blocks.iter().enumerate() {
            // Each mask has a bit for each byte of the block.
            let bytes: i8x16 = cast(block);
            let spaces = bytes.simd_eq(const { i8x16::splat(b' ' as i8) }).to_bitmask();
            let in_shard = (bytes & const { i8x16::splat(SHARD_COUNT as i8 - 1) }).simd_eq(shard_bytes).to_bitmask();
            let mut starts = in_shard & !spaces & (spaces << 1 | follows_space);
            while starts != 0 {
                let text = &blocks.as_flattened()[16 * index + starts.trailing_zeros() as usize..];
                added.push((shard.intern_term(text), postings[index]));
                starts &= starts - 1;
            }
            follows_space = spaces >> 15;
        }
        if !added.is_empty() {
            shard.add_postings(&added);
        }
        *indexed_count += blocks.len();
        shard
    }
}

//! The hash keys of a query.

use crate::{
    Item,
    analysis::text::{self, combine_hashes},
    event::truncate_utf8,
};

const MAX_WORDS: usize = 12;
const MAX_PREFIX_BYTES: usize = 12;

#[derive(Default)]
pub struct Query {
    pub text: String,
    /// The distinct stems of the first words, without stop words.
    pub words: Vec<u32>,
    /// `words`, and the stem of all words joined, as in the host name montecarlo.com. Every result may contain these.
    pub excluded_terms: Vec<u32>,
    /// One key for each of the first `MAX_PREFIX_BYTES` prefixes, followed by the key of the whole query.
    pub prefix_keys: Vec<u32>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let text = truncate_utf8(text, Item::TITLE_BYTES);
        let (mut query, mut prefix_key) = (Self { text: text.into(), ..Self::default() }, 0);
        let mut joined = Vec::new();
        text::for_each_token(text, |token| {
            joined.extend_from_slice(token.text);
            if text::default_idf(token) > 0.0 && query.words.len() < MAX_WORDS && !query.words.contains(&token.stem()) {
                query.words.push(token.stem());
            }
            for &byte in token.text {
                prefix_key = combine_hashes(prefix_key, byte.into());
                query.prefix_keys.truncate(MAX_PREFIX_BYTES);
                query.prefix_keys.push(prefix_key);
            }
        });
        query.excluded_terms.clone_from(&query.words);
        let joined = String::from_utf8_lossy(&joined);
        if joined.is_ascii() {
            text::for_each_token(&joined, |token| query.excluded_terms.push(token.stem()));
        }
        query
    }

    pub fn is_empty(&self) -> bool {
        self.prefix_keys.is_empty()
    }

    /// Returns the key that this query shares with every query that starts with it.
    pub fn get_prefix_key(&self) -> Option<u32> {
        self.prefix_keys.last().copied()
    }

    /// Returns the key of exactly this query.
    pub fn get_exact_key(&self) -> Option<u32> {
        self.get_prefix_key().map(|prefix_key| combine_hashes(prefix_key, u32::MAX))
    }
}

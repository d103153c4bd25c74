//! Detects near-duplicates: one story under slightly different titles. Exact copies are variants in the catalogue.

use crate::{Item, analysis::text::token_keys, index::ItemVector};

/// Items whose term vectors have a higher cosine are near-duplicates, unless their embeddings are far apart.
const MIN_TERM_COSINE: f32 = 0.88;
const MIN_EMBEDDING_COSINE: f32 = 0.5;
/// With fewer terms than this, most title words must match too: "Trailer - Dolittle" is not "Trailer - Bombshell".
const MIN_TERMS_WITHOUT_TITLE: usize = 16;
/// A title may gain one word per this many, such as "[video]", and still be the same title.
const WORDS_PER_EXTRA_WORD: usize = 4;

/// What is compared of an item.
#[derive(Clone)]
pub struct ItemContent {
    pub vector: ItemVector,
    title_words: Vec<u32>,
    has_text: bool,
}

/// Whether `title` contains all of `words` except at most `max_missing`.
fn contains_words(title: &[u32], words: &[u32], max_missing: usize) -> bool {
    words.iter().filter(|word| !title.contains(word)).nth(max_missing).is_none()
}

impl ItemContent {
    pub fn new(item: &Item, vector: ItemVector) -> Self {
        Self { vector, title_words: token_keys(&item.title), has_text: !item.text.is_empty() }
    }

    fn has_same_title(&self, other: &Self) -> bool {
        let mut titles = [&self.title_words, &other.title_words];
        titles.sort_by_cached_key(|title| title.len() as u64);
        let [short, long] = titles;
        !short.is_empty()
            && long.len() <= short.len() + short.len() / WORDS_PER_EXTRA_WORD
            && contains_words(long, short, 0)
    }

    /// Two items with one title and different texts are not duplicates. A title decides only if one has no text.
    pub fn is_duplicate_of(&self, other: &Self) -> bool {
        let is_distant =
            || self.vector.embedding_cosine(&other.vector).is_some_and(|cosine| cosine < MIN_EMBEDDING_COSINE);
        if !(self.has_text && other.has_text) && self.has_same_title(other) {
            return other.title_words.len() > WORDS_PER_EXTRA_WORD || !is_distant();
        }
        let is_specific = other.vector.terms.entries().len() >= MIN_TERMS_WITHOUT_TITLE
            || contains_words(&self.title_words, &other.title_words, other.title_words.len().saturating_sub(1) / 3);
        is_specific && self.vector.terms.cosine(&other.vector.terms) > MIN_TERM_COSINE && !is_distant()
    }
}

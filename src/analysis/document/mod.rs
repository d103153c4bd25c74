//! Converts a list of items into documents: weighted terms and an embedding for each item.

mod read;
pub mod surface_form;
mod title;
mod token_stream;

pub(crate) use read::path_prefixes;
pub use title::{split_site_name, split_title, strip_site_names};

use crate::{
    Item, Meaning,
    analysis::text::{self, Token, combine_hashes},
    item_key::ItemKey,
    math::vector::{self, DIMENSIONS, Vector},
};
use rustc_hash::FxHashMap;
use std::ops::Range;
use xxhash_rust::xxh64::xxh64;

/// A term with a lower IDF is a stop word, and gets no occurrences.
const MIN_IDF: f32 = 0.05;
/// The IDF of a whole tag. Tags come from a small set, so a shared tag is weaker evidence than a shared rare word.
const TAG_IDF: f32 = 0.15;

/// A stem, domain, host, path prefix or tag. It is stored once for the whole list.
pub struct Term {
    pub key: u32,
    /// Inverse document frequency in general text, scaled to [0, 1].
    pub idf: f32,
    /// The number of documents in this list that contain the term.
    pub doc_freq: u32,
    pub kind: TermKind,
    /// Whether the term may be cited in a reason. False for a number, such as a year.
    pub is_explainable: bool,
    /// The index in `occurrences` of the term's last occurrence, plus one.
    last_occurrence: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TermKind {
    Word,
    Tag,
    /// A registrable domain, a host or a path prefix.
    UrlPrefix,
}

/// A term in one document.
#[derive(Clone, Copy)]
pub struct TermOccurrence {
    /// An index into `Documents::terms`.
    pub term: u32,
    /// Higher for a term that is in the title or is repeated.
    pub weight: f32,
    /// The union of the suffix bits (see [`Token::stem_with_suffix_bit`]) of the tokens that produced this occurrence.
    pub suffix_bits: u32,
}

pub struct Document {
    /// A 64-bit hash of the id, else the URL, else the title. 0 when the item has none of them.
    pub identity: u64,
    pub key: ItemKey,
    /// `key.path` without the fragment. `None` when the item has no URL.
    pub page_key: Option<u32>,
    /// The term key of the registrable domain. 0 when the item has no host.
    pub domain_key: u32,
    /// Offsets into `Documents::occurrences`: the start of the URL terms (domain, host, path prefixes), of the content
    /// terms (title, text, tags), of the words from the path, host and site name, and the end.
    bounds: [u32; 4],
    /// An index into `embeddings` and `content_embeddings`. `None` when the document has no embedding.
    embedding_index: Option<u32>,
}

/// The documents of one list. The IDF of each distinct term is looked up once.
#[derive(Default)]
pub struct Documents {
    pub docs: Vec<Document>,
    pub terms: Vec<Term>,
    /// Unit vectors, for the documents that have an embedding.
    pub embeddings: Vec<Vector>,
    /// The mean embedding of the collection, when `docs` is a biased sample of it.
    pub collection_mean: Option<Vector>,
    /// The number of items that `Term::doc_freq` is counted over: `docs.len()`, unless `docs` is a sample.
    pub collection_size: usize,
    /// When `docs` is a sample, the number of collection items that each document represents. Otherwise empty.
    pub sample_weights: Vec<f32>,
    /// Whether the IDF values come from a meaning pack.
    pub has_pack: bool,
    /// Whether the embeddings come from `Item::vector` instead of a meaning pack.
    pub has_caller_embeddings: bool,
    /// Parallel to `embeddings`: the embedding of the content terms alone. Empty if `embeddings` holds those.
    content_embeddings: Vec<Vector>,
    occurrences: Vec<TermOccurrence>,
    /// From a term's key to its index in `terms`.
    term_indexes: FxHashMap<u32, u32>,
}

/// The IDF of `token` in [0, 1], from the pack if it has the word. "the" has 0.
pub fn idf(token: Token, meaning: Option<&Meaning>) -> f32 {
    if let Some(meaning) = meaning
        && let Some(idf) = meaning.idf(token)
    {
        return idf;
    }
    text::default_idf(token)
}

/// The term key of a host, domain or path segment.
pub fn label_key(label: &str) -> u32 {
    xxh64(label.as_bytes(), 0) as u32
}

/// The term key of a whole tag.
pub fn tag_key(tag: &str) -> u32 {
    let mut key = 1;
    text::for_each_token(tag, |token| key = combine_hashes(key, token.key));
    key
}

impl Documents {
    pub fn new<'a>(items: impl IntoIterator<Item = &'a Item>, meaning: Option<&Meaning>) -> Self {
        Self::analyze(&items.into_iter().collect::<Vec<_>>(), meaning, false)
    }

    /// With `content_only`, which is faster, the embeddings leave out the words of the path, host and site name.
    pub fn analyze(items: &[&Item], meaning: Option<&Meaning>, content_only: bool) -> Self {
        let byte_count: usize = items.iter().map(|item| 40 + item.title.len() + item.text.len() + item.url.len()).sum();
        let mut documents = Self {
            docs: Vec::with_capacity(items.len()),
            terms: Vec::with_capacity(byte_count / 8),
            embeddings: Vec::with_capacity(meaning.map_or(0, |_| items.len())),
            collection_mean: None,
            has_pack: meaning.is_some(),
            collection_size: items.len(),
            sample_weights: Vec::new(),
            has_caller_embeddings: items.iter().any(|item| !item.vector.0.is_empty()),
            content_embeddings: Vec::with_capacity(if meaning.is_some() && !content_only { items.len() } else { 0 }),
            occurrences: Vec::with_capacity(byte_count / 6),
            term_indexes: FxHashMap::with_capacity_and_hasher(byte_count / 8, Default::default()),
        };
        documents.read_items(items, meaning, content_only, byte_count);
        documents
    }

    /// Returns the index in `terms` of the term with `key`. For a new term, `describe_term` returns its kind, its IDF
    /// and whether it is explainable.
    fn intern_term(&mut self, key: u32, describe_term: impl FnOnce() -> (TermKind, f32, bool)) -> u32 {
        *self.term_indexes.entry(key).or_insert_with(|| {
            let (kind, idf, is_explainable) = describe_term();
            self.terms.push(Term { key, idf, is_explainable, doc_freq: 0, kind, last_occurrence: 0 });
            self.terms.len() as u32 - 1
        })
    }

    /// `add_occurrence` for a term that is not a token, and so has a fixed IDF.
    fn add_synthetic_term(&mut self, kind: TermKind, key: u32, weight: f32, start: u32) {
        let (idf, is_explainable) = (if kind == TermKind::Tag { TAG_IDF } else { 1.0 }, kind != TermKind::Word);
        let term = self.intern_term(key, || (kind, idf, is_explainable));
        self.add_occurrence(TermOccurrence { term, weight, suffix_bits: is_explainable.into() }, start);
    }

    /// Merges `added` into the range of `occurrences` that begins at `start`. Returns the increase in its weight.
    #[inline]
    fn add_occurrence(&mut self, added: TermOccurrence, start: u32) -> f32 {
        let term = &mut self.terms[added.term as usize];
        if term.last_occurrence > start {
            // Weights add in quadrature, so the term frequency is sublinear.
            let occurrence = &mut self.occurrences[term.last_occurrence as usize - 1];
            let previous_weight = occurrence.weight;
            occurrence.weight = (previous_weight * previous_weight + added.weight * added.weight).sqrt();
            occurrence.suffix_bits |= added.suffix_bits;
            occurrence.weight - previous_weight
        } else {
            self.occurrences.push(added);
            term.last_occurrence = self.occurrences.len() as u32;
            term.doc_freq += 1;
            added.weight
        }
    }

    /// The index in `terms` of the term with `key`.
    pub fn find_term(&self, key: u32) -> Option<usize> {
        self.term_indexes.get(&key).map(|&index| index as usize)
    }

    /// The occurrences of the registrable domain, the host and the path prefixes, in that order.
    pub fn url_terms(&self, document: &Document) -> &[TermOccurrence] {
        self.slice_occurrences(document.bounds[0]..document.bounds[1])
    }

    /// The content terms, followed by the words of the path, host and site name.
    pub fn word_terms(&self, document: &Document) -> &[TermOccurrence] {
        self.slice_occurrences(document.bounds[1]..document.bounds[3])
    }

    /// The terms of the title, text and tags, and their embedding.
    pub fn content(&self, document: &Document) -> (&[TermOccurrence], Option<&Vector>) {
        let embedding = document.embedding_index.map(|index| &self.get_content_embeddings()[index as usize]);
        (self.slice_occurrences(document.bounds[1]..document.bounds[2]), embedding)
    }

    /// `url_terms`, followed by `word_terms`.
    pub fn occurrences(&self, document: &Document) -> &[TermOccurrence] {
        self.slice_occurrences(document.bounds[0]..document.bounds[3])
    }

    fn get_content_embeddings(&self) -> &[Vector] {
        if self.content_embeddings.is_empty() { &self.embeddings } else { &self.content_embeddings }
    }

    fn slice_occurrences(&self, range: Range<u32>) -> &[TermOccurrence] {
        &self.occurrences[range.start as usize..range.end as usize]
    }

    /// `collection_mean` if it is set. Otherwise the mean of `embeddings`, or of the content embeddings.
    pub fn mean_embedding(&self, content_only: bool) -> Vector {
        let embeddings = if content_only { self.get_content_embeddings() } else { &self.embeddings };
        let mut mean = [0.0; DIMENSIONS];
        for embedding in embeddings {
            vector::add_scaled(&mut mean, (embeddings.len() as f32).recip(), embedding);
        }
        self.collection_mean.unwrap_or(mean)
    }

    pub fn term(&self, occurrence: &TermOccurrence) -> &Term {
        &self.terms[occurrence.term as usize]
    }

    pub fn embedding(&self, document: &Document) -> Option<&Vector> {
        document.embedding_index.map(|index| &self.embeddings[index as usize])
    }
}

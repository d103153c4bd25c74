//! A loaded catalogue.

use super::{
    graph::ItemGraph,
    inverted::InvertedIndex,
    ivf::IvfIndex,
    key_index::KeyIndex,
    limits,
    quantized::center,
    section::{BLOCK_ITEMS, EmbeddingSpace, ItemCounts, ItemRecord, LogParameters},
    sparse::SparseVector,
};
use crate::{
    Item, Meaning,
    analysis::document::Documents,
    bytes,
    item_key::ItemKey,
    math::vector::{self, DIMENSIONS, FixedPointVector, Vector},
};
use std::sync::Arc;

/// The attributes of an item that scoring reads for every candidate.
#[derive(Clone, Copy)]
pub struct ItemAttributes {
    /// Unix milliseconds.
    pub published: Option<i64>,
    /// `ln(1 + count)` of the item's `popularity` plus its users in the log.
    pub log_popularity: f32,
    pub counts: ItemCounts,
    pub language: u8,
}

/// Items to [recommend](crate::Profile::recommend) from. Profiles may share one.
///
/// ```
/// use penchant::{Catalogue, Event, Item, Profile, RecommendOptions};
///
/// let items = ["Mortgage rates", "Telescope mounts", "Telescope eyepieces"].map(|title| Item::page("", title));
/// let catalogue = Catalogue::new(&items, None)?;
///
/// let mut profile = Profile::default();
/// profile.learn([Event::visit(items[1].clone(), 0)])?;
/// assert_eq!(profile.recommend(&catalogue, &RecommendOptions::at(60_000))?[0].0.from, 2);
/// # Ok::<(), penchant::Error>(())
/// ```
pub struct Catalogue {
    /// The encoded `ItemRecord`s of each block, and the offset of each item's record in its block.
    pub(super) record_blocks: Vec<Vec<u8>>,
    pub(super) record_offsets: Vec<u32>,
    /// Links the variants of each item into a cycle.
    pub(super) next_variant: Vec<u32>,
    pub(crate) attributes: Vec<ItemAttributes>,
    /// The items that have a date, the newest first.
    pub(crate) newest: Vec<u32>,
    /// The items that have a popularity, the most popular first.
    pub(crate) most_popular: Vec<u32>,
    /// Whether any item has a `popularity` field.
    pub(crate) has_given_popularity: bool,
    /// The items that have a count in the log's last week, the highest first.
    pub(crate) trending: Vec<u32>,
    pub(crate) keys: KeyIndex,
    pub(crate) terms: InvertedIndex,
    pub(crate) related: ItemGraph,

    pub(crate) space: EmbeddingSpace,
    /// The pack of `space`, if the caller supplied it.
    pub(super) meaning: Option<Arc<Meaning>>,
    /// The vector that `content_embeddings` are centered on: the shrunk mean of a sample.
    pub(crate) embedding_center: Vector,
    /// The mean of all the items' embeddings.
    pub(crate) embedding_mean: Vector,
    pub(crate) content_embeddings: IvfIndex,

    /// `None` for a catalogue that was built without a log. Public for the fitting in crates/lab.
    #[doc(hidden)]
    pub log: Option<LogParameters>,
    pub(crate) log_embeddings: IvfIndex,
    pub(crate) log_neighbours: ItemGraph,
}

/// The content of an item, a query or an interest, in the terms and the embedding space of one catalogue.
#[derive(Clone, Default)]
pub struct ItemVector {
    pub terms: SparseVector,
    /// Centered, and of unit length.
    pub embedding: Option<FixedPointVector>,
}

impl ItemVector {
    pub fn embedding_cosine(&self, other: &Self) -> Option<f32> {
        Some(vector::cosine(self.embedding.as_ref()?, other.embedding.as_ref()?))
    }

    /// The mean of the term cosine and, if both have one, the embedding cosine: about 0 for unrelated items.
    pub fn similarity(&self, other: &Self) -> f32 {
        let term_cosine = self.terms.cosine(&other.terms);
        self.embedding_cosine(other).map_or(term_cosine, |cosine| cosine.midpoint(term_cosine))
    }
}

impl Catalogue {
    /// The maximum number of items.
    pub const MAX_ITEMS: usize = limits::MAX_ITEMS;

    pub(super) fn empty(meaning: Option<Arc<Meaning>>) -> Self {
        Self {
            record_blocks: Vec::new(),
            record_offsets: Vec::new(),
            next_variant: Vec::new(),
            attributes: Vec::new(),
            newest: Vec::new(),
            most_popular: Vec::new(),
            has_given_popularity: false,
            trending: Vec::new(),
            keys: KeyIndex::default(),
            terms: InvertedIndex::default(),
            related: ItemGraph::default(),
            space: EmbeddingSpace::None,
            meaning,
            embedding_center: [0.0; DIMENSIONS],
            embedding_mean: [0.0; DIMENSIONS],
            content_embeddings: IvfIndex::default(),
            log: None,
            log_embeddings: IvfIndex::default(),
            log_neighbours: ItemGraph::default(),
        }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.record_offsets.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.record_offsets.is_empty()
    }

    /// The item at `index`, without its vector. Panics unless `index` is below `len`.
    pub fn item(&self, index: usize) -> Item {
        self.get_record(index).to_item()
    }

    /// The index of the page at `url`, with or without its host, `.html` or `index.html`.
    pub fn find(&self, url: &str) -> Option<usize> {
        self.keys.find_by_url(url).first().map(|&item| item as usize)
    }

    /// Everything that is stored of the item at `index`. Public for crates/wasm.
    #[doc(hidden)]
    pub fn get_record(&self, index: usize) -> ItemRecord<'_> {
        let bytes = &self.record_blocks[index / BLOCK_ITEMS][self.record_offsets[index] as usize..];
        bytes::take(bytes).expect("the loader has decoded every record").0
    }

    /// The index of `item`, matched by its key or else by its page. Public for crates/lab.
    #[doc(hidden)]
    pub fn find_item(&self, item: &Item) -> Option<u32> {
        self.keys.find_by_key(ItemKey::from_item(item))
    }

    /// Returns `item` and its variants and exact copies.
    pub(crate) fn get_variants(&self, item: u32) -> impl Iterator<Item = u32> {
        let get_next = move |&variant: &u32| Some(self.next_variant[variant as usize]).filter(|&next| next != item);
        std::iter::successors(Some(item), get_next)
    }

    pub(crate) fn get_vector(&self, item: u32) -> ItemVector {
        ItemVector { terms: self.terms.get_weights(item).collect(), embedding: self.content_embeddings.get(item) }
    }

    /// Returns the vector of an item that is not in the catalogue. `pack` is used if the catalogue was built with it.
    pub(crate) fn vectorize(&self, item: &Item, pack: Option<&Meaning>) -> ItemVector {
        let pack = self.meaning.as_deref().or(pack.filter(|pack| self.space.is_from_pack(pack)));
        let documents = Documents::new([item], pack);
        let is_in_space = if item.vector.0.is_empty() { pack.is_some() } else { self.space == EmbeddingSpace::Caller };
        let embedding = documents.embeddings.first().filter(|_| is_in_space);
        ItemVector {
            terms: self.terms.vectorize(&documents, documents.occurrences(&documents.docs[0])),
            embedding: embedding.map(|embedding| vector::compact(&center(embedding, &self.embedding_center))),
        }
    }
}

//! Converts a caller's items, and the signals learned from a log, to sections.

use super::{
    graph::{Edge, EncodedEdges, encode_related_weight},
    quantized::{MAX_LEVEL, center, pack},
    section::{BLOCK_ITEMS, CatalogueHeader, EmbeddingSpace, ItemCounts, ItemRecord, LogParameters, Section},
};
use crate::{
    Error, ErrorCode, Item, Meaning,
    analysis::document::Documents,
    bytes,
    event::truncate_utf8,
    math::vector::{self, DIMENSIONS, Vector},
};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use xxhash_rust::xxh64::xxh64;

/// An item without a title keeps at least this many bytes of its text.
const UNTITLED_TEXT_BYTES: usize = 100;
/// Text is truncated at a space if there is one within this many bytes of the limit.
const MAX_WORD_BYTES: usize = 20;
/// The number of items in one section of edges, counts or log embeddings.
const COLUMN_ITEMS: usize = 16 * BLOCK_ITEMS;

/// An [`Item`] with the attributes that only a [`Catalogue`](crate::Catalogue) uses.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CatalogueEntry {
    /// The item itself.
    pub item: Item,
    /// A count of sales or views.
    pub popularity: Option<f32>,
    /// Items with the same non-empty `group` are variants of each other, and share one row.
    pub group: String,
    /// 0 if unknown, 1 for the site's main language, and up to 63 for the others.
    pub language: u8,
    /// Extra fields as a JSON object, or empty. They are stored and not indexed.
    pub fields: String,
}

impl From<Item> for CatalogueEntry {
    fn from(item: Item) -> Self {
        Self { item, ..Self::default() }
    }
}

/// Returns the indexes, out of `item_count`, of the sample that [`CatalogueEncoder::new`] takes.
pub fn sample_indexes(item_count: usize) -> impl Iterator<Item = usize> {
    (0..item_count).step_by(item_count / BLOCK_ITEMS + 1)
}

/// Encodes the entries of one catalogue, block by block and in order.
#[derive(Clone)]
pub struct CatalogueEncoder {
    space: EmbeddingSpace,
    embedding_mean: Vector,
    meaning: Option<Arc<Meaning>>,
    /// The quantization of content embeddings, from 1 to 7.
    pub max_level: u8,
    /// The number of bytes of each `text` that is stored. The embedding is computed from all of it.
    pub text_bytes: usize,
    item_count: u32,
    index_by_id: FxHashMap<u64, u32>,
    last_index_by_variant_key: FxHashMap<u64, u32>,
}

impl CatalogueEncoder {
    /// If any item of `sample` has its own vector, only such vectors are used and `meaning` is ignored.
    pub fn new(sample: &[Item], meaning: Option<Arc<Meaning>>) -> Self {
        let has_caller_vectors = sample.iter().any(|item| !item.vector.0.is_empty());
        let meaning = meaning.filter(|_| !has_caller_vectors);
        let space = match &meaning {
            Some(pack) => EmbeddingSpace::Pack(pack.fingerprint()),
            None if has_caller_vectors => EmbeddingSpace::Caller,
            None => EmbeddingSpace::None,
        };
        // The mean of a small sample is shrunk toward zero, and more so for a pack, whose own mean is about zero.
        let pseudo_count = if has_caller_vectors { 2 } else { 16 };
        let (embeddings, mut embedding_mean) =
            (Documents::new(sample, meaning.as_deref()).embeddings, [0.0; DIMENSIONS]);
        for embedding in &embeddings {
            vector::add_scaled(&mut embedding_mean, 1.0 / (embeddings.len() + pseudo_count) as f32, embedding);
        }
        Self {
            space,
            embedding_mean,
            meaning,
            max_level: MAX_LEVEL,
            text_bytes: Item::TEXT_BYTES,
            item_count: 0,
            index_by_id: FxHashMap::default(),
            last_index_by_variant_key: FxHashMap::default(),
        }
    }

    pub fn encode_header(&self, item_count: usize) -> Section {
        let (item_count, embedding_mean) = (item_count as u32, self.embedding_mean.into());
        Section::Header(CatalogueHeader { item_count, space: self.space, embedding_mean })
    }

    /// Encodes the next block of entries. Returns `InvalidItem` if an id repeats.
    pub fn encode_items(&mut self, entries: &[CatalogueEntry]) -> Result<Section, Error> {
        let mut records = Vec::new();
        for entry in entries {
            let (item, index) = (&entry.item, self.item_count);
            self.item_count += 1;
            if !item.id.is_empty()
                && let Some(first) = self.index_by_id.insert(xxh64(item.id.as_bytes(), 0), index)
            {
                let message = format!(
                    "the items at indexes {first} and {index} have the same id; give variants different ids and one group"
                );
                return Err(Error::new(ErrorCode::InvalidItem, message));
            }
            let previous_variant =
                hash_variant(entry).and_then(|key| self.last_index_by_variant_key.insert(key, index));
            let text_bytes = self.text_bytes.max(if item.title.is_empty() { UNTITLED_TEXT_BYTES } else { 0 });
            let record = ItemRecord {
                id: truncate_utf8(&item.id, Item::NAME_BYTES),
                url: truncate_utf8(&item.url, Item::NAME_BYTES),
                title: truncate_utf8(&item.title, Item::TITLE_BYTES),
                text: truncate_at_word(&item.text, text_bytes),
                tags: item.tags.iter().take(Item::TAGS).map(|tag| truncate_utf8(tag, Item::TITLE_BYTES)).collect(),
                group: truncate_utf8(&entry.group, Item::NAME_BYTES),
                fields: &entry.fields,
                published: item.published,
                popularity: entry.popularity,
                language: entry.language,
                variant_offset: previous_variant.map_or(0, |previous| index - previous),
            };
            bytes::write(&record, &mut records);
        }
        Ok(Section::Items(records))
    }

    /// Encodes the content embeddings of a block of entries. The section is empty if the catalogue has none.
    pub fn encode_embeddings(&self, entries: &[CatalogueEntry]) -> Section {
        let mut packed = Vec::new();
        if self.space != EmbeddingSpace::None {
            let documents = Documents::new(entries.iter().map(|entry| &entry.item), self.meaning.as_deref());
            for (entry, document) in entries.iter().zip(&documents.docs) {
                let is_in_space = entry.item.vector.0.is_empty() == self.meaning.is_some();
                let embedding = documents.embedding(document).filter(|_| is_in_space);
                let centered = embedding.map_or([0.0; DIMENSIONS], |embedding| center(embedding, &self.embedding_mean));
                packed.extend(pack(&centered, self.max_level));
            }
        }
        Section::ContentEmbeddings(packed)
    }

    /// Encodes each item's related items as `(index, weight)`. A weight is in (0, 1], and 1 marks the next page.
    pub fn encode_related(related: &[Vec<(u32, f32)>]) -> impl Iterator<Item = Section> {
        let to_edge = |&(target, weight): &(u32, f32)| Edge { target, value: encode_related_weight(weight) };
        related.chunks(COLUMN_ITEMS).map(move |lists| {
            let lists: Vec<Vec<Edge>> = lists.iter().map(|list| list.iter().map(to_edge).collect()).collect();
            Section::RelatedItems(EncodedEdges::new(&lists))
        })
    }
}

/// Encodes the signals of a log. Each slice is parallel to the items, or empty.
pub fn encode_log_sections(
    parameters: LogParameters,
    counts: &[ItemCounts],
    (embeddings, max_level): (&[Vector], u8),
    neighbours: &[Vec<Edge>],
) -> Vec<Section> {
    let pack_all = |embeddings: &[Vector]| embeddings.iter().flat_map(|embedding| pack(embedding, max_level)).collect();
    let mut sections = vec![Section::LogParameters(parameters)];
    sections.extend(counts.chunks(COLUMN_ITEMS).map(|counts| Section::LogCounts(counts.into())));
    sections.extend(embeddings.chunks(COLUMN_ITEMS).map(|embeddings| Section::LogEmbeddings(pack_all(embeddings))));
    sections.extend(neighbours.chunks(COLUMN_ITEMS).map(|lists| Section::LogNeighbours(EncodedEdges::new(lists))));
    sections
}

/// Returns a hash that variants share: of the group, or else of the title and the text.
fn hash_variant(CatalogueEntry { item, group, .. }: &CatalogueEntry) -> Option<u64> {
    if !group.is_empty() {
        return Some(xxh64(group.as_bytes(), 1));
    }
    let has_content = !item.title.is_empty() || !item.text.is_empty();
    has_content.then(|| xxh64(item.text.as_bytes(), xxh64(item.title.as_bytes(), 2)))
}

fn truncate_at_word(text: &str, max_bytes: usize) -> &str {
    let tail = text.as_bytes().get(max_bytes.saturating_sub(MAX_WORD_BYTES)..=max_bytes).unwrap_or_default();
    truncate_utf8(text, max_bytes - tail.iter().rev().position(|&byte| byte == b' ').unwrap_or(0))
}

//! Converts the payloads of a version 1 file to sections. This format is frozen.
//!
//! The first payload is the header. Each other payload is a block of 256 items in four columns: languages, dates,
//! packed embeddings (if the catalogue has any), and text fields.

use crate::{
    bytes,
    index::section::{CatalogueHeader, EmbeddingSpace, ItemRecord, Section},
};
use bytemuck::{Pod, Zeroable};

const BLOCK_ITEMS: usize = 256;
const EMBEDDING_BYTES: usize = 64;
const NO_DATE: i64 = i64::MIN;
/// Neither byte occurs in UTF-8.
const ITEM_TERMINATOR: u8 = 0xFE;
const FIELD_SEPARATOR: u8 = 0xFF;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct HeaderV1 {
    item_count: u32,
    /// 0 for no embeddings, 1 for those of a pack, and 2 for the items' own.
    space: u32,
    pack_fingerprint: u64,
    embedding_mean: [f32; 128],
}

#[derive(Default)]
pub struct BlockDecoder {
    /// `None` until the header has been read.
    remaining_items: Option<usize>,
    has_embeddings: bool,
}

impl BlockDecoder {
    /// Returns `None` if `payload` is malformed.
    pub fn decode(&mut self, mut payload: &[u8]) -> Option<Vec<Section>> {
        let Some(remaining_items) = &mut self.remaining_items else { return self.decode_header(payload) };
        let item_count = BLOCK_ITEMS.min(*remaining_items);
        *remaining_items -= item_count;
        let languages = payload.split_off(..item_count)?;
        let dates = payload.split_off(..size_of::<i64>() * item_count)?.as_chunks().0;
        let embeddings = payload.split_off(..if self.has_embeddings { EMBEDDING_BYTES * item_count } else { 0 })?;
        let texts = payload.strip_suffix(&[ITEM_TERMINATOR])?.split(|&byte| byte == ITEM_TERMINATOR);

        let mut records = Vec::new();
        for ((texts, &language), &date) in texts.zip(languages).zip(dates) {
            let fields = texts.split(|&byte| byte == FIELD_SEPARATOR);
            let mut fields = fields.map(|field| str::from_utf8(field).unwrap_or_default());
            let [id, url, title, text] = std::array::from_fn(|_| fields.next().unwrap_or_default());
            let (tags, published) = (fields.collect(), Some(i64::from_le_bytes(date)).filter(|&date| date != NO_DATE));
            let record = ItemRecord { id, url, title, text, tags, published, language, ..ItemRecord::default() };
            bytes::write(&record, &mut records);
        }
        Some(vec![Section::Items(records), Section::ContentEmbeddings(embeddings.into())])
    }

    fn decode_header(&mut self, payload: &[u8]) -> Option<Vec<Section>> {
        let HeaderV1 { item_count, space, pack_fingerprint, embedding_mean } =
            bytemuck::try_pod_read_unaligned(payload).ok()?;
        let spaces = [EmbeddingSpace::None, EmbeddingSpace::Pack(pack_fingerprint), EmbeddingSpace::Caller];
        let space = *spaces.get(space as usize)?;
        *self = Self { remaining_items: Some(item_count as usize), has_embeddings: space != EmbeddingSpace::None };
        Some(vec![Section::Header(CatalogueHeader { item_count, space, embedding_mean: embedding_mean.into() })])
    }
}

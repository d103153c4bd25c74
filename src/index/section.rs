//! The sections of a catalogue file of version 2. They are stored with postcard, so the order of their fields and
//! variants is part of the format.

use super::graph::EncodedEdges;
use crate::{Item, Meaning};
use serde::{Deserialize, Serialize};

/// The number of items in every `Section::Items` but the last.
pub const BLOCK_ITEMS: usize = 256;

/// The header comes first. Each other section continues the sections of its kind that precede it.
#[derive(Clone, Serialize, Deserialize)]
pub enum Section {
    Header(CatalogueHeader),
    /// Concatenated [`ItemRecord`]s.
    Items(#[serde(with = "crate::bytes::plain")] Vec<u8>),
    /// Concatenated packed vectors: each item's centered content embedding.
    ContentEmbeddings(#[serde(with = "crate::bytes::plain")] Vec<u8>),
    /// Each item's related items, computed from its full text and links.
    RelatedItems(EncodedEdges),
    LogParameters(LogParameters),
    LogCounts(Vec<ItemCounts>),
    /// Concatenated packed vectors: each item's embedding as learned from the log.
    LogEmbeddings(#[serde(with = "crate::bytes::plain")] Vec<u8>),
    /// Each item's neighbours in the log. The values are `LogEdge`s.
    LogNeighbours(EncodedEdges),
    /// Terminates a file, so that truncation between sections is detected.
    End,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CatalogueHeader {
    pub item_count: u32,
    pub space: EmbeddingSpace,
    /// The vector that the content embeddings are centered on.
    pub embedding_mean: Vec<f32>,
}

/// The origin of a catalogue's content embeddings. Embeddings from different spaces are not comparable.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum EmbeddingSpace {
    #[default]
    None,
    /// The meaning pack with this fingerprint.
    Pack(u64),
    /// The items' own `vector` fields.
    Caller,
}

impl EmbeddingSpace {
    pub fn is_from_pack(self, pack: &Meaning) -> bool {
        self == Self::Pack(pack.fingerprint())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct ItemRecord<'a> {
    pub id: &'a str,
    pub url: &'a str,
    pub title: &'a str,
    pub text: &'a str,
    pub tags: Vec<&'a str>,
    pub group: &'a str,
    /// The caller's extra fields as a JSON object, or empty.
    pub fields: &'a str,
    pub published: Option<i64>,
    pub popularity: Option<f32>,
    /// 0 if unknown, 1 for the site's main language, and higher for the others.
    pub language: u8,
    /// The distance back to the previous variant or exact copy of this item, or 0.
    pub variant_offset: u32,
}

impl ItemRecord<'_> {
    pub fn to_item(&self) -> Item {
        let [id, url, title, text] = [self.id, self.url, self.title, self.text].map(String::from);
        let tags = self.tags.iter().copied().map(String::from).collect();
        Item { id, url, title, text, tags, published: self.published, ..Item::default() }
    }
}

/// The values that were fitted to a site's log as a whole.
#[derive(Clone, Serialize, Deserialize)]
pub struct LogParameters {
    /// The time of the log's last event, in Unix milliseconds.
    pub end_time: i64,
    /// The exponent of the weight `(events since + 1)^-recency_decay` of an item in a user's history.
    pub recency_decay: f32,
    /// The log-odds that an item loses per unit of `ln(1 + age in days)`, if it was fitted.
    pub age_weight: Option<f32>,
    /// The weights of the fitted blend, or empty if the default blend is to be used.
    pub blend: Vec<f32>,
}

/// How many users chose an item, in logarithmic steps. A count below the privacy threshold is stored as 0.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ItemCounts([u8; 3]);

impl ItemCounts {
    /// The length of each counting window, which ends with the log.
    pub const WINDOW_DAYS: [i64; 3] = [i64::MAX, 42, 7];
    const STEPS_PER_LOG_UNIT: f32 = 12.0;

    pub fn new(counts: [f32; 3]) -> Self {
        Self(counts.map(|count| (count.ln_1p() * Self::STEPS_PER_LOG_UNIT).round() as u8))
    }

    /// Returns `ln(1 + count)` for each window.
    pub fn get_log_counts(self) -> [f32; 3] {
        self.0.map(|steps| f32::from(steps) / Self::STEPS_PER_LOG_UNIT)
    }
}

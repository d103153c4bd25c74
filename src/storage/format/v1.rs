//! Format 1, frozen. Each type is encoded with postcard, field by field in this order, so nothing here may change.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct RecordV1<'a> {
    pub ids: Vec<u64>,
    #[serde(borrow)]
    pub content: ContentV1<'a>,
}

/// The fields that the model learns from. Their hash orders events with equal times.
#[derive(Serialize, Deserialize)]
pub struct ContentV1<'a> {
    /// Visit, list, like or dislike, from 0.
    pub kind: u8,
    pub time: i64,
    pub key: Option<u64>,
    pub query: &'a str,
    pub ordered: bool,
    pub weight_percent: u16,
    pub rows: Vec<RowV1<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct RowV1<'a> {
    pub position: u32,
    pub from: Option<u32>,
    pub opened: bool,
    pub dwell_ms: Option<u32>,
    /// Source or personal, from 0.
    pub team: Option<u8>,
    pub id: &'a str,
    pub url: &'a str,
    pub title: &'a str,
    pub text: &'a str,
    pub tags: Vec<&'a str>,
    /// Signed bytes.
    pub vector: &'a [u8],
}

#[derive(Serialize, Deserialize)]
pub struct ManifestV1<'a> {
    pub epoch: u64,
    pub deletion_count: u32,
    #[serde(borrow)]
    pub settings: SettingsV1<'a>,
    pub preferences: Vec<PreferenceEntryV1<'a>>,
    pub pages: PageSummaryV1,
    pub confirmed_time: i64,
    pub unconfirmed_since: Option<i64>,
    pub has_evicted: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SettingsV1<'a> {
    pub paused: bool,
    pub personalise: bool,
    #[serde(borrow)]
    pub excluded_sites: Vec<&'a str>,
}

#[derive(Serialize, Deserialize)]
pub struct PreferenceEntryV1<'a> {
    pub id: u64,
    pub time: i64,
    #[serde(borrow)]
    pub preference: PreferenceV1<'a>,
}

#[derive(Serialize, Deserialize)]
pub enum PreferenceV1<'a> {
    Rule {
        /// Site, path, word or topic, from 0.
        kind: u8,
        value: &'a str,
        /// Raise, lower, pin or block, from 0.
        action: u8,
    },
    Interest(&'a str),
    Ignore(TombstonesV1<'a>),
}

/// Ascending numbers of 64 bits, little-endian: a 53-bit id over an 11-bit row, where 2047 stands for all rows.
pub type TombstonesV1<'a> = &'a [u8];

#[derive(Serialize, Deserialize)]
pub struct PageSummaryV1 {
    pub generation: u64,
    pub page_count: u32,
    pub event_count: u64,
    pub byte_count: u64,
    pub oldest_expiring: Option<i64>,
    pub retained_journal_bytes: u64,
}

//! Format 2, frozen. It adds three fields to a record, and clock readings and deletion filters to the manifest.

use super::{
    ValueKind, transcode,
    v1::{ContentV1, ManifestV1, PageSummaryV1, PreferenceEntryV1, RecordV1, SettingsV1},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct RecordV2<'a> {
    pub ids: Vec<u64>,
    pub site: &'a str,
    /// The recorded time, if `content.time` was moved back after a clock rollback.
    pub recorded_time: Option<i64>,
    pub query_withheld: bool,
    pub content: ContentV1<'a>,
}

#[derive(Serialize, Deserialize)]
pub struct ManifestV2<'a> {
    pub epoch: u64,
    pub deletion_count: u32,
    #[serde(borrow)]
    pub settings: SettingsV1<'a>,
    pub preferences: Vec<PreferenceEntryV1<'a>>,
    pub pages: PageSummaryV1,
    pub has_evicted: bool,
    pub clock_readings: Vec<i64>,
    /// The time of a clock rollback, and the latest event time that it moved.
    pub rollback: Option<(i64, i64)>,
    pub deletion_filters: Vec<DeletionFilterV2>,
}

#[derive(Serialize, Deserialize)]
pub struct DeletionFilterV2 {
    pub created_at: i64,
    pub since: Option<i64>,
    pub until: Option<i64>,
    pub keep_likes: bool,
    pub fingerprints: Vec<u32>,
}

/// Converts a value from format 1 to format 2.
pub fn upgrade(kind: ValueKind, bytes: &[u8]) -> Option<Vec<u8>> {
    match kind {
        ValueKind::Record => transcode(bytes, |RecordV1 { ids, content }| RecordV2 {
            ids,
            site: "",
            recorded_time: None,
            query_withheld: false,
            content,
        }),
        ValueKind::Manifest => transcode(bytes, |old: ManifestV1| ManifestV2 {
            epoch: old.epoch,
            deletion_count: old.deletion_count,
            settings: old.settings,
            preferences: old.preferences,
            pages: old.pages,
            has_evicted: old.has_evicted,
            clock_readings: Vec::new(),
            rollback: None,
            deletion_filters: Vec::new(),
        }),
        ValueKind::Preferences | ValueKind::Tombstones => Some(bytes.to_vec()),
    }
}

//! Format 3, frozen. A record's time is always the recorded one. Settings are timestamped entries, removals are
//! stored, and the manifest has a page index and a quarantine.

use super::{
    ValueKind, transcode,
    v1::{ContentV1, PageSummaryV1, PreferenceEntryV1, PreferenceV1, SettingsV1, TombstonesV1},
    v2::{DeletionFilterV2, ManifestV2, RecordV2},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct RecordV3<'a> {
    #[serde(borrow)]
    pub metadata: MetadataV3<'a>,
    pub content: ContentV1<'a>,
}

/// The fields of a record that its content hash leaves out.
#[derive(Serialize, Deserialize)]
pub struct MetadataV3<'a> {
    pub ids: Vec<u64>,
    pub site: &'a str,
    pub sort_time: Option<i64>,
    pub query_withheld: bool,
    pub has_legacy_hashes: bool,
    /// The positions of the rows whose items are public, ascending.
    pub public_rows: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct ManifestV3<'a> {
    pub epoch: u64,
    pub deletion_count: u32,
    pub deletion_filters: Vec<DeletionFilterV2>,
    #[serde(borrow)]
    pub preferences: PreferencesV3<'a>,
    pub quarantine: TombstonesV1<'a>,
    pub pages: PageSummaryV1,
    /// Each page's key, with the sort time and content hash of its first event.
    pub page_index: Vec<(u32, (i64, u64))>,
    pub oldest_displaced: Option<i64>,
    pub clock_readings: Vec<i64>,
    pub has_evicted: bool,
}

#[derive(Serialize, Deserialize)]
pub struct PreferencesV3<'a> {
    pub paused: bool,
    /// Each entry's id, time and preference, ordered by time and then id.
    #[serde(borrow)]
    pub entries: Vec<(u64, i64, PreferenceV3<'a>)>,
}

#[derive(Serialize, Deserialize)]
pub enum PreferenceV3<'a> {
    /// `kind` and `action` are numbered as in format 1.
    Rule {
        kind: u8,
        value: &'a str,
        action: u8,
    },
    Interest(&'a str),
    Ignore(TombstonesV1<'a>),
    ExcludedSite(&'a str),
    Personalise(bool),
    Value {
        key: &'a str,
        text: &'a str,
    },
    /// `scope` is rules, interests or settings, from 0.
    Removed {
        scope: u8,
        subject: u64,
    },
}

/// Converts a value from format 2 to format 3.
pub fn upgrade(kind: ValueKind, bytes: &[u8]) -> Option<Vec<u8>> {
    match kind {
        ValueKind::Record => transcode(bytes, |RecordV2 { ids, site, recorded_time, query_withheld, mut content }| {
            let sort_time = recorded_time.map(|time| std::mem::replace(&mut content.time, time));
            let metadata =
                MetadataV3 { ids, site, sort_time, query_withheld, has_legacy_hashes: true, public_rows: Vec::new() };
            RecordV3 { metadata, content }
        }),
        ValueKind::Manifest => transcode(bytes, |old: ManifestV2| ManifestV3 {
            epoch: old.epoch,
            deletion_count: old.deletion_count,
            deletion_filters: old.deletion_filters,
            preferences: upgrade_preferences(old.settings, old.preferences),
            quarantine: &[],
            pages: old.pages,
            page_index: Vec::new(),
            oldest_displaced: None,
            clock_readings: old.clock_readings,
            has_evicted: old.has_evicted,
        }),
        ValueKind::Preferences => transcode(bytes, |settings| upgrade_preferences(settings, Vec::new())),
        ValueKind::Tombstones => Some(bytes.to_vec()),
    }
}

/// Settings had no timestamps. They get times from 0 up, which keeps their order and lets any later change win.
fn upgrade_preferences<'a>(settings: SettingsV1<'a>, old: Vec<PreferenceEntryV1<'a>>) -> PreferencesV3<'a> {
    let sites = settings.excluded_sites.into_iter().map(PreferenceV3::ExcludedSite);
    let personalise = (!settings.personalise).then_some(PreferenceV3::Personalise(false));
    let mut entries: Vec<_> = sites.chain(personalise).zip(0..).map(|(setting, time)| (0, time, setting)).collect();
    entries.extend(old.into_iter().map(|entry| {
        let preference = match entry.preference {
            PreferenceV1::Rule { kind, value, action } => PreferenceV3::Rule { kind, value, action },
            PreferenceV1::Interest(text) => PreferenceV3::Interest(text),
            PreferenceV1::Ignore(rows) => PreferenceV3::Ignore(rows),
        };
        (entry.id, entry.time, preference)
    }));
    entries.sort_by_cached_key(|&(id, time, _)| (time, id));
    PreferencesV3 { paused: settings.paused, entries }
}

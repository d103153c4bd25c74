//! Conversions between the in-memory types and the types of the current format.

use super::{
    StoredValue, ValueKind, decode_exact,
    v1::{ContentV1, PageSummaryV1, RowV1, TombstonesV1},
    v2::DeletionFilterV2,
    v3::{ManifestV3, MetadataV3, PreferenceV3, PreferencesV3, RecordV3},
};
use crate::{
    bytes,
    event::{Embedding, Item, Kind, OpenedRow, Record, Row, Team, Tombstones},
    rules::{Action, Preference, PreferenceEntry, PreferenceScope, Preferences, Rule, Target},
    storage::manifest::{ClockWatermark, DeletionFilter, Manifest, PageSummary, TimeBounds},
};

// A variant is stored as its index in these tables, whatever its discriminant.
const KINDS: [Kind; 4] = [Kind::Visit, Kind::List, Kind::Like, Kind::Dislike];
const TEAMS: [Team; 2] = [Team::Source, Team::Personal];
const TARGETS: [Target; 4] = [Target::Site, Target::Path, Target::Word, Target::Topic];
const ACTIONS: [Action; 4] = [Action::Raise, Action::Lower, Action::Pin, Action::Block];
const SCOPES: [PreferenceScope; 3] = [PreferenceScope::Rules, PreferenceScope::Interests, PreferenceScope::Settings];

fn encode_variant<T: PartialEq>(table: &[T], variant: T) -> u8 {
    table.iter().position(|listed| *listed == variant).expect("the table lists every variant") as u8
}

fn decode_variant<T: Copy>(table: &[T], index: u8) -> Option<T> {
    table.get(usize::from(index)).copied()
}

/// Returns the bytes of an encoded record that follow its metadata.
pub fn skip_metadata(record: &[u8]) -> &[u8] {
    bytes::take::<MetadataV3>(record).map_or(record, |(_, content)| content)
}

impl StoredValue for Record {
    const KIND: ValueKind = ValueKind::Record;

    fn encode(&self, out: &mut Vec<u8>) {
        let &Self { time, key, ordered, weight_percent, sort_time, query_withheld, has_legacy_hashes, .. } = self;
        let public_rows = self.rows.iter().filter(|row| row.item.is_public).map(|row| row.position).collect();
        let metadata = MetadataV3 {
            ids: self.ids.clone(),
            site: &self.site,
            sort_time,
            query_withheld,
            has_legacy_hashes,
            public_rows,
        };
        let (kind, rows) = (encode_variant(&KINDS, self.kind), self.rows.iter().map(encode_row).collect());
        let content = ContentV1 { kind, time, key, query: &self.query, ordered, weight_percent, rows };
        bytes::write(&RecordV3 { metadata, content }, out);
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let RecordV3 { metadata, content } = decode_exact(bytes)?;
        let mut rows = Vec::with_capacity(content.rows.len());
        for row in &content.rows {
            rows.push(decode_row(row, metadata.public_rows.binary_search(&row.position).is_ok())?);
        }
        let record = Self {
            ids: metadata.ids,
            kind: decode_variant(&KINDS, content.kind)?,
            time: content.time,
            sort_time: metadata.sort_time,
            key: content.key,
            site: metadata.site.into(),
            query: content.query.into(),
            query_withheld: metadata.query_withheld,
            has_legacy_hashes: metadata.has_legacy_hashes,
            ordered: content.ordered,
            weight_percent: content.weight_percent,
            rows,
        };
        record.is_valid().then_some(record)
    }
}

fn encode_row(row: &Row) -> RowV1<'_> {
    let &Row { position, from, opened, dwell_ms, team, ref item } = row;
    let Item { id, url, title, text, .. } = item;
    let (team, tags) = (team.map(|team| encode_variant(&TEAMS, team)), item.tags.iter().map(String::as_str).collect());
    let vector = bytemuck::cast_slice(&item.vector.0);
    RowV1 { position, from, opened, dwell_ms, team, id, url, title, text, tags, vector }
}

fn decode_row(row: &RowV1, is_public: bool) -> Option<Row> {
    let &RowV1 { position, from, opened, dwell_ms, team, id, url, title, text, ref tags, vector } = row;
    let team = if let Some(team) = team { Some(decode_variant(&TEAMS, team)?) } else { None };
    let (tags, vector) =
        (tags.iter().map(|&tag| tag.into()).collect(), Embedding(bytemuck::cast_slice(vector).to_vec()));
    let item = Item { id: id.into(), text: text.into(), tags, vector, is_public, ..Item::page(url, title) };
    Some(Row { position, from, opened, dwell_ms, team, item })
}

impl StoredValue for Manifest {
    const KIND: ValueKind = ValueKind::Manifest;

    fn encode(&self, out: &mut Vec<u8>) {
        let PageSummary { generation, page_count, event_count, byte_count, retained_journal_bytes, .. } = self.pages;
        let TimeBounds { oldest_expiring, oldest_displaced } = self.pages.bounds;
        let encode_filter = |DeletionFilter { created_at, since, until, keep_likes, fingerprints }| DeletionFilterV2 {
            created_at,
            since,
            until,
            keep_likes,
            fingerprints,
        };
        let manifest = ManifestV3 {
            epoch: self.epoch,
            deletion_count: self.deletion_count,
            deletion_filters: self.deletion_filters.iter().cloned().map(encode_filter).collect(),
            preferences: encode_preferences(&self.preferences),
            quarantine: bytemuck::cast_slice(&self.quarantine.0),
            pages: PageSummaryV1 {
                generation,
                page_count,
                event_count,
                byte_count,
                oldest_expiring,
                retained_journal_bytes,
            },
            page_index: self.pages.index.clone(),
            oldest_displaced,
            clock_readings: self.watermark.readings.clone(),
            has_evicted: self.has_evicted,
        };
        bytes::write(&manifest, out);
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let stored: ManifestV3 = decode_exact(bytes)?;
        let decode_filter = |DeletionFilterV2 { created_at, since, until, keep_likes, fingerprints }| DeletionFilter {
            created_at,
            since,
            until,
            keep_likes,
            fingerprints,
        };
        Some(Self {
            epoch: stored.epoch,
            deletion_count: stored.deletion_count,
            deletion_filters: stored.deletion_filters.into_iter().map(decode_filter).collect(),
            preferences: decode_preferences(stored.preferences)?,
            quarantine: decode_tombstones(stored.quarantine)?,
            pages: PageSummary {
                generation: stored.pages.generation,
                page_count: stored.pages.page_count,
                index: stored.page_index,
                event_count: stored.pages.event_count,
                byte_count: stored.pages.byte_count,
                bounds: TimeBounds {
                    oldest_expiring: stored.pages.oldest_expiring,
                    oldest_displaced: stored.oldest_displaced,
                },
                retained_journal_bytes: stored.pages.retained_journal_bytes,
            },
            watermark: ClockWatermark { readings: stored.clock_readings },
            has_evicted: stored.has_evicted,
        })
    }
}

impl StoredValue for Preferences {
    const KIND: ValueKind = ValueKind::Preferences;

    fn encode(&self, out: &mut Vec<u8>) {
        bytes::write(&encode_preferences(self), out);
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        decode_preferences(decode_exact(bytes)?)
    }
}

fn encode_preferences(preferences: &Preferences) -> PreferencesV3<'_> {
    let entries = preferences.entries.iter().map(|entry| {
        let preference = match &entry.preference {
            Preference::Rule(Rule { kind, value, action }) => PreferenceV3::Rule {
                kind: encode_variant(&TARGETS, *kind),
                value,
                action: encode_variant(&ACTIONS, *action),
            },
            Preference::Interest(text) => PreferenceV3::Interest(text),
            Preference::Ignore(rows) => PreferenceV3::Ignore(bytemuck::cast_slice(&rows.0)),
            Preference::ExcludedSite(site) => PreferenceV3::ExcludedSite(site),
            &Preference::Personalise(is_on) => PreferenceV3::Personalise(is_on),
            Preference::Value { key, text } => PreferenceV3::Value { key, text },
            &Preference::Removed { scope, subject } => {
                PreferenceV3::Removed { scope: encode_variant(&SCOPES, scope), subject }
            }
        };
        (entry.id, entry.time, preference)
    });
    PreferencesV3 { paused: preferences.paused, entries: entries.collect() }
}

fn decode_preferences(stored: PreferencesV3) -> Option<Preferences> {
    let entries = stored.entries.into_iter().map(|(id, time, preference)| {
        let preference = match preference {
            PreferenceV3::Rule { kind, value, action } => Preference::Rule(Rule {
                kind: decode_variant(&TARGETS, kind)?,
                value: value.into(),
                action: decode_variant(&ACTIONS, action)?,
            }),
            PreferenceV3::Interest(text) => Preference::Interest(text.into()),
            PreferenceV3::Ignore(rows) => Preference::Ignore(decode_tombstones(rows)?),
            PreferenceV3::ExcludedSite(site) => Preference::ExcludedSite(site.into()),
            PreferenceV3::Personalise(is_on) => Preference::Personalise(is_on),
            PreferenceV3::Value { key, text } => Preference::Value { key: key.into(), text: text.into() },
            PreferenceV3::Removed { scope, subject } => {
                Preference::Removed { scope: decode_variant(&SCOPES, scope)?, subject }
            }
        };
        Some(PreferenceEntry { id, time, preference })
    });
    Some(Preferences { paused: stored.paused, entries: entries.collect::<Option<_>>()? })
}

impl StoredValue for Tombstones {
    const KIND: ValueKind = ValueKind::Tombstones;

    fn encode(&self, out: &mut Vec<u8>) {
        bytes::write::<TombstonesV1>(&bytemuck::cast_slice(&self.0), out);
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        decode_tombstones(decode_exact(bytes)?)
    }
}

fn decode_tombstones(bytes: TombstonesV1) -> Option<Tombstones> {
    bytes.len().is_multiple_of(8).then(|| Tombstones(bytemuck::pod_collect_to_vec(bytes)))
}

/// Calls `visit` with each opened row of an encoded visit or list. Returns `None` if `bytes` do not decode.
pub fn for_each_opened_row(bytes: &[u8], mut visit: impl FnMut(OpenedRow)) -> Option<()> {
    let RecordV3 { metadata, content } = &decode_exact(bytes)?;
    let (kind, event) = (decode_variant(&KINDS, content.kind)?, content.key.unwrap_or(*metadata.ids.first()?));
    let (time, query, is_click) = (content.time, content.query, kind == Kind::List);
    for row in content.rows.iter().filter(|row| row.opened && !kind.is_explicit_feedback()) {
        let &RowV1 { id, url, title, text, ref tags, .. } = row;
        let is_public = metadata.public_rows.binary_search(&row.position).is_ok();
        visit(OpenedRow { time, event, is_click, query, id, url, title, text, tags, is_public });
    }
    Some(())
}

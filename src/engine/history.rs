//! Lists the events of a profile, newest first.

use super::{Engine, Selection};
use crate::{
    Error, ErrorCode,
    event::{Kind, Record},
    storage::frame::{Frame, SortKey},
};
use serde::Serialize;

/// An event as stored.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HistoryEntry {
    /// Names the event to `forget`.
    #[serde(serialize_with = "serialize_as_string")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    pub id: u64,
    /// Pass it as `after` to read on from here.
    pub cursor: String,
    /// What the person did.
    #[serde(rename = "type")]
    pub kind: Kind,
    /// Unix milliseconds.
    pub time: i64,
    /// The search that it was, or that led to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    /// Where a list was shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// One row, but for a list.
    pub rows: Vec<HistoryRow>,
}

/// One item of a stored event.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct HistoryRow {
    /// Where it was shown, from 0.
    pub position: u32,
    /// Whether the person opened it.
    pub opened: bool,
    /// The item's own id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// As stored, with hashes for its secrets. It names the page to `forget`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// An address that opens the page, unless that would take a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The item's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// How long the person stayed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dwell_ms: Option<u32>,
}

fn serialize_as_string<S: serde::Serializer>(id: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

/// How the words of a search matched. A cursor carries it, so that later pages need not read earlier ones again.
#[derive(Clone, Copy, PartialEq)]
enum SearchMode {
    /// The listing had no search.
    Unknown,
    WholeWords,
    Prefixes,
}

/// A position in the log order. It stays valid after its event is deleted.
#[derive(Clone, Copy)]
struct HistoryCursor {
    sort_key: SortKey,
    id: u64,
    search_mode: SearchMode,
}

impl HistoryCursor {
    fn parse(text: &str) -> Option<Self> {
        let [time, hash, id, mode] = text.split(':').collect::<Vec<_>>()[..] else { return None };
        let search_mode =
            *[SearchMode::Unknown, SearchMode::WholeWords, SearchMode::Prefixes].get(mode.parse::<usize>().ok()?)?;
        Some(Self { sort_key: (time.parse().ok()?, hash.parse().ok()?), id: id.parse().ok()?, search_mode })
    }

    fn format(frame: &Frame, search_mode: SearchMode) -> String {
        format!("{}:{}:{}:{}", frame.sort_key.0, frame.sort_key.1, frame.id, search_mode as u8)
    }
}

impl HistoryEntry {
    fn new(record: Record, cursor: String) -> Self {
        let to_option = |text: String| (!text.is_empty()).then_some(text);
        let rows = record.rows.into_iter().map(|row| HistoryRow {
            position: row.position,
            opened: row.opened,
            link: row.item.link(),
            id: to_option(row.item.id),
            url: to_option(row.item.url),
            title: to_option(row.item.title),
            dwell_ms: row.dwell_ms,
        });
        let (query, site) = (to_option(record.query), to_option(record.site));
        Self { id: record.ids[0], cursor, kind: record.kind, time: record.time, query, site, rows: rows.collect() }
    }
}

impl Engine {
    /// Returns at most `limit` selected events that follow the cursor `after`. If `selection` names items or an
    /// interest, each event holds only the selected rows.
    pub async fn history(
        &self,
        selection: Selection,
        limit: usize,
        after: Option<&str>,
        now: i64,
    ) -> Result<Vec<HistoryEntry>, Error> {
        let cursor_error =
            || Error::new(ErrorCode::InvalidOption, "after must be the cursor of an entry in the history");
        let after = after.map(|text| HistoryCursor::parse(text).ok_or_else(cursor_error)).transpose()?;
        let mut selector = self.create_selector(selection, now).await?;
        let interest = selector.selection.interest.as_ref().map(|id| id.parse().unwrap_or(u64::MAX));
        let (has_search, cutoff) = (selector.selection.search.is_some(), self.limits.compute_cutoff(now));

        // A search matches prefixes unless any event, on any page of results, holds the whole words.
        let mut search_mode = after.filter(|_| has_search).map_or(SearchMode::Unknown, |after| after.search_mode);
        let mut is_mode_final = !has_search || search_mode != SearchMode::Unknown;
        if !is_mode_final {
            search_mode = SearchMode::Prefixes;
        }
        let start = after.filter(|_| is_mode_final).map(|after| after.sort_key);
        let mut entries = Vec::new();
        let scanned = self.scan_frames(now, start, |frame| {
            let is_after_cursor = after.is_none_or(|after| (frame.sort_key, frame.id) < (after.sort_key, after.id));
            if frame.has_expired(cutoff) || (!is_after_cursor && is_mode_final) {
                return true;
            }
            let (mut record, quarantine) = (frame.to_record(), &self.view().state.manifest.quarantine);
            if !selector.selection.quarantined && quarantine.refers_to(&record) && !quarantine.apply(record.to_mut()) {
                return true;
            }
            selector.matches_prefixes = search_mode == SearchMode::Prefixes;
            let mut selected = selector.select_rows(&record);
            if !is_mode_final && selected.contains(&true) {
                selector.matches_prefixes = false;
                let by_whole_words = selector.select_rows(&record);
                if by_whole_words.contains(&true) {
                    (search_mode, is_mode_final, selected) = (SearchMode::WholeWords, true, by_whole_words);
                    entries.clear();
                }
            }
            if let Some(id) = interest {
                let members = self.behind_interest(id, &record);
                selected.iter_mut().zip(members).for_each(|(is_selected, is_member)| *is_selected &= is_member);
            }
            if is_after_cursor && selected.contains(&true) && entries.len() < limit {
                let mut record = record.into_owned();
                if selector.names_items() || interest.is_some() {
                    let mut selected = selected.into_iter();
                    record.rows.retain(|_| selected.next() == Some(true));
                }
                entries.push(HistoryEntry::new(record, HistoryCursor::format(&frame, search_mode)));
            }
            entries.len() < limit || !is_mode_final
        });
        scanned.await?;
        Ok(entries)
    }
}

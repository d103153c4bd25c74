//! Computes everything that a deletion removes: the selected rows, and their traces in related events.
//!
//! A search and the visits after it are separate events that share a query. A click and its visit are separate events
//! that share a page. When one is deleted, the other must not reveal it.

use super::selection::RowSelector;
use crate::{
    event::{DAY, Kind, Record, Tombstones},
    item_key::ItemKey,
    storage::manifest::DeletionFilter,
};
use xxhash_rust::xxh64::xxh64;

/// The longest gap between two events of one session.
const SESSION_GAP_MS: i64 = 30 * 60_000;
/// A visit with the query of a list is attributed to that list for this long.
const SEARCH_ATTRIBUTION_MS: i64 = DAY;

pub struct DeletionPlan {
    pub tombstones: Tombstones,
    /// The number of events that `tombstones` remove or cut.
    pub event_count: u64,
    pub filter: Option<DeletionFilter>,
}

/// An event that has a query.
struct QueryEvent {
    query_hash: u64,
    time: i64,
    is_list: bool,
    aliases: Vec<u64>,
    is_counted: bool,
    is_deleted: bool,
    lost_opened_row: bool,
    has_opened_row: bool,
}

impl QueryEvent {
    fn follows(&self, earlier: &Self, max_gap_ms: i64) -> bool {
        self.query_hash == earlier.query_hash && self.time - earlier.time <= max_gap_ms
    }
}

/// A visit that is selected by its event id.
struct SelectedVisit {
    item: ItemKey,
    time: i64,
    query_hash: u64,
}

pub struct DeletionPlanner {
    selector: RowSelector,
    tombstones: Tombstones,
    event_count: u64,
    query_events: Vec<QueryEvent>,
    visits: Vec<SelectedVisit>,
}

fn hash_query(record: &Record) -> u64 {
    xxh64(record.query.trim_ascii().to_ascii_lowercase().as_bytes(), 0)
}

impl DeletionPlanner {
    pub fn new(selector: RowSelector) -> Self {
        let (tombstones, event_count, query_events, visits) = Default::default();
        Self { selector, tombstones, event_count, query_events, visits }
    }

    /// Whether every event must go through [`collect_visit`](Self::collect_visit) before any is added.
    pub fn needs_visit_pass(&self) -> bool {
        self.selector.selection.events.is_some()
    }

    pub fn collect_visit(&mut self, record: &Record) {
        if record.kind == Kind::Visit && self.selector.select_rows(record).contains(&true) {
            let item = ItemKey::from_item(&record.rows[0].item);
            self.visits.push(SelectedVisit { item, time: record.time, query_hash: hash_query(record) });
        }
    }

    /// Call it with every event of the log.
    pub fn add_record(&mut self, record: &Record) {
        let mut selected = self.selector.select_rows(record);
        if record.kind == Kind::List && !self.visits.is_empty() {
            self.select_clicks(record, &mut selected);
        }
        let is_selected = selected.contains(&true);
        if is_selected {
            self.event_count += 1;
            Tombstones::default().erase(&mut record.clone(), &selected, &mut self.tombstones);
        }
        // A period without a subject is deleted exactly as given.
        if !record.query.is_empty() && self.selector.has_subject() {
            let has_opened = |is_selected: bool| {
                record.rows.iter().zip(&selected).any(|(row, &other)| row.opened && other == is_selected)
            };
            self.query_events.push(QueryEvent {
                query_hash: hash_query(record),
                time: record.time,
                is_list: record.kind == Kind::List,
                aliases: record.iter_aliases().collect(),
                is_counted: is_selected,
                is_deleted: !selected.contains(&false),
                lost_opened_row: has_opened(true),
                has_opened_row: has_opened(false),
            });
        }
    }

    /// Selects the clicks in `list` that led to a selected visit.
    fn select_clicks(&self, list: &Record, selected: &mut [bool]) {
        let query_hash = hash_query(list);
        for (row, is_selected) in list.rows.iter().zip(selected).filter(|(row, _)| row.opened) {
            let item = ItemKey::from_item(&row.item);
            *is_selected |= self.visits.iter().filter(|visit| visit.item.is_same_page(item)).any(|visit| {
                let has_same_query = visit.query_hash == query_hash && !list.query.is_empty();
                let max_delay = if has_same_query { SEARCH_ATTRIBUTION_MS } else { SESSION_GAP_MS };
                (-SESSION_GAP_MS..=max_delay).contains(&(visit.time - list.time))
            });
        }
    }

    /// Adds the queries that would reveal a deleted page or a deleted search.
    pub fn finish(mut self, now: i64) -> DeletionPlan {
        // At equal times a list sorts before a visit.
        self.query_events.sort_by_key(|event| (event.query_hash, event.time, !event.is_list));
        let mut latest_list: Option<&QueryEvent> = None;
        for session in self.query_events.chunk_by(|earlier, later| later.follows(earlier, SESSION_GAP_MS)) {
            let reveals_page =
                session.iter().any(|event| event.lost_opened_row) && !session.iter().any(|event| event.has_opened_row);
            for event in session {
                if event.is_list {
                    latest_list = Some(event);
                }
                let reveals_search =
                    latest_list.is_some_and(|list| list.is_deleted && event.follows(list, SEARCH_ATTRIBUTION_MS));
                if !event.is_deleted && (reveals_page || reveals_search) {
                    self.tombstones.add_query(&event.aliases);
                    self.event_count += u64::from(!event.is_counted);
                }
            }
        }
        self.tombstones.sort();
        DeletionPlan {
            tombstones: self.tombstones,
            event_count: self.event_count,
            filter: self.selector.to_deletion_filter(now),
        }
    }
}

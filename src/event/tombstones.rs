//! Sets of events, rows and queries, identified only by random ids and hashes of keys.

use super::{MAX_ITEMS, Record};

const ROW_BITS: u32 = 11;
/// The row number that stands for the whole event.
const WHOLE_EVENT: u64 = (1 << ROW_BITS) - 1;
/// The row number that stands for the event's query. It is past the last valid row.
const QUERY_ROW: u32 = MAX_ITEMS as u32;

/// Each entry is a 53-bit id above an 11-bit row number. Lookups require [`sort`](Self::sort) after additions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tombstones(pub Vec<u64>);

fn encode_tombstone(id: u64, row: Option<u32>) -> u64 {
    match row.map(u64::from) {
        // Row numbers past 11 bits overflow into the following ids, which are random and therefore unused.
        Some(row) => id.wrapping_add(row / WHOLE_EVENT) << ROW_BITS | (row % WHOLE_EVENT),
        None => id << ROW_BITS | WHOLE_EVENT,
    }
}

impl Tombstones {
    /// Adds `row`, or the whole event if it is `None`, under each of `ids`.
    pub fn add(&mut self, ids: &[u64], row: Option<u32>) {
        self.0.extend(ids.iter().map(|&id| encode_tombstone(id, row)));
    }

    pub fn add_query(&mut self, ids: &[u64]) {
        self.add(ids, Some(QUERY_ROW));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Yields each entry's id, and its row unless it covers the whole event.
    pub fn iter(&self) -> impl Iterator<Item = (u64, Option<u32>)> {
        self.0.iter().map(|entry| {
            let row = entry & WHOLE_EVENT;
            (entry >> ROW_BITS, (row != WHOLE_EVENT).then_some(row as u32))
        })
    }

    /// Adds the entries of `other` and sorts. Returns whether any was new.
    pub fn merge(&mut self, other: &Self) -> bool {
        let previous_count = self.0.len();
        if !other.is_empty() {
            self.0.extend_from_slice(&other.0);
            self.sort();
        }
        self.0.len() != previous_count
    }

    pub fn subtract(&mut self, other: &Self) {
        self.0.retain(|entry| other.0.binary_search(entry).is_err());
    }

    pub fn sort(&mut self) {
        self.0.sort_unstable();
        self.0.dedup();
    }

    /// Whether exactly this `row`, or the whole event if it is `None`, was added under one of `ids`.
    pub fn contains(&self, ids: &[u64], row: Option<u32>) -> bool {
        ids.iter().any(|&id| self.0.binary_search(&encode_tombstone(id, row)).is_ok())
    }

    /// Whether the row at `position` was added under one of `ids`, by itself or with its event.
    pub fn covers_row(&self, ids: &[u64], position: u32) -> bool {
        self.contains(ids, None) || self.contains(ids, Some(position))
    }

    /// Whether any entry refers to `record`. It does not allocate, so it serves as a fast check before an edit.
    pub fn refers_to(&self, record: &Record) -> bool {
        record.iter_aliases().any(|id| {
            let first = self.0.partition_point(|entry| entry >> ROW_BITS < id);
            self.0.get(first).is_some_and(|entry| entry >> ROW_BITS <= id + u64::from(QUERY_ROW) / WHOLE_EVENT)
        })
    }

    /// Removes the covered rows from `record`, and leaves its query. Returns false if no row remains.
    pub fn remove_rows(&self, record: &mut Record) -> bool {
        record.rows.retain(|row| !self.covers_row(&record.ids, row.position));
        !record.rows.is_empty()
    }

    /// Removes the covered rows and query from `record`. Returns false if no row remains.
    pub fn apply(&self, record: &mut Record) -> bool {
        if self.refers_to(record) {
            self.erase(record, &[], &mut Self::default());
        }
        !record.rows.is_empty()
    }

    /// Removes the covered rows and query from `record`, and the rows that are true in `selected`. Adds everything
    /// that it removes to `removed`, under each alias of the record.
    pub fn erase(&self, record: &mut Record, selected: &[bool], removed: &mut Self) {
        let (aliases, previous_count) = (record.iter_aliases().collect::<Vec<_>>(), removed.0.len());
        let (mut selected, mut lost_opened_row) = (selected.iter(), false);
        record.rows.retain(|row| {
            let is_removed = selected.next() == Some(&true) || self.covers_row(&aliases, row.position);
            if is_removed {
                removed.add(&aliases, Some(row.position));
                lost_opened_row |= row.opened;
            }
            !is_removed
        });
        // A query reveals the page that it led to, unless it also led to another.
        let query_reveals_page = lost_opened_row && !record.rows.iter().any(|row| row.opened);
        if record.rows.is_empty() {
            removed.0.truncate(previous_count);
            removed.add(&aliases, None);
        } else if query_reveals_page
            || record.query_withheld
            || (!record.query.is_empty() && self.contains(&aliases, Some(QUERY_ROW)))
        {
            record.withhold_query();
            removed.add_query(&aliases);
        }
    }
}

//! Decides what remains of each event that passes through a transaction, and counts the outcomes.

use super::clock::{self, ClockRollback};
use crate::{
    event::{Record, Tombstones},
    rules::IngestFilter,
    storage::frame::{Frame, Origin, SortKey},
};

#[derive(Default)]
pub struct EventFilter {
    pub now: i64,
    /// Imported and new activity before this time is dropped.
    pub cutoff: i64,
    /// Accepted activity before this time is erased.
    pub erase_before: i64,
    /// How many bytes of the oldest activity must still be evicted.
    pub excess_bytes: u64,
    pub tombstones: Tombstones,
    pub rollback: Option<ClockRollback>,
    /// The stored settings, if the new events were checked against older ones.
    pub ingest_filter: Option<IngestFilter>,
    pub outcome: FilterOutcome,
}

#[derive(Default)]
pub struct FilterOutcome {
    /// Tombstones for everything that was removed. A merge can give an event ids that the stored tombstones lack.
    pub tombstones: Tombstones,
    /// Whether any event was dropped or edited.
    pub has_changes: bool,
    pub last_evicted: Option<SortKey>,
    /// Imported events that the log lacked and keeps.
    pub added_count: u32,
    /// Imported events that were expired or evicted.
    pub too_old_count: u32,
    /// Stored events that tombstones removed, or removed a part of.
    pub erased_count: u32,
}

impl EventFilter {
    /// Applies the settings, the tombstones, the clock and expiry. Returns `None` if nothing remains of `frame`.
    pub fn apply(&mut self, mut frame: Frame) -> Option<Frame> {
        // An amendment that merged with nothing belongs to a deleted event.
        if frame.origin == Origin::Amendment {
            return self.discard(&frame);
        }
        if self.may_edit(&frame) {
            frame = self.edit(frame)?;
        }
        if frame.has_expired(if frame.origin == Origin::Accepted { self.erase_before } else { self.cutoff }) {
            return self.discard(&frame);
        }
        self.outcome.added_count += u32::from(frame.origin == Origin::Import);
        Some(frame)
    }

    /// Evicts `frame` and returns true if the log is still too large. Call it in log order.
    pub fn try_evict(&mut self, frame: &Frame) -> bool {
        let is_evicted = self.excess_bytes > 0 && frame.expires;
        if is_evicted {
            self.outcome.last_evicted = Some(frame.sort_key);
            self.outcome.added_count -= u32::from(frame.origin == Origin::Import);
            self.discard(frame);
        }
        is_evicted
    }

    fn may_edit(&self, frame: &Frame) -> bool {
        frame.query_withheld
            || frame.sort_time() != frame.time
            || (self.rollback.is_some() && clock::is_ahead(frame.time, self.now))
            || (self.ingest_filter.is_some() && frame.origin != Origin::Accepted)
            || (!self.tombstones.is_empty() && self.tombstones.refers_to(&frame.to_record()))
    }

    fn edit(&mut self, frame: Frame) -> Option<Frame> {
        let (is_accepted, outcome) = (frame.origin == Origin::Accepted, &mut self.outcome);
        frame.edit(&mut outcome.has_changes, |record| {
            if !is_accepted && self.ingest_filter.as_ref().is_some_and(|filter| !filter.admit(record)) {
                return false;
            }
            let measure = |record: &Record| (record.rows.len(), record.query.len());
            let size = measure(record);
            self.tombstones.erase(record, &[], &mut outcome.tombstones);
            outcome.erased_count += u32::from(is_accepted && measure(record) != size);
            // The query's tombstone replaces the flag.
            record.query_withheld = false;
            record.sort_time = clock::compute_sort_time(record, self.now, self.rollback);
            true
        })
    }

    fn discard(&mut self, frame: &Frame) -> Option<Frame> {
        self.excess_bytes = self.excess_bytes.saturating_sub(frame.bytes.len() as u64);
        self.outcome.has_changes = true;
        self.outcome.too_old_count += u32::from(frame.origin == Origin::Import);
        None
    }
}

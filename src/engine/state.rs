//! One tab's in-memory copy of what the log determines.

use super::{Limits, timeline::Timeline};
use crate::{
    event::{Record, Tombstones},
    history_search::HistoryIndex,
    rules::{IngestFilter, Settings},
    storage::{
        frame::{Frame, SortKey},
        manifest::{Manifest, TimeBounds},
    },
};

#[derive(Default)]
pub struct LogState {
    pub manifest: Manifest,
    /// Derived from `manifest`.
    pub settings: Settings,
    /// Derived from `settings`.
    pub(super) ingest_filter: IngestFilter,
    pub(super) tombstones: Tombstones,
    pub timeline: Timeline,
    /// The key of the last journal entry that was applied.
    pub(super) cursor: u32,
    pub(super) journal_bytes: u64,
    /// Over the pages and the journal.
    pub(super) bounds: TimeBounds,
    /// The last event that was evicted by the transaction that produced this state.
    pub(super) last_evicted: Option<SortKey>,
    /// Built by the first `recall`. Every removal from the log replaces the state, and so drops the index.
    pub(super) history_index: Option<Box<HistoryIndex>>,
}

impl LogState {
    pub(super) fn count_bytes(&self) -> u64 {
        self.manifest.pages.byte_count + self.journal_bytes
    }

    pub(super) fn set_manifest(&mut self, manifest: Manifest) {
        self.settings = manifest.preferences.to_settings();
        self.ingest_filter = IngestFilter::new(&self.settings);
        self.manifest = manifest;
    }

    /// Removes from a new report what is excluded or tombstoned. Returns false if nothing remains.
    pub(super) fn admit(&self, record: &mut Record) -> bool {
        self.ingest_filter.admit(record) && self.tombstones.apply(record)
    }

    /// See [`Timeline::insert`].
    pub(super) fn insert(&mut self, frames: &[Frame]) -> bool {
        let is_exact = self.timeline.insert(frames, &self.tombstones);
        let is_quarantined = |frame: &Frame| self.manifest.quarantine.refers_to(&frame.to_record());
        match &mut self.history_index {
            Some(index) if is_exact && !frames.iter().any(is_quarantined) => {
                frames.iter().for_each(|frame| frame.for_each_opened_row(|row| index.add_row(&row, true)));
            }
            index => *index = None,
        }
        is_exact
    }

    /// Learns the journal entries up to `cursor`. Returns false if the log must be reloaded: an event is rejected, is
    /// very late or removes a stored query, or maintenance is due.
    pub(super) fn apply_appends(&mut self, cursor: u32, frames: &[Frame], limits: &Limits, now: i64) -> bool {
        for frame in frames {
            if frame.query_withheld || frame.is_changed_by(|record| self.admit(record)) {
                return false;
            }
            self.journal_bytes += frame.bytes.len() as u64;
            self.bounds.include(frame);
        }
        self.cursor = cursor;
        let (watermark, erase_before) = limits.advance_watermark(&self.manifest.watermark, now);
        self.insert(frames)
            && self.journal_bytes <= self.manifest.pages.max_journal_bytes()
            && watermark == self.manifest.watermark
            && !self.is_stale(limits, now)
            && !limits.are_exceeded(self.count_bytes(), self.bounds, erase_before)
    }

    /// Whether the model must change only because the clock has.
    pub(super) fn is_stale(&self, limits: &Limits, now: i64) -> bool {
        !self.timeline.compute_expiry().matches_cutoff(limits.compute_cutoff(now)) || self.bounds.is_restore_due(now)
    }
}

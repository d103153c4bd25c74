//! The manifest: everything in a profile except events, tombstones and snapshots.

use super::{
    backend::{ObjectStore, Reply, Tx},
    format,
    frame::{Frame, SortKey},
    journal, state_key,
};
use crate::{
    event::{Tombstones, generate_id},
    rules::Preferences,
};

#[derive(Clone, Default)]
pub struct Manifest {
    /// Random, and renewed by each wipe, so that a tab cannot save what it buffered before the wipe. 0 until stored.
    pub epoch: u64,
    /// The number of deletion filters that were ever added in this epoch.
    pub deletion_count: u32,
    /// The latest of them, oldest first.
    pub deletion_filters: Vec<DeletionFilter>,
    pub preferences: Preferences,
    /// Rows that stay stored, but that no reader uses.
    pub quarantine: Tombstones,
    pub pages: PageSummary,
    pub watermark: ClockWatermark,
    /// Whether activity was ever evicted to stay under the size limit.
    pub has_evicted: bool,
}

#[derive(Clone, Default)]
pub struct PageSummary {
    /// Random, and renewed whenever the pages change. A snapshot is valid for one generation.
    pub generation: u64,
    pub page_count: u32,
    /// Each page's key, and a lower bound of its sort keys. Formats 1 and 2 had no index.
    pub index: Vec<(u32, SortKey)>,
    pub event_count: u64,
    pub byte_count: u64,
    pub bounds: TimeBounds,
    /// The size of the journal after the last compaction.
    pub retained_journal_bytes: u64,
}

/// The earliest recorded times in a set of events at which maintenance becomes due.
#[derive(Clone, Copy, Default)]
pub struct TimeBounds {
    /// Among events that can expire.
    pub oldest_expiring: Option<i64>,
    /// Among events that have a sort time of their own.
    pub oldest_displaced: Option<i64>,
}

/// Clock readings, ascending and at least a day apart. See `engine::clock`.
#[derive(Clone, Default, PartialEq)]
pub struct ClockWatermark {
    pub readings: Vec<i64>,
}

/// A lossy description of a recent deletion. See `engine::deletion_filter`.
#[derive(Clone, Default, PartialEq)]
pub struct DeletionFilter {
    pub created_at: i64,
    pub since: Option<i64>,
    pub until: Option<i64>,
    pub keep_likes: bool,
    /// Empty if the deletion may cover any event in the period.
    pub fingerprints: Vec<u32>,
}

impl Manifest {
    /// Starts a new epoch with no events.
    pub fn new(preferences: Preferences) -> Self {
        Self { epoch: generate_id(), preferences, ..Self::default() }
    }

    pub fn is_stored(&self) -> bool {
        self.epoch != 0
    }

    /// Reads the stored copies, for [`decode_copies`](Self::decode_copies).
    pub fn read_copies(tx: Tx<'_>) -> Reply<Vec<Vec<u8>>> {
        tx.get_range(ObjectStore::State, state_key::MANIFESTS[0], state_key::MANIFESTS[1])
    }

    /// Decodes the last valid copy. Sets `corrupted` if any copy is invalid.
    pub fn decode_copies(copies: &[Vec<u8>], corrupted: &mut bool) -> Option<Self> {
        let distinct = copies.chunk_by(|a, b| a == b).map(|equal| &equal[0]);
        distinct.fold(None, |valid, copy| format::decode_value(copy, corrupted).or(valid))
    }

    /// Starts the writes of both copies.
    pub fn write_copies(&self, tx: Tx<'_>) -> [Reply<u32>; 2] {
        let encoded = format::encode_value(self);
        state_key::MANIFESTS.map(|key| tx.put(ObjectStore::State, Some(key), &encoded))
    }
}

impl PageSummary {
    /// The journal size above which compaction is due.
    pub fn max_journal_bytes(&self) -> u64 {
        self.retained_journal_bytes.saturating_add(journal::MAX_GROWTH_BYTES)
    }

    pub fn is_indexed(&self) -> bool {
        self.index.len() == self.page_count as usize
    }
}

impl TimeBounds {
    pub fn include(&mut self, frame: &Frame) {
        let lower = |bound: &mut Option<i64>| *bound = Some(bound.map_or(frame.time, |bound| bound.min(frame.time)));
        if frame.expires {
            lower(&mut self.oldest_expiring);
        }
        if frame.sort_time() != frame.time {
            lower(&mut self.oldest_displaced);
        }
    }
}

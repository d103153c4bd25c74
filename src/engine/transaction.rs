//! A transaction on the log: it loads everything except the pages, collects changes, and commits them atomically.
//!
//! An operation adds its changes, then calls `maintain_log` or `rewrite_log` from `compaction`.

use super::{
    Limits, View,
    event_filter::EventFilter,
    merge_buffer::MergeBuffer,
    retry_buffer::RetryBuffer,
    state::LogState,
    timeline::{Checkpoint, Timeline, TimelineTrainer, WINDOW_EVENTS},
};
use crate::{
    Error,
    event::Tombstones,
    rules::{IngestFilter, PreferenceEntry, Settings},
    storage::{
        backend::{ObjectStore, Reply, Transaction, Tx},
        format,
        frame::{Frame, Origin},
        journal::{self, JournalTail},
        manifest::{Manifest, TimeBounds},
        pages::{self, PAGE_BYTES},
        state_key,
    },
};

/// The stored values that every transaction reads.
pub struct StoredValues {
    manifests: Vec<Vec<u8>>,
    retained_preferences: Vec<u8>,
    tombstones: Vec<u8>,
    journal: JournalTail,
}

impl StoredValues {
    pub async fn read(tx: Tx<'_>) -> Result<Self, Error> {
        let manifests = Manifest::read_copies(tx);
        let retained_preferences = tx.get_value(ObjectStore::State, state_key::RETAINED_PREFERENCES);
        let tombstones = tx.get_value(ObjectStore::State, state_key::TOMBSTONES);
        Ok(Self {
            manifests: manifests.await?,
            retained_preferences: retained_preferences.await?,
            tombstones: tombstones.await?,
            journal: journal::read_after(tx, 0).await?,
        })
    }
}

pub struct LogTransaction {
    pub tx: Box<dyn Transaction>,
    pub limits: Limits,
    pub manifest: Manifest,
    /// The journal's events and the new ones. Those that remain here at the commit form the new journal.
    pub events: MergeBuffer,
    pub filter: EventFilter,
    pub trainer: TimelineTrainer,
    pub checkpoint: Checkpoint,
    /// The part of the tab's retry buffer that no other tab has deleted.
    pub retry_buffer: RetryBuffer,
    /// The journal's size, with the events that are being added.
    pub journal_bytes: u64,
    /// The latest sort time of a new event, or the present if that is later.
    pub latest_new_time: i64,
    /// The commit deletes the pages up to this key.
    pub last_obsolete_page: u32,
    /// Whether any value failed to decode.
    pub corrupted: bool,
    /// Whether the store held no manifest.
    pub is_new: bool,
    /// Whether an earlier format wrote the manifest or the pages.
    pub needs_upgrade: bool,
    /// The number of pages that the stored manifest counts, if there is a valid one.
    stored_page_count: Option<u32>,
    stored_manifest: Vec<u8>,
    /// The settings that the tab checked its new events against.
    known_settings: Settings,
    journal_changed: bool,
    tombstones_changed: bool,
    cursor: u32,
    bytes_since_yield: usize,
}

impl LogTransaction {
    pub fn new(tx: Box<dyn Transaction>, mut stored: StoredValues, view: &View, limits: Limits, now: i64) -> Self {
        let (known, is_new, mut corrupted) = (&view.state, stored.manifests.is_empty(), stored.journal.corrupted);
        let manifest = Manifest::decode_copies(&stored.manifests, &mut corrupted);
        let stored_page_count = manifest.as_ref().map(|manifest| manifest.pages.page_count);
        // If the store has lost its settings or tombstones, the tab's copies replace them.
        let mut manifest = manifest.unwrap_or_else(|| {
            let retained = format::decode_value(&stored.retained_preferences, &mut corrupted);
            Manifest::new(retained.unwrap_or_else(|| known.manifest.preferences.to_retained()))
        });
        let stored_tombstones: Option<Tombstones> = format::decode_value(&stored.tombstones, &mut corrupted);
        let tombstones_changed = stored_tombstones.is_none() && !known.tombstones.is_empty();
        let tombstones = stored_tombstones.unwrap_or_else(|| known.tombstones.clone());

        let is_old = |copy: &Vec<u8>| format::detect_version(copy).is_some_and(|version| version < format::VERSION);
        let needs_upgrade = stored.manifests.iter().any(is_old) || !manifest.pages.is_indexed();
        if needs_upgrade {
            // Earlier releases redacted less.
            for entry in &mut manifest.preferences.entries {
                _ = entry.clone().normalize().map(|normalized: PreferenceEntry| *entry = normalized);
            }
        }
        let mut retry_buffer = view.retry_buffer.clone();
        retry_buffer.drop_deleted(&manifest, &known.manifest);
        manifest.expire_deletion_filters(now);
        let (cutoff, erase_before) = (limits.compute_cutoff(now), manifest.advance_watermark(&limits, now));

        let mut log = Self {
            tx,
            limits,
            manifest,
            events: MergeBuffer::default(),
            filter: EventFilter { now, cutoff, erase_before, tombstones, ..EventFilter::default() },
            trainer: TimelineTrainer { meaning: view.meaning.clone(), cutoff, ..TimelineTrainer::default() },
            checkpoint: Checkpoint::default(),
            retry_buffer,
            journal_bytes: 0,
            latest_new_time: now,
            last_obsolete_page: 0,
            corrupted,
            is_new,
            needs_upgrade,
            stored_page_count,
            stored_manifest: stored.manifests.pop().unwrap_or_default(),
            known_settings: known.settings.clone(),
            journal_changed: false,
            tombstones_changed,
            cursor: stored.journal.cursor,
            bytes_since_yield: 0,
        };
        log.add_journal(stored.journal.frames);
        log
    }

    fn add_journal(&mut self, frames: Vec<Frame>) {
        let ingest_filter = IngestFilter::new(&self.manifest.preferences.to_settings());
        for mut frame in frames {
            self.journal_bytes += frame.bytes.len() as u64;
            if frame.origin == Origin::Accepted {
                self.events.add(frame);
                continue;
            }
            self.latest_new_time = self.latest_new_time.max(frame.sort_time());
            frame.mark_accepted();
            // The tab that appended it may have missed a pause, an exclusion or a deletion.
            let admit = |record: &mut _| ingest_filter.admit(record) && self.filter.tombstones.apply(record);
            if let Some(frame) = frame.edit(&mut self.journal_changed, admit) {
                self.events.add(frame);
            }
        }
        self.events.merge_reports();
    }

    /// Adds the edits and events of the retry buffer.
    pub fn add_retries(&mut self) -> Result<(), Error> {
        self.retry_buffer.edits.iter().try_for_each(|edit| edit.apply(&mut self.manifest))?;
        let mut events = MergeBuffer::default();
        self.retry_buffer.frames.iter().for_each(|frame| events.add(frame.clone()));
        self.add_admitted_events(events);
        Ok(())
    }

    /// Adds events that the tab checked against its own copy of the settings.
    pub fn add_events(&mut self, events: MergeBuffer) {
        let settings = self.manifest.preferences.to_settings();
        self.filter.ingest_filter = (settings != self.known_settings).then(|| IngestFilter::new(&settings));
        self.add_admitted_events(events);
    }

    /// Adds events that need no check against the settings.
    pub fn add_admitted_events(&mut self, events: MergeBuffer) {
        if !events.is_empty() {
            self.journal_changed = true;
            self.journal_bytes += events.byte_count;
            self.latest_new_time = events.iter().map(Frame::sort_time).fold(self.latest_new_time, i64::max);
            self.events.prepend(events);
        }
    }

    /// Returns whether any tombstone was new. Only `rewrite_log` applies them to the pages.
    pub fn add_tombstones(&mut self, tombstones: &Tombstones) -> bool {
        let has_new = self.filter.tombstones.merge(tombstones);
        self.tombstones_changed |= has_new;
        self.manifest.quarantine.subtract(&self.filter.tombstones);
        // Earlier releases removed a rule or an interest by a tombstone for its id.
        self.manifest.preferences.entries.retain(|entry| !self.filter.tombstones.contains(&[entry.id], None));
        has_new
    }

    /// Returns the keys of the pages, and deletes orphaned ones.
    pub async fn list_pages(&mut self) -> Result<Vec<u32>, Error> {
        let listing = pages::list_pages(&*self.tx, self.stored_page_count).await?;
        self.corrupted |= listing.corrupted;
        if let Some(first_orphan) = listing.first_orphan {
            self.tx.delete(ObjectStore::Pages, first_orphan, u32::MAX)?;
        }
        Ok(listing.keys)
    }

    /// Returns the bounds over the pages and the buffered events.
    pub fn compute_bounds(&self) -> TimeBounds {
        let mut bounds = self.manifest.pages.bounds;
        self.events.iter().for_each(|frame| bounds.include(frame));
        bounds
    }

    /// Counts `byte_count` as processed, and yields to the host after each page of bytes.
    pub async fn yield_periodically(&mut self, byte_count: usize) -> Result<(), Error> {
        self.bytes_since_yield += byte_count;
        if self.bytes_since_yield >= PAGE_BYTES {
            self.bytes_since_yield = 0;
            self.tx.yield_now().await?;
        }
        Ok(())
    }

    /// Learns the events that stay in the journal, writes what has changed, and commits.
    pub async fn commit(mut self) -> Result<LogState, Error> {
        let (bounds, mut journal) = (self.compute_bounds(), self.events.drain_sorted());
        let checkpointed_count = journal.len().saturating_sub(WINDOW_EVENTS);
        for frame in &journal[..checkpointed_count] {
            self.checkpoint.learn(frame, &self.trainer);
            self.yield_periodically(frame.bytes.len()).await?;
        }
        if self.has_changes() {
            for write in self.send_writes(&journal)? {
                self.cursor = write.await?;
            }
        }
        self.tx.commit().await?;

        let event_count = self.manifest.pages.event_count.saturating_add(journal.len() as u64);
        journal.drain(..checkpointed_count);
        let mut state = LogState {
            manifest: Manifest::default(),
            settings: Settings::default(),
            ingest_filter: IngestFilter::default(),
            tombstones: self.filter.tombstones,
            timeline: Timeline::new(self.trainer, self.checkpoint, journal, event_count),
            cursor: self.cursor,
            journal_bytes: self.journal_bytes,
            bounds,
            last_evicted: self.filter.outcome.last_evicted,
            history_index: None,
        };
        state.set_manifest(self.manifest);
        Ok(state)
    }

    fn has_changes(&self) -> bool {
        self.journal_changed
            || self.tombstones_changed
            || self.filter.outcome.has_changes
            || self.stored_manifest != format::encode_value(&self.manifest)
    }

    /// Sends all writes before any is awaited, because Firefox commits the requests that it has received when a page
    /// closes. No earlier request changes what the log holds. The last reply is the journal's new key.
    fn send_writes(&mut self, journal: &[Frame]) -> Result<Vec<Reply<u32>>, Error> {
        let (tx, filter, mut writes) = (&*self.tx, &mut self.filter, Vec::new());
        let put_state = |key, value: Vec<u8>| tx.put(ObjectStore::State, Some(key), &value);
        self.tombstones_changed |= filter.tombstones.merge(&filter.outcome.tombstones);
        if self.tombstones_changed || self.corrupted || self.needs_upgrade {
            writes.push(put_state(state_key::TOMBSTONES, format::encode_value(&filter.tombstones)));
        }
        let retained = self.manifest.preferences.to_retained();
        writes.push(put_state(state_key::RETAINED_PREFERENCES, format::encode_value(&retained)));
        writes.extend(self.manifest.write_copies(tx));
        tx.delete(ObjectStore::Pages, 0, self.last_obsolete_page)?;
        tx.delete(ObjectStore::Journal, 0, u32::MAX)?;
        writes.push(tx.put(ObjectStore::Journal, None, &journal::encode_entry(Origin::Accepted, journal)));
        self.journal_bytes = journal.iter().map(|frame| frame.bytes.len() as u64).sum();
        Ok(writes)
    }
}

impl Manifest {
    /// Records `now`, and returns the time before which activity may be erased.
    fn advance_watermark(&mut self, limits: &Limits, now: i64) -> i64 {
        let erase_before;
        (self.watermark, erase_before) = limits.advance_watermark(&self.watermark, now);
        erase_before
    }
}

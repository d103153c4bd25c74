//! Appends events to the log and the model.

use super::{
    Engine,
    clock::{self, ClockRollback},
    merge_buffer::MergeBuffer,
    retry_buffer::select_retriable,
};
use crate::{
    Error, ErrorCode, Event,
    event::generate_id,
    storage::{
        backend::Reply,
        frame::{Frame, Origin},
        journal,
    },
};

/// A batch within both limits is one append to the journal. A larger one takes a transaction.
const MAX_APPEND_EVENTS: usize = 64;
const MAX_APPEND_BYTES: u64 = 1 << 20;
/// Well within the address space of WebAssembly.
const MAX_BATCH_BYTES: u64 = 1 << 30;
const MAX_REPORTED_KEYS: usize = 256;

/// The validated and encoded events of one call to `learn`.
#[derive(Default)]
pub struct EventBatch {
    events: MergeBuffer,
    /// Whether the settings, expiry or a tombstone rejected any event.
    has_rejected: bool,
    /// The write that `start_append` started.
    append: Option<Reply<u32>>,
}

impl Engine {
    /// Validates `event` and adds it to `batch`. Nothing is learned until [`learn`](Self::learn).
    pub fn stage_event(&self, batch: &mut EventBatch, event: Event, now: i64) -> Result<(), Error> {
        let view = self.view();
        let (mut record, mut origin) = (event.into_record(generate_id())?, Origin::New);
        // Reports of one event in one batch share an id.
        record.ids[0] = record.key.and_then(|key| batch.events.find_id(key)).unwrap_or(record.ids[0]);
        let mut is_rejected = record.time < self.limits.compute_cutoff(now) && !record.kind.is_explicit_feedback();
        if let Some(&(key, id)) = view.reported_keys.iter().find(|(key, _)| Some(*key) == record.key) {
            // With the first report's id, it matches the tombstones of later deletions.
            (record.ids[0], origin) = (id, Origin::Amendment);
            is_rejected |= !view.state.timeline.contains_key(key);
        }
        if is_rejected || !view.state.admit(&mut record) {
            batch.has_rejected = true;
        } else {
            batch.events.add(Frame::new(&record, origin));
        }
        if batch.events.byte_count > MAX_BATCH_BYTES {
            return Err(Error::new(ErrorCode::TooLarge, "events must come to at most 1 GiB in one call"));
        }
        Ok(())
    }

    /// Starts the write of a small batch, without waiting for earlier tasks.
    pub fn start_append(&self, batch: &mut EventBatch) {
        batch.events.merge_reports();
        let (view, frames) = (self.view(), batch.events.unmerged());
        let is_small = (1..=MAX_APPEND_EVENTS).contains(&frames.len()) && batch.events.byte_count <= MAX_APPEND_BYTES;
        if batch.append.is_none() && is_small {
            let origin = frames.iter().fold(Origin::Amendment, |origin, frame| origin.max(frame.origin));
            // Other tabs would reject an entry that depends on an edit, or amends an event, in the retry buffer.
            if view.retry_buffer.edits.is_empty() && (origin == Origin::New || view.retry_buffer.frames.is_empty()) {
                batch.append = Some(view.store.append(&journal::encode_entry(origin, frames)));
            }
        }
    }

    /// Stores and learns `batch`. Returns whether the events that the settings admit are on disk.
    pub async fn learn(&self, mut batch: EventBatch, now: i64) -> bool {
        if batch.events.is_empty() {
            return !batch.has_rejected && self.status().durable;
        }
        self.start_append(&mut batch);
        self.view.borrow_mut().state.last_evicted = None;
        let frames = select_retriable(batch.events.unmerged()).to_vec();
        let first_expiring = batch.events.iter().filter(|frame| frame.expires).map(|frame| frame.sort_key).min();
        let rollback = self.detect_rollback(&frames, now);
        let is_saved = match batch.append {
            Some(append) => self.finish_append(append.await, &frames, now).await,
            None => self.insert_events(batch.events, now).await.is_ok(),
        };
        if !is_saved {
            self.learn_in_memory(&frames).await;
        }
        let is_evicted = first_expiring.is_some() && first_expiring <= self.view().state.last_evicted;
        if let Some(rollback) = rollback.filter(|_| is_saved) {
            _ = self.displace_future_events(rollback, now).await;
        }
        let view = &mut *self.view.borrow_mut();
        // Another tab may have paused, excluded the site or deleted the event in the meantime.
        let is_admitted = |frame: &Frame| {
            frame.key.is_none_or(|key| view.state.timeline.contains_key(key))
                && view.state.admit(&mut frame.to_record().into_owned())
        };
        let is_kept = !is_evicted && frames.iter().rev().take(MAX_APPEND_EVENTS).any(is_admitted);
        if let [Frame { key: Some(key), id, expires: true, origin: Origin::New, .. }] = frames[..]
            && is_kept
        {
            view.reported_keys.truncate(MAX_REPORTED_KEYS - 1);
            view.reported_keys.insert(0, (key, id));
        }
        is_saved && is_kept && view.store.is_durable()
    }

    /// Learns this tab's appended entry, after any entries of other tabs before it. Returns false if `key` is an error.
    async fn finish_append(&self, key: Result<u32, Error>, frames: &[Frame], now: i64) -> bool {
        let next_key = self.view().state.cursor + 1;
        match key {
            Ok(key) if key != next_key => self.refresh(now).await,
            Ok(key) => _ = self.apply_appends(key, frames, now) || self.reload(now).await,
            Err(error) => {
                self.view.borrow_mut().health.write_error = Some(error);
                return false;
            }
        }
        true
    }

    async fn insert_events(&self, events: MergeBuffer, now: i64) -> Result<(), Error> {
        let inserted = self.write_log(now, async |log| {
            log.add_events(events);
            log.maintain_log().await
        });
        inserted.await
    }

    /// Adds events that the store rejected to the retry buffer and the model.
    async fn learn_in_memory(&self, frames: &[Frame]) {
        self.view.borrow_mut().retry_buffer.add_frames(frames);
        for chunk in MergeBuffer::merge_and_sort(frames.to_vec()).chunks(MAX_APPEND_EVENTS) {
            self.view.borrow_mut().state.insert(chunk);
            _ = (self.yield_now)().await;
        }
    }

    /// Returns a rollback if one of `frames` happened now, and the log holds events that sort ahead of the clock.
    fn detect_rollback(&self, frames: &[Frame], now: i64) -> Option<ClockRollback> {
        let latest = self.view().state.timeline.latest_sort_time().filter(|&latest| clock::is_ahead(latest, now))?;
        let times = frames.iter().map(|frame| frame.time);
        let earliest = times.filter(|time| time.abs_diff(now) <= clock::TOLERANCE_MS as u64).min()?;
        self.has_clock.then_some(ClockRollback { time: earliest.min(now), latest })
    }

    /// Sorts the events that are dated ahead of the clock before the rollback, so that new events count as the newest.
    async fn displace_future_events(&self, rollback: ClockRollback, now: i64) -> Result<(), Error> {
        let displaced = self.write_log(now, async |log| {
            log.filter.rollback = Some(rollback);
            log.rewrite_log().await
        });
        displaced.await
    }
}

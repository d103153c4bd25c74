//! Keeps the model equal to a replay of the log while events arrive late or are amended.

use super::limits::ExpiryBoundary;
use crate::{
    Meaning, bytes,
    event::Tombstones,
    model::Model,
    storage::frame::{Frame, Origin, SortKey},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use xxhash_rust::xxh64::xxh64;

/// This many of the latest events can be amended or reordered without reading the store.
pub const WINDOW_EVENTS: usize = 32;

/// The inputs of training other than the events.
#[derive(Clone)]
pub struct TimelineTrainer {
    pub meaning: Option<Arc<Meaning>>,
    /// The rows behind removed interests.
    pub ignored: Tombstones,
    pub quarantine: Tombstones,
    /// Activity before this time has expired, and is skipped.
    pub cutoff: i64,
}

impl Default for TimelineTrainer {
    fn default() -> Self {
        Self { meaning: None, ignored: Tombstones::default(), quarantine: Tombstones::default(), cutoff: i64::MIN }
    }
}

impl TimelineTrainer {
    fn train(&self, model: &mut Model, frame: &Frame) {
        if frame.has_expired(self.cutoff) {
            return;
        }
        let mut record = frame.to_record();
        if record.sort_time.is_some() || self.ignored.refers_to(&record) || self.quarantine.refers_to(&record) {
            let record = record.to_mut();
            if !(self.quarantine.apply(record) && self.ignored.remove_rows(record)) {
                return;
            }
            record.time = frame.sort_time();
        }
        model.learn(&record, self.meaning.as_deref());
    }

    /// Hashes everything but the cutoff that determines the model of the pages of `generation`.
    pub fn hash_inputs(&self, generation: u64) -> u64 {
        let pack = self.meaning.as_ref().map_or(0, |meaning| meaning.fingerprint());
        let inputs = [&[crate::SOURCE_HASH, pack, generation][..], &self.ignored.0, &self.quarantine.0];
        inputs.iter().fold(0, |hash, input| xxh64(bytemuck::cast_slice(input), hash))
    }
}

/// The model after a prefix of the log. The checkpoint after the last page is stored as the snapshot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    model: Model,
    /// The keys of all events in the prefix, which distinguish an amendment from a new event.
    #[serde(with = "bytes::plain")]
    pub keys: Vec<u64>,
    pub last_sort_key: Option<SortKey>,
    pub expiry: ExpiryBoundary,
}

impl Checkpoint {
    pub fn is_valid(&self) -> bool {
        self.model.is_valid()
    }

    pub fn learn(&mut self, frame: &Frame, trainer: &TimelineTrainer) {
        trainer.train(&mut self.model, frame);
        self.keys.extend(frame.key);
        self.last_sort_key = Some(frame.sort_key);
        self.expiry.include(frame, trainer.cutoff);
    }
}

#[derive(Default)]
pub struct Timeline {
    pub trainer: TimelineTrainer,
    checkpoint: Checkpoint,
    /// The events after the checkpoint, in log order.
    window: Vec<Frame>,
    /// The checkpoint's model after it has learned `window`.
    pub model: Model,
    /// Includes expired events.
    pub event_count: u64,
}

impl Timeline {
    /// `event_count` includes the events in `window`.
    pub fn new(trainer: TimelineTrainer, checkpoint: Checkpoint, window: Vec<Frame>, event_count: u64) -> Self {
        let mut model = checkpoint.model.clone();
        window.iter().for_each(|frame| trainer.train(&mut model, frame));
        Self { trainer, checkpoint, window, model, event_count }
    }

    pub fn count_unexpired_events(&self) -> u64 {
        self.event_count.saturating_sub(self.compute_expiry().expired_count)
    }

    pub fn compute_expiry(&self) -> ExpiryBoundary {
        let mut expiry = self.checkpoint.expiry;
        self.window.iter().for_each(|frame| expiry.include(frame, self.trainer.cutoff));
        expiry
    }

    pub fn latest_sort_time(&self) -> Option<i64> {
        self.window.last().map(Frame::sort_time).max(self.checkpoint.last_sort_key.map(|(time, _)| time))
    }

    pub fn contains_key(&self, key: u64) -> bool {
        self.window.iter().any(|frame| frame.key == Some(key))
            || self.checkpoint.keys.iter().rev().any(|&own| own == key)
    }

    /// Learns `frames` in log order. Returns false if the model is only approximate until the log is replayed, as when
    /// a frame sorts before the checkpoint.
    pub fn insert(&mut self, frames: &[Frame], tombstones: &Tombstones) -> bool {
        // The length of the window's prefix that `model` has learned, or `None` once that prefix has changed.
        let mut learned_count = Some(self.window.len());
        let mut is_exact = true;
        for mut frame in frames.iter().cloned() {
            if let Some(index) = self.window.iter().position(|other| frame.key.is_some() && other.key == frame.key) {
                frame.merge(&[self.window.remove(index)]);
                // Another tab's report has its own id, so a tombstone may match only the merged event.
                is_exact &= !frame.is_changed_by(|record| tombstones.apply(record));
                learned_count = learned_count.filter(|&count| index >= count);
            } else if frame.origin == Origin::Amendment
                || frame.key.is_some_and(|key| self.checkpoint.keys.contains(&key))
            {
                is_exact = false;
                continue;
            } else {
                self.event_count += 1;
            }
            is_exact &= Some(frame.sort_key) >= self.checkpoint.last_sort_key;
            let index = self.window.partition_point(|other| other.sort_key <= frame.sort_key);
            learned_count = learned_count.filter(|&count| index >= count);
            self.window.insert(index, frame);
        }
        if let Some(count) = learned_count {
            self.window[count..].iter().for_each(|frame| self.trainer.train(&mut self.model, frame));
        }
        let overflow = self.window.len().saturating_sub(WINDOW_EVENTS);
        self.window.drain(..overflow).for_each(|frame| self.checkpoint.learn(&frame, &self.trainer));
        if learned_count.is_none() {
            self.replay_window();
        }
        is_exact
    }

    fn replay_window(&mut self) {
        // Drops the old model first, so that memory never holds three.
        self.model = Model::default();
        self.model = self.checkpoint.model.clone();
        self.window.iter().for_each(|frame| self.trainer.train(&mut self.model, frame));
    }
}

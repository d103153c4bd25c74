//! The changes that a tab keeps for a later retry while the store rejects writes.

use super::edit::Edit;
use crate::storage::{frame::Frame, manifest::Manifest};

const MAX_BYTES: usize = 8 << 20;

#[derive(Clone, Default)]
pub struct RetryBuffer {
    pub frames: Vec<Frame>,
    pub edits: Vec<Edit>,
}

/// Returns the longest suffix of `frames` that fits in a retry buffer.
pub fn select_retriable(frames: &[Frame]) -> &[Frame] {
    let mut byte_count = 0;
    let last_excess = frames.iter().rposition(|frame| {
        byte_count += frame.bytes.len();
        byte_count > MAX_BYTES
    });
    &frames[last_excess.map_or(0, |index| index + 1)..]
}

impl RetryBuffer {
    pub fn add_frames(&mut self, frames: &[Frame]) {
        self.frames.extend_from_slice(frames);
        // The settings admitted them when they happened, so a later pause does not drop them.
        self.frames.iter_mut().for_each(Frame::mark_accepted);
        self.frames.drain(..self.frames.len() - select_retriable(&self.frames).len());
    }

    /// Drops what other tabs may have deleted between the `known` manifest and the `stored` one.
    pub fn drop_deleted(&mut self, stored: &Manifest, known: &Manifest) {
        if known.is_stored() && stored.epoch != known.epoch {
            return self.drop_wiped();
        }
        let missed_count = stored.deletion_count.wrapping_sub(known.deletion_count) as usize;
        match stored.deletion_filters.len().checked_sub(missed_count) {
            Some(first_missed) => {
                let filters = &stored.deletion_filters[first_missed..];
                self.frames.retain(|frame| !filters.iter().any(|filter| filter.may_cover(&frame.to_record())));
            }
            None => self.frames.clear(),
        }
    }

    /// Drops everything except changes to settings.
    pub fn drop_wiped(&mut self) {
        self.frames.clear();
        self.edits.retain(Edit::outlasts_wipe);
    }
}

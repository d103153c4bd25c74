//! Events that are not in pages: first merged by key, then yielded in log order.

use crate::storage::frame::{Frame, Origin};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap};

#[derive(Default)]
pub struct MergeBuffer {
    /// Maps a merge key to an index in `unmerged`, for keyed and imported events. Pages may hold other reports of them.
    indexes: FxHashMap<u64, usize>,
    /// Events that can still receive further reports.
    unmerged: Vec<Frame>,
    /// The further reports of each event in `unmerged`, until [`merge_reports`](Self::merge_reports).
    reports: Vec<Vec<Frame>>,
    /// Complete events.
    sorted: BinaryHeap<Reverse<Frame>>,
    pub byte_count: u64,
}

fn get_merge_key(frame: &Frame) -> u64 {
    frame.key.unwrap_or(frame.id)
}

impl MergeBuffer {
    /// Merges the reports in `frames`, and sorts the events.
    pub fn merge_and_sort(frames: Vec<Frame>) -> Vec<Frame> {
        let mut buffer = Self::default();
        frames.into_iter().for_each(|frame| buffer.add(frame));
        buffer.merge_reports();
        buffer.unmerged.sort();
        buffer.unmerged
    }

    pub fn add(&mut self, frame: Frame) {
        if self.absorb(&frame) {
            return;
        }
        self.byte_count += frame.bytes.len() as u64;
        if frame.key.is_some() || frame.origin == Origin::Import {
            self.indexes.insert(get_merge_key(&frame), self.unmerged.len());
        }
        self.unmerged.push(frame);
    }

    /// Adds and merges the events of `other`. They go first, because only then does an imported event without a key
    /// find its copy.
    pub fn prepend(&mut self, other: Self) {
        self.merge_reports();
        std::mem::replace(self, other).unmerged.into_iter().for_each(|frame| self.add(frame));
        self.merge_reports();
    }

    /// Adds `frame` and returns true if the buffer holds another report of its event.
    pub fn absorb(&mut self, frame: &Frame) -> bool {
        let Some(&index) = self.indexes.get(&get_merge_key(frame)) else { return false };
        if self.unmerged[index].bytes == frame.bytes {
            self.unmerged[index].merge(std::slice::from_ref(frame));
        } else {
            self.reports.resize(self.unmerged.len(), Vec::new());
            self.reports[index].push(frame.clone());
            self.byte_count += frame.bytes.len() as u64;
        }
        true
    }

    /// Merges all reports of each event in one step. Merging them one by one would take quadratic time.
    pub fn merge_reports(&mut self) {
        for (frame, reports) in self.unmerged.iter_mut().zip(std::mem::take(&mut self.reports)) {
            self.byte_count -= reports.iter().chain([&*frame]).map(|report| report.bytes.len() as u64).sum::<u64>();
            frame.merge(&reports);
            self.byte_count += frame.bytes.len() as u64;
        }
    }

    /// Returns the id of the buffered event with `key`.
    pub fn find_id(&self, key: u64) -> Option<u64> {
        self.indexes.get(&key).map(|&index| self.unmerged[index].id)
    }

    /// Whether pages can hold another report of any buffered event.
    pub fn has_merge_keys(&self) -> bool {
        !self.indexes.is_empty()
    }

    pub fn contains_key(&self, key: u64) -> bool {
        self.indexes.contains_key(&key)
    }

    /// Whether another report of the event in `frame` was added.
    pub fn contains_event(&self, frame: &Frame) -> bool {
        self.contains_key(get_merge_key(frame))
    }

    pub fn unmerged(&self) -> &[Frame] {
        &self.unmerged
    }

    pub fn iter(&self) -> impl Iterator<Item = &Frame> {
        self.unmerged.iter().chain(self.sorted.iter().map(|Reverse(frame)| frame))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.unmerged.len() + self.sorted.len()
    }

    /// Removes one event that has received all its reports. The caller returns it with `push_sorted`.
    pub fn pop_merged(&mut self) -> Option<Frame> {
        self.unmerged.pop().inspect(|frame| self.byte_count -= frame.bytes.len() as u64)
    }

    pub fn push_sorted(&mut self, frame: Frame) {
        self.byte_count += frame.bytes.len() as u64;
        self.sorted.push(Reverse(frame));
    }

    /// Removes the first sorted event, if its sort time is before `time`.
    pub fn pop_sorted_before(&mut self, time: i64) -> Option<Frame> {
        self.sorted.peek().filter(|Reverse(frame)| frame.sort_time() < time)?;
        self.sorted.pop().map(|Reverse(frame)| frame).inspect(|frame| self.byte_count -= frame.bytes.len() as u64)
    }

    pub fn drain_sorted(&mut self) -> Vec<Frame> {
        std::iter::from_fn(|| self.pop_sorted_before(i64::MAX)).collect()
    }
}

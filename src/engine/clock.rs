//! The one rule for a clock that may be wrong: it never changes an event's recorded time.
//!
//! Everything that depends on the clock is reversible until the clock has been confirmed:
//! - An event that is dated ahead of the clock is sorted before new events, until the clock reaches its time.
//! - Expired activity is hidden, and erased only after the clock has run on for eight days.

use crate::{
    event::{DAY, Record},
    storage::manifest::{ClockWatermark, TimeBounds},
};

/// An event may be dated this far from the clock and still count as happening now.
pub const TOLERANCE_MS: i64 = DAY / 24;
/// A reading is confirmed after this much further clock progress.
const CONFIRMATION_MS: i64 = 8 * DAY;
/// A longer step between two readings may be a jump to a wrong date, so it counts as [`JUMP_PROGRESS_MS`].
const MAX_STEP_MS: i64 = 45 * DAY;
const JUMP_PROGRESS_MS: i64 = 3 * DAY;
/// Displaced events are sorted within this span before the rollback.
const DISPLACEMENT_SPAN_MS: i64 = DAY;

impl ClockWatermark {
    /// Records `now`. Returns the updated watermark, and the newest reading that clock progress has confirmed.
    pub fn advance(&self, now: i64) -> (Self, Option<i64>) {
        let mut readings = self.readings.clone();
        readings.retain(|&reading| !is_ahead(reading, now));
        if readings.last().is_none_or(|&last| now.saturating_sub(last) >= DAY) {
            readings.push(now);
        }
        let mut progress: i64 = 0;
        let confirmed_index = readings.windows(2).rposition(|pair| {
            let step = pair[1].saturating_sub(pair[0]);
            progress = progress.saturating_add(if step <= MAX_STEP_MS { step } else { JUMP_PROGRESS_MS });
            progress >= CONFIRMATION_MS
        });
        readings.drain(..confirmed_index.unwrap_or(0));
        let confirmed = confirmed_index.map(|_| readings[0]);
        (Self { readings }, confirmed)
    }
}

impl TimeBounds {
    /// Whether `now` has reached the recorded time of a displaced event.
    pub fn is_restore_due(&self, now: i64) -> bool {
        self.oldest_displaced.is_some_and(|time| time <= now)
    }
}

pub fn is_ahead(time: i64, now: i64) -> bool {
    time > now.saturating_add(TOLERANCE_MS)
}

/// An event happened at `time` while the log held events up to `latest`, which is ahead of the clock.
#[derive(Clone, Copy)]
pub struct ClockRollback {
    pub time: i64,
    pub latest: i64,
}

impl ClockRollback {
    /// A lower bound of the sort times that [`compute_sort_time`] assigns.
    pub fn min_sort_time(&self) -> i64 {
        self.time - DISPLACEMENT_SPAN_MS - 1
    }
}

/// Returns the sort time that `record` has at `now`, or `None` if it sorts by its recorded time.
pub fn compute_sort_time(record: &Record, now: i64, rollback: Option<ClockRollback>) -> Option<i64> {
    let current = record.sort_time.unwrap_or(record.time);
    match rollback {
        _ if !is_ahead(record.time, now) => None,
        Some(ClockRollback { time, latest }) if is_ahead(current, now) => {
            // A monotonic map of [0, infinity) onto [0, span) that keeps the spacing of the last few hours.
            let (age, span) = (latest.saturating_sub(current).max(0) as f64, DISPLACEMENT_SPAN_MS as f64);
            Some(time - 1 - (age * span / (age + span)) as i64)
        }
        _ => record.sort_time,
    }
}

//! How much activity is kept, and for how long.

use crate::{
    event::DAY,
    storage::{
        frame::Frame,
        manifest::{ClockWatermark, TimeBounds},
    },
};

/// How much activity a profile keeps. Likes, dislikes, rules and added interests stay regardless.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Activity older than this expires.
    pub retention_ms: Option<i64>,
    /// Past this size the oldest activity is evicted.
    pub max_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { retention_ms: None, max_bytes: 256 << 20 }
    }
}

impl Limits {
    /// Returns the time before which activity has expired at `now`.
    pub(crate) fn compute_cutoff(&self, now: i64) -> i64 {
        self.retention_ms.map_or(i64::MIN, |retention| now.saturating_sub(retention))
    }

    /// Records `now`. Returns the updated watermark, and the time before which activity may be erased.
    pub(crate) fn advance_watermark(&self, watermark: &ClockWatermark, now: i64) -> (ClockWatermark, i64) {
        if self.retention_ms.is_none() {
            return (watermark.clone(), i64::MIN);
        }
        let (watermark, confirmed) = watermark.advance(now);
        (watermark, confirmed.map_or(i64::MIN, |time| self.compute_cutoff(time)))
    }

    /// Whether a log of `byte_count` bytes holds activity that must be evicted, or erased as older than `erase_before`.
    pub(crate) fn are_exceeded(&self, byte_count: u64, bounds: TimeBounds, erase_before: i64) -> bool {
        bounds.oldest_expiring.is_some_and(|oldest| byte_count > self.max_bytes || oldest < erase_before)
    }

    /// Returns how many of `byte_count` bytes to evict. It frees a tenth of the limit, so that evictions are rare.
    pub(crate) fn compute_excess(&self, byte_count: u64) -> u64 {
        if byte_count > self.max_bytes { byte_count - self.max_bytes / 10 * 9 } else { 0 }
    }
}

/// The boundary between the expired events that a model skipped and those that it learned.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct ExpiryBoundary {
    pub expired_count: u64,
    learned_count: u64,
    newest_expired: Option<i64>,
    oldest_learned: Option<i64>,
}

impl ExpiryBoundary {
    /// Up to this many events a replay is cheap enough to follow every expiry.
    const MAX_EXACT_EVENTS: u64 = 2000;
    /// Each further event lets the model lag behind expiry by this much, which bounds the time spent on replays.
    const LAG_MS_PER_EVENT: u64 = 50;

    pub fn include(&mut self, frame: &Frame, cutoff: i64) {
        if frame.has_expired(cutoff) {
            self.expired_count += 1;
            self.newest_expired = self.newest_expired.max(Some(frame.time));
        } else {
            self.learned_count += 1;
            if frame.expires && self.oldest_learned.is_none_or(|oldest| frame.time < oldest) {
                self.oldest_learned = Some(frame.time);
            }
        }
    }

    /// Whether `cutoff` gives the same boundary, within the allowed lag.
    pub fn matches_cutoff(&self, cutoff: i64) -> bool {
        let lagging_count = self.learned_count.saturating_sub(Self::MAX_EXACT_EVENTS);
        let lag = lagging_count.saturating_mul(Self::LAG_MS_PER_EVENT).min(DAY as u64) as i64;
        self.newest_expired.is_none_or(|newest| newest < cutoff)
            && self.oldest_learned.is_none_or(|oldest| oldest.saturating_add(lag) >= cutoff)
    }
}

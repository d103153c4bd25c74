//! Predicts revisits from how recently and how often an item was opened.

use super::{tuning::REVISIT_DECAY_HOURS, weights::REVISIT};
use crate::math::vector::{self, dot, ln, load, splat};
use bytemuck::{Pod, Zeroable};

/// The chance of a revisit decays as a power of time (Anderson and Schooler, 1991). Four exponentially decayed counts
/// approximate that curve in constant space.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct DecayedCounts {
    /// The Unix minute of the last update.
    pub minute: i32,
    decayed: [f32; 4],
    /// The count without decay.
    pub count: f32,
}

pub fn to_minute(time: i64) -> i32 {
    (time / 60_000).clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl DecayedCounts {
    /// Returns the counts at `time`, in the order of `REVISIT_DECAY_HOURS`.
    pub fn get_counts(&self, time: i64) -> [f32; 4] {
        let hours = to_minute(time).saturating_sub(self.minute).max(0) as f32 / 60.0;
        (load(&self.decayed) * vector::exp(splat(-hours) / load(&REVISIT_DECAY_HOURS))).to_array()
    }

    /// Adds `amount`, which may be negative, at `time`.
    pub fn add(&mut self, amount: f32, time: i64) {
        self.decayed = self.get_counts(time).map(|count| (count + amount).max(0.0));
        self.count = (self.count + amount).max(0.0);
        self.minute = to_minute(time);
    }

    /// Returns the log-odds of a revisit at `time`, relative to an item that was opened very long ago.
    pub fn get_log_odds(&self, time: i64) -> f32 {
        if self.count > 0.0 { compute_revisit_log_odds(&self.get_counts(time), &REVISIT) } else { 0.0 }
    }

    /// Returns the minute of the last update plus about a month for each doubling of `count`, as an unsigned key.
    pub fn get_retention_priority(&self) -> u32 {
        (self.minute.saturating_add((60_000.0 * ln(1.0 + 4.0 * self.count)) as i32) ^ i32::MIN) as u32
    }
}

/// `weights` holds one weight for each of `counts`, followed by the gain.
pub fn compute_revisit_log_odds(counts: &[f32; 4], weights: &[f32; 5]) -> f32 {
    weights[4] * ln(1.0 + dot(counts, &weights[..4]))
}

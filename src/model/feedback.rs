//! Converts each row of a record to implicit feedback, from its dwell time and position.

use super::tuning::{CLICK_WEIGHT, LIKE_WEIGHT, LONG_READ_SECONDS, READ_SECONDS};
use crate::{
    event::{Kind, Record, Row},
    math::vector::ramp,
};

/// The `open_count` of a bounce: negligible, but it marks the item as opened.
const BOUNCE_COUNT: f32 = 1e-3;

/// Weights are in visits: 1 is one visit with unknown dwell time.
#[derive(Clone, Copy, Default)]
pub struct Feedback {
    pub positive_weight: f32,
    /// What the row adds to its item's open count: 1 unless it was a bounce.
    pub open_count: f32,
    /// The probability that the row was seen and not opened.
    pub shown_weight: f32,
    /// Equal to `shown_weight` if another row of the list was opened, and otherwise 0.
    pub skipped_weight: f32,
}

impl Feedback {
    pub fn from_opened(event_weight: f32, dwell_ms: Option<u32>) -> Self {
        let dwell_weight = compute_dwell_weight(dwell_ms);
        let open_count = (4.0 * dwell_weight).clamp(BOUNCE_COUNT, 1.0);
        Self { positive_weight: event_weight * dwell_weight, open_count, ..Self::default() }
    }

    /// `last_click` is the position of the last opened row. A list without one gives no negative feedback, because
    /// it may not have been read.
    pub fn from_unopened(record: &Record, row: &Row, last_click: Option<u32>) -> Self {
        // Rows above a click were examined. Below it, the probability of examination decreases with distance.
        let distance =
            if has_position_bias(record, row) { row.position.saturating_sub(last_click.unwrap_or(0)) } else { 0 };
        let shown_weight = 2.0 / (2 + distance) as f32;
        Self { shown_weight, skipped_weight: if last_click.is_some() { shown_weight } else { 0.0 }, ..Self::default() }
    }
}

/// Returns 0 for a bounce, 1 for an ordinary or unknown dwell time, and up to 1.5 for minutes of reading.
pub fn compute_dwell_weight(dwell_ms: Option<u32>) -> f32 {
    let seconds = dwell_ms.map(|ms| ms as f32 / 1000.0);
    seconds.map_or(1.0, |seconds| ramp(seconds, READ_SECONDS) + 0.5 * ramp(seconds, LONG_READ_SECONDS))
}

/// Whether the row was shown in a ranked list: one that the source or Penchant ordered.
pub fn has_position_bias(record: &Record, row: &Row) -> bool {
    record.kind == Kind::List && (record.ordered || row.from.is_some())
}

/// Returns the weight of an opened or liked row before dwell time is applied. A click at a lower position weighs
/// more: inverse propensity weighting, damped and clipped.
pub fn compute_event_weight(record: &Record, row: &Row) -> f32 {
    let [first, step, maximum] = CLICK_WEIGHT;
    let weight = match record.kind {
        Kind::Like => LIKE_WEIGHT,
        _ if has_position_bias(record, row) => (first + step * row.position as f32).min(maximum),
        _ => 1.0,
    };
    weight * f32::from(record.weight_percent) / 100.0
}

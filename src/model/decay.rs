//! Forward decay (Cormode, Shkapenyuk, Srivastava and Xu, 2009): new events are stored with exponentially growing
//! weights, so that old weights decay without being updated.

use crate::{event::DAY, math::vector::exp_of};
use serde::{Deserialize, Serialize};

const HALF_LIFE_MS: f32 = super::tuning::HALF_LIFE_DAYS * DAY as f32;
/// Above this scale, all stored weights are renormalised to stay within the precision of `f32`.
const MAX_SCALE: f64 = 1024.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct ForwardDecay {
    latest_time: Option<i64>,
    /// The stored weight of one visit at `latest_time`.
    scale: f64,
}

impl Default for ForwardDecay {
    fn default() -> Self {
        Self { latest_time: None, scale: 1.0 }
    }
}

impl ForwardDecay {
    /// Returns the stored weight of one visit at `time`.
    pub fn get_scale(&self, time: i64) -> f32 {
        self.compute_scale(time) as f32
    }

    pub fn get_latest_time(&self) -> Option<i64> {
        self.latest_time
    }

    /// A gap between events counts as at most one half-life, so a long absence or a wrong date cannot erase the model.
    fn compute_scale(&self, time: i64) -> f64 {
        let half_lives = time.saturating_sub(self.latest_time.unwrap_or(time)) as f32 / HALF_LIFE_MS;
        self.scale * f64::from(exp_of(half_lives.clamp(0.0, 1.0) * std::f32::consts::LN_2))
    }

    /// Advances to `time`. Returns a factor if the caller must multiply every stored weight by it.
    pub fn advance(&mut self, time: i64) -> Option<f32> {
        self.scale = self.compute_scale(time);
        self.latest_time = Some(time);
        (self.scale > MAX_SCALE).then(|| std::mem::replace(&mut self.scale, 1.0).recip() as f32)
    }
}

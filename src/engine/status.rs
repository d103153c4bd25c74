//! The status and the counters that a profile reports.

use crate::{Error, ErrorCode};
use serde::Serialize;

/// Storage failures. They are reported in the status, not thrown, because ranking continues.
#[derive(Default)]
pub struct Health {
    /// Why the durable store rejects writes. It is cleared once the retry buffer has been written.
    pub write_error: Option<Error>,
    /// What the store has lost. A wipe or an import clears it.
    data_loss: Option<Error>,
}

impl Health {
    pub fn record_corruption(&mut self) {
        let message = "part of the stored profile was damaged; the rest is intact";
        self.data_loss = Some(Error::new(ErrorCode::DamagedData, message));
    }

    pub fn record_deletion(&mut self) {
        let message = "the stored profile was deleted; an export restores it";
        self.data_loss = Some(Error::new(ErrorCode::StorageDeleted, message));
    }

    pub fn clear_data_loss(&mut self) {
        self.data_loss = None;
    }

    /// Returns the most serious problem.
    pub fn get_problem(&self, has_evicted: bool) -> Option<Error> {
        let message = "the profile reached maxBytes, so its oldest activity was dropped";
        let problem = self.write_error.as_ref().or(self.data_loss.as_ref()).cloned();
        problem.or_else(|| has_evicted.then(|| Error::new(ErrorCode::CapReached, message)))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Status {
    /// Whether all that was learned is on disk.
    pub durable: bool,
    pub events: u64,
    pub bytes: u64,
    #[cfg_attr(feature = "typescript", tsify(type = "{ code: ErrorCode; message: string } | undefined"))]
    pub problem: Option<Error>,
}

/// Counts from interleaved lists that had a click. They hold nothing about items or queries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Trial {
    /// Lists where the personal order's rows got more clicks than the source order's.
    pub wins: u32,
    /// Lists where they got fewer.
    pub losses: u32,
    /// Lists where they got as many.
    pub ties: u32,
    /// The 95% interval of wins / (wins + losses). Personalisation helps when it lies above 0.5.
    pub interval: [f32; 2],
    /// Whether this person is in the hold-out, and so always sees the source order.
    pub held_out: bool,
    /// All lists learned, interleaved or not.
    pub lists: u32,
    /// Those with a click.
    pub clicked_lists: u32,
}

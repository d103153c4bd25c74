//! The services that this crate needs from the program that runs it.

/// Reports progress and resolves local time.
pub trait Host {
    /// Called often during long work: `done` of `total` steps are finished.
    fn progress(&self, _done: usize, _total: usize) {}

    /// The offset of local time from UTC at the Unix time `time`, both in milliseconds.
    fn utc_offset_ms(&self, _time: i64) -> i64 {
        0
    }
}

/// Reports nothing, and uses UTC.
impl Host for () {}

//! The size limits of a catalogue, and the error for one that fails validation.

use crate::{Error, ErrorCode};

pub const MAX_ITEMS: usize = 1_000_000;
const MAX_BYTES: usize = 500_000_000;

/// Returns `TooLarge` if `item_count` or `byte_count` exceeds its limit.
pub fn check_catalogue_size(item_count: usize, byte_count: usize) -> Result<(), Error> {
    if item_count > MAX_ITEMS || byte_count > MAX_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, "a catalogue must hold at most 1,000,000 items and 500 MB"));
    }
    Ok(())
}

pub fn corrupted_error() -> Error {
    Error::new(ErrorCode::InvalidCatalogue, "the catalogue is truncated or corrupted: download or build it again")
}

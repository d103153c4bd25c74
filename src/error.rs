//! The one error type of the crate.

use serde::Serialize;
use std::fmt;

/// What went wrong, and what would fix it. A message names a field or a position, never a URL, title or query.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error {
    /// Stable, for programs.
    pub code: ErrorCode,
    /// For people.
    pub message: String,
}

/// Declares each code once, beside the name by which JavaScript knows it.
macro_rules! codes {
    ($(#[doc = $doc:literal] $code:ident = $name:literal,)*) => {
        /// The kinds of [`Error`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[non_exhaustive]
        pub enum ErrorCode {
            $(#[doc = $doc] #[serde(rename = $name)] $code,)*
        }

        impl ErrorCode {
            /// The code as JavaScript spells it, such as `"invalid-event"`.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    /// A field of an event is out of range.
    InvalidEvent = "invalid-event",
    /// A field of an item is out of range.
    InvalidItem = "invalid-item",
    /// An option, a rule or a selection cannot be used.
    InvalidOption = "invalid-option",
    /// The bytes are no meaning pack, or a corrupted one.
    InvalidMeaning = "invalid-meaning",
    /// The bytes are no catalogue, or a corrupted one.
    InvalidCatalogue = "invalid-catalogue",
    /// A later version of Penchant wrote the catalogue.
    NewerCatalogue = "newer-catalogue",
    /// A site's click log cannot be read.
    InvalidLog = "invalid-log",
    /// The input is past a stated limit.
    TooLarge = "too-large",
    /// A site's click log is too small to analyze.
    TooLittleData = "too-little-data",
    /// The text does not start as an export does.
    NotAnExport = "not-an-export",
    /// The export is truncated or was modified.
    DamagedExport = "damaged-export",
    /// A later version of Penchant wrote the export.
    NewerExport = "newer-export",
    /// There is no IndexedDB, so the profile lives in memory.
    NoStorage = "no-storage",
    /// Another tab blocks the store.
    StorageBlocked = "storage-blocked",
    /// The disk or the quota is full.
    StorageFull = "storage-full",
    /// The store failed while it was open.
    StorageLost = "storage-lost",
    /// Something else deleted the stored profile.
    StorageDeleted = "storage-deleted",
    /// Part of the stored profile could not be read.
    DamagedData = "damaged-data",
    /// A later version of Penchant stored the profile.
    NewerData = "newer-data",
    /// The profile has reached its size limit.
    CapReached = "cap-reached",
}

impl Error {
    /// `message` must contain no user data.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

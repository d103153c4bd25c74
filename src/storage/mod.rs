//! How a profile is laid out as bytes: the backend, the journal, the pages, the manifest and the export file.
//!
//! Nothing here trains a model or decides what to keep; `engine` does. `docs/storage.md` describes the layout.

pub mod backend;
pub mod export_file;
pub mod export_line;
pub mod format;
pub mod frame;
pub mod journal;
pub mod manifest;
pub mod memory;
pub mod pages;

/// The version of the storage format, which is also the version of the IndexedDB database.
pub const FORMAT: u64 = format::VERSION as u64;

/// Keys in [`backend::ObjectStore::State`].
pub mod state_key {
    /// The preferences that outlast a wipe. They are stored apart, so that a wipe on a full disk needs no write.
    pub const RETAINED_PREFERENCES: u32 = 0;
    /// Two copies of the manifest.
    pub const MANIFESTS: [u32; 2] = [1, 2];
    pub const TOMBSTONES: u32 = 3;
    /// The snapshot of the model without a meaning pack, and the one with a pack.
    pub const SNAPSHOTS: [u32; 2] = [4, 5];
}

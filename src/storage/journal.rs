//! The journal: the latest events, in the order in which tabs appended them.

use super::{
    backend::{ObjectStore, Tx},
    frame::{Frame, Origin},
};
use crate::Error;

/// The journal is compacted into pages after it has grown by this much.
pub const MAX_GROWTH_BYTES: u64 = 64_000;
/// Compaction leaves this much in the journal, so that a dwell time that arrives hours late rewrites no page.
pub const RETAINED_BYTES: u64 = 48_000;
/// Compaction leaves at least this many events in the journal, however large they are.
pub const RETAINED_EVENTS: usize = 4;

/// Encodes one byte for `origin`, then `frames`. Tabs append `New` and `Amendment` entries. Every other change
/// replaces the whole journal by one `Accepted` entry, which makes other tabs reload.
pub fn encode_entry(origin: Origin, frames: &[Frame]) -> Vec<u8> {
    let mut entry = vec![match origin {
        Origin::Amendment => 0,
        Origin::New => 1,
        Origin::Import | Origin::Accepted => 3,
    }];
    frames.iter().for_each(|frame| entry.extend_from_slice(&frame.bytes));
    entry
}

/// The entries after some key.
#[derive(Default)]
pub struct JournalTail {
    pub frames: Vec<Frame>,
    /// The last key in the journal.
    pub cursor: u32,
    /// Whether only appends have happened since the key that was given.
    pub is_append_only: bool,
    pub corrupted: bool,
}

pub async fn read_after(tx: Tx<'_>, cursor: u32) -> Result<JournalTail, Error> {
    let keys = tx.get_keys(ObjectStore::Journal, cursor);
    let entries = tx.get_range(ObjectStore::Journal, cursor + 1, u32::MAX);
    let keys = keys.await?;
    let mut tail = JournalTail {
        is_append_only: keys.first() == Some(&cursor),
        cursor: keys.last().copied().unwrap_or(cursor),
        ..JournalTail::default()
    };
    for entry in entries.await? {
        let (origin, frames) = match &entry[..] {
            [0, frames @ ..] => (Origin::Amendment, frames),
            [1, frames @ ..] => (Origin::New, frames),
            [3, frames @ ..] => (Origin::Accepted, frames),
            unknown => {
                tail.corrupted = true;
                (Origin::Accepted, unknown)
            }
        };
        tail.frames.extend(Frame::decode_all(frames, origin, &mut tail.corrupted));
        tail.is_append_only &= origin != Origin::Accepted && !tail.corrupted;
    }
    Ok(tail)
}

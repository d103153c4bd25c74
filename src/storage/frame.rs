//! An encoded record, with the fields that the log sorts and merges by.

use super::format;
use crate::event::{OpenedRow, Record};
use std::{borrow::Cow, cmp::Ordering, sync::Arc};

/// The log order: the sort time, then a hash of the content without its random ids.
pub type SortKey = (i64, u64);

/// Where a frame came from. A merged frame takes the greatest origin of its reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// A further report of an event that the same tab reported. It is dropped unless it merges with that event.
    Amendment,
    /// A report that has not been checked against the stored settings.
    New,
    Import,
    /// An event that the log has accepted.
    Accepted,
}

/// A valid record, encoded in the current format.
#[derive(Clone)]
pub struct Frame {
    pub sort_key: SortKey,
    /// The recorded time.
    pub time: i64,
    pub key: Option<u64>,
    pub id: u64,
    /// False for likes and dislikes.
    pub expires: bool,
    pub query_withheld: bool,
    pub origin: Origin,
    pub bytes: Arc<[u8]>,
    /// Present in a frame that was read from the store, because validating it decoded it.
    decoded: Option<Arc<Record>>,
}

impl Frame {
    pub fn new(record: &Record, origin: Origin) -> Self {
        Self::from_encoded(record, &format::encode_frame(record), origin)
    }

    fn from_encoded(record: &Record, bytes: &[u8], origin: Origin) -> Self {
        Self {
            sort_key: (record.sort_time.unwrap_or(record.time), format::hash_content(bytes)),
            time: record.time,
            key: record.key,
            id: record.ids[0],
            expires: !record.kind.is_explicit_feedback(),
            query_withheld: record.query_withheld,
            origin,
            bytes: bytes.into(),
            decoded: None,
        }
    }

    /// Returns the valid frames in `bytes`, upgraded to the current format. Sets `corrupted` if it skips any byte.
    pub fn decode_all(mut bytes: &[u8], origin: Origin, corrupted: &mut bool) -> Vec<Self> {
        let mut frames = Vec::new();
        while !bytes.is_empty() {
            let Some((mut record, length, version)) = format::decode_frame(bytes) else {
                (*corrupted, bytes) = (true, &bytes[1..]);
                continue;
            };
            let mut frame = if version == format::VERSION {
                Self::from_encoded(&record, &bytes[..length], origin)
            } else {
                // Earlier releases redacted less.
                record.redact_secrets();
                Self::new(&record, origin)
            };
            frame.decoded = Some(Arc::new(record));
            frames.push(frame);
            bytes = &bytes[length..];
        }
        frames
    }

    pub fn to_record(&self) -> Cow<'_, Record> {
        self.decoded.as_deref().map_or_else(|| Cow::Owned(format::decode_valid_frame(&self.bytes)), Cow::Borrowed)
    }

    pub fn for_each_opened_row(&self, visit: impl FnMut(OpenedRow)) {
        format::for_each_opened_row(&self.bytes, visit);
    }

    pub fn sort_time(&self) -> i64 {
        self.sort_key.0
    }

    pub fn has_expired(&self, cutoff: i64) -> bool {
        self.expires && self.time < cutoff
    }

    /// Exempts a new report from later changes to the settings.
    pub fn mark_accepted(&mut self) {
        if self.origin == Origin::New {
            self.origin = Origin::Accepted;
        }
    }

    /// Merges `others`, which are further reports of the same event.
    pub fn merge(&mut self, others: &[Self]) {
        let origin = others.iter().fold(self.origin, |origin, other| origin.max(other.origin));
        if others.iter().any(|other| other.bytes != self.bytes) {
            let (imported, local): (Vec<&Self>, Vec<&Self>) =
                others.iter().chain([&*self]).partition(|report| report.origin == Origin::Import);
            let record = match (merge_reports(&local), merge_reports(&imported)) {
                (Some(mut local), Some(imported)) => {
                    local.merge_imported(imported);
                    local
                }
                (local, imported) => local.or(imported).expect("`self` is in one of the two"),
            };
            *self = Self::new(&record, origin);
        }
        self.origin = origin;
    }

    /// Applies `edit`, which may remove rows or the query, or change the sort time. Returns `None` if `edit` returns
    /// false or no row remains. Sets `changed` unless the frame is returned as it was.
    pub fn edit(self, changed: &mut bool, edit: impl FnOnce(&mut Record) -> bool) -> Option<Self> {
        let summarize =
            |record: &Record| (record.rows.len(), record.query.len(), record.query_withheld, record.sort_time);
        let mut record = self.to_record().into_owned();
        let before = summarize(&record);
        let is_kept = edit(&mut record) && !record.rows.is_empty();
        if is_kept && summarize(&record) == before {
            return Some(self);
        }
        *changed = true;
        is_kept.then(|| Self::new(&record, self.origin))
    }

    /// Whether [`edit`](Self::edit) would change or drop the frame.
    pub fn is_changed_by(&self, edit: impl FnOnce(&mut Record) -> bool) -> bool {
        let mut changed = false;
        self.clone().edit(&mut changed, edit);
        changed
    }
}

/// Merges by halves, so that each row is moved O(log n) times. Returns `None` for no reports.
fn merge_reports(reports: &[&Frame]) -> Option<Record> {
    if reports.len() <= 1 {
        return reports.first().map(|report| report.to_record().into_owned());
    }
    let (first, second) = reports.split_at(reports.len() / 2);
    let mut record = merge_reports(first)?;
    record.merge(merge_reports(second)?);
    Some(record)
}

/// The log order.
impl Ord for Frame {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.sort_key, self.id).cmp(&(other.sort_key, other.id))
    }
}

impl PartialOrd for Frame {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Frame {}

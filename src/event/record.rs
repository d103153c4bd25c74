use super::{Embedding, Item, Kind, MAX_ITEMS, MAX_SAFE_INTEGER, MAX_TIME, Team, sanitize, truncate_utf8};
use crate::redact::RedactedUrl;
use xxhash_rust::xxh64::xxh64;

/// An event as the log stores it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// Random, ascending: one for each report that was merged into this record. Nothing learned depends on them.
    pub ids: Vec<u64>,
    pub kind: Kind,
    /// The recorded time. History, expiry, deletion and exports use it.
    pub time: i64,
    /// The time that orders it in this device's log while `time` is ahead of the clock. It is not exported.
    pub sort_time: Option<i64>,
    /// A hash of the caller's key, which may well hold a URL.
    pub key: Option<u64>,
    /// The host that showed a list, or empty.
    pub site: String,
    pub query: String,
    /// Whether other reports of the event must lose their query too.
    pub query_withheld: bool,
    /// Whether format 1 or 2 stored it. Its URLs may then hold unsalted hashes of secrets, which exports mask.
    pub has_legacy_hashes: bool,
    pub ordered: bool,
    pub weight_percent: u16,
    /// By position. A forgotten row leaves a gap.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Where the row was shown.
    pub position: u32,
    /// Where it came in, when the order shown was Penchant's.
    pub from: Option<u32>,
    pub opened: bool,
    pub dwell_ms: Option<u32>,
    pub team: Option<Team>,
    pub item: Item,
}

impl Record {
    /// Whether a decoded or imported record satisfies the invariants that `learn` establishes.
    pub fn is_valid(&self) -> bool {
        let is_valid_row = |row: &Row| {
            (row.position.max(row.from.unwrap_or(0)) as usize) < MAX_ITEMS
                && row.item.vector.0.len() <= Embedding::DIMENSIONS
        };
        !self.ids.is_empty()
            && self.ids.is_sorted()
            && self.ids.last().max(self.key.as_ref()) <= Some(&MAX_SAFE_INTEGER)
            && [self.time, self.sort_time.unwrap_or(0)].iter().all(|time| time.unsigned_abs() <= MAX_TIME as u64)
            && (1..=10_000).contains(&self.weight_percent)
            && !self.rows.is_empty()
            && self.rows.iter().all(is_valid_row)
            && self.rows.is_sorted_by(|a, b| a.position < b.position)
    }

    /// Truncates its text fields to their limits, and redacts secrets in them. It is idempotent.
    pub fn redact_secrets(&mut self) {
        sanitize(&mut self.query, Item::TITLE_BYTES);
        if !self.site.is_empty() {
            self.site = RedactedUrl::from_host(truncate_utf8(&self.site, Item::TITLE_BYTES)).full_host().into();
        }
        self.rows.iter_mut().for_each(|row| row.item.sanitize());
    }

    /// Whether its time is at or after `since`, and before `until`.
    pub fn is_within(&self, since: Option<i64>, until: Option<i64>) -> bool {
        since.is_none_or(|since| self.time >= since) && until.is_none_or(|until| self.time < until)
    }

    /// Yields the ids that tombstones can refer to it by: its own, and a hash of its key that later reports share.
    /// A like or dislike with a new time is a new statement, so its hash includes the time.
    pub fn iter_aliases(&self) -> impl Iterator<Item = u64> {
        let time = if self.kind.is_explicit_feedback() { self.time } else { 0 };
        self.ids.iter().copied().chain(self.key.map(|key| xxh64(&time.to_le_bytes(), key) >> 11))
    }

    pub fn withhold_query(&mut self) {
        self.query.clear();
        self.query_withheld = self.key.is_some();
    }

    /// [`merge`](Self::merge) for a report from an export, which does not change the time. The exception is a like
    /// or dislike that the person gave again on the other device: that report has an id that this record lacks.
    pub fn merge_imported(&mut self, mut imported: Self) {
        let is_restated = self.kind.is_explicit_feedback() && imported.ids.iter().any(|id| !self.ids.contains(id));
        if !is_restated {
            (imported.time, imported.sort_time) = (self.time, self.sort_time);
        }
        self.merge(imported);
    }

    /// Merges another report of the same event. The operation is commutative, associative and idempotent.
    ///
    /// Activity keeps the earliest time. A like or dislike takes the latest, so that it overrides an opposite one
    /// that was given in between.
    pub fn merge(&mut self, other: Self) {
        self.ids.extend_from_slice(&other.ids);
        self.ids.sort_unstable();
        self.ids.dedup();
        if other.time == self.time {
            self.sort_time = self.sort_time.max(other.sort_time);
        } else if (other.time > self.time) == self.kind.is_explicit_feedback() {
            (self.time, self.sort_time) = (other.time, other.sort_time);
        }
        self.ordered |= other.ordered;
        self.has_legacy_hashes |= other.has_legacy_hashes;
        self.weight_percent = self.weight_percent.max(other.weight_percent);
        if other.site > self.site {
            self.site = other.site;
        }
        if self.query_withheld || other.query_withheld {
            self.withhold_query();
        } else if (other.query.len(), &other.query) > (self.query.len(), &self.query) {
            self.query = other.query;
        }
        let mut others = other.rows.into_iter().peekable();
        for mut row in std::mem::take(&mut self.rows) {
            while let Some(other) = others.next_if(|other| other.position <= row.position) {
                if other.position == row.position { row.merge(other) } else { self.rows.push(other) }
            }
            self.rows.push(row);
        }
        self.rows.extend(others);
    }
}

impl Row {
    fn merge(&mut self, other: Self) {
        // Where two reports put different items in one row, the click belongs to the one that was opened.
        let get_priority = |row: &Self| (row.opened, row.item.is_public, row.item.texts().map(str::len).sum::<usize>());
        let is_replaced = (get_priority(&other), &other.item) > (get_priority(self), &self.item);
        self.opened |= other.opened;
        self.dwell_ms = self.dwell_ms.max(other.dwell_ms);
        self.from = self.from.max(other.from);
        self.team = self.team.max(other.team);
        if is_replaced {
            self.item = other.item;
        }
    }
}

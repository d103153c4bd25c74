//! A log in memory, with interned texts and a canonical row order.

use crate::interner::TextInterner;
use penchant::{
    Event, Item,
    internal::{Documents, truncate_utf8},
};
use serde::Serialize;
use std::collections::BTreeMap;

/// What a user did with an item, from the weakest evidence of interest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InteractionKind {
    /// A visit, or a click in a list.
    View,
    Cart,
    Purchase,
}

impl InteractionKind {
    /// The weight of the interaction in training, relative to a view.
    pub fn weight(self) -> f32 {
        match self {
            Self::View => 1.0,
            Self::Cart => 2.0,
            Self::Purchase => 4.0,
        }
    }
}

/// One impression of an item, or one interaction with it. The `u32` fields but `line` and `position` are indices into
/// `Log::texts`.
#[derive(Clone, Copy)]
pub struct LogRow {
    pub line: u32,
    pub time: i64,
    pub user: u32,
    /// 0 for a visit.
    pub list: u32,
    pub query: u32,
    pub browser: u32,
    pub vertical: u32,
    pub item: u32,
    /// One-based; 0 if the list is unordered.
    pub position: u32,
    pub dwell_ms: Option<u32>,
    /// True for every interaction, and false for an impression without one.
    pub clicked: bool,
    /// Meaningful if `clicked`.
    pub kind: InteractionKind,
    pub sponsored: Option<bool>,
}

impl LogRow {
    pub fn is_visit(&self) -> bool {
        self.list == 0
    }

    pub fn is_in_same_list(&self, other: &Self) -> bool {
        !self.is_visit() && (self.user, self.list) == (other.user, other.list)
    }
}

/// The rows of a log, sorted by user, time and position.
#[derive(Default)]
pub struct Log {
    pub(super) rows: Vec<LogRow>,
    pub(super) texts: TextInterner,
    pub(super) bad_rows: BadRows,
    pub(super) columns: ColumnUse,
    pub(super) left_out: LeftOut,
    pub(super) counts_from_zero: bool,
}

#[derive(Clone, Default, Serialize)]
pub struct ColumnUse {
    /// Each column that had values, and the log's heading for it.
    pub used: Vec<(&'static str, String)>,
    pub ignored: Vec<String>,
}

/// Counts of valid rows that were not used.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LeftOut {
    pub actions: BTreeMap<String, usize>,
    pub without_item: usize,
    pub without_user: usize,
    pub refunds: usize,
    /// In a log that is read without lists.
    pub unclicked: usize,
}

/// How a file was parsed. Unlike a result, this differs between two formats of the same log.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadDetails<'a> {
    columns: &'a ColumnUse,
    left_out: &'a LeftOut,
    counts_from_zero: bool,
    /// The number of lists without positions.
    unordered_lists: usize,
}

/// The rows that could not be read.
#[derive(Clone, Default, Serialize)]
pub struct BadRows {
    pub count: usize,
    /// The first few, each as "line N: cause".
    pub first: Vec<String>,
}

impl BadRows {
    const MAX_EXAMPLES: usize = 10;

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.first.extend(other.first);
        self.first.truncate(Self::MAX_EXAMPLES);
    }

    pub fn record(&mut self, line: u32, cause: &str) {
        self.count += 1;
        if self.first.len() < Self::MAX_EXAMPLES {
            self.first.push(format!("line {line}: {cause}"));
        }
    }
}

/// What a log holds.
#[derive(Serialize)]
pub struct LogSummary {
    rows: usize,
    people: usize,
    lists: usize,
    visits: usize,
    skipped: BadRows,
}

/// Splits `rows` into one slice for each list or visit.
pub fn split_events(rows: &[LogRow]) -> impl Iterator<Item = &[LogRow]> {
    rows.chunk_by(LogRow::is_in_same_list)
}

pub fn split_lists(rows: &[LogRow]) -> impl Iterator<Item = &[LogRow]> {
    split_events(rows).filter(|rows| !rows[0].is_visit())
}

/// The hash by which the model identifies `item`.
pub fn identity(item: &Item) -> u64 {
    let name = match (&*item.id, &*item.url) {
        ("", "") => Item::page("", &item.title),
        ("", url) => Item::page(url, ""),
        (id, _) => Item { id: id.into(), ..Item::default() },
    };
    Documents::new([&name], None).docs[0].identity
}

impl Log {
    pub(super) fn people(&self) -> impl Iterator<Item = &[LogRow]> {
        self.rows.chunk_by(|a, b| a.user == b.user)
    }

    /// Which columns were used, and what was left out.
    pub fn reading(&self) -> ReadDetails<'_> {
        let Self { columns, left_out, counts_from_zero, .. } = self;
        let unordered_lists = split_lists(&self.rows).filter(|list| list[0].position == 0).count();
        ReadDetails { columns, left_out, counts_from_zero: *counts_from_zero, unordered_lists }
    }

    pub(super) fn summary(&self) -> LogSummary {
        LogSummary {
            rows: self.rows.len(),
            people: self.people().count(),
            lists: split_lists(&self.rows).count(),
            visits: self.rows.iter().filter(|row| row.is_visit()).count(),
            skipped: self.bad_rows.clone(),
        }
    }

    /// Interns an item as one NUL-separated text, with each field truncated to the length that the model reads.
    pub(super) fn add_item(&mut self, [id, url, title, text]: [&str; 4], tags: &[String]) -> u32 {
        let mut fields = vec![
            truncate_utf8(id, Item::NAME_BYTES),
            truncate_utf8(url, Item::NAME_BYTES),
            truncate_utf8(title, Item::TITLE_BYTES),
            truncate_utf8(text, Item::TEXT_BYTES),
        ];
        fields.extend(tags.iter().take(Item::TAGS).map(|tag| truncate_utf8(tag, Item::TITLE_BYTES)));
        self.texts.add(&fields.join("\0"))
    }

    pub(super) fn item(&self, index: u32) -> Item {
        let mut fields = self.texts.get(index).split('\0').map(String::from);
        let [id, url, title, text] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        Item { id, url, title, text, tags: fields.collect(), ..Item::default() }
    }

    /// The event that a site would have reported for these rows.
    pub(super) fn build_event(&self, rows: &[LogRow]) -> Event {
        let (first, mut items) = (&rows[0], rows.iter().map(|row| self.item(row.item)).collect::<Vec<_>>());
        let event = if first.is_visit() {
            Event::visit(items.remove(0), first.time)
        } else {
            let clicked = (0..rows.len()).filter(|&index| rows[index].clicked).collect();
            Event { ordered: first.position > 0, ..Event::list(items, clicked, first.time) }
        };
        let dwell_ms = rows.iter().filter(|row| row.clicked).map(|row| row.dwell_ms).collect();
        Event { query: self.texts.get(first.query).into(), dwell_ms, ..event }
    }
}

//! What a person did: as callers report it (`Event`), and as the log keeps it (`Record`).

mod item;
mod opened_row;
mod record;
mod tombstones;

pub use item::{Embedding, Item};
pub use item::{sanitize, truncate_utf8};
pub use opened_row::OpenedRow;
pub use record::{Record, Row};
pub use tombstones::Tombstones;

use crate::{Error, ErrorCode};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// The longest list that can be ranked or learned.
pub const MAX_ITEMS: usize = 20_000;
/// A list is stored with at most this many leading rows, plus as many opened rows.
const MAX_STORED_ROWS: usize = 200;
/// The range of a JavaScript `Date`, in milliseconds.
pub const MAX_TIME: i64 = 8_640_000_000_000_000;
/// Milliseconds in a day.
pub const DAY: i64 = 86_400_000;
/// The largest integer that JavaScript and JSON represent exactly. Ids and hashes of keys do not exceed it.
pub const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Returns a random id of 53 bits. Random bytes are fetched in blocks, because each fetch is a call to the host.
pub fn generate_id() -> u64 {
    thread_local!(static POOL: std::cell::RefCell<Vec<u64>> = const { std::cell::RefCell::new(Vec::new()) });
    POOL.with_borrow_mut(|pool| {
        if pool.is_empty() {
            pool.resize(256, 0);
            assert!(getrandom::fill(bytemuck::cast_slice_mut(pool)).is_ok(), "the system provides random numbers");
        }
        pool.pop().unwrap_or_default() & MAX_SAFE_INTEGER
    })
}

/// The kinds of thing that a person does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Opened an item.
    #[default]
    Visit,
    /// Saw a list, and opened some of it or none.
    List,
    /// Asked for more like an item.
    Like,
    /// Asked for less like an item.
    Dislike,
}

impl Kind {
    /// Whether it is a like or a dislike. Those never expire.
    pub(crate) fn is_explicit_feedback(self) -> bool {
        matches!(self, Self::Like | Self::Dislike)
    }
}

/// Which order picked a row of an interleaved list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Team {
    /// The list as it came.
    Source,
    /// Penchant's order.
    Personal,
}

/// One thing that a person did. Start from [`Event::visit`] or [`Event::list`].
#[derive(Clone, Debug, Default)]
pub struct Event {
    /// What they did.
    pub kind: Kind,
    /// Unix milliseconds.
    pub time: i64,
    /// Events of one kind with the same key are one event: clicks add up and the longest dwell wins.
    pub key: String,
    /// The search that led here.
    pub query: String,
    /// For a list, the host or URL of the page that showed it, such as a search engine's. Only the host is kept.
    pub site: String,
    /// The list in the order shown, or the one item.
    pub items: Vec<Item>,
    /// The positions in `items` that were opened.
    pub clicked: Vec<usize>,
    /// Parallel to `clicked`, or empty.
    pub dwell_ms: Vec<Option<u32>>,
    /// Whether the order of a list meant something.
    pub ordered: bool,
    /// How many rows were on screen; `None` for all.
    pub seen: Option<usize>,
    /// Each row's incoming position when the order shown was Penchant's, or empty.
    pub from: Vec<usize>,
    /// Each row's team when the list was interleaved, or empty.
    pub teams: Vec<Option<Team>>,
    /// The weight in plain visits, above 0 and up to 100; `None` for 1.
    pub weight: Option<f32>,
}

impl Event {
    /// The person opened `item`. For a like or a dislike, change `kind`.
    pub fn visit(item: Item, time: i64) -> Self {
        Self { time, items: vec![item], clicked: vec![0], ..Self::default() }
    }

    /// The person saw `items` in a meaningful order, and opened those at `clicked`.
    pub fn list(items: Vec<Item>, clicked: Vec<usize>, time: i64) -> Self {
        Self { kind: Kind::List, time, items, clicked, ordered: true, ..Self::default() }
    }

    fn validate(&self) -> Result<(), &'static str> {
        let count = self.items.len();
        let is_parallel = |length: usize| length == 0 || length == count;
        Err(if self.time.unsigned_abs() > MAX_TIME as u64 {
            "time must be Unix milliseconds"
        } else if count > MAX_ITEMS {
            "items must hold at most 20,000 items"
        } else if self.kind != Kind::List && (count != 1 || self.clicked != [0]) {
            "item must be one item"
        } else if self.clicked.iter().any(|&position| position >= count) {
            "clicked must hold positions in items, from 0"
        } else if self.dwell_ms.len() > self.clicked.len() {
            "dwellMs must run parallel to clicked"
        } else if !is_parallel(self.from.len()) || self.from.iter().any(|&from| from >= MAX_ITEMS) {
            "from must hold one position for each of items"
        } else if !is_parallel(self.teams.len()) {
            "teams must run parallel to items"
        } else if self.weight.is_some_and(|weight| !(weight > 0.0 && weight <= 100.0)) {
            "weight must be above 0 and at most 100"
        } else {
            return Ok(());
        })
    }

    /// Validates and redacts the event. Omits blank rows, and rows that were never on screen.
    pub fn into_record(self, id: u64) -> Result<Record, Error> {
        self.validate().map_err(|message| Error::new(ErrorCode::InvalidEvent, message))?;
        let mut opened = vec![None; self.items.len()];
        for (n, &position) in self.clicked.iter().enumerate() {
            opened[position] = opened[position].max(Some(self.dwell_ms.get(n).copied().flatten()));
        }
        let reached = self.clicked.iter().max().map_or(0, |last| last + 1);
        let seen = self.seen.unwrap_or(usize::MAX).max(reached).min(MAX_STORED_ROWS);
        let rows = self.items.into_iter().zip(opened).enumerate();
        let rows = rows.filter(|(position, (_, opened))| *position < seen || opened.is_some());
        let rows = rows.filter(|(_, (item, _))| self.kind != Kind::List || !item.is_blank()).take(2 * MAX_STORED_ROWS);
        let rows = rows.map(|(position, (item, opened))| Row {
            position: position as u32,
            from: self.from.get(position).map(|&from| from as u32),
            opened: opened.is_some(),
            dwell_ms: opened.flatten(),
            team: self.teams.get(position).copied().flatten(),
            item,
        });
        let mut record = Record {
            ids: vec![id],
            kind: self.kind,
            time: self.time,
            key: (!self.key.is_empty()).then(|| xxh64(self.key.as_bytes(), self.kind as u64) >> 11),
            site: if self.kind == Kind::List { self.site } else { String::new() },
            query: self.query,
            ordered: self.ordered,
            weight_percent: self.weight.map_or(100, |weight| (weight * 100.0).ceil() as u16),
            rows: rows.collect(),
            ..Record::default()
        };
        record.redact_secrets();
        Ok(record)
    }
}

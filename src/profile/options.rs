//! The options of a profile's calls as JavaScript spells them, with their ranges and defaults.

use crate::{
    Error, ErrorCode, Item,
    engine::{DeletionTarget, ExportScope, Limits, Selection},
    event::DAY,
};
use serde::Deserialize;
use std::ops::RangeInclusive;

const DEFAULT_HISTORY_LIMIT: f64 = 100.0;

/// Returns `value` if it is absent or in `range`, and otherwise an error with `message`.
pub fn check_range(value: Option<f64>, range: RangeInclusive<f64>, message: &str) -> Result<Option<f64>, Error> {
    match value {
        Some(value) if !range.contains(&value) => Err(Error::new(ErrorCode::InvalidOption, message)),
        _ => Ok(value),
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct CoreOptions {
    /// Activity older than this expires. Default: it stays until `maxBytes`.
    retention_days: Option<f64>,
    /// The limit on stored activity; past it the oldest is evicted. Default: 256 MiB.
    max_bytes: Option<f64>,
    /// The fraction of people, from 0 to 1, who always get the source order. Default: 0.
    hold_out: Option<f64>,
}

impl CoreOptions {
    /// Returns the limits and the hold-out fraction.
    pub fn validate(self) -> Result<(Limits, f32), Error> {
        let days = check_range(self.retention_days, 0.001..=f64::INFINITY, "retentionDays must be from 0.001 up")?;
        let bytes = check_range(self.max_bytes, 1e4..=f64::from(1 << 30), "maxBytes must be from 10,000 to 1 GiB")?;
        let hold_out = check_range(self.hold_out, 0.0..=1.0, "holdOut must be from 0 to 1")?;
        let limits = Limits {
            retention_ms: days.map(|days| (days * DAY as f64) as i64),
            max_bytes: bytes.map_or(Limits::default().max_bytes, |bytes| bytes as u64),
        };
        Ok((limits, hold_out.unwrap_or_default() as f32))
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct HistoryOptions {
    /// Only events that hold all these words, in a query, title, text, tag or URL. If no event holds the whole words,
    /// prefixes match.
    search: Option<String>,
    /// Only events at one of these URLs, each with only the matching rows.
    #[cfg_attr(feature = "typescript", tsify(type = "string | readonly string[]"))]
    url: Option<Vec<String>>,
    /// Only events with a row on this site, and lists that were shown there.
    site: Option<String>,
    /// The id of an interest in the `summary`: only the pages behind it.
    interest: Option<String>,
    /// Only events at or after this time.
    since: Option<i64>,
    /// Only events before this time.
    until: Option<i64>,
    /// Only quarantined rows, which are otherwise left out.
    quarantined: Option<bool>,
    /// For the next page: the `cursor` of the last entry.
    after: Option<String>,
    /// Default: 100. At most 10,000.
    limit: Option<f64>,
}

impl HistoryOptions {
    /// Returns the selection, the limit and the cursor.
    pub fn validate(self, item: Option<Item>) -> Result<(Selection, usize, Option<String>), Error> {
        let Self { search, url: urls, site, interest, since, until, quarantined, after, limit } = self;
        let limit = check_range(limit, 0.0..=1e4, "limit must be from 0 to 10,000")?.unwrap_or(DEFAULT_HISTORY_LIMIT);
        let quarantined = quarantined.unwrap_or_default();
        let selection =
            Selection { search, urls, item, site, interest, since, until, quarantined, ..Selection::default() };
        Ok((selection, limit as usize, after))
    }
}

/// Conditions combine: `{ site, since }` forgets that site from then on. `since` is inclusive, `until` is not.
#[derive(Default, Deserialize, PartialEq)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Forget {
    #[cfg_attr(feature = "typescript", tsify(type = "string | readonly string[]"))]
    url: Option<Vec<String>>,
    site: Option<String>,
    term: Option<String>,
    since: Option<i64>,
    until: Option<i64>,
    /// Ids from `history`.
    #[cfg_attr(feature = "typescript", tsify(type = "string | readonly string[]"))]
    event: Option<Vec<String>>,
    /// Only quarantined rows.
    quarantined: Option<bool>,
    /// Leaves likes and dislikes.
    keep_likes: Option<bool>,
    /// All events, rules and interests. It takes no condition.
    #[cfg_attr(feature = "typescript", tsify(type = "true"))]
    everything: Option<bool>,
    /// With `everything`: no export restores anything, and later exports repeat the wipe on other devices.
    everywhere: Option<bool>,
}

impl Forget {
    pub fn validate(mut self, item: Option<Item>) -> Result<DeletionTarget, Error> {
        let (everything, everywhere) = (self.everything.take() == Some(true), self.everywhere.take() == Some(true));
        let has_conditions = item.is_some() || self != Self::default();
        match (everything, everywhere) {
            (true, _) if has_conditions => Err(Error::new(
                ErrorCode::InvalidOption,
                "everything excludes url, item, site, term, since, until, event, quarantined and keepLikes",
            )),
            (true, false) => Ok(DeletionTarget::Everything),
            (true, true) => Ok(DeletionTarget::EverythingEverywhere),
            (false, true) => Err(Error::new(ErrorCode::InvalidOption, "everywhere needs everything: true")),
            (false, false) => Ok(DeletionTarget::Selected(Box::new(Selection {
                urls: self.url,
                item,
                site: self.site,
                term: self.term,
                since: self.since,
                until: self.until,
                events: self.event.map(|ids| ids.iter().filter_map(|id| id.parse().ok()).collect()),
                quarantined: self.quarantined.unwrap_or_default(),
                keep_likes: self.keep_likes.unwrap_or_default(),
                ..Selection::default()
            }))),
        }
    }

    /// [`validate`](Self::validate), for a call that takes only conditions.
    pub fn validate_selection(self, item: Option<Item>) -> Result<Selection, Error> {
        match self.validate(item)? {
            DeletionTarget::Selected(selection) => Ok(*selection),
            _ => Err(Error::new(ErrorCode::InvalidOption, "quarantine takes conditions, not everything")),
        }
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct ExportOptions {
    /// Leaves out everything else.
    #[cfg_attr(feature = "typescript", tsify(type = "\"rules\""))]
    only: Option<ExportPart>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ExportPart {
    Rules,
}

impl ExportOptions {
    pub fn to_scope(&self) -> ExportScope {
        self.only.as_ref().map_or(ExportScope::Everything, |ExportPart::Rules| ExportScope::Rules)
    }
}

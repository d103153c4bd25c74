//! Infers from a heading's first values which column it may be. An inference only ever produces an error message.

use super::{
    columns::Column,
    raw_row::RawRow,
    time::is_time,
    values::{parse_bool, parse_number},
};
use penchant::internal::{MAX_ITEMS, truncate_utf8};
use std::collections::{BTreeMap, BTreeSet};
use xxhash_rust::xxh64::xxh64;

const SAMPLE_SIZE: usize = 2000;

/// A value, with hashes of its row's user, time, list and item. A hash is 0 if the row has no such field.
struct SampledValue {
    text: String,
    user: u64,
    time: u64,
    list: u64,
    item: u64,
    is_opened: bool,
}

#[derive(Clone, Copy, Default)]
pub struct RowCounts {
    total: usize,
    listed: usize,
    clicked: usize,
}

impl RowCounts {
    pub fn add(&mut self, row: &RawRow, is_opened: bool) {
        let is_listed = !row.get_text(Column::List).is_empty();
        self.total += 1;
        self.listed += usize::from(is_listed);
        self.clicked += usize::from(is_listed && is_opened);
    }

    /// The number of rows that are expected to have a value in `column`.
    fn count_for(self, column: Column) -> usize {
        match column {
            Column::Position | Column::Query => self.listed,
            Column::DwellMs => self.clicked,
            // It may be empty in every unclicked row.
            Column::Clicked => self.total.min(1),
            _ => self.total,
        }
    }
}

#[derive(Default)]
pub struct ColumnSample {
    values: Vec<SampledValue>,
    /// Counts every row that had a value, sampled or not.
    row_counts: RowCounts,
}

impl ColumnSample {
    pub fn add(&mut self, text: &str, row: &RawRow, is_opened: bool) {
        self.row_counts.add(row, is_opened);
        if self.values.len() < SAMPLE_SIZE {
            let hash = |column, seed| {
                Some(row.get_text(column)).filter(|text| !text.is_empty()).map(|text| xxh64(text.as_bytes(), seed))
            };
            let [user, time] = [Column::User, Column::Time].map(|column| hash(column, 0).unwrap_or(0));
            let item = [Column::Url, Column::Title, Column::Id].into_iter().find_map(|column| hash(column, 0));
            let (list, item) = (hash(Column::List, user).unwrap_or(0), item.unwrap_or(0));
            self.values.push(SampledValue { text: truncate_utf8(text, 200).into(), user, time, list, item, is_opened });
        }
    }

    /// Whether the values are plausible for `column`. `log_counts` counts the rows of the whole log.
    pub fn resembles(&self, column: Column, log_counts: RowCounts) -> bool {
        if 4 * self.row_counts.count_for(column) <= log_counts.count_for(column) {
            return false;
        }
        let varies_per_user = !self.is_function_of(|value| value.user, |value| &value.text);
        let describes_item = self.values.iter().all(|value| value.item == 0)
            || (varies_per_user && self.is_function_of(|value| value.item, |value| &value.text));
        let (distinct_count, count) = (self.count_distinct(|value| &value.text), self.values.len());
        match column {
            Column::Time => self.is_mostly(is_time),
            Column::Position => {
                let is_position =
                    |text: &str| parse_number(text).is_some_and(|n| n.fract() == 0.0 && n < MAX_ITEMS as f64);
                let get_listed_item = |value: &SampledValue| if value.list == 0 { 0 } else { value.item };
                (2..count).contains(&distinct_count)
                    && self.is_mostly(is_position)
                    && self.values.iter().any(|value| parse_number(&value.text).is_some_and(|position| position <= 1.0))
                    && self.is_function_of(|value| (value.list, &value.text), get_listed_item)
            }
            Column::Clicked => {
                varies_per_user && distinct_count <= 3 && self.is_mostly(|text| parse_bool(text).is_some())
            }
            Column::List => {
                let has_one_time = self.is_function_of(|value| (value.user, &value.text), |value| value.time);
                varies_per_user
                    && distinct_count < count
                    && (has_one_time || self.is_function_of(|value| &value.text, |value| value.user))
            }
            Column::Query => {
                varies_per_user
                    && self.is_function_of(|value| value.list, |value| if value.list == 0 { "" } else { &value.text })
                    && self.is_mostly(is_natural_language)
                    && (distinct_count >= 8 || self.values.iter().any(|value| value.text.contains(' ')))
            }
            Column::Url => describes_item && self.is_mostly(is_page_url),
            Column::Title => {
                describes_item && distinct_count >= 8.min(count / 2) && self.is_mostly(is_natural_language)
            }
            Column::Text => describes_item && self.is_mostly(|text| is_natural_language(text) && text.len() >= 60),
            Column::Tags => describes_item && self.is_mostly(|text| text.starts_with("[\"") || text.contains('|')),
            Column::DwellMs => {
                let is_dwell = |value: &SampledValue| {
                    parse_number(&value.text).is_some_and(|dwell| dwell < 1e8 && (value.is_opened || dwell <= 0.0))
                };
                distinct_count > 3 && self.values.iter().all(is_dwell)
            }
            _ => false,
        }
    }

    /// Whether no value occurs twice, as in a column of row numbers.
    pub fn is_unique(&self) -> bool {
        self.values.len() >= 50 && self.count_distinct(|value| &value.text) == self.values.len()
    }

    /// Whether at least a quarter of the rows repeat the URL, or else the title, of another row.
    pub fn has_repeated_items(&self) -> bool {
        4 * self.count_distinct(|value| value.item) <= 3 * self.values.len()
    }

    /// Whether most rows are in lists of several rows, and all rows of a list have the same value.
    pub fn is_constant_per_list(&self) -> bool {
        let unclicked_count = self.values.iter().filter(|value| value.list != 0 && !value.is_opened).count();
        unclicked_count > self.count_distinct(|value| value.list)
            && self.is_function_of(|value| value.list, |value| if value.list == 0 { "" } else { &value.text })
    }

    /// Whether `predicate` holds for more than 80% of the values.
    fn is_mostly(&self, predicate: impl Fn(&str) -> bool) -> bool {
        5 * self.values.iter().filter(|value| predicate(&value.text)).count() > 4 * self.values.len()
    }

    fn count_distinct<'a, K: Ord>(&'a self, key: impl Fn(&'a SampledValue) -> K) -> usize {
        self.values.iter().map(key).collect::<BTreeSet<_>>().len()
    }

    /// Whether `key` determines `field` in at least 95% of the rows that repeat a key.
    fn is_function_of<'a, K: Ord, F: PartialEq>(
        &'a self,
        key: impl Fn(&'a SampledValue) -> K,
        field: impl Fn(&'a SampledValue) -> F,
    ) -> bool {
        let (mut latest, mut repeat_count, mut change_count) = (BTreeMap::new(), 0, 0);
        for value in &self.values {
            if let Some(previous) = latest.insert(key(value), field(value)) {
                repeat_count += 1;
                change_count += usize::from(previous != field(value));
            }
        }
        20 * change_count <= repeat_count
    }
}

fn is_url(text: &str) -> bool {
    !text.contains(' ') && (text.contains("://") || text.starts_with('/') || (text.contains('.') && text.contains('/')))
}

fn is_page_url(text: &str) -> bool {
    is_url(text) && ![".jpg", ".jpeg", ".png", ".webp"].iter().any(|extension| text.contains(extension))
}

/// False for numbers, codes and URLs.
fn is_natural_language(text: &str) -> bool {
    let count = |predicate: fn(&char) -> bool| text.chars().filter(predicate).count();
    let is_code = !text.contains(' ') && text.contains(|c: char| c == '_' || c.is_ascii_digit());
    count(|c| c.is_alphabetic()) > 2 * count(char::is_ascii_digit) && !is_code && !is_url(text)
}

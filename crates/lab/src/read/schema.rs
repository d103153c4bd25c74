//! Records the headings of a log and their columns, and finds mappings that are missing or may be wrong.

use super::{
    column_sample::{ColumnSample, RowCounts},
    columns::{Column, ColumnMapping, ITEM_COLUMNS},
    raw_row::RawRow,
};
use crate::log::ColumnUse;
use rustc_hash::FxHashMap;

/// Bounds the number of ignored headings, because JSON objects may have arbitrarily many distinct keys.
const MAX_HEADINGS: usize = 500;
/// The number of headings that one error message lists.
const MAX_LISTED_HEADINGS: usize = 12;

#[derive(Default)]
struct ObservedHeading {
    name: String,
    /// The columns that it mapped to.
    columns: Vec<Column>,
    /// The subset of `columns` for which it had a value.
    filled_columns: Vec<Column>,
    sample: ColumnSample,
}

#[derive(Default)]
pub struct ObservedSchema {
    headings: Vec<ObservedHeading>,
    /// Indices into `headings`, by `Heading::key`.
    heading_indices: FxHashMap<u64, usize>,
    row_counts: RowCounts,
    /// Whether any row is an impression, or has a false or empty `clicked`.
    has_unclicked_rows: bool,
}

impl ObservedSchema {
    pub fn record_row(&mut self, row: &RawRow, is_opened: bool) {
        self.has_unclicked_rows |=
            !is_opened || (row.has(Column::Clicked) && row.parse_bool(Column::Clicked) == Ok(None));
        self.row_counts.add(row, is_opened);
        for (heading, value) in row.fields() {
            if !self.heading_indices.contains_key(&heading.key) {
                if self.headings.len() >= MAX_HEADINGS && heading.columns.is_empty() {
                    continue;
                }
                self.heading_indices.insert(heading.key, self.headings.len());
                self.headings.push(ObservedHeading { name: heading.name.clone(), ..ObservedHeading::default() });
            }
            let observed = &mut self.headings[self.heading_indices[&heading.key]];
            for &column in &heading.columns {
                if !observed.columns.contains(&column) {
                    observed.columns.push(column);
                }
                if value.is_some() && !observed.filled_columns.contains(&column) {
                    observed.filled_columns.push(column);
                }
            }
            if let Some(value) = value {
                observed.sample.add(value, row, is_opened);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.headings.is_empty()
    }

    /// Whether any row had a value in `column`.
    pub fn is_filled(&self, column: Column) -> bool {
        self.source_headings(column).next().is_some()
    }

    fn has_column(&self, column: Column) -> bool {
        self.headings.iter().any(|heading| heading.columns.contains(&column))
    }

    fn source_headings(&self, column: Column) -> impl Iterator<Item = &ObservedHeading> {
        self.headings.iter().filter(move |heading| heading.filled_columns.contains(&column))
    }

    fn ignored_headings(&self) -> impl Iterator<Item = &ObservedHeading> {
        self.headings.iter().filter(|heading| heading.filled_columns.is_empty() && !heading.name.is_empty())
    }

    /// The names of the ignored headings whose values are plausible for `column`.
    fn find_candidates(&self, column: Column) -> Vec<&str> {
        let candidates = self.ignored_headings().filter(|heading| heading.sample.resembles(column, self.row_counts));
        candidates.map(|heading| &*heading.name).collect()
    }

    pub fn summarize_columns(&self) -> ColumnUse {
        let pair_with_heading =
            |column: Column| Some((column.name(), self.source_headings(column).next()?.name.clone()));
        ColumnUse {
            used: Column::all().filter_map(pair_with_heading).collect(),
            ignored: self.ignored_headings().map(|heading| heading.name.clone()).collect(),
        }
    }

    /// One message for each problem that the user must resolve, with the flag that resolves it. If `interactions_only`,
    /// the columns that describe an item are optional.
    pub fn find_ambiguities(&self, mapping: &ColumnMapping, interactions_only: bool) -> Vec<String> {
        if self.is_empty() {
            return Vec::new();
        }
        let missing = mapping.find_missing(|column| self.has_column(column));
        if !missing.is_empty() {
            return missing.into_iter().map(|column| self.describe_missing_column(column)).collect();
        }
        let mut messages: Vec<_> = Column::all().filter_map(|column| self.check_competing_headings(column)).collect();
        if self.is_filled(Column::Clicked) && self.is_filled(Column::Action) {
            messages
                .push("some rows have clicked and others an action; pass --column action= or --column clicked=".into());
        }
        for column in Column::all().filter(|&column| !mapping.is_overridden(column)) {
            messages.extend(match column {
                Column::Id => self.check_row_numbers(),
                Column::Url | Column::Title if self.is_filled(column) => self.check_list_page_column(column),
                Column::Url | Column::Title | Column::DwellMs if interactions_only => None,
                _ => self.check_unmapped_column(column),
            });
        }
        messages
    }

    fn describe_missing_column(&self, column: Column) -> String {
        let lacks_item = column == Column::Id && !ITEM_COLUMNS.into_iter().any(|column| self.has_column(column));
        let (label, columns) =
            if lacks_item { ("id, url or title", &ITEM_COLUMNS[..]) } else { (column.name(), &[column][..]) };
        let flags: Vec<_> = columns
            .iter()
            .flat_map(|&column| self.find_candidates(column).into_iter().map(move |name| format_flag(column, name)))
            .take(MAX_LISTED_HEADINGS)
            .collect();
        let unused: Vec<_> = self.ignored_headings().take(MAX_LISTED_HEADINGS).map(|heading| &*heading.name).collect();
        let example = format_flag(column, "HEADING");
        let advice = match (flags.is_empty(), unused.is_empty()) {
            (false, _) => format!("these would fit: {}", flags.join(", ")),
            (true, false) => format!("pass {example}, where HEADING is one of: {}", unused.join(", ")),
            (true, true) => format!("add one, or pass {example}"),
        };
        format!("there is no column for {label}; {advice}")
    }

    /// Detects two headings that both had values for `column`. Any of several order columns marks a purchase.
    fn check_competing_headings(&self, column: Column) -> Option<String> {
        let mut names = self.source_headings(column).map(|heading| &heading.name).filter(|_| column != Column::OrderId);
        let (first, second, name) = (names.next()?, names.next()?, column.name());
        let [first_flag, second_flag] = [first, second].map(|heading| format_flag(column, heading));
        Some(format!("both {first} and {second} may be the {name} column; pass {first_flag} or {second_flag}"))
    }

    /// Detects an `id` that numbers the rows, which would make every row a distinct item.
    fn check_row_numbers(&self) -> Option<String> {
        let ids = self.source_headings(Column::Id).next().filter(|ids| ids.sample.is_unique())?;
        let is_alias = |name: &&str| Column::Id.has_alias(name) || Column::Id.has_fallback_alias(name);
        let alternative = self.ignored_headings().map(|heading| &*heading.name).find(is_alias);
        let [replace, keep] = [alternative.unwrap_or(""), &ids.name].map(|heading| format_flag(Column::Id, heading));
        (alternative.is_some() || ids.sample.has_repeated_items()).then(|| {
            format!(
                "{} never repeats, so it may number rows, not items; pass {replace} if so, or else {keep}",
                ids.name
            )
        })
    }

    /// Detects a heading such as "Page URL" that describes the page which showed the list, not the listed item.
    fn check_list_page_column(&self, column: Column) -> Option<String> {
        let ObservedHeading { name, sample, .. } = self.source_headings(column).next()?;
        let [disable, keep] = ["", name].map(|heading| format_flag(column, heading));
        (column.has_fallback_alias(name) && sample.is_constant_per_list()).then(|| {
            format!("{name} is the same in all rows of a list, so it may not describe the item; pass {disable} if so, or else {keep}")
        })
    }

    /// Detects an absent column that other columns imply, or that an ignored heading resembles.
    fn check_unmapped_column(&self, column: Column) -> Option<String> {
        let is_present = match column {
            Column::Clicked => self.has_column(column) || self.is_filled(Column::Action),
            Column::DwellMs => self.is_filled(column) || self.is_filled(Column::DwellS),
            _ => self.is_filled(column),
        };
        let is_implied = match column {
            Column::List => {
                let has_clicks = self.is_filled(Column::Clicked) || self.is_filled(Column::Action);
                (has_clicks && self.has_unclicked_rows) || self.is_filled(Column::Position)
            }
            Column::Clicked => self.is_filled(Column::List),
            _ => false,
        };
        // A session id resembles a list id, and a quantity of 1 or 2 resembles a click count.
        let needs_implication =
            column == Column::List || (column == Column::Clicked && self.is_filled(Column::OrderId));
        if is_present || (needs_implication && !is_implied) {
            return None;
        }
        let candidates = self.find_candidates(column);
        let unit_hint = if column == Column::DwellMs { " (dwell_s for seconds)" } else { "" };
        let advice = match candidates[..] {
            [] if !is_implied => return None,
            [] => format!("; name it, as in {}", format_flag(column, "HEADING")),
            [only] => format!(", but {only} looks like one; pass {}{unit_hint}", format_flag(column, only)),
            [first, ..] => format!(
                ", but {} look like one; name it, as in {}{unit_hint}",
                candidates[..candidates.len().min(4)].join(" and "),
                format_flag(column, first)
            ),
        };
        Some(format!(
            "there is no {} column{advice}, or {} if the log has none",
            column.name(),
            format_flag(column, "")
        ))
    }
}

/// The flag that maps `heading` to `column`, quoted for a POSIX shell.
fn format_flag(column: Column, heading: &str) -> String {
    let needs_quotes = !heading.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c));
    let heading = if needs_quotes { format!("'{}'", heading.replace('\'', r"'\''")) } else { heading.into() };
    format!("--column {}={heading}", column.name())
}

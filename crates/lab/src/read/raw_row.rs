//! One row of a table or one JSON object, with typed access by column.

use super::{
    columns::{Column, Heading, has_column},
    values::{is_rounded, parse_bool, parse_number, trim_non_null},
};
use penchant::Error;
use std::borrow::Cow;

/// Receives a line number, and the row or the reason why it is malformed.
pub type RowCallback<'a> = &'a mut dyn FnMut(u32, Result<RawRow, String>) -> Result<(), Error>;

pub struct RawRow<'a> {
    headings: &'a [Heading],
    /// Parallel to `headings`.
    values: Vec<Cow<'a, str>>,
}

impl<'a> RawRow<'a> {
    pub fn new(headings: &'a [Heading], values: Vec<Cow<'a, str>>) -> Self {
        Self { headings, values }
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Heading, Option<&str>)> {
        self.headings.iter().zip(self.values.iter().map(|text| trim_non_null(text)))
    }

    pub fn has(&self, column: Column) -> bool {
        has_column(self.headings, column)
    }

    /// Empty if the log lacks `column`. Only the null markers of databases count as empty: "None" can be a title.
    pub fn get_text(&self, column: Column) -> &str {
        let cells = self.headings.iter().zip(&self.values).filter(|(heading, _)| heading.columns.contains(&column));
        cells.map(|(_, text)| text.trim()).find(|text| !["", "NULL", "\\N"].contains(text)).unwrap_or_default()
    }

    pub fn get_non_null(&self, column: Column) -> Option<&str> {
        trim_non_null(self.get_text(column))
    }

    /// The identifier of a user, list or item.
    pub fn get_identifier(&self, column: Column) -> Result<&str, String> {
        let identifier = match column {
            Column::User => self.get_text(column),
            _ => self.get_non_null(column).unwrap_or(""),
        };
        if is_rounded(identifier) {
            return Err(format!("{} was rounded by a spreadsheet; save the column as text", column.name()));
        }
        Ok(identifier)
    }

    pub fn parse_bool(&self, column: Column) -> Result<Option<bool>, String> {
        let format_error = || format!("{} must be 1 or 0, true or false, yes or no", column.name());
        self.get_non_null(column).map(|text| parse_bool(text).ok_or_else(format_error)).transpose()
    }

    /// Zero-based or one-based, as the log has it.
    pub fn parse_position(&self) -> Result<Option<u32>, &'static str> {
        let Some(text) = self.get_non_null(Column::Position) else { return Ok(None) };
        let position = parse_number(text).filter(|position| (0.0..1e9).contains(position) && position.fract() == 0.0);
        Ok(Some(position.ok_or("position must be a whole number, counted from 0 or from 1")? as u32))
    }

    pub fn parse_dwell_ms(&self) -> Result<Option<u32>, &'static str> {
        let (dwell_ms, error) = match (self.get_non_null(Column::DwellMs), self.get_non_null(Column::DwellS)) {
            (Some(ms), _) => (parse_number(ms), "dwell_ms must be a number of milliseconds, from 0 up"),
            // Seconds have fractions, so a comma is always the decimal separator.
            (_, Some(seconds)) => (
                parse_number(&seconds.replace(',', ".")).map(|seconds| (seconds * 1000.0).round()),
                "dwell_s must be a number of seconds, from 0 up",
            ),
            _ => return Ok(None),
        };
        Ok(Some(dwell_ms.filter(|&ms| ms >= 0.0).ok_or(error)? as u32))
    }

    /// Whether the quantity is negative or zero, as on a refunded or cancelled order line.
    pub fn is_refund(&self) -> bool {
        let quantity = self.get_text(Column::Quantity);
        quantity.starts_with(['−', '('])
            || quantity.ends_with('-') && quantity.len() > 1
            || parse_number(quantity).is_some_and(|quantity| quantity <= 0.0)
    }

    pub fn is_order_line(&self) -> bool {
        self.get_non_null(Column::OrderId).or_else(|| self.get_non_null(Column::Quantity)).is_some()
    }
}

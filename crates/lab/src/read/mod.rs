//! Reads a file into a `Log`. Errors name a line and a column, never a query, URL or title.
//!
//! `formats` detects the format, `table` or `json` yields raw rows, `builder` parses their values, `schema` checks the
//! mapping of headings to columns, and `lists` assembles the rows into lists.

mod actions;
mod builder;
mod column_sample;
mod columns;
mod date_text;
mod errors;
mod formats;
mod json;
mod line_endings;
mod lists;
mod raw_row;
mod schema;
mod table;
mod time;
mod values;

pub use builder::ReadOptions;
pub use time::{DateOrder, parse_publication_dates};

use crate::{host::Host, log::Log};
use builder::LogBuilder;
use penchant::Error;
use std::io::Read;

impl Log {
    /// Reads UTF-8 CSV, TSV or JSON Lines, with one row for each item shown, visited or bought.
    pub fn read(source: impl Read, options: &ReadOptions, host: &dyn Host) -> Result<Self, Error> {
        let mapping = options.create_column_mapping()?;
        let mut builder = LogBuilder::new(options, &mapping, host)?;
        formats::read_rows(source, &mapping, &mut |line, row| builder.add_row(line, row))?;
        builder.finish()
    }
}

//! Parses CSV and TSV.

use super::{
    columns::{Column, ColumnMapping, Heading, has_column},
    errors::{NOT_UTF8, invalid_log},
    raw_row::{RawRow, RowCallback},
};
use csv::{ByteRecord, ReaderBuilder};
use penchant::Error;
use std::{
    borrow::Cow,
    io::{BufRead, Read},
};

/// Further columns are ignored.
const MAX_COLUMNS: usize = 2000;

pub struct TableHeader {
    line: u32,
    delimiter: u8,
    record: ByteRecord,
    headings: Vec<Heading>,
}

fn create_csv_reader<R: Read>(source: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(source)
}

impl TableHeader {
    /// Chooses the line of `prefix` and the delimiter that give the most known columns. Without any known column it
    /// chooses the widest line that has no digits, since errors print headings and must not print data.
    pub fn find(prefix: &[u8], mapping: &ColumnMapping) -> Option<Self> {
        let (mut best, mut best_score) = (None, (0, 1));
        for (text, line) in prefix.split(|&byte| byte == b'\n').zip(1..) {
            for delimiter in *b",\t;|" {
                let Some(Ok(record)) = create_csv_reader(text, delimiter).byte_records().next() else { continue };
                let names: Vec<_> = record.iter().take(MAX_COLUMNS).map(String::from_utf8_lossy).collect();
                let headings = mapping.resolve_headings(&names);
                let known_count = Column::all().filter(|&column| has_column(&headings, column)).count();
                let score = (known_count, if text.iter().any(u8::is_ascii_digit) { 0 } else { names.len() });
                if score > best_score {
                    (best, best_score) = (Some(Self { line, delimiter, headings, record }), score);
                }
            }
        }
        best
    }

    pub fn has_required_columns(&self, mapping: &ColumnMapping) -> bool {
        mapping.find_missing(|column| has_column(&self.headings, column)).is_empty()
    }

    /// `source` starts at the first line of the file.
    pub fn read_rows(&self, source: &mut dyn BufRead, on_row: RowCallback) -> Result<(), Error> {
        if let Some(column) = self.find_duplicate_column() {
            return Err(invalid_log(format!("line {}: there are two columns for {}", self.line, column.name())));
        }
        for _ in 0..self.line {
            source.skip_until(b'\n').map_err(invalid_log)?;
        }
        let (mut reader, mut record) = (create_csv_reader(source, self.delimiter), ByteRecord::new());
        loop {
            let previous_line = reader.position().line();
            if !reader.read_byte_record(&mut record).map_err(invalid_log)? {
                return Ok(());
            }
            // Counted back from the end of the record, because the reader's own count starts at preceding empty lines.
            let newline_count = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let is_unclosed = record.iter().next_back().is_some_and(|last| last.ends_with(b"\n"));
            let line = previous_line.max(reader.position().line() - newline_count - u64::from(!is_unclosed));
            if !record.as_slice().trim_ascii().is_empty() && record != self.record {
                on_row(self.line + line as u32, self.parse_record(&record))?;
            }
        }
    }

    fn find_duplicate_column(&self) -> Option<Column> {
        let is_duplicate = |one: &&Heading| self.headings.iter().filter(|other| other.key == one.key).count() > 1;
        Some(self.headings.iter().filter(|heading| !heading.columns.is_empty()).find(is_duplicate)?.columns[0])
    }

    fn parse_record<'a>(&'a self, record: &'a ByteRecord) -> Result<RawRow<'a>, String> {
        if record.iter().any(|cell| self.contains_row(cell)) {
            return Err("a quotation mark opens a cell and is not closed".into());
        }
        if record.iter().skip(self.record.len()).any(|cell| !cell.trim_ascii().is_empty()) {
            let (actual, expected) = (record.len(), self.record.len());
            return Err(format!(
                "it has {actual} cells and the header has {expected}; put text with separators in quotes"
            ));
        }
        let decode_cell = |(index, heading): (usize, &Heading)| {
            let text = String::from_utf8_lossy(record.get(index).unwrap_or_default());
            // Spreadsheets delimit with semicolons in locales with a decimal comma, where 1.234 means 1234.
            let is_grouped = || text.split_once('.').is_some_and(|(high, low)| high.len() <= 3 && low.len() == 3);
            match text {
                Cow::Owned(_) if !heading.columns.is_empty() => Err(NOT_UTF8),
                _ if self.delimiter == b';' && heading.columns == [Column::DwellMs] && is_grouped() => {
                    Ok(text.replace('.', "").into())
                }
                _ => Ok(text),
            }
        };
        Ok(RawRow::new(&self.headings, self.headings.iter().enumerate().map(decode_cell).collect::<Result<_, _>>()?))
    }

    /// Whether a later line of `cell` looks like a row: it has several cells, and mostly digits in the time column.
    fn contains_row(&self, cell: &[u8]) -> bool {
        let is_row = |line: &[u8]| {
            let cells: Vec<_> = line.split(|&byte| byte == self.delimiter).collect();
            let time = cells.iter().zip(&self.headings).find(|(_, heading)| heading.columns.contains(&Column::Time));
            let is_time =
                time.is_some_and(|(time, _)| 2 * time.iter().filter(|byte| byte.is_ascii_digit()).count() > time.len());
            is_time && cells.len() >= self.headings.len().min(3)
        };
        cell.contains(&b'\n') && cell.split(|&byte| byte == b'\n').skip(1).any(is_row)
    }
}

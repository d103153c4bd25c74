//! The framing of an export: a header line, content lines and a checksum line. `docs/export.md` specifies it.

use super::export_line::{ExportLine, parse_integer};
use crate::{Error, ErrorCode};
use xxhash_rust::xxh64::xxh64;

/// The version that is written. Each version only adds kinds of line and field, so one parser reads them all.
const VERSION: u64 = 3;
const HEADER: &str = "penchant\tversion=";
const FOOTER: &str = "end\tchecksum=";
/// Greater than the longest line that any release writes.
const MAX_LINE_BYTES: usize = 32 << 20;

/// Chains `line`, without its line ending, into `checksum`.
fn update_checksum(checksum: u64, line: &str) -> u64 {
    xxh64(line.as_bytes(), checksum) >> 11
}

/// Writes an export to `out`, one line in each call.
pub struct ExportWriter<Out> {
    out: Out,
    checksum: u64,
}

impl<Out: FnMut(&str)> ExportWriter<Out> {
    pub fn new(out: Out) -> Self {
        let mut writer = Self { out, checksum: 0 };
        writer.write_text(format!("{HEADER}{VERSION}"));
        writer
    }

    pub fn write_line(&mut self, line: &ExportLine) {
        self.write_text(line.format());
    }

    pub fn finish(mut self) {
        self.write_text(format!("{FOOTER}{}", self.checksum));
    }

    fn write_text(&mut self, mut text: String) {
        self.checksum = update_checksum(self.checksum, &text);
        text.push('\n');
        (self.out)(&text);
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ExportSection {
    #[default]
    Header,
    Content,
    End,
}

/// Parses an export line by line.
#[derive(Default)]
pub struct ExportParser {
    section: ExportSection,
    version: u64,
    line_number: u64,
    checksum: u64,
}

impl ExportParser {
    /// Returns `None` for the header, the footer and an empty line.
    pub fn parse_line(&mut self, text: &str) -> Result<Option<ExportLine>, Error> {
        self.line_number += 1;
        let text = text.trim_start_matches('\u{FEFF}').trim_ascii();
        if text.is_empty() {
            return Ok(None);
        }
        let mut line = None;
        match (self.section, text.strip_prefix(FOOTER)) {
            (ExportSection::Header, _) => {
                self.version = parse_header(text)?;
                self.section = ExportSection::Content;
            }
            (ExportSection::Content, None) => {
                line = (text.len() <= MAX_LINE_BYTES).then(|| ExportLine::parse(text)).flatten();
                match &mut line {
                    None => return Err(self.create_line_error("is cut short or cannot be read")),
                    Some(ExportLine::Event(record)) => record.has_legacy_hashes = self.version < 3,
                    Some(_) => {}
                }
            }
            (ExportSection::Content, Some(checksum)) if parse_integer(checksum) == Some(self.checksum) => {
                self.section = ExportSection::End;
            }
            (ExportSection::Content, Some(_)) => {
                return Err(self.create_line_error("holds a checksum that does not match"));
            }
            (ExportSection::End, _) => return Err(self.create_line_error("follows the last line")),
        }
        self.checksum = update_checksum(self.checksum, text);
        Ok(line)
    }

    /// Fails unless the footer has been parsed.
    pub fn check_complete(&self) -> Result<(), Error> {
        match self.section {
            ExportSection::Header => parse_header("").map(drop),
            ExportSection::Content => {
                Err(Error::new(ErrorCode::DamagedExport, "the export is cut short: its last line is missing"))
            }
            ExportSection::End => Ok(()),
        }
    }

    fn create_line_error(&self, cause: &str) -> Error {
        Error::new(ErrorCode::DamagedExport, format!("the export is damaged: line {} {cause}", self.line_number))
    }
}

/// Returns the version.
fn parse_header(text: &str) -> Result<u64, Error> {
    match text.strip_prefix(HEADER).and_then(parse_integer) {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(version) if version > VERSION => {
            Err(Error::new(ErrorCode::NewerExport, "the export is from a newer Penchant; update this one"))
        }
        _ => Err(Error::new(
            ErrorCode::NotAnExport,
            "this is not a Penchant export: its first line must be the header that export writes",
        )),
    }
}

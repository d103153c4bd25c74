//! Detects the format of a log, and passes it to that format's parser.

use super::{
    columns::ColumnMapping, errors::invalid_log, json, line_endings::LineEndingNormalizer, raw_row::RowCallback,
    table::TableHeader,
};
use penchant::Error;
use std::io::{BufRead, BufReader, Read};

/// The number of lines that are searched for a table's header, which may follow titles and notes.
const MAX_HEADER_LINE: usize = 50;

pub fn read_rows(source: impl Read, mapping: &ColumnMapping, on_row: RowCallback) -> Result<(), Error> {
    let mut source = BufReader::with_capacity(1 << 16, LineEndingNormalizer::new(source.chain(&b"\n"[..])));
    let mut prefix = Vec::new();
    for _ in 0..MAX_HEADER_LINE {
        source.read_until(b'\n', &mut prefix).map_err(invalid_log)?;
    }
    let prefix = prefix.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&prefix);
    match prefix.trim_ascii_start() {
        [] => Err(invalid_log("the log is empty")),
        [b'{', ..] => json::read_rows(&mut prefix.chain(source), mapping, on_row),
        [b'P', b'K', 3, 4, ..] => Err(invalid_log("this is a workbook or a zip file; save the log as CSV")),
        [0x1F, 0x8B, ..] => {
            Err(invalid_log("the log is compressed; unpack it, or pipe it in: zcat LOG | penchant ... -"))
        }
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
            Err(invalid_log("this is one JSON array; write an object on each line, as `jq -c '.[]'` does"))
        }
        _ => match TableHeader::find(prefix, mapping) {
            Some(header) if header.has_required_columns(mapping) => header.read_rows(&mut prefix.chain(source), on_row),
            _ if prefix.windows(2).any(|pair| pair == b"\n{") => {
                json::read_rows(&mut prefix.chain(source), mapping, on_row)
            }
            // The log will be refused. Its first rows suffice to suggest headings for the missing columns.
            Some(header) => header.read_rows(&mut &*prefix, on_row),
            None => {
                Err(invalid_log("the log has no header row; it needs the headings user, time, and id, url or title"))
            }
        },
    }
}

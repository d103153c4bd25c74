//! Parses JSON Lines. A nested field is a column whose heading is its dotted path.

use super::{
    columns::ColumnMapping,
    errors::{NOT_UTF8, invalid_log},
    raw_row::{RawRow, RowCallback},
    values::format_json_value,
};
use penchant::Error;
use serde_json::{Map, Value};
use std::{borrow::Cow, io::BufRead};

pub fn read_rows(source: &mut dyn BufRead, mapping: &ColumnMapping, on_row: RowCallback) -> Result<(), Error> {
    // Most lines have the same fields as the previous line, so its headings are cached.
    let (mut previous_paths, mut headings) = (Vec::<String>::new(), Vec::new());
    for (bytes, line) in source.split(b'\n').zip(1..) {
        let bytes = bytes.map_err(invalid_log)?;
        let Ok(text) = str::from_utf8(&bytes).map(|text| text.trim().trim_start_matches('\u{FEFF}')) else {
            on_row(line, Err(NOT_UTF8.into()))?;
            continue;
        };
        match serde_json::from_str::<Map<String, Value>>(text) {
            Err(_) if text.is_empty() => {}
            Err(error) => on_row(line, Err(format!("it is not one JSON object (at character {})", error.column())))?,
            Ok(object) if is_bulk_header(&object) => {}
            Ok(object) => {
                let (mut paths, mut values) = (Vec::new(), Vec::new());
                flatten_object(&object, "", &mut paths, &mut values);
                if paths != previous_paths {
                    headings = mapping.resolve_headings(&paths);
                    previous_paths = paths.into_iter().map(Cow::into_owned).collect();
                }
                on_row(line, Ok(RawRow::new(&headings, values)))?;
            }
        }
    }
    Ok(())
}

/// The line that precedes each record in the bulk format of Elasticsearch and OpenSearch.
fn is_bulk_header(object: &Map<String, Value>) -> bool {
    object.len() == 1 && ["index", "create"].iter().any(|&key| object.get(key).is_some_and(Value::is_object))
}

fn flatten_object<'a>(
    object: &'a Map<String, Value>,
    prefix: &str,
    paths: &mut Vec<Cow<'a, str>>,
    values: &mut Vec<Cow<'a, str>>,
) {
    for (key, value) in object {
        let path: Cow<str> = if prefix.is_empty() { key.into() } else { format!("{prefix}.{key}").into() };
        match value {
            // A key that is a URL is user data. It must not become a heading, because reports print headings.
            Value::Object(inner) if !inner.keys().any(|key| key.contains('/')) => {
                flatten_object(inner, &path, paths, values);
            }
            _ => {
                paths.push(path);
                values.push(format_json_value(value));
            }
        }
    }
}

//! Parses cell values as programs and spreadsheets format them.

use serde_json::Value;
use std::borrow::Cow;

const TRUE_WORDS: [&str; 9] = ["true", "yes", "y", "t", "x", "wahr", "vrai", "verdadero", "verdadeiro"];
const FALSE_WORDS: [&str; 7] = ["false", "no", "n", "f", "falsch", "faux", "falso"];
/// The null markers of databases, R, pandas and spreadsheets.
const NULL_WORDS: [&str; 8] = ["null", "\\n", "na", "n/a", "#n/a", "nan", "none", "-"];

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Trims `text`. Returns `None` if it is empty or a null marker.
pub fn trim_non_null(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty() && !is_one_of(text, &NULL_WORDS))
}

/// Accepts any thousands separator, and a decimal point or comma. A single comma before three digits is a thousands
/// separator, because the numeric columns of a log are mostly integers.
pub fn parse_number(text: &str) -> Option<f64> {
    let is_separator = |c: char| matches!(c, ',' | '.' | ' ' | '\'' | '’' | '\u{A0}' | '\u{202F}');
    let is_grouped = |text: &str| {
        let mut groups = text.split(is_separator);
        groups.next().is_some_and(|first| (1..=3).contains(&first.len())) && groups.all(|group| group.len() == 3)
    };
    let parsed = text.parse().ok().or_else(|| {
        let (integer, fraction) = if is_grouped(text) { (text, "0") } else { text.rsplit_once([',', '.'])? };
        let is_valid = is_grouped(integer) || !integer.contains(is_separator);
        format!("{}.{fraction}", integer.replace(is_separator, "")).parse().ok().filter(|_| is_valid)
    });
    parsed.filter(|number: &f64| number.is_finite())
}

/// Whether a spreadsheet has rounded a long integer to scientific notation, as in 1.5E+12.
pub fn is_rounded(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once("E+") else { return false };
    parse_number(text).is_some()
        && exponent.parse().is_ok_and(|exponent: usize| exponent >= 9 && mantissa.len() < exponent + 2)
}

/// A count is true if it is at least 1.
pub fn parse_bool(text: &str) -> Option<bool> {
    match parse_number(text) {
        Some(count) => (count >= 0.0 && count.fract() == 0.0).then_some(count > 0.0),
        None if is_one_of(text, &TRUE_WORDS) => Some(true),
        None => is_one_of(text, &FALSE_WORDS).then_some(false),
    }
}

/// Accepts a JSON array, or names separated by the first of `|`, `;` and `,` that occurs.
pub fn parse_tags(text: &str) -> Vec<String> {
    let array = text.starts_with('[').then(|| serde_json::from_str::<Vec<Value>>(text).ok()).flatten();
    let mut tags: Vec<String> = match array {
        Some(values) => values.iter().map(|value| format_json_value(value).into_owned()).collect(),
        None => {
            let separator = ['|', ';'].into_iter().find(|&separator| text.contains(separator)).unwrap_or(',');
            text.split(separator).map(|tag| tag.trim().into()).collect()
        }
    };
    tags.retain(|tag| !tag.is_empty());
    tags
}

/// Formats `value` as the text of a table cell.
pub fn format_json_value(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) if text.contains('\0') => text.replace('\0', " ").into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

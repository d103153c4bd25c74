//! Parses dates that are not ISO 8601: those of spreadsheets, web servers, feeds and English prose. The text is split
//! into a date, a time of day and a time zone, and `jiff` parses each part.

use jiff::{
    civil::{Date, Time},
    fmt::strtime,
    tz::Offset,
};

const TIME_FORMATS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f%p", "%I:%M%p"];
/// Formats whose field order is unambiguous. Separators are normalized to spaces.
const DATE_FORMATS: [&str; 6] = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d", "%Y %B %d"];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
/// The abbreviations of RFC 822, and other common ones, by their UTC offset in hours.
#[rustfmt::skip]
const ZONE_OFFSETS: [(i8, &str); 14] = [
    (-8, "PST"), (-7, "PDT MST"), (-6, "MDT CST"), (-5, "CDT EST"), (-4, "EDT"), (0, "Z UT UTC GMT WET"),
    (1, "CET MEZ BST WEST"), (2, "CEST MESZ EET SAST"), (3, "EEST MSK"), (9, "JST KST"), (10, "AEST"), (11, "AEDT"),
    (12, "NZST"), (13, "NZDT"),
];

/// The readings of a date's fields.
pub enum DateFields {
    Unambiguous(Date),
    /// A date such as 01/02/2024. A reading is `None` if it is no valid date.
    Numeric {
        day_first: Option<Date>,
        month_first: Option<Date>,
    },
}

pub struct DateText {
    pub date: DateFields,
    pub time: Time,
    /// `None` for local time.
    pub offset: Option<Offset>,
}

impl DateText {
    pub fn parse(text: &str) -> Option<Self> {
        // JavaScript's `Date.prototype.toString` ends in a zone name in parentheses.
        let text = text.split('(').next()?;
        let Some((before, time, after)) = split_at_time(text) else {
            return Some(Self { date: parse_date(text)?, time: Time::midnight(), offset: None });
        };
        let (mut date, mut time, mut offset) = (before.to_owned(), time.to_owned(), None);
        for token in after.split_whitespace() {
            let meridiem = token.replace('.', "").to_ascii_uppercase();
            if meridiem == "AM" || meridiem == "PM" {
                time += &meridiem;
            } else if let Some(parsed) = parse_offset(token) {
                offset.get_or_insert(parsed);
            } else {
                // The year follows the time in the output of `date`.
                date = format!("{date} {token}");
            }
        }
        let time = TIME_FORMATS.iter().find_map(|format| strtime::parse(format, &time).ok()?.to_time().ok())?;
        Some(Self { date: parse_date(&date)?, time, offset })
    }
}

/// Splits `text` into what precedes the time of day, the time, and what follows it.
fn split_at_time(text: &str) -> Option<(&str, &str, &str)> {
    let count_digits_before = |index: usize| text[..index].bytes().rev().take_while(u8::is_ascii_digit).count();
    // In the Common Log Format a colon also follows the year.
    let (colon, _) = text.match_indices(':').find(|&(index, _)| matches!(count_digits_before(index), 1 | 2))?;
    let (before, rest) = text.split_at(colon - count_digits_before(colon));
    let length = rest.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').unwrap_or(rest.len());
    Some((before.trim_suffix('T'), &rest[..length], &rest[length..]))
}

/// Accepts +0200, +02:00, +02, GMT+2 and abbreviations.
fn parse_offset(token: &str) -> Option<Offset> {
    let token = token.trim_end_matches([']', ',']);
    if let Some((hours, _)) = ZONE_OFFSETS.iter().find(|(_, names)| names.split(' ').any(|name| name == token)) {
        return Offset::from_hours(*hours).ok();
    }
    let (sign, digits) = token.trim_prefix("GMT").trim_prefix("UTC").split_at_checked(1)?;
    let digits = digits.replace(':', "");
    let padded = if digits.len() <= 2 { format!("{sign}{digits:0>2}00") } else { format!("{sign}{digits:0>4}") };
    strtime::parse("%z", padded).ok()?.offset()
}

fn parse_date(text: &str) -> Option<DateFields> {
    let lowercase = text.to_lowercase();
    let is_filler = |field: &str| {
        ["", "at", "of"].contains(&field) || (field.len() >= 3 && WEEKDAYS.iter().any(|day| day.starts_with(field)))
    };
    let is_separator = |c: char| !c.is_alphanumeric() || "年月日년월일".contains(c);
    let fields: Vec<_> = lowercase.split(is_separator).filter(|field| !is_filler(field)).map(normalize_field).collect();
    let [first, _, last] = fields[..] else { return None };
    let (joined, has_short_year) = (fields.join(" "), first.len() < 4 && last.len() == 2);
    let parse_as = |format: &str| {
        let format = if has_short_year { format.replace("%Y", "%y") } else { format.into() };
        strtime::parse(format, &joined).ok()?.to_date().ok().filter(|date| date.year() >= 1900)
    };
    Some(if joined.contains(char::is_alphabetic) {
        DateFields::Unambiguous(DATE_FORMATS.into_iter().find_map(parse_as)?)
    } else if first.len() == 4 {
        DateFields::Unambiguous(parse_as("%Y %m %d")?)
    } else if text.contains('.') {
        DateFields::Unambiguous(parse_as("%d %m %Y")?)
    } else {
        DateFields::Numeric { day_first: parse_as("%d %m %Y"), month_first: parse_as("%m %d %Y") }
    })
}

/// Removes an ordinal suffix, and shortens "sept" to the abbreviation that `jiff` knows.
fn normalize_field(field: &str) -> &str {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| field.strip_suffix(suffix));
    match digits {
        Some(digits) if digits.parse::<u8>().is_ok() => digits,
        _ if field == "sept" => "sep",
        _ => field,
    }
}

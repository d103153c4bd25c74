//! Parses a column of times: ISO 8601, Unix time in any unit, and the formats of `date_text`.

use super::{
    date_text::{DateFields, DateText},
    values::{is_rounded, parse_number},
};
use crate::host::Host;
use jiff::{
    Timestamp,
    civil::{Date, DateTime},
    fmt::strtime,
    tz::Offset,
};
use serde::Deserialize;
use std::ops::Range;

const UNKNOWN_FORMAT: &str = "time must be ISO 8601 (2024-05-17T09:30:00Z), or Unix seconds or milliseconds";
const AMBIGUOUS_ORDER: &str = "time may have its day or its month first; pass --dates dmy or --dates mdy";
/// From 1990 to 2200. No number is in this range in two units, so its magnitude determines its unit.
const UNIX_MS_RANGE: Range<f64> = 6.3e11..7.26e12;
/// Milliseconds per second, millisecond, microsecond and nanosecond.
const MS_PER_UNIT: [f64; 4] = [1e3, 1.0, 1e-3, 1e-6];
/// A number in this range is no date in any format. It is a sequence number, and is read as seconds.
const SEQUENCE_NUMBERS: Range<f64> = 0.0..1000.0;
/// From 1970 to 2100, as the serial day numbers of spreadsheets.
const SPREADSHEET_DAYS: Range<f64> = 25_569.0..73_050.0;

/// The field order of a date such as 01/02/2024.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
}

/// Infers the date order from the first date that is valid in only one order.
pub struct TimeParser<'a> {
    host: &'a dyn Host,
    order: Option<DateOrder>,
    /// The lines that were parsed month first while `order` was unknown, each with its day-first time.
    ambiguous: Vec<(u32, i64)>,
    /// The latest unambiguous text and its time. Consecutive rows often have the same time.
    cached: (String, i64),
    /// Whether every numeric time so far is valid both as Unix seconds and as the digits of a date and an hour.
    are_numbers_ambiguous: Option<bool>,
}

impl<'a> TimeParser<'a> {
    pub fn new(order: Option<DateOrder>, host: &'a dyn Host) -> Self {
        Self { host, order, ambiguous: Vec::new(), cached: Default::default(), are_numbers_ambiguous: None }
    }

    /// Returns Unix milliseconds. A time without an offset is in the host's time zone.
    pub fn parse(&mut self, text: &str, line: u32) -> Result<i64, &'static str> {
        if text.is_empty() {
            return Err("time is empty");
        } else if text == self.cached.0 {
            return Ok(self.cached.1);
        } else if let Ok(timestamp) = text.parse::<Timestamp>() {
            return Ok(timestamp.as_millisecond());
        } else if let Some(number) = parse_number(text) {
            self.are_numbers_ambiguous = Some(self.are_numbers_ambiguous != Some(false) && is_compact_hour(text));
            return parse_compact_date(text)
                .map_or_else(|| parse_unix_time(text, number), |local| self.to_unix_ms(local, None));
        } else if let Ok(local) = text.parse() {
            return self.to_unix_ms(local, None);
        }
        let DateText { date, time, offset } = DateText::parse(text).ok_or(UNKNOWN_FORMAT)?;
        let date = match date {
            DateFields::Unambiguous(date) => date,
            DateFields::Numeric { day_first: Some(dmy), month_first: Some(mdy) } if self.order.is_none() => {
                if dmy != mdy {
                    self.ambiguous.push((line, self.to_unix_ms(dmy.to_datetime(time), offset)?));
                }
                return self.to_unix_ms(mdy.to_datetime(time), offset);
            }
            DateFields::Numeric { day_first, month_first } => self.select_date(day_first, month_first)?,
        };
        self.cached = (text.into(), self.to_unix_ms(date.to_datetime(time), offset)?);
        Ok(self.cached.1)
    }

    /// Selects the reading that agrees with `order`, and sets `order` if it is unknown.
    fn select_date(&mut self, day_first: Option<Date>, month_first: Option<Date>) -> Result<Date, &'static str> {
        let (order, date) = match (day_first, month_first, self.order) {
            (None, None, _) => return Err(UNKNOWN_FORMAT),
            (Some(date), _, None | Some(DateOrder::Dmy)) => (DateOrder::Dmy, date),
            (_, Some(date), None | Some(DateOrder::Mdy)) => (DateOrder::Mdy, date),
            _ => return Err("time has its day and month in the opposite order to other rows, or to --dates"),
        };
        self.order = Some(order);
        Ok(date)
    }

    fn to_unix_ms(&self, local: DateTime, offset: Option<Offset>) -> Result<i64, &'static str> {
        let time = offset.unwrap_or(Offset::UTC).to_timestamp(local).map_err(|_| UNKNOWN_FORMAT)?.as_millisecond();
        Ok(if offset.is_some() { time } else { time - self.host.utc_offset_ms(time - self.host.utc_offset_ms(time)) })
    }

    /// Returns the lines whose time was parsed in the wrong order, each with its correct time.
    pub fn finish(self) -> Result<Vec<(u32, i64)>, String> {
        if self.are_numbers_ambiguous == Some(true) {
            return Err("time may be Unix seconds or the digits of a date; write it as ISO 8601 or milliseconds".into());
        }
        match (self.order, self.ambiguous.first()) {
            (None, Some((line, _))) => Err(format!("line {line}: {AMBIGUOUS_ORDER}")),
            (Some(DateOrder::Dmy), _) => Ok(self.ambiguous),
            _ => Ok(Vec::new()),
        }
    }
}

/// Whether `text` is a date in any accepted format.
pub fn is_time(text: &str) -> bool {
    TimeParser::new(None, &()).parse(text, 0).is_ok_and(|time| UNIX_MS_RANGE.contains(&(time as f64)))
}

/// Parses the dates of one source's items to Unix milliseconds, or to the reason for skipping the date. A year or a
/// month stands for its first day.
pub fn parse_publication_dates(
    texts: &[String],
    order: Option<DateOrder>,
    host: &dyn Host,
) -> Vec<Result<i64, String>> {
    let mut parser = TimeParser::new(order, host);
    let mut parse_date = |text: &String| {
        let is_year = |text: &str| text.len() == 4 && text.parse::<u16>().is_ok();
        let text = match text.split_once('-') {
            None if is_year(text) => format!("{text}-01-01"),
            Some((year, month)) if is_year(year) && month.len() == 2 => format!("{text}-01"),
            _ if parse_number(text).is_some_and(|number| SEQUENCE_NUMBERS.contains(&number)) => {
                return Err(UNKNOWN_FORMAT);
            }
            _ => text.clone(),
        };
        let time = parser.parse(&text, 0)?;
        if parser.ambiguous.pop().is_some() { Err(AMBIGUOUS_ORDER) } else { Ok(time) }
    };
    // The first pass infers the date order, which a later item may determine.
    texts.iter().for_each(|text| _ = parse_date(text));
    texts.iter().map(|text| parse_date(text).map_err(|cause| cause.replacen("time", "the date", 1))).collect()
}

/// Parses 20240517, 202405170930 and 20240517093000.
fn parse_compact_date(text: &str) -> Option<DateTime> {
    let padded = [8, 12, 14].contains(&text.len()).then(|| format!("{text:0<14}"))?;
    let local = strtime::parse("%Y%m%d%H%M%S", padded).ok()?.to_datetime().ok()?;
    (1970..2200).contains(&local.year()).then_some(local)
}

/// 2024051709 and 2405170930 may be a morning in May 2024, or Unix seconds from 2033 on.
fn is_compact_hour(text: &str) -> bool {
    let is_date = |digits: String| parse_compact_date(&digits).is_some();
    text.len() == 10 && text.starts_with(['2', '3']) && (is_date(format!("{text}00")) || is_date(format!("20{text}")))
}

fn parse_unix_time(text: &str, number: f64) -> Result<i64, &'static str> {
    if is_rounded(text) {
        Err("time was rounded by a spreadsheet; save the column as text, or as a number with all its digits")
    } else if let Some(ms) = MS_PER_UNIT.iter().map(|unit| number * unit).find(|ms| UNIX_MS_RANGE.contains(ms)) {
        Ok(ms.round() as i64)
    } else if SEQUENCE_NUMBERS.contains(&number) {
        Ok((number * 1000.0).round() as i64)
    } else if SPREADSHEET_DAYS.contains(&number) {
        Err("time looks like a spreadsheet's count of days; format the column as a date and time")
    } else {
        Err("time is a number, but neither a date such as 20240517 nor a Unix time from 1990 to 2200")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_one(text: &str) -> Result<String, String> {
        let time = parse_publication_dates(&[text.into()], None, &()).remove(0)?;
        Ok(Timestamp::from_millisecond(time).unwrap().to_string())
    }

    #[test]
    fn every_format_of_one_instant_parses_to_that_instant() {
        for text in [
            "2026-09-15 10:00:00 +0200",
            "2026-09-15T10:00:00 +02:00",
            "2026-09-15 08:00:00.000 UTC",
            "2026-09-15 10:00:00 +0200 CEST",
            "Tue, 15 Sep 2026 10:00:00 +0200",
            "Tue, 15 Sep 2026 10:00:00 CEST",
            "Tue, 15 Sep 26 04:00 EDT",
            "Tue Sep 15 2026 10:00:00 GMT+0200 (Central European Summer Time)",
            "Tue Sep 15 08:00:00 UTC 2026",
            "[15/Sep/2026:13:30:00 +0530]",
            "September 15, 2026 8:00 AM",
            "Tuesday, September 15th, 2026 at 4:00pm GMT+8",
            "Sept. 15, 2026, 8:00 a.m.",
            "15.09.2026, 08:00",
            "9/15/26 8:00",
            "2026年9月15日 8:00",
        ] {
            assert_eq!(parse_one(text).as_deref(), Ok("2026-09-15T08:00:00Z"), "{text}");
        }
    }

    #[test]
    fn an_unknown_month_zone_or_order_is_an_error() {
        for text in ["Di, 15 Okt 2026 10:00:00 +0200", "15 Sep 2026 10:00 IST", "31/02/2026", "01/02/2026", "7", "soon"]
        {
            assert!(parse_one(text).is_err(), "{text}");
        }
    }
}

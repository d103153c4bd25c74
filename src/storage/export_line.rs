//! One content line of an export: a keyword, then tab-separated `name=value` fields.

use crate::{
    Action, Kind, Rule, Target, Team,
    event::{MAX_SAFE_INTEGER, Record, Row, Tombstones},
    rules::{Preference, PreferenceEntry, PreferenceScope},
};
use std::fmt::Write;

// Each table is indexed by its enum's discriminant.
const KINDS: [(&str, Kind); 4] =
    [("visit", Kind::Visit), ("list", Kind::List), ("like", Kind::Like), ("dislike", Kind::Dislike)];
const TEAMS: [(&str, Team); 2] = [("source", Team::Source), ("personal", Team::Personal)];
const TARGETS: [(&str, Target); 4] =
    [("site", Target::Site), ("path", Target::Path), ("word", Target::Word), ("topic", Target::Topic)];
const ACTIONS: [(&str, Action); 4] =
    [("raise", Action::Raise), ("lower", Action::Lower), ("pin", Action::Pin), ("block", Action::Block)];
const SCOPES: [(&str, PreferenceScope); 3] = [
    ("rule", PreferenceScope::Rules),
    ("interest", PreferenceScope::Interests),
    ("setting", PreferenceScope::Settings),
];
const BOOLEANS: [(&str, bool); 2] = [("no", false), ("yes", true)];

pub enum ExportLine {
    Event(Record),
    Preference(PreferenceEntry),
    Erased(Tombstones),
    /// A part of the caller's note.
    Note(String),
}

struct LineBuilder(String);

impl LineBuilder {
    fn new(keyword: &str) -> Self {
        let mut text = String::with_capacity(256);
        text.push_str(keyword);
        Self(text)
    }

    /// Omits an empty `value`. Percent-encodes control characters, `%` and a trailing space.
    fn add_text(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.0.extend(["\t", name, "="]);
        }
        for (index, c) in value.char_indices() {
            if c < ' ' || c == '%' || (c == ' ' && index + 1 == value.len()) {
                self.0.push_str(percent_encoding::percent_encode_byte(c as u8));
            } else {
                self.0.push(c);
            }
        }
    }

    /// Omits `None`.
    fn add_integer(&mut self, name: &str, value: Option<impl std::fmt::Display>) {
        if let Some(value) = value {
            _ = write!(self.0, "\t{name}={value}");
        }
    }

    fn add_tombstones(&mut self, tombstones: &Tombstones) {
        for (id, row) in tombstones.iter() {
            self.add_integer("id", Some(id));
            self.add_integer("row", row);
        }
    }

    fn add_record(&mut self, record: &Record) {
        self.add_integer("time", Some(record.time));
        record.ids.iter().for_each(|&id| self.add_integer("id", Some(id)));
        self.add_integer("key", record.key);
        self.add_text("site", &record.site);
        self.add_text("query", &record.query);
        self.add_text("ordered", if record.ordered { "yes" } else { "" });
        self.add_integer("weightPercent", (record.weight_percent != 100).then_some(record.weight_percent));
        record.rows.iter().for_each(|row| self.add_row(row));
    }

    fn add_row(&mut self, row: &Row) {
        self.add_integer("row", Some(row.position));
        self.add_integer("from", row.from);
        self.add_text("opened", if row.opened { "yes" } else { "" });
        self.add_integer("dwellMs", row.dwell_ms);
        self.add_text("team", row.team.map_or("", |team| TEAMS[team as usize].0));
        let item = &row.item;
        for (name, value) in [("item", &item.id), ("url", &item.url), ("title", &item.title), ("text", &item.text)] {
            self.add_text(name, value);
        }
        self.add_text("public", if item.is_public { "yes" } else { "" });
        item.tags.iter().for_each(|tag| self.add_text("tag", tag));
        for (index, value) in item.vector.0.iter().enumerate() {
            _ = write!(self.0, "{}{value}", if index == 0 { "\tvector=" } else { "," });
        }
    }

    fn add_preference(&mut self, entry: &PreferenceEntry) {
        self.add_integer("time", Some(entry.time));
        self.add_integer("choice", Some(entry.id));
        match &entry.preference {
            Preference::Rule(rule) => self.add_text(TARGETS[rule.kind as usize].0, &rule.value),
            Preference::Interest(text) => self.add_text("text", text),
            Preference::Ignore(rows) => self.add_tombstones(rows),
            Preference::ExcludedSite(site) => self.add_text("site", site),
            &Preference::Personalise(is_on) => self.add_text("on", BOOLEANS[usize::from(is_on)].0),
            Preference::Value { key, text } => {
                self.add_text("key", key);
                self.add_text("text", text);
            }
            &Preference::Removed { scope, subject } => self.add_integer(SCOPES[scope as usize].0, Some(subject)),
        }
    }
}

impl ExportLine {
    pub fn format(&self) -> String {
        let mut line = LineBuilder::new(self.get_keyword());
        match self {
            Self::Event(record) => line.add_record(record),
            Self::Preference(entry) => line.add_preference(entry),
            Self::Erased(tombstones) => line.add_tombstones(tombstones),
            Self::Note(text) => line.add_text("text", text),
        }
        line.0
    }

    fn get_keyword(&self) -> &'static str {
        match self {
            Self::Event(record) => KINDS[record.kind as usize].0,
            Self::Erased(_) => "erased",
            Self::Note(_) => "note",
            Self::Preference(entry) => match &entry.preference {
                Preference::Rule(rule) => ACTIONS[rule.action as usize].0,
                Preference::Interest(_) => "interest",
                Preference::Ignore(_) => "ignore",
                Preference::ExcludedSite(_) => "exclude",
                Preference::Personalise(_) => "personalise",
                Preference::Value { .. } => "value",
                Preference::Removed { .. } => "removed",
            },
        }
    }

    /// Returns `None` for a line that is malformed, or that holds an invalid event or preference.
    pub fn parse(line: &str) -> Option<Self> {
        let mut cells = line.split('\t');
        let keyword = cells.next()?;
        let fields: Vec<ExportField> = cells.map(|cell| cell.split_once('=')).collect::<Option<_>>()?;
        Some(match (keyword, &fields[..]) {
            ("note", [("text", text)]) => Self::Note(decode_text(text)?),
            ("erased", fields) => Self::Erased(parse_tombstones(fields)?),
            (_, [("time", time), ("choice", id), fields @ ..]) => {
                let preference = parse_preference(keyword, fields)?;
                let entry = PreferenceEntry { id: parse_integer(id)?, time: parse_integer(time)?, preference };
                Self::Preference(entry.normalize().ok()?)
            }
            (_, [("time", time), fields @ ..]) => {
                Self::Event(parse_record(find_variant(&KINDS, keyword)?, parse_integer(time)?, fields)?)
            }
            _ => return None,
        })
    }
}

/// A name and its encoded value.
type ExportField<'a> = (&'a str, &'a str);

fn find_variant<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(listed, _)| *listed == name).map(|&(_, variant)| variant)
}

fn decode_text(value: &str) -> Option<String> {
    percent_encoding::percent_decode_str(value).decode_utf8().ok().map(Into::into)
}

/// Parses an integer that JavaScript represents exactly, as it does every id and time.
pub fn parse_integer<T: TryFrom<i64>>(value: &str) -> Option<T> {
    value.parse::<i64>().ok().filter(|number| number.unsigned_abs() <= MAX_SAFE_INTEGER)?.try_into().ok()
}

fn parse_preference(keyword: &str, fields: &[ExportField]) -> Option<Preference> {
    Some(match (keyword, fields) {
        ("ignore", fields) => Preference::Ignore(parse_tombstones(fields)?),
        ("interest", [("text", text)]) => Preference::Interest(decode_text(text)?),
        ("exclude", [("site", site)]) => Preference::ExcludedSite(decode_text(site)?),
        ("personalise", [("on", is_on)]) => Preference::Personalise(find_variant(&BOOLEANS, is_on)?),
        ("value", [("key", key)]) => Preference::Value { key: decode_text(key)?, text: String::new() },
        ("value", [("key", key), ("text", text)]) => {
            Preference::Value { key: decode_text(key)?, text: decode_text(text)? }
        }
        ("removed", [(scope, subject)]) => {
            Preference::Removed { scope: find_variant(&SCOPES, scope)?, subject: parse_integer(subject)? }
        }
        (action, [(kind, value)]) => Preference::Rule(Rule {
            kind: find_variant(&TARGETS, kind)?,
            value: decode_text(value)?,
            action: find_variant(&ACTIONS, action)?,
        }),
        _ => return None,
    })
}

fn parse_tombstones(mut fields: &[ExportField]) -> Option<Tombstones> {
    let mut tombstones = Tombstones::default();
    while !fields.is_empty() {
        let (id, row, rest) = match fields {
            [("id", id), ("row", row), rest @ ..] => (id, Some(parse_integer(row)?), rest),
            [("id", id), rest @ ..] => (id, None, rest),
            _ => return None,
        };
        tombstones.add(&[parse_integer(id)?], row);
        fields = rest;
    }
    Some(tombstones)
}

fn parse_record(kind: Kind, time: i64, fields: &[ExportField]) -> Option<Record> {
    let mut record = Record { kind, time, weight_percent: 100, ..Record::default() };
    for &(name, value) in fields {
        match (name, record.rows.last_mut()) {
            ("row", _) => record.rows.push(Row { position: parse_integer(value)?, ..Row::default() }),
            ("id", None) => record.ids.push(parse_integer(value)?),
            ("key", None) => record.key = Some(parse_integer(value)?),
            ("site", None) => record.site = decode_text(value)?,
            ("query", None) => record.query = decode_text(value)?,
            ("ordered", None) => record.ordered = true,
            ("weightPercent", None) => record.weight_percent = parse_integer(value)?,
            ("from", Some(row)) => row.from = Some(parse_integer(value)?),
            ("opened", Some(row)) => row.opened = true,
            ("dwellMs", Some(row)) => row.dwell_ms = Some(parse_integer(value)?),
            ("team", Some(row)) => row.team = Some(find_variant(&TEAMS, value)?),
            ("item", Some(row)) => row.item.id = decode_text(value)?,
            ("url", Some(row)) => row.item.url = decode_text(value)?,
            ("title", Some(row)) => row.item.title = decode_text(value)?,
            ("text", Some(row)) => row.item.text = decode_text(value)?,
            ("public", Some(row)) => row.item.is_public = true,
            ("tag", Some(row)) => row.item.tags.push(decode_text(value)?),
            ("vector", Some(row)) => row.item.vector.0 = value.split(',').map(parse_integer).collect::<Option<_>>()?,
            _ => return None,
        }
    }
    record.is_valid().then_some(record)
}

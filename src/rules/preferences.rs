//! Rules, interests and settings as a last-writer-wins map from subject to entry.
//!
//! A removal is an entry too, so merging two maps is commutative, associative and idempotent.

use super::{Rule, Settings, Target, hash_subject};
use crate::{
    Error, ErrorCode, Item,
    analysis::text,
    event::{DAY, MAX_SAFE_INTEGER, Tombstones, generate_id, sanitize},
    matching::parse_site,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

/// The limit on rules, added interests and removed interests together.
const MAX_RULES: usize = 50_000;
const MAX_EXCLUDED_SITES: usize = 10_000;
/// Past this count the oldest removals are dropped.
const MAX_REMOVALS: usize = 100_000;
const MAX_KEY_BYTES: usize = 300;
const MAX_VALUE_BYTES: usize = 64_000;
const MAX_TOTAL_VALUE_BYTES: usize = 4_000_000;
/// Values whose key has this prefix are in [`PreferenceScope::Rules`].
const RULE_KEY_PREFIX: &str = "rules/";
/// A new entry is dated after existing ones up to this far ahead of the clock, which keeps the insertion order.
const MAX_LEAD_MS: i64 = DAY / 24;

/// Decides which exports hold an entry, and whether a wipe drops it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PreferenceScope {
    /// In every export. A wipe drops it.
    Rules,
    /// In full exports. A wipe drops it.
    Interests,
    /// In full exports. It outlasts a wipe.
    Settings,
}

/// One explicit decision of the person.
#[derive(Clone, Debug, PartialEq)]
pub enum Preference {
    Rule(Rule),
    /// An interest that the person typed.
    Interest(String),
    /// The rows behind a learned interest that the person removed. They stay stored, but the model skips them.
    Ignore(Tombstones),
    ExcludedSite(String),
    Personalise(bool),
    /// A setting of the calling application.
    Value {
        key: String,
        text: String,
    },
    /// Records that the preference with this subject was removed.
    Removed {
        scope: PreferenceScope,
        subject: u64,
    },
}

impl Preference {
    /// Validates the preference, and converts it to the form that is stored.
    pub fn normalize(self) -> Result<Self, Error> {
        Ok(match self {
            Self::Rule(rule) => Self::Rule(rule.normalize()?),
            Self::Interest(text) => {
                let mut text = text.trim_ascii().to_owned();
                sanitize(&mut text, Item::TITLE_BYTES);
                if text::token_keys(&text).is_empty() {
                    return Err(Error::new(ErrorCode::InvalidOption, "an interest's text must hold a word"));
                }
                Self::Interest(text)
            }
            Self::ExcludedSite(site) => Self::ExcludedSite(parse_site(&site, "each of excludedSites")?),
            Self::Value { key, .. } if !(1..=MAX_KEY_BYTES).contains(&key.len()) => {
                return Err(Error::new(ErrorCode::InvalidOption, "each key of values must hold 1 to 300 bytes"));
            }
            Self::Value { text, .. } if text.len() > MAX_VALUE_BYTES => {
                return Err(Error::new(ErrorCode::TooLarge, "each of values must hold at most 64 kB"));
            }
            other => other,
        })
    }

    pub fn get_scope(&self) -> PreferenceScope {
        match self {
            Self::Rule(_) => PreferenceScope::Rules,
            Self::Value { key, .. } if key.starts_with(RULE_KEY_PREFIX) => PreferenceScope::Rules,
            Self::Interest(_) | Self::Ignore(_) => PreferenceScope::Interests,
            Self::ExcludedSite(_) | Self::Personalise(_) | Self::Value { .. } => PreferenceScope::Settings,
            Self::Removed { scope, .. } => *scope,
        }
    }

    pub fn is_removal(&self) -> bool {
        matches!(self, Self::Removed { .. })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PreferenceEntry {
    /// Random. It identifies an interest, and breaks ties between equal times.
    pub id: u64,
    pub time: i64,
    pub preference: Preference,
}

impl PreferenceEntry {
    pub fn new(preference: Preference, time: i64) -> Self {
        Self { id: generate_id(), time, preference }
    }

    /// See [`Preference::normalize`]. Also checks that an export can represent the entry's numbers.
    pub fn normalize(self) -> Result<Self, Error> {
        if self.id.max(self.time.unsigned_abs()) > MAX_SAFE_INTEGER {
            return Err(Error::new(ErrorCode::InvalidOption, "a preference's id and time must be safe integers"));
        }
        Ok(Self { preference: self.preference.normalize()?, ..self })
    }

    /// Returns the entry's key in the map, a hash of 53 bits. Removals store it, so it must not change.
    pub fn hash_subject(&self) -> u64 {
        let hash = match &self.preference {
            Preference::Rule(rule) => rule.subject(),
            Preference::Interest(text) => !hash_subject(Target::Word, text),
            Preference::Ignore(_) => self.id,
            Preference::ExcludedSite(site) => !hash_subject(Target::Site, site),
            Preference::Personalise(_) => 0,
            Preference::Value { key, .. } => xxh64(key.as_bytes(), u64::MAX),
            Preference::Removed { subject, .. } => *subject,
        };
        hash & MAX_SAFE_INTEGER
    }

    /// Returns the entry that removes this one.
    pub fn to_removal(&self, time: i64) -> Self {
        Self::new(Preference::Removed { scope: self.preference.get_scope(), subject: self.hash_subject() }, time)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Preferences {
    /// It belongs to the device, so it is not an entry and is not exported.
    pub paused: bool,
    /// Ordered by time, then id. Each subject has at most one.
    pub entries: Vec<PreferenceEntry>,
}

impl Preferences {
    /// Applies local changes. Each is dated after the entry that it replaces, so it wins even if the clock is behind.
    /// Writing a setting's current value, or removing what is absent, changes nothing.
    pub fn update(&mut self, changes: Vec<PreferenceEntry>) -> Result<(), Error> {
        let Some(now) = changes.first().map(|change| change.time) else { return Ok(()) };
        let mut times = self.entries.iter().map(|entry| entry.time);
        let mut next_time = times.rfind(|&time| time <= now + MAX_LEAD_MS).map_or(now, |latest| now.max(latest + 1));
        let mut map = self.take_map();
        for change in changes {
            let subject = change.hash_subject();
            let current = map.get(&subject);
            let is_redundant = match &change.preference {
                Preference::Removed { .. } => current.is_none_or(|current| current.preference.is_removal()),
                Preference::Rule(_) | Preference::Interest(_) | Preference::Ignore(_) => false,
                setting => current.is_some_and(|current| current.preference == *setting),
            };
            if !is_redundant {
                let time = current.map_or(next_time, |current| next_time.max(current.time.saturating_add(1)));
                map.insert(subject, PreferenceEntry { time: time.min(MAX_SAFE_INTEGER as i64), ..change });
                next_time += 1;
            }
        }
        self.store_map(map)
    }

    /// Merges entries from another device. For each subject the later entry wins.
    pub fn merge(&mut self, entries: Vec<PreferenceEntry>) -> Result<(), Error> {
        let mut map = self.take_map();
        for entry in entries {
            let subject = entry.hash_subject();
            if map.get(&subject).is_none_or(|current| (current.time, current.id) < (entry.time, entry.id)) {
                map.insert(subject, entry);
            }
        }
        self.store_map(map)
    }

    /// Returns the part that outlasts a wipe: the pause, the settings and the removals.
    pub fn to_retained(&self) -> Self {
        let entries = self.entries.iter().filter(|entry| !is_wiped(entry)).cloned().collect();
        Self { paused: self.paused, entries }
    }

    /// Yields the entries that a wipe drops.
    pub fn iter_wiped(&self) -> impl Iterator<Item = &PreferenceEntry> {
        self.entries.iter().filter(|entry| is_wiped(entry))
    }

    pub fn to_settings(&self) -> Settings {
        let mut settings = Settings { paused: self.paused, ..Settings::default() };
        for entry in &self.entries {
            match &entry.preference {
                Preference::ExcludedSite(site) => settings.excluded_sites.push(site.clone()),
                Preference::Personalise(is_on) => settings.personalise = *is_on,
                _ => {}
            }
        }
        settings
    }

    /// Returns the rows behind all removed interests.
    pub fn collect_ignored_rows(&self) -> Tombstones {
        let mut ignored = Tombstones::default();
        for entry in &self.entries {
            if let Preference::Ignore(rows) = &entry.preference {
                ignored.merge(rows);
            }
        }
        ignored
    }

    /// Returns the preferences that `other` lacks or has with another value. Removals are left out.
    pub fn subtract(&self, other: &Self) -> Vec<&Preference> {
        let others: FxHashMap<_, _> =
            other.entries.iter().map(|entry| (entry.hash_subject(), &entry.preference)).collect();
        let differs = |entry: &&PreferenceEntry| {
            !entry.preference.is_removal() && others.get(&entry.hash_subject()) != Some(&&entry.preference)
        };
        self.entries.iter().filter(differs).map(|entry| &entry.preference).collect()
    }

    fn take_map(&mut self) -> FxHashMap<u64, PreferenceEntry> {
        std::mem::take(&mut self.entries).into_iter().map(|entry| (entry.hash_subject(), entry)).collect()
    }

    /// Fails if a limit is exceeded. The caller must then discard `self`.
    fn store_map(&mut self, map: FxHashMap<u64, PreferenceEntry>) -> Result<(), Error> {
        self.entries = map.into_values().collect();
        self.entries.sort_by_cached_key(|entry| (entry.time, entry.id));
        let [mut rule_count, mut site_count, mut value_bytes, mut removal_count] = [0; 4];
        for entry in &self.entries {
            match &entry.preference {
                Preference::Rule(_) | Preference::Interest(_) | Preference::Ignore(_) => rule_count += 1,
                Preference::ExcludedSite(_) => site_count += 1,
                Preference::Value { key, text } => value_bytes += key.len() + text.len(),
                Preference::Removed { .. } => removal_count += 1,
                Preference::Personalise(_) => {}
            }
        }
        let oldest_removals = self.entries.extract_if(.., |entry| entry.preference.is_removal());
        oldest_removals.take(removal_count.saturating_sub(MAX_REMOVALS)).for_each(drop);
        let (code, message) = if rule_count > MAX_RULES {
            (ErrorCode::TooLarge, "a profile holds at most 50,000 rules and added interests")
        } else if site_count > MAX_EXCLUDED_SITES {
            (ErrorCode::InvalidOption, "excludedSites must hold at most 10,000 sites")
        } else if value_bytes > MAX_TOTAL_VALUE_BYTES {
            (ErrorCode::TooLarge, "values must come to at most 4 MB in all")
        } else {
            return Ok(());
        };
        Err(Error::new(code, message))
    }
}

fn is_wiped(entry: &PreferenceEntry) -> bool {
    !entry.preference.is_removal() && entry.preference.get_scope() != PreferenceScope::Settings
}

//! What the person has decided, as opposed to what was learned: settings, rules, added and removed interests.

mod index;
mod ingest_filter;
mod preferences;
mod subject;

pub use index::RuleIndex;
pub use ingest_filter::IngestFilter;
pub use preferences::{Preference, PreferenceEntry, PreferenceScope, Preferences};
pub(crate) use subject::SubjectMatcher;

use crate::{
    Error, ErrorCode, Item,
    event::{sanitize, truncate_utf8},
    matching::{Phrase, SiteSet, parse_site},
    redact::RedactedUrl,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// Settings that persist and apply in every tab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
    /// Learn nothing.
    pub paused: bool,
    /// False returns every list as it came.
    pub personalise: bool,
    /// Never learn from these sites or their subdomains.
    pub excluded_sites: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { paused: false, personalise: true, excluded_sites: Vec::new() }
    }
}

/// The settings to change. `None` leaves a setting as it is.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SettingsChange {
    /// See [`Settings::paused`].
    pub paused: Option<bool>,
    /// See [`Settings::personalise`].
    pub personalise: Option<bool>,
    /// See [`Settings::excluded_sites`].
    pub excluded_sites: Option<Vec<String>>,
}

/// What a rule applies to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// A host and its subdomains. `www.example.com` also covers `example.com`, and no other subdomain of it.
    Site,
    /// A host (or none) and the first segments of a path: `example.com/docs`, `/docs`. With a query, one page.
    Path,
    /// A word, phrase or sign in the title, text, tags, id or URL, plain or inflected.
    Word,
    /// The id of a meaning pack's topic.
    Topic,
}

/// What a rule does, in ascending priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Above every item without a rule.
    #[default]
    Raise,
    /// Below every item without a rule.
    Lower,
    /// First.
    Pin,
    /// Last, and flagged.
    Block,
}

/// An explicit rule, which overrides anything learned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Rule {
    /// How `value` is read.
    pub kind: Target,
    /// The site, path, word or topic.
    pub value: String,
    /// What happens to the items that match.
    pub action: Action,
}

impl Rule {
    /// Validates `value`, and converts it to the form that is stored.
    pub(crate) fn normalize(mut self) -> Result<Self, Error> {
        let invalid =
            |expected: &str| Err(Error::new(ErrorCode::InvalidOption, format!("a rule's value must hold {expected}")));
        let mut value = self.value.trim_ascii().to_owned();
        match self.kind {
            Target::Site => value = parse_site(&value, "a site rule's value")?,
            Target::Path => match normalize_path(&value) {
                Some(path) => value = path,
                None => return invalid("a path, such as example.com/docs or /docs"),
            },
            _ if value.len() > Item::TITLE_BYTES => return invalid("at most 300 bytes"),
            _ if Phrase::new(&value).is_none() => return invalid("a word or a topic"),
            _ => sanitize(&mut value, Item::TITLE_BYTES),
        }
        self.value = value;
        Ok(self)
    }

    /// A hash of what the rule applies to. It is equal for all spellings of one site, path, word or topic.
    pub(crate) fn subject(&self) -> u64 {
        hash_subject(self.kind, &self.value)
    }
}

/// Returns the stored form of a path rule's value, or `None` if `value` has no path.
fn normalize_path(value: &str) -> Option<String> {
    let url = RedactedUrl::new(truncate_utf8(value, Item::NAME_BYTES));
    let with_host = url.parse_as_host().map(|parsed| RedactedUrl::new(parsed.as_str()));
    let url = with_host.filter(|url| !url.path().is_empty()).unwrap_or(url);
    if url.path().is_empty() && !url.has_query() {
        return None;
    }
    // Without the slashes, "intranet/docs" would read back as a relative path.
    let slashes = if url.host().is_empty() || url.host().contains('.') { "" } else { "//" };
    Some(format!("{slashes}{}/{}{}", url.host(), url.path(), url.query()))
}

fn hash_subject(kind: Target, value: &str) -> u64 {
    match kind {
        Target::Site => SiteSet::key(value),
        Target::Path => {
            let url = if value.starts_with('/') { RedactedUrl::new(value) } else { RedactedUrl::from_host(value) };
            path_subject(url.host(), url.path(), &url.hashed_query())
        }
        Target::Word => Phrase::new(value).map_or(0, |term| term.identity().rotate_left(1)),
        Target::Topic => xxh64(value.to_ascii_lowercase().as_bytes(), kind as u64),
    }
}

fn path_subject(host: &str, path: &str, hashed_query: &str) -> u64 {
    xxh64([host, "/", path, hashed_query].concat().to_ascii_lowercase().as_bytes(), Target::Path as u64)
}

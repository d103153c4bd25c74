//! The reasons for an item's rank, as data that the caller can phrase or translate.

use crate::rules::Rule;
use serde::Serialize;

/// One contribution to an item's score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Reason {
    /// In log-odds. A positive value ranks the item higher.
    pub effect: f32,
    /// The fact behind the contribution.
    pub cause: Cause,
}

/// A fact about the learned events that affects an item's score. In JavaScript, related variants share a `kind` and
/// differ in their fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each variant documents its fields")]
#[non_exhaustive]
pub enum Cause {
    /// The person opened or liked other pages on this site, or under this path prefix.
    Site { site: String },
    /// They clicked this site several times for queries that share a word with this one. `query` is true.
    #[serde(rename = "site")]
    SiteForQuery { site: String, query: bool },
    /// They opened or liked other items with these tags.
    Tags { tags: Vec<String> },
    /// They opened or liked other items with these words.
    Words { words: Vec<String> },
    /// It is similar to the item with this title, which they opened at this time.
    Similar { title: String, time: i64 },
    /// It is similar to the item with this title, which they liked at this time and did not open. `liked` is true.
    #[serde(rename = "similar")]
    SimilarToLiked { title: String, time: i64, liked: bool },
    /// It belongs to the interest with this label.
    Interest { label: String },
    /// They clicked this item for this query, or for a query that starts with it.
    Query,
    /// They opened this item.
    Opened,
    /// They skipped this item several times and opened others.
    Passed,
    /// They liked this item.
    Liked,
    /// They disliked this item.
    Disliked,
    /// It is similar to the disliked item with this title, which may be empty.
    #[serde(rename = "disliked")]
    SimilarToDisliked { title: String },
    /// They disliked several other pages on this site.
    #[serde(rename = "disliked")]
    SiteDisliked { site: String },
    /// People with similar interests open it more often, or less often, than others do.
    Group,
    /// It has no evidence of its own, but the items that it passed have lower scores.
    Others,
    /// In a recommendation: it is similar to the `like` items or to the current page.
    Related,
    /// From a catalogue: other people often chose it, or bought it, with the item that has this title.
    Together { title: String, bought: bool },
    /// From a catalogue: many people chose it, in the last week or overall.
    #[serde(rename_all = "camelCase")]
    Popular { this_week: bool },
    /// In a recommendation: it was published recently.
    New,
    /// In a recommendation: it is included for exploration.
    Explore,
    /// This site, path or word rule decides it.
    Rule { rule: Rule },
    /// This topic rule decides it. `label` is the topic's name.
    #[serde(rename = "rule")]
    TopicRule { rule: Rule, label: String },
}

//! One labelled entry of a summary.

use serde::Serialize;

/// An interest, site, word or topic, with its weight.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Weighted {
    /// The display name.
    pub label: String,
    /// The fraction of the opened weight, in [0, 1]. It is 0 for an added interest.
    pub weight: f32,
    /// The id of an interest or a topic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// For an interest: whether the person added it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<bool>,
    /// For a subtopic: the id of its parent topic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
}

//! The JavaScript representation of a stored item.

use penchant::Item;
use serde::Serialize;
use tsify::Tsify;

/// An item from a history or a catalogue's file, without the fields that it lacks.
#[derive(Serialize, Tsify)]
pub struct StoredItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tags: Option<Vec<String>>,
    /// Only from a catalogue.
    #[serde(skip_serializing_if = "Option::is_none")]
    published: Option<i64>,
    #[serde(rename = "isPublic", skip_serializing_if = "Option::is_none")]
    #[tsify(type = "true")]
    is_public: Option<bool>,
}

impl From<Item> for StoredItem {
    fn from(Item { id, url, title, text, tags, published, is_public, .. }: Item) -> Self {
        let [id, url, title, text] = [id, url, title, text].map(|text| (!text.is_empty()).then_some(text));
        Self {
            id,
            url,
            title,
            text,
            tags: (!tags.is_empty()).then_some(tags),
            published,
            is_public: is_public.then_some(true),
        }
    }
}

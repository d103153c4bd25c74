use crate::{
    Error, ErrorCode,
    redact::{self, RedactedUrl},
};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// An entry of a list. Every field may be empty. Identity is `id`, else `url`, else `title`.
#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Item {
    /// Your own identifier for the item.
    pub id: String,
    /// Absolute, relative, or only a host.
    pub url: String,
    /// The first 300 bytes count.
    pub title: String,
    /// A snippet or summary. The first 1,000 bytes count.
    pub text: String,
    /// The first 32 count.
    pub tags: Vec<String>,
    /// Your own embedding, in place of a meaning pack.
    pub vector: Embedding,
    /// The search engine's own score, where higher is better. It is not stored.
    #[serde(skip)]
    pub score: Option<f32>,
    /// Its publication time, in Unix milliseconds. It is not stored.
    #[serde(skip)]
    pub published: Option<i64>,
    /// Set it when anyone can open `url` without signing in. The URL is then stored in clear, so that
    /// [`Item::link`] always has a result.
    #[serde(skip)]
    pub is_public: bool,
}

impl Item {
    pub const NAME_BYTES: usize = 2048;
    pub const TITLE_BYTES: usize = 300;
    pub const TEXT_BYTES: usize = 1000;
    pub const TAGS: usize = 32;

    /// An item with a URL and a title.
    pub fn page(url: impl Into<String>, title: impl Into<String>) -> Self {
        Self { url: url.into(), title: title.into(), ..Self::default() }
    }

    /// Separates the fields that `from_fields` reads. This byte does not occur in UTF-8.
    pub(crate) const END_OF_FIELD: u8 = 0xFF;

    /// Decodes an id, URL, title, text and tags that an index has concatenated.
    pub(crate) fn from_fields(fields: &[u8]) -> Self {
        let mut item = Self::default();
        for (index, field) in fields.split(|&byte| byte == Self::END_OF_FIELD).enumerate() {
            let field = str::from_utf8(field).unwrap_or_default().to_owned();
            match [&mut item.id, &mut item.url, &mut item.title, &mut item.text].get_mut(index) {
                Some(text) => **text = field,
                None => item.tags.push(field),
            }
        }
        item
    }

    /// Truncates the fields to their limits and redacts their secrets. Doing so again changes nothing.
    pub(crate) fn sanitize(&mut self) {
        let redact_url = if self.is_public { redact::redact_public_url } else { redact_private_url };
        redact_within(&mut self.url, Self::NAME_BYTES, |url| redact_url(url).into());
        (self.score, self.published) = (None, None);
        self.tags.truncate(Self::TAGS);
        redact_within(&mut self.id, Self::NAME_BYTES, redact::redact_id);
        sanitize(&mut self.title, Self::TITLE_BYTES);
        sanitize(&mut self.text, Self::TEXT_BYTES);
        self.tags.iter_mut().for_each(|tag| sanitize(tag, Self::TITLE_BYTES));
        self.tags.retain(|tag| !tag.is_empty());
    }

    /// Replaces the hashes in the id and URL with the marker. An export does this to events of storage formats 1 and 2,
    /// which also hashed guessable secrets.
    pub(crate) fn mask_hashes(&mut self) {
        for field in [&mut self.id, &mut self.url] {
            *field = redact::mask_hashes(std::mem::take(field)).into_owned();
        }
    }

    /// A URL that opens this stored item. `None` when that needs a part of the URL that was redacted.
    pub fn link(&self) -> Option<String> {
        redact::build_link(&self.url, self.is_public)
    }

    /// Whether it has no field to store.
    pub(crate) fn is_blank(&self) -> bool {
        self.id.is_empty() && self.vector.0.is_empty() && self.texts().all(str::is_empty)
    }

    /// The fields that contain words.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.title, &self.text, &self.url].into_iter().chain(&self.tags).map(String::as_str)
    }
}

fn redact_private_url(url: &str) -> String {
    RedactedUrl::new(url).as_str().to_owned()
}

/// The longest prefix of `text` that has at most `max_bytes` bytes.
pub fn truncate_utf8(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

/// Truncates `text` to `max_bytes` and redacts its secrets.
pub fn sanitize(text: &mut String, max_bytes: usize) {
    redact_within(text, max_bytes, redact::redact_secrets);
}

/// Applies `redact` until a fixed point, so that an export imports unchanged. Redaction can lengthen a text, so the
/// input is shortened until the result has at most `max_bytes`.
fn redact_within(text: &mut String, max_bytes: usize, redact: impl Fn(&str) -> Cow<'_, str>) {
    const MAX_ITERATIONS: usize = 64;
    text.truncate(text.floor_char_boundary(max_bytes));
    for _ in 0..MAX_ITERATIONS {
        match redact(text) {
            redacted if redacted == *text => return,
            redacted if redacted.len() <= max_bytes => *text = redacted.into_owned(),
            _ => text.truncate(text.floor_char_boundary(text.len() * 7 / 8)),
        }
    }
    text.clear();
}

/// An embedding from any model, reduced to 128 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Embedding(pub(crate) Vec<i8>);

impl Embedding {
    pub const DIMENSIONS: usize = crate::math::vector::DIMENSIONS;
    pub const MAX_LENGTH: usize = 8192;

    /// Takes up to 8,192 finite numbers. Longer vectors than 128 are folded with fixed random signs, which keeps
    /// their angles to within about 0.1.
    pub fn new(values: &[f32]) -> Result<Self, Error> {
        if values.len() > Self::MAX_LENGTH || !values.iter().all(|value| value.is_finite()) {
            return Err(Error::new(ErrorCode::InvalidItem, "vector must hold at most 8,192 finite numbers"));
        }
        let mut folded = vec![0.0; values.len().min(Self::DIMENSIONS)];
        for (index, &value) in values.iter().enumerate() {
            let sign = if crate::analysis::text::combine_hashes(index as u32, 1) >> 31 == 0 { 1.0 } else { -1.0 };
            folded[index % Self::DIMENSIONS] += sign * f64::from(value);
        }
        Ok(Self::from_folded(&folded))
    }

    pub(crate) fn from_folded(folded: &[f64]) -> Self {
        let largest = folded.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
        Self(folded.iter().map(|value| (value / largest * 127.0).round_ties_even() as i8).collect::<Vec<_>>())
    }
}

//! Item identity. Every comparison of two items or pages in the workspace goes through [`ItemKey`].

use crate::{
    Item,
    analysis::text::combine_hashes,
    event::truncate_utf8,
    redact::{MARKER, RedactedUrl, redact_id, redact_secrets},
};
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// Hashes of the parts that identify an item. Each is 0 when the item lacks that part, and odd otherwise.
///
/// Two items are the same if their ids are equal or, unless both have an id, their URLs are. A relative URL equals an
/// absolute one with its path: `/a` is `https://example.com/a`, which is not `https://example.org/a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct ItemKey {
    /// The id or, for an item with neither id nor URL, the title.
    pub id: u32,
    /// The host and port.
    pub host: u32,
    /// The path, query and fragment.
    pub path: u32,
    /// The path and query. Its bits are independent of those of `path`.
    pub page: u32,
    /// The `path` that this item has in an event of storage format 1 or 2, if that differs.
    pub legacy_path: u32,
    pub legacy_page: u32,
}

fn shorten_hash(hash: Option<u64>) -> u32 {
    hash.map_or(0, |hash| hash as u32 | 1)
}

impl ItemKey {
    /// `url` is the parsed `item.url`. Also returns a 64-bit hash of the id, else the URL, else the title, or 0.
    pub fn new(item: &Item, url: &RedactedUrl) -> (Self, u64) {
        Self::from_fields(&item.id, url, &item.title)
    }

    pub fn from_item(item: &Item) -> Self {
        Self::new(item, &RedactedUrl::new(truncate_utf8(&item.url, Item::NAME_BYTES))).0
    }

    /// The key of the whole page at `url`, without its fragment.
    pub fn from_url(url: &str) -> Self {
        Self::from_page(&RedactedUrl::new(truncate_utf8(url, Item::NAME_BYTES)))
    }

    /// [`Self::from_url`] for a parsed URL.
    pub fn from_page(url: &RedactedUrl) -> Self {
        Self::from_hashes(None, url, |path_hash| path_hash).0
    }

    /// [`Self::new`] for borrowed fields. They are redacted first, so an item has the same key before it is stored.
    pub fn from_fields(id: &str, url: &RedactedUrl, title: &str) -> (Self, u64) {
        let hash_title = |seed| {
            let title = redact_secrets(truncate_utf8(title, Item::TITLE_BYTES));
            (!title.is_empty()).then(|| xxh64(title.as_bytes(), seed))
        };
        // Different secrets are redacted to the same marker, so the title distinguishes such ids and URLs.
        let id_hash = match id {
            "" if url.as_str().is_empty() => hash_title(0),
            "" => None,
            id => {
                let id = redact_id(truncate_utf8(id, Item::NAME_BYTES));
                let hash = xxh64(id.as_bytes(), 0);
                let has_marker = id.as_bytes().contains(&b'[') && id.contains(MARKER);
                has_marker.then(|| hash_title(hash)).flatten().or((id != MARKER).then_some(hash))
            }
        };
        Self::from_hashes(id_hash, url, |mut hash| {
            if !url.fragment().is_empty() {
                hash = xxh64(url.fragment().as_bytes(), hash);
            }
            if url.has_marker() { hash_title(hash).unwrap_or(hash) } else { hash }
        })
    }

    fn from_hashes(id: Option<u64>, url: &RedactedUrl, refine_path_hash: impl Fn(u64) -> u64) -> (Self, u64) {
        let (host, page) = (url.host_hash(), (!url.as_str().is_empty()).then(|| url.path_hash()));
        let (path, legacy_page) = (page.map(&refine_path_hash), url.legacy_path_hash());
        // An event of format 1 or 2 has a hash where `url` has the marker, so its key does not include the title.
        let legacy_path = legacy_page.map(|hash| if url.has_marker() { hash } else { refine_path_hash(hash) });
        let key = Self {
            id: shorten_hash(id),
            host: shorten_hash(host),
            path: shorten_hash(path),
            page: shorten_hash(page.map(|hash| hash >> 32)),
            legacy_path: shorten_hash(legacy_path),
            legacy_page: shorten_hash(legacy_page.map(|hash| hash >> 32)),
        };
        (key, id.or(path.map(|path| path ^ host.unwrap_or(0).rotate_left(1))).unwrap_or(0))
    }

    /// The keys under which to index and look up the item, the most specific first.
    pub fn lookup_keys(self) -> impl Iterator<Item = u32> {
        let with_host = |path| if self.host == 0 || path == 0 { 0 } else { combine_hashes(self.host, path) | 1 };
        let keys = [self.id, with_host(self.path), self.path, with_host(self.legacy_path), self.legacy_path];
        keys.into_iter().take(if self.legacy_path == 0 { 3 } else { 5 }).filter(|&key| key != 0)
    }

    /// Whether two items that share a lookup key are the same: their ids are equal or, if one has none, their hosts do
    /// not differ.
    pub fn is_compatible(self, other: Self) -> bool {
        if self.id == 0 || other.id == 0 { self.has_compatible_host(other) } else { self.id == other.id }
    }

    fn has_compatible_host(self, other: Self) -> bool {
        self.host == 0 || other.host == 0 || self.host == other.host
    }

    /// Whether `field` of either key equals the other's, in its current or its legacy form.
    fn matches_field(self, other: Self, field: impl Fn(Self) -> (u32, u32)) -> bool {
        let ((current, legacy), (other_current, other_legacy)) = (field(self), field(other));
        current != 0
            && other_current != 0
            && (current == other_current || current == other_legacy || legacy == other_current)
    }

    fn has_same_page_hash(self, other: Self) -> bool {
        self.matches_field(other, |key| (key.page, key.legacy_page))
    }

    pub fn is_same(self, other: Self) -> bool {
        if self.id != 0 && other.id != 0 {
            return self.id == other.id;
        }
        self.matches_field(other, |key| (key.path, key.legacy_path))
            && self.has_same_page_hash(other)
            && self.has_compatible_host(other)
    }

    /// Whether they are the same item, or their URLs differ at most in the fragment.
    pub fn is_same_page(self, other: Self) -> bool {
        (self.id != 0 && self.id == other.id) || (self.has_same_page_hash(other) && self.has_compatible_host(other))
    }

    /// Fills the parts that this key lacks from `other`.
    pub fn merge(self, other: Self) -> Self {
        let select = |own: u32, fallback: u32| if own == 0 { fallback } else { own };
        let with_path = if self.path == 0 { other } else { self };
        Self { id: select(self.id, other.id), host: select(self.host, other.host), ..with_path }
    }

    /// This key with only the URL.
    pub fn without_id(self) -> Self {
        Self { id: 0, ..self }
    }
}

/// Numbers distinct items from 0, in order of first appearance.
#[derive(Default)]
pub struct ItemInterner {
    keys: Vec<ItemKey>,
    /// By the 64-bit hash from [`ItemKey::new`].
    index_by_identity: FxHashMap<u64, u32>,
    /// The first item under each lookup key of a URL.
    index_by_url: FxHashMap<u32, u32>,
}

impl ItemInterner {
    /// Takes the result of [`ItemKey::new`]. Returns the item's index, or `None` if it has no identity.
    pub fn intern(&mut self, (key, identity): (ItemKey, u64)) -> Option<u32> {
        let url_keys = || key.without_id().lookup_keys();
        let find_by_url = || {
            let mut candidates = url_keys().filter_map(|url_key| self.index_by_url.get(&url_key).copied());
            candidates.find(|&index| self.keys[index as usize].is_same(key))
        };
        let next_index = (identity != 0).then_some(self.keys.len() as u32)?;
        let index = *self.index_by_identity.entry(identity).or_insert_with(|| find_by_url().unwrap_or(next_index));
        match self.keys.get_mut(index as usize) {
            Some(known) if *known == key => return Some(index),
            Some(known) => *known = key.merge(*known),
            None => self.keys.push(key),
        }
        for url_key in url_keys() {
            self.index_by_url.entry(url_key).or_insert(index);
        }
        Some(index)
    }
}

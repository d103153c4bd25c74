//! Matches items against URLs. A URL covers its page with any fragment.

use crate::{
    event::{Item, truncate_utf8},
    item_key::ItemKey,
    redact::{RedactedUrl, is_url},
    url::ParsedUrl,
};
use rustc_hash::FxHashMap;

/// The fields of `item` that hold a URL, the most reliable last: its title and its id if they are URLs, then its `url`.
pub(super) fn url_fields(item: &Item) -> impl Iterator<Item = &str> {
    let (id, title) = (truncate_utf8(&item.id, Item::NAME_BYTES), truncate_utf8(&item.title, Item::TITLE_BYTES));
    let holds_url = |text: &str, delimiters: &[char]| {
        let replaces_url = item.url.is_empty() && text.contains(delimiters) && !text.contains(' ');
        replaces_url
            || (memchr::memchr3(b'/', b'?', b'@', text.as_bytes()).is_some() || text.contains('#')) && is_url(text)
    };
    let title = holds_url(title, &['.']).then_some(title);
    let id = holds_url(id, &['.', '/']).then_some(id);
    [title, id, Some(truncate_utf8(&item.url, Item::NAME_BYTES))].into_iter().flatten()
}

/// "obsidian.md" may be a host or a file, so it yields both, in that order.
fn parse_ambiguous_url(url: &str) -> impl Iterator<Item = RedactedUrl> {
    let as_host = ParsedUrl::new(url).parse_as_host().map(|url| RedactedUrl::new(url.as_str()));
    as_host.into_iter().chain([RedactedUrl::new(url)]).filter(|url| !url.as_str().is_empty())
}

/// Every URL that locates `item`, the most reliable last.
pub fn parse_item_urls(item: &Item) -> Vec<RedactedUrl> {
    url_fields(item).flat_map(parse_ambiguous_url).collect()
}

#[derive(Clone, Default)]
pub struct PageSet {
    /// The key of each page, under each of its lookup keys.
    keys: FxHashMap<u32, Vec<ItemKey>>,
    path_hashes: Vec<u64>,
}

impl PageSet {
    pub fn new(urls: &[String]) -> Self {
        let mut pages = Self::default();
        for url in urls.iter().flat_map(|url| parse_ambiguous_url(truncate_utf8(url, Item::NAME_BYTES))) {
            let key = ItemKey::from_page(&url);
            key.lookup_keys().for_each(|lookup_key| pages.keys.entry(lookup_key).or_default().push(key));
            pages.path_hashes.push(url.path_hash());
        }
        pages
    }

    pub fn covers(&self, url: &RedactedUrl) -> bool {
        let key = ItemKey::from_page(url);
        key.lookup_keys().filter_map(|lookup_key| self.keys.get(&lookup_key)).flatten().any(|page| page.is_same(key))
    }

    pub fn covers_item(&self, item: &Item) -> bool {
        url_fields(item).flat_map(parse_ambiguous_url).any(|url| self.covers(&url))
    }

    /// The [`RedactedUrl::path_hash`] of each page.
    pub fn paths(&self) -> impl Iterator<Item = u64> {
        self.path_hashes.iter().copied()
    }
}

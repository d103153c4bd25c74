//! Finds items by their [`ItemKey`] or by the URL of their page.

use crate::{analysis::document::Document, item_key::ItemKey};

/// Built with `add`, then `sort`.
#[derive(Default)]
pub struct KeyIndex {
    keys: Vec<ItemKey>,
    /// `(hash, item)`, sorted. Every hash is odd.
    entries: Vec<(u32, u32)>,
}

impl KeyIndex {
    pub(super) fn add(&mut self, &Document { key, identity, .. }: &Document) {
        let (item, hashes) = (self.keys.len() as u32, key.lookup_keys().chain([identity as u32 | 1, key.page]));
        self.entries.extend(hashes.filter(|&hash| hash != 0).map(|hash| (hash, item)));
        self.keys.push(key);
    }

    pub(super) fn sort(&mut self) {
        self.entries.sort_unstable();
        self.entries.dedup();
        self.entries.shrink_to_fit();
    }

    pub fn get_key(&self, item: u32) -> ItemKey {
        self.keys[item as usize]
    }

    /// Returns the items that are indexed under `hash`, such as the low bits of a `Document::identity`.
    pub fn find_by_hash(&self, hash: u32) -> impl Iterator<Item = u32> {
        let start = self.entries.partition_point(|entry| entry.0 < hash | 1);
        self.entries[start..].iter().take_while(move |entry| entry.0 == hash | 1).map(|entry| entry.1)
    }

    /// Returns the item that `key` identifies or, for a key with a fragment that no item has, the item of its page.
    pub fn find_by_key(&self, key: ItemKey) -> Option<u32> {
        let mut matches = key.lookup_keys().flat_map(|hash| self.find_by_hash(hash));
        let is_compatible = |&item: &u32| self.get_key(item).is_compatible(key);
        matches.find(|&item| self.get_key(item).is_same(key)).or_else(|| self.find_on_page(key).find(is_compatible))
    }

    fn find_on_page(&self, key: ItemKey) -> impl Iterator<Item = u32> {
        self.find_by_hash(key.page).filter(move |&item| self.get_key(item).without_id().is_same_page(key.without_id()))
    }

    /// Returns the items on the page at `url`. The query string is ignored if no item has it.
    pub fn find_by_url(&self, url: &str) -> Vec<u32> {
        let find = |url: &str| Vec::from_iter(self.find_on_page(ItemKey::from_url(url)));
        let items = find(url);
        url.split_once('?').filter(|_| items.is_empty()).map_or(items, |(path, _)| find(path))
    }
}

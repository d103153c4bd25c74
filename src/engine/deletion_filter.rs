//! Tells other tabs about a deletion without storing what was deleted.
//!
//! A tab must not retry events that another tab was asked to delete in the meantime. For one day, the manifest holds
//! the period of each deletion and a 10-bit fingerprint of its site, page, item or word. One name in 1,024 shares a
//! fingerprint: too many to identify the name, and few enough that unrelated events are rarely dropped.

use crate::{
    event::{DAY, Record},
    item_key::ItemKey,
    matching::{SegmentedText, covering_site_keys, parse_item_urls},
    redact::RedactedUrl,
    storage::manifest::{DeletionFilter, Manifest},
};

const MAX_FILTERS: usize = 32;
const FILTER_LIFETIME_MS: u64 = DAY as u64;
/// A filter with more fingerprints stores none, and covers its whole period.
const MAX_FINGERPRINTS: usize = 256;

/// The discriminants are stored.
#[derive(Clone, Copy)]
pub enum FingerprintKind {
    Site,
    Page,
    Word,
    Item,
}

fn compute_fingerprint(kind: FingerprintKind, hash: u64) -> u32 {
    (kind as u32) << 10 | (hash >> 54) as u32
}

pub fn compute_fingerprints(kind: FingerprintKind, hashes: impl IntoIterator<Item = u64>) -> Vec<u32> {
    let fingerprints: Vec<u32> = hashes.into_iter().map(|hash| compute_fingerprint(kind, hash)).collect();
    if fingerprints.len() <= MAX_FINGERPRINTS { fingerprints } else { Vec::new() }
}

/// Yields the hashes to fingerprint an item by.
pub fn hash_item(key: ItemKey) -> impl Iterator<Item = u64> {
    key.lookup_keys().map(|key| u64::from(key) << 32)
}

impl DeletionFilter {
    /// True for every event that the deletion covers, with rare false positives.
    pub fn may_cover(&self, record: &Record) -> bool {
        let mut has_match = self.fingerprints.is_empty();
        let mut probe = |kind, hash| has_match |= self.fingerprints.contains(&compute_fingerprint(kind, hash));
        let mut words = SegmentedText::default();
        words.add(&record.query);
        words.stem_hashes().for_each(|key| probe(FingerprintKind::Word, key));
        covering_site_keys(&RedactedUrl::from_host(&record.site)).for_each(|site| probe(FingerprintKind::Site, site));
        for row in &record.rows {
            words.read_item(&row.item);
            words.stem_hashes().for_each(|key| probe(FingerprintKind::Word, key));
            hash_item(ItemKey::from_item(&row.item)).for_each(|hash| probe(FingerprintKind::Item, hash));
            for url in parse_item_urls(&row.item) {
                probe(FingerprintKind::Page, url.path_hash());
                covering_site_keys(&url).for_each(|site| probe(FingerprintKind::Site, site));
            }
        }
        has_match
            && record.is_within(self.since, self.until)
            && !(self.keep_likes && record.kind.is_explicit_feedback())
    }
}

impl Manifest {
    pub fn add_deletion_filter(&mut self, filter: DeletionFilter) {
        self.deletion_count = self.deletion_count.wrapping_add(1);
        self.deletion_filters.push(filter);
        self.deletion_filters.drain(..self.deletion_filters.len().saturating_sub(MAX_FILTERS));
    }

    /// Removes filters only from the front, because a tab finds those that it missed by counting back from the last.
    pub fn expire_deletion_filters(&mut self, now: i64) {
        let is_expired = |filter: &DeletionFilter| now.abs_diff(filter.created_at) > FILTER_LIFETIME_MS;
        if let Some(last_expired) = self.deletion_filters.iter().rposition(is_expired) {
            self.deletion_filters.drain(..=last_expired);
        }
    }
}

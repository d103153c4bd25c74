//! Statistics of individual items: opens, skips, likes, dislikes, and the queries that led to them.

use super::{
    decayed_counts::{DecayedCounts, to_minute},
    feedback::Feedback,
    query::Query,
    table::{BoundedHashMap, Entry},
    tuning::QUERY_CLICK_DECAY,
};
use crate::{
    analysis::{document::Document, text::combine_hashes},
    item_key::ItemKey,
    math::vector::{exp_of, ln},
};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// What the person did with one item.
#[derive(Clone, Copy, Default)]
pub struct ItemStatistics {
    /// Visits and clicks. A bounce adds a negligible positive amount.
    pub opened: DecayedCounts,
    /// How often another item of the same list was opened instead.
    pub skipped_count: f32,
    /// How often it was shown and not opened, and the Unix minute of the last time.
    pub shown_count: f32,
    pub shown_minute: i32,
    /// True if the latest rating is a like, and false if it is a dislike.
    pub is_liked: Option<bool>,
    /// Clicks on it for exactly the current query.
    pub query_clicks: QueryClickStats,
    /// Clicks on it for all queries that start with the current query.
    pub prefix_clicks: QueryClickStats,
    /// The maximum, over the query's words, of the clicks on its site for queries with that word.
    pub site_clicks: f32,
}

impl ItemStatistics {
    pub fn was_opened(&self) -> bool {
        self.opened.count > 0.0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ItemEntry {
    key: ItemKey,
    opened: DecayedCounts,
    skipped_count: f32,
    shown_count: f32,
    shown_minute: i32,
}

impl Entry for ItemEntry {
    /// The top bit is set for an opened item, so items that were only shown never evict it.
    fn retention_priority(&self) -> u32 {
        if self.opened.count > 0.0 {
            1 << 31 | self.opened.get_retention_priority() >> 1
        } else {
            (self.shown_minute ^ i32::MIN) as u32 >> 1
        }
    }
}

/// Maps a secondary lookup key of an opened item to the key of its entry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct KeyAlias {
    entry_key: u32,
    priority: u32,
}

impl Entry for KeyAlias {
    fn retention_priority(&self) -> u32 {
        self.priority
    }
}

/// Clicks on one target for one query. The entry under the query's own key counts all its clicks.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct QueryClickStats {
    pub counts: DecayedCounts,
    /// Clicks, each multiplied by `QUERY_CLICK_DECAY` for every later click for the query.
    pub recent_clicks: f32,
    /// The query's total click count when `recent_clicks` was updated.
    query_click_count: f32,
}

impl Entry for QueryClickStats {
    fn retention_priority(&self) -> u32 {
        self.counts.get_retention_priority()
    }
}

impl QueryClickStats {
    fn decay_to(self, query_click_count: f32) -> Self {
        let factor = exp_of(ln(QUERY_CLICK_DECAY) * (query_click_count - self.query_click_count).max(0.0));
        Self { recent_clicks: self.recent_clicks * factor, query_click_count, ..self }
    }
}

/// A like or a dislike.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Rating {
    lookup_key: u32,
    key: ItemKey,
    /// The sequence number shifted left by one. The low bit is set for a like.
    sequence: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ItemHistory {
    items: BoundedHashMap<ItemEntry>,
    aliases: BoundedHashMap<KeyAlias>,
    /// A separate table, because one search adds many keys, which would evict items.
    queries: BoundedHashMap<QueryClickStats>,
    /// One for each lookup key of a rated item, sorted by that key. Ratings are never evicted.
    #[serde(with = "crate::bytes::plain")]
    ratings: Vec<Rating>,
    rating_count: u32,
}

impl Default for ItemHistory {
    fn default() -> Self {
        Self {
            items: BoundedHashMap::new(1 << 15),
            aliases: BoundedHashMap::new(1 << 16),
            queries: BoundedHashMap::new(1 << 14),
            ratings: Vec::new(),
            rating_count: 0,
        }
    }
}

impl ItemHistory {
    pub fn is_valid(&self) -> bool {
        self.items.is_valid() && self.aliases.is_valid() && self.queries.is_valid()
    }

    /// Returns the item's entry and its table key. An opened entry takes precedence over one that was only shown.
    fn find_entry(&self, key: ItemKey) -> Option<(u32, &ItemEntry)> {
        let mut shown = None;
        for lookup_key in key.lookup_keys() {
            let aliased = std::iter::once_with(|| self.aliases.find(lookup_key).map(|alias| alias.entry_key));
            for entry_key in [lookup_key].into_iter().chain(aliased.flatten()) {
                match self.items.find(entry_key).filter(|entry| entry.key.is_compatible(key)) {
                    Some(entry) if entry.opened.count > 0.0 => return Some((entry_key, entry)),
                    entry => shown = shown.or(entry.map(|entry| (entry_key, entry))),
                }
            }
        }
        shown
    }

    /// Records that `document` was opened or shown.
    pub fn learn(&mut self, document: &Document, query: &Query, feedback: Feedback, time: i64) {
        let key = document.key;
        let existing_key = self.find_entry(key).map(|(entry_key, _)| entry_key);
        let Some(entry_key) = existing_key.or(key.lookup_keys().next()) else { return };
        let entry = self.items.entry(entry_key);
        entry.key = key.merge(entry.key);
        if feedback.shown_weight > 0.0 {
            entry.skipped_count += feedback.skipped_weight;
            entry.shown_count += feedback.shown_weight;
            entry.shown_minute = to_minute(time);
            return;
        }
        entry.opened.add(feedback.open_count, time);
        let alias = KeyAlias { entry_key, priority: entry.opened.get_retention_priority() };
        for lookup_key in key.lookup_keys().filter(|&lookup_key| lookup_key != entry_key) {
            *self.aliases.entry(lookup_key) = alias;
        }
        for &query_key in query.prefix_keys.iter().chain(&query.get_exact_key()) {
            self.add_click(query_key, entry_key, feedback.open_count, time);
        }
        for &word in query.words.iter().filter(|_| document.domain_key != 0) {
            self.add_click(word, document.domain_key, feedback.open_count, time);
        }
    }

    /// Records that `query_key` (a query, a prefix or a word) led to `target_key` (an item or a site).
    fn add_click(&mut self, query_key: u32, target_key: u32, amount: f32, time: i64) {
        let query_counts = &mut self.queries.entry(query_key).counts;
        query_counts.add(amount, time);
        let query_click_count = query_counts.count;
        let clicks = self.queries.entry(combine_hashes(query_key, target_key));
        *clicks = clicks.decay_to(query_click_count);
        clicks.recent_clicks = (clicks.recent_clicks + amount).max(0.0);
        clicks.counts.add(amount, time);
    }

    fn get_clicks(&self, query_key: u32, target_key: u32) -> QueryClickStats {
        let clicks = self.queries.find(combine_hashes(query_key, target_key));
        clicks.map_or_default(|clicks| clicks.decay_to(self.queries.get(query_key).counts.count))
    }

    /// Returns how often the page was opened before, with any fragment. A URL with a fragment is an item of its own,
    /// so this call counts the open for its page.
    pub fn count_page_open(&mut self, document: &Document, time: i64) -> f32 {
        match document.page_key.filter(|_| document.key.id == 0) {
            Some(page_key) if page_key != document.key.path => {
                let entry = self.items.entry(combine_hashes(page_key, !document.key.host));
                entry.opened.add(1.0, time);
                entry.opened.count - 1.0
            }
            _ => self.find_entry(document.key).map_or(0.0, |(_, entry)| entry.opened.count),
        }
    }

    pub fn set_rating(&mut self, key: ItemKey, is_liked: bool) {
        let sequence = self.rating_count << 1 | u32::from(is_liked);
        self.rating_count = self.rating_count.wrapping_add(1);
        for lookup_key in key.lookup_keys() {
            let rating = Rating { lookup_key, key, sequence };
            match self.search_ratings(lookup_key) {
                Ok(index) => self.ratings[index] = rating,
                Err(index) => self.ratings.insert(index, rating),
            }
        }
    }

    fn search_ratings(&self, lookup_key: u32) -> Result<usize, usize> {
        self.ratings.binary_search_by_key(&lookup_key, |rating| rating.lookup_key)
    }

    /// Returns true if the item's latest rating is a like, and false if it is a dislike.
    pub fn get_rating(&self, key: ItemKey) -> Option<bool> {
        let ratings =
            key.lookup_keys().filter_map(|lookup_key| self.ratings.get(self.search_ratings(lookup_key).ok()?));
        let latest = ratings.filter(|rating| rating.key.is_compatible(key)).map(|rating| rating.sequence).max();
        latest.map(|sequence| sequence & 1 == 1)
    }

    pub fn has_ratings(&self) -> bool {
        !self.ratings.is_empty()
    }

    /// Iterates over the table's slots. Most have a count of 0.
    pub fn iter_open_counts(&self) -> impl Iterator<Item = (ItemKey, DecayedCounts)> {
        self.items.entries().iter().map(|entry| (entry.key, entry.opened))
    }

    /// Returns the statistics of an item, without those that depend on a query.
    pub fn get(&self, key: ItemKey) -> ItemStatistics {
        self.get_for_query(key, 0, &Query::default())
    }

    /// Returns the statistics of an item on the site with `domain_key`, including the clicks for `query`.
    pub fn get_for_query(&self, key: ItemKey, domain_key: u32, query: &Query) -> ItemStatistics {
        let mut statistics = ItemStatistics { is_liked: self.get_rating(key), ..ItemStatistics::default() };
        if let Some((entry_key, entry)) = self.find_entry(key) {
            let ItemEntry { opened, skipped_count, shown_count, shown_minute, .. } = *entry;
            let [query_clicks, prefix_clicks] = [query.get_exact_key(), query.get_prefix_key()]
                .map(|query_key| query_key.map_or_default(|query_key| self.get_clicks(query_key, entry_key)));
            statistics = ItemStatistics {
                opened,
                skipped_count,
                shown_count,
                shown_minute,
                query_clicks,
                prefix_clicks,
                ..statistics
            };
        }
        for &word in query.words.iter().filter(|_| domain_key != 0) {
            statistics.site_clicks = statistics.site_clicks.max(self.get_clicks(word, domain_key).recent_clicks);
        }
        statistics
    }
}

//! Everything that recommending reads from a user's model, expressed in the terms of one catalogue.

use super::history::HistoryItem;
use crate::{
    Action, Item, Target,
    event::DAY,
    index::{Catalogue, EmbeddingSpace, ItemVector, center},
    item_key::ItemKey,
    math::sort::to_descending_key,
    math::vector::{self, DIMENSIONS, exp_of},
    model::{UserStatistics, recent::RecentInteractions},
    rank::Ranker,
};
use std::cmp::Reverse;

/// The maximum weight of one event, in plain visits.
const MAX_EVENT_WEIGHT: f32 = 4.0;
/// The maximum number of added interests, and of rules that lift items, that are searched for.
const MAX_PREFERENCES: usize = 24;
/// The number of titles that represent an interest with no recent item.
const TITLES_PER_INTEREST: usize = 3;
/// An impression lowers an item for about this many days, and each one also by this much for good.
const IMPRESSION_DECAY_DAYS: f32 = 7.0;
const LASTING_IMPRESSION_PENALTY: f32 = 0.3;
/// On the day of an impression, the penalty is at most this times the square of the number of impressions.
const SAME_DAY_IMPRESSION_PENALTY: f32 = 0.04;

/// A recently opened, liked or disliked item.
pub struct RecentItem<'a> {
    pub item: HistoryItem,
    pub title: &'a str,
    pub is_like_only: bool,
    interest_id: u64,
}

/// One of the model's interests.
pub struct InterestHistory {
    pub items: Vec<HistoryItem>,
    /// Its fraction of the user's attention.
    pub share: f32,
}

/// What a user has done with one item.
pub struct ItemActivity {
    pub is_opened_or_liked: bool,
    pub is_disliked: bool,
    /// 0 for an item that was never shown, and about 1 on the day after it was shown and not opened.
    pub impression_penalty: f32,
}

pub struct UserContext<'a> {
    pub ranker: &'a Ranker<'a>,
    catalogue: &'a Catalogue,
    statistics: &'a UserStatistics,
    day_start: i64,
    /// Six hours after the latest event, or the start of the day if that is later. It is constant throughout a day,
    /// and the last page read does not count all day as read this minute.
    pub time: i64,
    /// Whether the model's embeddings are in the catalogue's space.
    pub shares_embedding_space: bool,
    /// The latest first. Empty while personalisation is off.
    pub recent: Vec<RecentItem<'a>>,
    pub disliked: Vec<RecentItem<'a>>,
}

impl<'a> UserContext<'a> {
    /// `day` counts days since the Unix epoch.
    pub fn new(ranker: &'a Ranker<'a>, catalogue: &'a Catalogue, day: i64) -> Self {
        let (statistics, day_start) = (&ranker.model.statistics, day * DAY);
        let time = (statistics.decay.get_latest_time().unwrap_or(0).min(day_start + DAY) + DAY / 4).max(day_start);
        let shares_embedding_space = match statistics.caller_vectors.is_empty() {
            true => ranker.meaning.is_some_and(|pack| catalogue.space.is_from_pack(pack)),
            false => catalogue.space == EmbeddingSpace::Caller,
        };
        let (recent, disliked) = Default::default();
        let mut user =
            Self { ranker, catalogue, statistics, day_start, time, shares_embedding_space, recent, disliked };
        if ranker.is_personal() {
            user.recent =
                user.read_interactions(&statistics.recent, |weight, time| weight / statistics.decay.get_scale(time));
            user.disliked = user.read_interactions(&statistics.dislikes, |weight, _| weight);
        }
        user
    }

    /// `to_visits` converts a stored weight and its time to plain visits.
    fn read_interactions(
        &self,
        recent: &'a RecentInteractions,
        to_visits: impl Fn(f32, i64) -> f32,
    ) -> Vec<RecentItem<'a>> {
        let mut slots: Vec<usize> =
            (0..recent.interactions.len()).filter(|&slot| recent.interactions[slot].weight > 0.0).collect();
        slots.sort_by_key(|&slot| (Reverse(recent.interactions[slot].time), recent.get_age(slot)));
        let read_slot = |slot: usize| {
            let (interaction, embedding) = (&recent.interactions[slot], &recent.embeddings[slot]);
            let index = self.catalogue.keys.find_by_key(interaction.key);
            let vector = index.is_none().then(|| {
                let has_embedding = self.shares_embedding_space && *embedding != [0; DIMENSIONS];
                let centered =
                    || vector::compact(&center(&vector::expand(embedding), &self.catalogue.embedding_center));
                let terms = interaction.terms.iter().filter_map(|&key| self.catalogue.terms.find_term(key)).collect();
                Box::new(ItemVector { terms, embedding: has_embedding.then(centered) })
            });
            let weight = to_visits(interaction.weight, interaction.time).min(MAX_EVENT_WEIGHT);
            RecentItem {
                item: HistoryItem { index, vector, weight, time: interaction.time },
                title: &interaction.title,
                is_like_only: interaction.is_like_only,
                interest_id: interaction.interest_id,
            }
        };
        slots.into_iter().map(read_slot).collect()
    }

    /// Returns `item` as a history item of weight 1 at the start of the day.
    pub fn to_history_item(&self, item: &Item) -> HistoryItem {
        let index = self.catalogue.find_item(item);
        let vector = index.is_none().then(|| Box::new(self.catalogue.vectorize(item, self.ranker.meaning)));
        HistoryItem { index, vector, weight: 1.0, time: self.day_start }
    }

    fn text_to_history_item(&self, url: &str, text: &str) -> HistoryItem {
        let vector = Box::new(self.catalogue.vectorize(&Item::page(url, text), self.ranker.meaning));
        HistoryItem { index: None, vector: Some(vector), weight: 1.0, time: self.day_start }
    }

    /// Returns the model's interests, the largest first, except the one that the latest item belongs to.
    pub fn get_other_interests(&self, max_count: usize) -> Vec<InterestHistory> {
        let Some(latest) = self.recent.first() else { return Vec::new() };
        let mut interests: Vec<_> =
            self.statistics.iter_interests().filter(|interest| interest.id != latest.interest_id).collect();
        interests.sort_by_cached_key(|interest| to_descending_key(interest.share));
        let histories = interests.iter().take(max_count).map(|interest| {
            let members = self.recent.iter().filter(|recent| recent.interest_id == interest.id);
            let mut items: Vec<_> = members.map(|recent| recent.item.clone()).collect();
            if items.is_empty() {
                items.extend(
                    interest.titles.iter().take(TITLES_PER_INTEREST).map(|title| self.text_to_history_item("", title)),
                );
            }
            InterestHistory { items, share: interest.share }
        });
        histories.collect()
    }

    /// Returns the interests that the user typed.
    pub fn get_added_interests(&self) -> Vec<HistoryItem> {
        let added = self.ranker.rule_index.added.iter().rev().filter(|_| self.ranker.is_personal());
        added.take(MAX_PREFERENCES).map(|interest| self.text_to_history_item("", &interest.label)).collect()
    }

    /// Returns a query for each rule that pins or raises items.
    pub fn get_lifting_rule_queries(&self) -> Vec<HistoryItem> {
        let rules = self.ranker.rule_index.rules.iter().rev();
        let lifting = rules.filter(|rule| self.ranker.active && matches!(rule.action, Action::Pin | Action::Raise));
        let queries = lifting.take(MAX_PREFERENCES).map(|rule| match rule.kind {
            // Only a page below a path has the term of that path prefix.
            Target::Site | Target::Path => self.text_to_history_item(&format!("{}/-", rule.value), ""),
            Target::Word | Target::Topic => self.text_to_history_item("", &rule.value),
        });
        queries.collect()
    }

    /// Returns the terms that the user's groups and starting point prefer, as a query, and their weighted items.
    pub fn get_group_preferences(&self) -> (Option<HistoryItem>, Vec<(u32, f32)>) {
        let (catalogue, mut terms, mut items) = (self.catalogue, Vec::new(), Vec::new());
        if self.ranker.is_personal() {
            self.ranker.groups.visit_preferred_keys(self.ranker.model, |key, weight| match u32::try_from(key) {
                Ok(key) => terms.extend(catalogue.terms.find_term(key).map(|(term, idf)| (term, weight * idf))),
                Err(_) => items.extend(catalogue.keys.find_by_hash(key as u32).map(|item| (item, weight))),
            });
        }
        let vector =
            (!terms.is_empty()).then(|| Box::new(ItemVector { terms: terms.into_iter().collect(), embedding: None }));
        (
            vector.map(|vector| HistoryItem { index: None, vector: Some(vector), weight: 1.0, time: self.day_start }),
            items,
        )
    }

    /// Returns the logarithm of the number of readers of each item that the groups file lists.
    pub fn get_group_popularity(&self) -> Vec<(u32, f32)> {
        let mut items = Vec::new();
        self.ranker.groups.visit_popular_keys(|key, log_count| {
            items.extend(self.catalogue.keys.find_by_hash(key as u32).map(|item| (item, log_count)));
        });
        items
    }

    pub fn get_activity(&self, key: ItemKey) -> ItemActivity {
        let statistics = if self.ranker.is_personal() { self.statistics.items.get(key) } else { Default::default() };
        let (mut impression_penalty, shown_count) = (0.0, statistics.shown_count);
        if shown_count > 0.0 {
            let shown_time = i64::from(statistics.shown_minute) * 60_000;
            let days = self.time.saturating_sub(shown_time) as f32 / DAY as f32;
            impression_penalty = exp_of(days / -IMPRESSION_DECAY_DAYS) + LASTING_IMPRESSION_PENALTY * shown_count;
            if shown_time >= self.day_start {
                impression_penalty = impression_penalty.min(SAME_DAY_IMPRESSION_PENALTY * shown_count * shown_count);
            }
        }
        ItemActivity {
            is_opened_or_liked: statistics.was_opened() || statistics.is_liked == Some(true),
            is_disliked: statistics.is_liked == Some(false),
            impression_penalty,
        }
    }
}

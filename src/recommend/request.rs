//! The queries and the policy of one call to `recommend`.

use super::{
    dislikes::DislikeScorer,
    duplicates::ItemContent,
    history::HistoryItem,
    options::RecommendOptions,
    scorer::{Intent, Scorer},
    user::UserContext,
};
use crate::{
    Item,
    event::DAY,
    index::{Catalogue, decode_related_weight},
};
use rustc_hash::FxHashMap;

const MAX_LIKE_ITEMS: usize = 64;
/// The maximum number of `like` items, and of the model's interests, that are each guaranteed rows.
const MAX_LIKE_QUERIES: usize = 6;
const MAX_INTEREST_QUERIES: usize = 2;
/// The weight of an added interest in the history, in plain visits.
const ADDED_INTEREST_WEIGHT: f32 = 4.0;
/// An interest is guaranteed one row, and this fraction of its share of all further rows.
const INTEREST_ROW_SHARE: f32 = 0.15;
/// The retrieval scale of a query for a few rows, and of a query for a rule, all of whose items come first.
const INTEREST_SCALE: f32 = 0.1;
const RULE_SCALE: f32 = 1.0;
/// An opened title of this length identifies a story wherever it appears again.
const MIN_DISTINCTIVE_TITLE_BYTES: usize = 30;

/// How a list trades the best scores for variety.
#[derive(Clone, Copy)]
pub struct ListPolicy {
    /// The log-odds that an item loses on the day after it was shown and not opened.
    pub impression_weight: f32,
    /// The log-odds that an exact copy of an earlier row would lose.
    pub diversity: f32,
    /// Whether one row is drawn at random.
    pub explores: bool,
}

/// A part of the user's preferences whose best items are shortlisted even if the whole history scores them low.
pub struct SecondaryQuery<'a> {
    pub scorer: Scorer<'a>,
    pub scale: f32,
    /// If `Some`, the query is guaranteed one row, and this fraction of all further rows.
    pub row_share: Option<f32>,
}

pub struct Request<'a> {
    pub catalogue: &'a Catalogue,
    pub user: &'a UserContext<'a>,
    pub intent: Intent,
    /// The `like` items, or else the current page if it is in the catalogue.
    pub anchors: Vec<HistoryItem>,
    /// The weights of the anchors' precomputed related items.
    pub related_weights: FxHashMap<u32, f32>,
    pub scorer: Scorer<'a>,
    pub history_length: usize,
    pub dislikes: Option<DislikeScorer<'a>>,
    pub secondary_queries: Vec<SecondaryQuery<'a>>,
    pub has_lifting_rules: bool,
    /// The items that the user's groups prefer, with their weights.
    pub group_items: Vec<(u32, f32)>,
    /// The logarithm of each item's readers in the groups file, if the catalogue has no popularity of its own.
    pub group_popularity: FxHashMap<u32, f32>,
    /// No row may be a near-duplicate of one of these.
    pub known_contents: Vec<ItemContent>,
    pub policy: ListPolicy,
}

impl<'a> Request<'a> {
    /// `current` is the item of the page that the user is on.
    pub fn new(
        catalogue: &'a Catalogue,
        user: &'a UserContext<'a>,
        options: &RecommendOptions,
        current: Option<u32>,
    ) -> Self {
        let like: Vec<&Item> = options.like.iter().rev().take(MAX_LIKE_ITEMS).collect();
        let intent = if like.is_empty() { Intent::Next } else { Intent::Related };
        let create_scorer = |history: &[HistoryItem], intent| Scorer::new(catalogue, history, options.time, intent);
        let mut secondary_queries = Vec::new();
        let mut add_query = |history: &[HistoryItem], scale, row_share| {
            secondary_queries.push(SecondaryQuery { scorer: create_scorer(history, intent), scale, row_share });
        };

        let added_interests = user.get_added_interests();
        let (anchors, history) = match intent {
            Intent::Related => {
                let anchors: Vec<_> = like.iter().map(|item| user.to_history_item(item)).collect();
                (anchors.clone(), anchors)
            }
            Intent::Next => build_history(user, current, &added_interests, options.time),
        };
        let scorer = create_scorer(&history, intent);
        let is_fitted = scorer.is_fitted();
        let is_returning = history.first().is_some_and(|latest| latest.time < scorer.prior.day * DAY);
        let (group_query, group_items) = user.get_group_preferences();
        let rule_queries = user.get_lifting_rule_queries();
        if intent == Intent::Next {
            added_interests
                .chunks(1)
                .for_each(|interest| add_query(interest, INTEREST_SCALE, Some(INTEREST_ROW_SHARE)));
            for interest in user.get_other_interests(if is_returning && !is_fitted { MAX_INTEREST_QUERIES } else { 0 })
            {
                add_query(&interest.items, INTEREST_SCALE, Some(INTEREST_ROW_SHARE * interest.share));
            }
            group_query.as_slice().chunks(1).for_each(|query| add_query(query, INTEREST_SCALE, None));
            rule_queries.chunks(1).for_each(|query| add_query(query, RULE_SCALE, None));
        } else if anchors.len() > 1 {
            let row_share = 0.5 / anchors.len() as f32;
            anchors
                .chunks(1)
                .take(MAX_LIKE_QUERIES)
                .for_each(|anchor| add_query(anchor, INTEREST_SCALE, Some(row_share)));
        }

        let policy = match intent {
            Intent::Related => {
                ListPolicy { impression_weight: 0.7, diversity: if is_fitted { 0.0 } else { 1.0 }, explores: false }
            }
            // A fitted blend has learned how much variety this site's users choose.
            Intent::Next if is_fitted => ListPolicy { impression_weight: 2.0, diversity: 0.0, explores: false },
            Intent::Next if history.is_empty() && !catalogue.most_popular.is_empty() => {
                ListPolicy { impression_weight: 2.0, diversity: 0.0, explores: false }
            }
            Intent::Next => ListPolicy { impression_weight: 5.5, diversity: 1.0, explores: is_returning },
        };
        let anchor_items: Vec<Item> = match intent {
            Intent::Related => like.into_iter().cloned().collect(),
            Intent::Next => current.iter().map(|&item| catalogue.item(item as usize)).collect(),
        };
        let mut request = Self {
            catalogue,
            user,
            intent,
            related_weights: FxHashMap::default(),
            anchors,
            history_length: history.len(),
            dislikes: DislikeScorer::new(catalogue, user, history.len()),
            scorer,
            secondary_queries,
            has_lifting_rules: !rule_queries.is_empty(),
            group_items,
            group_popularity: FxHashMap::default(),
            known_contents: Vec::new(),
            policy,
        };
        if catalogue.most_popular.is_empty() && intent == Intent::Next {
            request.group_popularity.extend(user.get_group_popularity());
        }
        request.read_anchors(anchor_items);
        request.read_stories_opened_elsewhere();
        request
    }

    fn read_anchors(&mut self, items: Vec<Item>) {
        for (anchor, item) in self.anchors.iter().zip(items) {
            let item = anchor.index.map_or(item, |index| self.catalogue.item(index as usize));
            for edge in anchor.index.into_iter().flat_map(|index| self.catalogue.related.get_edges(index)) {
                let weight = self.related_weights.entry(edge.target).or_default();
                *weight = weight.max(decode_related_weight(edge.value));
            }
            self.known_contents.push(ItemContent::new(&item, anchor.get_vector(self.catalogue)));
        }
    }

    fn read_stories_opened_elsewhere(&mut self) {
        let is_story = |title: &str| title.len() >= MIN_DISTINCTIVE_TITLE_BYTES;
        for recent in self.user.recent.iter().filter(|recent| recent.item.index.is_none() && is_story(recent.title)) {
            self.known_contents
                .push(ItemContent::new(&Item::page("", recent.title), recent.item.get_vector(self.catalogue)));
        }
    }
}

/// Returns the current page as an anchor, and the history: that page, the recent items, and the added interests.
fn build_history(
    user: &UserContext,
    current: Option<u32>,
    added_interests: &[HistoryItem],
    time: i64,
) -> (Vec<HistoryItem>, Vec<HistoryItem>) {
    let mut history: Vec<_> = user.recent.iter().map(|recent| recent.item.clone()).collect();
    let day_start = time.div_euclid(DAY).saturating_mul(DAY);
    let latest_time = history.first().map_or(day_start, |latest| latest.time.saturating_add(1).max(day_start));
    let anchors = Vec::from_iter(current.map(|index| HistoryItem {
        index: Some(index),
        vector: None,
        weight: 1.0,
        time: latest_time,
    }));
    history.retain(|item| item.index.is_none() || item.index != current);
    history.splice(..0, anchors.clone());
    let earliest_time = history.last().map_or(day_start, |earliest| earliest.time);
    let to_history_item =
        |interest: &HistoryItem| HistoryItem { weight: ADDED_INTEREST_WEIGHT, time: earliest_time, ..interest.clone() };
    history.extend(added_interests.iter().map(to_history_item));
    (anchors, history)
}

//! Decides which items one call may still recommend.

use super::{options::RecommendOptions, user::UserContext};
use crate::{
    analysis::{document::tag_key, text::combine_hashes},
    index::Catalogue,
};

/// The maximum number of an item's variants that are checked for having been opened.
const MAX_CHECKED_VARIANTS: usize = 64;

/// A caller's predicate on items. It takes many at a time, because each call may cross into JavaScript.
pub trait ItemFilter {
    /// Returns those of `items` that pass, in order.
    fn filter_items(&self, items: &[u32]) -> Vec<u32>;

    /// Returns those of the items from 0 to `item_count` that pass.
    fn filter_all(&self, item_count: u32) -> Vec<u32> {
        self.filter_items(&(0..item_count).collect::<Vec<_>>())
    }
}

impl<F: Fn(usize) -> bool> ItemFilter for F {
    fn filter_items(&self, items: &[u32]) -> Vec<u32> {
        items.iter().copied().filter(|&item| self(item as usize)).collect()
    }
}

pub struct Eligibility<'a> {
    catalogue: &'a Catalogue,
    user: &'a UserContext<'a>,
    include_opened: bool,
    /// In lower case.
    required_tags: Vec<String>,
    /// `None` once it has been applied to the whole catalogue.
    filter: Option<&'a dyn ItemFilter>,
    /// Per item: whether it is selected, rejected or excluded.
    is_closed: Vec<bool>,
    /// If known, a list that contains every item that is not closed.
    allowed: Option<Vec<u32>>,
    /// Bit `n - 1` is set if the user reads language `n`.
    languages: u64,
}

impl<'a> Eligibility<'a> {
    pub fn new(
        catalogue: &'a Catalogue,
        user: &'a UserContext<'a>,
        options: &RecommendOptions,
        filter: Option<&'a dyn ItemFilter>,
    ) -> Self {
        let mut eligibility = Self {
            catalogue,
            user,
            include_opened: options.include_opened,
            required_tags: options.tags.iter().map(|tag| tag.to_lowercase()).collect(),
            filter,
            is_closed: vec![false; catalogue.len()],
            allowed: None,
            languages: 0,
        };
        let tag_keys = options.tags.iter().map(|tag| tag_key(tag));
        if let Some(rarest_tag) = tag_keys.min_by_key(|&key| catalogue.terms.get_doc_freq(key)) {
            eligibility.restrict_to(catalogue.terms.find_items(rarest_tag).collect());
        }
        options
            .exclude
            .iter()
            .filter_map(|item| catalogue.find_item(item))
            .for_each(|item| eligibility.close_variants(item));
        eligibility
    }

    fn restrict_to(&mut self, mut items: Vec<u32>) {
        items.retain(|&item| self.is_closed.get(item as usize) == Some(&false));
        self.is_closed.fill(true);
        items.iter().for_each(|&item| self.is_closed[item as usize] = false);
        self.allowed = Some(items);
    }

    /// Applies the caller's filter to the whole catalogue. Returns false if there is none, or it has been applied.
    pub fn apply_filter_to_all(&mut self) -> bool {
        let Some(filter) = self.filter.take() else { return false };
        let passing = match &self.allowed {
            Some(allowed) => filter.filter_items(allowed),
            None => filter.filter_all(self.catalogue.len() as u32),
        };
        self.restrict_to(passing);
        true
    }

    /// Returns those of `items` that have the required tags and pass the caller's filter, and closes the others.
    pub fn apply_filters(&mut self, items: &[u32]) -> Vec<u32> {
        let has_tags = |&item: &u32| {
            let has_tag = |required: &String| {
                self.catalogue.get_record(item as usize).tags.iter().any(|tag| tag.to_lowercase() == *required)
            };
            self.required_tags.iter().all(has_tag)
        };
        let tagged: Vec<u32> = items.iter().copied().filter(has_tags).collect();
        let passing = self.filter.map(|filter| filter.filter_items(&tagged)).unwrap_or(tagged);
        items.iter().filter(|item| !passing.contains(item)).for_each(|&item| self.close(item));
        passing
    }

    /// An upper bound on the number of items that are not closed.
    pub fn get_allowed_count(&self) -> usize {
        self.allowed.as_ref().map_or(self.catalogue.len(), Vec::len)
    }

    /// Iterates over every item that may not be closed, in a pseudo-random order that depends on `day`.
    pub fn iter_shuffled(&self, day: i64) -> impl Iterator<Item = u32> {
        // A prime above the maximum item count, so that its multiples visit each position once.
        const STRIDE: u64 = 2_654_435_761;
        let (count, start) = (self.get_allowed_count() as u64, u64::from(combine_hashes(day as u32, 2)));
        let positions = (0..count).map(move |step| ((start + step * STRIDE) % count) as u32);
        positions.map(|position| self.allowed.as_ref().map_or(position, |allowed| allowed[position as usize]))
    }

    pub fn is_closed(&self, item: u32) -> bool {
        self.is_closed[item as usize]
    }

    pub fn close(&mut self, item: u32) {
        self.is_closed[item as usize] = true;
    }

    pub fn close_variants(&mut self, item: u32) {
        self.catalogue.get_variants(item).for_each(|variant| self.close(variant));
    }

    fn get_language_bit(&self, item: u32) -> u64 {
        1 << self.catalogue.attributes[item as usize].language.min(63) >> 1
    }

    /// Records that the user reads the language of `item`.
    pub fn add_language_of(&mut self, item: u32) {
        self.languages |= self.get_language_bit(item);
    }

    /// Whether `item` is in a language that the user reads or, if none is known, in the site's main language.
    pub fn is_readable(&self, item: u32) -> bool {
        self.get_language_bit(item) & !self.languages.max(1) == 0
    }

    /// Returns the impression penalty of `item`, or `None` if it is closed or the user's activity rules it out.
    pub fn get_impression_penalty(&self, item: u32) -> Option<f32> {
        if self.is_closed(item) {
            return None;
        }
        let mut penalty = 0.0f32;
        for variant in self.catalogue.get_variants(item).take(MAX_CHECKED_VARIANTS) {
            let activity = self.user.get_activity(self.catalogue.keys.get_key(variant));
            if activity.is_disliked || (activity.is_opened_or_liked && !self.include_opened) {
                return None;
            }
            penalty = penalty.max(activity.impression_penalty);
        }
        Some(penalty)
    }
}

//! The part of an item's score that does not depend on the user: its age and its popularity on one day.

use crate::{
    event::{DAY, MAX_TIME},
    index::{Catalogue, ItemCounts},
    math::vector::{exp_of, ln},
};

/// The log-odds that an item loses per unit of `ln(1 + age in days)`, where no log gives the value.
const DEFAULT_AGE_WEIGHT: f32 = 1.2;
/// The same if the items have a `popularity`. Such a catalogue is a shop's, where old items keep selling.
const AGE_WEIGHT_WITH_POPULARITY: f32 = 0.2;
const MAX_NEWER_ITEMS: usize = 1000;

/// Every value is constant throughout a UTC day, so that rows are too.
#[derive(Clone, Copy)]
pub struct ItemPrior<'a> {
    catalogue: &'a Catalogue,
    /// Days since the Unix epoch.
    pub day: i64,
    /// The items that are published by the end of the day, the newest first.
    pub newest: &'a [u32],
    /// Days from the end of the log. Negative before it, and 0 without a log.
    pub days_since_log: f32,
    /// For the last two of `ItemCounts::WINDOW_DAYS`, in [0, 1]: how far a count in that window still applies.
    freshness: [f32; 2],
    pub age_weight: f32,
}

impl<'a> ItemPrior<'a> {
    pub fn new(catalogue: &'a Catalogue, time: i64) -> Self {
        let day = time.clamp(-MAX_TIME, MAX_TIME).div_euclid(DAY);
        let is_future = |&item: &u32| catalogue.attributes[item as usize].published >= Some((day + 1) * DAY);
        let newest = &catalogue.newest[catalogue.newest.partition_point(is_future)..];
        let days_since_log = catalogue.log.as_ref().map_or(0.0, |log| (day - log.end_time.div_euclid(DAY)) as f32);
        let [_, windows @ ..] = ItemCounts::WINDOW_DAYS;
        let freshness = windows.map(|days| exp_of(-days_since_log.abs() / (2 * days) as f32));
        let default_age_weight =
            if catalogue.has_given_popularity { AGE_WEIGHT_WITH_POPULARITY } else { DEFAULT_AGE_WEIGHT };
        let age_weight = catalogue.log.as_ref().and_then(|log| log.age_weight).unwrap_or(default_age_weight);
        Self { catalogue, day, newest, days_since_log, freshness, age_weight }
    }

    pub fn end_of_day(&self) -> i64 {
        (self.day + 1) * DAY
    }

    pub fn is_published(&self, item: u32) -> bool {
        self.catalogue.attributes[item as usize].published < Some(self.end_of_day())
    }

    /// Returns `ln(1 + age in days)`. An item without a date has the median age, or 0 if no item has a date.
    pub fn get_log_age(&self, item: u32) -> f32 {
        let get_date = |item: u32| self.catalogue.attributes[item as usize].published;
        let date = get_date(item).or_else(|| get_date(*self.newest.get(self.newest.len() / 2)?));
        date.map_or(0.0, |date| ln(1.0 + self.end_of_day().saturating_sub(date).max(0) as f32 / DAY as f32))
    }

    /// Returns the number of published items that are newer than `item`, up to `MAX_NEWER_ITEMS`.
    pub fn count_newer_items(&self, item: u32) -> usize {
        let get_date = |item: u32| self.catalogue.attributes[item as usize].published;
        self.newest[..self.newest.len().min(MAX_NEWER_ITEMS)].partition_point(|&other| get_date(other) > get_date(item))
    }

    /// Returns `ln(1 + count)` over all time, the log's last six weeks and its last week. The last two decay as the
    /// log gets older.
    pub fn get_log_counts(&self, item: u32) -> [f32; 3] {
        let attributes = &self.catalogue.attributes[item as usize];
        let [_, month, week] = attributes.counts.get_log_counts();
        [attributes.log_popularity, month * self.freshness[0], week * self.freshness[1]]
    }

    /// Returns the log-odds of `item`, given the weight of its popularity.
    pub fn score(&self, item: u32, popularity_weight: f32) -> f32 {
        let [all_time, month, _] = self.get_log_counts(item);
        popularity_weight * all_time.midpoint(month) - self.age_weight * self.get_log_age(item)
    }
}

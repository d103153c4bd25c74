//! The most recently opened or disliked items, stored in full so that a document can be compared with each.

use super::{
    query::Query,
    tuning::{PAIRING_MINUTES, SESSION_MINUTES},
};
use crate::{
    item_key::ItemKey,
    math::vector::{DIMENSIONS, FixedPointVector},
};
use serde::{Deserialize, Serialize};

/// The widths of the slot masks in `TermEntry`.
pub const RECENT_SLOTS: usize = 64;
pub const DISLIKE_SLOTS: usize = 32;

/// One opened, liked or disliked item.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Interaction {
    pub identity: u64,
    pub key: ItemKey,
    pub time: i64,
    pub title: String,
    /// Whether the item was liked and not opened.
    pub is_like_only: bool,
    /// The weight in visits, before dwell time is applied.
    pub event_weight: f32,
    pub dwell_ms: Option<u32>,
    /// The weight at the scale of `ForwardDecay`. 0 if the slot is empty or was withdrawn.
    pub weight: f32,
    /// The norm of its TF-IDF vector.
    pub norm: f32,
    #[serde(with = "crate::bytes::plain")]
    pub terms: Vec<u32>,
    /// The exact key and the words of the query that led to it.
    pub query_key: Option<u32>,
    #[serde(with = "crate::bytes::plain")]
    pub query_words: Vec<u32>,
    /// While only one of a click and its visit has been reported: true for the click, and false for the visit.
    pub is_unpaired_click: Option<bool>,
    pub interest_id: u64,
    /// Its id in the `PageIndex`, or 0.
    pub page_id: u32,
}

impl Interaction {
    fn is_within(&self, minutes: f32, time: i64) -> bool {
        self.time.abs_diff(time) <= minutes as u64 * 60_000
    }
}

/// A fixed number of slots with least-recently-used replacement.
#[derive(Clone, Serialize, Deserialize)]
pub struct RecentInteractions {
    pub interactions: Vec<Interaction>,
    /// The embedding of each whole document, or zeros.
    #[serde(with = "crate::bytes::plain")]
    pub embeddings: Vec<FixedPointVector>,
    /// The embedding of each document without its URL and site name, or zeros.
    #[serde(with = "crate::bytes::plain")]
    pub content_embeddings: Vec<FixedPointVector>,
    /// The value of `total_count` after each slot was last written.
    #[serde(with = "crate::bytes::plain")]
    sequence_numbers: Vec<u32>,
    /// The number of interactions ever inserted.
    pub total_count: usize,
}

impl RecentInteractions {
    pub fn new(slot_count: usize) -> Self {
        Self {
            interactions: vec![Interaction::default(); slot_count],
            embeddings: vec![[0; DIMENSIONS]; slot_count],
            content_embeddings: vec![[0; DIMENSIONS]; slot_count],
            sequence_numbers: vec![0; slot_count],
            total_count: 0,
        }
    }

    pub fn has_shape(&self, slot_count: usize) -> bool {
        let lengths = [
            self.interactions.len(),
            self.embeddings.len(),
            self.content_embeddings.len(),
            self.sequence_numbers.len(),
        ];
        lengths == [slot_count; 4] && self.total_count < 1 << 31
    }

    /// Returns the number of slots that may be in use, rounded up to the multiple of 4 that `cosines` requires.
    pub fn count_used_slots(&self) -> usize {
        self.total_count.min(self.interactions.len()).next_multiple_of(4)
    }

    /// Returns the number of interactions inserted after the one in `slot`.
    pub fn get_age(&self, slot: usize) -> usize {
        self.total_count.saturating_sub(self.sequence_numbers[slot] as usize)
    }

    pub fn find_oldest_slot(&self) -> usize {
        let oldest = self.sequence_numbers.iter().min();
        self.sequence_numbers.iter().position(|number| Some(number) == oldest).unwrap_or(0)
    }

    /// Stores `interaction` with its whole and content embeddings. Returns the interaction that it replaces.
    pub fn replace(&mut self, slot: usize, interaction: Interaction, embeddings: [FixedPointVector; 2]) -> Interaction {
        self.total_count += 1;
        self.sequence_numbers[slot] = self.total_count as u32;
        [self.embeddings[slot], self.content_embeddings[slot]] = embeddings;
        std::mem::replace(&mut self.interactions[slot], interaction)
    }

    /// Returns the click that led to the visit `new`, or the visit that the click `new` led to.
    pub fn find_counterpart(&mut self, new: &Interaction) -> Option<&mut Interaction> {
        let expected = Some(!new.is_unpaired_click?);
        self.interactions.iter_mut().find(|old| {
            old.is_unpaired_click == expected
                && old.key.is_same_page(new.key)
                && old.is_within(PAIRING_MINUTES, new.time)
        })
    }

    /// Sets the weight of the item's slots to 0. Returns the weight removed.
    pub fn withdraw(&mut self, key: ItemKey) -> f32 {
        let matching = self.interactions.iter_mut().filter(|interaction| interaction.key.is_same(key));
        matching.map(|interaction| std::mem::take(&mut interaction.weight)).sum()
    }

    /// Returns the slot mask of the search session: recent clicks for `query`, or for a query that shares a word.
    pub fn find_session(&self, query: &Query, time: i64) -> u64 {
        let Some(query_key) = query.get_exact_key() else { return 0 };
        let is_in_session = |interaction: &Interaction| {
            interaction.is_within(SESSION_MINUTES, time)
                && (interaction.query_key == Some(query_key)
                    || interaction.query_words.iter().any(|word| query.words.contains(word)))
        };
        self.interactions.iter().zip(0..).map(|(interaction, slot)| u64::from(is_in_session(interaction)) << slot).sum()
    }
}

/// Iterates over the indexes of the bits that are set in `mask`.
pub fn iter_slots(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        slot
    })
}

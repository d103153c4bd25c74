//! The options of one ranking call.

use super::Cause;
use crate::{Error, ErrorCode, event::MAX_ITEMS};

/// How items that were opened before are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Opened {
    /// Only items that the person opens repeatedly are ranked higher.
    #[default]
    Auto,
    /// They are ranked higher, as in a launcher.
    Rise,
    /// They are ranked below all other items, as in a feed.
    Sink,
}

/// How to rank a list. Start from [`RankOptions::at`].
#[derive(Clone, Debug)]
pub struct RankOptions {
    /// Unix milliseconds.
    pub time: i64,
    /// The query that produced the list.
    pub query: String,
    /// Whether the incoming order is meaningful.
    pub ordered: bool,
    /// Weight of the personal score against the source position, in [0, 1]. 0 returns the source order (rules still
    /// apply), 0.5 adds both log-odds, and 1 ignores the source position.
    pub strength: f32,
    /// The maximum number of positions by which the personal score may move an item.
    pub max_move: Option<usize>,
    /// Incoming positions whose items do not move.
    pub fixed: Vec<usize>,
    /// How items that were opened before are ranked.
    pub opened: Opened,
    /// In [0, 1]. 0 orders by score alone; 1 alternates between interests.
    pub variety: f32,
    /// Whether to interleave the source order and the personal order by team draft.
    pub interleave: bool,
    /// Incoming positions to treat as blocked, for example because a block list matches them.
    pub blocked: Vec<usize>,
    /// Whether rows with [`Ranked::fits`](super::Ranked::fits) precede the other rows of their rule tier.
    pub fits_first: bool,
    /// Empty, or parallel to the items: log-odds from a catalogue that replace the network's, and their cause.
    #[doc(hidden)]
    pub catalogue_scores: Vec<Option<(f32, Option<Cause>)>>,
}

impl RankOptions {
    /// Returns the defaults, at `time` in Unix milliseconds.
    pub fn at(time: i64) -> Self {
        Self {
            time,
            query: String::new(),
            ordered: true,
            strength: 0.5,
            max_move: None,
            fixed: Vec::new(),
            opened: Opened::Auto,
            variety: 0.0,
            interleave: false,
            blocked: Vec::new(),
            fits_first: false,
            catalogue_scores: Vec::new(),
        }
    }

    pub(super) fn validate(&self, item_count: usize) -> Result<(), Error> {
        if item_count > MAX_ITEMS {
            return Err(Error::new(ErrorCode::TooLarge, "items must hold at most 20,000 items"));
        }
        match [("strength", self.strength), ("variety", self.variety)]
            .iter()
            .find(|(_, value)| !(0.0..=1.0).contains(value))
        {
            Some((name, value)) => {
                Err(Error::new(ErrorCode::InvalidOption, format!("{name} must be from 0 to 1, got {value}")))
            }
            None => Ok(()),
        }
    }
}

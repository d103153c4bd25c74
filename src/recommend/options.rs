//! The options of `recommend`.

use crate::{Error, ErrorCode, Item, event::MAX_ITEMS};

const MAX_LIMIT: usize = 500;
const MAX_OFFSET: usize = 1000;

/// How to recommend. Start from [`RecommendOptions::at`].
#[derive(Clone, Debug)]
pub struct RecommendOptions {
    /// Unix milliseconds.
    pub time: i64,
    /// The number of rows, up to 500.
    pub limit: usize,
    /// The number of leading rows to skip, up to 1,000. The order does not depend on `limit` or `offset`.
    pub offset: usize,
    /// Requests items related to these, which need not be in the catalogue. The last 64 are used.
    pub like: Vec<Item>,
    /// The URL of the page that the user is on. It is left out, and counts as just opened.
    pub current: String,
    /// Restricts the rows to items that have all of these tags, in any letter case.
    pub tags: Vec<String>,
    /// Items to leave out, with their variants.
    pub exclude: Vec<Item>,
    /// Whether items that the user has opened or liked may be recommended.
    pub include_opened: bool,
}

impl RecommendOptions {
    /// Ten rows, at a time in Unix milliseconds.
    pub fn at(time: i64) -> Self {
        let (like, current, tags, exclude) = Default::default();
        Self { time, limit: 10, offset: 0, like, current, tags, exclude, include_opened: false }
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let (code, message) = if self.limit > MAX_LIMIT {
            (ErrorCode::InvalidOption, "limit must be at most 500")
        } else if self.offset > MAX_OFFSET {
            (ErrorCode::InvalidOption, "offset must be at most 1,000")
        } else if self.like.len().max(self.exclude.len()) > MAX_ITEMS {
            (ErrorCode::TooLarge, "like and exclude must each hold at most 20,000 items")
        } else {
            return Ok(());
        };
        Err(Error::new(code, message))
    }
}

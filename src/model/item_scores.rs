//! The log-odds that come from an item's own statistics and from dislikes, without a network.

use super::{
    dislikes::DislikePenalty,
    item_history::{ItemStatistics, QueryClickStats},
    tuning::*,
};
use crate::math::vector::{max, ramp};

#[derive(Clone, Copy, Default)]
pub struct ItemScores {
    /// The item was opened repeatedly.
    pub revisits: f32,
    /// The item was clicked for this query.
    pub query_clicks: f32,
    /// The item's site was clicked for a word of this query.
    pub site_clicks: f32,
    /// The item was skipped repeatedly.
    pub skips: f32,
    /// The item was liked or disliked.
    pub rating: f32,
    /// The item is similar to disliked items.
    pub disliked_content: f32,
    /// Several pages of the item's site were disliked.
    pub disliked_site: f32,
}

/// Returns the confidence, in [0, 1], that `clicks` are the person's current choice for the query.
pub fn compute_click_confidence(clicks: &QueryClickStats) -> f32 {
    ramp(clicks.recent_clicks, QUERY_CLICK_RAMP)
}

impl ItemScores {
    pub fn new(item: &ItemStatistics, penalty: DislikePenalty, time: i64) -> Self {
        let mut scores = Self::default();
        if item.is_liked == Some(false) {
            return Self { rating: DISLIKED_LOG_ODDS, ..scores };
        }
        if item.was_opened() {
            let score_clicks = |clicks: &QueryClickStats| {
                compute_click_confidence(clicks) * (REVISIT_BASE_LOG_ODDS + clicks.counts.get_log_odds(time))
            };
            let single_click = SINGLE_CLICK_LOG_ODDS * item.query_clicks.recent_clicks.min(1.0);
            scores.query_clicks =
                max(max(score_clicks(&item.query_clicks), score_clicks(&item.prefix_clicks)), single_click);
            scores.revisits = ramp(item.opened.count, REVISIT_RAMP) * REVISIT_WEIGHT * item.opened.get_log_odds(time);
        }
        scores.site_clicks = SITE_CLICK_LOG_ODDS * ramp(item.site_clicks, SITE_CLICK_RAMP);
        if item.is_liked == Some(true) {
            scores.rating = LIKED_LOG_ODDS;
        } else {
            scores.disliked_content = DISLIKED_CONTENT_LOG_ODDS * penalty.content;
            scores.disliked_site = DISLIKED_SITE_LOG_ODDS * penalty.site;
            scores.skips = if item.was_opened() { 0.0 } else { SKIP_LOG_ODDS * ramp(item.skipped_count, SKIP_RAMP) };
        }
        scores
    }

    pub fn sum(&self) -> f32 {
        let Self { revisits, query_clicks, site_clicks, skips, rating, disliked_content, disliked_site } = *self;
        revisits + query_clicks + site_clicks + skips + rating + disliked_content + disliked_site
    }
}

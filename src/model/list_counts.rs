//! Counts of lists and clicks: the base rate for `probability`, and the outcomes of interleaved lists.

use crate::event::{Record, Team};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// The factor by which earlier lists decay with each new one.
const LIST_DECAY: f32 = 0.98;
/// The prior number of clicks in a list, and its weight in lists.
const PRIOR_CLICKS_PER_LIST: f32 = 1.15;
const LIST_PSEUDO_COUNT: f32 = 3.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ListCounts {
    pub lists: u32,
    pub clicked_lists: u32,
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
    decayed_clicks: f32,
    decayed_lists: f32,
}

impl ListCounts {
    pub fn add_list(&mut self, list: &Record) {
        let clicks = || list.rows.iter().filter(|row| row.opened);
        let count_team_clicks = |team| clicks().filter(|row| row.team == Some(team)).count();
        let click_count = clicks().count();
        self.lists += 1;
        self.clicked_lists += u32::from(click_count > 0);
        self.decayed_clicks = LIST_DECAY * self.decayed_clicks + click_count as f32;
        self.decayed_lists = LIST_DECAY * self.decayed_lists + 1.0;
        if click_count > 0 && list.rows.iter().any(|row| row.team.is_some()) {
            *match count_team_clicks(Team::Personal).cmp(&count_team_clicks(Team::Source)) {
                Ordering::Greater => &mut self.wins,
                Ordering::Less => &mut self.losses,
                Ordering::Equal => &mut self.ties,
            } += 1;
        }
    }

    pub fn estimate_clicks_per_list(&self) -> f32 {
        (self.decayed_clicks + LIST_PSEUDO_COUNT * PRIOR_CLICKS_PER_LIST) / (self.decayed_lists + LIST_PSEUDO_COUNT)
    }

    /// Returns the 95% Wilson interval of `wins / (wins + losses)`.
    pub fn compute_win_interval(&self) -> [f32; 2] {
        const Z: f32 = 1.96;
        let (wins, losses) = (self.wins as f32, self.losses as f32);
        let (center, total) = (wins + Z * Z / 2.0, wins + losses + Z * Z);
        let half_width = Z * (wins * losses / (wins + losses).max(1.0) + Z * Z / 4.0).sqrt();
        [((center - half_width) / total).max(0.0), ((center + half_width) / total).min(1.0)]
    }
}

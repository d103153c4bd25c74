//! Ranks one list: `score` computes each item's log-odds, `order` turns them into an order, and `explain` into reasons.

mod arrange;
mod decisions;
mod explain;
mod navigational;
mod options;
mod order;
mod reason;
mod score;
mod source_order;

pub use decisions::Decision;
pub(crate) use explain::explain_rows;
pub use options::{Opened, RankOptions};
pub use reason::{Cause, Reason};
pub(crate) use score::ScoredList;

use crate::{
    Error, Item, Meaning, Team,
    groups::Groups,
    math::{network::sigmoid, sort::argsort_descending},
    model::Model,
    rules::RuleIndex,
};
use explain::get_rule_log_odds;

/// A row that rises by this many positions always gets a reason.
const MIN_EXPLAINED_RISE: usize = 3;

/// One row of a ranking.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// The item's incoming position.
    pub from: usize,
    /// The probability that the person opens this item from this list.
    pub probability: f32,
    /// Whether a rule blocks it. Such rows come last.
    pub blocked: bool,
    /// Whether the item's content clearly matches one of the person's interests. Its site does not count.
    pub fits: bool,
    /// In an interleaved list, the order that picked it.
    pub team: Option<Team>,
}

/// Everything that ranking reads. It holds only shared references, so ranking cannot change the model.
pub struct Ranker<'a> {
    pub model: &'a Model,
    pub rule_index: &'a RuleIndex,
    pub groups: &'a Groups,
    pub meaning: Option<&'a Meaning>,
    /// False if personalisation is off: every list keeps its incoming order.
    pub active: bool,
    /// True for a person in the hold-out group: only their rules apply.
    pub held_out: bool,
    /// The random seed for interleaving.
    pub seed: u32,
}

impl Ranker<'_> {
    pub fn interest(&self, item: &Item, query: &str, time: i64) -> f32 {
        let options = RankOptions { query: query.into(), ordered: false, ..RankOptions::at(time) };
        let scored = self.score_items(std::slice::from_ref(item), &options);
        if self.active { sigmoid(scored.personal_scores[0] + get_rule_log_odds(scored.rules[0])) } else { 0.5 }
    }

    pub fn rank(&self, items: &[Item], options: &RankOptions) -> Result<Vec<Ranked>, Error> {
        options.validate(items.len())?;
        Ok(self.order_items(items, &self.score_items(items, options), options))
    }

    pub fn explain(&self, items: &[Item], options: &RankOptions) -> Result<Vec<(Ranked, Vec<Reason>)>, Error> {
        options.validate(items.len())?;
        let scored = self.score_items(items, options);
        let rows = self.order_items(items, &scored, options);
        let indexes: Vec<usize> = rows.iter().map(|row| row.from).collect();
        let mut reasons = explain_rows(self, items, &scored, options, &indexes);
        for (position, (row, reasons)) in rows.iter().zip(&mut reasons).enumerate() {
            if position + MIN_EXPLAINED_RISE <= row.from && reasons.iter().all(|reason| reason.effect <= 0.0) {
                reasons.push(Reason { effect: 0.0, cause: Cause::Others });
            }
        }
        Ok(rows.into_iter().zip(reasons).collect())
    }

    /// Returns the indexes of the groups' `favourites` that suit the person and that they have not opened, best first.
    pub fn unread(&self, favourites: &[Item], time: i64) -> Vec<usize> {
        let mut scored = self.score_items(favourites, &RankOptions { ordered: false, ..RankOptions::at(time) });
        // All favourites are popular, so they are not a neutral background for each other.
        let group_scores = self.groups.compute_log_odds(self.model, &scored.documents, false);
        for ((score, components), [groups, _]) in
            scored.personal_scores.iter_mut().zip(&scored.components).zip(&group_scores)
        {
            *score += groups - components.groups;
        }
        let mut order = argsort_descending(&scored.personal_scores);
        order.retain(|&index| {
            let (item, [groups, starting_point]) = (&scored.features.items[index], group_scores[index]);
            let is_lowered = get_rule_log_odds(scored.rules[index]) < 0.0;
            !item.was_opened() && item.is_liked.is_none() && !is_lowered && groups + starting_point >= 0.0
        });
        order
    }

    /// Whether the person's history affects the order.
    pub(crate) fn is_personal(&self) -> bool {
        self.active && !self.held_out
    }

    fn get_effective_strength(&self, options: &RankOptions) -> f32 {
        if self.is_personal() { options.strength } else { 0.0 }
    }
}

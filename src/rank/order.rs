//! Combines personal scores with the source's order, and applies the options and the rules.

use super::{RankOptions, Ranked, Ranker, ScoredList, arrange, navigational, source_order};
use crate::{
    Item,
    analysis::text::combine_hashes,
    math::{
        sort::argsort_descending,
        vector::{max, ramp},
    },
    model::{
        networks::softmax,
        tuning::{FIRST_RESULT_MARGIN, FIRST_RESULT_MARGIN_RAMP, NO_CLICK_LOG_ODDS},
    },
    rules::Action,
};

/// The order of the rule tiers.
const TIERS: [Option<Action>; 5] =
    [Some(Action::Pin), Some(Action::Raise), None, Some(Action::Lower), Some(Action::Block)];
/// The log-odds by which the target of a navigational query leads the rows that may not pass it.
const NAVIGATIONAL_LEAD: f32 = 0.1;

impl Ranker<'_> {
    pub(super) fn order_items(&self, items: &[Item], scored: &ScoredList, options: &RankOptions) -> Vec<Ranked> {
        let count = items.len();
        let mut source = if options.ordered { source_order::compute_log_odds(items) } else { vec![0.0; count] };
        if let Some(first) = source.first_mut().filter(|_| options.ordered && self.is_personal()) {
            *first += compute_first_result_margin(scored);
        }
        let held_back = navigational::find_rows_behind_first(self, items, scored, options);
        let combine = |strength: f32, personal: &[f32]| {
            let weigh = |(personal, source): (&f32, &f32)| 2.0 * (strength * personal + (1.0 - strength) * source);
            let mut scores: Vec<f32> = personal.iter().zip(&source).map(weigh).collect();
            for &from in held_back.iter().filter(|_| strength < 1.0) {
                scores[0] = scores[0].max(scores[from] + NAVIGATIONAL_LEAD);
            }
            scores
        };
        // `Opened::Sink` is the caller's preference and not a prediction, so the probabilities exclude it.
        let predict = |from: usize| scored.personal_scores[from] - scored.components[from].opened.min(0.0);
        let predictions: Vec<f32> = (0..count).map(|from| if self.active { predict(from) } else { 0.0 }).collect();
        let probabilities = self.compute_probabilities(combine(0.5, &predictions));

        let strength = self.get_effective_strength(options);
        let mut scores = combine(strength, &scored.personal_scores);
        if options.variety > 0.0 && strength > 0.0 {
            let find_interest =
                |from: usize| self.model.statistics.find_interest(&scored.documents, &scored.documents.docs[from]);
            arrange::diversify_ranking(&mut scores, find_interest, options.variety);
        }
        let mut order = argsort_descending(&scores);

        let mut actions: Vec<_> = scored.rules.iter().map(|rule| rule.map(|rule| rule.action)).collect();
        options.blocked.iter().filter(|&&from| from < count).for_each(|&from| actions[from] = Some(Action::Block));
        let get_action = |from: usize| actions[from].filter(|_| self.active);
        let is_blocked = |from: usize| get_action(from) == Some(Action::Block);
        let fits = |from: usize| self.is_personal() && scored.fits(from) && !is_blocked(from);
        if options.fits_first && strength > 0.0 {
            order.sort_by_cached_key(|&from| u64::from(!fits(from)));
        }

        let mut is_fixed = vec![false; count];
        options.fixed.iter().filter(|&&from| from < count).for_each(|&from| is_fixed[from] = true);
        if let Some(max_move) = options.max_move.filter(|&max_move| max_move < count) {
            order = arrange::limit_moves(&order, &is_fixed, max_move);
        }
        let mut teams = vec![None; count];
        if options.interleave && strength > 0.0 {
            // The seed depends on the items, so ranking the same list again gives the same order.
            let identities = scored.documents.docs.iter().map(|document| document.identity as u32);
            order = arrange::interleave_team_draft(
                &order,
                &is_fixed,
                identities.fold(self.seed, combine_hashes),
                &mut teams,
            );
        }

        let stays = |from: usize| is_fixed[from] && !is_blocked(from);
        order.retain(|&from| !stays(from));
        order.sort_by_cached_key(|&from| TIERS.iter().take_while(|&&tier| tier != get_action(from)).count() as u64);
        let mut movable = order.into_iter();
        let indexes = (0..count).filter_map(|position| if stays(position) { Some(position) } else { movable.next() });
        indexes
            .map(|from| Ranked {
                from,
                probability: probabilities[from],
                blocked: is_blocked(from),
                fits: fits(from),
                team: teams[from],
            })
            .collect()
    }

    /// Distributes the person's expected clicks per list in proportion to the odds. The last element of the result is
    /// the share of opening no row.
    pub(crate) fn compute_probabilities(&self, mut log_odds: Vec<f32>) -> Vec<f32> {
        log_odds.push(NO_CLICK_LOG_ODDS);
        softmax(&mut log_odds);
        let clicks = self.model.list_counts.estimate_clicks_per_list();
        log_odds.iter().map(|share| (clicks * share / (clicks * share + 1.0 - share)).clamp(1e-4, 0.99)).collect()
    }
}

/// Returns the log-odds that the first result gains against query evidence. If no result has the person's sense of the
/// query, one of them still resembles it by chance, and more often in a longer list.
fn compute_first_result_margin(scored: &ScoredList) -> f32 {
    let evidence = &scored.features.evidence;
    let strongest = evidence.iter().map(|evidence| evidence.sum_query()).fold(0.0, max);
    FIRST_RESULT_MARGIN * (2.0 * strongest).min(1.0) * ramp(evidence.len() as f32, FIRST_RESULT_MARGIN_RAMP)
}

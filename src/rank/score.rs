//! Computes each item's personal score and deciding rule, independently of its position.

use super::{Opened, RankOptions, Ranker};
use crate::{
    Item,
    analysis::document::Documents,
    model::{Query, context::ListContext, features::FeatureMatrix, item_scores::ItemScores, tuning::*},
    rules::{Action, Rule},
};

/// An item's log-odds relative to an unknown item, by source.
#[derive(Clone, Copy, Default)]
pub struct ScoreComponents {
    pub network: f32,
    pub item: ItemScores,
    /// From `RankOptions::opened`.
    pub opened: f32,
    /// From the best matching added interest, and that interest's index.
    pub added_interest: (f32, usize),
    pub groups: f32,
    pub starting_point: f32,
}

impl ScoreComponents {
    fn sum(&self) -> f32 {
        self.network + self.item.sum() + self.opened + self.added_interest.0 + self.groups + self.starting_point
    }
}

/// The vectors are parallel to the items.
pub(crate) struct ScoredList<'a> {
    pub(super) documents: Documents,
    pub(super) query: Query,
    pub(super) features: FeatureMatrix,
    pub components: Vec<ScoreComponents>,
    /// The sums of `components`.
    pub personal_scores: Vec<f32>,
    pub rules: Vec<Option<&'a Rule>>,
}

impl ScoredList<'_> {
    /// Whether the content of the item at `index` clearly matches an interest, and nothing ranks the item lower.
    pub fn fits(&self, index: usize) -> bool {
        let (evidence, components) = (&self.features.evidence[index], &self.components[index]);
        let has_evidence =
            evidence.sum_content().max(evidence.sum_query()) >= MIN_FIT_EVIDENCE && components.network > 0.0;
        let is_lowered = self.rules[index].is_some_and(|rule| matches!(rule.action, Action::Lower | Action::Block));
        let is_added =
            components.added_interest.0 >= ADDED_INTEREST_LOG_ODDS[usize::from(!self.query.is_empty())] / 2.0;
        (has_evidence || is_added) && !is_lowered && self.personal_scores[index] > 0.0
    }
}

impl<'a> Ranker<'a> {
    pub(super) fn score_items(&self, items: &[Item], options: &RankOptions) -> ScoredList<'a> {
        // The features of an ordered list use only the content embeddings.
        let documents = Documents::analyze(&items.iter().collect::<Vec<_>>(), self.meaning, options.ordered);
        self.score_documents(items, documents, options)
    }

    pub(crate) fn score_documents(
        &self,
        items: &[Item],
        documents: Documents,
        options: &RankOptions,
    ) -> ScoredList<'a> {
        let (query, time) = (Query::new(&options.query), options.time);
        let context = ListContext::new(&self.model.statistics, &documents, &query, self.meaning, time);
        let features = FeatureMatrix::new(&context, options.ordered);
        let network_scores = self.model.networks.compute_scores(&features);
        let group_scores = self.groups.compute_log_odds(self.model, &documents, true);
        let (mut components, mut rules) = (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
        for (index, (item, document)) in items.iter().zip(&documents.docs).enumerate() {
            let (statistics, [groups, starting_point]) = (&features.items[index], group_scores[index]);
            let catalogue_score = options.catalogue_scores.get(index).and_then(Option::as_ref);
            let network = catalogue_score.map_or(network_scores[index], |(log_odds, _)| *log_odds);
            let item_scores = features.item_scores[index];
            let mut scores =
                ScoreComponents { network, item: item_scores, groups, starting_point, ..Default::default() };
            let embedding = documents.content(document).1;
            for (interest_index, interest) in self.rule_index.added.iter().enumerate() {
                let log_odds = ADDED_INTEREST_LOG_ODDS[usize::from(!query.is_empty())]
                    * interest.compute_match(item, embedding, self.meaning);
                if log_odds > scores.added_interest.0 {
                    scores.added_interest = (log_odds, interest_index);
                }
            }
            if scores.network > 0.0 {
                // An explicit dislike of a subject overrides having read about it.
                scores.network *= 1.0 - item_scores.disliked_content / DISLIKED_CONTENT_LOG_ODDS;
            }
            match options.opened {
                Opened::Rise if statistics.was_opened() && statistics.is_liked != Some(false) => {
                    scores.opened =
                        REVISIT_BASE_LOG_ODDS * statistics.opened.count.min(1.0) + statistics.opened.get_log_odds(time);
                    scores.network *= RISE_NETWORK_WEIGHT;
                    scores.item.revisits = 0.0;
                }
                Opened::Sink if statistics.was_opened() || statistics.is_liked == Some(true) => {
                    scores.opened = SINK_LOG_ODDS
                }
                _ => {}
            }
            components.push(scores);
            rules.push(self.rule_index.find_rule(item, embedding, self.meaning));
        }
        let personal_scores = components.iter().map(ScoreComponents::sum).collect();
        ScoredList { documents, query, features, components, personal_scores, rules }
    }
}

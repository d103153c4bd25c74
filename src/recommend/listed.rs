//! Scores the items of a caller's list with a catalogue's signals, for `rank`.

use super::{
    features::{FEATURE_COUNT, Features},
    reasons::{SimilarityExplainer, explain_by_log, explain_by_popularity},
    scorer::{Intent, Scorer},
    user::UserContext,
};
use crate::{
    Item, RankOptions,
    event::{DAY, MAX_TIME},
    index::Catalogue,
    math::vector::add_scaled,
    rank::Ranker,
};

impl Ranker<'_> {
    /// Sets `options.catalogue_scores` for the `items` that are in `catalogue`, and their causes if `explains`.
    ///
    /// An ordered list is taken to reflect popularity and age already, so only the user's affinity moves its items.
    /// The scores are left empty if the catalogue knows less than the profile, as it does without a fitted blend.
    pub fn add_catalogue_scores(
        &self,
        catalogue: &Catalogue,
        items: &[Item],
        options: &mut RankOptions,
        explains: bool,
    ) {
        let user = UserContext::new(self, catalogue, options.time.clamp(-MAX_TIME, MAX_TIME).div_euclid(DAY));
        let history: Vec<_> = user.recent.iter().map(|recent| recent.item.clone()).collect();
        let scorer = Scorer::new(catalogue, &history, options.time, Intent::Next);
        let orders_by_popularity = history.is_empty() && !options.ordered && !catalogue.most_popular.is_empty();
        if !scorer.is_fitted() && !orders_by_popularity {
            return;
        }
        let find = |item: &Item| catalogue.find_item(item).map(|index| (index, scorer.extract_features(index)));
        let found: Vec<Option<(u32, Features)>> = items.iter().map(find).collect();
        let share = (found.iter().flatten().count() as f32).recip();
        let (mut mean_features, mut mean_score) = ([0.0; FEATURE_COUNT], 0.0);
        for (index, features) in found.iter().flatten() {
            add_scaled(&mut mean_features, share, features.as_array());
            mean_score += share * scorer.score(*index, features);
        }

        let similarity_explainer = SimilarityExplainer::new(catalogue, &user);
        let find_cause = |index: u32| {
            let reason = explain_by_log(catalogue, history.iter(), index)
                .or_else(|| similarity_explainer.explain(index, &catalogue.get_vector(index)))
                .or_else(|| explain_by_popularity(catalogue, &scorer.prior, index).filter(|_| !options.ordered));
            reason.map(|reason| reason.cause)
        };
        let score_item = |(index, features): (u32, Features)| {
            // The same item with the list's mean affinity.
            let Features { log_counts, age, .. } = features;
            let average = Features { log_counts, age, ..bytemuck::cast(mean_features) };
            let log_odds = scorer.score(index, &features)
                - if options.ordered { scorer.score(index, &average) } else { mean_score };
            (log_odds, (explains && log_odds > 0.0).then(|| find_cause(index)).flatten())
        };
        options.catalogue_scores = found.into_iter().map(|found| found.map(score_item)).collect();
    }
}

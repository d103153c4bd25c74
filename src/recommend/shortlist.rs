//! Narrows the candidates to a shortlist, and adds what only the profile knows: rules, dislikes and learned weights.

use super::{
    blend::{CHANCE_SIMILARITY, score_similarity},
    duplicates::ItemContent,
    eligibility::Eligibility,
    features::Features,
    request::Request,
    retrieval::Retrieval,
    scorer::Intent,
    selection::{Reservation, ShortlistEntry},
};
use crate::{
    Action, Embedding, Item, RankOptions, Rule,
    analysis::document::Documents,
    index::{EmbeddingSpace, ItemVector, uncenter},
    math::sort::to_descending_key,
    rank::ScoredList,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// At a scale of 1: the length of the shortlist, and the size of a catalogue that is scored whole.
const SHORTLIST_LENGTH: usize = 28;
const EXHAUSTIVE_ITEM_COUNT: usize = 300;
const MAX_SHORTLIST_LENGTH: usize = 4000;
/// At a scale of 1: the number of entries that are reserved for each secondary query, and for exploration.
const RESERVED_ENTRIES: usize = 2;
/// The weight of the output of the profile's own network, beside the default blend. Beside a fitted blend it is 0.
const NETWORK_WEIGHT: f32 = 0.5;
/// With `like`, the log-odds of a precomputed related item per unit of its weight, above all other items.
const RELATED_ITEM_WEIGHT: f32 = 40.0;
/// With `like`, the personal score adds at most this fraction of an item's similarity.
const MAX_RELATED_PERSONAL_SHARE: f32 = 0.7;
/// The log-odds that an undated item loses per URL path segment if nothing else is known. A site's entry pages have few.
const PATH_DEPTH_PENALTY: f32 = 0.3;

const NEXT_PAGE_TIER: i8 = 3;

struct Candidate {
    item: u32,
    tier: i8,
    score: f32,
    /// The part of `score` that is the item's similarity to the history.
    similarity: f32,
    reservation: Option<Reservation>,
}

pub struct Shortlist<'a> {
    pub entries: Vec<ShortlistEntry>,
    /// Parallel to `entries`, as are the scores.
    pub items: Vec<Item>,
    pub scored: ScoredList<'a>,
    pub rank_options: RankOptions,
    /// Whether every item that may be recommended is among the entries.
    pub is_exhaustive: bool,
}

/// The items that come only after all others: lowered by a rule, not published yet, or in another language.
#[derive(Default)]
pub struct DeferredItems {
    lowered: FxHashSet<u32>,
    /// Whether all other items have been used up.
    pub are_due: bool,
}

impl DeferredItems {
    /// Whether a rule holds `item` back for now.
    pub fn is_lowered(&self, item: u32) -> bool {
        !self.are_due && self.lowered.contains(&item)
    }
}

impl<'a> Request<'a> {
    pub fn build_shortlist(
        &self,
        eligibility: &mut Eligibility,
        deferred: &mut DeferredItems,
        scale: usize,
    ) -> Shortlist<'a> {
        let length = (SHORTLIST_LENGTH * scale).min(MAX_SHORTLIST_LENGTH);
        loop {
            let (candidates, has_all_items) = self.collect_candidates(eligibility, deferred, scale);
            let (admitted, has_all_candidates) = self.admit_candidates(candidates, length, eligibility, deferred);
            // A selective filter leaves too few. Retrieval is then repeated among the items that pass it.
            if has_all_items || admitted.len() >= length || !eligibility.apply_filter_to_all() {
                return self.score_with_profile(admitted, eligibility, deferred, has_all_items && has_all_candidates);
            }
        }
    }

    /// Returns the scored candidates, the best first, and whether they are all the eligible items.
    fn collect_candidates(
        &self,
        eligibility: &Eligibility,
        deferred: &DeferredItems,
        scale: usize,
    ) -> (Vec<Candidate>, bool) {
        let prior = &self.scorer.prior;
        let get_user_prior = |item: u32| {
            let is_deferred =
                || !prior.is_published(item) || !eligibility.is_readable(item) || deferred.lowered.contains(&item);
            let is_eligible = !eligibility.is_closed(item) && (deferred.are_due || !is_deferred());
            let penalty = is_eligible.then(|| eligibility.get_impression_penalty(item))??;
            Some(-self.policy.impression_weight * penalty)
        };
        let has_all_items = eligibility.get_allowed_count() <= EXHAUSTIVE_ITEM_COUNT * scale;
        let mut retrieval = Retrieval::new(prior, &get_user_prior);
        if has_all_items {
            retrieval.add_first(eligibility.iter_shuffled(prior.day), usize::MAX);
        } else {
            retrieval.extend(self.scorer.retrieve(scale as f32, get_user_prior));
            retrieval.add_best(self.group_items.clone(), (4.0, 0.0), SHORTLIST_LENGTH * scale);
            retrieval.add_best(
                self.group_popularity.clone().into_iter().collect(),
                (1.0, 0.0),
                SHORTLIST_LENGTH * scale,
            );
            let missing_count = (SHORTLIST_LENGTH * scale).saturating_sub(retrieval.candidates.len());
            retrieval.add_first(eligibility.iter_shuffled(prior.day), missing_count + RESERVED_ENTRIES * scale);
        }

        let mut reservations = FxHashMap::default();
        for (index, query) in self.secondary_queries.iter().enumerate() {
            let found = query.scorer.retrieve(query.scale * scale as f32, get_user_prior);
            let score_match = |&(item, user_prior): &(u32, f32)| {
                let features = query.scorer.extract_features(item);
                (score_similarity(&features) > CHANCE_SIMILARITY)
                    .then(|| (item, query.scorer.score(item, &features) + user_prior))
            };
            let mut matches: Vec<_> = found.iter().filter_map(score_match).collect();
            matches.sort_by_cached_key(|&(_, score)| to_descending_key(score));
            for &(item, _) in matches.iter().take(RESERVED_ENTRIES * scale) {
                reservations.entry(item).or_insert(Reservation::Query(index));
            }
            retrieval.extend(found);
        }
        let random_items = eligibility.iter_shuffled(prior.day).filter(|&item| get_user_prior(item).is_some());
        for item in random_items.take(if self.policy.explores { RESERVED_ENTRIES * scale } else { 0 }) {
            reservations.entry(item).or_insert(Reservation::Exploration);
        }

        let group_weights: FxHashMap<u32, f32> = self.group_items.iter().copied().collect();
        let to_candidate = |&(item, user_prior): &(u32, f32)| {
            let features = self.scorer.extract_features(item);
            let score = self.score_candidate(item, &features) + user_prior + group_weights.get(&item).unwrap_or(&0.0);
            let rule = self.has_lifting_rules.then(|| self.find_rule(item)).flatten();
            let (similarity, reservation) = (score_similarity(&features), reservations.get(&item).copied());
            Candidate { item, tier: self.get_tier(item, rule, similarity), score, similarity, reservation }
        };
        let mut candidates: Vec<_> = retrieval.candidates.iter().map(to_candidate).collect();
        candidates.sort_by_cached_key(|candidate: &Candidate| {
            (candidate.reservation.is_none(), std::cmp::Reverse(candidate.tier), to_descending_key(candidate.score))
        });
        (candidates, has_all_items)
    }

    fn score_candidate(&self, item: u32, features: &Features) -> f32 {
        let mut score = match self.related_weights.get(&item) {
            Some(weight) if self.intent == Intent::Related && !self.scorer.is_fitted() => {
                RELATED_ITEM_WEIGHT * (0.5 + weight)
            }
            _ => self.scorer.score(item, features),
        };
        score += self.group_popularity.get(&item).map_or(0.0, |log_count| self.scorer.popularity_weight * log_count);
        score - self.dislikes.as_ref().map_or(0.0, |dislikes| dislikes.get_penalty(item, features))
    }

    /// Returns the deciding rule, unless that is a topic rule, which needs the item's embedding.
    fn find_rule(&self, item: u32) -> Option<&'a Rule> {
        let ranker = self.user.ranker;
        let has_rules = ranker.active && !ranker.rule_index.rules.is_empty();
        has_rules.then(|| ranker.rule_index.find_rule(&self.catalogue.item(item as usize), None, None))?
    }

    fn get_tier(&self, item: u32, rule: Option<&Rule>, similarity: f32) -> i8 {
        match rule.map(|rule| rule.action) {
            Some(Action::Block | Action::Lower) => -1,
            _ if self.related_weights.get(&item) == Some(&1.0) => NEXT_PAGE_TIER,
            // No rule makes an item related.
            Some(_) if self.intent == Intent::Related && similarity <= CHANCE_SIMILARITY => 0,
            Some(Action::Pin) => 2,
            Some(Action::Raise) => 1,
            None => 0,
        }
    }

    /// Closes a blocked item and defers a lowered one. Returns whether `item` may be recommended now.
    fn apply_rule(item: u32, rule: Option<&Rule>, eligibility: &mut Eligibility, deferred: &mut DeferredItems) -> bool {
        match rule.map(|rule| rule.action) {
            Some(Action::Block) => eligibility.close(item),
            Some(Action::Lower) if !deferred.are_due => _ = deferred.lowered.insert(item),
            _ => return true,
        }
        false
    }

    /// Returns the first candidates that pass the filters and the rules, at least `length` beside the reserved ones if
    /// there are that many, and whether every candidate was examined.
    fn admit_candidates(
        &self,
        candidates: Vec<Candidate>,
        length: usize,
        eligibility: &mut Eligibility,
        deferred: &mut DeferredItems,
    ) -> (Vec<Candidate>, bool) {
        let length = length + candidates.iter().filter(|candidate| candidate.reservation.is_some()).count();
        let (mut admitted, mut candidates) = (Vec::new(), candidates.into_iter());
        while admitted.len() < length && candidates.len() > 0 {
            let batch: Vec<_> = candidates.by_ref().take((length - admitted.len()).clamp(8, 64)).collect();
            let passing = eligibility.apply_filters(&batch.iter().map(|candidate| candidate.item).collect::<Vec<_>>());
            let batch = batch.into_iter().filter(|candidate| passing.contains(&candidate.item));
            admitted.extend(batch.filter(|candidate| {
                Self::apply_rule(candidate.item, self.find_rule(candidate.item), eligibility, deferred)
            }));
        }
        (admitted, candidates.len() == 0)
    }

    fn score_with_profile(
        &self,
        candidates: Vec<Candidate>,
        eligibility: &mut Eligibility,
        deferred: &mut DeferredItems,
        is_exhaustive: bool,
    ) -> Shortlist<'a> {
        let (ranker, (items, documents)) = (self.user.ranker, self.analyze_candidates(&candidates));
        let get_content = |(candidate, (item, document)): (&Candidate, (&Item, _))| {
            let terms = self.catalogue.terms.vectorize(&documents, documents.content(document).0);
            ItemContent::new(
                item,
                ItemVector { terms, embedding: self.catalogue.content_embeddings.get(candidate.item) },
            )
        };
        let contents: Vec<_> = candidates.iter().zip(items.iter().zip(&documents.docs)).map(get_content).collect();
        let mut rank_options = RankOptions { ordered: false, ..RankOptions::at(self.user.time) };
        if self.scorer.is_fitted() {
            rank_options.catalogue_scores = vec![Some((0.0, None)); items.len()];
        }
        let scored = ranker.score_documents(&items, documents, &rank_options);

        let mut entries = Vec::with_capacity(items.len());
        for (index, (candidate, content)) in candidates.into_iter().zip(contents).enumerate() {
            let Candidate { item, mut score, similarity, reservation, .. } = candidate;
            let (rule, components) = (scored.rules[index].filter(|_| ranker.active), &scored.components[index]);
            let is_site_related = self.related_weights.contains_key(&item);
            if !is_site_related && self.known_contents.iter().any(|known| content.is_duplicate_of(known)) {
                eligibility.close(item);
            }
            Self::apply_rule(item, rule, eligibility, deferred);
            if ranker.is_personal() {
                let personal_score = NETWORK_WEIGHT * components.network
                    + components.added_interest.0
                    + components.groups
                    + components.starting_point;
                score += if self.intent == Intent::Related {
                    personal_score.min(MAX_RELATED_PERSONAL_SHARE * similarity.max(0.0))
                } else {
                    personal_score
                };
            }
            if self.history_length == 0 && items[index].published.is_none() && self.catalogue.most_popular.is_empty() {
                score -= PATH_DEPTH_PENALTY * items[index].url.matches('/').count() as f32;
            }
            entries.push(ShortlistEntry {
                item,
                content,
                tier: self.get_tier(item, rule, similarity),
                score,
                reservation,
            });
        }
        Shortlist { entries, items, scored, rank_options, is_exhaustive }
    }

    /// Returns the candidates as the ranker should see them: with the statistics of the whole catalogue, and not those
    /// of the shortlist.
    fn analyze_candidates(&self, candidates: &[Candidate]) -> (Vec<Item>, Documents) {
        let (catalogue, shares_space) = (self.catalogue, self.user.shares_embedding_space);
        let get_item = |candidate: &Candidate| {
            let mut item = catalogue.item(candidate.item as usize);
            if shares_space
                && catalogue.space == EmbeddingSpace::Caller
                && let Some(centered) = catalogue.content_embeddings.get(candidate.item)
            {
                item.vector = Embedding::from_folded(&uncenter(&centered, &catalogue.embedding_center).map(f64::from));
            }
            item
        };
        let items: Vec<Item> = candidates.iter().map(get_item).collect();
        let mut documents = Documents::new(&items, self.user.ranker.meaning);
        for term in &mut documents.terms {
            // The index omits stop words, some of which a pack keeps. Their frequency is estimated from the shortlist.
            term.doc_freq = match catalogue.terms.get_doc_freq(term.key) {
                0 => term.doc_freq.max(1) * (catalogue.len() / items.len()) as u32,
                doc_freq => doc_freq,
            };
        }
        documents.collection_size = catalogue.len();
        documents.collection_mean = shares_space.then_some(catalogue.embedding_mean);
        (items, documents)
    }
}

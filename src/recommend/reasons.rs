//! Gives each row the reasons that are literally true of it. A row may have none.

use super::{
    blend::{EDGE_WEIGHT, TERM_WEIGHT},
    history::{HistoryItem, get_position_weight},
    prior::ItemPrior,
    request::Request,
    scorer::Intent,
    shortlist::Shortlist,
    user::UserContext,
};
use crate::{
    Cause, Reason,
    event::DAY,
    index::{Catalogue, ItemVector, LogEdge},
    math::sort::to_descending_key,
    rank,
};
use std::cell::OnceCell;

/// Two items are visibly similar above this term cosine if one has no embedding. Otherwise they need this mean of
/// their term and embedding cosines, or this embedding cosine alone.
const MIN_TERM_COSINE: f32 = 0.1;
const MIN_SIMILARITY: f32 = 0.2;
const MIN_EMBEDDING_COSINE: f32 = 0.4;
/// An item is popular if its count is among this top fraction of the catalogue, or among the top `MIN_POPULAR_ITEMS`
/// and above the median.
const POPULAR_FRACTION: f32 = 0.05;
const MIN_POPULAR_ITEMS: usize = 20;
/// The log's last week is "this week" until this many days after the log ends.
const THIS_WEEK_GRACE_DAYS: f32 = 2.0;
const MAX_NEW_ITEM_DAYS: i64 = 30;
/// The effect of a reason that does not come from a similarity.
const NOMINAL_EFFECT: f32 = 0.1;

/// Returns the similarity of two items, if a reader would recognise it.
fn get_visible_similarity(a: &ItemVector, b: &ItemVector) -> Option<f32> {
    let similarity = a.similarity(b);
    let is_visible = match a.embedding_cosine(b) {
        Some(cosine) => similarity > MIN_SIMILARITY || cosine > MIN_EMBEDDING_COSINE,
        None => similarity > MIN_TERM_COSINE,
    };
    is_visible.then_some(similarity)
}

/// Returns a `Together` reason for the strongest edge to `item` in the log from one of `sources`, the latest first.
pub fn explain_by_log<'a>(
    catalogue: &Catalogue,
    sources: impl Iterator<Item = &'a HistoryItem>,
    item: u32,
) -> Option<Reason> {
    let edges = sources.enumerate().filter_map(|(position, source)| {
        let edge = LogEdge::decode(catalogue.log_neighbours.find_edge(source.index?, item)?.value);
        let strength =
            (edge.sequence_strength + edge.cooccurrence_strength).sqrt() * get_position_weight(position, 0.5);
        Some((strength, source.index?, edge.is_purchased))
    });
    let (strength, source, bought) = edges.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let title = catalogue.get_record(source as usize).title.to_owned();
    (!title.is_empty())
        .then_some(Reason { effect: NOMINAL_EFFECT + EDGE_WEIGHT * strength, cause: Cause::Together { title, bought } })
}

/// Returns a `Popular` reason if `item` is among the most chosen, this week or overall.
pub fn explain_by_popularity(catalogue: &Catalogue, prior: &ItemPrior, item: u32) -> Option<Reason> {
    let top_count =
        ((POPULAR_FRACTION * catalogue.len() as f32) as usize).max(MIN_POPULAR_ITEMS.min(catalogue.len() / 2));
    let is_in_top = |ranking: &[u32]| ranking[..top_count.min(ranking.len())].contains(&item);
    let this_week = (0.0..=THIS_WEEK_GRACE_DAYS).contains(&prior.days_since_log) && is_in_top(&catalogue.trending);
    (this_week || is_in_top(&catalogue.most_popular))
        .then_some(Reason { effect: NOMINAL_EFFECT, cause: Cause::Popular { this_week } })
}

/// Finds the recent item that a row resembles most.
pub struct SimilarityExplainer<'a> {
    catalogue: &'a Catalogue,
    user: &'a UserContext<'a>,
    /// Parallel to the user's recent items.
    vectors: OnceCell<Vec<ItemVector>>,
}

impl<'a> SimilarityExplainer<'a> {
    pub fn new(catalogue: &'a Catalogue, user: &'a UserContext<'a>) -> Self {
        Self { catalogue, user, vectors: OnceCell::new() }
    }

    pub fn explain(&self, item: u32, vector: &ItemVector) -> Option<Reason> {
        let recent = &self.user.recent;
        let vectors =
            self.vectors.get_or_init(|| recent.iter().map(|recent| recent.item.get_vector(self.catalogue)).collect());
        let others = recent.iter().zip(vectors).filter(|(recent, _)| recent.item.index != Some(item));
        let similar = others.filter_map(|(recent, other)| Some((get_visible_similarity(vector, other)?, recent)));
        let (similarity, recent) = similar.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let title = match recent.item.index {
            Some(index) if recent.title.is_empty() => self.catalogue.get_record(index as usize).title,
            _ => recent.title,
        };
        let (title, time) = (Some(title).filter(|title| !title.is_empty())?.to_owned(), recent.item.time);
        let cause = if recent.is_like_only {
            Cause::SimilarToLiked { title, time, liked: true }
        } else {
            Cause::Similar { title, time }
        };
        Some(Reason { effect: TERM_WEIGHT / 2.0 * similarity, cause })
    }
}

pub struct RecommendationExplainer<'a> {
    request: &'a Request<'a>,
    similarity: SimilarityExplainer<'a>,
    anchor_vectors: Vec<ItemVector>,
}

impl<'a> RecommendationExplainer<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        let anchor_vectors = request.anchors.iter().map(|anchor| anchor.get_vector(request.catalogue)).collect();
        Self { request, similarity: SimilarityExplainer::new(request.catalogue, request.user), anchor_vectors }
    }

    /// Returns the reasons of each `(entry index, is exploring)` in `selected`, the main one first.
    pub fn explain_rows(&self, shortlist: &Shortlist, selected: &[(usize, bool)]) -> Vec<Vec<Reason>> {
        let Shortlist { entries, items, scored, rank_options, .. } = shortlist;
        let indexes: Vec<usize> = selected.iter().map(|&(index, _)| index).collect();
        let mut all_reasons = rank::explain_rows(self.request.user.ranker, items, scored, rank_options, &indexes);
        for (reasons, &(index, is_exploring)) in all_reasons.iter_mut().zip(selected) {
            let (item, vector) = (entries[index].item, &entries[index].content.vector);
            // The catalogue judges similarity better than the ranker, which may lack embeddings.
            reasons.retain(|reason| {
                reason.effect > 0.0 && !matches!(reason.cause, Cause::Similar { .. } | Cause::SimilarToLiked { .. })
            });
            match self.request.intent {
                Intent::Related => self.explain_related_row(item, vector, reasons),
                Intent::Next => self.explain_next_row(item, vector, is_exploring, reasons),
            }
        }
        all_reasons
    }

    fn explain_by_anchors(&self, item: u32, vector: &ItemVector) -> Option<Reason> {
        let similarities = self.anchor_vectors.iter().filter_map(|anchor| get_visible_similarity(vector, anchor));
        let similarity = similarities.chain(self.request.related_weights.get(&item).copied()).reduce(f32::max)?;
        Some(Reason { effect: TERM_WEIGHT * similarity, cause: Cause::Related })
    }

    /// A row that is not related to the `like` items has no reason, even if it suits the user.
    fn explain_related_row(&self, item: u32, vector: &ItemVector, reasons: &mut Vec<Reason>) {
        let by_log = explain_by_log(self.request.catalogue, self.request.anchors.iter(), item);
        let leading: Vec<Reason> = by_log.into_iter().chain(self.explain_by_anchors(item, vector)).collect();
        reasons.retain(|_| !leading.is_empty());
        reasons.splice(..0, leading);
    }

    fn explain_next_row(&self, item: u32, vector: &ItemVector, is_exploring: bool, reasons: &mut Vec<Reason>) {
        let Request { catalogue, user, anchors, scorer, group_popularity, .. } = self.request;
        let by_log =
            explain_by_log(catalogue, anchors.iter().chain(user.recent.iter().map(|recent| &recent.item)), item);
        reasons.extend(self.explain_by_anchors(item, vector).or_else(|| self.similarity.explain(item, vector)));
        reasons.sort_by_cached_key(|reason| to_descending_key(reason.effect));
        let rule_count = reasons.iter().take_while(|reason| matches!(reason.cause, Cause::Rule { .. })).count();
        reasons.splice(rule_count..rule_count, by_log);
        if reasons.is_empty() && is_exploring {
            reasons.push(Reason { effect: NOMINAL_EFFECT, cause: Cause::Explore });
        }
        let in_groups_file = group_popularity.contains_key(&item).then_some(Cause::Popular { this_week: false });
        let age =
            catalogue.attributes[item as usize].published.map(|date| scorer.prior.end_of_day().saturating_sub(date));
        let new = age.is_some_and(|age| (1..=MAX_NEW_ITEM_DAYS * DAY).contains(&age)).then_some(Cause::New);
        reasons.extend(explain_by_popularity(catalogue, &scorer.prior, item));
        reasons.extend(in_groups_file.into_iter().chain(new).map(|cause| Reason { effect: NOMINAL_EFFECT, cause }));
    }
}

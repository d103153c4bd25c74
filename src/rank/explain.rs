//! Converts score components to reasons. The network's score is divided among the item's evidence in proportion to
//! its strength; a score without evidence gets no reason.

use super::{Cause, RankOptions, Ranker, Reason, ScoredList};
use crate::{
    Item,
    analysis::document::{
        Document, label_key, path_prefixes, split_site_name,
        surface_form::{SurfaceForm, find_surface_forms_where, select_top_words},
        tag_key,
    },
    math::sort::to_descending_key,
    model::{
        context::ListContext,
        evidence::compute_lift,
        pairwise::PairwiseSimilarity,
        recent::{Interaction, iter_slots},
        tuning::MIN_REASON_SIMILARITY,
    },
    redact::RedactedUrl,
    rules::{Action, Rule, Target},
};
use std::cell::OnceCell;

/// Smaller effects, in log-odds, are not reported.
const MIN_EFFECT: f32 = 0.02;
/// The number of words or tags in one reason.
const MAX_REASON_TERMS: usize = 3;
/// A site reason names the widest URL prefix that has this fraction of the highest lift.
const MIN_PREFIX_LIFT_SHARE: f32 = 0.5;

/// Returns a rule's nominal log-odds, for `interest` and for reasons. In a list, rules take precedence over scores.
pub fn get_rule_log_odds(rule: Option<&Rule>) -> f32 {
    rule.map_or(0.0, |rule| match rule.action {
        Action::Pin => 20.0,
        Action::Raise => 10.0,
        Action::Lower => -10.0,
        Action::Block => -20.0,
    })
}

/// Returns the reasons of the items at `indexes`, each sorted by descending absolute effect.
pub fn explain_rows(
    ranker: &Ranker,
    items: &[Item],
    scored: &ScoredList,
    options: &RankOptions,
    indexes: &[usize],
) -> Vec<Vec<Reason>> {
    let context =
        &ListContext::new(&ranker.model.statistics, &scored.documents, &scored.query, ranker.meaning, options.time);
    let (opened, disliked) = (&OnceCell::new(), &OnceCell::new());
    let explain_row = |&index: &usize| {
        let (item, document) = (&items[index], &scored.documents.docs[index]);
        RowExplainer { ranker, scored, options, context, opened, disliked, index, item, document }.collect_reasons()
    };
    indexes.iter().map(explain_row).collect()
}

/// Accumulates the reasons of one row.
struct ReasonList {
    reasons: Vec<Reason>,
    /// The factor from log-odds to effect.
    weight: f32,
}

impl ReasonList {
    /// Calls `find_cause` only if the effect is large enough to report. Equal causes are merged.
    fn add(&mut self, log_odds: f32, find_cause: impl FnOnce() -> Option<Cause>) {
        let effect = self.weight * log_odds;
        let Some(cause) = (effect.abs() >= MIN_EFFECT).then(find_cause).flatten() else { return };
        match self.reasons.iter_mut().find(|reason| reason.cause == cause) {
            Some(reason) => reason.effect += effect,
            None => self.reasons.push(Reason { effect, cause }),
        }
    }
}

#[derive(Clone, Copy)]
struct RowExplainer<'a, 'b> {
    ranker: &'a Ranker<'a>,
    scored: &'a ScoredList<'a>,
    options: &'a RankOptions,
    context: &'a ListContext<'a>,
    /// Shared by the rows of the list, and computed on first use.
    opened: &'b OnceCell<PairwiseSimilarity<'a>>,
    disliked: &'b OnceCell<PairwiseSimilarity<'a>>,
    index: usize,
    item: &'a Item,
    document: &'a Document,
}

impl<'a> RowExplainer<'a, '_> {
    fn collect_reasons(&self) -> Vec<Reason> {
        let Self { ranker, scored, options, context, index, .. } = *self;
        let (scores, statistics) = (&scored.components[index], &scored.features.items[index]);
        let mut list = ReasonList { reasons: Vec::new(), weight: 2.0 * ranker.get_effective_strength(options) };
        let own_cause = || Some(if statistics.was_opened() { Cause::Opened } else { Cause::Liked });
        if let Some(Some((_, Some(cause)))) = options.catalogue_scores.get(index) {
            list.add(scores.network, || Some(cause.clone()));
        } else if list.weight * scores.network >= MIN_EFFECT && statistics.is_liked != Some(false) {
            let mut causes = self.collect_evidence_causes();
            causes.extend(own_cause().filter(|_| self.is_in_history()).map(|cause| (1.0, cause)));
            let total: f32 = causes.iter().map(|(strength, _)| strength).sum();
            causes
                .into_iter()
                .for_each(|(strength, cause)| list.add(scores.network * strength / total, || Some(cause)));
        }
        list.add(scores.item.revisits + scores.opened, own_cause);
        list.add(scores.item.query_clicks, || Some(Cause::Query));
        list.add(scores.item.site_clicks, || Some(Cause::SiteForQuery { site: self.get_domain(), query: true }));
        list.add(scores.item.skips, || Some(Cause::Passed));
        list.add(scores.item.rating, || Some(if scores.item.rating > 0.0 { Cause::Liked } else { Cause::Disliked }));
        list.add(scores.item.disliked_content, || {
            let disliked = self.disliked.get_or_init(|| PairwiseSimilarity::to_disliked(context));
            Some(Cause::SimilarToDisliked { title: self.find_most_similar(disliked, 0.0)?.title.clone() })
        });
        list.add(scores.item.disliked_site, || Some(Cause::SiteDisliked { site: self.get_domain() }));
        let (added_log_odds, added_index) = scores.added_interest;
        list.add(added_log_odds, || {
            Some(Cause::Interest { label: ranker.rule_index.added[added_index].label.clone() })
        });
        list.add(scores.groups, || Some(Cause::Group));
        list.add(scores.starting_point, || Some(Cause::Interest { label: ranker.groups.starting_point_name.clone() }));
        if let Some(rule) = scored.rules[index].filter(|_| ranker.active) {
            list.reasons.push(Reason { effect: get_rule_log_odds(Some(rule)), cause: self.describe_rule(rule) });
        }
        list.reasons.sort_by_cached_key(|reason| to_descending_key(reason.effect.abs()));
        list.reasons
    }

    fn describe_rule(&self, rule: &Rule) -> Cause {
        let topics =
            self.ranker.meaning.filter(|_| rule.kind == Target::Topic).map_or_default(|meaning| meaning.topics());
        match topics.iter().find(|topic| topic.id.eq_ignore_ascii_case(&rule.value)) {
            Some(topic) => Cause::TopicRule { rule: rule.clone(), label: topic.name.clone() },
            None => Cause::Rule { rule: rule.clone() },
        }
    }

    /// Returns the causes behind the item's evidence, with their strengths. Of equal causes, the first is shown first.
    fn collect_evidence_causes(&self) -> Vec<(f32, Cause)> {
        let Self { ranker, scored, context, index, document, .. } = *self;
        let (evidence, mut causes) = (&scored.features.evidence[index], Vec::new());
        let (query, content) = (evidence.sum_query(), evidence.sum_content());
        let retrieved =
            (query > 0.0).then(|| scored.features.query_history.find_nearest_page(context, index)).flatten();
        if let Some(page) = retrieved {
            causes.push((query, describe_similar(page.get_title(), page.header.time, page.header.is_like_only != 0)));
        }
        if content > 0.0 {
            let label = context.statistics.find_interest_label(context.documents, document, ranker.meaning);
            causes.extend(label.map(|label| (content, Cause::Interest { label: label.into() })));
            let has_terms = evidence.words + evidence.tags > 0.0;
            if retrieved.is_none() {
                let opened = self.opened.get_or_init(|| PairwiseSimilarity::to_opened(context));
                let min_similarity = MIN_REASON_SIMILARITY[usize::from(label.is_some() || has_terms)];
                let similar =
                    self.find_most_similar(opened, min_similarity).filter(|similar| !similar.title.is_empty());
                causes
                    .extend(similar.map(|similar| {
                        (content, describe_similar(&similar.title, similar.time, similar.is_like_only))
                    }));
            }
            let terms = has_terms.then(|| self.describe_terms()).flatten();
            causes.extend(terms.map(|cause| (evidence.words + evidence.tags, cause)));
        }
        causes
            .extend((evidence.site > 0.0).then(|| self.describe_site()).flatten().map(|cause| (evidence.site, cause)));
        causes
    }

    /// Returns the lift of the item's term with `key`, or 0 if it may be due to this item alone.
    fn get_lift(&self, key: u32) -> f32 {
        let ListContext { statistics, documents, .. } = *self.context;
        let is_in_other_item = || {
            let mut recent =
                iter_slots(statistics.terms.get(key).recent_mask).map(|slot| &statistics.recent.interactions[slot]);
            recent.any(|other| other.weight > 0.0 && !other.key.is_same(self.document.key))
        };
        let occurrence =
            documents.occurrences(self.document).iter().find(|occurrence| documents.term(occurrence).key == key);
        let occurrence = occurrence.filter(|_| !self.is_in_history() || is_in_other_item());
        occurrence.map_or(0.0, |occurrence| compute_lift(self.context, occurrence))
    }

    /// Whether the item itself was opened or rated.
    fn is_in_history(&self) -> bool {
        let statistics = &self.scored.features.items[self.index];
        statistics.was_opened() || statistics.is_liked.is_some()
    }

    fn get_domain(&self) -> String {
        RedactedUrl::new(&self.item.url).registrable_domain().into()
    }

    /// Names the widest of the item's domain, host and path prefixes that has a lift.
    fn describe_site(&self) -> Option<Cause> {
        let url = RedactedUrl::new(&self.item.url);
        let (host, path) = (url.host(), url.path());
        let hosts = [url.registrable_domain(), host].map(|name| (label_key(name), name.to_owned()));
        let paths = path_prefixes(path, label_key(host)).map(|(key, end)| (key, format!("{host}/{}", &path[..end])));
        let prefixes: Vec<_> = hosts.into_iter().chain(paths).map(|(key, name)| (self.get_lift(key), name)).collect();
        let min_lift = MIN_PREFIX_LIFT_SHARE * prefixes.iter().map(|(lift, _)| *lift).fold(0.0, f32::max);
        prefixes.into_iter().find(|(lift, _)| *lift > min_lift).map(|(_, site)| Cause::Site { site })
    }

    /// Names the item's words or tags that have a lift, whichever are more numerous.
    fn describe_terms(&self) -> Option<Cause> {
        // If the item is in the history, the stored word forms may be its own and not those of other items.
        let is_opened_form = |form: &SurfaceForm| {
            !self.is_in_history() && self.context.statistics.terms.get(form.key).suffix_bits & form.suffix_bit != 0
        };
        let score = |form: &SurfaceForm| if is_opened_form(form) { self.get_lift(form.key) * form.idf } else { 0.0 };
        let texts = [split_site_name(&self.item.title).0, &self.item.text];
        let forms = find_surface_forms_where(&texts, self.ranker.meaning, |key| self.get_lift(key) > 0.0);
        let words: Vec<String> =
            select_top_words(&forms, MAX_REASON_TERMS, score).into_iter().map(|(word, _)| word).collect();
        let tags = self.item.tags.iter().take(Item::TAGS).filter(|tag| self.get_lift(tag_key(tag)) > 0.0);
        let tags: Vec<String> = tags.take(MAX_REASON_TERMS).cloned().collect();
        if words.len() > tags.len() {
            Some(Cause::Words { words })
        } else {
            (!tags.is_empty()).then_some(Cause::Tags { tags })
        }
    }

    /// Returns the interaction that is most similar to the item, if its similarity exceeds `min_similarity`.
    fn find_most_similar(&self, pairwise: &PairwiseSimilarity<'a>, min_similarity: f32) -> Option<&'a Interaction> {
        let candidates = pairwise.recent.interactions.iter().zip(pairwise.compute_similarities(self.index));
        let nearest =
            candidates.filter(|&(_, similarity)| similarity > min_similarity).max_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(interaction, _)| interaction)
    }
}

fn describe_similar(title: &str, time: i64, is_like_only: bool) -> Cause {
    let title = title.to_owned();
    if is_like_only { Cause::SimilarToLiked { title, time, liked: true } } else { Cause::Similar { title, time } }
}

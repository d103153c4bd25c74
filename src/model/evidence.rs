//! Evidence: the features that are exactly 0 unless a document matches the history better than chance explains.
//!
//! Weak similarities occur in every list. They may sort an unordered list, but an ordered list changes only on
//! evidence, and only evidence is reported as a reason.

use super::{
    cluster_similarity::ClusterSimilarity,
    context::ListContext,
    feedback::compute_dwell_weight,
    query_history::{QueryHistory, QuerySimilarity},
    recent::iter_slots,
    sense_check::{SenseCheck, compute_word_context},
    statistics::TermEntry,
    tuning::*,
};
use crate::{
    analysis::document::{Term, TermKind, TermOccurrence},
    math::vector::{exp_of, ln, max, ramp},
};

/// Each field is scaled so that 1 is clear evidence.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// The highest lift among the document's domain, host and path prefixes.
    pub site: f32,
    /// The highest lift among its tags.
    pub tags: f32,
    /// The lifts of its title words.
    pub words: f32,
    /// Its embedding similarity to the nearest interest cluster.
    pub interest: f32,
    /// In an ambiguous search, its embedding similarity to all clusters. It is too weak to be a reason.
    pub affinity: f32,
    /// The fields of `QuerySimilarity`, relative to the other results.
    pub query_words: f32,
    pub query_embedding: f32,
    pub query_neighbors: f32,
}

impl Evidence {
    /// Returns the evidence that the content matches the person's interests, whatever the query.
    pub fn sum_content(&self) -> f32 {
        self.tags + self.words + self.interest
    }

    /// Returns the evidence that the document has the person's sense of the query.
    pub fn sum_query(&self) -> f32 {
        self.query_words + self.query_embedding + self.query_neighbors
    }
}

/// Returns the evidence for each document.
pub fn collect_evidence(context: &ListContext, query_history: &QueryHistory) -> Vec<Evidence> {
    let (documents, query_embedding) = (context.documents, query_history.query_embedding.as_ref());
    let (clusters, mut sense_check) =
        (ClusterSimilarity::new(context, query_embedding), SenseCheck::new(context, query_embedding));
    let similarities = query_history.compute_similarities(context);
    let shared = compute_shared_similarity(&similarities);
    // Where all results are on one subject, a match with the long-term history must be much stronger.
    let [short, long] = UNAMBIGUOUS_EVIDENCE_PENALTY;
    let penalty =
        (short + (long - short) * ramp(context.history_weight, LONG_HISTORY_RAMP)) * (1.0 - context.ambiguity);
    let discount = |evidence: f32| max(evidence - penalty, 0.0);
    let discount_lightly =
        |evidence: f32| max(evidence - penalty.min(MAX_LIGHT_PENALTY * (1.0 - context.ambiguity)), 0.0);
    let site_weight = if context.query.is_empty() { SITE_WEIGHT_WITHOUT_QUERY } else { 1.0 };
    let has_affinity = !context.query.is_empty() && !query_history.has_word_matches();
    let collect = |index: usize| {
        let (document, similarity) = (&documents.docs[index], similarities.get(index).copied().unwrap_or_default());
        let url_lifts = documents.url_terms(document).iter().map(|occurrence| compute_lift(context, occurrence));
        let lifts = sum_content_lifts(context, documents.content(document).0);
        let cluster = context.embeddings[index].as_ref().map_or_default(|embedding| clusters.compare(embedding));
        let mut evidence = Evidence {
            site: discount_lightly(site_weight * url_lifts.fold(0.0, max)),
            tags: lifts.tags,
            words: discount(scale_evidence(lifts.words, WORDS_RAMP)),
            interest: discount(scale_evidence(cluster.maximum, INTEREST_RAMP)),
            affinity: if has_affinity {
                context.ambiguity * scale_evidence(cluster.soft_mean, AFFINITY_RAMP)
            } else {
                0.0
            },
            query_words: scale_evidence(similarity.words - shared.words, QUERY_WORDS_RAMP),
            query_embedding: scale_evidence(similarity.embedding - shared.embedding, QUERY_EMBEDDING_RAMP),
            query_neighbors: discount_lightly(scale_evidence(
                similarity.neighbors - shared.neighbors,
                QUERY_NEIGHBORS_RAMP,
            )),
        };
        let Evidence { words, interest, affinity, query_neighbors, .. } = &mut evidence;
        let checked = sense_check.as_mut().zip(documents.content(document).1);
        if let Some((sense_check, embedding)) =
            checked.filter(|_| *words + *interest + *query_neighbors > MIN_CHECKED_EVIDENCE)
        {
            let word_context =
                lifts.strongest_word.filter(|_| *words > 0.0).and_then(|word| compute_word_context(context, word));
            let matched = word_context.as_ref().or(cluster.nearest);
            let agreement = matched.map_or(1.0, |matched| sense_check.compute_agreement(embedding, matched));
            [words, interest, affinity, query_neighbors].into_iter().for_each(|value| *value *= agreement);
        }
        evidence
    };
    (0..documents.docs.len()).map(collect).collect()
}

/// Maps `chance` and below to 0 and `clear` to 1, and saturates slowly above.
fn scale_evidence(value: f32, (chance, clear): Ramp) -> f32 {
    let value = max((value - chance) / (clear - chance), 0.0);
    MAX_EVIDENCE * value / (MAX_EVIDENCE - 1.0 + value)
}

/// Returns half the lower quartile of each field. What most results share does not identify a sense.
fn compute_shared_similarity(similarities: &[QuerySimilarity]) -> QuerySimilarity {
    let compute = |get_field: fn(&QuerySimilarity) -> f32| {
        let mut values: Vec<f32> = similarities.iter().map(get_field).collect();
        let quartile =
            values.len().checked_sub(1).map(|last| *values.select_nth_unstable_by(last / 4, f32::total_cmp).1);
        quartile.map_or(0.0, |quartile| max(quartile, 0.0) / 2.0)
    };
    QuerySimilarity {
        words: compute(|similarity| similarity.words),
        embedding: compute(|similarity| similarity.embedding),
        neighbors: compute(|similarity| similarity.neighbors),
    }
}

#[derive(Default)]
struct ContentLifts {
    /// The sum over the title words, divided by the square root of their number.
    words: f32,
    strongest_word: Option<u32>,
    /// The maximum over the tags.
    tags: f32,
}

/// A word that occurs once outside the title may be incidental, and does not count.
fn sum_content_lifts(context: &ListContext, occurrences: &[TermOccurrence]) -> ContentLifts {
    // In a document without a title, the text comes first and counts as the title.
    let title_weight = occurrences.first().map_or(1.0, |first| first.weight.min(1.0));
    let (mut lifts, mut word_count, mut max_lift) = (ContentLifts::default(), 1.0, 0.0);
    for occurrence in occurrences.iter().filter(|occurrence| occurrence.weight >= title_weight) {
        let (term, lift) = (context.documents.term(occurrence), compute_lift(context, occurrence));
        if term.kind == TermKind::Tag {
            lifts.tags = max(lifts.tags, lift);
            continue;
        }
        (lifts.words, word_count) = (lifts.words + lift, word_count + 1.0);
        if lift > max_lift {
            (lifts.strongest_word, max_lift) = (Some(term.key), lift);
        }
    }
    ContentLifts { words: lifts.words / f32::sqrt(word_count), ..lifts }
}

/// Returns the log of the ratio between a term's rate in the opened documents and its rate in the background, minus
/// what chance explains. It is 0 for the query's words, and for a word form that the person never opened.
pub fn compute_lift(context: &ListContext, occurrence: &TermOccurrence) -> f32 {
    let term = context.documents.term(occurrence);
    let is_applicable = |entry: &&TermEntry| {
        entry.suffix_bits & occurrence.suffix_bits != 0 && !context.query.excluded_terms.contains(&term.key)
    };
    context
        .statistics
        .terms
        .find(term.key)
        .filter(is_applicable)
        .map_or(0.0, |entry| compute_term_lift(context, term, entry))
}

/// Returns the weight that a rare word has from revisits. Returning to one page is no evidence about its words.
fn sum_revisit_weight(context: &ListContext, entry: &TermEntry) -> f32 {
    let get_revisit_weight = |slot: usize| {
        let latest = &context.statistics.recent.interactions[slot];
        max(context.recent_weights[slot] - latest.event_weight * compute_dwell_weight(latest.dwell_ms), 0.0)
    };
    if entry.recent_mask.count_ones() > 3 { 0.0 } else { iter_slots(entry.recent_mask).map(get_revisit_weight).sum() }
}

fn compute_term_lift(context: &ListContext, term: &Term, entry: &TermEntry) -> f32 {
    let ListContext { documents, inverse_scale, history_weight, .. } = *context;
    let is_word = term.kind == TermKind::Word;
    let opened_count = entry.opened_weight * inverse_scale - context.get_session_weight(entry.recent_mask);
    let chance_count = if is_word { 1.0 } else { ramp(history_weight, SINGLE_VISIT_RAMP) };
    if opened_count <= chance_count {
        return 0.0;
    }
    let chance_count = if is_word { max(chance_count, sum_revisit_weight(context, entry)) } else { chance_count };
    let prior = match is_word {
        // A pack's IDF is linear in the log of the word's frequency. The default IDF has only a few levels.
        true if documents.has_pack => TermPrior { rate: MIN_WORD_RATE + exp_of(-10.0 * term.idf), ..WORD_PRIOR },
        true => TermPrior { rate: WORD_PRIOR.rate + 0.3 * (1.0 - term.idf).powi(2), ..WORD_PRIOR },
        false => TermPrior { history_pseudo_count: 2.0, ..URL_PRIOR },
    };
    if opened_count < prior.rate * history_weight {
        return 0.0;
    }
    // A few documents that share the term may all match the interest, so they count fully only from a third of the list.
    let list_share = term.doc_freq as f32 / documents.collection_size as f32;
    let list_count = term.doc_freq.saturating_sub(1) as f32 * (3.0 * list_share).min(1.0);
    let background_count = entry.skipped_weight * inverse_scale + list_count;
    let rate = max(prior.estimate_rate(background_count, context.get_background_weight()), prior.rate / 2.0);
    let pseudo_count = prior.history_pseudo_count;
    max(
        ln((max(opened_count - chance_count, 0.0) / rate + pseudo_count) / (history_weight + pseudo_count))
            - CHANCE_LIFT,
        0.0,
    )
}

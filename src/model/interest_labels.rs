//! The learned interests as other modules read them. `summary`, `explain` and `recommend` all use these clusters.

use super::{UserStatistics, interests::ClusterPoint, tuning::*};
use crate::{
    Meaning,
    analysis::document::{
        Document, Documents, split_site_name,
        surface_form::{SurfaceForm, find_surface_forms, select_top_words},
    },
    math::vector::{Vector, dot, max},
};
use rustc_hash::FxHashMap;

/// With fewer sampled titles, an interest's recent titles are added.
const MIN_SAMPLED_TITLES: usize = 8;

/// One established cluster of opened items.
pub struct Interest<'a> {
    /// The id that `summary` reports.
    pub id: u64,
    /// The fraction of the total opened weight, in [0, 1].
    pub share: f32,
    /// The unit-length mean of the members' embeddings, if any member has one.
    pub embedding: Option<Vector>,
    /// Titles of a weighted sample of the members.
    pub titles: Vec<&'a str>,
    cluster: usize,
}

impl UserStatistics {
    /// Iterates over the interests that `summary` lists, in no particular order.
    pub fn iter_interests(&self) -> impl Iterator<Item = Interest<'_>> {
        self.interests.iter_established(self.opened.weight).map(|cluster| self.get_interest(cluster))
    }

    /// Returns the id of the cluster that `document` would join. The cluster may not be established yet.
    pub fn find_interest(&self, documents: &Documents, document: &Document) -> Option<u64> {
        let cluster = self.interests.find_cluster(&ClusterPoint::new(documents, document), 0.0)?;
        Some(self.interests.members[cluster].id)
    }

    /// Returns the label of the established interest that `document` clearly belongs to.
    pub fn find_interest_label(
        &self,
        documents: &Documents,
        document: &Document,
        meaning: Option<&Meaning>,
    ) -> Option<&str> {
        let cluster = self.interests.find_cluster(&ClusterPoint::new(documents, document), INTEREST_REASON_MARGIN)?;
        let is_established = self.interests.members[cluster].page_count > 2
            && self.interests.iter_established(self.opened.weight).any(|established| established == cluster);
        let compute_label = || self.compute_label(&self.get_interest(cluster), meaning);
        let label = is_established.then(|| self.labels[cluster].get_or_init(compute_label))?;
        (!label.is_empty()).then_some(label)
    }

    pub fn get_label(&self, interest: &Interest, meaning: Option<&Meaning>) -> &str {
        self.labels[interest.cluster].get_or_init(|| self.compute_label(interest, meaning))
    }

    fn get_interest(&self, cluster: usize) -> Interest<'_> {
        let id = self.interests.members[cluster].id;
        let sampled = self.sample.pages.iter().filter(|page| page.interest_id == id);
        let mut titles: Vec<&str> = sampled.map(|page| page.heading.as_str()).collect();
        if titles.len() < MIN_SAMPLED_TITLES {
            for recent in
                self.recent.interactions.iter().filter(|recent| recent.interest_id == id && recent.weight > 0.0)
            {
                let title = split_site_name(&recent.title).0;
                titles.extend((!titles.iter().any(|heading| title.contains(heading))).then_some(title));
            }
        }
        let share = self.interests.centroids.weights[cluster] / self.opened.weight.max(1e-9);
        Interest { id, share, embedding: self.interests.get_embedding(cluster), titles, cluster }
    }

    /// Returns the words that occur in most of the titles, else the name of a close topic, else the commonest words.
    fn compute_label(&self, interest: &Interest, meaning: Option<&Meaning>) -> String {
        let forms = find_surface_forms(&interest.titles, meaning);
        // For each word: the number of titles that contain it, and the index of the last such title.
        let mut doc_freqs = FxHashMap::<u32, (f32, usize)>::default();
        for form in &forms {
            let (doc_freq, last_title) = doc_freqs.entry(form.key).or_insert((0.0, usize::MAX));
            (*doc_freq, *last_title) = (*doc_freq + f32::from(*last_title != form.text_index), form.text_index);
        }
        let join_words = |min_share: f32, min_count: f32, max_words: usize| {
            let min_doc_freq = max(min_share * interest.titles.len() as f32, min_count);
            let score = |form: &SurfaceForm| match doc_freqs[&form.key].0 {
                doc_freq if doc_freq < min_doc_freq => 0.0,
                doc_freq => doc_freq * max(self.interests.get_term_weight(interest.cluster, form.key), 0.0).sqrt(),
            };
            let words: Vec<_> = select_top_words(&forms, max_words, score).into_iter().map(|(word, _)| word).collect();
            (!words.is_empty()).then(|| words.join(", "))
        };
        let find_topic_name = |min_cosine: f32| {
            let (meaning, embedding) = meaning.filter(|_| self.caller_vectors.is_empty()).zip(interest.embedding)?;
            let topic = &meaning.topics()[meaning.topic_of(&embedding)?];
            (dot(&topic.vector, &embedding) >= min_cosine).then(|| topic.name.clone())
        };
        let mut label = join_words(MIN_LABEL_WORD_SHARE[0], 2.0, 2)
            .or_else(|| find_topic_name(MIN_LABEL_TOPIC_COSINE[0]))
            .or_else(|| join_words(MIN_LABEL_WORD_SHARE[1], 2.0, 3))
            .or_else(|| find_topic_name(MIN_LABEL_TOPIC_COSINE[1]))
            .or_else(|| join_words(0.0, 1.0, 3))
            .unwrap_or_default();
        // A name such as "iPhone" keeps its case.
        if label.bytes().take_while(|&byte| byte != b' ').all(|byte| !byte.is_ascii_uppercase()) {
            label.get_mut(..1).map(str::make_ascii_uppercase);
        }
        label
    }
}

//! Everything accumulated from the log. All structures are bounded, so ranking time does not grow with the history.

use super::{
    baseline::CallerVectors,
    decay::ForwardDecay,
    feedback::{Feedback, compute_event_weight},
    interests::{ClusterAssignment, ClusterPoint, InterestClusters, MAX_CLUSTERS},
    item_history::ItemHistory,
    page_index::{MAX_PAGE_TERMS, PageHeader, PageIndex},
    query::Query,
    recent::{DISLIKE_SLOTS, Interaction, RECENT_SLOTS, RecentInteractions},
    table::{BoundedHashMap, Entry},
    text_sample::TextSample,
    tuning::REPEAT_DECAY_EXPONENT,
};
use crate::{
    Item, Meaning,
    analysis::document::{Document, Documents, TermOccurrence},
    event::{Kind, Record, Row},
    math::{
        ternary::TernaryVector,
        vector::{self, DIMENSIONS, FixedPointVector, Vector, exp_of, ln},
    },
};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

/// The number of terms stored with a recent interaction. The term table evicts those last.
const MAX_INTERACTION_TERMS: usize = 192;
/// After this many opens of a page, all its fragments share one recent slot.
const MAX_FRAGMENT_OPENS: f32 = 3.0;

/// The statistics of one term. Weights are at the scale of `ForwardDecay`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TermEntry {
    /// The slots of `UserStatistics::recent` that contain the term.
    pub recent_mask: u64,
    /// The slots of `UserStatistics::dislikes` that contain the term.
    pub dislike_mask: u32,
    /// The union of its `TermOccurrence::suffix_bits` in opened documents.
    pub suffix_bits: u32,
    /// The total weight of the opened documents that contain it, except as a word of their URL or site name.
    pub opened_weight: f32,
    /// The sum over opened documents of their weight times the term's normalised frequency.
    pub opened_frequency: f32,
    /// The same two sums over skipped documents.
    pub skipped_weight: f32,
    pub skipped_frequency: f32,
    /// The head of its posting list in the `PageIndex`, or 0.
    pub last_page_id: u32,
    padding: u32,
}

impl Entry for TermEntry {
    fn retention_priority(&self) -> u32 {
        if self.recent_mask != 0 || self.dislike_mask != 0 {
            u32::MAX
        } else {
            (self.opened_weight + self.opened_frequency + self.skipped_weight).to_bits()
        }
    }
}

/// A weighted sum of documents.
#[derive(Clone, Serialize, Deserialize)]
pub struct DocumentSum {
    pub weight: f32,
    /// The part of `weight` that belongs to documents with an embedding.
    pub embedded_weight: f32,
    #[serde(with = "crate::bytes::plain")]
    pub embedding: Vec<f32>,
}

impl Default for DocumentSum {
    fn default() -> Self {
        Self { weight: 0.0, embedded_weight: 0.0, embedding: vec![0.0; DIMENSIONS] }
    }
}

impl DocumentSum {
    fn add(&mut self, weight: f32, embedding: Option<&Vector>) {
        self.weight = (self.weight + weight).max(0.0);
        if let Some(embedding) = embedding.filter(|_| weight != 0.0) {
            self.embedded_weight = (self.embedded_weight + weight).max(0.0);
            vector::add_scaled(&mut self.embedding, weight, embedding);
        }
    }

    fn apply_decay(&mut self, factor: f32) {
        self.weight *= factor;
        self.embedded_weight *= factor;
        vector::scale(&mut self.embedding, factor);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct UserStatistics {
    pub decay: ForwardDecay,
    pub terms: BoundedHashMap<TermEntry>,
    pub opened: DocumentSum,
    pub skipped: DocumentSum,
    pub recent: RecentInteractions,
    pub dislikes: RecentInteractions,
    pub pages: PageIndex,
    pub interests: InterestClusters,
    pub items: ItemHistory,
    pub caller_vectors: CallerVectors,
    pub sample: TextSample,
    /// A cache of the interests' labels, cleared by each record.
    #[serde(skip)]
    pub(super) labels: [OnceCell<String>; MAX_CLUSTERS],
}

impl Default for UserStatistics {
    fn default() -> Self {
        Self {
            decay: ForwardDecay::default(),
            terms: BoundedHashMap::new(1 << 16),
            opened: DocumentSum::default(),
            skipped: DocumentSum::default(),
            recent: RecentInteractions::new(RECENT_SLOTS),
            dislikes: RecentInteractions::new(DISLIKE_SLOTS),
            pages: PageIndex::default(),
            interests: InterestClusters::default(),
            items: ItemHistory::default(),
            caller_vectors: CallerVectors::default(),
            sample: TextSample::default(),
            labels: Default::default(),
        }
    }
}

/// One row of a record, with its analysis.
#[derive(Clone, Copy)]
struct AnalyzedRow<'a> {
    record: &'a Record,
    row: &'a Row,
    query: &'a Query,
    documents: &'a Documents,
    document: &'a Document,
    /// The stored weight of one visit at the record's time.
    scale: f32,
}

impl UserStatistics {
    pub fn is_valid(&self) -> bool {
        self.terms.is_valid()
            && self.items.is_valid()
            && [&self.opened, &self.skipped].iter().all(|sum| sum.embedding.len() == DIMENSIONS)
            && self.recent.has_shape(RECENT_SLOTS)
            && self.dislikes.has_shape(DISLIKE_SLOTS)
            && self.pages.is_valid()
            && self.interests.is_valid()
            && self.caller_vectors.is_valid()
            && self.sample.is_valid()
    }

    pub fn learn(&mut self, record: &Record, documents: &Documents, query: &Query, meaning: Option<&Meaning>) {
        self.labels.iter_mut().for_each(|label| drop(label.take()));
        if let Some(factor) = self.decay.advance(record.time) {
            self.apply_decay(factor);
        }
        let scale = self.decay.get_scale(record.time);
        let last_click = record.rows.iter().rfind(|row| row.opened).map(|row| row.position);
        if last_click.is_some() && documents.has_caller_embeddings {
            self.caller_vectors.add(documents);
            self.interests.baseline = self.caller_vectors.estimate_baseline(None);
        }
        for (row, document) in record.rows.iter().zip(&documents.docs) {
            let analyzed = AnalyzedRow { record, row, query, documents, document, scale };
            let (feedback, new_slot) = match record.kind {
                Kind::Dislike => (self.add_dislike(analyzed), None),
                _ if row.opened => self.add_opened(analyzed, meaning),
                _ => (Feedback::from_unopened(record, row, last_click), None),
            };
            let (opened, skipped) = (scale * feedback.positive_weight, scale * feedback.skipped_weight);
            if opened < 0.0 {
                self.interests.remove_point(&ClusterPoint::new(documents, document), -opened);
            }
            if opened != 0.0 || skipped != 0.0 || new_slot.is_some() {
                self.update_terms(analyzed, opened, skipped, new_slot);
                self.opened.add(opened, documents.embedding(document));
                self.skipped.add(skipped, documents.embedding(document));
            }
            match record.kind {
                Kind::Like | Kind::Dislike => self.items.set_rating(document.key, record.kind == Kind::Like),
                _ => self.items.learn(document, query, feedback, record.time),
            }
        }
    }

    /// Adds the stored weights `opened` and `skipped` to the document's terms. `new_slot` is the recent slot that the
    /// document was just written to; the terms are then also linked to that slot and to the last indexed page.
    fn update_terms(&mut self, analyzed: AnalyzedRow, opened: f32, skipped: f32, new_slot: Option<usize>) {
        let AnalyzedRow { documents, document, query, .. } = analyzed;
        let content_start = documents.url_terms(document).len();
        let content_end = content_start + documents.content(document).0.len();
        let inverse_norm = compute_norm(documents, documents.word_terms(document)).recip();
        let slot_bit = new_slot.map_or(0, |slot| 1 << slot);
        for (index, occurrence) in documents.occurrences(document).iter().enumerate() {
            let term = documents.term(occurrence);
            let frequency = if index < content_start { 1.0 } else { occurrence.weight * inverse_norm };
            let entry = self.terms.entry(term.key);
            entry.opened_frequency = vector::max(entry.opened_frequency + frequency * opened, 0.0);
            entry.skipped_weight += skipped;
            entry.skipped_frequency += frequency * skipped;
            if index < content_end {
                entry.opened_weight = vector::max(entry.opened_weight + opened, 0.0);
                entry.suffix_bits |= if opened > 0.0 { occurrence.suffix_bits } else { 0 };
            }
            entry.recent_mask |= if index < MAX_INTERACTION_TERMS { slot_bit } else { 0 };
            if new_slot.is_some() && (content_start..content_start + MAX_PAGE_TERMS).contains(&index) {
                // A number can match a query, but sharing one does not make two pages similar.
                let weight = if term.is_explainable { occurrence.weight * term.idf } else { 0.0 };
                self.pages.add_posting(term.key, weight, &mut entry.last_page_id);
            }
        }
        for &word in query.words.iter().filter(|_| new_slot.is_some()) {
            self.pages.add_posting(word, 0.0, &mut self.terms.entry(word).last_page_id);
        }
    }

    /// Records an open or a like. Returns its feedback and its recent slot. A click and the visit that it led to count
    /// once: the second of them returns only the change in feedback, and no slot.
    fn add_opened(&mut self, analyzed: AnalyzedRow, meaning: Option<&Meaning>) -> (Feedback, Option<usize>) {
        let AnalyzedRow { record, row, query, documents, document, scale } = analyzed;
        let is_ordinary = !record.kind.is_explicit_feedback() && record.weight_percent == 100;
        let mut interaction = Interaction {
            event_weight: compute_event_weight(record, row),
            query_key: query.get_exact_key(),
            query_words: query.words.clone(),
            is_unpaired_click: is_ordinary.then_some(record.kind == Kind::List),
            ..create_interaction(analyzed)
        };
        if let Some(change) = self.merge_with_counterpart(&mut interaction, scale) {
            return (change, None);
        }

        // A revisit says little more about the person's interests, unless it is a like or has a custom weight.
        let repeat_count = if is_ordinary { self.items.count_page_open(document, record.time) } else { 0.0 };
        interaction.event_weight *= exp_of(-REPEAT_DECAY_EXPONENT * ln(1.0 + repeat_count));
        let feedback = Feedback::from_opened(interaction.event_weight, row.dwell_ms);
        interaction.weight = scale * feedback.positive_weight;
        if record.kind == Kind::Like {
            self.dislikes.withdraw(document.key);
        }
        self.add_to_interest(analyzed, &mut interaction, repeat_count < 1.0, meaning);

        let is_same = |old: &Interaction| match repeat_count < MAX_FRAGMENT_OPENS {
            true => old.key.is_same(interaction.key),
            false => old.key.is_same_page(interaction.key),
        };
        let previous_slot = self.recent.interactions.iter().position(is_same);
        if let Some(previous) = previous_slot.map(|slot| &self.recent.interactions[slot]) {
            interaction.weight += previous.weight;
            if interaction.is_like_only && !previous.is_like_only {
                // A reason reports the time of the open.
                (interaction.is_like_only, interaction.time) = (false, previous.time);
            }
            self.pages.get_header_mut(previous.page_id).into_iter().for_each(|header| header.weight = 0.0);
        }
        // A caller's embeddings are not comparable with a query's, and may be uncentered.
        let embedding = documents.content(document).1.filter(|_| !documents.has_caller_embeddings);
        let header =
            PageHeader::new(interaction.time, document.key, interaction.weight / scale, interaction.is_like_only);
        interaction.page_id =
            self.pages.add_page(header, &row.item.title, embedding.map_or_default(TernaryVector::new));

        let slot = previous_slot.unwrap_or_else(|| self.recent.find_oldest_slot());
        let replaced = self.recent.replace(slot, interaction, quantize_embeddings(documents, document));
        replaced.terms.iter().for_each(|&key| self.terms.entry(key).recent_mask &= !(1 << slot));
        (feedback, Some(slot))
    }

    /// Merges a click into its visit, or a visit into its click. Returns the resulting change in feedback.
    fn merge_with_counterpart(&mut self, interaction: &mut Interaction, scale: f32) -> Option<Feedback> {
        let counterpart = self.recent.find_counterpart(interaction)?;
        let before = Feedback::from_opened(counterpart.event_weight, counterpart.dwell_ms);
        counterpart.dwell_ms = counterpart.dwell_ms.max(interaction.dwell_ms);
        let after = Feedback::from_opened(counterpart.event_weight, counterpart.dwell_ms);
        let positive_weight = after.positive_weight - before.positive_weight;
        counterpart.weight = (counterpart.weight + scale * positive_weight).max(0.0);
        counterpart.is_unpaired_click = None;
        counterpart.query_key = counterpart.query_key.or(interaction.query_key);
        counterpart.query_words.append(&mut interaction.query_words);
        if let Some(header) = self.pages.get_header_mut(counterpart.page_id) {
            header.weight = counterpart.weight / scale;
        }
        Some(Feedback { positive_weight, open_count: after.open_count - before.open_count, ..after })
    }

    /// Clusters the item without the title segments that its site repeats, and offers it to the text sample.
    fn add_to_interest(
        &mut self,
        AnalyzedRow { row, documents, document, .. }: AnalyzedRow,
        interaction: &mut Interaction,
        is_new_page: bool,
        meaning: Option<&Meaning>,
    ) {
        let stripped_title = self.sample.add_site(&row.item, document, &self.terms);
        let stripped_item = stripped_title.map(|title| Item { title, ..row.item.clone() });
        let point = match stripped_item.as_ref().map(|item| Documents::new([item], meaning)) {
            Some(stripped) => ClusterPoint::new(&stripped, &stripped.docs[0]),
            None => ClusterPoint::new(documents, document),
        };
        let new_id = (interaction.identity ^ interaction.time as u64) >> 11;
        let assignment = self.interests.add_point(&point, interaction.weight, new_id, is_new_page);
        let Some(ClusterAssignment { id, merged_id }) = assignment else { return };
        if let Some(merged_id) = merged_id {
            let sampled_ids = self.sample.pages.iter_mut().map(|page| &mut page.interest_id);
            let ids = sampled_ids.chain(self.recent.interactions.iter_mut().map(|recent| &mut recent.interest_id));
            ids.filter(|old_id| **old_id == merged_id).for_each(|old_id| *old_id = id);
        }
        interaction.interest_id = id;
        self.sample.add_page(stripped_item.as_ref().unwrap_or(&row.item), interaction.key, id, interaction.weight);
    }

    /// Records a dislike. Returns negative feedback that cancels the item's recent opens.
    fn add_dislike(&mut self, analyzed: AnalyzedRow) -> Feedback {
        let AnalyzedRow { documents, document, scale, .. } = analyzed;
        let dislike = Interaction { weight: 1.0, ..create_interaction(analyzed) };
        self.dislikes.withdraw(document.key);
        self.sample.remove_page(document.key);
        let slot = self.dislikes.find_oldest_slot();
        let replaced = self.dislikes.replace(slot, dislike, quantize_embeddings(documents, document));
        replaced.terms.iter().for_each(|&key| self.terms.entry(key).dislike_mask &= !(1 << slot));
        self.dislikes.interactions[slot].terms.iter().for_each(|&key| self.terms.entry(key).dislike_mask |= 1 << slot);
        Feedback { positive_weight: -self.recent.withdraw(document.key) / scale, ..Feedback::default() }
    }

    fn apply_decay(&mut self, factor: f32) {
        for entry in self.terms.entries_mut() {
            entry.opened_weight *= factor;
            entry.opened_frequency *= factor;
            entry.skipped_weight *= factor;
            entry.skipped_frequency *= factor;
        }
        self.opened.apply_decay(factor);
        self.skipped.apply_decay(factor);
        self.recent.interactions.iter_mut().for_each(|interaction| interaction.weight *= factor);
        self.interests.centroids.apply_decay(factor);
        self.sample.apply_decay(factor);
    }
}

/// Returns the row's interaction, with a weight of 0.
fn create_interaction(AnalyzedRow { record, row, documents, document, .. }: AnalyzedRow) -> Interaction {
    let occurrences = documents.occurrences(document).iter().take(MAX_INTERACTION_TERMS);
    Interaction {
        identity: document.identity,
        key: document.key,
        time: record.time,
        title: row.item.title.clone(),
        is_like_only: record.kind == Kind::Like,
        dwell_ms: row.dwell_ms,
        norm: compute_norm(documents, documents.word_terms(document)),
        terms: occurrences.map(|occurrence| documents.term(occurrence).key).collect(),
        ..Interaction::default()
    }
}

/// Returns the document's whole and content embeddings in fixed point, or zeros.
fn quantize_embeddings(documents: &Documents, document: &Document) -> [FixedPointVector; 2] {
    [documents.embedding(document), documents.content(document).1]
        .map(|embedding| embedding.map_or([0; DIMENSIONS], vector::compact))
}

/// Returns the norm of a TF-IDF vector. 1 is added to its square, so that a one-word title does not dominate.
pub fn compute_norm(documents: &Documents, occurrences: &[TermOccurrence]) -> f32 {
    let weights = occurrences.iter().map(|occurrence| occurrence.weight * documents.term(occurrence).idf);
    weights.fold(1.0, |sum, weight| sum + weight * weight).sqrt()
}

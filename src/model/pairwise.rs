//! The content similarity of a document to each recent interaction, or to each recent dislike.

use super::{
    context::ListContext,
    recent::{RECENT_SLOTS, RecentInteractions, iter_slots},
    statistics::{TermEntry, compute_norm},
    tuning::{DISLIKE_CENTERING, PAIRWISE_TERM_WEIGHT},
};
use crate::{
    analysis::document::Term,
    math::vector::{self, DIMENSIONS},
};

pub struct PairwiseSimilarity<'a> {
    context: &'a ListContext<'a>,
    pub recent: &'a RecentInteractions,
    /// For each term of the list, the mask of the slots that contain it. 0 for the query's words.
    slot_masks: Vec<u64>,
    /// The part of each slot's cosine that all documents of the list share.
    list_cosines: [f32; RECENT_SLOTS],
}

impl<'a> PairwiseSimilarity<'a> {
    pub fn to_opened(context: &'a ListContext) -> Self {
        Self::new(context, &context.statistics.recent, |entry| entry.recent_mask, 1.0)
    }

    pub fn to_disliked(context: &'a ListContext) -> Self {
        Self::new(context, &context.statistics.dislikes, |entry| entry.dislike_mask.into(), DISLIKE_CENTERING)
    }

    fn new(
        context: &'a ListContext,
        recent: &'a RecentInteractions,
        get_mask: impl Fn(&TermEntry) -> u64,
        centering: f32,
    ) -> Self {
        let live_slots = recent.interactions.iter().zip(0..).filter(|(interaction, _)| interaction.weight > 0.0);
        let live_mask: u64 = live_slots.map(|(_, slot)| 1 << slot).sum();
        let find_mask = |term: &Term| {
            context.statistics.terms.find(term.key).filter(|_| term.is_explainable).map_or(0, &get_mask) & live_mask
        };
        let mut slot_masks: Vec<u64> = context.documents.terms.iter().map(find_mask).collect();
        context.iter_query_terms().for_each(|term| slot_masks[term] = 0);
        let list_cosines = context.compute_list_cosines(&recent.content_embeddings[..recent.count_used_slots()]);
        Self { context, recent, slot_masks, list_cosines: list_cosines.map(|cosine| centering * cosine) }
    }

    /// Returns the similarity of the document at `index` to each slot: about 0 if unrelated, 0.3 on the same subject,
    /// and 1 for a duplicate. It is 0 for the item's own slot and for a withdrawn one.
    pub fn compute_similarities(&self, index: usize) -> [f32; RECENT_SLOTS] {
        let ListContext { documents, baseline, .. } = *self.context;
        let (document, embedding) = (&documents.docs[index], &self.context.embeddings[index]);
        let (occurrences, slot_count) = (documents.content(document).0, self.recent.count_used_slots());
        let [mut term_dots, mut similarities] = [[0.0; RECENT_SLOTS]; 2];
        for occurrence in occurrences.iter().filter(|occurrence| self.slot_masks[occurrence.term as usize] != 0) {
            let term = documents.term(occurrence);
            let list_share = (term.doc_freq - 1) as f32 / documents.collection_size as f32;
            let weight = occurrence.weight * term.idf * term.idf * (1.0 - list_share * list_share);
            iter_slots(self.slot_masks[occurrence.term as usize]).for_each(|slot| term_dots[slot] += weight);
        }
        if let Some(embedding) = embedding {
            vector::cosines(embedding, &self.recent.content_embeddings[..slot_count], &mut similarities);
        }
        let norm = compute_norm(documents, occurrences);
        for (slot, interaction) in self.recent.interactions[..slot_count].iter().enumerate() {
            let term_cosine = term_dots[slot] / (norm * interaction.norm);
            similarities[slot] = if interaction.weight <= 0.0 || interaction.key.is_same(document.key) {
                0.0
            } else if embedding.is_some() && self.recent.content_embeddings[slot] != [0; DIMENSIONS] {
                let cosine = baseline.remove_from(similarities[slot], 1.0) - self.list_cosines[slot];
                cosine + PAIRWISE_TERM_WEIGHT[1] * term_cosine
            } else {
                PAIRWISE_TERM_WEIGHT[0] * term_cosine
            };
        }
        similarities
    }

    /// Returns the number of slots that contain the term at index `term` of the list's terms.
    pub fn count_slots(&self, term: u32) -> u32 {
        self.slot_masks[term as usize].count_ones()
    }
}

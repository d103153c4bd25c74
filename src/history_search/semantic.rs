//! Finds pages on a query's subject, with a meaning pack.
//!
//! There are far fewer terms than pages. So the terms nearest to the query select candidate pages, and only those are
//! embedded.

use super::{
    analyzer::SUFFIX_MARK,
    pages::PageTable,
    term_index::{SHARD_COUNT, TermIndex},
    top_k::{ScoredDoc, select_top_k},
};
use crate::{
    Item, Meaning,
    analysis::{document::Documents, text::Tokenizer},
    event::truncate_utf8,
    math::vector::{self, DIMENSIONS, FixedPointVector},
    meaning::EmbeddingAccumulator,
};

/// How many of the nearest terms select candidates.
const MAX_NEAREST_TERMS: usize = 48;
/// How many candidates are embedded beyond twice the `limit`.
const EXTRA_CANDIDATES: usize = 40;
const MIN_TERM_COSINE: f32 = 0.3;
const MIN_PAGE_COSINE: f32 = 0.4;

/// The embeddings of the indexed terms that the pack has.
#[derive(Default)]
pub struct TermEmbeddings {
    /// How many terms of each shard have been looked up in the pack.
    processed_counts: [usize; SHARD_COUNT as usize],
    /// The shard of each term, and its index there.
    terms: Vec<(u8, u32)>,
    /// Parallel to `terms`, and padded to a multiple of four.
    embeddings: Vec<FixedPointVector>,
}

/// `None` if the pack lacks a word of `text`, such as a name or an incomplete word.
fn embed_text(text: &str, meaning: &Meaning, tokenizer: &mut Tokenizer) -> Option<FixedPointVector> {
    let (mut accumulator, mut embedding, mut is_known) = (EmbeddingAccumulator::default(), [0.0; DIMENSIONS], true);
    tokenizer.for_each_token(text, |token| {
        is_known = is_known && meaning.idf(token).is_some() && meaning.add(token, 1.0, &mut accumulator) > 0.0
    });
    is_known.then(|| meaning.finish(&mut accumulator, &mut embedding))?;
    vector::normalise(&mut embedding).then(|| vector::compact(&embedding))
}

impl TermEmbeddings {
    /// Returns pages with their cosines to `query`.
    pub fn find_pages(
        &mut self,
        query: &str,
        limit: usize,
        index: &mut TermIndex,
        pages: &PageTable,
        meaning: &Meaning,
    ) -> Vec<ScoredDoc> {
        let query = Item::page("", truncate_utf8(query, Item::TITLE_BYTES));
        let Some(query_embedding) = embed_text(&query.title, meaning, &mut Tokenizer::default()) else {
            return Vec::new();
        };
        self.embed_new_terms(index, meaning);
        let mut cosines = vec![0.0; self.embeddings.len()];
        vector::cosines(&query_embedding, &self.embeddings, &mut cosines);
        let near_terms: Vec<ScoredDoc> =
            (0..).zip(cosines.iter().copied()).filter(|&(_, cosine)| cosine >= MIN_TERM_COSINE).collect();

        let mut candidates: Vec<ScoredDoc> = Vec::new();
        // For each page, its index in `candidates` plus one.
        let mut slots = vec![0u32; pages.len()];
        for term in select_top_k(&near_terms, MAX_NEAREST_TERMS) {
            let (shard, term_index) = self.terms[term as usize];
            for posting in index.get_shard(shard).get_postings(term_index as usize) {
                let slot = &mut slots[posting.page()];
                if *slot == 0 {
                    candidates.push((posting.page() as u32, 0.0));
                    *slot = candidates.len() as u32;
                }
                candidates[*slot as usize - 1].1 += cosines[term as usize].powi(2) * posting.field_weight();
            }
        }
        let candidates = select_top_k(&candidates, 2 * limit + EXTRA_CANDIDATES);

        let items: Vec<Item> = candidates.iter().map(|&page| pages.get_item(page)).chain([query]).collect();
        let documents = Documents::new(&items, Some(meaning));
        let get_embedding = |position: usize| documents.content(&documents.docs[position]).1;
        let score_candidate = |(position, &page): (usize, &u32)| {
            Some((page, vector::dot(get_embedding(position)?, get_embedding(candidates.len())?)))
        };
        candidates
            .iter()
            .enumerate()
            .filter_map(score_candidate)
            .filter(|&(_, cosine)| cosine >= MIN_PAGE_COSINE)
            .collect()
    }

    fn embed_new_terms(&mut self, index: &mut TermIndex, meaning: &Meaning) {
        self.embeddings.truncate(self.terms.len());
        let mut tokenizer = Tokenizer::default();
        for (shard_index, processed_count) in (0..).zip(&mut self.processed_counts) {
            let shard = index.get_shard(shard_index);
            for term_index in *processed_count..shard.signatures.len() {
                let term = str::from_utf8(shard.get_term(term_index)).unwrap_or_default();
                if !term.contains('.')
                    && !term.starts_with(SUFFIX_MARK)
                    && let Some(embedding) = embed_text(term, meaning, &mut tokenizer)
                {
                    self.terms.push((shard_index, term_index as u32));
                    self.embeddings.push(embedding);
                }
            }
            *processed_count = shard.signatures.len();
        }
        self.embeddings.resize(self.terms.len().next_multiple_of(4), [0; DIMENSIONS]);
    }
}

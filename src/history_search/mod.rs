//! Full-text search over the pages that the person opened (`Profile::recall`).
//!
//! The index is in memory only. It is built from the log on the first call, is updated with new events, and is dropped
//! whenever anything is deleted from the log. So it holds nothing that the log does not.

mod analyzer;
mod expansion;
mod pages;
mod query;
mod semantic;
mod shard;
mod term_index;
mod top_k;

use crate::{Item, Meaning, event::OpenedRow};
use pages::PageTable;
use query::QueryMatches;
use semantic::TermEmbeddings;
use term_index::TermIndex;
use top_k::select_top_k;

/// A page that the person opened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recalled {
    /// As it was last stored, without its vector.
    pub item: Item,
    /// When it was last opened, in Unix milliseconds.
    pub time: i64,
    /// How often it was opened.
    pub visits: u32,
    /// Whether it matched only by its embedding, and has none of the query's words.
    pub by_meaning: bool,
}

#[derive(Default)]
pub(crate) struct HistoryIndex {
    pages: PageTable,
    terms: TermIndex,
    term_embeddings: TermEmbeddings,
}

/// Multiplies the score of a partial match, which competes with the cosine of a semantic match.
const PARTIAL_MATCH_WEIGHT: f32 = 0.8;

impl HistoryIndex {
    /// Set `may_be_duplicate` when `row` may come from another report of an event that is already indexed.
    pub fn add_row(&mut self, row: &OpenedRow, may_be_duplicate: bool) {
        self.pages.add_row(row, may_be_duplicate, &mut self.terms);
    }

    /// The time of the earliest indexed row.
    pub fn oldest_time(&self) -> Option<i64> {
        self.pages.oldest_time
    }

    /// Returns the pages that have every word of `query`, then partial and semantic matches.
    pub fn search(&mut self, query: &str, limit: usize, now: i64, meaning: Option<&Meaning>) -> Vec<Recalled> {
        let Self { pages, terms, term_embeddings } = self;
        let page_count = pages.len();
        let limit = limit.min(page_count);
        let matches = match query.trim() {
            "" => QueryMatches::Complete((0..page_count as u32).map(|page| (page, 1.0)).collect()),
            query => query::evaluate_query(query, terms, page_count),
        };
        let (mut hits, mut weak_matches) = match matches {
            QueryMatches::Complete(mut scored) => {
                (select_top_k(pages.apply_frecency(&mut scored, now), limit), Vec::new())
            }
            QueryMatches::Partial(scored) => (Vec::new(), scored),
        };
        let mut semantic_matches = match meaning {
            Some(meaning) if hits.len() < limit => term_embeddings.find_pages(query, limit, terms, pages, meaning),
            _ => Vec::new(),
        };
        semantic_matches.retain(|(page, _)| !hits.contains(page));
        // A page that matches both ways counts as a partial match, with the sum of its scores.
        let mut cosines = vec![0.0; if semantic_matches.is_empty() { 0 } else { page_count }];
        semantic_matches.iter().for_each(|&(page, cosine)| cosines[page as usize] = cosine);
        for (page, score) in &mut weak_matches {
            *score = PARTIAL_MATCH_WEIGHT * *score + cosines.get_mut(*page as usize).map_or(0.0, std::mem::take);
        }
        semantic_matches.retain(|&(page, _)| cosines[page as usize] > 0.0);
        weak_matches.extend_from_slice(&semantic_matches);
        hits.extend(select_top_k(pages.apply_frecency(&mut weak_matches, now), limit));
        let build_hit = |&page: &u32| {
            let (visits, time) = pages.count_visits(page);
            let by_meaning = semantic_matches.iter().any(|&(other, _)| other == page);
            Recalled { item: pages.get_item(page), time, visits, by_meaning }
        };
        hits.iter().take(limit).map(build_hit).collect()
    }
}

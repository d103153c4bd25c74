//! Parses a query and scores the pages that match its terms.

use super::{
    analyzer::{SUFFIX_MARK, find_compounds, find_version, fold_kana, join_compound, split_camel_case},
    expansion::{expand_exact, expand_fuzzy},
    shard::PackedPosting,
    term_index::TermIndex,
    top_k::ScoredDoc,
};
use crate::{
    Item,
    analysis::text,
    event::truncate_utf8,
    math::vector,
    redact::{RedactedUrl, is_url},
};

/// Further terms of a query are ignored.
const MAX_QUERY_TERMS: usize = 32;

#[derive(PartialEq)]
struct QueryTerm {
    text: Vec<u8>,
    /// False for a stop word, which a page need not have.
    is_required: bool,
}

/// Scores are in [0, 1].
pub enum QueryMatches {
    /// The pages that have every required term.
    Complete(Vec<ScoredDoc>),
    /// When there are none: the pages with the most terms, typos tolerated, if that is at least half of them.
    Partial(Vec<ScoredDoc>),
}

pub fn evaluate_query(query: &str, index: &mut TermIndex, page_count: usize) -> QueryMatches {
    let query = truncate_utf8(query.trim(), Item::NAME_BYTES);
    let url = is_url(query).then(|| RedactedUrl::new(query));
    let query =
        url.map_or_else(|| fold_kana(query).into_owned(), |url| format!("{} {}", url.host(), fold_kana(url.path())));
    let terms = parse_terms(&query);
    let mut exact = score_pages(&terms, false, index, page_count);
    let mut complete = if exact.is_complete(&terms) { std::mem::take(&mut exact.pages) } else { Vec::new() };
    // "wi-fi" also finds "wifi", and "useEffect" finds "use effect".
    let variant_terms =
        parse_terms(&rewrite_compounds(&query, |word| join_compound(word).or_else(|| split_camel_case(word))));
    if variant_terms != terms {
        let variant = score_pages(&variant_terms, false, index, page_count);
        if variant.is_complete(&variant_terms) {
            complete.extend(variant.pages);
            complete.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            complete.dedup_by_key(|(page, _)| *page);
        }
    }
    if !complete.is_empty() || terms.is_empty() {
        return QueryMatches::Complete(complete);
    }
    let fuzzy = score_pages(&terms, true, index, page_count);
    let best = if fuzzy.matched_count > exact.matched_count { fuzzy } else { exact };
    QueryMatches::Partial(if 2 * best.matched_count >= count_required(&terms) { best.pages } else { Vec::new() })
}

fn rewrite_compounds(query: &str, mut rewrite: impl FnMut(&str) -> Option<String>) -> String {
    find_compounds(query, true).fold(query.to_owned(), |query, word| match rewrite(word) {
        Some(replacement) => query.replacen(word, &replacement, 1),
        None => query,
    })
}

fn parse_terms(query: &str) -> Vec<QueryTerm> {
    let mut versions = Vec::new();
    let query = rewrite_compounds(query, |word| {
        let version = find_version(word)?;
        versions.push(QueryTerm { text: version.into(), is_required: true });
        Some(if word.trim_start_matches(['v', 'V']) == version {
            String::new()
        } else {
            word.replacen(version, " ", 1)
        })
    });
    let mut terms: Vec<QueryTerm> = Vec::new();
    text::for_each_token(&query, |token| {
        if !terms.iter().take(MAX_QUERY_TERMS).any(|term| term.text == token.text) {
            terms.push(QueryTerm { text: token.text.into(), is_required: text::default_idf(token) > 0.0 });
        }
    });
    terms.append(&mut versions);
    terms.truncate(MAX_QUERY_TERMS);
    if count_required(&terms) == 0 {
        terms.iter_mut().for_each(|term| term.is_required = true);
    }
    terms
}

fn count_required(terms: &[QueryTerm]) -> usize {
    terms.iter().filter(|term| term.is_required).count()
}

/// The pages that match the most required terms.
struct BestMatches {
    matched_count: usize,
    pages: Vec<ScoredDoc>,
}

impl BestMatches {
    fn is_complete(&self, terms: &[QueryTerm]) -> bool {
        self.matched_count == count_required(terms)
    }
}

#[derive(Clone, Copy, Default)]
struct ScoreAccumulator {
    /// The sum over the terms so far.
    score: f32,
    /// The bits of the best weight for the current term. They have the same order as the floats.
    term_weight_bits: u32,
    matched_count: u32,
}

/// Term-at-a-time evaluation.
fn score_pages(terms: &[QueryTerm], tolerates_typos: bool, index: &mut TermIndex, page_count: usize) -> BestMatches {
    let (mut accumulators, mut term_pages) = (vec![ScoreAccumulator::default(); page_count], vec![0; page_count + 1]);
    let (mut pages, mut max_matched_count, mut total_idf) = (Vec::new(), 0, 0.0);
    for (position, term) in terms.iter().enumerate() {
        let mut doc_freq = 0;
        let mut accumulate = |postings: &[PackedPosting], match_weight: f32| {
            // Branch-free, because a branch here would be mispredicted half the time.
            for &posting in postings {
                let weight_bits = &mut accumulators[posting.page()].term_weight_bits;
                term_pages[doc_freq] = posting.page() as u32;
                doc_freq += usize::from(*weight_bits == 0);
                *weight_bits = (*weight_bits).max((match_weight * posting.field_weight()).to_bits());
            }
        };
        expand_exact(&term.text, index, &mut accumulate);
        // A suffix such as ".com" follows a name.
        if position > 0 {
            expand_exact(&[SUFFIX_MARK.as_bytes(), &*term.text].concat(), index, &mut accumulate);
        }
        if tolerates_typos && term.is_required {
            expand_fuzzy(&term.text, terms.len() == 1, index, &mut accumulate);
        }
        let idf = vector::ln(1.0 + (page_count + 1) as f32 / (doc_freq + 1) as f32);
        total_idf += idf;
        for &page in &term_pages[..doc_freq] {
            let accumulator = &mut accumulators[page as usize];
            accumulator.score += idf * f32::from_bits(std::mem::take(&mut accumulator.term_weight_bits));
            accumulator.matched_count += u32::from(term.is_required);
            if term.is_required && accumulator.matched_count >= max_matched_count {
                if accumulator.matched_count > max_matched_count {
                    pages.clear();
                }
                max_matched_count = accumulator.matched_count;
                pages.push((page, 0.0));
            }
        }
    }
    for (page, score) in &mut pages {
        *score = accumulators[*page as usize].score / total_idf;
    }
    BestMatches { matched_count: max_matched_count as usize, pages }
}

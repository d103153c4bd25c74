//! Query-conditioned features (Teevan, Dumais and Horvitz, 2005): retrieves the opened pages that match the query, and
//! compares each result with those pages alone.
//!
//! The query's own words and direction are removed from both sides, so what remains identifies the person's sense of
//! the query. An unrelated history retrieves nothing and has no effect.

use super::{context::ListContext, page_index::IndexedPage, recent::iter_slots, statistics::compute_norm, tuning::*};
use crate::{
    Item,
    analysis::document::{Documents, TermOccurrence},
    math::{
        ternary::TernaryVector,
        vector::{self, DIMENSIONS, FixedPointVector, Vector, max, ramp},
    },
};
use rustc_hash::FxHashMap;

/// Limits on the work for one query: postings read, pages retrieved by words, embeddings scanned, and embeddings
/// compared with every result.
const MAX_SCANNED_POSTINGS: usize = 128;
const MAX_WORD_MATCHES: usize = 48;
const MAX_SCANNED_EMBEDDINGS: usize = 4096;
const MAX_EMBEDDING_MATCHES: usize = 23;

/// The similarities of one result to the retrieved pages.
#[derive(Clone, Copy, Default)]
pub struct QuerySimilarity {
    /// The TF-IDF similarity to the pages that contain the query's words.
    pub words: f32,
    /// The embedding similarity to the same pages.
    pub embedding: f32,
    /// The embedding similarity to the pages that match the query only by meaning.
    pub neighbors: f32,
}

/// The pages retrieved for one query.
#[derive(Default)]
pub struct QueryHistory {
    /// The ids and weights of the pages that contain the query's words.
    word_matches: Vec<(u32, f32)>,
    /// The ids and weights of the pages whose embedding is close to the query's.
    embedding_matches: Vec<(u32, f32)>,
    pub query_embedding: Option<Vector>,
}

impl QueryHistory {
    pub fn retrieve(context: &ListContext) -> Self {
        let mut history = Self::default();
        if context.query.words.is_empty() || context.statistics.recent.total_count == 0 {
            return history;
        }
        let query = Documents::new([&Item::page("", &context.query.text)], context.meaning);
        history.retrieve_by_words(context, &query);
        if context.has_embeddings() && !context.documents.has_caller_embeddings {
            history.query_embedding = query.embeddings.first().copied();
            history.retrieve_by_embedding(context);
        }
        history
    }

    /// Reads the posting list of the query word that the person opened least, and keeps the pages that contain enough
    /// of the query's IDF.
    fn retrieve_by_words(&mut self, context: &ListContext, query: &Documents) {
        let ListContext { statistics, .. } = *context;
        let get_idf = |&word: &u32| (word, query.find_term(word).map_or(0.0, |term| query.terms[term].idf));
        let words: Vec<(u32, f32)> = context.query.words.iter().map(get_idf).collect();
        let total_idf: f32 = words.iter().map(|(_, idf)| idf).sum();
        let entries = words.iter().map(|&(word, _)| (word, statistics.terms.get(word)));
        let indexed = entries.filter(|(_, entry)| entry.last_page_id != 0);
        let Some((word, entry)) = indexed.min_by_key(|(_, entry)| entry.opened_weight.to_bits()) else { return };
        let mut keys = Vec::new();
        for page in statistics.pages.iter_pages_with_term(word, entry.last_page_id).take(MAX_SCANNED_POSTINGS) {
            let is_in_page = |word: u32| page.postings.iter().any(|posting| posting.term_key == word);
            let matched_idf: f32 = words.iter().filter(|(word, _)| is_in_page(*word)).map(|(_, idf)| idf).sum();
            let weight = ramp(matched_idf / max(total_idf, 1e-6), QUERY_COVERAGE_RAMP) * weigh_page(context, page);
            if weight > 0.0 && !keys.iter().any(|&key| page.header.key.is_same(key)) {
                keys.push(page.header.key);
                self.word_matches.push((page.id, weight));
                if self.word_matches.len() == MAX_WORD_MATCHES {
                    break;
                }
            }
        }
    }

    fn retrieve_by_embedding(&mut self, context: &ListContext) {
        let Some(query_embedding) = &self.query_embedding else { return };
        let (pages, quantized_query) = (&context.statistics.pages, TernaryVector::new(query_embedding));
        let scanned = pages.iter_embeddings().take(MAX_SCANNED_EMBEDDINGS);
        let mut candidates: Vec<(u32, f32)> = scanned
            .map(|(id, embedding)| (id, embedding.estimate_cosine(&quantized_query)))
            .filter(|&(id, cosine)| cosine > QUERY_COSINE_RAMP.0 && !self.word_matches.iter().any(|page| page.0 == id))
            .collect();
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        let weigh = |(id, cosine)| {
            (id, ramp(cosine, QUERY_COSINE_RAMP) * pages.get_page(id).map_or(0.0, |page| weigh_page(context, page)))
        };
        let weighted = candidates.into_iter().take(2 * MAX_EMBEDDING_MATCHES).map(weigh);
        self.embedding_matches = weighted.filter(|&(_, weight)| weight > 0.0).take(MAX_EMBEDDING_MATCHES).collect();
    }

    pub fn has_word_matches(&self) -> bool {
        !self.word_matches.is_empty()
    }

    /// Returns one similarity for each document, or an empty vector if no page was retrieved.
    pub fn compute_similarities(&self, context: &ListContext) -> Vec<QuerySimilarity> {
        if self.word_matches.is_empty() && self.embedding_matches.is_empty() {
            return Vec::new();
        }
        let mut similarities = vec![QuerySimilarity::default(); context.documents.docs.len()];
        let total_weight: f32 = self.word_matches.iter().map(|(_, weight)| weight).sum();
        // Between a sum and a mean: more pages give more confidence, up to a limit.
        let scale = ((total_weight + 1.0) * max(total_weight / MAX_QUERY_PAGE_WEIGHT, 1.0)).sqrt().recip();
        if !self.word_matches.is_empty() {
            let term_weights = sum_page_terms(context, &self.word_matches);
            for (similarity, index) in similarities.iter_mut().zip(0..) {
                similarity.words = scale * compute_term_cosine(context, &term_weights, index);
            }
            add_relevance_feedback(context, &mut similarities);
        }
        if let Some(query_embedding) = &self.query_embedding {
            self.add_embedding_similarities(context, query_embedding, scale, &mut similarities);
        }
        similarities
    }

    fn add_embedding_similarities(
        &self,
        context: &ListContext,
        query_embedding: &Vector,
        scale: f32,
        similarities: &mut [QuerySimilarity],
    ) {
        let pages = &context.statistics.pages;
        let get_residual = |id: u32| decode_residual(pages.get_page(id)?, query_embedding);
        // Row 0 is the weighted mean of the word matches. Each embedding match has a row of its own.
        let (mut mean, total_weight) = ([0.0; DIMENSIONS], self.word_matches.iter().map(|page| page.1).sum::<f32>());
        for &(id, weight) in &self.word_matches {
            get_residual(id).inspect(|residual| vector::add_scaled(&mut mean, weight / total_weight, residual));
        }
        let mut rows: Vec<FixedPointVector> = vec![vector::compact(&mean)];
        let residuals = self.embedding_matches.iter().map(|&(id, _)| get_residual(id));
        rows.extend(residuals.map(|residual| residual.as_ref().map_or([0; DIMENSIONS], vector::compact)));
        rows.resize(rows.len().next_multiple_of(4), [0; DIMENSIONS]);
        let list_cosines: [f32; MAX_EMBEDDING_MATCHES + 1] = context.compute_list_cosines(&rows);
        let neighbor_scale = (1.0 + self.embedding_matches.iter().map(|page| page.1).sum::<f32>()).powf(-0.25);

        let documents = context.documents;
        for ((similarity, embedding), document) in similarities.iter_mut().zip(&context.embeddings).zip(&documents.docs)
        {
            let Some((embedding, unit)) = embedding.as_ref().zip(documents.content(document).1) else { continue };
            let mut dots = [0.0; MAX_EMBEDDING_MATCHES + 1];
            vector::cosines(embedding, &rows, &mut dots);
            // The rows are orthogonal to the query, so only the norm of the document's residual is needed.
            let inverse_norm =
                max(1.0 - vector::dot(unit, query_embedding).powi(2), MIN_RESIDUAL_SQUARED_NORM).sqrt().recip();
            similarity.embedding = scale * total_weight * dots[0] * inverse_norm;
            for ((&(_, weight), dot), list_cosine) in
                self.embedding_matches.iter().zip(&dots[1..]).zip(&list_cosines[1..])
            {
                let excess =
                    ((dot - list_cosine) * inverse_norm - CHANCE_NEIGHBOR_COSINE).clamp(0.0, MAX_NEIGHBOR_EXCESS);
                similarity.neighbors += neighbor_scale * weight * excess;
            }
        }
    }

    /// Returns the retrieved page that is most similar to the document at `index`, other than the document itself.
    pub fn find_nearest_page<'a>(&self, context: &ListContext<'a>, index: usize) -> Option<IndexedPage<'a>> {
        let (documents, document) = (context.documents, &context.documents.docs[index]);
        let occurrences = documents.word_terms(document);
        let compute_similarity = |page: IndexedPage| {
            let get_weight = |occurrence: &TermOccurrence| {
                let term = Some(documents.term(occurrence))
                    .filter(|term| !context.query.excluded_terms.contains(&term.key))?;
                let posting = page.postings.iter().find(|posting| posting.term_key == term.key)?;
                Some(posting.get_weight() * occurrence.weight * term.idf)
            };
            let dot: f32 = occurrences.iter().filter_map(get_weight).sum();
            let residual = self.query_embedding.as_ref().and_then(|query| decode_residual(page, query));
            let embeddings = residual.zip(documents.content(document).1);
            dot / (compute_page_norm(context, page) * compute_document_norm(context, index))
                + embeddings.map_or(0.0, |(residual, embedding)| vector::dot(&residual, embedding))
        };
        let matches = self.word_matches.iter().chain(&self.embedding_matches);
        let pages = matches.filter_map(|&(id, _)| context.statistics.pages.get_page(id));
        let candidates = pages.filter(|page| !page.header.key.is_same(document.key) && !page.get_title().is_empty());
        let nearest = candidates.map(|page| (page, compute_similarity(page))).max_by(|a, b| a.1.total_cmp(&b.1));
        nearest.filter(|&(_, similarity)| similarity > 0.0).map(|(page, _)| page)
    }
}

/// Pseudo-relevance feedback: a result also gains similarity from the other results that it shares words with, in
/// proportion to theirs. That reaches results of the right sense that share no word with the retrieved pages.
fn add_relevance_feedback(context: &ListContext, similarities: &mut [QuerySimilarity]) {
    let documents = context.documents;
    let get_seed_weight = |similarity: &QuerySimilarity| max(similarity.words - QUERY_WORDS_RAMP.0, 0.0);
    let seed_count = similarities.iter().filter(|similarity| get_seed_weight(similarity) > 0.0).count();
    if seed_count == 0 {
        return;
    }
    let norms: Vec<f32> = (0..similarities.len()).map(|index| compute_document_norm(context, index)).collect();
    let mut term_weights = vec![0.0; documents.terms.len()];
    for ((document, similarity), norm) in documents.docs.iter().zip(&*similarities).zip(&norms) {
        for occurrence in documents.content(document).0 {
            term_weights[occurrence.term as usize] += get_seed_weight(similarity) * occurrence.weight / norm;
        }
    }
    let scale = RELEVANCE_FEEDBACK_WEIGHT / (seed_count as f32).sqrt();
    for ((document, similarity), norm) in documents.docs.iter().zip(similarities).zip(&norms) {
        let own_weight = get_seed_weight(similarity) / norm;
        let compute_product = |occurrence: &TermOccurrence| {
            let term = documents.term(occurrence);
            let others = term_weights[occurrence.term as usize] - own_weight * occurrence.weight;
            if term.doc_freq < 2 || context.query.excluded_terms.contains(&term.key) {
                0.0
            } else {
                others * occurrence.weight * term.idf * term.idf
            }
        };
        similarity.words += scale * documents.content(document).0.iter().map(compute_product).sum::<f32>() / norm;
    }
}

/// Returns the weight of a retrieved page, in [0, 1]. A click of the current session shows the person's sense only if
/// it was for this very query; for a related query, it resembles the results whatever their sense.
fn weigh_page(context: &ListContext, page: IndexedPage) -> f32 {
    let ListContext { statistics, query, session_mask, .. } = *context;
    let mut session = iter_slots(session_mask).map(|slot| &statistics.recent.interactions[slot]);
    let factor = match session.find(|interaction| interaction.page_id == page.id) {
        _ if statistics.items.get_rating(page.header.key) == Some(false) => 0.0,
        Some(interaction) if interaction.query_key == query.get_exact_key() => {
            context.get_session_relevance() * ramp(context.get_session_weight(u64::MAX), SESSION_WEIGHT_RAMP)
        }
        Some(_) => 0.0,
        None => 1.0,
    };
    factor * page.header.weight.min(1.0)
}

/// Returns the page's embedding minus its projection on `query_embedding`.
fn decode_residual(page: IndexedPage, query_embedding: &Vector) -> Option<Vector> {
    page.embedding.decode().map(|embedding| remove_projection(embedding, query_embedding))
}

/// Returns `embedding` minus its projection on the unit vector `direction`.
pub fn remove_projection(mut embedding: Vector, direction: &Vector) -> Vector {
    let projection = vector::dot(&embedding, direction);
    vector::add_scaled(&mut embedding, -projection, direction);
    embedding
}

/// Returns the norm of the page's TF-IDF vector without the query's words, padded as in `compute_norm`.
fn compute_page_norm(context: &ListContext, page: IndexedPage) -> f32 {
    let postings = page.postings.iter().filter(|posting| !context.query.excluded_terms.contains(&posting.term_key));
    postings.fold(1.0, |sum, posting| sum + posting.get_weight().powi(2)).sqrt()
}

fn compute_document_norm(context: &ListContext, index: usize) -> f32 {
    compute_norm(context.documents, context.documents.word_terms(&context.documents.docs[index]))
}

/// Returns the weighted sum of the pages' normalised TF-IDF vectors, parallel to the list's terms and multiplied by
/// their IDF. The query's words are 0.
fn sum_page_terms(context: &ListContext, matches: &[(u32, f32)]) -> Vec<f32> {
    let (documents, pages) = (context.documents, &context.statistics.pages);
    // For each term of the list that occurs in the pages: its summed weight, and the number of those pages.
    let mut sums = FxHashMap::<usize, (f32, f32)>::default();
    for (page, weight) in matches.iter().filter_map(|&(id, weight)| Some((pages.get_page(id)?, weight))) {
        let scale = weight / compute_page_norm(context, page);
        for posting in page.postings {
            if let Some(index) = documents.find_term(posting.term_key) {
                let (sum, page_count) = sums.entry(index).or_default();
                (*sum, *page_count) = (*sum + scale * posting.get_weight(), *page_count + 1.0);
            }
        }
    }
    let mut weights = vec![0.0; documents.terms.len()];
    for (index, (sum, page_count)) in sums {
        // A term identifies a sense if it is rare, or if most of the session's clicks share it. It counts more if
        // several results contain it.
        let term = &documents.terms[index];
        let page_share = (page_count - 1.0) / max(matches.len() as f32 - 1.0, 3.0);
        let specificity = if context.session_mask == 0 { term.idf } else { max(term.idf, page_share) };
        weights[index] = sum * term.idf * specificity * (term.doc_freq.min(10) as f32).sqrt().sqrt();
    }
    context.iter_query_terms().for_each(|index| weights[index] = 0.0);
    weights
}

fn compute_term_cosine(context: &ListContext, term_weights: &[f32], index: usize) -> f32 {
    let occurrences = context.documents.word_terms(&context.documents.docs[index]);
    let dot: f32 =
        occurrences.iter().map(|occurrence| occurrence.weight * term_weights[occurrence.term as usize]).sum();
    if dot > 0.0 { dot / compute_document_norm(context, index) } else { 0.0 }
}

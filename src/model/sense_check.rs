//! Detects a match that rests on another sense of a word, such as the fish "Rock bass" for a reader of bass guitars.
//!
//! A shared word makes two embeddings similar whatever its sense. In a search, the match is rejected if a topic of the
//! pack that is unrelated to the matched part of the history explains the result as well as that part does.

use super::{context::ListContext, query_history::remove_projection, tuning::*};
use crate::{
    Meaning,
    math::vector::{self, DIMENSIONS, FixedPointVector, Vector, max, ramp},
};

/// The number of opened pages that represent the person's sense of a word.
const CONTEXT_PAGE_COUNT: usize = 4;

pub struct SenseCheck<'a> {
    meaning: &'a Meaning,
    query_embedding: &'a Vector,
    /// The topics' embeddings, converted on first use.
    topics: Vec<FixedPointVector>,
}

impl<'a> SenseCheck<'a> {
    /// Returns `None` unless the list is a search whose embeddings come from a pack.
    pub fn new(context: &ListContext<'a>, query_embedding: Option<&'a Vector>) -> Option<Self> {
        Some(Self { meaning: context.meaning?, query_embedding: query_embedding?, topics: Vec::new() })
    }

    /// Returns a factor in [0, 1] that is 0 if the document with `embedding` is about something other than `matched`.
    pub fn compute_agreement(&mut self, embedding: &Vector, matched: &FixedPointVector) -> f32 {
        if self.topics.is_empty() {
            self.topics.extend(self.meaning.topics().iter().map(|topic| vector::compact(&topic.vector)));
            self.topics.resize(self.topics.len().next_multiple_of(4), [0; DIMENSIONS]);
        }
        let document = vector::compact(&remove_projection(*embedding, self.query_embedding));
        let (mut cosines, matched_cosine) = (vec![0.0; self.topics.len()], vector::cosine(&document, matched));
        vector::cosines(&document, &self.topics, &mut cosines);
        let advantages = cosines.iter().map(|cosine| ramp(cosine - matched_cosine, OTHER_SENSE_RAMP));
        let rivals = self.topics.iter().zip(advantages).filter(|&(_, advantage)| advantage > 0.0);
        let weigh = |(topic, advantage)| advantage * (1.0 - ramp(vector::cosine(matched, topic), RELATED_TOPIC_RAMP));
        1.0 - rivals.map(weigh).fold(0.0, max)
    }
}

/// Returns the mean embedding of the latest opened pages that contain the word with `term_key`.
pub fn compute_word_context(context: &ListContext, term_key: u32) -> Option<FixedPointVector> {
    let (statistics, mut mean) = (context.statistics, [0.0; DIMENSIONS]);
    let pages = statistics.pages.iter_pages_with_term(term_key, statistics.terms.get(term_key).last_page_id);
    for embedding in pages.take(CONTEXT_PAGE_COUNT).filter_map(|page| page.embedding.decode()) {
        vector::add_scaled(&mut mean, 1.0, &embedding);
    }
    vector::normalise(&mut mean).then(|| vector::compact(&mean))
}

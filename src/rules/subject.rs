//! Matches items against a subject that the person named: an added interest, or the topic of a rule.

use crate::{
    Item, Meaning,
    analysis::{
        document::{Documents, idf, split_site_name},
        text,
    },
    event::truncate_utf8,
    matching::{Phrase, SegmentedText},
    math::vector::{self, DIMENSIONS, Vector, max, ramp},
    meaning::EmbeddingAccumulator,
    model::tuning::{
        ADDED_INTEREST_RAMP, MIN_SUBJECT_COSINE, MIN_SUBJECT_WORD_IDF, MIN_TOPIC_SIMILARITY, TOPIC_NAME_COSINE,
    },
};

pub struct SubjectMatcher {
    pub label: String,
    /// The words of an added interest, or the phrases of a topic's name.
    phrases: Vec<Phrase>,
    /// The subject's embedding. A broad topic also has those of its subtopics.
    embeddings: Vec<Vector>,
}

impl SubjectMatcher {
    pub fn from_words(label: &str, meaning: Option<&Meaning>) -> Self {
        let is_content_word = |word: &&str| {
            let mut max_idf = 0.0;
            text::for_each_token(word, |token| max_idf = max(max_idf, text::default_idf(token)));
            max_idf > 0.0
        };
        let phrases = label.split([' ', ',']).filter(is_content_word).filter_map(Phrase::new).collect();
        Self { label: label.into(), phrases, embeddings: Documents::new([&Item::page("", label)], meaning).embeddings }
    }

    /// Returns `None` if the pack has no topic with this `id`.
    pub fn from_topic(id: &str, meaning: &Meaning) -> Option<Self> {
        let topics = meaning.topics();
        let index = topics.iter().position(|topic| topic.id.eq_ignore_ascii_case(id))?;
        let subtopics = topics.iter().filter(|topic| topic.parent == Some(index));
        let embeddings = [&topics[index]].into_iter().chain(subtopics).map(|topic| topic.vector).collect();
        let names = topics[index].name.split(" and ").flat_map(|part| part.split([',', '(', ')']));
        // The id may name the subject in other words: "music/instruments" is "Playing music".
        let names = names.chain(id.rsplit('/').next());
        Some(Self { label: id.into(), phrases: names.filter_map(Phrase::new).collect(), embeddings })
    }

    /// Returns the fraction of `phrases` that the item contains.
    fn compute_phrase_share(&self, item: &Item) -> f32 {
        let mut words = SegmentedText::default();
        for text in [&item.title, &item.text].into_iter().chain(&item.tags) {
            words.add(truncate_utf8(text, Item::TEXT_BYTES));
        }
        self.phrases.iter().filter(|phrase| phrase.is_in(&words, false)).count() as f32
            / self.phrases.len().max(1) as f32
    }

    /// Returns the cosine of the item's `embedding` to the subject, plus the cosine of its closest title word or tag,
    /// which counts as at least `get_min_word_cosine()`. The first alone is diluted by the title's other words, and the
    /// second alone is misled by ambiguous words.
    fn compute_similarity(
        &self,
        item: &Item,
        embedding: &Vector,
        meaning: &Meaning,
        get_min_word_cosine: impl FnOnce() -> f32,
    ) -> f32 {
        let cosines = self.embeddings.iter().map(|subject| (subject, vector::dot(subject, embedding)));
        let candidates: Vec<_> = cosines.filter(|&(_, cosine)| cosine > MIN_SUBJECT_COSINE).collect();
        if candidates.is_empty() {
            return 0.0;
        }
        let mut similarity = candidates.iter().map(|&(_, cosine)| cosine).fold(0.0, max) + get_min_word_cosine();
        let (mut accumulator, mut word) = (EmbeddingAccumulator::default(), [0.0; DIMENSIONS]);
        let heading = if item.title.is_empty() { &item.text } else { split_site_name(&item.title).0 };
        for text in [heading].into_iter().chain(item.tags.iter().take(Item::TAGS).map(String::as_str)) {
            text::for_each_token(truncate_utf8(text, Item::TITLE_BYTES), |token| {
                if idf(token, Some(meaning)) > MIN_SUBJECT_WORD_IDF && meaning.add(token, 1.0, &mut accumulator) > 0.0 {
                    meaning.finish(&mut accumulator, &mut word);
                    vector::normalise(&mut word);
                    for (subject, cosine) in &candidates {
                        similarity = max(similarity, cosine + vector::dot(*subject, &word));
                    }
                }
            });
        }
        similarity
    }

    /// Whether a topic covers the item, whose content has `embedding` in the pack.
    pub fn covers(&self, item: &Item, embedding: &Vector, meaning: &Meaning) -> bool {
        let get_name_cosine = || if self.compute_phrase_share(item) > 0.0 { TOPIC_NAME_COSINE } else { 0.0 };
        self.compute_similarity(item, embedding, meaning, get_name_cosine) > MIN_TOPIC_SIMILARITY
    }

    /// Returns how well the item matches an added interest, in [0, 1].
    pub fn compute_match(&self, item: &Item, embedding: Option<&Vector>, meaning: Option<&Meaning>) -> f32 {
        let from_pack = embedding.zip(meaning).filter(|_| item.vector.0.is_empty());
        let similarity =
            from_pack.map_or(0.0, |(embedding, meaning)| self.compute_similarity(item, embedding, meaning, || 0.0));
        // One word of two, such as "black" for "black holes", is not a match.
        max(ramp(self.compute_phrase_share(item), (0.5, 1.0)), ramp(similarity, ADDED_INTEREST_RAMP))
    }
}

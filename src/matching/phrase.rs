//! Finds a word, phrase or symbol that the user typed in a text.

use super::segments::{Segment, SegmentKind, SegmentedText};
use crate::analysis::text::{PREFIXED_SCRIPT_BYTES, stem_word};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

#[derive(Clone)]
struct PhraseSegment {
    text: String,
    stem_hash: u64,
    /// Whether it must directly follow the previous segment.
    is_adjacent: bool,
    /// Whether the user typed a space before it.
    follows_space: bool,
}

impl PhraseSegment {
    fn matches(&self, word: &str, allows_prefix: bool) -> bool {
        let first_byte = word.as_bytes()[0];
        let may_match = first_byte == self.text.as_bytes()[0] || PREFIXED_SCRIPT_BYTES.contains(&first_byte);
        may_match && ((allows_prefix && word.starts_with(&self.text)) || hash_stem(word) == self.stem_hash)
    }
}

/// Words in the order typed. Case, accents, inflection and the punctuation between the words are ignored.
#[derive(Clone)]
pub struct Phrase(Vec<PhraseSegment>);

impl Phrase {
    /// `None` when `input` is blank.
    pub fn new(input: &str) -> Option<Self> {
        let mut text = SegmentedText::default();
        text.add_unredacted(input);
        let segments = &text.segments;
        let is_punctuation = |segment: &Segment| {
            segment.kind == SegmentKind::Symbol && text.text_of(segment).starts_with(is_punctuation)
        };
        // The dot of ".NET" is part of the name.
        let starts_name = |index: usize| match &segments[index..] {
            [dot, name, ..] => {
                text.text_of(dot) == "." && !dot.is_joined && name.is_joined && name.kind == SegmentKind::Word
            }
            _ => false,
        };
        let is_only_punctuation = segments.iter().all(is_punctuation);
        let (mut phrase, mut follows_space, mut previous_kind) = (Vec::new(), false, None);
        for (index, segment) in segments.iter().enumerate() {
            follows_space |= !segment.is_joined;
            if is_punctuation(segment) && !is_only_punctuation && !starts_name(index) {
                previous_kind = None;
                continue;
            }
            let is_adjacent =
                segment.is_joined && previous_kind.is_some_and(|kind| must_be_adjacent(kind, segment.kind));
            let word = text.text_of(segment);
            phrase.push(PhraseSegment { text: word.into(), stem_hash: hash_stem(word), is_adjacent, follows_space });
            (follows_space, previous_kind) = (false, Some(segment.kind));
        }
        (!phrase.is_empty()).then_some(Self(phrase))
    }

    /// Splits it at the spaces that the user typed.
    pub fn split(&self) -> Vec<Self> {
        self.0.chunk_by(|_, next| !next.follows_space).map(|segments| Self(segments.to_vec())).collect()
    }

    /// A hash that is equal for phrases that differ only in case, accents or punctuation.
    pub fn identity(&self) -> u64 {
        self.0.iter().fold(0, |hash, segment| xxh64(segment.text.as_bytes(), hash))
    }

    /// A hash that is among the [`SegmentedText::stem_hashes`] of every text that contains the phrase.
    pub fn key(&self) -> u64 {
        self.0[0].stem_hash
    }

    /// A fast filter: false only if `raw_text` cannot contain the phrase.
    pub fn may_be_in(&self, raw_text: &str) -> bool {
        let word = self.0[0].text.as_bytes();
        let prefix = Some(stem_word(word).prefix).filter(|prefix| !prefix.is_empty()).unwrap_or(word);
        // Folding and percent-decoding can turn other bytes into those of `prefix`.
        let bytes = raw_text.as_bytes();
        let mut starts = memchr::memchr3_iter(prefix[0], prefix[0].to_ascii_uppercase(), b'%', bytes);
        !raw_text.is_ascii()
            || starts.any(|start| {
                bytes[start] == b'%'
                    || bytes[start..].get(..prefix.len()).is_some_and(|found| found.eq_ignore_ascii_case(prefix))
            })
    }

    /// With `allows_prefix`, each word may also match the start of a longer word.
    pub fn is_in(&self, text: &SegmentedText, allows_prefix: bool) -> bool {
        text.suffixes().any(|suffix| !suffix[0].is_url_syntax && self.matches_start(suffix, text, allows_prefix))
    }

    fn matches_start(&self, segments: &[Segment], text: &SegmentedText, allows_prefix: bool) -> bool {
        let mut segments = segments.iter();
        self.0.iter().enumerate().all(|(index, expected)| {
            let matches = |segment: &Segment| expected.matches(text.text_of(segment), allows_prefix);
            if index == 0 || expected.is_adjacent {
                segments.next().is_some_and(|segment| (segment.is_joined || index == 0) && matches(segment))
            } else {
                segments.find(|segment| segment.kind != SegmentKind::Symbol || matches(segment)).is_some_and(matches)
            }
        })
    }
}

/// A symbol stays attached to its word, and the characters of a Chinese word to each other.
fn must_be_adjacent(previous: SegmentKind, next: SegmentKind) -> bool {
    previous == next || previous == SegmentKind::Symbol || next == SegmentKind::Symbol
}

/// Whether `c` only separates words. `#`, `+`, `@`, currency signs and emoji carry meaning.
fn is_punctuation(c: char) -> bool {
    (c.is_ascii_punctuation() && !"#+@$%".contains(c))
        || matches!(c, '\u{2010}'..='\u{2027}' | '\u{3001}'..='\u{301F}' | '\u{FF01}'..='\u{FF65}')
        || "¡¿«»·،؛؟।・".contains(c)
}

fn hash_stem(word: &str) -> u64 {
    stem_word(word.as_bytes()).hash()
}

impl SegmentedText {
    pub fn stem_hashes(&self) -> impl Iterator<Item = u64> {
        self.segments.iter().map(|segment| hash_stem(self.text_of(segment)))
    }
}

/// Phrases indexed by one stem each, so that a text is compared only with those that share a word with it.
#[derive(Default)]
pub struct PhraseIndex(FxHashMap<u64, Vec<(Phrase, usize)>>);

impl PhraseIndex {
    pub fn add(&mut self, phrase: Phrase, id: usize) {
        // The least used stem, so that a thousand phrases that start with "the" do not share a bucket.
        let stem_hashes = phrase.0.iter().map(|segment| segment.stem_hash);
        let key = stem_hashes.min_by_key(|key| self.0.get(key).map(Vec::len)).unwrap_or_default();
        self.0.entry(key).or_default().push((phrase, id));
    }

    /// The ids of the phrases that `text` contains.
    pub fn find_matches(&self, text: &SegmentedText) -> Vec<usize> {
        let mut keys: Vec<u64> = text.stem_hashes().filter(|key| self.0.contains_key(key)).collect();
        keys.sort_unstable();
        keys.dedup();
        let candidates = keys.iter().flat_map(|key| &self.0[key]);
        candidates.filter(|(phrase, _)| phrase.is_in(text, false)).map(|&(_, id)| id).collect()
    }
}

//! Recovers from a text the surface forms of terms, which the model stores only as hashes.

use crate::{
    Item, Meaning,
    analysis::text::{self, CharClass, Token, Tokenizer},
    event::truncate_utf8,
    math::sort::argsort_descending,
    redact::has_hash,
};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A word, or in a script without spaces a character bigram.
pub struct SurfaceForm<'a> {
    /// The key of its term.
    pub key: u32,
    pub suffix_bit: u32,
    pub idf: f32,
    /// The index of `source` among the input texts.
    pub text_index: usize,
    source: &'a str,
    range: Range<usize>,
}

impl<'a> SurfaceForm<'a> {
    pub fn text(&self) -> &'a str {
        &self.source[self.range.clone()]
    }
}

/// A word with a lower IDF is not shown to the user.
const MIN_DISPLAY_IDF: f32 = 0.3;
/// A bigram joins the word of an overlapping one if it has at least this fraction of that one's score.
const MIN_JOIN_SCORE_RATIO: f32 = 0.7;
/// The Thai and Lao vowel that is folded into a mark and a letter.
const AM: [char; 2] = ['ำ', 'ຳ'];

/// A word does not span two scripts.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Separator,
    Spaced,
    Han,
    /// Mostly endings and particles.
    Hiragana,
    Katakana,
    /// Thai, Lao, Burmese and Khmer.
    SoutheastAsian,
}

fn classify_script(c: char) -> Script {
    match c {
        '+' | '#' | 'a'..='z' | 'A'..='Z' | '0'..='9' => Script::Spaced,
        '\u{3041}'..='\u{309F}' => Script::Hiragana,
        '\u{30A1}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{FF66}'..='\u{FF9F}' => Script::Katakana,
        '々' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'.. => Script::Han,
        '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' => Script::SoutheastAsian,
        ..='\u{BF}' | '\u{2010}'..='\u{303F}' | '・' | '\u{FF00}'..='\u{FF0F}' | '\u{FF1A}'..='\u{FF20}' => {
            Script::Separator
        }
        '\u{FF5B}'..='\u{FF65}' | '\u{1F000}'.. => Script::Separator,
        _ => Script::Spaced,
    }
}

/// The words of `texts` that may be shown to the user, with their original case and accents.
pub fn find_surface_forms<'a>(texts: &[&'a str], meaning: Option<&Meaning>) -> Vec<SurfaceForm<'a>> {
    find_surface_forms_where(texts, meaning, |_| true)
}

/// [`find_surface_forms`] for the terms whose keys satisfy `is_selected`.
pub fn find_surface_forms_where<'a>(
    texts: &[&'a str],
    meaning: Option<&Meaning>,
    is_selected: impl Fn(u32) -> bool,
) -> Vec<SurfaceForm<'a>> {
    let (mut words, mut tokenizer) = (Vec::with_capacity(64), Tokenizer::default());
    for (text_index, text) in texts.iter().enumerate() {
        let source = truncate_utf8(text, Item::TEXT_BYTES);
        locate_tokens(source, &mut tokenizer, |token, range| {
            let (key, suffix_bit) = token.stem_with_suffix_bit();
            if !is_selected(key) {
                return;
            }
            let is_hash = source[..range.start].ends_with('~') && has_hash(&source[range.start - 1..range.end]);
            let is_one_letter = source[range.clone()].chars().nth(1).is_none();
            let default_idf = text::default_idf(token);
            if default_idf > 0.0 && !is_hash && !is_one_letter {
                let idf = meaning.and_then(|meaning| meaning.idf(token)).unwrap_or(default_idf);
                if idf > MIN_DISPLAY_IDF {
                    words.push(SurfaceForm { key, suffix_bit, idf, text_index, source, range });
                }
            }
        });
    }
    words
}

/// Calls `each` with every token of `text` and its byte range in `text`.
fn locate_tokens(text: &str, tokenizer: &mut Tokenizer, mut each: impl FnMut(Token, Range<usize>)) {
    let mut start = 0;
    while let Some(kind) = text[start..].chars().next().map(classify_script) {
        // Folding preserves ASCII offsets, so an ASCII run is tokenised at once, up to a word with other letters.
        let rest = &text[start..];
        let mut ascii_length = if rest.is_ascii() { rest.len() } else { rest.bytes().take_while(u8::is_ascii).count() };
        while (1..rest.len()).contains(&ascii_length)
            && classify_script(rest.as_bytes()[ascii_length - 1].into()) == Script::Spaced
        {
            ascii_length -= 1;
        }
        if ascii_length > 0 {
            tokenizer.for_each_token(&rest[..ascii_length], |token| {
                each(token, start + token.start..start + token.start + token.text.len())
            });
            start += ascii_length;
            continue;
        }
        let end = start + rest.find(|c| classify_script(c) != kind).unwrap_or(rest.len());
        match kind {
            Script::Separator | Script::Hiragana => {}
            Script::Spaced | Script::Katakana => {
                with_longest_token(&text[start..end], tokenizer, |token| each(token, start..end))
            }
            Script::Han | Script::SoutheastAsian => {
                // A letter keeps its marks.
                let letters = text[start..end].char_indices().filter(|&(_, c)| !AM.contains(&c) && !is_mark(c));
                let bounds: Vec<usize> = letters.map(|(offset, _)| start + offset).chain([end]).collect();
                for pair in bounds.windows(3) {
                    // "Am" folds to two characters, and the next bigram starts at the second.
                    let surface = &text[pair[0]..pair[2]];
                    let from = surface.trim_end_matches(AM).rfind(AM).unwrap_or(0);
                    with_longest_token(&surface[from..], tokenizer, |token| each(token, pair[0]..pair[2]));
                }
            }
        }
        start = end;
    }
}

fn is_mark(c: char) -> bool {
    let mut is_letter = false;
    text::fold_char(c, &mut |class, _| is_letter |= !matches!(class, CharClass::Mark | CharClass::Separator));
    !is_letter
}

/// Calls `each` with the first longest token of `word`, if it has any.
fn with_longest_token(word: &str, tokenizer: &mut Tokenizer, mut each: impl FnMut(Token)) {
    let mut longest = 0;
    tokenizer.for_each_token(word, |token| longest = longest.max(token.text.len()));
    tokenizer.for_each_token(word, |token| {
        if token.text.len() == longest {
            longest = 0;
            each(token);
        }
    });
}

/// Up to `limit` distinct `words` with the highest positive `score`, and their scores. Overlapping bigrams with similar
/// scores are joined into one word.
pub fn select_top_words(
    words: &[SurfaceForm],
    limit: usize,
    score: impl Fn(&SurfaceForm) -> f32,
) -> Vec<(String, f32)> {
    let scores: Vec<f32> = words.iter().map(score).collect();
    let (mut candidates, mut priorities, mut index_by_key) =
        (Vec::<(&str, f32)>::new(), Vec::new(), FxHashMap::default());
    for (index, (word, &score)) in words.iter().zip(&scores).enumerate().filter(|(_, (_, score))| **score > 0.0) {
        let joins = |before: usize, new: usize| {
            let (a, b) = (&words[before], &words[before + 1]);
            a.text_index == b.text_index && a.range.end > b.range.start && scores[new] >= MIN_JOIN_SCORE_RATIO * score
        };
        let (mut first, mut last) = (index, index);
        while first > 0 && joins(first - 1, first - 1) {
            first -= 1;
        }
        while last + 1 < words.len() && joins(last, last + 1) {
            last += 1;
        }
        let surface = &word.source[words[first].range.start..words[last].range.end];
        let has_capital = |word: &str| word.bytes().any(|byte| byte.is_ascii_uppercase());
        let candidate_index = *index_by_key.entry(word.key).or_insert(candidates.len());
        if candidate_index == candidates.len() {
            candidates.push((surface, score));
            // A longer run is less likely to be common by chance.
            priorities.push(score * ((last - first + 1).min(4) as f32).sqrt());
        } else if has_capital(candidates[candidate_index].0) && !has_capital(surface) {
            // A word that also occurs in lower case is not a proper noun.
            candidates[candidate_index].0 = surface;
        }
    }
    let mut best: Vec<(String, f32)> = Vec::new();
    for (word, score) in argsort_descending(&priorities).into_iter().map(|index| candidates[index]) {
        let overlaps =
            |(other, _): &(String, f32)| !word.is_ascii() && (other.contains(word) || word.contains(other.as_str()));
        if best.len() < limit && !best.iter().any(overlaps) {
            best.push((word.into(), score));
        }
    }
    best
}

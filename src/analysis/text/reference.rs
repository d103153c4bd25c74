//! A scalar reference tokenizer, which the SIMD one is tested against.

use super::{CharClass, GOLDEN_RATIO_MULTIPLIER, compose_hangul, fold_char, for_each_token, key};
use proptest::prelude::*;

/// A word or, in a script without spaces, one character, with its combining marks.
struct RunElement {
    text: String,
    class: CharClass,
}

/// The runs of text between separators, each either one word or a run of unspaced characters.
fn split_runs(text: &str) -> Vec<Vec<RunElement>> {
    let (mut runs, mut is_open) = (Vec::<Vec<RunElement>>::new(), false);
    for (offset, input_char) in text.char_indices() {
        if matches!(input_char, '+' | '#') && text[offset + 1..].starts_with(|c: char| c.is_ascii_alphabetic()) {
            is_open = false;
            continue;
        }
        fold_char(input_char, &mut |class, c| {
            let run = runs.last_mut().filter(|_| is_open);
            let in_word = run.as_ref().is_some_and(|run| run[0].class == CharClass::Letter);
            let element = RunElement { text: c.into(), class };
            match (class, run) {
                (CharClass::Mark, Some(run)) => run.last_mut().unwrap().text.push(c),
                (CharClass::Mark, None) => {}
                (CharClass::Letter, Some(run)) if in_word => {
                    let word = &mut run[0].text;
                    let syllable = compose_hangul(word.chars().next_back().unwrap(), c).inspect(|_| _ = word.pop());
                    word.push(syllable.unwrap_or(c));
                }
                (CharClass::Han | CharClass::Unspaced, Some(run)) if !in_word => run.push(element),
                (CharClass::Letter | CharClass::Han | CharClass::Unspaced, _) => {
                    runs.push(vec![element]);
                    is_open = true;
                }
                (_, Some(run))
                    if matches!(c, '+' | '#')
                        && matches!(run[0].text.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'+']) =>
                {
                    run[0].text.push(c);
                }
                _ => is_open = false,
            }
        });
    }
    runs
}

fn tokenize_scalar(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for run in split_runs(text) {
        for (index, element) in run.iter().enumerate() {
            if element.class == CharClass::Han || run.len() == 1 {
                tokens.push(element.text.clone());
            }
            tokens.extend(run.get(index + 1).map(|next| [&*element.text, &next.text].concat()));
        }
    }
    tokens
}

/// Hashes the first 64 bytes in blocks of eight, with at least two blocks.
fn hash_scalar(word: &[u8]) -> u32 {
    let mut bytes = word[..word.len().min(64)].to_vec();
    bytes.resize(bytes.len().next_multiple_of(8).max(16), 0);
    let blocks = bytes.as_chunks().0.iter().map(|&block| u64::from_le_bytes(block));
    (blocks.fold(0, |state: u64, block| (state.rotate_left(29) ^ block).wrapping_mul(GOLDEN_RATIO_MULTIPLIER)) >> 32)
        as u32
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn simd_tokenizer_matches_the_scalar_one(
        text in r"([a-zA-Z0-9]{1,12}|[a-z]{60,70}|[ -~]| {1,20}|[\x00-\x7F]|[cC][+#]{1,3}|[éßﬁЖ北京カメก한\u{1112}\u{1161}\u{11AB}]|[กह]\u{E34}|\PC){0,60}",
    ) {
        let mut fast = Vec::new();
        for_each_token(&text, |token| fast.push((String::from_utf8(token.text.to_vec()).unwrap(), token.key, key(token.text))));
        let keyed = |word: String| (word.clone(), hash_scalar(word.as_bytes()), hash_scalar(word.as_bytes()));
        prop_assert_eq!(fast, tokenize_scalar(&text).into_iter().map(keyed).collect::<Vec<_>>());
    }
}

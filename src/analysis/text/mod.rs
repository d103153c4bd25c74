//! The tokenizer: splits text in any language into folded, hashed tokens.

mod chars;
mod class;
mod fold;
mod idf;
#[cfg(test)]
mod reference;
mod stemmer;

pub(crate) use chars::{compose_hangul, fold as fold_char};
pub(crate) use class::CharClass;
pub(crate) use fold::Folded;
pub use idf::default_idf;
pub(crate) use stemmer::{PREFIXED_SCRIPT_BYTES, is_same_word, stem_word};

use stemmer::Stem;
use wide::i8x16;

/// 2⁶⁴ over the golden ratio: Knuth's multiplier for hashing.
pub(crate) const GOLDEN_RATIO_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// How many letters of a Latin stem its term key covers.
const LATIN_KEY_BYTES: usize = 6;

/// One word, or one character bigram in a script without spaces.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// A hash of `text`. Meaning packs are indexed by it, so it is part of their format.
    pub key: u32,
    /// Folded UTF-8: lower case, without accents.
    pub text: &'a [u8],
    /// Its offset in the folded text. For ASCII input that is also its offset in the input.
    pub(crate) start: usize,
    padded: &'a Window,
}

impl Token<'_> {
    /// The term key that ranking uses: a hash of the start of the word's stem. All forms of a word share it, and so do
    /// most words derived from it, such as "telescope" and "telescopic".
    pub fn stem(&self) -> u32 {
        self.stem_with_suffix_bit().0
    }

    /// Also returns a one-bit signature of the letters that the key omits, which separates "internet" from
    /// "international". It is 0 for a number.
    #[inline]
    pub fn stem_with_suffix_bit(&self) -> (u32, u32) {
        let stem = match *self.text {
            [.., before, last @ ..0x80] if !stemmer::may_inflect(self.text.len(), before, last) => Stem::new(self.text),
            _ => stem_word(self.text),
        };
        let (length, last) = (stem.prefix.len() + 1, stem.last_byte);
        match (stem.prefix, last) {
            ([b'a'..=b'z', .., before], b'a'..=b'z') if length > LATIN_KEY_BYTES => {
                let bit_index = 11 * length + 3 * usize::from(*before) + usize::from(last);
                (hash_head(load_masked(self.padded, 0, LATIN_KEY_BYTES)), 1 << (bit_index % 32))
            }
            ([b'a'..=b'z', ..], b'a'..=b'z') => {
                (hash_head(load_masked(self.padded, 0, length - 1) | u64::from(last) << (8 * (length - 1))), 1)
            }
            // Five letters of Greek, Cyrillic, Hebrew or Arabic, or two Korean syllables.
            ([0xCE..=0xDB, ..], _) => (hash_stem_prefix(stem, 10), 1),
            ([0xEA..=0xED, ..], _) => (hash_stem_prefix(stem, 6), 1),
            _ => {
                let is_number = matches!(self.text, [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', ..]);
                (if length == self.text.len() { self.key } else { hash_stem_prefix(stem, 64) }, u32::from(!is_number))
            }
        }
    }

    /// Its value, if it is a year from 1000 to 2999.
    #[inline]
    pub(crate) fn year(&self) -> Option<u32> {
        let is_year = matches!(self.padded[0], b'1' | b'2') && self.text.len() == 4;
        let digits = is_year.then_some(self.text)?;
        digits.iter().try_fold(0, |year, &digit| Some(10 * year + char::from(digit).to_digit(10)?))
    }
}

/// Splits `text` into tokens.
pub fn for_each_token(text: &str, each: impl FnMut(Token)) {
    Tokenizer::default().for_each_token(text, each);
}

/// The key of a token with this text.
pub fn key(text: &[u8]) -> u32 {
    hash_prefixes(text)(text.len())
}

/// Returns a function from a length to the key of the token that is that prefix of `text`.
#[inline]
pub(crate) fn hash_prefixes(text: &[u8]) -> impl Fn(usize) -> u32 {
    let (mut padded, length) = ([0; 64], text.len().min(64));
    padded[..length].copy_from_slice(&text[..length]);
    move |length| hash_window(&padded, length)
}

fn hash_stem_prefix(Stem { prefix, last_byte }: Stem, max_length: usize) -> u32 {
    let (mut window, length) = ([last_byte; 64], prefix.len().min(max_length));
    window[..length].copy_from_slice(&prefix[..length]);
    hash_window(&window, (prefix.len() + 1).min(max_length))
}

fn hash_head(head: u64) -> u32 {
    (head.wrapping_mul(GOLDEN_RATIO_MULTIPLIER) >> 32) as u32
}

/// An order-dependent hash of two hashes.
#[inline]
pub fn combine_hashes(a: u32, b: u32) -> u32 {
    let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(GOLDEN_RATIO_MULTIPLIER);
    ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO_MULTIPLIER) >> 32) as u32
}

/// The keys of the tokens of `text`, in order.
pub fn token_keys(text: &str) -> Vec<u32> {
    let mut keys = Vec::new();
    for_each_token(text, |token| keys.push(token.key));
    keys
}

/// Splits many texts with one buffer.
#[derive(Default)]
pub struct Tokenizer {
    folded: Folded,
}

impl Tokenizer {
    /// The folded tokens of `text`, each followed by at least one space, in 16-byte blocks.
    pub(crate) fn fold(&mut self, text: &str) -> &[[u8; 16]] {
        let (folded, length) = self.folded.fold(text);
        folded.split_at(length + 15).0.as_chunks().0
    }

    pub fn for_each_token(&mut self, text: &str, each: impl FnMut(Token)) {
        split_folded(self.folded.fold(text), each);
    }
}

/// Splits the result of [`Folded::finish`] into tokens.
#[inline]
pub(crate) fn split_folded<'a>((folded, length): (&'a [u8], usize), mut each: impl FnMut(Token<'a>)) {
    let (mut base, mut start, mut inside) = (0, 0, 0);
    // `starts` and `ends` have a bit for each byte of the window at which a token starts or has ended.
    // `inside` is 1 while a token continues from the previous window.
    while base < length {
        let letters = !mask_spaces(get_window(folded, base));
        let follows_letter = letters << 1 | inside;
        let (mut starts, mut ends) = (letters & !follows_letter, !letters & follows_letter);
        while ends != 0 {
            if inside == 0 {
                start = base + starts.trailing_zeros() as usize;
                starts &= starts - 1;
            }
            inside = 0;
            let end = base + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            let padded = get_window(folded, start);
            each(Token { key: hash_window(padded, end - start), text: &folded[start..end], start, padded });
        }
        if starts != 0 {
            start = base + starts.trailing_zeros() as usize;
        }
        inside = letters >> 63;
        base += 64;
    }
}

/// 64 bytes of folded text, which may span several tokens.
type Window = [u8; 64];

#[inline]
fn get_window(folded: &[u8], offset: usize) -> &Window {
    folded.split_at(offset).1.first_chunk().expect("folded text is padded")
}

/// One bit for each byte that is a space.
#[inline]
fn mask_spaces(window: &Window) -> u64 {
    #[inline]
    fn mask_block(window: &Window, n: usize) -> u64 {
        let bytes: i8x16 = bytemuck::cast::<[u8; 16], _>(window.as_chunks().0[n]);
        u64::from(bytes.simd_eq(fold::SPACES).to_bitmask()) << (16 * n)
    }
    mask_block(window, 0) | mask_block(window, 1) | mask_block(window, 2) | mask_block(window, 3)
}

/// Loads the `n`th `u64` of `window`, with the bytes from offset `length` on set to zero.
#[inline]
fn load_masked(window: &Window, n: usize, length: usize) -> u64 {
    let byte_count = length.saturating_sub(8 * n);
    u64::from_le_bytes(window.as_chunks().0[n]) & if byte_count >= 8 { u64::MAX } else { (1 << (8 * byte_count)) - 1 }
}

/// Hashes the first `length` bytes of `window`, at most 64.
#[inline]
fn hash_window(window: &Window, length: usize) -> u32 {
    let mix = |state: u64, n: usize| {
        (state.rotate_left(29) ^ load_masked(window, n, length)).wrapping_mul(GOLDEN_RATIO_MULTIPLIER)
    };
    // Nearly every token fits in two loads, so the loop's branch is predictable.
    let (mut state, mut n) = (load_masked(window, 0, length).wrapping_mul(GOLDEN_RATIO_MULTIPLIER), 2);
    state = (state.rotate_left(29) ^ load_masked(window, 1, length)).wrapping_mul(GOLDEN_RATIO_MULTIPLIER);
    while 8 * n < length && n < 8 {
        (state, n) = (mix(state, n), n + 1);
    }
    (state >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokenize(text: &str) -> Vec<String> {
        let mut tokens = Vec::new();
        for_each_token(text, |token| tokens.push(String::from_utf8(token.text.to_vec()).unwrap()));
        tokens
    }

    #[test]
    fn case_accents_and_unicode_forms_fold_together() {
        for (a, b) in [
            ("Crème BRÛLÉE", "cre\u{300}me brulee"),
            ("Straße ﬁn Ｒｕｓｔ 𝐛𝐨𝐥𝐝", "STRASSE fin rust bold"),
            ("ΟΔΌΣ Ёлка İstanbul Łódź", "οδος елка istanbul lodz"),
            ("한국어", "\u{1112}\u{1161}\u{11AB}\u{1100}\u{116E}\u{11A8}\u{110B}\u{1165}"),
            ("ｶﾞｲﾄﾞ", "ガイド"),
            ("كِتَاب co\u{AD}operate", "كتاب cooperate"),
        ] {
            assert_eq!(tokenize(a), tokenize(b));
            assert!(!tokenize(a).is_empty());
        }
        assert_ne!(tokenize("パン"), tokenize("ハン"));
        assert_eq!(tokenize("हिन्दी भाषा"), ["हिन्दी", "भाषा"]);
    }

    #[test]
    fn language_names_keep_their_symbols() {
        assert_eq!(
            tokenize("C++, C# and C; 1+1 page#top a+b"),
            ["c++", "c#", "and", "c", "1", "1", "page", "top", "a", "b"]
        );
    }

    #[test]
    fn scripts_without_spaces_give_bigrams() {
        assert_eq!(tokenize("买iPhone北京市。"), ["买", "iphone", "北", "北京", "京", "京市", "市"]);
        assert_eq!(tokenize("カメラ"), ["カメ", "メラ"]);
        assert_eq!(tokenize("กินข้าว"), ["กิน", "นข้", "ข้า", "าว"]);
    }

    #[test]
    fn token_is_independent_of_its_offset() {
        for length in [1, 7, 8, 9, 16, 17, 63, 64, 65, 200] {
            let word = "x".repeat(length);
            let mut keys = Vec::new();
            for offset in 0..130 {
                let text = format!("{}{word}.{word}", " ".repeat(offset));
                assert_eq!(tokenize(&text), [word.as_str(); 2]);
                for_each_token(&text, |token| keys.push(token.key));
            }
            keys.dedup();
            assert_eq!(keys.len(), 1);
        }
    }
}

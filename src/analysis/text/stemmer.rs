//! The one stemmer, shared by ranking, history search, rules and `forget`.
//!
//! It is a light stemmer: it removes plurals, cases, particles and articles, and no derivational suffix. The language
//! of a title is unknown, so the rules are chosen by script, and each is safe for all common languages of its script.

use super::GOLDEN_RATIO_MULTIPLIER;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// A slice of the word, followed by one byte that may differ from the word's: "cities" has the stem "cit" + "y".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stem<'a> {
    pub prefix: &'a [u8],
    pub last_byte: u8,
}

impl<'a> Stem<'a> {
    pub(super) fn new(word: &'a [u8]) -> Self {
        word.split_last().map_or(Self { prefix: &[], last_byte: 0 }, |(&last_byte, prefix)| Self { prefix, last_byte })
    }

    /// `word` with its last `count` bytes replaced by `last_byte`.
    fn replace_suffix(word: &'a [u8], count: usize, last_byte: u8) -> Self {
        Self { prefix: &word[..word.len() - count], last_byte }
    }

    pub fn hash(self) -> u64 {
        let mix =
            |hash: u64, &byte: &u8| (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(GOLDEN_RATIO_MULTIPLIER);
        mix(self.prefix.iter().fold(0, mix), &self.last_byte)
    }
}

/// The stem of a folded word. Two words are forms of one word if their stems are equal.
pub fn stem_word(word: &[u8]) -> Stem<'_> {
    match word {
        // The last letter is Greek, Cyrillic, Hebrew, Arabic, Devanagari or Hangul.
        [.., 0xCE..=0xDB, _] | [.., 0xE0, 0xA4 | 0xA5, _] | [.., 0xEA..=0xED, _, _] => {
            str::from_utf8(word).map_or(Stem::new(word), stem_non_latin)
        }
        _ => stem_latin(word),
    }
}

pub fn is_same_word(a: &[u8], b: &[u8]) -> bool {
    stem_word(a) == stem_word(b)
}

/// The first bytes of Hebrew and Arabic words. Their stems may start inside the word, after an article or a particle.
pub const PREFIXED_SCRIPT_BYTES: std::ops::RangeInclusive<u8> = 0xD7..=0xDB;

/// False when [`stem_latin`] leaves unchanged every word that ends in these two bytes and has this `length`.
#[inline]
pub(super) fn may_inflect(length: usize, before: u8, last: u8) -> bool {
    /// For each last letter, a bit for each letter before it, both modulo 32.
    const fn build_masks(suffixes: &[[u8; 2]], any_before: &[u8]) -> [u32; 32] {
        let (mut masks, mut index) = ([0; 32], 0);
        while index < suffixes.len() {
            masks[suffixes[index][1] as usize % 32] |= 1 << (suffixes[index][0] % 32);
            if index < any_before.len() {
                masks[any_before[index] as usize % 32] = u32::MAX;
            }
            index += 1;
        }
        masks
    }
    const MASKS: [[u32; 32]; 2] = [
        build_masks(&[*b"xe", *b"he", *b"se", *b"oe", *b"fe", *b"ao", *b"ux"], b"s"),
        build_masks(&[*b"en", *b"ao", *b"ux"], b"sei"),
    ];
    length > 2 && MASKS[usize::from(length >= 6)][usize::from(last % 32)] >> (before % 32) & 1 != 0
}

fn stem_latin(word: &[u8]) -> Stem<'_> {
    match word {
        [_, _, .., b's'] => stem_plural(word),
        // French: "châteaux", "jeux", "chevaux".
        [.., b'e', b'a', b'u', b'x'] | [_, .., b'e', b'u', b'x'] => Stem::new(&word[..word.len() - 1]),
        [_, _, _, .., b'a', b'u', b'x'] => Stem::replace_suffix(word, 2, b'l'),
        _ => normalize_singular(word),
    }
}

/// `word` ends in "s".
fn stem_plural(word: &[u8]) -> Stem<'_> {
    let singular = &word[..word.len() - 1];
    #[rustfmt::skip]
    let stem = match word {
        [.., b's', b's'] | [.., b's', b'i', b's'] => Stem::new(word),
        // These are not the plural of what precedes their "s".
        b"aids" | b"alias" | b"angeles" | b"atlas" | b"aws" | b"bias" | b"bus" | b"canvas" | b"chaos" | b"charles"
        | b"cms" | b"dns" | b"does" | b"dos" | b"gas" | b"gis" | b"goods" | b"gps" | b"has" | b"his" | b"https"
        | b"ios" | b"irs" | b"its" | b"lens" | b"mars" | b"means" | b"nas" | b"news" | b"nhs" | b"paris" | b"sms"
        | b"texas" | b"this" | b"tls" | b"ups" | b"was" | b"windows" | b"yes" => Stem::new(word),
        b"aliases" | b"atlases" | b"biases" | b"canvases" | b"gases" | b"lenses" => Stem::new(&word[..word.len() - 2]),
        b"calves" | b"dwarves" | b"elves" | b"halves" | b"hooves" | b"knives" | b"leaves" | b"loaves" | b"scarves"
        | b"shelves" | b"thieves" | b"wives" | b"wolves" => Stem::replace_suffix(word, 3, b'f'),
        b"genies" | b"indies" | b"movies" | b"series" | b"emus" | b"gurus" | b"haikus" | b"menus" | b"sudokus"
        | [.., b'e', b'a', b'u', b's'] => Stem::new(singular),
        [_, _, .., b'i', b'e', b's'] => Stem::replace_suffix(word, 3, b'y'),
        // "virus" and "status" are singular. An acronym such as "GPUs" is not.
        [letters @ .., b'u', b's'] if letters.len() < 2 || letters.iter().any(|byte| b"aeiouy".contains(byte)) => Stem::new(word),
        _ => normalize_singular(singular),
    };
    stem
}

/// Gives a singular the stem that its plural has after losing the "s": "cache" and "caches" both give "cach", and
/// "coach" and "coaches" both give "coach".
fn normalize_singular(mut word: &[u8]) -> Stem<'_> {
    // German plurals: "Tomaten", "Allergien".
    if let [_, _, _, _, _, .., b'e', b'n'] = word {
        word = &word[..word.len() - 1];
    }
    match word {
        b"heroine" | [.., b'a' | b'e' | b'o', b'u', b's', b'e'] => Stem::new(word),
        [_, _, _, _, .., b'i', b'e'] => Stem::replace_suffix(word, 2, b'y'),
        // A long word, or what is left of "boxes", "dishes", "viruses", "heroes", "árboles" or "mujeres".
        [_, _, _, _, _, _, .., b'e']
        | [_, _, .., b'x', b'e']
        | [_, .., b'c' | b's', b'h', b'e']
        | [_, .., b's' | b'u', b's', b'e']
        | [_, _, _, .., b'o', b'e']
        | [_, _, _, b'e' | b'o', b'l' | b'r', b'e']
        | b"knife"
        | b"wife"
        // Italian plurals of nouns in "-one" and "-ore".
        | [_, _, _, _, .., b'o', b'n' | b'r', b'i'] => Stem::new(&word[..word.len() - 1]),
        [_, _, _, _, _, .., b'i'] => Stem::replace_suffix(word, 1, b'o'),
        // Portuguese "-ão", whose plural is "-ões".
        [_, _, _, .., b'a', b'o'] => Stem::replace_suffix(word, 2, b'o'),
        _ => Stem::new(word),
    }
}

/// Affixes separated by spaces, the fewest letters that must remain, and whether another affix may be removed next.
type AffixRule = (&'static str, usize, bool);

/// In folded form: й is и, ё is е, ї is і, and ς is σ.
const SUFFIX_RULES: &[AffixRule] = &[
    ("а я у ю е и ы о ь і ом ем ои еи ою ею ов ев ам ям ах ях ами ями ью ів ові ът", 3, false),
    ("ыи ии ая яя ое ее ые ие ого его ому ему ым им ых их ыми ими ую юю ия ию ием иеи иям иях иями ата ите", 4, false),
    ("οσ ου ο οι ων ουσ ησ η ασ α εσ ι ια ιου", 3, false),
    ("ات ون ين ها هم ه نا های ة ته تها تي", 3, false),
    ("ים ות ה", 3, false),
    ("ों ें े ा ी ियों ियां ियाँ", 2, false),
    // Korean particles stack. Those of the second rule are also the second syllable of many nouns.
    (
        "은 는 을 를 의 에 이 에서 에게 으로 부터 까지 보다 처럼 이나 이란 이다 이라고 입니다 이랑 조차 마다 한테",
        1,
        true,
    ),
    ("가 로 와 과 도 만 나 란 랑 들 라고 하고", 2, true),
];
/// A Russian noun may end in these, as "остров" does. Its other cases then lose them too, so that all have one stem.
const AMBIGUOUS_CYRILLIC_SUFFIXES: [&str; 6] = ["ом", "ем", "ов", "ев", "ам", "им"];
/// Arabic and Hebrew articles, conjunctions and prepositions, the longest first.
const PREFIX_RULES: &[AffixRule] =
    &[("وبال وال بال كال فال ولل ال لل", 2, true), ("و ו ה", 3, true), ("ب ل ف ك ב ל מ ש כ", 4, true)];
const MAX_SUFFIX_LETTERS: usize = 4;

/// The rule of each suffix.
static SUFFIXES: LazyLock<FxHashMap<&str, &AffixRule>> = LazyLock::new(|| {
    SUFFIX_RULES.iter().flat_map(|rule| rule.0.split(' ').map(move |suffix| (suffix, rule))).collect()
});

fn has_letters(text: &str, min_count: usize) -> bool {
    text.chars().nth(min_count - 1).is_some()
}

/// Removes the longest suffix that leaves enough letters. Also returns whether another may precede it.
fn strip_suffix(word: &str) -> Option<(&str, bool)> {
    let letter_count = word.chars().count();
    let mut starts = word.char_indices().enumerate().skip(letter_count.saturating_sub(MAX_SUFFIX_LETTERS).max(1));
    starts.find_map(|(remaining_letters, (start, _))| {
        let &&(_, min_letters, repeats) = SUFFIXES.get(&word[start..])?;
        (remaining_letters >= min_letters).then_some((&word[..start], repeats))
    })
}

fn strip_prefix(word: &str) -> Option<&str> {
    PREFIX_RULES.iter().find_map(|&(prefixes, min_letters, _)| {
        prefixes.split(' ').filter_map(|prefix| word.strip_prefix(prefix)).find(|rest| has_letters(rest, min_letters))
    })
}

fn stem_non_latin(mut word: &str) -> Stem<'_> {
    while let Some((rest, repeats)) = strip_suffix(word) {
        word = rest;
        if !repeats && !AMBIGUOUS_CYRILLIC_SUFFIXES.iter().any(|suffix| word.ends_with(suffix)) {
            break;
        }
    }
    if PREFIXED_SCRIPT_BYTES.contains(&word.as_bytes()[0]) {
        while let Some(rest) = strip_prefix(word) {
            word = rest;
        }
    }
    let stem = Stem::new(word.as_bytes());
    // A Hebrew final letter takes its ordinary form, which is the next code point, before a suffix.
    Stem { last_byte: stem.last_byte + u8::from(word.ends_with(['ך', 'ם', 'ן', 'ף', 'ץ'])), ..stem }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::text::for_each_token;
    use proptest::prelude::*;

    /// The stem's hash, the ranking term key and the suffix bit of a single word.
    fn analyze_word(word: &str) -> (u64, (u32, u32)) {
        let mut analyses = Vec::new();
        for_each_token(word, |token| analyses.push((stem_word(token.text).hash(), token.stem_with_suffix_bit())));
        assert_eq!(analyses.len(), 1, "{word}");
        analyses[0]
    }

    #[test]
    fn forms_of_a_word_share_a_stem_and_a_term_key() {
        let groups = "box boxes, guitar guitars, city cities, allergy allergies Allergie Allergien, movie movies, \
            cookie cookies, cache caches, coach coaches, dish dishes, class classes, virus viruses, house houses, \
            case cases, bus buses, gas gases, GPU GPUs, menu menus, hero heroes, shoe shoes, knife knives, \
            wolf wolves, drive drives, kitchen kitchens, picture pictures, AI AIs AI는, MP3 MP3s, 1990 1990s, árbol árboles, \
            canción canciones, cheval chevaux, château châteaux, Tomate Tomaten, Zeitung Zeitungen, \
            situação situações, canzone canzoni, gelato gelati, рак рака раком, остров острова островов, \
            система систем системами, аллергия аллергией, καρκίνος καρκίνου, سكري السكري والسكري, \
            برنامج البرنامج, סוכרת הסוכרת, שולחן שולחנות, लड़का लड़कों, 고양이 고양이는, 혈당 혈당에서는";
        for group in groups.split(", ") {
            let analyses: Vec<_> = group.split(' ').map(analyze_word).collect();
            assert!(analyses.iter().all(|analysis| *analysis == analyses[0]), "{group}");
        }
    }

    #[test]
    fn different_words_have_different_stems() {
        let pairs = "plan planes, new news, Mar Mars, July Julie, part parties, rat rates, heroin heroines, \
            internet international, allergy allergen, CA cases, рак ракия, 암 암호";
        for (a, b) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
            assert_ne!(analyze_word(a).0, analyze_word(b).0, "{a} {b}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn may_inflect_has_no_false_negative(word in "[acefhilnorsux]{2,9}|knife|wife") {
            let [.., before, last] = *word.as_bytes() else { unreachable!() };
            prop_assert!(may_inflect(word.len(), before, last) || stem_latin(word.as_bytes()) == Stem::new(word.as_bytes()));
        }
    }
}

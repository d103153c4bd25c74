//! Distinguishes random tokens from words, by length, by shape, and by the likelihood of their letter bigrams.
//!
//! Stored pages are identified by the hashes of their tokens, so a segment that is a token here must remain one.

/// For each letter bigram, one digit: 7 plus the log₂ ratio of its probability in words to that in random text.
/// `scripts/meaning/letter_pairs.py` writes it.
const LETTER_PAIRS: &[u8; 26 * 27] = include_bytes!("letter-pairs.txt");
/// A token of this length is always a secret or an id.
pub const MIN_LONG_TOKEN_LENGTH: usize = 14;
/// A shorter token cannot be distinguished from a word without its context.
const MIN_SHORT_TOKEN_LENGTH: usize = 10;

fn score_bigram(a: u8, b: u8) -> i32 {
    let index_of = |letter: u8| usize::from((letter | 0x20) - b'a');
    i32::from(b'7') - i32::from(LETTER_PAIRS[27 * index_of(a) + index_of(b)])
}

/// Returns the length of the segment that starts `path`, and whether it has only numbers and lower-case words that are
/// clearly not tokens. Most segments do, and `rank` parses every URL, so one pass decides for them.
pub fn scan_segment(path: &[u8]) -> (usize, bool) {
    let (mut score, mut end, mut max_letter) = (0, 0, 0);
    let is_plain = loop {
        let run_start = end;
        if let Some(&(mut previous @ b'a'..=b'z')) = path.get(end) {
            (end, max_letter) = (end + 1, max_letter.max(previous));
            while let Some(&letter @ b'a'..=b'z') = path.get(end) {
                score += score_bigram(previous, letter);
                (previous, end, max_letter) = (letter, end + 1, max_letter.max(letter));
            }
        } else {
            end += path[end..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        }
        let is_short_run = end - run_start < MIN_LONG_TOKEN_LENGTH;
        match path.get(end) {
            Some(b'-' | b'_' | b'.') if is_short_run => end += 1,
            // Hexadecimal has no letter after "f".
            Some(b'/') | None => {
                break is_short_run && (end < MIN_SHORT_TOKEN_LENGTH || (max_letter > b'f' && score < 0));
            }
            Some(_) => break false,
        }
    };
    (end + path[end..].iter().take_while(|&&byte| byte != b'/').count(), is_plain)
}

/// The approximate log₂ likelihood ratio of random characters to words. Negative for nearly all words.
pub fn score_randomness(text: &str) -> i32 {
    let bytes = text.as_bytes();
    let has_lower = bytes.iter().any(u8::is_ascii_lowercase);
    let score_at = |index: usize| match bytes[index..] {
        // A capital that starts a word, as in getElementById.
        [b'a'..=b'z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..] => 0,
        [b'a'..=b'z', b'A'..=b'Z', ..] => 3,
        [a @ b'A'..=b'Z', b @ b'A'..=b'Z', ..] => score_bigram(a, b) + i32::from(has_lower),
        [a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => score_bigram(a, b),
        [_, b, ..] if !b.is_ascii_alphanumeric() => -1,
        [a, b, ..] if a.is_ascii_alphanumeric() && a.is_ascii_digit() != b.is_ascii_digit() => 3,
        _ => 0,
    };
    (0..bytes.len()).map(score_at).sum()
}

/// Whether `segment` is or contains a long token. The false negative rate at 14 characters is under 1%.
pub fn has_long_token(segment: &str) -> bool {
    if segment.len() < MIN_LONG_TOKEN_LENGTH {
        return false;
    }
    let name = strip_extension(segment);
    let is_random = |run: &str| {
        if run.bytes().all(|byte| byte.is_ascii_digit()) {
            return !is_timestamp(run);
        }
        // The threshold is higher among other words. Alone, it is the score that 99.5% of random letters reach.
        score_randomness(run) >= if run.len() < name.len() { 4 } else { (run.len() as i32 - 15).min(3) }
    };
    let is_grouped = || name.len() >= MIN_LONG_TOKEN_LENGTH && is_base64url(name) && is_grouped_token(name);
    name.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| run.len() >= MIN_LONG_TOKEN_LENGTH && is_random(run))
        || is_grouped()
        || has_token_shape(segment)
}

/// Whether a path segment is a token of 10 to 13 characters. Many public pages have one too.
pub fn is_short_token(segment: &str) -> bool {
    let is_slug = || segment.contains(['-', '_']) && !segment.bytes().any(|byte| byte.is_ascii_uppercase());
    (MIN_SHORT_TOKEN_LENGTH..MIN_LONG_TOKEN_LENGTH).contains(&segment.len())
        && is_base64url(segment)
        && score_randomness(segment) >= 9
        && !is_slug()
}

pub fn is_base64url(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// A token with hyphens or underscores in it: base64url, or a code in groups.
fn is_grouped_token(name: &str) -> bool {
    let has = |class: fn(&u8) -> bool| name.as_bytes().iter().any(class);
    let threshold =
        if has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase) { name.len() / 2 - 1 } else { name.len() };
    score_randomness(name) >= threshold as i32
}

fn strip_extension(segment: &str) -> &str {
    segment.rsplit_once('.').filter(|(_, extension)| extension.len() <= 4).map_or(segment, |(name, _)| name)
}

/// Matches a web archive's 20240517093000.
fn is_timestamp(digits: &str) -> bool {
    matches!(
        digits.as_bytes(),
        [b'1', b'9', _, _, b'0' | b'1', _, b'0'..=b'3', ..] | [b'2', b'0', _, _, b'0' | b'1', _, b'0'..=b'3', ..]
    )
}

/// Whether `segment` is too long for a word, or switches too often between lower case, upper case and digits.
fn has_token_shape(segment: &str) -> bool {
    let capitals = segment.bytes().filter(u8::is_ascii_uppercase).count();
    if (2..=segment.len() / 5).contains(&capitals) && segment.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        // As in getElementsByTagName. Half the letters of a token are capitals.
        return false;
    }
    #[derive(Clone, Copy, PartialEq)]
    enum CharType {
        Lower,
        Upper,
        Digit,
    }
    let (mut last, mut switches) = (None, 0);
    let (mut run, mut run_switches, mut run_has_digit) = (0, 0, false);
    for byte in segment.bytes() {
        let class = match byte {
            b'a'..=b'z' => CharType::Lower,
            b'A'..=b'Z' => CharType::Upper,
            b'0'..=b'9' => CharType::Digit,
            _ => {
                (last, run, run_switches, run_has_digit) = (None, 0, 0, false);
                continue;
            }
        };
        let starts_word = last == Some(CharType::Upper) && class == CharType::Lower;
        let switch = usize::from(last.is_some_and(|last| last != class) && !starts_word);
        (run, run_switches, switches) = (run + 1, run_switches + switch, switches + switch);
        run_has_digit |= class == CharType::Digit;
        if run >= 28 || (run >= 16 && (run_has_digit || run_switches >= 4)) {
            return true;
        }
        last = Some(class);
    }
    let is_uuid = || segment.len() >= 24 && segment.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
    segment.len() >= 16 && (5 * switches >= segment.len() || is_uuid())
}

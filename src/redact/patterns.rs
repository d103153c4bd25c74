//! Finds email addresses, card numbers and keys in text.

use super::randomness;
use crate::url::{is_file_extension, split_before};
use std::ops::Range;

/// The shortest word that is tested for randomness. Shorter ones are usually model numbers.
const MIN_KEY_LENGTH: usize = 20;
const CARD_DIGIT_COUNTS: Range<usize> = 14..20;

/// The byte range of the first email address or JSON Web Token in `text`.
pub fn find_email_or_jwt(text: &str) -> Option<Range<usize>> {
    let is_word_char = |c: char| c.is_ascii_alphanumeric() || "@.-_+%".contains(c) || matches!(c, 'À'..='ӿ');
    let mut start = 0;
    for piece in text.split_inclusive(|c| !is_word_char(c)) {
        let word = piece.trim_end_matches(|c| !is_word_char(c)).trim_end_matches('.');
        let is_email = word.rsplit_once('@').is_some_and(|(name, host)| !name.is_empty() && is_email_host(host));
        if is_email || (word.starts_with("eyJ") && word.len() >= MIN_KEY_LENGTH) {
            return Some(start..start + word.len());
        }
        start += piece.len();
    }
    None
}

/// False for the version in "react@19.0" and for the file in "logo@2x.png".
fn is_email_host(host: &str) -> bool {
    host.rsplit_once('.').is_some_and(|(_, tld)| {
        tld.len() > 1
            && tld.bytes().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
            && (tld == "md" || !is_file_extension(&tld.to_ascii_lowercase()))
    })
}

/// The byte range of the first card number in `text`.
pub fn find_card_number(text: &str) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    if bytes.iter().filter(|byte| byte.is_ascii_digit()).count() < CARD_DIGIT_COUNTS.start {
        return None;
    }
    let mut starts = (0..bytes.len())
        .filter(|&index| bytes[index].is_ascii_digit() && (index == 0 || !bytes[index - 1].is_ascii_alphanumeric()));
    starts.find_map(|start| Some(start..start + measure_card_number(&text[start..])?))
}

/// The length of the card number that starts `text`: 14 to 19 digits, whole or in groups, that pass the Luhn check.
fn measure_card_number(text: &str) -> Option<usize> {
    // These are the issuers' prefixes. They exclude a run of years.
    if !matches!(text.as_bytes(), [b'3'..=b'6', ..] | [b'2', b'2'..=b'7', ..]) {
        return None;
    }
    let (mut digits, mut rest) = (Vec::new(), text);
    loop {
        let (group, after) = split_before(rest, |byte| !byte.is_ascii_digit());
        digits.extend(group.bytes().map(|digit| usize::from(digit - b'0')));
        // Only American Express and Diners Club, which start with 3, issue fewer than 16 digits.
        let has_card_length =
            CARD_DIGIT_COUNTS.contains(&digits.len()) && (digits.len() >= 16 || text.starts_with('3'));
        if group.len() >= 3 && has_card_length && passes_luhn_check(&digits) {
            return Some(text.len() - after.len());
        }
        if group.len() < 4 || digits.len() >= CARD_DIGIT_COUNTS.end {
            return None;
        }
        rest = after.strip_prefix([' ', '-', '.', '\u{A0}', '\u{2009}', '\u{202F}', '–'])?;
    }
}

fn passes_luhn_check(digits: &[usize]) -> bool {
    let weigh = |(index, &digit): (usize, &usize)| if index % 2 == 1 { 2 * digit % 10 + digit / 5 } else { digit };
    digits.iter().rev().enumerate().map(weigh).sum::<usize>().is_multiple_of(10)
}

/// The byte range of the first long random word in `text`, such as an API key.
pub fn find_random_key(text: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for word in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()) {
        let range = start..start + word.len();
        if word.len() >= MIN_KEY_LENGTH && 2 * randomness::score_randomness(&text[range.clone()]) >= word.len() as i32 {
            return Some(range);
        }
        start = range.end + 1;
    }
    None
}

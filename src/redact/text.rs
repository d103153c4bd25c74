//! Redacts the URLs and other secrets in free text and ids, and leaves the rest unchanged.

use super::{
    MARKER, RedactedUrl, mask_hashes,
    patterns::{find_card_number, find_email_or_jwt, find_random_key},
};
use crate::url::{is_file_extension, is_host, split_before};
use std::{borrow::Cow, ops::Range};

#[derive(Clone, Copy, PartialEq)]
enum TextKind {
    Id,
    /// Here a slash and an equals sign may be part of a formula or of code.
    FreeText,
}

/// Whether `word`, a word of free text or an id, is a URL.
pub fn is_url(word: &str) -> bool {
    is_url_in(TextKind::Id, word)
}

fn is_url_in(kind: TextKind, word: &str) -> bool {
    let (first, rest) = split_before(word, |byte| matches!(byte, b'/' | b'?' | b'#'));
    let is_file =
        || first.rsplit_once('.').is_some_and(|(_, extension)| is_file_extension(&extension.to_ascii_lowercase()));
    let (path, after_path) = split_before(rest, |byte| matches!(byte, b'?' | b'#'));
    let is_formula = kind == TextKind::FreeText && after_path.is_empty() && word.contains('=');
    let has_path = path.len() > 1 && !is_formula;
    let has_url_syntax = word.starts_with('/') || (rest.contains('=') && !is_formula) || rest.contains("//");
    // An email address is not a URL, and neither is Chinese or Japanese text that contains a dot.
    let (has_user, is_named) = (first.contains('@'), || first.is_ascii() && (is_host(first) || is_file()));
    (has_user && first.contains(':') && is_named())
        || (rest.len() > 1
            && (has_url_syntax || (!has_user && is_named()) || (has_path && word.is_ascii() && needs_redaction(word))))
}

/// Whether `url` has credentials, a query, a fragment or a token.
fn needs_redaction(url: &str) -> bool {
    let (target, after_path) = split_before(url, |byte| matches!(byte, b'?' | b'#'));
    // The "#" of "ASP.NET/C#" starts no fragment.
    let is_language_name = matches!(target.as_bytes(), [.., b'/', b'C' | b'F']) && !after_path.contains(['?', '=']);
    let has_query_or_fragment = after_path.chars().any(|c| c.is_ascii_alphanumeric() || !c.is_ascii());
    split_before(target.trim_start_matches('/'), |byte| byte == b'/').0.contains('@')
        || (has_query_or_fragment && !is_language_name)
        || RedactedUrl::new(target).has_redacted_path()
}

/// Redacts the URLs in `id`, and replaces its email addresses and JSON Web Tokens with the marker.
pub fn redact_id(id: &str) -> Cow<'_, str> {
    redact_words(TextKind::Id, id)
}

/// Replaces every secret in `text` with the marker. Unlike an id, free text keeps no hash, and loses its card numbers
/// and random keys.
pub fn redact_secrets(text: &str) -> Cow<'_, str> {
    let text = mask_hashes(redact_words(TextKind::FreeText, text));
    replace_matches(replace_matches(text, find_card_number), find_random_key)
}

fn replace_matches(mut text: Cow<'_, str>, find_match: impl Fn(&str) -> Option<Range<usize>>) -> Cow<'_, str> {
    let mut offset = 0;
    while let Some(Range { start, end }) = find_match(&text[offset..]) {
        text.to_mut().replace_range(offset + start..offset + end, MARKER);
        offset += start + MARKER.len();
    }
    text
}

fn redact_words(kind: TextKind, text: &str) -> Cow<'_, str> {
    // Every JSON Web Token starts with "eyJ", and every stored hash with "~".
    if !text.bytes().any(|byte| matches!(byte, b'/' | b'?' | b'#' | b'@' | b'J' | b'~')) {
        return text.into();
    }
    // A browser titles an untitled page with its URL, and decodes the spaces in the query.
    let first_word = split_before(text, |byte| byte == b' ').0;
    let has_parameter = split_before(first_word, |byte| byte == b'?').1.contains('=');
    if has_parameter && find_url(kind, first_word) == Some(0..first_word.len()) {
        return RedactedUrl::new(text).with_hashed_query().into();
    }
    // Storage formats 1 and 2 hashed email addresses, so a hash outside a URL is masked too.
    let redact_plain = |text: &str| mask_hashes(replace_matches(text.into(), find_email_or_jwt)).into_owned();
    let mut output = String::with_capacity(text.len());
    for piece in text.split_inclusive([' ', '\n', '\t']) {
        let mut rest = piece.trim_ascii_end();
        let whitespace = &piece[rest.len()..];
        while let Some(range) = find_url(kind, rest) {
            output.push_str(&redact_plain(&rest[..range.start]));
            let url = &rest[range.clone()];
            // An unambiguous URL is normalised even without a secret, because it may be the item's identity.
            let is_unambiguous =
                url.contains("://") || (kind == TextKind::Id && (url.starts_with('/') || url.contains("//")));
            if is_unambiguous || needs_redaction(url) {
                output.push_str(&RedactedUrl::new(url).with_hashed_query());
            } else {
                output.push_str(url);
            }
            rest = &rest[range.end..];
        }
        if rest.bytes().any(|byte| matches!(byte, b'@' | b'J' | b'~')) {
            output.push_str(&redact_plain(rest));
        } else {
            output.push_str(rest);
        }
        output.push_str(whitespace);
    }
    output.into()
}

/// The byte range of the first URL in `piece`, which has no spaces. In Chinese and Japanese a URL adjoins the words
/// around it, and in markup it stands between quotes or angle brackets.
fn find_url(kind: TextKind, piece: &str) -> Option<Range<usize>> {
    let is_wide_punctuation =
        |c: char| matches!(c, '\u{3000}'..='\u{3011}' | '！' | '（' | '）' | '，' | '：' | '；' | '？');
    let is_boundary = |byte: u8| !byte.is_ascii() || (kind == TextKind::FreeText && matches!(byte, b'<' | b'>' | b'"'));
    let mut start = 0;
    while start < piece.len() {
        let rest = &piece[start..];
        let ascii = split_before(rest, is_boundary).0;
        let clause =
            rest.split(|c| is_wide_punctuation(c) || (c.is_ascii() && is_boundary(c as u8))).next().unwrap_or(rest);
        // Non-ASCII text belongs to a URL that starts the piece, or that stops where a path or a value should follow.
        let continues = start == 0 || ascii.ends_with(['/', '=', '?', '#']);
        let url = if continues && !ascii.is_empty() { clause } else { ascii };
        // A slash directly after a non-ASCII word, as in "北京/上海", starts no path.
        if is_url_in(kind, url) && (start == 0 || !url.starts_with('/') || needs_redaction(url)) {
            return Some(start..start + url.len());
        }
        start += ascii.len() + split_before(&rest[ascii.len()..], |byte| !is_boundary(byte)).0.len();
    }
    None
}

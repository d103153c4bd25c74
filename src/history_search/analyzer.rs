//! Prepares text for the tokenizer, so that a word is found under the other ways of writing it.
//!
//! | input | also indexed as |
//! |---|---|
//! | `useLayoutEffect` | `use layout effect` |
//! | `Wi-Fi`, `Node.js` | `wifi`, `nodejs` |
//! | `v3.1` | the single term `3.1` |
//!
//! Katakana is folded to hiragana. The suffix of a host or a file name becomes a term with a leading mark (`~com`), so
//! that the start of a word does not match it.

use crate::analysis::text::fold_char;
use std::borrow::Cow;
use wide::i8x16;

/// Starts the term of a suffix. No token starts with it, and its shard has no Latin letter or digit.
pub const SUFFIX_MARK: &str = "~";

/// What [`analyze_text`] makes of a text.
#[derive(Default)]
pub struct AnalyzedText<'a> {
    /// The text without its host suffixes.
    pub text: Cow<'a, str>,
    /// Its compound words, split at their capitals or joined across their punctuation.
    pub variants: String,
    /// Version numbers and suffixes, each followed by a space. They bypass the tokenizer.
    pub raw_terms: String,
}

/// Set `joins_compounds` unless the text is a path, where a hyphen stands for a space.
pub fn analyze_text(text: &str, joins_compounds: bool) -> AnalyzedText<'_> {
    let mut analyzed = AnalyzedText { text: fold_kana(text), ..AnalyzedText::default() };
    for compound in find_compounds(text, joins_compounds) {
        let (name, suffix) = split_generic_tld(compound);
        if !suffix.is_empty() {
            analyzed.text = analyzed.text.replacen(compound, name, 1).into();
            push_suffix_terms(suffix, &mut analyzed.raw_terms);
        }
        if let Some(version) = find_version(name) {
            analyzed.raw_terms.extend([version, " "]);
        }
        for variant in [split_camel_case(name), joins_compounds.then(|| join_compound(name)).flatten()].iter().flatten()
        {
            analyzed.variants.extend([variant, " "]);
        }
    }
    analyzed
}

fn is_joiner(byte: u8) -> bool {
    matches!(byte, b'-' | b'.' | b'_')
}

/// The words of `text` that are in camel case or have a dot between digits. With `includes_joined`, also those with any
/// hyphen, dot or underscore inside.
pub fn find_compounds(text: &str, includes_joined: bool) -> impl Iterator<Item = &str> {
    // Two-byte characters are mostly letters of the Latin, Greek and Cyrillic scripts.
    let is_in_word = move |c: char| {
        c.is_ascii_alphanumeric() || matches!(c, '.' | 'À'..='ӿ') || (includes_joined && matches!(c, '-' | '_'))
    };
    let mut rest = text;
    std::iter::from_fn(move || {
        let (before, after) = rest.split_at(find_compound_boundary(rest.as_bytes(), includes_joined)?);
        let (start, word_end) = (before.trim_end_matches(is_in_word).len(), after.trim_start_matches(is_in_word));
        let word = &rest[start..rest.len() - word_end.len()];
        rest = word_end;
        Some(word.trim_matches(|c: char| c.is_ascii() && is_joiner(c as u8)))
    })
}

/// The offset of the first ASCII byte that marks a compound. Most titles and paths have none, so this uses SIMD.
fn find_compound_boundary(bytes: &[u8], includes_joined: bool) -> Option<usize> {
    // A pattern is up to four bytes long, so consecutive blocks overlap by three.
    const STRIDE: usize = 13;
    (0..bytes.len()).step_by(STRIDE).find_map(|offset| {
        let rest = &bytes[offset..];
        let block: i8x16 = bytemuck::cast(rest.first_chunk::<16>().copied().unwrap_or_else(|| {
            let mut padded = [b' '; 16];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        }));
        let splat = |byte: u8| i8x16::splat(byte as i8);
        let in_range =
            |low: u8, high: u8| (block.simd_gt(splat(low - 1)) & splat(high + 1).simd_gt(block)).to_bitmask();
        let (lower, upper, digit) = (in_range(b'a', b'z'), in_range(b'A', b'Z'), in_range(b'0', b'9'));
        let camel_case = upper >> 1 & (lower | (upper & lower >> 2 & lower >> 3));
        let joined = if includes_joined {
            (in_range(b'-', b'.') | in_range(b'_', b'_')) & (lower | upper | digit | block.to_bitmask()) >> 1
        } else {
            in_range(b'.', b'.') & digit >> 1
        };
        let matches = (camel_case | joined) & ((1 << STRIDE) - 1);
        (matches != 0).then(|| offset + matches.trailing_zeros() as usize)
    })
}

/// "XMLHttpRequest" becomes "XML Http Request". `None` if `word` has no such boundary.
pub fn split_camel_case(word: &str) -> Option<String> {
    let (mut output, mut start) = (String::new(), 0);
    for index in 1..word.len() {
        if let [b'a'..=b'z', b'A'..=b'Z', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..] =
            word.as_bytes()[index - 1..]
        {
            output.extend([&word[std::mem::replace(&mut start, index)..index], " "]);
        }
    }
    (start > 0).then(|| output + &word[start..])
}

/// "Wi-Fi" becomes "WiFi". `None` if `word` has no punctuation, or has it between digits.
pub fn join_compound(word: &str) -> Option<String> {
    let joins_digits = |&[a, b, c]: &[u8; 3]| is_joiner(b) && a.is_ascii_digit() && c.is_ascii_digit();
    let can_join = word.bytes().any(is_joiner) && !word.as_bytes().array_windows().any(joins_digits);
    can_join.then(|| word.replace(['-', '.', '_'], ""))
}

/// The first number with dots in `word`, such as the "3.1" of "v3.1-beta".
pub fn find_version(word: &str) -> Option<&str> {
    let bytes = word.as_bytes();
    let dot = 1 + bytes.array_windows().position(|&[a, b, c]| b == b'.' && a.is_ascii_digit() && c.is_ascii_digit())?;
    let start = dot - bytes[..dot].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let length = bytes[start..].iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    Some(word[start..start + length].trim_end_matches('.'))
}

/// Splits ".com", ".org" or ".net" from a host that is written in a text. "ASP.NET" stays whole.
fn split_generic_tld(word: &str) -> (&str, &str) {
    let name = [".com", ".org", ".net"].iter().find_map(|tld| word.strip_suffix(tld));
    word.split_at(name.unwrap_or(word).len())
}

/// Splits `host` before its top-level domain, or before a generic label such as the "co" of ".co.uk".
pub fn split_host_suffix(host: &str) -> (&str, &str) {
    const GENERIC_LABELS: [&str; 10] = ["co", "com", "org", "net", "ac", "gov", "edu", "ne", "or", "go"];
    let find_last_dot = |end: usize| host.as_bytes()[..end].iter().rposition(|&byte| byte == b'.');
    let is_ip_address = host.ends_with(|c: char| c.is_ascii_digit());
    let Some(tld_dot) = find_last_dot(host.len()).filter(|_| !is_ip_address) else { return (host, "") };
    let generic_dot = find_last_dot(tld_dot).filter(|&dot| GENERIC_LABELS.contains(&&host[dot + 1..tld_dot]));
    host.split_at(generic_dot.unwrap_or(tld_dot))
}

/// Splits `path` before an extension that web servers add to any page.
pub fn split_page_extension(path: &str) -> (&str, &str) {
    let name =
        [".html", ".htm", ".php", ".aspx", ".asp", ".jsp"].iter().find_map(|extension| path.strip_suffix(extension));
    path.split_at(name.unwrap_or(path).len())
}

/// Appends a term for each label of `suffix`: ".co.uk" gives "~co ~uk ".
pub fn push_suffix_terms(suffix: &str, raw_terms: &mut String) {
    for (index, c) in suffix.char_indices() {
        match c {
            '.' => raw_terms.extend([if index > 0 { " " } else { "" }, SUFFIX_MARK]),
            _ => raw_terms.push(c),
        }
    }
    if !suffix.is_empty() {
        raw_terms.push(' ');
    }
}

pub fn fold_kana(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let to_hiragana =
        |c: char| if matches!(c, 'ァ'..='ヶ') { char::from_u32(c as u32 - 0x60).unwrap_or(c) } else { c };
    let mut output = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            // Half-width katakana.
            'ｦ'..='ﾟ' => fold_char(c, &mut |_, folded| output.push(to_hiragana(folded))),
            _ => output.push(to_hiragana(c)),
        }
    }
    output.into()
}

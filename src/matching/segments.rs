//! Splits text into folded segments for phrase matching. Unlike the tokenizer, it keeps symbols and punctuation.

use crate::{
    analysis::text::{CharClass, compose_hangul, fold_char},
    event::{Item, truncate_utf8},
    redact::{MARKER, RedactedUrl, mask_hashes, redact_public_url, redact_secrets},
    url::{is_file_extension, percent_decode},
};

/// Labels that belong to a host's public suffix, whatever follows them.
const HOST_SUFFIXES: &[&str] = &["com", "net", "org", "gov", "edu", "co", "ac", "dev", "app", "info"];

#[derive(Clone, Copy, PartialEq)]
pub enum SegmentKind {
    Word,
    /// One character of a script that is written without spaces.
    Character,
    /// Punctuation, a symbol or an emoji.
    Symbol,
}

#[derive(Clone, Copy)]
pub struct Segment {
    start: usize,
    end: usize,
    pub kind: SegmentKind,
    /// Whether it follows the previous segment without a space.
    pub is_joined: bool,
    /// Whether it is a URL's delimiter or public suffix, such as the ".net" of example.net. No match starts there.
    pub is_url_syntax: bool,
}

/// The segments of one or more fields. `clear` keeps its buffers.
#[derive(Clone, Default)]
pub struct SegmentedText {
    folded: String,
    pub(super) segments: Vec<Segment>,
    /// The end of each field in `segments`. A phrase does not span fields.
    field_ends: Vec<usize>,
}

impl SegmentedText {
    pub fn clear(&mut self) {
        self.folded.clear();
        self.segments.clear();
        self.field_ends.clear();
    }

    /// Replaces the contents with the text fields of `item`, truncated and redacted as they would be stored.
    pub fn read_item(&mut self, item: &Item) {
        self.clear();
        self.add(truncate_utf8(&item.title, Item::TITLE_BYTES));
        self.add(truncate_utf8(&item.text, Item::TEXT_BYTES));
        item.tags.iter().take(Item::TAGS).for_each(|tag| self.add(truncate_utf8(tag, Item::TITLE_BYTES)));
        self.add(truncate_utf8(&item.id, Item::NAME_BYTES));
        let url = RedactedUrl::new(truncate_utf8(&item.url, Item::NAME_BYTES));
        let url_text = if item.is_public {
            let public_url = redact_public_url(truncate_utf8(&item.url, Item::NAME_BYTES));
            percent_decode(&public_url).unwrap_or(public_url)
        } else {
            url.with_hashed_query()
        };
        // The slash marks the last label of a bare host as its suffix.
        let (url_start, slash) = (self.segments.len(), if url.full_path().is_empty() { "/" } else { "" });
        self.add_unredacted(&format!("{}{slash}", mask_hashes(url_text).replace(MARKER, " ")));
        for segment in &mut self.segments[url_start..] {
            segment.is_url_syntax |=
                segment.kind == SegmentKind::Symbol && &self.folded[segment.start..segment.end] != ".";
        }
    }

    /// Adds `text` as a field, without its secrets.
    pub fn add(&mut self, text: &str) {
        if !text.is_empty() {
            self.add_unredacted(&redact_secrets(text));
        }
    }

    pub(super) fn text_of(&self, segment: &Segment) -> &str {
        &self.folded[segment.start..segment.end]
    }

    /// For each segment, the slice from it to the end of its field.
    pub(super) fn suffixes(&self) -> impl Iterator<Item = &[Segment]> {
        let fields = std::iter::once(&0).chain(&self.field_ends).zip(&self.field_ends);
        fields.flat_map(move |(&start, &end)| (start..end).map(move |index| &self.segments[index..end]))
    }

    pub(super) fn add_unredacted(&mut self, text: &str) {
        let (mut is_joined, mut in_path, mut host_suffix) = (false, false, 0..0);
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            let offset = text.len() - rest.len();
            if let Some(after_marker) = rest.strip_prefix(MARKER) {
                // The marker is one word, so that a phrase with a redacted secret still requires one there.
                let start = self.folded.len();
                self.folded.push_str(MARKER);
                self.segments.push(Segment {
                    start,
                    end: self.folded.len(),
                    kind: SegmentKind::Word,
                    is_joined,
                    is_url_syntax: false,
                });
                (rest, is_joined) = (after_marker, false);
                continue;
            }
            rest = &rest[c.len_utf8()..];
            if c.is_ascii_alphanumeric() {
                self.push_char(CharClass::Letter, c.to_ascii_lowercase(), is_joined, host_suffix.contains(&offset));
                (rest, is_joined) = (self.extend_word(rest), true);
                continue;
            }
            if c.is_whitespace() {
                (is_joined, in_path) = (false, false);
                continue;
            }
            if is_joined && self.continues_language_name(c, rest) {
                self.push_char(CharClass::Mark, c, true, false);
                continue;
            }
            let follows_word = is_joined && self.segments.last().is_some_and(|last| last.kind == SegmentKind::Word);
            in_path |= c == '/' && follows_word;
            if c == '.' && follows_word && !in_path {
                host_suffix = offset..offset + measure_host_suffix(rest).map_or(0, |length| length + 1);
            }
            fold_char(c, &mut |class, c| {
                self.push_char(class, c, is_joined, host_suffix.contains(&offset));
                is_joined |= class != CharClass::Mark;
            });
        }
        self.field_ends.push(self.segments.len());
    }

    /// Appends the leading ASCII letters and digits of `text` to the last segment. Returns the rest of `text`.
    fn extend_word<'a>(&mut self, text: &'a str) -> &'a str {
        let (letters, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let start = self.folded.len();
        self.folded.push_str(letters);
        self.folded[start..].make_ascii_lowercase();
        if let Some(word) = self.segments.last_mut() {
            word.end = self.folded.len();
        }
        rest
    }

    /// "C++" and "C#" are words of their own, distinct from "C".
    fn continues_language_name(&self, symbol: char, rest: &str) -> bool {
        matches!(symbol, '+' | '#')
            && !rest.starts_with(|c: char| c.is_ascii_alphabetic())
            && self
                .segments
                .last()
                .is_some_and(|last| matches!(self.text_of(last).as_bytes(), [b'a'..=b'z'] | [_, b'+']))
    }

    fn push_char(&mut self, class: CharClass, c: char, is_joined: bool, is_url_syntax: bool) {
        let kind = match class {
            CharClass::Han | CharClass::Unspaced => SegmentKind::Character,
            CharClass::Letter => SegmentKind::Word,
            _ => SegmentKind::Symbol,
        };
        let continues = |last: &&mut Segment| {
            let ends_language_name = matches!(self.folded.as_bytes(), [.., b'+' | b'#']);
            let continues_word = kind == SegmentKind::Word && last.kind == SegmentKind::Word && !ends_language_name;
            is_joined && (class == CharClass::Mark || continues_word)
        };
        if let Some(last) = self.segments.last_mut().filter(continues) {
            let syllable = self.folded.chars().next_back().and_then(|previous| compose_hangul(previous, c));
            syllable.inspect(|_| _ = self.folded.pop());
            self.folded.push(syllable.unwrap_or(c));
            last.end = self.folded.len();
        } else if class != CharClass::Mark {
            let start = self.folded.len();
            self.folded.push(c);
            self.segments.push(Segment { start, end: self.folded.len(), kind, is_joined, is_url_syntax });
        }
    }
}

/// The length of the label that starts `text`, if it looks like a public suffix. Hosts are written in lower case, which
/// distinguishes example.net from ASP.NET.
fn measure_host_suffix(text: &str) -> Option<usize> {
    let (label, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    // Neither another label nor an accented letter of this label follows.
    let is_last = !matches!(rest.as_bytes(), [b'.', b'a'..=b'z', ..] | [0xC3..=0xC5, ..]);
    let is_suffix = HOST_SUFFIXES.contains(&label) || rest.starts_with(['/', ':']) || (label.len() == 2 && is_last);
    (is_suffix && label.bytes().all(|byte| byte.is_ascii_lowercase()) && !is_file_extension(label))
        .then_some(label.len())
}

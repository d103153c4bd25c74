//! The canonical, redacted form of a URL. It is what a profile stores, and what page identity is computed from.

use super::{
    MARKER,
    hash::{hash_once, is_redacted, parse_hash, write_hash},
    randomness,
    url_rules::{
        has_guessable_secret, is_code, is_code_host, is_legacy_tracker, is_opaque_segment, is_public_id, is_route,
        is_tracker, precedes_code, strip_session_id,
    },
};
use crate::url::{ComponentOffsets, ParsedUrl, percent_decode, split_before};
use std::{borrow::Cow, fmt::Write, ops::Deref};
use xxhash_rust::xxh64::xxh64;

/// `xxh64` of the empty string.
const NO_QUERY_SEED: u64 = 0xEF46_DB37_51D8_E999;

/// A normalised URL without credentials or tracking parameters. Its path is percent-decoded. Each component that may
/// be a secret is a hash or the marker. Redacting it again changes nothing.
#[derive(Default)]
pub struct RedactedUrl {
    url: ParsedUrl<'static>,
    /// A hash of all parameters and the route, whichever of them are in clear.
    query_hash: Option<u64>,
    has_marker: bool,
    legacy_path_hash: Option<u64>,
}

impl Deref for RedactedUrl {
    type Target = ParsedUrl<'static>;

    fn deref(&self) -> &Self::Target {
        &self.url
    }
}

impl RedactedUrl {
    pub fn new(input: &str) -> Self {
        let mut url = Self::default();
        url.parse(input);
        url
    }

    /// See [`ParsedUrl::from_host`].
    pub fn from_host(input: &str) -> Self {
        Self::new(ParsedUrl::from_host(input).as_str())
    }

    /// Replaces this URL with `input`, reusing the buffer.
    pub fn parse(&mut self, input: &str) {
        self.parse_with(input, write_path);
    }

    /// A faster `parse` for the result of an earlier one, whose path needs no redaction.
    pub fn parse_stored(&mut self, input: &str) {
        self.parse_with(input, |url, output| {
            let path = url.full_path();
            // The library percent-encodes what a stored path has decoded, and a bracket may be the marker.
            if matches!(url.text, Cow::Owned(_)) || memchr::memchr(b'[', path.as_bytes()).is_some() {
                return write_path(url, output);
            }
            output.push_str(path);
            PathFindings { is_code_page: false, has_marker: false }
        });
    }

    fn parse_with(&mut self, input: &str, write_path: impl Fn(&ParsedUrl, &mut String) -> PathFindings) {
        let source = ParsedUrl::new(input);
        let text = self.url.text.to_mut();
        text.clear();
        text.reserve(input.len());
        let origin = source.offsets;
        if origin.scheme_end == origin.host && origin.host_end == origin.path {
            text.push_str(&source.as_str()[..origin.path]);
        } else {
            text.extend([source.scheme(), source.full_host(), source.port()]);
        }
        let path = text.len();
        let PathFindings { is_code_page, has_marker } = write_path(&source, text);
        let query = text.len();
        (self.query_hash, self.has_marker, self.legacy_path_hash) = (None, has_marker, None);
        let (mut fragment, mut may_differ_from_legacy) = (query, false);
        if origin.query < source.as_str().len() {
            let (query_hash, has_tracker) = write_query(&source, is_code_page, text);
            (self.query_hash, may_differ_from_legacy) =
                (query_hash, has_tracker || matches!(source.text, Cow::Owned(_)));
            fragment = text.len();
            write_fragment(source.fragment(), is_code_page, text);
            self.has_marker |= text[query..].contains(MARKER);
        }
        let host_end = origin.host_end - (origin.host - origin.scheme_end);
        let bare_host = origin.bare_host - (origin.host - origin.scheme_end);
        self.url.offsets = ComponentOffsets {
            host: origin.scheme_end,
            bare_host,
            host_end,
            port: host_end,
            path,
            query,
            fragment,
            ..origin
        };
        if self.has_marker || may_differ_from_legacy {
            self.legacy_path_hash =
                Some(self.hash_legacy_path(&source, input)).filter(|&hash| hash != self.path_hash());
        }
    }

    /// Whether it has parameters, or a single-page application's route, that select a page.
    pub fn has_query(&self) -> bool {
        self.query_hash.is_some()
    }

    /// Whether a component is the marker, so that other pages may have the same redacted URL.
    pub fn has_marker(&self) -> bool {
        self.has_marker
    }

    /// The query as "?" and one hash, or empty. It is the same whichever parameters were stored in clear.
    pub fn hashed_query(&self) -> String {
        format_query_hash(self.query_hash)
    }

    /// A hash of the host and port. `None` for a relative URL.
    pub fn host_hash(&self) -> Option<u64> {
        let ComponentOffsets { bare_host, path, .. } = self.offsets;
        (!self.host().is_empty()).then(|| xxh64(&self.as_str().as_bytes()[bare_host..path], 0))
    }

    /// A hash of the path and query. A trailing slash, "index.html" or ".html" does not change it.
    pub fn path_hash(&self) -> u64 {
        self.hash_path(self.path(), self.query_hash)
    }

    /// A hash of the host, port, path and query.
    pub fn page_hash(&self) -> u64 {
        xxh64(&self.as_str().as_bytes()[self.offsets.bare_host..self.offsets.path], self.path_hash())
    }

    /// The `path_hash` of this URL as storage formats 1 and 2 stored it, if that differs. They hashed guessable secrets,
    /// dropped fewer tracking parameters, and hashed parameters without normalising them.
    pub fn legacy_path_hash(&self) -> Option<u64> {
        self.legacy_path_hash
    }

    fn hash_path(&self, path: &str, query_hash: Option<u64>) -> u64 {
        // "#top" and "?page=2" refer to whichever page has the link, so they must not equal a home page.
        let has_no_target = self.offsets.query == 0;
        let seed = query_hash.map_or(NO_QUERY_SEED, |_| xxh64(format_query_hash(query_hash).as_bytes(), 0));
        let page = match path.strip_suffix(".html").or(path.strip_suffix(".htm")) {
            Some("index") => "",
            Some(name) => name.trim_suffix("/index"),
            None => path,
        };
        xxh64(page.as_bytes(), seed ^ u64::from(has_no_target))
    }

    fn hash_legacy_path(&self, source: &ParsedUrl, input: &str) -> u64 {
        let mut path = String::new();
        if self.has_marker {
            for (redacted, segment) in self.full_path().split('/').zip(source.full_path().split('/')) {
                match redacted {
                    MARKER => write_hash(hash_once(percent_decode(segment).as_deref().unwrap_or(segment)), &mut path),
                    _ => path.push_str(redacted),
                }
                path.push('/');
            }
        }
        let after_path = split_before(input.trim_ascii(), |byte| matches!(byte, b'?' | b'#')).1;
        let (query, fragment) = split_before(after_path, |byte| byte == b'#');
        let parts = split_query(query, fragment).filter(|part| !is_legacy_tracker(part));
        let query_hash = parts.map(hash_once).reduce(u64::wrapping_add);
        self.hash_path(if self.has_marker { path.trim_matches('/') } else { self.path() }, query_hash)
    }

    /// Whether a path segment is a hash or the marker.
    pub(super) fn has_redacted_path(&self) -> bool {
        self.path().split('/').any(is_redacted)
    }

    /// The form that it takes inside a text or an id, where no parameter is in clear.
    pub fn with_hashed_query(&self) -> String {
        let query = if self.query().contains(MARKER) { format!("?{MARKER}") } else { self.hashed_query() };
        format!("{}{query}{}", &self.as_str()[..self.offsets.query], self.fragment())
    }
}

fn format_query_hash(query_hash: Option<u64>) -> String {
    let mut query = String::new();
    if let Some(hash) = query_hash {
        query.push('?');
        write_hash(hash, &mut query);
    }
    query
}

/// The non-empty parameters of `query`, then `fragment` if it is a route.
fn split_query<'a>(query: &'a str, fragment: &'a str) -> impl Iterator<Item = &'a str> {
    let parameters = query.trim_prefix("?").split('&').filter(|parameter| !parameter.is_empty());
    parameters.chain(is_route(fragment).then_some(fragment))
}

struct PathFindings {
    /// Whether the page is one that takes a code, so that all its parameters are secrets.
    is_code_page: bool,
    has_marker: bool,
}

fn write_path(url: &ParsedUrl, output: &mut String) -> PathFindings {
    let (path, on_code_host) = (url.full_path(), is_code_host(url.host()));
    let mut findings = PathFindings { is_code_page: on_code_host, has_marker: false };
    // `path[copied..start]` is unchanged text that has not been written yet.
    let (mut copied, mut start, mut previous) = (0, 0, url.host());
    while start < path.len() {
        let (length, is_plain) = randomness::scan_segment(&path.as_bytes()[start..]);
        if length > 0 {
            let segment = &path[start..start + length];
            if !is_plain || findings.is_code_page {
                output.push_str(&path[copied..start]);
                copied = start + length;
                let segment = strip_session_id(segment);
                let decoded = segment.contains('%').then(|| percent_decode(segment));
                let text = decoded.as_ref().and_then(Option::as_deref).unwrap_or(segment);
                let is_opaque = is_opaque_segment(text, previous);
                let is_code = findings.is_code_page && (on_code_host || is_opaque || is_code(text));
                if is_code || text == MARKER || (may_have_guessable_secret(text) && has_guessable_secret(segment)) {
                    findings.has_marker = true;
                    output.push_str(MARKER);
                } else if is_opaque {
                    write_hash(hash_once(text), output);
                } else if matches!(decoded, Some(Some(_))) {
                    write_escaped(text, output);
                } else {
                    output.push_str(segment);
                }
            }
            findings.is_code_page |= precedes_code(segment);
            previous = segment;
        }
        start += length + 1;
    }
    output.push_str(&path[copied..]);
    findings
}

/// A filter that is cheaper than `has_guessable_secret`, for a decoded path segment.
fn may_have_guessable_secret(segment: &str) -> bool {
    let weigh = |byte: u8| if matches!(byte, b'@' | b'=' | b'+') { 14 } else { usize::from(byte.is_ascii_digit()) };
    segment.bytes().map(weigh).sum::<usize>() >= 14
}

/// Writes a decoded segment, percent-encoding only what would change how the URL is parsed.
fn write_escaped(segment: &str, output: &mut String) {
    for (index, c) in segment.char_indices() {
        let is_trimmed = c == ' ' && (index == 0 || index + 1 == segment.len());
        if is_trimmed || matches!(c, '/' | '\\' | '?' | '#' | '%' | ..' ') {
            write!(output, "%{:02X}", c as u8).ok();
        } else {
            output.push(c);
        }
    }
}

/// Writes the public ids, then one hash for the other parameters and the route, then the marker if any is a guessable
/// secret. Returns the hash of them all, and whether it dropped a tracking parameter.
fn write_query(url: &ParsedUrl, is_code_page: bool, output: &mut String) -> (Option<u64>, bool) {
    // Hashes are summed, so the total depends neither on the order of the parameters nor on which are in clear.
    let add = |sum: &mut Option<u64>, hash: u64| *sum = Some(hash.wrapping_add(sum.unwrap_or(0)));
    let (mut total, mut hidden_total, mut separator) = (None, None, '?');
    let (mut has_secret, mut has_tracker) = (false, false);
    for part in split_query(url.query(), url.fragment()) {
        if !is_code_page && is_public_id(url.full_path(), part) {
            add(&mut total, hash_once(part));
            output.push(std::mem::replace(&mut separator, '&'));
            output.push_str(part);
        } else if is_tracker(part) {
            has_tracker = true;
        } else if is_code_page || part == MARKER || has_guessable_secret(part) {
            has_secret = true;
        } else {
            add(&mut hidden_total, hash_once(part));
        }
    }
    if let Some(hash) = hidden_total {
        add(&mut total, hash);
        output.push(std::mem::replace(&mut separator, '&'));
        write_hash(hash, output);
    }
    if has_secret {
        add(&mut total, hash_once(MARKER));
        output.push(separator);
        output.push_str(MARKER);
    }
    (total, has_tracker)
}

/// Writes a hash of `fragment` without its text directive ("#:~:text="), unless it is a route or is empty.
fn write_fragment(fragment: &str, is_code_page: bool, output: &mut String) {
    let name = split_before(fragment, |byte| byte == b':').0;
    if name.len() <= 1 || is_route(fragment) {
        return;
    }
    output.push('#');
    if is_code_page || &name[1..] == MARKER || has_guessable_secret(&name[1..]) {
        output.push_str(MARKER);
    } else {
        write_hash(parse_hash(&name[1..]).unwrap_or_else(|| xxh64(name.as_bytes(), 0)), output);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::redact::redact_public_url;
    use proptest::prelude::*;

    const URL: &str = r"(https://a\.example|a\.example:81|)(/([a-z]{1,4}|verify|123456|a@b\.org|x7Kq2Zp9RtLm4Vb8|%2F|%20é|\.\.)){0,3}(\?((id|q|ref|token|email)=(1|rss|é|a%40b\.org|x7Kq2Zp9RtLm4Vb8)&){0,3})?(#(/|/verify/|a|token=)[a-z1-3]{0,6})?";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 10_000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn plain_segment_is_not_opaque(segment in "([a-z]{1,15}|[a-f]{4,8}|[0-9]{1,15}|the|tion|html|[-_.]|[-_.]){1,7}") {
            prop_assert!(!is_opaque_segment(&segment, "") || !randomness::scan_segment(segment.as_bytes()).1);
        }

        #[test]
        fn stored_forms_are_stable_and_name_the_same_page(input in URL) {
            let (redacted, public) = (RedactedUrl::new(&input), redact_public_url(&input));
            prop_assert_eq!(&redact_public_url(&public), &public);
            let mut redacted_again = RedactedUrl::new(redacted.as_str());
            prop_assert_eq!(redacted_again.as_str(), redacted.as_str());
            let from_public = RedactedUrl::new(&public);
            prop_assert_eq!(from_public.as_str(), redacted.as_str());
            prop_assert_eq!(redacted_again.page_hash(), redacted.page_hash());
            redacted_again.parse_stored(redacted.as_str());
            prop_assert_eq!((redacted_again.page_hash(), redacted_again.has_marker()), (redacted.page_hash(), redacted.has_marker()));
        }
    }
}

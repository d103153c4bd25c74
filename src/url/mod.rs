//! URL parsing by the WHATWG URL Standard (<https://url.spec.whatwg.org/>), extended to bare hosts and relative URLs.

mod domain;
mod normalize;
#[cfg(test)]
mod tests;

use memchr::{memchr, memchr2};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

/// An absolute URL, a relative URL, or a host without a scheme. A normalised input is borrowed.
///
/// Percent-encoding in the path is left as given, so decode the path before comparing it.
#[derive(Default)]
pub struct ParsedUrl<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) offsets: ComponentOffsets,
}

/// The byte offset at which each component starts. Credentials lie between `scheme_end` and `host`.
#[derive(Clone, Copy, Default)]
pub(crate) struct ComponentOffsets {
    pub scheme_end: usize,
    pub host: usize,
    /// The host after a leading "www.".
    pub bare_host: usize,
    /// The end of the host, before a trailing dot.
    pub host_end: usize,
    pub port: usize,
    pub path: usize,
    pub query: usize,
    pub fragment: usize,
}

impl<'a> ParsedUrl<'a> {
    /// Never fails: input that the standard rejects is split at its delimiters.
    pub fn new(input: &'a str) -> Self {
        let url = Self::split(input.trim_ascii().into());
        if normalize::is_normalized(&url) { url } else { Self::parse_with_library(input) }
    }

    /// Parses `input` as a URL that starts with a host, whether or not it has a scheme.
    pub fn from_host(input: &str) -> ParsedUrl<'static> {
        let input = input.trim_ascii();
        let input = if input.contains("//") { input.to_owned() } else { format!("//{input}") };
        let ParsedUrl { text, offsets } = ParsedUrl::new(&input);
        ParsedUrl { text: text.into_owned().into(), offsets }
    }

    #[cold]
    fn parse_with_library(input: &str) -> Self {
        let input = input.trim_matches(|c| c <= ' ');
        // In rejected input a backslash still ends the authority, so that the host is the one a browser would see.
        let text = normalize::normalize_url(input).unwrap_or_else(|| input.replace('\\', "/"));
        let mut url = Self::split(text.into());
        // The standard keeps the case of a host under a scheme that it does not know.
        url.text.to_mut()[..url.offsets.port].make_ascii_lowercase();
        Self::split(url.text)
    }

    /// Finds the components of `text` by their delimiters alone.
    fn split(text: Cow<'a, str>) -> Self {
        let bytes = text.as_bytes();
        let query = memchr2(b'?', b'#', bytes).unwrap_or(bytes.len());
        let fragment = query + bytes[query..].iter().take_while(|&&byte| byte != b'#').count();
        let find_slash = |start: usize| memchr(b'/', &bytes[start..query]).map_or(query, |index| start + index);
        let first_slash = if bytes.starts_with(b"https://") { "https:".len() } else { find_slash(0) };
        let (scheme_end, path) = match bytes[..query].split_at(first_slash) {
            ([] | [.., b':'], [b'/', b'/', ..]) => (first_slash + 2, find_slash(first_slash + 2)),
            _ if first_slash > 0 && is_host(&text[..first_slash]) => (0, first_slash),
            _ => (0, 0),
        };
        let (mut host, mut port) = (scheme_end, path);
        if memchr2(b'@', b':', &bytes[scheme_end..path]).is_some() {
            host += text[scheme_end..path].rfind('@').map_or(0, |index| index + 1);
            let colon = text[host..path].rfind(':').filter(|_| bytes[path - 1] != b']');
            port = colon.map_or(path, |index| host + index);
        }
        let host_end = port - bytes[host..port].iter().rev().take_while(|&&byte| byte == b'.').count();
        let has_www = bytes[host..host_end].strip_prefix(b"www.").is_some_and(|rest| rest.contains(&b'.'));
        let bare_host = host + if has_www { "www.".len() } else { 0 };
        Self { text, offsets: ComponentOffsets { scheme_end, host, bare_host, host_end, port, path, query, fragment } }
    }

    /// The other parse of a relative URL whose first segment may be a host, as in "obsidian.md/help".
    pub fn parse_as_host(&self) -> Option<ParsedUrl<'static>> {
        let first_segment = split_before(self.full_path(), |byte| byte == b'/').0;
        let may_be_host = self.offsets.path == 0
            && first_segment.contains('.')
            && !first_segment.starts_with('.')
            && !first_segment.contains([' ', '%']);
        may_be_host.then(|| Self::from_host(&format!("//{}", self.text)))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// "https://" or the like, "//", or empty.
    pub fn scheme(&self) -> &str {
        &self.text[..self.offsets.scheme_end]
    }

    /// In lower case and Punycode, without "www.". Empty for a relative URL.
    pub fn host(&self) -> &str {
        &self.text[self.offsets.bare_host..self.offsets.host_end]
    }

    /// `host`, with its "www." if it has one.
    pub fn full_host(&self) -> &str {
        &self.text[self.offsets.host..self.offsets.host_end]
    }

    /// The public suffix plus one label. That of www.gov.uk is itself, because gov.uk is a public suffix.
    pub fn registrable_domain(&self) -> &str {
        // Registry suffixes start with a short label, so "www.example.com" needs no lookup.
        let may_be_suffix = self.host().bytes().take(5).any(|byte| byte == b'.');
        domain::find_registrable_domain(if may_be_suffix { self.full_host() } else { self.host() })
    }

    /// With its colon. Empty for the scheme's default port, and for one that is not a number.
    pub fn port(&self) -> &str {
        let port = &self.text[self.offsets.port..self.offsets.path];
        if port.bytes().skip(1).all(|byte| byte.is_ascii_digit()) { port } else { "" }
    }

    /// `full_path` without leading and trailing slashes.
    pub fn path(&self) -> &str {
        let bytes = self.full_path().as_bytes();
        let start = bytes.iter().take_while(|&&byte| byte == b'/').count();
        let end = bytes.iter().rposition(|&byte| byte != b'/').map_or(start, |index| index + 1);
        &self.text[self.offsets.path + start..self.offsets.path + end]
    }

    /// Empty when the URL has no path, as in "?page=2" and "#top".
    pub fn full_path(&self) -> &str {
        &self.text[self.offsets.path..self.offsets.query]
    }

    /// With its "?", or empty.
    pub fn query(&self) -> &str {
        &self.text[self.offsets.query..self.offsets.fragment]
    }

    /// With its "#", or empty.
    pub fn fragment(&self) -> &str {
        &self.text[self.offsets.fragment..]
    }
}

/// Whether `extension`, in lower case, is a common file extension. It separates "intro.html" from "example.com".
pub fn is_file_extension(extension: &str) -> bool {
    matches!(
        extension,
        "html" | "htm" | "php" | "asp" | "aspx" | "jsp" | "pdf" | "txt" | "md" | "json" | "xml" | "js" | "css"
    ) || matches!(extension, "png" | "jpg" | "svg")
}

/// Whether `text`, the first segment of a URL without a scheme, is a host instead of a file or a directory.
pub fn is_host(text: &str) -> bool {
    let without_credentials = text.rsplit('@').next().unwrap_or(text);
    let name = split_before(without_credentials, |byte| byte == b':').0;
    let (labels, tld) = name.trim_end_matches('.').rsplit_once('.').unwrap_or_default();
    let has_tld = tld.len() > 1 && !tld.starts_with(|c: char| c.is_ascii_digit()) && !is_file_extension(tld);
    let is_ipv4 = || name.split('.').filter(|part| part.parse::<u8>().is_ok()).count() == 4;
    name == "localhost" || (has_tld && !labels.is_empty() && !name.contains(' ')) || is_ipv4()
}

/// Returns `None` when the decoded bytes are not UTF-8.
pub fn percent_decode(text: &str) -> Option<String> {
    percent_decode_str(text).decode_utf8().ok().map(Cow::into_owned)
}

/// Splits `text` before the first byte that satisfies `is_delimiter`, or at its end.
pub fn split_before(text: &str, is_delimiter: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(is_delimiter).unwrap_or(text.len()))
}

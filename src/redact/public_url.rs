//! The stored form of a public page's URL, and the link that opens a stored URL again.

use super::{
    MARKER,
    hash::{hash_once, is_redacted, write_hash},
    url_rules::{has_guessable_secret, is_credential, is_route, is_tracker, strip_session_id},
};
use crate::url::ParsedUrl;
use xxhash_rust::xxh64::xxh64;

/// Keeps all that selects the page in clear, and redacts only what identifies the visitor. The result has the same
/// [`RedactedUrl`](super::RedactedUrl) as `input`.
pub fn redact_public_url(input: &str) -> String {
    let url = ParsedUrl::new(input);
    let mut output = [url.scheme(), url.full_host(), url.port(), strip_session_id(url.full_path())].concat();
    let is_kept = |parameter: &&str| !parameter.is_empty() && !is_tracker(parameter);
    let parameters: Vec<&str> = url.query().trim_prefix("?").split('&').filter(is_kept).collect();
    // In "/view?token=…" and "/product?code=4711", the only parameter is what selects the page.
    let needs_parameter = parameters.len() == 1 && !path_names_page(&url) && !is_route(url.fragment());
    for (index, parameter) in parameters.into_iter().enumerate() {
        output.push(if index == 0 { '?' } else { '&' });
        if needs_parameter && !parameter.contains('@') && !parameter.contains("%40") {
            output.push_str(parameter);
        } else if has_guessable_secret(parameter) {
            output.push_str(MARKER);
        } else if is_credential(parameter) {
            write_hash(hash_once(parameter), &mut output);
        } else {
            output.push_str(parameter);
        }
    }
    write_public_fragment(url.fragment(), &mut output);
    output
}

fn write_public_fragment(fragment: &str, output: &mut String) {
    let is_secret = |part: &str| part.contains('=') && (is_credential(part) || has_guessable_secret(part));
    let without_directive =
        if is_route(fragment) { fragment } else { fragment.split(":~:").next().unwrap_or_default() };
    if !without_directive.trim_prefix("#").split(['?', '&']).any(is_secret) {
        return output.push_str(without_directive.trim_suffix("#"));
    }
    // A redacted route is stored as a parameter.
    let name = if is_route(fragment) { fragment } else { fragment.split(':').next().unwrap_or_default() };
    output.push(if !is_route(fragment) {
        '#'
    } else if output.contains('?') {
        '&'
    } else {
        '?'
    });
    if has_guessable_secret(name.trim_prefix("#")) {
        output.push_str(MARKER);
    } else {
        write_hash(xxh64(name.as_bytes(), 0), output);
    }
}

/// Whether the path alone is likely to select the page: true for "/2024/a-long-title", false for "/view".
fn path_names_page(url: &ParsedUrl) -> bool {
    let last_segment = url.path().rsplit('/').next().unwrap_or_default();
    last_segment.matches(['-', '_']).count() >= 2 || last_segment.bytes().filter(u8::is_ascii_digit).count() >= 4
}

/// A URL that opens the page that was stored as `stored_url`. `None` when that needs a redacted component, which is
/// never so when `is_public`.
pub fn build_link(stored_url: &str, is_public: bool) -> Option<String> {
    let url = ParsedUrl::new(stored_url);
    let parameters = url.query().trim_prefix("?").split('&').filter(|parameter| !parameter.is_empty());
    let (redacted, clear): (Vec<&str>, Vec<&str>) = parameters.partition(|parameter| is_redacted(parameter));
    let needs_redacted_query = !redacted.is_empty() && clear.is_empty() && !path_names_page(&url);
    if url.path().split('/').any(is_redacted) || (needs_redacted_query && !is_public) {
        return None;
    }
    let scheme = if url.scheme().is_empty() && !url.host().is_empty() { "https://" } else { url.scheme() };
    let query = if clear.is_empty() { String::new() } else { format!("?{}", clear.join("&")) };
    let fragment = if is_redacted(url.fragment().trim_prefix("#")) { "" } else { url.fragment() };
    Some([scheme, url.full_host(), url.port(), url.full_path(), &query, fragment].concat())
        .filter(|link| !link.is_empty())
}

//! Normalises URLs with a WHATWG parser, and recognises those that it would not change.

use super::{ParsedUrl, is_host, split_before};
use std::net::Ipv4Addr;

/// The base of relative URLs. Its scheme is special, so that a backslash is a slash, and is neither http nor https.
const BASE_URL: &str = "ws://relative.invalid/";

// Bit flags for the components in which the parser rewrites a byte, or may do so.
const IN_HOST: u8 = 1;
const IN_PATH: u8 = 2;
const IN_QUERY: u8 = 4;
/// The byte may be part of a dot segment.
const IN_DOT_SEGMENT: u8 = 8;

const BYTE_FLAGS: [u8; 256] = {
    let (mut flags, mut index) = ([0; 256], 0);
    while index < flags.len() {
        flags[index] = match index as u8 {
            b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' => 0,
            b'.' => IN_DOT_SEGMENT,
            b'%' => IN_HOST | IN_DOT_SEGMENT,
            ..b' ' | b'\\' => IN_HOST | IN_PATH | IN_QUERY,
            b' ' | b'"' | b'\'' | b'<' | b'>' | b'`' | 0x7F.. => IN_HOST | IN_QUERY,
            _ => IN_HOST,
        };
        index += 1;
    }
    flags
};

fn collect_flags(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |flags, &byte| flags | BYTE_FLAGS[usize::from(byte)])
}

/// Whether [`normalize_url`] would return the same components, apart from percent-encoding in the path.
pub fn is_normalized(url: &ParsedUrl) -> bool {
    let (bytes, offsets) = (url.text.as_bytes(), url.offsets);
    let (host, path) = (&bytes[offsets.host..offsets.host_end], &bytes[offsets.path..offsets.query]);
    let is_origin_normalized = if offsets.path == 0 {
        // A colon in a relative URL may end a scheme.
        path.starts_with(b"/") || !path.contains(&b':')
    } else {
        // The parser reads a host that ends in a number as an IPv4 address, in any of several notations.
        let last_label = host.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        let is_plain_name =
            last_label.first().is_some_and(u8::is_ascii_lowercase) && collect_flags(host) & IN_HOST == 0;
        matches!(&bytes[..offsets.host], b"https://" | b"http://" | b"//" | b"")
            && (is_plain_name || url.full_host().parse::<Ipv4Addr>().is_ok())
            && matches!(
                &bytes[offsets.port..offsets.path],
                [] | [b':', b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
            )
    };
    let path_flags = collect_flags(path);
    is_origin_normalized
        && path_flags & IN_PATH == 0
        && (path_flags & IN_DOT_SEGMENT == 0 || !may_have_dot_segment(path))
        && collect_flags(&bytes[offsets.query..]) & IN_QUERY == 0
}

fn may_have_dot_segment(path: &[u8]) -> bool {
    let starts_with_dot = |segment: &[u8]| matches!(segment, [b'.', ..] | [b'%', b'2', b'e' | b'E', ..]);
    starts_with_dot(path) || memchr::memchr_iter(b'/', path).any(|slash| starts_with_dot(&path[slash + 1..]))
}

/// The standard's serialisation of `input`, without a scheme or host that `input` lacks. `None` if it is invalid.
pub fn normalize_url(input: &str) -> Option<String> {
    let input = input.replace(['\t', '\n', '\r'], "");
    // "https:user@a.example" would otherwise pass for credentials and a host.
    let scheme = input.split(':').next().unwrap_or_default().to_ascii_lowercase();
    if !matches!(&*scheme, "http" | "https")
        && is_host(split_before(&input, |byte| matches!(byte, b'/' | b'\\' | b'?' | b'#')).0)
    {
        return Some(resolve_url(&format!("https://{input}"))?.strip_prefix("https://")?.to_owned());
    }
    // Leading dot segments refer to a directory that is not known here, so they are kept.
    let mut reference = input.as_str();
    while let Some(rest) = reference.strip_prefix("../").or(reference.strip_prefix("./")) {
        reference = rest;
    }
    let leading_dots = &input[..input.len() - reference.len()];
    let url = resolve_url(&input)?;
    let starts_with_slash = input.starts_with(['/', '\\']);
    Some(match url.strip_prefix(BASE_URL) {
        // Without the dot segment, a path that starts with two slashes would be parsed as a host.
        Some(path) if path.starts_with('/') => format!("/./{path}"),
        Some(path) if starts_with_slash => format!("/{path}"),
        Some(path) => format!("{leading_dots}{path}"),
        None if starts_with_slash => url.strip_prefix("ws:")?.to_owned(),
        None => url,
    })
}

cfg_select! {
    // Every JavaScript host has the standard's parser. The `url` crate and its IDNA tables would add 80 kB gzipped.
    all(target_arch = "wasm32", target_os = "unknown") => {
        use wasm_bindgen::prelude::*;

        #[wasm_bindgen]
        extern "C" {
            #[wasm_bindgen(js_name = URL)]
            type HostUrl;
            #[wasm_bindgen(constructor, catch, js_class = "URL")]
            fn new(input: &str, base: &str) -> Result<HostUrl, JsValue>;
            #[wasm_bindgen(method, getter, js_class = "URL")]
            fn href(this: &HostUrl) -> String;
        }

        fn resolve_url(input: &str) -> Option<String> {
            HostUrl::new(input, BASE_URL).ok().map(|url| url.href())
        }
    }
    _ => {
        fn resolve_url(input: &str) -> Option<String> {
            url::Url::parse(BASE_URL).and_then(|base| base.join(input)).ok().map(String::from)
        }
    }
}

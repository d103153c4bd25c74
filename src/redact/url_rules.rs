//! Classifies the path segments and query parameters of a URL.

use super::{
    hash::is_redacted,
    patterns::{find_card_number, find_email_or_jwt},
    randomness,
};
use crate::url::{is_file_extension, is_host, split_before};
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

const MAX_PUBLIC_ID_DIGITS: usize = 9;
const MIN_PHONE_DIGITS: usize = 7;

fn to_lowercase(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) { text.to_ascii_lowercase().into() } else { text.into() }
}

fn split_parameter(parameter: &str) -> (&str, &str) {
    parameter.split_once('=').unwrap_or((parameter, ""))
}

/// The tracking parameters that storage formats 1 and 2 dropped. Their stored hashes include all others.
pub fn is_legacy_tracker(parameter: &str) -> bool {
    const NAMES: [&str; 10] =
        ["fbclid", "gclid", "dclid", "msclkid", "yclid", "mc_cid", "mc_eid", "igshid", "srsltid", "ref_src"];
    parameter.starts_with("utm_") || NAMES.contains(&split_parameter(parameter).0)
}

/// Whether `parameter` records how the visitor arrived, and does not select a page.
pub fn is_tracker(parameter: &str) -> bool {
    // Analytics products put their prefix before these, as in "pk_campaign" and "at_medium".
    const CAMPAIGN_FIELDS: [&str; 9] =
        ["campaign", "source", "medium", "content", "term", "keyword", "kwd", "cid", "mchannel"];
    const NAMES: [&str; 23] = [
        "gbraid",
        "wbraid",
        "twclid",
        "ttclid",
        "li_fat_id",
        "igsh",
        "mkt_tok",
        "vero_id",
        "_ga",
        "_gl",
        "_hsenc",
        "_hsmi",
        "ck_subscriber_id",
        "cmpid",
        "ocid",
        "smid",
        "ncid",
        "xtor",
        "wt.mc_id",
        "ref_url",
        "ref_",
        "referrer",
        "spm",
    ];
    // Names such as `ref` also select content (`?ref=main` is a Git branch), so their value must name a channel.
    const AMBIGUOUS_NAMES: [&str; 7] = ["ref", "source", "src", "from", "via", "campaign", "medium"];
    const CHANNELS: [&str; 14] = [
        "rss",
        "atom",
        "feed",
        "feeds",
        "newsletter",
        "email",
        "share",
        "social",
        "twitter",
        "facebook",
        "reddit",
        "hackernews",
        "hn",
        "producthunt",
    ];
    let parameter = to_lowercase(parameter);
    let (name, value) = split_parameter(&parameter);
    let first_word = split_before(value, |byte| !byte.is_ascii_alphabetic()).0;
    is_legacy_tracker(&parameter)
        || NAMES.contains(&name)
        || name.split_once('_').is_some_and(|(prefix, field)| match prefix {
            "mtm" | "matomo" | "piwik" | "hsa" | "gad" => true,
            "pk" | "at" | "ns" | "itm" => CAMPAIGN_FIELDS.contains(&field),
            _ => false,
        })
        || (AMBIGUOUS_NAMES.contains(&name) && CHANNELS.contains(&first_word))
        || (name == "ref" && value.ends_with(|c: char| c.is_ascii_alphabetic()) && is_host(value))
}

/// Whether `parameter` is a short id of a page, which is stored in clear. `path` is that of its URL.
pub fn is_public_id(path: &str, parameter: &str) -> bool {
    const NAMES: [&str; 13] = [
        "id",
        "p",
        "page",
        "page_id",
        "curid",
        "oldid",
        "abstract_id",
        "article",
        "story",
        "topic",
        "showtopic",
        "t",
        "tid",
    ];
    match split_parameter(parameter) {
        ("v", video_id) if path.ends_with("/watch") => {
            (1..=11).contains(&video_id.len()) && randomness::is_base64url(video_id)
        }
        (name, number) => {
            (1..=MAX_PUBLIC_ID_DIGITS).contains(&number.len())
                && number.bytes().all(|byte| byte.is_ascii_digit())
                && NAMES.contains(&name)
        }
    }
}

/// Whether the last word of the parameter's `name`, as in "access_token" or "userEmail", is one of `words`.
fn ends_with_word(name: &str, words: &[&str]) -> bool {
    let is_word_start =
        |pair: &[u8]| !pair[0].is_ascii_alphabetic() || (pair[0] > b'Z' && pair[1].is_ascii_uppercase());
    let start = name.as_bytes().windows(2).rposition(is_word_start).map_or(0, |index| index + 1);
    words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(&name.as_bytes()[start..]))
}

/// Whether `parameter` is named like a session id or an access token.
pub fn is_credential(parameter: &str) -> bool {
    const NAMES: [&str; 10] =
        ["token", "auth", "session", "sessionid", "phpsessid", "jsessionid", "secret", "sig", "signature", "apikey"];
    let (name, value) = split_parameter(parameter);
    ends_with_word(name, &NAMES) || (ends_with_word(name, &["sid", "key"]) && randomness::has_long_token(value))
}

fn is_guessable_parameter(parameter: &str) -> bool {
    const NAMES: [&str; 14] = [
        "password", "passwd", "pwd", "pass", "passcode", "otp", "pin", "cvv", "ssn", "dob", "phone", "tel", "email",
        "mail",
    ];
    let (name, value) = split_parameter(parameter);
    let is_numeric_code = (4..=10).contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_digit());
    !value.is_empty()
        && (ends_with_word(name, &NAMES)
            || (is_numeric_code && ends_with_word(name, &["code"]))
            || (value.len() < randomness::MIN_LONG_TOKEN_LENGTH && is_credential(parameter)))
}

/// Whether a path segment, parameter or fragment has a secret that could be guessed from its hash: an email address, a
/// card number, a phone number, a password or a short code. A URL nested in it is searched too.
pub fn has_guessable_secret(component: &str) -> bool {
    let decoded = percent_decode_str(component).decode_utf8_lossy();
    let has_code_path = || {
        let mut segments = decoded.split(['/', '?', '=', '&']);
        segments.any(precedes_code) && segments.any(is_code)
    };
    (decoded.contains('@') && find_email_or_jwt(&decoded).is_some())
        || find_card_number(&decoded).is_some()
        || (decoded.contains('+') && find_card_number(&decoded.replace('+', " ")).is_some())
        || (decoded.starts_with('+') && decoded.bytes().filter(u8::is_ascii_digit).count() >= MIN_PHONE_DIGITS)
        || (decoded.contains('=') && decoded.split(['?', '&', '#', ';']).any(is_guessable_parameter))
        || (decoded.contains('/') && has_code_path())
}

/// Whether the decoded `segment` may be a token or personal data. `previous` is the segment before it, or the host.
pub fn is_opaque_segment(segment: &str, previous: &str) -> bool {
    // After these a short token is the id of a public page.
    const PUBLIC_ID_PARENTS: [&str; 22] = [
        "abs", "article", "articles", "comments", "commit", "dp", "embed", "item", "live", "news", "p", "pdf", "post",
        "posts", "product", "reel", "shorts", "story", "video", "videos", "watch", "youtu.be",
    ];
    let has_user = || segment.bytes().skip(1).any(|byte| byte == b'@') && segment.contains(['.', ':']);
    segment.contains('=')
        || has_user()
        || (segment.starts_with('+') && segment.len() > 7)
        || randomness::has_long_token(segment)
        || (randomness::is_short_token(segment) && !PUBLIC_ID_PARENTS.contains(&&*to_lowercase(previous)))
}

/// Whether every path on `host` is a meeting room, an invitation or a phone number.
pub fn is_code_host(host: &str) -> bool {
    matches!(host, "chat.whatsapp.com" | "discord.gg" | "signal.me" | "wa.me" | "whereby.com")
        || ["call.", "invite.", "join.", "meet."].iter().any(|label| host.starts_with(label))
}

/// Whether a code may follow `segment`, as after "verify", "reset-password", "confirm.php" and Zoom's "j". False for a
/// headline that contains one of those words.
pub fn precedes_code(segment: &str) -> bool {
    if !(3..=24).contains(&segment.len()) {
        return segment == "j";
    }
    #[rustfmt::skip]
    let is_keyword = |word: &[u8]| matches!(
        word,
        b"activate" | b"activation" | b"confirm" | b"confirmation" | b"invitation" | b"invitations" | b"invite"
            | b"invites" | b"join" | b"login" | b"magic" | b"meeting" | b"otp" | b"recover" | b"reset" | b"signin"
            | b"token" | b"unsubscribe" | b"verification" | b"verify"
    );
    let mut buffer = [0; 24];
    buffer[..segment.len()].copy_from_slice(segment.as_bytes());
    buffer.make_ascii_lowercase();
    let mut words = buffer[..segment.len()].split(|byte| matches!(byte, b'-' | b'_' | b'.'));
    let keyword_count = words.by_ref().take(3).filter(|word| is_keyword(word)).count();
    keyword_count > 0 && words.next().is_none()
}

/// Whether `segment`, where a code may stand, is a code instead of words such as "our-team" or "step-2".
pub fn is_code(segment: &str) -> bool {
    let is_word = |word: &str| {
        let is_lowercase = word.bytes().skip(1).all(|byte| !byte.is_ascii_uppercase() && !byte.is_ascii_digit());
        word.len() <= 2 || (is_lowercase && randomness::score_randomness(word) <= 1)
    };
    is_redacted(segment)
        || !segment.split(['-', '_', '.']).all(|word| is_word(word) || is_file_extension(&to_lowercase(word)))
}

/// `path` without the session id that a Java servlet container appends to it.
pub fn strip_session_id(path: &str) -> &str {
    let is_session_id = |rest: &str| rest.get(..11).is_some_and(|name| name.eq_ignore_ascii_case("jsessionid="));
    path.rsplit_once(';').filter(|(_, rest)| is_session_id(rest)).map_or(path, |(path, _)| path)
}

/// Whether `fragment`, with its "#", is the route of a single-page application.
pub fn is_route(fragment: &str) -> bool {
    matches!(fragment.as_bytes(), [_, b'/' | b'!', _, ..])
}

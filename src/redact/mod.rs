//! Removes secrets from URLs and free text before they are stored.
//!
//! A secret that could be guessed, such as an email address or a one-time code, becomes [`MARKER`]. A hash of it would
//! let anyone with an export test a guess. Other opaque parts of a URL become a hash, which keeps pages distinct.

mod hash;
mod patterns;
mod public_url;
mod randomness;
mod text;
mod url;
mod url_rules;

pub use hash::{has_hash, mask_hashes};
pub use public_url::{build_link, redact_public_url};
pub use text::{is_url, redact_id, redact_secrets};
pub use url::RedactedUrl;

/// Replaces a secret. It has no letters or digits, so it yields no token.
pub const MARKER: &str = "[***]";

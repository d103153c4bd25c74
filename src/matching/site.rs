//! Matches items against sites. A site is a host with its subdomains. `www.example.com` also covers `example.com`, but
//! not `shop.example.com`.

use super::page::url_fields;
use crate::{Error, ErrorCode, Item, redact::RedactedUrl, url::ParsedUrl};
use rustc_hash::FxHashSet;
use std::sync::OnceLock;
use xxhash_rust::xxh64::{Xxh64, xxh64};

const MAX_HOST_BYTES: usize = 253;

static BASE_HOST: OnceLock<String> = OnceLock::new();

/// Sets the host that relative URLs are on. A wasm instance belongs to one origin, so only the first call has effect.
/// Until then a relative URL is on no site.
pub fn set_base_host(host: &str) {
    BASE_HOST.get_or_init(|| ParsedUrl::from_host(host).host().to_owned());
}

/// The host that `site` names, in lower case and Punycode. `field` names the input in an error.
pub fn parse_site(site: &str, field: &str) -> Result<String, Error> {
    let url = RedactedUrl::from_host(site.trim_ascii().trim_prefix("*").trim_prefix("."));
    let host = url.host();
    let is_wildcard_misplaced = site.trim_ascii().trim_prefix("*.").contains('*');
    let requirement =
        if host.is_empty() || host.len() > MAX_HOST_BYTES || host.contains([' ', '%']) || is_wildcard_misplaced {
            "must be a host such as example.com"
        } else if !url.path().is_empty() || url.has_query() {
            "must be a host without a path, since it stands for the whole site"
        } else {
            return Ok(url.full_host().to_owned());
        };
    Err(Error::new(ErrorCode::InvalidOption, format!("{field} {requirement}")))
}

/// The [`SiteSet::key`] of each site that covers `url`, the most specific first.
pub fn covering_site_keys<'a>(url: &'a ParsedUrl) -> impl Iterator<Item = u64> + use<'a> {
    let is_relative = url.scheme().is_empty() && !url.full_path().is_empty();
    let host = match url.host() {
        "" if is_relative => BASE_HOST.get().map_or("", String::as_str),
        host => host,
    };
    let host = Some(host).filter(|host| !host.is_empty());
    let with_www = host.map(|host| {
        let mut hasher = Xxh64::new(0);
        hasher.update(b"www.");
        hasher.update(host.as_bytes());
        hasher.digest()
    });
    with_www.into_iter().chain(std::iter::successors(host, |host| Some(host.split_once('.')?.1)).map(SiteSet::key))
}

#[derive(Clone, Default)]
pub struct SiteSet(FxHashSet<u64>);

impl SiteSet {
    /// Each of `sites` is a result of [`parse_site`].
    pub fn new(sites: &[String]) -> Self {
        Self(sites.iter().map(|site| Self::key(site)).collect())
    }

    pub fn key(site: &str) -> u64 {
        xxh64(site.as_bytes(), 0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn covers(&self, url: &ParsedUrl) -> bool {
        covering_site_keys(url).any(|key| self.0.contains(&key))
    }

    /// `url` is a URL or a bare host.
    pub fn covers_url(&self, url: &str) -> bool {
        let url = ParsedUrl::new(url);
        self.covers(&url) || url.parse_as_host().is_some_and(|url| self.covers(&url))
    }

    pub fn covers_item(&self, item: &Item) -> bool {
        url_fields(item).any(|url| self.covers_url(url))
    }

    /// `host` is a result of [`parse_site`], or empty.
    pub fn covers_host(&self, host: &str) -> bool {
        !host.is_empty() && self.covers(&ParsedUrl::from_host(host))
    }
}

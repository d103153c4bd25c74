//! Matches items against a site, a URL or a phrase, for `forget`, rules, excluded sites and `history`.
//!
//! A site also covers its subdomains, and a word its inflected forms. Nothing else widens what the user typed.

mod page;
mod phrase;
mod segments;
mod site;

pub use site::{SiteSet, parse_site, set_base_host};

pub(crate) use page::{PageSet, parse_item_urls};
pub(crate) use phrase::{Phrase, PhraseIndex};
pub(crate) use segments::SegmentedText;
pub(crate) use site::covering_site_keys;

//! A sample of opened titles and site names, from which `summary` and reasons recover the text of hashed terms.

use super::{statistics::TermEntry, table::BoundedHashMap};
use crate::{
    Item,
    analysis::{
        document::{Document, split_site_name, split_title, tag_key},
        text::combine_hashes,
    },
    event::truncate_utf8,
    item_key::ItemKey,
    math::{sort::argsort_descending, vector::ln},
    redact::RedactedUrl,
};
use serde::{Deserialize, Serialize};

const SAMPLE_SIZE: usize = 256;
/// At this many sites, the half with the lower weights is evicted.
const MAX_SITES: usize = 192;

#[derive(Clone, Serialize, Deserialize)]
pub struct SampledPage {
    key: ItemKey,
    /// The title without the site's boilerplate, or the start of the text if there is no title.
    pub heading: String,
    /// The start of the text, unless it is the heading.
    pub text: String,
    pub interest_id: u64,
    priority: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SampledSite {
    pub name: String,
    /// Hashes of the segments of its latest title.
    title_segments: Vec<u32>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TextSample {
    /// A weighted reservoir sample of opened pages (Efraimidis and Spirakis, 2006), by descending priority.
    pub pages: Vec<SampledPage>,
    /// The most often opened sites, and their term keys.
    pub sites: Vec<SampledSite>,
    #[serde(with = "crate::bytes::plain")]
    pub site_keys: Vec<u32>,
}

impl TextSample {
    pub fn is_valid(&self) -> bool {
        self.sites.len() == self.site_keys.len()
    }

    /// Records the item's site. If the site's previous title shares segments with this one, such as "News" in
    /// "News | Comet found", returns the title without them.
    pub fn add_site(&mut self, item: &Item, document: &Document, terms: &BoundedHashMap<TermEntry>) -> Option<String> {
        if document.domain_key == 0 {
            return None;
        }
        let index = self.site_keys.iter().position(|&key| key == document.domain_key).unwrap_or_else(|| {
            if self.sites.len() >= MAX_SITES {
                self.evict_sites(terms);
            }
            let name = RedactedUrl::new(&item.url).registrable_domain().into();
            self.sites.push(SampledSite { name, title_segments: Vec::new() });
            self.site_keys.push(document.domain_key);
            self.sites.len() - 1
        });
        let segments: Vec<&str> = split_title(split_site_name(&item.title).0).collect();
        if segments.len() < 2 {
            return None;
        }
        let keys = &mut self.sites[index].title_segments;
        let previous_keys = std::mem::replace(keys, segments.iter().map(|segment| tag_key(segment)).collect());
        let new_segments = segments.iter().zip(keys).filter(|(_, key)| !previous_keys.contains(key));
        let new_segments: Vec<&str> = new_segments.map(|(segment, _)| *segment).collect();
        (1..segments.len()).contains(&new_segments.len()).then(|| new_segments.join(" "))
    }

    fn evict_sites(&mut self, terms: &BoundedHashMap<TermEntry>) {
        let weights: Vec<f32> = self.site_keys.iter().map(|&key| terms.get(key).opened_weight).collect();
        let retained = &argsort_descending(&weights)[..MAX_SITES / 2];
        self.sites = retained.iter().map(|&index| self.sites[index].clone()).collect();
        self.site_keys = retained.iter().map(|&index| self.site_keys[index]).collect();
    }

    /// Offers a page to the reservoir. `weight` is at the scale of `ForwardDecay`, which favours later pages.
    pub fn add_page(&mut self, item: &Item, key: ItemKey, interest_id: u64, weight: f32) {
        let uniform = (combine_hashes(key.id, key.path ^ key.host) >> 8) as f32 / (1 << 24) as f32;
        let priority = weight / (1e-6 - ln(uniform.max(1e-6)).min(0.0));
        let index = self.pages.partition_point(|page| page.priority >= priority);
        if index < SAMPLE_SIZE && !self.pages.iter().any(|page| page.key.is_same(key)) {
            let (title, text) = (split_site_name(&item.title).0, truncate_utf8(&item.text, Item::TITLE_BYTES));
            let (heading, text) = if title.is_empty() { (text, "") } else { (title, text) };
            let page = SampledPage { key, heading: heading.into(), text: text.into(), interest_id, priority };
            self.pages.insert(index, page);
            self.pages.truncate(SAMPLE_SIZE);
        }
    }

    pub fn remove_page(&mut self, key: ItemKey) {
        self.pages.retain(|page| !page.key.is_same(key));
    }

    pub fn apply_decay(&mut self, factor: f32) {
        self.pages.iter_mut().for_each(|page| page.priority *= factor);
    }
}

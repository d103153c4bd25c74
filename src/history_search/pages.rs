//! The opened pages, each with its latest item and its visits.

use super::{
    analyzer::{push_suffix_terms, split_host_suffix, split_page_extension},
    shard::SearchField,
    term_index::TermIndex,
    top_k::ScoredDoc,
};
use crate::{
    Item,
    event::{MAX_TIME, OpenedRow},
    item_key::{ItemInterner, ItemKey},
    math::vector,
    model::{decayed_counts::DecayedCounts, tuning::PAIRING_MINUTES},
    redact::{RedactedUrl, mask_hashes},
};
use std::ops::Range;

/// A page's score is multiplied by the odds of a revisit, raised to this power. At 0 only the text counts. At 1 a page
/// that is opened daily outranks any better match.
const FRECENCY_EXPONENT: f32 = 0.06;
/// How long cached frecency factors stay valid.
const FRECENCY_TTL_MS: u64 = 60_000;
const PAIRING_MS: u64 = PAIRING_MINUTES as u64 * 60_000;

struct SearchablePage {
    /// The range of its item in `PageTable::item_bytes`.
    item_range: Range<usize>,
    /// The item with the highest priority is kept: whether it is public, whether it has a title, then its time.
    item_priority: (bool, bool, i64),
    /// The index in `PageTable::visits` of its last added visit.
    last_visit: u32,
}

/// A click or a visit, in the linked list of its page.
struct VisitNode {
    /// Sorts by time, and at equal times puts a click (even) before a visit (odd).
    sort_key: u64,
    /// Identifies the event, so that a second report of it is not counted.
    event: u64,
    /// The index of the page's previously added node, or `u32::MAX`.
    previous: u32,
}

#[derive(Default)]
pub struct PageTable {
    pages: Vec<SearchablePage>,
    interner: ItemInterner,
    /// The id, URL, title, text and tags of each item, each followed by [`Item::END_OF_FIELD`].
    item_bytes: Vec<u8>,
    visits: Vec<VisitNode>,
    pub oldest_time: Option<i64>,
    /// The factor of each page, or 0 until it is computed.
    frecency_cache: Vec<f32>,
    /// The time that `frecency_cache` was computed for.
    frecency_time: Option<i64>,
    /// Buffers that are reused between rows.
    url: RedactedUrl,
    suffix_terms: String,
}

impl PageTable {
    pub fn len(&self) -> usize {
        self.pages.len()
    }

    pub fn add_row(&mut self, row: &OpenedRow, may_be_duplicate: bool, terms: &mut TermIndex) {
        let &OpenedRow { time, event, is_click, query, id, url, title, text, tags, is_public } = row;
        if is_public {
            self.url.parse(url)
        } else {
            self.url.parse_stored(url)
        }
        let Some(index) = self.interner.intern(ItemKey::from_fields(id, &self.url, title)) else { return };
        if index as usize == self.pages.len() {
            self.pages.push(SearchablePage {
                item_range: 0..0,
                item_priority: (false, false, i64::MIN),
                last_visit: u32::MAX,
            });
        }
        let (page, start) = (&mut self.pages[index as usize], self.item_bytes.len());
        for field in [id, url, title, text].iter().chain(tags) {
            if !field.is_empty() {
                self.item_bytes.extend_from_slice(field.as_bytes());
            }
            self.item_bytes.push(Item::END_OF_FIELD);
        }
        let has_changed = self.item_bytes[start..] != self.item_bytes[page.item_range.clone()];
        let priority = (is_public, !title.is_empty(), time);
        if has_changed && priority >= page.item_priority {
            page.item_range = start..self.item_bytes.len();
        } else {
            self.item_bytes.truncate(start);
        }
        page.item_priority = page.item_priority.max(priority);

        if !(may_be_duplicate && iterate_visits(&self.visits, page).any(|visit| visit.event == event)) {
            let previous = std::mem::replace(&mut page.last_visit, self.visits.len() as u32);
            let sort_key = (time.wrapping_add(MAX_TIME) as u64) << 1 | u64::from(!is_click);
            self.visits.push(VisitNode { sort_key, event, previous });
        }
        (self.oldest_time, self.frecency_time) = (Some(time.min(self.oldest_time.unwrap_or(time))), None);

        terms.add_text(query, index, SearchField::Text);
        if has_changed {
            terms.add_text(if title.is_empty() && url.is_empty() { id } else { title }, index, SearchField::Title);
            tags.iter().for_each(|tag| terms.add_text(tag, index, SearchField::Label));
            terms.add_text(text, index, SearchField::Text);
            self.index_url(index, terms);
        }
    }

    /// Indexes the host and path of `self.url` for the page at `index`.
    fn index_url(&mut self, index: u32, terms: &mut TermIndex) {
        let ((host_name, host_suffix), (path, extension)) =
            (split_host_suffix(self.url.host()), split_page_extension(self.url.path()));
        terms.add_words(host_name, index, SearchField::Label);
        terms.add_text(&mask_hashes(path), index, SearchField::Path);
        self.suffix_terms.clear();
        push_suffix_terms(host_suffix, &mut self.suffix_terms);
        push_suffix_terms(extension, &mut self.suffix_terms);
        terms.add_raw_terms(&self.suffix_terms, index, SearchField::Label);
    }

    pub fn get_item(&self, index: u32) -> Item {
        let page = &self.pages[index as usize];
        let fields = &self.item_bytes[page.item_range.start..page.item_range.end - 1];
        Item { is_public: page.item_priority.0, ..Item::from_fields(fields) }
    }

    /// Multiplies each score by the frecency factor of its page at `now`.
    pub fn apply_frecency<'a>(&mut self, scored: &'a mut [ScoredDoc], now: i64) -> &'a [ScoredDoc] {
        let cached_time = self.frecency_time.filter(|time| time.abs_diff(now) <= FRECENCY_TTL_MS);
        if cached_time.is_none() {
            (self.frecency_cache, self.frecency_time) = (vec![0.0; self.pages.len()], Some(now));
        }
        let mut buffer = Vec::new();
        for (page, score) in &mut *scored {
            if self.frecency_cache[*page as usize] == 0.0 {
                let log_odds = self.sum_visits(*page, &mut buffer).0.get_log_odds(cached_time.unwrap_or(now));
                self.frecency_cache[*page as usize] = vector::exp_of(FRECENCY_EXPONENT * log_odds);
            }
            *score *= self.frecency_cache[*page as usize];
        }
        scored
    }

    /// How often the page at `index` was opened, and the time of the last.
    pub fn count_visits(&self, index: u32) -> (u32, i64) {
        let (counts, last_time) = self.sum_visits(index, &mut Vec::new());
        (counts.count as u32, last_time)
    }

    /// Also returns the time of the last visit. `sort_keys` is a reusable buffer.
    fn sum_visits(&self, index: u32, sort_keys: &mut Vec<u64>) -> (DecayedCounts, i64) {
        sort_keys.clear();
        sort_keys.extend(iterate_visits(&self.visits, &self.pages[index as usize]).map(|visit| visit.sort_key));
        sort_keys.sort_unstable();
        let (mut counts, mut last_time) = (DecayedCounts::default(), 0);
        for (position, &key) in sort_keys.iter().enumerate() {
            // A click and the visit that it led to count once.
            let led_to_visit = |next: &u64| key & 1 < next & 1 && (next - key) >> 1 <= PAIRING_MS;
            if !sort_keys.get(position + 1).is_some_and(led_to_visit) {
                last_time = (key >> 1) as i64 - MAX_TIME;
                counts.add(1.0, last_time);
            }
        }
        (counts, last_time)
    }
}

fn iterate_visits<'a>(visits: &'a [VisitNode], page: &SearchablePage) -> impl Iterator<Item = &'a VisitNode> + use<'a> {
    std::iter::successors(visits.get(page.last_visit as usize), |visit| visits.get(visit.previous as usize))
}

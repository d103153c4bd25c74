//! An inverted index of the opened pages, bounded in bytes, from which ranking retrieves the pages that match a query.
//!
//! Pages get ascending ids. A term's posting list is a linked list: its head is `TermEntry::last_page_id`, and each
//! posting holds the distance to the previous page with that term. All data is in flat arrays, so a snapshot is copied
//! and loaded without per-page work.

use crate::{item_key::ItemKey, math::ternary::TernaryVector};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Above this size, the oldest eighth of the pages is evicted.
const MAX_BYTES: usize = 5 << 20;
/// The number of terms indexed for one page. Title terms come first.
pub const MAX_PAGE_TERMS: usize = 32;
/// `Posting::weight` for a TF-IDF weight of 1.
const WEIGHT_SCALE: f32 = 4096.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Posting {
    pub term_key: u32,
    /// This page's id minus that of the previous page with the term. 0 ends the list.
    previous_distance: u16,
    weight: u16,
}

impl Posting {
    /// Returns the term's TF-IDF weight in the page. It is 0 for a number, and for a word of the query that led there.
    pub fn get_weight(self) -> f32 {
        f32::from(self.weight) * WEIGHT_SCALE.recip()
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PageHeader {
    pub time: i64,
    pub key: ItemKey,
    /// In visits, without decay. 0 for a bounce, and for a page that was indexed again later.
    pub weight: f32,
    /// 1 if the page was liked and not opened.
    pub is_like_only: u32,
    /// The end offsets of the page in `PageIndex::postings` and `PageIndex::titles`.
    ends: [u32; 2],
}

impl PageHeader {
    pub fn new(time: i64, key: ItemKey, weight: f32, is_like_only: bool) -> Self {
        Self { time, key, weight, is_like_only: is_like_only.into(), ..Self::zeroed() }
    }
}

/// A view of one indexed page.
#[derive(Clone, Copy)]
pub struct IndexedPage<'a> {
    pub id: u32,
    pub header: &'a PageHeader,
    pub postings: &'a [Posting],
    pub embedding: &'a TernaryVector,
    title: &'a [u8],
}

impl<'a> IndexedPage<'a> {
    pub fn get_title(&self) -> &'a str {
        str::from_utf8(self.title).unwrap_or_default()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PageIndex {
    /// The number of evicted pages. The page at index `i` has the id `evicted_count + i + 1`.
    evicted_count: u32,
    #[serde(with = "crate::bytes::plain")]
    headers: Vec<PageHeader>,
    #[serde(with = "crate::bytes::plain")]
    embeddings: Vec<TernaryVector>,
    #[serde(with = "crate::bytes::plain")]
    postings: Vec<Posting>,
    #[serde(with = "crate::bytes::plain")]
    titles: Vec<u8>,
}

impl PageIndex {
    pub fn is_valid(&self) -> bool {
        let lengths = [self.postings.len(), self.titles.len()];
        let is_consistent = |array: usize| {
            let ends = self.headers.iter().map(|header| header.ends[array] as usize);
            ends.chain([lengths[array]]).is_sorted()
        };
        self.embeddings.len() == self.headers.len() && self.evicted_count < 1 << 31 && (0..2).all(is_consistent)
    }

    /// Returns the id of the last page, or 0 if there has been none.
    fn get_last_id(&self) -> u32 {
        self.evicted_count + self.headers.len() as u32
    }

    /// Appends a page without postings, and returns its id.
    pub fn add_page(&mut self, header: PageHeader, title: &str, embedding: TernaryVector) -> u32 {
        let page_bytes = self.headers.len() * (size_of::<PageHeader>() + size_of::<TernaryVector>());
        if page_bytes + size_of_val(&self.postings[..]) + self.titles.len() > MAX_BYTES {
            self.evict_oldest(self.headers.len() / 8);
        }
        self.titles.extend_from_slice(title.as_bytes());
        self.headers.push(PageHeader { ends: [self.postings.len() as u32, self.titles.len() as u32], ..header });
        self.embeddings.push(embedding);
        self.get_last_id()
    }

    /// Adds a term to the last page, and updates `last_page_id`, the head of the term's posting list.
    pub fn add_posting(&mut self, term_key: u32, weight: f32, last_page_id: &mut u32) {
        let id = self.get_last_id();
        if let Some(header) = self.headers.last_mut().filter(|_| *last_page_id != id) {
            let previous_distance = id.wrapping_sub(std::mem::replace(last_page_id, id)).try_into().unwrap_or(0);
            self.postings.push(Posting { term_key, previous_distance, weight: (weight * WEIGHT_SCALE) as u16 });
            header.ends[0] = self.postings.len() as u32;
        }
    }

    fn evict_oldest(&mut self, count: usize) {
        let [posting_count, title_bytes] = self.get_starts(count);
        self.headers.drain(..count);
        self.embeddings.drain(..count);
        self.postings.drain(..posting_count as usize);
        self.titles.drain(..title_bytes as usize);
        for header in &mut self.headers {
            header.ends = [header.ends[0] - posting_count, header.ends[1] - title_bytes];
        }
        self.evicted_count += count as u32;
    }

    fn get_starts(&self, index: usize) -> [u32; 2] {
        index.checked_sub(1).map_or([0; 2], |previous| self.headers[previous].ends)
    }

    fn get_index(&self, id: u32) -> Option<usize> {
        Some(id.checked_sub(self.evicted_count + 1)? as usize).filter(|&index| index < self.headers.len())
    }

    /// Returns `None` for the id 0 and for an evicted page.
    pub fn get_page(&self, id: u32) -> Option<IndexedPage<'_>> {
        let index = self.get_index(id)?;
        let (header, starts) = (&self.headers[index], self.get_starts(index));
        let get_range = |array: usize| -> Range<usize> { starts[array] as usize..header.ends[array] as usize };
        let (postings, title) = (&self.postings[get_range(0)], &self.titles[get_range(1)]);
        Some(IndexedPage { id, header, postings, embedding: &self.embeddings[index], title })
    }

    pub fn get_header_mut(&mut self, id: u32) -> Option<&mut PageHeader> {
        self.get_index(id).map(|index| &mut self.headers[index])
    }

    /// Iterates over the pages that contain `term_key`, newest first, starting at `last_page_id`.
    pub fn iter_pages_with_term(&self, term_key: u32, last_page_id: u32) -> impl Iterator<Item = IndexedPage<'_>> {
        std::iter::successors(self.get_page(last_page_id), move |page| {
            let posting = page.postings.iter().find(|posting| posting.term_key == term_key)?;
            let distance = Some(posting.previous_distance).filter(|&distance| distance > 0)?;
            self.get_page(page.id.checked_sub(distance.into())?)
        })
    }

    /// Iterates over the ids and embeddings of the pages, newest first.
    pub fn iter_embeddings(&self) -> impl Iterator<Item = (u32, &TernaryVector)> {
        (self.evicted_count + 1..self.get_last_id() + 1).zip(&self.embeddings).rev()
    }
}

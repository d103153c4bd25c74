//! The pages: older events in log order, in values small enough to process within one animation frame.

use super::{
    backend::{ObjectStore, Reply, Tx},
    frame::{Frame, Origin},
    manifest::PageSummary,
};
use crate::Error;
use std::collections::VecDeque;

/// Just under the size at which browsers move a value into a separate file.
pub const PAGE_BYTES: usize = 56_000;
/// The most reads that a [`PageReader`] has in flight.
const MAX_READ_AHEAD: usize = 8;

/// The keys in the page store.
pub struct PageListing {
    /// The pages that belong to the log, ascending.
    pub keys: Vec<u32>,
    /// The first key past them. A transaction that a closing tab interrupted leaves such pages.
    pub first_orphan: Option<u32>,
    /// Whether the number of keys differs from the manifest's count.
    pub corrupted: bool,
}

/// Lists the pages. `page_count` is the manifest's count; without a manifest every page belongs to the log.
pub async fn list_pages(tx: Tx<'_>, page_count: Option<u32>) -> Result<PageListing, Error> {
    let mut keys = tx.get_keys(ObjectStore::Pages, 0).await?;
    let first_orphan = page_count.and_then(|count| keys.get(count as usize).copied());
    keys.truncate(page_count.unwrap_or(u32::MAX) as usize);
    Ok(PageListing { corrupted: keys.len() != page_count.unwrap_or(0) as usize, keys, first_orphan })
}

/// Reads pages in a given order. It reads ahead, so that the backend works while the caller does.
pub struct PageReader {
    keys: std::vec::IntoIter<u32>,
    in_flight: VecDeque<Reply<Vec<Vec<u8>>>>,
    /// Grows with each page, because a scan that has gone far is likely to continue.
    read_ahead: usize,
}

impl PageReader {
    pub fn new(keys: Vec<u32>) -> Self {
        Self { keys: keys.into_iter(), in_flight: VecDeque::new(), read_ahead: 0 }
    }

    /// Returns the next page, or `None` after the last. A missing page is empty, and sets `corrupted`.
    pub async fn read_bytes(&mut self, tx: Tx<'_>, corrupted: &mut bool) -> Result<Option<Vec<u8>>, Error> {
        self.read_ahead = MAX_READ_AHEAD.min(self.read_ahead + 1);
        let keys = self.keys.by_ref().take(self.read_ahead - self.in_flight.len());
        self.in_flight.extend(keys.map(|key| tx.get_range(ObjectStore::Pages, key, key)));
        let Some(read) = self.in_flight.pop_front() else { return Ok(None) };
        let page = read.await?.pop();
        *corrupted |= page.is_none();
        Ok(Some(page.unwrap_or_default()))
    }

    /// [`read_bytes`](Self::read_bytes), decoded.
    pub async fn read_frames(&mut self, tx: Tx<'_>, corrupted: &mut bool) -> Result<Option<Vec<Frame>>, Error> {
        let page = self.read_bytes(tx, corrupted).await?;
        Ok(page.map(|bytes| Frame::decode_all(&bytes, Origin::Accepted, corrupted)))
    }
}

/// Appends frames to new pages.
pub struct PageWriter {
    summary: PageSummary,
    last_key: u32,
    page: Vec<u8>,
    pending_write: Option<Reply<u32>>,
}

impl PageWriter {
    /// New pages extend `summary`, and take the keys after `used_keys`, which are ascending.
    pub fn new(summary: PageSummary, used_keys: &[u32]) -> Self {
        Self { summary, last_key: used_keys.last().copied().unwrap_or(0), page: Vec::new(), pending_write: None }
    }

    /// Frames must arrive in log order.
    pub async fn write_frame(&mut self, tx: Tx<'_>, frame: &Frame) -> Result<(), Error> {
        if self.page.is_empty() {
            self.last_key += 1;
            self.summary.page_count += 1;
            self.summary.index.push((self.last_key, frame.sort_key));
        }
        self.summary.event_count += 1;
        self.summary.byte_count += frame.bytes.len() as u64;
        self.summary.bounds.include(frame);
        self.page.extend_from_slice(&frame.bytes);
        if self.page.len() >= PAGE_BYTES {
            self.write_page(tx).await?;
        }
        Ok(())
    }

    /// Writes the last page, and waits for every write.
    pub async fn finish(&mut self, tx: Tx<'_>) -> Result<PageSummary, Error> {
        if !self.page.is_empty() {
            self.write_page(tx).await?;
        }
        if let Some(write) = self.pending_write.take() {
            write.await?;
        }
        Ok(std::mem::take(&mut self.summary))
    }

    /// Starts the write of the current page. Returns the previous write, so that one is always in flight.
    fn write_page(&mut self, tx: Tx<'_>) -> Reply<u32> {
        let write = tx.put(ObjectStore::Pages, Some(self.last_key), &self.page);
        self.page.clear();
        self.pending_write.replace(write).unwrap_or_else(|| tx.yield_now())
    }
}

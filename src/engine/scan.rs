//! Reads the log from the newest event to the oldest.

use super::{Engine, merge_buffer::MergeBuffer, transaction::LogTransaction};
use crate::{
    Error,
    event::{OpenedRow, Record},
    storage::{
        backend::{Access, Tx},
        format,
        frame::{Frame, Origin, SortKey},
        journal,
        manifest::Manifest,
        pages::{self, PageReader},
    },
};

/// Consecutive events, oldest first.
pub enum LogChunk {
    /// The journal's events, with those of the retry buffer.
    Journal(Vec<Frame>),
    Page(Vec<u8>),
}

impl LogChunk {
    pub fn into_frames(self, corrupted: &mut bool) -> Vec<Frame> {
        match self {
            Self::Journal(frames) => frames,
            Self::Page(bytes) => Frame::decode_all(&bytes, Origin::Accepted, corrupted),
        }
    }

    /// Faster than [`into_frames`](Self::into_frames), because it copies no text.
    pub fn for_each_opened_row(self, corrupted: &mut bool, mut visit: impl FnMut(OpenedRow)) {
        let remaining = match self {
            Self::Page(bytes) => Self::Page(format::for_each_opened_row(&bytes, &mut visit).to_vec()),
            journal => journal,
        };
        remaining.into_frames(corrupted).iter().for_each(|frame| frame.for_each_opened_row(&mut visit));
    }
}

impl Engine {
    /// Calls `visit` with each event that has not expired, without its quarantined parts, until it returns false.
    pub(super) async fn scan_records(&self, now: i64, mut visit: impl FnMut(Record) -> bool) -> Result<(), Error> {
        let cutoff = self.limits.compute_cutoff(now);
        let scanned = self.scan_frames(now, None, |frame| {
            let mut record = frame.to_record().into_owned();
            frame.has_expired(cutoff) || !self.view().state.manifest.quarantine.apply(&mut record) || visit(record)
        });
        scanned.await
    }

    /// Calls `visit` with each stored event until it returns false. See [`scan_chunks`](Self::scan_chunks) for `start`.
    pub(super) async fn scan_frames(
        &self,
        now: i64,
        start: Option<SortKey>,
        mut visit: impl FnMut(Frame) -> bool,
    ) -> Result<(), Error> {
        self.scan_chunks(now, start, |chunk, corrupted| chunk.into_frames(corrupted).into_iter().rev().all(&mut visit))
            .await
    }

    /// Calls `visit` with each chunk, and a flag to set if the chunk is corrupted, until it returns false. Pages whose
    /// events all sort after `start` may be skipped. Corruption is repaired afterwards.
    pub(super) async fn scan_chunks(
        &self,
        now: i64,
        start: Option<SortKey>,
        mut visit: impl FnMut(LogChunk, &mut bool) -> bool,
    ) -> Result<(), Error> {
        self.refresh(now).await;
        let (store, mut corrupted) = (self.store(), false);
        {
            let tx = store.begin(Access::ReadOnly).await?;
            let mut frames = journal::read_after(&*tx, 0).await?.frames;
            frames.extend_from_slice(&self.view().retry_buffer.frames);
            let mut reader = PageReader::new(find_pages(&*tx, start, &mut corrupted).await?);
            let mut chunk = LogChunk::Journal(MergeBuffer::merge_and_sort(frames));
            while visit(chunk, &mut corrupted)
                && let Some(page) = reader.read_bytes(&*tx, &mut corrupted).await?
            {
                chunk = LogChunk::Page(page);
            }
        }
        if corrupted {
            _ = self.write_log(now, LogTransaction::rewrite_log).await;
        }
        Ok(())
    }
}

/// Returns the keys of the pages that can hold an event at or before `start`, newest first.
pub async fn find_pages(tx: Tx<'_>, start: Option<SortKey>, corrupted: &mut bool) -> Result<Vec<u32>, Error> {
    let summary = Manifest::decode_copies(&Manifest::read_copies(tx).await?, &mut false).map(|manifest| manifest.pages);
    if let Some(summary) = summary.as_ref().filter(|summary| summary.is_indexed()) {
        let pages = summary.index.iter().filter(|(_, first)| start.is_none_or(|start| *first <= start));
        return Ok(pages.map(|&(key, _)| key).rev().collect());
    }
    let listing = pages::list_pages(tx, summary.map(|summary| summary.page_count)).await?;
    *corrupted |= listing.corrupted;
    Ok(listing.keys.into_iter().rev().collect())
}

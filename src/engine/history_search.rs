//! Builds the index of opened pages from the log, and queries it.

use super::Engine;
use crate::{
    Error,
    event::OpenedRow,
    history_search::{HistoryIndex, Recalled},
};

impl Engine {
    /// Returns at most `limit` opened pages that match `query`, by relevance and revisit probability at `time`.
    pub async fn recall(&self, query: &str, limit: usize, time: i64, now: i64) -> Result<Vec<Recalled>, Error> {
        // Another tab may have deleted events, and its message may not have arrived yet.
        self.refresh(now).await;
        let cutoff = self.limits.compute_cutoff(now);
        let cached = self.view.borrow_mut().state.history_index.take();
        let mut index = match cached.filter(|index| index.oldest_time().is_none_or(|oldest| oldest >= cutoff)) {
            Some(index) => index,
            None => self.build_history_index(cutoff, now).await?,
        };
        let view = &mut *self.view.borrow_mut();
        let hits = index.search(query, limit, time, view.meaning.as_deref());
        view.state.history_index = Some(index);
        Ok(hits)
    }

    async fn build_history_index(&self, cutoff: i64, now: i64) -> Result<Box<HistoryIndex>, Error> {
        let mut index = Box::<HistoryIndex>::default();
        let mut add_row = |row: OpenedRow| {
            if row.time >= cutoff {
                index.add_row(&row, false);
            }
        };
        let scanned = self.scan_chunks(now, None, |chunk, corrupted| {
            let quarantine = &self.view().state.manifest.quarantine;
            if quarantine.is_empty() {
                chunk.for_each_opened_row(corrupted, &mut add_row);
            } else {
                let frames = chunk.into_frames(corrupted).into_iter();
                let visible = frames.filter_map(|frame| frame.edit(&mut false, |record| quarantine.apply(record)));
                visible.for_each(|frame| frame.for_each_opened_row(&mut add_row));
            }
            true
        });
        scanned.await?;
        Ok(index)
    }
}

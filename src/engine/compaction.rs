//! Moves events from the journal into pages, and rewrites the pages when older events change.

use super::{replay::delete_snapshots, timeline::Checkpoint, transaction::LogTransaction};
use crate::{
    Error,
    event::{DAY, generate_id},
    storage::{
        frame::Frame,
        journal,
        manifest::PageSummary,
        pages::{PageReader, PageWriter},
    },
};

impl LogTransaction {
    /// Brings the checkpoint to the end of the pages and sorts the buffered events, with the least work that suffices.
    pub async fn maintain_log(&mut self) -> Result<(), Error> {
        if self.is_rewrite_due() {
            return self.rewrite_log().await;
        }
        self.update_trainer();
        let has_snapshot = self.load_snapshot().await?;
        if !has_snapshot && !self.corrupted {
            self.replay_pages().await?;
        }
        // Pages are listed only for a compaction, because Chromium takes longer to list them than to open a profile.
        let is_compaction_due = self.journal_bytes > self.manifest.pages.max_journal_bytes();
        let page_keys = if is_compaction_due { self.list_pages().await? } else { Vec::new() };
        if self.corrupted || !self.can_append() {
            return self.rewrite_log().await;
        }
        self.filter_buffered_events().await?;
        if is_compaction_due {
            let writer = PageWriter::new(self.manifest.pages.clone(), &page_keys);
            self.compact_journal(writer).await
        } else if has_snapshot {
            Ok(())
        } else {
            self.write_snapshot().await
        }
    }

    /// Passes every event through the filter into new pages and a new model. The commit deletes the old pages.
    pub async fn rewrite_log(&mut self) -> Result<(), Error> {
        self.update_trainer();
        self.checkpoint = Checkpoint::default();
        let page_keys = self.list_pages().await?;
        let absorbed_bytes = self.absorb_stored_reports(&page_keys).await?;
        self.filter_buffered_events().await?;
        let byte_count = self.manifest.pages.byte_count.saturating_add(self.events.byte_count);
        self.filter.excess_bytes = self.limits.compute_excess(byte_count.saturating_sub(absorbed_bytes));
        self.last_obsolete_page = page_keys.last().copied().unwrap_or(0);

        // After a rollback, an event on any later page can sort as early as this.
        let max_complete_time = self.filter.rollback.map_or(i64::MAX, |rollback| rollback.min_sort_time());
        let mut writer = PageWriter::new(PageSummary::default(), &page_keys);
        let mut reader = PageReader::new(page_keys);
        while let Some(frames) = reader.read_frames(&*self.tx, &mut self.corrupted).await? {
            let complete_time = frames.last().map_or(i64::MIN, Frame::sort_time).min(max_complete_time);
            for frame in frames {
                if !self.events.contains_event(&frame) {
                    self.filter_event(frame);
                }
            }
            self.write_events_before(complete_time, &mut writer).await?;
        }
        self.compact_journal(writer).await
    }

    /// Filters and sorts the buffered events, which must have received all their reports.
    pub async fn filter_buffered_events(&mut self) -> Result<(), Error> {
        while let Some(frame) = self.events.pop_merged() {
            self.yield_periodically(frame.bytes.len()).await?;
            self.filter_event(frame);
        }
        Ok(())
    }

    fn is_rewrite_due(&self) -> bool {
        let (byte_count, bounds) =
            (self.manifest.pages.byte_count.saturating_add(self.events.byte_count), self.compute_bounds());
        self.needs_upgrade
            || self.corrupted
            || bounds.is_restore_due(self.filter.now)
            || self.limits.are_exceeded(byte_count, bounds, self.filter.erase_before)
    }

    /// Whether all buffered events sort after the checkpoint, and amend no event before it.
    fn can_append(&self) -> bool {
        self.events.iter().all(|frame| Some(frame.sort_key) >= self.checkpoint.last_sort_key)
            && !self.checkpoint.keys.iter().any(|&key| self.events.contains_key(key))
    }

    /// Merges the buffered events with their other reports in the pages, and returns the size of those reports. This
    /// is a separate pass, because a merge can move an event to any time.
    async fn absorb_stored_reports(&mut self, page_keys: &[u32]) -> Result<u64, Error> {
        let mut absorbed_bytes = 0;
        if self.events.has_merge_keys() {
            let mut reader = PageReader::new(page_keys.to_vec());
            while let Some(frames) = reader.read_frames(&*self.tx, &mut self.corrupted).await? {
                let absorbed = frames.iter().filter(|frame| self.events.absorb(frame));
                absorbed_bytes += absorbed.map(|frame| frame.bytes.len() as u64).sum::<u64>();
            }
            self.events.merge_reports();
        }
        Ok(absorbed_bytes)
    }

    fn filter_event(&mut self, frame: Frame) {
        if let Some(frame) = self.filter.apply(frame) {
            self.events.push_sorted(frame);
        }
    }

    /// Moves all but the latest sorted events into pages, and replaces the snapshot.
    async fn compact_journal(&mut self, mut writer: PageWriter) -> Result<(), Error> {
        // Events that are dated ahead stay in the journal. In a page they would make every later event a late one.
        self.write_events_before(self.latest_new_time.saturating_add(DAY), &mut writer).await?;
        if self.filter.excess_bytes > 0 {
            self.write_events_before(i64::MAX, &mut writer).await?;
        }
        let summary = writer.finish(&*self.tx).await?;
        self.manifest.pages =
            PageSummary { generation: generate_id(), retained_journal_bytes: self.events.byte_count, ..summary };
        self.manifest.has_evicted |= self.filter.outcome.last_evicted.is_some();
        delete_snapshots(&*self.tx)?;
        self.write_snapshot().await
    }

    /// Learns and writes the sorted events before `time`, except those that the journal retains.
    async fn write_events_before(&mut self, time: i64, writer: &mut PageWriter) -> Result<(), Error> {
        while self.filter.excess_bytes > 0
            || (self.events.byte_count > journal::RETAINED_BYTES && self.events.len() > journal::RETAINED_EVENTS)
        {
            let Some(frame) = self.events.pop_sorted_before(time) else { break };
            if self.filter.try_evict(&frame) {
                self.yield_periodically(frame.bytes.len()).await?;
            } else {
                self.checkpoint.learn(&frame, &self.trainer);
                writer.write_frame(&*self.tx, &frame).await?;
            }
        }
        Ok(())
    }
}

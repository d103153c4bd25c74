//! Opens a store, follows other tabs' changes to it, and runs transactions on it.

use super::{
    Engine,
    edit::Edit,
    merge_buffer::MergeBuffer,
    state::LogState,
    transaction::{LogTransaction, StoredValues},
};
use crate::{
    Error, ErrorCode, Meaning,
    rules::RuleIndex,
    storage::{
        backend::{Access, DryRunTransaction, Shared, Store},
        frame::{Frame, Origin},
        journal,
    },
};
use std::sync::Arc;

impl Engine {
    /// Loads the profile from `durable_store`. If that is `None` or unreadable, the profile starts empty in memory.
    pub async fn open(&self, durable_store: Option<Shared<dyn Store>>, now: i64) {
        if let Some(durable_store) = durable_store {
            let memory_store = std::mem::replace(&mut self.view.borrow_mut().store, durable_store);
            if self.reload(now).await {
                return;
            }
            self.view.borrow_mut().store = memory_store;
        }
        self.reload(now).await;
    }

    /// Merges a memory profile into `store` and switches to that store; on failure it stays in memory. A profile that
    /// is durable already is reloaded. Returns whether the profile is stored.
    pub async fn move_to(&self, store: Shared<dyn Store>, now: i64) -> bool {
        if self.store().is_durable() {
            return self.reload(now).await && self.status().durable;
        }
        let mut events = MergeBuffer::default();
        let scanned = self.scan_frames(now, None, |mut frame| {
            frame.origin = Origin::Import;
            events.add(frame);
            true
        });
        scanned.await.expect("a memory store is readable");
        let (manifest, tombstones) = (self.view().state.manifest.clone(), self.view().state.tombstones.clone());
        let memory_store = std::mem::replace(&mut self.view.borrow_mut().store, store);
        // With epoch 0, the other store's epoch does not look like a wipe.
        self.view.borrow_mut().state.manifest.epoch = 0;
        let moved = self.write_log(now, async |log| {
            let has_changes = log.add_tombstones(&tombstones) || !events.is_empty();
            log.add_events(events);
            log.manifest.quarantine.merge(&manifest.quarantine);
            log.manifest.preferences.paused |= manifest.preferences.paused;
            log.manifest.preferences.merge(manifest.preferences.entries)?;
            if has_changes { log.rewrite_log().await } else { log.maintain_log().await }
        });
        let is_moved = moved.await.is_ok();
        if !is_moved {
            let view = &mut *self.view.borrow_mut();
            (view.store, view.state.manifest.epoch) = (memory_store, manifest.epoch);
        }
        is_moved
    }

    /// Applies other tabs' changes, and retries failed writes.
    pub async fn refresh(&self, now: i64) {
        let (store, cursor) = (self.store(), self.view().state.cursor);
        let tail = async { journal::read_after(&*store.begin(Access::ReadOnly).await?, cursor).await }.await;
        if !tail.is_ok_and(|tail| tail.is_append_only && self.apply_appends(tail.cursor, &tail.frames, now)) {
            self.reload(now).await;
        }
    }

    pub async fn set_meaning(&self, meaning: Option<Arc<Meaning>>, now: i64) {
        self.view.borrow_mut().meaning = meaning;
        self.reload(now).await;
    }

    /// Learns appended events. Returns false if a reload is needed, to learn them or to retry a failed write.
    pub(super) fn apply_appends(&self, cursor: u32, frames: &[Frame], now: i64) -> bool {
        let view = &mut *self.view.borrow_mut();
        view.state.apply_appends(cursor, frames, &self.limits, now)
            && !(view.store.is_durable() && view.health.write_error.is_some())
    }

    /// Loads and maintains the log. A store that rejects writes is still read. Returns whether it was readable.
    pub(super) async fn reload(&self, now: i64) -> bool {
        self.write_log(now, LogTransaction::maintain_log).await.is_ok() || self.reload_read_only(now).await
    }

    /// Loads the log and applies the retry buffer in memory. Returns whether the store was readable.
    pub(super) async fn reload_read_only(&self, now: i64) -> bool {
        self.run_transaction(Access::ReadOnly, now, LogTransaction::maintain_log).await.is_ok()
    }

    /// Applies `edit` and returns whether it is on disk. If the store rejects it, it holds in this tab and is retried.
    pub async fn apply_edit(&self, edit: Edit, now: i64) -> Result<bool, Error> {
        let written = self.write_log(now, async |log| {
            edit.apply(&mut log.manifest)?;
            log.maintain_log().await
        });
        if written.await.is_ok() {
            return Ok(self.store().is_durable());
        }
        {
            let view = &mut *self.view.borrow_mut();
            let mut manifest = view.state.manifest.clone();
            edit.apply(&mut manifest)?;
            view.rule_index = RuleIndex::new(&manifest.preferences.entries, view.meaning.as_deref());
            view.state.set_manifest(manifest);
            view.retry_buffer.edits.push(edit);
        }
        // A removed interest or a quarantine needs a replay.
        self.reload_read_only(now).await;
        Ok(false)
    }

    /// Runs `operation` in a read-write transaction, and records in the status whether the store accepted it.
    pub(super) async fn write_log<T>(
        &self,
        now: i64,
        operation: impl AsyncFnOnce(&mut LogTransaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let result = self.run_transaction(Access::ReadWrite, now, operation).await;
        let (view, error) = (&mut *self.view.borrow_mut(), result.as_ref().err());
        let is_caller_error =
            error.is_some_and(|error| matches!(error.code, ErrorCode::TooLarge | ErrorCode::InvalidOption));
        if view.store.is_durable() && !is_caller_error {
            view.health.write_error = error.cloned();
        }
        result
    }

    /// Runs `operation` after the retries, commits, and replaces the view's state. With `Access::ReadOnly` the writes
    /// are discarded, and the retry buffer is kept.
    pub(super) async fn run_transaction<T>(
        &self,
        access: Access,
        now: i64,
        operation: impl AsyncFnOnce(&mut LogTransaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut log = self.begin_transaction(access, now).await?;
        log.add_retries()?;
        let output = operation(&mut log).await?;
        self.commit_transaction(log, access).await?;
        Ok(output)
    }

    pub(super) async fn begin_transaction(&self, access: Access, now: i64) -> Result<LogTransaction, Error> {
        let mut tx = self.store().begin(access).await?;
        if access == Access::ReadOnly {
            tx = Box::new(DryRunTransaction(tx));
        }
        let stored = StoredValues::read(&*tx).await?;
        Ok(LogTransaction::new(tx, stored, &self.view(), self.limits, now))
    }

    async fn commit_transaction(&self, mut log: LogTransaction, access: Access) -> Result<(), Error> {
        let (corrupted, is_new, retry_buffer) = (log.corrupted, log.is_new, std::mem::take(&mut log.retry_buffer));
        let mut state = log.commit().await?;
        let view = &mut *self.view.borrow_mut();
        if corrupted {
            view.health.record_corruption();
        } else if is_new && view.state.manifest.is_stored() {
            view.health.record_deletion();
        }
        view.retry_buffer = if access == Access::ReadOnly { retry_buffer } else { Default::default() };
        if is_new && access == Access::ReadOnly {
            state.manifest.epoch = 0;
        }
        // With thousands of rules, indexing them takes longer than the rest of a reload.
        let get_pack = |state: &LogState| state.timeline.trainer.meaning.as_ref().map(|meaning| meaning.fingerprint());
        if state.manifest.preferences != view.state.manifest.preferences || get_pack(&state) != get_pack(&view.state) {
            view.rule_index = RuleIndex::new(&state.manifest.preferences.entries, view.meaning.as_deref());
        }
        view.state = state;
        Ok(())
    }

    pub(super) fn store(&self) -> Shared<dyn Store> {
        self.view().store.clone()
    }
}

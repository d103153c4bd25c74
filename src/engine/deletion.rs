//! Deletes selected events or a whole profile, and quarantines events.

use super::{
    Engine, Selection,
    deletion_plan::{DeletionPlan, DeletionPlanner},
    edit::Edit,
    in_place_deletion::{delete_from_pages, delete_log, retry_with_reclaimed_space},
    merge_buffer::MergeBuffer,
    replay::delete_snapshots,
    selection::RowSelector,
    transaction::LogTransaction,
};
use crate::{
    Error, ErrorCode,
    event::Tombstones,
    rules::PreferenceEntry,
    storage::{backend::Access, manifest::Manifest},
};

/// How often a wipe asks the backend to drop deleted values. Chromium needs one round for each level of its files.
const WIPE_RECLAIM_ROUNDS: usize = 3;

pub enum DeletionTarget {
    Selected(Box<Selection>),
    /// All events, rules and interests on this device. An export can restore them.
    Everything,
    /// The same, with tombstones and removals, so that exports carry the deletion to other devices.
    EverythingEverywhere,
}

impl Engine {
    /// Returns what [`forget`](Self::forget) would, and changes nothing.
    pub async fn count_forget(&self, target: DeletionTarget, now: i64) -> Result<u64, Error> {
        if let DeletionTarget::Selected(selection) = target {
            return Ok(self.plan_selection(*selection, now).await?.event_count);
        }
        self.refresh(now).await;
        Ok(self.view().state.timeline.event_count)
    }

    /// Returns the number of events that were removed or cut, including expired ones that were still stored.
    pub async fn forget(&self, target: DeletionTarget, now: i64) -> Result<u64, Error> {
        let event_count = match target {
            DeletionTarget::Selected(selection) => {
                let plan = self.plan_selection(*selection, now).await?;
                self.delete_events(&plan, now).await?;
                plan.event_count
            }
            DeletionTarget::Everything => self.wipe_device(now).await?,
            DeletionTarget::EverythingEverywhere => self.wipe_everywhere(now).await?,
        };
        let view = self.view();
        match &view.health.write_error {
            // The profile fell back to memory, so a stored copy may still hold the events.
            Some(error) if !view.store.is_durable() && error.code != ErrorCode::NoStorage => Err(error.clone()),
            _ => Ok(event_count),
        }
    }

    /// Hides what [`forget`](Self::forget) would delete from the model and from every reader. Returns whether that is
    /// on disk.
    pub async fn quarantine(&self, selection: Selection, now: i64) -> Result<bool, Error> {
        let plan = self.plan_selection(selection, now).await?;
        self.apply_edit(Edit::Quarantine(plan.tombstones), now).await
    }

    pub async fn release_quarantine(&self, now: i64) -> Result<bool, Error> {
        self.apply_edit(Edit::ReleaseQuarantine, now).await
    }

    async fn plan_selection(&self, selection: Selection, now: i64) -> Result<DeletionPlan, Error> {
        if selection.interest.is_some() {
            return Err(Error::new(ErrorCode::InvalidOption, "forget takes no interest; use remove_interest"));
        }
        let selector = self.create_selector(selection, now).await?;
        if !selector.has_subject() && selector.selection.since.or(selector.selection.until).is_none() {
            let message = "forget needs url, item, site, term, since, until, event, quarantined or everything";
            return Err(Error::new(ErrorCode::InvalidOption, message));
        }
        self.plan_deletion(selector, now).await
    }

    async fn plan_deletion(&self, selector: RowSelector, now: i64) -> Result<DeletionPlan, Error> {
        let mut planner = DeletionPlanner::new(selector);
        if planner.needs_visit_pass() {
            let scanned = self.scan_frames(now, None, |frame| {
                planner.collect_visit(&frame.to_record());
                true
            });
            scanned.await?;
        }
        let scanned = self.scan_frames(now, None, |frame| {
            planner.add_record(&frame.to_record());
            true
        });
        scanned.await?;
        Ok(planner.finish(now))
    }

    /// Carries out `plan` in one transaction or, if a second copy of the log does not fit, page by page.
    async fn delete_events(&self, plan: &DeletionPlan, now: i64) -> Result<(), Error> {
        let deleted = self.write_log(now, async |log| {
            log.add_deletion(plan);
            if plan.tombstones.is_empty() { log.maintain_log().await } else { log.rewrite_log().await }
        });
        match deleted.await {
            Err(error) if error.code == ErrorCode::StorageFull => {
                let result = self.delete_events_in_place(plan, now).await;
                // The model must follow what has left the pages, also after a failure.
                self.reload(now).await;
                result
            }
            result => result,
        }
    }

    /// Writes neither a snapshot nor the retry buffer, so it needs space for only one page at a time.
    async fn delete_events_in_place(&self, plan: &DeletionPlan, now: i64) -> Result<(), Error> {
        let store = self.store();
        let tx = store.begin(Access::ReadWrite).await?;
        delete_snapshots(&*tx)?;
        tx.commit().await?;
        delete_from_pages(&*store, &plan.tombstones).await?;
        let deleted = retry_with_reclaimed_space(&*store, async || {
            let mut log = self.begin_transaction(Access::ReadWrite, now).await?;
            log.add_deletion(plan);
            log.filter_buffered_events().await?;
            log.commit().await.map(drop)
        });
        deleted.await
    }

    async fn wipe_device(&self, now: i64) -> Result<u64, Error> {
        let (event_count, no_tombstones) = (self.view().state.timeline.event_count, Tombstones::default());
        match self.wipe(&no_tombstones, &[], now).await {
            // The data is gone. Only the new manifest has to wait for space.
            Err(error) if error.code == ErrorCode::StorageFull => Ok(event_count),
            result => result.map(|()| event_count),
        }
    }

    async fn wipe_everywhere(&self, now: i64) -> Result<u64, Error> {
        let plan = self.plan_deletion(self.create_selector(Selection::default(), now).await?, now).await?;
        let removals: Vec<_> = {
            let view = self.view();
            let wiped = view.state.manifest.preferences.iter_wiped();
            wiped.map(|entry| entry.to_removal(now.max(entry.time.saturating_add(1)))).collect()
        };
        self.wipe(&plan.tombstones, &removals, now).await.map(|()| plan.event_count)
    }

    /// Deletes all events, rules and interests, and adds `tombstones` and `removals`. If it fails with `StorageFull`,
    /// the deletion has happened, but those two are not stored.
    async fn wipe(&self, tombstones: &Tombstones, removals: &[PreferenceEntry], now: i64) -> Result<(), Error> {
        let store = self.store();
        let operation = async |log: &mut LogTransaction| log.wipe(tombstones, removals);
        let mut result = self.write_log(now, operation).await;
        match &result {
            Err(error) if error.code == ErrorCode::StorageFull => {
                // A failure here must not pass for the tolerated one, because nothing has been deleted.
                delete_log(&*store).await.map_err(|error| Error::new(ErrorCode::StorageLost, error.message))?;
                result = retry_with_reclaimed_space(&*store, async || self.write_log(now, operation).await).await;
                if result.is_err() {
                    self.run_transaction(Access::ReadOnly, now, operation).await?;
                }
            }
            Err(_) => return result,
            Ok(()) => {}
        }
        self.view.borrow_mut().health.clear_data_loss();
        for _ in 0..WIPE_RECLAIM_ROUNDS {
            store.reclaim_space().await?;
        }
        result
    }
}

impl LogTransaction {
    fn add_deletion(&mut self, plan: &DeletionPlan) {
        self.add_tombstones(&plan.tombstones);
        if let Some(filter) = &plan.filter {
            self.manifest.add_deletion_filter(filter.clone());
        }
    }

    /// Starts a new epoch that holds only the settings, the removals and the tombstones.
    fn wipe(&mut self, tombstones: &Tombstones, removals: &[PreferenceEntry]) -> Result<(), Error> {
        self.manifest = Manifest::new(self.manifest.preferences.to_retained());
        self.manifest.preferences.merge(removals.to_vec())?;
        self.add_tombstones(tombstones);
        self.events = MergeBuffer::default();
        self.retry_buffer.drop_wiped();
        self.last_obsolete_page = u32::MAX;
        delete_snapshots(&*self.tx)
    }
}

//! The operations on a profile's log, and one tab's view of it.
//!
//! | module | operations |
//! |---|---|
//! | `learning` | append events |
//! | `sync` | open, follow other tabs, and run a transaction |
//! | `replay`, `compaction` | rebuild the model; move events into pages, expire and evict them |
//! | `deletion` | delete, quarantine and wipe |
//! | `import`, `export` | exchange a profile as text |
//! | `preferences` | change rules, interests and settings |
//! | `history`, `history_search` | list and search events |
//!
//! The async methods of [`Engine`] must be called one at a time. The others may be called at any moment, because no
//! borrow of the view lasts across an `await`.

mod clock;
mod compaction;
mod deletion;
mod deletion_filter;
mod deletion_plan;
mod edit;
mod event_filter;
mod export;
mod history;
mod history_search;
mod import;
mod in_place_deletion;
mod learning;
mod limits;
mod merge_buffer;
mod preferences;
mod replay;
mod retry_buffer;
mod scan;
mod selection;
mod state;
mod status;
mod sync;
mod timeline;
mod transaction;

pub use deletion::DeletionTarget;
pub use export::ExportScope;
pub use history::{HistoryEntry, HistoryRow};
pub use import::{Changes, Importer, Report};
pub use learning::EventBatch;
pub use limits::Limits;
pub use selection::Selection;
pub use status::{Status, Trial};

use crate::{
    Meaning,
    groups::Groups,
    model::ListCounts,
    rank::Ranker,
    rules::RuleIndex,
    storage::{
        backend::{Shared, Store, YieldNow},
        memory::MemoryStore,
    },
};
use retry_buffer::RetryBuffer;
use state::LogState;
use status::Health;
use std::{
    cell::{Ref, RefCell, RefMut},
    sync::Arc,
};

/// The mutable part of an [`Engine`].
pub struct View {
    pub state: LogState,
    pub meaning: Option<Arc<Meaning>>,
    pub groups: Groups,
    store: Shared<dyn Store>,
    health: Health,
    rule_index: RuleIndex,
    retry_buffer: RetryBuffer,
    /// The key and id of this tab's latest keyed events, newest first. An open page keeps reporting its dwell time,
    /// which must not restore a deleted visit.
    reported_keys: Vec<(u64, u64)>,
}

pub struct Engine {
    view: RefCell<View>,
    pub(crate) limits: Limits,
    yield_now: YieldNow,
    /// False if `now` is inferred from the events, in which case it cannot show that their times are wrong.
    pub(crate) has_clock: bool,
    /// The fraction of profiles that always get the source order, in [0, 1].
    hold_out: f32,
}

impl Engine {
    /// Creates an empty profile in memory. Call [`open`](Self::open) next.
    pub fn new(yield_now: YieldNow, meaning: Option<Arc<Meaning>>, limits: Limits, hold_out: f32) -> Self {
        let store = Shared::new(MemoryStore::new(yield_now.clone()));
        let (state, groups, health, rule_index, retry_buffer, reported_keys) = Default::default();
        let view = View { state, meaning, groups, store, health, rule_index, retry_buffer, reported_keys };
        Self { view: RefCell::new(view), limits, yield_now, has_clock: true, hold_out }
    }

    pub fn view(&self) -> Ref<'_, View> {
        self.view.borrow()
    }

    pub fn groups(&self) -> RefMut<'_, Groups> {
        RefMut::map(self.view.borrow_mut(), |view| &mut view.groups)
    }

    pub fn status(&self) -> Status {
        let View { state, store, health, .. } = &*self.view();
        Status {
            durable: store.is_durable() && health.write_error.is_none(),
            events: state.timeline.count_unexpired_events(),
            bytes: state.count_bytes(),
            problem: health.get_problem(state.manifest.has_evicted),
        }
    }

    /// Whether the passing of time has outdated the model. [`refresh`](Self::refresh) updates it.
    pub fn is_stale(&self, now: i64) -> bool {
        self.view().state.is_stale(&self.limits, now)
    }

    pub fn trial(&self) -> Trial {
        let counts = &self.view().state.timeline.model.list_counts;
        let &ListCounts { wins, losses, ties, lists, clicked_lists, .. } = counts;
        let (interval, held_out) = (counts.compute_win_interval(), self.is_held_out());
        Trial { wins, losses, ties, interval, held_out, lists, clicked_lists }
    }

    /// The epoch decides, because it is random and lasts as long as the profile.
    fn is_held_out(&self) -> bool {
        ((self.view().state.manifest.epoch & 0xFF_FFFF) as f32) < self.hold_out * (1 << 24) as f32
    }

    pub fn ranker<'a>(&self, view: &'a View) -> Ranker<'a> {
        let LogState { manifest, settings, timeline, .. } = &view.state;
        Ranker {
            model: &timeline.model,
            rule_index: &view.rule_index,
            groups: &view.groups,
            meaning: timeline.trainer.meaning.as_deref(),
            active: settings.personalise,
            held_out: self.is_held_out(),
            seed: (manifest.epoch >> 24) as u32 ^ timeline.model.list_counts.clicked_lists,
        }
    }
}

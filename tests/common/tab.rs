//! The engine on a store that the test holds too, as one tab of several.

use super::{DAY, START, fingerprint_ranking};
use penchant::{
    Event, Limits, Selection,
    internal::{DeletionTarget, Engine, EventBatch, ExportScope, MemoryStore, Shared, Store, never_yield},
};
use std::{
    pin::pin,
    task::{Context, Poll, Waker},
};

pub const NOW: i64 = START + 30 * DAY;

pub fn create_memory_store() -> Shared<dyn Store> {
    Shared::new(MemoryStore::new(never_yield()))
}

/// Runs work on a memory store.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("a memory store answers at once"),
    }
}

pub struct Tab(pub Engine);

impl Tab {
    pub async fn open(store: &Shared<dyn Store>) -> Self {
        Self::with_limits(store, Limits::default()).await
    }

    pub async fn with_limits(store: &Shared<dyn Store>, limits: Limits) -> Self {
        let engine = Engine::new(never_yield(), None, limits, 0.0);
        engine.open(Some(store.clone()), NOW).await;
        Self(engine)
    }

    /// Returns whether they are stored.
    pub async fn learn(&self, events: &[Event]) -> bool {
        let mut batch = EventBatch::default();
        events.iter().for_each(|event| self.0.stage_event(&mut batch, event.clone(), NOW).unwrap());
        self.0.learn(batch, NOW).await
    }

    /// `None` wipes the profile.
    pub async fn forget(&self, selection: Option<Selection>) -> u64 {
        let target =
            selection.map_or(DeletionTarget::Everything, |selection| DeletionTarget::Selected(selection.into()));
        self.0.forget(target, NOW).await.unwrap()
    }

    pub fn compute_ranking(&self) -> Vec<(usize, u32)> {
        fingerprint_ranking(|items, options| self.0.ranker(&self.0.view()).rank(items, options).unwrap())
    }

    pub fn events(&self) -> u64 {
        self.0.status().events
    }

    pub fn get_problem(&self) -> Option<&'static str> {
        self.0.status().problem.map(|problem| problem.code.as_str())
    }

    pub async fn export(&self) -> String {
        let mut text = String::new();
        self.0.export(ExportScope::Everything, "", NOW, |line| text.push_str(line)).await.unwrap();
        text
    }
}

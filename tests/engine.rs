//! How much of the store each operation reads and writes.

mod common;

use common::{
    SITES, START, SeededRng,
    tab::{NOW, Tab, block_on, create_memory_store},
};
use penchant::{
    Error, ErrorCode, Event, Selection,
    internal::{Access, ObjectStore, Reply, Shared, Store, Transaction, ready},
};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Counts page requests, and fails those past `max_page_writes` in one transaction as a full disk would.
#[derive(Clone)]
struct MeteredStore {
    inner: Shared<dyn Store>,
    page_reads: Shared<AtomicU32>,
    page_writes: Shared<AtomicU32>,
    max_page_writes: u32,
}

struct MeteredTransaction {
    inner: Box<dyn Transaction>,
    store: MeteredStore,
    page_writes: AtomicU32,
}

impl MeteredStore {
    /// Holds `event_count` visits, one per millisecond from `START`.
    async fn create(event_count: i64) -> Self {
        let inner = create_memory_store();
        Tab::open(&inner).await.learn(&create_visits(0..event_count)).await;
        Self { inner, page_reads: Shared::default(), page_writes: Shared::default(), max_page_writes: u32::MAX }
    }

    async fn open_tab(&self) -> Tab {
        Tab::open(&(Shared::new(self.clone()) as Shared<dyn Store>)).await
    }

    /// Returns the numbers of page reads and page writes since the last call.
    fn take_counts(&self) -> [u32; 2] {
        [&self.page_reads, &self.page_writes].map(|count| count.swap(0, Relaxed))
    }

    async fn count_pages(&self) -> u32 {
        let tx = self.inner.begin(Access::ReadOnly).await.unwrap();
        tx.get_keys(ObjectStore::Pages, 0).await.unwrap().len() as u32
    }
}

impl Store for MeteredStore {
    fn is_durable(&self) -> bool {
        true
    }

    fn begin(&self, access: Access) -> Reply<Box<dyn Transaction>> {
        let (inner, store) = (self.inner.begin(access), self.clone());
        Box::pin(async {
            let tx = MeteredTransaction { inner: inner.await?, store, page_writes: AtomicU32::new(0) };
            Ok(Box::new(tx) as Box<dyn Transaction>)
        })
    }

    fn append(&self, bytes: &[u8]) -> Reply<u32> {
        self.inner.append(bytes)
    }
}

impl Transaction for MeteredTransaction {
    fn get_keys(&self, store: ObjectStore, first: u32) -> Reply<Vec<u32>> {
        self.inner.get_keys(store, first)
    }

    fn get_range(&self, store: ObjectStore, first: u32, last: u32) -> Reply<Vec<Vec<u8>>> {
        // Key 0 is read only to yield.
        self.store.page_reads.fetch_add(u32::from(matches!(store, ObjectStore::Pages) && last > 0), Relaxed);
        self.inner.get_range(store, first, last)
    }

    fn put(&self, store: ObjectStore, key: Option<u32>, bytes: &[u8]) -> Reply<u32> {
        if matches!(store, ObjectStore::Pages) {
            if self.page_writes.fetch_add(1, Relaxed) >= self.store.max_page_writes {
                return ready(Err(Error::new(ErrorCode::StorageFull, "full")));
            }
            self.store.page_writes.fetch_add(1, Relaxed);
        }
        self.inner.put(store, key, bytes)
    }

    fn delete(&self, store: ObjectStore, first: u32, last: u32) -> Result<(), Error> {
        self.inner.delete(store, first, last)
    }

    fn commit(&self) -> Reply<()> {
        self.inner.commit()
    }
}

fn create_visits(offsets: std::ops::Range<i64>) -> Vec<Event> {
    offsets.map(|offset| Event::visit(SeededRng(offset as u64).item(), START + offset)).collect()
}

#[test]
fn a_replay_reads_no_page_with_a_snapshot_and_each_page_once_without() {
    block_on(async {
        let store = MeteredStore::create(1000).await;
        let from_snapshot = store.open_tab().await.compute_ranking();
        assert_eq!(store.take_counts(), [0, 0]);
        store.inner.begin(Access::ReadWrite).await.unwrap().delete(ObjectStore::State, 4, 5).unwrap();
        assert_eq!(store.open_tab().await.compute_ranking(), from_snapshot);
        assert_eq!(store.take_counts(), [store.count_pages().await, 0]);
    });
}

#[test]
fn a_compaction_writes_only_new_pages() {
    block_on(async {
        let store = MeteredStore::create(1000).await;
        let previous_count = store.count_pages().await;
        store.open_tab().await.learn(&create_visits(1000..1400)).await;
        let added_count = store.count_pages().await - previous_count;
        assert!(added_count > 0);
        assert_eq!(store.take_counts(), [0, added_count]);
    });
}

#[test]
fn a_page_of_history_reads_a_bounded_number_of_stored_pages() {
    block_on(async {
        let store = MeteredStore::create(4000).await;
        let (tab, mut after, mut entry_count) = (store.open_tab().await, None, 0);
        assert!(store.count_pages().await > 15);
        while entry_count < 4000 {
            let mut entries = tab.0.history(Selection::default(), 100, after.as_deref(), NOW).await.unwrap();
            // Two pages, and one that is read ahead.
            assert!(store.take_counts()[0] <= 3 && entries.len() == 100);
            (entry_count, after) = (entry_count + 100, entries.pop().map(|entry| entry.cursor));
        }
    });
}

#[test]
fn a_deletion_with_space_for_one_page_gives_the_same_profile() {
    block_on(async {
        let mut results = Vec::new();
        for max_page_writes in [u32::MAX, 1] {
            let store = MeteredStore { max_page_writes, ..MeteredStore::create(1000).await };
            let tab = store.open_tab().await;
            let count = tab.forget(Some(Selection { site: Some(SITES[0].into()), ..Selection::default() })).await;
            assert!(count > 0 && !tab.export().await.contains(SITES[0]));
            results.push((count, tab.events(), tab.get_problem(), tab.compute_ranking()));
        }
        assert_eq!(results[0], results[1]);
    });
}

#[test]
fn a_preview_and_an_export_write_no_page() {
    block_on(async {
        let (source, store) = (MeteredStore::create(1200).await, MeteredStore::create(1000).await);
        let mut importer = penchant::internal::Importer::default();
        importer.read_lines(&source.open_tab().await.export().await).unwrap();
        assert_eq!(store.open_tab().await.0.preview_import(importer, NOW).await.unwrap().added, 1200);
        assert_eq!([source.take_counts()[1], store.take_counts()[1]], [0, 0]);
    });
}

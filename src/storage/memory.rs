//! The in-memory backend.

use super::backend::{Access, ObjectStore, Reply, Shared, Store, Transaction, YieldNow, ready};
use crate::Error;
use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

#[derive(Default)]
struct MemoryTables {
    /// Indexed by [`ObjectStore`].
    tables: [BTreeMap<u32, Vec<u8>>; 3],
    last_journal_key: u32,
}

/// Clones share their contents. Writes take effect at once, because they cannot fail.
#[derive(Clone)]
pub struct MemoryStore {
    contents: Shared<Mutex<MemoryTables>>,
    yield_now: YieldNow,
}

impl MemoryStore {
    pub fn new(yield_now: YieldNow) -> Self {
        Self { contents: Shared::default(), yield_now }
    }

    fn lock(&self) -> MutexGuard<'_, MemoryTables> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reply_after_yield<T: 'static>(&self, value: T) -> Reply<T> {
        let yielded = (self.yield_now)();
        Box::pin(async { yielded.await.map(|()| value) })
    }

    fn insert(&self, store: ObjectStore, key: Option<u32>, bytes: Vec<u8>) -> u32 {
        let contents = &mut *self.lock();
        contents.last_journal_key += u32::from(key.is_none());
        let key = key.unwrap_or(contents.last_journal_key);
        contents.tables[store as usize].insert(key, bytes);
        key
    }
}

impl Store for MemoryStore {
    fn is_durable(&self) -> bool {
        false
    }

    fn begin(&self, _: Access) -> Reply<Box<dyn Transaction>> {
        ready(Ok(Box::new(self.clone())))
    }

    fn append(&self, bytes: &[u8]) -> Reply<u32> {
        // The write is deferred until it is awaited, because this store has no lock to order it after earlier tasks.
        let (store, bytes) = (self.clone(), bytes.to_vec());
        Box::pin(async move { Ok(store.insert(ObjectStore::Journal, None, bytes)) })
    }
}

impl Transaction for MemoryStore {
    fn get_keys(&self, store: ObjectStore, first: u32) -> Reply<Vec<u32>> {
        ready(Ok(self.lock().tables[store as usize].range(first..).map(|(&key, _)| key).collect()))
    }

    fn get_range(&self, store: ObjectStore, first: u32, last: u32) -> Reply<Vec<Vec<u8>>> {
        let values = self.lock().tables[store as usize].range(first..=last).map(|(_, value)| value.clone()).collect();
        self.reply_after_yield(values)
    }

    fn put(&self, store: ObjectStore, key: Option<u32>, bytes: &[u8]) -> Reply<u32> {
        self.reply_after_yield(self.insert(store, key, bytes.to_vec()))
    }

    fn delete(&self, store: ObjectStore, first: u32, last: u32) -> Result<(), Error> {
        self.lock().tables[store as usize].extract_if(first..=last, |_, _| true).for_each(drop);
        Ok(())
    }

    fn commit(&self) -> Reply<()> {
        ready(Ok(()))
    }
}

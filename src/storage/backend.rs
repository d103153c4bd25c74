//! The transactional key-value interface that a profile is stored through.

use crate::Error;
use std::{future::Future, pin::Pin};
pub use threads::{Shared, ThreadSafe, YieldNow};

/// Browser handles cannot leave their thread.
#[cfg(target_arch = "wasm32")]
mod threads {
    pub type Shared<T> = std::rc::Rc<T>;
    /// Called between the steps of a long operation, so that the host can run other tasks.
    pub type YieldNow = Shared<dyn Fn() -> super::Reply<()>>;
    pub trait ThreadSafe {}
    impl<T> ThreadSafe for T {}
}

/// On other targets a profile is `Send`, so its store must be too.
#[cfg(not(target_arch = "wasm32"))]
mod threads {
    pub type Shared<T> = std::sync::Arc<T>;
    /// Called between the steps of a long operation, so that the host can run other tasks.
    pub type YieldNow = Shared<dyn Fn() -> super::Reply<()> + Send + Sync>;
    pub trait ThreadSafe: Send + Sync {}
    impl<T: Send + Sync> ThreadSafe for T {}
}

/// The result of a request. The request is sent whether or not this future is awaited.
pub type Reply<T> = Pin<Box<dyn Future<Output = Result<T, Error>>>>;

/// A borrowed open transaction.
pub type Tx<'a> = &'a (dyn Transaction + 'static);

/// The three maps from `u32` keys to bytes that make up a store.
#[derive(Clone, Copy)]
pub enum ObjectStore {
    /// The latest events, in arrival order. Keys auto-increment and are never reused.
    Journal,
    /// Older events, in log order.
    Pages,
    /// The manifest, the tombstones and the snapshots.
    State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    ReadOnly,
    ReadWrite,
}

pub trait Store: ThreadSafe {
    /// Whether committed data outlives the process.
    fn is_durable(&self) -> bool;
    /// Starts a transaction, which excludes all other writers until it ends.
    fn begin(&self, access: Access) -> Reply<Box<dyn Transaction>>;
    /// Appends a journal entry in its own transaction, and returns its key after the commit. A durable store starts
    /// the write before the reply is awaited, so that an event outlives a page that is closing.
    fn append(&self, bytes: &[u8]) -> Reply<u32>;
    /// Asks the backend to drop deleted values from its files. It may take several calls to drop them all.
    fn reclaim_space(&self) -> Reply<()> {
        ready(Ok(()))
    }
}

/// Await only its own requests while it is open. Dropping it without `commit` aborts it, in a store that can fail.
pub trait Transaction {
    /// Returns the keys from `first` up, ascending.
    fn get_keys(&self, store: ObjectStore, first: u32) -> Reply<Vec<u32>>;
    /// Returns the values of the keys in `first..=last`. Awaiting the reply yields to the host.
    fn get_range(&self, store: ObjectStore, first: u32, last: u32) -> Reply<Vec<Vec<u8>>>;
    /// Writes `bytes` under `key`, or under the journal's next key if it is `None`. Returns the key.
    fn put(&self, store: ObjectStore, key: Option<u32>, bytes: &[u8]) -> Reply<u32>;
    /// Deletes the keys in `first..=last` without waiting. A later failure fails the transaction.
    fn delete(&self, store: ObjectStore, first: u32, last: u32) -> Result<(), Error>;
    fn commit(&self) -> Reply<()>;
}

impl dyn Transaction {
    /// Returns the value of `key`, or no bytes if there is none.
    pub fn get_value(&self, store: ObjectStore, key: u32) -> Reply<Vec<u8>> {
        let values = self.get_range(store, key, key);
        Box::pin(async { Ok(values.await?.pop().unwrap_or_default()) })
    }

    /// Yields to the host. It sends a request, because IndexedDB commits a transaction that has none pending.
    pub fn yield_now(&self) -> Reply<u32> {
        let request = self.get_range(ObjectStore::Pages, 0, 0);
        Box::pin(async { request.await.map(|_| 0) })
    }
}

pub fn ready<T: 'static>(result: Result<T, Error>) -> Reply<T> {
    Box::pin(std::future::ready(result))
}

/// A [`YieldNow`] for a host that has no other tasks.
pub fn never_yield() -> YieldNow {
    Shared::new(|| ready(Ok(())))
}

/// Wraps a read-only transaction and discards writes.
pub struct DryRunTransaction(pub Box<dyn Transaction>);

impl Transaction for DryRunTransaction {
    fn get_keys(&self, store: ObjectStore, first: u32) -> Reply<Vec<u32>> {
        self.0.get_keys(store, first)
    }

    fn get_range(&self, store: ObjectStore, first: u32, last: u32) -> Reply<Vec<Vec<u8>>> {
        self.0.get_range(store, first, last)
    }

    fn put(&self, _: ObjectStore, _: Option<u32>, _: &[u8]) -> Reply<u32> {
        self.0.yield_now()
    }

    fn delete(&self, _: ObjectStore, _: u32, _: u32) -> Result<(), Error> {
        Ok(())
    }

    fn commit(&self) -> Reply<()> {
        ready(Ok(()))
    }
}

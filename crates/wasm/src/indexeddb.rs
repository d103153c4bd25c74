//! The IndexedDB backend.

use super::database::{Database, OBJECT_STORES, to_storage_error, wait_for_request};
use js_sys::{Array, Object, Promise, Reflect, Uint8Array};
use penchant::{
    Error,
    internal::{Access, ObjectStore, Reply, Store, Transaction, ready},
};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction};

// web-sys keeps these two behind its flag for unstable interfaces.
#[wasm_bindgen]
extern "C" {
    type Connection;
    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Connection, names: &Array, mode: &str, options: &Object) -> Result<IdbTransaction, JsValue>;
    type Committable;
    #[wasm_bindgen(method, catch)]
    fn commit(this: &Committable) -> Result<(), JsValue>;
}

#[derive(Clone)]
pub struct IndexedDb(pub Rc<Database>);

impl IndexedDb {
    /// Starts a transaction synchronously if the connection works. Otherwise returns a reply that reconnects once.
    fn start(
        &self,
        stores: &'static [&str],
        access: Access,
    ) -> Result<IndexedDbTransaction, Reply<IndexedDbTransaction>> {
        let database = self.0.clone();
        let connection = database.connection();
        let begin = move |database: &Database, connection: IdbDatabase| {
            IndexedDbTransaction::new(&connection, stores, access)
                .inspect(|tx| database.track_transaction(&tx.transaction))
        };
        let attempt = connection.and_then(|connection| begin(&database, connection).ok());
        attempt.ok_or_else(|| {
            Box::pin(async move { begin(&database, database.clone().connect().await?) }) as Reply<IndexedDbTransaction>
        })
    }
}

impl Store for IndexedDb {
    fn is_durable(&self) -> bool {
        true
    }

    fn begin(&self, access: Access) -> Reply<Box<dyn Transaction>> {
        let store = self.clone();
        Box::pin(async move {
            store.0.wait_until_shown().await;
            let tx = match store.start(&OBJECT_STORES, access) {
                Ok(tx) => tx,
                Err(reconnecting) => reconnecting.await?,
            };
            Ok(Box::new(tx) as Box<dyn Transaction>)
        })
    }

    fn reclaim_space(&self) -> Reply<()> {
        self.0.reclaim_space()
    }

    /// Asks for the commit at once, so it needs nothing more of a page that is being left.
    fn append(&self, bytes: &[u8]) -> Reply<u32> {
        let value = Uint8Array::from(bytes);
        match self.start(&OBJECT_STORES[..1], Access::ReadWrite) {
            Ok(tx) => tx.append(&value),
            Err(reconnecting) => Box::pin(async move { reconnecting.await?.append(&value).await }),
        }
    }
}

struct IndexedDbTransaction {
    transaction: IdbTransaction,
    /// Resolves to the `complete` or `abort` event.
    ended: Promise,
    committed: Cell<bool>,
}

impl IndexedDbTransaction {
    fn new(connection: &IdbDatabase, stores: &[&str], access: Access) -> Result<Self, Error> {
        // Strict, because `stored` promises that the event is on disk, not in the system's cache.
        let options = Object::new();
        Reflect::set(&options, &"durability".into(), &"strict".into()).map_err(to_storage_error)?;
        let names = stores.iter().map(|&name| JsValue::from(name)).collect();
        let mode = if access == Access::ReadWrite { "readwrite" } else { "readonly" };
        let transaction =
            connection.unchecked_ref::<Connection>().transaction(&names, mode, &options).map_err(to_storage_error)?;
        let ended = Promise::new(&mut |resolve, _| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&resolve));
        });
        Ok(Self { transaction, ended, committed: Cell::new(access == Access::ReadOnly) })
    }

    fn object_store(&self, store: ObjectStore) -> Result<IdbObjectStore, JsValue> {
        self.transaction.object_store(OBJECT_STORES[store as usize])
    }

    fn append(self, value: &Uint8Array) -> Reply<u32> {
        let request = match self.object_store(ObjectStore::Journal).and_then(|journal| journal.put(value)) {
            Ok(request) => request,
            Err(thrown) => return ready(Err(to_storage_error(thrown))),
        };
        let committed = self.commit();
        Box::pin(async move {
            committed.await?;
            match request.error().ok().flatten() {
                // WebKit completes the transaction of a page that it is putting in its cache, but refuses the request.
                Some(error) if error.name() == "InvalidStateError" => Err(to_storage_error(error)),
                // Firefox stores the entry then, but loses its key. Key 0 makes the engine read the journal.
                _ => Ok(to_key(request.result().unwrap_or_default())),
            }
        })
    }

    fn read_result<T: 'static>(&self, request: Result<IdbRequest, JsValue>, read: fn(JsValue) -> T) -> Reply<T> {
        let result = self.wait_for_result(request);
        Box::pin(async move { result.await.map(read) })
    }

    fn wait_for_result(&self, request: Result<IdbRequest, JsValue>) -> Reply<JsValue> {
        let (request, transaction) = match request {
            Ok(request) => (request, self.transaction.clone()),
            // A transaction that has failed refuses further requests, and knows the cause.
            Err(thrown) => return ready(Err(to_storage_error(self.transaction.error().map_or(thrown, JsValue::from)))),
        };
        let completed = wait_for_request(&request);
        Box::pin(async move {
            completed.await;
            match request.error().map_err(to_storage_error)? {
                Some(error) => Err(to_storage_error(transaction.error().unwrap_or(error))),
                None => request.result().map_err(to_storage_error),
            }
        })
    }

    fn select_range(
        &self,
        store: ObjectStore,
        first: u32,
        last: u32,
    ) -> Result<(IdbObjectStore, IdbKeyRange), JsValue> {
        Ok((self.object_store(store)?, IdbKeyRange::bound(&first.into(), &last.into())?))
    }
}

fn to_key(value: JsValue) -> u32 {
    value.as_f64().unwrap_or_default() as u32
}

/// Any other type becomes bytes that no decoder accepts, so it is reported as corruption.
fn to_bytes(value: JsValue) -> Vec<u8> {
    value.dyn_ref().map_or(vec![0; 2], Uint8Array::to_vec)
}

impl Transaction for IndexedDbTransaction {
    fn get_keys(&self, store: ObjectStore, first: u32) -> Reply<Vec<u32>> {
        let request =
            self.select_range(store, first, u32::MAX).and_then(|(store, range)| store.get_all_keys_with_key(&range));
        self.read_result(request, |keys| keys.unchecked_into::<Array>().iter().map(to_key).collect())
    }

    fn get_range(&self, store: ObjectStore, first: u32, last: u32) -> Reply<Vec<Vec<u8>>> {
        let request = self.select_range(store, first, last).and_then(|(store, range)| store.get_all_with_key(&range));
        self.read_result(request, |values| values.unchecked_into::<Array>().iter().map(to_bytes).collect())
    }

    fn put(&self, store: ObjectStore, key: Option<u32>, bytes: &[u8]) -> Reply<u32> {
        let (value, key) = (Uint8Array::from(bytes), key.map_or(JsValue::UNDEFINED, JsValue::from));
        self.read_result(self.object_store(store).and_then(|store| store.put_with_key(&value, &key)), to_key)
    }

    fn delete(&self, store: ObjectStore, first: u32, last: u32) -> Result<(), Error> {
        self.select_range(store, first, last)
            .and_then(|(store, range)| store.delete(&range))
            .map(drop)
            .map_err(to_storage_error)
    }

    fn commit(&self) -> Reply<()> {
        self.committed.set(true);
        // It throws when the transaction has failed already, which `ended` then reports.
        self.transaction.unchecked_ref::<Committable>().commit().ok();
        let (ended, transaction) = (JsFuture::from(self.ended.clone()), self.transaction.clone());
        Box::pin(async move {
            let complete = ended.await.is_ok_and(|event| event.unchecked_into::<Event>().type_() == "complete");
            if complete { Ok(()) } else { Err(to_storage_error(transaction.error())) }
        })
    }
}

impl Drop for IndexedDbTransaction {
    fn drop(&mut self) {
        if !self.committed.get() {
            self.transaction.abort().ok();
        }
    }
}

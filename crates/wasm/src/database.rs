//! The connection to IndexedDB: opened with a timeout, closed on a version change, and reopened on demand.

use js_sys::{Function, Promise};
use penchant::{
    Error, ErrorCode,
    internal::{FORMAT, ObjectStore, Reply},
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DomException, Event, IdbDatabase, IdbFactory, IdbObjectStoreParameters, IdbRequest, IdbTransaction};

/// The object stores, in the order of `ObjectStore`.
pub const OBJECT_STORES: [&str; 3] = ["journal", "pages", "state"];
const OPEN_TIMEOUT_MS: u32 = 4000;

#[wasm_bindgen]
extern "C" {
    /// Pages, workers and service workers all have it; reading it may throw.
    #[wasm_bindgen(catch, js_namespace = Reflect, js_name = get)]
    fn global_property(global: &js_sys::Object, name: &str) -> Result<IdbFactory, JsValue>;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, ms: u32) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: &JsValue);
}

/// Converts a `DOMException`. Its message is dropped, because it may quote a stored value.
pub fn to_storage_error(thrown: impl Into<JsValue>) -> Error {
    match thrown.into().dyn_ref().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => {
            Error::new(ErrorCode::StorageFull, "the disk is full; free some space to store again")
        }
        Some("VersionError") => Error::new(
            ErrorCode::NewerData,
            "a newer Penchant stored this profile, so it is left alone; reload or update",
        ),
        _ => Error::new(ErrorCode::StorageLost, "IndexedDB failed; new events stay in memory until it works again"),
    }
}

/// Resolves once the request has succeeded or failed, or its transaction is aborted: Firefox drops the events of a
/// page in the back/forward cache, and `js/profile/page-lifecycle.ts` replaces only those of transactions.
pub fn wait_for_request(request: &IdbRequest) -> impl Future<Output = ()> + use<> {
    let mut listening = None;
    let completed = JsFuture::from(Promise::new(&mut |resolve, _| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
        if let Some(transaction) = request.transaction() {
            transaction.add_event_listener_with_callback("abort", &resolve).ok();
            listening = Some((transaction, resolve));
        }
    }));
    async {
        completed.await.ok();
        // The listener would keep the result in memory until the transaction ends.
        listening.map(|(transaction, resolve)| transaction.remove_event_listener_with_callback("abort", &resolve));
    }
}

/// Calls `function` now. The reply waits for the promise that it returns, if any, and ignores a rejection.
pub fn call_async(function: &Function) -> Reply<()> {
    let promise = function.call0(&JsValue::UNDEFINED).and_then(JsValue::dyn_into::<Promise>).map(JsFuture::from);
    Box::pin(async {
        if let Ok(promise) = promise {
            _ = promise.await;
        }
        Ok(())
    })
}

#[derive(Clone, Default)]
enum ConnectionState {
    #[default]
    Closed,
    /// The promise resolves when the request ends or times out.
    Connecting(Promise),
    Open(IdbDatabase),
    Failed(Error),
}

/// The callbacks that `js/profile/page-lifecycle.ts` provides. The defaults do nothing.
#[derive(Default)]
pub struct DatabaseHooks {
    /// Called when the connection is closed from outside, or opens after the timeout.
    pub on_connection_change: Function,
    /// Returns a promise while the page is in the back/forward cache.
    pub wait_until_shown: Function,
    /// Called with each new transaction.
    pub on_transaction: Function,
    /// See [`penchant::internal::Store::reclaim_space`].
    pub reclaim_space: Function,
}

pub struct Database {
    name: String,
    state: RefCell<ConnectionState>,
    /// Whether opening has timed out for a caller.
    has_timed_out: Cell<bool>,
    hooks: DatabaseHooks,
}

impl Database {
    pub fn new(profile: &str, hooks: DatabaseHooks) -> Rc<Self> {
        Rc::new(Self {
            name: format!("penchant:{profile}"),
            state: RefCell::default(),
            has_timed_out: Cell::new(false),
            hooks,
        })
    }

    pub fn connection(&self) -> Option<IdbDatabase> {
        match &*self.state.borrow() {
            ConnectionState::Open(connection) => Some(connection.clone()),
            _ => None,
        }
    }

    /// A page in the back/forward cache is frozen, so a transaction that it began would block every other page.
    pub async fn wait_until_shown(&self) {
        _ = call_async(&self.hooks.wait_until_shown).await;
    }

    /// Lets the page abort `transaction` if the person leaves, or the wasm traps.
    pub fn track_transaction(&self, transaction: &IdbTransaction) {
        self.hooks.on_transaction.call1(&JsValue::UNDEFINED, transaction).ok();
    }

    pub fn close(&self) {
        if let ConnectionState::Open(connection) = self.state.take() {
            connection.close();
        }
    }

    pub fn reclaim_space(&self) -> Reply<()> {
        call_async(&self.hooks.reclaim_space)
    }

    pub async fn connect(self: Rc<Self>) -> Result<IdbDatabase, Error> {
        let state = self.state.borrow().clone();
        JsFuture::from(if let ConnectionState::Connecting(connecting) = state {
            connecting
        } else {
            self.start_connecting()
        })
        .await
        .ok();
        match self.state.borrow().clone() {
            ConnectionState::Open(connection) => Ok(connection),
            ConnectionState::Failed(error) => Err(error),
            _ => {
                self.has_timed_out.set(true);
                Err(Error::new(ErrorCode::StorageBlocked, "IndexedDB does not answer; close this site's other tabs"))
            }
        }
    }

    fn start_connecting(self: &Rc<Self>) -> Promise {
        self.close();
        let connecting = Promise::new(&mut |resolve, _| {
            let (database, timer) = (self.clone(), set_timeout(&resolve, OPEN_TIMEOUT_MS));
            spawn_local(async move {
                let opened = database.open().await;
                let (is_expected, is_late) =
                    (matches!(*database.state.borrow(), ConnectionState::Connecting(_)), database.has_timed_out.take());
                database.state.replace(opened.map_or_else(ConnectionState::Failed, ConnectionState::Open));
                if !is_expected {
                    database.close();
                } else if is_late && database.connection().is_some() {
                    database.hooks.on_connection_change.call0(&JsValue::UNDEFINED).ok();
                }
                clear_timeout(&timer);
                resolve.call0(&JsValue::UNDEFINED).ok();
            });
        });
        self.state.replace(ConnectionState::Connecting(connecting.clone()));
        connecting
    }

    async fn open(self: &Rc<Self>) -> Result<IdbDatabase, Error> {
        let to_unavailable =
            |_| Error::new(ErrorCode::NoStorage, "IndexedDB is missing or forbidden; the profile lives in memory");
        let request = global_property(&js_sys::global(), "indexedDB")
            .and_then(|factory| factory.open_with_u32(&self.name, FORMAT as u32))
            .map_err(to_unavailable)?;
        request.set_onupgradeneeded(Some(&create_handler(|request| drop(create_object_stores(request)))));
        wait_for_request(&request).await;
        if let Some(error) = request.error().map_err(to_unavailable)? {
            let error = to_storage_error(error);
            return Err(if error.code == ErrorCode::StorageLost { to_unavailable(JsValue::NULL) } else { error });
        }

        let connection: IdbDatabase = request.result().map_err(to_unavailable)?.unchecked_into();
        let database = Rc::downgrade(self);
        // An open connection would block another tab's upgrade or deletion.
        let close_connection = create_handler(move |connection| {
            connection.unchecked_ref::<IdbDatabase>().close();
            database.upgrade().map(|database| database.hooks.on_connection_change.call0(&JsValue::UNDEFINED));
        });
        connection.set_onversionchange(Some(&close_connection));
        connection.set_onclose(Some(&close_connection));
        // A first request, so that the timeout also covers a tab that has frozen in the middle of a transaction.
        self.wait_until_shown().await;
        let state = OBJECT_STORES[ObjectStore::State as usize];
        let reading = connection.transaction_with_str(state).inspect(|reading| self.track_transaction(reading));
        if let Ok(request) = reading.and_then(|reading| reading.object_store(state)?.count()) {
            wait_for_request(&request).await;
        }
        Ok(connection)
    }
}

/// `handle` is given the event's target. It must not capture that target, because the garbage collector cannot see a
/// reference cycle through the wasm.
fn create_handler(handle: impl Fn(JsValue) + 'static) -> Function {
    let listener = move |event: JsValue| handle(event.unchecked_into::<Event>().target().into());
    Closure::<dyn FnMut(JsValue)>::new(listener).into_js_value().unchecked_into()
}

/// Creates the missing object stores. The core upgrades their contents.
fn create_object_stores(request: JsValue) -> Result<(), JsValue> {
    let connection: IdbDatabase = request.unchecked_into::<IdbRequest>().result()?.unchecked_into();
    for name in OBJECT_STORES.into_iter().filter(|name| !connection.object_store_names().contains(name)) {
        let parameters = IdbObjectStoreParameters::new();
        parameters.set_auto_increment(name == OBJECT_STORES[ObjectStore::Journal as usize]);
        connection.create_object_store_with_optional_parameters(name, &parameters)?;
    }
    Ok(())
}

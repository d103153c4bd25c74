//! Opening and closing a profile, and synchronizing it with its store.

use super::meaning::Pack;
use crate::{
    Core,
    database::{Database, DatabaseHooks, call_async},
    indexeddb::IndexedDb,
    input::read,
    now,
    output::{Task, Thrown, serialize_result, to_ts},
};
use js_sys::Function;
use penchant::internal::{CoreOptions, Engine, Status, Store, YieldNow};
use std::rc::Rc;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "export interface Host {
    /** Returns a promise if other tasks are due to run. */
    yieldNow(): Promise<void> | undefined;
    onConnectionChange(): void;
    waitUntilShown(): Promise<void> | undefined;
    onTransaction(transaction: unknown): void;
    reclaimSpace(): Promise<void>;
}";

#[wasm_bindgen]
extern "C" {
    /// The callbacks into JavaScript. See [`DatabaseHooks`].
    #[wasm_bindgen(typescript_type = "Host")]
    pub type SessionHost;
    #[wasm_bindgen(method, getter, js_name = yieldNow)]
    fn yield_now(this: &SessionHost) -> Function;
    #[wasm_bindgen(method, getter, js_name = onConnectionChange)]
    fn on_connection_change(this: &SessionHost) -> Function;
    #[wasm_bindgen(method, getter, js_name = waitUntilShown)]
    fn wait_until_shown(this: &SessionHost) -> Function;
    #[wasm_bindgen(method, getter, js_name = onTransaction)]
    fn on_transaction(this: &SessionHost) -> Function;
    #[wasm_bindgen(method, getter, js_name = reclaimSpace)]
    fn reclaim_space(this: &SessionHost) -> Function;
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, options: Ts<CoreOptions>, pack: Option<Pack>, host: &SessionHost) -> Result<Core, Thrown> {
        crate::register_base_host();
        let (limits, hold_out) = read::<CoreOptions>(options, "the options")?.validate()?;
        let host_yield = host.yield_now();
        let yield_now: YieldNow = Rc::new(move || call_async(&host_yield));
        let hooks = DatabaseHooks {
            on_connection_change: host.on_connection_change(),
            wait_until_shown: host.wait_until_shown(),
            on_transaction: host.on_transaction(),
            reclaim_space: host.reclaim_space(),
        };
        let engine = Engine::new(yield_now, pack.map(|pack| pack.0), limits, hold_out);
        Ok(Self { engine: Rc::new(engine), database: Database::new(name, hooks) })
    }

    #[wasm_bindgen(unchecked_return_type = "Task<void>")]
    pub fn open(&self, durable: bool) -> Task {
        let store = durable.then(|| self.create_store());
        self.task(|engine| async move {
            engine.open(store, now()).await;
            serialize_result(Ok(()))
        })
    }

    /// Loads the profile from IndexedDB again, or moves it there.
    #[wasm_bindgen(unchecked_return_type = "Task<boolean>")]
    pub fn store(&self) -> Task {
        let store = self.create_store();
        self.task(|engine| async move { serialize_result(Ok(engine.move_to(store, now()).await)) })
    }

    /// Applies other tabs' changes.
    #[wasm_bindgen(unchecked_return_type = "Task<void>")]
    pub fn refresh(&self) -> Task {
        self.task(|engine| async move {
            engine.refresh(now()).await;
            serialize_result(Ok(()))
        })
    }

    /// Whether the passing of time has outdated the model. `refresh` updates it.
    #[wasm_bindgen(js_name = isStale)]
    pub fn is_stale(&self) -> bool {
        self.engine.is_stale(now())
    }

    pub fn status(&self) -> Ts<Status> {
        to_ts(&self.engine.status())
    }

    pub fn close(&self) {
        self.database.close();
    }

    fn create_store(&self) -> Rc<dyn Store> {
        Rc::new(IndexedDb(self.database.clone()))
    }
}

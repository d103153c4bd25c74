//! The boundary with JavaScript. It converts, calls the engine, and converts back.
//!
//! Each file in `methods` adds one group of methods to [`Core`], for the file of the same name in `js/profile`.
#![cfg(target_arch = "wasm32")]

pub mod database;
pub mod indexeddb;
mod input;
mod methods;
mod output;
mod packed;

use database::Database;
use output::Task;
use penchant::{Error, internal::Engine};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Smaller and faster than the standard allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A custom section, whose name lets the bindings check the wasm's version.
#[unsafe(link_section = concat!("penchant ", env!("CARGO_PKG_VERSION")))]
#[used]
static VERSION: [u8; 1] = [0];

/// One open profile.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Core {
    engine: Rc<Engine>,
    database: Rc<Database>,
}

impl Core {
    /// Wraps asynchronous `work` on the engine as a task, which starts when JavaScript's queue calls it.
    fn task<Work>(&self, work: impl FnOnce(Rc<Engine>) -> Work) -> Task
    where
        Work: Future<Output = Result<JsValue, Error>> + 'static,
    {
        Task::new(Box::pin(work(self.engine.clone())))
    }
}

/// Tells the core that relative URLs are on the host of this document or worker, if there is one.
fn register_base_host() {
    let get_property = |object: &JsValue, name: &str| js_sys::Reflect::get(object, &name.into()).ok();
    let hostname = get_property(&js_sys::global(), "location").and_then(|location| get_property(&location, "hostname"));
    hostname.and_then(|hostname| hostname.as_string()).inspect(|hostname| penchant::internal::set_base_host(hostname));
}

fn now() -> i64 {
    js_sys::Date::now() as i64
}

/// A debug build logs the location of a panic. The panic's message is left out, as it may quote a title.
#[cfg(debug_assertions)]
#[wasm_bindgen(js_name = reportPanics, skip_typescript, start)]
pub fn report_panics() {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = console)]
        fn error(message: &str);
    }
    std::panic::set_hook(Box::new(|panic| {
        panic.location().inspect(|location| error(&format!("Penchant panicked at {location}")));
    }));
}

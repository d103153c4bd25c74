//! Learning from events.

use crate::{
    Core, now,
    output::{Task, Thrown, serialize_result},
    packed::Packed,
};
use wasm_bindgen::prelude::*;

/// The events of one call to `learn`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Batch(penchant::internal::EventBatch);

#[wasm_bindgen]
impl Batch {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

#[wasm_bindgen]
impl Core {
    /// Validates some events and adds them to `batch`.
    pub fn stage(&self, batch: &mut Batch, events: &Packed) -> Result<(), Thrown> {
        let now = now();
        Ok(events.for_each_event(&mut |event| self.engine.stage_event(&mut batch.0, event?, now))?)
    }

    /// Starts the write of a small batch without waiting for earlier tasks.
    #[wasm_bindgen(js_name = startAppend)]
    pub fn start_append(&self, batch: &mut Batch) {
        self.engine.start_append(&mut batch.0);
    }

    #[wasm_bindgen(unchecked_return_type = "Task<boolean>")]
    pub fn learn(&self, batch: Batch) -> Task {
        self.task(|engine| async move { serialize_result(Ok(engine.learn(batch.0, now()).await)) })
    }
}

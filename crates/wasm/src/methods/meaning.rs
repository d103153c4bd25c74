//! Meaning packs.

use crate::{
    Core, now,
    output::{Task, Thrown, serialize_result},
};
use penchant::Meaning;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Pack(pub(crate) Arc<Meaning>);

#[wasm_bindgen]
impl Pack {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Pack, Thrown> {
        Ok(Self(Arc::new(Meaning::from_bytes(bytes)?)))
    }

    pub fn dimensions(&self) -> usize {
        self.0.dimensions()
    }

    /// Returns a new handle on the same pack, for a call that takes ownership.
    pub fn share(&self) -> Pack {
        Self(self.0.clone())
    }
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = setMeaning, unchecked_return_type = "Task<void>")]
    pub fn set_meaning(&self, pack: Option<Pack>) -> Task {
        self.task(|engine| async move {
            engine.set_meaning(pack.map(|pack| pack.0), now()).await;
            serialize_result(Ok(()))
        })
    }
}

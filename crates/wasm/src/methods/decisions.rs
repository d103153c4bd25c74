//! The user's explicit feedback on items: rules, likes and dislikes.

use crate::{
    Core,
    output::{Thrown, to_ts},
    packed::Packed,
};
use penchant::Decision;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Decisions(Vec<Decision>);

#[wasm_bindgen]
impl Core {
    pub fn decisions(&self, items: &Packed) -> Result<Ts<Decisions>, Thrown> {
        let (items, view) = (items.items()?, self.engine.view());
        Ok(to_ts(&Decisions(self.engine.ranker(&view).decisions(&items))))
    }
}

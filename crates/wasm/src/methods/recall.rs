//! History search.

use super::item::StoredItem;
use crate::{
    Core,
    input::read,
    now,
    output::{Task, Thrown, serialize_result},
};
use penchant::{Recalled, internal::check_range};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
pub struct RecallOptions {
    /// Default: 10. At most 1,000.
    #[tsify(optional)]
    limit: Option<f64>,
    /// The time at which frecency is evaluated. Default: now.
    #[tsify(optional)]
    time: Option<i64>,
}

/// A page that the person opened.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "Recalled")]
pub struct RecalledOutput {
    /// As it was last stored. Pass its `url` to `forget({ url })`.
    item: StoredItem,
    /// When it was last opened.
    time: i64,
    /// How often it was opened.
    visits: u32,
    /// The URL that opens it. Absent when that needs a redacted part of the URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    /// Present when it was found by its subject, and not by its words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "true")]
    by_meaning: Option<bool>,
}

impl From<Recalled> for RecalledOutput {
    fn from(Recalled { item, time, visits, by_meaning, .. }: Recalled) -> Self {
        let link = item.link();
        Self { item: item.into(), time, visits, link, by_meaning: by_meaning.then_some(true) }
    }
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Task<Recalled[]>")]
    pub fn recall(&self, query: JsValue, options: Ts<RecallOptions>) -> Result<Task, Thrown> {
        let query: String = read(query, "query")?;
        let RecallOptions { limit, time } = read(options, "the options")?;
        let limit = check_range(limit, 0.0..=1e3, "limit must be from 0 to 1,000")?.unwrap_or(10.0) as usize;
        Ok(self.task(|engine| async move {
            let now = now();
            let found = engine.recall(&query, limit, time.unwrap_or(now), now).await?;
            serialize_result(Ok(found.into_iter().map(RecalledOutput::from).collect::<Vec<_>>()))
        }))
    }
}

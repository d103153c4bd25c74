//! Groups of similar users, and shareable summaries.

use crate::{
    Core,
    input::read,
    now,
    output::{Task, Thrown, serialize_result},
    packed::Packed,
};
use js_sys::JsString;
use penchant::{
    Error,
    internal::{GroupPreferences, score_expertise},
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ items: Packed; favourites: number; weights: number[] }")]
    pub type PackedPreferences;
    #[wasm_bindgen(method, getter)]
    fn items(this: &PackedPreferences) -> Packed;
    #[wasm_bindgen(method, getter)]
    fn favourites(this: &PackedPreferences) -> usize;
    #[wasm_bindgen(method, getter)]
    fn weights(this: &PackedPreferences) -> Vec<f32>;
}

impl PackedPreferences {
    fn read(&self) -> Result<GroupPreferences, Error> {
        Ok(GroupPreferences { items: self.items().items()?, favourites: self.favourites(), weights: self.weights() })
    }
}

#[derive(Deserialize, Tsify)]
pub struct UnreadOptions {
    /// Unix milliseconds. Default: now.
    #[tsify(optional)]
    time: Option<i64>,
    /// Default: 10.
    #[tsify(optional)]
    limit: Option<f64>,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = setGroups)]
    pub fn set_groups(
        &self,
        everyone: &PackedPreferences,
        interaction_count: f32,
        groups: Vec<PackedPreferences>,
    ) -> Result<(), Thrown> {
        let mut group_preferences = Vec::new();
        for group in groups {
            group_preferences.push(group.read()?);
        }
        self.engine.groups().set(everyone.read()?, interaction_count, &group_preferences);
        Ok(())
    }

    /// Returns the resemblance to each group.
    pub fn resembles(&self) -> Vec<f32> {
        let view = self.engine.view();
        view.groups.compute_resemblance(&view.state.timeline.model)
    }

    /// Returns the indexes of the unopened `favourites`, best first.
    pub fn unread(&self, favourites: &Packed, options: Ts<UnreadOptions>) -> Result<Vec<usize>, Thrown> {
        let UnreadOptions { time, limit } = read(options, "the options")?;
        let mut order = self.engine.ranker(&self.engine.view()).unread(&favourites.items()?, time.unwrap_or_else(now));
        order.truncate(limit.unwrap_or(10.0) as usize);
        Ok(order)
    }

    #[wasm_bindgen(js_name = startFrom)]
    pub fn start_from(&self, name: String, preferences: Option<PackedPreferences>) -> Result<(), Thrown> {
        let (preferences, meaning) =
            (preferences.map(|preferences| preferences.read()).transpose()?, self.engine.view().meaning.clone());
        self.engine.groups().start_from(name, preferences.as_slice(), meaning.as_deref());
        Ok(())
    }

    pub fn knowledge(&self, preferences: &PackedPreferences, subject: JsString) -> Result<f32, Thrown> {
        let subject: Option<String> = read(subject, "subject")?;
        Ok(score_expertise(preferences.read()?, &subject.unwrap_or_default(), self.engine.view().meaning.as_deref()))
    }

    /// Resolves to the weighted words and tags of a shareable summary.
    #[wasm_bindgen(unchecked_return_type = "Task<{ label: string; weight: number }[][]>")]
    pub fn share(&self) -> Task {
        self.task(|engine| async move { serialize_result(engine.share(now()).await.map(Vec::from)) })
    }
}

//! Reading and changing interests, rules and settings.

use crate::{
    Core,
    input::read,
    now,
    output::{Task, Thrown, serialize_result, to_js, to_ts},
};
use js_sys::{Array, JsString, Object};
use penchant::{Action, Error, ErrorCode, Rule, Settings, SettingsChange, Target};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A rule whose action does not matter.
#[derive(Deserialize)]
struct RuleTarget {
    kind: Target,
    value: String,
    action: Option<Action>,
}

#[derive(Serialize, Tsify)]
pub struct InterestRemoval {
    stored: bool,
    #[serde(serialize_with = "serde_wasm_bindgen::preserve::serialize")]
    #[tsify(type = "Task<boolean>")]
    undo: Task,
}

/// `input::read` does not serve here, because it reads only known keys and truncates text.
fn read_values(values: &JsValue) -> Option<Vec<(String, Option<String>)>> {
    let entries = Object::entries(Object::try_from(values).filter(|values| !values.is_array())?);
    let read_entry = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        let text = entry.get(1);
        Some((entry.get(0).as_string()?, if text.is_null_or_undefined() { None } else { Some(text.as_string()?) }))
    };
    entries.iter().map(read_entry).collect()
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Task<unknown>")]
    pub fn summary(&self) -> Task {
        self.task(|engine| async move { serialize_result(Ok(engine.summary(now()).await)) })
    }

    #[wasm_bindgen(js_name = addInterest, unchecked_return_type = "Task<boolean>")]
    pub fn add_interest(&self, text: JsString) -> Result<Task, Thrown> {
        let text: String = read(text, "text")?;
        Ok(self.task(|engine| async move { serialize_result(engine.add_interest(&text, now()).await) }))
    }

    #[wasm_bindgen(js_name = removeInterest, unchecked_return_type = "Task<InterestRemoval>")]
    pub fn remove_interest(&self, id: JsString) -> Result<Task, Thrown> {
        let (id, core): (String, _) = (read(id, "id")?, self.clone());
        Ok(self.task(|engine| async move {
            let (stored, undo) = engine.remove_interest(&id, now()).await?;
            serialize_result(Ok(InterestRemoval {
                stored,
                undo: core.task(|engine| async move { serialize_result(engine.apply_edit(undo, now()).await) }),
            }))
        }))
    }

    #[wasm_bindgen(unchecked_return_type = "Rule[]")]
    pub fn rules(&self) -> JsValue {
        to_js(&self.engine.rules())
    }

    #[wasm_bindgen(js_name = setRules, unchecked_return_type = "Task<boolean>")]
    pub fn set_rules(&self, rules: JsValue) -> Result<Task, Thrown> {
        let rules = read(rules, "a rule")?;
        Ok(self.task(|engine| async move { serialize_result(engine.set_rules(rules, now()).await) }))
    }

    #[wasm_bindgen(js_name = removeRules, unchecked_return_type = "Task<boolean>")]
    pub fn remove_rules(&self, targets: JsValue) -> Result<Task, Thrown> {
        let rule = |RuleTarget { kind, value, action }| Rule { kind, value, action: action.unwrap_or(Action::Block) };
        let rules = read::<Vec<_>>(targets, "a rule")?.into_iter().map(rule).collect::<Vec<_>>();
        Ok(self.task(|engine| async move { serialize_result(engine.remove_rules(rules, now()).await) }))
    }

    #[wasm_bindgen(unchecked_return_type = "[string, string][]")]
    pub fn values(&self) -> JsValue {
        to_js(&self.engine.values())
    }

    #[wasm_bindgen(js_name = setValues, unchecked_return_type = "Task<boolean>")]
    pub fn set_values(&self, values: JsValue) -> Result<Task, Thrown> {
        let values = read_values(&values)
            .ok_or_else(|| Error::new(ErrorCode::InvalidOption, "values must be an object of strings and nulls"))?;
        Ok(self.task(|engine| async move { serialize_result(engine.set_values(values, now()).await) }))
    }

    pub fn settings(&self) -> Ts<Settings> {
        to_ts(&self.engine.view().state.settings)
    }

    #[wasm_bindgen(unchecked_return_type = "Task<boolean>")]
    pub fn configure(&self, settings: JsValue) -> Result<Task, Thrown> {
        let change: SettingsChange = read(settings, "the settings")?;
        Ok(self.task(|engine| async move { serialize_result(engine.configure(change, now()).await) }))
    }
}

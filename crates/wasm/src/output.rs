//! The return types of methods: values, errors and deferred tasks.

use penchant::{Error, internal::Reply};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).expect("results hold only plain data and safe integers")
}

/// `to_js`, for a type that has a TypeScript declaration.
pub fn to_ts<T: Serialize + Tsify>(value: &T) -> Ts<T> {
    Ts::new_unchecked(to_js(value))
}

/// `to_js`, for the result of a task.
pub fn serialize_result(result: Result<impl Serialize, Error>) -> Result<JsValue, Error> {
    result.map(|value| to_js(&value))
}

/// The core's error, as JavaScript catches it.
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        to_js(&error)
    }
}

#[wasm_bindgen(typescript_custom_section)]
const TASK: &str = "export type Task<T> = () => Promise<T>;";

#[wasm_bindgen]
extern "C" {
    /// A function that starts some work and returns its promise. A method reads its input at once and returns a task,
    /// so that the caller's objects may change while the work waits. A profile's tasks must run one at a time.
    pub type Task;
}

impl Task {
    pub fn new(work: Reply<JsValue>) -> Self {
        Closure::once_into_js(|| future_to_promise(async { Ok(work.await.map_err(Thrown)?) })).unchecked_into()
    }
}

//! Export and import.

use crate::{
    Core,
    input::read,
    now,
    output::{Task, Thrown, serialize_result},
};
use js_sys::Function;
use penchant::internal::{ExportOptions, Importer};
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// The part of an export that has been parsed so far.
#[wasm_bindgen]
#[derive(Default)]
pub struct ImportBuffer(Importer);

#[wasm_bindgen]
impl ImportBuffer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `lines` must be whole lines in UTF-8.
    #[wasm_bindgen(js_name = readLines)]
    pub fn read_lines(&mut self, lines: &[u8]) -> Result<(), Thrown> {
        Ok(self.0.read_lines(str::from_utf8(lines).unwrap_or_default())?)
    }
}

#[wasm_bindgen]
impl Core {
    /// Calls `write` with each line of the export, so that the whole text is never in the wasm's memory.
    #[wasm_bindgen(js_name = exportTo, unchecked_return_type = "Task<void>")]
    pub fn export_to(&self, write: Function, options: Ts<ExportOptions>, note: String) -> Result<Task, Thrown> {
        let scope = read::<ExportOptions>(options, "the options")?.to_scope();
        let write_line = move |line: &str| drop(write.call1(&JsValue::UNDEFINED, &line.into()));
        Ok(self.task(|engine| async move { serialize_result(engine.export(scope, &note, now(), write_line).await) }))
    }

    #[wasm_bindgen(js_name = importFrom, unchecked_return_type = "Task<Report>")]
    pub fn import_from(&self, buffer: ImportBuffer) -> Task {
        self.task(|engine| async move { serialize_result(engine.import(buffer.0, now()).await) })
    }

    #[wasm_bindgen(js_name = previewImport, unchecked_return_type = "Task<Report>")]
    pub fn preview_import(&self, buffer: ImportBuffer) -> Task {
        self.task(|engine| async move { serialize_result(engine.preview_import(buffer.0, now()).await) })
    }
}

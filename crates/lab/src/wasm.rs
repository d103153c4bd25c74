//! The boundary with JavaScript. Results cross it as JSON; `js/logs/wasm.ts` is its one user.

use super::{AnalysisTarget, DateOrder, Host, Log};
use penchant::{Error, ErrorCode, Item, Meaning};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, Cursor, Read};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsHost;

    /// The log's next bytes, as UTF-8; none at its end.
    #[wasm_bindgen(method)]
    fn read(this: &JsHost) -> Vec<u8>;

    #[wasm_bindgen(method, js_name = progress)]
    fn report(this: &JsHost, share: f64);

    #[wasm_bindgen(method, js_name = utcOffsetMs)]
    fn offset(this: &JsHost, time: f64) -> f64;
}

impl Host for JsHost {
    fn progress(&self, done: usize, total: usize) {
        self.report(done as f64 / total as f64);
    }

    fn utc_offset_ms(&self, time: i64) -> i64 {
        self.offset(time as f64) as i64
    }
}

struct HostReader<'a>(&'a JsHost, Cursor<Vec<u8>>);

impl Read for HostReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            self.1 = Cursor::new(self.0.read());
        }
        self.1.read(buffer)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always encodes")
}

/// The core's error, as JavaScript catches it.
pub struct JsFailure(Error);

impl From<Error> for JsFailure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<JsFailure> for JsValue {
    fn from(JsFailure(error): JsFailure) -> Self {
        serde_wasm_bindgen::to_value(&error).unwrap_or_default()
    }
}

fn parse_request<T: DeserializeOwned>(request: &str) -> Result<T, Error> {
    serde_json::from_str(request).map_err(|error| Error::new(ErrorCode::InvalidItem, error.to_string()))
}

/// `request` is the JSON of `[[url, title][], siteNames]`. Returns the JSON of the titles without a site's name.
#[wasm_bindgen(js_name = stripSiteNames)]
pub fn strip_site_names(request: &str) -> Result<String, JsFailure> {
    let (pages, site_names): (Vec<(String, String)>, Vec<String>) = parse_request(request)?;
    let mut items: Vec<_> = pages.into_iter().map(|(url, title)| Item::page(url, title)).collect();
    penchant::internal::strip_site_names(&mut items, &site_names);
    Ok(json(&items.iter().map(|item| &item.title).collect::<Vec<_>>()))
}

#[wasm_bindgen(js_name = RelatedPageFinder)]
#[derive(Default)]
pub struct JsRelatedPageFinder(super::RelatedPageFinder);

#[wasm_bindgen(js_class = RelatedPageFinder)]
impl JsRelatedPageFinder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `page` is a `PageText` as JSON.
    #[wasm_bindgen(js_name = addPage)]
    pub fn add_page(&mut self, page: &str) -> Result<(), JsFailure> {
        self.0.add_page(parse_request(page)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = findRelated)]
    pub fn find_related(self, host: &JsHost) -> String {
        json(&self.0.find_related(host))
    }
}

/// `request` is the JSON of `[texts, order]`. The result has `{ Ok: time }` or `{ Err: cause }` for each text.
#[wasm_bindgen(js_name = parsePublicationDates)]
pub fn parse_publication_dates(request: &str, host: &JsHost) -> Result<String, JsFailure> {
    let (texts, order): (Vec<String>, Option<DateOrder>) = parse_request(request)?;
    Ok(json(&super::parse_publication_dates(&texts, order, host)))
}

#[wasm_bindgen]
pub struct LoadedLog {
    log: Log,
    host: JsHost,
}

#[wasm_bindgen]
impl LoadedLog {
    /// `options` is `ReadOptions` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(host: JsHost, options: &str) -> Result<LoadedLog, JsFailure> {
        let options =
            serde_json::from_str(options).map_err(|error| Error::new(ErrorCode::InvalidOption, error.to_string()))?;
        Ok(Self { log: Log::read(HostReader(&host, Cursor::default()), &options, &host)?, host })
    }

    pub fn reading(&self) -> String {
        json(&self.log.reading())
    }

    pub fn replay(&self, pack: Option<Vec<u8>>) -> Result<String, JsFailure> {
        let meaning = pack.map(|bytes| Meaning::from_bytes(&bytes)).transpose()?;
        Ok(json(&super::replay(&self.log, meaning.as_ref(), &self.host)?))
    }

    pub fn describe(&self) -> String {
        json(&super::describe(&self.log, &self.host))
    }

    pub fn analyze(&self, index: bool) -> Result<String, JsFailure> {
        Ok(json(&super::analyze(
            &self.log,
            if index { AnalysisTarget::Index } else { AnalysisTarget::Ctr },
            &self.host,
        )?))
    }

    pub fn groups(&self) -> Result<String, JsFailure> {
        Ok(json(&super::build_groups(&self.log, &self.host)?))
    }
}

#[wasm_bindgen(js_name = CatalogueWriter)]
#[derive(Default)]
pub struct JsCatalogueWriter(super::CatalogueWriter);

#[wasm_bindgen(js_class = CatalogueWriter)]
impl JsCatalogueWriter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, json: &str) -> Result<(), JsFailure> {
        Ok(self.0.add(json)?)
    }

    /// Consumes `log`, and returns its `LogMatch` as JSON.
    #[wasm_bindgen(js_name = setLog)]
    pub fn set_log(&mut self, log: LoadedLog) -> Result<String, JsFailure> {
        Ok(json(&self.0.set_log(&log.log)?))
    }

    pub fn write(self, pack: Option<Vec<u8>>, is_full: bool, host: &JsHost) -> Result<WrittenCatalogue, JsFailure> {
        let meaning = pack.map(|bytes| Meaning::from_bytes(&bytes)).transpose()?;
        let (bytes, report) = self.0.write(meaning, is_full, host)?;
        Ok(WrittenCatalogue { bytes, report: json(&report) })
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct WrittenCatalogue {
    pub bytes: Vec<u8>,
    /// The `TrainingReport` as JSON, or `null` without a log.
    pub report: String,
}

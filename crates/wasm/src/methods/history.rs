//! Listing, deleting and quarantining events. In each call, `item` holds the packed `item` option, or nothing.

use crate::{
    Core,
    input::read,
    now,
    output::{Task, Thrown, serialize_result},
    packed::Packed,
};
use penchant::{
    Error,
    internal::{DeletionTarget, Forget, HistoryOptions, RedactedUrl, SiteSet, parse_site},
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

fn read_deletion_target(what: Ts<Forget>, item: &Packed) -> Result<DeletionTarget, Error> {
    read::<Forget>(what, "what to forget")?.validate(item.items()?.pop())
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Task<HistoryEntry[]>")]
    pub fn history(&self, options: Ts<HistoryOptions>, item: &Packed) -> Result<Task, Thrown> {
        let (selection, limit, after) =
            read::<HistoryOptions>(options, "the options")?.validate(item.items()?.pop())?;
        Ok(self.task(|engine| async move {
            serialize_result(engine.history(selection, limit, after.as_deref(), now()).await)
        }))
    }

    #[wasm_bindgen(unchecked_return_type = "Task<number>")]
    pub fn forget(&self, what: Ts<Forget>, item: &Packed) -> Result<Task, Thrown> {
        let target = read_deletion_target(what, item)?;
        Ok(self.task(|engine| async move { serialize_result(engine.forget(target, now()).await) }))
    }

    #[wasm_bindgen(js_name = countForget, unchecked_return_type = "Task<number>")]
    pub fn count_forget(&self, what: Ts<Forget>, item: &Packed) -> Result<Task, Thrown> {
        let target = read_deletion_target(what, item)?;
        Ok(self.task(|engine| async move { serialize_result(engine.count_forget(target, now()).await) }))
    }

    #[wasm_bindgen(unchecked_return_type = "Task<boolean>")]
    pub fn quarantine(&self, what: Ts<Forget>, item: &Packed) -> Result<Task, Thrown> {
        let selection = read::<Forget>(what, "what to quarantine")?.validate_selection(item.items()?.pop())?;
        Ok(self.task(|engine| async move { serialize_result(engine.quarantine(selection, now()).await) }))
    }

    #[wasm_bindgen(js_name = releaseQuarantine, unchecked_return_type = "Task<boolean>")]
    pub fn release_quarantine(&self) -> Task {
        self.task(|engine| async move { serialize_result(engine.release_quarantine(now()).await) })
    }

    /// 1 for each of `urls` that is on one of `sites`.
    #[wasm_bindgen(js_name = onSites)]
    pub fn on_sites(&self, sites: JsValue, urls: JsValue) -> Result<Vec<u8>, Thrown> {
        let mut names: Vec<String> = read(sites, "sites")?;
        for name in &mut names {
            *name = parse_site(name, "each of sites")?;
        }
        let sites = SiteSet::new(&names);
        Ok(read::<Vec<String>>(urls, "urls")?.iter().map(|url| sites.covers_url(url).into()).collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = pageKeys, unchecked_return_type = "string[]")]
    pub fn page_keys(&self, urls: JsValue) -> Result<js_sys::Array, Thrown> {
        let key = |url: &String| JsValue::from(RedactedUrl::new(url).page_hash().to_string());
        Ok(read::<Vec<String>>(urls, "urls")?.iter().map(key).collect())
    }

    #[wasm_bindgen(js_name = registrableDomains)]
    pub fn registrable_domains(&self, urls: JsValue) -> Result<Vec<String>, Thrown> {
        let get_domain = |url: &String| RedactedUrl::new(url).registrable_domain().to_owned();
        Ok(read::<Vec<String>>(urls, "urls")?.iter().map(get_domain).collect())
    }
}

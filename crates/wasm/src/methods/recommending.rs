//! Loading a catalogue, and recommending from it.

use super::{
    item::StoredItem,
    meaning::Pack,
    ranking::{RankOptionsInput, Ranking, read_rank_options, serialize_ranking},
};
use crate::{
    Core,
    input::read,
    now,
    output::{Thrown, to_ts},
    packed::Packed,
};
use penchant::{
    CatalogueEntry,
    internal::{CatalogueEncoder, CatalogueLoader, CatalogueReader, ItemFilter},
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Takes a catalogue's file, chunk by chunk.
#[wasm_bindgen]
pub struct CatalogueFileInput(CatalogueReader);

#[wasm_bindgen]
impl CatalogueFileInput {
    #[wasm_bindgen(constructor)]
    pub fn new(pack: Option<Pack>) -> Self {
        Self(CatalogueReader::new(pack.map(|pack| pack.0)))
    }

    pub fn read(&mut self, bytes: &[u8]) -> Result<(), Thrown> {
        Ok(self.0.read(bytes)?)
    }

    pub fn finish(self) -> Result<CatalogueIndexer, Thrown> {
        Ok(CatalogueIndexer(self.0.finish()?))
    }
}

/// Takes a catalogue's items, block by block.
#[wasm_bindgen]
pub struct CatalogueItemInput(CatalogueEncoder, CatalogueLoader);

#[wasm_bindgen]
impl CatalogueItemInput {
    /// `sample` is spread evenly over all `item_count` items.
    #[wasm_bindgen(constructor)]
    pub fn new(pack: Option<Pack>, sample: &Packed, item_count: usize) -> Result<Self, Thrown> {
        let meaning = pack.map(|pack| pack.0);
        let (encoder, mut loader) =
            (CatalogueEncoder::new(&sample.items()?, meaning.clone()), CatalogueLoader::new(meaning));
        loader.add(encoder.encode_header(item_count))?;
        Ok(Self(encoder, loader))
    }

    /// `popularities` and `groups` are parallel to `block`. NaN and the empty string mean none.
    pub fn add(&mut self, block: &Packed, popularities: &[f32], groups: Vec<String>) -> Result<(), Thrown> {
        let mut entries: Vec<CatalogueEntry> = block.items()?.into_iter().map(CatalogueEntry::from).collect();
        for ((entry, &popularity), group) in entries.iter_mut().zip(popularities).zip(groups) {
            (entry.popularity, entry.group) = ((popularity >= 0.0).then_some(popularity), group);
        }
        let Self(encoder, loader) = self;
        loader.add(encoder.encode_items(&entries)?)?;
        Ok(loader.add(encoder.encode_embeddings(&entries))?)
    }

    pub fn finish(self) -> CatalogueIndexer {
        CatalogueIndexer(self.1)
    }
}

/// Builds a catalogue's indexes in short steps.
#[wasm_bindgen]
pub struct CatalogueIndexer(CatalogueLoader);

#[wasm_bindgen]
impl CatalogueIndexer {
    /// Returns whether any work remains.
    pub fn step(&mut self) -> Result<bool, Thrown> {
        Ok(self.0.step()?)
    }

    pub fn finish(self) -> Result<CatalogueIndex, Thrown> {
        Ok(CatalogueIndex(self.0.finish()?))
    }
}

/// An item of a catalogue's file.
#[derive(Serialize, Tsify)]
pub struct CatalogueRecord {
    item: StoredItem,
    #[tsify(optional)]
    popularity: Option<f32>,
    group: String,
    /// The kept fields as the JSON of an object, or empty.
    fields: String,
}

#[wasm_bindgen]
pub struct CatalogueIndex(penchant::Catalogue);

#[wasm_bindgen]
impl CatalogueIndex {
    pub fn size(&self) -> usize {
        self.0.len()
    }

    #[wasm_bindgen(js_name = getRecord)]
    pub fn get_record(&self, index: usize) -> Ts<CatalogueRecord> {
        let record = self.0.get_record(index);
        let (group, fields) = (record.group.into(), record.fields.into());
        to_ts(&CatalogueRecord { item: record.to_item().into(), popularity: record.popularity, group, fields })
    }

    pub fn find(&self, url: &str) -> Option<usize> {
        self.0.find(url)
    }
}

#[wasm_bindgen]
extern "C" {
    /// Returns those of the given item indexes, or of all items, that pass the caller's filter. It must not throw.
    #[wasm_bindgen(typescript_type = "{ apply(indexes?: Uint32Array): number[] }")]
    pub type JsItemFilter;

    #[wasm_bindgen(method)]
    fn apply(this: &JsItemFilter, indexes: Option<Vec<u32>>) -> Vec<u32>;
}

impl ItemFilter for JsItemFilter {
    fn filter_items(&self, items: &[u32]) -> Vec<u32> {
        self.apply(Some(items.into()))
    }

    fn filter_all(&self, _: u32) -> Vec<u32> {
        self.apply(None)
    }
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "RecommendOptions")]
pub struct RecommendOptionsInput {
    /// Unix milliseconds. Default: now.
    #[tsify(optional)]
    time: Option<i64>,
    /// The number of rows, up to 500. Default: 10.
    #[tsify(optional)]
    limit: Option<usize>,
    /// The number of leading rows to skip, up to 1,000. Default: 0.
    #[tsify(optional)]
    offset: Option<usize>,
    /// The URL of the page that the user is on. It is left out, and counts as just opened. Default: `location.href`.
    #[tsify(optional)]
    current: Option<String>,
    /// Only items that have all of these tags, in any letter case, are recommended.
    #[tsify(optional, type = "readonly string[] | null")]
    tags: Option<Vec<String>>,
    /// Whether items that the user has opened or liked may be recommended. Default: false.
    #[tsify(optional)]
    include_opened: Option<bool>,
}

#[wasm_bindgen]
impl Core {
    pub fn recommend(
        &self,
        catalogue: &CatalogueIndex,
        like: &Packed,
        exclude: &Packed,
        filter: Option<JsItemFilter>,
        options: Ts<RecommendOptionsInput>,
    ) -> Result<Ts<Ranking>, Thrown> {
        let (input, view): (RecommendOptionsInput, _) = (read(options, "the options")?, self.engine.view());
        let mut options = penchant::RecommendOptions::at(input.time.unwrap_or_else(now));
        options.limit = input.limit.unwrap_or(options.limit);
        options.offset = input.offset.unwrap_or_default();
        options.current = input.current.unwrap_or_default();
        options.tags = input.tags.unwrap_or_default();
        options.include_opened = input.include_opened.unwrap_or_default();
        (options.like, options.exclude) = (like.items()?, exclude.items()?);
        let filter = filter.as_ref().map(|filter| filter as &dyn ItemFilter);
        let (rows, reasons): (Vec<_>, _) =
            self.engine.ranker(&view).recommend(&catalogue.0, &options, filter)?.into_iter().unzip();
        Ok(serialize_ranking(&rows, Some(reasons)))
    }

    /// `rank`, or `explain` if `explains`, with the catalogue's signals for the items that it holds.
    #[wasm_bindgen(js_name = rankWithCatalogue)]
    pub fn rank_with_catalogue(
        &self,
        catalogue: &CatalogueIndex,
        items: &Packed,
        options: Ts<RankOptionsInput>,
        explains: bool,
    ) -> Result<Ts<Ranking>, Thrown> {
        let (items, mut options, view) = (items.items()?, read_rank_options(options)?, self.engine.view());
        let ranker = self.engine.ranker(&view);
        ranker.add_catalogue_scores(&catalogue.0, &items, &mut options, explains);
        if !explains {
            return Ok(serialize_ranking(&ranker.rank(&items, &options)?, None));
        }
        let (rows, reasons): (Vec<_>, _) = ranker.explain(&items, &options)?.into_iter().unzip();
        Ok(serialize_ranking(&rows, Some(reasons)))
    }
}

//! Reads what `js/packer.ts` writes. Items and events cross the boundary as one run of texts and one of numbers,
//! which costs a third of reading them property by property.

use crate::{input::read, output::to_ts};
use penchant::{Embedding, Error, ErrorCode, Event, Item, Kind, internal::MAX_ITEMS};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What the packer needs to know, to refuse input before it has read it all.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackingLimits {
    /// In one list.
    items: usize,
    /// In each block of a catalogue.
    block_items: usize,
    /// In one call.
    events: usize,
    /// Of one list, packed.
    list_bytes: usize,
    /// Of one call's events, packed.
    call_bytes: usize,
    /// Maximum characters in a field. The core truncates each field to its own limit.
    text_length: usize,
    tags: usize,
    vector_length: usize,
}

#[wasm_bindgen(js_name = packingLimits)]
pub fn packing_limits() -> Ts<PackingLimits> {
    to_ts(&PackingLimits {
        items: MAX_ITEMS,
        block_items: penchant::internal::BLOCK_ITEMS,
        events: 2_000_000,
        list_bytes: 1 << 28,
        call_bytes: 1 << 30,
        text_length: Item::NAME_BYTES,
        tags: Item::TAGS,
        vector_length: Embedding::MAX_LENGTH,
    })
}

#[wasm_bindgen(typescript_custom_section)]
const PACKED: &str = "export interface Packed {
    /** UTF-8. Each text ends in a NUL. */
    texts: Uint8Array;
    /** NaN stands for a number that was left out. */
    numbers: ArrayLike<number>;
    vectors: ArrayLike<number>[];
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Packed")]
    pub type Packed;
    #[wasm_bindgen(method, getter)]
    fn texts(this: &Packed) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn numbers(this: &Packed) -> Vec<f64>;
    #[wasm_bindgen(method, getter)]
    fn vectors(this: &Packed) -> Vectors;

    /// They stay in JavaScript and are read one at a time, since a list's vectors can come to hundreds of megabytes.
    type Vectors;
    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &Vectors, index: usize) -> Vec<f32>;
}

impl Packed {
    pub fn items(&self) -> Result<Vec<Item>, Error> {
        PackedReader::new(self, &self.texts(), &self.numbers()).read_items()
    }

    pub fn for_each_event(
        &self,
        callback: &mut dyn FnMut(Result<Event, Error>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (texts, numbers) = (self.texts(), self.numbers());
        let mut reader = PackedReader::new(self, &texts, &numbers);
        while reader.numbers.len() > 0 {
            callback(reader.read_event())?;
        }
        Ok(())
    }
}

struct PackedReader<'a> {
    packed: &'a Packed,
    /// The texts that have not been read.
    texts: &'a str,
    numbers: std::slice::Iter<'a, f64>,
}

impl<'a> PackedReader<'a> {
    fn new(packed: &'a Packed, texts: &'a [u8], numbers: &'a [f64]) -> Self {
        Self { packed, texts: str::from_utf8(texts).unwrap_or_default(), numbers: numbers.iter() }
    }

    fn read_str(&mut self) -> &'a str {
        let Some(end) = memchr::memchr(0, self.texts.as_bytes()) else { return "" };
        let (text, rest) = self.texts.split_at(end);
        self.texts = &rest[1..];
        text
    }

    fn read_string(&mut self) -> String {
        self.read_str().to_owned()
    }

    fn read_number(&mut self) -> Option<f64> {
        self.numbers.next().copied().filter(|number| !number.is_nan())
    }

    fn read_count(&mut self) -> usize {
        self.read_number().unwrap_or_default() as usize
    }

    fn read_vec<T>(&mut self, read: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.read_count()).map(|_| read(self)).collect()
    }

    fn read_items(&mut self) -> Result<Vec<Item>, Error> {
        let count = self.read_count();
        let (mut items, mut vector_length) = (Vec::with_capacity(count), None);
        for _ in 0..count {
            let mut item = Item::default();
            (item.id, item.url, item.title, item.text) =
                (self.read_string(), self.read_string(), self.read_string(), self.read_string());
            item.tags = self.read_vec(Self::read_string);
            item.score = self.read_number().map(|score| score as f32).filter(|score| score.is_finite());
            item.published = self.read_number().map(|time| time as i64);
            item.is_public = self.read_count() == 1;
            if let Some(index) = self.read_number() {
                let values = self.packed.vectors().get(index as usize);
                if *vector_length.get_or_insert(values.len()) != values.len() {
                    return Err(Error::new(ErrorCode::InvalidItem, "each vector in a list must have the same length"));
                }
                item.vector = Embedding::new(&values)?;
            }
            items.push(item);
        }
        Ok(items)
    }

    fn read_event(&mut self) -> Result<Event, Error> {
        let invalid = |error: Error| Error::new(ErrorCode::InvalidEvent, error.message);
        let kind = read(self.read_str(), "type").map_err(invalid)?;
        let mut event = Event::list(Vec::new(), Vec::new(), self.read_number().unwrap_or_default() as i64);
        (event.kind, event.ordered) = (kind, false);
        (event.key, event.query) = (self.read_string(), self.read_string());
        event.weight = self.read_number().map(|weight| weight as f32);
        event.items = self.read_items()?;
        event.clicked = self.read_vec(Self::read_count);
        event.dwell_ms = self.read_vec(|reader| reader.read_number().map(|ms| ms as u32));
        if event.kind == Kind::List {
            event.site = self.read_string();
            event.ordered = self.read_count() == 1;
            event.seen = self.read_number().map(|seen| seen as usize);
            event.from = self.read_vec(Self::read_count);
            for _ in 0..self.read_count() {
                let name = Some(self.read_str()).filter(|name| !name.is_empty());
                event.teams.push(read(name, "each of teams").map_err(invalid)?);
            }
        }
        Ok(event)
    }
}

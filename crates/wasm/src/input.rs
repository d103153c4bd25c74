//! Validates a caller's options while it reads them into any type that derives `Deserialize`.
//!
//! serde-wasm-bindgen converts results, but cannot validate input: its errors quote the value, which may be a URL, and
//! it ignores a misspelt field. Here an error names only the field, and an unknown field is rejected.
//!
//! Null counts as absent, so an optional field must be an `Option`. An `i64` is a time, a `usize` an index or a count,
//! an `f64` is not negative, and a single value is accepted as a list of one.

use js_sys::{Array, JsString, Object, Reflect};
use penchant::{Error, ErrorCode, Item, internal::MAX_TIME};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor, value::SeqDeserializer};
use std::{cell::RefCell, collections::HashMap, fmt};
use wasm_bindgen::prelude::*;

const MAX_ENTRIES: u32 = 1_000_000;

type FieldNames = &'static [&'static str];

thread_local! {
    /// Each struct's field names as JavaScript strings, which take longer to create than the fields take to read.
    static JS_NAMES: RefCell<HashMap<*const [&'static str], Array>> = RefCell::default();
}

fn get_js_names(names: FieldNames) -> Array {
    JS_NAMES.with_borrow_mut(|cache| {
        cache.entry(names).or_insert_with(|| names.iter().map(|&name| JsValue::from(name)).collect()).clone()
    })
}

/// `name` is what errors call the value as a whole.
pub fn read<T: DeserializeOwned>(value: impl Into<JsValue>, name: &'static str) -> Result<T, Error> {
    T::deserialize(OptionReader { value: value.into(), name }).map_err(|OptionError(error)| error)
}

#[derive(Debug)]
struct OptionError(Error);

impl OptionError {
    fn new(message: String) -> Self {
        Self(Error::new(ErrorCode::InvalidOption, message))
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for OptionError {}

impl de::Error for OptionError {
    /// Serde's own message is dropped, because it may quote the value.
    fn custom<T>(_: T) -> Self {
        Self::new("a value has the wrong type".into())
    }
}

struct OptionReader {
    value: JsValue,
    name: &'static str,
}

impl OptionReader {
    fn require<T>(&self, value: Option<T>, expected: &str) -> Result<T, OptionError> {
        value.ok_or_else(|| OptionError::new(format!("{} must be {expected}", self.name)))
    }

    fn read_number(&self, is_valid: fn(f64) -> bool, expected: &str) -> Result<f64, OptionError> {
        self.require(self.value.as_f64().filter(|&number| is_valid(number)), expected)
    }

    /// Text is truncated to the length of a URL, the longest that any option uses.
    fn read_text(&self) -> Result<String, OptionError> {
        let text = self.value.dyn_ref::<JsString>().map(|text| text.slice(0, Item::NAME_BYTES as u32).into());
        self.require(text, "a string")
    }

    fn read_variant_index(&self, names: FieldNames) -> Result<u32, OptionError> {
        let index = get_js_names(names).index_of(&self.value, 0).try_into();
        index.or_else(|_| self.require(None, &format!("one of: {}", names.join(", "))))
    }

    fn read_entries(self) -> Result<Vec<Self>, OptionError> {
        let array = self.value.dyn_into::<Array>().unwrap_or_else(|single| Array::of1(&single));
        if array.length() > MAX_ENTRIES {
            let message = format!("{} must hold at most 1,000,000 entries", self.name);
            return Err(OptionError(Error::new(ErrorCode::TooLarge, message)));
        }
        Ok(array.iter().map(|value| Self { value, name: self.name }).collect())
    }

    /// Returns the object's fields in the order of `names`.
    fn read_fields(&self, names: FieldNames) -> Result<Vec<Self>, OptionError> {
        let is_object = self.value.is_object() && !self.value.is_array();
        let object = self.require(is_object.then(|| self.value.unchecked_ref::<Object>()), "an object")?;
        let js_names = get_js_names(names);
        let is_unknown = |key: &JsValue| {
            !js_names.includes(key, 0) && !Reflect::get(object, key).is_ok_and(|value| value.is_undefined())
        };
        if let Some(key) = Object::keys(object).iter().find(is_unknown) {
            let key = key.as_string().unwrap_or_default();
            let is_identifier = key.len() <= 40 && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let key = if is_identifier { &key } else { "one field" };
            let message = format!("{key} is unknown in {}, which may have: {}", self.name, names.join(", "));
            return Err(OptionError::new(message));
        }
        let read_field = |(&name, key): (&&'static str, JsValue)| match Reflect::get(object, &key) {
            Ok(value) => Ok(Self { value, name }),
            Err(_) => Err(OptionError::new(format!("{name} must be readable"))),
        };
        names.iter().zip(js_names).map(read_field).collect()
    }
}

impl IntoDeserializer<'_, OptionError> for OptionReader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, OptionError>;

impl<'de> de::Deserializer<'de> for OptionReader {
    type Error = OptionError;

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        if self.value.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_bool(self.require(self.value.as_bool(), "true or false")?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_f64(self.read_number(|number| number >= 0.0, "a number from 0 up")?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_i64(self.read_number(|time| time.abs() <= MAX_TIME as f64, "Unix milliseconds")? as i64)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let is_whole = |number: f64| number >= 0.0 && number.fract() == 0.0;
        visitor.visit_u32(self.read_number(is_whole, "a whole number from 0 up")? as u32)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_string(self.read_text()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_seq(SeqDeserializer::new(self.read_entries()?.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: FieldNames, visitor: V) -> Visited<'de, V> {
        visitor.visit_seq(SeqDeserializer::new(self.read_fields(names)?.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: FieldNames, visitor: V) -> Visited<'de, V> {
        visitor.visit_enum(self.read_variant_index(names)?.into_deserializer())
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Visited<'de, V> {
        unimplemented!("options hold only the types above")
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct map
        identifier ignored_any
    }
}

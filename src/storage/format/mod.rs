//! The on-disk encoding. Each released version has a frozen module, so in-memory types can change freely.
//!
//! Every stored value records the version that wrote it, and is upgraded step by step when it is read. A store that is
//! partly upgraded, or that rejects writes, is therefore still readable.
//!
//! To change the format, add a module with an `upgrade` function, append that to [`UPGRADES`], point `current` at the
//! new types, and add a fixture under `tests/fixtures/`.

mod current;
mod v1;
mod v2;
mod v3;

use crate::{
    bytes,
    event::{OpenedRow, Record},
};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use xxhash_rust::xxh64::xxh64;

/// The kinds of versioned value. A snapshot is only a cache, so it is not one of them.
#[derive(Clone, Copy)]
pub enum ValueKind {
    Record,
    Manifest,
    Preferences,
    Tombstones,
}

/// Converts a value to the next version. Returns `None` if it does not decode.
type Upgrade = fn(ValueKind, &[u8]) -> Option<Vec<u8>>;

/// Entry `n` converts version `n + 1` to version `n + 2`.
const UPGRADES: &[Upgrade] = &[v2::upgrade, v3::upgrade];
/// The version that is written.
pub const VERSION: u8 = UPGRADES.len() as u8 + 1;

/// Starts every frame, so that a reader can resynchronize after corruption.
const MARKER: [u8; 3] = *b"\xF5pe";
/// The marker, the version, the body's length and the body's checksum.
const FRAME_HEADER_BYTES: usize = 12;

/// An in-memory type that has an on-disk encoding.
pub trait StoredValue: Sized {
    const KIND: ValueKind;
    /// Appends the encoding in the current version.
    fn encode(&self, out: &mut Vec<u8>);
    /// Returns `None` unless `bytes` are exactly one valid value of the current version.
    fn decode(bytes: &[u8]) -> Option<Self>;
}

/// Returns `None` if `version` is unknown, or if `bytes` are not a valid value of that version.
fn decode_version<T: StoredValue>(version: u8, bytes: &[u8]) -> Option<T> {
    let upgrades = UPGRADES.get(usize::from(version.checked_sub(1)?)..)?;
    T::decode(&upgrades.iter().try_fold(Cow::from(bytes), |bytes, upgrade| upgrade(T::KIND, &bytes).map(Cow::from))?)
}

fn decode_exact<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    bytes::take(bytes).filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

fn transcode<'a, Old: Deserialize<'a>, New: Serialize>(old: &'a [u8], convert: impl Fn(Old) -> New) -> Option<Vec<u8>> {
    let mut new = Vec::with_capacity(old.len() + 8);
    bytes::write(&convert(decode_exact(old)?), &mut new);
    Some(new)
}

/// Encodes a value for the state store: a checksum that is seeded with the version, then the value.
pub fn encode_value(value: &impl StoredValue) -> Vec<u8> {
    let mut encoded = vec![0; 8];
    value.encode(&mut encoded);
    let checksum = xxh64(&encoded[8..], VERSION.into());
    encoded[..8].copy_from_slice(&checksum.to_le_bytes());
    encoded
}

/// Returns the version that wrote a value of the state store, or `None` if its checksum fails.
pub fn detect_version(encoded: &[u8]) -> Option<u8> {
    let (checksum, body) = encoded.split_first_chunk()?;
    (1..=VERSION).rev().find(|&version| xxh64(body, version.into()) == u64::from_le_bytes(*checksum))
}

/// Decodes a value of the state store. Sets `corrupted` if `encoded` is neither empty nor valid.
pub fn decode_value<T: StoredValue>(encoded: &[u8], corrupted: &mut bool) -> Option<T> {
    let value = detect_version(encoded).and_then(|version| decode_version(version, &encoded[8..]));
    *corrupted |= value.is_none() && !encoded.is_empty();
    value
}

fn compute_frame_checksum(body: &[u8], version: u8) -> [u8; 4] {
    (xxh64(body, u64::from(version.wrapping_sub(1))) as u32).to_le_bytes()
}

/// Encodes `record` with its own checksum, so that corruption loses one event and not its neighbours.
pub fn encode_frame(record: &Record) -> Vec<u8> {
    let mut frame = Vec::with_capacity(512);
    frame.resize(FRAME_HEADER_BYTES, 0);
    record.encode(&mut frame);
    let (header, body) = frame.split_at_mut(FRAME_HEADER_BYTES);
    let [a, b, c] = MARKER;
    let fields = [[a, b, c, VERSION], (body.len() as u32).to_le_bytes(), compute_frame_checksum(body, VERSION)];
    header.copy_from_slice(fields.as_flattened());
    frame
}

/// Returns the body and the version of the frame at the start of `bytes`, if its checksum matches.
fn verify_frame(bytes: &[u8]) -> Option<(&[u8], u8)> {
    let &[[marker @ .., version], length, checksum] = bytes.as_chunks::<4>().0.first_chunk()?;
    let body = bytes[FRAME_HEADER_BYTES..].get(..u32::from_le_bytes(length) as usize).filter(|_| marker == MARKER)?;
    (compute_frame_checksum(body, version) == checksum).then_some((body, version))
}

/// Returns the record, the length and the version of the frame at the start of `bytes`, if it is valid.
pub fn decode_frame(bytes: &[u8]) -> Option<(Record, usize, u8)> {
    let (body, version) = verify_frame(bytes)?;
    Some((decode_version(version, body)?, FRAME_HEADER_BYTES + body.len(), version))
}

/// Calls `visit` with the opened rows in a run of frames, without copying their text. Stops at the first frame that
/// is corrupted or of an earlier version, and returns the bytes from there on.
pub fn for_each_opened_row(mut bytes: &[u8], mut visit: impl FnMut(OpenedRow)) -> &[u8] {
    while let Some((body, VERSION)) = verify_frame(bytes)
        && current::for_each_opened_row(body, &mut visit).is_some()
    {
        bytes = &bytes[FRAME_HEADER_BYTES + body.len()..];
    }
    bytes
}

/// Decodes a frame that is known to be valid and of the current version.
pub fn decode_valid_frame(frame: &[u8]) -> Record {
    Record::decode(&frame[FRAME_HEADER_BYTES..]).expect("a frame is validated when it is created")
}

/// Hashes the content of a valid frame of the current version. The hash is the same in every version.
pub fn hash_content(frame: &[u8]) -> u64 {
    xxh64(current::skip_metadata(&frame[FRAME_HEADER_BYTES..]), 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A like with the id 7, at time 1, of an item with the title "Hi".
    const RECORD_V1: &[u8] = b"\x01\x07\x02\x02\x00\x00\x00\x64\x01\x00\x00\x01\x00\x00\x00\x00\x02Hi\x00\x00\x00";

    #[test]
    fn decodes_every_known_version_and_no_later_one() {
        let mut bytes = RECORD_V1.to_vec();
        for version in 1..=VERSION {
            let record: Record = decode_version(version, &bytes).unwrap();
            assert_eq!((&record.ids[..], record.time, &*record.rows[0].item.title), (&[7][..], 1, "Hi"));
            if let Some(upgrade) = UPGRADES.get(usize::from(version) - 1) {
                bytes = upgrade(ValueKind::Record, &bytes).unwrap();
            }
        }
        assert!(decode_version::<Record>(VERSION + 1, &bytes).is_none());
    }

    #[test]
    fn restores_the_recorded_time_of_an_event_that_format_2_moved() {
        let unmoved = v2::upgrade(ValueKind::Record, RECORD_V1).unwrap();
        let moved = transcode(&unmoved, |record| v2::RecordV2 { recorded_time: Some(900), ..record }).unwrap();
        let record: Record = decode_version(2, &moved).unwrap();
        assert_eq!((record.time, record.sort_time), (900, Some(1)));
    }

    #[test]
    fn rejects_a_frame_with_a_matching_checksum_and_an_invalid_body() {
        let build_frame = |body: &[u8]| {
            [b"\xF5pe\x01", &(body.len() as u32).to_le_bytes()[..], &compute_frame_checksum(body, 1), body].concat()
        };
        assert!(decode_frame(&build_frame(RECORD_V1)).is_some());
        let unknown_kind = [&RECORD_V1[..2], &[9], &RECORD_V1[3..]].concat();
        for body in [&RECORD_V1[..20], &[RECORD_V1, b"\x00"].concat(), &unknown_kind] {
            assert!(decode_frame(&build_frame(body)).is_none());
        }
    }
}

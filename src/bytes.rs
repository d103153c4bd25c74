//! Postcard serialization, with an optional checksum prefix.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// Appends `value` in postcard's encoding.
pub fn write<T: Serialize>(value: &T, out: &mut Vec<u8>) {
    postcard::to_extend(value, out).expect("plain data always encodes");
}

/// Decodes the value that `bytes` start with. Returns it and the remaining bytes.
pub fn take<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<(T, &'a [u8])> {
    postcard::take_from_bytes(bytes).ok()
}

/// Encodes `value` behind a checksum that also covers `version`.
pub fn encode_with_checksum(value: &impl Serialize, version: u64) -> Vec<u8> {
    let mut encoded = vec![0; 8];
    write(value, &mut encoded);
    let checksum = xxh64(&encoded[8..], version);
    encoded[..8].copy_from_slice(&checksum.to_le_bytes());
    encoded
}

/// Returns the first value and the remaining bytes, or `None` if `encoded` is corrupted or has another `version`.
pub fn decode_with_checksum<'a, T: Deserialize<'a>>(encoded: &'a [u8], version: u64) -> Option<(T, &'a [u8])> {
    let (checksum, body) = encoded.split_first_chunk()?;
    (xxh64(body, version) == u64::from_le_bytes(*checksum)).then(|| take(body))?
}

/// Serde adapter that copies a vector of plain numbers whole, instead of one by one.
pub mod plain {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        // `pod_collect_to_vec` would write each zero by itself first.
        let bytes = <&[u8]>::deserialize(deserializer)?;
        let mut values = bytemuck::zeroed_vec(bytes.len() / size_of::<T>());
        let destination: &mut [u8] = bytemuck::cast_slice_mut(&mut values);
        destination.copy_from_slice(&bytes[..destination.len()]);
        Ok(values)
    }
}

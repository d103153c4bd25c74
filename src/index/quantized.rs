//! Scalar quantization of unit vectors to four bits per dimension.
//!
//! The embeddings of one catalogue share a large common component, so they are centered on the catalogue's mean before
//! they are quantized.

use crate::math::vector::{self, DIMENSIONS, FixedPointVector, Vector};
use bytemuck::cast;
use wide::{i16x8, i32x4};

/// The largest magnitude that a signed four-bit integer holds with either sign.
pub const MAX_LEVEL: u8 = 7;

/// A vector as the file stores it. All zeros means that the item has no vector.
pub type PackedVector = [u8; DIMENSIONS / 2];

#[derive(Clone, Copy)]
pub struct QuantizedVector {
    words: [i16; DIMENSIONS / 4],
    /// 0 for the zero vector.
    inverse_norm: f32,
}

/// Returns the unit vector that points from `mean` to `embedding`.
pub fn center(embedding: &Vector, mean: &Vector) -> Vector {
    let mut centered = *embedding;
    vector::add_scaled(&mut centered, -1.0, mean);
    vector::normalise(&mut centered);
    centered
}

/// The inverse of [`center`] for a unit-length embedding.
pub fn uncenter(centered: &FixedPointVector, mean: &Vector) -> Vector {
    let centered = &vector::expand(centered);
    let projection = vector::dot(centered, mean);
    let distance = (projection * projection + 1.0 - vector::dot(mean, mean)).max(0.0).sqrt() - projection;
    let mut embedding = *mean;
    vector::add_scaled(&mut embedding, distance, centered);
    embedding
}

/// Rounds `values` to integers in `[-max_level, max_level]`. A lower `max_level` compresses better.
pub fn pack(values: &Vector, max_level: u8) -> PackedVector {
    let scale = f32::from(max_level) / values.iter().fold(1e-9, |largest, value| value.abs().max(largest));
    let mut words = [0u16; DIMENSIONS / 4];
    for (dimension, value) in values.iter().enumerate() {
        // Consecutive dimensions go to consecutive words, so that one SIMD shift unpacks eight of them.
        let (word, shift) = (dimension / 32 * 8 + dimension % 8, dimension / 8 % 4 * 4);
        words[word] |= (((value * scale).round_ties_even() as i16) << 12) as u16 >> shift;
    }
    cast(words)
}

/// Returns the 32 integers in `words`, in dimension order.
fn unpack(words: [i16; 8]) -> [i16x8; 4] {
    let words = i16x8::from_array(words);
    [words >> 12, words << 4 >> 12, words << 8 >> 12, words << 12 >> 12]
}

impl QuantizedVector {
    pub fn new(packed: PackedVector) -> Self {
        let words: [i16; DIMENSIONS / 4] = cast(packed);
        let lanes = words.as_chunks().0.iter().flat_map(|&words| unpack(words));
        let norm = (lanes.fold(i32x4::ZERO, |sum, lane| sum + lane.dot(lane)).reduce_add() as f32).sqrt();
        Self { words, inverse_norm: if norm > 0.0 { norm.recip() } else { 0.0 } }
    }

    /// Returns the unit vector, or `None` for the zero vector.
    pub fn decode(&self) -> Option<FixedPointVector> {
        let (mut unit, scale) = ([0; DIMENSIONS], i16x8::splat((self.inverse_norm * vector::ONE) as i16));
        for (output, &words) in unit.as_chunks_mut::<32>().0.iter_mut().zip(self.words.as_chunks().0) {
            *output = cast(unpack(words).map(|lane| lane * scale));
        }
        (self.inverse_norm > 0.0).then_some(unit)
    }

    /// Returns the cosine with the unit vector `query`, or 0 for the zero vector.
    pub fn cosine(&self, query: &FixedPointVector) -> f32 {
        let mut sum = i32x4::ZERO;
        for (&words, &query) in self.words.as_chunks().0.iter().zip(query.as_chunks::<32>().0) {
            let ([a, b, c, d], [e, f, g, h]) = (unpack(words), cast::<_, [i16x8; 4]>(query));
            sum += a.dot(e) + b.dot(f) + c.dot(g) + d.dot(h);
        }
        sum.reduce_add() as f32 * self.inverse_norm * (1.0 / vector::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::text::combine_hashes;

    fn create_unit_vector(seed: u32, offset: f32) -> Vector {
        let mut values =
            std::array::from_fn(|index| offset + combine_hashes(seed, index as u32) as i32 as f32 / i32::MAX as f32);
        vector::normalise(&mut values);
        values
    }

    #[test]
    fn round_trips_embeddings_with_a_large_common_component() {
        for offset in [0.0, 3.0] {
            let (embedding, mut mean) = (create_unit_vector(1, offset), create_unit_vector(2, 1000.0));
            vector::scale(&mut mean, 0.3 * offset);
            let centered = center(&embedding, &mean);
            let quantized = QuantizedVector::new(pack(&centered, MAX_LEVEL));
            assert!(quantized.cosine(&vector::compact(&centered)) > 0.99);
            assert!(vector::dot(&uncenter(&quantized.decode().unwrap(), &mean), &embedding) > 0.99);
        }
    }
}

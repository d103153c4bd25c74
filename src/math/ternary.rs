//! Unit vectors quantized to -1, 0 or 1 in each dimension: 32 bytes each, compared with four population counts.

use super::vector::{self, DIMENSIONS, Vector, load, splat};
use bytemuck::{Pod, Zeroable};

/// The threshold that minimises the error for Gaussian components: 0.612 standard deviations (Max, 1960).
const THRESHOLD: f32 = 0.054;
/// The expected dot product of a ternary vector with itself, times 0.81, the squared correlation with the original.
const COSINE_DIVISOR: f32 = 56.0;

/// All zeros stands for a missing vector.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct TernaryVector {
    nonzero: [u64; DIMENSIONS / 64],
    negative: [u64; DIMENSIONS / 64],
}

impl TernaryVector {
    pub fn new(unit: &Vector) -> Self {
        let mut ternary = Self::default();
        for (index, values) in unit.as_chunks().0.iter().map(load).enumerate() {
            let (word, shift) = (index / 16, 4 * (index % 16));
            ternary.nonzero[word] |= u64::from(values.abs().simd_gt(splat(THRESHOLD)).to_bitmask()) << shift;
            ternary.negative[word] |= u64::from(values.to_bitmask()) << shift;
        }
        ternary
    }

    /// Estimates the cosine of the two original vectors, with a standard error of about 0.06.
    pub fn estimate_cosine(&self, other: &Self) -> f32 {
        let compute_dot = |word: usize| {
            let shared = self.nonzero[word] & other.nonzero[word];
            shared.count_ones() as i32 - 2 * (shared & (self.negative[word] ^ other.negative[word])).count_ones() as i32
        };
        (0..DIMENSIONS / 64).map(compute_dot).sum::<i32>() as f32 * COSINE_DIVISOR.recip()
    }

    /// Returns the unit vector, whose cosine to the original is about 0.9.
    pub fn decode(&self) -> Option<Vector> {
        /// The four bits of each nibble, as numbers.
        const NIBBLES: [[f32; 4]; 16] = {
            let (mut nibbles, mut index) = ([[0.0; 4]; 16], 0);
            while index < 64 {
                nibbles[index / 4][index % 4] = (((index / 4) >> (index % 4)) & 1) as f32;
                index += 1;
            }
            nibbles
        };
        let mut unit = [0.0; DIMENSIONS];
        for (index, values) in unit.as_chunks_mut().0.iter_mut().enumerate() {
            let expand = |bits: &[u64]| load(&NIBBLES[(bits[index / 16] >> (4 * (index % 16))) as usize & 15]);
            *values = (expand(&self.nonzero) * (splat(1.0) - splat(2.0) * expand(&self.negative))).to_array();
        }
        vector::normalise(&mut unit).then_some(unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use xxhash_rust::xxh64::xxh64;

    fn create_unit_vector(seed: u32) -> Vector {
        let draw = |index: usize, term: u32| {
            xxh64(&[index as u8], (4 * seed + term).into()) as u32 as f32 / u32::MAX as f32 - 0.5
        };
        let mut unit = std::array::from_fn(|index| (0..4).map(|term| draw(index, term)).sum());
        vector::normalise(&mut unit);
        unit
    }

    #[test]
    fn approximates_cosines() {
        let mut total_error = 0.0;
        for seed in 0..200 {
            let (first, mut second) = (create_unit_vector(seed), create_unit_vector(seed + 1000));
            vector::add_scaled(&mut second, 0.5, &first);
            vector::normalise(&mut second);
            let ternary = TernaryVector::new(&first);
            assert!(vector::dot(&ternary.decode().unwrap(), &first) > 0.85);
            total_error += (ternary.estimate_cosine(&TernaryVector::new(&second)) - vector::dot(&first, &second)).abs();
        }
        assert!(total_error / 200.0 < 0.06, "{total_error}");
        assert!(TernaryVector::default().decode().is_none());
    }
}

//! The pack's embedding matrix, and weighted sums of its rows in integer arithmetic.

use super::DIMENSIONS;
use crate::math::vector::max;
use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16};

/// A unit vector as the file stores it, at two bits a dimension: each byte selects four components from a codebook.
pub type PackedRow = [u8; DIMENSIONS / 4];

/// Added to each signed component, because bytes widen faster without a sign.
const BIAS: i32 = 128;
/// The integer that stands for the largest weight of a sum. 8,000 rows of that weight fit an `i32`.
const MAX_WEIGHT: f32 = 2048.0;

/// A decoded row: components in 256ths, plus `BIAS`. It fills two cache lines exactly.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct DecodedRow([u8x16; DIMENSIONS / 16]);

pub struct EmbeddingMatrix(Vec<DecodedRow>);

/// Two rows to add, with their integer weights in alternate lanes.
pub struct RowPair {
    rows: [usize; 2],
    weights: i16x8,
}

impl EmbeddingMatrix {
    /// Decodes every row once. The components of `codebook` are in 256ths.
    pub fn new(codebook: &[[i8; 4]; 256], rows: &[PackedRow]) -> Self {
        let biased = codebook.map(|code| code.map(|component| (i32::from(component) + BIAS) as u8));
        Self(rows.iter().map(|row| DecodedRow(cast(row.map(|code| biased[usize::from(code)])))).collect())
    }

    /// Reads both cache lines of each of `rows`, so that the misses overlap. WebAssembly has no prefetch instruction.
    pub fn prefetch(&self, rows: impl Iterator<Item = u16>) {
        let rows = rows.filter_map(|row| self.0.get(usize::from(row)));
        std::hint::black_box(rows.fold(u8x16::ZERO, |sum, DecodedRow(row)| sum ^ row[0] ^ row[row.len() / 2]));
    }

    /// Writes the sum of each row times its weight, which is not negative. `pairs` is scratch space.
    pub fn sum_rows(&self, weighted_rows: &[(u16, f32)], pairs: &mut Vec<RowPair>, sum: &mut [f32; DIMENSIONS]) {
        let largest = weighted_rows.iter().fold(1e-9, |largest, row| max(largest, row.1));
        let (scale, mut weight_sum) = (MAX_WEIGHT / largest, 0_i32);
        pairs.clear();
        pairs.extend(weighted_rows.chunks(2).map(|pair| {
            let [first, second] = [pair[0], pair.get(1).copied().unwrap_or((pair[0].0, 0.0))];
            let weights = [first.1, second.1].map(|weight| (weight * scale + 0.5) as i16);
            weight_sum += i32::from(weights[0]) + i32::from(weights[1]);
            RowPair { rows: [first.0.into(), second.0.into()], weights: cast(i32x4::splat(cast(weights))) }
        }));
        let (start, unit) = (i32x4::splat(weight_sum.wrapping_mul(-BIAS)), f32x4::splat((256.0 * scale).recip()));
        // 32 dimensions at a time, so that the totals stay in registers.
        for (part, output) in sum.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let mut totals = [start; 8];
            for &RowPair { rows, weights } in pairs.iter() {
                let (Some(first), Some(second)) = (self.0.get(rows[0]), self.0.get(rows[1])) else { continue };
                let [first, second] = [first, second].map(|row| &row.0.as_chunks::<2>().0[part]);
                for (block, totals) in totals.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    let halves =
                        [first[block].interleave_low(second[block]), first[block].interleave_high(second[block])];
                    for (half, totals) in halves.into_iter().zip(totals.as_chunks_mut::<2>().0) {
                        // Interleaving with zero widens bytes to 16 bits.
                        totals[0] += cast::<_, i16x8>(half.interleave_low(u8x16::ZERO)).dot(weights);
                        totals[1] += cast::<_, i16x8>(half.interleave_high(u8x16::ZERO)).dot(weights);
                    }
                }
            }
            *output = cast(totals.map(|total| f32x4::from_i32x4(total) * unit));
        }
    }
}

//! SIMD kernels for dense vectors.

use bytemuck::cast;
use wide::{f32x4, f32x8, i16x8, i32x4, i32x8};

pub const DIMENSIONS: usize = 128;

/// An embedding: a unit vector, or all zeros when there is none.
pub type Vector = [f32; DIMENSIONS];
/// A unit vector in fixed point, which multiplies twice as fast.
pub type FixedPointVector = [i16; DIMENSIONS];

/// The norm of a `FixedPointVector`.
pub const ONE: f32 = 16384.0;

pub fn load(four: &[f32; 4]) -> f32x4 {
    f32x4::from_array(*four)
}

pub const fn splat(x: f32) -> f32x4 {
    f32x4::splat(x)
}

/// `f32::max` without its care for NaN, for which wasm calls a library function.
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// 0 up to `from`, 1 from `to` on, and a straight line between.
pub fn ramp(value: f32, (from, to): (f32, f32)) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

pub fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sum = f32x8::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sum += f32x8::from_array(a) * f32x8::from_array(b);
    }
    a_rest.iter().zip(b_rest).fold(sum.reduce_add(), |sum, (a, b)| sum + a * b)
}

pub fn scale(values: &mut [f32], factor: f32) {
    values.iter_mut().for_each(|value| *value *= factor);
}

/// Scales `values` to unit length. Returns false for a zero vector.
pub fn normalise(values: &mut [f32]) -> bool {
    let length = dot(values, values).sqrt();
    scale(values, if length > 1e-12 { length.recip() } else { 0.0 });
    length > 1e-12
}

pub fn compact(unit: &Vector) -> FixedPointVector {
    let mut fixed = [0; DIMENSIONS];
    for (out, &eight) in fixed.as_chunks_mut::<8>().0.iter_mut().zip(unit.as_chunks::<8>().0) {
        *out = i16x8::from_i32x8_saturate((f32x8::from_array(eight) * f32x8::splat(ONE)).fast_trunc_int()).to_array();
    }
    fixed
}

pub fn expand(fixed: &FixedPointVector) -> Vector {
    let mut unit = [0.0; DIMENSIONS];
    for (out, &eight) in unit.as_chunks_mut::<8>().0.iter_mut().zip(fixed.as_chunks::<8>().0) {
        *out = (f32x8::from_i32x8(i32x8::from_i16x8(i16x8::from_array(eight))) * f32x8::splat(1.0 / ONE)).to_array();
    }
    unit
}

pub fn cosine(one: &FixedPointVector, other: &FixedPointVector) -> f32 {
    let mut sum = i32x4::ZERO;
    for n in 0..DIMENSIONS / 16 {
        let part = |vector: &FixedPointVector| cast::<[i16; 16], [i16x8; 2]>(vector.as_chunks().0[n]);
        let ([low, high], [other_low, other_high]) = (part(one), part(other));
        sum += low.dot(other_low) + high.dot(other_high);
    }
    sum.reduce_add() as f32 * (1.0 / (ONE * ONE))
}

/// The cosines between `one` and each of `others`, whose number is a multiple of four.
pub fn cosines(one: &FixedPointVector, others: &[FixedPointVector], out: &mut [f32]) {
    for (four, out) in others.as_chunks::<4>().0.iter().zip(out.as_chunks_mut::<4>().0) {
        let (mut a, mut b, mut c, mut d) = (i32x4::ZERO, i32x4::ZERO, i32x4::ZERO, i32x4::ZERO);
        for n in 0..DIMENSIONS / 16 {
            let part = |vector: &FixedPointVector| cast::<[i16; 16], [i16x8; 2]>(vector.as_chunks().0[n]);
            let [low, high] = part(one);
            let product = |[other_low, other_high]: [i16x8; 2]| low.dot(other_low) + high.dot(other_high);
            a += product(part(&four[0]));
            b += product(part(&four[1]));
            c += product(part(&four[2]));
            d += product(part(&four[3]));
        }
        let [a, b, c, d] = i32x4::transpose([a, b, c, d]);
        *out = (f32x4::from_i32x4(a + b + c + d) * splat(1.0 / (ONE * ONE))).to_array();
    }
}

/// The natural logarithm of a positive number, to within 0.002 and exact at 1, at a quarter of the usual cost.
pub fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() >> 23) as i32 - 127;
    let m = f32::from_bits(x.to_bits() & 0x7F_FFFF | 0x3F80_0000) - 1.0;
    exponent as f32 * std::f32::consts::LN_2 + m * (0.986_3 + m * (-0.408_5 + m * 0.115_347))
}

/// e to the power of four numbers, to within 0.02%.
pub fn exp(x: f32x4) -> f32x4 {
    let power = (x * splat(std::f32::consts::LOG2_E)).fast_max(splat(-100.0)).fast_min(splat(60.0));
    let whole = power.floor();
    let part = power - whole;
    // Adding 2²³ leaves the biased exponent in the low bits.
    let scale: f32x4 = cast(cast::<_, i32x4>(whole + splat(8_388_608.0 + 127.0)) << 23);
    scale * (part * (part * (part * splat(0.078_02) + splat(0.226_07)) + splat(0.695_91)) + splat(1.0))
}

/// `exp` of one number.
pub fn exp_of(x: f32) -> f32 {
    exp(splat(x)).to_array()[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximations_stay_within_their_documented_error() {
        for step in -2000..2000 {
            let x = step as f32 / 100.0;
            assert!((ln(x.exp()) - x).abs() < 0.002, "ln at {x}");
            assert!((exp_of(x) / x.exp() - 1.0).abs() < 0.0002, "exp at {x}");
        }
        assert_eq!(ln(1.0), 0.0);
    }
}

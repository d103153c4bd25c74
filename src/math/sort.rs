//! Sorting by floating-point scores.
//!
//! Sort with `sort_by_cached_key` and a `u64` key where possible. It is stable, evaluates each key once, and all such
//! calls share one instance of the sorting code, where each `sort_by` adds one of about 8 kB to the wasm.

/// Maps scores to integers in the opposite order, so that an ascending sort puts the highest score first. It is below 2³².
pub fn to_descending_key(score: f32) -> u64 {
    // Adding zero makes -0 and 0 one value.
    let bits = (score + 0.0).to_bits();
    u64::from(if bits >> 31 == 0 { bits ^ 0x7FFF_FFFF } else { bits })
}

/// Returns the indexes of `scores` from the highest score to the lowest. Ties keep their order.
pub fn argsort_descending(scores: &[f32]) -> Vec<usize> {
    let mut keys: Vec<u64> = (0..).zip(scores).map(|(index, &score)| to_descending_key(score) << 32 | index).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32 as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorts_scores_of_either_sign_and_keeps_ties_in_order() {
        let scores = [-0.0, 2.5, f32::NEG_INFINITY, 0.0, -1.0, 2.5, f32::INFINITY];
        assert_eq!(argsort_descending(&scores), [6, 1, 5, 0, 3, 4, 2]);
    }
}

//! Selects the highest scores without sorting them all.

/// A document's index and its non-negative score.
pub type ScoredDoc = (u32, f32);

/// The indices of the `limit` entries with the highest scores, in descending order. Ties go to the lower index.
pub fn select_top_k(entries: &[ScoredDoc], limit: usize) -> Vec<u32> {
    let (mut sort_keys, mut threshold) = (Vec::new(), u64::MAX);
    for &(index, score) in entries {
        // The bits of non-negative floats have the same order as their values.
        let sort_key = u64::from(!score.to_bits()) << 32 | u64::from(index);
        if sort_key < threshold {
            sort_keys.push(sort_key);
            if sort_keys.len() > 2 * limit + 32 {
                threshold = *sort_keys.select_nth_unstable(limit).1;
                sort_keys.truncate(limit);
            }
        }
    }
    sort_keys.sort_unstable();
    sort_keys.iter().take(limit).map(|&sort_key| sort_key as u32).collect()
}

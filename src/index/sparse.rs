//! Sparse term vectors.

/// A unit vector of `(term id, weight)` pairs in ascending term order. Empty if it has no terms.
#[derive(Clone, Default)]
pub struct SparseVector(Vec<(u32, f32)>);

/// Sums the weights of repeated terms, and normalises the result.
impl FromIterator<(u32, f32)> for SparseVector {
    fn from_iter<I: IntoIterator<Item = (u32, f32)>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_cached_key(|&(term, _)| term as u64);
        entries.dedup_by(|(term, weight), (kept_term, kept_weight)| {
            let is_repeat = term == kept_term;
            *kept_weight += if is_repeat { *weight } else { 0.0 };
            is_repeat
        });
        let norm = entries.iter().fold(1e-12, |sum, (_, weight)| sum + weight * weight).sqrt();
        entries.iter_mut().for_each(|(_, weight)| *weight /= norm);
        Self(entries)
    }
}

impl SparseVector {
    pub fn entries(&self) -> &[(u32, f32)] {
        &self.0
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        let (mut left, mut right, mut sum) = (0, 0, 0.0);
        while let (Some(a), Some(b)) = (self.0.get(left), other.0.get(right)) {
            sum += if a.0 == b.0 { a.1 * b.1 } else { 0.0 };
            left += usize::from(a.0 <= b.0);
            right += usize::from(b.0 <= a.0);
        }
        sum
    }
}

//! Ranking metrics, and confidence intervals of their means. Tied rows score the mean over all their permutations.

use serde::Serialize;

/// AUC, reciprocal rank and nDCG@10 of a list with both a click and a non-click. A higher score ranks first.
pub fn compute_metrics(scores: &[f64], clicked: &[bool]) -> [f64; 3] {
    let mut rows: Vec<(f64, bool)> = scores.iter().copied().zip(clicked.iter().copied()).collect();
    rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let discount = |rank: usize| if rank < 10 { 1.0 / (rank as f64 + 2.0).log2() } else { 0.0 };
    let (mut start, mut clicks_above, mut wins, mut reciprocal, mut gain) = (0, 0, 0.0, 0.0, 0.0);
    for tied in rows.chunk_by(|a, b| a.0 == b.0) {
        let (size, clicks) = (tied.len(), tied.iter().filter(|row| row.1).count());
        wins += (size - clicks) as f64 * (clicks_above as f64 + clicks as f64 / 2.0);
        gain += clicks as f64 / size as f64 * (start..start + size).map(discount).sum::<f64>();
        if clicks_above == 0 {
            let mut p_no_click_above = 1.0;
            for rank in 0..size {
                let p_click = (clicks as f64 / (size - rank) as f64).min(1.0);
                reciprocal += p_no_click_above * p_click / (start + rank + 1) as f64;
                p_no_click_above *= 1.0 - p_click;
            }
        }
        (start, clicks_above) = (start + size, clicks_above + clicks);
    }
    [
        wins / (clicks_above * (start - clicks_above)) as f64,
        reciprocal,
        gain / (0..clicks_above).map(discount).sum::<f64>(),
    ]
}

/// A mean over lists, with its standard error clustered by user, because one user's lists are correlated.
#[derive(Clone, Default)]
pub struct ClusteredMean {
    /// The current user's sum and count.
    current: [f64; 2],
    people: f64,
    totals: [f64; 2],
    /// Over people: sum², sum × count and count².
    squares: [f64; 3],
}

/// The 95% interval of a mean. There is none for one person.
#[derive(Serialize)]
pub struct ConfidenceInterval(pub Option<[f64; 2]>);

impl ClusteredMean {
    pub fn add(&mut self, value: f64) {
        self.current = [self.current[0] + value, self.current[1] + 1.0];
    }

    pub fn end_person(&mut self) {
        let [sum, count] = std::mem::take(&mut self.current);
        self.people += count.min(1.0);
        self.totals = [self.totals[0] + sum, self.totals[1] + count];
        self.squares.iter_mut().zip([sum * sum, sum * count, count * count]).for_each(|(all, current)| *all += current);
    }

    pub fn people(&self) -> usize {
        self.people as usize
    }

    pub fn count(&self) -> usize {
        self.totals[1] as usize
    }

    pub fn value(&self) -> f64 {
        self.totals[0] / self.totals[1]
    }

    /// From the cluster-robust standard error, and clamped to [`lower_bound`, 1].
    pub fn interval(&self, lower_bound: f64) -> ConfidenceInterval {
        let (mean, [sums, products, counts], degrees_of_freedom) = (self.value(), self.squares, self.people - 1.0);
        let squared_residuals = (sums - 2.0 * mean * products + mean * mean * counts).max(0.0);
        let margin = student_t_quantile(degrees_of_freedom)
            * (squared_residuals * self.people / degrees_of_freedom).sqrt()
            / self.totals[1];
        ConfidenceInterval(
            (degrees_of_freedom > 0.0).then_some([(mean - margin).max(lower_bound), (mean + margin).min(1.0)]),
        )
    }
}

/// The 97.5th percentile of Student's t, to within 1%.
fn student_t_quantile(degrees_of_freedom: f64) -> f64 {
    1.96 + 2.37 / degrees_of_freedom
        + 2.82 / degrees_of_freedom.powi(2)
        + 2.56 / degrees_of_freedom.powi(3)
        + 3.0 / degrees_of_freedom.powi(5)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(actual: &[f64], expected: &[f64], tolerance: f64) {
        assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance), "{actual:?} against {expected:?}");
    }

    /// AUC and nDCG are from scikit-learn 1.9's `roc_auc_score` and `ndcg_score(k=10)`. The reciprocal rank is the mean
    /// over every order of the tied rows.
    #[test]
    fn tied_scores_agree_with_scikit_learn() {
        for (scores, clicks, expected) in [
            ("54321", "-x--x", [0.3333333, 0.5, 0.6240505]),
            ("33221", "x-x--", [0.6666667, 0.75, 0.7853209]),
            ("1122333", "xx--x--", [0.25, 0.6111111, 0.65692]),
            ("987654322221", "---------x-x", [0.075, 0.1067551, 0.1388103]),
            ("5555000", "----xx-", [0.1, 0.1888889, 0.4399917]),
            ("999888777666", "x--x-----xx-", [0.40625, 0.6111111, 0.5052554]),
        ] {
            let scores: Vec<_> = scores.bytes().map(f64::from).collect();
            let clicked: Vec<_> = clicks.bytes().map(|mark| mark == b'x').collect();
            assert_near(&compute_metrics(&scores, &clicked), &expected, 1e-6);
        }
    }

    #[test]
    fn a_constant_scorer_is_at_chance_wherever_the_click_is() {
        for click in 0..4 {
            let clicked: Vec<_> = (0..4).map(|index| index == click).collect();
            assert_near(&compute_metrics(&[7.0; 4], &clicked), &[0.5, 25.0 / 48.0, 0.640402], 1e-6);
        }
    }

    #[test]
    fn more_lists_from_the_same_people_do_not_narrow_the_interval() {
        for lists in [1, 50] {
            let mut mean = ClusteredMean::default();
            for value in [0.4, 0.5, 0.55, 0.6, 0.7] {
                (0..lists).for_each(|_| mean.add(value));
                mean.end_person();
            }
            // SciPy's one-sample t interval of the five values.
            assert_near(&mean.interval(0.0).0.unwrap(), &[0.411178, 0.688822], 1e-3);
        }
    }
}

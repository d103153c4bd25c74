//! A radial basis network: the ranker's own k-means centres and Gaussian kernels, and a linear output.

use super::{
    days::FACTOR_COUNT,
    sample::{DataSplit, RegressionExample, Regressor},
};
use penchant::internal::{Centroids, gaussian_kernel};

type Inputs = [f32; FACTOR_COUNT];

const MAX_CENTRES: usize = 24;
/// The validation set selects one of these kernel widths. Factors range over 0.8.
const WIDTHS: [f32; 4] = [0.15, 0.3, 0.6, 1.2];
const RIDGE: f64 = 0.01;

pub struct RadialBasisNetwork {
    centres: Vec<Inputs>,
    width: f32,
    /// One for each centre, and then the bias.
    weights: Vec<f32>,
}

fn squared_distance(a: &Inputs, b: &Inputs) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// Sequential k-means: the first examples start the centres, and each later one moves the nearest.
fn fit_centres(examples: &[RegressionExample], count: usize) -> Vec<Inputs> {
    let (mut centres, mut dots) = (Centroids::new(count, FACTOR_COUNT), vec![0.0; count]);
    // Each user's days are adjacent, so the examples are visited in strides.
    let strides = (0..examples.len().div_ceil(count))
        .flat_map(|start| examples[start..].iter().step_by(examples.len().div_ceil(count)));
    for example in strides {
        let point: Vec<_> = example.inputs.into_iter().enumerate().collect();
        centres.compute_dot_products(&point, &mut dots);
        // The squared distance, minus the point's squared norm.
        let distance = |index: usize| match centres.weights[index] {
            0.0 => f32::MIN,
            weight => (centres.get_dot_product(index, index) / weight - 2.0 * dots[index]) / weight,
        };
        let nearest = (0..count).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        centres.add_point(nearest, &point, &dots, 1.0);
    }
    (0..count)
        .map(|index| std::array::from_fn(|factor| centres.get_sums(factor)[index] / centres.weights[index]))
        .collect()
}

/// Solves normal equations, each row of which ends in its right-hand side. They are positive definite, so Gauss-Jordan
/// elimination needs no pivoting.
fn solve_normal_equations(mut rows: Vec<Vec<f64>>) -> Vec<f32> {
    for index in 0..rows.len() {
        let pivot: Vec<f64> = rows[index].iter().map(|value| value / rows[index][index]).collect();
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[rows.len()] as f32).collect()
}

impl RadialBasisNetwork {
    pub fn fit(split: &DataSplit) -> Self {
        let centres = fit_centres(&split.training, (split.training.len() / 10).clamp(2, MAX_CENTRES));
        let fits = WIDTHS.map(|width| Self::with_width(&centres, width, &split.training));
        let scored = fits.into_iter().map(|fit| (fit.error(&split.validation), fit));
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are widths").1
    }

    fn with_width(centres: &[Inputs], width: f32, training: &[RegressionExample]) -> Self {
        let network = Self { centres: centres.to_vec(), width, weights: Vec::new() };
        let mut rows = vec![vec![0.0; centres.len() + 2]; centres.len() + 1];
        (0..centres.len()).for_each(|index| rows[index][index] = RIDGE);
        for example in training {
            let values: Vec<f64> = network.activations(example).chain([example.target]).map(f64::from).collect();
            for (row, value) in rows.iter_mut().zip(&values) {
                row.iter_mut().zip(&values).for_each(|(sum, other)| *sum += value * other);
            }
        }
        Self { weights: solve_normal_equations(rows), ..network }
    }

    fn activations(&self, example: &RegressionExample) -> impl Iterator<Item = f32> {
        self.centres
            .iter()
            .map(|centre| gaussian_kernel(squared_distance(centre, &example.inputs), self.width))
            .chain([1.0])
    }
}

impl Regressor for RadialBasisNetwork {
    fn predict(&self, examples: &[RegressionExample]) -> Vec<f32> {
        examples.iter().map(|example| self.activations(example).zip(&self.weights).map(|(a, b)| a * b).sum()).collect()
    }

    fn gradient(&self, examples: &[RegressionExample]) -> [f32; FACTOR_COUNT] {
        let mut gradient = [0.0; FACTOR_COUNT];
        for example in examples {
            for ((activation, weight), centre) in self.activations(example).zip(&self.weights).zip(&self.centres) {
                let slope = weight * activation / (self.width * self.width * examples.len() as f32);
                (0..FACTOR_COUNT).for_each(|index| gradient[index] += slope * (centre[index] - example.inputs[index]));
            }
        }
        gradient
    }
}

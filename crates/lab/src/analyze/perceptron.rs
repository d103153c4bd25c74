//! The study's 9-6-4-1 sigmoid perceptron, on the ranker's own network.

use super::{
    days::FACTOR_COUNT,
    sample::{DataSplit, RegressionExample, Regressor, mean_target},
};
use crate::Random;
use ndarray::Array2;
use penchant::internal::{Network, sigmoid};

const LEARNING_RATE: f32 = 0.25;
const MOMENTUM: f32 = 0.9;
/// Training stops when the validation error passes this multiple of its minimum.
const EARLY_STOPPING_RATIO: f32 = 1.2;
/// It also stops after this many steps, since on a large log the validation error may never rise.
const MAX_STEPS: usize = 8000;
/// The validation error is noisy at first, so early stopping is disabled for this many steps.
const MIN_STEPS: usize = 3000;
const BATCH_SIZE: usize = 16;

pub struct Perceptron(Network);

/// Centres the inputs on zero. That changes only the first biases, and avoids a long plateau in training.
fn to_input_matrix(examples: &[RegressionExample]) -> Array2<f32> {
    Array2::from_shape_fn((FACTOR_COUNT, examples.len()), |(factor, index)| examples[index].inputs[factor] - 0.5)
}

impl Perceptron {
    /// Keeps the weights with the lowest validation error.
    pub fn fit(split: &DataSplit, random: &mut Random) -> Self {
        let mut current = Self(Network::new(&[FACTOR_COUNT, 6, 4], false));
        current.0.weights.fill_with(|| 2.0 * random.uniform() - 1.0);
        current.initialize_output_bias(&split.training);
        let (mut training, mut best) = (split.training.clone(), (f32::MAX, current.0.clone()));
        for steps in (0..MAX_STEPS).step_by(training.len().div_ceil(BATCH_SIZE)) {
            random.shuffle(&mut training);
            training.chunks(BATCH_SIZE).for_each(|batch| current.step(batch));
            let error = current.error(&split.validation);
            if error < best.0 {
                best = (error, current.0.clone());
            } else if steps >= MIN_STEPS && error > EARLY_STOPPING_RATIO * best.0 {
                break;
            }
        }
        Self(best.1)
    }

    /// Sets the output's bias to predict the mean. Otherwise momentum overshoots it, and the rise in error would
    /// end training at once.
    fn initialize_output_bias(&mut self, training: &[RegressionExample]) {
        let sums = self.0.forward(to_input_matrix(training).view());
        let (sum, target) = (sums.output().iter().sum::<f32>() / training.len() as f32, mean_target(training));
        if let Some(bias) = self.0.weights.last_mut() {
            *bias += (target / (1.0 - target)).ln() - sum;
        }
    }

    fn step(&mut self, batch: &[RegressionExample]) {
        let (gradient, _) = self.backward(batch, |output, example| 2.0 * (output - example.target));
        self.0.step(&gradient, LEARNING_RATE, MOMENTUM);
    }

    /// The gradient, at the weights and at each input, of the mean of a loss that has this `slope` at the output.
    fn backward(
        &self,
        examples: &[RegressionExample],
        slope: fn(f32, &RegressionExample) -> f32,
    ) -> (Vec<f32>, Array2<f32>) {
        let (inputs, mut gradient) = (to_input_matrix(examples), vec![0.0; self.0.weights.len()]);
        let pass = self.0.forward(inputs.view());
        let outputs = pass.output().iter().map(|&sum| sigmoid(sum)).zip(examples);
        let count = examples.len() as f32;
        let slopes: Vec<_> =
            outputs.map(|(output, example)| slope(output, example) * output * (1.0 - output) / count).collect();
        let input_gradient = self.0.backward(inputs.view(), &pass, &slopes, &mut gradient);
        (gradient, input_gradient)
    }
}

impl Regressor for Perceptron {
    fn predict(&self, examples: &[RegressionExample]) -> Vec<f32> {
        self.0.forward(to_input_matrix(examples).view()).output().iter().map(|&sum| sigmoid(sum)).collect()
    }

    fn gradient(&self, examples: &[RegressionExample]) -> [f32; FACTOR_COUNT] {
        let (_, input_gradient) = self.backward(examples, |_, _| 1.0);
        std::array::from_fn(|factor| input_gradient.row(factor).sum())
    }
}

//! A perceptron with sigmoid hidden layers, one output and an optional linear path, trained by back-propagation.

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};
use serde::{Deserialize, Serialize};

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + crate::math::vector::exp_of(-x))
}

/// Inputs have one row for each feature and one column for each example.
#[derive(Clone, Serialize, Deserialize)]
pub struct Network {
    /// The width of each layer, from the inputs to the last hidden one.
    #[serde(with = "crate::bytes::plain")]
    widths: Vec<usize>,
    /// For each unit its input weights and bias, layer by layer; then the linear path's weights, if there is one.
    #[serde(with = "crate::bytes::plain")]
    pub weights: Vec<f32>,
    #[serde(with = "crate::bytes::plain")]
    velocity: Vec<f32>,
}

/// The activations of each layer. The last layer holds the logits.
pub struct Activations(Vec<Array2<f32>>);

impl Activations {
    pub fn output(&self) -> &[f32] {
        self.0.last().and_then(|last| last.as_slice()).unwrap_or_default()
    }
}

impl Network {
    pub fn has_same_shape(&self, other: &Self) -> bool {
        self.widths == other.widths && [self.weights.len(), self.velocity.len()] == [other.weights.len(); 2]
    }

    /// A network whose weights are all zero.
    pub fn new(widths: &[usize], linear_path: bool) -> Self {
        let mut network = Self { widths: widths.to_vec(), weights: Vec::new(), velocity: Vec::new() };
        let count = network.count_layer_weights() + if linear_path { widths[0] } else { 0 };
        network.weights.resize(count, 0.0);
        network.velocity.resize(count, 0.0);
        network
    }

    /// Returns the row and column counts of the weight matrix of `layer`.
    fn get_layer_shape(&self, layer: usize) -> (usize, usize) {
        (self.widths.get(layer + 1).copied().unwrap_or(1), self.widths[layer] + 1)
    }

    /// Returns the number of weights before those of the linear path.
    pub fn count_layer_weights(&self) -> usize {
        (0..self.widths.len()).map(|layer| self.get_layer_shape(layer)).map(|(units, inputs)| units * inputs).sum()
    }

    pub fn forward(&self, inputs: ArrayView2<f32>) -> Activations {
        let mut layers: Vec<Array2<f32>> = Vec::with_capacity(self.widths.len());
        let mut weights = &self.weights[..];
        for layer in 0..self.widths.len() {
            let (units, width) = self.get_layer_shape(layer);
            let layer_input = layers.last().map_or(inputs, |layer_input| layer_input.view());
            let mut sums = Array2::zeros((units, inputs.ncols()));
            for unit in 0..units {
                let (unit_weights, rest) = weights.split_at(width);
                let sum = row_mut(sums.view_mut(), unit);
                sum.fill(unit_weights[width - 1]);
                add_rows(sum, &unit_weights[..width - 1], layer_input);
                if layer + 1 < self.widths.len() {
                    sum.iter_mut().for_each(|value| *value = sigmoid(*value));
                } else {
                    add_rows(sum, rest, inputs);
                }
                weights = rest;
            }
            layers.push(sums);
        }
        Activations(layers)
    }

    /// Back-propagates `output_gradient`, and adds the weight gradient to `gradient`. Returns the input gradient.
    pub fn backward(
        &self,
        inputs: ArrayView2<f32>,
        activations: &Activations,
        output_gradient: &[f32],
        gradient: &mut [f32],
    ) -> Array2<f32> {
        let layer_weight_count = self.count_layer_weights();
        let mut end = layer_weight_count;
        let mut layer_errors = Array2::zeros((1, output_gradient.len()));
        row_mut(layer_errors.view_mut(), 0).copy_from_slice(output_gradient);
        for layer in (0..self.widths.len()).rev() {
            let (units, width) = self.get_layer_shape(layer);
            let layer_input = if layer == 0 { inputs } else { activations.0[layer - 1].view() };
            let mut errors = Array2::zeros(layer_input.raw_dim());
            end -= units * width;
            for unit in 0..units {
                let (offset, error) = (end + unit * width, row(layer_errors.view(), unit));
                gradient[offset + width - 1] += error.iter().sum::<f32>();
                propagate(
                    error,
                    layer_input,
                    &self.weights[offset..offset + width - 1],
                    &mut gradient[offset..],
                    errors.view_mut(),
                );
            }
            if layer == 0 {
                propagate(
                    output_gradient,
                    inputs,
                    &self.weights[layer_weight_count..],
                    &mut gradient[layer_weight_count..],
                    errors.view_mut(),
                );
            } else {
                for unit in 0..layer_input.nrows() {
                    let pairs = row_mut(errors.view_mut(), unit).iter_mut().zip(row(layer_input, unit));
                    pairs.for_each(|(error, active)| *error *= active * (1.0 - active));
                }
            }
            layer_errors = errors;
        }
        layer_errors
    }

    /// One step of gradient descent with momentum.
    pub fn step(&mut self, gradient: &[f32], learning_rate: f32, momentum: f32) {
        for ((weight, velocity), derivative) in self.weights.iter_mut().zip(&mut self.velocity).zip(gradient) {
            *velocity = momentum * *velocity - learning_rate * derivative;
            *weight += *velocity;
        }
    }
}

pub fn row(matrix: ArrayView2<'_, f32>, index: usize) -> &[f32] {
    matrix.index_axis_move(Axis(0), index).to_slice().expect("rows are contiguous")
}

pub fn row_mut(matrix: ArrayViewMut2<'_, f32>, index: usize) -> &mut [f32] {
    matrix.index_axis_move(Axis(0), index).into_slice().expect("rows are contiguous")
}

fn add_rows(sum: &mut [f32], weights: &[f32], rows: ArrayView2<f32>) {
    for (index, &weight) in weights.iter().enumerate() {
        crate::math::vector::add_scaled(sum, weight, row(rows, index));
    }
}

/// Back-propagates one unit's `error` through `weights` into `gradient` and into the `errors` of `inputs`.
fn propagate(
    error: &[f32],
    inputs: ArrayView2<f32>,
    weights: &[f32],
    gradient: &mut [f32],
    mut errors: ArrayViewMut2<f32>,
) {
    for (index, (&weight, derivative)) in weights.iter().zip(gradient).enumerate() {
        *derivative += crate::math::vector::dot(error, row(inputs, index));
        crate::math::vector::add_scaled(row_mut(errors.view_mut(), index), weight, error);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradients_match_finite_differences() {
        for (widths, linear_path) in [(&[5, 4][..], true), (&[9, 6, 4], false)] {
            let mut network = Network::new(widths, linear_path);
            network.weights.iter_mut().enumerate().for_each(|(n, weight)| *weight = (n as f32 * 1.7).sin());
            let inputs = Array2::from_shape_fn((widths[0], 7), |(i, j)| ((i * 7 + j) as f32).cos());
            let loss = |network: &Network, inputs: &Array2<f32>| {
                network.forward(inputs.view()).output().iter().map(|output| output * output / 2.0).sum::<f32>()
            };
            let assert_close = |derivative: f32, change: &dyn Fn(f32) -> f32| {
                let estimate = (change(0.01) - change(-0.01)) / 0.02;
                assert!(
                    (derivative - estimate).abs() < 0.002 + 0.01 * derivative.abs(),
                    "{derivative} against {estimate}"
                );
            };

            let activations = network.forward(inputs.view());
            let mut gradient = vec![0.0; network.weights.len()];
            let input_gradient = network.backward(inputs.view(), &activations, activations.output(), &mut gradient);
            for (n, &derivative) in gradient.iter().enumerate() {
                assert_close(derivative, &|delta| {
                    let mut perturbed = network.clone();
                    perturbed.weights[n] += delta;
                    loss(&perturbed, &inputs)
                });
            }
            for (offset, &derivative) in input_gradient.indexed_iter() {
                assert_close(derivative, &|delta| {
                    let mut perturbed = inputs.clone();
                    perturbed[offset] += delta;
                    loss(&network, &perturbed)
                });
            }
        }
    }
}

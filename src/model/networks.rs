//! The networks that map features to log-odds, and their training on the device.

use super::{
    features::{FeatureMatrix, count_inputs},
    feedback::{compute_dwell_weight, has_position_bias},
    tuning::*,
    weights,
};
use crate::{
    event::{Record, Row},
    math::{
        network::Network,
        vector::{add_scaled, dot, exp_of, ln, max, scale},
    },
};
use serde::{Deserialize, Serialize};

pub const RANKING_HIDDEN_UNITS: usize = 4;

/// The fitted weights: for ordered lists, and for unordered lists without and with embeddings.
static INITIAL_WEIGHTS: [&[f32]; 3] = [&weights::ORDERED, &weights::UNORDERED_WORDS, &weights::UNORDERED_EMBEDDINGS];

/// Returns the log-odds of a click at `position`, relative to position 0.
pub fn compute_position_log_odds(position: usize) -> f32 {
    -POSITION_SLOPE * ln(1.0 + position as f32 / POSITION_KNEE)
}

/// A list with at least one opened row and one unopened row.
pub struct TrainingExample {
    pub features: FeatureMatrix,
    /// Each row's log-odds without the network's score.
    pub offsets: Vec<f32>,
    /// The target distribution: each row's share of the opens.
    pub targets: Vec<f32>,
}

impl TrainingExample {
    pub fn new(list: &Record, compute_features: impl FnOnce() -> FeatureMatrix) -> Option<Self> {
        let get_label = |row: &Row| if row.opened { compute_dwell_weight(row.dwell_ms).min(1.0) } else { 0.0 };
        let total: f32 = list.rows.iter().map(get_label).sum();
        if total == 0.0 || list.rows.iter().all(|row| row.opened) {
            return None;
        }
        let features = compute_features();
        // The offsets include position, so the network gets no credit for clicks that its own promotions caused.
        let offsets = list.rows.iter().zip(&features.item_scores).map(|(row, item_scores)| {
            let [shown, source] = [row.position, row.from.unwrap_or(row.position)]
                .map(|position| compute_position_log_odds(position as usize));
            let shown_weight = if has_position_bias(list, row) { EXAMINATION_SHARE } else { 0.0 };
            let source_weight = if list.ordered { 1.0 - EXAMINATION_SHARE } else { 0.0 };
            shown_weight * shown + source_weight * source + item_scores.sum()
        });
        let targets = list.rows.iter().map(|row| get_label(row) / total).collect();
        Some(Self { offsets: offsets.collect(), features, targets })
    }

    /// Returns each row's total log-odds, given the network's `scores`.
    pub fn add_offsets(&self, scores: &[f32]) -> Vec<f32> {
        scores.iter().zip(&self.offsets).map(|(score, offset)| score + offset).collect()
    }

    /// Returns the gradient of the list's softmax cross-entropy with respect to `scores`.
    fn compute_score_gradient(&self, scores: &[f32]) -> Vec<f32> {
        let mut gradient = self.add_offsets(scores);
        softmax(&mut gradient);
        add_scaled(&mut gradient, -1.0, &self.targets);
        gradient
    }

    /// Adds the gradient of the list's cross-entropy with respect to the weights of `network`.
    pub fn accumulate_gradient(&self, network: &Network, gradient: &mut [f32]) {
        let inputs = self.features.values.view();
        let activations = network.forward(inputs);
        let scores = self.features.convert_outputs(activations.output());
        let mut output_gradient = self.compute_score_gradient(&scores);
        if self.features.is_ordered {
            // A score that was clipped to 0 still passes part of its gradient, so a weight that fell too low recovers.
            for (derivative, &score) in output_gradient.iter_mut().zip(&scores) {
                *derivative *= self.features.gate_value * if score > 0.0 { 1.0 } else { CLIPPED_GRADIENT_SHARE };
            }
        }
        // Every score subtracts the last output.
        output_gradient.push(-output_gradient.iter().sum::<f32>());
        network.backward(inputs, &activations, &output_gradient, gradient);
    }
}

impl FeatureMatrix {
    fn get_network_index(&self) -> usize {
        if self.is_ordered { 0 } else { 1 + usize::from(self.has_embeddings) }
    }

    /// Converts the network's `outputs` to each document's log-odds relative to a document without features. In an
    /// ordered list they are never negative, so a document without evidence scores exactly 0.
    pub fn convert_outputs(&self, outputs: &[f32]) -> Vec<f32> {
        let Some((blank, outputs)) = outputs.split_last() else { return Vec::new() };
        let convert = |output: &f32| match self.is_ordered {
            true => max(self.gate_value * (output - blank) - MIN_ORDERED_LOG_ODDS, 0.0),
            false => output - blank,
        };
        outputs.iter().map(convert).collect()
    }
}

/// Converts log-odds to probabilities that sum to 1.
pub fn softmax(values: &mut [f32]) {
    let maximum = values.iter().copied().fold(f32::MIN, max);
    values.iter_mut().for_each(|value| *value = exp_of(*value - maximum));
    scale(values, values.iter().sum::<f32>().recip());
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RankingNetworks {
    /// In the order of `INITIAL_WEIGHTS`.
    networks: [Network; 3],
    /// A factor in [`MIN_GAIN`, 1] on the scores of ordered lists. One parameter learns within a few dozen lists that
    /// a person's searches are unrelated to their history; the network's weights need hundreds.
    gain: f32,
}

/// Returns the network for ordered or unordered lists, with all weights 0.
pub fn create_network(is_ordered: bool) -> Network {
    Network::new(&[count_inputs(is_ordered), RANKING_HIDDEN_UNITS], true)
}

impl Default for RankingNetworks {
    fn default() -> Self {
        let networks = std::array::from_fn(|index| {
            let mut network = create_network(index == 0);
            // After a change to the features the lengths differ until `npm run fit` has run.
            let initial_weights = INITIAL_WEIGHTS[index];
            network.weights.iter_mut().zip(initial_weights).for_each(|(weight, &initial)| *weight = initial);
            network
        });
        Self { networks, gain: 1.0 }
    }
}

impl RankingNetworks {
    pub fn is_valid(&self) -> bool {
        self.networks.iter().enumerate().all(|(index, network)| network.has_same_shape(&create_network(index == 0)))
    }

    /// Returns the log-odds that the history gives each document.
    pub fn compute_scores(&self, features: &FeatureMatrix) -> Vec<f32> {
        let activations = self.networks[features.get_network_index()].forward(features.values.view());
        let mut scores = features.convert_outputs(activations.output());
        scale(&mut scores, if features.is_ordered { self.gain } else { 1.0 });
        scores
    }

    /// Takes one step of gradient descent, with an L2 penalty toward the initial weights.
    pub fn learn(&mut self, example: &TrainingExample) {
        if example.features.is_ordered {
            let scores = self.compute_scores(&example.features);
            let derivative = dot(&example.compute_score_gradient(&scores), &scores) / self.gain;
            self.gain = (self.gain - GAIN_LEARNING_RATE * derivative.clamp(-1.0, 1.0)).clamp(MIN_GAIN, 1.0);
        }
        let index = example.features.get_network_index();
        let network = &mut self.networks[index];
        let mut gradient = network.weights.clone();
        gradient.iter_mut().zip(INITIAL_WEIGHTS[index]).for_each(|(derivative, initial)| *derivative -= initial);
        example.accumulate_gradient(network, &mut gradient);
        gradient.iter_mut().for_each(|derivative| *derivative = derivative.clamp(-MAX_DERIVATIVE, MAX_DERIVATIVE));
        network.step(&gradient, LEARNING_RATE, MOMENTUM);
    }
}

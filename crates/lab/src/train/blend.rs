//! Fits the blend: a listwise softmax over each held-out event's candidates, minimised with Adam.

use super::held_out::CandidateList;
use crate::Random;
use bytemuck::Zeroable;
use penchant::internal::{Blend, FEATURE_COUNT, HIDDEN_UNITS, vector};

const MAX_EPOCHS: usize = 30;
/// Fitting stops after this many epochs without a lower validation loss. Each of them halves the learning rate.
const MAX_EPOCHS_WITHOUT_GAIN: usize = 4;
const BATCH_LISTS: usize = 16;
const LEARNING_RATE: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.1;
const ADAM_BETAS: (f32, f32) = (0.9, 0.995);
/// Each epoch reads one negative in this many.
const NEGATIVE_STRIDE: usize = 4;
/// A candidate with a lower probability contributes no gradient.
const MIN_PROBABILITY: f32 = 2e-3;

/// The statistics of each feature.
struct FeatureScaling {
    means: [f32; FEATURE_COUNT],
    /// 0 for a constant feature.
    inverse_deviations: [f32; FEATURE_COUNT],
    ranges: [[f32; 2]; FEATURE_COUNT],
}

impl FeatureScaling {
    fn new(lists: &[CandidateList]) -> Self {
        let (mut moments, mut ranges, mut count) =
            ([[0.0f64; 2]; FEATURE_COUNT], [[f32::MAX, f32::MIN]; FEATURE_COUNT], 0.0);
        for features in lists.iter().flat_map(|list| &list.features) {
            count += 1.0;
            for ((&value, [sum, squares]), [low, high]) in features.iter().zip(&mut moments).zip(&mut ranges) {
                (*sum, *squares) = (*sum + f64::from(value), *squares + f64::from(value * value));
                (*low, *high) = (if value < *low { value } else { *low }, if value > *high { value } else { *high });
            }
        }
        let deviations = moments.map(|[sum, squares]| (squares / count - (sum / count).powi(2)).max(0.0).sqrt() as f32);
        Self {
            means: moments.map(|[sum, _]| (sum / count) as f32),
            inverse_deviations: deviations.map(|deviation| if deviation > 5e-3 { deviation.recip() } else { 0.0 }),
            ranges,
        }
    }

    fn standardise(&self, lists: &mut [CandidateList]) {
        for features in lists.iter_mut().flat_map(|list| &mut list.features) {
            *features = std::array::from_fn(|index| {
                let [low, high] = self.ranges[index];
                (features[index].clamp(low, high) - self.means[index]) * self.inverse_deviations[index]
            });
        }
    }

    /// Converts a blend of standardised features to one of raw features, up to a constant.
    fn fold_into(&self, mut blend: Blend) -> Blend {
        for (index, weights) in blend.hidden_weights.iter_mut().enumerate() {
            vector::scale(weights, self.inverse_deviations[index]);
            vector::add_scaled(&mut blend.hidden_biases, -self.means[index], weights);
            blend.linear_weights[index] *= self.inverse_deviations[index];
        }
        Blend { feature_ranges: self.ranges, ..blend }
    }
}

fn as_weights(blend: &mut Blend) -> &mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(blend))
}

/// Returns the loss of `list`, reading every `stride`-th negative from `offset`, and adds its gradient to `gradient`.
fn compute_list_loss(
    blend: &Blend,
    list: &CandidateList,
    (offset, stride): (usize, usize),
    gradient: Option<&mut Blend>,
) -> f32 {
    let negatives = (offset..list.scores.len()).step_by(stride).filter(|&index| index != list.target);
    let run_forward = |index: usize| {
        let (correction, hidden) = blend.forward(&list.features[index]);
        (index, list.scores[index] + correction, hidden)
    };
    let mut passes: Vec<_> = [list.target].into_iter().chain(negatives).map(run_forward).collect();
    let target_score = passes[0].1;
    // Each sampled negative stands for `stride` of them.
    passes.iter_mut().for_each(|(_, score, _)| *score = stride as f32 * vector::exp_of(*score - target_score));
    passes[0].1 = 1.0;
    let total: f32 = passes.iter().map(|(_, odds, _)| odds).sum();
    let Some(gradient) = gradient else { return total.ln() };
    for (index, odds, hidden) in passes {
        let error = odds / total - f32::from(index == list.target);
        if error.abs() < MIN_PROBABILITY {
            continue;
        }
        let hidden_errors: [f32; HIDDEN_UNITS] =
            std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * blend.output_weights[unit] } else { 0.0 });
        vector::add_scaled(&mut gradient.output_weights, error, &hidden);
        vector::add_scaled(&mut gradient.linear_weights, error, &list.features[index]);
        vector::add_scaled(&mut gradient.hidden_biases, 1.0, &hidden_errors);
        for (weights, &input) in gradient.hidden_weights.iter_mut().zip(&list.features[index]) {
            vector::add_scaled(weights, input, &hidden_errors);
        }
    }
    total.ln()
}

/// Adam with decoupled weight decay (Loshchilov and Hutter, 2019).
struct AdamState {
    moments: Vec<(f32, f32)>,
    step_count: i32,
}

impl AdamState {
    fn step(&mut self, weights: &mut [f32], gradient: &[f32], learning_rate: f32) {
        let (beta1, beta2) = ADAM_BETAS;
        self.step_count += 1;
        let step_size =
            learning_rate * (1.0 - beta2.powi(self.step_count)).sqrt() / (1.0 - beta1.powi(self.step_count));
        for ((weight, &gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut self.moments) {
            (*mean, *square) =
                (beta1 * *mean + (1.0 - beta1) * gradient, beta2 * *square + (1.0 - beta2) * gradient * gradient);
            *weight -= step_size * *mean / (square.sqrt() + 1e-6) + learning_rate * WEIGHT_DECAY * *weight;
        }
    }
}

/// Returns the weights of the blend with the lowest loss on `validation`. Fitting starts from a correction of zero, so
/// that loss is never above the default blend's.
pub fn fit_blend(
    mut lists: Vec<CandidateList>,
    mut validation: Vec<CandidateList>,
    report_progress: impl Fn(f32),
) -> Vec<f32> {
    let (scaling, mut random, mut blend) = (FeatureScaling::new(&lists), Random::new(3), Blend::zeroed());
    scaling.standardise(&mut lists);
    scaling.standardise(&mut validation);
    blend
        .hidden_weights
        .as_flattened_mut()
        .fill_with(|| (random.uniform() - 0.5) * (12.0 / FEATURE_COUNT as f32).sqrt() / 2.0);
    let validate =
        |blend: &Blend| validation.iter().map(|list| compute_list_loss(blend, list, (0, 1), None)).sum::<f32>();

    let mut adam = AdamState { moments: vec![(0.0, 0.0); as_weights(&mut blend).len()], step_count: 0 };
    let (mut best, mut best_loss, mut failure_count) = (blend, validate(&blend), 0);
    for epoch in 0..MAX_EPOCHS {
        report_progress(epoch as f32 / MAX_EPOCHS as f32);
        random.shuffle(&mut lists);
        for batch in lists.chunks(BATCH_LISTS) {
            let mut gradient = Blend::zeroed();
            for list in batch {
                let offset = (random.uniform() * NEGATIVE_STRIDE as f32) as usize;
                compute_list_loss(&blend, list, (offset, NEGATIVE_STRIDE), Some(&mut gradient));
            }
            adam.step(
                as_weights(&mut blend),
                as_weights(&mut gradient),
                LEARNING_RATE / 2f32.powi(failure_count as i32),
            );
        }
        let loss = validate(&blend);
        if loss < best_loss {
            (best, best_loss) = (blend, loss);
        } else {
            failure_count += 1;
        }
        if failure_count > MAX_EPOCHS_WITHOUT_GAIN {
            break;
        }
    }
    as_weights(&mut scaling.fold_into(best)).to_vec()
}

//! Fits weights to training examples, with the same gradient code that learns on a device.

use crate::task::FitTask;
use penchant::internal::{
    CONTEXT_FEATURES, Network, RANKING_HIDDEN_UNITS, TrainingExample, combine_hashes, compute_revisit_log_odds,
    create_network, get_input_names, softmax, vector::add_scaled,
};

/// The number of lists from each task in one step. The network for unordered lists has fewer tasks, and takes four
/// times as many.
const BATCH_SIZE: usize = 16;
const STEP_COUNT: usize = 800;
const INITIAL_LEARNING_RATE: f32 = 0.03;

/// Adam (Kingma and Ba, 2015), with a learning rate that decreases linearly to 0.
fn minimize(weights: &mut [f32], mut compute_gradient: impl FnMut(&mut [f32]) -> Vec<f32>) {
    let mut moments = vec![(0.0, 0.0); weights.len()];
    for step in 0..STEP_COUNT {
        let (gradient, learning_rate) =
            (compute_gradient(weights), INITIAL_LEARNING_RATE * (1.0 - step as f32 / STEP_COUNT as f32));
        for ((weight, (first, second)), derivative) in weights.iter_mut().zip(&mut moments).zip(gradient) {
            (*first, *second) = (0.9 * *first + 0.1 * derivative, 0.99 * *second + 0.01 * derivative * derivative);
            *weight -= learning_rate * *first / ((*second / (1.0 - 0.99_f32.powi(step as i32 + 1))).sqrt() + 1e-6);
        }
    }
}

/// The role of one of a network's weights.
#[derive(Clone, Copy)]
enum WeightRole {
    /// From the input with this name to a hidden unit.
    Hidden(&'static str),
    HiddenBias,
    /// From a hidden unit to the output.
    Output,
    OutputBias,
    /// From the input with this name directly to the output.
    Linear(&'static str),
}
use WeightRole::*;

fn list_weight_roles(is_ordered: bool) -> Vec<WeightRole> {
    let inputs = get_input_names(is_ordered).into_iter();
    let unit: Vec<_> = inputs.clone().map(Hidden).chain([HiddenBias]).collect();
    unit.repeat(RANKING_HIDDEN_UNITS)
        .into_iter()
        .chain([Output; RANKING_HIDDEN_UNITS])
        .chain([OutputBias])
        .chain(inputs.map(Linear))
        .collect()
}

/// L2 penalties. They spread weight over correlated features, which transfers better to other kinds of list.
#[derive(Clone, Copy)]
pub struct WeightDecay {
    pub hidden: f32,
    pub linear: f32,
}

/// `is_ablated` says which inputs to leave out, by name. The name "hidden" stands for the hidden layer.
pub fn fit_network(
    is_ordered: bool,
    tasks: &[FitTask],
    decay: &WeightDecay,
    is_ablated: impl Fn(&str) -> bool,
) -> Network {
    let (mut network, roles) = (create_network(is_ordered), list_weight_roles(is_ordered));
    let mut random = (0..).map(|index| combine_hashes(index, 7));
    let initialize = |(role, random): (&WeightRole, u32)| match role {
        Hidden(_) => 0.2 * random as f32 / u32::MAX as f32,
        HiddenBias => -3.0 * random as f32 / u32::MAX as f32,
        Output => 0.5,
        OutputBias | Linear(_) => 0.0,
    };
    let mut weights: Vec<f32> = roles.iter().zip(&mut random).map(initialize).collect();
    let get_bounds = |role: &WeightRole| match *role {
        Hidden(_) | Output if is_ablated("hidden") => (0.0, 0.0),
        Hidden(input) | Linear(input) if is_ablated(input) => (0.0, 0.0),
        Linear(input) if CONTEXT_FEATURES.contains(&input) => (0.0, 0.0),
        Hidden(input) if CONTEXT_FEATURES.contains(&input) => (f32::MIN, f32::MAX),
        HiddenBias | OutputBias => (f32::MIN, f32::MAX),
        // The score is monotonic in every document feature, whatever the biases of a log.
        _ => (0.0, f32::MAX),
    };
    let bounds: Vec<_> = roles.iter().map(get_bounds).collect();
    let project = |weights: &mut [f32]| {
        weights.iter_mut().zip(&bounds).for_each(|(weight, &(min, max))| *weight = weight.clamp(min, max));
    };
    let batch_size = if is_ordered { BATCH_SIZE } else { 4 * BATCH_SIZE };
    let list_count = tasks.iter().map(|task| batch_size * task.weight).sum::<usize>() as f32;
    minimize(&mut weights, |weights| {
        project(weights);
        network.weights.copy_from_slice(weights);
        let mut gradient = vec![0.0; weights.len()];
        for FitTask { weight, training, .. } in tasks.iter().filter(|task| task.weight > 0) {
            let mut task_gradient = vec![0.0; weights.len()];
            for random in random.by_ref().take(batch_size) {
                training[random as usize % training.len()].0.accumulate_gradient(&network, &mut task_gradient);
            }
            add_scaled(&mut gradient, *weight as f32, &task_gradient);
        }
        for ((derivative, weight), role) in gradient.iter_mut().zip(weights).zip(&roles) {
            let penalty = match role {
                Hidden(_) | Output => decay.hidden,
                Linear(_) => decay.linear,
                HiddenBias | OutputBias => 0.0,
            };
            *derivative = *derivative / list_count + penalty * *weight;
        }
        gradient
    });
    project(&mut weights);
    network.weights = weights;
    network
}

/// Fits the weights of `DecayedCounts` to lists of previously opened items, of which the person revisited one.
pub fn fit_revisit_weights(task: &FitTask) -> [f32; 5] {
    const DELTA: f32 = 0.05;
    let compute_loss = |log_weights: [f32; 5], (example, time): &(TrainingExample, i64)| {
        let (weights, items) = (log_weights.map(f32::exp), example.features.items.iter());
        let mut shares: Vec<f32> =
            items.map(|item| compute_revisit_log_odds(&item.opened.get_counts(*time), &weights)).collect();
        softmax(&mut shares);
        shares.iter().zip(&example.targets).map(|(share, target)| -target * share.max(1e-12).ln()).sum::<f32>()
    };
    // The parameters are the logarithms of the weights. Five are few enough for finite differences.
    let (mut log_weights, mut random) =
        ([5.0, 4.0, 2.0, 1.0, 0.0], (0..).map(|index| combine_hashes(index, 7) as usize));
    minimize(&mut log_weights, |log_weights| {
        let batch: Vec<_> =
            random.by_ref().take(2 * BATCH_SIZE).map(|random| &task.training[random % task.training.len()]).collect();
        let compute_mean_loss = |index: usize, delta: f32| {
            let perturbed = std::array::from_fn(|other| log_weights[other] + if other == index { delta } else { 0.0 });
            batch.iter().map(|example| compute_loss(perturbed, example)).sum::<f32>() / batch.len() as f32
        };
        // A small L2 penalty fixes the overall scale, which these lists barely determine.
        let differentiate = |index| {
            (compute_mean_loss(index, DELTA) - compute_mean_loss(index, -DELTA)) / (2.0 * DELTA)
                + 0.002 * log_weights[index]
        };
        (0..log_weights.len()).map(differentiate).collect()
    });
    log_weights.map(f32::exp)
}

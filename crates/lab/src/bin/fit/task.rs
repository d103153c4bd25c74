//! Converts a log to training examples, and evaluates a network on them.

use penchant::{
    Event, Meaning,
    internal::{Model, Network, TrainingExample, argsort_descending, combine_hashes, softmax, token_keys},
};

/// One person in this many is held out of training.
const HOLD_OUT_PERIOD: u32 = 4;

/// One step of a person's history.
#[derive(Clone)]
pub struct ReplayStep {
    pub event: Event,
    /// False for a list that is only evaluated: the person never saw it.
    pub is_learned: bool,
}

/// Each person's steps.
pub type Histories = Vec<Vec<ReplayStep>>;

/// The lists of one log, each with the features that it had before its clicks were learned, and its time.
pub struct FitTask {
    /// The task's weight in the loss. With 0 it is only evaluated.
    pub weight: usize,
    pub training: Vec<(TrainingExample, i64)>,
    pub held_out: Vec<(TrainingExample, i64)>,
}

pub struct FitMetrics {
    /// The mean AUC. For ordered lists, that of the source order is subtracted.
    pub auc: f64,
    /// The fraction of lists whose first row changed.
    pub new_top: f64,
}

impl FitTask {
    pub fn new(histories: &Histories, meaning: Option<&Meaning>, weight: usize) -> Self {
        let mut task = Self { weight, training: Vec::new(), held_out: Vec::new() };
        for (person, steps) in (0..).zip(histories) {
            // The split is by the first query, so a search that occurs several times is on one side everywhere.
            let query_hash =
                steps.iter().find_map(|step| token_keys(&step.event.query).into_iter().reduce(combine_hashes));
            let is_held_out = query_hash.unwrap_or(person) % HOLD_OUT_PERIOD == HOLD_OUT_PERIOD - 1;
            let (mut model, examples) =
                (Model::default(), if is_held_out { &mut task.held_out } else { &mut task.training });
            for ReplayStep { event, is_learned } in steps {
                let record = event.clone().into_record(0).expect("the log's events are valid");
                examples.extend(model.get_training_example(&record, meaning).map(|example| (example, event.time)));
                if *is_learned {
                    model.learn(&record, meaning);
                }
            }
        }
        task
    }

    /// For a log whose histories are unrelated to its clicks: replaces the training targets by the click distribution
    /// of the source order, which they are samples of. Any score then increases the loss, without sampling noise.
    pub fn use_source_targets(&mut self) {
        for (example, _) in &mut self.training {
            example.targets.clone_from(&example.offsets);
            softmax(&mut example.targets);
        }
    }
}

pub fn evaluate_network(network: &Network, examples: &[(TrainingExample, i64)]) -> FitMetrics {
    let (mut auc, mut new_top) = (0.0, 0.0);
    for (example, _) in examples {
        let scores = example.features.convert_outputs(network.forward(example.features.values.view()).output());
        let order = argsort_descending(&example.add_offsets(&scores));
        let source_auc = if example.features.is_ordered { compute_auc(0..order.len(), &example.targets) } else { 0.0 };
        new_top += f64::from(order[0] != 0);
        auc += compute_auc(order, &example.targets) - source_auc;
    }
    FitMetrics { auc: auc / examples.len() as f64, new_top: new_top / examples.len() as f64 }
}

fn compute_auc(order: impl IntoIterator<Item = usize>, targets: &[f32]) -> f64 {
    let (mut positive_count, mut correct_pairs) = (0, 0);
    for row in order {
        if targets[row] > 0.0 { positive_count += 1 } else { correct_pairs += positive_count }
    }
    correct_pairs as f64 / (positive_count * (targets.len() - positive_count)).max(1) as f64
}

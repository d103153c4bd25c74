//! Learns item embeddings by next-item prediction with a sampled softmax.
//!
//! A user's embedding is the normalised, recency-weighted sum of their latest items' embeddings. An item's logit is
//! `INVERSE_TEMPERATURE × cosine + POPULARITY_EXPONENT × ln(users)`. Negatives are sampled in proportion to the second
//! term, which therefore cancels.

use super::{
    item_table::{ItemTable, RowWeight},
    sequences::{ItemChoice, MIN_USERS, SequenceView},
};
use crate::Random;
use penchant::{
    CatalogueEntry,
    internal::{
        get_position_weight,
        vector::{self, DIMENSIONS, FixedPointVector, Vector},
    },
};
use rustc_hash::FxHashMap;
use std::ops::Range;

const INVERSE_TEMPERATURE: f32 = 10.0;
const POPULARITY_EXPONENT: f32 = 0.6;
/// A batch holds whole users, and at least this many events.
const BATCH_EVENTS: usize = 512;
/// The negatives that a batch shares. A multiple of four, as `vector::cosines` requires.
const NEGATIVE_COUNT: usize = 384;
/// The number of negatives that are drawn by their probability to estimate each gradient.
const GRADIENT_SAMPLES: f32 = 16.0;
const MAX_CONTEXT_ITEMS: usize = 24;
const INITIAL_RECENCY_DECAY: f32 = 0.8;
const RECENCY_DECAY_LEARNING_RATE: f32 = 0.05;
/// The gradient of the recency decay is computed for one example in this many.
const RECENCY_DECAY_PERIOD: usize = 8;

/// A user's choices, and the position of the first that is a target.
pub type TargetSequence<'a> = (&'a [ItemChoice], usize);

pub struct EmbeddingModel {
    table: ItemTable,
    pub recency_decay: f32,
    recency_squared_gradient: f32,
    /// Whether each item has enough users to be trained on. Other choices are skipped, so they leave no trace.
    is_trainable: Vec<bool>,
    /// The running sum of the items' sampling weights.
    cumulative_weights: Vec<f32>,
    random: Random,
}

/// One distinct item of a batch.
struct MinibatchItem {
    rows: Range<usize>,
    embedding: Vector,
    inverse_norm: f32,
    gradient: Vector,
}

#[derive(Default)]
struct Minibatch {
    slots: FxHashMap<u32, usize>,
    items: Vec<MinibatchItem>,
    rows: Vec<RowWeight>,
    negative_slots: Vec<usize>,
    negative_embeddings: Vec<FixedPointVector>,
    decay_gradient: f32,
}

/// Converts the gradient with respect to the unit vector `unit` to that with respect to the vector before normalising.
fn backpropagate_normalisation(gradient: &mut Vector, unit: &Vector, inverse_norm: f32) {
    let radial = vector::dot(gradient, unit);
    vector::add_scaled(gradient, -radial, unit);
    vector::scale(gradient, inverse_norm);
}

impl EmbeddingModel {
    pub fn new(entries: &[CatalogueEntry], view: &SequenceView) -> Self {
        let (mut random, user_counts) = (Random::new(0), view.count_users());
        let weights = user_counts
            .iter()
            .map(|&count| if count >= MIN_USERS { (count as f32).powf(POPULARITY_EXPONENT) } else { 0.0 });
        let accumulate = |sum: &mut f64, weight: f32| {
            *sum += f64::from(weight);
            Some(*sum as f32)
        };
        Self {
            table: ItemTable::new(entries, view, &mut random),
            recency_decay: INITIAL_RECENCY_DECAY,
            recency_squared_gradient: 1e-6,
            is_trainable: user_counts.iter().map(|&count| count >= MIN_USERS).collect(),
            cumulative_weights: weights.scan(0.0, accumulate).collect(),
            random,
        }
    }

    pub fn embed_all(&self) -> Vec<Vector> {
        self.table.embed_all()
    }

    /// Trains on every event of `view` once, in a random order of users.
    pub fn train_pass(&mut self, view: &SequenceView, report_progress: impl Fn(f32)) {
        let mut sequences: Vec<TargetSequence> = view.users.iter().map(|&choices| (choices, 1)).collect();
        self.random.shuffle(&mut sequences);
        self.run(&sequences, true, report_progress);
    }

    /// Returns the total loss of the targets of `sequences`, with the same negatives on every call.
    pub fn compute_loss(&mut self, sequences: &[TargetSequence]) -> f64 {
        let training_random = std::mem::replace(&mut self.random, Random::new(1));
        let loss = self.run(sequences, false, |_| {});
        self.random = training_random;
        loss
    }

    fn run(&mut self, sequences: &[TargetSequence], is_training: bool, report_progress: impl Fn(f32)) -> f64 {
        let (mut batch, mut loss, mut batch_events) = (Minibatch::default(), 0.0, 0);
        for (index, &(choices, first_target)) in sequences.iter().enumerate() {
            let is_trainable = |choice: &&ItemChoice| self.is_trainable[choice.item as usize];
            let first_target = choices.iter().take(first_target).filter(is_trainable).count().max(1);
            let choices: Vec<ItemChoice> = choices.iter().filter(is_trainable).copied().collect();
            if choices.len() <= first_target {
                continue;
            }
            if batch_events == 0 {
                self.sample_negatives(&mut batch, is_training);
            }
            loss += self.run_user(&mut batch, &choices, first_target, is_training);
            batch_events += choices.len();
            if batch_events >= BATCH_EVENTS {
                self.finish_batch(&mut batch, is_training);
                batch_events = 0;
                report_progress(index as f32 / sequences.len() as f32);
            }
        }
        self.finish_batch(&mut batch, is_training);
        loss
    }

    /// Returns the slot of `item` in `batch`, and embeds the item if it is new there.
    fn get_slot(&mut self, batch: &mut Minibatch, item: u32, is_training: bool) -> usize {
        *batch.slots.entry(item).or_insert_with(|| {
            let start = batch.rows.len();
            self.table.select_rows(item, is_training.then_some(&mut self.random), &mut batch.rows);
            let (embedding, inverse_norm) = self.table.embed(&batch.rows[start..]);
            batch.items.push(MinibatchItem {
                rows: start..batch.rows.len(),
                embedding,
                inverse_norm,
                gradient: [0.0; DIMENSIONS],
            });
            batch.items.len() - 1
        })
    }

    fn sample_negatives(&mut self, batch: &mut Minibatch, is_training: bool) {
        let total = self.cumulative_weights.last().copied().unwrap_or(0.0);
        for stratum in 0..NEGATIVE_COUNT {
            let threshold = total * (stratum as f32 + self.random.uniform()) / NEGATIVE_COUNT as f32;
            let item = self.cumulative_weights.partition_point(|&sum| sum <= threshold && sum < total);
            let slot = self.get_slot(batch, item as u32, is_training);
            batch.negative_slots.push(slot);
            batch.negative_embeddings.push(vector::compact(&batch.items[slot].embedding));
        }
    }

    /// Returns the loss of one user's targets, and accumulates its gradients in `batch` if `is_training`.
    fn run_user(
        &mut self,
        batch: &mut Minibatch,
        choices: &[ItemChoice],
        first_target: usize,
        is_training: bool,
    ) -> f64 {
        let slots: Vec<usize> = choices.iter().map(|choice| self.get_slot(batch, choice.item, is_training)).collect();
        let position_weights: [f32; MAX_CONTEXT_ITEMS] =
            std::array::from_fn(|position| get_position_weight(position, self.recency_decay));
        let max_kind_weight = choices.iter().map(|choice| choice.kind.weight()).fold(0.0, f32::max);
        // An item that the user has chosen is no negative. The negatives have the first slots of the batch.
        let mut mask = [1.0f32; NEGATIVE_COUNT];
        let exclude_slot = |mask: &mut [f32], batch: &Minibatch, slot: usize| {
            let start = batch.negative_slots.partition_point(|&negative| negative < slot);
            mask[start..batch.negative_slots.partition_point(|&negative| negative <= slot)].fill(0.0);
        };
        slots[..first_target].iter().for_each(|&slot| exclude_slot(&mut mask, batch, slot));

        let (mut loss, mut odds) = (0.0, [0.0; NEGATIVE_COUNT]);
        for target in first_target..choices.len() {
            exclude_slot(&mut mask, batch, slots[target]);
            let context = (0..target)
                .rev()
                .zip(position_weights)
                .map(|(index, weight)| (slots[index], weight * choices[index].kind.weight()));
            let mut user = [0.0; DIMENSIONS];
            context
                .clone()
                .for_each(|(slot, weight)| vector::add_scaled(&mut user, weight, &batch.items[slot].embedding));
            let inverse_norm = (vector::dot(&user, &user) + 1e-9).sqrt().recip();
            vector::scale(&mut user, inverse_norm);

            // The odds of each negative against the target.
            let target_cosine = vector::dot(&user, &batch.items[slots[target]].embedding);
            vector::cosines(&vector::compact(&user), &batch.negative_embeddings, &mut odds);
            for (odds, mask) in odds.as_chunks_mut::<4>().0.iter_mut().zip(mask.as_chunks().0) {
                *odds = (vector::exp((vector::load(odds) - target_cosine) * INVERSE_TEMPERATURE) * vector::load(mask))
                    .to_array();
            }
            let negative_odds = vector::dot(&odds, &mask);
            loss += f64::from(negative_odds.ln_1p());
            if !is_training || negative_odds < 1e-3 {
                continue;
            }

            let step = INVERSE_TEMPERATURE * negative_odds / (1.0 + negative_odds) * choices[target].kind.weight()
                / max_kind_weight;
            let mut user_gradient = [0.0; DIMENSIONS];
            let mut add_gradient = |item: &mut MinibatchItem, cosine_gradient: f32| {
                vector::add_scaled(&mut user_gradient, cosine_gradient, &item.embedding);
                vector::add_scaled(&mut item.gradient, cosine_gradient, &user);
            };
            add_gradient(&mut batch.items[slots[target]], -step);
            // Systematic sampling: an unbiased gradient from a few negatives.
            let (samples_per_odds, mut cumulative) = (GRADIENT_SAMPLES / negative_odds, self.random.uniform());
            for (&odds, &slot) in odds.iter().zip(&batch.negative_slots) {
                cumulative += odds * samples_per_odds;
                if cumulative >= 1.0 {
                    add_gradient(&mut batch.items[slot], step * cumulative.floor() / GRADIENT_SAMPLES);
                    cumulative -= cumulative.floor();
                }
            }
            backpropagate_normalisation(&mut user_gradient, &user, inverse_norm);
            for (position, (slot, weight)) in context.enumerate() {
                let item = &mut batch.items[slot];
                vector::add_scaled(&mut item.gradient, weight, &user_gradient);
                if (target + choices.len()).is_multiple_of(RECENCY_DECAY_PERIOD) {
                    batch.decay_gradient -=
                        vector::ln(position as f32 + 1.0) * weight * vector::dot(&user_gradient, &item.embedding);
                }
            }
        }
        loss
    }

    fn finish_batch(&mut self, batch: &mut Minibatch, is_training: bool) {
        for item in batch.items.iter_mut().filter(|_| is_training) {
            backpropagate_normalisation(&mut item.gradient, &item.embedding, item.inverse_norm);
            self.table.update(&batch.rows[item.rows.clone()], &item.gradient);
        }
        let gradient = std::mem::take(&mut batch.decay_gradient);
        self.recency_squared_gradient += gradient * gradient;
        let step = RECENCY_DECAY_LEARNING_RATE * gradient / self.recency_squared_gradient.sqrt();
        self.recency_decay = (self.recency_decay - step).clamp(0.0, 3.0);
        batch.slots.clear();
        batch.items.clear();
        batch.rows.clear();
        batch.negative_slots.clear();
        batch.negative_embeddings.clear();
    }
}

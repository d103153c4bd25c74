//! Learns a catalogue's signals from a site's log: counts, neighbours, embeddings, and their blend.
//!
//! The signals are first learned without the log's latest events. The blend is fitted to those held-out events, with
//! the retrieval and scoring code that a device runs. The signals are then brought up to date on the whole log.

mod blend;
mod embeddings;
mod held_out;
mod item_table;
mod neighbours;
mod sequences;

pub use sequences::{LogMatch, Sequences};

use crate::Host;
use embeddings::{EmbeddingModel, TargetSequence};
use held_out::{HeldOutEvent, find_baseline_hits, find_hits, sample_events};
use neighbours::{MAX_NEIGHBOURS, find_neighbours};
use penchant::{
    Catalogue, CatalogueEntry, Error,
    internal::{Blend, Edge, LogParameters, Section, encode_log_sections, vector::Vector},
};
use sequences::SequenceView;
use serde::Serialize;

/// The quantization level of the learned embeddings: about 2.2 bits per dimension after gzip.
const EMBEDDING_LEVEL: u8 = 3;
const MAX_EPOCHS: usize = 12;
/// A large log gets fewer epochs: as many as read this many events, but at least two.
const MAX_TRAINED_EVENTS: usize = 10_000_000;
/// Training stops when an epoch lowers the validation loss by less than this fraction.
const MIN_LOSS_GAIN: f64 = 0.008;
const MAX_VALIDATION_USERS: usize = 4000;
/// An epoch repeats a small log until it has read this many events, so that it takes enough steps to change the loss.
const MIN_EPOCH_EVENTS: usize = 20_000;
const MAX_PASSES_PER_EPOCH: usize = 6;
/// The least number of neighbours per item that the size budget may leave.
const MIN_NEIGHBOURS: usize = 8;
const AGE_WEIGHTS: [f32; 8] = [0.0, 0.15, 0.3, 0.6, 1.2, 2.4, 4.8, 9.6];
const MAX_AGE_EVENTS: usize = 1500;
/// With fewer validation events than this, nothing is fitted.
const MIN_VALIDATION_EVENTS: usize = 60;
/// The same for the number of fitting events whose target is retrieved.
const MIN_FITTING_LISTS: usize = 100;

/// The share of the progress at which each phase starts, and the end of the last.
const PHASE_STARTS: [f32; 7] = [0.0, 0.03, 0.45, 0.48, 0.72, 0.88, 1.0];

#[derive(Clone, Copy)]
enum Phase {
    Neighbours,
    Embeddings,
    TrainingNeighbours,
    Candidates,
    Blend,
    FinalEmbeddings,
}

/// How much of a log the catalogue uses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LogUse {
    /// All signals, with a fitted blend.
    Fitted,
    /// Counts and neighbours, with the default blend.
    Counts,
    /// Nothing, because the log made the held-out predictions worse.
    None,
}

/// Recall at 10 on validation events, which no weight was fitted to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HeldOutRecall {
    pub events: usize,
    pub with_log: f64,
    pub without_log: f64,
    pub best_sellers: f64,
    /// `None` if no item has a date.
    pub newest_first: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TrainingReport {
    pub log_use: LogUse,
    /// `None` if the log is too small to measure.
    pub recall: Option<HeldOutRecall>,
}

pub struct Trainer<'a> {
    entries: &'a [CatalogueEntry],
    all: SequenceView<'a>,
    training: SequenceView<'a>,
    model: EmbeddingModel,
    /// From the whole log.
    neighbours: Vec<Vec<Edge>>,
    max_neighbours: usize,
    host: &'a dyn Host,
}

fn create_reporter(host: &dyn Host, phase: Phase) -> impl Fn(f32) {
    const STEPS: f32 = 10_000.0;
    let (start, end) = (PHASE_STARTS[phase as usize], PHASE_STARTS[phase as usize + 1]);
    move |share| host.progress((STEPS * (start + share * (end - start))) as usize, STEPS as usize)
}

fn train_epoch(model: &mut EmbeddingModel, view: &SequenceView, report_progress: impl Fn(f32)) {
    let pass_count = (MIN_EPOCH_EVENTS / view.iter_choices().count().max(1)).clamp(1, MAX_PASSES_PER_EPOCH);
    for pass in 0..pass_count {
        model.train_pass(view, |share| report_progress((pass as f32 + share) / pass_count as f32));
    }
}

fn compute_recall(hits: &[bool]) -> f64 {
    hits.iter().filter(|&&is_hit| is_hit).count() as f64 / hits.len() as f64
}

/// Returns the z-score of McNemar's test that `hits` has more than `other_hits`, on the same events.
fn compare_hits(hits: &[bool], other_hits: &[bool]) -> f64 {
    let count_pairs = |pair: (&bool, &bool)| hits.iter().zip(other_hits).filter(|&other| other == pair).count() as f64;
    let (wins, losses) = (count_pairs((&true, &false)), count_pairs((&false, &true)));
    (wins - losses) / (wins + losses).max(1.0).sqrt()
}

impl<'a> Trainer<'a> {
    /// Learns the neighbours, and the embeddings without the held-out events.
    pub fn new(entries: &'a [CatalogueEntry], sequences: &'a Sequences, host: &'a dyn Host) -> Self {
        let (all, training) = (sequences.view_all(), sequences.view_training());
        let neighbours = find_neighbours(&all, create_reporter(host, Phase::Neighbours));
        let model = EmbeddingModel::new(entries, &all);
        let mut trainer = Self { entries, all, training, model, neighbours, max_neighbours: MAX_NEIGHBOURS, host };
        trainer.train_embeddings();
        trainer
    }

    fn train_embeddings(&mut self) {
        let sequences = self.all.users.iter().zip(&self.training.users).map(|(&all, training)| (all, training.len()));
        let mut validation: Vec<TargetSequence> =
            sequences.filter(|(all, first_target)| all.len() > *first_target).collect();
        validation.truncate(MAX_VALIDATION_USERS);
        let max_epochs = (MAX_TRAINED_EVENTS / self.all.iter_choices().count()).clamp(2, MAX_EPOCHS);
        let (report, mut previous_loss) = (create_reporter(self.host, Phase::Embeddings), f64::MAX);
        for epoch in 0..max_epochs {
            train_epoch(&mut self.model, &self.training, |share| report((epoch as f32 + share) / max_epochs as f32));
            let loss = self.model.compute_loss(&validation);
            if loss >= (1.0 - MIN_LOSS_GAIN) * std::mem::replace(&mut previous_loss, loss) {
                break;
            }
        }
    }

    fn encode(
        &self,
        view: &SequenceView,
        neighbours: &[Vec<Edge>],
        embeddings: &[Vector],
        fitted: (Option<f32>, Vec<f32>),
    ) -> Vec<Section> {
        let (age_weight, blend) = fitted;
        let parameters =
            LogParameters { end_time: view.end_time, recency_decay: self.model.recency_decay, age_weight, blend };
        let truncate = |edges: &Vec<Edge>| edges[..edges.len().min(self.max_neighbours)].to_vec();
        let neighbours: Vec<_> = neighbours.iter().map(truncate).collect();
        encode_log_sections(parameters, &view.count_windows(), (embeddings, EMBEDDING_LEVEL), &neighbours)
    }

    /// Returns sections of about the size that the final ones will have.
    pub fn encode_estimate(&self) -> Vec<Section> {
        let embeddings = self.model.embed_all();
        // The embeddings' floats stand in for the blend's, as both are incompressible.
        let blend = embeddings.as_flattened().iter().copied().take(size_of::<Blend>() / size_of::<f32>()).collect();
        self.encode(&self.all, &self.neighbours, &embeddings, (None, blend))
    }

    /// Lowers the number of neighbours per item until `is_within_budget` accepts the sections.
    pub fn limit_neighbours(&mut self, is_within_budget: impl Fn(&[Section]) -> bool) {
        while self.max_neighbours > MIN_NEIGHBOURS && !is_within_budget(&self.encode_estimate()) {
            self.max_neighbours = self.max_neighbours * 4 / 5;
        }
    }

    /// Fits the blend and returns the log's sections. `load` builds the catalogue with the given log sections.
    pub fn finish(
        mut self,
        load: impl Fn(&[Section]) -> Result<Catalogue, Error>,
    ) -> Result<(Vec<Section>, TrainingReport), Error> {
        let [fitting, validation] = sample_events(&self.all, &self.training);
        if validation.len() < MIN_VALIDATION_EVENTS {
            let report = TrainingReport { log_use: LogUse::Counts, recall: None };
            return Ok((self.encode(&self.all, &self.neighbours, &[], (None, Vec::new())), report));
        }
        let hits_without_log = find_hits(&load(&[])?, &validation);
        let neighbours = find_neighbours(&self.training, create_reporter(self.host, Phase::TrainingNeighbours));
        let mut catalogue =
            load(&self.encode(&self.training, &neighbours, &self.model.embed_all(), (None, Vec::new())))?;
        let age_weight = self.fit_age_weight(&mut catalogue, &fitting[..fitting.len().min(MAX_AGE_EVENTS)]);
        let blend = self.fit_blend(&catalogue, &fitting, &validation);
        catalogue.log.as_mut().expect("it was loaded with a log").blend = blend.clone();

        // A fitted blend must beat no log by one standard error. Counts alone are kept unless they lose by as much.
        let (mut log_use, mut hits) = (LogUse::Fitted, find_hits(&catalogue, &validation));
        drop(catalogue);
        if blend.is_empty() || compare_hits(&hits, &hits_without_log) < 1.0 {
            (log_use, hits) = (
                LogUse::Counts,
                find_hits(&load(&self.encode(&self.training, &neighbours, &[], (None, Vec::new())))?, &validation),
            );
        }
        if compare_hits(&hits, &hits_without_log) < -1.0 {
            (log_use, hits) = (LogUse::None, hits_without_log.clone());
        }
        let sections = match log_use {
            LogUse::Fitted => {
                train_epoch(&mut self.model, &self.all, create_reporter(self.host, Phase::FinalEmbeddings));
                self.encode(&self.all, &self.neighbours, &self.model.embed_all(), (age_weight, blend))
            }
            LogUse::Counts => self.encode(&self.all, &self.neighbours, &[], (None, Vec::new())),
            LogUse::None => Vec::new(),
        };
        let (best_sellers, newest_first) = find_baseline_hits(self.entries, &self.training, &validation);
        let recall = HeldOutRecall {
            events: validation.len(),
            with_log: compute_recall(&hits),
            without_log: compute_recall(&hits_without_log),
            best_sellers: compute_recall(&best_sellers),
            newest_first: newest_first.as_deref().map(compute_recall),
        };
        Ok((sections, TrainingReport { log_use, recall: Some(recall) }))
    }

    /// Sets the age weight of `catalogue` to the one that ranks the targets highest for a new visitor, and returns it.
    fn fit_age_weight(&self, catalogue: &mut Catalogue, events: &[HeldOutEvent]) -> Option<f32> {
        self.entries.iter().find(|entry| entry.item.published.is_some())?;
        let set_weight = |catalogue: &mut Catalogue, weight| {
            catalogue.log.as_mut().expect("it was loaded with a log").age_weight = Some(weight)
        };
        let discounted_gains = AGE_WEIGHTS.map(|weight| {
            set_weight(catalogue, weight);
            let lists = events.iter().filter_map(|event| event.score_candidates(catalogue, false));
            lists.map(|list| (list.get_target_rank() as f32 + 2.0).log2().recip()).sum()
        });
        let weight = AGE_WEIGHTS[penchant::internal::argsort_descending(&discounted_gains)[0]];
        set_weight(catalogue, weight);
        Some(weight)
    }

    /// Returns no weights if too few targets are retrieved.
    fn fit_blend(&self, catalogue: &Catalogue, fitting: &[HeldOutEvent], validation: &[HeldOutEvent]) -> Vec<f32> {
        let report = create_reporter(self.host, Phase::Candidates);
        let score = |(index, event): (usize, &HeldOutEvent)| {
            report(index as f32 / (fitting.len() + validation.len()) as f32);
            (!event.history.is_empty()).then(|| event.score_candidates(catalogue, true))?
        };
        let lists: Vec<_> = (0..).zip(fitting).filter_map(score).collect();
        if lists.len() < MIN_FITTING_LISTS {
            return Vec::new();
        }
        blend::fit_blend(
            lists,
            (fitting.len()..).zip(validation).filter_map(score).collect(),
            create_reporter(self.host, Phase::Blend),
        )
    }
}

//! Collaborative filtering on the device: which groups of a static file the person resembles, and the log-odds that
//! this gives a document. Nothing here is learned or stored.

mod matrix;
pub mod share;

pub use matrix::GroupPreferences;

use crate::{
    Item, Meaning,
    analysis::document::{Document, Documents},
    math::vector::{add_scaled, dot, exp_of, ln, scale},
    model::Model,
};
use matrix::PreferenceMatrix;

/// The number of later interactions after which an interaction counts half.
const HALF_LIFE_COUNT: f32 = 6.0;
/// The number of neutral interactions that every person starts with.
const NEUTRAL_PSEUDO_COUNT: f32 = 2.0;
/// The factors from the group dimensions and from the popularity dimension to log-odds.
const GROUP_WEIGHT: f32 = 1.5;
const POPULARITY_WEIGHT: f32 = 1.2;
/// The log-odds of a document that fully matches the starting point.
const STARTING_POINT_LOG_ODDS: f32 = 3.0;
/// The number of interactions after which the starting point counts half.
const STARTING_POINT_HALF_COUNT: f32 = 8.0;

/// A profile's groups and its starting point.
#[derive(Default)]
pub struct Groups {
    /// One column for each group.
    preferences: PreferenceMatrix,
    /// One column: the log of each item's reader count, relative to an item that is too rare to be listed.
    log_popularity: PreferenceMatrix,
    /// The mean of `log_popularity` over all opens.
    mean_log_popularity: f32,
    starting_point: PreferenceMatrix,
    /// The label of the starting point in reasons.
    pub starting_point_name: String,
}

impl Groups {
    /// `everyone` weights each favourite by its number of readers. `open_count` is the total number of opens.
    pub fn set(&mut self, mut everyone: GroupPreferences, open_count: f32, groups: &[GroupPreferences]) {
        self.mean_log_popularity = 0.0;
        for weight in &mut everyone.weights {
            let log_popularity = ln(((1.0 + *weight) / 3.0).max(1.0));
            self.mean_log_popularity += log_popularity * *weight / open_count.max(*weight).max(1.0);
            *weight = log_popularity;
        }
        self.log_popularity = PreferenceMatrix::new(&[everyone], None);
        self.preferences = PreferenceMatrix::new(groups, None);
    }

    /// Sets the starting point: preferences that apply until the person's own history outweighs them.
    pub fn start_from(&mut self, name: String, preferences: &[GroupPreferences], meaning: Option<&Meaning>) {
        (self.starting_point_name, self.starting_point) = (name, PreferenceMatrix::new(preferences, meaning));
    }

    /// Writes an item's vector: each group's score minus the mean over the groups, followed by its log popularity.
    fn embed_item(&self, identity: u64, term_keys: impl ExactSizeIterator<Item = u32>, vector: &mut [f32]) {
        let (scores, popularity) = vector.split_at_mut(self.preferences.column_count);
        self.preferences.score_item(identity, term_keys, scores);
        let mean = scores.iter().sum::<f32>() / scores.len() as f32;
        scores.iter_mut().for_each(|score| *score -= mean);
        popularity[0] = self.log_popularity.get_row(identity).first().copied().unwrap_or(0.0);
    }

    /// Returns the weighted mean of the vectors of the recent interactions, and their total weight.
    fn embed_person(&self, model: &Model) -> (Vec<f32>, f32) {
        let (recent, group_count) = (&model.statistics.recent, self.preferences.column_count);
        let (mut person, mut item, mut total) = (vec![0.0; group_count + 1], vec![0.0; group_count + 1], 0.0);
        person[group_count] = NEUTRAL_PSEUDO_COUNT * self.mean_log_popularity;
        for (slot, interaction) in
            recent.interactions.iter().enumerate().filter(|(_, interaction)| interaction.weight > 0.0)
        {
            let weight = exp_of(-std::f32::consts::LN_2 * recent.get_age(slot) as f32 / HALF_LIFE_COUNT);
            self.embed_item(interaction.identity, interaction.terms.iter().copied(), &mut item);
            add_scaled(&mut person, weight, &item);
            total += weight;
        }
        scale(&mut person, (total + NEUTRAL_PSEUDO_COUNT).recip());
        (person, total)
    }

    /// Returns the person's resemblance to each group, in [-1, 1].
    pub fn compute_resemblance(&self, model: &Model) -> Vec<f32> {
        let (mut person, _) = self.embed_person(model);
        person.pop();
        let norm = dot(&person, &person).sqrt() + 0.05;
        scale(&mut person, norm.recip());
        person
    }

    /// Calls `visit` with each item identity and term key that the person's groups or starting point prefer.
    pub fn visit_preferred_keys(&self, model: &Model, mut visit: impl FnMut(u64, f32)) {
        let resemblance = self.compute_resemblance(model);
        let keys =
            self.preferences.iter_preferred_keys(&resemblance).chain(self.starting_point.iter_preferred_keys(&[1.0]));
        keys.for_each(|(key, weight)| visit(key, weight));
    }

    /// Calls `visit` with the identity and the log popularity of each listed item.
    pub fn visit_popular_keys(&self, mut visit: impl FnMut(u64, f32)) {
        self.log_popularity.iter_preferred_keys(&[1.0]).for_each(|(key, weight)| visit(key, weight));
    }

    /// Returns each document's log-odds from the groups and from the starting point.
    ///
    /// The first is a linear discriminant along the direction from a background to the person. With
    /// `is_list_background`, the background is the list's mean, so popularity counts little in a list of items as
    /// popular as those that the person reads. Otherwise it is an item that no group knows.
    pub fn compute_log_odds(&self, model: &Model, documents: &Documents, is_list_background: bool) -> Vec<[f32; 2]> {
        let (docs, group_count) = (&documents.docs, self.preferences.column_count);
        let mut log_odds = vec![[0.0; 2]; docs.len()];
        if group_count > 0 {
            let (mut direction, total) = self.embed_person(model);
            let mut vectors = vec![0.0; (group_count + 1) * docs.len()];
            for (document, vector) in docs.iter().zip(vectors.chunks_mut(group_count + 1)) {
                self.embed_item(document.identity, iter_term_keys(documents, document), vector);
                add_scaled(&mut direction, -f32::from(is_list_background) / (docs.len() + 1) as f32, vector);
            }
            // With an empty history the factor is 0, so the list keeps its order.
            scale(&mut direction, GROUP_WEIGHT * total.min(1.0));
            direction[group_count] *= POPULARITY_WEIGHT / GROUP_WEIGHT;
            for (log_odds, vector) in log_odds.iter_mut().zip(vectors.chunks(group_count + 1)) {
                log_odds[0] = dot(&direction, vector);
            }
        }
        if self.starting_point.column_count > 0 {
            let decay = 1.0 + (model.statistics.recent.total_count as f32 / STARTING_POINT_HALF_COUNT).powi(2);
            for (document, log_odds) in docs.iter().zip(&mut log_odds) {
                log_odds[1] = STARTING_POINT_LOG_ODDS
                    * score_document(&self.starting_point, documents, document).min(1.0)
                    / decay;
            }
        }
        log_odds
    }
}

fn iter_term_keys(documents: &Documents, document: &Document) -> impl ExactSizeIterator<Item = u32> {
    documents.occurrences(document).iter().map(|occurrence| documents.term(occurrence).key)
}

/// Returns how strongly `preferences` cover `subject`: 0 if not at all, and about 1 for a main interest.
pub fn score_expertise(preferences: GroupPreferences, subject: &str, meaning: Option<&Meaning>) -> f32 {
    let documents = Documents::new([&Item::page("", subject)], meaning);
    score_document(&PreferenceMatrix::new(&[preferences], meaning), &documents, &documents.docs[0])
}

/// Returns the higher of a document's term score and embedding score in a matrix with one column.
fn score_document(matrix: &PreferenceMatrix, documents: &Documents, document: &Document) -> f32 {
    let mut term_score = [0.0];
    matrix.score_item(document.identity, iter_term_keys(documents, document), &mut term_score);
    documents.content(document).1.map_or(0.0, |embedding| matrix.score_embedding(embedding)).max(term_score[0])
}

//! The parameters of the item embeddings: each is the normalised sum of the item's own row and the rows of its terms,
//! so an item that no user has chosen still has one.

use super::sequences::{MIN_USERS, SequenceView};
use crate::Random;
use penchant::{
    CatalogueEntry,
    internal::{
        BLOCK_ITEMS, Documents,
        vector::{self, DIMENSIONS, Vector},
    },
};
use rustc_hash::FxHashMap;

/// The maximum number of terms per item, the heaviest first.
const MAX_TERMS: usize = 40;
/// The weight of an item's own row, beside terms whose weights have unit length.
const OWN_ROW_WEIGHT: f32 = 0.7;
/// Term weights with a lower norm are not scaled up, so a few common terms do not outweigh the item's own row.
const MIN_TERM_NORM: f32 = 4.0;
/// The step size of row-wise Adagrad, relative to rows of about unit length.
const LEARNING_RATE: f32 = 0.3;
const INITIAL_SQUARED_GRADIENT: f32 = 0.1;
const DROPOUT: f32 = 0.3;

/// A row of the table and its weight in one item's sum.
pub type RowWeight = (u32, f32);

pub struct ItemTable {
    rows: Vec<Vector>,
    /// Adagrad's sum for each row.
    squared_gradients: Vec<f32>,
    item_rows: Vec<Box<[RowWeight]>>,
}

/// Returns each item's `(term, frequency)` pairs, and each term's number of items. Terms are numbered from 0.
fn analyze_entries(entries: &[CatalogueEntry]) -> (Vec<Vec<RowWeight>>, Vec<u32>) {
    let (mut term_ids, mut item_terms, mut doc_freqs) = (FxHashMap::default(), Vec::new(), Vec::new());
    for block in entries.chunks(BLOCK_ITEMS) {
        let documents = Documents::new(block.iter().map(|entry| &entry.item), None);
        for document in &documents.docs {
            let terms = documents.occurrences(document).iter().map(|occurrence| {
                let term = documents.term(occurrence);
                let id = *term_ids.entry(term.key).or_insert(doc_freqs.len());
                doc_freqs.resize(term_ids.len(), 0);
                doc_freqs[id] += 1;
                (id as u32, occurrence.weight * term.idf.sqrt())
            });
            item_terms.push(terms.collect());
        }
    }
    (item_terms, doc_freqs)
}

/// Returns the number of users who chose an item with each term.
fn count_term_users(view: &SequenceView, item_terms: &[Vec<RowWeight>], term_count: usize) -> Vec<u32> {
    let (mut counts, mut last_users) = (vec![0; term_count], vec![usize::MAX; term_count]);
    for (user, choices) in view.users.iter().enumerate() {
        for &(term, _) in choices.iter().flat_map(|choice| &item_terms[choice.item as usize]) {
            counts[term as usize] += u32::from(std::mem::replace(&mut last_users[term as usize], user) != user);
        }
    }
    counts
}

impl ItemTable {
    /// Only items and terms that `MIN_USERS` users of `view` chose get a row.
    pub fn new(entries: &[CatalogueEntry], view: &SequenceView, random: &mut Random) -> Self {
        let (item_terms, doc_freqs) = analyze_entries(entries);
        let term_users = count_term_users(view, &item_terms, doc_freqs.len());
        let mut rows: Vec<Vector> = Vec::new();
        // Random rows make the initial embeddings a random projection of the TF-IDF vectors.
        let mut add_row = |norm: f32| {
            let mut row = std::array::from_fn(|_| random.uniform() - 0.5);
            vector::normalise(&mut row);
            vector::scale(&mut row, norm);
            rows.push(row);
            rows.len() as u32 - 1
        };
        let has_row = doc_freqs.iter().zip(term_users).map(|(&doc_freq, users)| doc_freq > 1 && users >= MIN_USERS);
        let term_rows: Vec<Option<u32>> = has_row.map(|has_row| has_row.then(|| add_row(0.5))).collect();
        let to_rows = |(terms, user_count): (Vec<RowWeight>, u32)| {
            let weigh = |(term, frequency): RowWeight| {
                Some((
                    term_rows[term as usize]?,
                    frequency * (entries.len() as f32 / doc_freqs[term as usize] as f32).ln(),
                ))
            };
            let mut weights: Vec<RowWeight> = terms.into_iter().filter_map(weigh).collect();
            weights.sort_by(|a, b| b.1.total_cmp(&a.1));
            weights.truncate(MAX_TERMS);
            let norm = weights.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt().max(MIN_TERM_NORM);
            weights.iter_mut().for_each(|(_, weight)| *weight /= norm);
            weights.extend((user_count >= MIN_USERS).then(|| (add_row(0.1), OWN_ROW_WEIGHT)));
            weights.into()
        };
        let item_rows = item_terms.into_iter().zip(view.count_users()).map(to_rows).collect();
        Self { squared_gradients: vec![INITIAL_SQUARED_GRADIENT; rows.len()], rows, item_rows }
    }

    /// Appends the rows of `item` to `output`. With `dropout`, a random part of them is left out, but never all.
    pub fn select_rows(&self, item: u32, dropout: Option<&mut Random>, output: &mut Vec<RowWeight>) {
        let (rows, start) = (&self.item_rows[item as usize], output.len());
        if let Some(random) = dropout {
            output.extend(rows.iter().filter(|_| random.uniform() >= DROPOUT));
        }
        if output.len() == start {
            output.extend(rows);
        }
    }

    /// Returns the unit vector of the weighted sum of `rows`, and the inverse of the sum's norm.
    pub fn embed(&self, rows: &[RowWeight]) -> (Vector, f32) {
        let mut sum = [0.0; DIMENSIONS];
        rows.iter().for_each(|&(row, weight)| vector::add_scaled(&mut sum, weight, &self.rows[row as usize]));
        let inverse_norm = (vector::dot(&sum, &sum) + 1e-9).sqrt().recip();
        vector::scale(&mut sum, inverse_norm);
        (sum, inverse_norm)
    }

    /// Applies the gradient of the loss with respect to the weighted sum of `rows`.
    pub fn update(&mut self, rows: &[RowWeight], gradient: &Vector) {
        let squared_norm = vector::dot(gradient, gradient);
        for &(row, weight) in rows {
            let sum = &mut self.squared_gradients[row as usize];
            *sum += weight * weight * squared_norm;
            vector::add_scaled(&mut self.rows[row as usize], -LEARNING_RATE * weight / sum.sqrt(), gradient);
        }
    }

    pub fn embed_all(&self) -> Vec<Vector> {
        self.item_rows.iter().map(|rows| self.embed(rows).0).collect()
    }
}

//! A sparse matrix of preference weights, with one row for each term or item and one column for each group.

use crate::{
    Item, Meaning,
    analysis::document::Documents,
    math::vector::{Vector, add_scaled, dot, scale},
};
use rustc_hash::FxHashMap;

/// The weight of an item's own row, relative to the normalised sum of its terms' rows.
const ITEM_WEIGHT: f32 = 0.5;
/// The cosine that one of 100 unrelated words reaches by chance.
const CHANCE_COSINE: f32 = 0.25;

/// What a group, or the person behind a shared summary, opens more often than others do.
#[derive(Default)]
pub struct GroupPreferences {
    /// The favourite items, followed by terms. A term is an item with only a site, a tag or a one-word title.
    pub items: Vec<Item>,
    /// The number of favourites at the start of `items`.
    pub favourites: usize,
    /// Parallel to `items`.
    pub weights: Vec<f32>,
}

#[derive(Default)]
pub struct PreferenceMatrix {
    pub column_count: usize,
    /// The offset in `values` of the row of each item identity or term key.
    row_offsets: FxHashMap<u64, usize>,
    values: Vec<f32>,
    /// The embedding and the weight of each term that has an embedding.
    embeddings: Vec<(Vector, f32)>,
}

impl PreferenceMatrix {
    pub fn new(columns: &[GroupPreferences], meaning: Option<&Meaning>) -> Self {
        let mut matrix = Self { column_count: columns.len(), ..Self::default() };
        for (column, preferences) in columns.iter().enumerate() {
            let documents = Documents::new(&preferences.items, meaning);
            for (index, (document, &weight)) in documents.docs.iter().zip(&preferences.weights).enumerate() {
                if index < preferences.favourites {
                    matrix.raise_value(document.identity, column, weight);
                    continue;
                }
                for term in documents.occurrences(document).iter().map(|occurrence| documents.term(occurrence)) {
                    matrix.raise_value(term.key.into(), column, weight * term.idf);
                }
                matrix.embeddings.extend(documents.embedding(document).map(|&embedding| (embedding, weight)));
            }
        }
        matrix
    }

    /// Sets a cell to `weight` if that is higher than its value.
    fn raise_value(&mut self, key: u64, column: usize, weight: f32) {
        let offset = *self.row_offsets.entry(key).or_insert(self.values.len());
        self.values.resize(self.values.len().max(offset + self.column_count), 0.0);
        self.values[offset + column] = weight.max(self.values[offset + column]);
    }

    /// Iterates over the keys whose row has a positive dot product with `column_weights`, and those products.
    pub fn iter_preferred_keys(&self, column_weights: &[f32]) -> impl Iterator<Item = (u64, f32)> {
        let products = self.row_offsets.keys().map(|&key| (key, dot(self.get_row(key), column_weights)));
        products.filter(|&(_, weight)| weight > 0.0)
    }

    /// Returns an empty slice for an unknown key.
    pub fn get_row(&self, key: u64) -> &[f32] {
        self.row_offsets.get(&key).map_or(&[], |&offset| &self.values[offset..offset + self.column_count])
    }

    /// Writes each column's score for an item. The sum over its terms is divided by the square root of their number.
    pub fn score_item(&self, identity: u64, term_keys: impl ExactSizeIterator<Item = u32>, scores: &mut [f32]) {
        let norm = (term_keys.len() as f32 + 1.0).sqrt();
        scores.fill(0.0);
        term_keys.for_each(|key| add_scaled(scores, 1.0, self.get_row(key.into())));
        scale(scores, norm.recip());
        add_scaled(scores, ITEM_WEIGHT, self.get_row(identity));
    }

    /// Returns the maximum, over the terms, of the weight times the cosine to `embedding` above chance.
    pub fn score_embedding(&self, embedding: &Vector) -> f32 {
        let scores = self.embeddings.iter().map(|(term, weight)| weight * (dot(term, embedding) - CHANCE_COSINE));
        scores.fold(0.0, f32::max)
    }
}

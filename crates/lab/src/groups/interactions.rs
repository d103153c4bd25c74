//! The items that each user opened. Items, words, tags and sites are all features, counted by users and by interactions.

use crate::{Host, Log, interner::TextInterner, log::identity};
use penchant::internal::{RedactedUrl, share, truncate_utf8, vector};
use rustc_hash::FxHashMap;

/// Nothing is published that fewer users did.
pub const MIN_USERS: usize = 5;
/// Features are hashed into this many dimensions for clustering.
pub const DIMENSIONS: usize = 1 << 15;
/// A shorter dwell time is a bounce, and is ignored.
const BOUNCE_MS: u32 = 3000;
/// The maximum number of features in a user's vector.
const MAX_VECTOR_FEATURES: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum FeatureKind {
    Item,
    Word,
    Tag,
    Site,
}

#[derive(Clone, Copy, Default)]
pub struct FeatureCount {
    pub people: u32,
    pub interactions: u32,
}

#[derive(Default)]
pub struct UserFeatures {
    /// Each feature as a digit for its kind, followed by its text.
    names: TextInterner,
    /// For each text of the log that is an opened item, its features. The first is the item itself.
    features: FxHashMap<u64, Box<[u32]>>,
    /// For each person who opened something: each item once, as its feature and the text that they saw.
    pub people: Vec<Vec<(u32, u32)>>,
    /// By feature.
    pub total_counts: Vec<FeatureCount>,
    pub interactions: u32,
}

impl UserFeatures {
    pub fn new(log: &Log, host: &dyn Host) -> Self {
        let (mut all, mut done) = (Self::default(), 0);
        for person in log.people() {
            done += person.len();
            host.progress(done, 2 * log.rows.len());
            let opened = person.iter().filter(|row| row.clicked && row.dwell_ms.is_none_or(|ms| ms >= BOUNCE_MS));
            let mut items: Vec<_> = opened.map(|row| (all.intern_features(log, row.item), row.item)).collect();
            items.sort_unstable_by_key(|&(item, text)| (all.names.hash(item), log.texts.hash(text)));
            items.dedup_by_key(|&mut (item, _)| item);
            items.shrink_to_fit();
            all.people.extend((!items.is_empty()).then_some(items));
        }
        (all.total_counts, all.interactions) = all.count(0..all.people.len());
        all
    }

    /// Interns the features of the item at index `text` of the log, and returns the feature of the item itself.
    fn intern_features(&mut self, log: &Log, text: u32) -> u32 {
        self.features.entry(text.into()).or_insert_with(|| {
            let (mut item, mut features) = (log.item(text), Vec::new());
            let mut add = |kind: FeatureKind, spelling: &str| {
                let feature = self.names.add(&format!("{}{spelling}", kind as u8));
                if !spelling.is_empty() && !features.contains(&feature) {
                    features.push(feature);
                }
            };
            add(FeatureKind::Item, &identity(&item).to_string());
            add(FeatureKind::Site, RedactedUrl::new(&item.url).registrable_domain());
            // The snippet is read only without a title: it costs time and adds little.
            item.text = truncate_utf8(&item.text, if item.title.is_empty() { 200 } else { 0 }).into();
            share::visit_shareable_terms(&item, None, |is_tag, spelling, idf| match is_tag {
                true => add(FeatureKind::Tag, spelling),
                false if idf > 0.5 => add(FeatureKind::Word, &spelling.to_lowercase()),
                false => {}
            });
            features.into()
        })[0]
    }

    /// A person's features, repeated for each interaction that has them.
    fn collect_features(&self, person: usize) -> Vec<u32> {
        let mut all: Vec<u32> =
            self.people[person].iter().flat_map(|&(_, text)| &self.features[&text.into()]).copied().collect();
        all.sort_unstable();
        all
    }

    /// The count of each feature among `people`, and their total number of interactions.
    pub fn count(&self, people: impl Iterator<Item = usize>) -> (Vec<FeatureCount>, u32) {
        let (mut counts, mut interactions) = (vec![FeatureCount::default(); self.names.len()], 0);
        for person in people {
            interactions += self.people[person].len() as u32;
            for run in self.collect_features(person).chunk_by(u32::eq) {
                counts[run[0] as usize].people += 1;
                counts[run[0] as usize].interactions += run.len() as u32;
            }
        }
        (counts, interactions)
    }

    /// The features that at least `MIN_USERS` users share.
    pub fn public_features(&self) -> impl Iterator<Item = u32> {
        (1..self.names.len() as u32).filter(|&feature| self.total_counts[feature as usize].people as usize >= MIN_USERS)
    }

    pub fn kind(&self, feature: u32) -> FeatureKind {
        [FeatureKind::Item, FeatureKind::Word, FeatureKind::Tag, FeatureKind::Site]
            [usize::from(self.names.get(feature).as_bytes()[0] - b'0')]
    }

    pub fn surface_form(&self, feature: u32) -> &str {
        &self.names.get(feature)[1..]
    }

    /// The features of `scored`, from the highest score down.
    pub fn sort_by_score(&self, scored: impl Iterator<Item = (u32, f32)>) -> Vec<u32> {
        let mut scored: Vec<_> = scored.collect();
        scored
            .sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then_with(|| self.names.hash(a.0).cmp(&self.names.hash(b.0))));
        scored.into_iter().map(|(feature, _)| feature).collect()
    }

    /// A user's IDF-weighted sparse vector, of unit or zero length. Features of only one user are dropped.
    pub fn build_vector(&self, person: usize) -> Vec<(usize, f32)> {
        let mut weighted = Vec::new();
        for run in self.collect_features(person).chunk_by(u32::eq) {
            let people = self.total_counts[run[0] as usize].people;
            let weight = if self.kind(run[0]) == FeatureKind::Item { 1.0 } else { 0.3 * (run.len() as f32).sqrt() };
            let idf = ((self.people.len() + 1) as f32 / people as f32).ln();
            weighted.extend((people > 1).then_some((weight * idf, self.names.hash(run[0]))));
        }
        weighted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        weighted.truncate(MAX_VECTOR_FEATURES);
        let mut values: Vec<f32> = weighted.iter().map(|&(value, _)| value).collect();
        vector::normalise(&mut values);
        weighted.iter().map(|&(_, hash)| hash as usize % DIMENSIONS).zip(values).collect()
    }
}

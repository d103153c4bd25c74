//! Summarises the model as weighted interests, sites, words and topics.

use crate::{
    Item, Meaning,
    analysis::document::{
        Documents,
        surface_form::{SurfaceForm, find_surface_forms, select_top_words},
    },
    engine::Engine,
    event::{Kind, Record},
    math::sort::to_descending_key,
    model::{Model, Weighted},
    rules::{Preference, PreferenceEntry, SubjectMatcher},
};
use serde::Serialize;

/// The maximum length of each list but `topics`.
const MAX_ENTRIES: usize = 30;

/// What a profile has learned.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The added interests, newest first, followed by the learned ones by descending weight.
    pub interests: Vec<Weighted>,
    /// By descending weight.
    pub sites: Vec<Weighted>,
    /// By descending weight.
    pub words: Vec<Weighted>,
    /// The meaning pack's whole topic tree. Empty without a pack.
    pub topics: Vec<Weighted>,
}

fn create_entry(label: impl Into<String>, weight: f32) -> Weighted {
    Weighted { label: label.into(), weight: weight.min(1.0), ..Weighted::default() }
}

fn select_top_entries(entries: impl IntoIterator<Item = Weighted>) -> Vec<Weighted> {
    let mut entries: Vec<_> = entries.into_iter().filter(|entry| entry.weight > 0.0).collect();
    entries.sort_by_cached_key(|entry| to_descending_key(entry.weight));
    entries.truncate(MAX_ENTRIES);
    entries
}

impl Engine {
    pub async fn summary(&self, now: i64) -> Summary {
        self.refresh(now).await;
        let state = &self.view().state;
        let (model, meaning) = (&state.timeline.model, state.timeline.trainer.meaning.as_deref());
        let (statistics, sample) = (&model.statistics, &model.statistics.sample);
        let get_share = |key: u32| statistics.terms.get(key).opened_frequency / statistics.opened.weight.max(1e-9);
        let sites =
            sample.sites.iter().zip(&sample.site_keys).map(|(site, &key)| create_entry(&site.name, get_share(key)));
        let texts: Vec<&str> = sample.pages.iter().flat_map(|page| [&*page.heading, &*page.text]).collect();
        let score =
            |word: &SurfaceForm| if word.suffix_bit == 0 { 0.0 } else { get_share(word.key) * word.idf * word.idf };
        let words = select_top_words(&find_surface_forms(&texts, meaning), MAX_ENTRIES, score);
        Summary {
            interests: list_interests(model, &state.manifest.preferences.entries, meaning),
            sites: select_top_entries(sites),
            words: select_top_entries(words.into_iter().map(|(word, weight)| create_entry(word, weight))),
            topics: meaning.map_or_default(|meaning| list_topics(model, meaning)),
        }
    }

    /// For each row of `record`, returns whether it was opened or liked and belongs to the interest with this `id`.
    pub(crate) fn behind_interest(&self, id: u64, record: &Record) -> Vec<bool> {
        let state = &self.view().state;
        let (model, meaning) = (&state.timeline.model, state.timeline.trainer.meaning.as_deref());
        let added = state.manifest.preferences.entries.iter().find_map(|entry| match &entry.preference {
            Preference::Interest(words) if entry.id == id => Some(SubjectMatcher::from_words(words, meaning)),
            _ => None,
        });
        let is_member = |item: &Item| {
            let documents = Documents::new([item], meaning);
            match &added {
                Some(added) => added.compute_match(item, documents.content(&documents.docs[0]).1, meaning) >= 0.5,
                None => model.statistics.find_interest(&documents, &documents.docs[0]) == Some(id),
            }
        };
        record.rows.iter().map(|row| row.opened && record.kind != Kind::Dislike && is_member(&row.item)).collect()
    }
}

fn list_interests(model: &Model, entries: &[PreferenceEntry], meaning: Option<&Meaning>) -> Vec<Weighted> {
    let create_interest = |id: u64, label: &str, weight: f32, is_added: bool| Weighted {
        id: Some(id.to_string()),
        added: Some(is_added),
        ..create_entry(label, weight)
    };
    let added = entries.iter().rev().filter_map(|entry| match &entry.preference {
        Preference::Interest(words) => Some(create_interest(entry.id, words, 0.0, true)),
        _ => None,
    });
    let learned = model.statistics.iter_interests().map(|interest| {
        create_interest(interest.id, model.statistics.get_label(&interest, meaning), interest.share, false)
    });
    added.chain(select_top_entries(learned)).collect()
}

/// Returns each topic's share of the sampled pages.
fn list_topics(model: &Model, meaning: &Meaning) -> Vec<Weighted> {
    let (topics, sample) = (meaning.topics(), &model.statistics.sample.pages);
    let pages: Vec<_> =
        sample.iter().map(|page| Item { text: page.text.clone(), ..Item::page("", &page.heading) }).collect();
    let mut shares = vec![0.0; topics.len()];
    for topic in
        Documents::new(&pages, Some(meaning)).embeddings.iter().filter_map(|embedding| meaning.topic_of(embedding))
    {
        topics[topic].parent.into_iter().chain([topic]).for_each(|topic| shares[topic] += 1.0 / pages.len() as f32);
    }
    let entries = topics.iter().zip(shares).map(|(topic, share)| {
        let parent = topic.parent.map(|parent| topics[parent].id.clone());
        Weighted { id: Some(topic.id.clone()), parent, ..create_entry(&topic.name, share) }
    });
    entries.collect()
}

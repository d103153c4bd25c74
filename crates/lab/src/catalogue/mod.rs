//! Builds the file of `penchant index`.

mod budget;

use crate::{
    Host, Log,
    train::{LogMatch, Sequences, Trainer, TrainingReport},
};
use budget::SizeBudget;
use penchant::{
    CatalogueEntry, Embedding, Error, ErrorCode, Item, Meaning,
    internal::{
        BLOCK_ITEMS, CatalogueEncoder, CatalogueLoader, Section, check_catalogue_size, sample_indexes, write_catalogue,
    },
};
use serde::Deserialize;
use std::sync::Arc;

const MAX_FIELDS_BYTES: usize = 10_000;

/// An entry as js/cli/index/write.ts sends it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonEntry {
    id: String,
    url: String,
    title: String,
    text: String,
    tags: Vec<String>,
    vector: Vec<f32>,
    published: Option<i64>,
    popularity: Option<f32>,
    group: String,
    language: u8,
    /// The kept fields, as the JSON of an object.
    fields: String,
    /// `(entry index, weight)`. A weight is in (0, 1], and 1 marks the next page.
    related: Vec<(u32, f32)>,
}

/// Collects entries and optionally a log, and writes their catalogue.
#[derive(Default)]
pub struct CatalogueWriter {
    entries: Vec<CatalogueEntry>,
    /// Parallel to `entries`.
    related: Vec<Vec<(u32, f32)>>,
    vector_length: Option<usize>,
    sequences: Option<Sequences>,
}

fn invalid_item_error(index: usize, message: &str) -> Error {
    Error::new(ErrorCode::InvalidItem, format!("item {}: {message}", index + 1))
}

impl CatalogueWriter {
    /// Adds a JSON array of entries.
    pub fn add(&mut self, json: &str) -> Result<(), Error> {
        let entries: Vec<JsonEntry> =
            serde_json::from_str(json).map_err(|error| Error::new(ErrorCode::InvalidItem, error.to_string()))?;
        check_catalogue_size(self.entries.len() + entries.len(), 0)?;
        for mut json in entries {
            let index = self.entries.len();
            self.validate(&json).map_err(|message| invalid_item_error(index, message))?;
            json.tags.retain(|tag| !tag.is_empty());
            let vector = Embedding::new(&json.vector).map_err(|error| invalid_item_error(index, &error.message))?;
            let JsonEntry { id, url, title, text, tags, published, .. } = json;
            let mut entry =
                CatalogueEntry::from(Item { id, url, title, text, tags, vector, published, ..Item::default() });
            (entry.popularity, entry.group, entry.language, entry.fields) =
                (json.popularity, json.group, json.language, json.fields);
            self.entries.push(entry);
            self.related.push(json.related);
        }
        Ok(())
    }

    fn validate(&mut self, entry: &JsonEntry) -> Result<(), &'static str> {
        if !entry.vector.is_empty() && *self.vector_length.get_or_insert(entry.vector.len()) != entry.vector.len() {
            Err("vector must be as long as those before it")
        } else if entry.id.len().max(entry.url.len()) > Item::NAME_BYTES {
            Err("id and url must be at most 2,048 bytes long")
        } else if entry.fields.len() > MAX_FIELDS_BYTES {
            Err("the fields of --keep must come to at most 10,000 bytes")
        } else if entry.popularity.is_some_and(|count| count < 0.0) {
            Err("popularity must be a number from 0 up")
        } else {
            Ok(())
        }
    }

    /// Matches the rows of `log` to the entries, all of which must have been added.
    pub fn set_log(&mut self, log: &Log) -> Result<LogMatch, Error> {
        let (sequences, log_match) = Sequences::from_log(log, &self.entries)?;
        self.sequences = Some(sequences);
        Ok(log_match)
    }

    /// Returns the file, and a report if there is a log. Unless `is_full`, detail is reduced to fit the size budget.
    pub fn write(
        self,
        meaning: Option<Meaning>,
        is_full: bool,
        host: &dyn Host,
    ) -> Result<(Vec<u8>, Option<TrainingReport>), Error> {
        let entries = &self.entries;
        let sample: Vec<Item> = sample_indexes(entries.len()).map(|index| entries[index].item.clone()).collect();
        let mut encoder = CatalogueEncoder::new(&sample, meaning.map(Arc::new));
        // Reports a repeated id before the long work.
        encoder.clone().encode_items(entries)?;
        let has_related = self.related.iter().any(|related| !related.is_empty());
        let related = Vec::from_iter(CatalogueEncoder::encode_related(if has_related { &self.related } else { &[] }));
        let mut budget = SizeBudget::new(entries, self.sequences.is_some(), is_full);
        budget.spend(&related);

        let mut trainer = self.sequences.as_ref().map(|sequences| Trainer::new(entries, sequences, host));
        if let Some(trainer) = &mut trainer {
            trainer.limit_neighbours(|sections| budget.admits(&encoder, sections));
            budget.spend(&trainer.encode_estimate());
        }
        budget.select_detail(&mut encoder);
        let mut sections = encode_content(encoder, entries, if trainer.is_some() { &() } else { host })?;
        sections.extend(related);
        let Some(trainer) = trainer else { return Ok((write_catalogue(&sections)?, None)) };

        let load = |log_sections: &[Section]| {
            let mut loader = CatalogueLoader::new(None);
            sections.iter().chain(log_sections).try_for_each(|section| loader.add(section.clone()))?;
            loader.finish()
        };
        let (log_sections, report) = trainer.finish(load)?;
        Ok((write_catalogue(sections.iter().chain(&log_sections))?, Some(report)))
    }
}

/// Returns the header, all items, and then all embeddings. Sections of one kind compress better side by side.
fn encode_content(
    mut encoder: CatalogueEncoder,
    entries: &[CatalogueEntry],
    host: &dyn Host,
) -> Result<Vec<Section>, Error> {
    let (mut sections, mut embeddings) = (vec![encoder.encode_header(entries.len())], Vec::new());
    for (block_index, block) in entries.chunks(BLOCK_ITEMS).enumerate() {
        host.progress(block_index * BLOCK_ITEMS, entries.len());
        sections.push(encoder.encode_items(block)?);
        embeddings.push(encoder.encode_embeddings(block));
    }
    sections.extend(embeddings);
    Ok(sections)
}

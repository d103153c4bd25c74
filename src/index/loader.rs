//! Builds a catalogue from its sections in short steps, so that a page stays responsive meanwhile.

use super::{
    catalogue::{Catalogue, ItemAttributes},
    encoder::{CatalogueEncoder, CatalogueEntry, sample_indexes},
    ivf::IvfIndex,
    limits::{check_catalogue_size, corrupted_error},
    quantized::{PackedVector, uncenter},
    section::{BLOCK_ITEMS, CatalogueHeader, EmbeddingSpace, ItemCounts, ItemRecord, Section},
};
use crate::{Error, Item, Meaning, analysis::document::Documents, bytes, math::vector};
use std::{cmp::Reverse, collections::VecDeque, ops::Range, sync::Arc};

/// The largest magnitude of a fitted parameter. It keeps every score finite.
const MAX_PARAMETER: f32 = 1e4;
/// Terms are numbered by first occurrence, so the first have the longest posting lists and are sorted in small batches.
const TERMS_PER_STEP: usize = 64;

type IndexingStep = Box<dyn FnOnce(&mut Catalogue) + Send>;

/// Takes every section with `add`, and then runs `step` until it returns false.
pub struct CatalogueLoader {
    catalogue: Box<Catalogue>,
    /// From the header.
    item_count: Option<usize>,
    record_bytes: usize,
    counts: Vec<ItemCounts>,
    /// `None` until the first `step`.
    steps: Option<VecDeque<IndexingStep>>,
}

impl CatalogueLoader {
    /// `meaning` is kept if the catalogue's embeddings were made with it.
    pub fn new(meaning: Option<Arc<Meaning>>) -> Self {
        let catalogue = Box::new(Catalogue::empty(meaning));
        Self { catalogue, item_count: None, record_bytes: 0, counts: Vec::new(), steps: None }
    }

    pub fn add(&mut self, section: Section) -> Result<(), Error> {
        match &section {
            Section::Header(header) => check_catalogue_size(header.item_count as usize, 0)?,
            Section::Items(records) => {
                self.record_bytes += records.len();
                check_catalogue_size(0, self.record_bytes)?;
            }
            _ => {}
        }
        self.try_add(section).ok_or_else(corrupted_error)
    }

    fn try_add(&mut self, section: Section) -> Option<()> {
        let catalogue = &mut *self.catalogue;
        match (section, self.item_count) {
            (Section::Header(header), None) => self.set_header(header)?,
            (Section::Header(_), Some(_)) | (_, None) => return None,
            (Section::Items(records), Some(item_count)) => add_items(catalogue, records, item_count)?,
            (Section::ContentEmbeddings(packed), _) => catalogue.content_embeddings.extend(split_vectors(&packed)?),
            (Section::RelatedItems(edges), Some(item_count)) => catalogue.related.extend(&edges, item_count)?,
            (Section::LogParameters(log), _) => {
                let is_bounded = |value: &f32| value.abs() <= MAX_PARAMETER;
                log.blend.iter().chain([&log.recency_decay]).chain(&log.age_weight).all(is_bounded).then_some(())?;
                catalogue.log = Some(log);
            }
            (Section::LogCounts(counts), _) => self.counts.extend(counts),
            (Section::LogEmbeddings(packed), _) => catalogue.log_embeddings.extend(split_vectors(&packed)?),
            (Section::LogNeighbours(edges), Some(item_count)) => catalogue.log_neighbours.extend(&edges, item_count)?,
            (Section::End, _) => {}
        }
        Some(())
    }

    fn set_header(&mut self, CatalogueHeader { item_count, space, embedding_mean }: CatalogueHeader) -> Option<()> {
        embedding_mean.iter().all(|value| value.abs() <= 1.0).then_some(())?;
        self.catalogue.embedding_center = embedding_mean.try_into().ok()?;
        self.catalogue.meaning.take_if(|pack| !space.is_from_pack(pack));
        self.catalogue.space = space;
        self.item_count = Some(item_count as usize);
        Some(())
    }

    /// Runs one short step of indexing. Returns whether any work remains.
    pub fn step(&mut self) -> Result<bool, Error> {
        let steps = match self.steps.take() {
            Some(steps) => steps,
            None => self.plan_steps().ok_or_else(corrupted_error)?,
        };
        let steps = self.steps.insert(steps);
        if let Some(step) = steps.pop_front() {
            step(&mut self.catalogue);
        }
        Ok(!steps.is_empty())
    }

    /// Runs the remaining steps.
    pub fn finish(mut self) -> Result<Catalogue, Error> {
        while self.step()? {}
        Ok(*self.catalogue)
    }

    /// Returns `None` if a column does not have one value per item.
    fn plan_steps(&mut self) -> Option<VecDeque<IndexingStep>> {
        let (catalogue, counts) = (&*self.catalogue, std::mem::take(&mut self.counts));
        let item_count = self.item_count.filter(|&count| count == catalogue.len())?;
        let embedding_count = if catalogue.space == EmbeddingSpace::None { 0 } else { item_count };
        let is_complete = catalogue.content_embeddings.len() == embedding_count
            && [counts.len(), catalogue.log_embeddings.len()].iter().all(|length| [0, item_count].contains(length));
        is_complete.then_some(())?;

        let mut steps: VecDeque<IndexingStep> = VecDeque::new();
        steps.push_back(Box::new(|catalogue| catalogue.keys.sort()));
        steps.push_back(Box::new(sort_by_date));
        steps.push_back(Box::new(move |catalogue| sort_by_popularity(catalogue, &counts)));
        steps.push_back(Box::new(|catalogue| catalogue.terms.allocate_postings()));
        let mut add_batches = |count: usize, batch_size: usize, run: fn(&mut Catalogue, Range<usize>)| {
            for start in (0..count).step_by(batch_size) {
                steps.push_back(Box::new(move |catalogue| run(catalogue, start..count.min(start + batch_size))));
            }
        };
        add_batches(item_count, BLOCK_ITEMS, |catalogue, items| catalogue.terms.write_postings(items));
        add_batches(catalogue.terms.term_count(), TERMS_PER_STEP, |catalogue, terms| {
            catalogue.terms.sort_postings(terms)
        });
        let [content, log] =
            [&catalogue.content_embeddings, &catalogue.log_embeddings].map(IvfIndex::training_sample_count);
        add_batches(content, BLOCK_ITEMS, |catalogue, samples| catalogue.content_embeddings.train(samples));
        add_batches(log, BLOCK_ITEMS, |catalogue, samples| catalogue.log_embeddings.train(samples));
        add_batches(embedding_count, BLOCK_ITEMS, assign_content_embeddings);
        add_batches(catalogue.log_embeddings.len(), BLOCK_ITEMS, |catalogue, items| {
            catalogue.log_embeddings.assign(items)
        });
        Some(steps)
    }
}

fn split_vectors(packed: &[u8]) -> Option<&[PackedVector]> {
    let (vectors, remainder) = packed.as_chunks();
    remainder.is_empty().then_some(vectors)
}

fn add_items(catalogue: &mut Catalogue, records: Vec<u8>, item_count: usize) -> Option<()> {
    let (start, mut remaining, mut items) = (catalogue.len(), &records[..], Vec::new());
    (start < item_count).then_some(())?;
    for index in start as u32..item_count.min(start + BLOCK_ITEMS) as u32 {
        catalogue.record_offsets.push((records.len() - remaining.len()) as u32);
        let record: ItemRecord;
        (record, remaining) = bytes::take(remaining)?;
        catalogue.next_variant.push(index);
        catalogue.next_variant.swap(index as usize, index.checked_sub(record.variant_offset)? as usize);
        catalogue.attributes.push(ItemAttributes {
            published: record.published,
            log_popularity: record
                .popularity
                .filter(|count| count.is_finite())
                .map_or(0.0, |count| count.max(0.0).ln_1p()),
            counts: ItemCounts::default(),
            language: record.language,
        });
        catalogue.has_given_popularity |= record.popularity.is_some();
        items.push(record.to_item());
    }
    remaining.is_empty().then_some(())?;
    let documents = Documents::new(&items, None);
    catalogue.terms.add_documents(&documents);
    documents.docs.iter().for_each(|document| catalogue.keys.add(document));
    catalogue.record_blocks.push(records);
    Some(())
}

/// Returns the items for which `get_key` returns a key, the highest key first.
fn sort_items<K: Ord>(catalogue: &Catalogue, get_key: impl Fn(&ItemAttributes) -> Option<K>) -> Vec<u32> {
    let keyed = catalogue
        .attributes
        .iter()
        .zip(0..)
        .filter_map(|(attributes, item)| Some((Reverse(get_key(attributes)?), item)));
    let mut keyed: Vec<_> = keyed.collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, item)| item).collect()
}

fn sort_by_date(catalogue: &mut Catalogue) {
    catalogue.newest = sort_items(catalogue, |attributes| attributes.published);
}

fn sort_by_popularity(catalogue: &mut Catalogue, counts: &[ItemCounts]) {
    for (attributes, &counts) in catalogue.attributes.iter_mut().zip(counts) {
        attributes.counts = counts;
        attributes.log_popularity = (attributes.log_popularity.exp_m1() + counts.get_log_counts()[0].exp_m1()).ln_1p();
    }
    // The bit patterns of positive floats sort as the floats do.
    let to_key = |value: f32| (value > 0.0).then(|| value.to_bits());
    catalogue.most_popular = sort_items(catalogue, |attributes| to_key(attributes.log_popularity));
    catalogue.trending = sort_items(catalogue, |attributes| to_key(attributes.counts.get_log_counts()[2]));
}

fn assign_content_embeddings(catalogue: &mut Catalogue, items: Range<usize>) {
    catalogue.content_embeddings.assign(items.clone());
    let share = (catalogue.len() as f32).recip();
    for centered in items.filter_map(|item| catalogue.content_embeddings.get(item as u32)) {
        vector::add_scaled(&mut catalogue.embedding_mean, share, &uncenter(&centered, &catalogue.embedding_center));
    }
}

impl Catalogue {
    /// Indexes `items` by their words, and by their own vectors or else by those of the pack.
    pub fn new(items: &[Item], meaning: Option<Arc<Meaning>>) -> Result<Self, Error> {
        Self::from_entries(&items.iter().cloned().map(CatalogueEntry::from).collect::<Vec<_>>(), meaning)
    }

    /// [`Catalogue::new`] for items with a popularity, a group or a language.
    pub fn from_entries(entries: &[CatalogueEntry], meaning: Option<Arc<Meaning>>) -> Result<Self, Error> {
        let sample: Vec<Item> = sample_indexes(entries.len()).map(|index| entries[index].item.clone()).collect();
        let (mut encoder, mut loader) =
            (CatalogueEncoder::new(&sample, meaning.clone()), CatalogueLoader::new(meaning));
        loader.add(encoder.encode_header(entries.len()))?;
        for block in entries.chunks(BLOCK_ITEMS) {
            loader.add(encoder.encode_items(block)?)?;
            loader.add(encoder.encode_embeddings(block))?;
        }
        loader.finish()
    }
}

//! Chooses how much text and how fine an embedding each item keeps, so that the file stays a small download.

use flate2::{Compression, write::GzEncoder};
use penchant::{
    CatalogueEntry,
    internal::{BLOCK_ITEMS, CatalogueEncoder, Section, write_catalogue},
};
use std::io::Write;

/// Gzipped bytes per item, without and with a log. A catalogue may take as much as one of `MIN_DOWNLOAD_ITEMS`.
const DOWNLOAD_BYTES: f64 = 117.0;
const DOWNLOAD_BYTES_WITH_LOG: f64 = 156.0;
const MIN_DOWNLOAD_ITEMS: usize = 1000;
/// Uncompressed bytes of text and embedding per item, which a page holds in memory.
const MEMORY_BYTES: f64 = 240.0;
const MIN_MEMORY_ITEMS: usize = 50_000;
/// `(quantization level, text bytes)`, from the most detailed.
const DETAIL_LEVELS: [(u8, usize); 13] = [
    (7, 1000),
    (4, 600),
    (3, 400),
    (3, 300),
    (2, 240),
    (2, 180),
    (2, 140),
    (2, 120),
    (2, 100),
    (2, 80),
    (2, 60),
    (2, 0),
    (1, 0),
];
/// The approximate number of blocks from which the size is estimated.
const SAMPLED_BLOCKS: usize = 8;

pub struct SizeBudget {
    /// Whole blocks of the entries, without their kept fields: what the owner asks to keep does not displace text.
    sample: Vec<CatalogueEntry>,
    item_count: usize,
    download_bytes: f64,
    memory_bytes: f64,
}

/// Returns the gzipped and the uncompressed size of `sections`.
fn measure(sections: &[Section]) -> (f64, f64) {
    let Ok(file) = write_catalogue(sections) else { return (f64::MAX, f64::MAX) };
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let gzipped = encoder.write_all(&file).and_then(|()| encoder.finish()).expect("writing to a Vec cannot fail");
    (gzipped.len() as f64, file.len() as f64)
}

impl SizeBudget {
    pub fn new(entries: &[CatalogueEntry], has_log: bool, is_unlimited: bool) -> Self {
        let blocks = entries.chunks(BLOCK_ITEMS).step_by(entries.len() / (BLOCK_ITEMS * SAMPLED_BLOCKS) + 1);
        let mut sample: Vec<CatalogueEntry> = blocks.flatten().cloned().collect();
        sample.iter_mut().for_each(|entry| entry.fields.clear());
        let get_total = |bytes: f64, min_items: usize| {
            if is_unlimited { f64::INFINITY } else { bytes * entries.len().max(min_items) as f64 }
        };
        Self {
            sample,
            item_count: entries.len(),
            download_bytes: get_total(
                if has_log { DOWNLOAD_BYTES_WITH_LOG } else { DOWNLOAD_BYTES },
                MIN_DOWNLOAD_ITEMS,
            ),
            memory_bytes: get_total(MEMORY_BYTES, MIN_MEMORY_ITEMS),
        }
    }

    /// Deducts `sections`, which will be in the file.
    pub fn spend(&mut self, sections: &[Section]) {
        self.download_bytes -= measure(sections).0;
    }

    /// Whether `sections` fit beside the least detailed content.
    pub fn admits(&self, encoder: &CatalogueEncoder, sections: &[Section]) -> bool {
        let [.., min_detail] = DETAIL_LEVELS;
        self.estimate_content(encoder, min_detail).0 + measure(sections).0 <= self.download_bytes
    }

    /// Sets `encoder` to the highest level of detail that fits, or else to the lowest.
    pub fn select_detail(&self, encoder: &mut CatalogueEncoder) {
        let level = DETAIL_LEVELS.partition_point(|&detail| {
            let (download_bytes, memory_bytes) = self.estimate_content(encoder, detail);
            download_bytes > self.download_bytes || memory_bytes > self.memory_bytes
        });
        (encoder.max_level, encoder.text_bytes) = DETAIL_LEVELS[level.min(DETAIL_LEVELS.len() - 1)];
    }

    fn estimate_content(&self, encoder: &CatalogueEncoder, detail: (u8, usize)) -> (f64, f64) {
        let mut encoder = encoder.clone();
        (encoder.max_level, encoder.text_bytes) = detail;
        let items = encoder.encode_items(&self.sample).expect("the ids have been checked");
        let (gzipped, uncompressed) = measure(&[items, encoder.encode_embeddings(&self.sample)]);
        let scale = self.item_count as f64 / self.sample.len().max(1) as f64;
        (gzipped * scale, uncompressed * scale)
    }
}

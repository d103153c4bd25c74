//! Reads an item's fields into term occurrences and embeddings.

use super::{
    Document, Documents, TermKind, TermOccurrence, label_key, split_site_name, tag_key, token_stream::TokenStream,
};
use crate::{
    Item, Meaning,
    analysis::text::{Folded, combine_hashes},
    event::truncate_utf8,
    item_key::ItemKey,
    math::vector::{self, DIMENSIONS, Vector},
    meaning::EmbeddingAccumulator,
    redact::RedactedUrl,
};

// Field weights. A title word, a registrable domain and a whole tag have weight 1.
const TEXT_WEIGHT: f32 = 0.6;
const PATH_WORD_WEIGHT: f32 = 0.4;
const HOST_WORD_WEIGHT: f32 = 0.9;
const TAG_WORD_WEIGHT: f32 = 0.5;
const HOST_WEIGHT: f32 = 0.5;
const PATH_PREFIX_WEIGHT: f32 = 0.4;
/// The share of the content's term weight that the pack must cover for the document to get an embedding.
const MIN_PACK_COVERAGE: f32 = 0.3;

/// An item whose text has been appended to the list's folded text.
struct ParsedItem {
    /// Complete but for `bounds` and `embedding_index`.
    document: Document,
    /// The key and weight of the domain, the host and the path prefixes.
    url_terms: [Option<(u32, f32)>; 4],
    /// The offsets in the folded text at which each field ends. The tags lie between `text_end` and the path.
    title_end: usize,
    text_end: usize,
    tag_ends: Vec<usize>,
    path_end: usize,
    host_end: usize,
    site_name_end: usize,
}

fn get_tags(item: &Item) -> impl Iterator<Item = &str> {
    item.tags.iter().take(Item::TAGS).map(|tag| truncate_utf8(tag, Item::TITLE_BYTES))
}

/// `url` is a buffer that is reused between items.
fn parse_item(item: &Item, url: &mut RedactedUrl, text: &mut Folded) -> ParsedItem {
    url.parse(truncate_utf8(&item.url, Item::NAME_BYTES));
    let (host, domain, path) = (url.host(), url.registrable_domain(), url.path());
    let (host_key, domain_key) = (label_key(host), if domain.is_empty() { 0 } else { label_key(domain) });
    // The public suffix is left out, because two blogs on one hosting service are unrelated.
    let suffix_start = domain.bytes().position(|byte| byte == b'.');
    let host_labels = suffix_start.and_then(|dot| host.strip_suffix(&domain[dot..])).unwrap_or(host);
    let mut prefixes = path_prefixes(path, host_key).map(|(key, _)| (key, PATH_PREFIX_WEIGHT));
    let (title, site_name) = split_site_name(truncate_utf8(&item.title, Item::TITLE_BYTES));
    let (key, identity) = ItemKey::new(item, url);
    let page_key =
        (key.path != 0).then(|| if url.fragment().is_empty() { key.path } else { url.path_hash() as u32 | 1 });
    ParsedItem {
        document: Document { identity, key, page_key, domain_key, bounds: [0; 4], embedding_index: None },
        url_terms: [
            (!domain.is_empty()).then_some((domain_key, 1.0)),
            (host.len() != domain.len()).then_some((host_key, HOST_WEIGHT)),
            prefixes.next(),
            prefixes.next(),
        ],
        title_end: text.append(title),
        text_end: text.append(truncate_utf8(&item.text, Item::TEXT_BYTES)),
        tag_ends: get_tags(item).map(|tag| text.append(tag)).collect(),
        path_end: text.append(path),
        host_end: text.append(host_labels),
        site_name_end: text.append(site_name),
    }
}

impl Documents {
    /// `byte_count` estimates the length of the items' text.
    pub(super) fn read_items(
        &mut self,
        items: &[&Item],
        meaning: Option<&Meaning>,
        content_only: bool,
        byte_count: usize,
    ) {
        let (mut url, mut text) = (RedactedUrl::default(), Folded::with_capacity(byte_count));
        let parsed_items: Vec<_> = items.iter().map(|item| parse_item(item, &mut url, &mut text)).collect();
        let mut reader = FieldReader {
            tokens: TokenStream::new(&mut text, self, meaning),
            accumulator: EmbeddingAccumulator::default(),
            meaning,
            start: 0,
            covered_weight: 0.0,
            total_weight: 0.0,
        };
        for (item, parsed) in items.iter().zip(parsed_items) {
            reader.meaning = meaning.filter(|_| item.vector.0.is_empty());
            self.read_item(item, parsed, &mut reader, content_only);
        }
    }

    fn read_item(&mut self, item: &Item, parsed: ParsedItem, reader: &mut FieldReader, content_only: bool) {
        let start = self.occurrences.len() as u32;
        for (key, weight) in parsed.url_terms.into_iter().flatten() {
            self.add_synthetic_term(TermKind::UrlPrefix, key, weight, start);
        }
        let content_start = self.occurrences.len() as u32;
        (reader.start, reader.covered_weight, reader.total_weight) = (content_start, 0.0, 0.0);
        reader.read_field(self, parsed.title_end, 1.0);
        reader.read_field(self, parsed.text_end, TEXT_WEIGHT);
        for (tag, end) in get_tags(item).zip(parsed.tag_ends) {
            reader.read_field(self, end, TAG_WORD_WEIGHT);
            self.add_synthetic_term(TermKind::Tag, tag_key(tag), 1.0, content_start);
        }
        // The path is the content of an item that has no other words.
        if self.occurrences.len() as u32 == content_start {
            reader.read_field(self, parsed.path_end, PATH_WORD_WEIGHT);
        }
        let content_end = self.occurrences.len() as u32;
        let is_covered = reader.total_weight > 0.0 && reader.covered_weight >= MIN_PACK_COVERAGE * reader.total_weight;
        let mut content = reader.finish_embedding();
        reader.meaning.take_if(|_| content_only);
        reader.read_field(self, parsed.path_end, PATH_WORD_WEIGHT);
        reader.read_field(self, parsed.host_end, HOST_WORD_WEIGHT);
        reader.read_field(self, parsed.site_name_end, 1.0);
        let rest = reader.finish_embedding();

        content.take_if(|_| !is_covered);
        if !item.vector.0.is_empty() {
            content = Some(std::array::from_fn(|index| item.vector.0.get(index).copied().map_or(0.0, f32::from)));
        }
        let embedding_index =
            content.as_mut().and_then(|content| self.add_embedding(content, rest.as_ref(), content_only));
        let bounds = [start, content_start, content_end, self.occurrences.len() as u32];
        self.docs.push(Document { bounds, embedding_index, ..parsed.document });
    }

    /// `rest` is the sum of the words outside the content. Returns the embedding's index, or `None` for a zero vector.
    fn add_embedding(&mut self, content: &mut Vector, rest: Option<&Vector>, content_only: bool) -> Option<u32> {
        let embedding = self.embeddings.push_mut(*content);
        rest.inspect(|rest| vector::add_scaled(embedding, 1.0, *rest));
        if !vector::normalise(embedding) {
            self.embeddings.pop();
            return None;
        }
        if !content_only {
            vector::normalise(content);
            self.content_embeddings.push(*content);
        }
        Some(self.embeddings.len() as u32 - 1)
    }

    /// Adds a term for each of three overlapping nine-year buckets that contain `year`, so that close years match.
    fn add_year_buckets(&mut self, year: u32, weight: f32, start: u32) {
        for shift in 0..3 {
            self.add_synthetic_term(TermKind::Word, combine_hashes((year + 3 * shift) / 9, shift), weight, start);
        }
    }
}

/// The first two directory prefixes of `path` on the host with `host_key`: the term key and end offset of each.
pub fn path_prefixes(path: &str, host_key: u32) -> impl Iterator<Item = (u32, usize)> {
    let slashes = path.bytes().enumerate().filter(|&(_, byte)| byte == b'/').take(2);
    slashes.scan((host_key, 0), |prefix, (end, _)| {
        *prefix = (combine_hashes(prefix.0, label_key(&path[prefix.1..end])), end);
        Some(*prefix)
    })
}

/// Reads the text fields of the documents, in order.
struct FieldReader<'a> {
    tokens: TokenStream<'a>,
    accumulator: EmbeddingAccumulator,
    /// `None` while words add nothing to an embedding.
    meaning: Option<&'a Meaning>,
    /// The offset of the current document's first word in `Documents::occurrences`.
    start: u32,
    /// The summed weight of the current document's words that the pack has vectors for, and of all its words.
    covered_weight: f32,
    total_weight: f32,
}

impl FieldReader<'_> {
    /// Reads the remaining tokens up to the offset `end` of the folded text.
    fn read_field(&mut self, documents: &mut Documents, end: usize, weight: f32) {
        while let Some(analyzed) = self.tokens.next_before(end) {
            let occurrence = TermOccurrence { term: analyzed.term, weight, suffix_bits: analyzed.suffix_bit };
            let added_weight = documents.add_occurrence(occurrence, self.start);
            if let Some(meaning) = self.meaning {
                let coverage = match analyzed.entry {
                    Some(entry) => self.accumulator.add_entry(entry, added_weight),
                    None => meaning.add_subwords(analyzed.token.text, added_weight, &mut self.accumulator),
                };
                self.covered_weight += added_weight * coverage;
                self.total_weight += added_weight;
            }
            if analyzed.suffix_bit == 0
                && let Some(year) = analyzed.token.year()
            {
                documents.add_year_buckets(year, weight, self.start);
            }
        }
    }

    /// Returns the sum of the word vectors that were read since the last call.
    fn finish_embedding(&mut self) -> Option<Vector> {
        let (meaning, mut embedding) = (self.meaning?, [0.0; DIMENSIONS]);
        meaning.finish(&mut self.accumulator, &mut embedding);
        Some(embedding)
    }
}

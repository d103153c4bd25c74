//! Computes the related pages of each page of a site from their full text and links, which the catalogue does not hold.
//!
//! The score of a candidate adds several signals, each divided by its maximum over the page's candidates:
//! - the TF-IDF cosine of the two pages;
//! - the words and bigrams of the page that occur in the candidate's headings and in few other pages' headings, which
//!   finds the page that defines a term;
//! - the words of the page that occur in the candidate's title;
//! - links between the two.

use crate::host::Host;
use penchant::internal::{combine_hashes, for_each_token, text::default_idf};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

const MAX_RELATED: usize = 10;
/// Each term keeps this many of its highest-weighted pages, so that time is linear in the size of the site.
const MAX_POSTINGS: usize = 256;
/// The weights of the cosine, heading words, heading bigrams and title words.
const TEXT_WEIGHTS: [f32; 4] = [1.0, 2.0, 2.0, 1.0];
/// The weight of a link from the page to the candidate, and of one in the other direction. A link to or from a page with
/// many such links counts less.
const LINK_WEIGHTS: [f32; 2] = [4.0, 2.0];
/// The bonus for a candidate in the same directory, divided by the square root of the directory's page count.
const DIRECTORY_WEIGHT: f32 = 1.0;
/// Scores are multiplied by the candidate's token count to this power, because normalisation favours stubs.
const LENGTH_EXPONENT: f32 = 0.15;
/// A candidate without a link needs this cosine, which pages on unrelated subjects rarely reach.
const MIN_COSINE: f32 = 0.04;
/// A candidate needs this share of the best candidate's score.
const MIN_RELATIVE_SCORE: f32 = 0.15;
/// A chronological `rel="next"` link is a sequel if its target has this share of the best candidate's score.
const MIN_SEQUEL_SCORE: f32 = 0.5;
/// The output weight of the best candidate. The weight 1 is reserved for the next page.
const TOP_WEIGHT: f32 = 0.75;

/// One page. `headings` and `body` have one block on each line, and `links` and `next` are page indices.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PageText {
    pub url: String,
    pub lang: String,
    /// The title and the tags.
    pub title: String,
    pub headings: String,
    pub body: String,
    pub links: Vec<u32>,
    pub next: Option<u32>,
    pub is_dated: bool,
}

/// Pairs of a term and its weight, sorted by term.
type TermWeights = Vec<(u32, f32)>;

/// A sequence of stems, with `BOUNDARY` in place of each line break and stop word.
struct StemSequence(Vec<u32>);

impl StemSequence {
    const BOUNDARY: u32 = 0;

    fn new(text: &str) -> Self {
        let mut stems = Vec::new();
        for line in text.lines() {
            for_each_token(line, |token| {
                stems.push(if default_idf(token) > 0.0 { token.stem() } else { Self::BOUNDARY })
            });
            stems.push(Self::BOUNDARY);
        }
        stems.shrink_to_fit();
        Self(stems)
    }

    fn words(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied().filter(|&stem| stem != Self::BOUNDARY)
    }

    fn bigrams(&self) -> impl Iterator<Item = u32> {
        self.0.array_windows().filter(|pair| !pair.contains(&Self::BOUNDARY)).map(|&[a, b]| combine_hashes(a, b))
    }
}

/// Returns `1 + ln(count)` for each distinct term.
fn weigh_frequencies(terms: impl Iterator<Item = u32>) -> TermWeights {
    let mut terms: Vec<_> = terms.collect();
    terms.sort_unstable();
    terms.chunk_by(u32::eq).map(|run| (run[0], 1.0 + (run.len() as f32).ln())).collect()
}

fn count_doc_freqs(vectors: &[TermWeights]) -> FxHashMap<u32, f32> {
    let mut doc_freqs = FxHashMap::default();
    vectors.iter().flatten().for_each(|&(term, _)| *doc_freqs.entry(term).or_default() += 1.0);
    doc_freqs
}

/// Multiplies each weight by `factor(term)`, and then divides each vector by its norm to the power `norm_exponent`.
fn rescale(vectors: &mut [TermWeights], factor: impl Fn(u32) -> f32, norm_exponent: f32) {
    for vector in vectors {
        vector.iter_mut().for_each(|(term, weight)| *weight *= factor(*term));
        let norm = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        let divisor = norm.powf(norm_exponent);
        vector.iter_mut().for_each(|(_, weight)| *weight /= divisor);
    }
}

/// For each term, pairs of a page index and the term's weight in that page.
struct PostingLists(FxHashMap<u32, Vec<(u32, f32)>>);

impl PostingLists {
    fn new(vectors: &[TermWeights]) -> Self {
        let mut lists = FxHashMap::<u32, Vec<_>>::default();
        for (vector, page) in vectors.iter().zip(0..) {
            vector.iter().for_each(|&(term, weight)| lists.entry(term).or_default().push((page, weight)));
        }
        for list in lists.values_mut().filter(|list| list.len() > MAX_POSTINGS) {
            list.sort_by(|a, b| b.1.total_cmp(&a.1));
            list.truncate(MAX_POSTINGS);
        }
        Self(lists)
    }

    /// Calls `add(page, product)` for each term that `query` shares with a page.
    fn for_each_product(&self, query: &TermWeights, mut add: impl FnMut(usize, f32)) {
        for (term, query_weight) in query {
            self.0
                .get(term)
                .into_iter()
                .flatten()
                .for_each(|&(page, weight)| add(page as usize, query_weight * weight));
        }
    }
}

struct AnalyzedPage {
    /// The title, the headings and the body.
    fields: [StemSequence; 3],
    directory: String,
    language: String,
    /// Sorted and distinct.
    links: Vec<u32>,
    next: Option<u32>,
    is_dated: bool,
}

/// The query vectors of all pages, and one index for each entry of `TEXT_WEIGHTS`.
struct TextIndex {
    words: Vec<TermWeights>,
    bigrams: Vec<TermWeights>,
    postings: [PostingLists; 4],
}

impl TextIndex {
    fn new(pages: &[AnalyzedPage]) -> Self {
        let collect_words = |field_count: usize| -> Vec<_> {
            pages
                .iter()
                .map(|page| weigh_frequencies(page.fields[..field_count].iter().flat_map(StemSequence::words)))
                .collect()
        };
        let collect_bigrams = |field_count: usize, keep: &dyn Fn(&u32) -> bool| -> Vec<_> {
            let weigh = |page: &AnalyzedPage| {
                weigh_frequencies(page.fields[..field_count].iter().flat_map(StemSequence::bigrams).filter(keep))
            };
            pages.iter().map(weigh).collect()
        };
        let [mut title_words, mut heading_words, mut words] = [1, 2, 3].map(collect_words);
        let mut heading_bigrams = collect_bigrams(2, &|_| true);
        let known_bigrams: FxHashSet<u32> = heading_bigrams.iter().flatten().map(|&(term, _)| term).collect();
        let mut bigrams = collect_bigrams(3, &|bigram| known_bigrams.contains(bigram));

        let (word_freqs, bigram_freqs) = (count_doc_freqs(&words), count_doc_freqs(&bigrams));
        let compute_idf = |doc_freq: f32| ((pages.len() as f32 + 1.0) / doc_freq).ln();
        rescale(&mut words, |term| compute_idf(word_freqs[&term]), 1.0);
        rescale(&mut title_words, |term| compute_idf(word_freqs[&term]), 1.0);
        rescale(&mut bigrams, |term| compute_idf(bigram_freqs[&term]), 1.0);
        for (vectors, doc_freqs) in [(&mut heading_words, &word_freqs), (&mut heading_bigrams, &bigram_freqs)] {
            let heading_freqs = count_doc_freqs(vectors);
            // A term that no other page uses must not lengthen the vector.
            let factor =
                |term| if doc_freqs[&term] > 1.0 { compute_idf(doc_freqs[&term]) / heading_freqs[&term] } else { 0.0 };
            rescale(vectors, factor, 0.5);
        }
        let postings =
            [&words, &heading_words, &heading_bigrams, &title_words].map(|vectors| PostingLists::new(vectors));
        Self { words, bigrams, postings }
    }
}

/// Collects the pages of a site, and computes their related pages.
#[derive(Default)]
pub struct RelatedPageFinder {
    pages: Vec<AnalyzedPage>,
}

/// The four text signals of a candidate, and its link score.
type CandidateSignals = [f32; 5];

impl RelatedPageFinder {
    pub fn add_page(&mut self, mut page: PageText) {
        page.links.sort_unstable();
        page.links.dedup();
        self.pages.push(AnalyzedPage {
            fields: [&page.title, &page.headings, &page.body].map(|text| StemSequence::new(text)),
            directory: page.url.trim_end_matches('/').rsplit_once('/').map_or("", |(directory, _)| directory).into(),
            language: page.lang.split(['-', '_']).next().unwrap_or("").to_lowercase(),
            links: page.links,
            next: page.next,
            is_dated: page.is_dated,
        });
    }

    /// Returns for each page the indices of its related pages with weights in (0, 1], in descending order of weight.
    ///
    /// # Panics
    /// If a page's `links` or `next` is no index of an added page.
    pub fn find_related(&self, host: &dyn Host) -> Vec<Vec<(u32, f32)>> {
        let pages = &self.pages;
        let index = TextIndex::new(pages);
        let mut backlinks = vec![Vec::new(); pages.len()];
        let mut directory_sizes = FxHashMap::<&str, f32>::default();
        for (source, page) in pages.iter().enumerate() {
            page.links.iter().for_each(|&target| backlinks[target as usize].push(source));
            *directory_sizes.entry(&page.directory).or_default() += 1.0;
        }
        let length_priors: Vec<f32> =
            pages.iter().map(|page| (page.fields[2].0.len() as f32 + 20.0).powf(LENGTH_EXPONENT)).collect();
        // Some blog themes mark the next post in time as `rel="next"`, whatever its subject.
        let dated_pages = || pages.iter().filter(|page| page.is_dated);
        let is_next_chronological =
            2 * dated_pages().filter(|page| page.next.is_some()).count() > dated_pages().count().max(10);

        let mut signals = vec![CandidateSignals::default(); pages.len()];
        let find_for_page = |(source, page): (usize, &AnalyzedPage)| {
            host.progress(source, pages.len());
            let mut candidates = Vec::new();
            let mut add = |candidate: usize, signal: usize, value: f32| {
                if value > 0.0 && candidate != source {
                    candidates.extend((signals[candidate] == [0.0; 5]).then_some(candidate));
                    signals[candidate][signal] += value;
                }
            };
            let queries = [&index.words, &index.words, &index.bigrams, &index.words];
            for (signal, (postings, queries)) in index.postings.iter().zip(queries).enumerate() {
                postings.for_each_product(&queries[source], |candidate, product| add(candidate, signal, product));
            }
            let discount = |link_count: usize| (link_count as f32).powf(-0.25);
            for target in page.links.iter().map(|&target| target as usize) {
                add(target, 4, LINK_WEIGHTS[0] * discount(backlinks[target].len()));
            }
            for &origin in &backlinks[source] {
                add(origin, 4, LINK_WEIGHTS[1] * discount(pages[origin].links.len()));
            }

            let mut candidates: Vec<_> =
                candidates.into_iter().map(|index| (index, std::mem::take(&mut signals[index]))).collect();
            candidates.retain(|&(candidate, [cosine, .., link_score])| {
                let languages = [&page.language, &pages[candidate].language];
                let is_translation =
                    languages[0] != languages[1] && languages.iter().all(|language| !language.is_empty());
                !is_translation && (cosine >= MIN_COSINE || link_score > 0.0)
            });
            let directory_bonus = DIRECTORY_WEIGHT / directory_sizes[&*page.directory].sqrt();
            let get_prior = |candidate: usize| {
                (
                    if pages[candidate].directory == page.directory { directory_bonus } else { 0.0 },
                    length_priors[candidate],
                )
            };
            select_related(&score_candidates(&candidates, get_prior), page.next, is_next_chronological && page.is_dated)
        };
        pages.iter().enumerate().map(find_for_page).collect()
    }
}

/// Returns the candidates with their scores, sorted by descending score. `get_prior` gives a candidate's additive bonus
/// and its multiplier.
fn score_candidates(
    candidates: &[(usize, CandidateSignals)],
    get_prior: impl Fn(usize) -> (f32, f32),
) -> Vec<(u32, f32)> {
    let maxima: [f32; 4] = std::array::from_fn(|signal| {
        candidates.iter().map(|(_, signals)| signals[signal]).fold(f32::MIN_POSITIVE, f32::max)
    });
    let score = |&(candidate, signals): &(usize, CandidateSignals)| {
        let text_score: f32 = (0..4).map(|signal| TEXT_WEIGHTS[signal] * signals[signal] / maxima[signal]).sum();
        let (bonus, multiplier) = get_prior(candidate);
        // One shared heading word must not lift a page whose text is otherwise dissimilar.
        (candidate as u32, ((text_score + bonus) * (signals[0] / maxima[0]).sqrt() + signals[4]) * multiplier)
    };
    let mut scores: Vec<_> = candidates.iter().map(score).collect();
    scores.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    scores
}

/// Puts `next` first, unless it `is_chronological` and dissimilar, and then the best of `scores`.
fn select_related(scores: &[(u32, f32)], next: Option<u32>, is_chronological: bool) -> Vec<(u32, f32)> {
    let relative_scores = || scores.iter().map(|&(page, score)| (page, score / scores[0].1));
    let is_sequel = |next: &u32| relative_scores().any(|(page, score)| page == *next && score >= MIN_SEQUEL_SCORE);
    let next = next.filter(|next| !is_chronological || is_sequel(next));
    let others = relative_scores().filter(|&(page, score)| Some(page) != next && score >= MIN_RELATIVE_SCORE);
    next.map(|page| (page, 1.0))
        .into_iter()
        .chain(others.map(|(page, score)| (page, TOP_WEIGHT * score)))
        .take(MAX_RELATED)
        .collect()
}

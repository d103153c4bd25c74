//! Keeps the first result first when the query is navigational: when it names that result by its title or host.

use super::{RankOptions, Ranker, ScoredList};
use crate::{
    Item,
    analysis::{document::split_title, text},
    event::truncate_utf8,
    model::{
        item_scores::compute_click_confidence,
        tuning::{MIN_NAVIGATIONAL_TITLE_SHARE, MIN_OTHER_SENSE_EVIDENCE, MIN_OVERRIDE_CONFIDENCE},
    },
    redact::RedactedUrl,
};

/// With this many results from the site that the query names, the engine has taken the query as navigational.
const MIN_NAVIGATIONAL_SITE_RESULTS: u32 = 3;
/// The number of consecutive query words that may spell a host name.
const MAX_HOST_WORDS: usize = 5;

type Word = Vec<u8>;

#[derive(Clone, Copy, PartialEq)]
enum NavigationalMatch {
    Title,
    Host,
}

/// Returns the rows that may not pass the first result. It is empty unless the query names that result.
///
/// A name protects the first result only where it sets that result apart. So these rows may still pass it: one with
/// the same title, an unopened one that also contains the query and has the person's sense of it, and the person's
/// repeated choice for this query.
pub fn find_rows_behind_first(
    ranker: &Ranker,
    items: &[Item],
    scored: &ScoredList,
    options: &RankOptions,
) -> Vec<usize> {
    let features = &scored.features;
    let Some(first) = items.first().filter(|_| options.ordered && !scored.query.is_empty()) else { return Vec::new() };
    let query = split_words(&options.query);
    let is_rejected = features.items[0].is_liked == Some(false) || scored.components[0].opened < 0.0;
    let Some(matched) = match_navigational_query(&query, first).filter(|_| !is_rejected) else { return Vec::new() };

    let (documents, domain_key) = (&scored.documents, scored.documents.docs[0].domain_key);
    let site_result_count = documents.find_term(domain_key).map_or(0, |term| documents.terms[term].doc_freq);
    let is_site_expected = matched == NavigationalMatch::Host
        && (site_result_count >= MIN_NAVIGATIONAL_SITE_RESULTS
            || ranker.model.statistics.terms.get(domain_key).opened_weight > 0.0);
    let has_other_sense = |from: usize| {
        let [own, first] = [from, 0].map(|index| features.evidence[index].sum_query());
        !is_site_expected
            && !features.items[from].was_opened()
            && own >= MIN_OTHER_SENSE_EVIDENCE
            && own > 2.0 * first
            && {
                let title = split_words(&items[from].title);
                query.iter().all(|word| contains_word(&title, word))
            }
    };
    let may_pass = |from: usize| {
        compute_click_confidence(&features.items[from].query_clicks) >= MIN_OVERRIDE_CONFIDENCE
            || (matched == NavigationalMatch::Title && items[from].title.eq_ignore_ascii_case(&first.title))
            || has_other_sense(from)
    };
    (1..items.len()).filter(|&from| !may_pass(from)).collect()
}

/// Returns the case-folded words of `text`.
fn split_words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    text::for_each_token(truncate_utf8(text, Item::TITLE_BYTES), |token| words.push(token.text.to_vec()));
    words
}

fn contains_word(words: &[Word], expected: &[u8]) -> bool {
    words.iter().any(|word| text::is_same_word(word, expected))
}

/// Matches if `query` contains the item's host name or most of its title, and few other words.
fn match_navigational_query(query: &[Word], item: &Item) -> Option<NavigationalMatch> {
    let url = RedactedUrl::new(truncate_utf8(&item.url, Item::NAME_BYTES));
    let (title, host) = (split_words(&item.title), split_words(url.host()).concat());
    let is_in_host =
        |word: &[u8]| word == b"www" || (word.len() > 2 && host.windows(word.len()).any(|part| part == word));
    // A longer query may add a word, such as a town or "official", and still mean the same page.
    if query.iter().filter(|word| !contains_word(&title, word) && !is_in_host(word)).count() > query.len() / 3 {
        return None;
    }
    // "stack overflow" names stackoverflow.com, "rust" names rust-lang.org, and "github.com" names github.com.
    let domain_label = split_words(url.registrable_domain().split('.').next().unwrap_or_default());
    let is_spelled =
        |name: &[u8]| (1..=MAX_HOST_WORDS).any(|length| query.windows(length).any(|words| words.concat() == name));
    if is_spelled(&domain_label.concat())
        || (url.path().is_empty() && domain_label.first().is_some_and(|name| is_spelled(name)))
    {
        return Some(NavigationalMatch::Host);
    }
    let is_covered = |words: &[Word]| {
        let covered_count = words.iter().filter(|word| contains_word(query, word)).count();
        !words.is_empty() && covered_count as f32 >= MIN_NAVIGATIONAL_TITLE_SHARE * words.len() as f32
    };
    let is_title =
        is_covered(&title) || split_title(&item.title).next().is_some_and(|segment| is_covered(&split_words(segment)));
    is_title.then_some(NavigationalMatch::Title)
}

//! Treats each list as a search, and classifies its query.

use crate::{
    Host, Log,
    log::{LogRow, split_lists},
};
use penchant::internal::text;

/// A query more than this long after the previous one starts a new session.
const SESSION_TIMEOUT_MS: i64 = 30 * 60_000;
const NAVIGATIONAL: &str = "www login signin homepage website official 官网 首页 登录";
const TRANSACTIONAL: &str = "buy order price prices cheap deal deals coupon coupons sale shop rent booking tickets \
    download downloads install torrent watch stream lyrics subscribe 下载 购买 价格 预订 观看";

#[derive(Clone, Copy, PartialEq)]
pub enum QueryIntent {
    Informational,
    Navigational,
    Transactional,
}

/// The relation of a query to the user's previous query.
#[derive(Clone, Copy, PartialEq)]
pub enum QueryTransition {
    New,
    Reformulated,
    Repeated,
}

#[derive(Clone, Copy)]
pub struct QueryFeatures {
    pub word_count: u32,
    pub intent: QueryIntent,
    pub transition: QueryTransition,
}

pub struct Search<'a> {
    pub rows: &'a [LogRow],
    /// Milliseconds since 1970 on the local clock.
    pub local_time: i64,
    pub query: Option<QueryFeatures>,
}

impl Search<'_> {
    pub fn clicks(&self) -> impl Iterator<Item = &LogRow> {
        self.rows.iter().filter(|row| row.clicked)
    }
}

/// Sorted by user and time.
pub fn extract_searches<'a>(log: &'a Log, host: &dyn Host) -> Vec<Search<'a>> {
    let keywords =
        [NAVIGATIONAL, TRANSACTIONAL].map(|words| words.split(' ').map(|word| text::key(word.as_bytes())).collect());
    let mut searches = Vec::new();
    for person in log.people() {
        let (mut last_time, mut last_keys, mut last_stems) = (i64::MIN, Vec::new(), Vec::new());
        for rows in split_lists(person) {
            let (time, text) = (rows[0].time, log.texts.get(rows[0].query));
            let query = (!text.is_empty()).then(|| {
                let (keys, stems) = (text::token_keys(text), extract_stems(text));
                let transition = if time.saturating_sub(last_time) > SESSION_TIMEOUT_MS {
                    QueryTransition::New
                } else if keys == last_keys {
                    QueryTransition::Repeated
                } else if stems.iter().any(|stem| last_stems.contains(stem)) {
                    QueryTransition::Reformulated
                } else {
                    QueryTransition::New
                };
                let intent = classify_intent(text, &keys, &keywords);
                (last_time, last_keys, last_stems) = (time, keys, stems);
                QueryFeatures { word_count: count_words(text), intent, transition }
            });
            searches.push(Search { rows, local_time: time + host.utc_offset_ms(time), query });
        }
    }
    searches
}

/// The stems of the words of `query`, without stop words.
fn extract_stems(query: &str) -> Vec<u32> {
    let mut stems = Vec::new();
    text::for_each_token(query, |token| stems.extend((text::default_idf(token) > 0.0).then(|| token.stem())));
    stems
}

/// Chinese and Japanese put no spaces between words, which average about two characters.
fn count_words(query: &str) -> u32 {
    let count_cjk = |token: &str| token.chars().filter(|c| ('\u{3040}'..='\u{9FFF}').contains(c)).count() as u32;
    query.split_whitespace().map(|token| count_cjk(token).div_ceil(2).max(1)).sum()
}

/// Only the query decides, so that the intent does not leak the clicks that it is to predict.
fn classify_intent(query: &str, keys: &[u32], [navigational, transactional]: &[Vec<u32>; 2]) -> QueryIntent {
    let is_url = |word: &str| {
        let suffix = word.split('/').next().and_then(|host| host.rsplit_once('.')).map_or("", |(_, suffix)| suffix);
        word.contains("://")
            || ["com", "org", "net", "edu", "gov", "io", "uk", "de", "fr", "cn", "jp"].contains(&suffix)
    };
    if query.to_lowercase().split_whitespace().any(is_url) || keys.iter().any(|key| navigational.contains(key)) {
        QueryIntent::Navigational
    } else if keys.iter().any(|key| transactional.contains(key)) {
        QueryIntent::Transactional
    } else {
        QueryIntent::Informational
    }
}

//! Selects the events and rows that `forget`, `quarantine` and `history` apply to.

use super::{
    Engine,
    deletion_filter::{FingerprintKind, compute_fingerprints, hash_item},
};
use crate::{
    Error, ErrorCode,
    event::{Item, Record, Tombstones},
    item_key::ItemKey,
    matching::{PageSet, Phrase, SegmentedText, SiteSet, parse_site},
    storage::manifest::DeletionFilter,
};

/// Conditions on events. All that are set must hold.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Rows at one of these URLs.
    pub urls: Option<Vec<String>>,
    /// Rows that are the same item as this one.
    pub item: Option<Item>,
    /// Rows on this host or its subdomains, and lists that were shown there.
    pub site: Option<String>,
    /// Rows that hold all these words or signs, plain or inflected, and events whose query does.
    pub term: Option<String>,
    /// Like `term`. If no event in the history holds the whole words, it matches prefixes.
    pub search: Option<String>,
    /// For `history` alone: the opened rows behind the interest with this id.
    pub interest: Option<String>,
    /// Events at or after this time.
    pub since: Option<i64>,
    /// Events before this time.
    pub until: Option<i64>,
    /// Events with one of these ids.
    pub events: Option<Vec<u64>>,
    /// Only quarantined rows.
    pub quarantined: bool,
    /// Leave out likes and dislikes.
    pub keep_likes: bool,
}

/// A compiled [`Selection`].
pub struct RowSelector {
    pub selection: Selection,
    /// Whether the words of `search` match as prefixes.
    pub matches_prefixes: bool,
    site: Option<SiteSet>,
    pages: Option<PageSet>,
    item: Option<ItemKey>,
    event_ids: Option<Tombstones>,
    quarantine: Option<Tombstones>,
    term_words: Vec<Phrase>,
    search_words: Vec<Phrase>,
    /// Reused for each row.
    text: SegmentedText,
}

fn parse_words(text: Option<&str>, field: &str) -> Result<Vec<Phrase>, Error> {
    let Some(text) = text else { return Ok(Vec::new()) };
    let error = || Error::new(ErrorCode::InvalidOption, format!("{field} must hold a word or a sign"));
    Phrase::new(text).map(|phrase| phrase.split()).ok_or_else(error)
}

impl Engine {
    pub(super) async fn create_selector(&self, mut selection: Selection, now: i64) -> Result<RowSelector, Error> {
        selection.site = selection.site.map(|site| parse_site(&site, "site")).transpose()?;
        selection.search.take_if(|search| search.trim().is_empty());
        if selection.quarantined {
            self.refresh(now).await;
        }
        let event_ids = selection.events.as_deref().map(|ids| {
            let mut set = Tombstones::default();
            set.add(ids, None);
            set.sort();
            set
        });
        Ok(RowSelector {
            matches_prefixes: false,
            site: selection.site.as_ref().map(|site| SiteSet::new(std::slice::from_ref(site))),
            pages: selection.urls.as_deref().map(PageSet::new),
            item: selection.item.as_ref().map(ItemKey::from_item),
            event_ids,
            quarantine: selection.quarantined.then(|| self.view().state.manifest.quarantine.clone()),
            term_words: parse_words(selection.term.as_deref(), "term")?,
            search_words: parse_words(selection.search.as_deref(), "search")?,
            text: SegmentedText::default(),
            selection,
        })
    }
}

impl RowSelector {
    /// Whether it has a condition other than a period.
    pub fn has_subject(&self) -> bool {
        self.names_items() || self.site.is_some() || self.event_ids.is_some() || self.iter_words().next().is_some()
    }

    /// Whether it names particular items, as opposed to the events that hold them.
    pub fn names_items(&self) -> bool {
        self.pages.is_some() || self.item.is_some() || self.quarantine.is_some()
    }

    /// Returns, for each row of `record`, whether it is selected.
    pub fn select_rows(&mut self, record: &Record) -> Vec<bool> {
        let Selection { since, until, keep_likes, .. } = self.selection;
        if !record.is_within(since, until)
            || self.event_ids.as_ref().is_some_and(|ids| !ids.contains(&record.ids, None))
            || (keep_likes && record.kind.is_explicit_feedback())
        {
            return vec![false; record.rows.len()];
        }
        let is_shown_on_site = self.site.as_ref().is_some_and(|site| site.covers_host(&record.site));
        let query_matches = self.iter_words().next().is_none() || self.matches_query(&record.query);
        let aliases: Vec<u64> = self.quarantine.iter().flat_map(|_| record.iter_aliases()).collect();
        let selected = record.rows.iter().map(|row| {
            self.quarantine.as_ref().is_none_or(|quarantine| quarantine.covers_row(&aliases, row.position))
                && (is_shown_on_site || self.site.as_ref().is_none_or(|site| site.covers_item(&row.item)))
                && self.pages.as_ref().is_none_or(|pages| pages.covers_item(&row.item))
                && self.item.is_none_or(|item| item.is_same(ItemKey::from_item(&row.item)))
                && (query_matches || self.matches_item_text(&row.item))
        });
        selected.collect()
    }

    /// Returns `None` if the selection cannot cover an event in another tab's retry buffer.
    pub fn to_deletion_filter(&self, now: i64) -> Option<DeletionFilter> {
        let Selection { since, until, keep_likes, ref site, .. } = self.selection;
        let has_no_page = self.pages.as_ref().is_some_and(|pages| pages.paths().next().is_none());
        if self.event_ids.is_some() || self.quarantine.is_some() || has_no_page {
            return None;
        }
        let fingerprints = if let Some(site) = site {
            compute_fingerprints(FingerprintKind::Site, [SiteSet::key(site)])
        } else if let Some(pages) = &self.pages {
            compute_fingerprints(FingerprintKind::Page, pages.paths())
        } else if let Some(item) = self.item {
            compute_fingerprints(FingerprintKind::Item, hash_item(item))
        } else {
            compute_fingerprints(FingerprintKind::Word, self.iter_words().next().map(Phrase::key))
        };
        Some(DeletionFilter { created_at: now, since, until, keep_likes, fingerprints })
    }

    fn iter_words(&self) -> impl Iterator<Item = &Phrase> {
        self.term_words.iter().chain(&self.search_words)
    }

    fn matches_query(&mut self, query: &str) -> bool {
        self.text.clear();
        self.text.add(query);
        self.matches_text()
    }

    fn matches_item_text(&mut self, item: &Item) -> bool {
        // A substring test rejects most items before they are segmented.
        if !self.iter_words().all(|word| word.may_be_in(&item.id) || item.texts().any(|text| word.may_be_in(text))) {
            return false;
        }
        self.text.read_item(item);
        self.matches_text()
    }

    fn matches_text(&self) -> bool {
        self.term_words.iter().all(|word| word.is_in(&self.text, false))
            && self.search_words.iter().all(|word| word.is_in(&self.text, self.matches_prefixes))
    }
}

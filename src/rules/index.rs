//! Indexes the person's rules and added interests for matching against items.

use crate::{
    Item, Meaning,
    matching::{Phrase, PhraseIndex, SegmentedText, covering_site_keys, parse_item_urls},
    math::vector::Vector,
    redact::RedactedUrl,
    rules::{Preference, PreferenceEntry, Rule, SubjectMatcher, Target, path_subject},
};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

#[derive(Default)]
pub struct RuleIndex {
    pub rules: Vec<Rule>,
    /// From a rule's subject to its index in `rules`.
    index_by_subject: FxHashMap<u64, usize>,
    /// The word rules. Each id is an index into `rules`.
    phrases: PhraseIndex,
    /// Whether there is a rule of each [`Target`].
    has_target: [bool; 4],
    /// The topic rules, each with its index in `rules`.
    topics: Vec<(SubjectMatcher, usize)>,
    /// The interests that the person added.
    pub added: Vec<SubjectMatcher>,
}

impl RuleIndex {
    pub fn new(entries: &[PreferenceEntry], meaning: Option<&Meaning>) -> Self {
        let mut rule_index = Self::default();
        for entry in entries {
            match &entry.preference {
                Preference::Rule(rule) => rule_index.add_rule(rule, meaning),
                Preference::Interest(label) => rule_index.added.push(SubjectMatcher::from_words(label, meaning)),
                _ => {}
            }
        }
        rule_index
    }

    fn add_rule(&mut self, rule: &Rule, meaning: Option<&Meaning>) {
        let index = self.rules.len();
        match (rule.kind, meaning) {
            (Target::Word, _) if let Some(phrase) = Phrase::new(&rule.value) => self.phrases.add(phrase, index),
            (Target::Topic, Some(meaning)) if let Some(topic) = SubjectMatcher::from_topic(&rule.value, meaning) => {
                self.topics.push((topic, index));
            }
            _ => {}
        }
        self.has_target[rule.kind as usize] = true;
        self.index_by_subject.insert(rule.subject(), index);
        self.rules.push(rule.clone());
    }

    /// The rule that decides `item`: the most specific site or path rule, unless a word or topic rule is stronger.
    pub fn find_rule(&self, item: &Item, embedding: Option<&Vector>, meaning: Option<&Meaning>) -> Option<&Rule> {
        let has_target = |target: Target| self.has_target[target as usize];
        let mut strongest = None;
        if has_target(Target::Site) || has_target(Target::Path) {
            strongest = parse_item_urls(item).iter().rev().find_map(|url| self.find_url_rule(url));
        }
        if has_target(Target::Word) {
            let mut text = SegmentedText::default();
            text.read_item(item);
            strongest = self.select_strongest(strongest, self.phrases.find_matches(&text));
        }
        if has_target(Target::Topic)
            && item.vector.0.is_empty()
            && let Some((embedding, meaning)) = embedding.zip(meaning)
        {
            let matches: Vec<_> =
                self.topics.iter().filter(|(topic, _)| topic.covers(item, embedding, meaning)).collect();
            // A rule on a subtopic is an exception to a rule on its parent.
            let has_matching_child = |parent: &SubjectMatcher| {
                matches.iter().any(|(child, _)| child.label.split_once('/').is_some_and(|(id, _)| id == parent.label))
            };
            let indices = matches.iter().filter(|(topic, _)| !has_matching_child(topic)).map(|(_, index)| *index);
            strongest = self.select_strongest(strongest, indices);
        }
        strongest
    }

    /// Among equally strong actions, `current` and then the earlier of `indices` wins.
    fn select_strongest<'a>(
        &'a self,
        current: Option<&'a Rule>,
        indices: impl IntoIterator<Item = usize>,
    ) -> Option<&'a Rule> {
        let rules = current.into_iter().chain(indices.into_iter().map(|index| &self.rules[index]));
        rules.min_by_key(|rule| Reverse(rule.action))
    }

    fn get_rule(&self, subject: u64) -> Option<&Rule> {
        self.index_by_subject.get(&subject).map(|&index| &self.rules[index])
    }

    fn find_url_rule(&self, url: &RedactedUrl) -> Option<&Rule> {
        let get_path_rule = |path: &str, query: &str| {
            self.get_rule(path_subject(url.host(), path, query))
                .or_else(|| self.get_rule(path_subject("", path, query)))
        };
        let find_path_rule = || {
            let mut prefixes = std::iter::successors(Some(url.path()), |path| Some(path.rsplit_once('/')?.0));
            get_path_rule(url.path(), &url.hashed_query()).or_else(|| prefixes.find_map(|path| get_path_rule(path, "")))
        };
        let path_rule = self.has_target[Target::Path as usize].then(find_path_rule).flatten();
        path_rule.or_else(|| covering_site_keys(url).find_map(|site| self.get_rule(site)))
    }
}

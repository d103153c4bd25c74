//! Writes the file that `open({ groups })` reads. Everything in it was done by at least five people: of the whole log
//! for an item and each of its fields, and of the group for whatever a group lists.

mod cluster;
mod interactions;

use super::{
    Host, Log,
    log::{LogSummary, identity},
};
use interactions::{FeatureCount, FeatureKind, MIN_USERS, UserFeatures};
use penchant::{Error, ErrorCode, Item};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};

/// The maximum number of items listed for popularity alone, and of favourites and terms of one group.
const MAX_POPULAR_ITEMS: usize = 700;
const MAX_FAVOURITES: usize = 150;
const MAX_TERMS: usize = 200;

#[derive(Serialize)]
pub struct GroupsResult {
    log: LogSummary,
    file: GroupsOutput,
}

#[derive(Serialize)]
struct GroupsOutput {
    penchant: &'static str,
    version: u32,
    openings: u32,
    groups: Vec<GroupOutput>,
    items: Vec<ItemOutput>,
}

#[derive(Serialize)]
struct GroupOutput {
    name: String,
    people: usize,
    words: OrderedWeights,
    tags: OrderedWeights,
    sites: OrderedWeights,
    favourites: Vec<(usize, f32)>,
}

/// Written as an object, in this order.
struct OrderedWeights(Vec<(String, f32)>);

impl Serialize for OrderedWeights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(term, weight)| (term, weight)))
    }
}

#[derive(Serialize)]
struct ItemOutput {
    #[serde(skip_serializing_if = "String::is_empty")]
    id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    people: u32,
}

/// Clusters the people who opened something into groups of at least 20, and lists what distinguishes each.
pub fn build_groups(log: &Log, host: &dyn Host) -> Result<GroupsResult, Error> {
    let user_features = UserFeatures::new(log, host);
    let count = user_features.people.len();
    if count < cluster::MIN_GROUP_SIZE {
        let message = format!("a group needs 20 people who opened something, and the log has {count}");
        return Err(Error::new(ErrorCode::TooLittleData, message));
    }
    let members = cluster::cluster_users(count, |person| user_features.build_vector(person), host);
    let likes: Vec<_> = members.iter().map(|members| find_overrepresented(&user_features, members)).collect();

    let read = user_features.public_features().filter(|&feature| user_features.kind(feature) == FeatureKind::Item);
    let mut popular = user_features
        .sort_by_score(read.map(|feature| (feature, user_features.total_counts[feature as usize].people as f32)));
    let liked: BTreeSet<_> = likes.iter().flat_map(|[items, _]| items).map(|&(feature, _)| feature).collect();
    popular = popular
        .into_iter()
        .enumerate()
        .filter(|(index, feature)| *index < MAX_POPULAR_ITEMS || liked.contains(feature))
        .map(|(_, feature)| feature)
        .collect();
    let (features, items): (Vec<u32>, Vec<_>) = describe_items(log, &user_features, &popular).into_iter().unzip();

    let mut groups: Vec<GroupOutput> = Vec::new();
    for (members, [favourites, terms]) in members.iter().zip(&likes) {
        let weights_of = |kind: FeatureKind| {
            let terms = terms.iter().filter(|&&(term, _)| user_features.kind(term) == kind);
            OrderedWeights(terms.map(|&(term, weight)| (user_features.surface_form(term).into(), weight)).collect())
        };
        let mut name = build_name(terms.iter().map(|&(term, _)| user_features.surface_form(term)));
        if name.is_empty() || groups.iter().any(|group| group.name == name) {
            name = format!("{name} (group {})", groups.len() + 1).trim().into();
        }
        let to_file_index =
            |&(item, weight): &(u32, f32)| Some((features.iter().position(|&listed| listed == item)?, weight));
        let (words, tags, sites) =
            (weights_of(FeatureKind::Word), weights_of(FeatureKind::Tag), weights_of(FeatureKind::Site));
        let favourites = favourites.iter().filter_map(to_file_index).collect();
        groups.push(GroupOutput { name, people: members.len(), words, tags, sites, favourites });
    }
    let file = GroupsOutput { penchant: "groups", version: 1, openings: user_features.interactions, groups, items };
    Ok(GroupsResult { log: log.summary(), file })
}

/// Joins the first three distinct `terms`.
fn build_name<'a>(terms: impl Iterator<Item = &'a str>) -> String {
    let mut seen = BTreeSet::new();
    terms.filter(|term| seen.insert(term.to_lowercase())).take(3).collect::<Vec<_>>().join(", ")
}

/// The items, then the terms, that a group opens more than its size explains, the most significant first. A weight is
/// the logarithm of the lift, smoothed with a pseudo-count.
fn find_overrepresented(user_features: &UserFeatures, members: &[usize]) -> [Vec<(u32, f32)>; 2] {
    let (counts, interaction_count) = user_features.count(members.iter().copied());
    let share = interaction_count as f32 / user_features.interactions as f32;
    [(true, 1.0, MAX_FAVOURITES), (false, 3.0, MAX_TERMS)].map(|(items, pseudo_count, limit)| {
        let weight = |feature: u32| {
            let [in_group, all] =
                [&counts, &user_features.total_counts].map(|counts| counts[feature as usize].interactions as f32);
            (((in_group + pseudo_count) / (share * all + pseudo_count)).ln() * 10.0).round() / 10.0
        };
        let scored = user_features.public_features().filter_map(|feature| {
            let FeatureCount { people, interactions } = counts[feature as usize];
            let is_eligible =
                people as usize >= MIN_USERS && (user_features.kind(feature) == FeatureKind::Item) == items;
            (is_eligible && weight(feature) > 0.0).then(|| (feature, weight(feature) * (interactions as f32).sqrt()))
        });
        user_features.sort_by_score(scored).into_iter().take(limit).map(|feature| (feature, weight(feature))).collect()
    })
}

/// Describes `items`. A title may contain a user's name and a URL their token, so each field takes only a
/// value that enough people saw. An item that this leaves without its identity is dropped.
fn describe_items(log: &Log, user_features: &UserFeatures, items: &[u32]) -> Vec<(u32, ItemOutput)> {
    let mut versions: FxHashMap<u64, Vec<u32>> = items.iter().map(|&item| (item.into(), Vec::new())).collect();
    for &(item, text) in user_features.people.iter().flatten() {
        versions.entry(item.into()).and_modify(|texts| texts.push(text));
    }
    let describe = |&feature: &u32| {
        let seen: Vec<Item> = versions[&feature.into()].iter().map(|&text| log.item(text)).collect();
        let item = Item {
            id: find_shared_mode(&seen, |item| &item.id),
            url: find_shared_mode(&seen, |item| &item.url),
            title: find_shared_mode(&seen, |item| &item.title),
            tags: find_shared_mode(&seen, |item| &item.tags),
            ..Item::default()
        };
        let is_same = identity(&item) == identity(&seen[0]);
        let Item { id, url, title, tags, .. } = item;
        is_same.then_some((feature, ItemOutput { id, url, title, tags, people: seen.len() as u32 }))
    };
    items.iter().filter_map(describe).collect()
}

/// `seen` holds one item for each person.
fn find_shared_mode<T: Clone + Default + Ord>(seen: &[Item], field: fn(&Item) -> &T) -> T {
    let mut counts = BTreeMap::<&T, usize>::new();
    seen.iter().for_each(|item| *counts.entry(field(item)).or_default() += 1);
    let best = counts.into_iter().filter(|&(_, people)| people >= MIN_USERS).max_by_key(|&(_, people)| people);
    best.map(|(value, _)| value.clone()).unwrap_or_default()
}

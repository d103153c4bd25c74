//! Catalogues and `recommend`.

#[path = "../common/mod.rs"]
mod common;
mod feed;
mod file;
mod meaning;
mod options;

use common::{DAY, START, SeededRng};
use penchant::{
    Catalogue, CatalogueEntry, Event, Item, Limits, Meaning, Profile, RecommendOptions,
    internal::{BLOCK_ITEMS, CatalogueEncoder, write_catalogue},
};
use std::sync::{Arc, LazyLock};

static PACK: LazyLock<Arc<Meaning>> =
    LazyLock::new(|| Arc::new(Meaning::from_bytes(include_bytes!("../../meaning/en.bin")).unwrap()));

const SUBJECTS: [(&str, &str); 6] = [
    ("sky", "telescope galaxy nebula comet planet eyepiece orbit eclipse asteroid meteor"),
    ("bread", "sourdough flour oven dough yeast loaf rye crust knead baking"),
    ("music", "guitar chord melody piano rhythm jazz drums violin concert tuning"),
    ("money", "mortgage pension budget savings taxes loan dividend invoice banking credit"),
    ("sport", "football goalkeeper league referee tennis marathon stadium coach trophy cricket"),
    ("garden", "compost seedling pruning tulip hedge weeds orchard fern mulch roses"),
];

/// `each` pages on every subject, in turn. The id names the subject, which the ranker never reads.
fn create_pages(each: usize) -> Vec<Item> {
    let mut rng = SeededRng(1);
    let page = |n: usize| {
        let (subject, words) = SUBJECTS[n % SUBJECTS.len()];
        let mut item = Item::page("", format!("{} q{n}", rng.shuffled(words.split(' ').collect())[..3].join(" ")));
        item.id = format!("{subject}-{n}");
        item
    };
    (0..each * SUBJECTS.len()).map(page).collect()
}

fn select_subject<'a>(items: &'a [Item], subject: &str) -> Vec<&'a Item> {
    items.iter().filter(|item| item.id.starts_with(subject)).collect()
}

fn visit_items(profile: &mut Profile, items: &[&Item]) {
    profile.learn(items.iter().map(|&item| Event::visit(item.clone(), START))).unwrap();
}

fn recommend_items(profile: &Profile, catalogue: &Catalogue, options: &RecommendOptions) -> Vec<Item> {
    profile.recommend(catalogue, options).unwrap().iter().map(|(row, _)| catalogue.item(row.from)).collect()
}

fn create_options(limit: usize, day: i64) -> RecommendOptions {
    let mut options = RecommendOptions::at(START + day * DAY);
    options.limit = limit;
    options
}

fn recommend_feed(profile: &Profile, catalogue: &Catalogue, limit: usize) -> Vec<Item> {
    recommend_items(profile, catalogue, &create_options(limit, 0))
}

/// `languages` is parallel to `items`, or empty. `max_level` is the quantization of the embeddings.
fn write_file(items: &[Item], languages: &[u8], max_level: u8) -> Vec<u8> {
    let mut entries: Vec<CatalogueEntry> = items.iter().cloned().map(CatalogueEntry::from).collect();
    entries.iter_mut().zip(languages).for_each(|(entry, &language)| entry.language = language);
    let mut encoder = CatalogueEncoder::new(items, Some(PACK.clone()));
    encoder.max_level = max_level;
    let mut sections = vec![encoder.encode_header(items.len())];
    for block in entries.chunks(BLOCK_ITEMS) {
        sections.extend([encoder.encode_items(block).unwrap(), encoder.encode_embeddings(block)]);
    }
    write_catalogue(&sections).unwrap()
}

/// Runs `check` by words alone, with vectors in the catalogue only, and with a pack in the profile too.
fn check_each_mode(items: &[Item], check: impl Fn(Profile, &Catalogue)) {
    check(Profile::default(), &Catalogue::new(items, None).unwrap());
    let catalogue = Catalogue::new(items, Some(PACK.clone())).unwrap();
    check(Profile::default(), &catalogue);
    check(Profile::new(Some(PACK.clone()), Limits::default()), &catalogue);
}

//! What people should see a profile do to a list.

mod control;
mod dislikes;
mod identity;
mod interests;
mod interleaving;
mod learning;
mod no_change;
mod properties;
mod reasons;
mod revisits;
mod searching;
mod senses;
mod vectors;

use penchant::{
    Action, Cause, Embedding, Event, Item, Kind, Limits, Meaning, Opened, Profile, RankOptions, Rule, Target, Team,
};
use std::sync::Arc;

const MINUTE: i64 = 60_000;
const DAY: i64 = 24 * 60 * MINUTE;

const SKY: [&str; 8] = [
    "Collimating a reflector telescope",
    "Choosing telescope eyepieces for planets",
    "Photographing the Andromeda galaxy with a telescope",
    "Jupiter and Saturn through a small telescope",
    "Dark sky sites for telescope observing",
    "Telescope mounts for galaxy photography",
    "Observing the Orion nebula by telescope",
    "A telescope guide to the winter sky",
];
const BREAD: [&str; 6] = [
    "Feeding a sourdough starter",
    "Baking sourdough bread in a Dutch oven",
    "Why your sourdough loaf is dense",
    "Rye flour sourdough recipe",
    "Shaping and scoring sourdough bread",
    "Overnight sourdough focaccia",
];
const GUITAR: [&str; 3] = ["Jazz guitar chords for beginners", "Changing guitar strings", "Fingerpicking guitar songs"];
const OTHER: [&str; 9] = [
    "Mortgage rates fall again",
    "Cheap flights to Lisbon",
    "Football transfer rumours",
    "Fixing a leaking tap",
    "Election results by district",
    "Laptop battery replacement",
    "Caring for indoor ferns",
    "Marathon training plan",
    "Second-hand car prices",
];

fn create_item(title: &str) -> Item {
    Item::page("", title)
}

fn create_items(titles: &[&str]) -> Vec<Item> {
    titles.iter().copied().map(create_item).collect()
}

/// Unrelated items, and last `title`.
fn append_to_unrelated(title: &str) -> Vec<Item> {
    create_items(&[&OTHER[..], &[title]].concat())
}

fn create_profile_with_pack() -> Profile {
    Profile::new(
        Some(Arc::new(Meaning::from_bytes(include_bytes!("../../meaning/en.bin")).unwrap())),
        Limits::default(),
    )
}

/// Runs `check` on an empty profile without a pack, and on one with.
fn run_with_and_without_pack(check: impl Fn(Profile)) {
    check(Profile::default());
    check(create_profile_with_pack());
}

fn learn_visits(profile: &mut Profile, titles: &[&str], from: i64) {
    profile
        .learn(titles.iter().zip(0..).map(|(title, n)| Event::visit(create_item(title), from + n * MINUTE)))
        .unwrap();
}

fn get_order(profile: &Profile, items: &[Item], options: &RankOptions) -> Vec<usize> {
    profile.rank(items, options).unwrap().iter().map(|row| row.from).collect()
}

fn get_position(profile: &Profile, items: &[Item], options: &RankOptions, from: usize) -> usize {
    get_order(profile, items, options).iter().position(|&item| item == from).unwrap()
}

fn feed_options(time: i64) -> RankOptions {
    RankOptions { ordered: false, ..RankOptions::at(time) }
}

fn search_options(query: &str, time: i64) -> RankOptions {
    RankOptions { query: query.into(), ..RankOptions::at(time) }
}

fn create_results(query: &str) -> Vec<Item> {
    let angles = ["easy", "classic", "quick", "best", "simple", "healthy", "homemade", "perfect", "family", "budget"];
    let slug = query.replace(' ', "-");
    (0..10).map(|n| Item::page(format!("https://site{n}.example/{slug}"), format!("{} {query}", angles[n]))).collect()
}

fn learn_click(profile: &mut Profile, query: &str, row: usize, time: i64) {
    profile.learn([Event { query: query.into(), ..Event::list(create_results(query), vec![row], time) }]).unwrap();
}

/// Repeatable draws from 0 to 1.
fn create_rng() -> impl FnMut() -> f32 {
    let mut state = 1_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    }
}

fn create_permutation(count: usize, rng: &mut impl FnMut() -> f32) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    (1..count).rev().for_each(|index| order.swap(index, (rng() * (index + 1) as f32) as usize));
    order
}

/// Titles that share no word with each other or with any list here.
fn create_unrelated_visits(count: i64) -> impl Iterator<Item = Event> {
    (0..count).map(|n| Event::visit(Item::page(format!("https://stray{n}.example/"), format!("Zq{n}x")), n * MINUTE))
}

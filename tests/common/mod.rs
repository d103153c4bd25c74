//! Generated events, and a way to compare profiles.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod tab;

use penchant::{Event, Item, Kind, Profile, RankOptions, Ranked};

pub const DAY: i64 = 86_400_000;
pub const START: i64 = 1_750_000_000_000;
pub const SITES: [&str; 4] = ["astro.example", "bread.example", "canoe.example", "drums.example"];
pub const WORDS: [&str; 8] = ["telescope", "sourdough", "paddle", "cymbal", "nebula", "rye", "portage", "snare"];

/// SplitMix64.
pub struct SeededRng(pub u64);

impl SeededRng {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn shuffled<T>(&mut self, mut all: Vec<T>) -> Vec<T> {
        (1..all.len()).rev().for_each(|index| all.swap(index, self.below(index + 1)));
        all
    }

    pub fn item(&mut self) -> Item {
        let (site, word) = (SITES[self.below(4)], WORDS[self.below(8)]);
        let url = format!("https://{}{site}/{}", ["", "blog."][self.below(2)], self.below(30));
        let text = format!("{} part{} ", WORDS[self.below(8)], self.below(500)).repeat(self.below(30));
        Item { text, ..Item::page(url, format!("{word} notes")) }
    }

    /// About 600 bytes an event, so that 110 fill the journal and 200 make pages and a snapshot. Times often tie.
    pub fn events(&mut self, count: usize, key_prefix: &str) -> Vec<Event> {
        let event = |n| {
            let time = START + self.below(count) as i64 * 3_600_000;
            let mut event = match self.below(10) {
                0 => Event { kind: [Kind::Like, Kind::Dislike][self.below(2)], ..Event::visit(self.item(), time) },
                1..4 => Event::list((0..6).map(|_| self.item()).collect(), vec![self.below(6)], time),
                _ => Event::visit(self.item(), time),
            };
            if matches!(event.kind, Kind::Visit | Kind::List) {
                event.dwell_ms = vec![Some(self.below(60_000) as u32)];
                event.query = ["", WORDS[self.below(8)]][self.below(2)].into();
                event.key = if self.below(2) == 0 { format!("{key_prefix}{n}") } else { String::new() };
            }
            event
        };
        (0..count).map(event).collect()
    }
}

pub fn train_profile(events: &[Event]) -> Profile {
    let mut profile = Profile::default();
    profile.learn(events.to_vec()).unwrap();
    profile
}

/// The order and the exact probabilities of a fixed list, with and without a query.
pub fn fingerprint_ranking(rank: impl Fn(&[Item], &RankOptions) -> Vec<Ranked>) -> Vec<(usize, u32)> {
    let mut rng = SeededRng(7);
    let items: Vec<Item> = (0..24).map(|_| rng.item()).collect();
    let options = |query: &str| RankOptions { query: query.into(), ..RankOptions::at(START + 40 * DAY) };
    let rows = ["", WORDS[0]].into_iter().flat_map(|query| rank(&items, &options(query)));
    rows.map(|row| (row.from, row.probability.to_bits())).collect()
}

pub fn compute_ranking(profile: &Profile) -> Vec<(usize, u32)> {
    fingerprint_ranking(|items, options| profile.rank(items, options).unwrap())
}

/// Returns `usual` seeds, times `PENCHANT_FUZZ` if that is set.
pub fn list_seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("PENCHANT_FUZZ").map_or(1, |times| times.parse().unwrap())
}

pub fn mutate(bytes: &mut Vec<u8>, rng: &mut SeededRng) {
    // Lengths and counts tend to stand near the ends.
    let near = rng.below(bytes.len().min(600));
    let index = [rng.below(bytes.len()), near, bytes.len() - 1 - near][rng.below(3)];
    match rng.below(6) {
        0 => bytes.truncate(index + 1),
        1 => bytes.insert(index, rng.below(256) as u8),
        2 => bytes[index..].iter_mut().take(rng.below(12)).for_each(|byte| *byte = 0xFF),
        _ => bytes[index] = [0, 1, 0x7F, bytes[index] ^ 1 << rng.below(8)][rng.below(4)],
    }
}

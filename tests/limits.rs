//! Seeded calls with inputs at the stated limits, under a cap on memory, on work and on time.
//!
//! Work is counted in bytes allocated, which is the same on every machine. The cap on time only turns a hang into a
//! failure.

mod common;

use common::{DAY, START, SeededRng};
use penchant::{
    Action, Embedding, Event, Item, Kind, Limits, Profile, RankOptions, Rule, Selection, SettingsChange, Target,
};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::mpsc,
    time::Duration,
};

const MAX_TIME: i64 = 8_640_000_000_000_000;
const MEMORY_CAP: i64 = 400 << 20;

thread_local! {
    /// In bytes: all that this thread has allocated, what it holds, and the most that it has held.
    static USED: Cell<[i64; 3]> = const { Cell::new([0; 3]) };
}

struct CountingAllocator;

// SAFETY: it only counts, and passes each call on.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let ([total, held, peak], size) = (USED.get(), layout.size() as i64);
        USED.set([total + size, held + size, peak.max(held + size)]);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let [total, held, peak] = USED.get();
        USED.set([total, held - layout.size() as i64, peak]);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Runs `work` under the caps, and gives the bytes that it allocated.
fn run_with_limits(work: impl FnOnce() + Send + 'static) -> i64 {
    let (done, finished) = mpsc::channel();
    std::thread::spawn(move || {
        work();
        done.send(USED.get()).unwrap();
    });
    let [total, _, peak] = finished.recv_timeout(Duration::from_secs(600)).expect("it neither hangs nor panics");
    assert!(peak < MEMORY_CAP, "{peak} bytes at once");
    total
}

/// At least `bytes` of one of the kinds of text that cost the most.
fn text(rng: &mut SeededRng, bytes: usize) -> String {
    let (kind, mut text) = (rng.below(8), String::new());
    while text.len() < bytes {
        match kind {
            0..3 => text.extend((0..6).map(|_| char::from(b'a' + rng.below(26) as u8)).chain([' '])),
            3 => text.extend(char::from_u32(0x4E00 + rng.below(20_000) as u32)),
            4 => text.extend(char::from_u32(rng.below(0x1_FFFF) as u32)),
            5 => text += ["a.", "/", "?", "#", "@", "%41", "é", "=", "~", "4111 ", "。"][rng.below(11)],
            6 => text += "a.b/",
            _ => text += "a ",
        }
    }
    text
}

fn largest_item(rng: &mut SeededRng) -> Item {
    let vector = Embedding::new(&vec![[0.0, 1.0, f32::MAX][rng.below(3)]; [0, 8192][rng.below(2)]]).unwrap();
    let tags = (0..32).map(|_| text(rng, 300)).collect();
    Item { id: text(rng, 2048), text: text(rng, 1000), tags, vector, ..Item::page(text(rng, 2048), text(rng, 300)) }
}

fn longest_list(rng: &mut SeededRng) -> Vec<Item> {
    (0..20_000).map(|n| if n % 1000 == 0 { largest_item(rng) } else { Item::page("", text(rng, 12)) }).collect()
}

fn make_a_call(profile: &mut Profile, rng: &mut SeededRng, call: usize) {
    let time = [START, START + rng.below(400) as i64 * DAY, 0, MAX_TIME, -MAX_TIME][rng.below(5)];
    let words = text(rng, 290);
    match call {
        0 => (0..45).for_each(|_| profile.learn([Event::visit(largest_item(rng), time)]).unwrap()),
        1 => {
            let list = Event::list(longest_list(rng), (0..20_000).step_by(1 + rng.below(100)).collect(), time);
            profile
                .learn([Event { key: "list".into(), query: words, dwell_ms: vec![Some(u32::MAX)], ..list }])
                .unwrap();
        }
        2 => {
            let kind = [Kind::Visit, Kind::Like, Kind::Dislike][rng.below(3)];
            let event = Event { kind, weight: Some(100.0), ..Event::visit(largest_item(rng), time) };
            profile.learn(vec![event; 20]).unwrap();
        }
        3 => {
            let (items, max_move) = (longest_list(rng), [None, Some(1), Some(19_999)][rng.below(3)]);
            let options = RankOptions { query: words, max_move, variety: rng.below(2) as f32, ..RankOptions::at(time) };
            let ranked = profile.rank(&items, &options).unwrap();
            assert!(ranked.len() == items.len() && ranked.iter().all(|row| row.probability.is_finite()));
        }
        4 => {
            let rule = |n| Rule { kind: Target::Word, value: format!("a a a {n}"), action: Action::Lower };
            profile.set_rules((0..49_000).map(rule).collect()).unwrap();
            let excluded_sites = Some((0..10_000).map(|n| format!("site{n}.example")).collect());
            profile.configure(SettingsChange { excluded_sites, ..SettingsChange::default() }).unwrap();
        }
        5 => _ = profile.forget(Selection { term: Some(words), ..Selection::default() }).unwrap(),
        6 => profile.set_time(time),
        _ => {
            profile.summary();
            Profile::default().import(&profile.export()).unwrap();
        }
    }
}

#[test]
fn inputs_at_the_limits_neither_hang_nor_fill_the_memory() {
    for seed in 0..std::env::var("PENCHANT_FUZZ").map_or(1, |times| times.parse().unwrap()) {
        println!("seed {seed}");
        run_with_limits(move || {
            let (mut rng, retention_ms) = (SeededRng(seed), (seed % 2 == 1).then_some(30 * DAY));
            let mut profile = Profile::new(None, Limits { retention_ms, ..Limits::default() });
            for call in rng.shuffled((0..8).collect()).into_iter().chain([3, 7]) {
                make_a_call(&mut profile, &mut rng, call);
            }
        });
    }
}

#[test]
fn ten_times_the_reports_of_one_event_take_about_ten_times_the_work() {
    let work = |reports: usize| {
        run_with_limits(move || {
            // Each report fills another row.
            let report = |n: usize| {
                let mut items = vec![Item::default(); 1 + n % 200];
                items[n % 200] = Item::page("", format!("Page {n}"));
                Event { key: "one".into(), ..Event::list(items, vec![], START) }
            };
            let mut profile = Profile::default();
            profile.learn((0..reports).map(report)).unwrap();
            let mut copy = Profile::default();
            copy.import(&profile.export()).unwrap();
            assert_eq!((profile.events(), copy.events()), (1, 1));
            assert_eq!(profile.export().matches("\tid=").count(), 1);
        })
    };
    assert!(work(4000) < 12 * work(400));
}

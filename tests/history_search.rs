//! History search (`Profile::recall`).

mod common;

use common::{DAY, START, train_profile};
use penchant::{Event, Item, Kind, Limits, Meaning, Profile, Selection};
use std::sync::Arc;

const HOUR: i64 = DAY / 24;
const PAGES: [(&str, &str); 9] = [
    ("https://bread.example/hydration", "Sourdough hydration, explained"),
    ("https://bread.example/starter", "Feeding a sourdough starter"),
    ("https://astro.example/collimation", "Collimating a Newtonian telescope"),
    ("https://astro.example/m31", "Photographing the Andromeda galaxy"),
    ("https://code.example/ownership/lifetimes", "Rust in ten minutes"),
    ("https://news.example/1", "Russia and the price of wheat"),
    ("https://cafe.example/", "Crème brûlée à la maison"),
    ("https://ru.example/", "Как выбрать велосипед"),
    ("https://zh.example/", "北京市的天气预报"),
];

fn create_visit(page: usize, time: i64) -> Event {
    Event::visit(Item::page(PAGES[page].0, PAGES[page].1), time)
}

fn visit_each_page() -> Vec<Event> {
    (0..PAGES.len()).map(|page| create_visit(page, START)).collect()
}

/// The indices in `PAGES` of the hits.
fn find_pages(profile: &Profile, query: &str) -> Vec<usize> {
    let index_of = |url: &str| PAGES.iter().position(|page| page.0 == url).unwrap();
    profile.recall(query, 10, START + 30 * DAY).iter().map(|hit| index_of(&hit.item.url)).collect()
}

#[test]
fn finds_a_page_by_words_prefixes_and_typos() {
    let profile = train_profile(&visit_each_page());
    for (query, page) in [
        ("hydration sourdough", 0),
        ("sourd hydra", 0),
        ("the sourdough of a starter", 1),
        ("telescopes", 2),
        ("telescpoe", 2),
        ("relescope", 2),
        ("colimat newton", 2),
        ("andormeda galaxi", 3),
        ("andromeda zzzzzz", 3),
        ("rust", 4),
        ("seeding wheat", 5),
        ("lifetimes code", 4),
        ("https://news.example/1?utm_source=x", 5),
        ("CREME brulee", 6),
        ("велосипеды", 7),
        ("велсипед", 7),
        ("天气", 8),
    ] {
        assert_eq!(find_pages(&profile, query), [page], "{query}");
    }
    for query in ["mortgage", "?!", "zzz yyy rust", &"x".repeat(100_000)] {
        assert_eq!(find_pages(&profile, query), [0; 0]);
    }
}

/// The titles of the hits for `query`, when the first of `pages` has five visits and the others one.
fn search_titles(pages: &[(&str, &str)], query: &str) -> Vec<String> {
    let visits = pages.iter().chain([&pages[0]; 4]).zip(0..);
    let events: Vec<_> =
        visits.map(|(&(url, title), hour)| Event::visit(Item::page(url, title), START + hour * HOUR)).collect();
    train_profile(&events).recall(query, 10, START + DAY).into_iter().map(|hit| hit.item.title).collect()
}

#[test]
fn finds_a_word_under_its_other_spellings() {
    for (title, query) in [
        ("useLayoutEffect", "layout effect"),
        ("The XMLHttpRequest API", "http request"),
        ("Use layout effect", "useLayoutEffect"),
        ("Slow Wi-Fi at home", "wifi"),
        ("Slow wifi at home", "wi-fi"),
        ("Slow WiFi at home", "wi fi"),
        ("Node.js streams", "nodejs"),
        ("ラーメンの作り方", "らーめん"),
        ("らーめん", "ﾗｰﾒﾝ"),
        ("Boxes", "box"),
        ("A box", "boxes"),
    ] {
        assert_eq!(search_titles(&[("/a", "Other"), ("/b", title)], query), [title], "{query}");
    }
}

#[test]
fn version_number_matches_as_one_term() {
    let pages = [("/a", "Release 1.3"), ("/b", "Release v3.1"), ("/c", "Release 3 of 1"), ("/d", "Release 3.10")];
    for query in ["release 3.1", "v3.1"] {
        assert_eq!(search_titles(&pages, query), ["Release v3.1", "Release 3.10"]);
    }
}

#[test]
fn host_suffix_and_page_extension_match_only_after_another_word() {
    let pages = [
        ("https://shop.com/a.html", "Shop.com: kilns"),
        ("https://news.co.uk/", "News"),
        ("https://pots.example/", "Cobalt glazes"),
    ];
    assert_eq!(search_titles(&pages, "co"), ["Cobalt glazes"]);
    assert_eq!(search_titles(&pages, "ht"), [""; 0]);
    assert_eq!(search_titles(&pages, "shop.co"), [pages[0].1]);
    assert_eq!(search_titles(&pages, "https://news.co.uk/"), ["News"]);
}

#[test]
fn frecency_orders_equal_matches_and_an_empty_query() {
    let mut profile = train_profile(&visit_each_page());
    profile.learn((1..=20).map(|day| create_visit(1, START + day * DAY))).unwrap();
    profile.learn([create_visit(0, START + 21 * DAY)]).unwrap();
    assert_eq!(find_pages(&profile, "sourdough"), [1, 0]);
    profile.learn([create_visit(0, START + 30 * DAY - HOUR)]).unwrap();
    assert_eq!(find_pages(&profile, "sourdough"), [0, 1]);
    assert_eq!(find_pages(&profile, " ")[..2], [0, 1]);
    assert_eq!(profile.recall("", 3, START).len(), 3);
    let long_ago: Vec<_> = (0..4).map(|page| create_visit(page, START - (400 - 60 * page as i64) * DAY)).collect();
    assert_eq!(find_pages(&train_profile(&long_ago), ""), [3, 2, 1, 0]);
}

#[test]
fn only_opened_rows_count_and_each_counts_once() {
    let mut profile = Profile::default();
    assert_eq!(find_pages(&profile, ""), [0; 0]);
    let list = Event::list(PAGES.map(|(url, title)| Item::page(url, title)).into(), vec![2], START);
    let reading = Event { key: "tab".into(), ..create_visit(2, START + 2000) };
    for event in [
        Event { query: "blurry stars".into(), ..list },
        reading.clone(),
        Event { dwell_ms: vec![Some(90_000)], ..reading },
        Event { kind: Kind::Dislike, ..create_visit(3, START + HOUR) },
        Event::visit(Item::page(PAGES[2].0, ""), START + DAY),
    ] {
        profile.learn([event]).unwrap();
        assert_eq!(find_pages(&profile, ""), [2]);
    }
    let hits = profile.recall("blurry", 10, START);
    assert_eq!((&*hits[0].item.title, hits[0].visits, hits[0].time), (PAGES[2].1, 2, START + DAY));
    let mut reloaded = Profile::default();
    reloaded.import(&profile.export()).unwrap();
    assert_eq!(reloaded.recall("blurry", 10, START), hits);
}

#[test]
fn what_is_forgotten_leaves_no_trace() {
    let mut profile = train_profile(&visit_each_page());
    profile.learn([Event::visit(Item::page(PAGES[4].0, "A passing secret"), START - DAY)]).unwrap();
    assert_eq!((find_pages(&profile, "secret"), find_pages(&profile, "sourdough").len()), (vec![4], 2));
    let (mut old, mut bread) = (Selection::default(), Selection::default());
    (old.until, bread.site) = (Some(START), Some("bread.example".into()));
    profile.forget(old).unwrap();
    profile.forget(bread).unwrap();
    let never = train_profile(&visit_each_page()[2..]);
    for query in ["secret", "sourdough", "bread", "rust", "s", ""] {
        assert_eq!(profile.recall(query, 10, START), never.recall(query, 10, START), "{query}");
    }
}

#[test]
fn what_has_expired_is_gone_at_once() {
    let limits = Limits { retention_ms: Some(30 * DAY), ..Limits::default() };
    let mut profile = Profile::new(None, limits);
    profile.learn([create_visit(0, START), create_visit(1, START), create_visit(1, START + 29 * DAY)]).unwrap();
    assert_eq!(find_pages(&profile, "sourdough"), [1, 0]);
    profile.learn([create_visit(2, START + 30 * DAY + HOUR)]).unwrap();
    let hits = profile.recall("sourdough", 10, START);
    assert_eq!(hits.iter().map(|hit| (&*hit.item.url, hit.visits)).collect::<Vec<_>>(), [(PAGES[1].0, 1)]);
}

#[test]
fn a_pack_adds_pages_on_the_subject_after_those_with_the_word() {
    assert_eq!(find_pages(&train_profile(&visit_each_page()), "astronomy"), [0; 0]);
    let meaning = Meaning::from_bytes(include_bytes!("../meaning/en.bin")).unwrap();
    let mut profile = Profile::new(Some(Arc::new(meaning)), Limits::default());
    profile.learn(visit_each_page()).unwrap();
    let mut pages = find_pages(&profile, "astronomy");
    pages.sort();
    assert_eq!(pages, [2, 3]);
    profile.learn([Event::visit(Item::page("", "Astronomy"), START)]).unwrap();
    let hits = profile.recall("astronomy", 10, START);
    assert_eq!(hits.iter().map(|hit| hit.by_meaning).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_click_and_a_visit_within_half_an_hour_count_once() {
    for (minutes, visits) in [(10, 1), (40, 2)] {
        let click = Event::list(vec![Item::page(PAGES[0].0, PAGES[0].1)], vec![0], START);
        let profile = train_profile(&[click, create_visit(0, START + minutes * 60_000)]);
        assert_eq!(profile.recall("", 1, START)[0].visits, visits);
    }
}

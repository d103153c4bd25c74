//! Every reason is literally true of the events behind it.

use super::*;
use proptest::prelude::*;

const QUERIES: [&str; 4] = ["", "guide", "guide book", "tips"];

/// A small world, so that items, sites, tags and words recur. It holds words with one stem.
fn create_corpus() -> Vec<Item> {
    let near_misses = ["Internet history", "Internet routing", "Internet cables", "International football"];
    let titles = [&SKY[..], &BREAD, &GUITAR, &OTHER, &near_misses].concat();
    let item = |(n, title): (usize, &str)| Item {
        tags: vec![format!("shelf-{}", n % 7)],
        ..Item::page(format!("https://site{}.example/part{}/{n}", n % 5, n % 2), title)
    };
    titles.into_iter().enumerate().map(item).collect()
}

fn any_event() -> impl Strategy<Value = Event> {
    let list = prop::sample::subsequence(create_corpus(), 1..8).prop_shuffle();
    let kinds = prop::sample::select(
        &[Kind::Visit, Kind::Visit, Kind::List, Kind::List, Kind::List, Kind::Like, Kind::Dislike][..],
    );
    (list, kinds, prop::sample::select(&QUERIES[..]), 0..9_usize, 0..3 * DAY).prop_map(
        |(list, kind, query, click, time)| {
            let event = match kind {
                Kind::List => {
                    Event::list(list.clone(), (click < list.len()).then_some(click).into_iter().collect(), time)
                }
                _ => Event { kind, ..Event::visit(list[0].clone(), time) },
            };
            Event { query: query.into(), ..event }
        },
    )
}

/// The items that events of these kinds chose or judged.
fn iter_opened_items<'a>(events: &'a [Event], kinds: &'a [Kind]) -> impl Iterator<Item = (&'a Event, &'a Item)> {
    let of_kind = events.iter().filter(|event| kinds.contains(&event.kind));
    of_kind.flat_map(|event| event.clicked.iter().map(move |&index| (event, &event.items[index])))
}

fn is_true(cause: &Cause, item: &Item, query: &str, events: &[Event], interests: &[String]) -> bool {
    const OPENINGS: &[Kind] = &[Kind::Visit, Kind::List];
    const VERDICTS: &[Kind] = &[Kind::Like, Kind::Dislike];
    let others = |kinds| iter_opened_items(events, kinds).filter(|(_, other)| *other != item);
    let itself = |kinds| iter_opened_items(events, kinds).filter(|(_, other)| *other == item);
    let any_other =
        |holds: &dyn Fn(&Item) -> bool| others(&[Kind::Visit, Kind::List, Kind::Like]).any(|(_, other)| holds(other));
    let verdict = itself(VERDICTS).max_by_key(|(event, _)| event.time).map(|(event, _)| event.kind);
    let singular = |word: &str| word.to_lowercase().trim_end_matches('s').to_owned();
    let has_word = |item: &Item, word: &str| item.title.split([' ', '-']).any(|own| singular(own) == singular(word));
    match cause {
        Cause::Site { site } => item.url.contains(site) && any_other(&|other| other.url.contains(site)),
        Cause::SiteForQuery { site, .. } => {
            let is_alike = |event: &Event| event.query.split(' ').any(|word| !word.is_empty() && query.contains(word));
            item.url.contains(site)
                && iter_opened_items(events, OPENINGS)
                    .filter(|(event, own)| is_alike(event) && own.url.contains(site))
                    .count()
                    > 2
        }
        Cause::Tags { tags } => {
            tags.iter().all(|tag| item.tags.contains(tag) && any_other(&|other| other.tags.contains(tag)))
        }
        Cause::Words { words } => {
            words.iter().all(|word| has_word(item, word) && any_other(&|other| has_word(other, word)))
        }
        Cause::Similar { title, time } => {
            others(OPENINGS).any(|(event, other)| other.title == *title && event.time == *time)
        }
        Cause::SimilarToLiked { title, time, .. } => {
            others(&[Kind::Like]).any(|(event, other)| other.title == *title && event.time == *time)
        }
        Cause::Interest { label } => interests.contains(label),
        Cause::Query => !query.is_empty() && itself(OPENINGS).any(|(event, _)| event.query.starts_with(query)),
        Cause::Opened => itself(OPENINGS).next().is_some(),
        Cause::Passed => {
            let passes = events.iter().filter(|event| !event.clicked.is_empty() && event.items.contains(item));
            itself(OPENINGS).next().is_none() && passes.count() > 3
        }
        Cause::Liked => verdict == Some(Kind::Like),
        Cause::Disliked => verdict == Some(Kind::Dislike),
        Cause::SimilarToDisliked { title } => others(&[Kind::Dislike]).any(|(_, other)| other.title == *title),
        Cause::SiteDisliked { site } => {
            item.url.contains(site)
                && others(&[Kind::Dislike]).filter(|(_, other)| other.url.contains(site)).count() > 1
        }
        Cause::Others => true,
        _ => false,
    }
}

proptest! {
    #[test]
    fn each_reason_is_true_and_each_large_rise_has_one(
        events in prop::collection::vec(any_event(), 0..60),
        list in prop::sample::subsequence(create_corpus(), 1..20).prop_shuffle(),
        query in prop::sample::select(&QUERIES[..]),
        opened in prop::sample::select(&[Opened::Auto, Opened::Rise, Opened::Sink][..]),
        ordered: bool,
        has_pack: bool,
    ) {
        let mut profile = if has_pack { create_profile_with_pack() } else { Profile::default() };
        profile.learn(events.clone()).unwrap();
        let interests: Vec<_> = profile.summary().interests.into_iter().map(|interest| interest.label).collect();
        let rows = profile.explain(&list, &RankOptions { ordered, opened, ..search_options(query, 3 * DAY) }).unwrap();
        for (position, (row, reasons)) in rows.iter().enumerate() {
            prop_assert!(position + 3 > row.from || reasons.iter().any(|reason| reason.effect >= 0.0));
            for reason in reasons {
                prop_assert!(is_true(&reason.cause, &list[row.from], query, &events, &interests), "{:?} of {:?}", reason, list[row.from]);
            }
        }
    }
}

#[test]
fn only_the_results_that_a_search_led_to_are_said_to_have_been_picked() {
    run_with_and_without_pack(|mut profile| {
        let list: Vec<_> =
            OTHER.iter().zip(0..).map(|(title, n)| Item::page(format!("https://one.example/{n}"), *title)).collect();
        profile
            .learn((2..5).map(|row| Event { query: "news".into(), ..Event::list(list.clone(), vec![row], row as i64) }))
            .unwrap();
        let rows = profile.explain(&list, &search_options("news", MINUTE)).unwrap();
        let picked = rows.iter().filter(|(_, reasons)| reasons.iter().any(|reason| reason.cause == Cause::Query));
        let mut picked: Vec<_> = picked.map(|(row, _)| row.from).collect();
        picked.sort();
        assert_eq!(picked, [2, 3, 4]);
    });
}

#[test]
fn a_word_that_was_passed_over_does_not_lend_its_form_to_one_that_was_opened() {
    run_with_and_without_pack(|mut profile| {
        let lists = ["Telescope history", "Telescope mirrors", "Telescope mounts", "Telescope lenses"]
            .map(|title| Event::list(create_items(&["Telescopic ladders", title]), vec![1], 0));
        profile.learn(lists).unwrap();
        let list = create_items(&[OTHER[0], "Telescopic handles", "Telescope eyepieces"]);
        let rows = profile.explain(&list, &feed_options(DAY)).unwrap();
        let names_words = |from| {
            let mut reasons = rows.iter().filter(|(row, _)| row.from == from).flat_map(|(_, reasons)| reasons);
            reasons.any(|reason| matches!(reason.cause, Cause::Words { .. }))
        };
        assert_eq!([1, 2].map(names_words), [false, true]);
    });
}

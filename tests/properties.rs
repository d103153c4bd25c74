//! What the log promises, over generated histories that cross the sizes of the journal and of a page.

mod common;

use common::{DAY, SITES, START, SeededRng, WORDS, compute_ranking, train_profile};
use penchant::{Action, Event, Item, Kind, Limits, Profile, Rule, Selection, SettingsChange, Target};
use proptest::prelude::*;

fn history() -> impl Strategy<Value = (u64, usize)> {
    (any::<u64>(), prop_oneof![1..40usize, 150..400usize])
}

fn select_site(site: &str) -> Selection {
    Selection { site: Some(site.into()), ..Selection::default() }
}

fn copy_profile(profile: &Profile) -> Profile {
    merge_exports(&[&profile.export()])
}

fn merge_exports(exports: &[&str]) -> Profile {
    let mut profile = Profile::default();
    exports.iter().for_each(|export| _ = profile.import(export).unwrap());
    profile
}

fn is_explicit_feedback(event: &Event) -> bool {
    matches!(event.kind, Kind::Like | Kind::Dislike)
}

fn block(word: &str) -> Vec<Rule> {
    vec![Rule { kind: Target::Word, value: word.into(), action: Action::Block }]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn order_batching_and_amendments_do_not_matter((seed, count) in history(), in_order: bool) {
        let mut rng = SeededRng(seed);
        let events = rng.events(count, "");
        let mut reports = events.clone();
        for event in events.iter().filter(|event| !event.key.is_empty()) {
            let clicked = if event.kind == Kind::List { vec![] } else { vec![0] };
            let time = event.time + rng.below(3) as i64 * DAY;
            reports.push(Event { time, clicked, dwell_ms: vec![], ..event.clone() });
        }
        let mut reports = rng.shuffled(reports);
        if in_order {
            reports.sort_by_key(|event| event.time);
        }
        let mut profile = Profile::default();
        while !reports.is_empty() {
            let size = [1, 1, 1, 1, 5, 20, 100][rng.below(7)].min(reports.len());
            profile.learn(reports.drain(..size)).unwrap();
        }
        prop_assert_eq!(profile.events(), count as u64);
        prop_assert_eq!(compute_ranking(&profile), compute_ranking(&train_profile(&events)));
        prop_assert_eq!(compute_ranking(&profile), compute_ranking(&copy_profile(&profile)));
    }

    #[test]
    fn forgetting_events_equals_never_having_seen_them((seed, count) in history(), by in 0..4usize) {
        let mut events = SeededRng(seed).events(count, "");
        let (url, middle) = (events[0].items[0].url.clone(), START + count as i64 * 1_800_000);
        // The rows of lists have a test of their own.
        events.retain(|event| by == 3 || event.kind != Kind::List);
        let (what, trace) = [
            (select_site(SITES[0]), SITES[0].to_owned()),
            (Selection { urls: Some(vec![url.clone()]), ..Selection::default() }, format!("={url}\t")),
            (Selection { term: Some("Télescope".into()), ..Selection::default() }, WORDS[0].to_owned()),
            (Selection { since: Some(middle), ..Selection::default() }, format!("time={middle}")),
        ][by].clone();
        let is_deleted = |event: &Event| match by {
            1 => event.items[0].url == url,
            3 => event.time >= middle,
            _ => format!("{event:?}").contains(&trace),
        };
        let (gone, kept): (Vec<_>, Vec<_>) = events.iter().cloned().partition(is_deleted);
        let mut profile = train_profile(&events);
        prop_assert_eq!(profile.forget(what).unwrap(), gone.len() as u64);
        prop_assert_eq!(compute_ranking(&profile), compute_ranking(&train_profile(&kept)));
        prop_assert!(!profile.export().contains(&trace));
    }

    #[test]
    fn forgetting_rows_equals_never_having_admitted_them((seed, count) in history()) {
        // An exclusion also drops the query that led to the site.
        let events = SeededRng(seed).events(count, "").into_iter().map(|event| Event { query: String::new(), ..event });
        let events: Vec<Event> = events.collect();
        let (mut after_forget, mut control) = (train_profile(&events), Profile::default());
        after_forget.forget(select_site(SITES[1])).unwrap();
        control.configure(SettingsChange { excluded_sites: Some(vec![SITES[1].into()]), ..Default::default() }).unwrap();
        control.learn(events).unwrap();
        prop_assert_eq!(compute_ranking(&after_forget), compute_ranking(&control));
        prop_assert!(!after_forget.export().contains(SITES[1]));
    }

    #[test]
    fn no_late_report_or_import_undoes_a_forget((seed, count) in history(), by in 0..3usize, reopened: bool) {
        let mut rng = SeededRng(seed);
        let mut events = rng.events(count, "");
        events.iter_mut().zip(0..).for_each(|(event, n)| event.key = format!("{n}"));
        // Lists are first reported as they are shown, before any click.
        let unclicked = |event: &Event| Event { clicked: vec![], dwell_ms: vec![], ..event.clone() };
        let shown: Vec<_> = events.iter().filter(|event| event.kind == Kind::List).map(unclicked).collect();
        let mut profile = train_profile(&shown);
        let early = profile.export();
        events.iter().for_each(|event| profile.learn([event.clone()]).unwrap());
        let backup = profile.export();
        let what = [
            select_site(SITES[0]),
            Selection { urls: Some(vec![events[0].items[0].url.clone()]), ..Selection::default() },
            Selection { term: Some(WORDS[0].into()), ..Selection::default() },
        ][by].clone();
        prop_assert_eq!(profile.count_forget(what.clone()).unwrap(), profile.forget(what).unwrap());
        let mut profile = if reopened { copy_profile(&profile) } else { profile };
        let contents = |profile: &Profile| {
            let history = profile.history(Selection::default(), usize::MAX, None).unwrap().into_iter();
            (history.map(|entry| (entry.time, entry.query, entry.rows)).collect::<Vec<_>>(), compute_ranking(profile))
        };
        let after = contents(&profile);
        let mut late = rng.shuffled([events, shown].concat());
        while !late.is_empty() {
            let size = [1, 5, 100][rng.below(3)].min(late.len());
            profile.learn(late.drain(..size)).unwrap();
        }
        prop_assert_eq!(&contents(&profile), &after);
        [early, backup].iter().for_each(|export| _ = profile.import(export).unwrap());
        prop_assert_eq!(contents(&profile), after);
    }

    #[test]
    fn merging_has_no_direction_and_forgotten_stays_forgotten((seed, count) in history()) {
        let mut rng = SeededRng(seed);
        let mut a = train_profile(&rng.events(count, "old"));
        a.set_rules(block("rye")).unwrap();
        let (backup, mut b) = (a.export(), copy_profile(&a));
        // Each device hears of these by itself, so they have the same keys but other ids.
        let both = rng.events(20, "both");
        for (profile, forgotten) in [(&mut a, SITES[0]), (&mut b, SITES[1])] {
            profile.learn(rng.events(count / 2, forgotten).into_iter().chain(both.clone())).unwrap();
            profile.forget(select_site(forgotten)).unwrap();
            profile.set_rules(block("snare")).unwrap();
        }
        b.remove_rules(block("RYE")).unwrap();
        let (from_a, from_b) = (a.export(), b.export());
        a.import(&from_b).unwrap();
        b.import(&from_a).unwrap();
        prop_assert_eq!((a.export(), compute_ranking(&a), a.rules()), (b.export(), compute_ranking(&b), block("snare")));
        for again in [&from_a, &from_b, &backup] {
            let report = a.import(again).unwrap();
            prop_assert_eq!((report.added, report.choices, a.export()), (0, 0, b.export()));
        }
        prop_assert_eq!(merge_exports(&[&backup, &from_b, &from_a]).export(), b.export());
    }

    #[test]
    fn rules_and_interests_undo_cleanly((seed, count) in history()) {
        let mut profile = train_profile(&SeededRng(seed).events(count, ""));
        let before = compute_ranking(&profile);
        profile.set_rules(block("Rye")).unwrap();
        profile.add_interest("portage").unwrap();
        prop_assert_ne!(&compute_ranking(&profile), &before);
        profile.remove_rules(block("rye")).unwrap();
        let added = profile.summary().interests.into_iter().find(|interest| interest.added == Some(true));
        profile.remove_interest(&added.unwrap().id.unwrap()).unwrap();
        prop_assert_eq!(compute_ranking(&profile), before);
    }

    #[test]
    fn retention_leaves_what_a_profile_of_the_later_events_holds(seed: u64) {
        let mut events = SeededRng(seed).events(400, "");
        events.sort_by_key(|event| event.time);
        let mut profile = Profile::new(None, Limits { retention_ms: Some(2 * DAY), ..Limits::default() });
        events.chunks(7).for_each(|some| profile.learn(some.to_vec()).unwrap());
        let cutoff = events[399].time - 2 * DAY;
        events.retain(|event| event.time >= cutoff || is_explicit_feedback(event));
        prop_assert_eq!((profile.events(), compute_ranking(&profile)), (events.len() as u64, compute_ranking(&train_profile(&events))));
    }

    #[test]
    fn an_export_holds_any_text_and_reads_back_the_same(
        text in r"((https://)?(u:p@)?[aW]\.(com|html)|[/?#~=%@:&!. \t\n]|%2[05F]|%[0-9a-f]{2}|0123456789ab|é|字|。|eyJ|4111 |verify|\?id=1|www\.|\PC){0,150}",
    ) {
        let item = Item { id: text.clone(), tags: vec![text.clone()], ..Item::page(&text, &text) };
        let profile = train_profile(&[Event { query: text, ..Event::visit(item, START) }]);
        prop_assert_eq!(copy_profile(&profile).export(), profile.export());
    }
}

#[test]
fn the_size_limit_evicts_the_oldest_activity_and_no_explicit_feedback() {
    let mut events = SeededRng(1).events(1000, "");
    events.iter_mut().zip(0..).for_each(|(event, n)| event.time = START + n);
    for batch in [1, 1000] {
        let mut profile = Profile::new(None, Limits { max_bytes: 150_000, ..Limits::default() });
        events.chunks(batch).for_each(|some| profile.learn(some.to_vec()).unwrap());
        let mut dropped = 1000 - profile.events();
        assert!((600..850).contains(&dropped), "{dropped}");
        let mut kept = events.clone();
        kept.retain(|event| is_explicit_feedback(event) || dropped.checked_sub(1).map(|left| dropped = left).is_none());
        assert_eq!(compute_ranking(&profile), compute_ranking(&train_profile(&kept)));

        let (held, report) = (profile.events(), profile.import(&profile.export()).unwrap());
        assert_eq!((profile.events(), report.too_old), (held, 0), "its own export takes no room");
    }
}

#[test]
fn an_import_reports_what_it_added_and_what_was_too_old() {
    let visit = |day: i64| Event::visit(SeededRng(day as u64).item(), START + day * DAY);
    let mut profile = Profile::new(None, Limits { retention_ms: Some(10 * DAY), ..Limits::default() });
    profile.learn([visit(30)]).unwrap();
    let old_like = Event { kind: Kind::Like, ..visit(0) };
    let report = profile.import(&train_profile(&[old_like, visit(1), visit(2), visit(3), visit(25)]).export()).unwrap();
    assert_eq!((report.added, report.too_old, profile.events()), (2, 3, 3));
}

#[test]
fn forgetting_one_row_of_a_long_list_spares_all_others() {
    let items = (0..3000).map(|n| Item::page(format!("https://a.example/{n}"), "")).collect();
    let mut profile = train_profile(&[Event::list(items, vec![2047], START)]);
    profile.forget(Selection { urls: Some(vec!["a.example/0".into()]), ..Selection::default() }).unwrap();
    assert!(copy_profile(&profile).export().contains("a.example/2047"));
}

#[test]
fn a_profile_can_move_to_another_thread() {
    let profile = train_profile(&SeededRng(1).events(5, ""));
    assert_eq!(std::thread::spawn(move || profile.events()).join().unwrap(), 5);
}

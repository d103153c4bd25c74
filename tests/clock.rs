//! Expiry, and clocks that are wrong.

mod common;

use common::{DAY, START, SeededRng, compute_ranking, train_profile};
use penchant::{Event, Item, Limits, Profile, RankOptions, Selection};
use std::collections::BTreeSet;

const MINUTE: i64 = 60_000;

fn create_with_retention(days: i64) -> Profile {
    Profile::new(None, Limits { retention_ms: Some(days * DAY), ..Limits::default() })
}

/// A visit as it happens, by a clock that says `time`.
fn visit(profile: &mut Profile, title: &str, time: i64) {
    profile.set_time(time);
    profile.learn([Event::visit(Item::page(format!("https://a.example/{time}"), title), time)]).unwrap();
}

fn history(profile: &Profile) -> Vec<(i64, String)> {
    let entries = profile.history(Selection::default(), usize::MAX, None).unwrap().into_iter();
    entries.map(|entry| (entry.time, entry.rows[0].title.clone().unwrap())).collect()
}

/// A profile that keeps 30 days, with enough events of its last 17 to fill pages and a snapshot.
fn create_used_profile() -> (Profile, i64) {
    let (mut profile, now) = (create_with_retention(30), START + 400 * 60 * MINUTE);
    profile.set_time(now);
    profile.learn(SeededRng(1).events(400, "")).unwrap();
    (profile, now)
}

#[test]
fn expired_activity_leaves_ranking_history_and_exports_at_once() {
    let (mut profile, _) = create_used_profile();
    let cutoff = START + 200 * 60 * MINUTE + 1;
    profile.set_time(cutoff + 30 * DAY);
    let mut left = SeededRng(1).events(400, "");
    left.retain(|event| event.time >= cutoff || event.dwell_ms.is_empty());
    assert_eq!(
        (compute_ranking(&profile), history(&profile)),
        (compute_ranking(&train_profile(&left)), history(&train_profile(&left)))
    );
    assert_eq!((profile.events() as usize, profile.export().lines().count() - 2), (left.len(), left.len()));
}

#[test]
fn a_clock_that_is_wrong_by_any_amount_for_a_week_destroys_nothing() {
    for error in [3, 20, 31, 200, 400, 36_500, -3, -20, -400, -20_000] {
        let (mut profile, now) = create_used_profile();
        let mut right = create_used_profile().0;
        for day in 0..=7 {
            visit(&mut profile, "Meanwhile", now + (day + error) * DAY);
        }
        for profile in [&mut profile, &mut right] {
            visit(profile, "Afterwards", now + 7 * DAY + MINUTE);
        }
        let (meanwhile, others): (Vec<_>, Vec<_>) =
            history(&profile).into_iter().partition(|entry| entry.1 == "Meanwhile");
        assert_eq!(others, history(&right), "{error} days");
        // The visits under the wrong clock keep their recorded times, and retention applies to those.
        let recorded = (0..=7).map(|day| now + (day + error) * DAY).filter(|&time| time > now - 23 * DAY);
        let times = meanwhile.into_iter().map(|entry| entry.0).collect::<BTreeSet<_>>();
        assert_eq!(times, recorded.collect(), "{error} days");
    }
}

#[test]
fn expired_activity_is_erased_once_the_clock_has_run_on_for_more_than_a_week() {
    for (step, steps) in [(1, 9), (10, 1), (100, 3)] {
        let (mut profile, now) = create_used_profile();
        (0..=steps).for_each(|n| profile.set_time(now + (31 + n * step) * DAY));
        let verdicts = profile.events();
        profile.set_time(now);
        assert!(verdicts < 100 && profile.events() == verdicts, "every {step} days");
    }
}

#[test]
fn forgetting_reaches_activity_that_is_only_hidden() {
    let mut profile = create_with_retention(30);
    visit(&mut profile, "Secret", START);
    profile.set_time(START + 200 * DAY);
    assert_eq!(profile.forget(Selection { term: Some("secret".into()), ..Selection::default() }).unwrap(), 1);
    profile.set_time(START);
    assert_eq!(profile.events(), 0);
}

#[test]
fn without_a_clock_one_event_with_a_wrong_date_loses_nothing() {
    let mut profile = create_with_retention(180);
    for day in [0, 1, 201, 2] {
        profile.learn([Event::visit(Item::page("", "Page"), START + day * DAY)]).unwrap();
    }
    assert_eq!(profile.events(), 4);
}

#[test]
fn visits_after_the_clock_is_put_right_count_as_the_newest() {
    let (mut profile, mut right) = (Profile::default(), Profile::default());
    for n in 0..305 {
        let title = if n < 200 { "Telescope eyepieces" } else { "Sourdough starter" };
        visit(&mut profile, title, START + n * MINUTE + if n < 200 { 365 * DAY } else { 0 });
        visit(&mut right, title, START + n * MINUTE);
    }
    let now = START + 305 * MINUTE;
    let titles = |profile: &Profile| history(profile).into_iter().map(|entry| entry.1).collect::<Vec<_>>();
    assert_eq!(titles(&profile), titles(&right));
    let items = ["Telescope mounts", "Sourdough loaves"].map(|title| Item::page("", title));
    let first = |profile: &Profile| {
        profile.rank(&items, &RankOptions { ordered: false, ..RankOptions::at(now) }).unwrap()[0].from
    };
    assert_eq!(first(&profile), first(&right));

    let list_times = |profile: &Profile| history(profile).into_iter().map(|entry| entry.0).collect::<Vec<_>>();
    let mut recorded: Vec<_> =
        (0..305).rev().map(|n| START + n * MINUTE + if n < 200 { 365 * DAY } else { 0 }).collect();
    assert_eq!(list_times(&profile), recorded);
    // Once the clock reaches them, the events sort by their recorded times again.
    profile.set_time(now + 400 * DAY);
    recorded.sort_by(|a, b| b.cmp(a));
    assert_eq!(list_times(&profile), recorded);
}

#[test]
fn a_device_whose_clock_is_behind_changes_no_time_on_any_device() {
    let (mut a, mut b, now) = (create_with_retention(180), create_with_retention(180), START + 100 * DAY);
    (0..100).for_each(|day| visit(&mut a, "Daily", START + day * DAY));
    [&mut a, &mut b].into_iter().for_each(|profile| profile.set_time(now));
    let (expected, expected_ranking) = (history(&a), compute_ranking(&a));
    b.import(&a.export()).unwrap();
    visit(&mut b, "Under the wrong clock", now - 365 * DAY);
    assert_eq!(a.import(&b.export()).unwrap().too_old, 1);
    b.set_time(now);
    for profile in [&a, &b] {
        assert_eq!((&history(profile), &compute_ranking(profile)), (&expected, &expected_ranking));
    }
}

#[test]
fn an_import_does_not_change_the_time_of_a_held_event() {
    let keyed = |time| Event { key: "page".into(), ..Event::visit(Item::page("", "Page"), time) };
    for other_time in [START - DAY, START + DAY] {
        let mut profile = train_profile(&[keyed(START)]);
        profile.import(&train_profile(&[Event { dwell_ms: vec![Some(9000)], ..keyed(other_time) }]).export()).unwrap();
        assert_eq!(history(&profile), [(START, "Page".into())]);
        assert!(profile.export().contains("dwellMs=9000"));
    }
}

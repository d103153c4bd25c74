//! What devices agree on after they exchange exports.

mod common;

use common::{DAY, SITES, START, SeededRng, WORDS, compute_ranking, train_profile};
use penchant::{Action, Event, Item, Kind, Profile, Rule, Selection, SettingsChange, Target};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

fn create_rule(word: &str, action: Action) -> Vec<Rule> {
    vec![Rule { kind: Target::Word, value: word.into(), action }]
}

fn exclude(profile: &mut Profile, sites: &[&str]) {
    let excluded_sites = Some(sites.iter().map(|&site| site.into()).collect());
    profile.configure(SettingsChange { excluded_sites, ..SettingsChange::default() }).unwrap();
}

fn select_site(site: &str) -> Selection {
    Selection { site: Some(site.into()), ..Selection::default() }
}

/// Maps the id of each selected event to its time.
fn list_times(profile: &Profile, selection: Selection) -> BTreeMap<u64, i64> {
    profile.history(selection, usize::MAX, None).unwrap().into_iter().map(|entry| (entry.id, entry.time)).collect()
}

fn create_at(time: i64) -> Profile {
    let mut profile = Profile::default();
    profile.set_time(time);
    profile
}

#[test]
fn the_later_change_wins_and_moving_back_and_forth_changes_nothing() {
    let (mut a, mut b) = (create_at(START), create_at(START + 1000));
    for profile in [&mut a, &mut b] {
        profile.set_rules([create_rule("rye", Action::Block), create_rule("snare", Action::Pin)].concat()).unwrap();
        exclude(profile, &["old.example"]);
    }
    a.set_time(START + DAY);
    a.remove_rules(create_rule("rye", Action::Block)).unwrap();
    a.set_rules(create_rule("snare", Action::Lower)).unwrap();
    a.configure(SettingsChange { paused: Some(true), personalise: Some(false), excluded_sites: None }).unwrap();
    exclude(&mut a, &["new.example"]);
    let (from_a, from_b) = (a.export(), b.export());

    let report = b.import(&from_a).unwrap();
    assert_eq!((report.rules.added, report.rules.removed.len()), (create_rule("snare", Action::Lower), 2));
    assert_eq!(
        (report.excluded_sites.added, report.excluded_sites.removed),
        (vec!["new.example".into()], vec!["old.example".into()])
    );
    assert_eq!((report.personalise, b.settings().paused), (Some(false), false));
    for export in [from_b, b.export()] {
        assert_eq!(a.import(&export).unwrap(), penchant::Report::default());
    }
    assert_eq!((a.export(), b.export()), (from_a.clone(), from_a));
}

#[test]
fn a_change_under_a_clock_that_is_behind_wins_over_the_entry_that_it_replaces() {
    let (mut a, mut b) = (create_at(START + 365 * DAY), create_at(START));
    a.set_rules(create_rule("rye", Action::Block)).unwrap();
    b.import(&a.export()).unwrap();
    b.remove_rules(create_rule("rye", Action::Block)).unwrap();
    a.import(&b.export()).unwrap();
    assert_eq!(a.rules(), []);
}

#[test]
fn the_last_like_or_dislike_under_one_key_stands_on_every_device() {
    let item = Item::page("https://a.example/", "Page");
    let (mut a, mut b) = (Profile::default(), Profile::default());
    for (kind, time) in [Kind::Like, Kind::Dislike, Kind::Like, Kind::Dislike].into_iter().zip(START..) {
        let stale = b.export();
        a.learn([Event { kind, key: "button".into(), ..Event::visit(item.clone(), time) }]).unwrap();
        b.import(&a.export()).unwrap();
        a.import(&stale).unwrap();
        for profile in [&a, &b] {
            assert_eq!(profile.decisions(std::slice::from_ref(&item))[0].verdict, Some(kind));
        }
    }
    assert_eq!((a.events(), b.events()), (2, 2));
}

#[test]
fn a_wipe_everywhere_reaches_another_device_and_spares_its_own_events() {
    let mut a = train_profile(&SeededRng(1).events(300, ""));
    a.set_rules(create_rule("rye", Action::Block)).unwrap();
    a.add_interest("canoes").unwrap();
    let (backup, mut b) = (a.export(), Profile::default());
    b.import(&backup).unwrap();
    b.learn([Event::visit(Item::page("", "Only here"), START)]).unwrap();
    assert_eq!(a.wipe_everywhere(), 300);

    let report = b.import(&a.export()).unwrap();
    assert_eq!(
        (report.erased, report.interests.removed, b.events(), b.rules()),
        (300, vec!["canoes".into()], 1, vec![])
    );
    let report = a.import(&backup).unwrap();
    assert_eq!((report.added, report.already_erased, report.choices), (0, 300, 0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn three_devices_with_wrong_clocks_converge_and_keep_recorded_times(seed: u64) {
        let mut rng = SeededRng(seed);
        let mut devices: [Profile; 3] = Default::default();
        let mut exports = vec![devices[0].export()];
        // The time of each event when it was learned, and the events that were deleted for good.
        let (mut recorded, mut deleted) = (BTreeMap::new(), BTreeSet::new());
        for step in 0..60 {
            let device = &mut devices[rng.below(3)];
            let now = START + step * DAY / 4 + [0, 0, 0, 0, -365, -2, 3, 365][rng.below(8)] * DAY;
            device.set_time(now);
            let held = list_times(device, Selection::default());
            let (word, site) = (WORDS[rng.below(3)], SITES[rng.below(4)]);
            match rng.below(20) {
                0..6 => {
                    let count = [1, 3, 150][rng.below(3)];
                    let create_visit = |n| Event { key: format!("{step} {n}"), ..Event::visit(rng.item(), now - n) };
                    device.learn((0..count).map(create_visit).collect::<Vec<_>>()).unwrap();
                    let learned = list_times(device, Selection::default()).into_iter();
                    recorded.extend(learned.filter(|(id, _)| !held.contains_key(id)));
                }
                6..9 => exports.push(device.export()),
                9..13 => {
                    let (export, before) = (&exports[rng.below(exports.len())], device.export());
                    let preview = device.preview_import(export).unwrap();
                    prop_assert_eq!(device.export(), before);
                    prop_assert_eq!(&device.import(export).unwrap(), &preview);
                    prop_assert_eq!(device.events(), held.len() as u64 + u64::from(preview.added) - u64::from(preview.erased));
                }
                13 => {
                    deleted.extend(list_times(device, select_site(site)).into_keys());
                    device.forget(select_site(site)).unwrap();
                }
                14 | 15 => device.set_rules(create_rule(word, [Action::Block, Action::Pin][rng.below(2)])).unwrap(),
                16 => device.remove_rules(create_rule(word, Action::Block)).unwrap(),
                17 => exclude(device, &["x.example", "y.example"][rng.below(3)..]),
                18 => {
                    exports.push(device.export());
                    device.wipe();
                }
                _ => {
                    deleted.extend(held.into_keys());
                    device.wipe_everywhere();
                }
            }
            prop_assert!(list_times(device, Selection::default()).iter().all(|(id, time)| recorded[id] == *time));
        }

        devices.iter_mut().for_each(|device| device.set_time(START + 400 * DAY));
        exports.extend(devices.iter().map(Profile::export));
        for device in &mut devices {
            rng.shuffled(exports.iter().collect()).into_iter().for_each(|export| _ = device.import(export).unwrap());
        }
        recorded.retain(|id, _| !deleted.contains(id));
        for device in &devices {
            prop_assert_eq!(&list_times(device, Selection::default()), &recorded);
            prop_assert_eq!((device.export(), compute_ranking(device)), (devices[0].export(), compute_ranking(&devices[0])));
        }
    }
}

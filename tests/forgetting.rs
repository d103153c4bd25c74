//! What goes along with the events that `forget` selects, and that it stays gone.

use penchant::{Event, Item, Kind, Profile, Selection, SettingsChange};

const MINUTE: i64 = 60_000;

fn clinic() -> Item {
    Item::page("https://clinic.example/rash", "Rashes")
}

fn other() -> Item {
    Item::page("https://other.example/", "Other")
}

fn search(clicked: &[usize]) -> Event {
    let list = Event::list(vec![clinic(), other()], clicked.to_vec(), 0);
    Event {
        key: "list".into(),
        query: "secret".into(),
        site: "https://www.engine.example/search?q=secret".into(),
        ..list
    }
}

fn visit(item: Item, minute: i64) -> Event {
    Event { key: format!("visit {minute}"), query: "secret".into(), ..Event::visit(item, minute * MINUTE) }
}

/// Learns them one at a time, as a page reports them.
fn learn_each(events: &[Event]) -> Profile {
    let mut profile = Profile::default();
    events.iter().for_each(|event| profile.learn([event.clone()]).unwrap());
    profile
}

fn select_site(site: &str) -> Selection {
    Selection { site: Some(site.into()), ..Selection::default() }
}

fn select_oldest(kind: Kind, profile: &Profile) -> Selection {
    let entry = profile.history(Selection::default(), 9, None).unwrap().into_iter().rfind(|entry| entry.kind == kind);
    Selection { events: Some(vec![entry.unwrap().id]), ..Selection::default() }
}

/// Forgets, checks the count, then tries every way of bringing the events back. Gives all that is then stored.
fn export_after_forget(events: &[Event], what: impl Fn(&Profile) -> Selection, count: u64) -> String {
    let mut profile = learn_each(events);
    let (backups, what) = ([learn_each(&events[..1]).export(), profile.export()], what(&profile));
    assert_eq!([profile.count_forget(what.clone()).unwrap(), profile.forget(what).unwrap()], [count; 2]);
    let mut reopened = Profile::default();
    reopened.import(&profile.export()).unwrap();
    let mut left = String::new();
    for mut profile in [profile, reopened] {
        for event in events {
            profile.learn([Event { dwell_ms: vec![Some(9000); event.clicked.len()], ..event.clone() }]).unwrap();
            left += &profile.export();
        }
        backups.iter().for_each(|backup| _ = profile.import(backup).unwrap());
        left += &profile.export();
    }
    left
}

#[test]
fn a_page_goes_from_every_event_with_the_query_that_led_nowhere_else() {
    let events = [search(&[]), search(&[0]), visit(clinic(), 1)];
    let by_url = Selection { urls: Some(vec![clinic().url]), ..Selection::default() };
    for left in [
        export_after_forget(&events, |_| select_site("clinic.example"), 2),
        export_after_forget(&events, |_| by_url.clone(), 2),
        export_after_forget(&events, |profile| select_oldest(Kind::Visit, profile), 2),
        // The click itself was never reported.
        export_after_forget(&[search(&[]), visit(clinic(), 1)], |_| by_url.clone(), 2),
    ] {
        assert!(left.contains("other.example") && !left.contains("secret") && !left.contains("clinic"), "{left}");
    }
}

#[test]
fn a_visit_takes_its_click_under_a_relative_url() {
    let click =
        Event { query: "secret".into(), ..Event::list(vec![Item::page("/rash", "Rashes"), other()], vec![0], 0) };
    let mut profile = learn_each(&[click, Event::visit(clinic(), MINUTE)]);
    assert_eq!(profile.recall("rashes", 10, MINUTE).len(), 1);
    profile.forget(select_oldest(Kind::Visit, &profile)).unwrap();
    assert!(!profile.export().contains("Rashes") && !profile.export().contains("secret"));
}

#[test]
fn a_query_that_also_led_elsewhere_stays() {
    let left = export_after_forget(
        &[search(&[0, 1]), visit(clinic(), 1), visit(other(), 2)],
        |_| select_site("clinic.example"),
        2,
    );
    assert!(left.lines().filter(|line| line.contains("other.example")).all(|line| line.contains("query=secret")));
}

#[test]
fn a_search_takes_its_words_from_the_visits_that_followed() {
    let events = [search(&[0]), visit(clinic(), 1), visit(other(), 90)];
    for left in [
        export_after_forget(&events, |profile| select_oldest(Kind::List, profile), 3),
        export_after_forget(&events, |_| select_site("engine.example"), 3),
    ] {
        assert!(left.contains("clinic.example") && !left.contains("secret") && !left.contains("engine"), "{left}");
    }
}

#[test]
fn the_same_search_made_again_keeps_its_own_visits() {
    let again = Event { key: "again".into(), time: 60 * MINUTE, ..search(&[1]) };
    let mut profile = learn_each(&[search(&[0]), visit(clinic(), 1), again, visit(other(), 61)]);
    profile.forget(select_oldest(Kind::List, &profile)).unwrap();
    let history = profile.history(Selection::default(), 9, None).unwrap();
    assert_eq!(history.iter().map(|entry| entry.query.is_some()).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn a_click_on_an_excluded_or_forgotten_site_takes_the_query_from_earlier_reports() {
    let (mut excluding, mut after_forget) = (Profile::default(), learn_each(&[search(&[])]));
    excluding
        .configure(SettingsChange { excluded_sites: Some(vec!["clinic.example".into()]), ..Default::default() })
        .unwrap();
    after_forget.forget(select_site("clinic.example")).unwrap();
    for mut profile in [excluding, after_forget] {
        profile.learn([search(&[])]).unwrap();
        let before = profile.export();
        profile.learn([search(&[0])]).unwrap();
        profile.import(&before).unwrap();
        assert!(before.contains("secret") && profile.events() == 1 && !profile.export().contains("secret"));
    }
}

#[test]
fn a_new_click_on_a_list_that_lost_a_row_is_learned() {
    let mut profile = learn_each(&[search(&[])]);
    profile.forget(select_site("clinic.example")).unwrap();
    profile.learn([search(&[1])]).unwrap();
    assert!(profile.export().contains("query=secret\tordered=yes\trow=1\topened=yes"));
}

#[test]
fn a_forgotten_like_stays_gone_until_it_is_given_anew() {
    let like = |time| Event { kind: Kind::Like, key: "bookmark".into(), ..Event::visit(clinic(), time) };
    let mut profile = learn_each(&[like(1)]);
    profile.forget(select_site("clinic.example")).unwrap();
    let events_after = [1, 2].map(|time| profile.learn([like(time)]).map(|()| profile.events()).unwrap());
    assert_eq!(events_after, [0, 1]);
}

#[test]
fn a_wipe_keeps_settings_and_earlier_deletions_and_lets_a_backup_restore_the_rest() {
    let mut profile = learn_each(&[visit(other(), 0), visit(clinic(), 90)]);
    let backup = profile.export();
    profile.forget(select_site("clinic.example")).unwrap();
    profile.configure(SettingsChange { paused: Some(true), personalise: Some(false), excluded_sites: None }).unwrap();
    let settings = profile.settings();
    assert_eq!((profile.wipe(), profile.events(), profile.settings()), (1, 0, settings));
    let report = profile.import(&backup).unwrap();
    assert_eq!((report.added, report.already_erased), (1, 1));
    assert!(!profile.export().contains("clinic"));
}

#[test]
fn an_item_is_selected_as_ranking_identifies_it() {
    let with_id = |id: &str| Item { id: id.into(), ..clinic() };
    let mut profile =
        learn_each(&[visit(with_id("https://clinic.example/?token=hunter2"), 0), visit(with_id("b"), 90)]);
    let selection = Selection { item: Some(with_id("https://clinic.example/?token=hunter2")), ..Selection::default() };
    assert_eq!(profile.history(selection.clone(), 9, None).unwrap()[0].time, 0);
    assert_eq!((profile.forget(selection).unwrap(), profile.events()), (1, 1));
}

#[test]
fn quarantined_rows_are_hidden_as_if_forgotten_until_they_are() {
    let events = [search(&[0]), visit(clinic(), 1), visit(other(), 200)];
    let (mut profile, mut control) = (learn_each(&events), learn_each(&events));
    profile.quarantine(select_site("clinic.example")).unwrap();
    control.forget(select_site("clinic.example")).unwrap();
    let describe = |profile: &Profile| {
        let history = profile.history(Selection::default(), 9, None).unwrap().into_iter();
        let entries: Vec<_> = history.map(|entry| (entry.query, entry.rows)).collect();
        (entries, profile.recall("rashes", 9, 0).len(), profile.interest(&clinic(), "secret", 0))
    };
    assert_eq!(describe(&profile), describe(&control));
    let quarantined = Selection { quarantined: true, ..Selection::default() };
    assert_eq!(profile.history(quarantined.clone(), 9, None).unwrap().len(), 2);
    assert_eq!([0; 2].map(|_| profile.forget(quarantined.clone()).unwrap()), [2, 0]);
    profile.release_quarantine();
    assert_eq!(describe(&profile), describe(&control));
}

#[test]
fn history_reaches_every_event_of_one_moment_even_while_its_pages_are_forgotten() {
    for forgets in [false, true] {
        let mut profile = Profile::default();
        profile.learn((0..250).map(|n| Event::visit(Item::page("", format!("Page {}", n % 50)), 7))).unwrap();
        let (mut ids, mut after) = (Vec::new(), None);
        loop {
            let page = profile.history(Selection::default(), 100, after.as_deref()).unwrap();
            let Some(last) = page.last() else { break };
            after = Some(last.cursor.clone());
            ids.extend(page.iter().map(|entry| entry.id));
            if forgets {
                profile.forget(Selection { events: Some(ids.clone()), ..Selection::default() }).unwrap();
            }
        }
        assert_eq!((ids.len(), ids.iter().collect::<std::collections::HashSet<_>>().len()), (250, 250));
    }
}

//! Recommendations with the default options.

use super::*;
use penchant::{Action, Cause, Kind, Rule, SettingsChange, Target, internal::CatalogueLoader};

fn get_titles(items: &[Item]) -> Vec<&str> {
    items.iter().map(|item| item.title.as_str()).collect()
}

#[test]
fn recommends_unopened_items_on_the_users_subject_with_reasons() {
    let items = create_pages(200);
    check_each_mode(&items, |mut profile, catalogue| {
        // More than the model's buffer of recent items holds.
        let opened = &select_subject(&items, "sky")[..160];
        visit_items(&mut profile, opened);
        let actual = recommend_feed(&profile, catalogue, 20);
        assert!(select_subject(&actual, "sky").len() >= 17, "{:?}", get_titles(&actual));
        assert!(actual.iter().all(|item| !opened.contains(&item)));
        for (row, reasons) in profile.recommend(catalogue, &create_options(20, 0)).unwrap() {
            assert!(row.probability > 0.0 && row.probability < 1.0 && reasons[0].effect > 0.0);
        }
    });
}

#[test]
fn gives_a_returning_user_rows_for_small_interests_and_exploration() {
    let items = create_pages(200);
    check_each_mode(&items, |mut profile, catalogue| {
        for (subject, count) in [("bread", 4), ("music", 4), ("sky", 50)] {
            visit_items(&mut profile, &select_subject(&items, subject)[..count]);
        }
        for day in 1..6 {
            let actual = recommend_items(&profile, catalogue, &create_options(10, day));
            let counts = ["sky", "bread", "music"].map(|subject| select_subject(&actual, subject).len());
            assert!(counts[0] >= 4 && counts[1] >= 1 && counts[2] >= 1, "{counts:?}");
        }
        let unfamiliar = |day| {
            let actual = recommend_items(&profile, catalogue, &create_options(10, day));
            ["money", "sport", "garden"].iter().map(|subject| select_subject(&actual, subject).len()).sum::<usize>()
        };
        let explored: usize = (1..21).map(unfamiliar).sum();
        assert!((5..=30).contains(&explored), "{explored} of 200");
    });
}

#[test]
fn keeps_rows_constant_for_a_day_and_demotes_skipped_ones() {
    let items = create_pages(100);
    check_each_mode(&items, |mut profile, catalogue| {
        visit_items(&mut profile, &select_subject(&items, "sky")[..8]);
        let morning = RecommendOptions::at((START / DAY + 1) * DAY);
        let shown = recommend_items(&profile, catalogue, &morning);
        assert_eq!(recommend_items(&profile, catalogue, &RecommendOptions::at(morning.time + DAY - 1)), shown);

        profile.learn([Event::list(shown.clone(), vec![0], morning.time)]).unwrap();
        let next = recommend_items(&profile, catalogue, &RecommendOptions::at(morning.time + DAY));
        assert!(next.iter().filter(|item| shown.contains(item)).count() <= 2, "{:?}", get_titles(&next));
        assert!(select_subject(&next, "sky").len() >= 7);
    });
}

#[test]
fn diversifies_rows_for_an_empty_profile() {
    check_each_mode(&create_pages(100), |profile, catalogue| {
        let actual = recommend_feed(&profile, catalogue, 10);
        assert!(SUBJECTS.iter().filter(|(subject, _)| !select_subject(&actual, subject).is_empty()).count() >= 5);
    });
}

#[test]
fn ranks_newer_items_first_and_unpublished_items_last() {
    let mut items = create_pages(100);
    items.iter_mut().zip(-3..).for_each(|(item, age)| item.published = Some(START - age * DAY));
    check_each_mode(&items, |mut profile, catalogue| {
        let ages = |profile: &Profile| -> Vec<i64> {
            recommend_feed(profile, catalogue, 6).iter().map(|item| (START - item.published.unwrap()) / DAY).collect()
        };
        assert!(ages(&profile)[0] == 0 && ages(&profile).iter().all(|age| (0..10).contains(age)));
        visit_items(&mut profile, &select_subject(&items, "sky")[50..58]);
        assert!(ages(&profile).iter().filter(|age| (0..150).contains(*age)).count() >= 4, "{:?}", ages(&profile));
    });
}

#[test]
fn shows_one_of_many_near_duplicates_and_none_once_opened() {
    let story = "Webb telescope finds water on a distant planet";
    let mut items = create_pages(20);
    let copies = (0..300).map(|n| (n, [story.into(), format!("{story} [video]"), story.to_uppercase()][n % 3].clone()));
    items.extend(copies.map(|(n, title)| Item::page(format!("https://news.example/{n}"), title)));
    check_each_mode(&items, |mut profile, catalogue| {
        let copies = |actual: &[Item]| actual.iter().filter(|item| item.id.is_empty()).count();
        visit_items(&mut profile, &[&Item::page("", "The Webb telescope looks at a distant planet")]);
        let actual = recommend_feed(&profile, catalogue, 10);
        assert_eq!((actual.len(), copies(&actual)), (10, 1));
        visit_items(&mut profile, &[&Item::page("https://elsewhere.example", story)]);
        assert_eq!(copies(&recommend_feed(&profile, catalogue, 10)), 0);
    });
}

#[test]
fn applies_rules_and_dislikes_that_exclude_most_items() {
    let mut items = create_pages(300);
    for (n, item) in items.iter_mut().enumerate() {
        let site = if n == 700 { "pinned" } else { ["fine", "lowered", "blocked"][(n % 250).min(2)] };
        item.url = format!("https://{site}.example/{n}");
    }
    let rule = |site: &str, action| Rule { kind: Target::Site, value: format!("{site}.example"), action };
    check_each_mode(&items, |mut profile, catalogue| {
        visit_items(&mut profile, &select_subject(&items, "sky")[1..9]);
        let rules = [("blocked", Action::Block), ("lowered", Action::Lower), ("pinned", Action::Pin)];
        profile.set_rules(rules.map(|(site, action)| rule(site, action)).into()).unwrap();
        let mut dislike = Event::visit(items[0].clone(), START);
        dislike.kind = Kind::Dislike;
        profile.learn([dislike]).unwrap();

        let actual = recommend_feed(&profile, catalogue, 30);
        let sites: Vec<&str> = actual.iter().map(|item| &item.url[8..11]).collect();
        assert_eq!(sites, [vec!["pin"], vec!["fin"; 7], vec!["low"; 8]].concat());
    });
}

#[test]
fn fills_the_rows_from_a_pinned_site() {
    let mut items = create_pages(1000);
    for (index, item) in items.iter_mut().enumerate() {
        item.url = format!("https://{}.example/{index}", if index % 61 == 0 { "pinned" } else { "other" });
    }
    check_each_mode(&items, |mut profile, catalogue| {
        visit_items(&mut profile, &select_subject(&items, "sky")[1..9]);
        profile
            .set_rules(vec![Rule { kind: Target::Site, value: "pinned.example".into(), action: Action::Pin }])
            .unwrap();
        let actual = recommend_feed(&profile, catalogue, 20);
        assert!(actual.iter().all(|item| item.url.contains("pinned")));
        assert!(select_subject(&actual[..5], "sky").len() >= 4);
    });
}

#[test]
fn keeps_a_subject_after_three_visits_and_one_dislike() {
    let mut items = create_pages(12);
    // Without a common word, some pages of a subject are unrelated to those visited.
    items.iter_mut().for_each(|item| item.title = format!("{} {}", &item.id[..item.id.find('-').unwrap()], item.title));
    check_each_mode(&items, |mut profile, catalogue| {
        let bread = select_subject(&items, "bread");
        visit_items(&mut profile, &bread[..3]);
        assert_eq!(select_subject(&recommend_feed(&profile, catalogue, 10), "bread").len(), 9);
        profile.learn([Event { kind: Kind::Dislike, ..Event::visit(bread[3].clone(), START + 1) }]).unwrap();
        assert_eq!(select_subject(&recommend_feed(&profile, catalogue, 10), "bread").len(), 8);
    });
}

#[test]
fn excludes_an_exact_copy_but_not_another_text_under_the_same_title() {
    let mut items = create_pages(5);
    let texts = [
        "Mount the telescope on its tripod",
        "Mount the telescope on its tripod",
        "Unpack the oven and level its feet",
    ];
    items.extend((0..).zip(texts).map(|(n, text)| Item {
        id: format!("setup-{n}"),
        text: text.into(),
        ..Item::page("", "Setup")
    }));
    check_each_mode(&items, |mut profile, catalogue| {
        assert_eq!(select_subject(&recommend_feed(&profile, catalogue, 50), "setup").len(), 2);
        visit_items(&mut profile, &[&items[30]]);
        assert_eq!(select_subject(&recommend_feed(&profile, catalogue, 50), "setup"), [&items[32]]);
    });
}

#[test]
fn gives_no_reason_for_rows_that_are_unrelated() {
    check_each_mode(&create_pages(20), |profile, catalogue| {
        let mut options = create_options(5, 0);
        options.like = vec![Item::page("/privacy", "Cookie and privacy policy")];
        assert!(profile.recommend(catalogue, &options).unwrap().iter().all(|(_, reasons)| reasons.is_empty()));
    });
}

#[test]
fn retrieves_and_names_an_added_interest() {
    check_each_mode(&create_pages(300), |mut profile, catalogue| {
        profile.add_interest("sourdough").unwrap();
        assert!(select_subject(&recommend_feed(&profile, catalogue, 6), "bread").len() >= 5);
        let (_, reasons) = &profile.recommend(catalogue, &create_options(6, 0)).unwrap()[0];
        assert_eq!(reasons[0].cause, Cause::Interest { label: "sourdough".into() });
    });
}

#[test]
fn ignores_history_while_personalisation_is_off() {
    let items = create_pages(50);
    check_each_mode(&items, |mut profile, catalogue| {
        let start = recommend_feed(&profile, catalogue, 10);
        visit_items(&mut profile, &select_subject(&items, "sky")[..8]);
        profile.configure(SettingsChange { personalise: Some(false), ..SettingsChange::default() }).unwrap();
        assert_eq!(recommend_feed(&profile, catalogue, 10), start);
    });
}

#[test]
fn ranks_related_items_by_subject_and_then_by_personal_score() {
    let mut items = create_pages(50);
    let bass = ["Bass fishing basics", "Bass guitar basics", "All about bass"];
    items.extend(bass.map(|title| Item::page("", title)));
    check_each_mode(&items, |mut profile, catalogue| {
        let mut options = create_options(5, 0);
        options.like = vec![items[1].clone()];
        let actual = recommend_items(&profile, catalogue, &options);
        assert!(select_subject(&actual, "bread").len() == 5 && !actual.contains(&items[1]));

        visit_items(&mut profile, &select_subject(&items, "music")[..20]);
        assert_eq!(select_subject(&recommend_items(&profile, catalogue, &options), "bread").len(), 5);
        options.like = vec![Item::page("", bass[2])];
        assert_eq!(recommend_items(&profile, catalogue, &options)[0].title, bass[1]);
    });
}

#[test]
fn excludes_the_current_page_and_uses_its_subject_in_any_url_form() {
    let mut items = create_pages(20);
    items.iter_mut().enumerate().for_each(|(n, item)| item.url = format!("/p/{n}.html"));
    check_each_mode(&items, |profile, catalogue| {
        for current in ["/p/7.html", "https://a.example/p/7", "http://a.example/p/7/index.html?ref=x#top"] {
            let mut options = create_options(200, 0);
            options.current = current.into();
            let actual = recommend_items(&profile, catalogue, &options);
            assert!(!actual.contains(&items[7]) && select_subject(&actual[..4], "bread").len() == 4, "{current}");
        }
    });
}

#[test]
fn matches_an_absolute_url_to_a_relative_one() {
    let items = ["/a.html", "/b/", "/c.html"].map(|url| Item::page(url, format!("Telescope notes {url}")));
    check_each_mode(&items, |mut profile, catalogue| {
        let visited = ["https://a.example/a.html", "https://a.example/b"].map(|url| Item::page(url, "Notes"));
        visit_items(&mut profile, &[&visited[0], &visited[1]]);
        assert_eq!(recommend_feed(&profile, catalogue, 10), items[2..]);
    });
}

#[test]
fn accepts_empty_catalogues_and_rejects_oversized_ones() {
    for count in 0..3 {
        check_each_mode(&create_pages(1)[..count], |profile, catalogue| {
            assert_eq!([0, 500].map(|limit| recommend_feed(&profile, catalogue, limit).len()), [0, count]);
            assert_eq!(
                profile.recommend(catalogue, &create_options(501, 0)).unwrap_err().code,
                penchant::ErrorCode::InvalidOption
            );
        });
    }
    let error = CatalogueLoader::new(None)
        .add(CatalogueEncoder::new(&[], None).encode_header(Catalogue::MAX_ITEMS + 1))
        .unwrap_err();
    assert_eq!(error.code, penchant::ErrorCode::TooLarge);
}

#[test]
fn keeps_pages_that_share_only_a_title_prefix() {
    let items = ["Linux", "Windows", "Android"].map(|system| Item::page("", format!("Installation - {system}")));
    check_each_mode(&items, |profile, catalogue| assert_eq!(recommend_feed(&profile, catalogue, 10).len(), 3));
}

#[test]
fn keeps_rows_after_one_reload_and_replaces_them_after_many() {
    let items = create_pages(4);
    check_each_mode(&items, |mut profile, catalogue| {
        visit_items(&mut profile, &select_subject(&items, "sky")[..1]);
        let mut options = RecommendOptions::at((START / DAY + 1) * DAY);
        options.limit = 4;
        let mut related = Vec::new();
        for _ in 0..8 {
            let shown = recommend_items(&profile, catalogue, &options);
            related.push(select_subject(&shown, "sky").len());
            options.time += 60_000;
            profile.learn([Event::list(shown, Vec::new(), options.time)]).unwrap();
        }
        assert!(related[0] >= 2 && related[1] == related[0] && related[7] < related[0], "{related:?}");
    });
}

//! Cases in which a list keeps its order.

use super::*;

const STRINGS: [&str; 8] = [
    "How to tune a violin",
    "Choosing cello strings",
    "Violin bowing technique",
    "The history of the viola",
    "Replacing guitar strings",
    "Setting the soundpost of a violin",
    "Double bass rosin compared",
    "How a luthier carves a cello",
];

fn is_unchanged(profile: &Profile, list: &[Item], options: &RankOptions) -> bool {
    let rows = profile.explain(list, options).unwrap();
    rows.iter().enumerate().all(|(position, (row, reasons))| row.from == position && reasons.is_empty())
}

#[test]
fn reading_on_other_subjects_moves_nothing_and_gives_no_reason() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &[&SKY[..], &STRINGS].concat(), 0);
        for query in ["pasta recipe", "train times", "mortgage calculator", "running shoes"] {
            assert!(is_unchanged(&profile, &create_results(query), &search_options(query, DAY)), "{query}");
        }
        assert!(is_unchanged(&profile, &create_items(&OTHER), &RankOptions::at(DAY)));
    });
}

#[test]
fn real_evidence_picks_the_sense_of_a_query() {
    let bridges = [
        "Golden Gate Bridge history and facts",
        "Contract bridge: rules of the card game",
        "Dental bridge cost and procedure",
        "Network bridge configuration in Linux",
        "Suspension bridge engineering basics",
        "Bridge loan rates explained",
        "Fitting a violin bridge",
    ];
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &STRINGS, 0);
        assert_eq!(get_order(&profile, &create_items(&bridges), &search_options("bridge", DAY)), [6, 0, 1, 2, 3, 4, 5]);
    });
}

#[test]
fn a_first_result_that_the_query_names_stays_first() {
    let favourite = Item::page("https://stars.example/1", SKY[5]);
    for (query, url, title, is_named) in [
        ("deploy your site", "/guides/deploy", "Deploy your Site | Docs", true),
        ("Oak Lane Clinic Leeds", "https://www.oaklaneclinicleeds.example/", "Welcome", true),
        ("stack overflow", "https://stackoverflow.com/questions", "Newest Questions", true),
        ("rust", "https://rust-lang.org/", "A language for everyone", true),
        ("deploy", "/guides/deploy", "Five ways to deploy a site by hand", false),
    ] {
        run_with_and_without_pack(|mut profile| {
            learn_visits(&mut profile, &SKY[..5], 0);
            let list = [Item::page(url, title), create_item(OTHER[0]), create_item(OTHER[1]), favourite.clone()];
            for strength in [0.5, 0.99] {
                let ranked = get_order(&profile, &list, &RankOptions { strength, ..search_options(query, DAY) });
                assert_eq!(ranked[..2], if is_named { [0, 3] } else { [3, 0] }, "{query}");
            }
            assert_eq!(get_order(&profile, &list, &RankOptions { strength: 1.0, ..search_options(query, DAY) })[0], 3);
            let pin = Rule { kind: Target::Site, value: "stars.example".into(), action: Action::Pin };
            profile.set_rules(vec![pin]).unwrap();
            assert_eq!(get_order(&profile, &list, &search_options(query, DAY))[0], 3);
        });
    }
}

#[test]
fn a_list_that_was_only_shown_changes_no_score() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &SKY[..3], 0);
        let list = create_items(&[&OTHER[..], &SKY[3..], &BREAD].concat());
        let orders = |profile: &Profile| {
            [RankOptions::at(DAY), feed_options(DAY)].map(|options| get_order(profile, &list, &options))
        };
        let before = orders(&profile);
        profile.learn((0..20).map(|n| Event { seen: Some(12), ..Event::list(list.clone(), vec![], DAY - n) })).unwrap();
        assert_eq!(orders(&profile), before);
    });
}

#[test]
fn going_back_from_a_result_finds_the_list_as_it_was() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &SKY, 0);
        learn_click(&mut profile, "rock", 4, DAY);
        let after = get_order(&profile, &create_results("rock"), &search_options("rock", DAY + MINUTE));
        assert!(after.iter().enumerate().all(|(position, from)| position.abs_diff(*from) <= 1), "{after:?}");
    });
}

#[test]
fn blogs_on_one_host_are_strangers() {
    for host in ["substack.com", "pages.dev", "gov.br", "co.za", "readthedocs.io", "wordpress.com"] {
        run_with_and_without_pack(|mut profile| {
            let post = |owner: &str, title| Item::page(format!("https://{owner}.{host}/p/{}", owner.len()), title);
            profile.learn([Event { kind: Kind::Like, ..Event::visit(post("alice", SKY[0]), 0) }]).unwrap();
            let list = |last| [create_items(&OTHER[..4]), vec![last]].concat();
            assert!(is_unchanged(&profile, &list(post("bob", OTHER[5])), &RankOptions::at(DAY)), "{host}");
            let other_post = Item::page(format!("https://alice.{host}/about"), OTHER[5]);
            assert!(get_position(&profile, &list(other_post), &RankOptions::at(DAY), 4) < 4, "{host}");
        });
    }
}

#[test]
fn one_visit_among_many_does_not_lift_its_site() {
    run_with_and_without_pack(|mut profile| {
        let page = |n: i64| Item::page(format!("https://pedia.example/{n}"), OTHER[n as usize]);
        let list = [&create_results("pasta recipe")[..3], &[page(8)]].concat();
        profile.learn(create_unrelated_visits(30).chain([Event::visit(page(0), 0)])).unwrap();
        assert!(is_unchanged(&profile, &list, &search_options("pasta recipe", DAY)));
        profile.learn((1..6).map(|n| Event::visit(page(n), n))).unwrap();
        assert_eq!(get_order(&profile, &list, &search_options("pasta recipe", DAY))[0], 3);
    });
}

#[test]
fn in_a_long_history_a_stray_word_of_a_snippet_lifts_nothing() {
    let mut profile = create_profile_with_pack();
    let on_privacy = |n: i64| {
        let title = ["Online privacy laws", "Privacy and surveillance", "Protecting your privacy"][n as usize % 3];
        Event::visit(Item::page(format!("https://paper{n}.example/"), title), (4 * n + 1) * MINUTE)
    };
    profile.learn(create_unrelated_visits(400).chain((0..100).map(on_privacy))).unwrap();
    let mut list = create_results("javascript tutorial");
    list.iter_mut().for_each(|item| item.text = "Learn variables, functions, loops and objects, with examples.".into());
    list[5].text += " Glossary, blog, website privacy.";
    assert!(is_unchanged(&profile, &list, &search_options("javascript tutorial", DAY)));
    list[5].title = "Privacy and surveillance: a javascript tutorial".into();
    assert!(get_position(&profile, &list, &search_options("javascript tutorial", DAY), 5) < 3);
}

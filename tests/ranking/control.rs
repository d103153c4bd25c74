//! What a site and a person can ask of a ranking, and be told about it.

use super::*;

#[test]
fn a_site_can_limit_how_far_and_what_moves() {
    let mut profile = Profile::default();
    learn_visits(&mut profile, &SKY[..5], 0);
    let (list, usual) = (append_to_unrelated(SKY[5]), RankOptions::at(DAY));
    assert_eq!(
        get_order(&profile, &list, &RankOptions { strength: 0.0, ..usual.clone() }),
        (0..10).collect::<Vec<_>>()
    );
    assert_eq!(get_position(&profile, &list, &RankOptions { max_move: Some(3), ..usual.clone() }, 9), 6);
    assert_eq!(get_order(&profile, &list, &RankOptions { fixed: vec![0], ..usual.clone() })[..2], [0, 9]);

    let list = create_items(&[SKY[5], SKY[0], OTHER[0]]);
    assert_eq!(get_order(&profile, &list, &RankOptions { opened: Opened::Rise, ..usual.clone() })[0], 1);
    assert_eq!(get_order(&profile, &list, &RankOptions { opened: Opened::Sink, ..usual })[2], 1);
}

#[test]
fn variety_keeps_one_interest_from_filling_a_feed() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &BREAD[..2], 0);
        learn_visits(&mut profile, &[SKY[..4].to_vec(), SKY[..4].to_vec()].concat(), DAY);
        let list = create_items(&[&SKY[4..], &BREAD[2..4]].concat());
        assert!(get_order(&profile, &list, &feed_options(DAY + 9 * MINUTE))[..2].iter().all(|&from| from < 4));
        let varied = get_order(&profile, &list, &RankOptions { variety: 1.0, ..feed_options(DAY + 9 * MINUTE) });
        assert!(varied[0] < 4 && varied[1] >= 4, "{varied:?}");
    });
}

#[test]
fn rules_beat_learning_and_the_narrowest_address_wins() {
    let mut profile = Profile::default();
    learn_visits(&mut profile, &SKY, 0);
    let rule = |kind, value: &str, action| Rule { kind, value: value.into(), action };
    let rules = vec![
        rule(Target::Word, "TÉLESCOPE guide", Action::Block),
        rule(Target::Site, "Shop.example", Action::Lower),
        rule(Target::Path, "shop.example/sale", Action::Pin),
    ];
    profile.set_rules(rules).unwrap();
    let list = [
        create_item(SKY[7]),
        Item::page("https://eu.shop.example/scopes", SKY[1]),
        Item::page("https://shop.example.org/sale", OTHER[0]),
        Item::page("https://shop.example/sale/taps", OTHER[3]),
    ];
    let ranked = profile.rank(&list, &RankOptions::at(DAY)).unwrap();
    let rows: Vec<_> = ranked.iter().map(|row| (row.from, row.blocked)).collect();
    assert_eq!(rows, [(3, false), (2, false), (1, false), (0, true)]);
}

#[test]
fn an_added_interest_and_a_muted_topic_move_items_with_no_history() {
    let mut profile = create_profile_with_pack();
    profile.add_interest("astronomy").unwrap();
    profile.set_rules(vec![Rule { kind: Target::Topic, value: "sport".into(), action: Action::Lower }]).unwrap();
    let ranked =
        get_order(&profile, &create_items(&["Tennis final goes to five sets", OTHER[3], SKY[2]]), &RankOptions::at(0));
    assert_eq!(ranked, [2, 1, 0]);
}

#[test]
fn reasons_name_what_moved_an_item() {
    let mut profile = create_profile_with_pack();
    learn_visits(&mut profile, &SKY[..1], 0);
    (1..5).for_each(|n| learn_click(&mut profile, ["", "pasta", "curry", "soup", "cake"][n], 7, n as i64 * DAY));
    let list = [
        create_item(OTHER[0]),
        Item::page("https://site7.example/", "Trains"),
        create_item("Aligning the mirrors of a Newtonian telescope"),
    ];
    let explained = profile.explain(&list, &RankOptions::at(9 * DAY)).unwrap();
    let causes = |from| {
        let (_, reasons) = explained.iter().find(|(row, _)| row.from == from).unwrap();
        reasons.iter().filter(|reason| reason.effect > 0.0).map(|reason| reason.cause.clone()).collect::<Vec<_>>()
    };
    assert_eq!(causes(0), []);
    assert!(causes(1).contains(&Cause::Site { site: "site7.example".into() }), "{:?}", causes(1));
    assert!(causes(2).contains(&Cause::Similar { title: SKY[0].into(), time: 0 }), "{:?}", causes(2));
    let rows: Vec<_> = explained.into_iter().map(|(row, _)| row).collect();
    assert_eq!(rows, profile.rank(&list, &RankOptions::at(9 * DAY)).unwrap());
}

#[test]
fn an_added_interest_needs_its_own_word_not_just_its_first_letters() {
    let mut profile = Profile::default();
    profile.add_interest("the internet").unwrap();
    assert_eq!(
        get_order(&profile, &create_items(&[OTHER[0], "International football", "Internet history"]), &feed_options(0)),
        [2, 0, 1]
    );
}

#[test]
fn an_added_interest_reaches_the_top_of_a_long_feed() {
    let mut profile = create_profile_with_pack();
    profile.add_interest("astronomy").unwrap();
    let mut list: Vec<_> = (0..200).map(|n| Item { id: n.to_string(), ..create_item(OTHER[n % 9]) }).collect();
    (list[150], list[199]) = (create_item(SKY[2]), create_item("Astronomy for beginners"));
    let mut top = get_order(&profile, &list, &RankOptions::at(0))[..2].to_vec();
    top.sort();
    assert_eq!(top, [150, 199]);
}

#[test]
fn a_muted_topic_is_known_by_short_names_and_within_longer_titles() {
    for (topic, title) in [
        ("science/space", SKY[0]),
        ("science", "What we got wrong about comets"),
        ("technology/artificial-intelligence", "Why my landlord now answers with AI"),
        ("technology/artificial-intelligence", "Running LLMs on an old laptop"),
        ("music", "The music that my father left me"),
    ] {
        let mut profile = create_profile_with_pack();
        profile.set_rules(vec![Rule { kind: Target::Topic, value: topic.into(), action: Action::Lower }]).unwrap();
        let list = create_items(&[&[title], &OTHER[..]].concat());
        assert_eq!(get_order(&profile, &list, &RankOptions::at(0)), (1..10).chain([0]).collect::<Vec<_>>(), "{title}");
    }
}

#[test]
fn the_gaps_between_an_engines_scores_stand_in_for_position() {
    let mut profile = Profile::default();
    learn_visits(&mut profile, &SKY[..5], 0);
    let get_position_with = |scores: [f32; 3]| {
        let scored = [OTHER[0], OTHER[1], SKY[5]].into_iter().zip(scores);
        let list: Vec<_> = scored.map(|(title, score)| Item { score: Some(score), ..create_item(title) }).collect();
        get_position(&profile, &list, &RankOptions::at(DAY), 2)
    };
    assert_eq!(get_position_with([10.0, 9.9, 9.8]), 0);
    assert_eq!(get_position_with([100.0, 5.0, 4.9]), 1);
    assert_eq!(get_position_with([100.0, 90.0, 1.5]), 2);
    assert_eq!(get_position_with([100.0, 90.0, 1.0]), 0, "integer scores are counts, such as votes");
    assert_eq!(get_position_with([8.0, -3.0, -3.5]), 1, "log-odds");
    assert_eq!(get_position_with([1.0, 90.0, 100.0]), 0, "scores that do not follow the order are no guide");
}

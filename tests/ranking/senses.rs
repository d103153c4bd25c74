//! Ambiguous queries: the results of the person's sense rank first, however long the history is.

use super::*;
use penchant::Selection;

const FISHING: [&str; 5] = [
    "Spring bass fishing tips",
    "Fly fishing for trout",
    "Choosing a fishing reel",
    "Best lures for pike and bass",
    "How to catch carp in a lake",
];

fn create_result(title: &str, text: &str) -> Item {
    Item { text: text.into(), ..create_item(title) }
}

/// The result at index 3 is about fishing.
fn create_bass_results() -> Vec<Item> {
    vec![
        create_result("Bass guitar", "The lowest-pitched member of the guitar family, a plucked string instrument."),
        create_result("Learn to play bass", "Scales, grooves and technique for new players."),
        create_result("Bass (voice type)", "The lowest classical male singing voice."),
        create_result("Largemouth bass fishing guide", "How to catch them in lakes and rivers: lures, rods, seasons."),
    ]
}

#[test]
fn five_pages_select_the_sense_in_a_short_and_in_a_long_history() {
    for later_count in [0, 30, 12_000] {
        run_with_and_without_pack(|mut profile| {
            learn_visits(&mut profile, &FISHING, -DAY);
            profile.learn(create_unrelated_visits(later_count)).unwrap();
            let rows = profile.explain(&create_bass_results(), &search_options("bass", 30 * DAY)).unwrap();
            let (first, reasons) = &rows[0];
            assert_eq!(first.from, 3, "after {later_count} other pages");
            let names_page =
                |cause: &Cause| matches!(cause, Cause::Similar { title, .. } if FISHING.contains(&&**title));
            assert!(reasons.iter().any(|reason| names_page(&reason.cause)), "{reasons:?}");
        });
    }
}

#[test]
fn a_pack_retrieves_pages_that_lack_the_query_word() {
    let mut profile = create_profile_with_pack();
    learn_visits(&mut profile, &[FISHING[1], FISHING[2], FISHING[4], "Best lures for pike and perch"], -DAY);
    profile.learn(create_unrelated_visits(500)).unwrap();
    assert_eq!(get_order(&profile, &create_bass_results(), &search_options("bass", DAY))[0], 3);
}

#[test]
fn forgotten_pages_leave_no_effect() {
    let rank = |profile: &Profile| profile.explain(&create_bass_results(), &search_options("bass", DAY)).unwrap();
    let [mut profile, mut control] = [create_profile_with_pack(), create_profile_with_pack()];
    profile
        .learn(
            FISHING.map(|title| Event::visit(Item::page(format!("https://angler.example/{}", title.len()), title), 0)),
        )
        .unwrap();
    for profile in [&mut profile, &mut control] {
        profile.learn(create_unrelated_visits(100)).unwrap();
    }
    assert_ne!(rank(&profile), rank(&control));
    profile.forget(Selection { site: Some("angler.example".into()), ..Selection::default() }).unwrap();
    assert_eq!(rank(&profile), rank(&control));
}

#[test]
fn a_title_that_other_results_share_does_not_protect_the_first() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &FISHING, 0);
        let mut list = create_bass_results();
        list[0].title = "Bass - Encyclopedia".into();
        assert_eq!(get_order(&profile, &list, &search_options("bass", DAY))[0], 3);
    });
}

#[test]
fn an_idiom_in_a_snippet_moves_nothing() {
    let list = [
        create_result("Compare mortgage rates", "See current 30-year fixed and adjustable rates from top lenders."),
        create_result("Mortgage rates forecast", "Economists expect rates to ease next year as inflation cools."),
        create_result("Current mortgage interest rates", "Get a quote for a home loan or refinance."),
        create_result("When to lock your mortgage rate", "Buyers hope to catch a dip in the spring market."),
    ];
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &FISHING, 0);
        assert_eq!(get_order(&profile, &list, &search_options("mortgage rates", DAY)), [0, 1, 2, 3]);
    });
}

#[test]
fn an_ambiguous_word_of_an_interest_does_not_lift_its_other_sense() {
    let mut profile = create_profile_with_pack();
    let instruments = [
        create_result("Bass guitar", "The guitar with six strings that has the lowest pitch"),
        create_result("Bass fiddle", "Largest and lowest member of the violin family"),
        create_result("Bass drum", "A large drum with two heads"),
    ];
    profile.learn(instruments.map(|item| Event::visit(item, 0))).unwrap();
    let list = [
        create_result("Igneous rock", "Formed by the solidification of molten magma"),
        create_result("Rock garden", "A garden with stones and alpine plants"),
        create_result("Rock bass", "A freshwater game and food fish of rivers and lakes"),
    ];
    assert_eq!(get_order(&profile, &list, &search_options("rock", DAY)), [0, 1, 2]);
}

#[test]
fn headlines_on_a_main_interest_reach_the_first_screen_and_fit() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &[&SKY[..5], &BREAD].concat(), 0);
        let mut list: Vec<_> =
            (0..30).map(|index| Item { id: index.to_string(), ..create_item(OTHER[index % 9]) }).collect();
        (list[22], list[28], list[29]) = (create_item(SKY[5]), create_item(SKY[6]), create_item(SKY[7]));
        let rows = profile.rank(&list, &RankOptions::at(DAY)).unwrap();
        let fitting = rows.iter().enumerate().filter(|(_, row)| row.fits);
        assert_eq!(fitting.map(|(position, _)| position < 10).collect::<Vec<_>>(), [true; 3]);

        let options = RankOptions { fits_first: true, blocked: vec![22], ..RankOptions::at(DAY) };
        let rows = profile.rank(&list, &options).unwrap();
        assert!(rows[0].fits && rows[1].fits && rows[29].from == 22 && rows[29].blocked && !rows[29].fits);
    });
}

#[test]
fn a_topic_rule_is_explained_by_the_name_of_its_topic() {
    let mut profile = create_profile_with_pack();
    let rule = Rule { kind: Target::Topic, value: "music/instruments".into(), action: Action::Lower };
    profile.set_rules(vec![rule.clone()]).unwrap();
    let list = [
        create_result("Bass guitar", "The guitar with six strings that has the lowest pitch"),
        create_result("Euphonium", "A bass horn (brass wind instrument) that is the tenor of the tuba family"),
    ];
    for (_, reasons) in profile.explain(&list, &RankOptions::at(0)).unwrap() {
        assert_eq!(reasons[0].cause, Cause::TopicRule { rule: rule.clone(), label: "Playing music".into() });
    }
}

//! Lists that answer a query.

use super::*;

#[test]
fn a_site_chosen_for_recipes_rises_for_a_new_recipe_query() {
    for gap in [0, MINUTE, DAY] {
        run_with_and_without_pack(|mut profile| {
            for (query, n) in ["pasta recipe", "curry recipe", "soup recipe", "pancake recipe"].iter().zip(0..) {
                learn_click(&mut profile, query, 7, n * gap);
            }
            assert!(
                get_position(
                    &profile,
                    &create_results("risotto recipe"),
                    &search_options("risotto recipe", 4 * gap),
                    7
                ) < 2
            );
        });
    }
}

#[test]
fn a_result_chosen_three_times_comes_first_for_that_query_and_its_prefix() {
    for gap in [1, MINUTE, 7 * DAY] {
        run_with_and_without_pack(|mut profile| {
            (0..3).for_each(|n| learn_click(&mut profile, "tax form", 9, n * gap));
            for query in ["tax form", "Tax f"] {
                assert_eq!(get_order(&profile, &create_results("tax form"), &search_options(query, 3 * gap))[0], 9);
            }
        });
    }
}

#[test]
fn one_click_leaves_the_top_result_of_an_unrelated_search_alone() {
    for (row, later) in [(1, 1), (1, DAY), (6, MINUTE), (6, DAY)] {
        run_with_and_without_pack(|mut profile| {
            learn_click(&mut profile, "pasta recipe", row, 0);
            let mut list = create_results("train times");
            assert_eq!(get_order(&profile, &list, &search_options("train times", later))[0], 0, "on the same sites");
            list.iter_mut().for_each(|item| item.url = item.url.replace("site", "rail"));
            assert_eq!(get_order(&profile, &list, &search_options("train times", later))[0], 0);
        });
    }
}

#[test]
fn clicks_on_one_sense_of_a_query_lift_unseen_results_of_that_sense() {
    let list = |cars: [&str; 2], cats: [&str; 3]| create_items(&[cats[0], cats[1], cars[0], cats[2], cars[1]]);
    let first = list(["Jaguar car dealers", "Jaguar electric car"], ["Jaguar habitat", "Jaguar cubs", "Jaguar prey"]);
    let second = list(["Used Jaguar car prices", "Jaguar car engines"], ["Jaguar spots", "Jaguar zoo", "Jaguar roar"]);
    let third = list(["Jaguar sports car review", "Jaguar car parts"], ["Jaguar range", "Wild jaguar", "Jaguar diet"]);
    run_with_and_without_pack(|mut profile| {
        for (shown, time) in [(&first, 0), (&second, MINUTE)] {
            profile.learn([Event { query: "jaguar".into(), ..Event::list(shown.clone(), vec![2, 4], time) }]).unwrap();
        }
        assert!(get_position(&profile, &third, &search_options("jaguar", 2 * MINUTE), 2) < 2);
    });
}

#[test]
fn sections_of_one_page_are_items_of_their_own_and_short_visits_make_a_habit() {
    let list: Vec<_> = (0..10).map(|n| Item::page(format!("/guide#part-{n}"), "Guide")).collect();
    let click =
        |n| Event { query: "guide".into(), dwell_ms: vec![Some(6000)], ..Event::list(list.clone(), vec![9], n) };
    let mut profile = Profile::default();
    profile.learn((0..3).map(click)).unwrap();
    assert_eq!(get_order(&profile, &list, &search_options("guide", MINUTE))[0], 9);
}

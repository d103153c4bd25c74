//! Coming back to the same item.

use super::*;

fn learn_query_click(profile: &mut Profile, list: &[Item], query: &str, row: usize, time: i64) {
    profile.learn([Event { query: query.into(), ..Event::list(list.to_vec(), vec![row], time) }]).unwrap();
}

#[test]
fn a_new_habit_replaces_an_old_one_in_a_few_picks_but_not_in_one() {
    let list = create_items(&[&["Terminal"], &OTHER[..8], &["Terraria"]].concat());
    for (gap, opened) in [(1, Opened::Auto), (MINUTE, Opened::Rise), (DAY, Opened::Auto), (DAY, Opened::Rise)] {
        for (old, new) in [(0, 9), (9, 0)] {
            run_with_and_without_pack(|mut profile| {
                let leader = |profile: &Profile, n| {
                    get_order(profile, &list, &RankOptions { opened, ..search_options("ter", n * gap) })[0]
                };
                (0..30).for_each(|n| learn_query_click(&mut profile, &list, "ter", old, n * gap));
                learn_query_click(&mut profile, &list, "ter", new, 30 * gap);
                assert_eq!([leader(&profile, 30), leader(&profile, 31)], [old; 2]);
                (31..35).for_each(|n| learn_query_click(&mut profile, &list, "ter", new, n * gap));
                assert_eq!(leader(&profile, 35), new);
            });
        }
    }
}

#[test]
fn only_a_habit_for_that_very_query_passes_the_result_that_it_names() {
    let list = create_items(&["garden", "garden-nightly", "garden-docs"]);
    for (picked_for, first) in [("nightly", 0), ("garden nightly", 0), ("garden", 1)] {
        run_with_and_without_pack(|mut profile| {
            (0..3).for_each(|n| learn_query_click(&mut profile, &list, picked_for, 1, n * DAY));
            for opened in [Opened::Auto, Opened::Rise] {
                assert_eq!(
                    get_order(&profile, &list, &RankOptions { opened, ..search_options("garden", 3 * DAY) })[0],
                    first
                );
            }
        });
    }
}

#[test]
fn what_was_opened_lately_and_often_rises_most() {
    let (mut profile, list) = (Profile::default(), create_items(&OTHER[..5]));
    let days_ago: [&[i64]; 5] = [&[], &[60], &[62, 61, 60], &[1], &[3, 2, 1]];
    for (item, days) in list.iter().zip(days_ago) {
        profile.learn(days.iter().map(|days| Event::visit(item.clone(), (100 - days) * DAY))).unwrap();
    }
    assert_eq!(
        get_order(&profile, &list, &RankOptions { opened: Opened::Rise, ..feed_options(100 * DAY) }),
        [4, 3, 2, 1, 0]
    );
}

//! What holds for any list and any history.

use super::*;
use proptest::prelude::*;

fn any_items() -> impl Strategy<Value = Vec<Item>> {
    let title = prop_oneof![".{0,30}", prop::sample::select(&SKY[..]).prop_map(String::from)];
    prop::collection::vec(
        ("(https?://)?[a-c.:@/?#%é]{0,20}", title).prop_map(|(url, title)| Item::page(url, title)),
        0..25,
    )
}

proptest! {
    #[test]
    fn an_empty_profile_changes_nothing(list in any_items(), ordered: bool, query in ".{0,9}", strength in 0.0..=1.0_f32) {
        let profile = Profile::default();
        let options = RankOptions { ordered, strength, ..search_options(&query, 0) };
        prop_assert_eq!(get_order(&profile, &list, &options), (0..list.len()).collect::<Vec<_>>());
        prop_assert!(list.iter().all(|item| profile.interest(item, &query, 0) == 0.5));
    }

    #[test]
    fn by_default_probabilities_fall_down_the_list(history in any_items(), list in any_items(), ordered: bool) {
        let mut profile = Profile::default();
        profile.learn(history.iter().map(|item| Event::visit(item.clone(), 0))).unwrap();
        let rows = profile.rank(&list, &RankOptions { ordered, ..RankOptions::at(DAY) }).unwrap();
        prop_assert!(rows.is_sorted_by(|a, b| a.probability >= b.probability * 0.999));
    }

    #[test]
    fn ranking_is_a_permutation_within_the_limits_set(
        history in any_items(),
        list in any_items(),
        reach in 0..12_usize,
        fixed in prop::collection::vec(0..25_usize, 0..6),
        variety in 0.0..=1.0_f32,
        interleave: bool,
    ) {
        let mut profile = Profile::default();
        profile.learn(history.iter().map(|item| Event::visit(item.clone(), 0))).unwrap();
        let options = RankOptions { max_move: Some(reach), fixed: fixed.clone(), variety, interleave, ..feed_options(DAY) };
        let rows = profile.rank(&list, &options).unwrap();
        for (position, row) in rows.iter().enumerate() {
            prop_assert!(row.probability > 0.0 && row.probability < 1.0);
            let allowed = if fixed.contains(&row.from) { 0 } else { reach };
            prop_assert!(position.abs_diff(row.from) <= allowed);
        }
        let mut froms: Vec<_> = rows.iter().map(|row| row.from).collect();
        froms.sort();
        prop_assert_eq!(froms, (0..list.len()).collect::<Vec<_>>());
    }
}

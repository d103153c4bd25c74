//! Team-draft interleaving, with simulated people.

use super::*;

/// Interleaves 1,500 lists in which one item is about telescopes, and clicks row by row with `chance`.
fn interleaved(chance: impl Fn(usize, &Item) -> f32) -> penchant::Trial {
    let (mut profile, mut rng) = (Profile::default(), create_rng());
    profile.add_interest("telescope").unwrap();
    for round in 0..1500 {
        let titles = append_to_unrelated(SKY[round % 8]);
        let list: Vec<_> = create_permutation(10, &mut rng)
            .iter()
            .map(|&n| Item { id: format!("{round}-{n}"), ..titles[n].clone() })
            .collect();
        let rows = profile.rank(&list, &RankOptions { interleave: true, ..RankOptions::at(round as i64) }).unwrap();
        let shown: Vec<_> = rows.iter().map(|row| list[row.from].clone()).collect();
        let clicked = (0..10).filter(|&row| rng() < chance(row, &shown[row])).collect();
        let (from, teams): (_, Vec<Option<Team>>) = rows.iter().map(|row| (row.from, row.team)).unzip();
        profile.learn([Event { from, teams, ..Event::list(shown, clicked, round as i64) }]).unwrap();
    }
    profile.trial()
}

#[test]
fn interleaving_ties_under_blind_clicks_and_finds_the_better_order() {
    let blind = interleaved(|row, _| 0.5 / (1.0 + row as f32));
    let [low, high] = blind.interval;
    // The coins differ with each profile. Twice the 95% interval fails by chance once in 10,000 runs.
    assert!(blind.wins + blind.losses > 500 && ((low + high) / 2.0 - 0.5).abs() < high - low, "{blind:?}");

    let keen = interleaved(|row, item| if item.title.contains("elescope") { 0.7 } else { 0.15 / (1.0 + row as f32) });
    assert!(keen.interval[0] > 0.55, "{keen:?}");
}

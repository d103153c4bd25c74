//! Interests, as `summary` lists them.

use super::*;

#[test]
fn three_hobbies_give_three_interests_and_the_smallest_still_ranks_its_own_high() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &GUITAR, 0);
        let mixed: Vec<_> = SKY.iter().zip(BREAD.iter().cycle()).flat_map(|(a, b)| [*a, *b]).collect();
        learn_visits(&mut profile, &mixed, DAY);
        let labels: Vec<_> = profile.summary().interests.iter().map(|interest| interest.label.to_lowercase()).collect();
        assert_eq!(labels.len(), 3, "{labels:?}");
        assert!(
            ["telescope", "sourdough", "guitar"].iter().all(|word| labels.iter().any(|label| label.contains(word)))
        );
        assert_eq!(get_order(&profile, &append_to_unrelated("Blues guitar scales"), &feed_options(2 * DAY))[0], 9);
    });
}

#[test]
fn hobbies_read_on_one_site_are_still_apart() {
    run_with_and_without_pack(|mut profile| {
        let page = |(n, title)| Item::page(format!("https://blog.example/posts/{n}"), format!("{title} | Corner Blog"));
        let pages = SKY[..3].iter().chain(&BREAD[..3]).chain(&GUITAR).enumerate().map(page);
        profile.learn(pages.zip(0..).map(|(item, n)| Event::visit(item, n))).unwrap();
        assert_eq!(profile.summary().interests.len(), 3);
    });
}

#[test]
fn a_dislike_takes_back_the_opening_before_it() {
    run_with_and_without_pack(|mut profile| {
        let visit = Event::visit(Item::page("https://gossip.example/1", "Celebrity wedding gossip"), 0);
        profile.learn([visit.clone(), Event { kind: Kind::Dislike, time: MINUTE, ..visit }]).unwrap();
        assert!(profile.interest(&Item::page("https://gossip.example/2", "Celebrity divorce gossip"), "", DAY) < 0.4);
        assert!(profile.summary().interests.is_empty());
    });
}

fn get_labels(profile: &Profile) -> Vec<String> {
    profile.summary().interests.into_iter().map(|interest| interest.label).collect()
}

#[test]
fn what_a_site_repeats_in_every_title_is_no_interest() {
    let titles = [|title| format!("{title} - The New York Times"), |title| format!("Morning Herald Online: {title}")];
    for dress in titles {
        run_with_and_without_pack(|mut profile| {
            let pages = SKY[..6].iter().zip(BREAD).zip(GUITAR.iter().cycle()).flat_map(|((a, b), c)| [*a, b, *c]);
            let page = |(title, n)| Event::visit(Item::page(format!("https://paper.example/{n}"), dress(title)), n);
            profile.learn(pages.zip(0..).map(page)).unwrap();
            let mut labels = get_labels(&profile);
            labels.sort();
            assert_eq!(labels, ["Guitar", "Sourdough", "Telescope"]);
        });
    }
}

#[test]
fn labels_are_words_in_scripts_without_spaces() {
    for (titles, word) in [
        (["天文望远镜入门", "如何选择望远镜", "望远镜的保养方法", "便携望远镜推荐"], "望远镜"),
        (["初心者向けカメラの選び方", "旅行に持っていくカメラ", "カメラを掃除する", "中古のカメラが安い"], "カメラ"),
        (["วิธีทำต้มยำกุ้ง", "สูตรต้มยำไก่", "ต้มยำปลาน้ำใส", "ร้านต้มยำอร่อย"], "ต้มยำ"),
    ] {
        let mut profile = Profile::default();
        learn_visits(&mut profile, &titles, 0);
        assert_eq!(get_labels(&profile), [word]);
        assert_eq!(profile.summary().words[0].label, word);
    }
}

#[test]
fn an_interest_gives_the_pages_behind_it_and_an_added_one_has_no_share() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &[&SKY[..4], &BREAD[..3]].concat(), 0);
        profile.add_interest("sourdough").unwrap();
        let interests = profile.summary().interests;
        assert!(interests.iter().map(|interest| interest.weight).sum::<f32>() <= 1.001);
        for (interest, pages) in interests.iter().zip([&BREAD[..3], &SKY[..4], &BREAD[..3]]) {
            let selection = penchant::Selection { interest: interest.id.clone(), ..Default::default() };
            let entries = profile.history(selection, 100, None).unwrap();
            let titles: Vec<_> = entries.iter().rev().map(|entry| entry.rows[0].title.as_deref().unwrap()).collect();
            assert_eq!(titles, pages);
        }
    });
}

#[test]
fn a_page_that_is_always_open_counts_like_a_few_visits() {
    for title in [|_| "Map".to_owned(), |n| format!("Map of district {n}")] {
        run_with_and_without_pack(|mut profile| {
            let view = |n| Event::visit(Item::page(format!("https://map.example/#zoom={n}"), title(n)), n * MINUTE);
            learn_visits(&mut profile, &[&SKY[..6], &BREAD].concat(), 0);
            profile.learn((20..120).map(view)).unwrap();
            let summary = profile.summary();
            assert!(summary.sites[0].weight < 0.3, "{summary:?}");
            assert!(get_labels(&profile)[..2].iter().all(|label| !label.contains("Map")), "{summary:?}");
            assert_eq!(get_order(&profile, &append_to_unrelated(SKY[6]), &RankOptions::at(DAY))[0], 9);
        });
    }
}

#[test]
fn an_early_like_stays_an_interest_when_another_subject_gets_its_second_page() {
    run_with_and_without_pack(|mut profile| {
        let like = |title| Event { kind: Kind::Like, ..Event::visit(create_item(title), 0) };
        profile.learn([like(SKY[3]), like(GUITAR[0])]).unwrap();
        learn_visits(&mut profile, &["Jazz guitar chords and scales"], DAY);
        assert_eq!(profile.summary().interests.len(), 2);
    });
}

#[test]
fn an_interest_is_named_anew_after_each_event() {
    let (mut summarized, mut unsummarized) = (Profile::default(), Profile::default());
    for (title, n) in SKY.iter().zip(0..) {
        learn_visits(&mut summarized, &[title], n);
        summarized.summary();
        learn_visits(&mut unsummarized, &[title], n);
    }
    assert_eq!(summarized.summary().interests[0].label, unsummarized.summary().interests[0].label);
}

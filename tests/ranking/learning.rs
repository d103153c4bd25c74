//! What visits, clicks, dwell and verdicts teach.

use super::*;

#[test]
fn four_visits_lift_an_unseen_page_on_the_subject_from_last_to_first() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &SKY[..4], 0);
        for time in [5 * MINUTE, 3 * DAY] {
            assert_eq!(get_order(&profile, &append_to_unrelated(SKY[5]), &RankOptions::at(time))[0], 9);
        }
    });
}

#[test]
fn with_a_pack_a_page_that_shares_no_word_rises() {
    let mut profile = create_profile_with_pack();
    learn_visits(&mut profile, &SKY[..4], 0);
    assert_eq!(
        get_order(&profile, &append_to_unrelated("Astronomers spot a comet near Mars"), &RankOptions::at(DAY))[0],
        9
    );
}

#[test]
fn text_that_a_pack_cannot_read_falls_back_on_words() {
    run_with_and_without_pack(|mut profile| {
        learn_visits(&mut profile, &["วิธีทำต้มยำกุ้ง", "สูตรต้มยำไก่", "天文望远镜入门", "望远镜目镜选择"], 0);
        let list = create_items(&["ราคาทองวันนี้", "今日股市行情", "Mortgage rates", "ต้มยำปลา", "望远镜保养"]);
        assert!(get_order(&profile, &list, &feed_options(DAY))[..2].iter().all(|&from| from >= 3));
    });
}

#[test]
fn sites_hosts_and_paths_count_but_shared_hosts_are_not_one_site() {
    let rises = |read: &str, similar: &str, other: &str| {
        let mut profile = Profile::default();
        profile.learn((0..4).map(|n| Event::visit(Item::page(format!("{read}/{n}"), ""), n))).unwrap();
        let list = [other, similar].map(|url| Item::page(format!("{url}/77"), ""));
        get_order(&profile, &list, &feed_options(DAY))[0] == 1
    };
    assert!(rises("https://www.alpha.com", "http://alpha.com", "https://beta.com"));
    assert!(rises("https://docs.alpha.com", "https://blog.alpha.com", "https://beta.com"));
    assert!(rises("https://alpha.com/sport", "https://alpha.com/sport", "https://alpha.com/money"));
    assert!(rises("/sport", "/sport", "/money"));
    assert!(rises("https://a.github.io", "https://a.github.io", "https://b.github.io"));
    assert!(!rises("https://a.github.io", "https://b.github.io", "https://c.github.io"));
    assert!(!rises("https://a.co.uk", "https://b.co.uk", "https://c.co.uk"));
}

#[test]
fn tags_count_even_when_they_are_only_codes() {
    let tagged = |id: usize, tag: &str| Item { id: id.to_string(), tags: vec![tag.into()], ..Item::default() };
    let mut profile = Profile::default();
    profile.learn((0..3).map(|n| Event::visit(tagged(n, "category-b"), n as i64))).unwrap();
    let list = [tagged(10, "category-a"), tagged(11, "category-c"), tagged(12, "Category-B")];
    assert_eq!(get_order(&profile, &list, &feed_options(DAY))[0], 2);
}

#[test]
fn a_recent_interest_beats_an_equally_strong_old_one() {
    for (old, new) in [("sourdough", "kayaks"), ("kayaks", "sourdough")] {
        run_with_and_without_pack(|mut profile| {
            learn_visits(&mut profile, &[&format!("{old} guide"), &format!("{old} tips")], 0);
            learn_visits(&mut profile, &[&format!("{new} guide"), &format!("{new} tips")], 90 * DAY);
            assert_eq!(get_order(&profile, &create_items(&[old, new]), &feed_options(91 * DAY))[0], 1);
        });
    }
}

#[test]
fn a_bounce_is_no_endorsement_and_a_missing_dwell_is_neutral() {
    let interest = |dwell: Option<u32>| {
        let mut profile = Profile::default();
        profile.learn([Event { dwell_ms: vec![dwell], ..Event::visit(create_item(SKY[0]), 0) }]).unwrap();
        profile.interest(&create_item(SKY[1]), "", DAY)
    };
    assert_eq!(interest(Some(1000)), 0.5);
    assert!(0.5 < interest(None) && interest(None) < interest(Some(120_000)));
}

#[test]
fn likes_and_weights_count_for_more_and_dislikes_sink() {
    run_with_and_without_pack(|mut profile| {
        let event = |kind, title, weight| Event { kind, weight, ..Event::visit(create_item(title), 0) };
        let events = [
            event(Kind::Dislike, "Guitar chords", None),
            event(Kind::Visit, "Sourdough loaves", None),
            event(Kind::Like, "Telescope mounts", None),
            event(Kind::Visit, "Kayak paddles", Some(8.0)),
        ];
        profile.learn(events).unwrap();
        let list = create_items(&[
            "Guitar strings",
            "Mortgage rates",
            "Sourdough starters",
            "Telescope mirrors",
            "Kayak trips",
        ]);
        assert_eq!(get_order(&profile, &list, &feed_options(DAY)), [4, 3, 2, 1, 0]);
        assert!(profile.interest(&list[0], "", DAY) < 0.5);
    });
}

#[test]
fn a_click_and_the_visit_that_it_led_to_count_once() {
    let click = Event::list(create_results("pasta"), vec![3], 0);
    let visit = Event::visit(create_results("pasta").remove(3), MINUTE);
    let odds = |events: Vec<Event>| {
        let mut profile = Profile::default();
        profile.learn(events).unwrap();
        let interest = profile.interest(&create_results("soup")[3], "", DAY);
        (interest / (1.0 - interest)).ln()
    };
    let once = odds(vec![click.clone()]);
    assert!((odds(vec![click.clone(), visit.clone()]) - once).abs() < 1e-3);
    assert!(odds(vec![click, Event { time: DAY / 2, ..visit }]) > once + 0.1);
}

#[test]
fn rows_below_seen_are_no_negatives() {
    let trained = |shown: usize, seen| {
        let mut profile = Profile::default();
        let list = create_items(&[SKY[0], OTHER[0], BREAD[0], BREAD[1]][..shown]);
        profile.learn([Event { seen, ..Event::list(list, vec![0], 0) }]).unwrap();
        profile.interest(&create_item(BREAD[2]), "", DAY)
    };
    assert_eq!(trained(4, Some(2)), trained(2, None));
    assert!(trained(4, None) < trained(2, None));
}

/// The person clicks by position alone. Penchant's order is shown and reported, so an early accident could snowball.
#[test]
fn it_does_not_feed_on_its_own_order() {
    let (mut profile, mut rng, mut source_first) = (Profile::default(), create_rng(), 0);
    for round in 0..600 {
        let sites = create_permutation(10, &mut rng);
        let list: Vec<_> =
            sites.iter().map(|site| Item::page(format!("https://s{site}.example/{round}"), "")).collect();
        let from = get_order(&profile, &list, &RankOptions::at(round * DAY / 4));
        source_first += usize::from(round >= 400 && from[0] < 2);
        let clicked = (0..10).filter(|&row| rng() < 0.4 / (1.0 + row as f32).powf(1.25)).collect();
        let shown = from.iter().map(|&from| list[from].clone()).collect();
        profile.learn([Event { from, ..Event::list(shown, clicked, round * DAY / 4) }]).unwrap();
    }
    assert!(source_first > 160, "one of the source's top two led {source_first} of the last 200 lists");
}

#[test]
fn a_flood_of_words_does_not_fill_the_model() {
    let (mut profile, mut rng) = (Profile::default(), create_rng());
    for visit in 0..100 {
        let mut word = || (0..6).map(|_| (b'a' + (rng() * 26.0) as u8) as char).collect::<String>();
        let tags = (0..32).map(|_| (0..42).map(|_| word()).collect::<Vec<_>>().join(" ")).collect();
        profile.learn([Event::visit(Item { id: visit.to_string(), tags, ..Item::default() }, visit)]).unwrap();
    }
    learn_visits(&mut profile, &SKY, DAY);
    assert_eq!(get_order(&profile, &append_to_unrelated("Telescope filters"), &feed_options(2 * DAY))[0], 9);
}

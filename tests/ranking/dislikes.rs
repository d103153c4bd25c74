//! "Less of this".

use super::*;

fn learn_dislikes(profile: &mut Profile, items: impl IntoIterator<Item = Item>) {
    profile.learn(items.into_iter().map(|item| Event { kind: Kind::Dislike, ..Event::visit(item, DAY) })).unwrap();
}

#[test]
fn five_dislikes_sink_their_subject_even_for_someone_who_read_it_and_leave_the_rest() {
    for was_read in [false, true] {
        run_with_and_without_pack(|mut profile| {
            learn_visits(
                &mut profile,
                if was_read { &["Telescope filters", "Telescope domes", "Old telescopes"] } else { &[] },
                0,
            );
            learn_dislikes(&mut profile, create_items(&SKY[..5]));
            let list = create_items(&[&SKY[5..], &OTHER[..], &BREAD].concat());
            assert_eq!(get_order(&profile, &list, &RankOptions::at(2 * DAY))[..10], (3..13).collect::<Vec<_>>());
        });
    }
}

#[test]
fn a_reason_tells_the_disliked_item_from_one_like_it_and_from_its_site() {
    run_with_and_without_pack(|mut profile| {
        let gossip = |title: &str| Item::page(format!("https://gossip.example/{}", title.replace(' ', "-")), title);
        learn_dislikes(&mut profile, [create_item("Jazz guitar chords")]);
        learn_dislikes(
            &mut profile,
            ["Royal wedding", "A singer's new yacht", "Oscars dresses ranked", "Who left whom"].map(gossip),
        );
        let list = [create_item("Jazz guitar chords"), create_item(GUITAR[0]), gossip(OTHER[3]), create_item(OTHER[0])];
        let mut rows = profile.explain(&list, &RankOptions::at(2 * DAY)).unwrap();
        rows.sort_by_key(|(row, _)| row.from);
        let causes: Vec<Vec<_>> =
            rows.into_iter().map(|(_, reasons)| reasons.into_iter().map(|reason| reason.cause).collect()).collect();
        assert_eq!(causes[0], [Cause::Disliked]);
        assert_eq!(causes[1], [Cause::SimilarToDisliked { title: "Jazz guitar chords".into() }]);
        assert_eq!(causes[2], [Cause::SiteDisliked { site: "gossip.example".into() }]);
        assert!(causes[3].iter().all(|cause| *cause == Cause::Others));
    });
}

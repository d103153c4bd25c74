//! One page is one item, however it is spelt.

use super::*;

fn create_keyed_item((id, url): (&str, &str)) -> Item {
    Item { id: id.into(), ..Item::page(url, "") }
}

#[test]
fn an_address_is_known_absolute_relative_and_with_an_id_unless_ids_or_hosts_differ() {
    let page = "https://docs.example/a/";
    for (one, other, is_same) in [
        (("", page), ("", "/a/"), true),
        (("", page), ("", "http://www.docs.example/a"), true),
        (("", page), ("7", page), true),
        (("", page), ("7", "/a"), true),
        (("7", page), ("7", ""), true),
        (("7", page), ("7", "https://docs.example/moved"), true),
        (("7", page), ("8", page), false),
        (("", page), ("", "https://other.example/a/"), false),
        (("", page), ("", "/a/#part"), false),
        (("", page), ("", "/b/"), false),
    ] {
        for (first, second) in [(one, other), (other, one)] {
            for kind in [Kind::Visit, Kind::Dislike] {
                let mut profile = Profile::default();
                profile.learn([Event { kind, ..Event::visit(create_keyed_item(first), 0) }]).unwrap();
                let options = RankOptions { opened: Opened::Sink, ..RankOptions::at(DAY) };
                let list = [vec![create_keyed_item(second)], create_items(&OTHER)].concat();
                assert_eq!(get_position(&profile, &list, &options, 0) == 9, is_same, "{kind:?} {first:?} {second:?}");
            }
        }
    }
}

#[test]
fn the_latest_like_or_dislike_stands_under_any_spelling() {
    let mut profile = Profile::default();
    let spellings = [("7", "https://docs.example/a"), ("", "/a"), ("7", "")].map(create_keyed_item);
    profile.learn([Event { kind: Kind::Like, ..Event::visit(spellings[0].clone(), 0) }]).unwrap();
    profile.learn([Event { kind: Kind::Dislike, ..Event::visit(spellings[1].clone(), 1) }]).unwrap();
    assert_eq!(profile.decisions(&spellings[..1])[0].verdict, Some(Kind::Dislike));
    profile.learn([Event { kind: Kind::Like, ..Event::visit(spellings[0].clone(), 2) }]).unwrap();
    assert!(profile.decisions(&spellings).iter().all(|decision| decision.verdict == Some(Kind::Like)));
}

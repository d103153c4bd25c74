//! Recommending by vectors, wherever they come from.

use super::*;
use penchant::{Embedding, Kind};

/// From a file, so that nothing but the file knows the pack.
fn load_from_file(items: &[Item]) -> Catalogue {
    Catalogue::from_bytes(&write_file(items, &[], 2), None).unwrap()
}

/// One page for each word, so that no two share any.
fn create_single_word_pages() -> Vec<Item> {
    let pages = SUBJECTS.iter().flat_map(|(subject, words)| words.split(' ').map(move |word| (subject, word)));
    let page = |(subject, word)| {
        let mut item = Item::page("", word);
        item.id = format!("{subject}-{word}");
        item
    };
    pages.map(page).collect()
}

#[test]
fn matches_by_embedding_for_a_profile_without_a_pack() {
    let items = create_single_word_pages();
    let (catalogue, mut profile) = (load_from_file(&items), Profile::default());
    visit_items(&mut profile, &select_subject(&items, "sky")[..4]);
    assert_eq!(select_subject(&recommend_feed(&profile, &catalogue, 4), "sky").len(), 4);
}

#[test]
fn infers_an_embedding_for_pages_outside_the_catalogue() {
    let (catalogue, mut profile) = (load_from_file(&create_single_word_pages()), Profile::default());
    visit_items(&mut profile, &[&Item::page("https://b.example/1", "A comet and a nebula in my telescope")]);
    assert_eq!(select_subject(&recommend_feed(&profile, &catalogue, 6), "sky").len(), 6);
}

#[test]
fn demotes_items_whose_embedding_is_near_a_dislike() {
    let items = create_single_word_pages();
    let (catalogue, mut profile) = (load_from_file(&items), Profile::default());
    let dislikes = select_subject(&items, "sky").into_iter().take(4).map(|item| {
        let mut event = Event::visit(item.clone(), START);
        event.kind = Kind::Dislike;
        event
    });
    profile.learn(dislikes).unwrap();
    let actual = recommend_feed(&profile, &catalogue, 100);
    assert!(select_subject(&actual[actual.len() - 10..], "sky").len() >= 4);
}

/// With `common` at 2, unrelated vectors have a cosine of two thirds, as some models' do.
#[test]
fn uses_caller_vectors_with_a_large_common_component() {
    for (length, common) in [(12, 0.0), (384, 0.0), (384, 2.0)] {
        let noise = |seed: usize| {
            let mut rng = SeededRng(seed as u64);
            (0..length).map(move |_| rng.below(2001) as f32 / 1000.0 - 1.0)
        };
        let item = |n: usize| {
            let parts = noise(0).zip(noise(1 + n % 6)).zip(noise(100 + n));
            let values: Vec<f32> = parts.map(|((all, subject), own)| common * all + subject + 0.6 * own).collect();
            let mut item = Item::default();
            (item.id, item.vector) = (format!("{}-{n}", SUBJECTS[n % 6].0), Embedding::new(&values).unwrap());
            item
        };
        let items: Vec<Item> = (0..6000).map(item).collect();
        let catalogue = Catalogue::new(&items, None).unwrap();
        // A row of a file has no vector to learn.
        for opened in [items[..60].to_vec(), (0..60).map(|index| catalogue.item(index)).collect()] {
            let mut profile = Profile::default();
            visit_items(&mut profile, &select_subject(&opened, "music"));
            assert!(select_subject(&recommend_feed(&profile, &catalogue, 10), "music").len() >= 9, "{length} {common}");
        }
        let mut options = create_options(10, 0);
        options.like = vec![item(6001)];
        assert_eq!(select_subject(&recommend_items(&Profile::default(), &catalogue, &options), "bread").len(), 10);
    }
}

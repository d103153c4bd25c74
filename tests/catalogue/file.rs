//! The catalogue file. `PENCHANT_FUZZ=100` fuzzes it 100 times as long.

use super::*;
use common::{list_seeds, mutate};
use xxhash_rust::xxh64::xxh64;

/// The magic string and the version.
const PREAMBLE_BYTES: usize = 20;

fn get_error_code(bytes: &[u8]) -> String {
    Catalogue::from_bytes(bytes, None).err().expect("an error").code.to_string()
}

#[test]
fn round_trips_items() {
    let mut items = create_pages(50);
    items[255] = Item::page("/é?a=1#b", "日本語\n\"quoted\"");
    (items[256].tags, items[256].text, items[256].published) =
        (vec!["a".into(), "b c".into()], "Text".into(), Some(-5));
    let catalogue = Catalogue::from_bytes(&write_file(&items, &[], 7), None).unwrap();
    assert_eq!((0..catalogue.len()).map(|index| catalogue.item(index)).collect::<Vec<_>>(), items);
}

#[test]
fn loads_a_version_1_file() {
    let catalogue = Catalogue::from_bytes(include_bytes!("../fixtures/catalogue-1.bin"), None).unwrap();
    let mut options = create_options(1, 0);
    options.current = "/telescope".into();
    assert_eq!(recommend_items(&Profile::default(), &catalogue, &options)[0].title, "Astronomers spot a comet");
}

#[test]
fn recommends_the_users_language_or_else_the_main_one() {
    let items = create_pages(20);
    let languages: Vec<u8> = (0..120).map(|n| 1 + n / 6 % 3).collect();
    let (catalogue, mut profile) =
        (Catalogue::from_bytes(&write_file(&items, &languages, 7), None).unwrap(), Profile::default());
    for (opened, language) in [(None, 1), (Some(&items[12]), 3)] {
        visit_items(&mut profile, opened.as_slice());
        let actual = profile.recommend(&catalogue, &create_options(20, 0)).unwrap();
        assert!(actual.len() == 20 && actual.iter().all(|(row, _)| languages[row.from] == language));
    }
}

#[test]
fn rejects_a_truncated_corrupted_newer_or_unrelated_file() {
    let file = write_file(&create_pages(45), &[], 7);
    for end in (0..file.len()).step_by(97).chain(find_frame_ends(&file).into_iter().rev().skip(1)) {
        assert_eq!(get_error_code(&file[..end]), "invalid-catalogue");
    }
    assert_eq!(get_error_code(b"<!doctype html><title>Not found</title>"), "invalid-catalogue");
    assert_eq!(get_error_code(&[&file[..PREAMBLE_BYTES - 2], &[3, 0]].concat()), "newer-catalogue");
    for round in list_seeds(300) {
        let mut corrupted = file.clone();
        mutate(&mut corrupted, &mut SeededRng(round));
        assert!(corrupted == file || get_error_code(&corrupted).ends_with("-catalogue"));
    }
}

fn find_frame_ends(file: &[u8]) -> Vec<usize> {
    let next = |&offset: &usize| Some(offset + 12 + u32::from_le_bytes(*file.get(offset..)?.first_chunk()?) as usize);
    std::iter::successors(Some(PREAMBLE_BYTES), next).take_while(|&end| end <= file.len()).collect()
}

#[test]
fn never_panics_on_corruption_with_valid_checksums() {
    let mut items = create_pages(3);
    items.iter_mut().for_each(|item| item.published = Some(START));
    let (file, mut profile, mut loaded) = (write_file(&items, &[], 7), Profile::default(), 0);
    visit_items(&mut profile, &select_subject(&items, "sky"));
    for round in list_seeds(600) {
        let (mut corrupted, mut checksum) = (file.clone(), 0);
        mutate(&mut corrupted, &mut SeededRng(round));
        for section in find_frame_ends(&corrupted).windows(2) {
            checksum = xxh64(&corrupted[section[0] + 12..section[1]], checksum);
            corrupted[section[0] + 4..][..8].copy_from_slice(&checksum.to_le_bytes());
        }
        if let Ok(catalogue) = Catalogue::from_bytes(&corrupted, None) {
            loaded += usize::from(!recommend_feed(&profile, &catalogue, 5).is_empty());
        }
    }
    assert!(loaded > 100);
}

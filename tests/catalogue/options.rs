//! The options of `recommend`, and the attributes of catalogue entries.

use super::*;
use penchant::{Cause, ErrorCode};

fn create_entries(items: &[Item], edit: impl Fn(usize, &mut CatalogueEntry)) -> Catalogue {
    let mut entries: Vec<CatalogueEntry> = items.iter().cloned().map(CatalogueEntry::from).collect();
    entries.iter_mut().enumerate().for_each(|(index, entry)| edit(index, entry));
    Catalogue::from_entries(&entries, None).unwrap()
}

#[test]
fn recommends_items_related_to_each_of_several() {
    let items = create_pages(100);
    check_each_mode(&items, |profile, catalogue| {
        let mut options = create_options(6, 0);
        options.like = vec![items[0].clone(), items[6].clone(), items[12].clone(), items[1].clone()];
        let actual = recommend_items(&profile, catalogue, &options);
        let counts = ["sky", "bread"].map(|subject| select_subject(&actual, subject).len());
        assert!(counts[0] >= 1 && counts[1] >= 1 && counts[0] + counts[1] == 6, "{counts:?}");
        assert!(actual.iter().all(|item| !options.like.contains(item)));
    });
}

#[test]
fn fills_the_rows_under_a_selective_filter_or_tag() {
    let mut items = create_pages(2000);
    let is_rare = |index: usize| index.is_multiple_of(601);
    items
        .iter_mut()
        .enumerate()
        .for_each(|(index, item)| item.tags = vec!["Men".into(), if is_rare(index) { "C++" } else { "C#" }.into()]);
    let (catalogue, mut profile) = (Catalogue::new(&items, None).unwrap(), Profile::default());
    visit_items(&mut profile, &select_subject(&items, "sky")[1..9]);
    let mut options = create_options(30, 0);
    let filtered = profile.recommend_filtered(&catalogue, &options, is_rare).unwrap();
    options.tags = vec!["men".into(), "c++".into()];
    for rows in [filtered, profile.recommend(&catalogue, &options).unwrap()] {
        assert!(rows.len() == 20 && rows.iter().all(|(row, _)| is_rare(row.from)));
        assert!(items[rows[0].0.from].id.starts_with("sky"));
    }
    options.tags.push("absent".into());
    assert_eq!(profile.recommend(&catalogue, &options).unwrap(), []);
}

#[test]
fn pages_through_one_order_with_offset() {
    let items = create_pages(200);
    check_each_mode(&items, |mut profile, catalogue| {
        visit_items(&mut profile, &[&items[0], &items[6], &items[1], &items[7], &items[2]]);
        let get_page =
            |offset| recommend_items(&profile, catalogue, &RecommendOptions { offset, ..create_options(7, 1) });
        let pages: Vec<Item> = (0..70).step_by(7).flat_map(get_page).collect();
        assert_eq!(pages, recommend_items(&profile, catalogue, &create_options(70, 1)));
    });
}

#[test]
fn excludes_given_items_and_includes_opened_ones_on_request() {
    let items = create_pages(3);
    check_each_mode(&items, |mut profile, catalogue| {
        visit_items(&mut profile, &[&items[0]]);
        let mut options = RecommendOptions { exclude: items[1..].to_vec(), ..create_options(10, 0) };
        assert_eq!(recommend_items(&profile, catalogue, &options), []);
        options.include_opened = true;
        assert_eq!(recommend_items(&profile, catalogue, &options), items[..1]);
    });
}

#[test]
fn gives_variants_one_row_that_passes_the_filter() {
    let items = create_pages(2);
    let (catalogue, mut profile) =
        (create_entries(&items, |index, entry| entry.group = (index / 3).to_string()), Profile::default());
    let get_indexes = |profile: &Profile| {
        let rows = profile.recommend_filtered(&catalogue, &create_options(10, 0), |index| index % 3 > 0).unwrap();
        assert!(rows.iter().all(|(row, _)| row.from % 3 > 0));
        let mut groups: Vec<usize> = rows.iter().map(|(row, _)| row.from / 3).collect();
        groups.sort();
        groups
    };
    assert_eq!(get_indexes(&profile), [0, 1, 2, 3]);
    visit_items(&mut profile, &[&items[3]]);
    assert_eq!(get_indexes(&profile), [0, 2, 3]);
}

#[test]
fn gives_a_new_visitor_the_most_popular_items() {
    let catalogue = create_entries(&create_pages(200), |index, entry| entry.popularity = Some(index as f32));
    let rows = Profile::default().recommend(&catalogue, &create_options(3, 0)).unwrap();
    assert_eq!(rows.iter().map(|(row, _)| row.from).collect::<Vec<_>>(), [1199, 1198, 1197]);
    assert_eq!(rows[0].1[0].cause, Cause::Popular { this_week: false });
}

#[test]
fn rejects_repeated_ids() {
    let mut items = create_pages(100);
    items[400].id = items[7].id.clone();
    let error = Catalogue::new(&items, None).err().unwrap();
    assert!(error.code == ErrorCode::InvalidItem && error.message.contains("7 and 400"), "{error}");
}

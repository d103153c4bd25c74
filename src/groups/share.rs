//! Extracts the recurring words and tags of a history, without anything that identifies a page.

use crate::{
    Item, Meaning, Weighted,
    analysis::document::{Documents, surface_form::find_surface_forms, tag_key},
    event::{Kind, Record},
    math::sort::to_descending_key,
    math::vector::ln,
    redact::{has_hash, is_url},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// A word or tag in fewer distinct items could identify one of them.
const MIN_ITEM_COUNT: f32 = 3.0;
const MIN_IDF: f32 = 0.5;
/// The number of words, and of tags, in a summary.
const MAX_TERMS: usize = 100;

/// Calls `visit(is_tag, text, idf)` for each tag and word of `item`, except URLs, mail addresses and redacted secrets.
pub fn visit_shareable_terms(item: &Item, meaning: Option<&Meaning>, mut visit: impl FnMut(bool, &str, f32)) {
    let is_shareable = |text: &&str| !is_url(text) && !has_hash(text) && !text.contains('@');
    item.tags.iter().map(String::as_str).filter(is_shareable).for_each(|tag| visit(true, tag, 1.0));
    let pieces: Vec<_> = item.title.split(' ').chain(item.text.split(' ')).filter(is_shareable).collect();
    find_surface_forms(&pieces, meaning).iter().for_each(|word| visit(false, word.text(), word.idf));
}

/// Returns the words and the tags that recur in the opened items, by descending weight. `records` are newest first.
pub fn collect_shared_interests(records: &[Record], meaning: Option<&Meaning>) -> [Vec<Weighted>; 2] {
    let (mut seen_items, mut indexes) = (FxHashSet::default(), FxHashMap::default());
    let mut lists: [Vec<Weighted>; 2] = Default::default();
    for record in records {
        for row in record.rows.iter().filter(|row| row.opened) {
            let identity = Documents::new([&row.item], None).docs[0].identity;
            if !seen_items.insert(identity) || record.kind == Kind::Dislike {
                continue;
            }
            let mut seen_terms = FxHashSet::default();
            visit_shareable_terms(&row.item, meaning, |is_tag, text, idf| {
                // Each spelling is counted separately, so a rare name cannot inherit the count of a common stem.
                let (key, list) = ((is_tag, tag_key(text)), &mut lists[usize::from(is_tag)]);
                if idf > MIN_IDF && seen_terms.insert(key) {
                    let index = *indexes.entry(key).or_insert_with(|| {
                        list.push(Weighted { label: text.into(), ..Weighted::default() });
                        list.len() - 1
                    });
                    list[index].weight += 1.0;
                }
            });
        }
    }
    lists.map(|mut list| {
        list.retain(|term| term.weight >= MIN_ITEM_COUNT);
        list.sort_by_cached_key(|entry| to_descending_key(entry.weight));
        list.into_iter().take(MAX_TERMS).map(|term| Weighted { weight: ln(term.weight) / 2.0, ..term }).collect()
    })
}

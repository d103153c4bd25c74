//! Splits page titles such as "Telescope - Wikipedia", and removes the site's name from them.

use crate::{Item, url::ParsedUrl};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// The longest site name in a script without spaces.
const MAX_UNSPACED_NAME_CHARS: usize = 12;
/// In a smaller directory, a part that most titles share may be their subject.
const MIN_SECTION_SIZE: usize = 5;

/// Whether `word`, between spaces, separates a title from a site's name: - | :: – — • › · »
fn is_separator(word: &[u8]) -> bool {
    matches!(word, b"-" | b"|" | b"::" | [0xE2, 0x80, 0x93 | 0x94 | 0xA2 | 0xBA] | [0xC2, 0xB7 | 0xBB])
}

/// The byte ranges of the separators that Chinese and Japanese titles write without spaces, as in "标题_网站".
fn find_unspaced_separators(title: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let is_cjk = |c: char| c >= '\u{2E80}';
    let ranges = title.match_indices(['_', '-', '|', '｜']).map(|(start, separator)| start..start + separator.len());
    ranges.filter(move |range| title[..range.start].ends_with(|c| c != ' ') && title[range.end..].starts_with(is_cjk))
}

/// The byte ranges of all separators, with their spaces, in order. A colon and a slash count here.
fn find_separators(title: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start): (Vec<_>, usize) = (find_unspaced_separators(title).collect(), 0);
    for word in title.split(' ') {
        let end = start + word.len();
        if start > 0 && end < title.len() && (is_separator(word.as_bytes()) || word == "/") {
            ranges.push(start - 1..end + 1);
        } else if end < title.len() && word.ends_with(':') {
            ranges.push(end - 1..end + 1);
        }
        start = end + 1;
    }
    ranges.sort_by_cached_key(|range| range.end as u64);
    ranges
}

/// The parts of `title`, each with the separator that follows it.
pub fn split_title(title: &str) -> impl Iterator<Item = &str> {
    let ends = find_separators(title).into_iter().map(|range| range.end).chain([title.len()]);
    ends.scan(0, |start, end| Some(&title[std::mem::replace(start, end)..end])).filter(|part| !part.is_empty())
}

/// Splits `title` before the separator of the site's name, judging by this title alone. The name is a last part of up
/// to three words, or of up to six capitalised ones. The second half is empty when there is none.
pub fn split_site_name(title: &str) -> (&str, &str) {
    let (mut end, mut is_capitalized) = (title.len(), true);
    for (word_count, word) in title.as_bytes().rsplit(|&byte| byte == b' ').take(7).enumerate() {
        if word_count > 0 && is_separator(word) {
            return title
                .split_at_checked(end - word.len())
                .map_or_default(|(page, name)| (page.trim_ascii_end(), name));
        }
        is_capitalized &= word.len() <= 3 || !word[0].is_ascii_lowercase();
        if word_count >= 3 && !is_capitalized {
            break;
        }
        end = end.saturating_sub(word.len() + 1);
    }
    let is_name = |range: &Range<usize>| title[range.end..].chars().count() <= MAX_UNSPACED_NAME_CHARS;
    let ends_in_non_ascii = title.as_bytes().last().is_some_and(|byte| !byte.is_ascii());
    let separator = ends_in_non_ascii.then(|| find_unspaced_separators(title).next_back().filter(is_name)).flatten();
    title.split_at(separator.map_or(title.len(), |range| range.start))
}

/// Removes from each title a first or last part that is in `known_names`, or that most titles of the site, or of the
/// item's top-level directory, have in that position.
pub fn strip_site_names(items: &mut [Item], known_names: &[String]) {
    let mut groups = group_by_section(items);
    groups.push((0..items.len()).collect());
    for is_last_part in [true, false] {
        // Returns the candidate name and the rest of the title.
        let split_name = |title: &str| {
            let separators = find_separators(title);
            let separator = if is_last_part { separators.last() } else { separators.first() }?;
            let (before, after) = (title[..separator.start].to_owned(), title[separator.end..].to_owned());
            Some(if is_last_part { (after, before) } else { (before, after) }).filter(|(_, rest)| !rest.is_empty())
        };
        let splits: Vec<_> = items.iter().map(|item| split_name(&item.title)).collect();
        let mut names: FxHashSet<&String> = known_names.iter().collect();
        for group in &groups {
            let mut counts = FxHashMap::<&String, usize>::default();
            for (name, _) in group.iter().filter_map(|&index| splits[index].as_ref()) {
                *counts.entry(name).or_default() += 1;
            }
            names.extend(counts.into_iter().filter(|&(_, count)| count > 1.max(group.len() / 2)).map(|(name, _)| name));
        }
        for (item, split) in items.iter_mut().zip(&splits) {
            if let Some((_, rest)) = split.as_ref().filter(|(name, _)| names.contains(name)) {
                item.title.clone_from(rest);
            }
        }
    }
}

/// The indices of the items in each directory below the one that all share. A book or manual there may have its own name.
fn group_by_section(items: &[Item]) -> Vec<Vec<usize>> {
    let urls: Vec<ParsedUrl> = items.iter().map(|item| ParsedUrl::new(&item.url)).collect();
    let directory_at = |index: usize, depth: usize| urls[index].full_path().rsplit_once('/')?.0.split('/').nth(depth);
    let is_shared = |&depth: &usize| {
        let first = directory_at(0, depth);
        first.is_some() && (1..items.len()).all(|index| directory_at(index, depth) == first)
    };
    let depth = if items.is_empty() { 0 } else { (0..).take_while(is_shared).count() };
    let mut sections = FxHashMap::<Option<&str>, Vec<usize>>::default();
    for index in 0..items.len() {
        sections.entry(directory_at(index, depth)).or_default().push(index);
    }
    sections.into_values().filter(|section| section.len() >= MIN_SECTION_SIZE).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_the_site_name_from_one_title() {
        for (title, expected) in [
            ("Telescope - Wikipedia", "Telescope"),
            ("Comet found » The Daily Planet Online", "Comet found"),
            ("望远镜_百度百科", "望远镜"),
            ("Mars - what we know about it now", "Mars - what we know about it now"),
            ("Input / output", "Input / output"),
            ("Wi-Fi", "Wi-Fi"),
        ] {
            assert_eq!(split_site_name(title).0, expected);
        }
        assert_eq!(Vec::from_iter(split_title("News: A | B")), ["News: ", "A | ", "B"]);
    }

    #[test]
    fn strips_names_that_are_known_or_that_most_titles_of_a_section_share() {
        let book = (0..5).map(|index| Item::page(format!("/book/{index}"), format!("Chapter {index} - The Book")));
        let posts = (0..6).map(|index| Item::page(format!("/blog/{index}"), format!("Acme / Post - part {index}")));
        let mut items: Vec<Item> = book.chain(posts).chain([Item::page("/about", "About | Acme Inc")]).collect();
        strip_site_names(&mut items, &["Acme Inc".into()]);
        assert_eq!([0, 5, 11].map(|index| &items[index].title), ["Chapter 0", "Post - part 0", "About"]);
    }
}

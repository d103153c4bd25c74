//! Assembles rows, which may be read in any order, into lists.

use crate::{
    interner::TextInterner,
    log::{InteractionKind, Log, LogRow, split_lists},
};
use penchant::internal::MAX_ITEMS;
use std::collections::BTreeMap;

/// Groups the rows of each list, drops inconsistent lists, sorts the log and merges duplicate rows.
pub fn assemble_lists(log: &mut Log, has_actions: bool) {
    let Log { rows, texts, bad_rows, .. } = log;
    let sort_by_list = |rows: &mut [LogRow]| rows.sort_unstable_by_key(|r| (r.user, r.list, r.position, r.line));
    sort_by_list(rows);
    log.counts_from_zero = normalize_positions(rows);
    for list in rows.chunk_by_mut(LogRow::is_in_same_list).filter(|list| !list[0].is_visit()) {
        join_clicks(list, texts, has_actions);
    }
    sort_by_list(rows);
    for list in rows.chunk_by_mut(LogRow::is_in_same_list) {
        match find_inconsistency(list) {
            None => propagate_list_fields(list, texts),
            Some((line, cause)) => {
                bad_rows.record(line, cause);
                bad_rows.count += list.len() - 1;
                list.iter_mut().for_each(|row| row.user = 0);
            }
        }
    }
    rows.retain(|row| row.user != 0);
    // At equal times lists precede visits, because a visit may be the result of a click in the list.
    let time_key = |row: &LogRow| (texts.hash(row.user), row.time, row.is_visit());
    let list_key = |row: &LogRow| (texts.get(row.list).len(), texts.get(row.list));
    let row_key = |row: &LogRow| (row.position, texts.hash(row.item), texts.hash(row.query));
    rows.sort_unstable_by(|a, b| {
        time_key(a).cmp(&time_key(b)).then_with(|| (list_key(a), row_key(a)).cmp(&(list_key(b), row_key(b))))
    });
    rows.dedup_by(|row, kept| {
        let is_duplicate = (time_key(row), row.list, row_key(row)) == (time_key(kept), kept.list, row_key(kept));
        if is_duplicate {
            kept.clicked |= row.clicked;
            kept.kind = kept.kind.max(row.kind);
            kept.dwell_ms = kept.dwell_ms.max(row.dwell_ms);
            kept.sponsored = kept.sponsored.max(row.sponsored);
        }
        is_duplicate
    });
}

/// Takes positions that are the log's values plus 1, and makes them one-based. Returns whether the log is zero-based,
/// which it is if more lists start at 0 than at 1. A list whose items are all at 0 is unordered.
fn normalize_positions(rows: &mut [LogRow]) -> bool {
    for list in rows.chunk_by_mut(LogRow::is_in_same_list) {
        let mut unclicked = list.iter().filter(|row| !row.clicked);
        let has_several_items = unclicked.next().is_some_and(|first| unclicked.any(|row| row.item != first.item));
        if has_several_items && list.iter().all(|row| row.position == 1) {
            list.iter_mut().for_each(|row| row.position = 0);
        }
    }
    let first_position = |list: &[LogRow]| list.iter().map(|row| row.position).find(|&position| position > 0);
    let count_lists_from = |base: u32| split_lists(rows).filter(|list| first_position(list) == Some(base + 1)).count();
    let is_zero_based = count_lists_from(0) > count_lists_from(1);
    if !is_zero_based {
        for list in rows.chunk_by_mut(LogRow::is_in_same_list).filter(|list| first_position(list) > Some(1)) {
            list.iter_mut().for_each(|row| row.position = row.position.saturating_sub(1));
        }
    }
    is_zero_based
}

/// Copies the item and position of each click from its impression, which usually has more fields. Without actions, a
/// click at another position belongs to a second impression of the item. A cart addition or purchase without an
/// impression becomes a visit.
fn join_clicks(list: &mut [LogRow], texts: &TextInterner, has_actions: bool) {
    let get_identifier = |row: &LogRow| texts.get(row.item).split('\0').find(|field| !field.is_empty());
    let mut impressions = BTreeMap::new();
    for row in list.iter().filter(|row| !row.clicked) {
        impressions.insert((get_identifier(row), row.position, texts.hash(row.item)), (row.item, row.position));
    }
    for click in list.iter_mut().filter(|row| row.clicked) {
        let (identifier, position) = (get_identifier(click), click.position);
        let find_between =
            |first, last| impressions.range((identifier, first, 0)..=(identifier, last, u64::MAX)).next();
        let find_anywhere = || find_between(0, u32::MAX).filter(|_| has_actions || position == 0);
        match find_between(position, position).or_else(find_anywhere) {
            Some((_, &impression)) => (click.item, click.position) = impression,
            None if click.kind != InteractionKind::View => (click.list, click.position) = (0, 0),
            None => {}
        }
    }
}

/// The line at which `list` is inconsistent, and the cause. `list` is sorted by position.
fn find_inconsistency(list: &[LogRow]) -> Option<(u32, &'static str)> {
    let is_conflict =
        |[a, b]: &&[LogRow; 2]| a.position > 0 && a.position == b.position && a.item != b.item && a.time != b.time;
    if list.len() > MAX_ITEMS {
        Some((list[MAX_ITEMS].line, "its list has more than 20,000 rows"))
    } else if list[0].position == 0 && list[list.len() - 1].position > 0 {
        Some((list[0].line, "position is empty, though other rows of its list have one"))
    } else {
        let cause = "its list had another item at this position at another time; give each showing its own list value";
        list.array_windows().find(is_conflict).map(|[_, row]| (row.line, cause))
    }
}

/// Gives every row the list's earliest time, and its query, browser and vertical even if only one row had them.
fn propagate_list_fields(list: &mut [LogRow], texts: &TextInterner) {
    let select = |field: fn(&LogRow) -> u32| list.iter().map(field).max_by_key(|&text| texts.hash(text)).unwrap_or(0);
    let (query, browser, vertical) = (select(|row| row.query), select(|row| row.browser), select(|row| row.vertical));
    let time = list.iter().map(|row| row.time).min().unwrap_or(0);
    list.iter_mut().for_each(|row| *row = LogRow { time, query, browser, vertical, ..*row });
}

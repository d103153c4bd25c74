//! A log as one sequence of catalogue items per user, and its split into training and held-out events.

use crate::{InteractionKind, Log};
use penchant::{
    CatalogueEntry, Error, ErrorCode, Item,
    internal::{BLOCK_ITEMS, CatalogueEncoder, CatalogueLoader, DAY, ItemCounts},
};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// Nothing about an item, a term or a pair of items is published unless this many users share it.
pub const MIN_USERS: u32 = 5;
/// Only this many of a user's latest items are used, and each item once. That caps the influence of one user.
const MAX_ITEMS_PER_USER: usize = 300;
/// The latest events that are held out: this fraction of the log, up to this many.
const HELD_OUT_FRACTION: f64 = 0.2;
const MAX_HELD_OUT_EVENTS: usize = 50_000;
/// Of a user with no event among those, one more of their last events is held out per this many, up to the maximum.
const EVENTS_PER_HELD_OUT: usize = 15;
const MAX_HELD_OUT_PER_USER: usize = 5;
const MAX_UNMATCHED_EXAMPLES: usize = 3;

/// A user's first interaction with an item. `kind` is the strongest of all their interactions with it.
#[derive(Clone, Copy)]
pub struct ItemChoice {
    pub time: i64,
    pub item: u32,
    pub kind: InteractionKind,
}

/// How the rows of a log matched the catalogue.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LogMatch {
    pub users: usize,
    pub matched_rows: usize,
    pub unmatched_rows: usize,
    /// The first few lines that match no item.
    pub unmatched_lines: Vec<u32>,
    /// The rows that could not be read, and that `skip_bad_rows` left out.
    pub bad_rows: usize,
}

pub struct Sequences {
    choices: Vec<ItemChoice>,
    /// The end of each user's choices, which are in time order.
    ends: Vec<usize>,
    pub item_count: usize,
}

/// A prefix of each user's sequence.
pub struct SequenceView<'a> {
    pub users: Vec<&'a [ItemChoice]>,
    pub item_count: usize,
    /// The last millisecond of the UTC day on which the view ends.
    pub end_time: i64,
}

impl Sequences {
    /// Returns `InvalidLog` if no row matches an entry.
    pub fn from_log(log: &Log, entries: &[CatalogueEntry]) -> Result<(Self, LogMatch), Error> {
        let find_item = create_item_finder(entries)?;
        let mut sequences = Self { choices: Vec::new(), ends: Vec::new(), item_count: entries.len() };
        let (mut log_match, mut items_by_text, mut positions) =
            (LogMatch::default(), FxHashMap::default(), FxHashMap::default());
        for rows in log.people() {
            let mut rows: Vec<_> = rows.iter().filter(|row| row.clicked).collect();
            // The lines of one order are usually in the order in which they were added.
            rows.sort_by_key(|row| (row.time, row.line));
            let mut choices: Vec<ItemChoice> = Vec::new();
            positions.clear();
            for row in rows {
                let Some(item) = *items_by_text.entry(row.item).or_insert_with(|| find_item(&log.item(row.item)))
                else {
                    log_match.record_unmatched(row.line);
                    continue;
                };
                log_match.matched_rows += 1;
                let position = *positions.entry(item).or_insert(choices.len());
                match choices.get_mut(position) {
                    Some(choice) => choice.kind = choice.kind.max(row.kind),
                    None => choices.push(ItemChoice { time: row.time, item, kind: row.kind }),
                }
            }
            if !choices.is_empty() {
                sequences.choices.extend(&choices[choices.len().saturating_sub(MAX_ITEMS_PER_USER)..]);
                sequences.ends.push(sequences.choices.len());
            }
        }
        (log_match.users, log_match.bad_rows) = (sequences.ends.len(), log.bad_rows.count);
        if log_match.matched_rows == 0 {
            let message = "no row of the log matches an item: its id, url or title must be the item's; \
                           name the right column, as in --column id=HEADING";
            return Err(Error::new(ErrorCode::InvalidLog, message));
        }
        Ok((sequences, log_match))
    }

    pub fn view_all(&self) -> SequenceView<'_> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        SequenceView::new(
            starts.zip(&self.ends).map(|(start, &end)| &self.choices[start..end]).collect(),
            self.item_count,
        )
    }

    /// Returns the sequences without their held-out ends.
    ///
    /// The log's latest events are held out, to show how its signals age. So are the last few events of every other
    /// user, because the latest events alone may come from few users.
    pub fn view_training(&self) -> SequenceView<'_> {
        let mut times: Vec<i64> = self.choices.iter().map(|choice| choice.time).collect();
        let held_out_count = ((HELD_OUT_FRACTION * times.len() as f64) as usize).clamp(1, MAX_HELD_OUT_EVENTS);
        let position = times.len() - held_out_count;
        let cutoff = *times.select_nth_unstable(position).1;
        // Coarse times may put much of the log at the cutoff itself.
        let is_cutoff_held_out = 3 * times.iter().filter(|&&time| time >= cutoff).count() <= times.len();
        let truncate = |choices: &'_ [ItemChoice]| {
            let before_cutoff = choices.partition_point(|choice| choice.time < cutoff + i64::from(!is_cutoff_held_out));
            match choices.len() {
                length @ 3.. if before_cutoff == length => {
                    length - (1 + length / EVENTS_PER_HELD_OUT).min(MAX_HELD_OUT_PER_USER)
                }
                _ => before_cutoff,
            }
        };
        let users = self.view_all().users.into_iter().map(|choices| &choices[..truncate(choices)]);
        SequenceView::new(users.collect(), self.item_count)
    }
}

impl LogMatch {
    fn record_unmatched(&mut self, line: u32) {
        self.unmatched_rows += 1;
        self.unmatched_lines.insert(self.unmatched_lines.partition_point(|&other| other < line), line);
        self.unmatched_lines.truncate(MAX_UNMATCHED_EXAMPLES);
    }
}

/// Returns a function that finds an item of the log as a catalogue would, or by its title if that is all it has.
fn create_item_finder(entries: &[CatalogueEntry]) -> Result<impl Fn(&Item) -> Option<u32>, Error> {
    let (mut encoder, mut loader) = (CatalogueEncoder::new(&[], None), CatalogueLoader::new(None));
    encoder.text_bytes = 0;
    loader.add(encoder.encode_header(entries.len()))?;
    entries.chunks(BLOCK_ITEMS).try_for_each(|block| loader.add(encoder.encode_items(block)?))?;
    let catalogue = loader.finish()?;
    let by_title: FxHashMap<&str, u32> =
        entries.iter().zip(0..).map(|(entry, index)| (&*entry.item.title, index)).collect();
    Ok(move |item: &Item| {
        let has_only_title = item.id.is_empty() && item.url.is_empty();
        catalogue.find_item(item).or_else(|| by_title.get(&*item.title).copied().filter(|_| has_only_title))
    })
}

impl<'a> SequenceView<'a> {
    /// The view ends when the last `MIN_USERS` users were active, so that no one user's event dates it.
    fn new(users: Vec<&'a [ItemChoice]>, item_count: usize) -> Self {
        let mut last_times: Vec<i64> = users.iter().filter_map(|choices| Some(choices.last()?.time)).collect();
        last_times.sort_unstable();
        let last_time = last_times.iter().rev().nth(MIN_USERS as usize - 1).copied().unwrap_or(0);
        Self { users, item_count, end_time: (last_time.div_euclid(DAY) + 1) * DAY - 1 }
    }

    pub fn iter_choices(&self) -> impl Iterator<Item = &'a ItemChoice> {
        self.users.iter().copied().flatten()
    }

    /// Returns the number of users of each item.
    pub fn count_users(&self) -> Vec<u32> {
        let mut counts = vec![0; self.item_count];
        self.iter_choices().for_each(|choice| counts[choice.item as usize] += 1);
        counts
    }

    /// Returns each item's users in each window, weighted by kind relative to the log's mean.
    pub fn count_windows(&self) -> Vec<ItemCounts> {
        let (total_weight, choice_count) = self
            .iter_choices()
            .fold((0.0, 0.0), |(sum, count), choice| (sum + f64::from(choice.kind.weight()), count + 1.0));
        let (mean_weight, mut windows) = ((total_weight / choice_count) as f32, vec![[(0, 0.0); 3]; self.item_count]);
        for choice in self.iter_choices() {
            let age_days = self.end_time.saturating_sub(choice.time) / DAY;
            let counts = windows[choice.item as usize].iter_mut().zip(ItemCounts::WINDOW_DAYS);
            for ((user_count, weight), _) in counts.filter(|&(_, window_days)| age_days < window_days) {
                (*user_count, *weight) = (*user_count + 1, *weight + choice.kind.weight() / mean_weight);
            }
        }
        let publish = |(user_count, weight): (u32, f32)| if user_count >= MIN_USERS { weight } else { 0.0 };
        windows.into_iter().map(|counts| ItemCounts::new(counts.map(publish))).collect()
    }
}

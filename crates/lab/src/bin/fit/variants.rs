//! Derives further tasks from the logs, so that the networks cannot separate them by irrelevant properties.

use crate::task::{Histories, ReplayStep};
use penchant::{
    Event, Kind,
    internal::{combine_hashes, compute_position_log_odds},
};

/// The list length that `order_feeds` produces.
const ROW_COUNT: usize = 10;

/// Removes the middle third of `search-aside`, whose histories are licensed for research only.
pub fn remove_restricted(mut histories: Histories) -> Histories {
    histories.drain(histories.len() / 3..histories.len() / 3 * 2);
    histories
}

/// Removes the text of visited items, as in a history that was imported from a browser.
pub fn remove_visit_text(mut histories: Histories) -> Histories {
    let events = histories.iter_mut().flatten().map(|step| &mut step.event).filter(|event| event.kind == Kind::Visit);
    events.flat_map(|event| &mut event.items).for_each(|item| item.text.clear());
    histories
}

/// Converts each feed to an ordered list, with the opened item at a position drawn from the click model.
pub fn order_feeds(histories: Histories) -> Histories {
    let odds: Vec<f32> = (0..ROW_COUNT).map(|position| compute_position_log_odds(position).exp()).collect();
    let mut random = (0..).map(|index| combine_hashes(index, 3) as f32 / u32::MAX as f32 * odds.iter().sum::<f32>());
    let mut convert_step = |mut step: ReplayStep| {
        let list = &mut step.event;
        if list.kind != Kind::List {
            return vec![step];
        }
        let (opened, mut remainder) = (list.items.remove(list.clicked[0]), random.next().unwrap_or_default());
        let position = odds.iter().position(|odds| {
            remainder -= odds;
            remainder < 0.0
        });
        let position = position.unwrap_or(0).min(list.items.len());
        list.items.truncate(ROW_COUNT - 1);
        list.items.insert(position, opened.clone());
        (list.ordered, list.clicked) = (true, vec![position]);
        let visit = step.is_learned.then(|| ReplayStep { event: Event::visit(opened, list.time), is_learned: true });
        [ReplayStep { is_learned: false, ..step }].into_iter().chain(visit).collect()
    };
    histories.into_iter().map(|steps| steps.into_iter().flat_map(&mut convert_step).collect()).collect()
}

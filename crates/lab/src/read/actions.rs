//! The `action` column of a log that has one row for each event.

use super::{columns::normalize_name, errors::invalid_option};
use crate::log::InteractionKind;
use penchant::{Error, internal::truncate_utf8};
use std::collections::BTreeMap;

/// The number of distinct ignored action names that are counted separately.
const MAX_IGNORED_NAMES: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum LogAction {
    Impression,
    Click,
    Visit,
    Cart,
    Purchase,
    Ignore,
}

/// Each action with its name, and its aliases in analytics tools and shop platforms.
#[rustfmt::skip]
const ACTIONS: [(LogAction, &str, &str); 6] = [
    (LogAction::Impression, "impression", "impressions shown show view_item_list item_impression result_impression"),
    (LogAction::Click, "click", "clicked click_through item_click result_click product_click product_clicked select_item"),
    (LogAction::Visit, "visit", "page_view page_viewed view_item item_view product_view product_viewed view_product view_content detail_view detail_page_view"),
    (LogAction::Cart, "cart", "add_to_cart added_to_cart cart_add add_to_basket add_to_bag product_added product_added_to_cart add_to_wishlist"),
    (LogAction::Purchase, "purchase", "purchased buy bought order ordered transaction order_completed order_placed placed_order ordered_product checkout_completed purchase_complete"),
    (LogAction::Ignore, "ignore", ""),
];

/// Names that mean a visit outside a list. Inside a list they may mean an impression or a click, so they are unknown.
const UNLISTED_VISIT_NAMES: [&str; 5] = ["view", "viewed", "read", "watch", "play"];

impl LogAction {
    pub fn interaction_kind(self) -> InteractionKind {
        match self {
            Self::Cart => InteractionKind::Cart,
            Self::Purchase => InteractionKind::Purchase,
            _ => InteractionKind::View,
        }
    }
}

/// Maps the log's action names to actions, and counts them.
pub struct ActionParser {
    /// Keyed by normalized name.
    actions: BTreeMap<String, LogAction>,
    has_overrides: bool,
    counts: [usize; ACTIONS.len()],
    /// Row counts of the action names that were ignored.
    pub ignored_counts: BTreeMap<String, usize>,
}

impl ActionParser {
    /// `overrides` are the `--action` pairs: the log's name for an action, and a name from `ACTIONS`.
    pub fn new(overrides: &[(String, String)]) -> Result<Self, Error> {
        let mut actions = BTreeMap::new();
        for (action, name, aliases) in ACTIONS {
            actions.extend(aliases.split_whitespace().chain([name]).map(|name| (normalize_name(name), action)));
        }
        for (alias, target) in overrides {
            let (action, ..) =
                ACTIONS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(target)).ok_or_else(|| {
                    let names = ACTIONS.map(|(_, name, _)| name).join(", ");
                    invalid_option(format!("--action must be NAME=KIND, where KIND is one of: {names}"))
                })?;
            actions.insert(normalize_name(alias), *action);
        }
        Ok(Self { actions, has_overrides: !overrides.is_empty(), counts: [0; _], ignored_counts: BTreeMap::new() })
    }

    /// `has_list` is whether the row has a value in the list column.
    pub fn parse(&mut self, name: &str, has_list: bool) -> LogAction {
        let normalized = normalize_name(name);
        let action = match self.actions.get(&normalized) {
            Some(&action) => action,
            None if !has_list && UNLISTED_VISIT_NAMES.contains(&&*normalized) => LogAction::Visit,
            None => LogAction::Ignore,
        };
        self.counts[action as usize] += 1;
        if action == LogAction::Ignore {
            let name = if name.is_empty() { "(none)" } else { truncate_utf8(name, 40) };
            let is_named = self.ignored_counts.len() < MAX_IGNORED_NAMES || self.ignored_counts.contains_key(name);
            *self.ignored_counts.entry(if is_named { name } else { "(other)" }.into()).or_default() += 1;
        }
        action
    }

    pub fn has_parsed_any(&self) -> bool {
        self.counts.iter().any(|&count| count > 0)
    }

    /// Returns a message if a required action never occurs and one of the ignored names may stand for it. Every log
    /// requires an interaction. If `has_lists`, impressions and clicks also require each other.
    pub fn find_ambiguity(&self, has_lists: bool) -> Option<String> {
        if self.has_overrides || self.ignored_counts.is_empty() {
            return None;
        }
        let [impression, click, visit, cart, purchase, _] = self.counts.map(|count| count > 0);
        let (meaning, kind) = if has_lists && impression && !click {
            ("click", "click")
        } else if !(click || visit || cart || purchase) {
            ("click, visit, cart or purchase", if has_lists { "click" } else { "visit" })
        } else if has_lists && click && !impression {
            ("impression", "impression")
        } else {
            return None;
        };
        let names = self.ignored_counts.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        Some(format!("no action is known to mean {meaning}; say which does, as in --action NAME={kind}, of: {names}"))
    }
}

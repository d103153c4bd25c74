//! The columns of a log, and the mapping from the log's headings to them.

use super::errors::invalid_option;
use penchant::Error;
use xxhash_rust::xxh64::xxh64;

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    User,
    Time,
    Id,
    Url,
    Title,
    List,
    Query,
    Position,
    Text,
    Tags,
    Clicked,
    Action,
    DwellMs,
    DwellS,
    Browser,
    Vertical,
    Sponsored,
    OrderId,
    Quantity,
}

/// The columns that can identify an item. A log needs one of them.
pub const ITEM_COLUMNS: [Column; 3] = [Column::Id, Column::Url, Column::Title];

/// Each column with its name, its aliases, and its fallback aliases. An alias applies if no heading has the name, and a
/// fallback alias if no heading has an alias either. The dotted aliases are those of User Behavior Insights.
#[rustfmt::skip]
const COLUMNS: [(Column, &str, &str, &str); 19] = [
    (Column::User, "user", "user_id uid visitor_id client_id customer_id user_pseudo_id anonymous_id distinct_id user_token", "customer visitor username member_id account_id buyer_id reader_id person_id email customer_email"),
    (Column::Time, "time", "timestamp ts datetime event_time event_timestamp created_at", "date event_date order_date order_time ordered_at invoice_date purchase_date purchased_at viewed_at visited_at"),
    (Column::Id, "id", "item_id product_id doc_id document_id article_id object_id sku event_attributes.object.object_id", "post_id content_id page_id video_id movie_id book_id stock_code product_code product_sku item_sku lineitem_sku asin"),
    (Column::Url, "url", "item_url result_url product_url doc_url href", "page_url page_path page_location article_url post_url document_url content_url link_url permalink"),
    (Column::Title, "title", "item_title item_name result_title product_title product_name doc_title headline", "page_title page_name article_title post_title document_title content_title video_title lineitem_name"),
    (Column::List, "list", "list_id search_id query_id serp_id request_id", ""),
    (Column::Query, "query", "q search_query search_term user_query query_text", ""),
    (Column::Position, "position", "rank pos ordinal result_position result_rank item_position item_list_index event_attributes.position.ordinal", ""),
    (Column::Text, "text", "snippet description summary item_text event_attributes.object.description", ""),
    (Column::Tags, "tags", "tag categories item_tags", ""),
    (Column::Clicked, "clicked", "click clicks is_click is_clicked was_clicked", ""),
    (Column::Action, "action", "action_name event event_name event_type", "action_type interaction_type"),
    (Column::DwellMs, "dwell_ms", "dwell_time_ms", ""),
    (Column::DwellS, "dwell_s", "dwell_sec dwell_seconds dwell_time_s dwell_time_seconds", ""),
    (Column::Browser, "browser", "browser_name", ""),
    (Column::Vertical, "vertical", "search_type", ""),
    (Column::Sponsored, "sponsored", "is_sponsored is_ad", ""),
    (Column::OrderId, "order_id", "order_number order_no invoice invoice_no invoice_id invoice_number transaction_id", ""),
    (Column::Quantity, "quantity", "qty item_quantity lineitem_quantity", ""),
];

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        COLUMNS.iter().map(|&(column, ..)| column)
    }

    pub fn name(self) -> &'static str {
        COLUMNS[self as usize].1
    }

    pub fn has_alias(self, heading: &str) -> bool {
        contains_name(COLUMNS[self as usize].2, heading)
    }

    pub fn has_fallback_alias(self, heading: &str) -> bool {
        contains_name(COLUMNS[self as usize].3, heading)
    }
}

fn contains_name(names: &str, heading: &str) -> bool {
    names.split_whitespace().any(|name| normalize_chars(name).eq(normalize_chars(heading)))
}

fn normalize_chars(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Gives "Dwell (ms)", "dwellMs" and "dwell_ms" the same form.
pub fn normalize_name(name: &str) -> String {
    normalize_chars(name).collect()
}

/// A heading of a table, or the dotted path of a JSON field.
pub struct Heading {
    pub name: String,
    /// Hash of the normalized name.
    pub key: u64,
    /// The columns that it maps to; empty if it is ignored.
    pub columns: Vec<Column>,
}

pub fn has_column(headings: &[Heading], column: Column) -> bool {
    headings.iter().any(|heading| heading.columns.contains(&column))
}

/// The `--column` overrides, indexed by column: a heading, or the empty string to disable the column.
pub struct ColumnMapping([Option<String>; COLUMNS.len()]);

impl ColumnMapping {
    pub fn new(overrides: &[(String, String)]) -> Result<Self, Error> {
        let mut mapping = Self(Default::default());
        for (name, heading) in overrides {
            let column = Column::all().find(|column| contains_name(column.name(), name)).ok_or_else(|| {
                let names: Vec<_> = Column::all().map(Column::name).collect();
                invalid_option(format!("--column takes one of: {}", names.join(", ")))
            })?;
            mapping.0[column as usize] = Some(heading.trim().into());
        }
        Ok(mapping)
    }

    /// Disables `column` unless it has an override.
    pub fn disable_by_default(&mut self, column: Column) {
        self.0[column as usize].get_or_insert_default();
    }

    pub fn is_overridden(&self, column: Column) -> bool {
        self.0[column as usize].is_some()
    }

    pub fn is_disabled(&self, column: Column) -> bool {
        self.0[column as usize].as_deref() == Some("")
    }

    /// Whether `heading` is the column's name or its override. An override may be a suffix of a dotted path.
    fn matches_exactly(&self, column: Column, heading: &str) -> bool {
        let Some(expected) = &self.0[column as usize] else { return contains_name(column.name(), heading) };
        let normalized = normalize_name(expected);
        let matches =
            |name: &str| name.trim() == expected || (!normalized.is_empty() && normalize_name(name) == normalized);
        let mut suffixes = heading.match_indices('.').map(|(index, _)| &heading[index + 1..]);
        !expected.is_empty() && (matches(heading) || suffixes.any(matches))
    }

    /// Maps each of `names` to its columns.
    pub fn resolve_headings(&self, names: &[impl AsRef<str>]) -> Vec<Heading> {
        let create_heading = |name: &str| Heading {
            name: name.trim().into(),
            key: xxh64(Some(normalize_name(name)).filter(|key| !key.is_empty()).unwrap_or(name.into()).as_bytes(), 0),
            columns: Column::all().filter(|&column| self.matches_exactly(column, name)).collect(),
        };
        let mut headings: Vec<_> = names.iter().map(|name| create_heading(name.as_ref())).collect();
        for matches in [Column::has_alias, Column::has_fallback_alias] {
            let unmapped: Vec<_> =
                Column::all().filter(|&column| !self.is_overridden(column) && !has_column(&headings, column)).collect();
            for heading in headings.iter_mut().filter(|heading| heading.columns.is_empty()) {
                heading.columns.extend(unmapped.iter().find(|&&column| matches(column, &heading.name)));
            }
        }
        // Both `action` and `clicked` say whether a row was clicked. `clicked` wins unless `action` has an override.
        let prefers_action = self.is_overridden(Column::Action) && has_column(&headings, Column::Action);
        if prefers_action || has_column(&headings, Column::Clicked) {
            let unused = if prefers_action { Column::Clicked } else { Column::Action };
            headings.iter_mut().for_each(|heading| heading.columns.retain(|&column| column != unused));
        }
        headings
    }

    /// The required and overridden columns for which `is_present` is false. `Id` stands for any of `ITEM_COLUMNS`.
    pub fn find_missing(&self, is_present: impl Fn(Column) -> bool) -> Vec<Column> {
        let has_item = ITEM_COLUMNS.into_iter().any(&is_present);
        let is_required = |column| match column {
            Column::User | Column::Time => true,
            Column::Id if !has_item => true,
            _ => self.is_overridden(column) && !self.is_disabled(column),
        };
        Column::all().filter(|&column| is_required(column) && !is_present(column)).collect()
    }
}

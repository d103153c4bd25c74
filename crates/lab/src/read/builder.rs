//! Parses raw rows into a `Log`, and decides whether the log is usable.

use super::{
    actions::{ActionParser, LogAction},
    columns::{Column, ColumnMapping, ITEM_COLUMNS},
    errors::invalid_log,
    lists::assemble_lists,
    raw_row::RawRow,
    schema::ObservedSchema,
    time::{DateOrder, TimeParser},
    values::parse_tags,
};
use crate::{
    host::Host,
    log::{BadRows, InteractionKind, Log, LogRow, split_lists},
};
use penchant::{Error, Item, internal::truncate_utf8};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

const MAX_ROWS: usize = 10_000_000;

/// How to read a log.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ReadOptions {
    /// Pairs of a column name and the log's heading for it. An empty heading disables the column.
    pub columns: Vec<(String, String)>,
    /// Pairs of the log's name for an action, and `impression`, `click`, `visit`, `cart`, `purchase` or `ignore`.
    pub actions: Vec<(String, String)>,
    /// How to read a date such as 01/02/2024 if no other row determines the order.
    pub dates: Option<DateOrder>,
    /// Skips malformed rows instead of refusing the log.
    pub skip_bad_rows: bool,
    /// Keeps only the rows of items that were opened or bought, each as a visit. Rows without a user or an item, such as
    /// guest orders and shipping charges, are counted and left out.
    pub interactions_only: bool,
}

impl ReadOptions {
    pub(super) fn create_column_mapping(&self) -> Result<ColumnMapping, Error> {
        use Column::{Browser, List, Position, Query, Sponsored, Tags, Text, Vertical};
        let mut mapping = ColumnMapping::new(&self.columns)?;
        if self.interactions_only {
            for column in [List, Position, Query, Text, Tags, Browser, Vertical, Sponsored] {
                mapping.disable_by_default(column);
            }
        }
        Ok(mapping)
    }
}

pub struct LogBuilder<'a> {
    log: Log,
    options: &'a ReadOptions,
    mapping: &'a ColumnMapping,
    time_parser: TimeParser<'a>,
    action_parser: ActionParser,
    schema: ObservedSchema,
    /// Records without an item column. In a log of actions they are another record type, such as a query.
    itemless_rows: BadRows,
    /// The schema of the rows that were left out before `schema` saw them.
    unused_schema: ObservedSchema,
    /// The number of bad rows that were, or may have been, the first row of a list.
    bad_first_row_count: usize,
    /// The number of bad rows that were, or may have been, clicked in a list.
    bad_click_count: usize,
}

impl<'a> LogBuilder<'a> {
    pub fn new(options: &'a ReadOptions, mapping: &'a ColumnMapping, host: &'a dyn Host) -> Result<Self, Error> {
        Ok(Self {
            log: Log::default(),
            options,
            mapping,
            time_parser: TimeParser::new(options.dates, host),
            action_parser: ActionParser::new(&options.actions)?,
            schema: ObservedSchema::default(),
            itemless_rows: BadRows::default(),
            unused_schema: ObservedSchema::default(),
            bad_first_row_count: 0,
            bad_click_count: 0,
        })
    }

    pub fn add_row(&mut self, line: u32, row: Result<RawRow, String>) -> Result<(), Error> {
        if let Err(cause) = row.and_then(|row| self.try_add_row(line, &row)) {
            self.log.bad_rows.record(line, &cause);
        }
        if self.log.rows.len() > MAX_ROWS {
            return Err(invalid_log("the log has more than 10 million rows"));
        }
        Ok(())
    }

    fn try_add_row(&mut self, line: u32, row: &RawRow) -> Result<(), String> {
        let has_list = row.get_identifier(Column::List) != Ok("");
        let action = row.has(Column::Action).then(|| self.action_parser.parse(row.get_text(Column::Action), has_list));
        if action == Some(LogAction::Ignore) {
            return Ok(());
        } else if action.is_none() && !ITEM_COLUMNS.into_iter().any(|column| row.has(column)) {
            self.itemless_rows.record(line, "it has no id, url or title; name its heading, as in --column id=HEADING");
            self.unused_schema.record_row(row, true);
            return Ok(());
        }
        let clicked = match action {
            Some(action) => Ok(Some(action != LogAction::Impression)),
            None => row.parse_bool(Column::Clicked),
        };
        let is_listed = has_list && action != Some(LogAction::Visit);
        self.schema.record_row(row, clicked.as_ref().is_ok_and(|clicked| clicked.unwrap_or(!is_listed)));

        // Outside a list a row is a visit, unless it says that the item was only shown.
        let is_unclicked = clicked == Ok(Some(false)) || (clicked == Ok(None) && row.has(Column::Clicked));
        if let Some(count) = self.find_left_out_counter(row, is_unclicked) {
            *count += 1;
            return Ok(());
        } else if is_unclicked && !is_listed && (action.is_some() || row.parse_position().is_ok_and(|p| p > Some(1))) {
            return Err("list is empty, though the item was shown and not clicked".into());
        }
        let kind = match action {
            Some(action) => action.interaction_kind(),
            None if !is_listed && row.is_order_line() => InteractionKind::Purchase,
            None => InteractionKind::View,
        };
        let parsed = clicked.clone().and_then(|clicked| self.parse_row(line, row, is_listed, clicked, kind));
        if parsed.is_err() && is_listed {
            self.bad_first_row_count += usize::from(!matches!(row.parse_position(), Ok(None | Some(2..))));
            self.bad_click_count += usize::from(!matches!(clicked, Ok(None | Some(false))));
        }
        self.log.rows.push(parsed?);
        Ok(())
    }

    /// If `row` is valid but of no use, returns the counter for the reason.
    fn find_left_out_counter(&mut self, row: &RawRow, is_unclicked: bool) -> Option<&mut usize> {
        let (left_out, interactions_only) = (&mut self.log.left_out, self.options.interactions_only);
        if is_unclicked && (interactions_only || self.mapping.is_disabled(Column::List)) {
            Some(&mut left_out.unclicked)
        } else if row.is_refund() {
            Some(&mut left_out.refunds)
        } else if interactions_only && row.get_non_null(Column::User).is_none() {
            Some(&mut left_out.without_user)
        } else if interactions_only && ITEM_COLUMNS.into_iter().all(|column| row.get_non_null(column).is_none()) {
            Some(&mut left_out.without_item)
        } else {
            None
        }
    }

    fn parse_row(
        &mut self,
        line: u32,
        row: &RawRow,
        is_listed: bool,
        clicked: Option<bool>,
        kind: InteractionKind,
    ) -> Result<LogRow, String> {
        let (user, id) = (row.get_identifier(Column::User)?, row.get_identifier(Column::Id)?);
        let (list, position) =
            if is_listed { (row.get_identifier(Column::List)?, row.parse_position()?) } else { ("", None) };
        let [url, title, text] = [Column::Url, Column::Title, Column::Text].map(|column| row.get_text(column));
        if user.is_empty() {
            return Err("user is empty".into());
        } else if [id, url, title] == [""; 3] {
            return Err("id, url and title are all empty".into());
        }
        let mut intern = |text: &str| match truncate_utf8(text, Item::NAME_BYTES) {
            text if text.is_ascii() => self.log.texts.add(text),
            text => self.log.texts.add(&text.nfc().collect::<String>()),
        };
        Ok(LogRow {
            line,
            dwell_ms: row.parse_dwell_ms()?,
            sponsored: row.parse_bool(Column::Sponsored)?,
            time: self.time_parser.parse(row.get_text(Column::Time), line)?,
            user: intern(user),
            list: intern(list),
            query: intern(truncate_utf8(row.get_text(Column::Query), Item::TITLE_BYTES)),
            browser: intern(row.get_text(Column::Browser)),
            vertical: intern(row.get_text(Column::Vertical)),
            item: self.log.add_item([id, url, title, text], &parse_tags(row.get_text(Column::Tags))),
            // Assumes zero-based positions. `assemble_lists` corrects that.
            position: position.map_or(0, |position| position + 1),
            clicked: clicked == Some(true) || !is_listed,
            kind,
        })
    }

    pub fn finish(self) -> Result<Log, Error> {
        let Self { mut log, options, mapping, time_parser, action_parser, itemless_rows, .. } = self;
        let schema = if self.schema.is_empty() { self.unused_schema } else { self.schema };
        let mut ambiguities = schema.find_ambiguities(mapping, options.interactions_only);
        ambiguities.extend(action_parser.find_ambiguity(schema.is_filled(Column::List)));
        if !ambiguities.is_empty() {
            return Err(invalid_log(ambiguities.join("\n")));
        }
        for (line, time) in time_parser.finish().map_err(invalid_log)? {
            if let Ok(index) = log.rows.binary_search_by_key(&line, |row| row.line) {
                log.rows[index].time = time;
            }
        }
        assemble_lists(&mut log, action_parser.has_parsed_any());
        if action_parser.has_parsed_any() {
            log.left_out.without_item += itemless_rows.count;
        } else {
            log.bad_rows.merge(itemless_rows);
        }
        (log.columns, log.left_out.actions) = (schema.summarize_columns(), action_parser.ignored_counts);

        let (count, examples) = (log.bad_rows.count, log.bad_rows.first.join("\n"));
        let rows = if count == 1 { "row" } else { "rows" };
        let bias = find_bias(&log, self.bad_click_count, self.bad_first_row_count);
        Err(invalid_log(match (count, log.rows.is_empty(), bias) {
            (0, true, _) if schema.is_empty() => "the log has no rows".into(),
            (0, true, _) => "the log has no row in which a user opened or bought an item".into(),
            (_, true, _) => format!("no row can be read:\n{examples}"),
            (_, _, Some(category)) => format!(
                "{count} rows cannot be read. Skipping them would bias the result, as they hold many of the {category}:\n{examples}"
            ),
            (1.., ..) if !options.skip_bad_rows => {
                format!("{count} {rows} cannot be read (pass --skip-bad-rows to continue):\n{examples}")
            }
            _ => return Ok(log),
        }))
    }
}

/// The category of rows of which at least 5, and more than a fifth, are bad.
fn find_bias(log: &Log, bad_click_count: usize, bad_first_row_count: usize) -> Option<&'static str> {
    let click_count = log.rows.iter().filter(|row| row.clicked && !row.is_visit()).count();
    [
        (bad_click_count, bad_click_count + click_count, "clicks"),
        (bad_first_row_count, split_lists(&log.rows).count(), "top results"),
    ]
    .into_iter()
    .find_map(|(bad_count, total, category)| (bad_count >= 5 && 5 * bad_count > total).then_some(category))
}

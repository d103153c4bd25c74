//! The public interface of a profile: [`Profile`] for Rust programs, and the options that JavaScript passes.

pub mod options;
mod summary;

pub use summary::Summary;

use crate::{
    Catalogue, Error, Event, Item, Meaning, Recalled, RecommendOptions,
    engine::{
        DeletionTarget, Engine, EventBatch, ExportScope, HistoryEntry, Importer, Limits, Report, Selection, Trial,
    },
    event::{DAY, MAX_TIME},
    rank::{Decision, RankOptions, Ranked, Reason},
    rules::{Rule, Settings, SettingsChange},
    storage::backend::never_yield,
};
use std::{
    pin::pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

/// One person's events and the model that follows from them, in memory. Keep it with [`export`](Self::export).
///
/// It reads no clock. Until [`set_time`](Self::set_time) is called, the latest event's time stands for the present, so
/// that a log replays exactly.
pub struct Profile {
    engine: Engine,
    now: i64,
    /// `now` before it last jumped so far ahead that the time of the event may be wrong.
    time_before_jump: Option<i64>,
}

/// Runs an operation on a memory store, whose futures are always ready.
fn block_on<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("a memory store answers at once"),
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self::new(None, Limits::default())
    }
}

impl Profile {
    /// An empty profile. Profiles may share a meaning pack.
    pub fn new(meaning: Option<Arc<Meaning>>, limits: Limits) -> Self {
        let mut engine = Engine::new(never_yield(), meaning, limits, 0.0);
        engine.has_clock = false;
        block_on(engine.open(None, 0));
        Self { engine, now: 0, time_before_jump: None }
    }

    /// Says what time it is, in Unix milliseconds. From then on only this call moves the present: activity expires by
    /// it, and new events count as newer than those that are dated ahead of it.
    pub fn set_time(&mut self, now: i64) {
        (self.now, self.engine.has_clock) = (now.clamp(-MAX_TIME, MAX_TIME), true);
        block_on(self.engine.refresh(self.now));
    }

    /// Learns all the events or, if one is invalid, none. They may arrive in any order.
    pub fn learn(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), Error> {
        let events: Vec<Event> = events.into_iter().collect();
        let (now, time_before_jump) = self.infer_present(&events);
        let mut batch = EventBatch::default();
        for event in events {
            self.engine.stage_event(&mut batch, event, now)?;
        }
        (self.now, self.time_before_jump) = (now, time_before_jump);
        block_on(self.engine.learn(batch, now));
        Ok(())
    }

    /// Returns the values of `now` and `time_before_jump` after `events`.
    fn infer_present(&self, events: &[Event]) -> (i64, Option<i64>) {
        let latest = events.iter().map(|event| event.time.clamp(-MAX_TIME, MAX_TIME)).max();
        let Some(latest) = latest.filter(|_| !self.engine.has_clock) else { return (self.now, self.time_before_jump) };
        let max_step = self.engine.limits.retention_ms.map_or(i64::MAX, |retention| retention.max(30 * DAY) / 2);
        if latest - self.now > max_step && self.events() > 0 {
            (latest, Some(self.now))
        } else if self.time_before_jump.is_some_and(|before| (0..max_step).contains(&(latest - before))) {
            // The events continue from before the jump.
            (latest, None)
        } else {
            (latest.max(self.now), self.time_before_jump)
        }
    }

    /// Every item exactly once, best first. An empty profile gives the order that came in.
    pub fn rank(&self, items: &[Item], options: &RankOptions) -> Result<Vec<Ranked>, Error> {
        self.engine.ranker(&self.engine.view()).rank(items, options)
    }

    /// [`rank`](Self::rank), with each row's reasons, the largest effect first.
    pub fn explain(&self, items: &[Item], options: &RankOptions) -> Result<Vec<(Ranked, Vec<Reason>)>, Error> {
        self.engine.ranker(&self.engine.view()).explain(items, options)
    }

    /// The best of a whole catalogue, with reasons: nothing that was opened, no repeats, and each interest in its turn.
    /// A row's `from` is its index in the catalogue.
    pub fn recommend(
        &self,
        catalogue: &Catalogue,
        options: &RecommendOptions,
    ) -> Result<Vec<(Ranked, Vec<Reason>)>, Error> {
        self.engine.ranker(&self.engine.view()).recommend(catalogue, options, None)
    }

    /// [`Profile::recommend`] among the items whose index in the catalogue passes `filter`.
    pub fn recommend_filtered(
        &self,
        catalogue: &Catalogue,
        options: &RecommendOptions,
        filter: impl Fn(usize) -> bool,
    ) -> Result<Vec<(Ranked, Vec<Reason>)>, Error> {
        self.engine.ranker(&self.engine.view()).recommend(catalogue, options, Some(&filter))
    }

    /// [`Profile::rank`] with the signals that `catalogue` learned from a site's log, for the items that it holds.
    pub fn rank_with_catalogue(
        &self,
        items: &[Item],
        catalogue: &Catalogue,
        options: &RankOptions,
    ) -> Result<Vec<Ranked>, Error> {
        let (view, mut options) = (self.engine.view(), options.clone());
        let ranker = self.engine.ranker(&view);
        ranker.add_catalogue_scores(catalogue, items, &mut options, false);
        ranker.rank(items, &options)
    }

    /// P(u|d), or P(u|d,q) when `query` is not empty. 0.5 when nothing is known.
    pub fn interest(&self, item: &Item, query: &str, time: i64) -> f32 {
        self.engine.ranker(&self.engine.view()).interest(item, query, time)
    }

    /// Each item's deciding rule and its like or dislike, even while personalisation is off.
    pub fn decisions(&self, items: &[Item]) -> Vec<Decision> {
        self.engine.ranker(&self.engine.view()).decisions(items)
    }

    /// At most `limit` pages that the person opened, found by words in any order, begun or mistyped, and with a pack by
    /// meaning. They are ordered by relevance and revisit probability at `time`. An empty query uses only the latter.
    pub fn recall(&self, query: &str, limit: usize, time: i64) -> Vec<Recalled> {
        block_on(self.engine.recall(query, limit, time, self.now)).expect("memory can be read")
    }

    /// How many events it holds.
    pub fn events(&self) -> u64 {
        self.engine.status().events
    }

    /// The interests, sites, words and topics that it has learned.
    pub fn summary(&self) -> Summary {
        block_on(self.engine.summary(self.now))
    }

    /// The score of interleaved lists.
    pub fn trial(&self) -> Trial {
        self.engine.trial()
    }

    /// The standing rules, oldest first.
    pub fn rules(&self) -> Vec<Rule> {
        self.engine.rules()
    }

    /// Adds rules, replacing any with the same target.
    pub fn set_rules(&mut self, rules: Vec<Rule>) -> Result<(), Error> {
        block_on(self.engine.set_rules(rules, self.now)).map(drop)
    }

    /// Removes the rules about the same things as these.
    pub fn remove_rules(&mut self, rules: Vec<Rule>) -> Result<(), Error> {
        block_on(self.engine.remove_rules(rules, self.now)).map(drop)
    }

    /// Lifts items about `words` until the interest is removed.
    pub fn add_interest(&mut self, words: &str) -> Result<(), Error> {
        block_on(self.engine.add_interest(words, self.now)).map(drop)
    }

    /// Drops an added interest of the [`summary`](Self::summary), or stops learning from the events behind a learned one.
    pub fn remove_interest(&mut self, id: &str) -> Result<(), Error> {
        block_on(self.engine.remove_interest(id, self.now)).map(drop)
    }

    /// The current settings.
    pub fn settings(&self) -> Settings {
        self.engine.view().state.settings.clone()
    }

    /// Changes the settings that `change` names.
    pub fn configure(&mut self, change: SettingsChange) -> Result<(), Error> {
        block_on(self.engine.configure(change, self.now)).map(drop)
    }

    /// Removes the selected events and rows, and all that was learned from them. Returns how many events changed.
    pub fn forget(&mut self, selection: Selection) -> Result<u64, Error> {
        block_on(self.engine.forget(DeletionTarget::Selected(selection.into()), self.now))
    }

    /// What [`forget`](Self::forget) would return. It changes nothing.
    pub fn count_forget(&self, selection: Selection) -> Result<u64, Error> {
        block_on(self.engine.count_forget(DeletionTarget::Selected(selection.into()), self.now))
    }

    /// Hides what [`forget`](Self::forget) would remove from the model, the history and exports, but keeps it stored.
    /// [`Selection::quarantined`] selects it again.
    pub fn quarantine(&mut self, selection: Selection) -> Result<(), Error> {
        block_on(self.engine.quarantine(selection, self.now)).map(drop)
    }

    /// Makes all quarantined rows count again.
    pub fn release_quarantine(&mut self) {
        block_on(self.engine.release_quarantine(self.now)).expect("a memory store is writable");
    }

    /// Removes all events, rules and interests. An export can restore them, except what was forgotten or removed
    /// before. The settings stay. Returns how many events there were.
    pub fn wipe(&mut self) -> u64 {
        block_on(self.engine.forget(DeletionTarget::Everything, self.now)).expect("a memory store is writable")
    }

    /// Like [`wipe`](Self::wipe), but no export restores anything, and a later export repeats the wipe in the profile
    /// that imports it.
    pub fn wipe_everywhere(&mut self) -> u64 {
        block_on(self.engine.forget(DeletionTarget::EverythingEverywhere, self.now))
            .expect("a memory store is writable")
    }

    /// At most `limit` of the selected events, newest first. For the next page, pass the last entry's `cursor` as `after`.
    pub fn history(&self, selection: Selection, limit: usize, after: Option<&str>) -> Result<Vec<HistoryEntry>, Error> {
        block_on(self.engine.history(selection, limit, after, self.now))
    }

    /// The events, rules, interests and settings as readable text.
    pub fn export(&self) -> String {
        let mut text = String::new();
        let exported = self.engine.export(ExportScope::Everything, "", self.now, |line| text.push_str(line));
        block_on(exported).expect("a memory store is readable");
        text
    }

    /// Merges an export. A truncated, corrupted or newer one is rejected whole.
    pub fn import(&mut self, text: &str) -> Result<Report, Error> {
        block_on(self.engine.import(parse_export(text)?, self.now))
    }

    /// What [`import`](Self::import) would return. It changes nothing.
    pub fn preview_import(&self, text: &str) -> Result<Report, Error> {
        block_on(self.engine.preview_import(parse_export(text)?, self.now))
    }
}

fn parse_export(text: &str) -> Result<Importer, Error> {
    let mut importer = Importer::default();
    importer.read_lines(text).map(|()| importer)
}

//! Reads and changes rules, interests, settings and the caller's values.

use super::{Engine, edit::Edit};
use crate::{
    Error, ErrorCode,
    event::Tombstones,
    model::Weighted,
    rules::{Preference, PreferenceEntry, Rule, SettingsChange},
};

/// How many of the latest events `share` reads.
const MAX_SHARED_EVENTS: usize = 3000;

impl Engine {
    /// Returns the words and the tags that the person can pass on. Removed interests are left out.
    pub async fn share(&self, now: i64) -> Result<[Vec<Weighted>; 2], Error> {
        let mut records = Vec::new();
        let scanned = self.scan_records(now, |record| {
            records.push(record);
            records.len() < MAX_SHARED_EVENTS
        });
        scanned.await?;
        let trainer = &self.view().state.timeline.trainer;
        records.iter_mut().for_each(|record| _ = trainer.ignored.remove_rows(record));
        Ok(crate::groups::share::collect_shared_interests(&records, trainer.meaning.as_deref()))
    }

    pub async fn configure(&self, mut change: SettingsChange, now: i64) -> Result<bool, Error> {
        for site in change.excluded_sites.iter_mut().flatten() {
            *site = crate::matching::parse_site(site, "each of excludedSites")?;
        }
        self.apply_edit(Edit::Configure(change, now), now).await
    }

    pub fn rules(&self) -> Vec<Rule> {
        self.view().rule_index.rules.clone()
    }

    pub async fn set_rules(&self, rules: Vec<Rule>, now: i64) -> Result<bool, Error> {
        let entries = rules.into_iter().map(|rule| create_entry(Preference::Rule(rule), now));
        self.apply_edit(Edit::Update(entries.collect::<Result<_, _>>()?), now).await
    }

    /// Removes the rules with the same subjects as `rules`, whatever their actions.
    pub async fn remove_rules(&self, rules: Vec<Rule>, now: i64) -> Result<bool, Error> {
        let entries = rules.into_iter().map(|rule| Ok(create_entry(Preference::Rule(rule), now)?.to_removal(now)));
        self.apply_edit(Edit::Update(entries.collect::<Result<_, Error>>()?), now).await
    }

    /// Returns the caller's keys and values, oldest first.
    pub fn values(&self) -> Vec<(String, String)> {
        let view = self.view();
        let values = view.state.manifest.preferences.entries.iter().filter_map(|entry| match &entry.preference {
            Preference::Value { key, text } => Some((key.clone(), text.clone())),
            _ => None,
        });
        values.collect()
    }

    /// Sets each key to its text, or removes it if that is `None`.
    pub async fn set_values(&self, values: Vec<(String, Option<String>)>, now: i64) -> Result<bool, Error> {
        let entries = values.into_iter().map(|(key, text)| match text {
            Some(text) => create_entry(Preference::Value { key, text }, now),
            None => Ok(create_entry(Preference::Value { key, text: String::new() }, now)?.to_removal(now)),
        });
        self.apply_edit(Edit::Update(entries.collect::<Result<_, _>>()?), now).await
    }

    pub async fn add_interest(&self, text: &str, now: i64) -> Result<bool, Error> {
        self.apply_edit(Edit::Update(vec![create_entry(Preference::Interest(text.into()), now)?]), now).await
    }

    /// Removes the interest with `id` in the summary. Returns whether that is on disk, and the edit that undoes it.
    pub async fn remove_interest(&self, id: &str, now: i64) -> Result<(bool, Edit), Error> {
        let id = id.parse().unwrap_or(u64::MAX);
        let is_added = |entry: &&PreferenceEntry| entry.id == id && matches!(entry.preference, Preference::Interest(_));
        let added = self.view().state.manifest.preferences.entries.iter().find(is_added).cloned();
        let (change, undo) = match added {
            Some(entry) => (entry.to_removal(now), PreferenceEntry::new(entry.preference, now)),
            None => {
                let entry = PreferenceEntry::new(Preference::Ignore(self.find_interest_rows(id, now).await?), now);
                let undo = entry.to_removal(now);
                (entry, undo)
            }
        };
        Ok((self.apply_edit(Edit::Update(vec![change]), now).await?, Edit::Update(vec![undo])))
    }

    /// Returns the rows behind the learned interest with `id`.
    async fn find_interest_rows(&self, id: u64, now: i64) -> Result<Tombstones, Error> {
        let mut rows = Tombstones::default();
        let scanned = self.scan_records(now, |record| {
            for (row, is_member) in record.rows.iter().zip(self.behind_interest(id, &record)) {
                if is_member {
                    rows.add(&record.ids, Some(row.position));
                }
            }
            true
        });
        scanned.await?;
        if rows.is_empty() {
            return Err(Error::new(ErrorCode::InvalidOption, "id must be that of an interest in the current summary"));
        }
        rows.sort();
        Ok(rows)
    }
}

fn create_entry(preference: Preference, now: i64) -> Result<PreferenceEntry, Error> {
    Ok(PreferenceEntry::new(preference.normalize()?, now))
}

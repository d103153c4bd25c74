//! Merges an export into a profile, or reports what that would do.

use super::{Engine, merge_buffer::MergeBuffer, transaction::LogTransaction};
use crate::{
    Error,
    event::Tombstones,
    rules::{IngestFilter, Preference, PreferenceEntry, Preferences, Rule},
    storage::{
        backend::Access,
        export_file::ExportParser,
        export_line::ExportLine,
        frame::{Frame, Origin},
    },
};
use serde::Serialize;
use std::collections::BTreeMap;

/// What an import did, or would do.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Imported events that the profile lacked.
    pub added: u32,
    /// Imported events that were past retention, or the size limit.
    pub too_old: u32,
    /// Imported events that stay erased, because they were forgotten.
    pub already_erased: u32,
    /// Events of this profile that were removed or cut, because the other device forgot them.
    pub erased: u32,
    /// Imported rules and interests that the profile lacked.
    pub choices: u32,
    /// A rule whose action changed is in both lists.
    pub rules: Changes<Rule>,
    /// Interests that the person typed.
    pub interests: Changes<String>,
    /// See [`Settings::excluded_sites`](crate::Settings::excluded_sites).
    pub excluded_sites: Changes<String>,
    /// The new value of the setting, if it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub personalise: Option<bool>,
    /// Each of the caller's values that changed: its key, and its new text unless it was removed.
    pub values: Vec<(String, Option<String>)>,
    /// The note that the export carries. It is not stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// The difference that an import makes to a set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Changes<T> {
    /// Members after the import, but not before it.
    pub added: Vec<T>,
    /// Members before the import, but not after it.
    pub removed: Vec<T>,
}

impl<T> Default for Changes<T> {
    fn default() -> Self {
        Self { added: Vec::new(), removed: Vec::new() }
    }
}

/// Collects the contents of an export.
#[derive(Default)]
pub struct Importer {
    parser: ExportParser,
    frames: Vec<Frame>,
    entries: Vec<PreferenceEntry>,
    tombstones: Tombstones,
    note: Option<String>,
}

impl Importer {
    /// Parses the next part of the export. `text` must consist of whole lines.
    pub fn read_lines(&mut self, text: &str) -> Result<(), Error> {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            match self.parser.parse_line(line)? {
                Some(ExportLine::Event(mut record)) => {
                    record.redact_secrets();
                    self.frames.push(Frame::new(&record, Origin::Import));
                }
                Some(ExportLine::Preference(entry)) => self.entries.push(entry),
                Some(ExportLine::Erased(tombstones)) => self.tombstones.0.extend(tombstones.0),
                Some(ExportLine::Note(text)) => self.note.get_or_insert_default().push_str(&text),
                None => {}
            }
        }
        Ok(())
    }
}

impl Engine {
    pub async fn import(&self, importer: Importer, now: i64) -> Result<Report, Error> {
        importer.parser.check_complete()?;
        let imported = self.write_log(now, async |log| Ok((log.import(importer).await?, log.corrupted)));
        let (report, corrupted) = imported.await?;
        if !corrupted {
            self.view.borrow_mut().health.clear_data_loss();
        }
        Ok(report)
    }

    /// Returns what [`import`](Self::import) would. It runs the same operation, and does not commit it.
    pub async fn preview_import(&self, importer: Importer, now: i64) -> Result<Report, Error> {
        importer.parser.check_complete()?;
        let mut log = self.begin_transaction(Access::ReadOnly, now).await?;
        log.add_retries()?;
        log.import(importer).await
    }
}

impl LogTransaction {
    async fn import(&mut self, importer: Importer) -> Result<Report, Error> {
        let previous = self.manifest.preferences.clone();
        let mut entries = importer.entries;
        let has_new_tombstones = self.add_tombstones(&importer.tombstones);
        entries.retain(|entry| !self.filter.tombstones.contains(&[entry.id], None));
        self.manifest.preferences.merge(entries)?;

        let (events, already_erased) = self.admit_imported(importer.frames).await?;
        let has_event_changes = has_new_tombstones || already_erased > 0 || !events.is_empty();
        self.add_admitted_events(events);
        if has_event_changes { self.rewrite_log().await } else { self.maintain_log().await }?;

        let outcome = &self.filter.outcome;
        Ok(Report {
            added: outcome.added_count,
            too_old: outcome.too_old_count,
            erased: outcome.erased_count,
            already_erased,
            note: importer.note,
            ..compare_preferences(&previous, &self.manifest.preferences)
        })
    }

    /// Applies the merged exclusions and tombstones to `frames`. A pause does not apply to an import. Returns the
    /// remaining events, and the number that tombstones removed entirely.
    async fn admit_imported(&mut self, frames: Vec<Frame>) -> Result<(MergeBuffer, u32), Error> {
        let ingest_filter = IngestFilter::new(&self.manifest.preferences.to_settings());
        let (mut events, mut erased_count) = (MergeBuffer::default(), 0);
        for frame in frames {
            self.yield_periodically(frame.bytes.len()).await?;
            let admitted = frame.edit(&mut false, |record| {
                self.filter.tombstones.erase(record, &[], &mut self.filter.outcome.tombstones);
                erased_count += u32::from(record.rows.is_empty());
                ingest_filter.remove_excluded(record)
            });
            if let Some(frame) = admitted {
                events.add(frame);
            }
        }
        Ok((events, erased_count))
    }
}

/// Returns a report with the fields for preferences filled in.
fn compare_preferences(before: &Preferences, after: &Preferences) -> Report {
    let (mut report, mut values) = (Report::default(), BTreeMap::new());
    for preference in before.subtract(after) {
        match preference.clone() {
            Preference::Rule(rule) => report.rules.removed.push(rule),
            Preference::Interest(text) => report.interests.removed.push(text),
            Preference::ExcludedSite(site) => report.excluded_sites.removed.push(site),
            Preference::Value { key, .. } => _ = values.insert(key, None),
            _ => {}
        }
    }
    for preference in after.subtract(before) {
        report.choices +=
            u32::from(matches!(preference, Preference::Rule(_) | Preference::Interest(_) | Preference::Ignore(_)));
        match preference.clone() {
            Preference::Rule(rule) => report.rules.added.push(rule),
            Preference::Interest(text) => report.interests.added.push(text),
            Preference::ExcludedSite(site) => report.excluded_sites.added.push(site),
            Preference::Value { key, text } => _ = values.insert(key, Some(text)),
            _ => {}
        }
    }
    let personalise = after.to_settings().personalise;
    report.personalise = (personalise != before.to_settings().personalise).then_some(personalise);
    report.values = values.into_iter().collect();
    report
}

//! Writes a profile as text.

use super::Engine;
use crate::{
    Error, ErrorCode,
    event::Tombstones,
    rules::PreferenceScope,
    storage::{export_file::ExportWriter, export_line::ExportLine},
};

const MAX_NOTE_BYTES: usize = 64 << 20;
const NOTE_BYTES_PER_LINE: usize = 1 << 20;
const TOMBSTONES_PER_LINE: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum ExportScope {
    Everything,
    /// Rules and their removals.
    Rules,
}

impl Engine {
    /// Calls `out` with each line of the export. An import returns `note`, unless it is empty.
    pub async fn export(&self, scope: ExportScope, note: &str, now: i64, out: impl FnMut(&str)) -> Result<(), Error> {
        if note.len() > MAX_NOTE_BYTES {
            return Err(Error::new(ErrorCode::TooLarge, "note must hold at most 64 MiB"));
        }
        let (mut writer, mut remaining_note) = (ExportWriter::new(out), note);
        while !remaining_note.is_empty() {
            let part;
            (part, remaining_note) = remaining_note.split_at(remaining_note.floor_char_boundary(NOTE_BYTES_PER_LINE));
            writer.write_line(&ExportLine::Note(part.into()));
            (self.yield_now)().await?;
        }
        let mut tombstones = Tombstones::default();
        if scope == ExportScope::Everything {
            let scanned = self.scan_records(now, |mut record| {
                if record.has_legacy_hashes {
                    record.rows.iter_mut().for_each(|row| row.item.mask_hashes());
                }
                writer.write_line(&ExportLine::Event(record));
                true
            });
            scanned.await?;
            tombstones = self.view().state.tombstones.clone();
        }
        for entry in &self.view().state.manifest.preferences.entries {
            // An entry that is not valid has no effect, and would make the import reject the whole file.
            if (scope == ExportScope::Everything || entry.preference.get_scope() == PreferenceScope::Rules)
                && let Ok(entry) = entry.clone().normalize()
            {
                writer.write_line(&ExportLine::Preference(entry));
            }
        }
        for chunk in tombstones.0.chunks(TOMBSTONES_PER_LINE) {
            writer.write_line(&ExportLine::Erased(Tombstones(chunk.to_vec())));
            (self.yield_now)().await?;
        }
        writer.finish();
        Ok(())
    }
}

//! Applies the pause and the excluded sites to events before they enter the log.

use super::Settings;
use crate::{event::Record, matching::SiteSet};

#[derive(Clone, Default)]
pub struct IngestFilter {
    paused: bool,
    excluded: SiteSet,
}

impl IngestFilter {
    pub fn new(settings: &Settings) -> Self {
        Self { paused: settings.paused, excluded: SiteSet::new(&settings.excluded_sites) }
    }

    /// Removes from `record` what must not be learned. Returns false if nothing remains.
    pub fn admit(&self, record: &mut Record) -> bool {
        !self.paused && self.remove_excluded(record)
    }

    /// Removes the rows on excluded sites. Returns false if no row remains, or if an excluded site showed the list.
    pub fn remove_excluded(&self, record: &mut Record) -> bool {
        if !self.excluded.is_empty() {
            let mut opened_excluded = false;
            record.rows.retain(|row| {
                let excluded = self.excluded.covers_item(&row.item);
                opened_excluded |= excluded && row.opened;
                !excluded
            });
            // A query reveals what the person looked for on the excluded site.
            if opened_excluded {
                record.withhold_query();
            }
        }
        !record.rows.is_empty() && !self.excluded.covers_host(&record.site)
    }
}

//! Changes to the manifest. An edit holds only a difference, so it does not undo a concurrent edit by another tab.

use crate::{
    Error,
    event::Tombstones,
    rules::{Preference, PreferenceEntry, PreferenceScope, Preferences, SettingsChange},
    storage::manifest::Manifest,
};

#[derive(Clone)]
pub enum Edit {
    /// The change, with normalized sites, and its time.
    Configure(SettingsChange, i64),
    /// See [`Preferences::update`].
    Update(Vec<PreferenceEntry>),
    Quarantine(Tombstones),
    ReleaseQuarantine,
}

impl Edit {
    /// Fails if a limit is exceeded. The caller must then discard `manifest`.
    pub fn apply(&self, manifest: &mut Manifest) -> Result<(), Error> {
        match self {
            Self::Configure(change, time) => configure(&mut manifest.preferences, change, *time)?,
            Self::Update(entries) => manifest.preferences.update(entries.clone())?,
            Self::Quarantine(rows) => _ = manifest.quarantine.merge(rows),
            Self::ReleaseQuarantine => manifest.quarantine = Tombstones::default(),
        }
        Ok(())
    }

    pub fn outlasts_wipe(&self) -> bool {
        match self {
            Self::Configure(..) => true,
            Self::Update(entries) => {
                entries.iter().all(|entry| entry.preference.get_scope() == PreferenceScope::Settings)
            }
            Self::Quarantine(_) | Self::ReleaseQuarantine => false,
        }
    }
}

fn configure(preferences: &mut Preferences, change: &SettingsChange, time: i64) -> Result<(), Error> {
    let mut entries = Vec::new();
    if let Some(is_on) = change.personalise.filter(|&is_on| is_on != preferences.to_settings().personalise) {
        entries.push(PreferenceEntry::new(Preference::Personalise(is_on), time));
    }
    if let Some(sites) = &change.excluded_sites {
        let kept_sites: rustc_hash::FxHashSet<_> = sites.iter().collect();
        for entry in &preferences.entries {
            if matches!(&entry.preference, Preference::ExcludedSite(site) if !kept_sites.contains(site)) {
                entries.push(entry.to_removal(time));
            }
        }
        entries.extend(sites.iter().map(|site| PreferenceEntry::new(Preference::ExcludedSite(site.clone()), time)));
    }
    preferences.paused = change.paused.unwrap_or(preferences.paused);
    preferences.update(entries)
}

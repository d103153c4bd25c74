//! Penchant learns what one person cares about and puts it first in any list.
//!
//! A [`Profile`] learns from [`Event`]s and ranks [`Item`]s, including ones that it has never seen. It reads no clock
//! and needs no browser, so a log replays exactly.
//!
//! ```
//! use penchant::{Event, Item, Profile, RankOptions};
//!
//! let mut profile = Profile::default();
//! let read = ["Collimating a telescope", "Choosing telescope eyepieces", "Saturn through a telescope"];
//! profile.learn(read.map(|title| Event::visit(Item::page("", title), 0)))?;
//!
//! let list = ["Mortgage rates", "Cheap flights", "Telescope mounts"].map(|title| Item::page("", title));
//! assert_eq!(profile.rank(&list, &RankOptions::at(60_000))?[0].from, 2);
//! # Ok::<(), penchant::Error>(())
//! ```
//!
//! With a [`Meaning`] pack it also recognises a subject in other words: see `examples/rank.rs`.
//!
//! These pages show the whole interface. The hidden module `internal` serves the other crates of the workspace, and
//! changes without notice.

mod analysis;
mod bytes;
mod engine;
mod error;
mod event;
mod groups;
mod history_search;
mod index;
#[doc(hidden)]
pub mod internal;
mod item_key;
mod matching;
mod math;
mod meaning;
mod model;
mod profile;
mod rank;
mod recommend;
mod redact;
mod rules;
mod storage;
mod url;

pub use engine::{Changes, HistoryEntry, HistoryRow, Limits, Report, Selection, Trial};
pub use error::{Error, ErrorCode};
pub use event::{Embedding, Event, Item, Kind, Team};
pub use history_search::Recalled;
pub use index::{Catalogue, CatalogueEntry};
pub use meaning::Meaning;
pub use model::Weighted;
pub use profile::{Profile, Summary};
pub use rank::{Cause, Decision, Opened, RankOptions, Ranked, Reason};
pub use recommend::RecommendOptions;
pub use rules::{Action, Rule, Settings, SettingsChange, Target};

/// Changes with any change to this crate, which may change the model learned from a log.
const SOURCE_HASH: u64 = include!(concat!(env!("OUT_DIR"), "/source_hash.rs"));

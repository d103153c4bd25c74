//! Offline analysis of a site's logs: replay evaluation, click analysis and user clustering. No result depends on the
//! order of the log's rows.
//!
//! `read` turns a file into a [`Log`]. [`replay`], [`analyze`] and [`build_groups`] take a log, and `wasm` exposes them
//! to the `penchant` command. The `fit` binary refits the ranker's initial weights.

mod analyze;
mod catalogue;
mod groups;
mod host;
mod interner;
mod log;
mod metrics;
mod random;
mod read;
mod related;
mod replay;
mod train;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use analyze::{AnalysisTarget, analyze, describe};
pub use catalogue::CatalogueWriter;
pub use groups::build_groups;
pub use host::Host;
pub use log::{InteractionKind, Log};
use random::Random;
pub use read::{DateOrder, ReadOptions, parse_publication_dates};
pub use related::{PageText, RelatedPageFinder};
pub use replay::replay;

//! Recommends from a whole catalogue.
//!
//! A [`Scorer`] turns a history into candidates and scores: `retrieval` finds a few hundred items in the catalogue's
//! indexes, `features` compares each with the history, and `blend` combines the features. crates/lab fits the blend
//! with this same code. `shortlist` adds what only the profile knows, `selection` picks a varied list, and
//! `reasons` explains it. `pipeline` runs these steps for one `request`.

mod blend;
mod dislikes;
mod duplicates;
mod eligibility;
mod features;
mod history;
mod listed;
mod options;
mod pipeline;
mod prior;
mod reasons;
mod request;
mod retrieval;
mod scorer;
mod selection;
mod shortlist;
mod user;

pub use blend::{Blend, HIDDEN_UNITS};
pub use eligibility::ItemFilter;
pub use features::FEATURE_COUNT;
pub use history::{HistoryItem, get_position_weight};
pub use options::RecommendOptions;
pub use scorer::{Intent, Scorer};

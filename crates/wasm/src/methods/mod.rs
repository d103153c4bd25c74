//! The methods of [`Core`](crate::Core), in groups.

#[cfg(feature = "preferences")]
mod decisions;
#[cfg(feature = "groups")]
mod groups;
mod history;
mod item;
mod learning;
mod meaning;
#[cfg(feature = "preferences")]
mod preferences;
mod ranking;
#[cfg(feature = "history-search")]
mod recall;
mod recommending;
mod session;
#[cfg(feature = "transfer")]
mod transfer;

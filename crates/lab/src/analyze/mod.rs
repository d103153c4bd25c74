//! Finds the factors that are associated with click-through rate. Follows Zhang's 2008 study of a search engine's logs at Penn State.

mod days;
mod description;
mod perceptron;
mod radial;
mod sample;
mod search;
mod study;

pub use days::AnalysisTarget;

use super::{Host, Log, log::LogSummary};
use description::Description;
use penchant::{Error, ErrorCode};
use serde::Serialize;

#[derive(Serialize)]
pub struct Analysis {
    log: LogSummary,
    description: Description,
    #[serde(flatten)]
    study: study::Study,
}

/// Computes histograms of search times, queries and clicks. Every list counts as a search.
pub fn describe(log: &Log, host: &dyn Host) -> Description {
    Description::new(log, &search::extract_searches(log, host))
}

/// Computes the description, and the effect on `target` of nine factors of a user's day.
pub fn analyze(log: &Log, target: AnalysisTarget, host: &dyn Host) -> Result<Analysis, Error> {
    let searches = search::extract_searches(log, host);
    if searches.is_empty() {
        return Err(Error::new(
            ErrorCode::TooLittleData,
            "the log has only visits; analyze needs a row for each item shown, unclicked ones too, with list and clicked columns",
        ));
    }
    let has_unclicked_rows = searches.iter().flat_map(|search| search.rows).any(|row| !row.clicked);
    let study = study::run_study(&days::aggregate_days(&searches, target), target, has_unclicked_rows, host);
    Ok(Analysis { log: log.summary(), description: Description::new(log, &searches), study })
}

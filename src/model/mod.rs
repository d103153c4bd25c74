//! One person's model: a pure function of their records in log order.
//!
//! `statistics` accumulates the records. For a list, `features` compares each document with those statistics, and
//! `networks` and `item_scores` convert the comparison to log-odds. See docs/model.md.

mod baseline;
mod cluster_similarity;
pub(crate) mod context;
mod decay;
pub mod decayed_counts;
mod dislikes;
mod embedding_similarity;
pub(crate) mod evidence;
pub mod features;
mod feedback;
mod interest_labels;
pub(crate) mod interests;
mod item_history;
pub(crate) mod item_scores;
mod list_counts;
pub mod networks;
mod page_index;
pub(crate) mod pairwise;
mod query;
mod query_history;
pub(crate) mod recent;
mod sense_check;
mod statistics;
mod table;
mod term_scores;
mod text_sample;
pub(crate) mod tuning;
mod weighted;
mod weights;

pub use list_counts::ListCounts;
pub use query::Query;
pub(crate) use statistics::UserStatistics;
pub use weighted::Weighted;

use crate::{
    Meaning,
    analysis::document::Documents,
    event::{Kind, Record},
};
use context::ListContext;
use features::FeatureMatrix;
use networks::{RankingNetworks, TrainingExample};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Model {
    pub statistics: UserStatistics,
    pub networks: RankingNetworks,
    pub list_counts: ListCounts,
}

impl Model {
    /// Whether a deserialized model has the shapes that learning and ranking index by.
    pub fn is_valid(&self) -> bool {
        self.statistics.is_valid() && self.networks.is_valid()
    }

    pub fn learn(&mut self, record: &Record, meaning: Option<&Meaning>) {
        let (documents, query) = analyze_record(record, meaning);
        if record.kind == Kind::List {
            // The features must not include this record, so the network trains before the statistics change.
            if let Some(example) = self.build_example(record, &documents, &query, meaning) {
                self.networks.learn(&example);
            }
            self.list_counts.add_list(record);
        }
        self.statistics.learn(record, &documents, &query, meaning);
    }

    /// Returns the example that `learn` would train the network on.
    pub fn get_training_example(&self, list: &Record, meaning: Option<&Meaning>) -> Option<TrainingExample> {
        let (documents, query) = analyze_record(list, meaning);
        self.build_example(list, &documents, &query, meaning)
    }

    fn build_example(
        &self,
        list: &Record,
        documents: &Documents,
        query: &Query,
        meaning: Option<&Meaning>,
    ) -> Option<TrainingExample> {
        TrainingExample::new(list, || {
            FeatureMatrix::new(&ListContext::new(&self.statistics, documents, query, meaning, list.time), list.ordered)
        })
    }
}

fn analyze_record(record: &Record, meaning: Option<&Meaning>) -> (Documents, Query) {
    (Documents::new(record.rows.iter().map(|row| &row.item), meaning), Query::new(&record.query))
}

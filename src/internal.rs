//! The one facade for the other crates of the workspace, and for tests. It changes without notice.

pub use crate::analysis::{
    document::{Documents, split_site_name, split_title, strip_site_names},
    text::{self, combine_hashes, for_each_token, token_keys},
};
pub use crate::engine::{DeletionTarget, Engine, EventBatch, ExportScope, Importer, Status};
pub use crate::event::{DAY, MAX_ITEMS, MAX_TIME, truncate_utf8};
pub use crate::groups::{GroupPreferences, Groups, score_expertise, share};
pub use crate::index::{
    BLOCK_ITEMS, CatalogueEncoder, CatalogueLoader, CatalogueReader, Edge, ItemCounts, LogEdge, LogParameters, Section,
    check_catalogue_size, encode_log_sections, sample_indexes, write_catalogue,
};
pub use crate::item_key::ItemKey;
pub use crate::matching::{SiteSet, parse_site, set_base_host};
pub use crate::math::{
    kmeans::{Centroids, SparsePoint, gaussian_kernel},
    network::{Network, sigmoid},
    sort::argsort_descending,
    vector,
};
pub use crate::meaning::EmbeddingAccumulator;
pub use crate::model::{
    Model,
    decayed_counts::compute_revisit_log_odds,
    features::{CONTEXT_FEATURES, get_input_names},
    networks::{RANKING_HIDDEN_UNITS, TrainingExample, compute_position_log_odds, create_network, softmax},
};
pub use crate::profile::options::{CoreOptions, ExportOptions, Forget, HistoryOptions, check_range};
pub use crate::rank::Ranker;
pub use crate::recommend::{
    Blend, FEATURE_COUNT, HIDDEN_UNITS, HistoryItem, Intent, ItemFilter, Scorer, get_position_weight,
};
pub use crate::redact::RedactedUrl;
pub use crate::rules::RuleIndex;
pub use crate::storage::{
    FORMAT,
    backend::{Access, ObjectStore, Reply, Shared, Store, Transaction, YieldNow, never_yield, ready},
    memory::MemoryStore,
};

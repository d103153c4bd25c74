//! The catalogue: its file format and its search structures. Nothing here depends on a user.
//!
//! [`CatalogueEncoder`] turns entries into [`Section`]s. `format` writes sections to a file and reads them back.
//! [`CatalogueLoader`] builds a [`Catalogue`] from sections, whether they come from a file or from the encoder.

mod catalogue;
mod encoder;
mod format;
mod graph;
mod inverted;
mod ivf;
mod key_index;
mod limits;
mod loader;
mod quantized;
mod section;
mod sparse;

pub use catalogue::{Catalogue, ItemVector};
pub use encoder::{CatalogueEncoder, CatalogueEntry, encode_log_sections, sample_indexes};
pub use format::{CatalogueReader, write_catalogue};
pub use graph::{Edge, LogEdge, decode_related_weight};
pub use ivf::IvfIndex;
pub use limits::check_catalogue_size;
pub use loader::CatalogueLoader;
pub use quantized::{center, uncenter};
pub use section::{BLOCK_ITEMS, EmbeddingSpace, ItemCounts, LogParameters, Section};

//! Text analysis: items in, weighted terms and embeddings out.

pub mod document;
pub mod text;

//! Arithmetic that knows nothing of people or documents.

pub mod kmeans;
pub mod network;
pub mod sort;
pub mod ternary;
pub mod vector;

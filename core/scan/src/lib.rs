//! Finds and reads the glyphs in a page image.

mod account;
mod adapt;
mod blobs;
mod clusters;
mod convolution;
pub mod features;
pub mod finder;
mod finder_network;
mod flatten;
mod imprint;
mod lighting;
mod murk;
mod odds;
mod plane;
pub mod reader;
mod recognise;
mod rules;
mod straighten;
mod text_lines;
mod type_size;
mod vote;

use std::sync::Arc;

pub use adapt::adapt;
pub use blobs::{Blob, blobs};
pub use clusters::{Cluster, Sorter};
pub use imprint::Imprint;
pub use lighting::without_tint;
pub use plane::Plane;
pub use recognise::{Recogniser, Scan};

/// A model could not be loaded or run.
#[derive(Debug, thiserror::Error)]
#[error("the recognition model failed: {0}")]
pub struct ModelError(String);

impl ModelError {
    fn of(cause: impl std::fmt::Display) -> ModelError {
        ModelError(cause.to_string())
    }
}

/// Runs a model on one thread. Pages go in parallel instead, which wastes less.
pub fn one_thread() -> Option<rten::RunOptions> {
    thread_local!(static POOL: Arc<rten::ThreadPool> = Arc::new(rten::ThreadPool::with_num_threads(1)));
    Some(rten::RunOptions::default().with_thread_pool(Some(POOL.with(Arc::clone))))
}

//! What the two networks share.

use std::sync::Arc;

/// A model could not be loaded or run.
#[derive(Debug, thiserror::Error)]
#[error("the recognition model failed: {0}")]
pub struct ModelError(String);

impl ModelError {
    pub(crate) fn of(cause: impl std::fmt::Display) -> ModelError {
        ModelError(cause.to_string())
    }
}

/// Runs a model on one thread. Pages go in parallel instead, which wastes less.
pub fn one_thread() -> Option<rten::RunOptions> {
    thread_local!(static POOL: Arc<rten::ThreadPool> = Arc::new(rten::ThreadPool::with_num_threads(1)));
    Some(rten::RunOptions::default().with_thread_pool(Some(POOL.with(Arc::clone))))
}

//! Work on other people's files may panic or never end.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

/// Hears when such work begins and ends. It cannot be stopped from outside, so only a program can set a limit.
pub trait Watchdog: Send + Sync {
    fn begin(&self, work: &WatchedWork);
    fn end(&self, work: &WatchedWork);
}

#[derive(Clone, PartialEq)]
pub enum WatchedWork {
    Opening(PathBuf),
    /// `index` is the page's place in its file, and `number` its place among the chosen pages. Both count from 0.
    Page {
        file: PathBuf,
        index: usize,
        number: usize,
    },
}

/// The work is watched for as long as this lives.
pub struct Watched<'a>(Option<&'a dyn Watchdog>, WatchedWork);

impl Watched<'_> {
    pub fn begin(watchdog: Option<&dyn Watchdog>, work: WatchedWork) -> Watched<'_> {
        watchdog.inspect(|watchdog| watchdog.begin(&work));
        Watched(watchdog, work)
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.0.inspect(|watchdog| watchdog.end(&self.1));
    }
}

/// Turns a panic into an error, so that a fault in a decoder costs only its page.
pub fn guarded<T>(attempt: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| Err(anyhow!("reading it failed unexpectedly")))
}

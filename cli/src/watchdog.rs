//! Ends the process when a page takes too long or too much memory, since a decoder cannot be stopped from outside.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mathlift_pipeline::{Diagnostic, Watchdog, WatchedWork};

use crate::report::{counted, warn};

/// For each page that is being read. A compressed stream that expands without end meets this limit.
const MOST_MEMORY: usize = 2 << 30;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub trait Listener: Send + Sync + 'static {
    /// The places in the book of the pages that are being read, for whoever has to know after a crash.
    fn reading(&self, _pages: Vec<usize>) {}
    /// The last thing that happens before the process ends. Memory is shared, so another page may be to blame for that.
    fn overran(&self, work: &WatchedWork, cause: String, is_to_blame: bool);
}

/// For a command that has no process to go on after this one.
pub struct Unsupervised;

impl Listener for Unsupervised {
    fn overran(&self, work: &WatchedWork, cause: String, _: bool) {
        let fault = match work {
            WatchedWork::Opening(file) => Diagnostic::new(cause).within(file.display()),
            WatchedWork::Page { file, index, .. } => Diagnostic::hinted(
                cause,
                "leave it out with --pages, or use mathlift convert, which marks a gap and goes on",
            )
            .within(format!("page {} of {}", index + 1, file.display())),
        };
        warn(fault.within("Stopped"));
    }
}

struct Entry {
    work: WatchedWork,
    started: Instant,
    /// Until the watching thread has first seen the entry, there is none.
    memory_before: Option<usize>,
}

pub struct Limits {
    seconds: u64,
    entries: Mutex<Vec<Entry>>,
    listener: Box<dyn Listener>,
}

impl Limits {
    pub fn watch(seconds: u64, listener: impl Listener) -> Arc<Limits> {
        let limits = Arc::new(Limits { seconds, entries: Mutex::default(), listener: Box::new(listener) });
        let watched = limits.clone();
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(BETWEEN_LOOKS);
                watched.enforce();
            }
        });
        limits
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enforce(&self) {
        let (memory, mut entries) = (memory_stats::memory_stats().map_or(0, |used| used.physical_mem), self.entries());
        let (allowance, is_alone) = (MOST_MEMORY * entries.len(), entries.len() == 1);
        for entry in entries.iter_mut() {
            let is_late = entry.started.elapsed().as_secs() >= self.seconds;
            let cause = if is_late {
                format!("reading it takes longer than the limit of {}", counted(self.seconds as usize, "second"))
            } else if memory > *entry.memory_before.get_or_insert(memory) + allowance {
                "reading it needs more than the limit of 2 GB of memory".to_string()
            } else {
                continue;
            };
            self.listener.overran(&entry.work, cause, is_late || is_alone);
            std::process::exit(1);
        }
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Entry>)) {
        let mut entries = self.entries();
        change(&mut entries);
        let page = |entry: &Entry| if let WatchedWork::Page { number, .. } = entry.work { Some(number) } else { None };
        self.listener.reading(entries.iter().filter_map(page).collect());
    }
}

impl Watchdog for Limits {
    fn begin(&self, work: &WatchedWork) {
        self.change(|entries| entries.push(Entry { work: work.clone(), started: Instant::now(), memory_before: None }));
    }

    fn end(&self, work: &WatchedWork) {
        self.change(|entries| entries.retain(|entry| entry.work != *work));
    }
}
